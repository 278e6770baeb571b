use sandtable::engine::{Awaiting, Command, Presentation, Roll, Rules};
use sandtable::geometry::LengthUnit;
use sandtable::rules::timeline::{Action, Status, Upgrade};

use super::fight::*;

const EVERY_FACE: [u8; 10] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

fn armed(strength: u8, more: &str) -> Table {
    Table::of(
        &[machine(
            1,
            &format!(r#"(name: "Gun", cost: 3, range: 4, strength: {strength}, {more})"#),
            "",
        )],
        &[plain(9)],
    )
}

/// How many of the ten faces hit.
fn hits(table: Table) -> u8 {
    table.start("C3 E3").attack(B, &EVERY_FACE)[B].damage
}

#[test]
fn each_die_of_four_or_more_is_one_damage() {
    assert_eq!(
        Table::duel().start("C3 E3").attack(B, &[3, 4, 1, 8])[B].damage,
        2
    );
    assert_eq!(hits(armed(10, "")), 7);
}

#[test]
fn levels_water_and_debris_change_accuracy() {
    for (cells, expected) in [
        ("C3=1..", 8),
        ("C3=2..", 8),
        ("E3=1..", 6),
        ("C3=0~.", 6),
        ("E3=0%.", 6),
        ("C3=0%. E3=1~.", 4),
    ] {
        assert_eq!(hits(armed(10, "").with(cells)), expected, "{cells}");
    }
}

#[test]
fn a_one_always_misses_and_a_nine_or_ten_always_hits() {
    let aimed = |by: i8| {
        let ability =
            format!(r#"abilities: [(name: "Aim", when: Always, does: [Accuracy({by})])]"#);
        Table::of(
            &[machine(
                1,
                r#"(name: "Gun", cost: 3, range: 4, strength: 10)"#,
                &ability,
            )],
            &[plain(9)],
        )
    };
    assert_eq!([hits(aimed(9)), hits(aimed(-9))], [9, 2]);
}

#[test]
fn a_critical_applies_once_an_attack_even_through_shields() {
    let mut fight = armed(3, "critical: [Damage(2), Inflict(Slow)]").start("C3 E3");
    assert_eq!(fight.clone().attack(B, &[8, 8, 8])[B].statuses, []);
    assert_eq!(fight.clone().attack(B, &[9, 10, 10])[B].damage, 5);
    fight.set(B, "shield", 3).attack(B, &[9, 1, 1]);
    assert_eq!(
        (
            fight[B].damage,
            fight[B].shields(),
            fight[B].has(Status::Slow)
        ),
        (2, 2, true)
    );
}

#[test]
fn a_shield_cancels_one_damage_and_refreshes_at_its_units_next_activation() {
    let mut fight = Table::of(&[plain(1)], &[plain(5)]).start("C3 E3");
    assert_eq!(
        fight.set(B, "shield", 1).attack(B, &[5, 5, 1, 1])[B].damage,
        1
    );
    assert_eq!(fight.pass().attack(B, &[5, 5, 1, 1])[B].damage, 3);
    assert_eq!((fight.pass().active(), fight[B].shields()), (B, 1));
}

#[test]
fn a_strength_upgrade_adds_a_die() {
    assert_eq!(
        Table::duel()
            .start("C3 E3")
            .set(A, "strength", 2)
            .play(shoot(B))
            .battle
            .awaiting(),
        Awaiting::Roll(Roll::d10(6))
    );
}

#[test]
fn fracture_adds_three_to_an_attack_that_deals_three_and_only_then_clears() {
    let mut fight = Table::duel().start("C3 E3");
    assert_eq!(
        (
            fight.mark(B, "Fracture").attack(B, &[5, 5, 1, 1])[B].damage,
            fight[B].has(Status::Fracture)
        ),
        (2, true)
    );
    // Three hits less a Shield deal only two.
    assert_eq!(
        fight.pass().set(B, "shield", 1).attack(B, &[5, 5, 5, 1])[B].damage,
        4
    );
    assert_eq!(
        (
            fight.pass().attack(B, &[5, 5, 5, 1])[B].damage,
            fight[B].has(Status::Fracture)
        ),
        (10, false)
    );
}

#[test]
fn a_fracture_from_a_critical_waits_for_the_next_attack() {
    let mut fight = armed(3, "critical: [Inflict(Fracture)]").start("C3 E3");
    assert_eq!(
        (
            fight.attack(B, &[9, 9, 9])[B].damage,
            fight[B].has(Status::Fracture)
        ),
        (3, true)
    );
}

#[test]
fn disarm_rerolls_the_hits_has_no_critical_and_clears() {
    let mut fight = armed(4, "critical: [Damage(2)]").start("C3 E3");
    assert!(!fight.mark(A, "Disarm").clone().attack(B, &[1; 4])[A].has(Status::Disarm));
    assert_eq!(
        fight.attack(B, &[10, 4, 5, 2]).battle.awaiting(),
        Awaiting::Roll(Roll::d10(3))
    );
    assert_eq!(
        (
            fight.roll(&[10, 3, 4])[B].damage,
            fight[A].has(Status::Disarm)
        ),
        (2, false)
    );
}

#[test]
fn a_target_must_be_an_enemy_in_range() {
    let fight = Table::of(&[plain(1), plain(5)], &[plain(9), plain(9)]).start("C3 C5 H3");
    fight.refuses(shoot(C), "5 hexes away, range 4");
    for target in [B, D] {
        fight.refuses(shoot(target), "no enemy on the board");
    }
}

#[test]
fn an_engaged_units_attack_must_include_an_engaged_enemy() {
    let weapons = format!(r#"{GUN}, (name: "Shell", cost: 3, range: 4, strength: 2, blast: true)"#);
    let table = Table::of(&[machine(1, &weapons, "")], &[plain(9), plain(9)]);
    let fight = table.start("C3 C4 D4");
    fight.refuses(shoot(C), "must include an engaged enemy");
    assert!(
        table
            .with("C4=0.. C3=1..")
            .start("C3 C4 D4")
            .battle
            .check(&shoot(C))
            .is_ok()
    );

    let mut fight = Table::of(&[machine(1, &weapons, "")], &[plain(9), plain(9)]).start("C3 C4 D4");
    fight.play(Action::Weapon(1).command(Some(C))).roll(&[4, 4]);
    assert_eq!([B, C].map(|id| fight[id].damage), [2, 2]);
}

#[test]
fn a_garrison_has_one_hit_point_and_scores_two() {
    let mut fight = Table::duel().with("E3=0.g").start("C3");
    let garrison = fight.token("E3");
    assert_eq!(fight.attack(garrison, &[1, 2, 3, 3]).vp(), [0, 0]);
    assert_eq!(
        (
            fight.pass().attack(garrison, &[1, 2, 3, 4]).vp(),
            fight.battle.hex_of(garrison)
        ),
        ([2, 0], None)
    );
}

#[test]
fn a_defeated_unit_scores_goes_to_reserve_two_spaces_on_and_keeps_energy_and_upgrades() {
    let mut fight = Table::of(&[plain(1)], &[plain(2)]).start("C3 E3");
    fight
        .set(B, "damage", 10)
        .set(B, "energy", 2)
        .set(B, "speed", 1)
        .mark(B, "Disarm")
        .attack(B, &[5; 4]);
    let unit = &fight[B];
    assert_eq!(
        (fight.vp(), unit.at, unit.space, unit.damage, unit.energy),
        ([7, 0], None, 4, 0, 2)
    );
    assert_eq!(
        (&unit.statuses[..], &unit.upgrades[..]),
        (&[][..], &[Upgrade::Speed][..])
    );
    assert_eq!((fight.pass().active(), fight[B].at), (B, Some(hex("K12"))));
    fight.refuses(Command::Pass, "Base");
}

#[test]
fn the_result_tells_a_unit_that_has_returned_from_one_that_is_still_defeated() {
    let fate = |fight: &Fight, piece| {
        let summary = fight.battle.summary(fight.events.iter());
        let part = summary
            .parts
            .iter()
            .find(|part| part.piece == piece)
            .unwrap();
        (part.survived, part.returned)
    };
    let mut fight = Table::of(&[plain(1)], &[plain(2)]).start("C3 E3");
    fight.set(B, "damage", 10).attack(B, &[5; 4]);
    assert_eq!(
        [fate(&fight, A), fate(&fight, B)],
        [(true, false), (false, false)]
    );
    fight.pass().go("K10");
    assert_eq!(fate(&fight, B), (false, true));
}

/// Against every roll of three dice, played out.
#[test]
fn the_odds_are_those_of_the_dice() {
    for status in [None, Some("Fracture")] {
        let mut fight = armed(3, "critical: [Damage(2)]")
            .with("E3=0~.")
            .start("C3 E3");
        if let Some(status) = status {
            fight.mark(B, status);
        }
        fight.set(B, "shield", status.is_none().into());
        let odds = fight
            .battle
            .preview(&fight.battle.check(&shoot(B)).unwrap(), LengthUnit::Inches)
            .odds
            .unwrap()
            .damage
            .0;
        let mut counted = vec![0.0; odds.len()];
        for roll in 0..1000_u16 {
            let faces = [1, 10, 100].map(|place| (roll / place % 10) as u8 + 1);
            counted[usize::from(fight.clone().attack(B, &faces)[B].damage)] += 0.001;
        }
        assert!(
            odds.iter().zip(&counted).all(|(a, b)| (a - b).abs() < 1e-9),
            "{odds:?} {counted:?}"
        );
    }
}
