//! The buttons that features put on the title screen.

use std::collections::BTreeMap;

use bevy::prelude::*;

/// The places on the menu, from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MenuSlot {
    QuickBattle,
    NewBattle,
    Lesson,
    Host,
    Join,
    Load,
    FreeTable,
    Builder,
    Editor,
    Lab,
    Balance,
    Help,
    Settings,
    Quit,
}

/// The parts of the menu, each with its own kind of button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuGroup {
    Play,
    /// Playing with someone at another PC.
    Apart,
    Workshop,
    Program,
}

impl MenuGroup {
    pub const ALL: [Self; 4] = [Self::Play, Self::Apart, Self::Workshop, Self::Program];
}

impl MenuSlot {
    pub fn group(self) -> MenuGroup {
        if self < Self::Host {
            MenuGroup::Play
        } else if self < Self::Load {
            MenuGroup::Apart
        } else if self < Self::Help {
            MenuGroup::Workshop
        } else {
            MenuGroup::Program
        }
    }
}

pub struct MenuButton {
    pub icon: &'static str,
    pub label: &'static str,
    /// Shown under the menu while the button is highlighted or pointed at.
    pub hint: String,
    on_click: Box<dyn Fn(&mut Commands) + Send + Sync>,
}

impl MenuButton {
    /// A button that writes `message`.
    pub fn new(
        icon: &'static str,
        label: &'static str,
        hint: &str,
        message: impl Message + Clone,
    ) -> Self {
        Self {
            icon,
            label,
            hint: hint.into(),
            on_click: Box::new(move |commands| {
                commands.write_message(message.clone());
            }),
        }
    }

    pub fn add_to(self, app: &mut App, slot: MenuSlot) {
        let mut menu = app.world_mut().get_resource_or_init::<MainMenu>();
        menu.buttons.insert(slot, self);
    }

    pub fn click(&self, commands: &mut Commands) {
        (self.on_click)(commands);
    }
}

#[derive(Resource, Default, Deref)]
pub struct MainMenu {
    buttons: BTreeMap<MenuSlot, MenuButton>,
}
