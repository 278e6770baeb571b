//! Moves to a numbered piece.

use sandtable::engine::{Command, Presentation};
use sandtable::geometry::DVec2;
use sandtable::rules::fireteam::{Duty, Step};

use super::fight::*;

/// Piece 1 is an area 20 cm square, whose south side is at 50.
fn towards(blue: &[String]) -> Table {
    Table::of(blue, &[rifles(1)]).area("", (45.0, 60.0), (20.0, 20.0))
}

fn moved(table: &Table, blue: &[Place]) -> Fight {
    let mut fight = table.start(blue, &[]);
    fight.turn(&[(A, [Duty::Move.at(1), HOLD])]);
    fight
}

/// How far a lone model gets from 20, with a belt across the table.
fn across(types: &str, middle: f64, depth: f64) -> f64 {
    moved(
        &towards(&[rifles(1)]).area(types, (45.0, middle), (90.0, depth)),
        &[(45.0, 20.0)],
    )
    .at(A, 0)
    .y
}

#[test]
fn a_point_is_a_centimetre_of_clear_ground_and_two_orders_go_twice_as_far() {
    let mut fight = towards(&[rifles(1)]).start(&[(45.0, 10.0)], &[]);
    close(
        fight.turn(&[(A, [Duty::Move.at(1), HOLD])]).at(A, 0).y,
        22.0,
    );
    fight.logged("moves towards #1 Piece. All the way would take 41 cm of Move");
    close(fight.turn(&[(A, [Duty::Move.at(1); 2])]).at(A, 0).y, 46.0);
}

#[test]
fn each_type_of_ground_costs_its_own_rate_and_several_cost_the_worst() {
    // 2 cm of clear ground, and then 10 points at 3, 4 or 6 for 2 cm.
    close(across("rough", 32.0, 20.0), 22.0 + 10.0 / 1.5);
    close(across("vegetation", 32.0, 20.0), 27.0);
    close(across("vertical", 32.0, 20.0), 22.0 + 10.0 / 3.0);
    close(across("rough,vegetation", 32.0, 20.0), 27.0);
    close(across("soft cover", 32.0, 20.0), 32.0);
}

#[test]
fn a_model_may_have_costs_of_its_own() {
    let swimmer = troopers(
        1,
        "costs: (rough: 2, vegetation: 2, water: 8, vertical: 2, obstacle: 1)",
    );
    close(
        moved(
            &towards(&[swimmer]).area("water", (45.0, 32.0), (90.0, 20.0)),
            &[(45.0, 20.0)],
        )
        .at(A, 0)
        .y,
        24.5,
    );
}

#[test]
fn an_obstacle_costs_a_fixed_amount_whatever_its_thickness() {
    for thickness in [0.5, 3.0] {
        let table = towards(&[rifles(1)]).block("obstacle", (45.0, 24.0), (90.0, thickness, 1.5));
        close(moved(&table, &[(45.0, 20.0)]).at(A, 0).y, 29.0);
    }
}

#[test]
fn a_vertical_piece_is_climbed_and_a_tall_one_with_no_type_is_gone_round() {
    let fight = moved(
        &towards(&[rifles(1)]).block("vertical", (45.0, 32.0), (90.0, 20.0, 2.54)),
        &[(45.0, 20.0)],
    );
    close(
        fight.battle[fight[A].members[0]].at.unwrap().z.as_inches(),
        1.0,
    );
    let fight = moved(
        &towards(&[rifles(1)]).block("", (42.0, 32.0), (10.0, 20.0, 2.54)),
        &[(45.0, 18.0)],
    );
    assert!(
        fight.at(A, 0).x >= 47.99 && fight.at(A, 0).y > 28.0,
        "{}",
        fight.at(A, 0)
    );
    // Up to a quarter of an inch, it is only ground.
    close(
        moved(
            &towards(&[rifles(1)]).block("", (45.0, 32.0), (90.0, 20.0, 0.6)),
            &[(45.0, 20.0)],
        )
        .at(A, 0)
        .y,
        32.0,
    );
}

#[test]
fn the_cheapest_route_goes_round_slow_ground() {
    let fight = moved(
        &towards(&[rifles(1)]).area("vertical", (42.0, 32.0), (10.0, 20.0)),
        &[(44.0, 18.0)],
    );
    // 5 cm to the corner at (47, 22), and 7 along the side.
    assert!(
        fight.at(A, 0).distance(DVec2::new(47.0, 29.0)) < 0.2,
        "{}",
        fight.at(A, 0)
    );
}

#[test]
fn with_no_way_through_it_gets_as_near_as_it_can_and_the_log_says_so() {
    let fight = moved(
        &towards(&[rifles(1)]).area("water", (45.0, 32.0), (90.0, 10.0)),
        &[(45.0, 20.0)],
    );
    assert!(
        (25.0..=26.01).contains(&fight.at(A, 0).y),
        "{}",
        fight.at(A, 0)
    );
    fight.logged("has no way to #1 Piece, and gets as near as it can");
}

#[test]
fn wholly_inside_an_area_it_spends_what_is_left_within_that() {
    // It is wholly inside at 51, with 7 points left.
    let mut fight = moved(&towards(&[rifles(1)]), &[(45.0, 46.0)]);
    let id = Some(fight[A].members[0]);
    fight.logged("moves to #1 Piece");
    fight.refuses(place(id, (45.0, 58.2)), "0.2 cm of Move too far");
    fight.refuses(place(id, (45.0, 50.5)), "must stay in its piece");
    close(fight.play(place(id, (45.0, 57.9))).pass().at(A, 0).y, 57.9);
    assert_eq!(
        moved(&towards(&[rifles(1)]), &[(45.0, 38.5)]).step(),
        &Step::Write(BLUE),
        "it is not wholly inside"
    );
}

#[test]
fn any_other_piece_is_reached_by_touching_it() {
    let table = Table::of(&[rifles(1)], &[rifles(1)]).block("", (45.0, 60.0), (20.0, 20.0, 5.0));
    let mut fight = moved(&table, &[(45.0, 44.0)]);
    let id = Some(fight[A].members[0]);
    close(fight.at(A, 0).y, 49.0);
    fight.refuses(
        place(id, (45.0, 48.0)),
        "must stay in its piece, or against it",
    );
    close(fight.play(place(id, (51.0, 48.95))).at(A, 0).x, 51.0);
}

#[test]
fn the_others_end_within_the_leaders_discipline_and_may_be_adjusted() {
    let mut fight = moved(&towards(&[rifles(5)]), &[(45.0, 20.0)]);
    close(fight.at(A, 0).y, 32.0);
    for index in 1..5 {
        let start = DVec2::new(45.0 + 2.5 * index as f64, 20.0);
        let end = fight.at(A, index);
        // The gap between the bases counts.
        assert!(
            end.distance(fight.at(A, 0)) - 2.0 <= 7.001 && end.distance(start) <= 12.01,
            "{index} at {end}"
        );
        assert!((0..index).all(|other| fight.at(A, other).distance(end) >= 1.99));
    }
    let [leader, next] = [0, 1].map(|index| Some(fight[A].members[index]));
    fight.refuses(place(leader, (45.0, 31.0)), "cannot be adjusted");
    fight.refuses(place(next, (45.0, 22.9)), "within 7 cm of its leader");
    fight.refuses(place(next, (41.0, 34.0)), "too far");
    close(fight.play(place(next, (45.0, 23.1))).at(A, 1).y, 23.1);
}

#[test]
fn a_move_that_falls_short_ends_as_near_as_it_can_though_the_cheapest_route_is_a_detour() {
    // The cheapest route goes round by (60, 22) for 39 points, against 50 straight through.
    // Straight on, 2 cm of clear ground and 10 points at 6 for 2 cm get further north than 12 cm
    // towards that corner.
    let table = Table::of(&[rifles(1)], &[rifles(1)]).area("", (45.0, 50.0), (90.0, 10.0));
    let fight = moved(
        &table.area("vertical", (44.0, 28.0), (32.0, 12.0)),
        &[(45.0, 20.0)],
    );
    close(fight.at(A, 0).y, 22.0 + 10.0 / 3.0);
}

#[test]
fn a_move_ends_against_a_wall_if_no_place_round_it_is_nearer() {
    let table = towards(&[rifles(1)]).block("", (45.0, 27.0), (40.0, 2.0, 5.0));
    let mut fight = moved(&table, &[(45.0, 20.0)]);
    close(fight.at(A, 0).y, 25.0);
    let before = fight.at(A, 0);
    fight
        .turn(&[(A, [Duty::Move.at(1), HOLD])])
        .logged("can get no nearer to #1 Piece");
    assert_eq!(fight.at(A, 0), before);
}

#[test]
fn a_move_round_a_corner_spends_all_that_is_left_on_getting_nearer() {
    // The piece is a belt across the table. Past the wall, the cheapest route bends west to avoid
    // slow ground.
    let table = Table::of(&[rifles(1)], &[rifles(1)]).area("", (45.0, 60.0), (90.0, 10.0));
    let table = table.block("", (40.0, 23.0), (12.0, 2.0, 5.0)).area(
        "vertical",
        (65.0, 44.0),
        (50.0, 20.0),
    );
    // 3 cm to where the base clears the corner at (46, 22), a quarter circle about that, and the
    // rest due north.
    let fight = moved(&table, &[(43.0, 21.0)]);
    within_a_millimetre(
        fight.at(A, 0).y,
        22.0 + 12.0 - 3.0 - std::f64::consts::FRAC_PI_2,
    );
}

#[track_caller]
fn within_a_millimetre(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 0.1, "{found} is not {expected}");
}

#[test]
fn models_block_movement_unless_they_are_of_the_same_squad() {
    // A gap 3 cm wide, with a model standing in it.
    let end = |blue: &[String]| {
        let table = towards(blue)
            .block("", (21.75, 26.0), (43.5, 2.0, 5.0))
            .block("", (68.25, 26.0), (43.5, 2.0, 5.0));
        moved(&table, &[(45.0, 20.0), (45.0, 26.0)]).at(A, 0).y
    };
    close(end(&[squad(&[model(2, "Vehicle", "")])]), 32.0);
    assert!(end(&[rifles(1), rifles(1)]) < 26.0);
}

#[test]
fn the_ghost_of_a_line_ends_where_the_team_then_does() {
    let table = towards(&[rifles(5)]).area("rough", (40.0, 32.0), (20.0, 10.0));
    let mut fight = table.start(&[(30.0, 20.0)], &[]);
    let orders = (A, [Duty::Move.at(1); 2]);
    let ghost = fight.battle.rehearse().unwrap().carry_out(&line(orders));
    fight.turn(&[orders]).pass().play(Command::Pass);
    assert_eq!(ghost.marches.len(), 5);
    for (id, way) in ghost.marches {
        close(
            way.last()
                .unwrap()
                .plan()
                .distance(fight.battle[id].at.unwrap().plan()),
            0.0,
        );
    }
}

#[test]
fn a_way_that_hugs_a_tall_climbable_piece_ends_beside_it() {
    // Its west side is on x = 45, from 16 to 46. The model starts against its south end, with its
    // base across that line.
    let table = towards(&[rifles(1)]).block("vertical", (55.0, 31.0), (20.0, 30.0, 4.0));
    let end = moved(&table, &[(45.2, 14.9)]).at(A, 0);
    // 12 points, less 1 for stepping clear of the wall and at most 1 that is left over.
    assert!(
        (43.9..=44.01).contains(&end.x) && (24.8..=26.9).contains(&end.y),
        "{end}"
    );
}
