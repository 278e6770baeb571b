//! A battle's summary counts each token, ability and general action that was on offer.

use sandtable::engine::Presentation;

use super::scenario::*;

#[test]
fn each_rule_on_offer_is_counted_and_a_mines_smoke_is_nobodys_use() {
    let ann = unit("Ann", 10, 10).moves(6).weapon(9, 1);
    let ann = ann.ability(When::EndPhase, Whom::Itself, Effect::Smoke(inches(3)));
    let scenario = table().mine(MineKind::Smoke, 10, 2).blue(ann);
    let mut play = scenario
        .orange(unit("Bob", 11.5, 10).weapon(1, 1).flying())
        .begin();
    play.play(to(10, 4.9))
        .roll([1, 1])
        .pick("Bob")
        .roll([1])
        .pass();
    assert_eq!(play.exploded().len(), 1);

    let uses = play.state().summary(play.game.events()).uses;
    assert_eq!(
        uses.iter().collect::<Vec<_>>(),
        [
            ("Ann: Act", 1),
            ("Ann: Knack", 1),
            ("Ann: Wait", 0),
            ("Attack a mine", 0),
            ("Bob: Act", 1),
            ("Bob: Wait", 0),
            ("Free attack", 1),
            ("Melee attack", 0),
            ("Move", 1),
            ("Place smoke", 0),
            ("Ranged attack", 1),
        ]
    );
}
