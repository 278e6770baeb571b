//! All that is drawn of a terrain piece.
//!
//! What is drawn is what blocks, so nothing stands further than [`MOST_PROUD`] off a piece's solids.
//! The exceptions block nothing in any game: the litter at its foot, which is no higher than a
//! model's base, and what grows on a flat piece.

mod building;
mod facade;
mod faces;
mod fittings;
mod palette;

use super::carving::{Carving, Jitter};
use super::paint::Setting;
use super::props::{self, Tree};
use crate::content::{Look, Piece};
use crate::geometry::{DVec2, LengthUnit, Solid};
use palette::Palette;

pub use props::LITTER_HEIGHT;

/// Two millimetres, in inches.
pub const MOST_PROUD: f64 = 0.08;
/// A piece of more solids than this is a rough surface, on which trim would be noise.
const MOST_TRIMMED: usize = 160;
/// A piece that is no thicker than this is a sheet that lies on the ground.
const SHEET: f64 = 0.06;
/// Surfaces that are nearer together than this are one.
const SEAM: f64 = 0.02;

/// What a piece's picture depends on, besides the piece.
#[derive(Clone, Copy, PartialEq)]
pub struct Manner {
    pub unit: LengthUnit,
    /// The height above which it is cut away.
    pub cut: Option<f64>,
    pub setting: Setting,
}

#[derive(Default)]
pub struct Dressing {
    /// The faces of its solids, which cast its shadow.
    pub body: Carving,
    /// Those that are grass.
    pub turf: Carving,
    /// Those that are water, undergrowth or the like.
    pub patch: Carving,
    /// Doors, frames, stones and tufts, which are too slight to cast a shadow.
    pub trim: Carving,
    pub trees: Vec<Tree>,
}

/// A piece as it stands on the table, under the floor cut.
struct Standing<'a> {
    piece: &'a Piece,
    solids: &'a [Solid],
    manner: Manner,
    palette: Palette,
    /// The middle of its footprint, and the direction of its own x axis.
    origin: DVec2,
    along: DVec2,
    /// The heights of its lowest and its highest point.
    foot: f64,
    peak: f64,
}

impl Standing<'_> {
    fn inches(&self, number: f64) -> f64 {
        number * self.manner.unit.inches()
    }

    /// A point of the table in the piece's own axes.
    fn own(&self, at: DVec2) -> DVec2 {
        let off = at - self.origin;
        DVec2::new(off.dot(self.along), off.dot(self.along.perp()))
    }

    fn is_trimmed(&self) -> bool {
        self.solids.len() <= MOST_TRIMMED
    }

    /// Whether the piece fills all the room between two heights above a point.
    fn fills(&self, at: DVec2, low: f64, high: f64) -> bool {
        let here =
            |solid: &&Solid| solid.outline.is_near(at, at, 0.0) && solid.outline.contains(at, 0.0);
        let mut reached = low;
        loop {
            let above =
                self.solids.iter().filter(here).find(|solid| {
                    solid.bottom <= reached + SEAM / 2.0 && solid.top.at(at) > reached
                });
            let Some(above) = above else { return false };
            reached = above.top.at(at);
            if reached >= high {
                return true;
            }
        }
    }
}

impl Dressing {
    /// `solids` are what the cut has left of the piece.
    pub fn of(piece: &Piece, solids: &[Solid], manner: Manner) -> Self {
        let mut dressing = Self::default();
        if solids.is_empty() {
            return dressing;
        }
        let mut jitter = Jitter::new(piece.name.bytes());
        let (x, y, _) = piece.at;
        let bottoms = solids.iter().map(|solid| solid.bottom);
        let standing = Standing {
            piece,
            solids,
            manner,
            palette: Palette::of(piece, manner, &mut jitter),
            origin: DVec2::new(x, y) * manner.unit.inches(),
            along: DVec2::from_angle(piece.turn.to_radians()),
            foot: bottoms.fold(f64::INFINITY, f64::min),
            peak: solids.iter().map(|solid| solid.peak).fold(0.0, f64::max),
        };
        if !standing.is_trimmed() {
            faces::carve(&mut dressing, &standing, &mut jitter);
            return dressing;
        }

        let is_sheet = standing.peak - standing.foot <= SHEET;
        if piece.look.is_ground() || (is_sheet && piece.look == Look::Turf) {
            let plot = props::Plot::new(solids, manner.setting);
            plot.cover(&mut dressing.patch, piece.look, is_sheet);
            dressing.trees = plot.plant(&mut dressing.trim, piece.look, &mut jitter);
            if !is_sheet {
                faces::carve_sides(&mut dressing.body, &standing, &mut jitter);
            }
            return dressing;
        }

        faces::carve(&mut dressing, &standing, &mut jitter);
        building::carve(&mut dressing.trim, &standing, &mut jitter);
        fittings::carve(&mut dressing.trim, &standing, &mut jitter);
        if !is_sheet && piece.look != Look::Turf {
            let stone = standing.palette.chips;
            props::litter(
                &mut dressing.trim,
                solids,
                stone,
                manner.setting,
                &mut jitter,
            );
        }
        dressing
    }
}
