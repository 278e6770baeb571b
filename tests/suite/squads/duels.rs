//! The builder's odds of one card against another, with everything that is always on.

use sandtable::content::{Library, Source};
use sandtable::engine::{Duel, Odds};
use sandtable::rules::Rulebooks;

/// The odds of the first card against the second. Each is given without its name.
fn duels(rules: &str, attacker: &str, target: &str) -> Vec<Duel> {
    let cards = format!(r#"(name: "Ann", {attacker}), (name: "Bob", {target})"#);
    let faction = format!(r#"Faction(format: 1, rules: "{rules}", name: "Two", cards: [{cards}])"#);
    let rulebooks = Rulebooks::open(&Library {
        sources: vec![Source::new("two.ron", faction)],
        ..Library::built_in()
    });
    assert_eq!(rulebooks.problems().next(), None);
    let roster = rulebooks.named(Some(rules)).unwrap().roster();
    let [ann, bob] = ["Ann", "Bob"].map(|name| roster.find("Two", name).unwrap().id);
    roster.duel(ann, bob)
}

/// The chance of any damage, in the open and in cover.
#[track_caller]
fn assert_wounds(duel: &Duel, expected: [f64; 2]) {
    let found =
        [&duel.in_the_open, duel.in_cover.as_ref().unwrap()].map(|odds: &Odds| odds.at_least(1));
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(found, expected)| (found - expected).abs() < 1e-12),
        "{found:?}"
    );
}

/// One die at 12", and Defense 4: a half in the open, and a third in cover.
fn unit(ability: &str) -> String {
    let abilities = if ability.is_empty() {
        String::new()
    } else {
        format!(r#"(name: "Knack", when: Always, {ability})"#)
    };
    format!(
        r#"points: 1, base: 1, height: 1, initiative: 1, defense: 4, hit_points: 2, tokens: [(name: "Hold")],
        attacks: [(name: "Gun", range: 12, dice: 1)], abilities: [{abilities}]"#
    )
}

#[test]
fn a_card_that_always_ignores_cover_has_the_same_odds_in_it_and_says_so() {
    assert_wounds(
        &duels("nebula", &unit(""), &unit(""))[0],
        [1.0 / 2.0, 1.0 / 3.0],
    );
    let keen = duels("nebula", &unit("does: [(effect: IgnoreCover)]"), &unit(""));
    assert_wounds(&keen[0], [1.0 / 2.0, 1.0 / 2.0]);
}

#[test]
fn an_ability_with_a_condition_has_odds_with_it_and_without() {
    let perched = duels(
        "nebula",
        &unit("only_if: Above(2), does: [(effect: IgnoreCover)]"),
        &unit(""),
    );
    assert_wounds(&perched[0], [1.0 / 2.0, 1.0 / 3.0]);
    assert_eq!(
        perched[1].weapon,
        "Gun, while it is 2\" or more above the table"
    );
    assert_wounds(&perched[1], [1.0 / 2.0, 1.0 / 2.0]);

    let fresh = duels(
        "nebula",
        &unit(""),
        &unit("only_if: Unhurt, does: [(effect: Change(Defense, 1))]"),
    );
    assert_wounds(&fresh[0], [1.0 / 3.0, 1.0 / 6.0]);
}

#[test]
fn an_aura_counts_if_it_reaches_as_far_as_the_weapon() {
    let aura = |range| {
        unit(&format!(
            "does: [(to: Enemies({range}), effect: Change(Defense, -1))]"
        ))
    };
    assert_wounds(
        &duels("nebula", &aura(12), &unit(""))[0],
        [2.0 / 3.0, 1.0 / 2.0],
    );
    let short = duels("nebula", &aura(11), &unit(""));
    assert_wounds(&short[0], [1.0 / 2.0, 1.0 / 3.0]);
}

#[test]
fn timeline_counts_what_a_machine_has_from_setup() {
    let machine = |abilities: &str| {
        let weapon = r#"(name: "Gun", cost: 1, range: 3, strength: 1)"#;
        format!(
            "is: Machine((start: 1, hit_points: 9, vp: 1, weapons: [{weapon}], abilities: [{abilities}]))"
        )
    };
    let strong = machine(r#"(name: "Pistons", when: Setup, does: [Gain(Strength)])"#);
    let plated = machine(r#"(name: "Plate", when: Setup, does: [Gain(Shield)])"#);
    // A D10 hits on 4, or on 5 in water. With two dice against one Shield, both must hit.
    assert_wounds(
        &duels("timeline", &machine(""), &machine(""))[0],
        [0.7, 0.6],
    );
    let both = duels("timeline", &strong, &plated);
    assert_wounds(&both[0], [0.7 * 0.7, 0.6 * 0.6]);
}

#[test]
fn fireteam_counts_shields_and_weapons_that_ignore_cover() {
    let vehicle = |area: bool, traits: &str| {
        format!(
            r#"is: Squad((size: (1, 1), costs: (rough: 2, vegetation: 2, water: 2, vertical: 2, obstacle: 2),
            stats: (movement: 9, accuracy: 2, evasion: 7, armour: 5, discipline: 7, hit_points: 3),
            models: [(name: "Car", role: Vehicle, count: 1, points: 9, traits: [{traits}],
                weapon: (name: "Gun", band: "20cm", rate: 1, power: 2, area: {area}))]))"#
        )
    };
    // Two shots at full strength. Each hits on 5 and harms on 4; hard cover adds 3 to both.
    let either_shot = |hits: f64, harms: f64| 1.0 - (1.0 - hits * harms).powi(2);
    let plain = vehicle(false, "");
    assert_wounds(
        &duels("fireteam", &plain, &plain)[0],
        [either_shot(0.6, 0.7), either_shot(0.3, 0.4)],
    );
    assert_wounds(
        &duels("fireteam", &vehicle(true, ""), &plain)[0],
        [either_shot(0.6, 0.7); 2],
    );
    let shielded = vehicle(false, r#"Shield(radius: "8cm", evasion: 1, armour: 2)"#);
    assert_wounds(
        &duels("fireteam", &plain, &shielded)[0],
        [either_shot(0.5, 0.5), either_shot(0.2, 0.2)],
    );
}

#[test]
fn outpost_gives_cover_to_a_unit_and_none_to_a_building() {
    let card = |kind: &str| {
        format!(
            r#"is: {kind}, points: 1, cost: (), turns: 1, hit_points: 2, armour: 5, base: 1, height: 1,
            weapon: (name: "Gun", range: 9, shots: 1, skill: 4, damage: 1)"#
        )
    };
    let worker = card("Worker(movement: 5)");
    // It hits half the time. A save needs 5, or 4 in Light Cover.
    assert_wounds(
        &duels("outpost", &worker, &worker)[0],
        [1.0 / 3.0, 1.0 / 4.0],
    );
    assert_eq!(duels("outpost", &worker, &card("Tech"))[0].in_cover, None);
}
