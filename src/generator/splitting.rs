//! Taking a map apart into the things that a hand would pick up: a house with its roof, a dock with
//! its ramp.

use crate::content::{Map, Piece};
use crate::editor::{Stamp, Thing};
use crate::geometry::movement::STEP;
use crate::geometry::{DVec2, Footprint};

/// Pieces this close touch.
const TOUCH: f64 = 0.03;
/// Pieces that only stand side by side stay together up to this size, so that a town of walls does
/// not become one piece.
const LARGEST_ROW: f64 = 9.0;

pub struct Split {
    /// The locked pieces, and whatever belongs with them.
    pub fixed: Vec<Piece>,
    pub loose: Vec<Stamp>,
}

/// Pieces that move as one.
struct Bundle {
    pieces: Vec<usize>,
    low: DVec2,
    high: DVec2,
}

pub fn split(map: &Map) -> Split {
    let terrain = &map.file.terrain;
    let mut split = Split {
        fixed: Vec::new(),
        loose: Vec::new(),
    };
    for bundle in bundles(map) {
        let pieces = bundle.pieces.iter().map(|&index| terrain[index].clone());
        if bundle.pieces.iter().any(|&index| terrain[index].locked) {
            split.fixed.extend(pieces);
            continue;
        }
        // Turning it square makes copies alike, however they stood.
        let first = &terrain[bundle.pieces[0]];
        let things = pieces.map(Thing::Piece).collect();
        let square = Stamp::new(&first.name, things, map.file.units).turned(-first.turn);
        split
            .loose
            .push(Stamp::new(&first.name, square.things, square.unit));
    }
    split
}

fn bundles(map: &Map) -> Vec<Bundle> {
    let terrain = &map.file.terrain;
    let footprints = map.terrain.footprints();
    let alone = |(index, footprint): (usize, &Footprint)| Bundle {
        pieces: vec![index],
        low: footprint.low,
        high: footprint.high,
    };
    let own = footprints.iter().take(terrain.len());
    let mut bundles: Vec<Bundle> = own.enumerate().map(alone).collect();

    let belong_together = |a: usize, b: usize| {
        let is_grouped = !terrain[a].group.is_empty() && terrain[a].group == terrain[b].group;
        is_grouped || is_stacked(&footprints[a], &footprints[b])
    };
    merge(&mut bundles, f64::INFINITY, belong_together);
    let stand_in_a_row = |a: usize, b: usize| {
        terrain[a].locked == terrain[b].locked && is_beside(&footprints[a], &footprints[b])
    };
    merge(&mut bundles, LARGEST_ROW, stand_in_a_row);
    bundles
}

/// Merges each two bundles that have a pair of joined pieces, unless that makes one too large.
fn merge(bundles: &mut Vec<Bundle>, largest: f64, are_joined: impl Fn(usize, usize) -> bool) {
    let mut index = 0;
    while index < bundles.len() {
        let own = &bundles[index];
        let joins = |other: &Bundle| {
            let span = own.high.max(other.high) - own.low.min(other.low);
            let touches = |&a: &usize| other.pieces.iter().any(|&b| are_joined(a, b));
            span.max_element() <= largest && own.pieces.iter().any(touches)
        };
        let Some(offset) = bundles[index + 1..].iter().position(joins) else {
            index += 1;
            continue;
        };
        let other = bundles.remove(index + 1 + offset);
        let own = &mut bundles[index];
        own.pieces.extend(other.pieces);
        own.pieces.sort_unstable();
        own.low = own.low.min(other.low);
        own.high = own.high.max(other.high);
    }
}

/// Whether one of two pieces is off the table, and rests on the other or is fixed to it.
fn is_stacked(a: &Footprint, b: &Footprint) -> bool {
    let is_raised = a.foot.max(b.foot) > STEP / 4.0;
    is_raised && a.foot.max(b.foot) <= a.peak.min(b.peak) + STEP && touch(a, b)
}

/// Whether two standing pieces touch, and are not merely listed at the same place.
fn is_beside(a: &Footprint, b: &Footprint) -> bool {
    let coincide = a.contains(b.heart) || b.contains(a.heart);
    !a.is_flat() && !b.is_flat() && touch(a, b) && !coincide
}

fn touch(a: &Footprint, b: &Footprint) -> bool {
    let is_close = |own| {
        let mut others = b.parts().iter();
        others.any(|other| super::standing::are_within(own, other, TOUCH))
    };
    a.is_near(b.low, b.high, TOUCH + (b.high - b.low).length()) && a.parts().iter().any(is_close)
}
