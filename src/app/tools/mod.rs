//! Tools for any screen with a table. This plugin knows which one is in hand and shows the toolbar,
//! and each tool is a plugin of its own.

mod anchor;
mod in_hand;
pub mod measuring;
mod rule_picker;
pub mod sight;
mod tiles;
mod toolbar;
mod view_controls;
pub mod who_sees;

pub use anchor::Anchor;
pub use in_hand::{PutToolDown, ToggleTool, Tool, ToolClick, ToolInHand, has_tools};
pub use rule_picker::pick_rule;
pub use tiles::Tiles;
pub use toolbar::{ToolButton, Toolbar, ToolbarSet, ToolbarSlot, options_row, usage_hint};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((in_hand::plugin, toolbar::plugin, view_controls::plugin));
}
