use sandtable::engine::Command;
use sandtable::rules::timeline::{Action, Status, Upgrade};

use super::fight::*;

#[test]
fn one_primary_action_is_compulsory_and_only_one_is_allowed() {
    let mut fight = Table::duel().start("C3 E5");
    fight
        .go("D3")
        .refuses(Command::Pass, "Primary Action is still owed");
    fight.act(Action::Energize);
    for command in [
        Action::Energize.command(None),
        Action::Dash.command(None),
        shoot(B),
    ] {
        fight.refuses(command, "has taken its Primary Action");
    }
    assert_eq!((fight[A].energy, fight[A].space), (1, 3));
}

#[test]
fn an_advance_is_three_hexes_free_and_once_before_or_after_but_not_split() {
    let mut before = Table::duel().start("C3 G5");
    let mut after = before.clone();
    assert!(before.reaches("F3") && !before.reaches("G3"));
    assert_eq!(before.go("D3")[A].space, 1);
    before.attack(B, &[1; 4]);
    before.refuses(before.to("E3"), "no Advance left");
    assert_eq!(after.act(Action::Energize).go("F3")[A].at, Some(hex("F3")));
}

#[test]
fn a_dash_is_two_hexes_for_two_and_costs_nothing_until_it_is_made() {
    let mut fight = Table::duel().start("C3 H9");
    assert_eq!(fight.act(Action::Dash).pass()[A].space, 1);
    assert!(fight.act(Action::Dash).reaches("E3") && !fight.reaches("F3"));
    assert_eq!(fight.go("E3").go("H3")[A].space, 3);
}

#[test]
fn a_rescue_takes_an_adjacent_allied_garrison_for_two_vp() {
    let mut fight = Table::duel().with("D3=1.G B3=0.g E3=0.G").start("C3 H9");
    let [near, enemy, far] = ["D3", "B3", "E3"].map(|place| fight.token(place));
    for garrison in [enemy, far] {
        fight.refuses(
            Action::Rescue.command(Some(garrison)),
            "no allied Garrison next",
        );
    }
    fight.play(Action::Rescue.command(Some(near)));
    assert_eq!(
        (fight.vp(), fight[A].space, fight.battle.hex_of(near)),
        ([2, 0], 3, None)
    );
}

#[test]
fn an_action_reduced_to_nothing_is_an_extra_one_once_and_the_primary_is_still_owed() {
    let mut fight =
        Table::of(&[able("Always", "Cheaper(Energize, 2)")], &[plain(9)]).start("C3 E3");
    fight
        .act(Action::Energize)
        .refuses(Command::Pass, "still owed");
    assert_eq!((fight[A].energy, fight[A].space), (1, 1));
    assert_eq!(fight.clone().act(Action::Energize)[A].space, 3);
    fight.attack(B, &[1; 4]).refuses(
        Action::Energize.command(None),
        "has taken its Primary Action",
    );
    // It comes again in the next activation, and after the Primary Action too.
    assert_eq!(
        fight.pass().attack(B, &[1; 4]).act(Action::Energize)[A].space,
        7
    );
}

#[test]
fn an_action_that_is_only_cheaper_is_still_the_primary_one() {
    let mut fight = Table::of(&[able("Always", "Cheaper(Attack, 2)")], &[plain(9)]).start("C3 E3");
    assert_eq!(fight.attack(B, &[1; 4]).pass()[A].space, 2);
}

#[test]
fn a_command_ability_costs_its_energy_and_is_used_once_an_activation() {
    let mut fight =
        Table::of(&[able("Command(energy: 2)", "Repair(3)")], &[plain(9)]).start("C3 H9");
    fight.set(A, "damage", 5).set(A, "energy", 1).refuses(
        Action::Ability(0).command(None),
        "takes 2 Energy, and the unit has 1",
    );
    fight
        .set(A, "energy", 4)
        .act(Action::Ability(0))
        .refuses(Action::Ability(0).command(None), "has been used");
    assert_eq!(
        (fight[A].damage, fight[A].energy, fight[A].space),
        (2, 2, 1)
    );
    assert_eq!(
        (
            fight.wait().act(Action::Ability(0))[A].damage,
            fight[A].energy
        ),
        (0, 1)
    );
}

#[test]
fn an_ability_reaches_only_as_far_as_it_says() {
    let ally = Table::of(
        &[able("Command(to: Ally(2))", "Move(1)"), plain(5), plain(5)],
        &[plain(9)],
    );
    let mut fight = ally.start("C3 E3 F3 H9");
    fight.refuses(Action::Ability(0).command(Some(C)), "3 hexes away, range 2");
    assert!(
        !fight
            .play(Action::Ability(0).command(Some(B)))
            .reaches("G3")
    );
    assert_eq!(fight.go("E4")[B].at, Some(hex("E4")));

    let enemy = Table::of(
        &[able("Command(to: Enemy(3))", "Delay(2), Drain(5)")],
        &[plain(5)],
    );
    enemy
        .clone()
        .with("D3=1..")
        .start("C3 E3")
        .refuses(Action::Ability(0).command(Some(B)), "hidden by D3");
    let mut fight = enemy.start("C3 E3");
    fight
        .set(B, "energy", 2)
        .play(Action::Ability(0).command(Some(B)));
    assert_eq!((fight[B].space, fight[B].energy), (7, 0));
}

#[test]
fn energy_and_upgrades_are_taken_by_ending_a_move_on_them_and_not_by_passing() {
    let mut fight = Table::duel().with("D3=0.E E3=0.U F3=0.E").start("C3 H9");
    assert_eq!((fight.go("F3")[A].energy, fight[A].upgrades.len()), (1, 0));
    let upgrade = fight.token("E3");
    // The bag holds one of each kind.
    assert_eq!(
        fight.act(Action::Dash).go("E3").roll(&[2])[A].upgrades,
        [Upgrade::Speed]
    );
    assert_eq!(
        (
            fight.battle.hex_of(upgrade),
            fight.battle.hex_of(fight.token("D3"))
        ),
        (None, Some(hex("D3")))
    );
}

#[test]
fn speed_adds_to_an_advance_and_not_to_a_dash() {
    let mut fight = Table::duel().start("C3 H9");
    assert!(fight.set(A, "speed", 1).reaches("G3") && !fight.reaches("H3"));
    assert!(!fight.act(Action::Dash).reaches("F3"));
}

#[test]
fn slow_costs_the_next_advance_and_then_clears() {
    let mut fight = Table::of(&[plain(1)], &[plain(2)]).start("C3 H9");
    assert!(fight.mark(B, "Slow")[B].has(Status::Slow));
    assert!(!fight.wait().reaches("G9") && !fight[B].has(Status::Slow));
    assert!(fight.act(Action::Dash).go("G9").pass().wait().reaches("F9"));
}
