//! Changes to Initiative and to range, and limits on a weapon's or an ability's uses.

use sandtable::engine::GameDisplay;
use sandtable::rules::nebula::Period;

use super::scenario::*;

fn ann() -> Recruit {
    unit("Ann", 10, 10)
}

#[test]
fn a_change_of_initiative_reorders_those_yet_to_go_and_gives_nobody_a_second_turn() {
    let ann = ann()
        .initiative(9)
        .weapon(9, 1)
        .does(Whom::Itself, Effect::Change(Stat::Initiative, -8));
    let ann = ann.does(Whom::Ally(inches(9)), Effect::Change(Stat::Initiative, 5));
    let scenario = table()
        .blue(ann)
        .blue(unit("Cy", 10, 13).initiative(2).moves(1));
    let mut play = scenario
        .orange(unit("Bob", 15, 10).initiative(5).moves(1).weapon(9, 1))
        .begin();
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    let ranks: Vec<u8> = view.parts.order.iter().map(|entry| entry.rank).collect();
    assert_eq!(ranks, [7, 5, 1]);
    let turns = [(); 4].map(|()| {
        let turn = play.turn();
        play.pass();
        turn
    });
    assert_eq!(
        turns,
        ["Cy moves", "Bob moves", "Ann attacks", "Bob attacks"]
    );
    assert_eq!(play.piece("Ann").initiative(), 9);
}

#[test]
fn a_change_of_range_moves_the_limit_of_a_gun_and_not_of_a_blade() {
    let reaches = |range: u8, by: i8, x: f64| {
        let ann = ann()
            .weapon(range, 1)
            .always(Effect::Change(Stat::Range, by));
        table().blue(ann).orange(unit("Bob", x, 10)).begin().turn() == "Ann attacks"
    };
    assert!(reaches(6, 3, 20.0) && !reaches(6, 3, 20.01));
    assert!(reaches(6, -2, 15.0) && !reaches(6, -2, 15.01));
    assert!(reaches(6, -9, 12.0) && !reaches(1, 3, 12.01));
}

/// How many attacks Ann makes in each of two rounds, with three on offer in each.
fn shots(per: Period) -> [u8; 2] {
    let ann = ann()
        .weapon(9, 1)
        .always(Effect::ExtraAttack)
        .always(Effect::ExtraAttack);
    let ann = ann.with(|card| (card.attacks[0].uses, card.attacks[0].per) = (Some(2), per));
    let mut play = table().blue(ann).orange(unit("Bob", 15, 10)).deployed();
    [(); 2].map(|()| {
        let mut shots = 0;
        play.next_round();
        while play.turn() == "Ann attacks" {
            play.pick("Bob").roll([1]);
            shots += 1;
        }
        shots
    })
}

#[test]
fn a_weapons_uses_last_the_battle_or_come_back_each_round() {
    assert_eq!(
        [shots(Period::Battle), shots(Period::Round)],
        [[2, 0], [2, 2]]
    );
}

#[test]
fn an_ability_of_one_use_a_round_happens_once_in_each() {
    let jab = |ann: Recruit| ann.does(Whom::Enemy(inches(9)), Effect::Damage(1));
    let bob = unit("Bob", 15, 10).ability(When::Damaged, Whom::Foe, Effect::Damage(1));
    let bob = bob.with(|card| {
        card.hit_points = 9;
        (card.abilities[0].uses, card.abilities[0].per) = (Some(1), Period::Round);
    });
    let mut play = table().blue(jab(jab(ann()))).orange(bob).begin();
    assert_eq!(
        [play.damage("Ann"), play.next_round().damage("Ann")],
        [1, 2]
    );
}
