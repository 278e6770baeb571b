//! The ways to a lobby: the title screen, a battle's menu and the command line. A battle to host is
//! set up or loaded in the usual way, and is turned aside just as it would begin.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Layout, vec2};

use super::company::{Company, Network};
use super::form::{Errand, LobbyForm};
use super::squad::OwnSquad;
use crate::app::battle::game::{Battle, BeginBattle, Origin};
use crate::app::battle::menu::{Invite, TakesGuests};
use crate::app::frame::{
    Dialog, GoTo, Panels, RequestSet, Requests, RootUi, Screen, UiSet, close_dialog, open_dialog,
    pressed,
};
use crate::app::free_table::ChooseFreeTable;
use crate::app::load::LoadBattle;
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, title};
use crate::app::title::Unfinished;
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::cli::{Hosted, Joined};

/// Hosts or joins at once, as the command line has asked.
#[derive(Message)]
pub enum OpenTable {
    Host(Box<Hosted>),
    Join(Box<Joined>),
}

#[derive(Message, Clone, Copy)]
enum TitleChoice {
    Host,
    Join,
}

#[derive(Component)]
struct WhatToHost;

/// The next battle that would begin is hosted instead.
#[derive(Resource)]
struct HostNext;

pub(super) fn plugin(app: &mut App) {
    let hint = "Invite a friend";
    MenuButton::new(glyph::BROADCAST, "Host", hint, TitleChoice::Host).add_to(app, MenuSlot::Host);
    let hint = "Use an invitation";
    MenuButton::new(glyph::SIGN_IN, "Join", hint, TitleChoice::Join).add_to(app, MenuSlot::Join);
    app.add_message::<TitleChoice>()
        .add_message::<OpenTable>()
        .add_message::<Invite>()
        .add_message::<LoadBattle>()
        .add_message::<ChooseFreeTable>()
        .insert_resource(TakesGuests)
        .add_systems(
            Requests,
            (
                (choose, open_table, invite.run_if(on_message::<Invite>))
                    .in_set(RequestSet::Handle),
                turn_aside
                    .run_if(resource_exists::<HostNext>)
                    .after(RequestSet::Handle)
                    .before(RequestSet::Conclude),
            ),
        )
        .add_systems(
            Update,
            (|mut commands: Commands| commands.remove_resource::<HostNext>())
                .run_if(resource_exists::<HostNext>)
                .run_if(has_thought_better),
        )
        .add_systems(Panels, show_what_to_host.in_set(UiSet::Dialog));
}

/// Whether the player has left every screen and dialog that leads to a battle to host.
fn has_thought_better(screen: Res<State<Screen>>, dialogs: Query<&Dialog>) -> bool {
    match screen.get() {
        Screen::Setup | Screen::Load => false,
        Screen::Title => dialogs.is_empty(),
        _ => true,
    }
}

fn show_form(errand: Errand, settings: &UserSettings, commands: &mut Commands) {
    commands.insert_resource(LobbyForm::new(errand, settings));
    commands.write_message(GoTo(Screen::Lobby));
}

fn choose(
    mut choices: MessageReader<TitleChoice>,
    settings: Res<UserSettings>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    match choices.read().last() {
        Some(TitleChoice::Host) => open_dialog(&mut commands, WhatToHost),
        Some(TitleChoice::Join) => show_form(Errand::join(&home), &settings, &mut commands),
        None => {}
    }
}

fn open_table(
    mut requests: ResMut<Messages<OpenTable>>,
    network: Network,
    settings: Res<UserSettings>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let Some(request) = requests.drain().last() else {
        return;
    };
    let (errand, company) = match request {
        OpenTable::Host(hosted) => {
            let errand = Errand::Host(hosted.game.fork(), hosted.spec.clone());
            (
                errand,
                super::form::host(*hosted, &settings, &home, &network),
            )
        }
        OpenTable::Join(joined) => {
            let Joined { mut joining, squad } = *joined;
            joining.seed = rand::random();
            if joining.name.is_empty() {
                joining.name.clone_from(&settings.name);
            }
            commands.insert_resource(OwnSquad::named(squad));
            (
                Errand::Join(joining.invitation.to_string()),
                network.join(joining),
            )
        }
    };
    commands.insert_resource(company);
    show_form(errand, &settings, &mut commands);
}

fn invite(
    battle: If<Res<Battle>>,
    company: Option<Res<Company>>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    if company.is_none() {
        show_form(
            Errand::Host(battle.game().fork(), None),
            &settings,
            &mut commands,
        );
    }
}

fn turn_aside(
    mut requests: ResMut<Messages<BeginBattle>>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let Some(request) = requests.drain().last() else {
        return;
    };
    commands.remove_resource::<HostNext>();
    if request.origin == Origin::Demonstration {
        requests.write(request);
        return;
    }
    // The battle has been started from it, so it can be completed.
    let complete = |spec| rules.for_battle(&spec).ok()?.complete(&spec).ok();
    let errand = Errand::Host(request.game, request.spec.and_then(complete));
    show_form(errand, &settings, &mut commands);
}

fn show_what_to_host(
    _: Single<&WhatToHost>,
    ui: Res<RootUi>,
    unfinished: Option<Res<Unfinished>>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    #[derive(Clone, Copy)]
    enum Source {
        Autosave,
        New,
        Save,
        FreeTable,
    }
    let enter = pressed(&ui, Key::Enter);
    let mut entries = vec![
        (Some(Source::New), format!("{} A new battle", glyph::SWORD)),
        (
            Some(Source::Save),
            format!("{} A saved battle", glyph::FOLDER_OPEN),
        ),
        (
            Some(Source::FreeTable),
            format!("{} A free table", glyph::HAND),
        ),
        (None, "Cancel".into()),
    ];
    if let Some(battle) = &unfinished {
        let label = format!("{} Continue {}", glyph::PLAY, battle.in_words());
        entries.insert(0, (Some(Source::Autosave), label));
    }
    let taken = widgets::modal(&ui, "what to host", 400.0, |ui| {
        ui.label(title("What will you host?"));
        ui.label("Nothing is contacted yet.");
        let lit = widgets::highlight(ui, "what to host", entries.len(), true);
        let mut taken = enter.then_some(lit);
        ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
            for (index, (_, label)) in entries.iter().enumerate() {
                let button = widgets::answer(label, index == lit).min_size(vec2(0.0, 36.0));
                if ui.add(button).clicked() {
                    taken = Some(index);
                }
            }
        });
        taken
    });
    let Some(taken) = taken else { return };
    let (Some(source), _) = entries[taken] else {
        return close_dialog(&mut commands);
    };
    commands.insert_resource(HostNext);
    match source {
        Source::Autosave => commands.write_message(LoadBattle(home.autosave())),
        Source::New => commands.write_message(GoTo(Screen::Setup)),
        Source::Save => commands.write_message(GoTo(Screen::Load)),
        Source::FreeTable => commands.write_message(ChooseFreeTable),
    };
}
