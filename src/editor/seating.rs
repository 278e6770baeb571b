//! The spawn zones of a table for two, three or four, and the parts of a map that only a mission has.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::Thing;
use crate::content::{MapFile, Mission, Zone, name_key, unused_name};
use crate::engine::MapRules;
use crate::geometry::{DVec2, LengthUnit, tidy};

/// The usual table for three or four, in inches.
pub const CROWD_TABLE: DVec2 = DVec2::splat(30.0);

/// The same map with the usual spawn zones for so many, in place of its own.
pub fn seat(file: &MapFile, players: usize, rules: &MapRules) -> MapFile {
    let size = DVec2::from(file.size) * file.units.inches();
    let (zones, unit) = match players {
        3 => (thirds(size), LengthUnit::Inches),
        4 => (corners(size), LengthUnit::Inches),
        _ => {
            let blank = (rules.blank)(size.into());
            (blank.zones, blank.units)
        }
    };
    let factor = unit.inches() / file.units.inches();
    let convert = |corner: (f64, f64)| (DVec2::from(corner) * factor).map(tidy).into();
    let converted = |zone: Zone| Zone::new(&zone.name, convert(zone.from), convert(zone.to));

    let mut seated = MapFile {
        zones: zones.into_iter().map(converted).collect(),
        ..file.clone()
    };
    for marker in seated.markers.iter_mut().filter(|it| it.zone.is_some()) {
        marker.zone = nearest_zone(&seated.zones, DVec2::new(marker.at.0, marker.at.1));
    }
    with_mission_of(seated, file)
}

/// The name of the zone whose middle is nearest to a place.
pub(super) fn nearest_zone(zones: &[Zone], at: DVec2) -> Option<String> {
    let away = |zone: &&Zone| Thing::Zone((*zone).clone()).at().truncate().distance(at);
    let nearest = zones.iter().min_by(|a, b| away(a).total_cmp(&away(b)))?;
    Some(nearest.name.clone())
}

/// A square in each corner. The first two face each other, and so do the others.
fn corners(size: DVec2) -> Vec<Zone> {
    let side = 7.0_f64.min(size.min_element() / 3.0);
    let corners = [
        ("South-west", DVec2::ZERO),
        ("North-east", DVec2::ONE),
        ("North-west", DVec2::Y),
        ("South-east", DVec2::X),
    ];
    let zone = |(name, corner): (&str, DVec2)| {
        let low = (size - side) * corner;
        Zone::new(name, low.into(), (low + side).into())
    };
    corners.map(zone).into()
}

/// Three squares that are as near to the middle of the table as each other, a third of a turn apart.
fn thirds(size: DVec2) -> Vec<Zone> {
    let side = 6.0_f64.min(size.min_element() / 4.0);
    let centre = size / 2.0;
    let distance = size.min_element() / 2.0 - side;
    let south = centre - DVec2::new(side / 2.0, distance + side);
    let offset = (DVec2::from_angle(TAU / 12.0) * distance * 20.0).round() / 20.0;
    let east = centre + offset;
    let west = centre + DVec2::new(-offset.x - side, offset.y);
    let squares = [("South", south), ("North-east", east), ("North-west", west)];
    let zone = |(name, low): (&str, DVec2)| Zone::new(name, low.into(), (low + side).into());
    squares.map(zone).into()
}

/// A map that has only spawn zones, with the mission and the goal zones of the map that it replaces.
pub fn with_mission_of(mut file: MapFile, old: &MapFile) -> MapFile {
    file.mission.clone_from(&old.mission);
    if let Some(mission) = &mut file.mission {
        mission.follow_zones(|name| {
            match old.spawn_zones().iter().position(|zone| zone.name == name) {
                Some(index) => Some(file.zones.get(index)?.name.clone()),
                None => Some(name.into()),
            }
        });
        if let Some(last) = mission.squads.last().cloned() {
            mission.squads.resize(file.zones.len(), last);
        }
    }
    let goal_zones = old.zones.iter().filter(|zone| zone.goal);
    file.zones.extend(goal_zones.cloned());
    file
}

/// The same map with another mission. With none, it loses what only a mission can use.
pub(super) fn set_mission(file: &MapFile, mission: Option<Mission>, rules: &MapRules) -> MapFile {
    let mut file = MapFile {
        mission,
        ..file.clone()
    };
    if file.mission.is_none() {
        file.zones.retain(|zone| !zone.goal);
    }
    for kind in rules.markers {
        let most = kind.most_on(&file).unwrap_or(usize::MAX);
        let mut seen = 0;
        file.markers.retain(|marker| {
            seen += usize::from(marker.kind == kind.kind);
            marker.kind != kind.kind || seen <= most
        });
    }
    file
}

/// The same map with one more goal zone, in the middle of the table.
pub(super) fn add_goal_zone(file: &MapFile) -> MapFile {
    let mut taken: BTreeSet<String> = file.zones.iter().map(|it| name_key(&it.name)).collect();
    let name = unused_name("Goal".into(), &mut taken);
    let size = DVec2::from(file.size);
    let [from, to] = [0.4, 0.6].map(|share| (size * share).map(tidy).into());
    let mut file = file.clone();
    file.zones.push(Zone {
        goal: true,
        ..Zone::new(&name, from, to)
    });
    file
}
