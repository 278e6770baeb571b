//! Bots at work in the background, for their own seats or for a hint.

mod routine;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, RichText, vec2};

use crate::app::battle::game::{
    Battle, BattleSet, GameChanged, OnNewBattle, Reworded, Submit, in_battle,
};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart, Suggest};
use crate::app::frame::{Awake, Panels, RootUi, UiSet, reset};
use crate::app::jobs::Job;
use crate::app::notices::{Notice, report_failure};
use crate::app::table::TableArea;
use crate::app::theme::{self, GAP, glyph, widgets};
use crate::app::user::{Keys, UserSettings};
use crate::bot;
use crate::content::{Problem, Shortcut};
use crate::engine::{Bot, Command, Game, Input, Seat};

/// How long a bot waits, so that its play can be followed. Seconds.
pub const BOT_PAUSE: f64 = 0.4;

/// A bot at work on a copy of the game. It is simply dropped when the game changes.
#[derive(Resource, Default)]
pub struct BotDecision {
    job: Option<Job<Result<(Bot, Command), Problem>>>,
    /// Whether the battle waits for an answer that its bot has failed to give.
    is_stalled: bool,
}

impl BotDecision {
    pub fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    fn start(&mut self, game: &dyn Game, bot: Bot) {
        let mut game = game.fork();
        self.is_stalled = false;
        self.job = Some(Job::compute(move || {
            let command = bot::ask(game.as_ref(), bot)?;
            // The answer is tried on the copy, so that a refusal is told as this bot's failure.
            game.play_as(bot, command.clone())
                .map_err(|refusal| bot::refused(bot, &refusal))?;
            Ok((bot, command))
        }));
    }

    fn take_answer(&mut self) -> Option<Result<(Bot, Command), Problem>> {
        Some(self.job.take_if(|job| job.is_finished())?.wait().flatten())
    }
}

/// What the hinted answer is good for.
#[derive(Resource, Default, Deref)]
pub struct Hint {
    reason: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<BotDecision>()
        .init_resource::<Hint>()
        .add_plugins(routine::plugin)
        .add_systems(OnNewBattle, reset::<BotDecision>)
        .add_systems(
            Update,
            (
                play.in_set(BattleSet::Autoplay),
                (follow_the_game, take_hint)
                    .chain()
                    .in_set(BattleSet::Prepare),
            ),
        )
        .add_systems(
            Panels,
            (
                (
                    read_hint_key.in_set(UiSet::Keys),
                    show_hint.in_set(UiSet::Floating),
                )
                    .run_if(in_battle),
                show_hint_button.in_set(PromptBarPart::Hint),
                show_status.in_set(PromptBarPart::Answers),
            ),
        );
}

fn follow_the_game(
    mut changes: MessageReader<GameChanged>,
    mut rewordings: MessageReader<Reworded>,
    battle: Res<Battle>,
    mut decision: ResMut<BotDecision>,
    mut hint: ResMut<Hint>,
    mut awake: ResMut<Awake>,
) {
    if changes.read().count() > 0 {
        hint.reason = None;
        *decision = BotDecision::default();
        if let Some((_, bot)) = battle.bot_to_play() {
            decision.start(battle.game(), bot);
        }
    }
    if rewordings.read().count() > 0 {
        hint.reason = None;
    }
    if decision.is_thinking() {
        awake.poll();
    }
}

/// Plays a bot's answer once it has come. Nothing is played in place of a bot that fails.
fn play(
    battle: Res<Battle>,
    playback: Res<Playback>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut decision: ResMut<BotDecision>,
    mut submits: MessageWriter<Submit>,
    mut notices: MessageWriter<Notice>,
) {
    if battle.bot_to_play().is_none() {
        return;
    }
    let has_paused = playback.still_for(&time) >= BOT_PAUSE * settings.animation.slowness();
    if !has_paused && battle.game().interrupting_player().is_none() {
        return;
    }
    match decision.take_answer() {
        Some(Ok((bot, command))) => {
            submits.write(Submit::Bot(bot, command));
        }
        Some(Err(problem)) => {
            decision.is_stalled = true;
            notices.write(Notice::failure(problem));
        }
        None => {}
    }
}

fn take_hint(
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut decision: ResMut<BotDecision>,
    mut hint: ResMut<Hint>,
    mut commands: Commands,
) {
    if battle.bot_to_play().is_some() {
        return;
    }
    let Some(answer) = decision.take_answer() else {
        return;
    };
    let hinted = answer.and_then(|(bot, command)| {
        let reason = battle.game().reason(&command, settings.unit);
        hint.reason = Some(reason.map_err(|refusal| bot::refused(bot, &refusal))?);
        commands.write_message(Suggest {
            command,
            label: "As hinted",
            replaces_move: false,
        });
        Ok(())
    });
    report_failure(&mut commands, hinted);
}

fn can_hint(battle: &Battle, prompt: &Prompt, decision: &BotDecision) -> bool {
    let is_a_choice = prompt
        .input()
        .is_some_and(|input| !matches!(input, Input::Roll { .. } | Input::Referee));
    is_a_choice && !decision.is_thinking() && battle.script.is_none()
}

fn read_hint_key(
    keys: Keys,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    mut decision: ResMut<BotDecision>,
) {
    if keys.used(Shortcut::Hint) && can_hint(&battle, &prompt, &decision) {
        decision.start(battle.game(), Bot::Hard);
    }
}

fn show_hint_button(
    mut bar: ResMut<PromptBar>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    settings: Res<UserSettings>,
    mut decision: ResMut<BotDecision>,
) {
    let Some(ui) = bar.ui().filter(|_| prompt.question().is_some()) else {
        return;
    };
    let can_hint = can_hint(&battle, &prompt, &decision);
    if can_hint || decision.is_thinking() {
        let button = widgets::switch(format!("{} Hint", glyph::LIGHTBULB), decision.is_thinking());
        let tooltip = settings.with_key("What the hard bot would do, and why", Shortcut::Hint);
        if ui.add(button).on_hover_text(tooltip).clicked() && can_hint {
            decision.start(battle.game(), Bot::Hard);
        }
    }
}

/// Says that a bot is playing. If it has failed, another can be asked for this one answer.
fn show_status(mut bar: ResMut<PromptBar>, battle: Res<Battle>, mut decision: ResMut<BotDecision>) {
    let Some((player, _)) = battle.bot_to_play() else {
        return;
    };
    if !decision.is_stalled {
        return bar.set_status(Some(player), "the computer is playing");
    }
    bar.set_status(Some(player), "the computer could not answer");
    let Some(ui) = bar.ui() else { return };
    for bot in [Bot::Random, Bot::Quick, Bot::Hard] {
        let label = format!("Ask the {} bot", Seat::Bot(bot).name());
        if widgets::button(ui, label)
            .on_hover_text("For this one answer")
            .clicked()
        {
            decision.start(battle.game(), bot);
        }
    }
}

/// Shows the reason for a hint, over the top of the table.
fn show_hint(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    prompt: Res<Prompt>,
    decision: Res<BotDecision>,
    hint: Res<Hint>,
) {
    let thinking = (decision.is_thinking() && prompt.question().is_some()).then_some("Thinking…");
    let Some(words) = thinking.or(hint.reason.as_deref()) else {
        return;
    };
    let middle = area.middle();
    widgets::floating(
        &ui,
        "hint",
        Align2::CENTER_TOP,
        middle.center_top() + vec2(0.0, 6.0 * GAP),
        |ui| {
            let text = RichText::new(format!("{} {words}", glyph::LIGHTBULB)).color(theme::ACCENT);
            ui.set_max_width(middle.width() - 4.0 * GAP);
            ui.add(Label::new(text).wrap());
        },
    );
}
