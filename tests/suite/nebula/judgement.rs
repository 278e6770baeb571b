//! What the bots do in positions that have one right answer, and who is credited with what.

use sandtable::engine::{Bot, GameAdvice, GameDisplay, Part};

use super::scenario::*;

/// The same position, answered by each bot that thinks.
fn answered(position: impl Fn() -> Play) -> [Play; 2] {
    [Bot::Quick, Bot::Hard].map(|bot| {
        let mut play = position();
        play.play(play.game.advise(bot).unwrap());
        play
    })
}

#[test]
fn bots_contest_an_objective_that_is_about_to_be_lost() {
    let position = || {
        let mut play = table()
            .blue(unit("Ann", 15, 8).moves(6).weapon(20, 1))
            .orange(unit("Bob", 15, 16))
            .begin();
        play.pass().pass().next_round();
        play
    };
    for play in answered(position) {
        assert!(
            play.at("Ann").plan().distance(spot(15, 15, 0).plan()) <= 2.0,
            "{:?}",
            play.at("Ann")
        );
    }
}

#[test]
fn bots_go_round_a_mine_when_their_move_allows() {
    let position = || {
        table()
            .mine(MineKind::Explosive, 15, 9)
            .blue(unit("Ann", 15, 4).moves(14))
            .begin()
    };
    for play in answered(position) {
        assert!(!play.gone("Explosive Mine") && play.state().controller() == Some(BLUE));
    }
}

#[test]
fn quick_shoots_a_mine_among_enemies_but_not_among_friends() {
    let shooter = || {
        table()
            .mine(MineKind::Explosive, 5, 12)
            .blue(unit("Ann", 5, 3).weapon(8.5, 6))
    };
    let frail = |name, x| unit(name, x, 14).wounded(2);
    let play = shooter()
        .orange(frail("Bob", 4))
        .orange(frail("Cy", 6))
        .begin();
    assert_eq!(
        play.game.advise(Bot::Quick),
        Some(play.picking("Explosive Mine"))
    );
    let play = shooter().blue(frail("Bob", 4)).begin();
    assert_eq!(play.game.advise(Bot::Quick), Some(Command::Pass));
}

#[test]
fn quick_does_not_walk_into_a_free_attack_that_it_is_unlikely_to_survive() {
    let ann = || {
        unit("Ann", 15, 5)
            .moves(3)
            .defense(2)
            .wounded(2)
            .weapon(1, 2)
    };
    let play = table().blue(ann()).orange(unit("Bob", 15, 3.2)).begin();
    let answer = play.game.advise(Bot::Quick).unwrap();
    assert_eq!(play.preview(answer).involved, []);
}

fn part(play: &Play, name: &str) -> Part {
    play.game
        .summary()
        .parts
        .into_iter()
        .find(|part| part.card == name)
        .unwrap()
}

#[test]
fn a_units_part_counts_its_weapon_and_its_poison() {
    let ann = unit("Ann", 5, 5).weapon(9, 3).inflicting(Effect::Poison(1));
    let mut play = table()
        .blue(ann)
        .orange(unit("Bob", 5, 9).resilience(5))
        .orange(unit("Cy", 25, 25))
        .begin();
    play.pick("Bob").roll([4, 6, 5]).roll([1, 5, 2]);

    let ann = part(&play, "Ann");
    let bob = part(&play, "Bob");
    assert_eq!((ann.dealt, ann.kills, ann.survived), (3, 1, true));
    assert_eq!(
        (bob.dealt, bob.survived, bob.fell_at),
        (0, false, Some(spot(5, 9, 0)))
    );
    // Three dice at 4+, and three at 5+.
    let [blue, orange] = play.game.summary().luck.into_pair().unwrap();
    assert_eq!(
        (blue.dice, blue.successes, blue.expected, blue.in_words()),
        (3, 3, 1.5, "lucky")
    );
    assert_eq!(
        (orange.successes, orange.expected, orange.in_words()),
        (1, 1.0, "about even")
    );
}

#[test]
fn whoever_shoots_a_mine_is_credited_with_its_damage_to_enemies_alone() {
    let scenario = table()
        .mine(MineKind::Explosive, 5, 12)
        .blue(unit("Ann", 5, 3).weapon(8.5, 1));
    let mut play = scenario
        .blue(unit("Cy", 7, 12))
        .orange(unit("Bob", 4, 14))
        .begin();
    play.pick("Explosive Mine").roll([6]);
    assert_eq!(
        (
            play.damage("Bob"),
            play.damage("Cy"),
            part(&play, "Ann").dealt
        ),
        (1, 1, 1)
    );
}
