use sandtable::engine::{Awaiting, Command, Player, Presentation, Roll, Rules, Secrets, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::timeline::Action;

use super::fight::*;

const CELLS: &str = "Command(does: [Energy(2)])";
const SPIKE: &str = "Attack((cost: 1, range: 6, strength: 2))";
const PRESS: &str = "Response(on: Attacking, does: [Dice(2)])";
const BRACE: &str = "Response(on: Attacked, does: [Guard(3)])";
const RIPOSTE: &str = "Response(on: WasAttacked, does: [Damage(3)])";
const FENCE: &str = "Response(on: Approached, does: [Damage(2)])";

fn asked(fight: &Fight) -> Option<Player> {
    if let (Awaiting::Decision(player), true) =
        (fight.battle.awaiting(), fight.battle.offers_interrupt())
    {
        Some(player)
    } else {
        None
    }
}

#[test]
fn a_player_may_play_one_card_in_an_activation() {
    let mut fight = Table::duel().deck(BLUE, &[CELLS; 4]).start("C3 H9");
    fight
        .act(Action::Hand)
        .refuses(Command::option(3), "not in the hand");
    fight
        .pass()
        .card(0, None)
        .refuses(Action::Hand.command(None), "only one Tactics card");
    assert_eq!(
        (fight[A].energy, fight[A].space, fight.hand(BLUE)),
        (2, 1, 2)
    );
    fight
        .wait()
        .act(Action::Hand)
        .refuses(Command::option(0), "not in the hand");
}

#[test]
fn an_attack_card_replaces_the_weapon_and_is_the_primary_action() {
    let mut fight = Table::duel().deck(BLUE, &[SPIKE]).start("C3 I3");
    fight
        .clone()
        .act(Action::Energize)
        .act(Action::Hand)
        .refuses(Command::piece(B), "has taken its Primary Action");
    assert_eq!(
        (
            fight.card(0, Some(B)).roll(&[4, 4]).pass()[B].damage,
            fight[A].space
        ),
        (2, 2)
    );
}

#[test]
fn a_command_changes_the_next_attack_only() {
    let mut fight = Table::duel()
        .deck(BLUE, &["Command(does: [Dice(2), Cheaper(Attack, 3)])"])
        .start("C3 E3");
    fight
        .card(0, None)
        .attack(B, &[1; 6])
        .refuses(Command::Pass, "still owed");
    assert_eq!(fight.attack(B, &[1; 4])[A].space, 4);
}

#[test]
fn a_card_is_played_only_at_its_timing() {
    let mut fight = Table::duel()
        .deck(BLUE, &[PRESS, CELLS, BRACE])
        .start("C3 E3");
    fight
        .act(Action::Hand)
        .refuses(Command::piece(A), "not its trigger");
    fight
        .pass()
        .play(shoot(B))
        .play(Command::RESPOND)
        .refuses(Command::option(1), "no Response");
    fight.refuses(
        Command::Choose {
            piece: Some(A),
            option: 2,
        },
        "not its trigger",
    );
}

#[test]
fn the_attacker_responds_first_and_then_the_target_on_its_opponents_activation() {
    let mut fight = Table::duel()
        .deck(BLUE, &[PRESS])
        .deck(ORANGE, &[BRACE, RIPOSTE])
        .start("C3 E3");
    assert_eq!(asked(fight.play(shoot(B))), Some(BLUE));
    assert_eq!(asked(fight.card(0, Some(A))), Some(ORANGE));
    assert_eq!(
        fight.card(0, Some(B)).battle.awaiting(),
        Awaiting::Roll(Roll::d10(6))
    );
    // Each has played its one card, so nobody is asked after the damage.
    assert_eq!((fight.roll(&[5; 6])[B].damage, asked(&fight)), (3, None));
}

#[test]
fn a_player_is_asked_at_each_trigger_whatever_their_hand_holds_unless_it_is_empty() {
    let chances = |deck: &[&str]| {
        let mut fight = Table::duel().deck(ORANGE, deck).start("C3 E3");
        let mut put = Vec::new();
        for command in [fight.to("D3"), shoot(B), Command::Roll(vec![1; 4])] {
            fight.play(command);
            while asked(&fight).is_some() {
                put.push(
                    fight
                        .battle
                        .question(LengthUnit::Inches, Some(Command::RESPOND)),
                );
                fight.pass();
            }
        }
        put
    };
    assert_eq!(chances(&[CELLS]).len(), 3);
    assert_eq!(chances(&[CELLS]), chances(&[BRACE]));
    assert_eq!(chances(&[]), []);
}

#[test]
fn a_unit_that_is_defeated_in_its_own_activation_ends_it_and_contests_nothing() {
    let mut fight = Table::of(&[plain(1)], &[plain(2)])
        .with("C4=0.6")
        .deck(ORANGE, &[RIPOSTE])
        .start("C3 G3");
    fight
        .set(A, "damage", 9)
        .play(shoot(B))
        .pass()
        .roll(&[1; 4])
        .card(0, Some(B));
    assert_eq!(
        (
            fight.vp(),
            fight[A].space,
            fight.active(),
            fight.holder("C4")
        ),
        ([0, 7], 6, B, None)
    );
}

#[test]
fn an_attacker_that_is_defeated_before_the_dice_rolls_none() {
    let mut fight = Table::of(&[plain(1)], &[plain(2)])
        .deck(ORANGE, &["Response(on: Attacked, does: [Damage(3)])"])
        .start("C3 G3");
    fight.set(A, "damage", 9).play(shoot(B)).card(0, Some(B));
    assert_eq!(
        (fight.battle.awaiting(), fight.active(), fight[B].damage),
        (Awaiting::Decision(ORANGE), B, 0)
    );
}

#[test]
fn ending_a_move_next_to_an_enemy_is_a_trigger_and_shields_cancel_a_cards_damage() {
    let mut fight = Table::duel().deck(ORANGE, &[FENCE]).start("C3 G3");
    assert_eq!(asked(fight.set(A, "shield", 1).go("E3")), None);
    assert_eq!(
        fight.act(Action::Dash).go("F3").card(0, Some(B))[A].damage,
        1
    );
}

#[test]
fn a_hand_is_seen_only_by_its_player_and_what_is_highlighted_does_not_depend_on_it() {
    let holding = |cards: &[&str]| Table::duel().deck(BLUE, cards).start("C3 I3").battle;
    let strong = holding(&["Attack((cost: 1, range: 6, strength: 20))"]);
    let weak = holding(&[BRACE]);
    for viewer in [Viewer::Everyone, Viewer::Player(ORANGE)] {
        assert_eq!(strong.known_to(viewer), weak.known_to(viewer));
    }
    assert_eq!(
        strong
            .known_to(Viewer::Player(BLUE))
            .view(LengthUnit::Inches)
            .parts
            .hands
            .unwrap()[0]
            .cards
            .len(),
        1
    );
    assert_eq!(
        strong.question(LengthUnit::Inches, Some(Command::RESPOND)),
        weak.question(LengthUnit::Inches, Some(Command::Pass))
    );
}
