//! Setting pieces down where they fit, and then moving them one at a time for the better.

use std::sync::Arc;

use rayon::prelude::*;

use super::arrangement::{Arrangement, Placed, Spacing};
use super::balance;
use super::layout::Draft;
use super::lots::{self, Lot};
use super::march;
use super::markers::{self, Spot};
use super::moves::Judged;
use super::request::Supply;
use super::site::Site;
use super::survey::{Sightlines, Survey};
use crate::content::{Map, MapFile, Problem, Symmetry};
use crate::engine::{SeededRng, counted};
use crate::geometry::DVec2;

/// How many searches are made, each from a start of its own.
const SEARCHES: usize = 4;
/// How many times each search tries to set everything down before it settles for less room.
const STARTS: usize = 12;
/// How many places are tried for one lot.
const PLACES: usize = 150;
/// The moves that a search judges by sight, on a usual table of plain pieces.
const JUDGED_MOVES: f64 = 260.0;
/// The most moves that are proposed for each one that is judged.
const PROPOSALS: usize = 30;
/// How many times as long a search may go on while a lane is open.
const OVERTIME: f64 = 1.5;
/// How much worse a move may make a table at the start of a search, and still be kept.
const FIRST_TOLERANCE: f64 = 0.12;

/// The result of each search that found room for the pieces.
pub fn drafts(site: &Site, rng: &mut SeededRng) -> Result<Vec<Draft>, Problem> {
    let supplied = lots::supplied(site)?;
    check_room(&supplied, site)?;
    let sightlines = Sightlines::new(site);
    for spacing in spacings(site) {
        let seeds: Vec<u64> = (0..SEARCHES).map(|_| rng.seed()).collect();
        let search = |&seed: &u64| {
            let mut rng = SeededRng::for_shuffle(seed);
            let mut starts = 0..STARTS;
            let start = starts.find_map(|_| Start::new(&supplied, site, spacing, &mut rng))?;
            Some(start.improve(&sightlines, &mut rng))
        };
        let drafts: Vec<_> = seeds.par_iter().filter_map(search).collect();
        if !drafts.is_empty() {
            return drafts.into_iter().collect();
        }
    }
    Err(site.cannot_fit("they leave no room to walk between them"))
}

/// The room to leave, from all that the game wants down to the least that can be played on.
fn spacings(site: &Site) -> [Spacing; 6] {
    let spacing = |gap, ends, objective, huddle| Spacing {
        gap,
        flat_gap: if ends < 1.0 { 0.2 } else { 0.25 * gap },
        ends,
        objective,
        huddle,
    };
    let widest = site.furnishing.widest_base + 0.05;
    let narrowest = 1.05;
    [
        spacing(widest, 1.0, 2.0, 0.6),
        spacing(widest, 1.0, 1.2, 1.0),
        spacing(widest, 0.5, 1.2, 1.0),
        spacing(narrowest, 0.5, 1.2, 1.0),
        spacing(narrowest, 0.5, 0.0, 1.0),
        spacing(narrowest, 0.0, 0.0, 1.0),
    ]
}

/// Refuses at once what no search could place.
fn check_room(supplied: &[Lot], site: &Site) -> Result<(), Problem> {
    let request = site.request;
    let fixed = Map::new(MapFile {
        terrain: request.fixed.clone(),
        ..site.blank.clone()
    });
    let fixed = fixed.map_err(Problem::new)?;
    for (piece, footprint) in request.fixed.iter().zip(fixed.terrain.footprints().iter()) {
        if footprint.heart.clamp(DVec2::ZERO, site.size) != footprint.heart {
            return Err(site.cannot_fit(&format!("{} is locked off the table", piece.name)));
        }
    }
    if !matches!(request.supply, Supply::Exactly(_)) {
        return Ok(());
    }
    let members = supplied
        .iter()
        .flat_map(|lot| lot.own.iter().chain(lot.twin.iter().flatten()));
    let mut area = 0.0;
    for item in members.map(|member| &member.item) {
        let size = 2.0 * item.half;
        if size.max_element() > site.size.length() || size.min_element() > site.size.min_element() {
            let name = &item.stamp.name;
            let [width, depth] = [size.x, size.y].map(|side| site.show(side));
            return Err(site.cannot_fit(&format!("{name} alone is {width} × {depth}")));
        }
        area += item.least_area();
    }
    let share = area / site.size.element_product();
    if share > 0.7 {
        return Err(site.cannot_fit(&format!("they would cover {:.0}% of it", share * 100.0)));
    }
    Ok(())
}

/// A table with its objectives and its pieces, anywhere that they fit.
struct Start<'a> {
    arrangement: Arrangement<'a>,
    spots: Vec<Spot>,
}

impl<'a> Start<'a> {
    /// `None` if a piece that must be used found no room.
    fn new(
        supplied: &[Lot],
        site: &'a Site<'a>,
        spacing: Spacing,
        rng: &mut SeededRng,
    ) -> Option<Self> {
        let mut arrangement = Arrangement::new(site, spacing, rng);
        let mut spots = Vec::new();
        let plans = site.furnishing.markers.iter();
        let objectives = plans.filter(|plan| plan.is_objective);
        markers::add(&mut spots, objectives, &arrangement, rng);
        arrangement.objectives = spots.iter().map(|spot| spot.at).collect();

        for lot in lots::chosen(supplied, site, spacing.huddle, rng) {
            let lot = Arc::new(lot);
            let mut poses = (0..PLACES).map(|_| arrangement.some_pose(&lot, rng));
            match poses.find_map(|pose| arrangement.fit(&lot, pose, None)) {
                Some(placed) => arrangement.placed.push(Arc::new(placed)),
                None if matches!(site.request.supply, Supply::Exactly(_)) => return None,
                None => {}
            }
        }
        let is_bare = arrangement.clusters().next().is_none();
        (!is_bare).then_some(Self { arrangement, spots })
    }

    fn improve(
        mut self,
        sightlines: &Arc<Sightlines>,
        rng: &mut SeededRng,
    ) -> Result<Draft, Problem> {
        let site = self.arrangement.site;
        let map = Map::new(self.arrangement.file()).map_err(Problem::new)?;
        (site.rules.validate)(&map).map_err(Problem::new)?;
        let mut now = Judged::new(self.arrangement, Survey::take(sightlines, &map, site));
        let mut best = now.clone();

        let moves = judged_moves(&map, site);
        let mut judged = 0;
        for proposed in 0.. {
            let effort = judged.max(proposed / PROPOSALS);
            let progress = effort as f64 / moves as f64;
            if progress >= 1.0 && (progress >= OVERTIME || best.survey.lanes() == 0) {
                break;
            }
            let tolerance = FIRST_TOLERANCE * (1.0 - progress).max(0.0) * rng.share();
            let Some(next) = now.with_a_move(tolerance, rng) else {
                continue;
            };
            if next.fault() <= now.fault() + tolerance {
                now = next;
            }
            if now.fault() < best.fault() {
                best = now.clone();
            }
            judged += 1;
        }
        let fault = best.fault();
        self.arrangement = best.arrangement;
        self.finish(best.survey, fault, rng)
    }

    /// Adds the markers that are no objectives, which only need some free ground.
    fn finish(mut self, survey: Survey, fault: f64, rng: &mut SeededRng) -> Result<Draft, Problem> {
        let arrangement = &self.arrangement;
        let site = arrangement.site;
        let plans = site.furnishing.markers.iter();
        let others = plans.filter(|plan| !plan.is_objective);
        markers::add(&mut self.spots, others, arrangement, rng);
        let bare = Arc::new(Map::new(arrangement.file()).map_err(Problem::new)?);
        let marker = |spot| markers::marker(spot, &bare, arrangement);
        let mut file = MapFile {
            markers: self.spots.iter().map(marker).collect(),
            ..bare.file.clone()
        };

        let lead = if arrangement.is_even() {
            0.0
        } else {
            march::real_lead(arrangement, &bare)
        };

        let mut shortcomings = Vec::new();
        if arrangement.spacing.gap < site.furnishing.widest_base {
            shortcomings.push(format!(
                "the pieces fit only with gaps as narrow as {}, which the largest bases cannot pass",
                site.show(arrangement.spacing.gap)
            ));
        }
        let lacks_twin = |placed: &&Arc<Placed>| !arrangement.has_image(placed);
        let unmatched = arrangement.placed.iter().filter(lacks_twin);
        let unmatched: usize = unmatched.map(|placed| placed.clusters.len()).sum();
        if site.is_symmetrical() && unmatched > 0 {
            file.symmetry = Symmetry::Off;
            file.notes = "A generated table whose halves are as alike as its pieces allow.".into();
            shortcomings.push(format!(
                "{} no twin, so the halves are only roughly alike",
                counted(unmatched, "piece has", "pieces have")
            ));
        }
        Ok(Draft {
            pieces: file.terrain.len(),
            file,
            survey,
            fault: fault + balance::PER_INCH_OF_MARCH * lead,
            is_even: arrangement.is_even(),
            shortcomings,
        })
    }
}

/// Fewer moves are judged where each look takes longer, or there are more sides to look from.
fn judged_moves(map: &Map, site: &Site) -> usize {
    /// The solids of a usual table, and how many a mesh is as slow to look through as.
    const USUAL_SOLIDS: f64 = 200.0;
    const PER_MESH: usize = 120;
    let solids = map.terrain.solids().len() + PER_MESH * map.terrain.meshes().len();
    let for_two = JUDGED_MOVES * (USUAL_SOLIDS / solids as f64).min(1.0);
    (for_two * 2.0 / site.homes.len() as f64).ceil() as usize
}
