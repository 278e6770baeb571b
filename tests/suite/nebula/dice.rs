//! Rerolls of some faces, critical faces, piercing and accuracy: what is rolled, and the odds.

use std::sync::Arc;

use sandtable::engine::{GamePlay, Rules};
use sandtable::library::CardProfile;
use sandtable::rules::nebula::{Battle, Bonus, Faces, Rolls, attack_odds_with};

use super::preview_words::words;
use super::scenario::*;
use crate::terminal::Terminal;

fn on(faces: &str) -> Faces {
    faces.parse().unwrap()
}

fn ann(dice: u8, traits: &[Effect]) -> Recruit {
    let ann = unit("Ann", 10, 10).weapon(6, dice);
    ann.with(|card| card.attacks[0].traits = traits.into())
}

/// Defense 4, Resilience 4, and too many Hit Points to be destroyed.
fn bob() -> Recruit {
    let bob = unit("Bob", 15, 10).resilience(4);
    bob.with(|card| card.hit_points = 20)
}

fn duel(ann: Recruit, bob: Recruit) -> Play {
    table().blue(ann).orange(bob).begin()
}

/// One die's rules, written out apart from the program's.
#[derive(Clone, Copy)]
struct Die {
    hits_on: u8,
    saves_on: u8,
    rerolled_hits: &'static [u8],
    rerolled_saves: &'static [u8],
    doubles: &'static [u8],
    unsaved: &'static [u8],
}

const PLAIN: Die = Die {
    hits_on: 4,
    saves_on: 4,
    rerolled_hits: &[],
    rerolled_saves: &[],
    doubles: &[],
    unsaved: &[],
};

impl Die {
    /// The damage from six throws: a Hit Die and two saves, each with the reroll that it may need.
    fn damage(self, [hit, hit_again, save, save_again, other, other_again]: [u8; 6]) -> usize {
        let last = |first: u8, again: u8, needs: u8, rerolled: &[u8]| {
            let is_rerolled = first < needs && rerolled.contains(&first);
            if is_rerolled { again } else { first }
        };
        let face = last(hit, hit_again, self.hits_on, self.rerolled_hits);
        if face < self.hits_on {
            return 0;
        }
        let saves = [(save, save_again), (other, other_again)].into_iter();
        let saves = saves.take(1 + usize::from(self.doubles.contains(&face)));
        let fails = |&(first, again): &(u8, u8)| {
            last(first, again, self.saves_on, self.rerolled_saves) < self.saves_on
        };
        saves
            .filter(|save| self.unsaved.contains(&face) || fails(save))
            .count()
    }

    /// The odds of two such dice, by counting every way that they can fall.
    fn odds_of_two(self) -> [f64; 5] {
        const WAYS: u32 = 6_u32.pow(6);
        let mut one = [0.0; 3];
        for way in 0..WAYS {
            let throws = [0, 1, 2, 3, 4, 5].map(|place| (way / 6_u32.pow(place) % 6 + 1) as u8);
            one[self.damage(throws)] += 1.0 / f64::from(WAYS);
        }
        let mut two = [0.0; 5];
        for (first, second) in (0..3).flat_map(|first| (0..3).map(move |second| (first, second))) {
            two[first + second] += one[first] * one[second];
        }
        two
    }
}

/// The attacker's traits, the target's effects, and the same rules as a [`Die`].
fn cases() -> Vec<(Vec<Effect>, Vec<Effect>, Die)> {
    let extra = |faces| Effect::Critical(on(faces), Bonus::ExtraHit);
    let sure = |faces| Effect::Critical(on(faces), Bonus::NoSave);
    let reroll = |rolls, faces| Effect::RerollOn(rolls, on(faces));
    let accuracy = |by| Effect::Change(Stat::Accuracy, by);
    let die = |change: fn(&mut Die)| {
        let mut die = PLAIN;
        change(&mut die);
        die
    };
    vec![
        (vec![Effect::Pierce(2)], vec![], die(|it| it.saves_on = 6)),
        (vec![Effect::Pierce(3)], vec![], die(|it| it.saves_on = 7)),
        (vec![accuracy(-1)], vec![], die(|it| it.hits_on = 5)),
        (vec![accuracy(4)], vec![], die(|it| it.hits_on = 2)),
        (
            vec![reroll(Rolls::Hits, "1")],
            vec![],
            die(|it| it.rerolled_hits = &[1]),
        ),
        (
            vec![reroll(Rolls::Hits, "3+")],
            vec![],
            die(|it| it.rerolled_hits = &[3]),
        ),
        (
            vec![],
            vec![reroll(Rolls::Saves, "1-2")],
            die(|it| it.rerolled_saves = &[1, 2]),
        ),
        (vec![extra("6")], vec![], die(|it| it.doubles = &[6])),
        (vec![sure("3+")], vec![], die(|it| it.unsaved = &[4, 5, 6])),
        (
            vec![
                extra("5+"),
                sure("6"),
                reroll(Rolls::Hits, "1-2"),
                Effect::Pierce(1),
            ],
            vec![reroll(Rolls::Saves, "1")],
            Die {
                hits_on: 4,
                saves_on: 5,
                rerolled_hits: &[1, 2],
                rerolled_saves: &[1],
                doubles: &[5, 6],
                unsaved: &[6],
            },
        ),
    ]
}

#[track_caller]
fn assert_odds(found: &[f64], expected: [f64; 5]) {
    assert!(found.len() <= expected.len());
    for (damage, expected) in expected.into_iter().enumerate() {
        let chance = found.get(damage).copied().unwrap_or(0.0);
        assert!(
            (chance - expected).abs() < 1e-9,
            "{found:?} at {damage}, for {expected}"
        );
    }
}

#[test]
fn the_preview_the_duel_and_typed_numbers_have_the_odds_that_counting_gives() {
    for (traits, guards, die) in cases() {
        let expected = die.odds_of_two();
        let attacker = ann(2, &traits);
        let target = guards.iter().fold(bob(), |bob, &guard| bob.always(guard));
        let duels = Arc::new(attacker.card.clone()).duel(&Arc::new(target.card.clone()));
        assert_odds(&duels[0].in_the_open.0, expected);

        let play = duel(attacker, target);
        assert_odds(
            &play.preview(play.picking("Bob")).odds.unwrap().damage.0,
            expected,
        );

        let typed = attack_odds_with(2, 4, Some(4), false, &[traits, guards].concat());
        assert_odds(&typed.unwrap().0, expected);
    }
}

/// Adds the chance of each amount of damage to Bob, by playing every roll on the rules.
fn play_every_roll(battle: &Battle, bob: PieceId, chance: f64, odds: &mut [f64; 5]) {
    let Awaiting::Roll(roll) = battle.awaiting() else {
        odds[usize::from(battle[bob].damage)] += chance;
        return;
    };
    let ways = 6_u32.pow(roll.dice.into());
    for way in 0..ways {
        let faces = (0..roll.dice.into()).map(|place| (way / 6_u32.pow(place) % 6 + 1) as u8);
        let mut next = battle.clone();
        next.apply(battle.check(&Command::Roll(faces.collect())).unwrap());
        play_every_roll(&next, bob, chance / f64::from(ways), odds);
    }
}

#[test]
fn the_rolls_of_a_battle_do_damage_as_often_as_its_odds_say() {
    for (traits, guards, _) in cases() {
        let target = guards.iter().fold(bob(), |bob, &guard| bob.always(guard));
        let mut play = duel(ann(1, &traits), target);
        let promised = play.preview(play.picking("Bob")).odds.unwrap().damage;
        play.pick("Bob");
        let mut odds = [0.0; 5];
        play_every_roll(play.state(), play.id("Bob"), 1.0, &mut odds);
        assert_odds(&promised.0, odds);
    }
}

#[test]
fn the_odds_command_takes_each_change_to_the_dice() {
    let terminal = Terminal::new();
    let odds = |flags: &str| -> Vec<f64> {
        let answer = terminal.json(&format!("odds --dice 2 --defense 4 --resilience 4 {flags}"));
        serde_json::from_value(answer["damage"].clone()).unwrap()
    };
    let (.., all) = cases().pop().unwrap();
    let flags = "--extra-hit 5+ --no-save 6 --reroll-hits 1-2 --pierce 1 --reroll-saves 1";
    assert_odds(&odds(flags), all.odds_of_two());
    let sharp = Die {
        hits_on: 3,
        rerolled_hits: &[1, 2],
        ..PLAIN
    };
    assert_odds(&odds("--accuracy 1 --reroll-hits"), sharp.odds_of_two());
    let said = terminal.run("odds --dice 2 --defense 4 --no-save 7");
    assert!(said.err.contains("names no faces"), "{}", said.err);
}

#[test]
fn only_the_named_faces_are_rolled_again_and_only_once() {
    let attacker = ann(4, &[Effect::RerollOn(Rolls::Hits, on("1"))]);
    let mut play = duel(
        attacker,
        bob().always(Effect::RerollOn(Rolls::Saves, on("2"))),
    );
    play.pick("Bob").roll([1, 1, 2, 5]);
    assert_eq!(play.game.awaiting(), Awaiting::Roll(Roll::d6(2)));
    play.roll([1, 4]).roll([2, 3]);
    assert!(play.logged("it rerolls all but 1 of the rest"));
    assert_eq!(
        (play.roll([2]).damage("Bob"), play.turn().as_str()),
        (2, "round 2")
    );
}

#[test]
fn critical_faces_add_a_hit_or_pass_the_save_by() {
    let traits = [
        Effect::Critical(on("5"), Bonus::ExtraHit),
        Effect::Critical(on("6"), Bonus::NoSave),
        Effect::Pierce(1),
    ];
    let mut play = duel(ann(3, &traits), bob());
    assert_eq!(
        play.preview(play.picking("Bob")).odds.unwrap().reasons,
        [
            "4+ to hit: Defense 4; a 5 scores two hits; a 6 allows no save",
            "5+ cancels a hit: Resilience 4, +1 pierced"
        ]
    );
    play.pick("Bob").roll([4, 5, 6]);
    assert!(play.logged("4 hits, 1 with no save"));
    assert_eq!(play.roll([4, 5, 6]).damage("Bob"), 2);
}

#[test]
fn a_weapons_effect_on_a_face_needs_that_face_and_no_damage() {
    let attacker = ann(2, &[]).inflicting(Effect::Stun);
    let mut play = duel(
        attacker.with(|card| card.attacks[0].on = Some(on("6"))),
        bob(),
    );
    // Two dice show no 6 in 25 ways of 36.
    let promise = "31% for a 6 (the target cannot move or attack this round)";
    assert!(words(&play.preview(play.picking("Bob"))).contains(&promise));
    play.pick("Bob");
    assert!(
        play.clone()
            .roll([5, 5])
            .roll([1, 1])
            .who_gained(Effect::Stun)
            .is_empty()
    );
    assert_eq!(
        play.roll([6, 1]).roll([6]).who_gained(Effect::Stun),
        ["Bob"]
    );
    assert_eq!(play.damage("Bob"), 0);
}

#[test]
fn an_ability_on_a_face_happens_once_and_not_for_a_die_that_was_rolled_again() {
    let hot = |traits: &[Effect]| {
        let ann = ann(2, traits).ability(When::DieShows(on("1")), Whom::Itself, Effect::Damage(1));
        duel(ann, bob())
    };
    assert_eq!(hot(&[]).pick("Bob").roll([1, 1]).damage("Ann"), 1);
    assert_eq!(hot(&[]).pick("Bob").roll([2, 3]).damage("Ann"), 0);
    let mut play = hot(&[Effect::RerollOn(Rolls::Hits, on("1"))]);
    assert_eq!(play.pick("Bob").roll([1, 2]).roll([3]).damage("Ann"), 0);
}

#[test]
fn an_ability_that_attacks_again_on_a_face_comes_to_an_end() {
    let ann = ann(1, &[]).ability(When::DieShows(on("1")), Whom::Itself, Effect::Attack);
    let mut play = duel(ann, bob());
    for _ in 0..=30 {
        play.pick("Bob").roll([1]);
    }
    assert!(play.turn() == "round 2" && play.logged("the chain ends"));
}
