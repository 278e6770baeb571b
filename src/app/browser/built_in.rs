//! The file browser for a system that has no dialogs of its own.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Event, Key, Modifiers, Ui, Vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, Filter, OpeningMode};

use super::folders::{last_folder, remember_folder};
use super::request::{Browse, FileKind, Purpose};
use super::system::HasDialogs;
use crate::app::frame::{FrameSet, KeyboardFocus, Panels, RootUi, UiSet};
use crate::app::notices::Notice;
use crate::app::user::UserFolder;
use crate::import::has_extension;

pub(super) fn plugin(app: &mut App) {
    let open = open.run_if(not(resource_exists::<HasDialogs>));
    app.init_resource::<Browser>()
        .add_systems(Update, open.in_set(FrameSet::Act))
        .add_systems(Panels, show.in_set(UiSet::Browser));
}

fn open(mut requests: MessageReader<Browse>, home: Res<UserFolder>, mut browser: ResMut<Browser>) {
    if let Some(request) = requests.read().last() {
        browser.open_in(last_folder(&home, request.kind), request.clone());
    }
}

fn show(
    ui: Res<RootUi>,
    home: Res<UserFolder>,
    mut browser: ResMut<Browser>,
    mut focus: ResMut<KeyboardFocus>,
    mut commands: Commands,
) {
    if !browser.show(&ui, &mut commands) {
        return;
    }
    focus.cover();
    if !browser.is_open()
        && let Some(folder) = browser.folder()
        && let Some((request, _)) = &browser.latest
    {
        remember_folder(&home, request.kind, folder);
    }
}

#[derive(Resource, Default)]
pub struct Browser {
    latest: Option<(Browse, FileDialog)>,
    /// The start of a path that was typed in the last frame, before its field had opened.
    typed_ahead: Option<String>,
}

impl Browser {
    fn open_in(&mut self, folder: Option<PathBuf>, request: Browse) {
        let FileKind {
            name: kind,
            extensions,
        } = request.kind;
        let filter = Filter::new(move |path: &Path| has_extension(path, extensions));
        let mut dialog = FileDialog::new()
            .title(request.title)
            .opening_mode(OpeningMode::LastVisitedDir)
            .add_file_filter(kind, filter)
            .default_file_filter(kind)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO);
        dialog.storage_mut().last_visited_dir = folder.filter(|folder| folder.is_dir());
        match &request.purpose {
            Purpose::Save(name) => {
                dialog = dialog.default_file_name(name);
                dialog.save_file();
            }
            Purpose::OpenSeveral => dialog.pick_multiple(),
            Purpose::Open => dialog.pick_file(),
        }
        self.latest = Some((request, dialog));
    }

    pub fn is_open(&self) -> bool {
        self.latest
            .as_ref()
            .is_some_and(|(_, dialog)| matches!(dialog.state(), DialogState::Open))
    }

    /// The folder that the browser is in, or was in when it closed.
    fn folder(&mut self) -> Option<PathBuf> {
        let (_, dialog) = self.latest.as_mut()?;
        dialog.storage_mut().last_visited_dir.clone()
    }

    /// Shows the file dialog, and returns whether it was open.
    fn show(&mut self, ui: &Ui, commands: &mut Commands) -> bool {
        let open = self.is_open();
        let Some((request, dialog)) = &mut self.latest else {
            return false;
        };
        let before = dialog.storage_mut().last_visited_dir.clone();
        let pasted = if open { pasted_text(ui) } else { None };
        if let Some(start) = self.typed_ahead.take() {
            type_over(ui, start);
        } else if open && let Some(start) = path_begun(ui) {
            self.typed_ahead = Some(start);
            ui.ctx().request_repaint();
        }
        dialog.update(ui.ctx());
        let picked = dialog.take_picked_multiple();
        if let Some(paths) = picked.or_else(|| Some(vec![dialog.take_picked()?])) {
            // A file whose whole path was typed may be in another folder than the one on show.
            let folder = paths.first().and_then(|path| path.parent());
            if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
                dialog.storage_mut().last_visited_dir = Some(folder.into());
            }
            (request.answer)(paths, commands);
        }

        // The dialog takes any path that it cannot pick for a folder, and tries to go there.
        let visited = &dialog.storage_mut().last_visited_dir;
        let strayed = visited
            .clone()
            .filter(|path| *visited != before && !path.is_dir());
        if let Some(typed) = strayed.or(pasted.map(PathBuf::from)) {
            self.follow(&typed, before, commands);
        }
        open
    }

    /// Picks the file or opens the folder that was typed or pasted while `folder` was showing.
    fn follow(&mut self, typed: &Path, folder: Option<PathBuf>, commands: &mut Commands) {
        let Some((request, dialog)) = &mut self.latest else {
            return;
        };
        let request = request.clone();
        let found = readings(typed, folder.as_deref())
            .into_iter()
            .find(|path| path.exists());
        match found {
            Some(path) if path.is_dir() => self.open_in(Some(path), request),
            Some(path) if dialog.mode() != DialogMode::SaveFile => {
                // A dialog that has not been opened is a closed one, and remembers the folder.
                *dialog = FileDialog::new();
                dialog.storage_mut().last_visited_dir = path.parent().map(PathBuf::from);
                (request.answer)(vec![path], commands);
            }
            // The dialog must be the one to ask whether a file may be replaced.
            Some(path) => self.open_in(path.parent().map(PathBuf::from), request),
            None => {
                commands.write_message(Notice::plain(format!(
                    "There is no such file or folder: {}",
                    typed.display()
                )));
                self.open_in(folder, request);
            }
        }
    }
}

/// What is typed while no field has the keys, if it begins with a slash. That key opens the path
/// field, but with the present folder in it and without the slash.
fn path_begun(ui: &Ui) -> Option<String> {
    let mut typed = String::new();
    ui.input(|input| {
        for event in &input.events {
            if let Event::Text(text) = event {
                typed.push_str(text);
            }
        }
    });
    (typed.starts_with('/') && !ui.ctx().egui_wants_keyboard_input()).then_some(typed)
}

/// Replaces what is in the field that has the keys, ahead of whatever is typed in this frame.
fn type_over(ui: &Ui, text: String) {
    let select_all = Event::Key {
        key: Key::A,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    ui.input_mut(|input| {
        input.events.splice(..0, [select_all, Event::Text(text)]);
    });
}

/// What is pasted while no field has the keys.
fn pasted_text(ui: &Ui) -> Option<String> {
    if ui.ctx().egui_wants_keyboard_input() {
        return None;
    }
    ui.input(|input| {
        input.events.iter().find_map(|event| {
            if let Event::Paste(text) = event {
                Some(text.clone())
            } else {
                None
            }
        })
    })
}

/// The paths that some text may mean. The path field opens with the present folder in it, so a
/// whole path may have been typed after that. File managers copy a path in quotes, and `~` is the
/// home folder.
fn readings(typed: &Path, folder: Option<&Path>) -> Vec<PathBuf> {
    let typed = typed.to_string_lossy();
    let after_folder = folder.and_then(|folder| typed.strip_prefix(&*folder.to_string_lossy()));
    let mut readings = Vec::new();
    for text in [Some(&*typed), after_folder].into_iter().flatten() {
        let path = Path::new(text.trim().trim_matches(['"', '\'']));
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => readings.push(home.join(rest)),
            _ => readings.push(folder.unwrap_or(Path::new("")).join(path)),
        }
    }
    readings
}
