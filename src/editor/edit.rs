//! Every change that can be made to a map, as a function from one file and selection to the next.

use std::collections::{BTreeMap, BTreeSet};

use super::paint::{paint, resize};
use super::seating::{add_goal_zone, nearest_zone, seat, set_mission};
use super::settle::TOUCH;
use super::stacking::{Layout, Stacking};
use super::symmetry::{coincide, follow, image};
use super::{Bounds, Brush, Stamp, Thing};
use crate::content::{Map, MapFile, Mission, Piece, Scenery, Symmetry, Tracing};
use crate::engine::{MapRules, MarkerKind};
use crate::geometry::{DVec2, DVec3, Hex};

/// Lengths are in inches. Most edits are made to the selection, less whatever in it is locked.
/// What is stacked on a thing moves and turns with it, and falls if it loses its support.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Puts things down with their origin at a point, and selects them.
    Add(Stamp, DVec3),
    Move(DVec3),
    /// Turns by so many degrees, anticlockwise about the selection's middle.
    Turn(f64),
    /// Mirrors from east to west.
    Flip,
    /// Pulls a face outwards. `face` is a unit vector in the thing's own axes.
    Stretch {
        face: DVec3,
        by: f64,
    },
    /// Replaces the one thing that is selected.
    Replace(Thing),
    Delete,
    Group,
    Ungroup,
    Lock(bool),
    /// Gives a twin to everything that lacks one.
    CompleteSymmetry,
    Describe(Heading),
    /// Gives the map the usual spawn zones for so many players.
    Seat(usize),
    Mission(Option<Mission>),
    /// Adds a zone for the mission to lead to, and selects it.
    AddGoalZone,
    Paint(Vec<Hex>, Brush),
    /// Gives a board so many columns and rows.
    Board(i16, i16),
    /// Puts another map in this one's place, locked pieces and all.
    LayOut(Box<MapFile>),
}

/// All that a map says besides what is on it. The size is in the map's unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub name: String,
    pub author: String,
    pub notes: String,
    pub size: (f64, f64),
    pub scenery: Scenery,
    pub mat: Option<(u8, u8, u8)>,
    pub symmetry: Symmetry,
    pub tracing: Option<Tracing>,
}

impl Heading {
    pub fn of(file: &MapFile) -> Self {
        Self {
            name: file.name.clone(),
            author: file.author.clone(),
            notes: file.notes.clone(),
            size: file.size,
            scenery: file.scenery,
            mat: file.mat,
            symmetry: file.symmetry,
            tracing: file.tracing.clone(),
        }
    }

    /// The same map under this heading.
    fn applied_to(self, file: &MapFile) -> MapFile {
        MapFile {
            name: self.name,
            author: self.author,
            notes: self.notes,
            size: self.size,
            scenery: self.scenery,
            mat: self.mat,
            symmetry: self.symmetry,
            tracing: self.tracing,
            ..file.clone()
        }
    }
}

impl Edit {
    pub(super) fn apply(
        self,
        map: &Map,
        selection: &[usize],
        map_rules: &MapRules,
    ) -> (MapFile, Vec<usize>) {
        let file = &map.file;
        let kinds = map_rules.markers;
        let mut table = Table {
            file,
            kinds,
            things: Thing::all(file).map(Some).collect(),
            selection: selection.to_vec(),
        };
        let unit = file.units;
        let chosen = table.selected().filter(|thing| !thing.is_locked());
        let middle = Bounds::around(&chosen.map(|thing| thing.bounds(unit)).collect::<Vec<_>>());
        let middle = middle.map_or(DVec2::ZERO, |bounds| bounds.foot.truncate() / unit.inches());

        let stacking = Stacking::of(map);
        let movers = table.leaders();
        let riders = stacking.riders(&movers);
        let stack = [selection, &riders].concat();
        // Whoever moves a thing or types its place says how high it is to be.
        let may_drop = matches!(self, Self::Turn(_) | Self::Flip | Self::Stretch { .. });

        match self {
            Self::Add(stamp, at) => table.add(stamp, at),
            Self::Move(by) => table.change(&stack, |thing| thing.shift(by, unit)),
            Self::Turn(degrees) => table.change(&stack, |thing| thing.turn(middle, degrees)),
            Self::Flip => table.change(&stack, |thing| thing.reflect(middle, false)),
            Self::Stretch { face, by } => {
                table.change(selection, |thing| thing.stretch(face, by, unit))
            }
            Self::Replace(new) => {
                let old = table.selected().next().cloned();
                table.change(selection, |thing| *thing = new.clone());
                if let (Some(Thing::Piece(old)), Thing::Piece(new)) = (old, new) {
                    table.change(&riders, |thing| thing.follow(&old, &new));
                }
            }
            // A battle needs its spawn zones.
            Self::Delete => table.replace(selection, false, |thing| {
                Some(thing).filter(Thing::is_spawn_zone)
            }),
            Self::Group => {
                let name = table.unused_group("Group");
                table.mark(|piece| piece.group.clone_from(&name));
            }
            Self::Ungroup => table.mark(|piece| piece.group.clear()),
            Self::Lock(locked) => table.mark(|piece| piece.locked = locked),
            Self::CompleteSymmetry => {
                for index in 0..table.things.len() {
                    table.pair(index);
                }
            }
            Self::Paint(hexes, brush) => {
                return (paint(map, &hexes, brush, map_rules.hex_marks), Vec::new());
            }
            Self::Seat(players) => return (seat(file, players, map_rules), Vec::new()),
            Self::Mission(None) => return (set_mission(file, None, map_rules), Vec::new()),
            Self::Mission(mission) => {
                return (set_mission(file, mission, map_rules), table.selection);
            }
            Self::AddGoalZone => {
                let added = file.terrain.len() + file.zones.len();
                return (add_goal_zone(file), vec![added]);
            }
            Self::Board(columns, rows) => return (resize(map, columns, rows), Vec::new()),
            Self::LayOut(file) => return (*file, Vec::new()),
            Self::Describe(heading) => return (heading.applied_to(file), table.selection),
        }

        let drop = if may_drop {
            stacking.drop_of(&movers, &table.things)
        } else {
            0.0
        };
        if drop >= TOUCH {
            let moved = |index: &usize| {
                table.things.get(*index).cloned().flatten() != Thing::of(file, *index)
            };
            let falling: Vec<usize> = stack.iter().copied().filter(moved).collect();
            table.change(&falling, |thing| thing.shift(DVec3::NEG_Z * drop, unit));
        }
        stacking.settle(&mut table);
        table.finish()
    }
}

/// A map's things while an edit is made. One that is removed leaves its slot empty, so indices
/// hold.
struct Table<'a> {
    file: &'a MapFile,
    kinds: &'a [MarkerKind],
    things: Vec<Option<Thing>>,
    selection: Vec<usize>,
}

impl Layout for Table<'_> {
    fn things(&self) -> &[Option<Thing>] {
        &self.things
    }

    fn raise(&mut self, index: usize, inches: f64) {
        let unit = self.file.units;
        self.change(&[index], |thing| thing.shift(DVec3::Z * inches, unit));
    }
}

impl Table<'_> {
    fn selected(&self) -> impl Iterator<Item = &Thing> {
        self.selection
            .iter()
            .filter_map(|&index| self.things.get(index)?.as_ref())
    }

    /// The selected things that an edit is made to: not those that are locked, or that follow a
    /// selected twin.
    fn leaders(&self) -> Vec<usize> {
        let mut leaders = Vec::new();
        for &index in &self.selection {
            let is_free = matches!(self.things.get(index), Some(Some(thing)) if !thing.is_locked());
            if !is_free {
                continue;
            }
            let twins = self.at_image_of(index);
            if !twins.iter().any(|twin| leaders.contains(twin)) {
                leaders.push(index);
            }
        }
        leaders
    }

    fn kind(&self, thing: &Thing) -> Option<&MarkerKind> {
        let Thing::Marker(marker) = thing else {
            return None;
        };
        self.kinds.iter().find(|kind| kind.kind == marker.kind)
    }

    /// Whether the map may have only one such thing.
    fn is_unique(&self, thing: &Thing) -> bool {
        self.kind(thing).and_then(|kind| kind.most_on(self.file)) == Some(1)
    }

    /// The things that stand where this one's mirror image would. It may be among them itself.
    fn at_image_of(&self, index: usize) -> Vec<usize> {
        let Some(image) = self.things[index]
            .as_ref()
            .and_then(|thing| image(thing, self.file))
        else {
            return Vec::new();
        };
        let there = |other: &usize| {
            self.things[*other]
                .as_ref()
                .is_some_and(|other| coincide(other, &image, self.file))
        };
        (0..self.things.len()).filter(there).collect()
    }

    /// Adds a thing's twin, unless it has one, is its own, or is one of a kind.
    fn pair(&mut self, index: usize) {
        let single = |thing: &&Thing| matches!(thing, Thing::Zone(_)) || self.is_unique(thing);
        let thing = self.things[index]
            .as_ref()
            .filter(|thing| !single(thing) && self.at_image_of(index).is_empty());
        let twin = thing
            .and_then(|thing| image(thing, self.file))
            .map(|twin| self.zoned(twin));
        self.things.extend(twin.map(Some));
    }

    /// Gives a marker that belongs to a side to the nearer side.
    fn zoned(&self, mut thing: Thing) -> Thing {
        let zoned = self.kind(&thing).is_some_and(|kind| kind.zoned);
        let at = thing.at();
        if zoned && let Thing::Marker(marker) = &mut thing {
            marker.zone = nearest_zone(self.file.spawn_zones(), at.truncate());
        }
        thing
    }

    /// Replaces or removes each of some things, and does the same to its twin. Of two twins that
    /// are both among them, the first leads.
    fn replace(
        &mut self,
        indices: &[usize],
        even_locked: bool,
        new: impl Fn(Thing) -> Option<Thing>,
    ) {
        let mut pairs = Vec::new();
        let mut led = BTreeSet::new();
        for &index in indices {
            if led.contains(&index) {
                continue;
            }
            let Some(Some(thing)) = self.things.get(index) else {
                continue;
            };
            if even_locked || !thing.is_locked() {
                let there = self.at_image_of(index);
                let twin = there
                    .iter()
                    .copied()
                    .find(|other| !led.contains(other) && !there.contains(&index));
                led.extend(twin.into_iter().chain([index]));
                pairs.push((index, thing.clone(), twin));
            }
        }

        let mut unpaired = Vec::new();
        for (index, before, twin) in pairs {
            let after = new(before.clone()).map(|after| {
                if after.at() == before.at() {
                    after
                } else {
                    self.zoned(after)
                }
            });
            let mirrored = after
                .as_ref()
                .and_then(|after| Some((after, image(after, self.file)?)));
            match (twin, mirrored) {
                (Some(twin), Some((after, image)))
                    if matches!(after, Thing::Zone(_)) || !coincide(after, &image, self.file) =>
                {
                    let image = self.zoned(image);
                    if let Some(twin) = &mut self.things[twin] {
                        follow(twin, &before, image);
                    }
                }
                // The thing is gone, or it is on the axis, where it is its own twin.
                (Some(twin), _) => self.things[twin] = None,
                (None, _) => {
                    if after.as_ref() != Some(&before) {
                        unpaired.push(index);
                    }
                }
            }
            self.things[index] = after;
        }
        for index in unpaired {
            self.pair(index);
        }
    }

    fn change(&mut self, indices: &[usize], change: impl Fn(&mut Thing)) {
        self.replace(indices, false, |mut thing| {
            change(&mut thing);
            Some(thing)
        });
    }

    /// Changes the selected pieces, even those that are locked.
    fn mark(&mut self, change: impl Fn(&mut Piece)) {
        self.replace(&self.selection.clone(), true, |mut thing| {
            if let Thing::Piece(piece) = &mut thing {
                change(piece);
            }
            Some(thing)
        });
    }

    /// A group name that no piece has yet, made of `like` and a number.
    fn unused_group(&self, like: &str) -> String {
        let stem = like
            .trim_end_matches(" twin")
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .trim_end();
        let groups = self
            .things
            .iter()
            .flatten()
            .filter_map(|thing| Some(thing.piece()?.group.trim_end_matches(" twin")));
        let taken: BTreeSet<&str> = groups.collect();
        (1..)
            .map(|number| format!("{stem} {number}"))
            .find(|name| !taken.contains(name.as_str()))
            .unwrap_or_default()
    }

    fn add(&mut self, stamp: Stamp, at: DVec3) {
        let first = self.things.len();
        let mut groups = BTreeMap::new();
        for mut thing in stamp.things {
            thing.convert(stamp.unit, self.file.units);
            thing.shift(at, self.file.units);
            if let Thing::Piece(piece) = &mut thing
                && !piece.group.is_empty()
            {
                piece.group = groups
                    .entry(piece.group.clone())
                    .or_insert_with(|| self.unused_group(&piece.group))
                    .clone();
            }
            // Where there is only one objective, putting it down moves it.
            if let Some(only) = self
                .kind(&thing)
                .filter(|_| self.is_unique(&thing))
                .map(|kind| kind.kind)
            {
                let same = |thing: &mut Thing| match thing {
                    Thing::Marker(marker) => marker.kind == only,
                    _ => false,
                };
                for slot in &mut self.things {
                    slot.take_if(same);
                }
            }
            self.things.push(Some(self.zoned(thing)));
        }
        self.selection = (first..self.things.len()).collect();
        for index in first..self.things.len() {
            self.pair(index);
        }
    }

    /// The edited file, and the selection as indices into it.
    fn finish(self) -> (MapFile, Vec<usize>) {
        let mut file = self.file.emptied();
        let mut kept: Vec<(usize, Thing)> = self
            .things
            .into_iter()
            .enumerate()
            .filter_map(|(slot, thing)| Some((slot, thing?)))
            .collect();
        // The order is that of `Thing::all`: pieces, zones and then markers.
        kept.sort_by_key(|(_, thing)| (thing.piece().is_none(), matches!(thing, Thing::Marker(_))));
        let mut indices = BTreeMap::new();
        for (index, (slot, thing)) in kept.into_iter().enumerate() {
            indices.insert(slot, index);
            match thing {
                Thing::Piece(piece) => file.terrain.push(piece),
                Thing::Zone(zone) => file.zones.push(zone),
                Thing::Marker(marker) => file.markers.push(marker),
            }
        }

        // Markers and the mission follow a zone that is renamed.
        let pieces = file.terrain.len();
        let now = |name: &str| {
            let old = self.file.zones.iter().position(|zone| zone.name == name)?;
            let index = indices.get(&(self.file.terrain.len() + old))?;
            Some(file.zones.get(index.checked_sub(pieces)?)?.name.clone())
        };
        for zone in file
            .markers
            .iter_mut()
            .filter_map(|marker| marker.zone.as_mut())
        {
            *zone = now(zone).unwrap_or(zone.clone());
        }
        if let Some(mission) = &mut file.mission {
            mission.follow_zones(now);
        }

        let selection = self
            .selection
            .iter()
            .filter_map(|slot| indices.get(slot).copied())
            .collect();
        (file, selection)
    }
}
