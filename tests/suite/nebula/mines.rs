//! Waking mines, their four blasts, and chains.

use MineKind::{Explosive, Smoke, Sticky, Stun};

use super::scenario::*;
use sandtable::engine::GameDisplay;

/// Ann walks from (5, 10) straight at a mine at (15, 10), and wakes it at (12, 10).
fn walker(kind: MineKind) -> Scenario {
    table()
        .objective(spot(28, 2, 0))
        .mine(kind, 15, 10)
        .blue(unit("Ann", 5, 10).moves(20))
}

fn woken(scenario: Scenario) -> Play {
    let mut play = scenario.begin();
    play.play(to(12.5, 10));
    play
}

#[test]
fn mine_wakes_when_a_move_ends_closer_than_two_inches() {
    assert!(
        walker(Smoke)
            .begin()
            .play(to(12.001, 10))
            .gone("Smoke Mine")
    );
}

#[test]
fn exactly_two_inches_from_a_mine_is_safe() {
    assert!(!walker(Smoke).begin().play(to(12, 10)).gone("Smoke Mine"));
    assert!(
        !walker(Smoke)
            .begin()
            .play(via([spot(5, 13, 0), spot(20, 13, 0)]))
            .gone("Smoke Mine")
    );
}

#[test]
fn mine_is_woken_by_a_path_that_only_passes_it() {
    let mut play = walker(Explosive).begin();
    let past = via([spot(5, 12.99, 0), spot(22, 12.99, 0)]);
    assert_eq!(
        play.preview(past.clone()).involved,
        [play.id("Explosive Mine")]
    );
    play.play(past);
    assert_eq!(
        (
            play.gone("Explosive Mine"),
            play.damage("Ann"),
            play.at("Ann")
        ),
        (true, 1, spot(22, 12.99, 0))
    );
}

#[test]
fn height_counts_towards_a_mines_trigger() {
    for (deck, wakes) in [(2.0, false), (1.9, true)] {
        let scenario = table()
            .terrain(block("deck", 2.0..20.0, 8.0..12.0, 1.5..deck))
            .mine(Smoke, 10, 10);
        let mut play = scenario.blue(unit("Ann", 5, 10).up(deck).moves(12)).begin();
        assert_eq!(
            play.play(via([spot(15, 10, deck)])).gone("Smoke Mine"),
            wakes
        );
    }
}

#[test]
fn flyer_wakes_no_mines() {
    let mut play = table()
        .mine(Stun, 10, 10)
        .blue(unit("Ann", 5, 10).moves(9).flying())
        .begin();
    assert!(!play.play(to(11.5, 10)).gone("Stun Mine"));
}

#[test]
fn unit_that_does_not_move_sets_nothing_off() {
    let beside = || {
        table()
            .mine(Smoke, 10, 10)
            .blue(unit("Ann", 8, 10).moves(6))
            .begin()
    };
    assert!(!beside().pass().gone("Smoke Mine") && !beside().play(to(8, 10)).gone("Smoke Mine"));
    assert!(
        beside().play(to(4, 10)).gone("Smoke Mine"),
        "its first step is closer than 2 inches"
    );
}

#[test]
fn either_side_may_attack_a_mine_which_has_defense_6_and_1_hit_point() {
    let scenario = table()
        .mine(Smoke, 10, 10)
        .blue(unit("Ann", 5, 10).weapon(6, 2));
    let mut play = scenario.orange(unit("Bob", 15, 10).weapon(6, 2)).begin();
    assert!(!play.pick("Smoke Mine").roll([5, 5]).gone("Smoke Mine"));
    assert_eq!(
        play.pick("Smoke Mine").roll([6, 1]).exploded(),
        ["Smoke Mine"]
    );
}

/// Blue's In and Orange's Foe at exactly a distance from the mine, and Out a hair further.
fn ringed(kind: MineKind, radius: f64) -> Scenario {
    let scenario = walker(kind)
        .blue(unit("In", 15, 11.0 + radius))
        .orange(unit("Foe", 16.0 + radius, 10));
    scenario.orange(unit("Out", 15, 8.999 - radius))
}

#[test]
fn explosive_mine_does_1_damage_to_both_sides_within_four_inches() {
    let play = woken(ringed(Explosive, 4.0));
    assert_eq!(
        ["Ann", "In", "Foe", "Out"].map(|name| play.damage(name)),
        [1, 1, 1, 0]
    );
}

#[test]
fn sticky_mine_catches_both_sides_within_five_inches() {
    assert_eq!(
        woken(ringed(Sticky, 5.0)).who_gained(Effect::Stuck),
        ["Ann", "In", "Foe"]
    );
}

#[test]
fn stun_mine_catches_both_sides_within_six_inches() {
    assert_eq!(
        woken(ringed(Stun, 6.0)).who_gained(Effect::Stun),
        ["Ann", "In", "Foe"]
    );
}

#[test]
fn stuck_unit_moves_but_cannot_attack_in_this_rounds_combat_phase() {
    let mut play = woken(walker(Sticky).orange(unit("Bob", 19, 10).moves(6).weapon(20, 1)));
    assert_eq!(
        (play.at("Ann"), play.turn()),
        (spot(12.5, 10, 0), "Bob moves".into())
    );
    assert_eq!(play.play(to(24, 10)).turn(), "round 2");
    assert_eq!(play.next_round().pass().pass().turn(), "Bob attacks");
}

#[test]
fn stunned_unit_neither_moves_nor_attacks_for_the_rest_of_the_round() {
    let mut play = woken(walker(Stun).orange(unit("Bob", 19, 10).moves(6).weapon(20, 1)));
    assert_eq!(play.turn(), "round 2");
    assert_eq!(play.next_round().pass().turn(), "Bob moves");
    assert_eq!(play.pass().turn(), "Bob attacks");
}

#[test]
fn in_the_action_phase_sticky_leaves_opportunity_attacks_alone_and_stun_forbids_them() {
    for (kind, radius, turn) in [(Sticky, 5.0, "Bob rolls to hit"), (Stun, 6.0, "round 2")] {
        let scenario = walker(kind)
            .orange(unit("Bob", 16.0 + radius, 10))
            .blue(unit("Cy", 17.5 + radius, 10).moves(6));
        assert_eq!(woken(scenario).play(to(28, 10)).turn(), turn);
    }
}

#[test]
fn stuck_unit_makes_no_opportunity_attack_in_the_combat_phase() {
    // The blast reaches 5" from the mine's edge, and so a base whose centre is at 21.
    for (x, turn) in [(21.0, "round 2"), (21.1, "Bob rolls to hit")] {
        let cy =
            unit("Cy", x + 1.5, 10).ability(When::Combat, Whom::Itself, Effect::Move(inches(6)));
        let mut play = woken(walker(Sticky).orange(unit("Bob", x, 10)).blue(cy));
        assert_eq!(play.state().phase(), Phase::Combat);
        assert_eq!(
            play.preview(to(28, 10)).involved.is_empty(),
            turn == "round 2"
        );
        assert_eq!(play.play(to(28, 10)).turn(), turn);
    }
}

#[test]
fn unit_that_is_stunned_after_its_opportunity_attack_fell_due_does_not_make_it() {
    let ann =
        unit("Ann", 10, 10)
            .moves(6)
            .ability(When::Damaged, Whom::Enemies(inches(2)), Effect::Stun);
    let mut play = table()
        .blue(ann)
        .orange(unit("Bob", 11.5, 10))
        .orange(unit("Dee", 8.5, 10))
        .begin();
    assert_eq!(play.play(to(10, 5)).turn(), "Dee rolls to hit");
    assert_eq!(
        (play.roll([6, 1]).turn(), play.at("Ann")),
        ("round 2".into(), spot(10, 5, 0))
    );
}

#[test]
fn smoke_mine_leaves_a_marker_on_its_spot_until_the_end_phase() {
    let mut play = woken(walker(Smoke).orange(unit("Bob", 15, 15).moves(10)));
    let smoke = play.game.view(Viewer::Everyone, LengthUnit::Inches).smoke;
    assert_eq!(
        smoke
            .iter()
            .map(|smoke| (smoke.at, smoke.diameter))
            .collect::<Vec<_>>(),
        [(spot(15, 10, 0), inches(5))]
    );
    assert_eq!(
        play.play(to(15, 5)).at("Bob"),
        spot(15, 5, 0),
        "walking through smoke is normal"
    );
    assert_eq!(play.state().smoke().count(), 0);
}

#[test]
fn stun_mine_stops_a_unit_mid_move() {
    assert_near(
        walker(Stun).begin().play(to(22, 10)).at("Ann"),
        spot(12, 10, 0),
    );
}

#[test]
fn unit_stunned_on_another_goes_back_to_the_last_legal_spot() {
    assert_near(
        walker(Stun)
            .blue(unit("Cy", 11.8, 10))
            .begin()
            .play(to(22, 10))
            .at("Ann"),
        spot(10.8, 10, 0),
    );
}

#[test]
fn unit_stunned_on_a_wall_goes_back_to_the_last_legal_spot() {
    let scenario = table()
        .terrain(barrier("roof", 0.0..8.0, 3.0))
        .mine(Stun, 10, 10);
    let mut play = scenario.blue(unit("Ann", 5, 10).up(3).moves(12)).begin();
    assert_near(play.play(to(12, 10)).at("Ann"), spot(8, 10, 3));
}

#[test]
fn unit_that_a_mine_destroys_goes_no_further() {
    let scenario = table()
        .mine(Explosive, 10, 10)
        .mine(Stun, 20, 10)
        .blue(unit("Ann", 5, 10).moves(20).wounded(2));
    let mut play = scenario.blue(unit("Cy", 2, 2)).begin();
    assert_eq!(play.play(to(24, 10)).exploded(), ["Explosive Mine"]);
}

#[test]
fn one_move_wakes_each_mine_on_its_way_in_turn() {
    let mut play = walker(Sticky).mine(Smoke, 9, 12).begin();
    assert_eq!(
        play.play(to(22, 10)).exploded(),
        ["Smoke Mine", "Sticky Mine"]
    );
}

#[test]
fn blast_affects_those_in_range_at_that_moment() {
    let mut play = woken(walker(Stun).orange(unit("Bob", 25, 10).moves(9).weapon(9, 1)));
    assert_eq!(play.play(to(17, 10)).turn(), "Bob attacks");
}

#[test]
fn blast_ignores_terrain_and_resilience_and_reaches_flyers_and_turrets() {
    let scenario = walker(Explosive)
        .terrain(barrier("wall", 16.0..17.0, 9.0))
        .turret(ORANGE, unit("Gun", 15, 13));
    let play = woken(
        scenario
            .orange(unit("Bob", 18, 10).resilience(2))
            .orange(unit("Moth", 15, 7).flying()),
    );
    assert_eq!(
        ["Bob", "Moth", "Gun 2"].map(|name| play.damage(name)),
        [1, 1, 1]
    );
    assert_eq!(play.turn(), "round 2");
}

#[test]
fn explosive_blast_sets_off_other_mines_nearest_first() {
    let play = woken(
        walker(Explosive)
            .mine(Sticky, 20, 10)
            .mine(Smoke, 15, 14)
            .mine(Stun, 15, 4.9),
    );
    assert_eq!(
        play.exploded(),
        ["Explosive Mine", "Smoke Mine", "Sticky Mine"]
    );
}

#[test]
fn each_mine_of_a_chain_explodes_once() {
    let play = woken(
        walker(Explosive)
            .mine(Explosive, 18, 10)
            .mine(Explosive, 19, 12)
            .orange(unit("Bob", 22, 10)),
    );
    assert_eq!(
        play.exploded(),
        ["Explosive Mine 1", "Explosive Mine 2", "Explosive Mine 3"]
    );
    assert_eq!((play.damage("Ann"), play.damage("Bob")), (1, 2));
}

#[test]
fn other_blasts_leave_mines_alone() {
    for kind in [Sticky, Smoke, Stun] {
        assert_eq!(
            woken(walker(kind).mine(Explosive, 17, 10)).exploded(),
            [kind.name()]
        );
    }
}

#[test]
fn chain_is_one_effect() {
    let scenario = table()
        .mine(Explosive, 15, 10)
        .mine(Explosive, 19, 10)
        .blue(unit("Ann", 5, 10).moves(9).wounded(2));
    assert_eq!(
        woken(scenario.orange(unit("Bob", 23, 10).wounded(2))).ending(),
        Some(Ending::BothWipedOut)
    );
}

#[test]
fn stunned_unit_goes_back_along_its_path_and_not_across_country() {
    let mut play = walker(Stun).blue(unit("Cy", 11.8, 10)).begin();
    play.play(via([spot(11.5, 5, 0), spot(11.5, 10, 0), spot(18, 10, 0)]));
    let travelled = |event: &Event| {
        if let Event::Travelled { points, .. } = event {
            Some(points.clone())
        } else {
            None
        }
    };
    let back = play.game.events().filter_map(travelled).last().unwrap();
    assert_eq!(back.len(), 3);
    for (got, want) in back.into_iter().zip([
        spot(12, 10, 0),
        spot(11.5, 10, 0),
        spot(11.5, 10.0 - 0.91_f64.sqrt(), 0),
    ]) {
        assert_near(got, want);
    }
}

#[test]
fn unit_stunned_in_mid_fall_is_back_on_the_edge_and_has_not_fallen() {
    let scenario = table()
        .terrain(barrier("roof", 0.0..8.0, 6.0))
        .mine(Stun, 10, 10);
    let mut play = scenario.blue(unit("Ann", 5, 10).up(6).moves(12)).begin();
    assert_eq!(play.play(dropping_to(12, 10)).turn(), "round 2");
    assert_near(play.at("Ann"), spot(8, 10, 6));
}
