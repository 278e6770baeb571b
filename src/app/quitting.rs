//! Leaving the program, by its menu or by the window's close button, without dropping any work.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::Key;

use crate::app::frame::{
    FrameSet, GoTo, Panels, RequestSet, Requests, RootUi, Screen, UiSet, close_dialog, open_dialog,
    pressed, row_of_answers,
};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, title};

/// Asks to quit. A feature that holds unsaved work answers with [`UnsavedWork`] in
/// [`RequestSet::Handle`], and the player is then asked first.
#[derive(Message, Clone, Copy, Debug)]
pub struct AskToQuit;

/// Work that is nowhere on the disk. As a component, it is the dialog that asks about it.
#[derive(Message, Component, Clone, Copy, Debug)]
pub struct UnsavedWork {
    /// Of several pieces of work, the player is asked about the one with the lowest rank.
    pub rank: u8,
    pub heading: &'static str,
    /// Where the work is. With `None`, going back to it only closes the dialog.
    pub screen: Option<Screen>,
}

#[derive(Resource, Default)]
pub struct Quitting {
    is_decided: bool,
    is_delayed: bool,
}

impl Quitting {
    /// Keeps the program from ending in this frame, because a file is being written.
    pub fn delay(&mut self) {
        self.is_delayed = true;
    }
}

pub fn plugin(app: &mut App) {
    MenuButton::new(glyph::SIGN_OUT, "Quit", "", AskToQuit).add_to(app, MenuSlot::Quit);
    app.add_message::<AskToQuit>()
        .add_message::<UnsavedWork>()
        .add_message::<WindowCloseRequested>()
        .init_resource::<Quitting>()
        .add_systems(
            Requests,
            (
                ask_to_quit
                    .run_if(on_message::<WindowCloseRequested>)
                    .in_set(RequestSet::Route),
                decide
                    .run_if(on_message::<AskToQuit>)
                    .in_set(RequestSet::Conclude),
            ),
        )
        .add_systems(Update, exit.in_set(FrameSet::Mark))
        .add_systems(Panels, show_dialog.in_set(UiSet::Dialog));
}

fn ask_to_quit(mut requests: MessageWriter<AskToQuit>) {
    requests.write(AskToQuit);
}

/// Asking twice, as a double click on the close button does, is no answer.
fn decide(
    mut unsaved: MessageReader<UnsavedWork>,
    mut quitting: ResMut<Quitting>,
    mut commands: Commands,
) {
    match unsaved.read().min_by_key(|work| work.rank) {
        Some(&work) => open_dialog(&mut commands, work),
        None => quitting.is_decided = true,
    }
}

fn exit(mut quitting: ResMut<Quitting>, mut exits: MessageWriter<AppExit>) {
    let is_delayed = std::mem::take(&mut quitting.is_delayed);
    if quitting.is_decided && !is_delayed {
        exits.write(AppExit::Success);
    }
}

fn show_dialog(
    work: Single<&UnsavedWork>,
    ui: Res<RootUi>,
    screen: Res<State<Screen>>,
    mut quitting: ResMut<Quitting>,
    mut commands: Commands,
) {
    let enter = pressed(&ui, Key::Enter);
    let answer = widgets::modal(&ui, "quit", 380.0, |ui| {
        ui.label(title(work.heading));
        ui.horizontal(|ui| row_of_answers(ui, "quit", &["Go back to it", "Quit anyway"], enter))
            .inner
    });
    let elsewhere = work.screen.filter(|own| own != screen.get());
    match (answer, elsewhere) {
        (Some(0), Some(screen)) => {
            commands.write_message(GoTo(screen));
        }
        (Some(0), None) => close_dialog(&mut commands),
        (Some(_), _) => quitting.is_decided = true,
        (None, _) => {}
    }
}
