//! What is filled in before anything is contacted: a name, the network, and a guest's invitation.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Key, TextEdit, Ui};

use super::company::{Company, Network, sentence};
use super::lobby::{footer, heading, side_panel};
use crate::app::battle::bots::BOT_PAUSE;
use crate::app::clipboard::pasted_text;
use crate::app::frame::{KeyboardFocus, Panels, RootUi, Screen, UiSet, pressed, remove};
use crate::app::setup::ShowBackdrop;
use crate::app::table::{CameraMove, TableView};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{ChangeSettings, UserFolder, UserSettings, recall, remember};
use crate::cli::Hosted;
use crate::content::{Home, Reach, Settings};
use crate::engine::{BattleSpec, Game, Tone, Viewer};
use crate::net::{Invitation, Joining, Relay, Route, Wish, limits};

pub(super) const TRUST: &str = "The host is trusted: its PC rolls the dice, and holds every secret. \
                                A guest is sent only what their seat may know.";

pub enum Errand {
    /// A game, and how it was set up if it is new.
    Host(Box<dyn Game>, Option<BattleSpec>),
    /// The invitation, as it is typed.
    Join(String),
}

impl Errand {
    /// The last invitation is offered again, for rejoining.
    pub fn join(home: &Home) -> Self {
        Self::Join(recall(&last_invitation(home)))
    }
}

fn last_invitation(home: &Home) -> PathBuf {
    home.apart().join("last invitation.ron")
}

#[derive(Resource)]
pub struct LobbyForm {
    errand: Errand,
    /// The settings with the name and the network as they are being filled in.
    settings: Settings,
    watches: bool,
    /// Why the last try failed.
    pub fault: Option<String>,
}

impl LobbyForm {
    pub fn new(errand: Errand, settings: &Settings) -> Self {
        Self {
            errand,
            settings: settings.clone(),
            watches: false,
            fault: None,
        }
    }

    /// A guest's relay is the one that the invitation names.
    fn route(&self, invitation: Option<&Invitation>) -> Route {
        let relay = match (self.settings.reach, self.settings.relay.trim()) {
            (Reach::ThisPc, _) => return Route::loopback(),
            (Reach::ThisNetwork, _) => Relay::None,
            _ if let Some(invitation) = invitation => return Route::to_host(invitation),
            (Reach::Internet, "") => Relay::Public,
            (Reach::Internet, url) => Relay::Own(url.into()),
        };
        Route { bind: None, relay }
    }
}

pub(super) fn host(hosted: Hosted, settings: &Settings, home: &Home, network: &Network) -> Company {
    let pause = Duration::from_secs_f64(2.0 * BOT_PAUSE * settings.animation.slowness());
    network.host(hosted.hosting(settings.name.clone(), home.clone(), pause))
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ShowBackdrop>()
        .add_systems(OnEnter(Screen::Lobby), lay_the_table)
        .add_systems(OnExit(Screen::Lobby), remove::<LobbyForm>)
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Lobby))
                .run_if(not(resource_exists::<Company>))
                .in_set(UiSet::Left),
        );
}

fn lay_the_table(
    form: If<Res<LobbyForm>>,
    settings: Res<UserSettings>,
    mut table: ResMut<TableView>,
    mut commands: Commands,
) {
    if let Errand::Host(game, _) = &form.errand {
        *table = TableView::of(game.view(Viewer::Everyone, settings.unit));
        commands.write_message(CameraMove::Showcase);
    } else {
        commands.write_message(ShowBackdrop {
            spec: BattleSpec::default(),
            is_deployed: true,
        });
    }
}

fn show(
    mut root: ResMut<RootUi>,
    If(mut form): If<ResMut<LobbyForm>>,
    focus: Res<KeyboardFocus>,
    home: Res<UserFolder>,
    network: Network,
    mut commands: Commands,
) {
    let form = &mut *form;
    let (is_host, invitation) = match &form.errand {
        Errand::Host(..) => (true, None),
        Errand::Join(text) => (false, text.parse::<Invitation>().ok()),
    };
    let route = network.allowed(form.route(invitation.as_ref()));
    let is_ready = is_host || invitation.is_some();
    let mut goes = is_ready && focus.is_free() && pressed(&root, Key::Enter);
    let label = if is_host {
        format!("{} Host", glyph::BROADCAST)
    } else {
        format!("{} Join", glyph::SIGN_IN)
    };
    let foot = |ui: &mut Ui| goes |= footer(ui, "Back", &label, is_ready, &focus, &mut commands);
    side_panel(&mut root, foot, |ui| {
        if is_host {
            heading(
                ui,
                "Host a battle",
                "You get an invitation to paste into a chat.",
            );
        } else {
            heading(
                ui,
                "Join a battle",
                "Paste the invitation that the host sent you.",
            );
        }
        fields(ui, form);
        if is_ready {
            ui.label(route.in_words());
        } else {
            ui.label("The invitation says which relay is used, if any.");
        }
        ui.add_space(GAP);
        widgets::caption(ui, "Fair play");
        ui.label(TRUST);
        if let Some(fault) = &form.fault {
            ui.add_space(GAP);
            ui.colored_label(theme::ink(Tone::Bad), widgets::requoted(fault));
        }
    });
    if goes {
        form.fault = None;
        commands.write_message(ChangeSettings(form.settings.clone()));
        if let Some(company) = open(form, invitation, route, &home, &network) {
            commands.insert_resource(company);
        }
    }
}

fn open(
    form: &LobbyForm,
    invitation: Option<Invitation>,
    route: Route,
    home: &Home,
    network: &Network,
) -> Option<Company> {
    if let Errand::Host(game, spec) = &form.errand {
        let hosted = Hosted {
            game: game.fork(),
            spec: spec.clone(),
            seats: None,
            route,
        };
        return Some(host(hosted, &form.settings, home, network));
    }
    let invitation = invitation?;
    remember(&last_invitation(home), &invitation.to_string());
    Some(network.join(Joining {
        invitation,
        route,
        name: form.settings.name.clone(),
        wish: if form.watches {
            Wish::Watch
        } else {
            Wish::AnySeat
        },
        home: home.clone(),
        seed: rand::random(),
    }))
}

fn fields(ui: &mut Ui, form: &mut LobbyForm) {
    if let Errand::Join(text) = &mut form.errand {
        invitation_field(ui, text);
        ui.horizontal(|ui| {
            let ways = [(false, "Take a seat"), (true, "Watch")];
            form.watches = widgets::one_of(ui, &form.watches, ways).unwrap_or(form.watches);
        });
        ui.add_space(GAP);
    }
    let settings = &mut form.settings;
    widgets::caption(ui, "Name");
    widgets::text(ui, "Your name", &mut settings.name, 1);
    settings.name = settings.name.chars().take(limits::NAME_LETTERS).collect();
    ui.add_space(GAP);

    widgets::caption(ui, "Where the others are");
    let reaches = [
        (Reach::Internet, format!("{} Anywhere", glyph::GLOBE)),
        (
            Reach::ThisNetwork,
            format!("{} This network only", glyph::WIFI_HIGH),
        ),
        (Reach::ThisPc, format!("{} This PC only", glyph::DESKTOP)),
    ];
    ui.horizontal(|ui| {
        settings.reach = widgets::one_of(ui, &settings.reach, reaches).unwrap_or(settings.reach);
    });
    if settings.reach == Reach::Internet && matches!(form.errand, Errand::Host(..)) {
        widgets::text(
            ui,
            "Your group's own relay, if it has one",
            &mut settings.relay,
            1,
        );
    }
}

fn invitation_field(ui: &mut Ui, text: &mut String) {
    widgets::caption(ui, "Invitation");
    let field = TextEdit::multiline(text)
        .char_limit(2_000)
        .desired_rows(3)
        .desired_width(f32::INFINITY)
        .font(theme::regular(theme::SMALL))
        .hint_text("sandtable-…");
    widgets::describe(&ui.add(field), "The host's invitation");
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, format!("{} Paste", glyph::CLIPBOARD_TEXT)).clicked() {
            *text = pasted_text().unwrap_or_default();
        }
        match text.parse::<Invitation>() {
            _ if text.trim().is_empty() => ui.label(quiet("or press Ctrl+V in the field")),
            Ok(_) => ui.colored_label(
                theme::ink(Tone::Good),
                format!("{} It is whole.", glyph::CHECK),
            ),
            Err(problem) => ui.colored_label(theme::ink(Tone::Bad), sentence(&problem.to_string())),
        };
    });
}
