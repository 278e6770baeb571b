//! Where a model can stand along a line, and on one piece of terrain.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;
use std::sync::{Arc, PoisonError};

use parry3d::glamx::IVec2;

use super::area::{CORNERS, ONWARD, furthest};
use super::{Area, Ground, LEVEL, SEAM, STEP};
use crate::geometry::{DVec2, DVec3, Point, Solid};

/// The finest spacing of the places that are tried, in inches. It grows for a large piece.
const FINEST: f64 = 0.125;
const MOST_ACROSS: f64 = 64.0;

/// A row of evenly spaced places. Its coordinates are the bits of numbers, so that it can be a key.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    ends: [u64; 2],
    y: u64,
    steps: u32,
}

impl Ground {
    /// Each floor where the model stands, at places that divide a line across the table into equal
    /// steps. Worked out once for each line, then shared.
    pub fn standing_row(&self, across: RangeInclusive<f64>, y: f64, steps: u32) -> Arc<[Point]> {
        let (first, last) = across.into_inner();
        let row = Row {
            ends: [first, last].map(f64::to_bits),
            y: y.to_bits(),
            steps,
        };
        let mut rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        let spots = rows.entry(row).or_insert_with(|| {
            let x = |step: u32| first + (last - first) * f64::from(step) / f64::from(steps);
            let floors = (0..=steps).flat_map(|step| self.floors(DVec2::new(x(step), y)));
            floors.filter(|&at| self.stand(at).is_ok()).collect()
        });
        spots.clone()
    }

    /// Where the centre of the base may be while the model stands on a piece, or under a part of
    /// it. Whether the model could get there is not asked.
    pub fn standing_room(&self, piece: usize) -> Area {
        let solids = self.solids.terrain.all().iter();
        let bounds = solids
            .filter(|solid| solid.piece == piece)
            .map(|solid| solid.outline.bounds())
            .reduce(|(low, high), (from, to)| (low.min(from), high.max(to)));
        let Some((low, high)) = bounds else {
            return Area::default();
        };
        let cell = ((high - low).max_element() / MOST_ACROSS).max(FINEST);
        let count = ((high - low) / cell).ceil().as_ivec2();
        let first = low.midpoint(high) - (count - 1).as_dvec2() * cell / 2.0;
        let places = (0..count.y).flat_map(|y| (0..count.x).map(move |x| IVec2::new(x, y)));
        let columns: Vec<Vec<DVec3>> = places
            .clone()
            .map(|place| self.stands_on(piece, first + place.as_dvec2() * cell))
            .collect();
        let column = |place: IVec2| {
            let is_inside = place.cmpge(IVec2::ZERO).all() && place.cmplt(count).all();
            let index = is_inside.then(|| (place.y * count.x + place.x) as usize);
            index.map_or(&[][..], |index| &columns[index])
        };
        let same_floor = |a: DVec3, b: DVec3| (a.z - b.z).abs() <= STEP + cell * SQRT_2;
        let limit = |from: DVec3, direction: usize| {
            let onward = |distance: f64| {
                let floors = self.stands_on(piece, from.truncate() + ONWARD[direction] * distance);
                floors.into_iter().find(|&at| same_floor(at, from))
            };
            onward(furthest(cell, |distance| onward(distance).is_some())).unwrap_or(from)
        };

        let mut area = Area::default();
        for place in places {
            for &at in column(place) {
                for (own, offset) in CORNERS.into_iter().enumerate() {
                    let corners = CORNERS.map(|corner| {
                        let mut floors = column(place - offset + corner).iter().copied();
                        floors.find(|&other| same_floor(other, at))
                    });
                    // Each cell is drawn once, by the first of its corners that is in the area.
                    if corners[..own].iter().all(Option::is_none) {
                        area.add_cell(corners, |at| at, limit);
                    }
                }
            }
        }
        area
    }

    /// The floors at a place where the model stands on or under a piece.
    fn stands_on(&self, piece: usize, at: DVec2) -> Vec<DVec3> {
        let is_here = |solid: &&Solid| solid.piece == piece && solid.outline.contains(at, SEAM);
        let own = self.solids.terrain.near(at, 0.0).filter(is_here);
        let Some(highest) = own.map(|solid| solid.top.at(at)).reduce(f64::max) else {
            return Vec::new();
        };
        self.floors(at)
            .filter(|&floor| floor.z.as_inches() <= highest + LEVEL && self.stand(floor).is_ok())
            .map(Point::vec)
            .collect()
    }
}
