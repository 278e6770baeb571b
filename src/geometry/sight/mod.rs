//! Line of sight: the share of a model's apparent area that an eye sees.
//!
//! The verdict, the painted target and the whole-table map all come from the one sweep in `fan`.
//! Rules that ask for single lines, and not for a share, are served by `lines`.

mod blocker;
mod facets;
mod fan;
mod lines;
mod slice;
mod study;
mod survey;
mod target;
mod tracer;

use std::f64::consts::PI;

pub use blocker::{Blocker, Column};
pub use facets::Stroke;
pub use lines::{FieldOfView, LastGap, Passage, Patience, SHRINK, Sightline};
use serde::{Deserialize, Serialize};
pub use study::{Patch, Study};
pub use survey::{Direction, Step, standing_spots};
use target::Target;

use super::mesh::SharedMesh;
use super::outline::Line;
use super::solid::Solid;
use super::{DVec2, DVec3, Model, Rim, Terrain, decimals_apart};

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
pub struct SightSettings {
    /// This much seen, or more, is clear.
    pub clear: u8,
    /// This much seen, or less, is blocked.
    pub blocked: u8,
    /// How far up the model its eye is.
    pub eye: u8,
}

impl Default for SightSettings {
    fn default() -> Self {
        Self {
            clear: 99,
            blocked: 1,
            eye: 100,
        }
    }
}

impl SightSettings {
    pub fn validate(self) -> Result<(), String> {
        if self.blocked >= self.clear {
            Err(
                "the share that counts as blocked must be below the share that counts as clear"
                    .into(),
            )
        } else if self.clear > 100 || self.eye > 100 {
            Err("a share cannot be over 100%".into())
        } else {
            Ok(())
        }
    }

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
            Verdict::Cover => [self.clear, self.blocked]
                .into_iter()
                .fold(0, |least, limit| decimals_apart(seen, limit.into(), least)),
            _ => 0,
        };
        format!("{seen:.decimals$}%")
    }
}

/// A model as sight sees it: an upright prism on the outline of its base, which stands on the
/// highest ground under that. Inches.
#[derive(Clone, Copy, Debug)]
pub struct Silhouette {
    pub rim: Rim,
    pub centre: DVec2,
    /// The radius of the circle round its rim.
    pub radius: f64,
    pub foot: f64,
    pub head: f64,
}

impl Silhouette {
    pub fn of(model: Model, terrain: &Terrain) -> Self {
        let foot = terrain.footing(model);
        let head = foot + model.body.height.as_inches();
        Self {
            rim: model.rim(),
            centre: model.at.plan(),
            radius: model.body.radius(),
            foot,
            head,
        }
    }

    pub fn eye(&self, sight_settings: SightSettings) -> DVec3 {
        self.centre
            .extend(self.foot + (self.head - self.foot) * f64::from(sight_settings.eye) / 100.0)
    }

    pub fn middle(&self) -> DVec3 {
        self.centre.extend((self.foot + self.head) / 2.0)
    }

    /// How far along a ray the silhouette is first met. `along` is a unit vector.
    pub fn ray_hit(&self, from: DVec3, along: DVec3) -> Option<f64> {
        let level = along.truncate().length();
        // The distances between which the ray is within the rim in plan.
        let (plan_enter, plan_exit) = if level > 1e-12 {
            let line = Line {
                from: from.truncate(),
                along: along.truncate() / level,
            };
            let (enter, exit) = self.rim.chord(line)?;
            (enter / level, exit / level)
        } else if self.rim.contains(from.truncate()) {
            (f64::NEG_INFINITY, f64::INFINITY)
        } else {
            return None;
        };
        let foot = (self.foot - from.z) / along.z;
        let head = (self.head - from.z) / along.z;
        let enter = plan_enter.max(foot.min(head)).max(0.0);
        let exit = plan_exit.min(foot.max(head));
        (enter <= exit).then_some(enter)
    }

    fn holds(&self, point: DVec3) -> bool {
        self.rim.contains(point.truncate()) && (self.foot..=self.head).contains(&point.z)
    }
}

/// Everything that can hide one model from another, and how a group judges it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub columns: &'a [Column],
    pub sight_settings: SightSettings,
    /// The body of whichever model is looked at, to be judged in place of its silhouette. Its origin
    /// is the middle of the model's underside.
    pub miniature: Option<&'a SharedMesh>,
    pub patience: Patience,
}

impl<'a> Scene<'a> {
    /// The terrain alone, with no columns and the default sight settings.
    pub fn bare(terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            columns: &[],
            sight_settings: SightSettings::default(),
            miniature: None,
            patience: Patience::default(),
        }
    }

    /// The same scene, for one of very many questions.
    pub fn in_haste(self) -> Self {
        Self {
            patience: Patience::Quick,
            ..self
        }
    }

    /// The same scene, in which the target has this body.
    pub fn aimed_at(self, miniature: Option<&'a SharedMesh>) -> Self {
        Self { miniature, ..self }
    }

    pub fn eye(self, model: Model) -> DVec3 {
        Silhouette::of(model, self.terrain).eye(self.sight_settings)
    }

    /// The share of `to` that `from` sees, from 0 to 1.
    pub fn visible(self, from: Model, to: Model) -> f64 {
        self.visible_from(self.eye(from), to)
    }

    /// The same, from any point.
    pub fn visible_from(self, eye: DVec3, to: Model) -> f64 {
        Target::of(to, self).visible(self, eye)
    }

    pub fn verdict(self, from: Model, to: Model) -> Verdict {
        self.sight_settings.verdict(self.visible(from, to))
    }

    /// The verdict from a few slices, for a player who weighs very many places. It may miss a sliver
    /// of sight or of cover, and it takes no miniature into account.
    pub fn glimpse(self, from: Silhouette, to: Silhouette) -> Verdict {
        let eye = from.eye(self.sight_settings);
        let visible = Target::plain(to).glimpsed(self, eye);
        self.sight_settings.verdict(visible)
    }

    /// The share of `to` that `from` sees, with which parts are seen and what hides the rest.
    pub fn study(self, from: Model, to: Model) -> Study {
        self.study_from(self.eye(from), to)
    }

    /// The same, from any point.
    pub fn study_from(self, eye: DVec3, to: Model) -> Study {
        Study::new(self, eye, Target::of(to, self))
    }

    /// How far a ray goes, up to `furthest`, and what stops it. `along` is a unit vector.
    pub fn laser(self, from: DVec3, along: DVec3, furthest: f64) -> (f64, Option<Blocker>) {
        let end = from + along * furthest;
        let mut distance = furthest;
        let mut blocker = None;
        for solid in self.solids_along(from.truncate(), end.truncate(), 0.0) {
            if let Some(hit) = solid.ray_hit(from, along)
                && hit < distance
            {
                distance = hit;
                blocker = Some(Blocker::of(solid));
            }
        }
        for mesh in self.terrain.meshes() {
            if let Some(hit) = mesh.ray_hit(from, along, distance) {
                distance = hit;
                blocker = Some(Blocker::Piece(mesh.piece));
            }
        }
        (distance, blocker)
    }

    /// The solids that block sight: the columns, and those of every piece that is not a mesh.
    pub fn solids(self) -> impl Iterator<Item = &'a Solid> {
        self.terrain
            .opaque()
            .all()
            .iter()
            .chain(self.columns.iter().map(Column::solid))
    }

    fn solids_along(self, from: DVec2, to: DVec2, margin: f64) -> impl Iterator<Item = &'a Solid> {
        self.terrain
            .opaque()
            .along(from, to, margin)
            .chain(self.columns.iter().map(Column::solid))
    }
}

/// Whether some straight line joins two silhouettes without crossing terrain.
pub fn joined(terrain: &Terrain, a: Model, b: Model) -> bool {
    /// Keeps the eyes just inside the silhouette, off any wall or floor that it touches.
    const INSET: f64 = 0.002;
    let a = Silhouette::of(a, terrain);
    let b = Silhouette::of(b, terrain);
    let sees = |from: &Silhouette, to: &Silhouette| {
        let towards = (to.centre - from.centre).normalize_or(DVec2::X);
        // An eye at each end of the silhouette, and one level with every gap that terrain may
        // leave.
        let between = terrain
            .solids
            .along(from.centre, to.centre, from.radius.max(to.radius));
        let levels = between
            .flat_map(|solid| [solid.bottom - INSET, solid.peak + INSET])
            .filter(|z| (from.foot..from.head).contains(z));
        let heights: Vec<f64> = [from.head - INSET, from.foot + INSET]
            .into_iter()
            .chain(levels)
            .collect();
        [0.0, 1.0, -1.0, 2.0, -2.0, 4.0].into_iter().any(|eighths| {
            let way = DVec2::from_angle(eighths * PI / 4.0).rotate(towards);
            let rim = from.rim.shrunk(INSET).furthest(way);
            heights
                .iter()
                .any(|&z| Target::plain(*to).is_seen_at_all(Scene::bare(terrain), rim.extend(z)))
        })
    };
    sees(&a, &b) || sees(&b, &a)
}
