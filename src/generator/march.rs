//! How far each side marches to the main objective.
//!
//! A squad musters across from the objective, and the side whose way from there is longer loses
//! more battles than any difference in cover explains. The search asks after every move, so it gets
//! an estimate over a grid of heights. Its results are then ranked by the game's own paths.

use std::sync::Arc;

use super::arrangement::Arrangement;
use super::balance::worst_pair;
use super::home::Home;
use crate::content::Map;
use crate::engine::Trip;
use crate::geometry::movement::Descent;
use crate::geometry::{Body, DVec2, Length, Line};

const CELL: f64 = 0.5;
/// How many cells the grid reaches to each side of the objective.
const REACH: usize = 12;
const COLUMNS: usize = 2 * REACH + 1;
/// How many cells to each side of the objective a squad musters over.
const MUSTER: usize = 5;
/// The height that flat ground with a type counts as, since it is likely to slow or to harm.
const BAD_GROUND: f64 = 0.4;

type Row = [f64; COLUMNS];

/// The estimated difference between the sides' marches, in inches, over a usual base and a wide one.
pub fn estimated_lead(arrangement: &Arrangement) -> f64 {
    let Some(objective) = arrangement.objective_places().next() else {
        return 0.0;
    };
    let from =
        |&home: &Home| estimate(arrangement, objective, muster(arrangement, home, objective));
    let marches: Vec<[Row; 2]> = arrangement.site.homes.iter().map(from).collect();
    worst_pair(&marches, |one, other| {
        let leads = one.iter().zip(other).map(|(one, other)| {
            let lead = |column: usize| one[column] - other[column];
            let muster = REACH - MUSTER..=REACH + MUSTER;
            let mean = muster.map(lead).sum::<f64>() / (2 * MUSTER + 1) as f64;
            0.75 * mean.abs() + 0.25 * lead(REACH).abs()
        });
        leads.sum::<f64>() / 2.0
    })
}

/// The difference between the sides' marches by the game's paths for its widest base, in inches.
pub fn real_lead(arrangement: &Arrangement, map: &Arc<Map>) -> f64 {
    const STARTS: [f64; 3] = [-2.0, 0.0, 2.0];
    let Some(objective) = arrangement.objective_places().next() else {
        return 0.0;
    };
    let site = arrangement.site;
    let width = Length::from_inches(site.furnishing.widest_base);
    let walk = |from: DVec2| {
        let trip = Trip {
            body: Body::round(width, Length::inches(2)),
            from: map.terrain.surface(from),
            to: map.terrain.surface(objective),
            descent: Descent::Climb,
            freely: false,
        };
        Some((site.rules.path)(map, trip).ok()?.cost.as_inches())
    };
    let walks = |&home: &Home| {
        let middle = muster(arrangement, home, objective);
        STARTS.map(|aside| walk(middle - home.forward.perp() * aside))
    };
    let marches: Vec<_> = site.homes.iter().map(walks).collect();
    worst_pair(&marches, |one, other| {
        let leads = one
            .iter()
            .zip(other)
            .filter_map(|(&one, &other)| Some(one? - other?));
        (leads.sum::<f64>() / STARTS.len() as f64).abs()
    })
}

/// Where a side musters: across from the objective, a wide base's radius inside its home.
fn muster(arrangement: &Arrangement, home: Home, objective: DVec2) -> DVec2 {
    home.nearest(objective, arrangement.site.furnishing.widest_base / 2.0)
}

/// For a usual base and a wide one, the walk to the objective from each cell of the row through
/// `muster`. A walk never turns back, and pays for every rise and fall.
fn estimate(arrangement: &Arrangement, objective: DVec2, muster: DVec2) -> [Row; 2] {
    let (outwards, distance) = (muster - objective).normalize_and_length();
    let steps = (distance / CELL).round().max(1.0);
    let step = distance / steps;
    let heights_at = |row: u32| {
        let middle = objective + outwards * step * f64::from(row);
        heights_along(arrangement, middle, outwards.perp())
    };
    let lengths = [0.0, 1.0, 2.0].map(|cells: f64| step.hypot(cells * CELL));

    let mut heights = heights_at(0);
    let mut costs = heights.map(|heights| {
        let mut costs = [f64::INFINITY; COLUMNS];
        costs[REACH] = 0.0;
        sidestep(&mut costs, &heights);
        costs
    });
    for row in 1..=steps as u32 {
        let next = heights_at(row);
        for ((costs, before), after) in costs.iter_mut().zip(&heights).zip(&next) {
            let mut onward = [f64::INFINITY; COLUMNS];
            for (to, cost) in onward.iter_mut().enumerate() {
                for from in to.saturating_sub(2)..(to + 3).min(COLUMNS) {
                    let climb = (after[to] - before[from]).abs();
                    *cost = cost.min(costs[from] + lengths[from.abs_diff(to)] + climb);
                }
            }
            sidestep(&mut onward, after);
            *costs = onward;
        }
        heights = next;
    }
    costs
}

/// Lowers each cost of a row to that of walking there along the row.
fn sidestep(costs: &mut Row, heights: &Row) {
    let eastward = (1..COLUMNS).map(|to| (to - 1, to));
    let westward = (1..COLUMNS).rev().map(|from| (from, from - 1));
    for (from, to) in eastward.chain(westward) {
        let climb = (heights[to] - heights[from]).abs();
        costs[to] = costs[to].min(costs[from] + CELL + climb);
    }
}

/// For a usual base and a wide one, the height that it must climb to in each cell of a row.
fn heights_along(arrangement: &Arrangement, middle: DVec2, along: DVec2) -> [Row; 2] {
    // The wide base is taken a little small, so that the grid finds the gaps that it just fits.
    let wide = arrangement.site.furnishing.widest_base / 2.0 - CELL / 3.0;
    let radii = [Body::STANDARD.radius(), wide];
    let first = middle - along * (REACH as f64 * CELL);
    let last = first + along * (COLUMNS as f64 * CELL);
    let [low, high] = [first.min(last), first.max(last)];
    let mut rows = [[0.0; COLUMNS]; 2];
    for cluster in arrangement.clusters() {
        if !cluster.is_near(low, high, wide) || !cluster.host().hinders() {
            continue;
        }
        for (outline, height) in cluster.parts() {
            if !outline.is_near(low, high, wide) {
                continue;
            }
            for (row, radius) in rows.iter_mut().zip(radii) {
                let Some((enter, exit)) = outline.graze(Line::between(first, last), radius) else {
                    continue;
                };
                let end = ((exit / CELL).ceil() as usize).min(COLUMNS);
                let start = ((enter / CELL).ceil() as usize).min(end);
                for cell in &mut row[start..end] {
                    *cell = height.max(BAD_GROUND).max(*cell);
                }
            }
        }
    }
    rows
}
