//! Acts out what has already happened, a step at a time: dice, moves along their tracks and
//! shots. The game is always ahead of the picture, so skipping only drops a copy of the view.

mod gestures;
mod journey;
mod queue;
mod staging;

pub use journey::{Going, Journey, march_hops};
pub use queue::{Playback, PlaybackStep};
pub use staging::duration;

use bevy::prelude::*;

use crate::app::battle::game::{
    BattleLog, BattleSet, Change, GameChanged, OnNewBattle, Reported, Reworded, in_battle,
};
use crate::app::battle::secrets::{Audience, BattleView, TakeOver};
use crate::app::frame::{Awake, reset};
use crate::app::table::{Overlay, OverlayLayer, TableView};
use crate::app::user::UserSettings;
use crate::content::{DiceMode, Pace};
use crate::engine::{DiceRow, View};

/// Says which rolls are thrown in a tray. Without it, no time is taken over dice.
#[derive(Resource)]
pub struct ThrownRolls {
    pub includes: fn(&DiceRow) -> bool,
}

/// Jumps to the end of what is being acted out.
#[derive(Message, Clone, Copy, Debug)]
pub struct SkipPlayback;

pub fn plugin(app: &mut App) {
    app.add_message::<SkipPlayback>()
        .add_systems(OnNewBattle, reset::<Playback>)
        .configure_sets(Update, BattleSet::Autoplay.run_if(is_at_rest))
        .add_systems(
            Update,
            (
                (
                    skip.run_if(on_message::<SkipPlayback>),
                    queue_events,
                    skip.run_if(on_message::<Reworded>),
                    wait_for_both,
                )
                    .chain()
                    .in_set(BattleSet::Ask),
                advance.in_set(BattleSet::Advance),
                put_on_table.in_set(BattleSet::Show),
                draw_cue.run_if(in_battle).in_set(OverlayLayer::Screen),
            ),
        );
}

/// Whether nothing is being acted out and no hand-over is waiting. Bevy tests a set's condition on
/// every screen, so there may be no battle.
fn is_at_rest(playback: Option<Res<Playback>>, audience: Option<Res<Audience>>) -> bool {
    playback.zip(audience).is_some_and(|(playback, audience)| {
        !playback.is_acting_out() && audience.hand_over().is_none()
    })
}

fn skip(mut playback: ResMut<Playback>) {
    playback.skip();
}

fn queue_events(
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<Reported>,
    view: Res<BattleView>,
    thrown: Option<Res<ThrownRolls>>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut playback: ResMut<Playback>,
) {
    let Some(changed) = changes.read().last() else {
        return;
    };
    match changed.change {
        Change::Jumped => playback.start_afresh(),
        Change::Answered | Change::Stepped => playback.skip(),
        Change::WentOn => {}
    }
    // Real dice have been seen to fall already.
    let thrown = thrown.filter(|_| settings.dice != DiceMode::Real);
    for event in events.read() {
        if settings.animation != Pace::Instant {
            playback.add(event, thrown.as_deref());
        }
    }
    playback.set_stage(view.before_change(), &view);
    playback.still_since = time.elapsed_secs_f64();
}

/// Holds the table and the log as they were for as long as one player is looking away.
fn wait_for_both(
    mut take_overs: MessageReader<TakeOver>,
    mut changes: MessageReader<GameChanged>,
    view: Res<BattleView>,
    log: Res<BattleLog>,
    audience: Res<Audience>,
    mut playback: ResMut<Playback>,
) {
    if take_overs.read().count() > 0 {
        playback.withheld = None;
    }
    if let Some(changed) = changes.read().last() {
        if !audience.waits_for_both() {
            playback.withheld = None;
        } else if changed.change != Change::Jumped {
            playback.withhold(view.before_change(), log.first_new());
        }
    }
    if audience.is_changed() {
        playback.is_paused = audience.waits_for_both();
    }
}

fn advance(
    mut playback: ResMut<Playback>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut awake: ResMut<Awake>,
) {
    if playback.is_acting_out() {
        playback.advance(time.elapsed_secs_f64(), settings.animation.slowness());
        awake.stay();
    }
}

fn put_on_table(playback: Res<Playback>, view: Res<BattleView>, mut table: ResMut<TableView>) {
    if playback.is_changed() || view.is_changed() || table.shown().is_none() {
        let latest = View::clone(&view);
        *table = match playback.lagging_view() {
            Some(shown) => TableView::lagging(shown.clone(), latest),
            None => TableView::of(latest),
        };
    }
}

fn draw_cue(playback: Res<Playback>, view: Res<BattleView>, mut overlay: ResMut<Overlay>) {
    if let Some((PlaybackStep::Cue(cue), progress)) = playback.current_step() {
        let stage = playback.staged(&view);
        gestures::draw(&mut overlay, stage, cue, progress, playback.blow_from);
    }
}
