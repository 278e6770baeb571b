//! The pieces that a player can tick, and how many of each they own.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy_egui::egui::{
    Align, Align2, Color32, ColorImage, Image, Layout, Rect, ScrollArea, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, vec2,
};

use super::OpenGenerator;
use super::state::TableGenerator;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{self, GAP, glyph, number};
use crate::app::user::{recall, remember};
use crate::content::{Home, Problem};
use crate::editor::Thing;
use crate::engine::{Rulebook, counted};
use crate::generator::{Stock, our_stock};
use crate::geometry::DVec2;
use crate::render;

const TILE_HEIGHT: f32 = 40.0;
const COUNT_WIDTH: f32 = 40.0;
const MOST_COPIES: u16 = 40;

pub struct Shelf {
    game: &'static str,
    own: Vec<Entry>,
    ours: Vec<Entry>,
}

struct Entry {
    stock: Stock,
    /// Made when the entry first comes into view.
    picture: Option<TextureHandle>,
}

/// How many of each piece were last ticked, by its name: of the player's own, and of ours.
type Counts = [BTreeMap<String, u16>; 2];

impl Shelf {
    /// The pieces as they were last ticked for this game, or else a set of ours that suits the map.
    pub fn new(
        opening: &OpenGenerator,
        rulebook: &dyn Rulebook,
        home: &Home,
    ) -> Result<Self, Problem> {
        let entry = |stock| Entry {
            stock,
            picture: None,
        };
        let own = opening.own.iter().cloned();
        let ours = our_stock(&rulebook.map_rules(), opening.map.file.scenery)?;
        let mut shelf = Self {
            game: rulebook.name(),
            own: own.map(|stamp| entry(Stock { stamp, count: 0 })).collect(),
            ours: ours.into_iter().map(entry).collect(),
        };
        if let Some(counts) = recall::<Option<Counts>>(&shelf.file(home)) {
            for (entries, counts) in [&mut shelf.own, &mut shelf.ours].into_iter().zip(counts) {
                for Entry { stock, .. } in entries {
                    let count = counts.get(&stock.stamp.name).copied();
                    stock.count = count.unwrap_or(0).min(MOST_COPIES);
                }
            }
        }
        Ok(shelf)
    }

    fn file(&self, home: &Home) -> PathBuf {
        home.editor().join(format!("owned for {}.ron", self.game))
    }

    pub fn remember(&self, home: &Home) {
        let counts: Counts = [&self.own, &self.ours].map(|entries| {
            let stock = entries.iter().map(|entry| &entry.stock);
            stock
                .map(|own| (own.stamp.name.clone(), own.count))
                .collect()
        });
        remember(&self.file(home), &Some(counts));
    }

    fn stock(&self) -> impl Iterator<Item = &Stock> {
        self.own.iter().chain(&self.ours).map(|entry| &entry.stock)
    }

    pub fn ticked(&self) -> Vec<Stock> {
        self.stock().filter(|own| own.count > 0).cloned().collect()
    }
}

pub fn show(ui: &mut Ui, generator: &mut TableGenerator) {
    ui.separator();
    let Some(shelf) = &mut generator.shelf else {
        ui.label(quiet(
            "This game is played on hexes, so its hills, water, debris and markers are all painted anew.",
        ));
        return;
    };
    widgets::row(ui, |ui| {
        let count: usize = shelf.stock().map(|own| usize::from(own.count)).sum();
        ui.label(widgets::strong("Your pieces"));
        ui.label(quiet(format!(
            "{} ticked",
            counted(count, "piece", "pieces")
        )));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if toggle(ui, "Untick all", false).clicked() {
                for entry in shelf.own.iter_mut().chain(&mut shelf.ours) {
                    entry.stock.count = 0;
                }
            }
            let suggest = toggle(ui, "Suggest a set", false);
            let scenery = generator.request.scenery.unwrap_or_default();
            if suggest
                .on_hover_text("Ticks ready pieces that suit the scenery.")
                .clicked()
                && let Ok(set) = our_stock(&generator.rules, scenery)
            {
                for (entry, stock) in shelf.ours.iter_mut().zip(set) {
                    entry.stock.count = stock.count;
                }
            }
        });
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP / 2.0);
        let width = ((ui.available_width() - 2.0 * GAP) / 2.0).floor();
        let parts = [
            ("My terrain", &mut shelf.own),
            ("Ready pieces", &mut shelf.ours),
        ];
        for (heading, entries) in parts {
            widgets::caption(ui, heading);
            if entries.is_empty() {
                ui.label(quiet("What you import or keep in the editor is here."));
            }
            for pair in entries.chunks_mut(2) {
                ui.horizontal(|ui| {
                    for entry in pair {
                        entry.show(ui, width);
                    }
                });
            }
        }
    });
}

impl Entry {
    fn show(&mut self, ui: &mut Ui, width: f32) {
        let name = self.stock.stamp.name.clone();
        let is_ticked = self.stock.count > 0;
        let button = tile::button(ui, vec2(width, TILE_HEIGHT), &name, is_ticked);
        let rect = button.rect;
        if button.clicked() {
            // Symmetry needs its pieces in pairs.
            self.stock.count = if is_ticked { 0 } else { 2 };
        }
        let (tick, colour, tint) = if is_ticked {
            (glyph::CHECK_SQUARE, theme::ACCENT, Color32::WHITE)
        } else {
            (glyph::SQUARE, theme::QUIET, Color32::from_gray(130))
        };
        let middle = |x: f32| rect.left_center() + vec2(x, 0.0);
        let font = theme::regular(theme::BODY + 2.0);
        ui.painter()
            .text(middle(14.0), Align2::CENTER_CENTER, tick, font, colour);
        if ui.is_rect_visible(rect) {
            let square = Rect::from_center_size(middle(44.0), Vec2::splat(TILE_HEIGHT - 4.0));
            Image::new(self.picture(ui)).tint(tint).paint_at(ui, square);
        }
        let ink = if is_ticked { theme::TEXT } else { theme::QUIET };
        Lettering::new(theme::regular(theme::SMALL), ink)
            .aligned(Align2::LEFT_CENTER)
            .in_rows(2)
            .paint(ui, middle(66.0), &name, width - 66.0 - COUNT_WIDTH - GAP);
        if is_ticked {
            let room = UiBuilder::new()
                .id_salt(button.id)
                .max_rect(rect.shrink(GAP / 2.0))
                .layout(Layout::right_to_left(Align::Center));
            let field = &mut ui.new_child(room);
            field.visuals_mut().widgets.inactive.weak_bg_fill = theme::BACKDROP;
            let label = format!("How many: {name}");
            let mut count = self.stock.count.max(1);
            number::whole(field, &label, &mut count, 1..=MOST_COPIES, "");
            if !button.clicked() {
                self.stock.count = count;
            }
        }
    }

    fn picture(&mut self, ui: &Ui) -> &TextureHandle {
        /// Twice the size at which it is shown, which smooths its edges.
        const SIDE: usize = 72;
        let stamp = &self.stock.stamp;
        self.picture.get_or_insert_with(|| {
            let pieces = stamp.things.iter().filter_map(Thing::piece);
            let pixels = render::portrait(pieces, stamp.unit, DVec2::splat(SIDE as f64));
            let image = ColorImage::from_rgba_unmultiplied([SIDE; 2], &pixels);
            ui.ctx()
                .load_texture(&stamp.name, image, TextureOptions::LINEAR)
        })
    }
}
