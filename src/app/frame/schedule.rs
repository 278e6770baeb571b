//! The order of a frame: [`Requests`], the change of screen, `Update`, and then [`Panels`].

use bevy::app::MainScheduleOrder;
use bevy::ecs::message::signal_message_update_system;
use bevy::ecs::schedule::{ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

/// The schedule for messages that may lead to another screen. It runs before Bevy changes states,
/// so the new screen is shown in the same frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requests;

/// The steps of [`Requests`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum RequestSet {
    /// Turns general requests, such as a dropped file, into those of one feature.
    Route,
    /// Each feature acts on its own requests.
    Handle,
    /// Acts on what those led to, such as a battle to begin.
    Conclude,
    /// Chooses the screen that has been asked for.
    Go,
}

/// The steps of `Update`, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSet {
    /// Finds what is under the pointer.
    Pick,
    /// The screen acts on input, lets time pass, and says what is on the table.
    Act,
    /// The tools follow the table and the pointer.
    Tools,
    /// Entities are made to match the view, so undo and loading need no code of their own.
    Sync,
    /// Features add their own components to those entities.
    Mark,
    /// Features draw lines and labels over the table.
    Overlay,
    /// Meshes, colliders and the camera follow.
    Scene,
}

/// The schedule that lays out egui's panels, once for each of egui's passes. Its commands take
/// effect when it ends, and the messages that it writes are read in the next frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Panels;

/// The steps of [`Panels`], in order. A key goes to the first system that takes it, and a panel is
/// given what the panels before it have left of the window.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum UiSet {
    Begin,
    Dialog,
    Browser,
    /// Decides whether the keys are the screen's.
    Focus,
    /// Cards that a screen lays over itself, such as the result of a battle.
    Cards,
    /// The keys of the tool in hand, which come before the screen's.
    ToolKeys,
    Keys,
    Top,
    Bottom,
    /// A panel that takes the place of the usual one on the left.
    LeftInstead,
    Left,
    /// A panel under the table that runs on under the right one.
    Foot,
    /// A panel that takes the place of the usual one on the right.
    RightInstead,
    Right,
    /// Panels between the left and the right one.
    Between,
    /// Gives the table what is left of the window.
    Table,
    /// Paints over the picture of the table.
    Marks,
    /// Things that float over the table.
    Floating,
    /// The tool in hand takes the mouse.
    ToolMouse,
    /// The screen takes the mouse, if no tool has.
    Mouse,
    End,
}

pub(super) fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .insert_after(PreUpdate, Requests);
    // The systems are many and small, so one thread is faster, and their order never varies.
    for label in [Requests.intern(), Update.intern(), Panels.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
    app.edit_schedule(Panels, |schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            auto_insert_apply_deferred: false,
            ..default()
        });
    });
    // Left to itself, Bevy keeps messages until a fixed time step has passed. Here each lasts for
    // the frame that writes it and the next.
    app.add_systems(Last, signal_message_update_system);

    app.configure_sets(
        Requests,
        (
            RequestSet::Route,
            RequestSet::Handle,
            RequestSet::Conclude,
            RequestSet::Go,
        )
            .chain(),
    );
    app.configure_sets(
        Update,
        (
            FrameSet::Pick,
            FrameSet::Act,
            FrameSet::Tools,
            FrameSet::Sync,
            FrameSet::Mark,
            FrameSet::Overlay,
            FrameSet::Scene,
        )
            .chain(),
    );
    let input = (
        UiSet::Begin,
        UiSet::Dialog,
        UiSet::Browser,
        UiSet::Focus,
        UiSet::Cards,
        UiSet::ToolKeys,
        UiSet::Keys,
    );
    let edges = (
        UiSet::Top,
        UiSet::Bottom,
        UiSet::LeftInstead,
        UiSet::Left,
        UiSet::Foot,
        UiSet::RightInstead,
        UiSet::Right,
        UiSet::Between,
    );
    let table = (
        UiSet::Table,
        UiSet::Marks,
        UiSet::Floating,
        UiSet::ToolMouse,
        UiSet::Mouse,
        UiSet::End,
    );
    app.configure_sets(
        Panels,
        (input.chain(), edges.chain(), table.chain()).chain(),
    );
}
