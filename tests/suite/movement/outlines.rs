//! Bases that are not round. The rectangle is 2" by 1", and so is the oval.

use std::sync::Arc;

use sandtable::geometry::movement::{Descent, Gait, Ground, Leg, Limits, Obstacle, Reach};
use sandtable::geometry::{Base, BaseShape, Body, Facing, Length, Point};

use crate::scenery::{barrier, block, map, piece, spot};

fn body(shape: fn(Length, Length) -> BaseShape) -> Body {
    Body {
        base: Base::Present(shape(Length::inches(2), Length::inches(1))),
        ..Body::STANDARD
    }
}

fn rectangle(terrain: &[String]) -> Arc<Ground> {
    map(terrain, "").terrain.ground(body(BaseShape::rectangle))
}

fn oval(terrain: &[String]) -> Arc<Ground> {
    map(terrain, "").terrain.ground(body(BaseShape::oval))
}

fn facing(degrees: impl Into<f64>) -> Facing {
    Facing::from_degrees(degrees.into())
}

fn route(points: &[Point]) -> Vec<Leg> {
    let leg = |&to: &Point| Leg {
        to,
        descent: Descent::Climb,
    };
    points.iter().map(leg).collect()
}

/// A corridor with walls too tall to climb, from the west along y = 10 and then north along x = 10.
fn elbow(width: f64) -> Vec<String> {
    let (low, high) = (10.0 - width / 2.0, 10.0 + width / 2.0);
    vec![
        block("inner", 4.0..low, high..16.0, 0.0..40.0),
        block("south", 4.0..30.0, 0.0..low, 0.0..40.0),
        block("east", high..30.0, low..16.0, 0.0..40.0),
        block("screen", 0.0..4.0, 15.0..16.0, 0.0..40.0),
    ]
}

#[test]
fn a_long_base_stands_beside_a_wall_only_side_on() {
    let wall = [barrier("wall", 7.0..9.0, 2.0)];
    for ground in [rectangle(&wall), oval(&wall)] {
        let at = spot(6.5, 5, 0);
        assert_eq!(ground.stand_facing(at, facing(90)), Ok(()));
        assert_eq!(ground.stand_facing(at, facing(80)), Err(Obstacle::Piece(0)));
        assert_eq!(ground.stand_facing(spot(6, 5, 0), facing(0)), Ok(()));
        assert_eq!(ground.stand(at), Ok(()));
        assert_eq!(ground.stand(spot(6.51, 5, 0)), Err(Obstacle::Piece(0)));
        let turned = ground.facing_near(at, facing(250)).unwrap();
        assert_eq!(turned, facing(270));
    }
}

#[test]
fn the_whole_outline_stays_on_the_table() {
    // At 45° a rectangle reaches 1.5 / √2 = 1.061" along each axis, and an oval √0.625 = 0.791".
    for (ground, reach) in [(rectangle(&[]), 1.061), (oval(&[]), 0.791)] {
        let stand = |x: f64| ground.stand_facing(spot(x, 5, 0), facing(45));
        assert_eq!(stand(reach), Ok(()));
        assert_eq!(stand(reach - 0.01), Err(Obstacle::OffTable));
    }
    assert_eq!(rectangle(&[]).stand(spot(0.5, 1, 0)), Ok(()));
    assert!(rectangle(&[]).stand(spot(0.5, 0.9, 0)).is_err());
}

#[test]
fn half_of_the_outline_must_be_supported() {
    // A wall 0.6" thick holds 60% of the rectangle along it, and 30% of one across it.
    let ground = rectangle(&[barrier("wall", 7.0..7.6, 2.0)]);
    let on_top = spot(7.3, 5, 2);
    assert_eq!(ground.stand_facing(on_top, facing(90)), Ok(()));
    assert_eq!(
        ground.stand_facing(on_top, facing(0)),
        Err(Obstacle::Unsupported)
    );
    assert_eq!(ground.stand(on_top), Ok(()));
}

#[test]
fn a_long_base_passes_a_gap_that_its_width_fits_at_any_angle() {
    for turn in [0.0, 31.0] {
        let cost = |width: f64| {
            let door = format!("Door(at: 0, width: {width}, height: 2)");
            let shape = format!("Wall(size: (28, 0.5, 40), openings: [{door}])");
            let ground = rectangle(&[piece("wall", (15.0, 15.0, 0.0), turn, &shape)]);
            let [from, to] = [(-2.0, -3.0), (2.0, 3.0)].map(|offset| {
                let at = facing(turn).direction().rotate(offset.into()) + 15.0;
                Point::near(at.extend(0.0))
            });
            let limits = Limits::new(Gait::Walk, Descent::Climb, Length::inches(12));
            let (route, _) = Reach::new(ground.clone(), from, limits).route(to)?;
            let cost = ground.follow(Gait::Walk, from, &route).unwrap().cost;
            (cost < Length::inches(12)).then_some(cost.as_inches())
        };
        // The straight line is 7.2" long, and going square through the door is 8.4".
        assert!(cost(1.0).is_some_and(|cost| cost < 8.5), "{:?}", cost(1.0));
        assert_eq!(cost(0.98), None);
    }
}

#[test]
fn a_long_base_gets_round_a_corner_only_where_its_outline_does() {
    // A rectangle l by w turns between two corridors of width c if l / 2 + w <= c√2, so c >= 1.414.
    let from = spot(2, 10, 0);
    let to = spot(10, 18, 0);
    let found = |width: f64| rectangle(&elbow(width)).cheapest(from, to, Descent::Climb);
    assert!(found(1.6).is_ok_and(|track| track.climbed() == Length::ZERO));
    assert!(
        found(1.3)
            .ok()
            .is_none_or(|track| track.climbed() > Length::ZERO)
    );

    let round_the_corner = route(&[spot(10, 10, 0), to]);
    let follow = |ground: Arc<Ground>| ground.follow(Gait::Walk, from, &round_the_corner).err();
    assert_eq!(follow(rectangle(&elbow(1.3))), Some(Obstacle::NoRoomToTurn));
    assert_eq!(
        follow(map(&elbow(1.3), "").terrain.ground(Body::STANDARD)),
        None
    );
}

#[test]
fn a_model_ends_only_with_a_facing_that_it_can_turn_into() {
    // At a crossing of two corridors 1.1" wide it fits along either, but cannot swing between them.
    let corners = [
        (4.0..9.45, 4.0..9.45),
        (10.55..16.0, 4.0..9.45),
        (4.0..9.45, 10.55..16.0),
        (10.55..16.0, 10.55..16.0),
    ];
    let ground = rectangle(&corners.map(|(x, y)| block("corner", x, y, 0.0..9.0)));
    let crossing = spot(10, 10, 0);
    assert_eq!(ground.stand_facing(crossing, facing(90)), Ok(()));
    let model = |at| body(BaseShape::rectangle).at(at);
    let end = |from, points: &[Point]| {
        ground.end_facing(Gait::Walk, model(from), &route(points), facing(90))
    };
    let arrived = end(spot(2, 10, 0), &[crossing]).unwrap();
    assert!(arrived.direction().x.abs() > 0.98, "{arrived:?}");
    assert_eq!(
        end(crossing, &[spot(10, 18, 0)]),
        Err(Obstacle::NoRoomToTurn)
    );
    assert_eq!(end(crossing, &[spot(18, 10, 0)]), Ok(facing(90)));
}

#[test]
fn a_long_base_climbs_as_a_round_one_does_but_needs_a_hatch_that_it_fits() {
    let up = route(&[spot(12, 5, 2)]);
    let cost = |terrain: &[String]| {
        let track = rectangle(terrain).follow(Gait::Walk, spot(5, 5, 0), &up);
        track.map(|track| track.cost)
    };
    let wall = barrier("wall", 10.0..15.0, 2.0);
    let hatch = |length: f64| {
        [
            wall.clone(),
            block("left", 7.0..10.0, 0.0..4.4, 1.75..2.0),
            block("right", 7.0..10.0, 5.6..30.0, 1.75..2.0),
            block("behind", 7.0..10.0 - length, 4.4..5.6, 1.75..2.0),
        ]
    };
    assert_eq!(cost(std::slice::from_ref(&wall)), Ok(Length::inches(9)));
    assert_eq!(cost(&hatch(1.1)), Ok(Length::inches(9)));
    assert_eq!(cost(&hatch(0.7)), Err(Obstacle::NoRoomToTurn));
}
