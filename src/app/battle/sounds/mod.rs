//! The sounds of a battle. They follow only what both players are shown: the steps of the playback,
//! the models on the table, whose turn it is and the result. So none can give a secret away.

mod scores;
mod turns;

use bevy::prelude::*;

use crate::app::battle::game::{BattleLog, BattleSet, Change, GameChanged, OnNewBattle};
use crate::app::battle::playback::{Playback, PlaybackStep, duration};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Screen, reset};
use crate::app::sound::{PlacedSound, Sound, SoundRequest};
use crate::app::table::TableArea;
use crate::app::user::UserSettings;
use crate::content::{DiceMode, Pace};
use crate::engine::{Figure, View};
use crate::geometry::Point;
use scores::score;

/// How far to one side a sound at the edge of the picture is heard, from 0 to 1.
const WIDEST_PAN: f32 = 0.6;

/// How much of the battle has been heard.
#[derive(Resource, Default)]
struct Heard {
    /// The number of the latest step that was sounded.
    step: Option<u64>,
    /// When that step will end, unless it is skipped. `None` once it has ended.
    step_ends: Option<f64>,
    /// How many reports of the log had been told by the last frame.
    told: usize,
}

pub fn plugin(app: &mut App) {
    app.add_message::<SoundRequest>()
        .add_plugins(turns::plugin)
        .add_systems(OnNewBattle, reset::<Heard>)
        .add_systems(OnExit(Screen::Battle), cancel_waiting)
        .add_systems(
            Update,
            (sound_steps, sound_instant_reports, sound_placing)
                .chain()
                .in_set(BattleSet::Show),
        );
}

fn cancel_waiting(mut requests: MessageWriter<SoundRequest>) {
    requests.write(SoundRequest::CancelWaiting);
}

fn pan(area: &TableArea, at: Option<Point>) -> f32 {
    let Some(on_screen) = at.and_then(|at| area.project(at.vec())) else {
        return 0.0;
    };
    let half_width = (area.picture.width() / 2.0).max(1.0);
    ((on_screen.x - area.picture.center().x) / half_width).clamp(-1.0, 1.0) * WIDEST_PAN
}

/// All of a step's sounds are asked for as it begins, and called off if it is cut short.
fn sound_steps(
    playback: Res<Playback>,
    view: Res<BattleView>,
    area: Res<TableArea>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut heard: ResMut<Heard>,
    mut requests: MessageWriter<SoundRequest>,
) {
    let now = time.elapsed_secs_f64();
    let number = playback.step_number();
    if number != heard.step && heard.step_ends.take().is_some_and(|end| now < end) {
        requests.write(SoundRequest::CancelWaiting);
    }
    let is_new = |&number: &u64| Some(number) != heard.step;
    let Some(((step, _), number)) = playback.current_step().zip(number.filter(is_new)) else {
        return;
    };
    let stage = playback.staged(&view);
    let seconds = duration(step, stage) * settings.animation.slowness();
    heard.step = Some(number);
    heard.step_ends = Some(now + seconds);
    for beat in score(step, stage, number) {
        requests.write(SoundRequest::Play(PlacedSound {
            sound: beat.sound,
            delay: (beat.share * seconds) as f32,
            pan: pan(&area, beat.at),
            strength: beat.strength,
        }));
    }
}

/// With no animation everything happens at once, so only the weightiest sound of it is played.
fn sound_instant_reports(
    mut changes: MessageReader<GameChanged>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    view: Res<BattleView>,
    settings: Res<UserSettings>,
    mut heard: ResMut<Heard>,
    mut requests: MessageWriter<SoundRequest>,
) {
    let told = playback.told(&log);
    let earlier = std::mem::replace(&mut heard.told, told.len());
    let has_jumped = changes
        .read()
        .any(|changed| changed.change == Change::Jumped);
    if has_jumped || settings.animation != Pace::Instant {
        return;
    }
    let mut sounds = Vec::new();
    for report in told.iter().skip(earlier) {
        if report.dice.is_some() && settings.dice != DiceMode::Real {
            sounds.push(Sound::DieClack);
        }
        if let Some(cue) = &report.cue {
            let beats = score(&PlaybackStep::Cue(cue.clone()), view.before_change(), 0);
            sounds.extend(beats.iter().map(|beat| beat.sound));
        }
    }
    if let Some(sound) = sounds.into_iter().max_by_key(|&sound| weight(sound)) {
        requests.write(SoundRequest::Play(sound.now()));
    }
}

/// How much a sound has to tell.
fn weight(sound: Sound) -> u8 {
    match sound {
        Sound::Explosion | Sound::Discharge | Sound::Splat | Sound::SmokeBurst => 5,
        Sound::Topple => 4,
        Sound::Pistol | Sound::Rifle | Sound::Cannon | Sound::Beam | Sound::Spit => 3,
        Sound::Clash | Sound::Hit | Sound::Landing | Sound::Building => 2,
        Sound::Step | Sound::Flight | Sound::DieClack => 1,
        _ => 0,
    }
}

/// Putting a model or a mine on the table is not acted out, so it is heard at once.
fn sound_placing(
    mut changes: MessageReader<GameChanged>,
    playback: Res<Playback>,
    view: Res<BattleView>,
    area: Res<TableArea>,
    mut requests: MessageWriter<SoundRequest>,
) {
    let Some(changed) = changes.read().last() else {
        return;
    };
    if changed.change != Change::Jumped
        && !playback.is_acting_out()
        && let Some(at) = newly_placed(view.before_change(), playback.staged(&view))
    {
        requests.write(SoundRequest::Play(PlacedSound {
            pan: pan(&area, Some(at)),
            ..Sound::SetDown.now()
        }));
    }
}

fn newly_placed(before: &View, after: &View) -> Option<Point> {
    let solid = after.pieces.iter();
    solid
        .filter(|piece| piece.figure.is_model() || matches!(piece.figure, Figure::Mine(_)))
        .filter(|piece| before.piece(piece.id).is_none_or(|was| was.at.is_none()))
        .find_map(|piece| piece.at)
}
