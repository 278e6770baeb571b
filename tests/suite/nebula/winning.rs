//! The objective, which is at (15, 15), and every way that a battle ends.

use super::scenario::*;
use sandtable::engine::GamePlay;

fn controller(scenario: Scenario) -> Option<Player> {
    scenario.deployed().state().controller()
}

#[test]
fn unit_within_an_inch_of_the_objective_controls_it() {
    assert_eq!(
        controller(table().orange(unit("Bob", 13, 15))),
        Some(ORANGE)
    );
    assert_eq!(controller(table().orange(unit("Bob", 12.999, 15))), None);
}

#[test]
fn enemy_within_an_inch_of_the_objective_denies_control() {
    let two = || table().blue(unit("Ann", 14, 15)).blue(unit("Cy", 15, 14));
    assert_eq!(controller(two().orange(unit("Bob", 17, 15))), None);
    assert_eq!(
        controller(two().orange(unit("Bob", 17.001, 15))),
        Some(BLUE)
    );
}

#[test]
fn objective_is_not_held_through_a_wall_or_a_floor() {
    assert_eq!(
        controller(
            table()
                .terrain(barrier("wall", 13.9..14.1, 2.0))
                .blue(unit("Ann", 13.2, 15))
        ),
        None
    );
    let deck = block("deck", 10.0..20.0, 10.0..20.0, 0.5..0.8);
    assert_eq!(
        controller(
            table()
                .terrain(deck)
                .objective(spot(15, 15, 0))
                .blue(unit("Ann", 15, 15).up(0.8))
        ),
        None
    );
}

#[test]
fn control_at_two_end_phases_in_a_row_wins() {
    let mut play = table().blue(unit("Ann", 14, 15)).begin();
    assert_eq!(play.ending(), None);
    assert_eq!(play.next_round().ending(), Some(Ending::Objective(BLUE)));
    assert_eq!(
        play.game.awaiting(),
        Awaiting::Nothing { winner: Some(BLUE) }
    );
}

#[test]
fn end_phase_without_control_breaks_the_streak() {
    let mut play = table()
        .blue(unit("Ann", 13, 15))
        .orange(unit("Bob", 20, 15).moves(6))
        .begin();
    play.pass().next_round().play(to(17, 15));
    assert_eq!(play.next_round().play(to(20, 15)).ending(), None);
    assert_eq!(
        play.next_round().pass().ending(),
        Some(Ending::Objective(BLUE))
    );
}

#[test]
fn one_players_control_does_not_count_for_the_other() {
    let mut play = table()
        .blue(unit("Ann", 13, 15).moves(6))
        .orange(unit("Bob", 20, 15).moves(6))
        .begin();
    assert_eq!(
        play.pass()
            .pass()
            .next_round()
            .play(to(9, 15))
            .play(to(17, 15))
            .ending(),
        None
    );
}

#[test]
fn streak_is_the_players_whichever_unit_holds_it() {
    let mut play = table()
        .blue(unit("Ann", 13, 15).moves(6))
        .blue(unit("Cy", 20, 15).moves(6))
        .begin();
    play.pass()
        .pass()
        .next_round()
        .play(to(9, 15))
        .play(to(17, 15));
    assert_eq!(play.ending(), Some(Ending::Objective(BLUE)));
}

#[test]
fn stunned_unit_controls() {
    let bob = unit("Bob", 9, 15).does(Whom::Enemy(inches(6)), Effect::Stun);
    let mut play = table().blue(unit("Ann", 14, 15)).orange(bob).begin();
    assert_eq!(play.next_round().ending(), Some(Ending::Objective(BLUE)));
    assert_eq!(play.who_gained(Effect::Stun), ["Ann", "Ann"]);
}

#[test]
fn wipe_out_wins_as_soon_as_the_current_effect_has_resolved() {
    let ann = unit("Ann", 5, 5)
        .does(Whom::Enemies(inches(6)), Effect::Damage(3))
        .does(Whom::Itself, Effect::Damage(3));
    let play = table()
        .blue(ann)
        .orange(unit("Bob", 9, 5))
        .orange(unit("Dee", 5, 9))
        .begin();
    assert_eq!(
        (play.ending(), play.damage("Ann")),
        (Some(Ending::WipeOut(BLUE)), 0)
    );
}

#[test]
fn both_squads_wiped_out_is_a_draw() {
    let scenario = table()
        .mine(MineKind::Explosive, 8, 5)
        .blue(unit("Ann", 5, 5).weapon(6, 1).wounded(2));
    let mut play = scenario.orange(unit("Bob", 11, 5).wounded(2)).begin();
    assert_eq!(
        play.pick("Explosive Mine").roll([6]).game.awaiting(),
        Awaiting::Nothing { winner: None }
    );
}

/// The round in which a battle ends if every question is passed from here on.
fn idle(play: &mut Play) -> (u16, Ending) {
    loop {
        match *play.asking() {
            Ask::Over(ending) => return (play.game.round(), ending),
            Ask::Tokens(_) => play.next_round(),
            _ => play.pass(),
        };
    }
}

#[test]
fn ten_rounds_with_no_damage_and_no_control_are_a_draw() {
    assert_eq!(idle(&mut table().begin()), (10, Ending::Stalemate));
    let contested = table()
        .blue(unit("Ann", 13, 15))
        .orange(unit("Bob", 17, 15));
    assert_eq!(idle(&mut contested.begin()), (10, Ending::Stalemate));
}

#[test]
fn damage_or_control_starts_the_ten_rounds_again() {
    let mut shot = table()
        .blue(unit("Ann", 5, 5).weapon(6, 1))
        .orange(unit("Bob", 9, 5))
        .begin();
    assert_eq!(
        idle(shot.pass().next_round().pick("Bob").roll([6])),
        (12, Ending::Stalemate)
    );
    let mut held = table().blue(unit("Ann", 13, 15).moves(6)).begin();
    assert_eq!(
        idle(held.pass().next_round().play(to(9, 15))),
        (11, Ending::Stalemate)
    );
}

#[test]
fn either_player_may_concede_at_any_time() {
    for loser in Player::BOTH {
        let mut play = table()
            .blue(unit("Ann", 5, 5).weapon(6, 1))
            .orange(unit("Bob", 9, 5))
            .begin();
        play.pick("Bob").play(Command::Concede(loser));
        assert_eq!(
            play.game.awaiting(),
            Awaiting::Nothing {
                winner: Some(loser.other())
            }
        );
        assert_eq!(
            play.why_not(Command::Concede(loser.other())),
            "the battle is over"
        );
    }
}

#[test]
fn option_ends_the_battle_in_a_draw_at_a_round_limit() {
    let mut play = table().option("rounds", "3").begin();
    assert_eq!(idle(&mut play), (3, Ending::RoundLimit));
    assert_eq!(play.game.awaiting(), Awaiting::Nothing { winner: None });
}

#[test]
fn win_in_the_last_round_stands() {
    let mut play = table()
        .option("rounds", "2")
        .blue(unit("Ann", 14, 15))
        .begin();
    assert_eq!(idle(&mut play), (2, Ending::Objective(BLUE)));
}
