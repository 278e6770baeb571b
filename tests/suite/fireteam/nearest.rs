//! A move that falls short, against every place of a grid that the same points could reach. Lengths
//! are in inches.

use sandtable::content::{Map, Source};
use sandtable::engine::SeededRng;
use sandtable::geometry::overland::{Approach, Crowd, Goal, Going};
use sandtable::geometry::{Body, DVec2, Point};

const BUDGET: f64 = 4.0;
const FROM: DVec2 = DVec2::new(8.0, 3.0);
const GOAL: DVec2 = DVec2::new(8.0, 14.0);

/// Three walls or belts, of any length and at any angle, between the start and the goal.
fn scattered(rng: &mut SeededRng) -> Map {
    let mut terrain = String::new();
    for _ in 0..3 {
        let x = 5.0 + 6.0 * rng.share();
        let y = 5.5 + 2.5 * rng.share();
        let length = 2.0 + 5.0 * rng.share();
        let turn = 60.0 * rng.share() - 30.0;
        terrain += &format!(
            r#"(name: "Piece", at: ({x}, {y}, 0), turn: {turn}, shape: Box(size: ({length}, 0.8, 1))),"#
        );
    }
    let text = format!(
        r#"Map(format: 1, name: "Field", units: Inches, size: (16, 16), terrain: [{terrain}])"#
    );
    Map::load(&Source::new("test", text)).unwrap()
}

/// `SANDTABLE_BATTLES` says how many tables to try.
#[test]
fn no_place_in_reach_is_nearer_to_the_goal_than_where_a_move_ends() {
    let tables = std::env::var("SANDTABLE_BATTLES").map_or(8, |number| number.parse().unwrap());
    for seed in 0..tables {
        let mut rng = SeededRng::for_bot(seed, 0);
        let fence = Going::Open {
            rate: 1.0,
            enter: 0.6,
            leave: 0.6,
        };
        let map = scattered(&mut rng);
        let land = map.terrain.overland(
            Body::STANDARD,
            vec![Going::Barred, Going::at_rate(3.0), fence],
        );
        let mover = Body::STANDARD.at(Point::inches(FROM.x, FROM.y, 0.0));
        let other = Body::STANDARD.at(Point::inches(7.0 + 2.0 * rng.share(), 4.5, 0.0));
        let crowd = Crowd::around(mover, [other].into_iter());

        let goal = Goal::Point(GOAL);
        let approach = Approach {
            land: &land,
            goal,
            crowd: &crowd,
            budget: BUDGET,
            may_end: &|_| true,
        };
        let corners = approach.nearest(&land.way(FROM, goal, &crowd));
        assert!(
            corners[0] == FROM && land.cost_along(&crowd, &corners) <= BUDGET + 0.002,
            "seed {seed}"
        );

        // Only a place that is 2 mm nearer would be a fault, so only those are tried.
        let to_beat = corners[corners.len() - 1].distance(GOAL) - 0.08;
        for step in 0..33 * 17 {
            let place = FROM + DVec2::new(f64::from(step % 33 - 16), f64::from(step / 33)) / 4.0;
            if place.distance(GOAL) < to_beat
                && place.distance(FROM) <= BUDGET
                && land.barrier(place).is_none()
            {
                let way = land.way(FROM, Goal::Point(place), &crowd);
                assert!(
                    !way.arrives || way.cost > BUDGET,
                    "seed {seed}: {place} is nearer than {corners:?}"
                );
            }
        }
    }
}
