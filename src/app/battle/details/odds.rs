//! The exact odds before a roll.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, pos2, vec2};

use crate::app::theme::widgets::{self, quiet, small};
use crate::app::theme::{self, SMALL};
use crate::engine::{Odds, OddsSheet};

/// More amounts of damage than this share the last bar.
const MOST_BARS: usize = 6;

pub fn show(ui: &mut Ui, sheet: &OddsSheet) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let Odds(chances) = &sheet.damage;
    let heading = if chances.is_empty() {
        "Odds"
    } else {
        "Odds of damage"
    };
    widgets::caption(ui, heading);
    ui.label(small(&sheet.title));
    for reason in &sheet.reasons {
        ui.label(quiet(reason));
    }

    let Some(most_damage) = chances.len().checked_sub(1) else {
        return;
    };
    // Every amount of damage that destroys the target shares one bar.
    let last = most_damage.min(sheet.lethal).min(MOST_BARS - 1);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 54.0), Sense::hover());
    let width = (rect.width() / (last + 1) as f32).min(64.0);
    for damage in 0..=last {
        let chance = if damage == last {
            sheet.damage.at_least(damage)
        } else {
            chances[damage]
        };
        let middle = rect.left() + width * (damage as f32 + 0.5);
        let floor = rect.bottom() - 16.0;
        let top = floor - 1.0 - 22.0 * chance as f32;
        let (name, colour) = match damage {
            0 => ("none".into(), theme::HOVERED),
            _ if damage >= sheet.lethal => {
                (format!("{} {damage}", theme::glyph::SKULL), theme::BLOCKED)
            }
            _ if damage == last && last + 1 < chances.len() => {
                (format!("{damage}+"), theme::ACCENT)
            }
            _ => (damage.to_string(), theme::ACCENT),
        };
        let painter = ui.painter();
        painter.rect_filled(
            Rect::from_min_max(
                pos2(middle - width / 2.0 + 2.0, top),
                pos2(middle + width / 2.0 - 2.0, floor),
            ),
            2.0,
            colour,
        );
        painter.text(
            pos2(middle, top),
            Align2::CENTER_BOTTOM,
            Odds::percent(chance),
            theme::regular(SMALL),
            theme::TEXT,
        );
        painter.text(
            pos2(middle, floor),
            Align2::CENTER_TOP,
            name,
            theme::regular(SMALL),
            theme::QUIET,
        );
    }
}
