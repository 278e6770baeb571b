//! A move as it is acted out: hops over the ground, pulls up a wall, and falls that gather speed.
//! The gesture and the sounds are both read off it, so each step is heard as it lands.

use crate::engine::{PieceId, View};
use crate::geometry::movement::Gait;
use crate::geometry::{DVec2, DVec3, Point};

const INCHES_A_SECOND: f64 = 10.0;
const HOPS_A_SECOND: f64 = 5.5;
/// A longer move is hurried into this many seconds.
const LONGEST_MOVE: f64 = 1.5;
const INCHES_CLIMBED_A_SECOND: f64 = 4.5;
/// In inches a second squared. It is a sixth of the real thing, so that a fall can be seen.
const GRAVITY: f64 = 64.0;
const SECONDS_TO_LAND: f64 = 0.32;
/// A lower ledge is taken in a model's stride. Inches.
const LOWEST_WALL: f64 = 0.7;
/// A way does not say how a model came down. It is shown to jump from lower than this, and also
/// where the way ends with the drop, as it does when the fall is rolled for. Inches.
const HIGHEST_JUMP: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Going {
    Walk,
    Climb,
    Fall,
    /// The moment after a fall, in which the model stays where it is.
    Land,
    Fly,
}

/// A part of a journey that is all of one kind.
pub struct Passage {
    pub going: Going,
    points: Vec<Point>,
    /// When it begins, as a share of the journey's time.
    pub start: f64,
    /// Its share of the journey's time.
    pub share: f64,
    /// How many hops or pulls it is made in.
    pub beats: f64,
}

pub struct Journey {
    pub passages: Vec<Passage>,
    /// Its time at normal speed.
    pub seconds: f64,
}

/// How things stand at some point of a journey.
pub struct Moment {
    pub going: Going,
    pub at: Point,
    pub facing: Option<DVec2>,
    /// How many of the passage's beats have gone by.
    pub beat: f64,
}

impl Journey {
    pub fn of(piece: PieceId, points: &[Point], view: &View) -> Self {
        let stride = view.piece(piece).and_then(|piece| piece.stride);
        let parts = if stride.is_some_and(|stride| stride.gait == Gait::Fly) {
            vec![(Going::Fly, points.to_vec())]
        } else {
            on_foot(points)
        };
        let time_of = |(going, points): &(Going, Vec<Point>)| unhurried(*going, length(points));
        let whole = parts.iter().map(time_of).sum::<f64>().max(0.01);
        let seconds = whole.min(LONGEST_MOVE);

        let mut passages = Vec::new();
        let mut start = 0.0;
        for part in parts {
            let share = time_of(&part) / whole;
            let (going, points) = part;
            let beats = match going {
                Going::Walk | Going::Climb => (share * seconds * HOPS_A_SECOND).round().max(1.0),
                Going::Fall | Going::Land | Going::Fly => 1.0,
            };
            passages.push(Passage {
                going,
                points,
                start,
                share,
                beats,
            });
            start += share;
        }
        Self { passages, seconds }
    }

    pub fn moment(&self, progress: f64) -> Option<Moment> {
        let mut begun = self.passages.iter();
        let index = begun.rposition(|passage| passage.start <= progress)?;
        let passage = &self.passages[index];
        let share = if progress >= 1.0 {
            1.0
        } else {
            ((progress - passage.start) / passage.share.max(f64::EPSILON)).min(1.0)
        };
        let beat = share * passage.beats;
        let covered = match passage.going {
            Going::Walk | Going::Land => share,
            Going::Climb => (beat.floor() + eased(beat.fract() * 1.4)) / passage.beats,
            Going::Fall => share * share,
            Going::Fly => eased(share),
        };
        Some(Moment {
            going: passage.going,
            at: along(&passage.points, covered)?,
            facing: self.facing(index, covered),
            beat,
        })
    }

    /// A model looks where it is going, and at the wall while it climbs up or down.
    fn facing(&self, index: usize, covered: f64) -> Option<DVec2> {
        let passage = &self.passages[index];
        let before = || heading(&self.passages[index.checked_sub(1)?].points, 1.0);
        let after = || heading(&self.passages.get(index + 1)?.points, 0.0);
        match passage.going {
            Going::Walk | Going::Fly => heading(&passage.points, covered),
            Going::Climb if rise(&passage.points) < 0.0 => before().or_else(after).map(|way| -way),
            Going::Climb => after().or_else(before),
            Going::Fall => before(),
            Going::Land => self.facing(index.checked_sub(1)?, 1.0),
        }
    }
}

fn unhurried(going: Going, inches: f64) -> f64 {
    match going {
        Going::Walk | Going::Fly => inches / INCHES_A_SECOND,
        Going::Climb => inches / INCHES_CLIMBED_A_SECOND,
        Going::Fall => (2.0 * inches / GRAVITY).sqrt(),
        Going::Land => SECONDS_TO_LAND,
    }
}

/// Cuts a way into its walks, climbs and falls.
fn on_foot(points: &[Point]) -> Vec<(Going, Vec<Point>)> {
    let mut points = points.to_vec();
    points.dedup();
    // Each run is steeply up, steeply down or neither.
    let mut runs: Vec<(f64, Vec<Point>)> = Vec::new();
    for pair in points.windows(2) {
        let step = pair[1].vec() - pair[0].vec();
        let slope = if is_steep(step) { step.z.signum() } else { 0.0 };
        join(&mut runs, slope, pair);
    }

    let mut parts = Vec::new();
    for (index, (slope, run)) in runs.iter().enumerate() {
        let height = rise(run).abs();
        let is_jump = height < HIGHEST_JUMP || index + 1 == runs.len();
        if *slope == 0.0 || height < LOWEST_WALL {
            join(&mut parts, Going::Walk, run);
        } else if *slope < 0.0 && is_jump {
            join(&mut parts, Going::Fall, run);
            join(&mut parts, Going::Land, &run[run.len() - 1..]);
        } else {
            join(&mut parts, Going::Climb, run);
        }
    }
    parts
}

/// Adds some points to the last part if that is of their kind, and otherwise as a new part.
fn join<K: PartialEq>(parts: &mut Vec<(K, Vec<Point>)>, kind: K, points: &[Point]) {
    match parts.last_mut() {
        Some((last, known)) if *last == kind => known.extend(&points[1..]),
        _ => parts.push((kind, points.to_vec())),
    }
}

fn is_steep(step: DVec3) -> bool {
    step.z.abs() > 1.5 * step.truncate().length()
}

fn rise(points: &[Point]) -> f64 {
    let ends = points.first().zip(points.last());
    ends.map_or(0.0, |(first, last)| last.vec().z - first.vec().z)
}

fn heading(points: &[Point], share: f64) -> Option<DVec2> {
    let [behind, ahead] = [-0.05, 0.05].map(|by| along(points, (share + by).clamp(0.0, 1.0)));
    (ahead?.plan() - behind?.plan()).try_normalize()
}

/// Goes from 0 to 1, slowly at both ends.
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The height of a hop, from 0 to 1, after so many hops.
pub fn hop(beat: f64) -> f64 {
    4.0 * beat.fract() * (1.0 - beat.fract())
}

fn length(points: &[Point]) -> f64 {
    points
        .windows(2)
        .map(|pair| pair[0].vec().distance(pair[1].vec()))
        .sum()
}

/// The point a share of the way along.
pub fn along(points: &[Point], share: f64) -> Option<Point> {
    let mut distance = length(points) * share;
    for pair in points.windows(2).filter(|_| share < 1.0) {
        let from = pair[0].vec();
        let to = pair[1].vec();
        if distance < from.distance(to) {
            return Some(Point::near(from.move_towards(to, distance)));
        }
        distance -= from.distance(to);
    }
    points.last().copied()
}

/// How long several models take to go their ways together, in seconds at normal speed.
pub fn march_seconds(ways: &[(PieceId, Vec<Point>)]) -> f64 {
    let longest = ways.iter().map(|(_, way)| length(way)).fold(0.0, f64::max);
    (longest / INCHES_A_SECOND * 1.5).clamp(0.01, LONGEST_MOVE)
}

/// How many hops one of those models makes. Neighbours make different numbers, to be out of step.
pub fn march_hops(ways: &[(PieceId, Vec<Point>)], marcher: usize) -> f64 {
    (march_seconds(ways) * HOPS_A_SECOND).round().max(1.0) + (marcher % 2) as f64
}
