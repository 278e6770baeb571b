//! What Nebula reads from a map card: spawn zones, its markers, and what its mission needs.

use super::sides::MOST_PLAYERS;
use crate::content::{Fault, Map, Marker, Task, ensure, unknown_name};
use crate::engine::{Figure, Icon, MarkerKind, Quantity, Remark};
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// The size of a mine and of the objective.
pub const MARKER: Body = Body::round(Length::inches(1), Length::from_inches(0.25));

/// The most objectives on a map, and the most cargo tokens.
pub const MOST_MARKS: usize = 8;

pub const KINDS: [MarkerKind; 4] = [
    MarkerKind {
        kind: "objective",
        name: "Objective",
        figure: Figure::Objective,
        quantity: Quantity::OneWithoutMission,
        zoned: false,
    },
    MarkerKind {
        kind: "mine",
        name: "Mine spot",
        figure: Figure::Mine(Icon::Blast),
        quantity: Quantity::Any,
        zoned: false,
    },
    MarkerKind {
        kind: "turret",
        name: "Turret spot",
        figure: Figure::Turret,
        quantity: Quantity::Any,
        zoned: true,
    },
    MarkerKind {
        kind: "cargo",
        name: "Cargo token",
        figure: Figure::Pickup(Icon::Cargo),
        quantity: Quantity::NoneWithoutMission,
        zoned: false,
    },
];

/// A map seen as a Nebula battlefield.
#[derive(Clone, Copy)]
pub struct Field<'a>(pub &'a Map);

impl<'a> Field<'a> {
    pub fn map(self) -> &'a Map {
        self.0
    }

    /// Whether its markers make sense. A map may have none, and still serve for sight and paths.
    pub fn validate(self) -> Result<(), Fault> {
        let file = &self.0.file;
        ensure(
            matches!(file.spawn_zones().len(), 0 | 2..=MOST_PLAYERS),
            "zones",
            "a Nebula map has two spawn zones, or one for each of three or four players",
        )?;
        let names: Vec<&str> = file.zones.iter().map(|zone| zone.name.as_str()).collect();
        ensure(
            (1..names.len()).all(|index| !names[..index].contains(&names[index])),
            "zones",
            "the zones need different names",
        )?;
        let zones = &names[..file.spawn_zones().len()];
        let kinds = KINDS.map(|kind| kind.kind);
        let mut objectives = 0;
        let mut cargo = 0;
        Fault::each("markers", &file.markers, |marker| {
            ensure(
                kinds.contains(&marker.kind.as_str()),
                "kind",
                unknown_name("marker", &marker.kind, &kinds),
            )?;
            objectives += usize::from(marker.kind == "objective");
            cargo += usize::from(marker.kind == "cargo");
            if file.mission.is_none() {
                ensure(
                    objectives <= 1,
                    "kind",
                    "a map has one objective, unless it has a mission",
                )?;
                ensure(cargo == 0, "kind", "a cargo token needs a mission")?;
            }
            ensure(
                objectives.max(cargo) <= MOST_MARKS,
                "kind",
                format!("over the limit of {MOST_MARKS} objectives or cargo tokens"),
            )?;
            match marker.zone.as_deref() {
                Some(zone) => ensure(
                    zones.contains(&zone),
                    "zone",
                    unknown_name("zone", zone, zones),
                ),
                None => ensure(
                    marker.kind != "turret",
                    "kind",
                    "a turret spot must name the `zone` that it belongs to",
                ),
            }
        })
    }

    pub fn playable(self) -> Result<(), Fault> {
        self.validate()?;
        self.has_zones()?;
        self.mission_can_be_played()?;
        match self.off_the_table().into_iter().next() {
            Some(remark) => Err(remark.fault),
            None => Ok(()),
        }
    }

    pub fn has_zones(self) -> Result<(), Fault> {
        ensure(
            self.0.file.spawn_zones().len() >= 2,
            "zones",
            "a battle needs two spawn zones, and this map has none",
        )
    }

    /// Whether the mission has what its goals need. One that has not can still be edited.
    pub fn mission_can_be_played(self) -> Result<(), Fault> {
        let Some(mission) = &self.0.file.mission else {
            return Ok(());
        };
        let need = |holds: bool, cause: &str| ensure(holds, "mission", cause);
        need(
            mission.goals.is_empty() || mission.rounds.or(mission.win_at).is_some(),
            "the mission would never end: give it a last round, or a score that wins",
        )?;
        need(
            !mission.goals.is_empty() || mission.win_at.is_none(),
            "the mission has a score that wins, but no goal that scores",
        )?;
        need(
            !mission.has(Task::Protect) || mission.rounds.is_some(),
            "protecting a leader scores after the last round, and the mission has none",
        )?;
        need(
            !mission.has(Task::Carry) || self.has("cargo"),
            "the mission is to carry cargo, and the map has no cargo token",
        )
    }

    pub fn has(self, kind: &'static str) -> bool {
        self.markers(kind).next().is_some()
    }

    pub fn on_table(self, (x, y): (f64, f64)) -> bool {
        let (width, length) = self.0.file.size;
        (0.0..=width).contains(&x) && (0.0..=length).contains(&y)
    }

    /// A remark for each zone and marker that is off the table. Those keep a map from being played,
    /// but not from being opened and mended.
    pub fn off_the_table(self) -> Vec<Remark> {
        let file = &self.0.file;
        let mut remarks = Vec::new();
        for (index, zone) in file.zones.iter().enumerate() {
            if !self.on_table(zone.from) || !self.on_table(zone.to) {
                let cause = format!("the zone {} is over the table's edge", zone.name);
                let (low, high) = self.zone(index);
                remarks.push(Remark {
                    fault: Fault::at(index, cause).inside("zones"),
                    at: Point::near(low.midpoint(high).extend(0.0)),
                });
            }
        }
        for (index, marker) in file.markers.iter().enumerate() {
            let (x, y, _) = marker.at;
            if !self.on_table((x, y)) {
                let cause = format!("this {} is off the table", marker.kind);
                remarks.push(Remark {
                    fault: Fault::at(index, cause).inside("markers"),
                    at: file.point(marker.at),
                });
            }
        }
        remarks
    }

    pub fn zone(self, zone: usize) -> (DVec2, DVec2) {
        self.0.corners(&self.0.file.zones[zone])
    }

    pub fn zone_name(self, zone: usize) -> &'a str {
        self.0
            .file
            .zones
            .get(zone)
            .map_or("a side", |zone| &zone.name)
    }

    pub fn zone_named(self, name: &str) -> Option<usize> {
        self.0.file.zones.iter().position(|zone| zone.name == name)
    }

    pub fn is_in_zone(self, zone: usize, at: Point) -> bool {
        let (low, high) = self.zone(zone);
        at.plan().clamp(low, high) == at.plan()
    }

    pub fn cargo_spots(self) -> impl Iterator<Item = Point> + 'a {
        self.markers("cargo").map(move |marker| self.spot(marker))
    }

    /// A map that marks no objective has the usual one, unless its mission has no use for it.
    pub fn objectives(self) -> Vec<Model> {
        let mission = self.0.file.mission.as_ref();
        let needs_one = mission.is_none_or(|own| own.goals.is_empty() || own.has(Task::Hold));
        if needs_one && !self.has("objective") {
            return vec![self.objective()];
        }
        let markers = self.markers("objective");
        markers.map(|marker| MARKER.at(self.spot(marker))).collect()
    }

    /// The objectives and the cargo tokens, where they start.
    pub fn prizes(self) -> Vec<Model> {
        let mut prizes = self.objectives();
        prizes.extend(self.cargo_spots().map(|at| MARKER.at(at)));
        prizes
    }

    pub fn mine_spots(self) -> impl Iterator<Item = Point> + 'a {
        self.markers("mine").map(move |marker| self.spot(marker))
    }

    pub fn turret_spots(self, zone: usize) -> impl Iterator<Item = Point> + 'a {
        let own = move |marker: &&Marker| marker.zone.as_deref() == Some(self.zone_name(zone));
        self.markers("turret")
            .filter(own)
            .map(move |marker| self.spot(marker))
    }

    /// The first objective stands where the map puts it, or else on the lowest floor at the table's
    /// centre.
    pub fn objective(self) -> Model {
        if let Some(marker) = self.markers("objective").next() {
            return MARKER.at(self.spot(marker));
        }
        let terrain = &self.0.terrain;
        let centre = terrain.size() / 2.0;
        let floor = terrain.ground(MARKER).floors(centre).next();
        MARKER.at(floor.unwrap_or(Point::near(centre.extend(0.0))))
    }

    fn markers(self, kind: &'static str) -> impl Iterator<Item = &'a Marker> {
        self.0
            .file
            .markers
            .iter()
            .filter(move |marker| marker.kind == kind)
    }

    pub fn spot(self, marker: &Marker) -> Point {
        self.0
            .terrain
            .ground(MARKER)
            .settle(self.0.file.point(marker.at))
    }
}
