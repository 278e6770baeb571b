//! Single lines of sight, for rules that ask whether there is any line, or whether all are free.
//!
//! [`Passage`] is the space between two models with all that stands in it. Its questions are
//! answered by searches that cut the possible lines, or the possible eyes, into ever smaller sets,
//! and drop a set once one obstacle or a few are shown to stop all of it.

mod bundle;
mod gaps;
mod near;
mod obstacles;
mod patch;
mod prism;
mod search;
mod shaft;
mod sheet;
mod whole;

use self::obstacles::Obstacles;
use self::prism::Prism;
use super::{Blocker, Scene, Silhouette};
use crate::geometry::{CONTACT, DVec2, DVec3, Rim};

/// Bodies are this many inches smaller on every side, so that they touch neither floor nor wall.
pub const SHRINK: f64 = 0.002;

/// A line that passes this close to an obstacle touches it, so pieces in contact leave no seam.
const GRAZE: f64 = CONTACT / 2.0;

/// A straight line from the shooter to the target, in inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sightline {
    pub from: DVec3,
    pub to: DVec3,
}

/// The directions in plan that a shooter can look in.
#[derive(Clone, Copy, Debug)]
pub struct FieldOfView {
    pub apex: DVec2,
    /// A unit vector.
    pub ahead: DVec2,
    /// Radians to either side.
    pub half_angle: f64,
}

impl FieldOfView {
    /// Whether it holds all of a body, as far as the circle round that tells.
    pub fn surely_holds(self, body: &Silhouette) -> bool {
        let offset = body.centre - self.apex;
        let spread = (body.radius / offset.length()).asin();
        self.ahead.angle_to(offset).abs() + spread <= self.half_angle
    }
}

/// How long a search among meshes goes on. A wall of many separate stones cannot be shown to be shut
/// all at once, so its search ends only when its time is up. A thorough search carries on from where a
/// quick one stops, and may find a chink that the quick one missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Patience {
    /// A few milliseconds, for a model that is being dragged and for maps of the whole table.
    Quick,
    #[default]
    Thorough,
}

/// Why there is no line: the best of those that are left by all but one obstacle.
#[derive(Clone, Debug, PartialEq)]
pub struct LastGap {
    pub line: Sightline,
    /// Where that obstacle stops the line.
    pub stopped_at: DVec3,
    /// Obstacles that together stop every line. The last of them closes the gap.
    pub blockers: Vec<Blocker>,
}

/// Where lines may start, where they may end, and what stands between.
#[derive(Clone)]
pub struct Passage<'a> {
    from: Prism,
    to: Prism,
    obstacles: Obstacles<'a>,
    /// The height of every line, if they all lie in one level slice.
    level: Option<f64>,
    patience: Patience,
}

impl<'a> Passage<'a> {
    /// Lines from one point, a share of the way up the middle of the shooter.
    pub fn from_eye(scene: Scene<'a>, shooter: &Silhouette, up: f64, target: &Silhouette) -> Self {
        let foot = shooter.foot + SHRINK;
        let head = shooter.head - SHRINK;
        let eye = shooter.centre.extend(foot + (head - foot) * up);
        Self::between(scene, Prism::point(eye), Prism::body(target))
    }

    /// Lines from any point of the shooter's body.
    pub fn from_body(scene: Scene<'a>, shooter: &Silhouette, target: &Silhouette) -> Self {
        Self::between(scene, Prism::body(shooter), Prism::body(target))
    }

    /// Lines from base to base, seen from above, among what a level plane cuts of the terrain.
    pub fn level(scene: Scene<'a>, shooter: &Silhouette, target: &Silhouette, height: f64) -> Self {
        let [from, to] = [shooter, target].map(|model| Prism::body(model).flattened_at(height));
        Self {
            obstacles: Obstacles::sliced(scene, &from, &to, height),
            level: Some(height),
            patience: scene.patience,
            from,
            to,
        }
    }

    fn between(scene: Scene<'a>, from: Prism, to: Prism) -> Self {
        Self {
            obstacles: Obstacles::between(scene, &from, &to),
            level: None,
            patience: scene.patience,
            from,
            to,
        }
    }

    /// The same passage, with searches that give up soon.
    pub fn in_haste(self) -> Self {
        Self {
            patience: Patience::Quick,
            ..self
        }
    }

    /// A line that nothing stops, and that ends within the field of view if there is one.
    pub fn any_line(&self, field: Option<FieldOfView>) -> Option<Sightline> {
        self.any_line_among(&self.obstacles, field, self.most_effort())
    }

    /// How much work a search may take, counted in triangles. Solids never need so much.
    fn most_effort(&self) -> usize {
        match self.patience {
            _ if self.obstacles.meshes.is_empty() => 60_000,
            Patience::Thorough => 400_000,
            Patience::Quick if self.from.is_a_point() => 4_000,
            Patience::Quick => 7_000,
        }
    }

    fn any_line_among(
        &self,
        obstacles: &Obstacles,
        field: Option<FieldOfView>,
        effort: usize,
    ) -> Option<Sightline> {
        let to_part =
            |part: &Prism| search::find(&self.from, part, obstacles, effort, |_, line| Some(line));
        let mut line = self.to.parts_within(field).iter().find_map(to_part)?;
        if let Some(height) = self.level {
            line.from.z = height;
            line.to.z = height;
        }
        Some(line)
    }

    /// The line to the middle of an upright square in the target, all of which one point sees.
    pub fn patch(&self, side: f64, field: Option<FieldOfView>) -> Option<Sightline> {
        let axis = (self.to.centre - self.from.centre).normalize_or(DVec2::X);
        let in_part = |part: &Prism| {
            patch::find(
                &self.from,
                part,
                &self.obstacles,
                axis,
                side,
                self.most_effort(),
            )
        };
        self.to.parts_within(field).iter().find_map(in_part)
    }

    /// For a passage with no line: puts the obstacles in one by one, each where a line still goes.
    pub fn last_gap(&self, field: Option<FieldOfView>) -> Option<LastGap> {
        /// More pieces than this are no longer an explanation.
        const MOST_BLOCKERS: usize = 12;
        // That there is no line is known already, so each search needs to find only a plain one.
        let effort = self.most_effort().min(1_500);
        let mut gap = None;
        let mut blockers = Vec::new();
        while blockers.len() < MOST_BLOCKERS
            && let Some(line) = self.any_line_among(&self.obstacles.of(&blockers), field, effort)
            && let Some((stopped_at, blocker)) = self.obstacles.first_on(line)
            && !blockers.contains(&blocker)
        {
            blockers.push(blocker);
            gap = Some(LastGap {
                line,
                stopped_at,
                blockers: blockers.clone(),
            });
        }
        gap
    }

    /// A starting point with free lines to all of the target, or else what hides part of it.
    pub fn whole_view(&self) -> Result<DVec3, Vec<Blocker>> {
        let is_hasty = self.patience == Patience::Quick && !self.obstacles.meshes.is_empty();
        let most_parts = if is_hasty { 80 } else { 600 };
        whole::find(&self.from, &self.to, &self.obstacles, most_parts)
    }

    /// Something that at least one of the lines meets, in a level passage.
    pub fn any_obstacle(&self) -> Option<Blocker> {
        near::across(&self.obstacles, &self.from, &self.to)
    }

    /// Keeps only the pieces that come within some inches of the target's body.
    pub fn with_pieces_near(mut self, scene: Scene, target: &Silhouette, gap: f64) -> Self {
        if !self.obstacles.is_empty() {
            self.obstacles = self.obstacles.of(&near::pieces(scene, target, gap));
        }
        self
    }

    /// Keeps only the parts of a level passage that are within some inches of a base.
    pub fn with_parts_near(mut self, base: Rim, within: f64) -> Self {
        near::trim(&mut self.obstacles, base, within);
        self
    }
}
