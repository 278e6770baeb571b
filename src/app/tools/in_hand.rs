//! The tool that has the pointer.

use bevy::prelude::*;

use crate::app::frame::{
    EditorMode, FrameSet, OnLeavingAnyScreen, Panels, RootUi, Screen, UiSet, reset,
};
use crate::app::table::{Pointer, TableMouse, TablePointer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Tape,
    /// Pins range rings.
    Ring,
    /// Pins the area that a unit threatens.
    Danger,
    Sight,
    /// Shows sight between all the units of a battle.
    WhoSees,
    Referee,
}

#[derive(Resource, Default)]
pub struct ToolInHand {
    tool: Option<Tool>,
}

impl ToolInHand {
    pub fn get(&self) -> Option<Tool> {
        self.tool
    }

    pub fn is(&self, tool: Tool) -> bool {
        self.tool == Some(tool)
    }

    pub fn is_empty(&self) -> bool {
        self.tool.is_none()
    }
}

/// Takes a tool up, or puts it down if it is in hand.
#[derive(Message, Clone, Copy, Debug)]
pub struct ToggleTool(pub Tool);

#[derive(Message, Clone, Copy, Debug)]
pub struct PutToolDown;

/// A click for the tool in hand.
#[derive(Message, Clone, Copy, Debug)]
pub struct ToolClick {
    pub pointer: Pointer,
    /// Shift bends the tape, or picks the shooter.
    pub shift: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ToggleTool>()
        .add_message::<PutToolDown>()
        .add_message::<ToolClick>()
        .init_resource::<ToolInHand>()
        .add_systems(OnLeavingAnyScreen, reset::<ToolInHand>)
        .add_systems(
            Update,
            change_tool.after(FrameSet::Act).before(FrameSet::Tools),
        )
        .add_systems(
            Panels,
            send_clicks.run_if(has_tools).in_set(UiSet::ToolMouse),
        );
}

/// A run condition: whether the screen is one on which tools can be used.
pub fn has_tools(screen: Res<State<Screen>>, editor: Option<Res<State<EditorMode>>>) -> bool {
    matches!(screen.get(), Screen::Battle | Screen::Lab)
        || editor.is_some_and(|mode| *mode == EditorMode::Editing)
}

fn change_tool(
    mut toggles: MessageReader<ToggleTool>,
    mut releases: MessageReader<PutToolDown>,
    mut in_hand: ResMut<ToolInHand>,
) {
    if releases.read().count() > 0 {
        in_hand.tool = None;
    }
    for &ToggleTool(tool) in toggles.read() {
        in_hand.tool = (!in_hand.is(tool)).then_some(tool);
    }
}

fn send_clicks(
    ui: Res<RootUi>,
    in_hand: Res<ToolInHand>,
    pointer: Res<TablePointer>,
    mut mouse: ResMut<TableMouse>,
    mut clicks: MessageWriter<ToolClick>,
) {
    // The referee also drags, and so reads the mouse itself.
    if in_hand.is_empty() || in_hand.is(Tool::Referee) {
        return;
    }
    if mouse.take().is_some_and(|table| table.clicked()) {
        clicks.write(ToolClick {
            pointer: pointer.under,
            shift: ui.input(|input| input.modifiers.shift),
        });
    }
}
