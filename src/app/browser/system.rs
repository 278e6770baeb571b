//! The system's own file dialogs, which only a real window has.

use std::path::PathBuf;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::PrimaryWindow;
use bevy::winit::WINIT_WINDOWS;
use rfd::{AsyncFileDialog, FileHandle};

use super::Browse;
use super::folders::{last_folder, remember_folder};
use super::request::Purpose;
use crate::app::frame::{Awake, FrameSet, KeyboardFocus, Panels, RootUi, UiSet};
use crate::app::jobs::Job;
use crate::app::notices::Notice;
use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::user::UserFolder;

/// Exists once the system is known to have file dialogs.
#[derive(Resource)]
pub(super) struct HasDialogs;

/// Finds out whether it has. A desktop that is broken may take long to say.
#[derive(Resource)]
struct Enquiry(Option<Job<bool>>);

/// The request whose dialog is open, and the files that will be picked in it.
#[derive(Resource, Default)]
struct OpenDialog(Option<(Browse, Job<Vec<PathBuf>>)>);

pub fn plugin(app: &mut App) {
    app.insert_resource(Enquiry(Some(Job::compute(has_dialogs))))
        .init_resource::<OpenDialog>()
        .add_systems(First, hear_the_answer)
        .add_systems(
            Update,
            (open.run_if(resource_exists::<HasDialogs>), finish).in_set(FrameSet::Act),
        )
        .add_systems(Panels, cover_the_screen.in_set(UiSet::Browser));
}

/// On Linux the dialogs are a service of the desktop. rfd cannot tell its absence from a press of
/// Cancel, so it is asked for its version first.
#[cfg(target_os = "linux")]
fn has_dialogs() -> bool {
    let ask = |bus: zbus::blocking::Connection| {
        bus.call_method(
            Some("org.freedesktop.portal.Desktop"),
            "/org/freedesktop/portal/desktop",
            Some("org.freedesktop.DBus.Properties"),
            "Get",
            &("org.freedesktop.portal.FileChooser", "version"),
        )
    };
    zbus::blocking::Connection::session().and_then(ask).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_dialogs() -> bool {
    true
}

fn hear_the_answer(mut enquiry: ResMut<Enquiry>, mut commands: Commands) {
    if let Some(job) = enquiry.0.take_if(|job| job.is_finished())
        && matches!(job.wait(), Ok(true))
    {
        commands.insert_resource(HasDialogs);
    }
}

fn open(
    mut requests: MessageReader<Browse>,
    home: Res<UserFolder>,
    window: Single<Entity, With<PrimaryWindow>>,
    mut open: ResMut<OpenDialog>,
    _main_thread: NonSendMarker,
) {
    let Some(request) = requests.read().last() else {
        return;
    };
    // Linux's dialogs heed letter case, and many programs write `.STL`.
    let in_both_cases = |&extension: &&str| [extension.to_owned(), extension.to_uppercase()];
    let extensions = request.kind.extensions.iter();
    let extensions: Vec<String> = extensions.flat_map(in_both_cases).collect();
    let mut dialog = AsyncFileDialog::new()
        .set_title(request.title)
        .add_filter(request.kind.name, &extensions);
    if let Some(folder) = last_folder(&home, request.kind) {
        dialog = dialog.set_directory(folder);
    }
    let dialog = WINIT_WINDOWS.with_borrow(|windows| match windows.get_window(*window) {
        Some(parent) => dialog.set_parent(&**parent),
        None => dialog,
    });
    let job = match &request.purpose {
        Purpose::Open => wait_for(dialog.pick_file()),
        Purpose::Save(name) => wait_for(dialog.set_file_name(name).save_file()),
        Purpose::OpenSeveral => {
            let picked = dialog.pick_files();
            wait_for(async { picked.await.unwrap_or_default() })
        }
    };
    open.0 = Some((request.clone(), job));
}

fn wait_for(
    picked: impl Future<Output: IntoIterator<Item = FileHandle>> + Send + 'static,
) -> Job<Vec<PathBuf>> {
    Job::compute(|| block_on(picked).into_iter().map(PathBuf::from).collect())
}

fn finish(
    mut open: ResMut<OpenDialog>,
    home: Res<UserFolder>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    if open.0.is_some() {
        awake.poll();
    }
    let Some((request, job)) = open.0.take_if(|(_, job)| job.is_finished()) else {
        return;
    };
    match job.wait() {
        Ok(paths) => {
            if let Some(folder) = paths.first().and_then(|path| path.parent()) {
                remember_folder(&home, request.kind, folder.into());
                (request.answer)(paths, &mut commands);
            }
        }
        Err(problem) => {
            commands.write_message(Notice::failure(problem));
        }
    }
}

/// Not every desktop keeps clicks from the window under a dialog. The button is the way out when a
/// dialog never comes, or never answers.
fn cover_the_screen(
    ui: Res<RootUi>,
    mut open: ResMut<OpenDialog>,
    mut focus: ResMut<KeyboardFocus>,
    mut commands: Commands,
) {
    let Some((request, _)) = &open.0 else { return };
    focus.cover();
    let is_given_up = widgets::modal(&ui, "system dialog", 320.0, |ui| {
        ui.label(strong(request.title));
        ui.label(quiet("Choose in the window that has opened."));
        widgets::button(ui, "Use Sandtable's own browser").clicked()
    });
    if let Some((request, _)) = open.0.take_if(|_| is_given_up) {
        commands.remove_resource::<HasDialogs>();
        commands.write_message(request);
    }
}
