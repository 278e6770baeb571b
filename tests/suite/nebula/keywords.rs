//! Keywords, and the actions, auras and conditions that name them.

use sandtable::engine::{GameDisplay, GamePlay};
use sandtable::rules::nebula::{Circumstance, Name, Only};

use super::scenario::*;

fn machine() -> Name {
    Name::clipped("Machine")
}

fn robot(name: &str, x: u8, y: u8) -> Recruit {
    unit(name, x, y).with(|card| card.keywords.push(Name::clipped("MACHINE")))
}

fn ann() -> Recruit {
    unit("Ann", 10, 10)
}

fn only_if(unit: Recruit, circumstance: Circumstance) -> Recruit {
    unit.with(|card| card.abilities[0].only_if = Some(circumstance))
}

#[test]
fn an_action_is_narrowed_to_those_with_a_keyword_or_without_it_in_any_letter_case() {
    let hurt = |only| {
        let ann = ann().does(Whom::Enemies(inches(9)), Effect::Damage(1));
        let ann = ann.with(|card| card.tokens[0].does[0].only = Some(only));
        let play = table()
            .blue(ann)
            .orange(robot("Bob", 15, 10))
            .orange(unit("Eve", 10, 15))
            .begin();
        ["Bob", "Eve"].map(|name| play.damage(name))
    };
    assert_eq!(hurt(Only::With(machine())), [1, 0]);
    assert_eq!(hurt(Only::Without(machine())), [0, 1]);
}

#[test]
fn an_aura_for_a_keyword_covers_only_those_and_is_drawn_as_a_ring() {
    let ann = ann().ability(
        When::Always,
        Whom::Allies(inches(4)),
        Effect::Change(Stat::Defense, 1),
    );
    let ann = ann.with(|card| card.abilities[0].does[0].only = Some(Only::With(machine())));
    let play = table()
        .blue(ann)
        .blue(robot("Cy", 10, 13))
        .blue(unit("Di", 10, 7))
        .deployed();
    assert_eq!(["Cy", "Di"].map(|name| play.piece(name).defense()), [5, 4]);
    let view = play.game.view(Viewer::Everyone, LengthUnit::Inches);
    assert_eq!(
        view.piece(play.id("Ann")).unwrap().rings[0].label,
        "Knack 4\""
    );
}

#[test]
fn a_bonus_against_a_keyword_counts_for_attacks_both_ways_and_for_no_other_foe() {
    let hunter = ann().weapon(9, 1).always(Effect::Change(Stat::HitDice, 2));
    let scenario = table().blue(only_if(hunter, Circumstance::Against(machine())));
    let play = scenario
        .orange(robot("Bob", 15, 10))
        .orange(unit("Eve", 10, 15))
        .begin();
    let dice = ["Bob", "Eve"].map(|name| play.clone().pick(name).game.awaiting());
    assert_eq!(dice, [3, 1].map(|dice| Awaiting::Roll(Roll::d6(dice))));

    let damage_from = |bob: Recruit| {
        let wary = only_if(
            ann().always(Effect::Change(Stat::Defense, 1)),
            Circumstance::Against(machine()),
        );
        let mut play = table().blue(wary).orange(bob.weapon(9, 1)).begin();
        play.pick("Ann").roll([4]).damage("Ann")
    };
    assert_eq!(
        [robot("Bob", 15, 10), unit("Bob", 15, 10)].map(damage_from),
        [0, 1]
    );
}

#[test]
fn a_keyword_that_an_effect_gives_counts_for_as_long_as_it_lasts() {
    let ann = ann()
        .weapon(9, 1)
        .does(Whom::Enemy(inches(9)), Effect::Keyword(machine()));
    let ann = ann.ability(When::AfterHit, Whom::Foe, Effect::Damage(1));
    let bob = unit("Bob", 15, 10).with(|card| card.hit_points = 9);
    let mut play = table()
        .blue(only_if(ann, Circumstance::Against(machine())))
        .orange(bob)
        .begin();
    assert_eq!(play.pick("Bob").roll([6]).damage("Bob"), 2);
    assert_eq!(
        play.next_round_without(&["Ann"])
            .pick("Bob")
            .roll([6])
            .damage("Bob"),
        3
    );
}

#[test]
fn being_near_a_keyword_needs_an_ally_that_has_it() {
    let defense = |player, other: Recruit| {
        let ann = robot("Ann", 10, 10).always(Effect::Change(Stat::Defense, 1));
        let ann = only_if(ann, Circumstance::Near(machine(), inches(3)));
        table()
            .blue(ann)
            .player(player, other)
            .deployed()
            .piece("Ann")
            .defense()
    };
    assert_eq!(defense(BLUE, robot("Cy", 14, 10)), 5);
    assert_eq!(defense(BLUE, robot("Cy", 15, 10)), 4);
    assert_eq!(defense(BLUE, unit("Cy", 14, 10)), 4);
    assert_eq!(defense(ORANGE, robot("Cy", 14, 10)), 4);
}
