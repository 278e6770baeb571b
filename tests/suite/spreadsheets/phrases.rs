//! Nebula's effects as people type them in a cell, and as they are written back.

use sandtable::content::Source;
use sandtable::library::FactionFile;
use sandtable::rules::nebula::Card;

use super::refusal;
use crate::terminal::Terminal;

const HEADINGS: &str = "Name,Pts,Init,Def,HP,Base,Height,Keywords,Weapon,Range,Dice,Weapon uses,Weapon traits,\
    Weapon effects,Token,Token effects,Ability,When,Only if,Ability uses,Ability effects";

fn sheet(keywords: &str, weapon: &str, token: &str, ability: &str) -> String {
    format!("{HEADINGS}\nAnn,1,3,4,1,1,1,{keywords},{weapon},{token},{ability}\n")
}

fn with_token(effects: &str) -> String {
    sheet("", ",,,,,", &format!("It,{effects}"), ",,,,")
}

/// `cells` are the weapon's uses, traits and effects.
fn with_weapon(cells: &str) -> String {
    sheet("", &format!("It,8,2,{cells}"), ",", ",,,,")
}

/// `cells` are the ability's moment, condition, uses and effects.
fn with_ability(cells: &str) -> String {
    sheet("", ",,,,,", ",", &format!("It,{cells}"))
}

/// Checks that a sheet gives a card with these fields, and gives it again once it has been exported.
#[track_caller]
fn assert_gives(sheet: &str, fields: &str) {
    let hold = r#"tokens: [(name: "Hold")],"#;
    let tokens = if fields.starts_with("tokens") {
        ""
    } else {
        hold
    };
    let expected = format!(
        r#"Faction(format: 1, name: "Ours", cards: [(name: "Ann", points: 1, base: 1, height: 1,
            initiative: 3, defense: 4, hit_points: 1, {tokens} {fields})])"#
    );
    let cards = |text| {
        FactionFile::<Card>::load(&Source::new("ours.ron", text))
            .unwrap()
            .cards
    };
    let terminal = Terminal::new();
    terminal.write("Ours.csv", sheet);
    terminal.json("import Ours.csv --out ours.ron");
    assert_eq!(cards(terminal.read("ours.ron")), cards(expected.clone()));
    terminal.json("export ours.ron --out again.csv");
    terminal.json("import again.csv --out again.ron");
    assert_eq!(cards(terminal.read("again.ron")), cards(expected));
}

#[test]
fn a_tokens_effects_are_read_in_any_order_of_their_parts() {
    let typed = "SUMMON Bringer to War 2 within 3in; teleport 8; swap places with an ally within 6; \
        Pull 2 to one enemy within 6 in a cone without the keyword Heavy Machine; \
        -1 to hit for 2 rounds to one enemy within 6 with splash 1½; overwatch; \
        Gain keyword: Übermut for the battle; +2 init; range -3; \
        stun to an enemy within 9 in a 2 wide line; re-roll 1s to hit; reroll saves of 1 or 2";
    let does = r#"(effect: Summon("Bringer to War 2", 3)), (effect: Teleport(8)), (to: Ally(6), effect: Swap),
        (to: Enemy(6), area: Cone(4), only: Without("Heavy Machine"), effect: Pull(2)),
        (to: Enemy(6), area: Splash(1.5), effect: Change(Accuracy, -1), lasts: Rounds(2)), (effect: React(Move)),
        (effect: Keyword("Übermut"), lasts: Battle), (effect: Change(Initiative, 2)), (effect: Change(Range, -3)),
        (to: Enemy(9), area: Line(2), effect: Stun), (effect: RerollOn(Hits, "1")), (effect: RerollOn(Saves, "1-2"))"#;
    assert_gives(
        &with_token(typed),
        &format!(r#"tokens: [(name: "It", does: [{does}])]"#),
    );
}

#[test]
fn a_weapons_traits_may_also_stand_among_its_effects() {
    let weapon = r#"attacks: [(name: "It", range: 8, dice: 2, uses: 1, per: Round, area: Splash(2),
        traits: [IgnoreCover, Pierce(1), Critical("5+", ExtraHit), Critical("6", NoSave)],
        effects: [Poison(1)], lasts: Rounds(2), on: "6")]"#;
    let traits = "Blast 2; AP -1; extra hit on a 5 or more; no save on 6s";
    let poison = "Poison 1 for 2 rounds on a 6";
    assert_gives(
        &with_weapon(&format!("once per round,Ignore cover; {traits},{poison}")),
        weapon,
    );
    assert_gives(
        &with_weapon(&format!("1/round,Ignore cover,{traits}; {poison}")),
        weapon,
    );
}

#[test]
fn keywords_moments_and_conditions_are_read() {
    let keywords = sheet("\"Beast, Heavy Armour\"", ",,,,,", ",", ",,,,");
    assert_gives(&keywords, r#"keywords: ["Beast", "Heavy Armour"]"#);
    assert_gives(
        &with_ability("On a 5+,vs. Beast,2 per round,Stuck to the foe"),
        r#"abilities: [(name: "It", when: DieShows("5+"), only_if: Against("Beast"), uses: 2, per: Round,
            does: [(to: Foe, effect: Stuck)])]"#,
    );
    assert_gives(
        &with_ability(
            "Always,within 6 of keyword Leader,,Return fire to allies within 3 with keyword Beast",
        ),
        r#"abilities: [(name: "It", when: Always, only_if: Near("Leader", 6),
            does: [(to: Allies(3), only: With("Beast"), effect: React(Attack))])]"#,
    );
}

#[test]
fn a_phrase_that_could_be_misread_is_refused() {
    let cases = [
        (with_token("Summon Imp"), "needs a range"),
        (
            with_token("Heal 1 to allies within 4 with wounds"),
            "means nothing here",
        ),
        (
            with_token("Stun to one enemy within 6 to one ally within 3"),
            "says again",
        ),
        (with_token("Reroll hits on 1 or 3"), "names no faces"),
        (with_weapon(",Cone 8,"), "a length or a width"),
        (with_weapon(",Cone; Line,"), "one splash, cone or line"),
        (with_weapon(",Stun,"), "a trait changes"),
        (with_weapon(",,Stun on 6; Push 2"), "the same faces"),
        (with_weapon("2 per turn,,"), "is no limit"),
        (
            with_ability("End Phase,Against Beast,,Heal 1"),
            "no foe at this moment",
        ),
        (
            with_ability("Always,Within 6 of the objective,,Fly"),
            "needs the word keyword",
        ),
        (with_ability("6,,,Heal 1"), "is none of"),
        (
            with_ability("After a Hit Die shows,,,Heal 1"),
            "needs a face",
        ),
    ];
    for (sheet, cause) in cases {
        let said = refusal(sheet);
        assert!(said.contains(cause), "{said}");
    }
}
