//! The lobby: the invitation, who has come, and their squads, with the map on the table behind.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Label, Panel, ProgressBar, ScrollArea, Ui, vec2};

use super::company::Company;
use super::form::{LobbyForm, TRUST};
use super::squad::OwnSquad;
use super::{chat, seats};
use crate::app::frame::{
    FrameSet, GoTo, KeyboardFocus, Panels, RootUi, Screen, UiSet, pressed, reset,
};
use crate::app::gallery::Pictures;
use crate::app::notices::Notice;
use crate::app::table::{CameraMove, TableView};
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{LoadedRules, UserSettings};
use crate::engine::{OptionKind, Tone, View, Viewer};
use crate::net::{Link, Request, SeatStatus, Status};

const WIDTH: f32 = 472.0;
const CHAT_HEIGHT: f32 = 150.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OwnSquad>()
        .add_systems(OnExit(Screen::Lobby), reset::<OwnSquad>)
        .add_systems(
            Update,
            (give_up, lay_the_table, super::squad::bring)
                .run_if(in_state(Screen::Lobby))
                .in_set(FrameSet::Act),
        )
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Lobby)).in_set(UiSet::Left),
        );
}

/// A session that has ended gives way to its form, which says why.
fn give_up(company: If<Res<Company>>, mut form: If<ResMut<LobbyForm>>, mut commands: Commands) {
    if company.ended.is_some() {
        form.fault.clone_from(&company.ended);
        commands.remove_resource::<Company>();
    }
}

fn lay_the_table(
    company: If<Res<Company>>,
    settings: Res<UserSettings>,
    mut table: ResMut<TableView>,
    mut shown: Local<Option<u32>>,
    mut camera: MessageWriter<CameraMove>,
) {
    let history = company.status.as_ref().map(|status| status.history);
    let is_new = std::mem::replace(&mut *shown, history) != history || company.is_added();
    if let Some(position) = company.position.as_ref().filter(|_| is_new) {
        let view = position.shown.view(Viewer::Everyone, settings.unit);
        if table.shown().is_none_or(|before| before.map != view.map) {
            camera.write(CameraMove::Showcase);
        }
        *table = TableView::of(view);
    }
}

/// The panel on the left, with its buttons at its foot.
pub(super) fn side_panel(
    root: &mut Ui,
    foot: impl FnOnce(&mut Ui),
    contents: impl FnOnce(&mut Ui),
) {
    root.spacing_mut().interact_size.y = widgets::ROW;
    let frame = widgets::panel_frame().inner_margin(vec2(2.0 * GAP, GAP));
    widgets::side(Panel::left("lobby"), WIDTH)
        .frame(frame)
        .show(root, |ui| {
            let frame = widgets::panel_frame().inner_margin(vec2(0.0, GAP));
            Panel::bottom("lobby buttons").frame(frame).show(ui, foot);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.75 * GAP;
                contents(ui);
            });
        });
}

pub(super) fn heading(ui: &mut Ui, words: &str, line: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(title(words).color(theme::ACCENT));
        ui.label(quiet(line));
    });
    ui.add_space(GAP);
}

/// The way back to the title screen, and the way on. Returns whether that was clicked.
pub(super) fn footer(
    ui: &mut Ui,
    back: &str,
    on: &str,
    is_enabled: bool,
    focus: &KeyboardFocus,
    commands: &mut Commands,
) -> bool {
    let row = ui.horizontal(|ui| {
        let back = ui.add(widgets::answer(back, false).min_size(vec2(96.0, 36.0)));
        if back.clicked() || focus.is_free() && pressed(ui, Key::Escape) {
            commands.write_message(GoTo(Screen::Title));
        }
        let button = widgets::answer(on, is_enabled).min_size(vec2(ui.available_width(), 36.0));
        ui.add_enabled(is_enabled, button).clicked()
    });
    row.inner
}

/// The words on the main button, and what it asks for.
fn next_step(company: &Company) -> (String, Option<Request>) {
    let Some(status) = &company.status else {
        return ("One moment…".into(), None);
    };
    let is_unready = |seat: &SeatStatus| !seat.is_ready && !seat.is_open();
    let own = status.own.first().map(|&own| &status.seats[own]);
    let (words, request) = match own {
        _ if company.is_host && status.seats.iter().any(is_unready) => {
            ("Waiting until everyone is ready", None)
        }
        _ if company.is_host && status.all_are_ready() => {
            ("Start the battle", Some(Request::Begin))
        }
        _ if company.is_host => ("Start, and let guests join later", Some(Request::Begin)),
        Some(seat) if seat.is_ready => ("Not ready after all", Some(Request::Ready(false))),
        Some(_) => ("I am ready", Some(Request::Ready(true))),
        None => ("Waiting for the host to start", None),
    };
    (words.into(), request)
}

fn show(
    mut root: ResMut<RootUi>,
    If(mut company): If<ResMut<Company>>,
    mut own_squad: ResMut<OwnSquad>,
    table: Res<TableView>,
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let (label, request) = next_step(&company);
    let mut goes = focus.is_free() && pressed(&root, Key::Enter);
    let mut asked = None;
    let mut has_copied = false;
    let foot = |ui: &mut Ui| {
        goes |= footer(
            ui,
            "Leave",
            &label,
            request.is_some(),
            &focus,
            &mut commands,
        );
    };
    side_panel(&mut root, foot, |ui| {
        let Some((status, view)) = company.status.as_deref().zip(table.shown()) else {
            return waiting(ui, &company);
        };
        heading(ui, &name_of(status, view, &rules), &company.route);
        has_copied = invitation(ui, &company);
        house_rules(ui, status, &rules);
        if company.link == Some(Link::Lost) {
            ui.colored_label(
                theme::ink(Tone::Caution),
                "The host has gone. Trying again…",
            );
        }
        for player in status.seats.players() {
            asked = seats::row(ui, &company, status, view, player).or(asked.take());
            seats::squad(
                ui,
                status,
                view,
                player,
                &mut own_squad,
                &rules,
                &mut pictures,
            );
        }
        asked = seats::spectators(ui, &company, status).or(asked.take());
        ui.label(quiet(TRUST));
    });
    if company.status.is_some() {
        widgets::side(Panel::bottom("lobby chat"), CHAT_HEIGHT).show(&mut root, |ui| {
            widgets::caption(ui, "Chat");
            chat::show(ui, &mut company, ui.available_height() - 4.5 * GAP, true);
        });
    }
    if has_copied {
        commands.write_message(Notice::success("The invitation is copied."));
    }
    if let Some(request) = asked.or(request.filter(|_| goes)) {
        company.request(request);
    }
}

fn name_of(status: &Status, view: &View, rules: &LoadedRules) -> String {
    let game = rules.named(Some(&status.rules));
    let game = game.map_or("Free table", |rulebook| rulebook.title());
    format!("{game} on {}", view.map.file.name)
}

/// Lists the house rules that the host has changed, so that nobody agrees to one unseen.
fn house_rules(ui: &mut Ui, status: &Status, rules: &LoadedRules) {
    let (Ok(rulebook), Some(options)) = (rules.named(Some(&status.rules)), &status.squad_options)
    else {
        return;
    };
    let mut changed = Vec::new();
    for option in rulebook.options() {
        if let Some(value) = option.changed_in(options)
            && let OptionKind::Number { suffix, .. } = option.kind
        {
            changed.push(format!("{} {value}{suffix}", option.label.to_lowercase()));
        }
    }
    if !changed.is_empty() {
        let words = format!("House rules: {}.", changed.join(", "));
        ui.label(small(words).color(theme::ink(Tone::Caution)));
    }
}

fn waiting(ui: &mut Ui, company: &Company) {
    let words = match (company.is_host, company.link) {
        (true, _) => "Opening the table…",
        (_, Some(Link::Connected)) => "Fetching the map and the models…",
        (_, Some(Link::Lost)) => "No answer yet. Still trying…",
        (_, None) => "Calling the host…",
    };
    heading(ui, words, &company.route);
    progress(ui, company);
}

pub(super) fn progress(ui: &mut Ui, company: &Company) {
    if let Some(share) = company.progress {
        ui.add(ProgressBar::new(share).show_percentage().fill(theme::CLEAR));
    }
}

/// Returns whether the invitation was copied.
pub(super) fn invitation(ui: &mut Ui, company: &Company) -> bool {
    let Some(invitation) = &company.invitation else {
        progress(ui, company);
        return false;
    };
    let row = ui.horizontal(|ui| {
        let button = widgets::primary(ui, format!("{} Copy the invitation", glyph::COPY));
        ui.add(Label::new(quiet(invitation)).truncate());
        button.on_hover_text("Anyone who has it can join, so send it only to your friends")
    });
    ui.add_space(GAP);
    if row.inner.clicked() {
        ui.ctx().copy_text(invitation.clone());
    }
    row.inner.clicked()
}
