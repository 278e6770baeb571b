//! Fireteam's files: those that are shipped, and faulty ones.

use std::ops::RangeInclusive;

use sandtable::content::{Kind, Library, Source};
use sandtable::engine::{BattleSpec, Fields, SeededRng, SquadList};
use sandtable::geometry::{Base, Length, LengthUnit};
use sandtable::library::FactionFile;
use sandtable::rules::Rulebooks;
use sandtable::rules::fireteam::{Card, Role};

use super::fight::*;
use crate::terminal::Terminal;

fn shipped(kind: Kind) -> Vec<Source> {
    Library::built_in()
        .sources
        .into_iter()
        .filter(|source| source.rules() == "fireteam" && source.kind() == Ok(kind))
        .collect()
}

#[test]
fn each_faction_has_its_squads_an_officer_a_vehicle_and_a_theme() {
    assert_eq!(shipped(Kind::Faction).len(), 4);
    for source in shipped(Kind::Faction) {
        let cards = FactionFile::<Card>::load(&source).unwrap().cards;
        let troops = || cards.iter().filter_map(Card::troop);
        let with = |role: Role| {
            troops().filter(move |troop| troop.models.iter().any(|model| model.role == role))
        };
        assert!(
            with(Role::Nco).count() >= 5
                && with(Role::Nco).filter(|troop| troop.support == 0).count() >= 3,
            "{}",
            source.file
        );
        assert!(with(Role::Nco).all(|troop| {
            (2..=3).contains(
                &troop
                    .models
                    .iter()
                    .filter(|model| model.role == Role::Trooper)
                    .count(),
            )
        }));
        let others = [
            troops().filter(|troop| troop.is_officer()).count(),
            with(Role::Vehicle).count(),
            cards.len() - troops().count(),
        ];
        assert_eq!(others, [1; 3], "{}", source.file);
    }
}

#[test]
fn every_shipped_file_is_faultless_and_each_faction_has_a_platoon_of_each_size() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let rulebook = rulebooks.named(Some("fireteam")).unwrap();
    assert_eq!(
        (rulebook.problems(), rulebook.list(Kind::Map, None).len()),
        (&[][..], 3)
    );
    for source in [Kind::Map, Kind::Faction, Kind::Squad]
        .into_iter()
        .flat_map(shipped)
    {
        let findings = rulebook.check(&source);
        assert!(
            findings.errors.is_empty() && findings.warnings.is_empty(),
            "{findings:?}"
        );
    }
    for points in [250, 500] {
        let spec = BattleSpec {
            options: [("points".into(), points.to_string())].into(),
            ..BattleSpec::default()
        };
        let full = rulebook
            .list(Kind::Squad, Some(&spec))
            .into_iter()
            .filter(|entry| entry.points.unwrap() > points * 9 / 10);
        let mut factions: Vec<String> = full
            .map(|entry| entry.summary.split(',').next().unwrap().into())
            .collect();
        factions.sort();
        assert_eq!(
            factions,
            ["Puppeteers", "Raiders", "Terrans", "The Corporation"]
        );
    }
}

#[test]
fn a_platoon_that_is_filled_at_random_is_legal_and_is_pasted_back() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let roster = rulebooks.named(Some("fireteam")).unwrap().roster();
    for faction in ["Puppeteers", "Raiders", "Terrans", "The Corporation"] {
        let mut platoon = SquadList::new("fireteam");
        roster.fill(&mut platoon, faction, 500, &mut SeededRng::for_bot(1, 0));
        assert_eq!(roster.objections(&platoon, 500), [""; 0]);
    }
    for platoon in roster.squads() {
        let pasted = SquadList::from_chat(&platoon.to_chat(roster), "fireteam", roster).unwrap();
        assert_eq!(
            roster.accounts(&pasted, 500),
            roster.accounts(platoon, 500),
            "{}",
            platoon.name
        );
    }
}

/// Takes every item out of a form.
struct Shredder;

impl Fields for Shredder {
    fn heading(&mut self, _: &str) {}
    fn row(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) {
        contents(self);
    }
    fn item(&mut self, _: &mut dyn FnMut(&mut dyn Fields)) -> bool {
        false
    }
    fn words(&mut self, _: &str) {}
    fn text(&mut self, _: &str, value: &mut String, _: u8) {
        *value = "Own".into();
    }
    fn number(&mut self, _: &str, value: i32, _: RangeInclusive<i32>, _: fn(i32) -> String) -> i32 {
        value
    }
    fn length(&mut self, _: &str, _: &mut Length, _: RangeInclusive<Length>) {}
    fn base(&mut self, _: &str, _: &mut Base, _: RangeInclusive<Length>) {}
    fn millimetres(&mut self, _: &str, _: &mut Length, _: RangeInclusive<Length>) {}
    fn choice(&mut self, _: &str, chosen: usize, _: &[&str]) -> usize {
        chosen
    }
    fn button(&mut self, _: &str) -> bool {
        false
    }
}

#[test]
fn a_card_with_no_models_left_is_shown_but_cannot_be_saved() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let mut draft = rulebooks
        .named(Some("fireteam"))
        .unwrap()
        .roster()
        .new_card("Own");
    draft.fill_in(&mut Shredder);
    assert_eq!(draft.face(LengthUnit::Centimeters).sheet.points, Some(0));
    assert!(
        draft
            .fault()
            .unwrap()
            .contains("at least one kind of model")
    );
}

#[test]
fn a_faulty_card_or_map_is_refused_with_its_cause() {
    let terminal = Terminal::new();
    for (card, words) in [
        (
            troopers(1, "plus: (hit_points: -1)"),
            "Hit points must come to 1 to 40",
        ),
        (troopers(25, ""), "count must be from 0 to 24"),
        (
            troopers(
                1,
                "costs: (rough: 1, vegetation: 2, water: 2, vertical: 2, obstacle: 1)",
            ),
            "2 to 20 Move",
        ),
        (
            squad(&[armed(1, "Trooper", "band: 0, rate: 1, power: 1", "")]),
            "1 to 200 cm",
        ),
        (squad(&[]), "at least one kind of model"),
        (rifles(1).replace("(1, 24)", "(0, 0)"), "least and most"),
    ] {
        terminal.write(
            "own.ron",
            format!(r#"Faction(format: 1, rules: "fireteam", name: "Own", cards: [(name: "X", is: {card})])"#),
        );
        terminal.refuses("check own.ron", words);
    }
    let map = |terrain: &str| {
        let zones =
            r#"(name: "S", from: (0, 0), to: (90, 15)), (name: "N", from: (0, 75), to: (90, 90))"#;
        let head =
            r#"format: 1, rules: "fireteam", name: "Own", units: Centimeters, size: (90, 90)"#;
        terminal.write(
            "own.ron",
            format!("Map({head}, terrain: [{terrain}], zones: [{zones}])"),
        );
    };
    map(r#"(name: "Bog", at: (9, 9, 0), types: ["ruogh"], shape: Box(size: (5, 5, 0.1)))"#);
    terminal.refuses("check own.ron", "did you mean `Rough`");
    map("");
    terminal.refuses("simulate --games 1 --map own.ron", "a battle needs some");
}

#[test]
fn cards_and_maps_are_exported_and_a_spreadsheet_comes_back_the_same() {
    let terminal = Terminal::new();
    terminal.json("export thaw-river --out card.svg");
    assert!(terminal.read("card.svg").contains("Gravel Ford"));
    terminal.json("export raiders --out one.csv");
    terminal.json("import one.csv --rules fireteam --out own.ron");
    terminal.json("export own.ron --out two.csv");
    assert!(
        terminal.read("one.csv") == terminal.read("two.csv")
            && terminal.read("one.csv").contains("Rift Guide")
    );
}

#[test]
fn the_example_files_in_the_manual_are_faultless() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let rulebook = rulebooks.named(Some("fireteam")).unwrap();
    let examples: Vec<&str> = rulebook
        .manual()
        .split("```ron")
        .skip(1)
        .filter_map(|block| block.split("```").next())
        .collect();
    assert_eq!(examples.len(), 3);
    for findings in examples
        .into_iter()
        .map(|text| rulebook.check(&Source::new("example", text)))
    {
        assert!(
            findings.errors.is_empty() && findings.warnings.is_empty(),
            "{findings:?}"
        );
    }
}
