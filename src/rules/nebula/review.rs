//! Whether a map makes for a good battle.

use std::sync::Arc;

use super::card::HAND_TO_HAND;
use super::field::{Field, KINDS, MARKER};
use super::mines::TRIGGER;
use super::options::Size;
use super::{NAME, SMOKE_DIAMETER, Squad, table};
use crate::content::{Fault, MapFile, Marker, Zone};
use crate::engine::{Judge, MapRules, Prospect, Remark, Review};
use crate::geometry::movement::Gait;
use crate::geometry::sight::{Scene, Verdict, joined};
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// How deep the zones of a new map are, in inches.
const ZONE_DEPTH: f64 = 4.0;

/// Zones are checked against these squads.
pub fn map_rules(squads: Vec<Arc<Squad>>) -> MapRules {
    MapRules {
        markers: &KINDS,
        types: Vec::new(),
        one_type: false,
        hex_marks: &[],
        tables: &[("Standard", [25.0, 25.0]), ("All Out War", [25.0, 35.0])],
        blank,
        validate: |map| Field(map).validate(),
        review: Arc::new(move |map| review(Field(map), &squads)),
        sight: |_| Judge::new(table::Sight),
        path: table::path,
        smoke: Some(SMOKE_DIAMETER),
        stride: Some(table::USUAL_STRIDE),
    }
}

fn blank([width, length]: [f64; 2]) -> MapFile {
    let zone = |name: &str, from: f64| Zone {
        name: name.into(),
        from: (0.0, from),
        to: (width, from + ZONE_DEPTH),
    };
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
    let file = &field.0.file;
    let mut remarks = field.off_the_table();
    remarks.extend(markers(field));
    if let Err(fault) = field.has_zones() {
        remarks.push(Remark {
            fault,
            at: Point::near((field.0.terrain.size() / 2.0).extend(0.0)),
        });
        return Review {
            remarks,
            sides: Vec::new(),
        };
    }
    let spots = [0, 1].map(|zone| room(field, zone, Body::STANDARD, 600.0));
    let mut sides = Vec::new();
    for (index, zone) in file.zones.iter().enumerate() {
        let walk = walk(field, &spots[index]);
        let (low, high) = field.zone(index);
        let mut remark = |cause: String, at| {
            remarks.push(Remark {
                fault: Fault::at(index, cause).inside("zones"),
                at,
            })
        };
        let points = Size::of_table(field.0.terrain.size())
            .unwrap_or(Size::AllOutWar)
            .points();
        if let Some(squad) = squads
            .iter()
            .filter(|squad| squad.points() <= points.into())
            .find(|squad| !holds(field, index, squad))
        {
            let cause = format!(
                "{} is too small for a squad: the {} models of {} do not fit",
                zone.name,
                squad.cards.len(),
                squad.name
            );
            remark(cause, Point::near(low.midpoint(high).extend(0.0)));
        }
        if walk.is_none() {
            remark(
                format!("the objective is out of reach on foot from {}", zone.name),
                field.objective().at,
            );
        }
        sides.push(Prospect {
            zone: zone.name.clone(),
            walk,
            exposed: exposed(field, &spots[index], &spots[1 - index]),
        });
    }
    Review { remarks, sides }
}

fn markers(field: Field) -> Vec<Remark> {
    let terrain = &field.0.terrain;
    let file = &field.0.file;
    let mut remarks = Vec::new();
    for (index, marker) in file
        .markers
        .iter()
        .enumerate()
        .filter(|(_, marker)| field.on_table((marker.at.0, marker.at.1)))
    {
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
        for zone in file.zones.iter().filter(|_| marker.kind == "mine") {
            let (low, high) = field.0.corners(zone);
            let nearest = at.plan().clamp(low, high);
            let floors = terrain
                .ground(MARKER)
                .floors(nearest)
                .chain([Point::near(nearest.extend(0.0))]);
            if floors
                .into_iter()
                .any(|edge| MARKER.at(at).distance(Body::POINT.at(edge)) < TRIGGER)
            {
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
    let ground = field.0.terrain.ground(body);
    let (low, span) = (low + body.radius(), high - low - 2.0 * body.radius());
    if span.min_element() < -Length::CONTACT.as_inches() {
        return Vec::new();
    }
    let steps = (span / (span.element_product() / points).sqrt().max(0.125))
        .ceil()
        .max(DVec2::ONE)
        .as_uvec2();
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
    bodies.chunk_by(|a, b| a == b).all(|like| {
        let mut spots = room(field, zone, like[0], 1_500.0).into_iter();
        like.iter().all(|_| {
            spots
                .find(|spot| placed.iter().all(|other| !spot.overlaps(*other)))
                .map(|spot| placed.push(spot))
                .is_some()
        })
    })
}

/// From the best spot of a zone until a usual model controls the objective.
fn walk(field: Field, spots: &[Model]) -> Option<Length> {
    let terrain = &field.0.terrain;
    let objective = field.objective();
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
    let goal = goals.min_by(|a, b| {
        a.vec()
            .distance(objective.at.vec())
            .total_cmp(&b.vec().distance(objective.at.vec()))
    })?;

    // Without drops a way is as long in one direction as in the other.
    let reach = ground.everywhere(Gait::Walk, goal);
    let (route, _) = spots
        .iter()
        .filter_map(|spot| reach.route(spot.at))
        .min_by_key(|route| route.1)?;
    let track = ground.follow(Gait::Walk, goal, &route).ok()?;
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

fn exposed(field: Field, own: &[Model], enemy: &[Model]) -> f64 {
    let scene = Scene::bare(&field.0.terrain);
    let seen = own.iter().filter(|&&target| {
        enemy
            .iter()
            .any(|&eye| scene.verdict(eye, target) != Verdict::Blocked)
    });
    seen.count() as f64 / own.len().max(1) as f64
}
