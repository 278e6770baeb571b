//! The layouts on offer, each as a picture with its figures.

use bevy_egui::egui::{
    Align, Align2, CornerRadius, Grid, Label, Layout, Rect, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, vec2,
};

use super::state::{OFFERS, Offer, TableGenerator};
use crate::app::gallery::Pictures;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::theme::widgets::{self, quiet, small};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Note, Player, Tone, counted};
use crate::geometry::LengthUnit;

const ACROSS: usize = 2;
/// The height of the figures under a picture.
const FIGURES: f32 = 84.0;

/// Each column of figures, and what it means.
const COLUMNS: [(&str, &str); 3] = [
    ("Walk", "The shortest walk from the zone to an objective."),
    (
        "Zone in sight",
        "How much of the zone is seen from somewhere in the enemy's.",
    ),
    (
        "Cover on the way",
        "The share of the enemy's lines of sight to the way in that are blocked or give cover.",
    ),
];

pub fn show(
    ui: &mut Ui,
    generator: &mut TableGenerator,
    unit: LengthUnit,
    pictures: &mut Pictures,
) {
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    if generator.offers.is_empty() && !generator.is_generating() {
        return invitation(ui, generator.fault.as_deref());
    }
    let rows = OFFERS / ACROSS;
    let size =
        ((ui.available_size() + Vec2::splat(GAP)) / vec2(ACROSS as f32, rows as f32)).floor();
    let size = size - Vec2::splat(GAP);
    for row in 0..rows {
        ui.horizontal(|ui| {
            for index in (row * ACROSS..).take(ACROSS) {
                let Some(offer) = generator.offers.get(index) else {
                    let is_next = index == generator.offers.len();
                    let words = match &generator.fault {
                        _ if !is_next => String::new(),
                        Some(fault) => sentence(fault),
                        None => "Searching…".into(),
                    };
                    vacancy(ui, size, &words);
                    continue;
                };
                let is_chosen = index == generator.chosen;
                let name = format!("Layout {}", index + 1);
                let button = tile::button(ui, size, &name, is_chosen);
                picture(ui, offer, &name, button.rect, pictures);
                figures(ui, offer, index, button.rect, unit);
                tile::frame(ui, &button, is_chosen);
                if button.clicked() {
                    generator.chosen = index;
                }
            }
        });
    }
}

/// What stands in the layouts' place until there are any.
fn invitation(ui: &mut Ui, fault: Option<&str>) {
    let rect = vacancy(ui, ui.available_size(), "");
    let words = Rect::from_center_size(rect.center(), vec2(400.0, 140.0));
    let room = UiBuilder::new().max_rect(words);
    let ui = &mut ui.new_child(room.layout(Layout::top_down(Align::Center)));
    let (icon, colour, words) = match fault {
        Some(fault) => (glyph::WARNING, theme::ink(Tone::Bad), sentence(fault)),
        None => {
            let words = format!("Click Generate for {OFFERS} layouts to choose from.");
            (glyph::MAP_TRIFOLD, theme::QUIET, words)
        }
    };
    ui.label(quiet(icon).size(48.0).color(colour));
    ui.colored_label(colour, words);
}

fn vacancy(ui: &mut Ui, size: Vec2, words: &str) -> Rect {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let edge = Stroke::new(1.0, theme::RAISED);
    ui.painter().rect(
        rect,
        tile::CORNER,
        theme::BACKDROP,
        edge,
        StrokeKind::Inside,
    );
    Lettering::detail()
        .aligned(Align2::CENTER_CENTER)
        .in_rows(4)
        .paint(ui, rect.center(), words, size.x - 4.0 * GAP);
    rect
}

fn picture(ui: &Ui, offer: &Offer, name: &str, tile: Rect, pictures: &mut Pictures) {
    let rect = tile.with_max_y(tile.bottom() - FIGURES);
    let corners = CornerRadius {
        nw: tile::CORNER,
        ne: tile::CORNER,
        ..CornerRadius::ZERO
    };
    pictures.map(ui, &offer.layout.map, rect, corners);
    let inside = rect.shrink(GAP);
    tile::count(ui, inside.left_top(), Align2::LEFT_TOP, name);
    let pieces = counted(offer.layout.pieces, "piece", "pieces");
    tile::count(ui, inside.right_top(), Align2::RIGHT_TOP, &pieces);
}

fn figures(ui: &mut Ui, offer: &Offer, index: usize, tile: Rect, unit: LengthUnit) {
    let rect = tile.with_min_y(tile.bottom() - FIGURES);
    let room = UiBuilder::new()
        .id_salt(("figures", index))
        .max_rect(rect.shrink2(vec2(1.5 * GAP, GAP / 2.0)))
        .layout(Layout::top_down(Align::Min));
    let ui = &mut ui.new_child(room);
    ui.spacing_mut().item_spacing.y = 3.0;
    // Words that can be selected would take the clicks that choose a layout.
    ui.style_mut().interaction.selectable_labels = false;
    let percent = |share: f64| small(format!("{:.0}%", share * 100.0));
    let grid = Grid::new("sides").spacing(vec2(2.0 * GAP, 1.0));
    grid.min_row_height(16.0).show(ui, |ui| {
        ui.label("");
        for (heading, meaning) in COLUMNS {
            ui.label(quiet(heading)).on_hover_text(meaning);
        }
        ui.end_row();
        for (player, side) in Player::ALL.into_iter().zip(&offer.layout.sides) {
            let walk = side.walk.map(|walk| unit.show_to(walk, 1));
            ui.label(small(&side.name).color(theme::side(Some(player))));
            ui.label(small(walk.unwrap_or("no way".into())));
            ui.label(percent(side.exposure));
            ui.label(percent(side.cover));
            ui.end_row();
        }
    });

    let shortcomings = offer.layout.shortcomings.iter();
    let shortcomings: Vec<String> = shortcomings.map(|own| sentence(own)).collect();
    let note = match &offer.check {
        Some(check) => check.note(),
        None if shortcomings.is_empty() => {
            let words = format!(
                "{} Passes Checks, with no lane from zone to zone.",
                glyph::CHECK
            );
            Note::new(Tone::Good, words)
        }
        None => {
            let words = format!("{} {}", glyph::WARNING, shortcomings.join(" "));
            Note::new(Tone::Caution, words)
        }
    };
    ui.add(Label::new(widgets::note(&note)).truncate());
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).chain(['.']).collect()
}
