//! Line of sight: the share of a model's apparent area that an eye sees.
//!
//! The target is cut into a fan of upright slices from the eye, with an extra cut at every corner
//! of what stands between. Within a slice each solid hides one range of elevation, exactly, so the
//! only approximation is the sum over the slices.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::movement::footing;
use super::outline::{Line, Outline};
use super::solid::{Solid, Top};
use super::{DVec2, DVec3, Length, Model, Point, Terrain, decimals_apart};

/// Keeps an eye that touches a surface from dividing by zero.
const NEAREST: f64 = 1e-4;

/// What a visible share means for play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Verdict {
    /// As good as wholly hidden.
    Blocked,
    /// Partly hidden.
    Cover,
    /// As good as wholly seen.
    Clear,
}

impl Verdict {
    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::Cover => "cover",
            Self::Clear => "clear",
        }
    }
}

/// How a group judges sight, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    /// This much seen, or more, is clear.
    pub clear: u8,
    /// This much seen, or less, is blocked.
    pub blocked: u8,
    /// How far up the model its eye is.
    pub eye: u8,
}

impl Default for Habit {
    fn default() -> Self {
        Self { clear: 99, blocked: 1, eye: 100 }
    }
}

impl Habit {
    pub fn verdict(self, visible: f64) -> Verdict {
        match visible * 100.0 {
            seen if seen >= f64::from(self.clear) => Verdict::Clear,
            seen if seen <= f64::from(self.blocked) => Verdict::Blocked,
            _ => Verdict::Cover,
        }
    }

    /// A share as a percentage that never reads as the wrong side of a threshold.
    pub fn percent(self, visible: f64) -> String {
        let seen = visible * 100.0;
        let decimals = match self.verdict(visible) {
            Verdict::Cover => {
                [self.clear, self.blocked].into_iter().fold(0, |least, limit| decimals_apart(seen, limit.into(), least))
            }
            _ => 0,
        };
        format!("{seen:.decimals$}%")
    }
}

/// A column of smoke with no top.
#[derive(Clone, Debug)]
pub struct Smoke(Solid);

impl Smoke {
    /// Stands in for a terrain piece's index.
    const PIECE: usize = usize::MAX;

    pub fn new(centre: Point, diameter: Length) -> Option<Self> {
        const ENDLESS: f64 = 1e6;
        let corners = Outline::circle_corners(diameter.as_inches() / 2.0);
        let outline = Outline::new(corners.iter().map(|corner| centre.plan() + *corner).collect())?;
        Some(Self(Solid::new(outline, -ENDLESS, Top::flat(ENDLESS), Self::PIECE)))
    }
}

/// Something that hides part of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Piece(usize),
    Smoke,
}

impl Blocker {
    pub fn name(self, terrain: &Terrain) -> &str {
        match self {
            Self::Piece(piece) => terrain.name(piece),
            Self::Smoke => "smoke",
        }
    }
}

/// What an eye sees of a target.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    /// From 0 to 1.
    pub visible: f64,
    /// What hides the rest, the greatest first.
    pub blockers: Vec<Blocker>,
}

impl Sight {
    /// The blockers' names, each once.
    pub fn blocker_names(&self, terrain: &Terrain) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for name in self.blockers.iter().map(|blocker| blocker.name(terrain)) {
            if !names.iter().any(|known| known == name) {
                names.push(name.into());
            }
        }
        names
    }
}

/// A model as sight sees it: a cylinder on the highest ground under its base. Inches.
#[derive(Clone, Copy, Debug)]
pub struct Silhouette {
    pub centre: DVec2,
    pub radius: f64,
    pub foot: f64,
    pub head: f64,
}

impl Silhouette {
    pub fn of(model: Model, terrain: &Terrain) -> Self {
        let foot = footing(&terrain.solids, model.at.vec(), model.body);
        let head = foot + model.body.height.as_inches();
        Self { centre: model.at.plan(), radius: model.body.radius(), foot, head }
    }

    pub fn eye(&self, habit: Habit) -> DVec3 {
        self.centre.extend(self.foot + (self.head - self.foot) * f64::from(habit.eye) / 100.0)
    }

    fn holds(&self, point: DVec3) -> bool {
        self.centre.distance(point.truncate()) <= self.radius && (self.foot..=self.head).contains(&point.z)
    }
}

/// What `from` sees of `to`.
pub fn between(terrain: &Terrain, smoke: &[Smoke], from: Model, to: Model, habit: Habit) -> Sight {
    look(terrain, smoke, Silhouette::of(from, terrain).eye(habit), &Silhouette::of(to, terrain))
}

/// Whether some straight line joins two silhouettes without crossing terrain.
pub fn joined(terrain: &Terrain, a: Model, b: Model) -> bool {
    /// Keeps the eyes just inside the silhouette, off any wall or floor that it touches.
    const INSET: f64 = 0.002;
    let (a, b) = (Silhouette::of(a, terrain), Silhouette::of(b, terrain));
    let sees = |from: &Silhouette, to: &Silhouette| {
        let towards = (to.centre - from.centre).normalize_or(DVec2::X) * (from.radius - INSET);
        let heights = [from.head - INSET, (from.foot + from.head) / 2.0, from.foot + INSET];
        [0.0, 1.0, -1.0, 2.0, -2.0, 4.0].into_iter().any(|eighths| {
            let rim = from.centre + DVec2::from_angle(eighths * PI / 4.0).rotate(towards);
            heights.into_iter().any(|z| look(terrain, &[], rim.extend(z), to).visible > 0.0)
        })
    };
    sees(&a, &b) || sees(&b, &a)
}

/// What an eye at any point sees of a silhouette.
pub fn look(terrain: &Terrain, smoke: &[Smoke], eye: DVec3, target: &Silhouette) -> Sight {
    let fan = Fan::new(eye, target);
    let candidates = terrain.solids.along(eye.truncate(), target.centre, target.radius);
    let screens: Vec<&Solid> =
        candidates.chain(smoke.iter().map(|smoke| &smoke.0)).filter(|s| fan.may_hide(s)).collect();
    if screens.is_empty() || target.holds(eye) {
        return Sight { visible: 1.0, blockers: Vec::new() };
    }

    let (mut whole, mut hidden) = (0.0, 0.0);
    let mut blame = vec![0.0; screens.len()];
    let mut shadows = Vec::new();
    for cut in fan.cuts(&screens).windows(2) {
        let width = cut[1] - cut[0];
        let Some(slice) = fan.slice((cut[0] + cut[1]) / 2.0) else { continue };
        shadows.clear();
        for (screen, blame) in screens.iter().zip(&mut blame) {
            for (low, high) in slice.shadows(screen) {
                *blame += (high - low) * width;
                shadows.push((low, high));
            }
        }
        whole += (slice.high - slice.low) * width;
        hidden += covered(&mut shadows) * width;
    }
    // Rounding leaves traces where pieces touch; they are not gaps.
    let share = if whole > 0.0 { 1.0 - hidden / whole } else { 1.0 };
    let visible = ((share * 1e6).round() / 1e6).clamp(0.0, 1.0).abs();
    Sight { visible, blockers: blockers(&screens, &blame, whole) }
}

/// The total length of some ranges, counting overlaps once.
fn covered(ranges: &mut [(f64, f64)]) -> f64 {
    ranges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut total, mut reached) = (0.0, f64::NEG_INFINITY);
    for &(low, high) in ranges.iter() {
        total += (high - low.max(reached)).max(0.0);
        reached = reached.max(high);
    }
    total
}

fn blockers(screens: &[&Solid], blame: &[f64], whole: f64) -> Vec<Blocker> {
    let mut pieces: Vec<(usize, f64)> = Vec::new();
    for (screen, &blame) in screens.iter().zip(blame) {
        match pieces.iter_mut().find(|(piece, _)| *piece == screen.piece) {
            Some((_, total)) => *total += blame,
            None => pieces.push((screen.piece, blame)),
        }
    }
    pieces.retain(|&(_, blame)| blame > whole * 1e-4);
    pieces.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let blocker = |piece| if piece == Smoke::PIECE { Blocker::Smoke } else { Blocker::Piece(piece) };
    pieces.into_iter().map(|(piece, _)| blocker(piece)).collect()
}

/// The bearings in which the target lies, as angles from the bearing of its centre.
struct Fan<'a> {
    eye: DVec3,
    target: &'a Silhouette,
    ahead: DVec2,
    distance: f64,
    half_angle: f64,
}

impl<'a> Fan<'a> {
    fn new(eye: DVec3, target: &'a Silhouette) -> Self {
        let offset = target.centre - eye.truncate();
        let distance = offset.length();
        let half_angle = if distance > target.radius { (target.radius / distance).asin() } else { PI };
        Self { eye, target, ahead: offset.normalize_or(DVec2::X), distance, half_angle }
    }

    fn may_hide(&self, solid: &Solid) -> bool {
        let line = Line { from: self.eye.truncate(), along: self.ahead };
        let radius = self.target.radius;
        solid.peak > self.eye.z.min(self.target.foot)
            && solid.bottom < self.eye.z.max(self.target.head)
            && (solid.outline.graze(line, radius)).is_some_and(|(first, last)| first < self.distance && last > 0.0)
    }

    fn cuts(&self, screens: &[&Solid]) -> Vec<f64> {
        // Seen steeply, the target's round end is much of it, and takes more slices to follow.
        let rise = (self.eye.z - self.target.head).max(self.target.foot - self.eye.z);
        let count = if rise > self.distance / 2.0 { 48 } else { 16 };
        let even = (0..=count).map(|i| self.half_angle * (2.0 * f64::from(i) / f64::from(count) - 1.0));
        let corners = (screens.iter().flat_map(|screen| screen.outline.corners()))
            .map(|corner| corner - self.eye.truncate())
            .map(|offset| self.ahead.perp_dot(offset).atan2(self.ahead.dot(offset)))
            .filter(|angle| angle.abs() < self.half_angle);
        let mut cuts: Vec<f64> = even.chain(corners).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts
    }

    fn slice(&self, angle: f64) -> Option<Slice> {
        let line = Line { from: self.eye.truncate(), along: DVec2::from_angle(angle).rotate(self.ahead) };
        let (near, far) = line.through_circle(self.target.centre, self.target.radius)?;
        let (near, far) = (near.max(0.0), far.max(0.0));
        let (foot, head) = (self.target.foot - self.eye.z, self.target.head - self.eye.z);
        let (low, high) = elevations([(near, foot), (far, foot), (near, head), (far, head)]);
        Some(Slice { line, eye_height: self.eye.z, near, far, foot, head, low, high })
    }
}

/// One upright plane through the eye. Heights are from the eye, and elevations are sines, in
/// which equal ranges are equal apparent areas.
struct Slice {
    line: Line,
    eye_height: f64,
    near: f64,
    far: f64,
    foot: f64,
    head: f64,
    low: f64,
    high: f64,
}

impl Slice {
    /// The ranges of the target's elevation that a solid hides: by its part nearer than the target,
    /// and by its part between the eye and the target's top or underside.
    fn shadows(&self, solid: &Solid) -> impl Iterator<Item = (f64, f64)> {
        let shadows = solid.outline.cross(self.line, 0.0).map(|crossing| {
            let enter = crossing.enter.max(0.0);
            let any = (f64::NEG_INFINITY, f64::INFINITY);
            let level = match () {
                () if self.head < 0.0 => Some((self.head, any.1)),
                () if self.foot > 0.0 => Some((any.0, self.foot)),
                () => None,
            };
            let over = (enter.max(self.near), crossing.exit.min(self.far));
            [
                self.shadow(solid, (enter, crossing.exit.min(self.near)), any),
                level.and_then(|level| self.shadow(solid, over, level)),
            ]
        });
        shadows.into_iter().flatten().flatten()
    }

    /// The shadow of the part of a solid between two distances and two heights.
    fn shadow(&self, solid: &Solid, (from, to): (f64, f64), (floor, ceiling): (f64, f64)) -> Option<(f64, f64)> {
        if to - from < 1e-9 {
            return None;
        }
        let bottom = (solid.bottom - self.eye_height).max(floor);
        let top = |distance| solid.top.at(self.line.at(distance)) - self.eye_height;
        let tops = [top(from), top(to)];
        if bottom >= ceiling || tops[0].max(tops[1]) <= bottom {
            return None;
        }
        let [near_top, far_top] = tops.map(|top| top.clamp(bottom, ceiling));
        let (low, high) = elevations([(from, bottom), (to, bottom), (from, near_top), (to, far_top)]);
        let (low, high) = (low.max(self.low), high.min(self.high));
        (low < high).then_some((low, high))
    }
}

/// The sines of the lowest and highest elevation among some corners, each a distance and a height.
fn elevations(corners: [(f64, f64); 4]) -> (f64, f64) {
    let [a, b, c, d] = corners.map(|(distance, height)| height / distance.max(NEAREST));
    let sine = |slope: f64| slope / (1.0 + slope * slope).sqrt();
    (sine(a.min(b).min(c).min(d)), sine(a.max(b).max(c).max(d)))
}
