//! What each tour says, and the panel that it points at meanwhile.

use bevy_egui::egui::Align2;

use crate::app::frame::Screen;
use crate::app::main_menu::MenuSlot;

pub struct Tour {
    /// The user's record knows the tour by this.
    pub key: &'static str,
    pub screen: Screen,
    /// The title screen's button that leads to the screen.
    pub slot: MenuSlot,
    /// The words on a button that starts the tour.
    pub offer: &'static str,
    pub stops: &'static [Stop],
}

pub struct Stop {
    pub title: &'static str,
    /// Words between asterisks are stressed.
    pub text: &'static str,
    /// The name of the panel that the stop is about, or `None` for the table.
    pub panel: Option<&'static str>,
    /// The corner or the edge of the table's area that the card lies against.
    pub side: Align2,
}

pub static TOURS: [Tour; 2] = [
    Tour {
        key: "editor",
        screen: Screen::Editor,
        slot: MenuSlot::Editor,
        offer: "Tour of the map editor",
        stops: &EDITOR,
    },
    Tour {
        key: "lab",
        screen: Screen::Lab,
        slot: MenuSlot::Lab,
        offer: "Tour of the sight lab",
        stops: &LAB,
    },
];

const EDITOR: [Stop; 5] = [
    Stop {
        title: "Add terrain",
        text: "Pick a piece here, and click the table to put it down. *The map* has the table's \
               size, its scenery and its symmetry.",
        panel: Some("editor tabs"),
        side: Align2::LEFT_TOP,
    },
    Stop {
        title: "Arrange it",
        text: "Click a piece to select it, and drag it or its handles. Drag with the right button \
               to go round the table, and turn the wheel to zoom. *Ctrl+Z* takes anything back.",
        panel: None,
        side: Align2::CENTER_TOP,
    },
    Stop {
        title: "Exact numbers",
        text: "The selected piece's place, size and look are here. Under them, *Checks* says \
               whether the map is fair to both sides, and what would keep it from being played.",
        panel: Some("inspector"),
        side: Align2::RIGHT_TOP,
    },
    Stop {
        title: "Hints and snapping",
        text: "This line always says what a click would do. Its switches snap pieces to a grid, \
               to an angle or to each other.",
        panel: Some("editor footer"),
        side: Align2::LEFT_BOTTOM,
    },
    Stop {
        title: "Save it, and play it",
        text: "*Save* adds the map to your library, and *Play it* tries it at once. *Import* \
               turns your own 3D files into terrain. *Help* has the rest, and this tour.",
        panel: Some("editor header"),
        side: Align2::LEFT_TOP,
    },
];

const LAB: [Stop; 4] = [
    Stop {
        title: "Set up the dispute",
        text: "Say what stands on your real table: *type in* a few measurements, put two models \
               *on a map*, or mark them on *a photo*.",
        panel: Some("lab form"),
        side: Align2::LEFT_TOP,
    },
    Stop {
        title: "Read the verdict",
        text: "Clear, cover or blocked, and why. The picture is from the shooter's eye, and the \
               diagram is from the side. Under them is how near the verdict came to changing.",
        panel: Some("lab sight"),
        side: Align2::RIGHT_TOP,
    },
    Stop {
        title: "Choose the rule",
        text: "Games judge sight in different ways. Each tile has one rule's verdict, there and \
               back. Click the one that your group plays by.",
        panel: Some("every rule"),
        side: Align2::CENTER_TOP,
    },
    Stop {
        title: "Show your opponent",
        text: "*Export a picture* or *Copy it* to share the ruling, and *Save* to come back to \
               it. *Help* has the rest, and this tour.",
        panel: Some("lab header"),
        side: Align2::LEFT_TOP,
    },
];
