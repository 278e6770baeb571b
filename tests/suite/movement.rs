//! Where a base can stand and what a path costs, with no battle. The model is 1.25" tall on a 1" base.

mod imports;
mod outlines;
mod searches;

use std::sync::Arc;

use sandtable::geometry::movement::{Descent, Gait, Ground, Leg, Limits, Obstacle, Reach, Track};
use sandtable::geometry::{Body, DVec2, Length, Point};

use crate::scenery::{barrier, block, map, piece, ramp, spot};

fn ground(terrain: &[String]) -> Arc<Ground> {
    map(terrain, "").terrain.ground(Body::STANDARD)
}

fn straight(terrain: &[String], from: Point, to: Point) -> Result<Track, Obstacle> {
    ground(terrain).follow(
        Gait::Walk,
        from,
        &[Leg {
            to,
            descent: Descent::Climb,
        }],
    )
}

/// The cost of the cheapest way that the search finds, having checked that it can be followed.
fn cheapest(terrain: &[String], gait: Gait, from: Point, to: Point) -> Option<Length> {
    let ground = ground(terrain);
    assert_eq!((ground.stand(from), ground.stand(to)), (Ok(()), Ok(())));
    let (route, _) = Reach::new(
        ground.clone(),
        from,
        Limits::new(gait, Descent::Climb, Length::inches(25)),
    )
    .route(to)?;
    Some(ground.follow(gait, from, &route).unwrap().cost)
}

#[track_caller]
fn assert_costs(track: Result<Track, Obstacle>, cost: f64, climbed: f64) {
    let track = track.unwrap();
    let got_cost = track.cost.as_inches();
    let got_climbed = track.climbed().as_inches();
    assert!(
        (got_cost - cost).abs() < 0.001 && (got_climbed - climbed).abs() < 0.001,
        "cost and climb are {got_cost} and {got_climbed}"
    );
}

/// The search may miss the very best by a little, but can never beat it.
#[track_caller]
fn assert_about(cost: Option<Length>, best: f64) {
    let cost = cost.expect("no way was found").as_inches();
    assert!(
        (best - 0.001..best * 1.01).contains(&cost),
        "the cost is {cost}, not {best}"
    );
}

#[test]
fn two_along_three_up_and_one_along_costs_six() {
    assert_costs(
        straight(
            &[barrier("roof", 7.0..12.0, 3.0)],
            spot(5, 5, 0),
            spot(8, 5, 3),
        ),
        6.0,
        3.0,
    );
}

#[test]
fn wall_is_climbed_straight_up_and_down_even_at_a_slant() {
    assert_costs(
        straight(
            &[barrier("wall", 7.0..7.2, 2.0)],
            spot(5, 5, 0),
            spot(9, 8, 0),
        ),
        5.0 + 4.0,
        4.0,
    );
}

#[test]
fn path_goes_round_terrain_that_is_dearer_to_climb() {
    // Two tangents to a circle of radius 2.5 from 5" away, and the sixth of it between them.
    let tower = [piece(
        "tower",
        (10.0, 10.0, 0.0),
        0.0,
        "Cylinder(diameter: 4, height: 9)",
    )];
    let best = 2.0 * 18.75_f64.sqrt() + 2.5 * std::f64::consts::FRAC_PI_3;
    assert_about(
        cheapest(&tower, Gait::Walk, spot(5, 10, 0), spot(15, 10, 0)),
        best,
    );
}

#[test]
fn base_cannot_stand_in_or_partly_in_terrain() {
    let ground = ground(&[barrier("wall", 7.0..9.0, 2.0)]);
    assert_eq!(
        [6.5, 6.51, 8.0].map(|x| ground.stand(spot(x, 5, 0))),
        [Ok(()), Err(Obstacle::Piece(0)), Err(Obstacle::Piece(0))]
    );
}

#[test]
fn whole_base_stays_clear_of_a_corner_that_it_passes() {
    let corner = [block("corner", 7.0..9.0, 5.0..9.0, 0.0..2.0)];
    assert_costs(
        straight(&corner, spot(5, 4.5, 0), spot(11, 4.5, 0)),
        6.0,
        0.0,
    );
    assert_eq!(
        straight(&corner, spot(5, 4.51, 0), spot(11, 4.51, 0)),
        Err(Obstacle::Piece(0))
    );
}

#[test]
fn gentle_slope_is_ground_and_costs_its_length() {
    let slope = [ramp(6.0..14.0, 6.0)];
    assert_costs(
        straight(&slope, spot(5, 5, 0), spot(5, 10, 3)),
        1.0 + 5.0,
        0.0,
    );
    assert_eq!(ground(&slope).stand(spot(5, 10, 3)), Ok(()));
}

#[test]
fn base_stands_at_the_height_under_its_centre() {
    let ground = ground(&[ramp(6.0..14.0, 6.0)]);
    assert_eq!(
        ground.floors(spot(5, 10, 0).plan()).collect::<Vec<_>>(),
        [spot(5, 10, 3)]
    );
    assert_eq!(ground.stand(spot(5, 10, 3.375)), Err(Obstacle::MidAir));
    assert_eq!(
        ground.stand(spot(5, 6, 0)),
        Ok(()),
        "the slope under its front does not obstruct it"
    );
}

#[test]
fn move_cannot_end_on_a_face_of_45_degrees_or_more() {
    assert_eq!(
        ground(&[ramp(6.0..10.0, 3.98)]).stand(spot(5, 8, 1.99)),
        Ok(())
    );
    assert_eq!(
        ground(&[ramp(6.0..10.0, 4.0)]).stand(spot(5, 8, 2)),
        Err(Obstacle::TooSteep)
    );
}

#[test]
fn steep_slope_is_climbed_at_its_length_either_way() {
    let hill = [
        ramp(6.0..9.0, 4.0),
        block("top", 0.0..30.0, 9.0..15.0, 0.0..4.0),
    ];
    assert_costs(straight(&hill, spot(5, 5, 0), spot(5, 10, 4)), 7.0, 5.0);
    let down = [Leg {
        to: spot(5, 5, 0),
        descent: Descent::Drop,
    }];
    assert_costs(
        ground(&hill).follow(Gait::Walk, spot(5, 10, 4), &down),
        7.0,
        5.0,
    );
}

#[test]
fn step_of_a_quarter_inch_is_ground_and_a_higher_one_is_a_face() {
    let low = [barrier("step", 7.0..12.0, 0.25)];
    let high = [barrier("step", 7.0..12.0, 0.26)];
    assert_eq!(
        [&low, &high].map(|step| ground(step).stand(spot(6.8, 5, 0))),
        [Ok(()), Err(Obstacle::Piece(0))]
    );
    assert_costs(straight(&low, spot(5, 5, 0), spot(9, 5, 0.25)), 4.25, 0.0);
    assert_costs(straight(&high, spot(5, 5, 0), spot(9, 5, 0.26)), 4.26, 0.26);
}

#[test]
fn stairs_of_low_steps_support_a_base_and_never_obstruct_it() {
    let step = |i: i32| {
        barrier(
            "step",
            7.0 + 0.3 * f64::from(i)..12.0,
            0.25 * f64::from(i + 1),
        )
    };
    let stairs: Vec<String> = (0..6).map(step).collect();
    assert_eq!(ground(&stairs).stand(spot(7.75, 5, 0.75)), Ok(()));
    assert_costs(straight(&stairs, spot(5, 5, 0), spot(10, 5, 1.5)), 6.5, 0.0);
}

#[test]
fn model_must_fit_under_a_roof() {
    let roof = |headroom: f64| [block("roof", 7.0..9.0, 0.0..30.0, headroom..3.0)];
    assert_costs(
        straight(&roof(1.25), spot(5, 5, 0), spot(11, 5, 0)),
        6.0,
        0.0,
    );
    assert_costs(
        straight(&roof(1.24), spot(5, 5, 0), spot(11, 5, 0)),
        12.0,
        6.0,
    );
    assert_eq!(
        ground(&roof(1.24)).stand(spot(8, 5, 0)),
        Err(Obstacle::Piece(0))
    );
}

#[test]
fn base_must_fit_through_a_gap() {
    let gap = |width: f64| {
        [
            block("left", 9.0..10.0, 0.0..10.1, 0.0..4.0),
            block("right", 9.0..10.0, 10.1 + width..30.0, 0.0..4.0),
        ]
    };
    assert_costs(
        straight(&gap(1.0), spot(5, 10.6, 0), spot(14, 10.6, 0)),
        9.0,
        0.0,
    );
    let across = |width| {
        cheapest(&gap(width), Gait::Walk, spot(5, 8, 0), spot(14, 8, 0))
            .unwrap()
            .as_inches()
    };
    assert!(across(1.0) < 11.0, "a gap that only just fits is found");
    assert!(
        across(0.99) >= 9.0 + 8.0 - 0.001,
        "a narrower one is no way through"
    );
}

#[test]
fn base_bridges_a_crack_narrower_than_half_its_width() {
    let crack = |width: f64| {
        [
            barrier("west", 0.0..10.0, 2.0),
            barrier("east", 10.0 + width..20.0, 2.0),
        ]
    };
    assert_costs(
        straight(&crack(0.49), spot(8, 5, 2), spot(13, 5, 2)),
        5.0,
        0.0,
    );
    assert_eq!(ground(&crack(0.3)).stand(spot(10.15, 5, 2)), Ok(()));
    assert!(
        straight(&crack(0.5), spot(8, 5, 2), spot(13, 5, 2))
            .ok()
            .is_none_or(|track| track.climbed() > Length::ZERO)
    );
    assert_costs(
        straight(&crack(2.0), spot(8, 5, 2), spot(13, 5, 2)),
        9.0,
        4.0,
    );
}

#[test]
fn half_of_a_base_must_be_supported_at_the_end() {
    let roof = ground(&[block("roof", 5.0..10.0, 5.0..10.0, 0.0..2.0)]);
    assert_eq!(roof.stand(spot(10, 7, 2)), Ok(()));
    assert_eq!(roof.stand(spot(9.9, 9.9, 2)), Err(Obstacle::Unsupported));
    // A strip through the middle of a disc is half of it at 0.404 of its width.
    let wall = |width: f64| {
        ground(&[barrier("wall", 7.0..7.0 + width, 2.0)]).stand(spot(7.0 + width / 2.0, 5, 2))
    };
    assert_eq!(
        [wall(0.45), wall(0.36)],
        [Ok(()), Err(Obstacle::Unsupported)]
    );
}

#[test]
fn top_too_thin_to_end_on_can_be_crossed() {
    let terrain = [
        barrier("west", 0.0..7.0, 2.0),
        block("beam", 7.0..12.0, 4.9..5.1, 1.8..2.0),
        barrier("east", 12.0..20.0, 2.0),
    ];
    assert_eq!(
        ground(&terrain).stand(spot(9, 5, 2)),
        Err(Obstacle::Unsupported)
    );
    assert_about(
        cheapest(&terrain, Gait::Walk, spot(5, 5, 2), spot(14, 5, 2)),
        9.0,
    );
}

#[test]
fn edge_with_no_face_under_it_can_only_be_dropped_from() {
    let deck = [block("deck", 5.0..10.0, 5.0..10.0, 2.8..3.0)];
    assert_eq!(
        straight(&deck, spot(9, 7, 3), spot(12, 7, 0)),
        Err(Obstacle::NothingToClimb)
    );
    assert_eq!(
        cheapest(&deck, Gait::Walk, spot(12, 7, 0), spot(9, 7, 3)),
        None
    );
    let drop = ground(&deck)
        .follow(
            Gait::Walk,
            spot(9, 7, 3),
            &[Leg {
                to: spot(12, 7, 0),
                descent: Descent::Drop,
            }],
        )
        .unwrap();
    assert_eq!(
        (drop.cost, drop.falls().collect()),
        (Length::inches(3), vec![Length::inches(3)])
    );
}

#[test]
fn stacked_pieces_are_one_face() {
    let stack = [
        barrier("lower", 7.0..12.0, 2.0),
        block("upper", 7.0..12.0, 0.0..30.0, 2.0..3.5),
    ];
    assert_costs(straight(&stack, spot(5, 5, 0), spot(9, 5, 3.5)), 7.5, 3.5);
    assert!(ground(&stack).stand(spot(9, 5, 2)).is_err());
}

#[test]
fn stepped_pieces_are_climbed_one_after_the_other() {
    for ledge in [0.1, 0.4, 1.5] {
        let stack = [
            barrier("lower", 7.0..12.0, 2.0),
            block("upper", 7.0 + ledge..12.0, 0.0..30.0, 2.0..3.5),
        ];
        assert_costs(straight(&stack, spot(5, 5, 0), spot(10, 5, 3.5)), 8.5, 3.5);
        assert_costs(straight(&stack, spot(10, 5, 3.5), spot(5, 5, 0)), 8.5, 3.5);
    }
}

#[test]
fn touching_pieces_are_one_floor() {
    let floor = [
        barrier("west", 0.0..10.0, 2.0),
        barrier("east", 10.0..20.0, 2.0),
    ];
    assert_costs(straight(&floor, spot(8, 5, 2), spot(12, 8, 2)), 5.0, 0.0);
    assert_eq!(ground(&floor).stand(spot(10, 5, 2)), Ok(()));
}

#[test]
fn turned_piece_stands_where_it_is_turned_to() {
    let wall = [piece(
        "wall",
        (10.0, 10.0, 0.0),
        45.0,
        "Box(size: (12, 1, 2))",
    )];
    assert_eq!(
        [spot(13, 13, 2), spot(13, 7, 0), spot(13, 10, 0)].map(|at| ground(&wall).stand(at)),
        [Ok(()); 3]
    );
    assert_costs(straight(&wall, spot(7, 10, 0), spot(13, 10, 0)), 10.0, 4.0);
    let slope = [piece(
        "ramp",
        (10.0, 10.0, 0.0),
        90.0,
        "Ramp(size: (4, 8, 6))",
    )];
    assert_costs(straight(&slope, spot(15, 10, 0), spot(10, 10, 3)), 6.0, 0.0);
}

#[test]
fn prism_fills_its_outline_and_not_its_notch() {
    let shape = "Prism(outline: [(0, 0), (6, 0), (6, 2), (2, 2), (2, 6), (0, 6)], height: 2)";
    let ell = [piece("ell", (10.0, 10.0, 0.0), 0.0, shape)];
    assert_eq!(
        [spot(12.5, 12.5, 0), spot(11, 11, 2)].map(|at| ground(&ell).stand(at)),
        [Ok(()); 2]
    );
    assert_costs(straight(&ell, spot(11, 15, 2), spot(11, 10.5, 2)), 4.5, 0.0);
    assert_costs(straight(&ell, spot(14, 14, 0), spot(14, 8, 0)), 10.0, 4.0);
}

/// A wall 6" tall right across the table at y = 10, with one opening at x = 15.
fn pierced(opening: &str) -> [String; 1] {
    [piece(
        "wall",
        (15.0, 10.0, 0.0),
        0.0,
        &format!("Wall(size: (30, 0.4, 6), openings: [{opening}])"),
    )]
}

fn through(opening: &str, gait: Gait) -> Option<Length> {
    cheapest(&pierced(opening), gait, spot(15, 7, 0), spot(15, 13, 0))
}

#[test]
fn door_is_a_way_for_a_model_that_fits() {
    assert_about(
        through("Door(at: 0, width: 1, height: 1.25)", Gait::Walk),
        6.0,
    );
    assert_about(
        through("Door(at: 0, width: 0.9, height: 2)", Gait::Walk),
        6.0 + 12.0,
    );
    assert_about(
        through("Door(at: 0, width: 2, height: 1.2)", Gait::Walk),
        6.0 + 12.0,
    );
}

#[test]
fn window_is_climbed_through_by_a_model_that_fits() {
    assert_about(
        through(
            "Window(at: 0, width: 1.5, sill: 1, height: 1.3)",
            Gait::Walk,
        ),
        6.0 + 2.0,
    );
    assert_about(
        through(
            "Window(at: 0, width: 1.5, sill: 1, height: 1.2)",
            Gait::Walk,
        ),
        6.0 + 12.0,
    );
    assert_about(
        through("Window(at: 0, width: 0.9, sill: 1, height: 2)", Gait::Walk),
        6.0 + 12.0,
    );
}

/// Two storeys of 2" on 12..18 by 12..18.
fn house(openings: &str) -> [String; 1] {
    let shape =
        format!("Building(size: (6, 6, 4), storeys: 2, thickness: 0.25, openings: [{openings}])");
    [piece("house", (15.0, 15.0, 0.0), 0.0, &shape)]
}

const DOOR: &str = "(South, Door(at: 0, width: 1.5, height: 1.5))";
const UPPER_WINDOW: &str = "(South, Window(at: 0, width: 1.5, sill: 2.3, height: 1.4))";

#[test]
fn building_has_a_floor_on_each_storey() {
    let floors: Vec<Point> = ground(&house("")).floors(spot(15, 15, 0).plan()).collect();
    assert_eq!(floors, [0, 2, 4].map(|z| spot(15, 15, z)));
}

#[test]
fn each_storey_needs_its_own_way_in() {
    let to = |openings, z| {
        cheapest(
            &house(openings),
            Gait::Walk,
            spot(15, 9, 0),
            spot(15, 15, z),
        )
    };
    assert_about(to(DOOR, 0), 6.0);
    assert_eq!(to(DOOR, 2), None);
    assert_about(to(DOOR, 4), 10.0);
    assert_about(to(UPPER_WINDOW, 2), 6.0 + 2.3 + 0.3);
    assert_eq!(to(UPPER_WINDOW, 0), None);
}

#[test]
fn flyer_cannot_enter_a_sealed_room() {
    let to = |openings, z| cheapest(&house(openings), Gait::Fly, spot(15, 9, 0), spot(15, 15, z));
    assert_eq!([to("", 0), to("", 2), to(DOOR, 2)], [None; 3]);
    assert_eq!(to("(South, Door(at: 0, width: 0.9, height: 1.5))", 0), None);
    for (openings, z) in [("", 4), (DOOR, 0), (UPPER_WINDOW, 2)] {
        assert_about(to(openings, z), 6.0);
    }
}

#[test]
fn flyer_needs_no_face_to_climb() {
    let deck = [block("deck", 5.0..10.0, 5.0..10.0, 2.8..3.0)];
    assert_about(
        cheapest(&deck, Gait::Fly, spot(13, 7, 0), spot(8, 7, 3)),
        5.0,
    );
    // From underneath: 2.5" out, until its base clears the edge, and 2.5" back.
    assert_about(
        cheapest(&deck, Gait::Fly, spot(8, 7.5, 0), spot(8, 7.5, 3)),
        5.0,
    );
}

#[test]
fn a_pile_of_thin_plates_is_a_wall_and_a_steep_flight_of_low_steps_is_a_face() {
    for tread in [0.0, 0.1] {
        let plates = (0..10).map(f64::from).map(|n| {
            block(
                "plate",
                10.0 + tread * n..20.0,
                0.0..30.0,
                0.2 * n..0.2 * n + 0.2,
            )
        });
        let map = map(&plates.collect::<Vec<_>>(), "");
        let ground = map.terrain.ground(Body::STANDARD);
        assert!(
            ground.stand(spot(9.9, 15, 0)).is_err(),
            "a base does not sink into it"
        );
        for (from, to) in [
            (spot(8, 15, 0), spot(13, 15, 2)),
            (spot(13, 15, 2), spot(8, 15, 0)),
        ] {
            let track = ground.cheapest(from, to, Descent::Climb).unwrap();
            assert!(
                (track.cost.as_inches() - 7.0).abs() < 0.001 && track.climbed().as_inches() > 1.7,
                "{track:?}"
            );
        }
    }
}

/// A plateau at (12, 12) whose edge is 32 teeth, between 3" and 3.3" from its centre.
fn cog(heights: std::ops::Range<f64>) -> String {
    let corner = |index: i32| {
        let at = DVec2::from_angle(f64::from(index) * std::f64::consts::TAU / 64.0)
            * (3.0 + 0.3 * f64::from(index % 2));
        format!("({:.4}, {:.4})", at.x, at.y)
    };
    let outline: Vec<String> = (0..64).map(corner).collect();
    let shape = format!(
        "Prism(height: {}, outline: [{}])",
        heights.end - heights.start,
        outline.join(", ")
    );
    piece("cog", (12.0, 12.0, heights.start), 0.0, &shape)
}

#[test]
fn a_jagged_face_is_climbed_and_dropped_from_like_a_flat_one() {
    for (terrain, height) in [
        (vec![cog(0.0..1.0)], 1.0),
        (vec![cog(0.0..1.5), cog(1.5..3.0)], 3.0),
    ] {
        let foot = spot(12, 2, 0);
        let top = spot(12, 12, height);
        assert_costs(straight(&terrain, foot, top), 10.0 + height, height);
        assert_costs(straight(&terrain, top, foot), 10.0 + height, height);
        assert_costs(
            straight(&terrain, spot(6, 4, 0), top),
            10.0 + height,
            height,
        );
        let dropping = [Leg {
            to: foot,
            descent: Descent::Drop,
        }];
        assert_costs(
            ground(&terrain).follow(Gait::Walk, top, &dropping),
            10.0,
            0.0,
        );
    }
    assert_about(
        cheapest(
            &[cog(0.0..1.0)],
            Gait::Walk,
            spot(12, 2, 0),
            spot(12, 12, 1),
        ),
        11.0,
    );
}

#[test]
fn a_face_is_climbed_in_an_inside_corner_but_not_past_something_taller() {
    let beside = |height: f64| {
        [
            barrier("wall", 10.0..15.0, 2.0),
            block("buttress", 9.6..10.0, 5.2..8.0, 0.0..height),
        ]
    };
    assert_costs(
        straight(&beside(2.0), spot(8, 5, 0), spot(12, 5, 2)),
        6.0,
        2.0,
    );
    assert_eq!(
        straight(&beside(3.0), spot(8, 5, 0), spot(12, 5, 2)),
        Err(Obstacle::Piece(1))
    );
}

#[test]
fn a_slot_or_a_hatch_that_is_narrower_than_the_base_is_no_rough_face() {
    for underside in [0.0, 1.75] {
        let terrain = [
            barrier("wall", 10.0..15.0, 2.0),
            block("left", 7.0..10.0, 0.0..4.6, underside..2.0),
            block("right", 7.0..10.0, 5.4..30.0, underside..2.0),
        ];
        assert!(straight(&terrain, spot(5, 5, 0), spot(12, 5, 2)).is_err());
    }
}
