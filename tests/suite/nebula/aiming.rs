//! From the pointer to a command, as the window does it.

use sandtable::engine::{Aim, AimAt, Aimed, GameDisplay, Preview};
use sandtable::geometry::movement::{Area, Motion, Route};
use sandtable::geometry::{DVec2, DVec3};

use super::scenario::*;

fn aimer(play: &Play, so_far: Route, descent: Descent) -> Box<dyn Aim> {
    play.game
        .aim(&AimAt {
            piece: None,
            so_far,
            descent,
            facing: None,
        })
        .unwrap()
}

fn aim(play: &Play, pointer: Point, snap: bool) -> Aimed {
    aimer(play, Vec::new(), Descent::Climb).aim(pointer, snap)
}

fn offered(play: &Play, pointer: Point) -> Preview {
    play.preview(aim(play, pointer, false).command.unwrap())
}

fn ghost(play: &Play, pointer: Point, snap: bool) -> Point {
    play.preview(aim(play, pointer, snap).command.unwrap())
        .ghost
        .unwrap()
        .1
}

fn mover(scenario: Scenario, x: impl Into<f64>, y: impl Into<f64>, most: impl Into<f64>) -> Play {
    scenario.blue(unit("Ann", x, y).moves(most)).begin()
}

#[test]
fn ghost_follows_the_pointer_within_reach() {
    let aimed = aim(&mover(table(), 5, 5, 6), spot(8.3, 7.1, 0), true);
    assert_eq!(
        aimed,
        Aimed {
            command: Some(to(8.3, 7.1)),
            objection: None
        }
    );
}

#[test]
fn ghost_stops_at_the_furthest_legal_spot() {
    let play = mover(table(), 5, 5, 5);
    assert_near(ghost(&play, spot(11, 13, 0), false), spot(8, 9, 0));
    assert_eq!(
        aim(&play, spot(11, 13, 0), false).objection,
        Some(Refusal::TooFar { by: inches(5) })
    );
}

#[test]
fn ghost_stops_short_of_a_wall_a_unit_or_the_tables_edge() {
    let play = mover(
        table()
            .terrain(barrier("wall", 8.0..9.0, 9.0))
            .blue(unit("Cy", 5, 9)),
        5,
        5,
        6,
    );
    assert!((7.4..=7.5).contains(&ghost(&play, spot(12, 5, 0), false).x.as_inches()));
    assert!((0.5..=0.6).contains(&ghost(&play, spot(0, 5, 0), false).x.as_inches()));
    let beside = ghost(&play, spot(5, 8.7, 0), false);
    assert!((1.0..1.1).contains(&(beside.vec().distance(spot(5, 9, 0).vec()) + 0.001)));
    assert_eq!(
        aim(&play, spot(5, 8.7, 0), false).objection,
        Some(Refusal::Occupied { by: "Cy".into() })
    );
}

/// The gap between Ann's ghost and a 1" base at (15, 15), when the pointer would leave `wished`.
fn gap(play: &Play, wished: f64, snap: bool) -> f64 {
    ghost(play, spot(14.0 - wished, 15, 0), snap)
        .vec()
        .distance(spot(15, 15, 0).vec())
        - 1.0
}

fn elsewhere() -> Scenario {
    table().objective(spot(28, 2, 0))
}

#[test]
fn ghost_snaps_to_just_within_an_inch_of_the_objective() {
    let play = mover(table(), 9, 15, 6);
    assert!((0.95..=1.0).contains(&gap(&play, 1.2, true)));
    assert!((gap(&play, 1.8, true) - 1.8).abs() < 1e-4);
}

#[test]
fn ghost_snaps_to_just_inside_or_just_outside_hand_to_hand() {
    let play = mover(elsewhere().orange(unit("Bob", 15, 15)), 9, 15, 6);
    assert!((0.95..=1.0).contains(&gap(&play, 0.8, true)));
    assert!((1.001..1.05).contains(&gap(&play, 1.2, true)));
}

#[test]
fn ghost_snaps_to_just_outside_a_mines_trigger() {
    let play = mover(elsewhere().mine(MineKind::Stun, 15, 15), 9, 15, 6);
    assert!(
        [1.8, 2.2]
            .iter()
            .all(|&wished| (2.0..2.05).contains(&gap(&play, wished, true)))
    );
}

#[test]
fn ghost_does_not_snap_with_snapping_off() {
    let near = [
        (table(), 1.2),
        (elsewhere().orange(unit("Bob", 15, 15)), 0.8),
        (elsewhere().mine(MineKind::Sticky, 15, 15), 1.8),
    ];
    for (scenario, wished) in near {
        assert!((gap(&mover(scenario, 9, 15, 6), wished, false) - wished).abs() < 1e-4);
    }
}

#[test]
fn ghost_does_not_snap_beyond_its_move() {
    assert!((gap(&mover(table(), 9, 15, 3.9), 1.2, true) - 1.2).abs() < 1e-4);
}

#[test]
fn offered_path_goes_round_a_mine_when_the_move_allows() {
    // Round a circle of radius 3 from 5" either side: two tangents of 4" and an arc of 3.86".
    let mined = |most| mover(table().mine(MineKind::Sticky, 10, 10), 5, 10, most);
    assert_eq!(offered(&mined(12.1), spot(15, 10, 0)).involved, []);
    let play = mined(11.8);
    let straight = offered(&play, spot(15, 10, 0));
    assert_eq!(
        (straight.ghost.unwrap().1, straight.involved),
        (spot(15, 10, 0), vec![play.id("Sticky Mine")])
    );
}

#[test]
fn offered_path_to_one_mine_still_goes_round_another() {
    let play = mover(
        table()
            .mine(MineKind::Stun, 10, 10)
            .mine(MineKind::Smoke, 17, 10),
        5,
        10,
        13,
    );
    assert_eq!(
        offered(&play, spot(15, 10, 0)).involved,
        [play.id("Smoke Mine")]
    );
}

#[test]
fn offered_path_stays_in_hand_to_hand_when_the_move_allows() {
    // The short way round the post is on the side away from Bob, and more than 1" from him.
    let scenario = || {
        table()
            .terrain(block("post", 9.9..10.1, 11.4..11.6, 0.0..9.0))
            .orange(unit("Bob", 10, 10))
    };
    assert_eq!(
        offered(&mover(scenario(), 9, 11.7, 6), spot(11, 11.7, 0)).involved,
        []
    );
    let play = mover(scenario(), 9, 11.7, 2.4);
    assert_eq!(offered(&play, spot(11, 11.7, 0)).involved, [play.id("Bob")]);
}

#[test]
fn waypoints_are_kept_and_paid_for() {
    let play = mover(table(), 5, 5, 6);
    let Some(Command::Move(so_far)) = aim(&play, spot(9, 5, 0), false).command else {
        panic!("no move is offered")
    };
    let onward = aimer(&play, so_far, Descent::Climb);
    assert_eq!(
        onward.aim(spot(9, 6, 0), false).command,
        Some(via([spot(9, 5, 0), spot(9, 6, 0)]))
    );
    assert_near(
        play.preview(onward.aim(spot(9, 12, 0), false).command.unwrap())
            .ghost
            .unwrap()
            .1,
        spot(9, 7, 0),
    );
}

#[test]
fn way_of_getting_down_decides_between_a_climb_and_a_drop() {
    let careful = Descent::DropUnder(inches(4));
    let cases = [
        (3.0, Descent::Climb, Motion::Climb),
        (3.0, careful, Motion::Fall),
        (4.0, careful, Motion::Climb),
        (4.0, Descent::Drop, Motion::Fall),
    ];
    for (height, descent, motion) in cases {
        let play = table()
            .terrain(barrier("roof", 0.0..6.0, height))
            .blue(unit("Ann", 5, 5).up(height).moves(8))
            .begin();
        let track = play
            .preview(
                aimer(&play, Vec::new(), descent)
                    .aim(spot(8, 5, 0), false)
                    .command
                    .unwrap(),
            )
            .track;
        assert_eq!(
            track
                .iter()
                .map(|stretch| stretch.motion)
                .collect::<Vec<_>>(),
            [Motion::Walk, motion, Motion::Walk]
        );
    }
}

#[test]
fn pointer_picks_the_floor_that_it_is_on() {
    let scenario = table()
        .terrain(block("deck", 8.0..12.0, 3.0..7.0, 1.5..2.0))
        .terrain(block("pier", 7.0..8.0, 3.0..5.0, 0.0..2.0));
    let play = mover(scenario, 5, 5, 9);
    assert_eq!(
        [0, 2].map(|z| ghost(&play, spot(10, 5, z), false)),
        [spot(10, 5, 0), spot(10, 5, 2)]
    );
}

/// Terrain of several kinds, a mine, a friend and an enemy in hand-to-hand, all within Ann's Move.
fn cluttered(ann: Recruit) -> Play {
    let scenario = table()
        .terrain(block("crate", 11.0..13.0, 7.0..11.0, 0.0..1.5))
        .terrain(ramp(13.0..17.0, 2.0));
    let scenario = scenario
        .terrain(block("deck", 11.0..16.0, 5.0..7.0, 1.3..1.5))
        .mine(MineKind::Stun, 5, 7);
    scenario
        .terrain(block("fence", 6.0..10.0, 11.5..11.7, 0.0..1.0))
        .blue(ann.moves(7))
        .blue(unit("Cy", 9, 6))
        .orange(unit("Bob", 8, 10))
        .begin()
}

fn pointers() -> impl Iterator<Item = Point> {
    (0..900).map(|i| {
        spot(
            f64::from(i % 30) * 0.67 - 0.5,
            f64::from(i / 30) * 0.67 - 0.5,
            f64::from(i % 2) * 1.5,
        )
    })
}

#[test]
fn whatever_is_aimed_is_accepted() {
    for ann in [
        unit("Ann", 9.5, 9),
        unit("Ann", 9.5, 9).flying(),
        unit("Ann", 12, 9).up(1.5),
    ] {
        let play = cluttered(ann);
        for (descent, snap) in [(Descent::Climb, true), (Descent::Drop, false)] {
            let aimer = aimer(&play, Vec::new(), descent);
            for pointer in pointers() {
                let command = aimer.aim(pointer, snap).command;
                assert!(
                    command.is_some_and(|command| play.allows(command)),
                    "at {}",
                    pointer.vec()
                );
            }
        }
    }
}

fn covers(area: &Area, at: DVec3) -> bool {
    area.triangles.iter().any(|&[a, b, c]| {
        let side = |from: DVec3, to: DVec3| (to - from).truncate().perp_dot((at - from).truncate());
        (a.z - at.z).abs() < 0.5
            && side(a, b) >= 0.0
            && side(b, c) >= 0.0
            && side(c, a) >= 0.0
            && side(a, b) + side(b, c) + side(c, a) > 0.0
    })
}

#[test]
fn shaded_area_in_the_open_is_a_disc_of_the_move() {
    let shades = aimer(&mover(table(), 10, 10, 6), Vec::new(), Descent::Climb).shades();
    let [shade] = &shades[..] else {
        panic!("there is more than one shade")
    };
    let area: f64 = shade
        .area
        .triangles
        .iter()
        .map(|&[a, b, c]| (b - a).cross(c - a).length() / 2.0)
        .sum();
    assert!(!shade.risky && (area / (std::f64::consts::PI * 36.0) - 1.0).abs() < 0.01);
}

#[test]
fn shaded_area_agrees_with_the_aim() {
    /// The area is drawn from a grid, so its border may be out by this much.
    const BLUR: f64 = 0.3;
    let play = cluttered(unit("Ann", 10, 7.5));
    let aimer = aimer(&play, Vec::new(), Descent::Climb);
    let shades = aimer.shades();
    let ground = play
        .state()
        .setup()
        .map
        .terrain
        .ground(play.piece("Ann").card.body());
    // None where Ann cannot get to, and otherwise whether getting there has a price.
    let aimed = |at: Point| match aimer.aim(at, false) {
        Aimed {
            command: Some(command),
            objection: None,
        } => Some(!play.preview(command).involved.is_empty()),
        _ => None,
    };
    let mut seen = Vec::new();
    for at in pointers().flat_map(|pointer| ground.floors(pointer.plan())) {
        let around = (0..8).map(|i| {
            at.vec()
                + (DVec2::from_angle(f64::from(i) * std::f64::consts::FRAC_PI_4) * BLUR).extend(0.0)
        });
        let alike = |near| {
            ground
                .nearest_floor(near)
                .is_some_and(|near| aimed(near) == aimed(at))
        };
        let occupied = matches!(
            aimer.aim(at, false).objection,
            Some(Refusal::Occupied { .. })
        );
        if !occupied && around.into_iter().all(alike) {
            let shaded = shades
                .iter()
                .filter(|shade| covers(&shade.area, at.vec()))
                .map(|shade| shade.risky)
                .min();
            assert_eq!(shaded, aimed(at), "at {}", at.vec());
            seen.push(shaded);
        }
    }
    assert!(
        [None, Some(false), Some(true)]
            .iter()
            .all(|kind| seen.contains(kind))
    );
}

#[test]
fn all_is_shaded_as_risky_for_a_unit_that_cannot_step_without_waking_a_mine() {
    let shades = aimer(
        &mover(table().mine(MineKind::Stun, 12, 10), 10, 10, 6),
        Vec::new(),
        Descent::Climb,
    )
    .shades();
    assert_eq!(
        shades
            .iter()
            .filter(|shade| covers(&shade.area, spot(6.1, 10.2, 0).vec()))
            .map(|shade| shade.risky)
            .min(),
        Some(true)
    );
}

#[test]
fn deployment_ghost_keeps_to_the_zone() {
    let mut play = table()
        .zones(5.0)
        .terrain(block("crate", 4.0..6.0, 1.0..3.0, 0.0..2.0))
        .blue(unit("Ann", 0, 0))
        .unopened();
    play.open_deployment();
    let aimer = play
        .game
        .aim(&AimAt {
            piece: Some(play.id("Ann")),
            so_far: Vec::new(),
            descent: Descent::Climb,
            facing: None,
        })
        .unwrap();
    assert_eq!(
        aimer.aim(spot(10, 12, 0), true).command,
        Some(play.placing("Ann", spot(10, 4.5, 0)))
    );
    assert!(
        pointers()
            .step_by(7)
            .all(|pointer| play.allows(aimer.aim(pointer, true).command.unwrap()))
    );
}

#[test]
fn smoke_ghost_keeps_to_its_range_and_the_table() {
    let play = table()
        .blue(unit("Ann", 2, 5).does(Whom::Itself, Effect::Smoke(inches(3))))
        .begin();
    assert_near(
        offered(&play, spot(12, 5, 0)).marker.unwrap().0,
        spot(5.5, 5, 0),
    );
    assert!(pointers().all(|pointer| play.allows(aim(&play, pointer, true).command.unwrap())));
}
