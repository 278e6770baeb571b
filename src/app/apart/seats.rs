//! A row for each seat, in the lobby and in the battle's list of players.

use bevy_egui::egui::{Align, Align2, Color32, Label, Layout, Popup, Sense, Ui, Vec2, vec2};

use super::company::Company;
use super::squad::OwnSquad;
use crate::app::figures::Appearance;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::gallery::{Pictures, Ranks};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Bot, Player, Tone, View};
use crate::net::{Occupant, Request, Status};
use crate::rules::Rulebooks;

/// The guest's name, or else the one that the battle has for the seat.
pub fn name(status: &Status, view: &View, player: Player) -> String {
    let guest = status.seats[player]
        .guest
        .as_deref()
        .filter(|it| !it.is_empty());
    let named = view.status.players.get(player.index()).map(String::as_str);
    guest.or(named).unwrap_or(player.colour_name()).into()
}

/// A word or two on who is in a seat.
pub fn state(status: &Status, player: Player) -> (&'static str, Color32) {
    let seat = &status.seats[player];
    let caution = theme::ink(Tone::Caution);
    match seat.occupant {
        Occupant::Bot(_) => ("bot", theme::QUIET),
        _ if seat.is_open() => ("open seat", caution),
        _ if !seat.is_present => ("away", caution),
        Occupant::Remote if !status.has_begun && seat.is_ready => ("ready", theme::ink(Tone::Good)),
        Occupant::Remote if !status.has_begun => ("not ready", caution),
        _ if status.own.contains(&player) => ("you", theme::QUIET),
        Occupant::Host => ("host", theme::QUIET),
        Occupant::Remote => ("guest", theme::QUIET),
    }
}

/// Returns what the row's buttons ask for.
pub fn row(
    ui: &mut Ui,
    company: &Company,
    status: &Status,
    view: &View,
    player: Player,
) -> Option<Request> {
    let row = ui.horizontal(|ui| {
        let from_the_right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let request = if company.is_host {
                hosts_buttons(ui, status, view, player)
            } else {
                let may_sit =
                    status.seats[player].is_open() && (!status.has_begun || status.own.is_empty());
                let sits = may_sit && widgets::button(ui, "Sit here").clicked();
                sits.then_some(Request::Sit(Some(player)))
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (words, colour) = state(status, player);
                widgets::badge(ui, Some(player), None);
                ui.scope(|ui| {
                    ui.set_max_width((ui.available_width() - 8.0 * GAP).max(0.0));
                    let name = strong(name(status, view, player)).color(theme::side(Some(player)));
                    ui.add(Label::new(name).truncate());
                });
                ui.label(small(words).color(colour));
            });
            request
        });
        from_the_right.inner
    });
    row.inner
}

/// From right to left.
fn hosts_buttons(ui: &mut Ui, status: &Status, view: &View, player: Player) -> Option<Request> {
    let seat = &status.seats[player];
    let bot = status
        .has_turns
        .then(|| pick_bot(ui, seat.occupant, player));
    let people = [(Occupant::Remote, "A guest"), (Occupant::Host, "This PC")];
    let picked = widgets::one_of(ui, &seat.occupant, people).or(bot.flatten());
    let picked = picked.filter(|&it| it != seat.occupant);
    if seat.guest.is_some() {
        let words = format!("Take the seat from {}", name(status, view, player));
        if widgets::icon_button(ui, glyph::USER_MINUS, &words).clicked() {
            return Some(Request::Reseat(player, Occupant::Remote));
        }
    }
    picked.map(|occupant| Request::Reseat(player, occupant))
}

/// A button that opens the list of bots.
fn pick_bot(ui: &mut Ui, now: Occupant, player: Player) -> Option<Occupant> {
    let bots = [
        (Occupant::Bot(Bot::Easy), "Easy bot"),
        (Occupant::Bot(Bot::Quick), "Quick bot"),
        (Occupant::Bot(Bot::Hard), "Hard bot"),
    ];
    let seated = bots.iter().find(|&&(bot, _)| bot == now);
    let label = seated.map_or("A bot", |&(_, label)| label);
    let button = widgets::toggle(
        ui,
        format!("{label} {}", glyph::CARET_DOWN),
        seated.is_some(),
    );
    widgets::describe(&button, &format!("A bot for {}", player.colour_name()));
    let list = Popup::menu(&button).show(|ui| widgets::one_of(ui, &now, bots));
    list?.inner
}

/// The seat's squad. A guest's own tile opens the list of their squads.
pub fn squad(
    ui: &mut Ui,
    status: &Status,
    view: &View,
    player: Player,
    own_squad: &mut OwnSquad,
    rules: &Rulebooks,
    pictures: &mut Pictures,
) {
    let Some(name) = view
        .status
        .squads
        .get(player.index())
        .filter(|_| status.has_turns)
    else {
        return;
    };
    let seat = &status.seats[player];
    let is_a_guests_own = status.own == [player] && seat.occupant == Occupant::Remote;
    let may_change = is_a_guests_own && status.squad_options.is_some() && !seat.is_ready;
    let height = if status.seats.len() > 2 { 80.0 } else { 136.0 };
    let size = vec2(ui.available_width(), height);
    let response = if may_change {
        tile::button(ui, size, "Bring your own squad", false)
    } else {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(rect, tile::CORNER, theme::RAISED);
        response
    };
    let inside = response.rect.shrink2(vec2(1.5 * GAP, 0.75 * GAP));
    Lettering::name().paint(ui, inside.min, name, inside.width() * 0.55);
    let pieces = view
        .pieces
        .iter()
        .filter(|piece| piece.owner == Some(player) && !piece.destroyed());
    let ranks = Ranks::of(pieces.map(Appearance::of_piece));
    ranks.paint(
        ui,
        inside.with_min_y(inside.top() + 2.5 * GAP),
        player,
        pictures,
    );
    if may_change {
        let words = format!("Bring your own squad {}", glyph::CARET_DOWN);
        Lettering::new(theme::bold(theme::SMALL), theme::ACCENT)
            .aligned(Align2::RIGHT_TOP)
            .paint(
                ui,
                inside.right_top() + Vec2::Y * 2.0,
                &words,
                inside.width() * 0.45,
            );
        tile::frame(ui, &response, false);
        own_squad.offer(&response, status, player, rules, pictures);
    }
    ui.add_space(GAP / 2.0);
}

/// Who is watching, and a guest's way to join them.
pub fn spectators(ui: &mut Ui, company: &Company, status: &Status) -> Option<Request> {
    let may_stand_up = !company.is_host && !status.has_begun && !status.own.is_empty();
    let row = ui.horizontal_wrapped(|ui| {
        let stands_up = may_stand_up && widgets::button(ui, "Watch instead").clicked();
        if !status.spectators.is_empty() {
            ui.label(quiet(format!(
                "{} Watching: {}",
                glyph::EYE,
                status.spectators.join(", ")
            )));
        }
        stands_up
    });
    row.inner.then_some(Request::Sit(None))
}
