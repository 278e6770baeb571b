//! What rests on what, so that an edit leaves nothing hanging in the air.

use std::collections::{BTreeMap, BTreeSet};

use super::Thing;
use super::contact::{Position, contacts, is_on_the_table, underside};
use super::settle::{TOUCH, resting_rise};
use crate::content::Map;
use crate::geometry::{LengthUnit, Solid, Terrain};

/// The things of a map that are off the table, as they are before an edit. Indices are those of
/// [`Thing::all`].
pub struct Stacking<'a> {
    map: &'a Map,
    /// The loads, lowest first.
    loads: Vec<Load>,
}

/// An unlocked piece or marker that other pieces hold up.
struct Load {
    index: usize,
    thing: Thing,
    underside: f64,
    /// The pieces that it stands on or, if there are none, those that it is fixed to.
    supports: BTreeSet<usize>,
}

/// The things of a map while an edit is made, at the same indices as before it.
pub trait Layout {
    /// Every thing, with `None` where one has been removed.
    fn things(&self) -> &[Option<Thing>];
    fn raise(&mut self, index: usize, inches: f64);
}

impl<'a> Stacking<'a> {
    pub fn of(map: &'a Map) -> Self {
        let mut loads = Vec::new();
        for (index, thing) in Thing::all(&map.file).enumerate() {
            if thing.at().z == 0.0 || thing.is_locked() {
                continue;
            }
            let solids = thing.solids(map.file.units);
            let touched = contacts(&map.terrain, &[index], &solids);
            let pieces_at = |position: Position| -> BTreeSet<usize> {
                let there = touched
                    .iter()
                    .filter(|contact| contact.position == position);
                there.map(|contact| contact.piece).collect()
            };
            let mut supports = pieces_at(Position::Beneath);
            if supports.is_empty() {
                supports = pieces_at(Position::Joined);
            }
            if !supports.is_empty() && !is_on_the_table(&solids) {
                loads.push(Load {
                    index,
                    underside: underside(&solids),
                    thing,
                    supports,
                });
            }
        }
        loads.sort_by(|a, b| a.underside.total_cmp(&b.underside));
        Self { map, loads }
    }

    /// What goes along when these things move: all that they alone hold up, and so on upwards.
    pub fn riders(&self, carriers: &[usize]) -> Vec<usize> {
        let mut moving: BTreeSet<usize> = carriers.iter().copied().collect();
        let mut riders = Vec::new();
        for load in &self.loads {
            if load.supports.is_subset(&moving) && moving.insert(load.index) {
                riders.push(load.index);
            }
        }
        riders
    }

    /// Lets everything come to rest again that an edit left as it was, but whose supports it
    /// changed.
    pub fn settle(&self, layout: &mut impl Layout) {
        let before: Vec<Thing> = Thing::all(&self.map.file).collect();
        let is_changed = |things: &[Option<Thing>], index: usize| {
            !same_place(&before[index], things[index].as_ref())
        };

        let mut unsteady: BTreeSet<usize> = (0..before.len())
            .filter(|&index| is_changed(layout.things(), index))
            .collect();
        let mut waiting: Vec<&Load> = Vec::new();
        for load in &self.loads {
            if !load.supports.is_disjoint(&unsteady) && unsteady.insert(load.index) {
                waiting.push(load);
            }
        }

        // How far each load that has had its turn has risen, or sunk if negative.
        let mut rises = BTreeMap::new();
        for (turn, load) in waiting.iter().enumerate() {
            let absent: Vec<usize> = waiting[turn..].iter().map(|load| load.index).collect();
            let rise = common_rise(load, &rises)
                .unwrap_or_else(|| self.fall(load, layout.things(), &absent));
            rises.insert(load.index, rise);
            // A load has moved already if it is the twin of an earlier one.
            let Some(now) = &layout.things()[load.index] else {
                continue;
            };
            let still_to_go = rise - (now.at().z - load.thing.at().z) * self.unit().inches();
            if still_to_go.abs() >= TOUCH {
                layout.raise(load.index, still_to_go);
            }
        }
    }

    /// How far a load rises, or sinks if negative, among the things as they now are.
    fn fall(&self, load: &Load, things: &[Option<Thing>], absent: &[usize]) -> f64 {
        let terrain = self.terrain(things);
        let alone = std::slice::from_ref(&load.thing);
        // A load that was wedged in or fixed on, and not simply put down, stays while it touches
        // anything.
        let was_put_down =
            resting_rise(&self.map.terrain, &[load.index], alone, self.unit()).abs() < TOUCH;
        if !was_put_down && !contacts(&terrain, absent, &load.thing.solids(self.unit())).is_empty()
        {
            return 0.0;
        }
        resting_rise(&terrain, absent, alone, self.unit())
    }

    /// How far the things that an edit has turned or resized must sink, if it has taken them off
    /// their supports.
    pub fn drop_of(&self, edited: &[usize], things: &[Option<Thing>]) -> f64 {
        let absent = [edited, &self.riders(edited)].concat();
        let before: Vec<Thing> = edited
            .iter()
            .filter_map(|&index| Thing::of(&self.map.file, index))
            .collect();
        let were_put_down =
            resting_rise(&self.map.terrain, &absent, &before, self.unit()).abs() < TOUCH;
        if !were_put_down || !self.loads.iter().any(|load| edited.contains(&load.index)) {
            return 0.0;
        }
        let after: Vec<Thing> = edited
            .iter()
            .filter_map(|&index| things.get(index)?.clone())
            .collect();
        (-resting_rise(&self.terrain(things), &absent, &after, self.unit())).max(0.0)
    }

    /// The terrain that the things now make. Only the pieces that have changed are built anew.
    fn terrain(&self, things: &[Option<Thing>]) -> Terrain {
        let mut built = self.map.pieces();
        let mut solids = Vec::new();
        for (index, thing) in things.iter().enumerate() {
            let before = built.next();
            match (thing, before) {
                (Some(Thing::Piece(piece)), Some((old, own))) if piece == old => {
                    solids.extend_from_slice(own)
                }
                (Some(thing @ Thing::Piece(_)), _) => {
                    solids.extend(thing.solids(self.unit()).into_iter().map(|solid| Solid {
                        piece: index,
                        ..solid
                    }));
                }
                _ => {}
            }
        }
        Terrain::new(self.map.terrain.size(), Vec::new(), solids)
    }

    fn unit(&self) -> LengthUnit {
        self.map.file.units
    }
}

/// The rise that all of a load's supports share, if they have moved as one. The load then goes with
/// them, and keeps its place on them.
fn common_rise(load: &Load, rises: &BTreeMap<usize, f64>) -> Option<f64> {
    let first = *rises.get(load.supports.first()?)?;
    let alike = |support| {
        rises
            .get(support)
            .is_some_and(|rise: &f64| (rise - first).abs() < TOUCH)
    };
    load.supports.iter().all(alike).then_some(first)
}

/// Whether a thing still takes up what it did, whatever else about it has changed.
fn same_place(before: &Thing, after: Option<&Thing>) -> bool {
    match (before, after) {
        (Thing::Piece(before), Some(Thing::Piece(after))) => {
            before.at == after.at && before.turn == after.turn && before.shape == after.shape
        }
        (_, after) => after.is_some_and(|after| before.at() == after.at()),
    }
}
