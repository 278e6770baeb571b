//! Cards from spreadsheets as players keep them, and back.

mod games;
mod phrases;
mod typed;
mod workbooks;

use serde_json::{Value, json};

use crate::terminal::Terminal;

const ROWS: [[&str; 11]; 4] = [
    [
        "Name",
        "Points",
        "Base",
        "Initiative",
        "Defense",
        "Resilience",
        "Hit Points",
        "Move",
        "Weapon",
        "Range",
        "Hit Dice",
    ],
    [
        "Señor Ávila",
        "12",
        "25mm",
        "4",
        "4",
        "5",
        "2",
        "6",
        "Musket",
        "12",
        "2",
    ],
    ["", "", "", "", "", "", "", "", "Sabre", "1", "3"],
    ["Mule", "7", "40mm", "1", "3", "", "4", "4.5", "", "", ""],
];

fn sheet(delimiter: &str) -> String {
    ROWS.map(|row| row.join(delimiter) + "\n").concat()
}

fn cards(file: impl AsRef<[u8]>) -> Value {
    let terminal = Terminal::new();
    terminal.write("Posse.csv", file);
    let cards = terminal.json("import Posse.csv --out posse.ron")["cards"].take();
    assert_eq!(terminal.json("check posse.ron")["files"][0]["ok"], true);
    cards
}

/// What `import` says of a sheet that it refuses.
#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    let terminal = Terminal::new();
    terminal.write("Posse.csv", file);
    let said = terminal.run("import Posse.csv --out posse.ron");
    assert!(
        said.code == Some(1) && !terminal.path("posse.ron").exists(),
        "{}",
        said.out
    );
    said.err
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/spreadsheets/{name}")).unwrap()
}

#[test]
fn a_plain_sheet_gives_its_numbers() {
    let cards = cards(sheet(","));
    let numbers = |card: &Value| {
        json!(
            [
                "name",
                "faction",
                "points",
                "initiative",
                "defense",
                "resilience",
                "hit_points",
                "move"
            ]
            .map(|key| &card[key])
        )
    };
    assert_eq!(
        numbers(&cards[0]),
        json!(["Señor Ávila", "Posse", 12, 4, 4, 5, 2, 6.0])
    );
    assert_eq!(
        numbers(&cards[1]),
        json!(["Mule", "Posse", 7, 1, 3, null, 4, 4.5])
    );
    let attacks = json!([{ "name": "Musket", "range": 12.0, "dice": 2 }, { "name": "Sabre", "range": 1.0, "dice": 3 }]);
    assert_eq!(
        [&cards[0]["attacks"], &cards[1]["attacks"]],
        [&attacks, &json!([])]
    );
}

#[test]
fn every_usual_form_gives_the_same_cards() {
    let plain = sheet(",");
    let text = String::into_bytes;
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", sheet("\t"))
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let reversed = ROWS
        .map(|row| row.into_iter().rev().collect::<Vec<_>>().join(",") + "\n")
        .concat();
    let in_centimetres = plain
        .replace("Move", "Move (cm)")
        .replace("2,6,", "2,15.24,")
        .replace("4.5", "11.43");
    let forms: [(&str, Vec<u8>); 17] = [
        (
            "semicolons and a decimal comma",
            text(sheet(";").replace("4.5", "4,5")),
        ),
        (
            "a quoted decimal comma",
            text(plain.replace("4.5", "\"4,5\"")),
        ),
        ("tabs", text(sheet("\t"))),
        ("pipes and spaces", text(sheet(" | "))),
        ("a byte-order mark", text(format!("\u{FEFF}{plain}"))),
        ("UTF-16, little end first", utf16(u16::to_le_bytes)),
        ("UTF-16, big end first", utf16(u16::to_be_bytes)),
        (
            "Windows-1252",
            plain.chars().map(|letter| letter as u8).collect(),
        ),
        ("Windows line ends", text(plain.replace('\n', "\r\n"))),
        (
            "a title",
            text(format!("My posse; second draft, maybe\n\n{plain}")),
        ),
        ("empty rows", text(plain.replace('\n', "\n\n,,,\n"))),
        ("columns in another order", text(reversed)),
        (
            "capitals",
            text(plain.replace("Name,Points", "NAME,points")),
        ),
        (
            "other spellings",
            text(
                plain
                    .replace("Hit Points", "HP")
                    .replace("Defense", "Defence")
                    .replace("Points", "Pts"),
            ),
        ),
        (
            "inch marks, pluses and dashes",
            text(
                plain
                    .replace("4,5,2,6", "4+,5+,2,6\"")
                    .replace("3,,4", "3+,-,4"),
            ),
        ),
        (
            "units",
            text(
                plain
                    .replace("2,6,", "2,6 in,")
                    .replace("Musket,12", "Musket,30.48cm"),
            ),
        ),
        (
            "a unit in a heading",
            text(in_centimetres.replace("Range", "Range (in)")),
        ),
    ];
    let expected = cards(&plain);
    for (form, file) in forms {
        assert_eq!(cards(file), expected, "{form}");
    }
}

#[test]
fn every_fault_is_reported_by_row_and_column_and_nothing_is_written() {
    let terminal = Terminal::new();
    terminal.write(
        "bad.csv",
        sheet(",")
            .replace("4,4,5", "4,9,5")
            .replace("Sabre,1,3", "Sabre,1,many")
            .replace("40mm", "8"),
    );
    for fault in [
        "row 2, column E (Defense)",
        "row 3, column K (Hit Dice)",
        "row 4, column C (Base): `8` could be inches",
    ] {
        terminal.refuses("import bad.csv --out bad.ron", fault);
    }
    assert!(!terminal.path("bad.ron").exists());
}

#[test]
fn an_unknown_column_is_a_warning() {
    let terminal = Terminal::new();
    terminal.write("a.csv", sheet(",").replace("Hit Dice", "Hit Dice,Painted"));
    let said = terminal.run("import a.csv --out a.ron");
    assert!(
        said.code == Some(0)
            && said
                .err
                .contains("column L: the column `Painted` is unknown"),
        "{}",
        said.err
    );
}

#[test]
fn notes_become_an_ability_in_words_at_a_likely_moment() {
    let terminal = Terminal::new();
    terminal.write(
        "a.csv",
        "Name,Pts,Init,Def,HP,Notes\nCrane,9,1,3,2,\"After a hit, pull the target\"\n",
    );
    terminal.json("import a.csv --out a.ron");
    let faction = terminal.read("a.ron");
    assert!(
        faction.contains("when: AfterHit") && faction.contains("After a hit, pull the target"),
        "{faction}"
    );
}

#[test]
fn cells_that_look_like_formulas_stay_text_and_come_back_unchanged() {
    let terminal = Terminal::new();
    let names = ["=1+1", "+Plus", "-Minus", "@SUM(A1)", "'=quoted"];
    let cards = names.map(|name| {
        format!(r#"(name: "{name}", points: 1, base: 1, height: 1, initiative: 1, defense: 4, hit_points: 1, tokens: [(name: "Hold")])"#)
    });
    terminal.write(
        "odd.ron",
        format!(
            r#"Faction(format: 1, name: "Odd", cards: [{}])"#,
            cards.join(",")
        ),
    );
    terminal.json("export odd.ron --out odd.csv");
    assert!(
        terminal
            .read("odd.csv")
            .lines()
            .skip(1)
            .all(|row| row.starts_with('\''))
    );
    let back = terminal.json("import odd.csv --out back.ron");
    assert_eq!(
        back["cards"]
            .as_array()
            .unwrap()
            .iter()
            .map(|card| &card["name"])
            .collect::<Vec<_>>(),
        names
    );
}

#[test]
fn a_sheet_goes_to_the_rule_set_that_its_headings_suit() {
    let terminal = Terminal::new();
    for faction in terminal.json("list factions")["items"].as_array().unwrap() {
        let export = [
            "export",
            faction["name"].as_str().unwrap(),
            "--out",
            "sheet.csv",
        ];
        assert!(
            terminal
                .program()
                .args(export)
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(
            terminal.json("import sheet.csv --out sheet.ron")["rules"],
            faction["rules"]
        );
    }
    terminal.refuses(
        "import sheet.csv --out a.ron --rules nebula",
        "these are Outpost cards, and not Nebula ones",
    );
    terminal.write("bad.csv", "Name,Points\nMule,many\n");
    terminal.refuses(
        "import bad.csv --out a.ron --rules timeline",
        "read as Timeline cards, nothing is imported",
    );
    assert!(!terminal.path("a.ron").exists());
}

#[test]
fn an_open_quotation_mark_or_a_dash_for_a_range_is_a_fault() {
    let terminal = Terminal::new();
    terminal.write("open.csv", sheet(",").replace("Sabre", "\"Sabre"));
    terminal.refuses(
        "import open.csv --out out.ron",
        "row 3, column I: a quotation mark is opened and never closed",
    );
    terminal.write("dash.csv", sheet(",").replace("Musket,12", "Musket,-"));
    terminal.refuses(
        "import dash.csv --out out.ron",
        "row 2, column J (Range): a weapon needs a range",
    );
    assert_eq!(
        cards(sheet(",").replace(",,,,,,,,Sabre", "-,-,-,-,-,-,-,-,Sabre")),
        cards(sheet(","))
    );
}

#[test]
fn importing_over_a_file_keeps_it() {
    let terminal = Terminal::new();
    terminal.write("Posse.csv", sheet(","));
    terminal.write("posse.ron", "what was there");
    terminal.json("import Posse.csv --out posse.ron");
    assert_eq!(terminal.read("posse.ron.bak"), "what was there");
}
