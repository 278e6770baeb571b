//! What the cross-section shows: the upright plane through both models, the solids that it cuts,
//! and the obstacle whose sizes are given.

use std::ops::Range;

use super::Ruling;
use crate::content::Piece;
use crate::geometry::sight::{Blocker, Silhouette};
use crate::geometry::{DVec2, DVec3, LengthUnit, Line, Opening, Shape, Solid};

/// Heights and places this close are the same, in inches.
pub const SLACK: f64 = 1e-3;

/// The upright plane through both models. A place in it is how far along from the shooter, and how
/// high.
pub struct Plane {
    pub line: Line,
    pub shooter: Silhouette,
    pub target: Silhouette,
    /// The distance from one model's middle to the other's.
    pub length: f64,
    /// The distances from the back of one model to the back of the other.
    pub extent: Range<f64>,
}

impl Plane {
    pub fn of(ruling: &Ruling) -> Self {
        let shooter = ruling.studies[1].target;
        let target = ruling.studies[0].target;
        let length = shooter.centre.distance(target.centre);
        let extent = -shooter.radius.max(target.radius - length)
            ..length + target.radius.max(shooter.radius - length);
        Self {
            line: Line::between(shooter.centre, target.centre),
            shooter,
            target,
            length,
            extent,
        }
    }

    pub fn place(&self, at: DVec3) -> DVec2 {
        DVec2::new(self.line.along.dot(at.truncate() - self.line.from), at.z)
    }

    /// How far along the target's nearest edge is.
    pub fn front(&self) -> f64 {
        (self.length - self.target.radius).max(0.0)
    }
}

/// A solid, as it shows from the side.
pub struct Profile {
    pub blocker: Blocker,
    /// Whether it hides some of the target.
    pub hides: bool,
    /// Whether the plane cuts it. Otherwise it stands just to one side.
    pub is_cut: bool,
    pub along: Range<f64>,
    pub bottom: f64,
    /// The heights of its top at its near end and at its far end.
    pub tops: [f64; 2],
}

impl Profile {
    pub fn highest(&self) -> f64 {
        self.tops[0].max(self.tops[1])
    }
}

/// The solids that the plane cuts, and those beside it that hide some of the target.
pub fn profiles(ruling: &Ruling, plane: &Plane) -> Vec<Profile> {
    let is_shown =
        |span: &Range<f64>| span.start < plane.extent.end && span.end > plane.extent.start;
    let profile = |solid: &Solid| {
        let blocker = Blocker::of(solid);
        let hides = ruling.studies[0].blockers.contains(&blocker);
        let radius = plane.target.radius;
        let cut = solid
            .outline
            .cross(plane.line, 0.0)
            .map(|crossing| crossing.enter..crossing.exit)
            .filter(is_shown);
        let beside = || {
            solid.outline.graze(plane.line, radius)?;
            let alongs = solid
                .outline
                .corners()
                .map(|corner| plane.place(corner.extend(0.0)).x);
            let span = alongs.fold(f64::MAX..f64::MIN, |span, along| {
                span.start.min(along)..span.end.max(along)
            });
            Some(span).filter(|span| hides && is_shown(span))
        };
        let is_cut = cut.is_some();
        let span = cut.or_else(beside)?;
        let along = span.start.max(plane.extent.start - 1.0)..span.end.min(plane.extent.end + 1.0);
        let top = |along: f64| {
            if is_cut {
                solid.top.at(plane.line.at(along))
            } else {
                solid.peak
            }
        };
        Some(Profile {
            blocker,
            hides,
            is_cut,
            tops: [along.start, along.end].map(top),
            along,
            bottom: solid.bottom,
        })
    };
    ruling.scene().solids().filter_map(profile).collect()
}

/// The nearest face of whatever hides most, or else of the tallest thing between the models. Its
/// lowest part is first.
pub fn obstacle<'a>(ruling: &Ruling, plane: &Plane, profiles: &'a [Profile]) -> Vec<&'a Profile> {
    let is_between =
        |profile: &&Profile| profile.along.start > 0.0 && profile.along.end < plane.length;
    let tallest = profiles
        .iter()
        .filter(is_between)
        .max_by(|a, b| a.highest().total_cmp(&b.highest()));
    let chosen = ruling.studies[0]
        .blockers
        .first()
        .copied()
        .or(tallest.map(|profile| profile.blocker));
    let mut parts: Vec<&Profile> = profiles
        .iter()
        .filter(|profile| Some(profile.blocker) == chosen)
        .collect();
    if parts.iter().any(|part| part.is_cut) {
        parts.retain(|part| part.is_cut);
    }
    // The floor or the roof of a building runs on behind its face, so only parts that begin there
    // count.
    let faces = parts
        .iter()
        .map(|part| part.along.start)
        .filter(|&start| start > 0.0);
    let nearest = faces.fold(f64::MAX, f64::min);
    parts.retain(|part| (part.along.start - nearest).abs() < SLACK);
    parts.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
    parts
}

/// The obstacle's sizes as its map gives them, and those of the opening in it that is nearest to
/// the line.
pub fn sizes(ruling: &Ruling, obstacle: &[&Profile], unit: LengthUnit) -> Vec<String> {
    /// A longer name would push the sizes out of the picture.
    const LONGEST_NAME: usize = 16;
    let file = &ruling.situation.map.file;
    let Some(Blocker::Piece(index)) = obstacle.first().map(|part| part.blocker) else {
        return Vec::new();
    };
    let Some(piece) = file.terrain.get(index) else {
        return Vec::new();
    };
    let show = |number: f64| unit.show_to(file.units.length(number), 3);

    let mut name: String = piece.name.chars().take(LONGEST_NAME).collect();
    if name != piece.name {
        name.push('…');
    }
    let [width, depth, height] = piece.shape.size().to_array().map(show);
    let mut lines = vec![format!("{name}: {height} high, {width} wide, {depth} deep")];
    let crossing = Plane::of(ruling).line.at(obstacle[0].along.start) / file.units.inches();
    match nearest_opening(piece, crossing) {
        Some(Opening::Window {
            width,
            sill,
            height,
            ..
        }) => {
            lines.push(format!(
                "Window: {} high, {} wide, sill at {}",
                show(height),
                show(width),
                show(sill)
            ));
        }
        Some(Opening::Door { width, height, .. }) => {
            lines.push(format!("Door: {} high, {} wide", show(height), show(width)));
        }
        None => {}
    }
    lines
}

/// The opening that is nearest to a place, if the piece is a wall. `at` is in the map's unit.
fn nearest_opening(piece: &Piece, at: DVec2) -> Option<Opening> {
    let Shape::Wall { openings, .. } = &piece.shape else {
        return None;
    };
    let (x, y, _) = piece.at;
    let along_wall = DVec2::from_angle(piece.turn.to_radians()).dot(at - DVec2::new(x, y));
    let distance = |opening: &Opening| {
        let (Opening::Door { at, .. } | Opening::Window { at, .. }) = opening;
        (at - along_wall).abs()
    };
    openings
        .iter()
        .copied()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
