//! The tools along the bottom of the table, and what goes with the one in hand.

use bevy_egui::egui::{Align2, Label, Rect, Ui, vec2};

use super::Out;
use crate::app::shell::{Act, CameraMove, Intent, Screen, Shell};
use crate::app::theme::number;
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{GAP, glyph};
use crate::app::tools::{Tool, ToolAct};
use crate::content::Shortcut;
use crate::engine::Input;

const MEASURES: [(Tool, &str); 3] = [
    (Tool::Ruler, "Tape"),
    (Tool::Ring, "Range ring"),
    (Tool::Danger, "Danger area"),
];

pub fn show(ui: &Ui, table: Rect, shell: &Shell, out: &mut Out) {
    let bottom = table.center_bottom() - vec2(0.0, GAP / 2.0);
    let active = shell.tools.active;
    let measuring = active.filter(|tool| MEASURES.iter().any(|(measure, _)| measure == tool));
    widgets::floating(ui, "tools", Align2::CENTER_BOTTOM, bottom, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut tool = |icon: &str, word: &str, hint: &str, on: bool, intent: Intent| {
                out.when(
                    toggle(ui, format!("{icon} {word}"), on)
                        .on_hover_text(hint)
                        .clicked(),
                    intent,
                );
            };
            let keyed = |words, shortcut| shell.settings.with_key(words, shortcut);
            let take = |tool| Intent::Tool(ToolAct::Toggle(tool));
            tool(
                glyph::RULER,
                "Measure",
                &keyed("Tape, range rings and danger areas", Shortcut::Measure),
                measuring.is_some(),
                take(measuring.unwrap_or(Tool::Ruler)),
            );
            if !matches!(shell.screen, Screen::Lab(_)) {
                tool(
                    glyph::EYE,
                    "Sight",
                    &keyed("Line of sight", Shortcut::Sight),
                    active == Some(Tool::Sight),
                    take(Tool::Sight),
                );
            }
            if shell
                .session()
                .is_some_and(|session| session.replay.is_none())
            {
                tool(
                    glyph::GAVEL,
                    "Referee",
                    &keyed("Change anything by hand", Shortcut::Referee),
                    shell.refereeing(),
                    take(Tool::Referee),
                );
            }
            tool(
                glyph::SQUARE_HALF,
                "Top view",
                &keyed("Look straight down, or back", Shortcut::TopView),
                false,
                Intent::Camera(CameraMove::Top),
            );
            tool(
                glyph::CORNERS_OUT,
                "Whole table",
                &keyed("Put the camera back", Shortcut::WholeTable),
                false,
                Intent::Camera(CameraMove::Overview),
            );
            if shell.view().is_none_or(|view| view.map.board.is_none()) {
                let hint = keyed("Cut away the top floor", Shortcut::CutFloor);
                tool(
                    glyph::STACK_MINUS,
                    "Cut floor",
                    &hint,
                    shell.table.cut.is_some(),
                    Intent::Floors(-1),
                );
            }
            if shell.table.cut.is_some() {
                tool(
                    glyph::STACK_PLUS,
                    "Restore",
                    &keyed("Put a floor back", Shortcut::RestoreFloor),
                    false,
                    Intent::Floors(1),
                );
            }
            if shell.tools.ranges.any_pinned() {
                tool(
                    glyph::ERASER,
                    "Clear pins",
                    "Take away the rings and the danger area",
                    false,
                    Intent::Tool(ToolAct::ClearPins),
                );
            }
        });
    });

    let row = |name: &str, contents: &mut dyn FnMut(&mut Ui)| {
        widgets::floating(
            ui,
            name,
            Align2::CENTER_BOTTOM,
            bottom - vec2(0.0, 4.5 * GAP),
            |ui| {
                ui.spacing_mut().interact_size.y = 3.0 * GAP;
                ui.horizontal(contents);
            },
        );
    };
    let moving = shell.session().and_then(|session| {
        match (&session.asked()?.input, session.draft.as_ref()?) {
            (Input::Move { descents }, draft) if descents.len() > 1 => {
                Some((descents, draft.descent))
            }
            _ => None,
        }
    });
    match (active, moving) {
        (Some(Tool::Sight), _) => row("sight", &mut |ui| {
            hint(
                ui,
                "Click a target. Shift + click picks another shooter. Esc lets go.",
            )
        }),
        (Some(Tool::Referee), _) => {}
        (Some(tool), _) => row("measures", &mut |ui| measures(ui, tool, shell, out)),
        (None, Some((descents, descent))) => row("descent", &mut |ui| {
            ui.label(quiet("At an edge:")).on_hover_text(
                "Climbing down costs its height. A drop is free, but a long one may hurt.",
            );
            let names = descents.iter().map(|(name, _)| name).enumerate();
            if let Some(picked) = widgets::one_of(ui, &descent, names) {
                out.intents.push(Intent::Battle(Act::Descent(picked)));
            }
            hint(ui, "Shift + click adds a waypoint");
        }),
        (None, None) => {}
    }
}

fn hint(ui: &mut Ui, words: &str) {
    ui.add(Label::new(quiet(words)).extend());
}

fn measures(ui: &mut Ui, tool: Tool, shell: &Shell, out: &mut Out) {
    let offered = MEASURES.into_iter().filter(|(measure, _)| match measure {
        Tool::Ruler => true,
        _ if shell.view().is_some_and(|view| view.grid.is_some()) => false,
        // The area is worked out by the search over solids, which only a piece with a stride moves
        // by.
        Tool::Danger => shell.session().is_some_and(|session| {
            session
                .view
                .pieces
                .iter()
                .any(|piece| piece.stride.is_some())
        }),
        _ => true,
    });
    if let Some(picked) = widgets::one_of(ui, &tool, offered) {
        out.when(picked != tool, Intent::Tool(ToolAct::Toggle(picked)));
    }
    match tool {
        Tool::Ring => {
            let mut distance = shell.tools.ranges.distance;
            number::length(ui, "Range", &mut distance, 0.1..=100.0, shell.unit());
            out.when(
                distance != shell.tools.ranges.distance,
                Intent::Tool(ToolAct::RingDistance(distance)),
            );
            hint(ui, "Click a model or a point to pin it.");
        }
        Tool::Danger => hint(ui, "Click a unit: its move plus its range."),
        Tool::Ruler | Tool::Sight | Tool::Referee => {
            hint(ui, "Click two ends. Shift + click bends it.")
        }
    }
}
