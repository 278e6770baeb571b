//! Whether a map makes for a good battle.

use std::sync::Arc;

use super::card::HAND_TO_HAND;
use super::field::{Field, KINDS, MARKER};
use super::house_rules::HouseRules;
use super::options::Size;
use super::sides::MOST_PLAYERS;
use super::{NAME, SMOKE_DIAMETER, Squad, table};
use crate::content::{Fault, MapFile, Marker, Task, Zone, name_key};
use crate::engine::{Judge, MapRules, Remark, Review, ZoneReview};
use crate::geometry::movement::Descent;
use crate::geometry::sight::{Scene, Verdict, joined};
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// How deep the zones of a new map are, in inches.
pub const ZONE_DEPTH: f64 = 4.0;

/// What the map tools need to know of Nebula. A review checks that `squads` fit in the zones.
pub fn map_rules(squads: Vec<Arc<Squad>>) -> MapRules {
    let known = squads.clone();
    MapRules {
        markers: &KINDS,
        types: Vec::new(),
        one_type: false,
        hex_marks: &[],
        tables: &[("Standard", [25.0, 25.0]), ("All Out War", [25.0, 35.0])],
        blank,
        validate: |map| Field(map).validate(),
        review: Arc::new(move |map| review(Field(map), &squads)),
        briefing: Arc::new(move |map, unit| {
            let squads: Vec<&Squad> = known.iter().map(Arc::as_ref).collect();
            super::briefing::briefing(map, unit, &squads, HouseRules::AS_WRITTEN)
        }),
        most_players: MOST_PLAYERS,
        has_missions: true,
        sight: |_| Judge::new(table::Sight(HouseRules::AS_WRITTEN)),
        path: table::path,
        any_base: true,
        smoke: Some(SMOKE_DIAMETER),
        stride: Some(table::USUAL_STRIDE),
        furnishing: Some(&super::furnishing::FURNISHING),
    }
}

fn blank([width, length]: [f64; 2]) -> MapFile {
    let zone = |name: &str, from: f64| Zone::new(name, (0.0, from), (width, from + ZONE_DEPTH));
    MapFile {
        rules: NAME.into(),
        zones: vec![zone("South", 0.0), zone("North", length - ZONE_DEPTH)],
        markers: vec![Marker {
            kind: "objective".into(),
            at: (width / 2.0, length / 2.0, 0.0),
            zone: None,
        }],
        ..MapFile::new("Untitled map", (width, length), Vec::new())
    }
}

fn review(field: Field, squads: &[Arc<Squad>]) -> Review {
    let file = &field.map().file;
    let size = field.map().terrain.size();
    let mut remarks = field.off_the_table();
    remarks.extend(markers(field));
    let in_the_middle = |fault| Remark {
        fault,
        at: Point::near((size / 2.0).extend(0.0)),
    };
    remarks.extend(field.mission_can_be_played().err().map(in_the_middle));
    remarks.extend(mission_faults(field, squads).into_iter().map(in_the_middle));
    if let Err(fault) = field.has_zones() {
        remarks.push(in_the_middle(fault));
        return Review {
            remarks,
            sides: Vec::new(),
        };
    }

    // Each zone is seen from every other, so a map for more players has fewer spots in each.
    let zones = file.spawn_zones();
    let per_zone = 600.0 / (zones.len() - 1) as f64;
    let spots = (0..zones.len()).map(|zone| room(field, zone, Body::STANDARD, per_zone));
    let spots: Vec<Vec<Model>> = spots.collect();
    let prizes = field.prizes();
    let mut sides = Vec::new();
    for (index, zone) in zones.iter().enumerate() {
        let (low, high) = field.zone(index);
        let mut remark = |cause: String, at| {
            remarks.push(Remark {
                fault: Fault::at(index, cause).inside("zones"),
                at,
            })
        };
        let points = Size::of_table(size).unwrap_or(Size::AllOutWar).points();
        let too_large = squads
            .iter()
            .filter(|squad| squad.points() <= points.into())
            .find(|squad| !holds(field, index, squad));
        if let Some(squad) = too_large {
            let cause = format!(
                "{} is too small for a squad: the {} models of {} do not fit",
                zone.name,
                squad.cards.len(),
                squad.name
            );
            remark(cause, Point::near(low.midpoint(high).extend(0.0)));
        }
        let mut walks = Vec::new();
        for &prize in &prizes {
            let walk = walk(field, &spots[index], prize);
            if walk.is_none() {
                let which = if prizes.len() == 1 {
                    "the objective"
                } else {
                    "this marker"
                };
                remark(
                    format!("{which} is out of reach on foot from {}", zone.name),
                    prize.at,
                );
            }
            walks.extend(walk);
        }
        // With nothing to walk to, the sides meet in the middle.
        if prizes.is_empty() {
            walks.extend(walk(field, &spots[index], field.objective()));
        }
        let enemies = [&spots[..index], &spots[index + 1..]].concat().concat();
        sides.push(ZoneReview {
            zone: zone.name.clone(),
            walk: walks.into_iter().min(),
            exposed: exposed(field, &spots[index], &enemies),
            posts: spots[index].clone(),
        });
    }
    Review { remarks, sides }
}

/// What a mission has that does nothing, or names that is not there.
fn mission_faults(field: Field, squads: &[Arc<Squad>]) -> Vec<Fault> {
    let file = &field.map().file;
    let Some(mission) = &file.mission else {
        return Vec::new();
    };
    let mut causes = Vec::new();
    if field.has("cargo") && !mission.has(Task::Carry) {
        causes.push("the map has a cargo token, and no goal to carry it".to_owned());
    }
    for zone in file.zones.iter().filter(|zone| zone.goal) {
        let mut goals = mission.goals.iter();
        if !goals.any(|goal| goal.zone.as_ref() == Some(&zone.name)) {
            causes.push(format!("no goal leads to the zone {}", zone.name));
        }
    }
    for name in &mission.squads {
        if squads.iter().all(|it| name_key(&it.name) != name_key(name)) {
            causes.push(format!("the mission's squad {name} is not in your library"));
        }
    }
    let fault = |cause| Fault::at("mission", cause);
    causes.into_iter().map(fault).collect()
}

fn markers(field: Field) -> Vec<Remark> {
    let terrain = &field.map().terrain;
    let file = &field.map().file;
    let mut remarks = Vec::new();
    for (index, marker) in file.markers.iter().enumerate() {
        let (x, y, _) = marker.at;
        if !field.on_table((x, y)) {
            continue;
        }
        let at = field.spot(marker);
        let mut remark = |cause: String| {
            remarks.push(Remark {
                fault: Fault::at("at", cause).inside(index).inside("markers"),
                at,
            })
        };
        if let Err(obstacle) = terrain.ground(MARKER).stand(at) {
            remark(format!(
                "this {} does not lie on open ground: {}",
                marker.kind,
                obstacle.explain(terrain)
            ));
        }

        if marker.kind != "mine" {
            continue;
        }
        for zone in file.spawn_zones() {
            let (low, high) = field.map().corners(zone);
            let nearest = at.plan().clamp(low, high);
            let mut floors = terrain
                .ground(MARKER)
                .floors(nearest)
                .chain([Point::near(nearest.extend(0.0))]);
            if floors.any(|edge| {
                MARKER.at(at).distance(Body::POINT.at(edge)) < HouseRules::AS_WRITTEN.mine_trigger
            }) {
                remark(format!(
                    "a unit deployed in {} could wake this mine with its first step",
                    zone.name
                ));
            }
        }
    }
    remarks
}

/// Where a body could be deployed, on a grid of about so many points that reaches the zone's edges.
fn room(field: Field, zone: usize, body: Body, points: f64) -> Vec<Model> {
    let (low, high) = field.zone(zone);
    let ground = field.map().terrain.ground(body);
    let span = high - low - 2.0 * body.radius();
    let low = low + body.radius();
    if span.min_element() < -Length::CONTACT.as_inches() {
        return Vec::new();
    }

    let spacing = (span.element_product() / points).sqrt().max(0.125);
    let steps = (span / spacing).ceil().max(DVec2::ONE).as_uvec2();
    let grid = (0..=steps.y).flat_map(|y| {
        (0..=steps.x).map(move |x| low + span * DVec2::new(x.into(), y.into()) / steps.as_dvec2())
    });
    grid.flat_map(|at| ground.floors(at))
        .filter(|&at| ground.stand(at).is_ok())
        .map(|at| body.at(at))
        .collect()
}

/// Whether a squad fits when it is packed from one corner, the widest bases first.
fn holds(field: Field, zone: usize, squad: &Squad) -> bool {
    let mut bodies: Vec<Body> = squad.cards.iter().map(|card| card.body()).collect();
    bodies.sort_by(|a, b| b.cmp(a));
    let mut placed: Vec<Model> = Vec::new();
    for alike in bodies.chunk_by(|a, b| a == b) {
        let mut spots = room(field, zone, alike[0], 1_500.0).into_iter();
        for _ in alike {
            let free = spots.find(|spot| placed.iter().all(|other| !spot.overlaps(*other)));
            let Some(spot) = free else {
                return false;
            };
            placed.push(spot);
        }
    }
    true
}

/// How far a standard model walks from the best of `spots` until it controls an objective.
fn walk(field: Field, spots: &[Model], objective: Model) -> Option<Length> {
    let terrain = &field.map().terrain;
    let controls = |at: Point| {
        Body::STANDARD.at(at).distance(objective) <= HAND_TO_HAND
            && joined(terrain, Body::STANDARD.at(at), objective)
    };
    let ground = terrain.ground(Body::STANDARD);
    let around = (-6..=6).flat_map(|x| {
        (-6..=6).map(move |y| objective.at.plan() + DVec2::new(x.into(), y.into()) / 3.0)
    });
    let goals = around
        .flat_map(|at| ground.floors(at))
        .filter(|&at| ground.stand(at).is_ok() && controls(at));
    let away = |at: &Point| at.vec().distance(objective.at.vec());
    let goal = goals.min_by(|a, b| away(a).total_cmp(&away(b)))?;

    // Without drops a way is as long in one direction as in the other.
    let starts: Vec<Point> = spots.iter().map(|spot| spot.at).collect();
    let track = ground.cheapest_to_any(goal, &starts, Descent::Climb).ok()?;

    // The part of the track that is already within reach of the objective need not be walked.
    let mut spared = Length::ZERO;
    for stretch in &track.stretches {
        let inside = (1..=256)
            .take_while(|&step| {
                Body::STANDARD
                    .at(stretch.at(f64::from(step) / 256.0))
                    .distance(objective)
                    <= HAND_TO_HAND
            })
            .count();
        spared = spared + Length::from_inches(stretch.length().as_inches() * inside as f64 / 256.0);
        if inside < 256 {
            break;
        }
    }
    Some(track.cost - spared)
}

/// The share of a zone's spots that can be seen from somewhere in an enemy's zone.
fn exposed(field: Field, own: &[Model], enemy: &[Model]) -> f64 {
    let scene = Scene::bare(&field.map().terrain);
    // An eye that sees one spot is likely to see the next, so it is tried first.
    let mut eyes = enemy.to_vec();
    let mut seen = 0_u32;
    for &target in own {
        let sees = |&eye: &Model| scene.verdict(eye, target) != Verdict::Blocked;
        if let Some(index) = eyes.iter().position(sees) {
            eyes[..=index].rotate_right(1);
            seen += 1;
        }
    }
    f64::from(seen) / own.len().max(1) as f64
}
