//! The `easy` bot's mistakes, the reasons that are given for answers, and the count of uses.

use sandtable::engine::{Bot, Bots, Command, Presentation, Rules, SeededRng};
use sandtable::geometry::LengthUnit;
use sandtable::rules::timeline::Action;

use super::fight::*;

fn advice(fight: &Fight, bot: Bot) -> Command {
    fight.battle.advise(bot, &mut SeededRng::for_bot(0, 0))
}

fn motive(fight: &Fight, command: Command) -> Option<String> {
    fight.battle.motive(&fight.battle.check(&command).unwrap())
}

#[test]
fn easy_fires_its_biggest_weapon_whatever_that_costs_in_time() {
    let weapons = r#"(name: "Swift", cost: 1, range: 4, strength: 6), (name: "Slow", cost: 9, range: 4, strength: 7)"#;
    let mut fight = Table::of(&[machine(1, weapons, "")], &[plain(9)]).start("E4 E8");
    fight.go("E5");
    assert_eq!(advice(&fight, Bot::Quick), shoot(B));
    assert_eq!(
        advice(&fight, Bot::Easy),
        Action::Weapon(1).command(Some(B))
    );
}

#[test]
fn easy_hoards_a_card_that_quick_plays() {
    let table = Table::duel().deck(ORANGE, &["Response(on: WasAttacked, does: [Damage(9)])"]);
    let mut fight = table.start("E4 E6");
    fight.play(shoot(B)).pass().roll(&[1, 1, 1, 1]);
    assert_eq!(advice(&fight, Bot::Quick), Command::RESPOND);
    assert_eq!(advice(&fight, Bot::Easy), Command::Pass);
    // A reason for looking at the hand, or for not looking, would tell what it holds.
    assert_eq!(motive(&fight, Command::RESPOND), None);
    assert_eq!(motive(&fight, Command::Pass), None);
}

#[test]
fn the_motive_of_a_move_is_what_it_achieves() {
    let fight = Table::duel().with("B4=0.6").start("E4 E10");
    assert_eq!(
        motive(&fight, fight.to("C4")).unwrap(),
        "to take Objective B4"
    );
    assert_eq!(
        motive(&fight, fight.to("E7")).unwrap(),
        "to bring Orange 0 into range"
    );
    let plan = fight.battle.check(&fight.to("C4")).unwrap();
    let hint = fight.battle.reason(&plan, LengthUnit::Inches);
    assert!(
        hint.starts_with("Advance to C4, to take Objective B4: "),
        "{hint}"
    );
}

#[test]
fn each_action_weapon_and_ability_is_counted_when_it_is_used() {
    let blue = able("Always", "Cheaper(Energize, 2)");
    let mut fight = Table::of(&[blue], &[plain(9)]).start("E4 E8");
    fight
        .go("E5")
        .act(Action::Energize)
        .attack(B, &[1, 1, 1, 1]);
    let uses = fight.battle.summary(fight.events.iter()).uses;
    let counts: Vec<_> = uses.iter().collect();
    let expected = [
        ("Advance", 1),
        ("Attack", 1),
        ("Blue 0: Gun", 1),
        ("Blue 0: Knack", 1),
        ("Dash", 0),
        ("Energize", 1),
        ("Orange 0: Gun", 0),
    ];
    assert_eq!(counts, expected);
}
