//! A map that is being edited: its present state, built; its selection; and its history.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::settle::resting_rise;
use super::stacking::Stacking;
use super::{Bounds, Edit, Stamp, Thing};
use crate::content::{Map, MapFile};
use crate::engine::MapRules;
use crate::geometry::DVec3;

/// The oldest steps are forgotten once the history holds this many pieces: 1,000 steps of a large map.
const MOST_REMEMBERED: usize = 500_000;

/// Names a drag, or the typing in one field. All its edits are one step, and each replaces the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

type Step = (MapFile, Vec<usize>);

pub struct Document {
    map: Arc<Map>,
    /// Indices into [`Thing::all`]. The first is the one that was picked last.
    selection: Vec<usize>,
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// The one that is under way, and the map before it.
    gesture: Option<(Gesture, Arc<Map>)>,
    map_rules: MapRules,
}

impl Document {
    pub fn new(map: Arc<Map>, map_rules: MapRules) -> Self {
        Self {
            map,
            selection: Vec::new(),
            past: VecDeque::new(),
            future: Vec::new(),
            gesture: None,
            map_rules,
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn file(&self) -> &MapFile {
        &self.map.file
    }

    pub fn map_rules(&self) -> &MapRules {
        &self.map_rules
    }

    pub fn selection(&self) -> &[usize] {
        &self.selection
    }

    pub fn selected(&self) -> Vec<Thing> {
        self.selection
            .iter()
            .filter_map(|&index| Thing::of(self.file(), index))
            .collect()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(
            &self
                .selected()
                .iter()
                .map(|thing| thing.bounds(self.file().units))
                .collect::<Vec<_>>(),
        )
    }

    pub fn select(&mut self, selection: impl IntoIterator<Item = usize>) {
        self.end_gesture();
        let mut seen = BTreeSet::new();
        self.selection = selection
            .into_iter()
            .filter(|&index| seen.insert(index))
            .collect();
    }

    /// A thing, and then the rest of its group.
    pub fn with_group(&self, index: usize) -> Vec<usize> {
        let terrain = &self.file().terrain;
        let group = terrain
            .get(index)
            .map(|piece| &piece.group)
            .filter(|group| !group.is_empty());
        [index]
            .into_iter()
            .chain(
                (0..terrain.len())
                    .filter(|&other| other != index && Some(&terrain[other].group) == group),
            )
            .collect()
    }

    /// The map and the selection that a gesture's next edit starts from.
    pub fn before(&self, gesture: Option<Gesture>) -> (&Arc<Map>, &[usize]) {
        match (&self.gesture, self.past.back()) {
            (Some((running, map)), Some((_, selection))) if Some(*running) == gesture => {
                (map, selection)
            }
            _ => (&self.map, &self.selection),
        }
    }

    /// An edit that would make a map that cannot be opened is refused, and changes nothing.
    pub fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), String> {
        let (before, selection) = self.before(gesture);
        let (file, selection) = edit.apply(before, selection, &self.map_rules);
        if file == self.map.file {
            return Ok(());
        }
        let map = Map::new(file).map_err(|fault| fault.cause)?;
        (self.map_rules.validate)(&map).map_err(|fault| fault.cause)?;

        if gesture.is_none() || self.gesture.as_ref().map(|running| running.0) != gesture {
            self.end_gesture();
            self.past
                .push_back((self.map.file.clone(), self.selection.clone()));
            self.past.drain(
                ..self
                    .past
                    .len()
                    .saturating_sub(MOST_REMEMBERED / (map.file.terrain.len() + 1)),
            );
            self.gesture = gesture.map(|gesture| (gesture, self.map.clone()));
        }
        self.map = Arc::new(map);
        self.selection = selection;
        self.future = Vec::new();
        Ok(())
    }

    /// All that moves with the selection that a gesture starts from: itself, and whatever is stacked on it.
    pub fn carried(&self, gesture: Option<Gesture>) -> Vec<usize> {
        let (map, selection) = self.before(gesture);
        [selection, &Stacking::of(map).riders(selection)].concat()
    }

    /// A move of the selection in plan, after which it comes to rest on whatever is there.
    pub fn settling(&self, by: DVec3, gesture: Option<Gesture>) -> Edit {
        let (map, selection) = self.before(gesture);
        let mut things: Vec<Thing> = selection
            .iter()
            .filter_map(|&index| Thing::of(&map.file, index))
            .filter(|it| !it.is_locked())
            .collect();
        for thing in things.iter_mut() {
            thing.shift(by, map.file.units);
        }
        Edit::Move(
            by + DVec3::Z
                * resting_rise(
                    &map.terrain,
                    &self.carried(gesture),
                    &things,
                    map.file.units,
                ),
        )
    }

    /// Where a stamp comes to rest when it is put down at a point.
    pub fn landing(&self, stamp: &Stamp, at: DVec3) -> DVec3 {
        at + DVec3::Z * resting_rise(&self.map.terrain, &[], &stamp.placed(at), stamp.unit)
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn end_gesture(&mut self) {
        // One that ended where it began is no step.
        if self
            .gesture
            .take()
            .is_some_and(|(_, before)| before == self.map)
        {
            self.past.pop_back();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        let left = self.past.pop_back().and_then(|step| self.go_to(step));
        self.future.extend(left);
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        let left = self.future.pop().and_then(|step| self.go_to(step));
        self.past.extend(left);
    }

    /// Returns the step that it leaves.
    fn go_to(&mut self, (file, selection): Step) -> Option<Step> {
        let left = std::mem::replace(&mut self.map, Arc::new(Map::new(file).ok()?));
        Some((
            left.file.clone(),
            std::mem::replace(&mut self.selection, selection),
        ))
    }
}
