//! Lots at places on the table, and the rules for where one may stand.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::home::Home;
use super::item::Item;
use super::lots::Lot;
use super::request::Pairing;
use super::site::{Site, between};
use super::standing::{Member, Pose, Standing};
use crate::content::{MapFile, Piece, name_key, unused_name};
use crate::editor::{Stamp, Thing};
use crate::engine::SeededRng;
use crate::geometry::DVec2;

/// How much room a layout leaves.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    /// The least space between two clusters of standing pieces.
    pub gap: f64,
    /// The least space between a flat piece and any other.
    pub flat_gap: f64,
    /// The share of the game's clear ends of the table that stays clear.
    pub ends: f64,
    /// The least space around the middle of an objective's marker. With none, it may lie on a piece.
    pub objective: f64,
    /// The chance that a small thing stands against a larger one.
    pub huddle: f64,
}

/// A lot on the table: its cluster, and its twin's.
#[derive(Debug)]
pub struct Placed {
    pub lot: Arc<Lot>,
    pub pose: Pose,
    pub clusters: Vec<Standing>,
}

#[derive(Clone)]
pub struct Arrangement<'a> {
    pub site: &'a Site<'a>,
    pub spacing: Spacing,
    /// The angle, in degrees, that the table's buildings are square to.
    grain: f64,
    fixed: Arc<[Standing]>,
    /// The places of the objectives that are markers.
    pub objectives: Vec<DVec2>,
    pub placed: Vec<Arc<Placed>>,
}

impl<'a> Arrangement<'a> {
    /// A table with nothing but its locked pieces.
    pub fn new(site: &'a Site<'a>, spacing: Spacing, rng: &mut SeededRng) -> Self {
        let in_place = |piece: &Piece| {
            let stamp = Stamp {
                name: piece.name.clone(),
                unit: site.request.unit,
                things: vec![Thing::Piece(piece.clone())],
            };
            let item = Item::new(stamp, site.furnishing.objective_type);
            Standing::new(&[Member::alone(Arc::new(item))], Pose::default())
        };
        // A slant wastes room, which a crowded table cannot spare.
        let grains = if spacing.ends < 1.0 {
            &[0.0][..]
        } else {
            &[0.0, 0.0, 15.0, -15.0, 30.0, -30.0]
        };
        Self {
            site,
            spacing,
            grain: rng.pick(grains).copied().unwrap_or_default(),
            fixed: site.request.fixed.iter().map(in_place).collect(),
            objectives: Vec::new(),
            placed: Vec::new(),
        }
    }

    pub fn clusters(&self) -> impl Iterator<Item = &Standing> {
        let placed = self.placed.iter().flat_map(|placed| &placed.clusters);
        self.fixed.iter().chain(placed)
    }

    /// Where each objective is, whether a marker or a piece. The main one comes first.
    pub fn objective_places(&self) -> impl Iterator<Item = DVec2> {
        let pieces = self.clusters().filter(|own| own.host().is_objective);
        let middles = pieces.map(|own| own.low.midpoint(own.high));
        self.objectives.iter().copied().chain(middles)
    }

    /// Whether every piece has its image on the other half, so that neither side can be better off.
    pub fn is_even(&self) -> bool {
        let mut placed = self.placed.iter();
        self.site.is_symmetrical()
            && !self.site.is_for_a_crowd()
            && self.fixed.is_empty()
            && placed.all(|placed| self.has_image(placed))
    }

    /// Whether a lot has a true twin, or stands in the centre as its own.
    pub fn has_image(&self, placed: &Placed) -> bool {
        placed.lot.is_matched || placed.pose.at.distance(self.site.centre()) < self.site.step()
    }

    /// A turn that suits a lot. Walls mostly lie across the table, and buildings along one grain.
    pub fn some_turn(&self, lot: &Lot, rng: &mut SeededRng) -> f64 {
        let item = lot.host();
        let mut steps = |count: f64| (rng.share() * count).floor();
        if self.is_centrepiece(lot) {
            return 90.0 * steps(4.0);
        }
        let broadside = if item.half.x < item.half.y { 90.0 } else { 0.0 };
        let quarter = if item.is_long() && steps(5.0) > 0.0 {
            broadside + 180.0 * steps(2.0)
        } else {
            90.0 * steps(4.0)
        };
        let is_loose = !item.is_built() || item.area() < 2.0 && lot.own.len() == 1;
        let slant = if is_loose {
            15.0 * (steps(5.0) - 2.0)
        } else {
            self.grain
        };
        quarter + slant
    }

    pub fn some_pose(&self, lot: &Lot, rng: &mut SeededRng) -> Pose {
        let size = self.site.size;
        let end = self.clear_end(lot.host());
        Pose {
            at: DVec2::new(rng.share() * size.x, between(&(end..size.y - end), rng)),
            turn: self.some_turn(lot, rng),
        }
    }

    /// Whether a lot has no twin, and so must be as near to one side as to the other.
    fn is_centrepiece(&self, lot: &Lot) -> bool {
        let item = lot.host();
        lot.twin.is_none() && (item.is_objective || self.site.is_symmetrical())
    }

    /// How much of each end of the table an item must keep out of.
    fn clear_end(&self, item: &Item) -> f64 {
        let furnishing = self.site.furnishing;
        let depth = match (item.is_objective, item.is_flat()) {
            (true, _) => self.site.forward(0.25),
            (false, true) => furnishing.clear_of_flat,
            (false, false) => furnishing.clear_of_standing,
        };
        self.site.end(depth) * self.spacing.ends
    }

    /// A lot as near to a pose as the table's edges allow, if it has room there. The lot at the
    /// index `lifted` is not in the way.
    pub fn fit(&self, lot: &Arc<Lot>, wish: Pose, lifted: Option<usize>) -> Option<Placed> {
        let pose = self.within_bounds(lot, wish)?;
        let mut clusters = vec![Standing::new(&lot.own, pose)];
        if let Some(twin) = &lot.twin {
            let image = Pose {
                at: self.site.image(pose.at),
                turn: match self.site.request.pairing {
                    Pairing::Mirror => 180.0 - pose.turn,
                    Pairing::HalfTurn | Pairing::None => 180.0 + pose.turn,
                },
            };
            let twin = Standing::new(twin, image);
            if self.clash(&clusters[0], &twin) {
                return None;
            }
            clusters.push(twin);
        }
        let has_room = clusters.iter().all(|own| self.has_room(own, lifted));
        has_room.then(|| Placed {
            lot: lot.clone(),
            pose,
            clusters,
        })
    }

    fn within_bounds(&self, lot: &Lot, wish: Pose) -> Option<Pose> {
        let site = self.site;
        let at_origin = Pose {
            at: DVec2::ZERO,
            ..wish
        };
        let extent = Standing::new(&lot.own, at_origin);
        let end = DVec2::Y * self.clear_end(lot.host());
        let step = site.step();
        let low = ((end - extent.low) / step - 1e-6).ceil() * step;
        let high = ((site.size - end - extent.high) / step + 1e-6).floor() * step;
        if low.cmpgt(high).any() {
            return None;
        }
        let mut at = site.snapped(wish.at).clamp(low, high);
        if self.is_centrepiece(lot) && self.spacing.objective > 0.0 {
            at.y = site.centre().y;
            let is_first = self
                .placed
                .first()
                .is_none_or(|first| std::ptr::eq(&*first.lot, lot));
            if lot.host().is_objective && is_first && self.fixed.is_empty() {
                at.x = site.centre().x;
            }
        }
        Some(Pose { at, ..wish })
    }

    fn has_room(&self, own: &Standing, lifted: Option<usize>) -> bool {
        const SLACK: f64 = 1e-4;
        let end = DVec2::Y * self.clear_end(own.host()) - SLACK;
        let is_in_bounds = own.low.cmpge(end).all() && own.high.cmple(self.site.size - end).all();
        let crowds = |&objective: &DVec2| own.distance(objective) < self.spacing.objective;
        let others = self.placed.iter().enumerate();
        let others = others
            .filter(|&(index, _)| Some(index) != lifted)
            .flat_map(|(_, placed)| &placed.clusters);
        let mut others = self.fixed.iter().chain(others);
        let intrudes = |home: &Home| {
            let allowed = (1.0 - self.spacing.ends) * (home.high - home.low).min_element() / 2.0;
            self.spacing.ends > 0.0 && own.is_near(home.low, home.high, -allowed)
        };
        is_in_bounds
            && !self.site.scattered_homes().iter().any(intrudes)
            && !others.any(|other| self.clash(own, other))
            && !self.objectives.iter().any(crowds)
    }

    fn clash(&self, a: &Standing, b: &Standing) -> bool {
        let [one, other] = [a.host(), b.host()];
        let are_objectives = one.is_objective && other.is_objective;
        let gap = if (one.is_flat() || other.is_flat()) && !are_objectives {
            self.spacing.flat_gap
        } else {
            self.spacing.gap
        };
        a.is_within(b, gap)
    }

    /// The map with these pieces, and no markers. Each group has a name of its own.
    pub fn file(&self) -> MapFile {
        let mut terrain = self.site.request.fixed.clone();
        let mut groups: BTreeSet<String> = terrain.iter().map(|own| name_key(&own.group)).collect();
        let clusters = self.placed.iter().flat_map(|placed| &placed.clusters);
        for member in clusters.flat_map(|cluster| &cluster.members) {
            let mut pieces = member.pieces();
            if pieces.len() > 1 {
                let group = unused_name(member.item.stamp.name.clone(), &mut groups);
                for piece in &mut pieces {
                    piece.group.clone_from(&group);
                }
            }
            terrain.extend(pieces);
        }
        MapFile {
            terrain,
            ..self.site.blank.clone()
        }
    }
}
