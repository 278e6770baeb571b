//! Abilities: their moments, conditions, uses and durations, and the effects that take time.

use sandtable::engine::{GameDisplay, GamePlay, Input};
use sandtable::rules::nebula::{Circumstance, Duration, Rolls};

use super::scenario::*;

fn ann() -> Recruit {
    unit("Ann", 10, 10)
}

fn bob() -> Recruit {
    unit("Bob", 15, 10)
}

fn duel(ann: Recruit, bob: Recruit) -> Play {
    table().blue(ann).orange(bob).begin()
}

fn lasting(unit: Recruit, lasts: Duration) -> Recruit {
    unit.with(|card| card.tokens[0].does[0].lasts = lasts)
}

#[test]
fn poison_wounds_in_each_end_phase_for_as_long_as_it_lasts() {
    let poisoner = lasting(
        ann().does(Whom::Enemy(inches(6)), Effect::Poison(1)),
        Duration::Rounds(2),
    );
    let mut play = duel(poisoner, bob());
    assert_eq!((play.turn().as_str(), play.damage("Bob")), ("round 2", 1));
    assert_eq!(play.next_round_without(&["Ann"]).damage("Bob"), 2);
    assert_eq!(play.next_round_without(&["Ann"]).damage("Bob"), 2);
}

#[test]
fn only_the_strongest_poison_counts_and_it_comes_before_healing() {
    let poisoner = ann()
        .does(Whom::Enemy(inches(6)), Effect::Poison(1))
        .does(Whom::Enemy(inches(6)), Effect::Poison(2));
    assert_eq!(duel(poisoner, bob()).damage("Bob"), 2);

    let healer = bob()
        .wounded(2)
        .ability(When::EndPhase, Whom::Itself, Effect::Heal(2));
    assert!(
        duel(
            ann().does(Whom::Enemy(inches(6)), Effect::Poison(1)),
            healer
        )
        .gone("Bob")
    );
}

#[test]
fn an_effect_lasts_a_round_or_several_or_the_battle() {
    let defenses = |lasts| {
        let mut play = duel(
            lasting(
                ann().does(Whom::Itself, Effect::Change(Stat::Defense, 1)),
                lasts,
            ),
            bob(),
        );
        [(); 3].map(|()| {
            let at_start_of_round = play.piece("Ann").defense();
            play.next_round_without(&["Ann"]);
            at_start_of_round
        })
    };
    assert_eq!(defenses(Duration::Round), [4, 4, 4]);
    assert_eq!(defenses(Duration::Rounds(3)), [5, 5, 4]);
    assert_eq!(defenses(Duration::Battle), [5, 5, 5]);
}

#[test]
fn a_mine_is_laid_in_range_and_in_sight_and_then_works_like_any() {
    let scenario = table().terrain(block("wall", 8.4..8.6, 5.0..15.0, 0.0..3.0));
    let layer = ann().does(Whom::Itself, Effect::Mine(MineKind::Explosive, inches(6)));
    let mut play = scenario
        .blue(layer)
        .orange(unit("Bob", 10, 24).moves(6))
        .begin();
    let laying = |x: f64, y: f64| Command::Place {
        piece: None,
        at: spot(x, y, 0),
    };
    assert!(!play.allows(laying(10.0, 17.01)));
    assert_eq!(play.why_not(laying(6.0, 10.0)), "hidden by wall");
    play.play(laying(10.0, 17.0)).play(to(10, 19));
    assert_eq!(play.exploded(), ["Explosive Mine"]);
    assert_eq!([play.damage("Ann"), play.damage("Bob")], [0, 1]);
}

#[test]
fn a_reroll_of_hits_throws_the_misses_once_more() {
    let mut play = duel(
        ann().weapon(6, 3).always(Effect::Reroll(Rolls::Hits)),
        bob(),
    );
    // Each die misses only if it fails twice: 1 - 1/4.
    let odds = play.preview(play.picking("Bob")).odds.unwrap().damage;
    assert!((odds.0[3] - 27.0 / 64.0).abs() < 1e-12);
    play.pick("Bob").roll([4, 1, 3]);
    assert_eq!(play.game.awaiting(), Awaiting::Roll(Roll::d6(2)));
    assert_eq!(
        (play.roll([6, 2]).damage("Bob"), play.turn().as_str()),
        (2, "round 2")
    );
}

#[test]
fn a_reroll_of_saves_throws_the_failures_once_more() {
    let mut play = duel(
        ann().weapon(6, 3),
        bob().resilience(5).always(Effect::Reroll(Rolls::Saves)),
    );
    play.pick("Bob").roll([6, 6, 6]).roll([5, 1, 4]);
    assert_eq!(
        (play.roll([6, 4]).damage("Bob"), play.turn().as_str()),
        (1, "round 2")
    );
}

#[test]
fn a_change_of_move_lengthens_or_shortens_every_move() {
    let slowed = |by| {
        duel(
            ann().does(Whom::Enemy(inches(6)), Effect::Change(Stat::Move, by)),
            bob().moves(6),
        )
    };
    assert!(slowed(-2).allows(to(19, 10)) && !slowed(-2).allows(to(19.01, 10)));
    assert!(slowed(3).allows(to(24, 10)) && !slowed(3).allows(to(24.01, 10)));
    assert_eq!(slowed(-7).turn(), "round 2");
}

#[test]
fn everyone_is_both_sides_but_not_the_unit_itself() {
    let scenario = table()
        .blue(ann().does(Whom::Everyone(inches(4)), Effect::Damage(1)))
        .blue(unit("Cy", 10, 13));
    let play = scenario.orange(bob()).orange(unit("Far", 10, 4.99)).begin();
    assert_eq!(
        ["Ann", "Cy", "Bob", "Far"].map(|name| play.damage(name)),
        [0, 1, 1, 0]
    );
}

#[test]
fn an_aura_covers_those_in_range_while_they_stay_and_its_source_lives() {
    let banner = |name, y| {
        unit(name, 10, y).ability(
            When::Always,
            Whom::Allies(inches(3)),
            Effect::Change(Stat::Defense, 1),
        )
    };
    let scenario = table()
        .blue(ann().moves(6))
        .blue(banner("Cy", 14).wounded(2))
        .blue(banner("Di", 6));
    let mut play = scenario.orange(bob().weapon(12, 1)).begin();
    assert_eq!(
        [play.piece("Ann").defense(), play.piece("Cy").defense()],
        [5, 4],
        "two of one name do not add up"
    );
    assert_eq!(play.clone().play(to(6, 10)).piece("Ann").defense(), 4);
    assert_eq!(play.play(to(10, 12)).piece("Ann").defense(), 5);
    assert_eq!(play.pick("Cy").roll([6]).piece("Ann").defense(), 4);
}

#[test]
fn each_condition_switches_an_ability_on_and_off() {
    let defense = |only_if, ann: Recruit| {
        let ann = ann
            .always(Effect::Change(Stat::Defense, 1))
            .with(|card| card.abilities[0].only_if = Some(only_if));
        let scenario = table().terrain(block("roof", 2.0..6.0, 2.0..6.0, 0.0..2.0));
        scenario
            .blue(ann)
            .orange(bob())
            .deployed()
            .piece("Ann")
            .defense()
    };
    let cases = [
        (Circumstance::Wounded, ann().wounded(1), ann()),
        (Circumstance::Unhurt, ann(), ann().wounded(1)),
        (
            Circumstance::Engaged,
            unit("Ann", 13, 10),
            unit("Ann", 12.99, 10),
        ),
        (
            Circumstance::Unengaged,
            unit("Ann", 12.99, 10),
            unit("Ann", 13, 10),
        ),
        (
            Circumstance::AtObjective,
            unit("Ann", 15, 17),
            unit("Ann", 15, 17.01),
        ),
        (
            Circumstance::Above(inches(2)),
            unit("Ann", 4, 4).up(2),
            ann(),
        ),
    ];
    for (only_if, so, not_so) in cases {
        assert_eq!(
            [defense(only_if, so), defense(only_if, not_so)],
            [5, 4],
            "{only_if:?}"
        );
    }
}

#[test]
fn activated_comes_before_the_token_and_combat_before_the_attack() {
    let keen = ann().moves(4).weapon(9, 1).ability(
        When::Activated,
        Whom::Itself,
        Effect::Change(Stat::Move, 2),
    );
    let mut play = duel(
        keen.ability(When::Combat, Whom::Itself, Effect::Change(Stat::HitDice, 2)),
        bob(),
    );
    assert!(play.who_gained(Effect::Change(Stat::HitDice, 2)).is_empty());
    play.play(to(10, 4)).pick("Bob");
    assert_eq!(play.game.awaiting(), Awaiting::Roll(Roll::d6(3)));
}

#[test]
fn after_a_hit_needs_damage_and_reaches_those_near_the_foe() {
    let bomber =
        ann()
            .weapon(6, 1)
            .ability(When::AfterHit, Whom::NearFoe(inches(2)), Effect::Damage(1));
    let scenario = table()
        .blue(bomber)
        .blue(unit("Cy", 15, 7))
        .orange(bob().wounded(2));
    let mut play = scenario
        .orange(unit("Eve", 18, 10))
        .orange(unit("Far", 15, 13.01))
        .begin();
    assert_eq!(play.clone().pick("Bob").roll([3]).damage("Eve"), 0);
    play.pick("Bob").roll([4]);
    assert_eq!(
        ["Bob", "Cy", "Eve", "Far"].map(|name| play.damage(name)),
        [3, 1, 1, 0]
    );
}

#[test]
fn damaged_answers_the_foe_and_destroyed_strikes_from_where_it_fell() {
    let thorny = |wounds| {
        let bob = bob()
            .wounded(wounds)
            .ability(When::Damaged, Whom::Foe, Effect::Damage(1));
        let bob = bob.ability(
            When::Destroyed,
            Whom::Everyone(inches(4)),
            Effect::Damage(2),
        );
        let mut play = table()
            .blue(ann().weapon(6, 1))
            .orange(bob)
            .orange(unit("Eve", 25, 25))
            .begin();
        play.pick("Bob").roll([6]).damage("Ann")
    };
    assert_eq!([thorny(0), thorny(2)], [1, 2]);
}

#[test]
fn the_last_unit_to_fall_ends_the_battle_before_its_ability() {
    let bob = bob()
        .wounded(2)
        .ability(When::Destroyed, Whom::Foe, Effect::Damage(3));
    assert_eq!(
        duel(ann().weapon(6, 1), bob).pick("Bob").roll([6]).ending(),
        Some(Ending::WipeOut(BLUE))
    );
}

#[test]
fn an_ability_with_uses_spends_one_only_when_it_does_something() {
    let healer = ann()
        .ability(When::EndPhase, Whom::Itself, Effect::Heal(1))
        .with(|card| card.abilities[0].uses = Some(1));
    let mut play = table()
        .blue(healer)
        .orange(bob().does(Whom::Enemy(inches(6)), Effect::Damage(1)))
        .deployed();
    assert_eq!(play.next_round_without(&["Bob"]).damage("Ann"), 0);
    assert_eq!(play.next_round().damage("Ann"), 0);
    assert_eq!(play.next_round().damage("Ann"), 1);
}

#[test]
fn a_token_that_is_used_up_cannot_be_given() {
    let scenario = table()
        .blue(ann().with(|card| card.tokens[0].uses = Some(1)))
        .blue(unit("Cy", 5, 5));
    let play = scenario.orange(bob()).begin();
    assert_eq!(
        play.why_not(play.tokens(BLUE, &[])),
        "Ann has used that token up"
    );
    assert!(play.allows(play.tokens(BLUE, &["Ann"])));
}

#[test]
fn abilities_that_set_each_other_off_end_with_a_message() {
    let endless = |unit: Recruit| {
        unit.ability(When::Damaged, Whom::Itself, Effect::Heal(1))
            .ability(When::Damaged, Whom::Foe, Effect::Damage(1))
    };
    let play = duel(
        endless(ann().does(Whom::Enemy(inches(6)), Effect::Damage(1))),
        endless(bob()),
    );
    assert_eq!(play.turn(), "round 2");
    assert_eq!(
        play.game
            .events()
            .filter(|event| **event == Event::ChainCut)
            .count(),
        1
    );
    assert!(play.logged("each other"));
}

#[test]
fn words_pause_play_at_their_moment_and_offer_the_referee() {
    let puller = ann()
        .weapon(6, 1)
        .ability(When::AfterHit, Whom::Itself, Effect::Heal(1));
    let mut play = duel(
        puller.with(|card| card.abilities[0].text = "Pull the target 2\" closer".into()),
        bob(),
    );
    let question = play.pick("Bob").roll([5]).question();
    assert_eq!(
        (question.prompt.as_str(), question.input),
        ("Ann, by hand: Pull the target 2\" closer", Input::Referee)
    );
    play.action(RefereeAction::Move {
        piece: play.id("Bob"),
        to: spot(13, 10, 0),
    });
    assert_eq!(
        (play.pass().at("Bob"), play.turn().as_str()),
        (spot(13, 10, 0), "round 2")
    );
}

#[test]
fn rules_text_comes_from_the_data() {
    let card = ann()
        .ability(When::Damaged, Whom::Enemy(inches(3)), Effect::Poison(2))
        .with(|card| {
            let ability = &mut card.abilities[0];
            ability.uses = Some(2);
            ability.only_if = Some(Circumstance::Engaged);
            ability.does[0].lasts = Duration::Rounds(3);
        });
    let play = duel(card, bob());
    let sheet = play
        .game
        .view(Viewer::Everyone, LengthUnit::Inches)
        .piece(play.id("Ann"))
        .unwrap()
        .sheet
        .clone();
    let text = sheet
        .sections
        .iter()
        .flat_map(|section| &section.1)
        .find(|term| term.word.starts_with("Knack"))
        .unwrap();
    let text = format!("{} {}", text.word, text.meaning).to_lowercase();
    for words in [
        "damaged",
        "hand-to-hand",
        "one enemy in sight within 3\"",
        "2 damage in each end phase",
        "for 3 rounds",
    ] {
        assert!(text.contains(words), "{text}");
    }
}
