//! The panels of the new-battle screen: the games at the top, the sides and the options on the
//! left, and the maps under the table.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, ComboBox, Key, Label, Layout, Panel, Popup, Rect, ScrollArea, TextEdit, Ui,
    Vec2, vec2,
};

use super::form::{Offered, SetupForm};
use super::{Brought, StartBattle, fresh_map, house_rules};
use crate::app::frame::{GoTo, KeyboardFocus, Panels, RootUi, Screen, UiSet, pressed};
use crate::app::gallery::tile::{self, Lettering};
use crate::app::gallery::{Pictures, SquadTile};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP, glyph, number};
use crate::app::user::LoadedRules;
use crate::content::MapFile;
use crate::engine::{Bot, OptionKind, OptionSpec, Player, Rulebook, Seat, Tone};
use crate::rules::Rulebooks;

const SIDES_WIDTH: f32 = 472.0;
const TALLEST_SQUAD: f32 = 196.0;
const GAME_TILE: Vec2 = vec2(240.0, 60.0);
const NARROWEST_MAP: f32 = 172.0;
const MAP_HEIGHT: f32 = 96.0;
/// The height of the lines about the chosen map, over the gallery.
const MAP_HEADING: f32 = 84.0;
/// An option with more choices than this has a list that drops down.
const MOST_TOGGLES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(in_state(Screen::Setup)).in_set(UiSet::Top),
    );
}

fn show(
    mut root: ResMut<RootUi>,
    mut form: ResMut<SetupForm>,
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let form = &mut *form;
    let frame = widgets::panel_frame().inner_margin(vec2(2.0 * GAP, GAP));
    root.spacing_mut().interact_size.y = widgets::ROW;
    widgets::side(Panel::top("new battle games"), GAME_TILE.y + 2.0 * GAP)
        .frame(frame)
        .show(&mut root, |ui| games(ui, form, &rules, &mut pictures));
    let rulebook = form.rulebook(&rules);

    widgets::side(Panel::left("new battle"), SIDES_WIDTH)
        .frame(frame)
        .show(&mut root, |ui| {
            Panel::bottom("start")
                .frame(widgets::panel_frame().inner_margin(vec2(0.0, GAP)))
                .show(ui, |ui| footer(ui, form, focus.is_free(), &mut commands));
            let count = form.spec.player_count();
            let rows = option_rows(rulebook, count);
            // The squads have what the options and the players' names leave.
            let lines = (rows.len() + 1 + count) as f32 * (widgets::ROW + GAP / 2.0);
            let height = (ui.available_height() - lines) / count as f32 - 2.0 * GAP;
            let height = height.clamp(SquadTile::LEAST_HEIGHT, TALLEST_SQUAD).floor();
            for player in Player::first(count) {
                side(ui, form, player, height, &mut pictures);
                ui.add_space(GAP);
            }
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| options(ui, form, &rows, rulebook));
        });

    let height = MAP_HEADING + 2.0 * MAP_HEIGHT + 4.0 * GAP;
    widgets::side(Panel::bottom("maps"), height)
        .frame(frame)
        .show(&mut root, |ui| {
            map_heading(ui, form, rulebook);
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| maps(ui, form, &mut pictures));
        });
}

fn games(ui: &mut Ui, form: &mut SetupForm, rulebooks: &Rulebooks, pictures: &mut Pictures) {
    let rulebook = form.rulebook(rulebooks);
    let mut picked = None;
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(SIDES_WIDTH - GAP);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(title(format!("New {} battle", rulebook.title())).color(theme::ACCENT));
            ui.label(quiet(rulebook.summary()));
        });
        let share = (ui.available_width() + GAP) / form.games.len() as f32 - GAP;
        let size = vec2(share.min(GAME_TILE.x).floor(), GAME_TILE.y);
        for game in &form.games {
            let is_chosen = game.name == rulebook.name();
            if game.tab(ui, size, is_chosen, pictures).clicked() && !is_chosen {
                picked = rulebooks.named(Some(game.name)).ok();
            }
        }
    });
    if let Some(other) = picked {
        form.change_game(other);
    }
}

fn footer(ui: &mut Ui, form: &SetupForm, keys: bool, commands: &mut Commands) {
    for note in &form.stand_ins {
        ui.label(small(format!("{note}.")).color(theme::ink(Tone::Caution)));
    }
    if let Some(fault) = &form.fault {
        ui.colored_label(theme::ink(Tone::Bad), fault);
    }
    ui.horizontal(|ui| {
        let keys = keys && !ui.ctx().egui_wants_keyboard_input();
        let ready = form.fault.is_none() && number::all_fit(ui.ctx());
        let back = ui.add(widgets::answer("Back", false).min_size(vec2(96.0, 36.0)));
        if back.clicked() || keys && pressed(ui, Key::Escape) {
            let way_back = form.brought.as_ref().map(Brought::way_back);
            commands.write_message(GoTo(way_back.unwrap_or_default().screen));
        }
        let start = widgets::answer(format!("{}  Start the battle", glyph::SWORD), true);
        let start = ui.add_enabled(ready, start.min_size(vec2(ui.available_width(), 36.0)));
        if start.clicked() || keys && ready && pressed(ui, Key::Enter) {
            commands.write_message(StartBattle {
                spec: form.spec.clone(),
                is_quick: form.brought.as_ref().is_some_and(Brought::is_map),
            });
        }
    });
}

fn side(ui: &mut Ui, form: &mut SetupForm, player: Player, height: f32, pictures: &mut Pictures) {
    let spec = &mut form.spec;
    ui.horizontal(|ui| {
        widgets::badge(ui, Some(player), None);
        let name = TextEdit::singleline(spec.players[player].get_or_insert_default())
            .char_limit(20)
            .hint_text("Name")
            .desired_width(130.0)
            .text_color(theme::side(Some(player)));
        ui.add(name);
        let seats = [
            (Seat::Human, "A person"),
            (Seat::Bot(Bot::Easy), "Easy bot"),
            (Seat::Bot(Bot::Quick), "Quick bot"),
            (Seat::Bot(Bot::Hard), "Hard bot"),
        ];
        if let Some(seat) = widgets::one_of(ui, &spec.seats[player], seats) {
            spec.seats[player] = seat;
        }
    });
    let is_fixed = !form.fixed_squads().is_empty();
    let chosen = &mut form.spec.squads[player];
    match form
        .squads
        .iter()
        .find(|own| Some(&own.key) == chosen.as_ref())
    {
        Some(squad) if is_fixed => {
            let tile = squad.item.show(ui, height, player, false, pictures);
            corner_note(
                ui,
                tile.rect,
                &format!("{} The mission's", glyph::LOCK_SIMPLE),
            );
        }
        _ => pick_squad(ui, chosen, &form.squads, player, height, pictures),
    }
}

fn corner_note(ui: &Ui, tile: Rect, words: &str) {
    Lettering::new(theme::regular(theme::SMALL), theme::ACCENT)
        .aligned(Align2::RIGHT_TOP)
        .paint(
            ui,
            tile.right_top() + vec2(-1.5 * GAP, GAP),
            words,
            tile.width(),
        );
}

/// Shows a player's squad, which opens a list of all the squads.
fn pick_squad(
    ui: &mut Ui,
    chosen: &mut Option<String>,
    squads: &[Offered<SquadTile>],
    player: Player,
    height: f32,
    pictures: &mut Pictures,
) {
    const LIST_HEIGHT: f32 = 4.5 * SquadTile::LEAST_HEIGHT;
    let current = squads.iter().find(|own| Some(&own.key) == chosen.as_ref());
    let button = match current {
        Some(squad) => squad.item.show(ui, height, player, false, pictures),
        None => widgets::button(ui, "Choose a squad"),
    };
    widgets::describe(&button, &format!("Squad {}", player as u8 + 1));
    if current.is_some() {
        corner_note(ui, button.rect, &format!("Change {}", glyph::CARET_DOWN));
    }
    let list = |ui: &mut Ui| {
        for squad in squads {
            let is_chosen = Some(&squad.key) == chosen.as_ref();
            let height = SquadTile::LEAST_HEIGHT;
            if squad
                .item
                .show(ui, height, player, is_chosen, pictures)
                .clicked()
            {
                *chosen = Some(squad.key.clone());
            }
        }
    };
    Popup::menu(&button).show(|ui| {
        ui.set_width(SIDES_WIDTH - 4.0 * GAP);
        ScrollArea::vertical()
            .min_scrolled_height(LIST_HEIGHT)
            .max_height(LIST_HEIGHT)
            .show(ui, list);
    });
}

/// The options in rows: two to a row, but for those with long choices.
fn option_rows(rulebook: &dyn Rulebook, players: usize) -> Vec<Vec<&'static OptionSpec>> {
    /// The most letters in an option's choices that fit in half a row.
    const MOST_LETTERS: usize = 8;
    let is_short = |option: &&OptionSpec| match option.kind {
        OptionKind::OneOf(values) => {
            let letters = values.iter().map(|(_, label)| label.len());
            letters.sum::<usize>() <= MOST_LETTERS
        }
        OptionKind::Number { .. } => true,
    };
    let options = rulebook.options().iter();
    let options = options.filter(|option| !option.leading && option.fewest_players <= players);
    let options = options.filter(|option| option.as_written.is_none());
    // With more than two players the options scroll, so those that are only for them come first.
    let (for_more, options): (Vec<_>, Vec<_>) = options.partition(|it| it.fewest_players > 2);
    let (short, long): (Vec<_>, Vec<_>) = options.into_iter().partition(is_short);
    let rows = for_more
        .chunks(1)
        .chain(long.chunks(1))
        .chain(short.chunks(2));
    rows.map(<[_]>::to_vec).collect()
}

fn options(ui: &mut Ui, form: &mut SetupForm, rows: &[Vec<&OptionSpec>], rulebook: &dyn Rulebook) {
    const LABEL_WIDTH: f32 = 124.0;
    let centred = Layout::left_to_right(Align::Center);
    let half = vec2((ui.available_width() - GAP) / 2.0, widgets::ROW);
    ui.horizontal(|ui| {
        widgets::caption(ui, "Options");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            house_rules::button(ui, form, rulebook);
        });
    });
    let cell = |ui: &mut Ui, form: &mut SetupForm, spec: &OptionSpec| {
        ui.set_min_width(half.x);
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, half.y), centred, |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(small(spec.label)).on_hover_text(spec.help);
        });
        option(ui, form, spec);
    };
    for row in rows {
        ui.horizontal(|ui| {
            for spec in row {
                ui.allocate_ui_with_layout(half, centred, |ui| cell(ui, form, spec));
            }
        });
    }
}

/// Shows an option's control, and returns whether it changed.
pub(super) fn option(ui: &mut Ui, form: &mut SetupForm, option: &OptionSpec) -> bool {
    let value = form.spec.options.entry(option.key.into()).or_default();
    let changed = ui.horizontal(|ui| match option.kind {
        OptionKind::OneOf(values) if values.len() > MOST_TOGGLES => {
            let chosen = values.iter().find(|(key, _)| key == value);
            let list = ComboBox::from_id_salt(option.key)
                .selected_text(chosen.map_or("", |(_, label)| label))
                .show_ui(ui, |ui| {
                    widgets::one_of(ui, &value.as_str(), values.iter().copied())
                });
            widgets::describe(&list.response, option.label);
            list.inner.flatten().map(str::to_owned)
        }
        OptionKind::OneOf(values) => {
            widgets::one_of(ui, &value.as_str(), values.iter().copied()).map(str::to_owned)
        }
        OptionKind::Number {
            least,
            most,
            suffix,
        } => {
            let before = value.parse().unwrap_or(least);
            let mut now = before;
            number::whole(ui, option.label, &mut now, least..=most, suffix)
                .on_hover_text(option.help);
            (now != before).then(|| now.to_string())
        }
    });
    let Some(changed) = changed.inner else {
        return false;
    };
    *value = changed;
    true
}

/// The options that decide which maps suit, and the words about the chosen map.
fn map_heading(ui: &mut Ui, form: &mut SetupForm, rulebook: &dyn Rulebook) {
    let size = vec2(ui.available_width(), MAP_HEADING);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut maps = form.maps.iter();
        let chosen = maps.find(|own| Some(&own.key) == form.spec.map.as_ref());
        let listing = chosen.map(|own| own.item.listing.clone());
        let listing = listing.unwrap_or_default();
        widgets::row(ui, |ui| {
            for spec in rulebook.options().iter().filter(|spec| spec.leading) {
                ui.label(spec.label).on_hover_text(spec.help);
                if option(ui, form, spec) {
                    form.start_over_from(spec, rulebook);
                }
                ui.add_space(GAP);
            }
            let hint = "Each for themselves, or with four also two against two.";
            let count = form.spec.player_count();
            if let Some(count) = widgets::player_count(ui, count, rulebook.most_players(), hint) {
                form.seat(count, rulebook);
            }
            pick_shelf(ui, form);
        });
        let right = ui.cursor().min + vec2(size.x, 1.5 * GAP);
        fresh_map::button(ui, right, form, rulebook);
        ui.horizontal(|ui| {
            let name = Label::new(strong(&listing.name).color(theme::ACCENT));
            widgets::describe(&ui.add(name.truncate()), "Map");
            ui.add(Label::new(small(&listing.summary)).truncate());
        });
        let corner = ui.cursor().min;
        let notes = Lettering::detail().in_rows(2);
        notes.paint(
            ui,
            corner,
            &listing.notes,
            size.x - fresh_map::BUTTON.x - GAP,
        );
    });
}

/// Switches between the maps with the rulebook's mission and those with their own, if there are both.
fn pick_shelf(ui: &mut Ui, form: &mut SetupForm) {
    let now = form.has_mission();
    let Some(first) = form.shelf(!now).next().map(|own| own.key.clone()) else {
        return;
    };
    ui.add_space(GAP);
    ui.label("Play");
    let shelves = [(false, "The rulebook"), (true, "A mission")];
    if widgets::one_of(ui, &now, shelves) == Some(!now) {
        form.choose_map(first);
    }
}

fn maps(ui: &mut Ui, form: &mut SetupForm, pictures: &mut Pictures) {
    const NAME: f32 = 22.0;
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let (across, width) = tile::columns(ui, NARROWEST_MAP);
    let mut has_scrolled = false;
    let shelf: Vec<_> = form.shelf(form.has_mission()).collect();
    // Maps that make only one row have the room of two.
    let size = if shelf.len() <= across {
        let share = (ui.available_width() + GAP) / shelf.len().max(3) as f32 - GAP;
        vec2(share.floor().max(width), 2.0 * MAP_HEIGHT + GAP)
    } else {
        vec2(width, MAP_HEIGHT)
    };
    let mut picked = None;
    for row in shelf.chunks(across) {
        ui.horizontal(|ui| {
            for Offered { key, item } in row {
                let is_chosen = Some(key) == form.spec.map.as_ref();
                let button = tile::button(ui, size, &item.listing.name, is_chosen);
                pictures.map(ui, &item.map, button.rect, tile::CORNER);
                tile::shade_foot(ui, button.rect, NAME);
                let corner = button.rect.left_bottom() + vec2(GAP, -NAME - 2.0);
                Lettering::name().paint(ui, corner, &item.listing.name, size.x - 2.0 * GAP);
                map_tag(ui, button.rect, &item.map.file);
                tile::frame(ui, &button, is_chosen);
                if is_chosen && form.must_scroll {
                    button.scroll_to_me(None);
                    has_scrolled = true;
                }
                if button.on_hover_text(&item.listing.summary).clicked() {
                    picked = Some(key.clone());
                }
            }
        });
    }
    form.must_scroll &= !has_scrolled;
    if let Some(key) = picked {
        form.choose_map(key);
    }
}

/// Says on a map's picture that it is for more than two.
fn map_tag(ui: &Ui, tile: Rect, map: &MapFile) {
    if map.players() == 2 {
        return;
    }
    let words = format!("{} {} players", glyph::USERS_THREE, map.players());
    let painter = ui.painter();
    let text = painter.layout_no_wrap(words, theme::regular(theme::SMALL), theme::ACCENT);
    let place = Rect::from_min_size(tile.min + Vec2::splat(GAP), text.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 4.0, theme::VEIL);
    painter.galley(place.min, text, theme::ACCENT);
}
