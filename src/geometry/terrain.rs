//! A table and the terrain on it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::movement::Ground;
use super::outline::Edge;
use super::solid::{Solid, Solids};
use super::{Body, DVec2, Outline, clip};

/// The table's size, and every piece on it as solids.
#[derive(Debug)]
pub struct Terrain {
    size: DVec2,
    names: Vec<String>,
    pub(super) solids: Solids,
    grounds: Mutex<BTreeMap<Body, Arc<Ground>>>,
}

impl Terrain {
    /// `size` is in inches. Each solid's `piece` is an index into `names`.
    pub fn new(size: DVec2, names: Vec<String>, solids: Vec<Solid>) -> Self {
        Self { size, names, solids: Solids::new(solids), grounds: Mutex::default() }
    }

    /// Across and along, in inches.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    pub fn solids(&self) -> &[Solid] {
        self.solids.all()
    }

    /// The solids that an outline shares some of the plan with, or all but touches, and the part shared.
    pub fn under<'a>(&'a self, outline: &'a Outline, slack: f64) -> impl Iterator<Item = (&'a Solid, Vec<DVec2>)> {
        let radius = outline.corners().map(|corner| corner.distance(outline.centre())).fold(0.0, f64::max);
        self.solids.near(outline.centre(), radius + slack).filter_map(move |solid| {
            let within = |shared: Vec<DVec2>, edge: &Edge| clip(&shared, |at| slack - edge.outside(at));
            let shared = outline.edges().iter().fold(solid.outline.corners().collect(), within);
            (!shared.is_empty()).then_some((solid, shared))
        })
    }

    pub fn name(&self, piece: usize) -> &str {
        self.names.get(piece).map_or("terrain", String::as_str)
    }

    /// The terrain as a model of this size meets it. Built once for each size, then shared.
    pub fn ground(&self, body: Body) -> Arc<Ground> {
        let mut grounds = self.grounds.lock().unwrap_or_else(PoisonError::into_inner);
        let build = || Arc::new(Ground::new(self.size, &self.solids, body));
        grounds.entry(body).or_insert_with(build).clone()
    }
}
