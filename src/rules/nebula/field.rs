//! What Nebula reads from a map card: spawn zones, mine spots, turret spots and the objective.

use super::mines::TRIGGER;
use crate::content::{Fault, Map, Marker, ensure, unknown_name};
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// The size of a mine and of the objective.
pub const MARKER: Body = Body { base: Length::inches(1), height: Length::from_inches(0.25) };

const KINDS: [&str; 3] = ["mine", "turret", "objective"];

/// A map seen as a Nebula battlefield.
#[derive(Clone, Copy)]
pub struct Field<'a>(pub &'a Map);

impl<'a> Field<'a> {
    /// Whether its markers make sense. A map may have none, and still serve for sight and paths.
    pub fn validate(self) -> Result<(), Fault> {
        let file = &self.0.file;
        ensure(matches!(file.zones.len(), 0 | 2), "zones", "a Nebula map has two spawn zones")?;
        let zones: Vec<&str> = file.zones.iter().map(|zone| zone.name.as_str()).collect();
        ensure(zones.is_empty() || zones[0] != zones[1], "zones", "the two zones need different names")?;
        let mut objectives = 0;
        Fault::each("markers", &file.markers, |marker| {
            ensure(KINDS.contains(&marker.kind.as_str()), "kind", unknown_name("marker", &marker.kind, &KINDS))?;
            objectives += usize::from(marker.kind == "objective");
            ensure(objectives <= 1, "kind", "a map has one objective")?;
            match marker.zone.as_deref() {
                Some(zone) => ensure(zones.contains(&zone), "zone", unknown_name("zone", zone, &zones)),
                None => {
                    ensure(marker.kind != "turret", "kind", "a turret spot must name the `zone` that it belongs to")
                }
            }
        })
    }

    pub fn playable(self) -> Result<(), Fault> {
        self.validate()?;
        ensure(self.0.file.zones.len() == 2, "zones", "a battle needs two spawn zones, and this map has none")
    }

    /// What is legal, but probably not meant.
    pub fn warnings(self) -> Vec<Fault> {
        let mut warnings: Vec<Fault> = self.playable().err().into_iter().collect();
        let (terrain, file) = (&self.0.terrain, &self.0.file);
        for (index, marker) in file.markers.iter().enumerate() {
            let mut warn = |cause: String| warnings.push(Fault::at("at", cause).inside(index).inside("markers"));
            let at = self.spot(marker);
            if let Err(obstacle) = terrain.ground(MARKER).stand(at) {
                warn(format!("this {} does not lie on open ground: {}", marker.kind, obstacle.explain(terrain)));
            }
            for zone in file.zones.iter().filter(|_| marker.kind == "mine") {
                let (low, high) = self.0.corners(zone);
                let nearest = Point::near(at.plan().clamp(low, high).extend(0.0));
                if MARKER.at(at).distance(Body::POINT.at(nearest)) < TRIGGER {
                    warn(format!("a unit deployed in {} could wake this mine with its first step", zone.name));
                }
            }
        }
        warnings
    }

    pub fn zone(self, zone: usize) -> (DVec2, DVec2) {
        self.0.corners(&self.0.file.zones[zone])
    }

    pub fn zone_name(self, zone: usize) -> &'a str {
        self.0.file.zones.get(zone).map_or("a side", |zone| &zone.name)
    }

    pub fn mine_spots(self) -> impl Iterator<Item = Point> + 'a {
        self.markers("mine").map(move |marker| self.spot(marker))
    }

    pub fn turret_spots(self, zone: usize) -> impl Iterator<Item = Point> + 'a {
        let own = move |marker: &&Marker| marker.zone.as_deref() == Some(self.zone_name(zone));
        self.markers("turret").filter(own).map(move |marker| self.spot(marker))
    }

    /// Where the map puts it, or else on the lowest floor at the table's centre.
    pub fn objective(self) -> Model {
        let at = self.markers("objective").next().map(|marker| self.spot(marker)).unwrap_or_else(|| {
            let centre = self.0.terrain.size() / 2.0;
            self.0.terrain.ground(MARKER).floors(centre).next().unwrap_or(Point::near(centre.extend(0.0)))
        });
        MARKER.at(at)
    }

    fn markers(self, kind: &'static str) -> impl Iterator<Item = &'a Marker> {
        self.0.file.markers.iter().filter(move |marker| marker.kind == kind)
    }

    fn spot(self, marker: &Marker) -> Point {
        self.0.terrain.ground(MARKER).settle(self.0.file.point(marker.at))
    }
}
