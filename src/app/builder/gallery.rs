//! Every card as a portrait, under the heading of its faction, to browse, search and sort.

use std::cmp::Reverse;

use bevy_egui::egui::{
    Align2, Color32, ComboBox, Direction, Rect, ScrollArea, Shape, Ui, UiBuilder, Vec2, vec2,
};

use super::state::{Builder, CardOrder};
use crate::app::figures::{Appearance, paint_points};
use crate::app::gallery::Pictures;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::theme::widgets::{self, quiet, small};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{CardEntry, Roster, counted};

const NARROWEST_CARD: f32 = 108.0;
const CARD_HEIGHT: f32 = 148.0;
const PORTRAIT: f32 = 92.0;
/// Rows within this many points of the visible ones are laid out, so that a screen reader finds them.
const LAID_OUT_WITHIN: f32 = 1500.0;

pub fn show(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster, pictures: &mut Pictures) {
    ui.horizontal_top(|ui| filters(ui, builder, roster));
    let mut found = roster.search(&builder.query);
    found.retain(|card| {
        let wanted = builder.faction.as_ref();
        wanted.is_none_or(|faction| *faction == card.faction)
    });
    if found.is_empty() {
        ui.label(quiet("No card has those words."));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for cards in found.chunk_by_mut(|a, b| a.faction == b.faction) {
            sort(cards, builder.order);
            faction(ui, cards, builder, pictures);
        }
    });
}

fn filters(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster) {
    const LIST_WIDTH: f32 = 150.0;
    let factions: Vec<&str> = roster
        .entries()
        .chunk_by(|a, b| a.faction == b.faction)
        .map(|cards| cards[0].faction.as_str())
        .collect();
    builder.faction = builder.faction.take().and_then(|own| {
        factions
            .iter()
            .find(|name| name.to_lowercase() == own.to_lowercase())
            .map(|name| (*name).into())
    });
    let list = ComboBox::from_id_salt("faction")
        .width(LIST_WIDTH)
        .truncate()
        .selected_text(builder.faction.as_deref().unwrap_or("Every faction"));
    let list = ui.allocate_ui(vec2(LIST_WIDTH, widgets::ROW), |ui| {
        list.show_ui(ui, |ui| {
            ui.selectable_value(&mut builder.faction, None, "Every faction");
            for faction in factions {
                ui.selectable_value(&mut builder.faction, Some(faction.into()), faction);
            }
        })
    });
    widgets::describe(&list.inner.response, "Faction");

    let list = ComboBox::from_id_salt("order")
        .width(LIST_WIDTH)
        .selected_text(builder.order.label())
        .show_ui(ui, |ui| {
            for order in CardOrder::ALL {
                ui.selectable_value(&mut builder.order, order, order.label());
            }
        });
    widgets::describe(&list.response, "Order of the cards");
    widgets::row(ui, |ui| {
        widgets::text(ui, "Search names and rules", &mut builder.query, 1);
    });
}

fn sort(cards: &mut [&CardEntry], order: CardOrder) {
    match order {
        CardOrder::AsListed => {}
        CardOrder::Name => cards.sort_by_cached_key(|card| card.model.name.to_lowercase()),
        CardOrder::Cheapest => cards.sort_by_key(|card| card.points),
        CardOrder::Dearest => cards.sort_by_key(|card| Reverse(card.points)),
        CardOrder::Toughest => cards.sort_by_key(|card| Reverse(card.model.hit_points)),
    }
}

fn faction(ui: &mut Ui, cards: &[&CardEntry], builder: &mut Builder, pictures: &mut Pictures) {
    ui.horizontal(|ui| {
        let name = small(cards[0].faction.to_uppercase()).font(theme::bold(theme::BODY));
        ui.label(name.extra_letter_spacing(1.0).color(theme::ACCENT));
        ui.label(quiet(counted(cards.len(), "card", "cards")));
    });
    let (across, width) = tile::columns(ui, NARROWEST_CARD);
    let near = ui.clip_rect().y_range().expand(LAID_OUT_WITHIN);
    for row in cards.chunks(across) {
        if !near.contains(ui.cursor().top()) {
            ui.allocate_space(vec2(width, CARD_HEIGHT));
            continue;
        }
        ui.push_id(row[0].id.0, |ui| {
            ui.horizontal(|ui| {
                for entry in row {
                    card(ui, entry, width, builder, pictures);
                }
            })
        });
    }
}

fn card(ui: &mut Ui, card: &CardEntry, width: f32, builder: &mut Builder, pictures: &mut Pictures) {
    let name = &card.model.name;
    let key = Some((card.faction.clone(), name.clone()));
    let is_read = builder.compared[0] == key;
    let face = tile::button(ui, vec2(width, CARD_HEIGHT), name, is_read);
    if ui.is_rect_visible(face.rect) {
        paint(ui, card, face.rect, builder, pictures);
        tile::frame(ui, &face, is_read);
    }

    let foot = face.rect.shrink(GAP / 2.0);
    let foot = foot.with_min_y(foot.bottom() - 24.0);
    let (left, right) = foot.split_left_right_at_fraction(0.36);
    // Each button has a child of its own, so that it does not move the row's cursor.
    let mut button = |rect: Rect, words: String, is_on: bool| {
        let rect = rect.shrink2(Vec2::X);
        let switch = widgets::switch(words, is_on).min_size(rect.size());
        let switch = if is_on {
            switch
        } else {
            switch.fill(theme::PANEL)
        };
        let mut child = ui.new_child(UiBuilder::new().max_rect(rect));
        child.put(rect, switch)
    };
    let versus = button(left, "vs".into(), builder.compared[1] == key);
    let add = button(right, format!("{} Add", glyph::PLUS), false);
    widgets::describe(&add, &format!("Add {name}"));
    widgets::describe(&versus, &format!("Against {name}"));
    let versus = versus.on_hover_text("Make it the target");
    let face = face.on_hover_text(card.label.clash.as_ref().unwrap_or(name));

    if add.clicked() || face.double_clicked() {
        builder.squad.add(card, 1);
    }
    if face.clicked() || add.clicked() || versus.clicked() {
        builder.compared[usize::from(versus.clicked())] = key;
    }
}

fn paint(ui: &Ui, card: &CardEntry, rect: Rect, builder: &Builder, pictures: &mut Pictures) {
    let stage = rect.with_max_y(rect.top() + PORTRAIT + GAP).shrink(2.0);
    let colours = [theme::PANEL, theme::HOVERED];
    ui.painter()
        .add(Shape::gradient_rect(stage, Direction::TopDown, colours));
    if card.model.figure.is_model() {
        let square = Rect::from_center_size(stage.center(), Vec2::splat(PORTRAIT));
        let appearance = Appearance::of_template(&card.model);
        pictures.portrait(ui, &appearance, square, Color32::WHITE);
    } else {
        Lettering::new(theme::regular(48.0), theme::QUIET)
            .aligned(Align2::CENTER_CENTER)
            .paint(ui, stage.center(), glyph::CARDS, stage.width());
    }
    if card.points > 0 {
        let centre = stage.right_top() + vec2(-17.0, 17.0);
        paint_points(ui.painter(), centre, 15.0, card.points);
    } else if !card.tag.is_empty() {
        tile::count(ui, stage.right_bottom(), Align2::RIGHT_BOTTOM, &card.tag);
    }
    let squad = &builder.squad;
    let picks = squad
        .units
        .iter()
        .filter(|pick| pick.card == card.model.name && squad.faction_of(pick) == card.faction);
    let taken: usize = picks.map(|pick| pick.count).sum();
    if taken > 0 {
        let corner = stage.min + Vec2::splat(GAP / 2.0);
        tile::count(ui, corner, Align2::LEFT_TOP, &format!("×{taken}"));
    }
    Lettering::new(theme::bold(theme::SMALL), theme::TEXT)
        .aligned(Align2::CENTER_TOP)
        .paint(
            ui,
            stage.center_bottom() + Vec2::Y * 3.0,
            &card.model.name,
            stage.width(),
        );
}
