//! The cheapest ways across the grid, for moves in hexes and for guiding the bots.

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError};

use super::{Layout, Stride};
use crate::geometry::DVec2;

/// How the cheapest way comes to a hex.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub cost: u16,
    /// The hex before it on the way.
    pub previous: u16,
}

/// The cheapest ways from one hex.
#[derive(Debug)]
pub struct Flood {
    /// One for each hex, and `None` where it was not reached.
    pub ways: Vec<Option<Arrival>>,
    /// The hexes that were reached, the start first.
    pub reached: Vec<usize>,
}

impl Layout {
    pub fn flood(&self, start: usize, budget: u16, open: impl Fn(&Stride) -> bool) -> Flood {
        let mut flood = Flood {
            ways: vec![None; self.cells.len()],
            reached: vec![start],
        };
        // Most strides cost the same, so a plain queue seldom visits a hex twice, and is faster than
        // a sorted one.
        let mut edge = VecDeque::from([(0_u16, start)]);
        flood.ways[start] = Some(Arrival {
            cost: 0,
            previous: start as u16,
        });
        while let Some((cost, cell)) = edge.pop_front() {
            if flood.ways[cell].is_some_and(|way| way.cost < cost) {
                continue;
            }
            for stride in &self.cells[cell].strides {
                let cost = cost.saturating_add(stride.cost);
                if cost <= budget
                    && flood.ways[stride.to].is_none_or(|way| cost < way.cost)
                    && open(stride)
                {
                    if flood.ways[stride.to].is_none() {
                        flood.reached.push(stride.to);
                    }
                    flood.ways[stride.to] = Some(Arrival {
                        cost,
                        previous: cell as u16,
                    });
                    if cost < budget {
                        edge.push_back((cost, stride.to));
                    }
                }
            }
        }
        flood
    }

    /// Roughly what it costs from everywhere to a place, with no models in the way.
    pub fn guide(&self, to: DVec2, heavy: bool) -> Arc<Flood> {
        const MOST_KEPT: usize = 400;
        let start = self.cell_near(to);
        let mut guides = self.guides.lock().unwrap_or_else(PoisonError::into_inner);
        if guides.len() > MOST_KEPT {
            guides.clear();
        }
        let heavy = heavy && !self.cells[start].ruins;
        let build = || {
            Arc::new(Flood {
                reached: Vec::new(),
                ..self.flood(start, u16::MAX, |stride| !(heavy && stride.ruins))
            })
        };
        guides.entry((start, heavy)).or_insert_with(build).clone()
    }

    pub fn steps(&self, guide: &Flood, from: DVec2) -> Option<u16> {
        guide.ways[self.cell_near(from)].map(|way| way.cost)
    }
}
