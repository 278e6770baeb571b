//! The card that asks the others to look away while one player chooses in secret.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Frame, Panel, RichText, Ui, vec2};

use crate::app::battle::game::{Battle, BattleSet, in_battle};
use crate::app::battle::input::{Controls, Handling, PendingInput, PlayerInput};
use crate::app::battle::layout::{DETAILS_WIDTH, RightPanel, RightPanelPart};
use crate::app::battle::playback::Playback;
use crate::app::battle::secrets::{Audience, BattleView, HandOver, QuestionPosed, TakeOver};
use crate::app::frame::{Awake, Dialog, Panels, RootUi, UiSet};
use crate::app::theme::widgets::{self, title};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::{Player, View, Viewer};

/// How long a hand-over ignores input, so that a double click cannot skip it. Seconds.
const PAUSE: f64 = 0.6;

#[derive(Resource, Default)]
struct HandOverCard {
    /// When it appeared. It is `None` while the table is still acting out what led to it.
    since: Option<f64>,
    /// Whether it has been on show for long enough to be answered.
    listens: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<HandOverCard>()
        .add_systems(
            Update,
            (
                accept.in_set(BattleSet::Divert),
                count_down.in_set(BattleSet::Show),
            ),
        )
        .add_systems(
            Panels,
            (
                show_over_everything
                    .run_if(in_battle)
                    .run_if(not(any_with_component::<Dialog>))
                    .in_set(UiSet::Cards),
                show_beside_the_table.in_set(RightPanelPart::Announcement),
            ),
        );
}

fn accept(
    mut pending: ResMut<PendingInput>,
    audience: Res<Audience>,
    state: Res<HandOverCard>,
    mut take_overs: MessageWriter<TakeOver>,
) {
    pending.handle(|input| {
        let is_for_the_card =
            matches!(input, PlayerInput::Accept) && audience.hand_over().is_some();
        if is_for_the_card && state.listens {
            take_overs.write(TakeOver);
        }
        Handling::take_if(is_for_the_card)
    });
}

fn count_down(
    mut posed: MessageReader<QuestionPosed>,
    audience: Res<Audience>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
    mut state: ResMut<HandOverCard>,
    mut awake: ResMut<Awake>,
) {
    if posed.read().count() > 0 {
        *state = HandOverCard::default();
    }
    if audience.hand_over().is_some() && !playback.is_acting_out() && !state.listens {
        let now = time.elapsed_secs_f64();
        state.listens = now - *state.since.get_or_insert(now) >= PAUSE;
        awake.stay();
    }
}

fn show_over_everything(
    ui: Res<RootUi>,
    audience: Res<Audience>,
    view: Res<BattleView>,
    battle: Res<Battle>,
    state: Res<HandOverCard>,
    mut controls: Controls,
) {
    if let Some(hand_over) = audience.hand_over()
        && state.since.is_some()
        && !hand_over.follows_news
    {
        widgets::modal(&ui, "hand-over", 340.0, |ui| {
            let wording = wording(&view, hand_over, &battle.people());
            card(ui, wording, state.listens, &mut controls)
        });
    }
}

/// After news, the card is at the head of the side panel, so that the table, the dice and the log
/// can still be read.
fn show_beside_the_table(
    mut root: ResMut<RootUi>,
    mut right: ResMut<RightPanel>,
    audience: Res<Audience>,
    view: Res<BattleView>,
    battle: Res<Battle>,
    state: Res<HandOverCard>,
    mut controls: Controls,
) {
    let Some(hand_over) = audience
        .hand_over()
        .filter(|hand_over| hand_over.follows_news)
    else {
        return;
    };
    if state.since.is_none() || right.ui().is_some() {
        return;
    }
    let frame = Frame::new()
        .fill(theme::RAISED)
        .stroke((2.0, theme::ACCENT))
        .corner_radius(8)
        .inner_margin(GAP);
    right.open(
        &mut root,
        widgets::side(Panel::right("details"), DETAILS_WIDTH),
        |ui| {
            frame.show(ui, |ui| {
                let wording = wording(&view, hand_over, &battle.people());
                card(ui, wording, state.listens, &mut controls)
            });
        },
    );
}

/// What the card says.
struct Wording {
    /// A line over the heading.
    first: Option<String>,
    icon: &'static str,
    heading: String,
    colour: Color32,
    words: String,
    button: String,
}

fn wording(view: &View, hand_over: HandOver, people: &[Player]) -> Wording {
    let all = if people.len() > 2 { "all" } else { "both" };
    let first = (hand_over.follows_news).then(|| format!("When you have {all} seen the table:"));
    match hand_over.to {
        Viewer::Player(player) => {
            let name = &view.status.players[player];
            let others: Vec<Player> = people.iter().copied().filter(|&it| it != player).collect();
            let (heading, addressed) = match others[..] {
                [other] => (format!("{}, look away", view.status.players[other]), other),
                _ => (format!("Only {name} may look"), player),
            };
            Wording {
                first,
                icon: glyph::EYE_SLASH,
                heading,
                colour: theme::side(Some(addressed)),
                words: format!("{name} is about to choose in secret."),
                button: format!("I am {name}"),
            }
        }
        Viewer::Everyone => Wording {
            first,
            icon: glyph::EYE,
            heading: if people.len() > 2 {
                "Everyone may look"
            } else {
                "Both may look"
            }
            .into(),
            colour: theme::TEXT,
            words: "Nothing secret is showing.".into(),
            button: "Play on".into(),
        },
    }
}

fn card(ui: &mut Ui, wording: Wording, listens: bool, controls: &mut Controls) {
    let Wording {
        first,
        icon,
        heading,
        colour,
        words,
        button,
    } = wording;
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(icon).size(44.0).color(colour));
        if let Some(first) = first {
            ui.label(first);
        }
        ui.label(title(heading).color(colour));
        ui.label(words);
        ui.add_space(GAP);
        let button = widgets::answer(button, true).min_size(vec2(200.0, 36.0));
        let button = ui.add_enabled(listens, button);
        widgets::note_highlight(&button, true);
        if button.clicked() {
            controls.send(PlayerInput::Accept);
        }
    });
}
