//! A map that is being edited: its present state, built; its selection; and its history.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::settle::resting_rise;
use super::stacking::Stacking;
use super::{Bounds, Edit, Stamp, Thing};
use crate::content::{Map, MapFile};
use crate::engine::MapRules;
use crate::geometry::DVec3;

/// The oldest steps are forgotten once the history holds this many pieces: 1,000 steps of a large
/// map.
const MOST_REMEMBERED: usize = 500_000;

/// The latest steps stay built, so that undo is at once, until they hold this many solids.
const MOST_BUILT: usize = 100_000;
const MOST_BUILT_STEPS: usize = 16;

/// Names a drag, or the typing in one field. All its edits are one step, and each replaces the
/// last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// One state in the history.
struct Step {
    map: Remembered,
    selection: Vec<usize>,
}

enum Remembered {
    Built(Arc<Map>),
    File(Box<MapFile>),
}

/// Keeps only the files of all but the last few of some steps.
fn unbuild_old<'a>(steps: impl DoubleEndedIterator<Item = &'a mut Step>) {
    let mut solids = 0;
    for (age, step) in steps.rev().enumerate().take(MOST_BUILT_STEPS + 1) {
        if let Remembered::Built(map) = &step.map {
            solids += map.terrain.solids().len();
            if solids > MOST_BUILT || age == MOST_BUILT_STEPS {
                step.map = Remembered::File(Box::new(map.file.clone()));
            }
        }
    }
}

/// A gesture that is under way.
struct RunningGesture {
    id: Gesture,
    /// The map as it was when the gesture began.
    before: Arc<Map>,
}

pub struct Document {
    map: Arc<Map>,
    /// Indices into [`Thing::all`]. The first is the one that was picked last.
    selection: Vec<usize>,
    past: VecDeque<Step>,
    future: Vec<Step>,
    gesture: Option<RunningGesture>,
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
        let unit = self.file().units;
        let all: Vec<Bounds> = self
            .selected()
            .iter()
            .map(|thing| thing.bounds(unit))
            .collect();
        Bounds::around(&all)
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
        let others = (0..terrain.len())
            .filter(|&other| other != index && Some(&terrain[other].group) == group);
        std::iter::once(index).chain(others).collect()
    }

    /// The map and the selection that a gesture's next edit starts from.
    pub fn before(&self, gesture: Option<Gesture>) -> (&Arc<Map>, &[usize]) {
        match (&self.gesture, self.past.back()) {
            (Some(running), Some(step)) if Some(running.id) == gesture => {
                (&running.before, &step.selection)
            }
            _ => (&self.map, &self.selection),
        }
    }

    /// Makes an edit. One that would make a map that cannot be opened is refused, and changes
    /// nothing.
    pub fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), String> {
        let (before, selection) = self.before(gesture);
        let (file, selection) = edit.apply(before, selection, &self.map_rules);
        if file == self.map.file {
            return Ok(());
        }
        let map = Map::new(file).map_err(|fault| fault.cause)?;
        (self.map_rules.validate)(&map).map_err(|fault| fault.cause)?;

        let running = self.gesture.as_ref().map(|running| running.id);
        if gesture.is_none() || running != gesture {
            self.end_gesture();
            self.past.push_back(Step {
                map: Remembered::Built(self.map.clone()),
                selection: self.selection.clone(),
            });
            let most_steps = MOST_REMEMBERED / (map.file.terrain.len() + 1);
            let excess = self.past.len().saturating_sub(most_steps);
            self.past.drain(..excess);
            unbuild_old(self.past.iter_mut());
            self.gesture = gesture.map(|id| RunningGesture {
                id,
                before: self.map.clone(),
            });
        }
        self.map = Arc::new(map);
        self.selection = selection;
        self.future = Vec::new();
        Ok(())
    }

    /// All that moves with the selection that a gesture starts from: itself, and whatever is
    /// stacked on it.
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
            .filter(|thing| !thing.is_locked())
            .collect();
        for thing in &mut things {
            thing.shift(by, map.file.units);
        }
        let carried = self.carried(gesture);
        let rise = resting_rise(&map.terrain, &carried, &things, map.file.units);
        Edit::Move(by + DVec3::Z * rise)
    }

    /// Where a stamp comes to rest when it is put down at a point.
    pub fn landing(&self, stamp: &Stamp, at: DVec3) -> DVec3 {
        at + DVec3::Z * resting_rise(&self.map.terrain, &[], &stamp.placed(at), stamp.unit)
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn end_gesture(&mut self) {
        // A gesture that ended where it began leaves no step in the history.
        if let Some(running) = self.gesture.take()
            && running.before == self.map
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
        unbuild_old(self.future.iter_mut());
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        let left = self.future.pop().and_then(|step| self.go_to(step));
        self.past.extend(left);
        unbuild_old(self.past.iter_mut());
    }

    /// Goes to a step of the history, and returns the step that it leaves.
    fn go_to(&mut self, step: Step) -> Option<Step> {
        let map = match step.map {
            Remembered::Built(map) => map,
            Remembered::File(file) => Arc::new(Map::new(*file).ok()?),
        };
        let left = std::mem::replace(&mut self.map, map);
        Some(Step {
            map: Remembered::Built(left),
            selection: std::mem::replace(&mut self.selection, step.selection),
        })
    }
}
