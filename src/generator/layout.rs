//! A finished table with its figures, and choosing the fairest of several by the game's Checks.

use std::sync::Arc;

use rayon::prelude::*;

use super::site::Site;
use super::survey::Survey;
use crate::content::{Map, MapFile, Problem};
use crate::editor::misplaced;
use crate::engine::{ZoneReview, counted};
use crate::geometry::Length;

/// The most by which the sides' walks may differ on a fair table, in inches.
const FAIR_WALK: f64 = 1.0;
/// The most by which their exposure may differ.
const FAIR_EXPOSURE: f64 = 0.1;
/// How many drafts are checked side by side. Checks are slow, so no more are made once one is fair.
const CHECKED_AT_ONCE: usize = 2;

/// A generated table.
#[derive(Clone, Debug)]
pub struct Layout {
    pub map: Arc<Map>,
    /// How many terrain pieces it has, or on hexes how many patches of ground.
    pub pieces: usize,
    pub sides: Vec<Side>,
    /// The lanes along which one home has a clear shot straight at the other.
    pub lanes: usize,
    /// A clause on each way in which it falls short of what was asked for, or fails Checks.
    pub shortcomings: Vec<String>,
}

/// How a table treats one side.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub name: String,
    /// The shortest walk to an objective, as Checks give it.
    pub walk: Option<Length>,
    /// The share of its home that is seen from the enemy's, as Checks give it.
    pub exposure: f64,
    /// The share of the enemy's lines to its way in on which it is hidden or has cover.
    pub cover: f64,
}

/// What one search came to.
pub(super) struct Draft {
    pub file: MapFile,
    pub pieces: usize,
    pub survey: Survey,
    /// What the search found wrong with it. Less is better.
    pub fault: f64,
    /// Whether its halves are alike, so that Checks are all but sure to find it fair.
    pub is_even: bool,
    pub shortcomings: Vec<String>,
}

struct Checked {
    layout: Layout,
    /// How far it is from passing, which is 0 for a fair table.
    excess: f64,
    fault: f64,
}

pub(super) fn fairest(mut drafts: Vec<Draft>, site: &Site) -> Result<Layout, Problem> {
    drafts.sort_by(|a, b| a.fault.total_cmp(&b.fault));
    let mut checked: Vec<Checked> = Vec::new();
    let are_even = drafts.iter().all(|draft| draft.is_even);
    for batch in drafts.chunks(if are_even { 1 } else { CHECKED_AT_ONCE }) {
        // A draft is at least as far from passing as it has lanes.
        let least = checked
            .iter()
            .map(|own| own.excess)
            .fold(f64::INFINITY, f64::min);
        let may_win = |draft: &&Draft| (draft.survey.lanes() as f64) < least;
        let results: Vec<_> = batch
            .par_iter()
            .filter(may_win)
            .map(|draft| check(draft, site))
            .collect();
        for result in results {
            checked.push(result?);
        }
    }
    let best = checked.into_iter().min_by(|a, b| {
        let by_excess = a.excess.total_cmp(&b.excess);
        by_excess.then(a.fault.total_cmp(&b.fault))
    });
    best.map(|best| best.layout)
        .ok_or_else(|| site.cannot_fit("no layout was found"))
}

fn check(draft: &Draft, site: &Site) -> Result<Checked, Problem> {
    /// A warning of Checks is worse than any unevenness.
    const PER_REMARK: f64 = 100.0;
    let map = Map::new(draft.file.clone()).map_err(Problem::new)?;
    let review = (site.rules.review)(&map);
    let remarks = misplaced(&map).into_iter().chain(review.remarks);
    let mut shortcomings: Vec<String> = remarks.map(|remark| remark.fault.cause).collect();
    let mut excess = PER_REMARK * shortcomings.len() as f64;
    shortcomings.extend(draft.shortcomings.iter().cloned());

    let lanes = draft.survey.lanes();
    if lanes > 0 {
        excess += lanes as f64;
        let lanes = counted(lanes, "lane stays", "lanes stay");
        shortcomings.push(format!("{lanes} open from zone to zone"));
    }
    let walks = spread(&review.sides, |side| side.walk.map(Length::as_inches));
    let is_walk_fair = walks <= FAIR_WALK + Length::CONTACT.as_inches();
    if !is_walk_fair {
        excess += walks / FAIR_WALK;
        let further = site.show(walks);
        shortcomings.push(format!("one side walks {further} further than another"));
    }
    let exposures = spread(&review.sides, |side| Some(side.exposed));
    if exposures > FAIR_EXPOSURE {
        excess += exposures / FAIR_EXPOSURE;
        let points = exposures * 100.0;
        shortcomings.push(format!(
            "one side is more exposed, by {points:.0}% of its zone"
        ));
    }

    let sightings = draft.survey.sightings();
    let sides = review.sides.into_iter().zip(sightings);
    let sides = sides.map(|(side, sighting)| Side {
        name: side.zone,
        walk: side.walk,
        exposure: side.exposed,
        cover: sighting.cover(),
    });
    Ok(Checked {
        layout: Layout {
            map: Arc::new(map),
            pieces: draft.pieces,
            sides: sides.collect(),
            lanes,
            shortcomings,
        },
        excess,
        fault: draft.fault + walks / FAIR_WALK + exposures / FAIR_EXPOSURE,
    })
}

/// The difference between the most and the least of a figure that the sides have.
fn spread(sides: &[ZoneReview], figure: impl Fn(&ZoneReview) -> Option<f64>) -> f64 {
    let figures = || sides.iter().filter_map(&figure);
    let most = figures().reduce(f64::max).unwrap_or_default();
    most - figures().reduce(f64::min).unwrap_or_default()
}
