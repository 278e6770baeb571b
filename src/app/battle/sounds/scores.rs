//! The sounds of each step of the playback, and when in it they are heard.

use crate::app::battle::playback::{Going, Journey, PlaybackStep, march_hops};
use crate::app::sound::Sound;
use crate::app::table::Flash;
use crate::app::table::effects::Gun;
use crate::engine::{Cue, Icon, PieceId, SeededRng, Tone, View};
use crate::geometry::Point;

pub struct Beat {
    pub sound: Sound,
    /// When it is heard, as a share of the step's time.
    pub share: f64,
    /// Where on the table it is heard, if anywhere.
    pub at: Option<Point>,
    pub strength: f32,
}

impl Beat {
    fn new(sound: Sound, share: f64, at: Option<Point>) -> Self {
        Self {
            sound,
            share,
            at,
            strength: 1.0,
        }
    }

    fn at_strength(self, strength: f64) -> Self {
        Self {
            strength: strength as f32,
            ..self
        }
    }
}

/// `seed` makes each throw of the dice sound different.
pub fn score(step: &PlaybackStep, stage: &View, seed: u64) -> Vec<Beat> {
    match step {
        PlaybackStep::Dice(row, _) => dice(row.faces.len(), seed),
        PlaybackStep::Cue(cue) => of_cue(cue, stage),
    }
}

fn of_cue(cue: &Cue, stage: &View) -> Vec<Beat> {
    let place = |piece: PieceId| stage.piece(piece)?.at;
    match *cue {
        Cue::Travel { piece, ref points } => travel(&Journey::of(piece, points, stage)),
        Cue::March(ref ways) => march(ways),
        Cue::Rise { piece, .. } => vec![Beat::new(Sound::Building, 0.0, place(piece))],
        Cue::Shot {
            from,
            to,
            close: true,
        } => vec![
            Beat::new(Sound::Swing, Flash::BLOW_LANDS / 2.0, place(from)),
            Beat::new(Sound::Clash, Flash::BLOW_LANDS, place(to)),
        ],
        Cue::Shot { from, .. } => {
            let figure = stage.piece(from).map(|piece| piece.figure);
            let gun = Gun::of(figure.unwrap_or_default());
            let round = |&share| Beat::new(report_of(gun), share, place(from));
            gun.rounds().iter().map(round).collect()
        }
        Cue::Blast { at, kind, .. } => vec![Beat::new(blast(kind), 0.0, Some(at))],
        // Every token sounds the same, so the sound says nothing before the token is face up.
        Cue::Reveal { piece, .. } => vec![Beat::new(Sound::TokenFlip, 0.3, place(piece))],
        Cue::Harm { piece, left, .. } => {
            let mut beats = vec![Beat::new(Sound::Hit, 0.0, place(piece))];
            if left == 0 {
                beats.push(Beat::new(Sound::Topple, Flash::MODEL_FALLS, place(piece)));
            }
            beats
        }
        Cue::Remark { piece, ref note } => match note.tone {
            Tone::Good => vec![Beat::new(Sound::Boon, 0.0, place(piece))],
            Tone::Bad => vec![Beat::new(Sound::Setback, 0.0, place(piece))],
            _ => Vec::new(),
        },
    }
}

fn report_of(gun: Gun) -> Sound {
    match gun {
        Gun::Pistol | Gun::Automatic => Sound::Pistol,
        Gun::Rifle => Sound::Rifle,
        Gun::Cannon => Sound::Cannon,
        Gun::Beam => Sound::Beam,
        Gun::Spit => Sound::Spit,
    }
}

fn blast(kind: Icon) -> Sound {
    match kind {
        Icon::Stun => Sound::Discharge,
        Icon::Sticky => Sound::Splat,
        Icon::Smoke => Sound::SmokeBurst,
        _ => Sound::Explosion,
    }
}

fn travel(journey: &Journey) -> Vec<Beat> {
    let mut beats = Vec::new();
    for passage in journey.passages.iter().filter(|it| it.share > 0.0) {
        // A hop is heard as it ends, and anything else as it begins.
        let (sound, within) = match passage.going {
            Going::Walk => (Sound::Step, 1.0),
            Going::Climb => (Sound::Handhold, 0.0),
            Going::Land => (Sound::Landing, 0.0),
            Going::Fly => (Sound::Flight, 0.0),
            Going::Fall => (Sound::Swing, 0.0),
        };
        for beat in 0..passage.beats as u32 {
            let share = passage.start + passage.share * (f64::from(beat) + within) / passage.beats;
            let at = journey.moment(share).map(|moment| moment.at);
            let strength = if beat % 2 == 0 { 1.0 } else { 0.8 };
            beats.push(Beat::new(sound, share, at).at_strength(strength));
        }
    }
    beats
}

/// Two marchers that are out of step sound like any number.
fn march(ways: &[(PieceId, Vec<Point>)]) -> Vec<Beat> {
    let mut beats = Vec::new();
    for (marcher, (_, way)) in ways.iter().enumerate().take(2) {
        let hops = march_hops(ways, marcher);
        for hop in 1..=hops as u32 {
            let step = Beat::new(Sound::Step, f64::from(hop) / hops, way.last().copied());
            beats.push(step.at_strength(0.65));
        }
    }
    beats
}

/// Each die bounces ever lower and sooner. The faces play no part, so the result is not heard
/// before it is seen.
fn dice(count: usize, seed: u64) -> Vec<Beat> {
    /// The share of the step by which the dice in the tray lie still.
    const AT_REST: f64 = 0.66;
    const FAINTEST: f64 = 0.12;
    let mut rng = SeededRng::for_bot(seed, 0);
    // A handful is louder than one die, but not as loud as their sum.
    let each = (count as f64).powf(-0.25);
    let mut beats = Vec::new();
    for _ in 0..count {
        let mut share = 0.06 + 0.1 * rng.share();
        let mut gap = 0.1 + 0.07 * rng.share();
        let mut strength = 0.8 + 0.2 * rng.share();
        while share < AT_REST && strength > FAINTEST {
            let clacks = rng.share() < 0.25 + 0.025 * count as f64;
            let sound = if clacks {
                Sound::DieClack
            } else {
                Sound::DieOnFelt
            };
            beats.push(Beat::new(sound, share, None).at_strength(strength * each));
            share += gap * (0.8 + 0.4 * rng.share());
            gap *= 0.76;
            strength *= 0.74;
        }
    }
    beats
}
