//! What the searches promise, however much of the ground earlier ones have prepared.

use sandtable::geometry::movement::{Allowance, Descent, Gait, Ground, Limits, Reach, Sketch};
use sandtable::geometry::{Body, Length, Point};

use super::{DOOR, UPPER_WINDOW, assert_about, cog, ground, house};
use crate::scenery::{block, map, spot};

#[test]
fn a_search_finds_the_same_whatever_was_searched_before() {
    let [house] = house(&format!("{DOOR}, {UPPER_WINDOW}"));
    let terrain = [house, cog(0.0..1.0)];
    let limits = Limits::new(Gait::Walk, Descent::Drop, Length::inches(9));
    let from = spot(17, 8, 0);
    let sketched = |ground: &Ground, from: Point| {
        let allowance = Allowance {
            gait: limits.gait,
            descent: limits.descent,
            budget: limits.budget,
            hazards: &[],
            berth: 0.0,
        };
        let sketch = Sketch::new(ground, from, allowance);
        let stops = sketch.stops.iter();
        let found = stops.map(|stop| (stop.at, sketch.route(stop)));
        found.collect::<Vec<_>>()
    };
    let searched = |ground| {
        let reach = Reach::new(ground, from, limits.clone());
        let found = reach.spots().map(|spot| (spot.at, spot.cost));
        found.collect::<Vec<_>>()
    };

    let used = ground(&terrain);
    used.distances(Gait::Walk, spot(25, 25, 0));
    for other in [spot(20, 20, 0), spot(12, 12, 4), spot(9, 7, 0)] {
        sketched(&used, other);
    }
    let fresh = sketched(&ground(&terrain), from);
    assert!(fresh.iter().any(|(at, ..)| at.z > 0.0));
    assert!(fresh == sketched(&used, from));
    assert!(searched(ground(&terrain)) == searched(used));
}

#[test]
fn the_cheapest_of_several_goals_is_not_the_nearest_if_that_is_behind_a_wall() {
    let ground = ground(&[block("wall", 11.0..12.0, 2.0..18.0, 0.0..9.0)]);
    let goals = [spot(13, 10, 0), spot(4, 18, 0)];
    let track = ground.cheapest_to_any(spot(10, 10, 0), &goals, Descent::Climb);
    let track = track.unwrap();
    assert_eq!(track.end(), Some(goals[1]));
    assert_about(Some(track.cost), 10.0);
}

#[test]
fn the_standing_room_of_a_piece_is_its_tops_and_the_ground_under_it() {
    let deck = [block("deck", 5.0..9.0, 5.0..8.0, 1.8..2.0)];
    let room = |height: f64| {
        let body = Body::round(Length::inches(1), Length::from_inches(height));
        let area = map(&deck, "").terrain.ground(body).standing_room(0);
        [0.0, 2.0].map(|z| {
            let level = area.triangles.iter().filter(|[a, ..]| a.z == z);
            level
                .map(|&[a, b, c]| (b - a).cross(c - a).z / 2.0)
                .sum::<f64>()
        })
    };
    // The deck is 12 square inches. Its corners hold less than half a base, and each loses less
    // than a square of the base's radius.
    let [under, on] = room(1.25);
    assert!((11.8..=12.0).contains(&under), "{under}");
    assert!((11.0..11.8).contains(&on), "{on}");
    assert_eq!(room(1.9)[0], 0.0);
}
