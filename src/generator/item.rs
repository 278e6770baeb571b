//! One thing to put on the table, measured once for the search.

use std::f64::consts::{PI, TAU};

use crate::content::Piece;
use crate::editor::{Stamp, Thing};
use crate::geometry::movement::STEP;
use crate::geometry::{DVec2, Opening, Shape, Side, convex_hull, signed_area};

/// A rounder outline is replaced by one with this many sides around it.
const MOST_CORNERS: usize = 12;

/// A piece or a group of them, around its own origin.
#[derive(Clone, Debug)]
pub struct Item {
    pub stamp: Stamp,
    /// A convex outline around each piece.
    pub outlines: Vec<Vec<DVec2>>,
    /// The height of each piece's top.
    pub peaks: Vec<f64>,
    /// The middle of the box around it.
    pub middle: DVec2,
    /// Half the width and the depth of that box.
    pub half: DVec2,
    pub height: f64,
    pub is_objective: bool,
}

impl Item {
    pub fn new(stamp: Stamp, objective_type: Option<&str>) -> Self {
        let mut outlines = Vec::new();
        let mut peaks = Vec::new();
        for thing in &stamp.things {
            let solids = thing.solids(stamp.unit);
            let corners = solids.iter().flat_map(|solid| solid.outline.corners());
            outlines.push(simplified(convex_hull(corners.collect())));
            peaks.push(solids.iter().map(|solid| solid.peak).fold(0.0, f64::max));
        }
        let corners = outlines.iter().flatten();
        let low = corners
            .clone()
            .copied()
            .reduce(DVec2::min)
            .unwrap_or_default();
        let high = corners.copied().reduce(DVec2::max).unwrap_or_default();
        let is_objective = objective_type.is_some_and(|kind| {
            let mut pieces = stamp.things.iter().filter_map(Thing::piece);
            pieces.any(|piece| piece.is(kind))
        });
        Self {
            stamp,
            outlines,
            middle: low.midpoint(high),
            half: (high - low) / 2.0,
            height: peaks.iter().copied().fold(0.0, f64::max),
            peaks,
            is_objective,
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.stamp.things.iter().filter_map(Thing::piece)
    }

    /// The same with east and west changed.
    pub fn mirrored(&self) -> Self {
        let mut image = self.clone();
        for thing in &mut image.stamp.things {
            thing.reflect(DVec2::ZERO, false);
        }
        for corner in image.outlines.iter_mut().flatten() {
            corner.x = -corner.x;
        }
        image.middle.x = -image.middle.x;
        image
    }

    pub fn is_flat(&self) -> bool {
        self.height <= STEP
    }

    /// Whether a walk goes round it or over it, and not simply through.
    pub fn hinders(&self) -> bool {
        !self.is_flat() || self.pieces().any(|piece| !piece.types.is_empty())
    }

    /// The area of the box around it.
    pub fn area(&self) -> f64 {
        4.0 * self.half.element_product()
    }

    /// How wide it looks, on average over all directions.
    pub fn breadth(&self) -> f64 {
        4.0 * self.half.element_sum() / PI
    }

    /// The area of its largest piece, which is the least that it can cover.
    pub fn least_area(&self) -> f64 {
        let areas = self
            .outlines
            .iter()
            .map(|corners| signed_area(corners).abs());
        areas.fold(0.0, f64::max)
    }

    /// Whether it is a wall, a container or the like, whose length should lie across the table.
    pub fn is_long(&self) -> bool {
        self.half.max_element() > 1.8 * self.half.min_element()
    }

    /// Whether it has straight walls, and so looks right only square to its neighbours.
    pub fn is_built(&self) -> bool {
        let is_natural =
            |piece: &Piece| matches!(piece.shape, Shape::Prism { .. } | Shape::Cylinder { .. });
        !self.pieces().all(is_natural)
    }

    /// Whether something that stands against this side would block a way in or up.
    pub fn needs_free(&self, outward: DVec2) -> bool {
        let is_door = |opening: &Opening| matches!(opening, Opening::Door { .. });
        self.pieces().any(|piece| {
            let own = DVec2::from_angle(-piece.turn.to_radians()).rotate(outward);
            let faces = |side: &Side| own.dot(direction(side)) > 0.5;
            match &piece.shape {
                Shape::Building { openings, open, .. } => {
                    let mut doors = openings.iter().filter(|(_, opening)| is_door(opening));
                    open.iter().any(faces) || doors.any(|(side, _)| faces(side))
                }
                Shape::Wall { openings, .. } => openings.iter().any(is_door) && own.y.abs() > 0.5,
                Shape::Ramp { .. } => faces(&Side::South),
                // Nothing says where a mesh has its doors.
                Shape::Mesh { .. } => true,
                _ => false,
            }
        })
    }

    /// Whether two items are copies of one thing, whatever they are called.
    pub fn is_like(&self, other: &Self) -> bool {
        const NEAR: f64 = 0.02;
        let are_alike = |(a, b): (&Piece, &Piece)| {
            let [one, two] = [a, b].map(|piece| DVec2::new(piece.at.0, piece.at.1));
            let apart = (a.turn - b.turn).rem_euclid(360.0);
            let stand_alike = one.distance(two) < NEAR && apart.min(360.0 - apart) < NEAR;
            stand_alike && a.shape == b.shape && a.types == b.types
        };
        self.outlines.len() == other.outlines.len()
            && self.pieces().zip(other.pieces()).all(are_alike)
    }
}

fn direction(side: &Side) -> DVec2 {
    match side {
        Side::South => DVec2::NEG_Y,
        Side::North => DVec2::Y,
        Side::West => DVec2::NEG_X,
        Side::East => DVec2::X,
    }
}

/// A convex polygon of few corners that holds another.
fn simplified(hull: Vec<DVec2>) -> Vec<DVec2> {
    if hull.len() <= MOST_CORNERS {
        return hull;
    }
    let angle = TAU / MOST_CORNERS as f64;
    let tangent = |index: usize| {
        let normal = DVec2::from_angle(angle * index as f64);
        let reaches = hull.iter().map(|corner| corner.dot(normal));
        (normal, reaches.fold(f64::MIN, f64::max))
    };
    let corner = |index: usize| {
        let (normal, reach) = tangent(index);
        let (_, next_reach) = tangent(index + 1);
        normal * reach + normal.perp() * (next_reach - reach * angle.cos()) / angle.sin()
    };
    (0..MOST_CORNERS).map(corner).collect()
}
