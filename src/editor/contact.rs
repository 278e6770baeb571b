//! Which pieces touch which, and how.

use super::settle::TOUCH;
use crate::geometry::{DVec2, Outline, Solid, Terrain, convex_hull};

/// Heights this close, in inches, meet. Typed heights and those of slopes are often a little out.
const MEET: f64 = 4.0 * TOUCH;

/// Where another piece is, as seen from the one that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Beneath,
    /// Side by side, or one partly inside the other.
    Joined,
    Above,
}

pub struct Contact {
    pub piece: usize,
    pub position: Position,
    /// The part of the plan that the two share.
    shared: Vec<DVec2>,
}

pub fn underside(solids: &[Solid]) -> f64 {
    solids
        .iter()
        .map(|solid| solid.bottom)
        .fold(f64::INFINITY, f64::min)
}

pub fn is_on_the_table(solids: &[Solid]) -> bool {
    underside(solids) < TOUCH
}

/// Everywhere that some solids touch the terrain, apart from the pieces that are `absent`.
pub fn contacts(terrain: &Terrain, absent: &[usize], solids: &[Solid]) -> Vec<Contact> {
    let mut contacts = Vec::new();
    for own in solids {
        for (other, shared) in terrain.under(&own.outline, TOUCH) {
            if absent.contains(&other.piece) {
                continue;
            }
            let top = |solid: &Solid| {
                shared
                    .iter()
                    .map(|&at| solid.top.at(at))
                    .fold(f64::MIN, f64::max)
            };
            let overlap = top(own).min(top(other)) - own.bottom.max(other.bottom);
            let position = match overlap {
                ..=MEET if overlap < -MEET => continue,
                ..=MEET if other.bottom < own.bottom => Position::Beneath,
                ..=MEET if other.bottom > own.bottom => Position::Above,
                _ => Position::Joined,
            };
            contacts.push(Contact {
                piece: other.piece,
                position,
                shared,
            });
        }
    }
    contacts
}

/// Whether these contacts keep some solids from falling: by being fixed to them, or by lying around
/// their middle.
pub fn hold_up<'a>(contacts: impl Iterator<Item = &'a Contact>, solids: &[Solid]) -> bool {
    let mut bearing = Vec::new();
    for contact in contacts {
        if contact.position != Position::Beneath {
            return true;
        }
        bearing.extend(&contact.shared);
    }
    balances(bearing, solids)
}

/// Whether the middle of some solids is within the points that bear them.
pub fn balances(bearing: Vec<DVec2>, solids: &[Solid]) -> bool {
    let corners = solids.iter().flat_map(|solid| solid.outline.corners());
    let (low, high) = corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| {
        (low.min(at), high.max(at))
    });
    Outline::new(convex_hull(bearing)).is_some_and(|base| base.contains(low.midpoint(high), TOUCH))
}
