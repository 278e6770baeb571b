//! Items at a place on the table, as the outlines that the search keeps apart.

use std::sync::Arc;

use super::item::Item;
use crate::content::Piece;
use crate::editor::Thing;
use crate::geometry::{DVec2, Line, Outline};

/// A place and a turn, in degrees anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub at: DVec2,
    pub turn: f64,
}

/// An item at a pose: on the table, or beside the first item of its cluster.
#[derive(Clone, Debug)]
pub struct Member {
    pub item: Arc<Item>,
    pub pose: Pose,
}

/// Items that stand against each other, such as a hut with its crates.
#[derive(Clone, Debug)]
pub struct Standing {
    pub members: Vec<Member>,
    outlines: Vec<Outline>,
    /// The height of what is in each outline.
    peaks: Vec<f64>,
    pub low: DVec2,
    pub high: DVec2,
}

impl Member {
    pub fn alone(item: Arc<Item>) -> Self {
        Self {
            item,
            pose: Pose::default(),
        }
    }

    pub fn middle(&self) -> DVec2 {
        self.pose.at + DVec2::from_angle(self.pose.turn.to_radians()).rotate(self.item.middle)
    }

    /// The pieces of a map that this member is.
    pub fn pieces(&self) -> Vec<Piece> {
        let stamp = self.item.stamp.clone().turned(self.pose.turn);
        let things = stamp.placed(self.pose.at.extend(0.0));
        things.iter().filter_map(Thing::piece).cloned().collect()
    }
}

impl Standing {
    /// A cluster with its origin at a pose.
    pub fn new(cluster: &[Member], pose: Pose) -> Self {
        let rotation = DVec2::from_angle(pose.turn.to_radians());
        let on_table = |member: &Member| Member {
            item: member.item.clone(),
            pose: Pose {
                at: pose.at + rotation.rotate(member.pose.at),
                turn: pose.turn + member.pose.turn,
            },
        };
        let members: Vec<Member> = cluster.iter().map(on_table).collect();

        let mut outlines = Vec::new();
        let mut peaks = Vec::new();
        for Member { item, pose } in &members {
            let rotation = DVec2::from_angle(pose.turn.to_radians());
            for (corners, &peak) in item.outlines.iter().zip(&item.peaks) {
                let placed = corners.iter().map(|&at| pose.at + rotation.rotate(at));
                if let Some(outline) = Outline::new(placed.collect()) {
                    outlines.push(outline);
                    peaks.push(peak);
                }
            }
        }
        let bounds = outlines.iter().map(Outline::bounds);
        let (low, high) = bounds.fold((DVec2::MAX, DVec2::MIN), |(low, high), own| {
            (low.min(own.0), high.max(own.1))
        });
        Self {
            members,
            outlines,
            peaks,
            low,
            high,
        }
    }

    /// The item that the others stand against.
    pub fn host(&self) -> &Item {
        &self.members[0].item
    }

    /// The outline and the height of each piece.
    pub fn parts(&self) -> impl Iterator<Item = (&Outline, f64)> {
        self.outlines.iter().zip(self.peaks.iter().copied())
    }

    /// Whether the two come closer than `gap`.
    pub fn is_within(&self, other: &Self, gap: f64) -> bool {
        let is_close = |own| {
            let mut others = other.outlines.iter();
            others.any(|other| are_within(own, other, gap))
        };
        self.is_near(other.low, other.high, gap) && self.outlines.iter().any(is_close)
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        let distances = self.outlines.iter().map(|outline| outline.distance(point));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// Whether it may come within `margin` of the line between two points.
    pub fn meets(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        if !self.is_near(from.min(to), from.max(to), margin) {
            return false;
        }
        let line = Line::between(from, to);
        let length = from.distance(to);
        let crossings = self.outlines.iter();
        crossings
            .filter_map(|outline| outline.cross(line, margin))
            .any(|crossing| crossing.exit > 0.0 && crossing.enter < length)
    }

    /// Whether its box comes within `margin` of another.
    pub fn is_near(&self, low: DVec2, high: DVec2, margin: f64) -> bool {
        (self.low - margin).cmplt(high).all() && (self.high + margin).cmpgt(low).all()
    }
}

/// Whether two outlines overlap, or come closer than `gap`.
pub fn are_within(a: &Outline, b: &Outline, gap: f64) -> bool {
    // How far the other lies beyond the side that it is furthest beyond.
    let clearance = |own: &Outline, other: &Outline| {
        let beyond = own.edges().iter().map(|edge| {
            let corners = other.corners().map(|corner| edge.outside(corner));
            corners.fold(f64::INFINITY, f64::min)
        });
        beyond.fold(f64::MIN, f64::max)
    };
    let (low, high) = b.bounds();
    if !a.is_near(low, high, gap) {
        return false;
    }
    let least = clearance(a, b).max(clearance(b, a));
    let has_corner_near =
        |own: &Outline, other: &Outline| own.corners().any(|at| other.distance(at) < gap);
    least < gap && (least <= 0.0 || has_corner_near(a, b) || has_corner_near(b, a))
}
