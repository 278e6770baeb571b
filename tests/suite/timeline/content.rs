//! Timeline's files, through the real program.

use sandtable::content::{Footing, Library, Map, Symmetry};
use sandtable::editor::{Brush, Document, Edit};
use sandtable::engine::{SeededRng, SquadList};
use sandtable::rules::Rulebooks;

use super::fight::hex;
use crate::terminal::Terminal;

fn squad(terminal: &Terminal, machines: &[&str], tactics: &[&str]) {
    let picks = machines.iter().map(|name| format!(r#"(card: "{name}"),"#));
    let picks: String = picks
        .chain(
            tactics
                .iter()
                .map(|name| format!(r#"(card: "{name}", faction: "Field Tactics"),"#)),
        )
        .collect();
    terminal.write(
        "own.ron",
        format!(r#"Squad(format: 1, rules: "timeline", name: "Own", faction: "Meridian Wing", units: [{picks}])"#),
    );
}

#[test]
fn ten_machines_eighteen_tactics_and_three_scenarios_are_shipped() {
    let terminal = Terminal::new();
    let cards = terminal.json("list factions --rules timeline")["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|faction| faction["cards"].as_u64().unwrap())
        .collect::<Vec<_>>();
    assert_eq!(cards, [5, 5, 18]);
    assert_eq!(
        terminal.json("list maps --rules timeline")["items"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn an_illegal_squad_or_deck_is_refused_with_every_reason() {
    let terminal = Terminal::new();
    squad(
        &terminal,
        &["Heron", "Kestrel"],
        &["Brace", "Redline", "Brace"],
    );
    for reason in [
        "needs 3 machines, and has 2",
        "deck of 9 Tactics cards, and has 3",
        "Brace 2 times",
    ] {
        terminal.refuses("simulate --games 1 --squads own.ron,own.ron", reason);
    }
    assert_eq!(
        terminal.json("simulate --games 1 --squads own.ron,own.ron --option any-squad=on")["games"],
        1
    );
    squad(&terminal, &[], &["Brace"]);
    terminal.refuses(
        "simulate --games 1 --squads own.ron,own.ron --option any-squad=on",
        "1 to 8 machines",
    );
}

#[test]
fn content_of_another_rule_set_is_refused_and_the_rules_follow_the_content() {
    let terminal = Terminal::new();
    terminal.refuses(
        "simulate --games 1 --rules timeline --map viaduct",
        "viaduct is a Nebula map, and this is a Timeline battle",
    );
    terminal.refuses(
        "simulate --games 1 --map viaduct --squads dawn-flight,dock-crew",
        "is a Timeline squad",
    );
    squad(&terminal, &["Heron"], &[]);
    terminal.refuses(
        "simulate --games 1 --rules nebula --squads own.ron,own.ron",
        "own.ron is a Timeline squad",
    );
    assert_eq!(
        terminal.json("simulate --games 2 --map glass-mesa")["mean_rounds"],
        2.0
    );
}

#[test]
fn a_faulty_scenario_is_refused_at_its_row() {
    let terminal = Terminal::new();
    let write = |row: &str| {
        let head = r#"Map(format: 1, name: "Own", rules: "timeline", units: Inches, size: (7, 6), terrain: [], hexes: ["#;
        terminal.write("own.ron", format!("{head}\n\"0.b 0.. 0..\",\n\"{row}\"])"));
    };
    for (row, words) in [
        ("0.B 0..", "2 hexes, and the first has 3"),
        ("0.B 3.. 0..", "`3..` is no hex"),
        ("0.B 0.Z 0..", "`Z` in B1"),
        ("0#B 0.. 0..", "A1 is impassable"),
    ] {
        write(row);
        terminal.refuses("check own.ron", words);
        terminal.refuses("check own.ron", "own.ron, line 3");
    }
    write("0.. 0.. 0..");
    terminal.refuses(
        "simulate --games 1 --map own.ron",
        "the first player has no Base",
    );
}

#[test]
fn a_card_whose_effect_means_nothing_there_is_refused() {
    let terminal = Terminal::new();
    for (card, words) in [
        ("Command(does: [Damage(1)])", "needs an enemy"),
        (
            "Response(on: Attacked, does: [Move(1)])",
            "nothing may move",
        ),
        (
            "Attack((cost: 0, range: 1, strength: 1))",
            "cost must be from 1",
        ),
    ] {
        terminal.write(
            "own.ron",
            format!(r#"Faction(format: 1, rules: "timeline", name: "Own", cards: [(name: "X", is: Tactic({card}))])"#),
        );
        terminal.refuses("check own.ron", words);
    }
}

#[test]
fn cards_and_boards_are_exported_and_a_spreadsheet_comes_back_the_same() {
    let terminal = Terminal::new();
    assert_eq!(
        terminal.json("export broken-dam --out card.svg")["pages"],
        2
    );
    assert!(
        ["M16", "Objective, 7 VP", "Water"]
            .iter()
            .all(|words| terminal.read("card.svg").contains(words))
    );
    terminal.json("export dawn-flight --out cards.svg");
    assert!(terminal.read("cards.svg").contains("Snap Shot"));
    terminal.json("export foundry-league --out one.csv");
    terminal.json("import one.csv --rules timeline --out own.ron");
    terminal.json("export own.ron --out two.csv");
    assert!(
        terminal.read("one.csv") == terminal.read("two.csv")
            && terminal.read("one.csv").contains("Siege Mortar")
    );
}

#[test]
fn a_squad_that_is_filled_at_random_is_legal_and_is_pasted_back() {
    let rulebooks = Rulebooks::open(&Library::built_in());
    let roster = rulebooks.named(Some("timeline")).unwrap().roster();
    let mut squad = SquadList::new("timeline");
    roster.fill(&mut squad, "", 5, &mut SeededRng::for_bot(1, 0));
    assert_eq!((squad.models(), roster.objections(&squad, 5)), (14, vec![]));
    assert_eq!(
        SquadList::from_chat(&squad.to_chat(roster), "timeline", roster)
            .unwrap()
            .units,
        squad.units
    );
}

#[test]
fn painting_follows_the_symmetry_and_gives_the_other_side_its_own_marker() {
    let map_rules = Rulebooks::open(&Library::built_in())
        .named(Some("timeline"))
        .unwrap()
        .map_rules();
    let blank = Map::new((map_rules.blank)(map_rules.tables[0].1)).unwrap();
    assert_eq!(
        (
            blank.board.as_ref().unwrap().grid.count(),
            blank.file.symmetry
        ),
        (13 * 16, Symmetry::HalfTurn)
    );
    let mut document = Document::new(blank.into(), map_rules);
    for brush in [
        Brush::Level(2),
        Brush::Footing(Footing::Water),
        Brush::Mark(Some('G')),
    ] {
        document
            .edit(Edit::Paint(vec![hex("B3")], brush), None)
            .unwrap();
    }
    let cell = |document: &Document, name| document.map().board.as_ref().unwrap().cell(hex(name));
    let twin = cell(&document, "L14").unwrap();
    assert_eq!(
        (twin.level, twin.footing, twin.mark),
        (2, Footing::Water, Some('g'))
    );
    document.edit(Edit::Board(5, 4), None).unwrap();
    assert_eq!(
        (cell(&document, "B3").unwrap().mark, cell(&document, "F1")),
        (Some('G'), None)
    );
    document.undo();
    assert_eq!(cell(&document, "L14"), Some(twin));
}
