//! Who is at the table: a small panel over it, with the chat, and the dialog in which the host gives
//! out the seats.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Key, Ui, vec2};

use super::company::Company;
use super::form::TRUST;
use super::ping::Pings;
use super::{chat, lobby, seats};
use crate::app::battle::game::{Battle, BeginBattle, Origin, in_battle};
use crate::app::battle::menu::Invite;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{
    Panels, RequestSet, Requests, RootUi, UiSet, close_dialog, open_dialog, pressed,
};
use crate::app::notices::Notice;
use crate::app::table::TableArea;
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Tone, View};
use crate::net::{Link, Status};

const WIDTH: f32 = 204.0;
const CHAT_HEIGHT: f32 = 110.0;

#[derive(Component)]
struct PlayersDialog;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Requests,
        (|mut commands: Commands| open_dialog(&mut commands, PlayersDialog))
            .run_if(on_message::<Invite>)
            .run_if(resource_exists::<Company>)
            .in_set(RequestSet::Handle),
    )
    .add_systems(
        Panels,
        (
            show_panel.in_set(UiSet::Floating),
            show_dialog.in_set(UiSet::Dialog),
        )
            .run_if(in_battle),
    );
}

fn show_panel(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    view: Res<BattleView>,
    If(mut company): If<ResMut<Company>>,
    mut pings: ResMut<Pings>,
    mut commands: Commands,
) {
    let at = area.rect.left_top() + vec2(GAP / 2.0, 6.0 * GAP);
    widgets::floating(&ui, "people", Align2::LEFT_TOP, at, |ui| {
        ui.set_max_width(WIDTH);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let players = widgets::toggle(ui, format!("{} Players", glyph::USERS), false);
            if players
                .on_hover_text("The seats and the invitation")
                .clicked()
            {
                open_dialog(&mut commands, PlayersDialog);
            }
            let chat = format!("{} Chat", glyph::CHAT_CIRCLE);
            company.chat.is_open ^= widgets::toggle(ui, chat, company.chat.is_open).clicked();
            let ping = widgets::toggle(ui, format!("{} Ping", glyph::MAP_PIN), pings.is_armed);
            pings.is_armed ^= ping
                .on_hover_text("Then click a spot, to show it to everyone")
                .clicked();
        });
        if company.link == Some(Link::Lost) {
            ui.label(small("Calling the host again…").color(theme::ink(Tone::Caution)));
        } else if let Some(status) = &company.status {
            absences(ui, status, &view);
        }
        lobby::progress(ui, &company);
        if company.chat.is_open {
            chat::show(ui, &mut company, CHAT_HEIGHT, false);
        }
    });
}

/// A line for each seat that has nobody in it.
fn absences(ui: &mut Ui, status: &Status, view: &View) {
    for player in status
        .seats
        .players()
        .filter(|&it| !status.seats[it].is_present)
    {
        let (words, colour) = seats::state(status, player);
        ui.label(small(format!("{}: {words}", seats::name(status, view, player))).color(colour));
    }
}

fn show_dialog(
    _: Single<&PlayersDialog>,
    ui: Res<RootUi>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    If(mut company): If<ResMut<Company>>,
    mut commands: Commands,
) {
    let Some(status) = &company.status else {
        return;
    };
    let enter = pressed(&ui, Key::Enter);
    let mut asked = None;
    let stops = widgets::modal(&ui, "players", 520.0, |ui| {
        ui.spacing_mut().interact_size.y = widgets::ROW;
        ui.label(title("Players"));
        if lobby::invitation(ui, &company) {
            commands.write_message(Notice::success("The invitation is copied."));
        }
        for player in status.seats.players() {
            asked = seats::row(ui, &company, status, &view, player).or(asked.take());
        }
        if !status.spectators.is_empty() {
            seats::spectators(ui, &company, status);
        }
        ui.label(quiet(format!("{} {TRUST}", company.route)));
        let row = ui.horizontal(|ui| {
            if widgets::primary(ui, "Close").clicked() || enter {
                close_dialog(&mut commands);
            }
            let hint = "Everyone who is not a bot then plays at this monitor";
            company.is_host
                && widgets::button(ui, "Stop hosting")
                    .on_hover_text(hint)
                    .clicked()
        });
        row.inner
    });
    if let Some(request) = asked {
        company.request(request);
    }
    if stops {
        let latest = company.close().and_then(|position| position.whole);
        if let Some(game) = latest.or_else(|| battle.whole().map(|game| game.fork())) {
            commands.write_message(BeginBattle {
                origin: Origin::Continued,
                ..BeginBattle::new(game)
            });
        }
    }
}
