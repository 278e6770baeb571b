//! The four phases, secret tokens, and ties in Initiative.

use sandtable::engine::{GameDisplay, GamePlay, TokenView};
use sandtable::rules::nebula::TokenSlot;

use super::scenario::*;

fn pair() -> Scenario {
    table()
        .blue(unit("Ann", 5, 5).moves(6))
        .orange(unit("Bob", 5, 12).moves(6))
}

fn token_seen(play: &Play, name: &str, viewer: Viewer) -> Option<String> {
    let view = play.game.view(viewer, LengthUnit::Inches);
    view.piece(play.id(name))
        .unwrap()
        .token
        .clone()
        .map(|token| match token {
            TokenView::FaceDown => "face down".into(),
            TokenView::FaceUp(_, name) => name,
        })
}

/// Passes every question of this round, and lists whose they were.
fn turns(play: &mut Play) -> Vec<String> {
    let mut turns = Vec::new();
    while matches!(play.asking(), Ask::Move { .. } | Ask::Attack { .. }) {
        turns.push(play.turn());
        play.pass();
    }
    turns
}

#[test]
fn round_is_assignment_action_combat_end() {
    let mut play = pair().begin();
    play.pass().pass();
    let began = |event: &Event| {
        if let Event::Began { round, phase } = *event {
            Some((round, phase))
        } else {
            None
        }
    };
    let phases: Vec<_> = play.game.events().filter_map(began).collect();
    assert_eq!(
        phases,
        [
            (1, Phase::Action),
            (1, Phase::Combat),
            (1, Phase::End),
            (2, Phase::Assignment)
        ]
    );
}

#[test]
fn each_unit_gets_one_token_from_its_own_card() {
    let play = pair().blue(unit("Cy", 9, 5)).deployed();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| play.id(name));
    assert_eq!(
        play.why_not(Command::Fill(vec![(ann, 0)])),
        "Cy needs a token"
    );
    assert_eq!(
        play.why_not(Command::Fill(vec![(ann, 2), (cy, 0)])),
        "Ann has no such token on its card"
    );
    for extra in [(ann, 1), (bob, 0)] {
        assert!(
            play.why_not(Command::Fill(vec![(ann, 0), (cy, 0), extra]))
                .contains("exactly one token")
        );
    }
}

#[test]
fn token_is_secret_until_it_is_revealed_and_then_removed() {
    let mut play = pair().begin();
    let seen = |play: &Play, name| {
        [
            Viewer::Player(BLUE),
            Viewer::Player(ORANGE),
            Viewer::Everyone,
        ]
        .map(|viewer| token_seen(play, name, viewer))
    };
    assert_eq!(seen(&play, "Ann").map(Option::unwrap), ["Act"; 3]);
    assert_eq!(
        seen(&play, "Bob").map(Option::unwrap),
        ["face down", "Act", "face down"]
    );
    play.pass();
    assert_eq!(seen(&play, "Ann"), [None, None, None]);
}

#[test]
fn tokens_are_fixed_once_both_players_are_done() {
    let play = pair().begin();
    assert_eq!(
        play.refusal(play.tokens(ORANGE, &["Bob"])),
        Refusal::NotAsked
    );
}

#[test]
fn unit_performs_the_token_that_it_was_given() {
    assert_eq!(
        turns(pair().deployed().next_round_without(&["Ann"])),
        ["Bob moves"]
    );
}

#[test]
fn actions_go_from_highest_initiative_and_attacks_from_lowest() {
    let soldier = |name, x: i32, rank| unit(name, x, 5).moves(6).weapon(20, 1).initiative(rank);
    let mut play = table()
        .blue(soldier("Mid", 5, 4))
        .blue(soldier("Slow", 9, 1))
        .orange(soldier("Fast", 13, 7))
        .begin();
    let order = [
        "Fast moves",
        "Mid moves",
        "Slow moves",
        "Slow attacks",
        "Mid attacks",
        "Fast attacks",
    ];
    assert_eq!(turns(&mut play), order);
}

#[test]
fn target_is_chosen_on_reveal_and_an_impossible_action_is_lost() {
    for (y, damage) in [(9, 1), (12, 0)] {
        let zapper = unit("Ann", 5, 5).does(Whom::Enemy(inches(3)), Effect::Damage(1));
        let mut play = table()
            .orange(unit("Bob", 5, 11).moves(6))
            .blue(zapper)
            .begin();
        play.play(to(5, y));
        assert_eq!(
            (play.damage("Bob"), play.logged("the action is lost")),
            (damage, damage == 0)
        );
        assert_eq!(play.piece("Ann").token, TokenSlot::Empty);
    }
}

#[test]
fn unit_makes_one_attack_with_one_of_its_weapons_or_none() {
    let mut play = table()
        .blue(unit("Ann", 5, 5).weapon(12, 1).weapon(9, 3))
        .orange(unit("Bob", 5, 12))
        .begin();
    assert_eq!(play.clone().pass().turn(), "round 2");
    play.play(Command::Choose {
        piece: Some(play.id("Bob")),
        option: 1,
    })
    .roll([1, 1, 1]);
    assert_eq!(play.turn(), "round 2");
}

#[test]
fn end_phase_abilities_go_from_highest_initiative_and_equals_in_squad_order() {
    let healer = |name, x: i32, rank| {
        unit(name, x, 5).initiative(rank).wounded(1).ability(
            When::EndPhase,
            Whom::Itself,
            Effect::Heal(1),
        )
    };
    let mut play = table()
        .blue(healer("Slow", 2, 1))
        .orange(healer("Fast", 6, 7))
        .blue(healer("Equal", 10, 7))
        .begin();
    play.roll([1, 6]);
    let healed = play.who(|event| {
        if let Event::Healed { piece, .. } = *event {
            Some(piece)
        } else {
            None
        }
    });
    assert_eq!(healed, ["Equal", "Fast", "Slow"]);
}

#[test]
fn end_phase_abilities_come_before_the_objective_is_checked() {
    let mut play = table()
        .blue(unit("Ann", 11, 15).ability(When::EndPhase, Whom::Itself, Effect::Move(inches(3))))
        .begin();
    assert!(play.play(to(13, 15)).logged("Blue controls the objective"));
}

#[test]
fn effects_of_a_round_clear_in_its_end_phase() {
    let ann = unit("Ann", 5, 5)
        .does(Whom::Itself, Effect::Change(Stat::Defense, 1))
        .moves(1);
    let mut play = table().blue(ann).begin();
    assert_eq!(play.piece("Ann").defense(), 5);
    assert_eq!(play.pass().piece("Ann").defense(), 4);
}

#[test]
fn what_is_placed_in_an_end_phase_lasts_until_the_next() {
    let ann = unit("Ann", 5, 5).ability(When::EndPhase, Whom::Itself, Effect::Smoke(inches(3)));
    let ann = ann.ability(
        When::EndPhase,
        Whom::Enemy(inches(3)),
        Effect::Change(Stat::Defense, -1),
    );
    let mut play = table()
        .blue(ann)
        .orange(unit("Bob", 9, 5).moves(6))
        .deployed();
    play.next_round().pass().play(Command::Place {
        piece: None,
        at: spot(2, 5, 0),
    });
    assert_eq!(
        (
            play.game.round(),
            play.state().smoke().count(),
            play.piece("Bob").defense()
        ),
        (2, 1, 3)
    );
    play.next_round().play(to(14, 5)).pass();
    assert_eq!(
        (
            play.game.round(),
            play.state().smoke().count(),
            play.piece("Bob").defense()
        ),
        (3, 0, 4)
    );
}

/// At Initiative 3, with something to do in both phases.
fn equal(name: &str, x: i32, damage: u8) -> Recruit {
    unit(name, x, 5)
        .initiative(3)
        .moves(6)
        .weapon(25, 1)
        .wounded(damage)
}

#[test]
fn player_chooses_among_their_own_tied_units_in_both_phases() {
    let mut play = table()
        .blue(equal("Ann", 2, 0))
        .blue(equal("Cy", 6, 1))
        .orange(unit("Bob", 10, 5))
        .begin();
    assert_eq!(play.why_not(play.picking("Bob")), "it is not Bob's turn");
    assert_eq!(turns(play.pick("Ann")), ["Ann moves", "Cy moves"]);
    assert_eq!(turns(play.pick("Cy")), ["Cy attacks", "Ann attacks"]);
}

#[test]
fn between_players_the_more_damaged_unit_goes_first_in_both_phases() {
    let mut play = table()
        .blue(equal("Ann", 2, 1))
        .orange(equal("Bob", 6, 2))
        .begin();
    assert_eq!(
        turns(&mut play),
        ["Bob moves", "Ann moves", "Bob attacks", "Ann attacks"]
    );
}

#[test]
fn equal_damage_is_settled_by_a_roll_off_in_each_phase() {
    let mut play = table()
        .blue(equal("Ann", 2, 1))
        .orange(equal("Bob", 6, 1))
        .begin();
    assert_eq!(
        turns(play.roll([3, 3]).roll([2, 5])),
        ["Bob moves", "Ann moves"]
    );
    assert_eq!(turns(play.roll([5, 2])), ["Ann attacks", "Bob attacks"]);
}

#[test]
fn no_unit_goes_before_a_more_damaged_enemy_of_its_initiative_in_either_phase() {
    let mut play = table()
        .blue(equal("Whole", 6, 0))
        .blue(equal("Hurt", 2, 2))
        .orange(equal("Bob", 10, 1))
        .begin();
    let order = [
        "Hurt moves",
        "Bob moves",
        "Whole moves",
        "Hurt attacks",
        "Bob attacks",
        "Whole attacks",
    ];
    assert_eq!(turns(&mut play), order);
}

#[test]
fn player_chooses_among_the_tied_units_that_may_go_and_the_order_is_worked_out_again() {
    let scenario = table()
        .blue(equal("Hurt", 2, 2))
        .blue(equal("Grazed", 6, 1))
        .blue(equal("Whole", 10, 0));
    let play = scenario.orange(equal("Bob", 14, 1)).begin();
    assert_eq!(
        play.why_not(play.picking("Whole")),
        "it is not Whole's turn"
    );
    assert_eq!(
        turns(play.clone().pick("Grazed"))[..4],
        ["Grazed moves", "Hurt moves", "Bob moves", "Whole moves"]
    );
    let mut play = play.clone();
    assert_eq!(turns(play.pick("Hurt")), ["Hurt moves"]);
    assert_eq!(
        turns(play.roll([6, 1]))[..3],
        ["Grazed moves", "Bob moves", "Whole moves"]
    );
}

#[test]
fn winning_the_roll_off_does_not_put_a_unit_before_a_more_damaged_enemy() {
    let mut play = table()
        .blue(equal("Whole", 6, 0))
        .blue(equal("Hurt", 2, 1))
        .orange(equal("Bob", 10, 1))
        .begin();
    assert_eq!(
        turns(play.roll([6, 1])),
        ["Hurt moves", "Bob moves", "Whole moves"]
    );
}

#[test]
fn a_damaged_unit_that_cannot_attack_does_not_lend_its_place_to_a_friend() {
    let unarmed = unit("Hurt", 2, 5).initiative(3).moves(6).wounded(2);
    let mut play = table()
        .blue(unarmed)
        .blue(equal("Whole", 6, 0))
        .orange(equal("Bob", 10, 1))
        .begin();
    assert_eq!(turns(&mut play)[3..], ["Bob attacks", "Whole attacks"]);
}

#[test]
fn one_roll_off_serves_a_tied_group_for_the_phase() {
    let scenario = table().blue(equal("Ann", 2, 0)).blue(equal("Cy", 6, 0));
    let mut play = scenario
        .orange(equal("Bob", 10, 0))
        .orange(equal("Dee", 14, 0))
        .begin();
    assert_eq!(
        turns(play.roll([1, 2]).pick("Dee")),
        ["Dee moves", "Bob moves"]
    );
    assert_eq!(turns(play.pick("Ann")), ["Ann moves", "Cy moves"]);
    assert_eq!(
        (play.state().phase(), play.asking()),
        (Phase::Combat, &Ask::TieRollOff { initiative: 3 })
    );
}

#[test]
fn each_tied_initiative_has_its_own_roll_off() {
    let scenario = table().blue(equal("Ann", 2, 0)).orange(equal("Bob", 6, 0));
    let mut play = scenario
        .blue(equal("Cy", 10, 0).initiative(2))
        .orange(equal("Dee", 14, 0).initiative(2))
        .begin();
    assert_eq!(turns(play.roll([6, 1])), ["Ann moves", "Bob moves"]);
    assert_eq!(turns(play.roll([1, 6])), ["Dee moves", "Cy moves"]);
}

#[test]
fn tied_units_that_cannot_attack_are_not_asked_about() {
    let mut play = table()
        .blue(unit("Ann", 2, 5).initiative(3))
        .orange(unit("Bob", 9, 5).initiative(3))
        .begin();
    assert_eq!(play.roll([6, 1]).turn(), "round 2");
}

#[test]
fn dead_lose_their_token_and_their_attack() {
    let ann = unit("Ann", 5, 5).does(Whom::Enemy(inches(9)), Effect::Damage(3));
    let play = table()
        .blue(ann)
        .orange(unit("Bob", 9, 5).moves(6).weapon(12, 1))
        .orange(unit("Dee", 25, 5))
        .begin();
    assert_eq!(
        (play.turn(), play.piece("Bob").token),
        ("round 2".into(), TokenSlot::Empty)
    );
    assert!(!play.logged("Bob reveals"));
}

#[test]
fn unit_destroyed_earlier_in_the_combat_phase_does_not_attack() {
    let scenario = table()
        .orange(unit("Bob", 9, 5).weapon(12, 1))
        .orange(unit("Dee", 25, 5));
    let mut play = scenario.blue(unit("Ann", 5, 5).weapon(12, 3)).begin();
    assert_eq!(play.pick("Bob").roll([6, 6, 6]).turn(), "round 2");
}
