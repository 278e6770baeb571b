//! Nebula sheets as clubs keep them. Each gives the right cards, or a message that names the cause.

use serde_json::{Value, json};

use super::{cards, fixture, refusal};
use crate::terminal::Terminal;

const STATS: &str = "Name,Points,Initiative,Defense,HP";

/// One card, with these columns after its stats.
fn card_with(headings: &str, cells: &str) -> String {
    format!("{STATS},{headings}\nMule,7,1,3,4,{cells}\n")
}

fn names(cards: &Value) -> Vec<&str> {
    cards
        .as_array()
        .unwrap()
        .iter()
        .map(|card| card["name"].as_str().unwrap())
        .collect()
}

#[test]
fn weapons_may_stand_side_by_side() {
    let two = json!([{ "name": "Gun", "range": 12.0, "dice": 2 }, { "name": "Knife", "range": 1.0, "dice": 1 }]);
    assert_eq!(cards(fixture("weapon-columns.csv"))[0]["attacks"], two);
    for (headings, cells) in [
        ("Weapon,Range,Dice,Weapon,Range,Dice", "Gun,12,2,Knife,1,1"),
        (
            "Weapon,Range,Dice,Weapon2,Range2,Dice2",
            "Gun,12,2,Knife,1,1",
        ),
        (
            "Weapon 1,Range,Dice,Weapon 2,Range,Dice",
            "Gun,12,2,Knife,1,1",
        ),
        (
            "Weapon 1,Weapon 2,Range 2,Range 1,Dice 1,Dice 2",
            "Gun,Knife,1,12,2,1",
        ),
        (
            "Weapon A,Range A,Dice A,Weapon B,Range B,Dice B",
            "Gun,12,2,Knife,1,1",
        ),
        ("Weapon 1,R1,A1,Weapon 2,R2,A2", "Gun,12,2,Knife,1,1"),
        ("Weapon,Weapon,Range,Range,Dice,Dice", "Gun,Knife,12,1,2,1"),
        (
            "Weapon 1 name,Weapon 1 range (cm),Weapon 1 dice,2nd weapon,2nd range,2nd dice",
            "Gun,30.48,2,Knife,1in,1",
        ),
        (
            "Ranged weapon,Range,A,Melee weapon,Range,A",
            "Gun,12,2,Knife,melee,1",
        ),
        (
            "Weapon 1,Range 1,Dice 1,Weapon 2,Range 2,Dice 2,Weapon 3,Range 3,Dice 3",
            "Gun,12,2,-,-,-,Knife,1,1",
        ),
    ] {
        assert_eq!(
            cards(card_with(headings, cells))[0]["attacks"],
            two,
            "{headings}"
        );
    }
    let lacking = refusal(card_with(
        "Weapon,Range,Dice,Weapon 2,Dice 2",
        "Gun,12,2,Knife,1",
    ));
    assert!(
        lacking.contains("needs a column of its own for Range"),
        "{lacking}"
    );
}

#[test]
fn a_bare_length_in_a_metric_sheet_is_asked_about() {
    let said = refusal(fixture("metric.csv"));
    for fault in [
        "row 2, column G (Base): `2.5` could be inches or centimetres, because column F (Move) has centimetres",
        "row 2, column I (Range): `30` could be inches or centimetres",
        "put `(in)` or `(cm)` after the column's heading",
    ] {
        assert!(said.contains(fault), "{said}");
    }
    let mended = String::from_utf8(fixture("metric.csv"))
        .unwrap()
        .replace("Base", "Base (cm)");
    let card = &cards(mended.replace("Range", "Range (cm)"))[0];
    let centimetres = |inches: &Value| (inches.as_f64().unwrap() * 25.4).round() / 10.0;
    assert_eq!(
        [&card["move"], &card["base"], &card["attacks"][0]["range"]].map(centimetres),
        [15.0, 2.5, 30.0]
    );

    let armed = |title: &str, cells| {
        format!(
            "{title}\n{}",
            card_with("Move,Base,Weapon,Range,Dice", cells)
        )
    };
    assert!(refusal(armed("", "15cm,25,Gun,30,2")).contains("(Range): `30` could be"));
    assert!(
        refusal(armed("All lengths in cm", "15,25,Gun,30,2"))
            .contains("because row 1 speaks of centimetres")
    );
    // A base in millimetres says nothing about the tape.
    assert_eq!(
        cards(armed("Cards in 28 mm", "6,25mm,Gun,30,2"))[0]["attacks"][0]["range"],
        30.0
    );
    assert_eq!(
        cards(format!("{STATS},Move\n,,,,,(cm)\nMule,7,1,3,4,12.7\n"))[0]["move"],
        5.0
    );
}

#[test]
fn a_model_with_no_base_is_not_given_one() {
    let tank = &cards(fixture("baseless.csv"))[0];
    assert_eq!(tank["outline"]["has_base"], false);
    assert_eq!(tank["height"], 2.0);
    for none in ["-", "n/a", "no base", "0", "hull 4x2in"] {
        let mule = &cards(card_with("Base", none))[0];
        assert_eq!(mule["outline"]["has_base"], false, "{none}");
    }
}

#[test]
fn a_base_may_be_an_oval_or_a_rectangle() {
    for (heading, cell, shape) in [
        ("Base", "2x1in", "oval"),
        ("Base", "2 × 1 Rectangle", "rectangle"),
        ("Base", "50.8x25.4", "oval"),
        ("Base", "\"5,08 X 2,54 cm oval\"", "oval"),
        ("Base (cm)", "5.08x2.54 rect", "rectangle"),
    ] {
        assert_eq!(
            cards(card_with(heading, cell))[0]["outline"],
            json!({ "shape": shape, "length": 2.0, "width": 1.0, "has_base": true }),
            "{cell}"
        );
    }
    assert!(
        refusal(card_with("Base", "60mm oval"))
            .contains("column F (Base): `60mm oval` needs a length and a width")
    );
    assert!(refusal(card_with("Base", "600x35mm")).contains("it must be from"));
}

#[test]
fn bases_of_every_shape_come_back_from_an_export() {
    let bases = ["60x35mm", "2in square", "none", "none 100x60mm"];
    let rows = bases
        .map(|base| format!("On {base},7,1,3,4,{base}\n"))
        .concat();
    let terminal = Terminal::new();
    terminal.write("Posse.csv", format!("{STATS},Base\n{rows}"));
    let first = terminal.json("import Posse.csv --out posse.ron")["cards"].take();
    terminal.json("export posse.ron --out back.csv");
    assert_eq!(
        terminal.json("import back.csv --out back.ron")["cards"],
        first
    );
}

#[test]
fn headings_and_totals_are_not_cards() {
    let sections = String::from_utf8(fixture("sections.csv")).unwrap();
    for total in [
        "",
        "Total,30,,,,,,,\n",
        "TOTAL:,30,5,5,3,12,,30,3\n",
        "Troops total,10,,,,,,,\n",
    ] {
        assert_eq!(
            names(&cards(format!("{sections}{total}"))),
            ["Boss", "Grunt"],
            "{total}"
        );
    }
    assert_eq!(
        names(&cards(format!("{STATS}\nTotal Terror,30,1,4,2\n"))),
        ["Total Terror"]
    );
    let armed = card_with("Weapon,Range,Dice", "Gun,12,2") + ",,,,,Total Eclipse,6,3\n";
    assert_eq!(cards(armed)[0]["attacks"][1]["name"], "Total Eclipse");

    let terminal = Terminal::new();
    terminal.write("a.csv", &sections);
    let said = terminal.run("import a.csv --out a.ron").err;
    assert!(
        said.contains("left out as a heading or a total: rows 2 (`LEADERS`), 5 (`TROOPS`)"),
        "{said}"
    );
    // A weapon under a heading is not given to the card above that heading.
    let stray = refusal(sections.replace("Grunt,10,3,4+,1,6", ",,,,,"));
    assert!(
        stray.contains("row 5, column B (Points): it needs a number"),
        "{stray}"
    );
}

#[test]
fn a_second_table_has_its_own_headings() {
    let cards = cards(format!(
        "{STATS}\nMule,7,1,3,4\n\nHP,Defense,Initiative,Points,Name\n2,5,6,9,Hare\n"
    ));
    assert_eq!(
        [
            &cards[1]["name"],
            &cards[1]["hit_points"],
            &cards[1]["points"]
        ],
        [&json!("Hare"), &json!(2), &json!(9)]
    );
}

#[test]
fn w_is_wounds_and_a_is_attacks() {
    let card = &cards("Unit,Pts,I,Def,W,M,Weapon,R,A\nMule,7,1,3,4,6,Kick,1,2\n")[0];
    assert_eq!([&card["hit_points"], &card["attacks"][0]["dice"]], [4, 2]);
}

#[test]
fn a_fraction_is_read_as_a_tape_shows_it() {
    for typed in [
        "2⅜",
        "2 ⅜\"",
        "2-3/8",
        "2 3/8",
        "2\u{A0}3/8\u{A0}in",
        "2 3⁄8",
        "\u{A0}2.375\u{202F}",
    ] {
        assert_eq!(cards(card_with("Move", typed))[0]["move"], 2.375, "{typed}");
    }
    assert_eq!(cards(card_with("Move", "½"))[0]["move"], 0.5);
    assert_eq!(
        names(&cards(
            format!("{STATS}\nPack\u{A0}Mule\u{A0},7,1,3,4\n").replace("HP", "Hit\u{A0}Points")
        )),
        ["Pack Mule"]
    );
}

#[test]
fn what_could_be_misread_is_a_fault() {
    for (headings, cells, cause) in [
        ("Move", "4/8", "looks like two numbers"),
        ("Move", "4-8", "is not a length"),
        ("Move", "02-Jan", "is a date"),
        ("Move (ft)", "2", "`ft` is no unit of length"),
        ("Mvoe", "6", "is `Mvoe` meant to be `Move`?"),
        ("Resilience", "2d6", "is not a number"),
        ("Notes", "#REF!", "its formula gives the error #REF!"),
        (
            "When",
            "End Phase",
            "tells of an ability, but not what it does",
        ),
        ("Weapon,Range,Dice", "Gun,12/24,2", "looks like two numbers"),
    ] {
        let said = refusal(card_with(headings, cells));
        assert!(said.contains(cause), "{said}");
    }
    assert!(
        refusal(format!("{STATS}\nTitan,1.000,1,3,4\n"))
            .contains("could mark decimals or thousands")
    );
    let swallowed = card_with("Notes", "\"Stubborn") + "Hare,9,6,5,2,Jumps 2\"\n";
    assert!(
        refusal(swallowed).contains("row 2, column F: a quotation mark is opened and never closed")
    );
}

#[test]
fn a_card_that_is_copied_down_gets_each_thing_once() {
    let sheet = card_with("Weapon,Range,Dice,Notes", "Gun,12,2,Stubborn")
        + "Mule,7,1,3,4,Kick,1,1,Stubborn\n";
    let terminal = Terminal::new();
    terminal.write("a.csv", sheet);
    assert_eq!(
        terminal.json("import a.csv --out a.ron")["cards"][0]["attacks"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(terminal.read("a.ron").matches("Stubborn").count(), 1);
}

#[test]
fn the_delimiter_is_the_one_that_parts_the_headings() {
    assert_eq!(
        names(&cards(fixture("semicolon-notes.csv"))),
        ["Scout", "Captain"]
    );
    let markdown =
        "| Name | Pts | Init | Def | HP |\n|---|--:|--:|--:|--:|\n| Mule, old | 7 | 1 | 3 | 4 |\n";
    assert_eq!(names(&cards(markdown)), ["Mule, old"]);
    assert_eq!(
        names(&cards(format!("{STATS}\n \"Mule, old\", 7, 1, 3, 4\n"))),
        ["Mule, old"]
    );
}

#[test]
fn names_come_out_right_in_the_encodings_that_excel_saves() {
    assert_eq!(
        names(&cards(fixture("polish-1250.csv"))),
        ["Żołnierz", "Łucznik górski"]
    );
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1251, "Горный стрелок"),
        (encoding_rs::WINDOWS_1252, "Éclaireur à cheval"),
        (encoding_rs::WINDOWS_1253, "Ορεινός τοξότης"),
        (encoding_rs::SHIFT_JIS, "山のスナイパー"),
    ] {
        let sheet = format!("{STATS}\n{name},7,1,3,4\n");
        let (bytes, ..) = encoding.encode(&sheet);
        assert_eq!(names(&cards(bytes)), [name]);
    }
    let terminal = Terminal::new();
    terminal.write("a.csv", fixture("polish-1250.csv"));
    assert!(
        terminal
            .run("import a.csv --out a.ron")
            .err
            .contains("read as windows-1250, which gives `Żołnierz`")
    );

    let unmarked: Vec<u8> = STATS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(unmarked).contains("UTF-16 with no byte-order mark"));
}
