//! What a card's file may say of each effect, how the card then reads, and what is refused.

use std::sync::Arc;

use sandtable::content::Source;
use sandtable::library::{CardProfile, FactionFile};
use sandtable::rules::nebula::Card;

use super::scenario::LengthUnit;

/// Reads a card that has these fields, and a Move token unless they give it tokens.
fn card(fields: &str) -> Result<Card, String> {
    let moving = r#"tokens: [(name: "Move", does: [(effect: Move(6))])],"#;
    let tokens = if fields.starts_with("tokens") {
        ""
    } else {
        moving
    };
    let text = format!(
        r#"Faction(format: 1, name: "Ours", cards: [(name: "Ann", points: 1, base: 1, height: 1,
            initiative: 3, defense: 4, hit_points: 1, {tokens} {fields})])"#
    );
    let file = FactionFile::<Card>::load(&Source::new("ours.ron", text));
    file.map(|mut file| file.cards.remove(0))
        .map_err(|problem| problem.to_string())
}

fn token(action: &str) -> String {
    format!(r#"tokens: [(name: "It", does: [({action})])]"#)
}

fn weapon(fields: &str) -> String {
    format!(r#"attacks: [(name: "It", range: 8, dice: 2, {fields})]"#)
}

fn ability(fields: &str, action: &str) -> String {
    format!(r#"abilities: [(name: "It", {fields}, does: [({action})])]"#)
}

#[test]
fn each_effect_has_its_rules_text() {
    let cases = [
        (
            token(r#"effect: Summon("Imp", 3)"#),
            r#"Summons one Imp within 3"."#,
        ),
        (token("effect: Teleport(8)"), r#"Teleports up to 8"."#),
        (
            token("to: Ally(6), effect: Swap"),
            r#"One ally within 6" swaps places with it."#,
        ),
        (
            token(r#"to: Enemy(6), area: Cone(4), only: Without("Machine"), effect: Pull(2)"#),
            "One enemy in sight without the keyword Machine within 6\", and everyone else without \
             the keyword Machine in a cone 4\" wide at its end, is pulled 2\" closer.",
        ),
        (
            token("effect: React(Move)"),
            "May attack an enemy that ends a move (once a round) this round.",
        ),
        (
            token("effect: Change(Initiative, -2)"),
            "Has -2 Initiative this round.",
        ),
        (
            token("effect: Change(Range, 4), lasts: Battle"),
            r#"Has +4" range for the rest of the battle."#,
        ),
        (
            weapon(
                r#"area: Splash(2), traits: [Pierce(1), Critical("5+", ExtraHit)], uses: 1, per: Round"#,
            ),
            "8\", 2 dice. Also rolls against everyone else within 2\" of the target. Pierces (saves \
             against it need 1 more). Scores two hits on a 5+. (1 use a round.)",
        ),
        (
            weapon(r#"effects: [Keyword("Lit")], on: "6""#),
            r#"8", 2 dice. If a Hit Die shows 6, the target has the keyword Lit this round."#,
        ),
        (
            ability(
                r#"when: Always, only_if: Against("Beast")"#,
                r#"effect: RerollOn(Hits, "1-2")"#,
            ),
            "While fighting an enemy with the keyword Beast: Rerolls Hit Dice that miss on a 1-2.",
        ),
        (
            ability(
                r#"when: DieShows("6")"#,
                "to: Foe, effect: Change(Accuracy, -1)",
            ),
            "After a Hit Die shows 6: The target needs 1 more to hit this round.",
        ),
    ];
    for (fields, text) in cases {
        let sheet = Arc::new(card(&fields).unwrap())
            .face(LengthUnit::Inches)
            .sheet;
        let mut lines = sheet.sections.iter().flat_map(|(_, lines)| lines);
        assert_eq!(lines.find(|line| line.word == "It").unwrap().meaning, text);
    }
}

#[test]
fn an_effect_that_could_not_work_is_refused_with_its_cause() {
    let long_name = format!(r#"effect: Summon("{}", 3)"#, "x".repeat(40));
    let cases = [
        (token("effect: Pull(2)"), "cannot pull itself"),
        (
            token("to: Allies(6), effect: Swap"),
            "swaps places with one ally",
        ),
        (
            token("to: Enemy(6), effect: Teleport(3)"),
            "an enemy cannot be made to move",
        ),
        (token("effect: Teleport(0)"), "above zero"),
        (
            token(r#"to: Ally(6), effect: Summon("Imp", 3)"#),
            "only the unit itself can summon",
        ),
        (token(r#"effect: Summon("", 3)"#), "is missing"),
        (token(&long_name), "too long"),
        (
            token("to: Enemies(6), area: Line(1), effect: Stun"),
            "aimed at one enemy",
        ),
        (
            token(r#"only: With("Beast"), effect: Stun"#),
            "picks among others",
        ),
        (token(r#"effect: RerollOn(Hits, "7")"#), "names no faces"),
        (token("effect: Pierce(0)"), "piercing is 1 to 5"),
        (
            weapon("effects: [Pierce(1)]"),
            "make it one of the weapon's traits",
        ),
        (
            weapon("traits: [Stun]"),
            "a trait changes the weapon's own roll",
        ),
        (weapon(r#"on: "6""#), "no effects for these faces"),
        (weapon("uses: 0"), "at least one use"),
        (weapon("area: Cone(0)"), "above zero"),
        (
            ability("when: Always", r#"to: Enemies(3), effect: Keyword("Lit")"#),
            "cannot give a keyword",
        ),
        (
            ability(
                r#"when: EndPhase, only_if: Against("Beast")"#,
                "effect: Heal(1)",
            ),
            "no foe at this moment",
        ),
        (
            ability(
                r#"when: Always, only_if: Against("Beast")"#,
                "effect: IgnoreTerrain",
            ),
            "the unit's own rolls",
        ),
        (
            ability("when: Destroyed", "to: Foe, effect: Swap"),
            "cannot push, pull or swap",
        ),
        (r#"keywords: ["Beast, Large"]"#.into(), "a comma"),
        (r#"keywords: ["Marked for death"]"#.into(), "with hyphens"),
    ];
    for (fields, cause) in cases {
        let problem = card(&fields).expect_err(&fields);
        assert!(problem.contains(cause), "{problem}");
    }
}
