//! The tools along the bottom of the table, and what goes with the one in hand.

use bevy_egui::egui::{Align2, Label, Rect, Ui, vec2};

use super::Out;
use crate::app::shell::{Act, CameraMove, Intent, Shell};
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{GAP, glyph};
use crate::app::tools::{Tool, ToolAct};
use crate::engine::Input;

pub fn show(ui: &Ui, table: Rect, shell: &Shell, out: &mut Out) {
    let bottom = table.center_bottom() - vec2(0.0, GAP / 2.0);
    widgets::floating(ui, "tools", Align2::CENTER_BOTTOM, bottom, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut tool = |icon: &str, word: &str, hint: &str, on: bool, intent: Intent| {
                out.when(toggle(ui, format!("{icon} {word}"), on).on_hover_text(hint).clicked(), intent);
            };
            let held = |tool| shell.tools.active == Some(tool);
            tool(glyph::RULER, "Ruler", "Measure (M)", held(Tool::Ruler), Intent::Tool(ToolAct::Toggle(Tool::Ruler)));
            tool(glyph::SQUARE_HALF, "Top view", "Look straight down, or back (T)", false, Intent::Camera(CameraMove::Top));
            tool(glyph::CORNERS_OUT, "Whole table", "Put the camera back (Home)", false, Intent::Camera(CameraMove::Overview));
            tool(glyph::STACK_MINUS, "Cut floor", "Cut away the top floor (Page Down)", shell.table.cut.is_some(), Intent::Floors(-1));
            if shell.table.cut.is_some() {
                tool(glyph::STACK_PLUS, "Restore", "Put a floor back (Page Up)", false, Intent::Floors(1));
            }
        });
    });

    let above = bottom - vec2(0.0, 4.5 * GAP);
    let moving = shell.session().and_then(|session| match (&session.question.as_ref()?.input, session.draft.as_ref()?) {
        (Input::Move { descents }, draft) => Some((descents, draft)),
        _ => None,
    });
    if shell.tools.active == Some(Tool::Ruler) {
        let hint = "Click two models or points. Shift + click bends the tape. Esc clears it.";
        widgets::floating(ui, "ruler", Align2::CENTER_BOTTOM, above, |ui| ui.add(Label::new(quiet(hint)).extend()));
    } else if let Some((descents, draft)) = moving {
        widgets::floating(ui, "descent", Align2::CENTER_BOTTOM, above, |ui| {
            ui.horizontal(|ui| {
                ui.label(quiet("At an edge:")).on_hover_text("Climbing down costs its height. A drop is free, but a long one may hurt.");
                let picked = widgets::one_of(ui, &draft.descent, descents.iter().map(|descent| &descent.0).enumerate());
                out.intents.extend(picked.map(|descent| Intent::Battle(Act::Descent(descent))));
                ui.label(quiet("Shift + click adds a waypoint"));
            });
        });
    }
}
