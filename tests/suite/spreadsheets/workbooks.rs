//! XLSX, XLS and ODS.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use serde_json::json;

use super::fixture;
use crate::terminal::Terminal;

const IMPORT: &str = "import book.xlsx --out book.ron";

/// A worksheet of one card in row 2. Its Move, in F2, is left to the test.
fn add_card<'a>(book: &'a mut Workbook, worksheet: &str, card: &str) -> &'a mut Worksheet {
    let sheet = book.add_worksheet().set_name(worksheet).unwrap();
    sheet
        .write_row(
            0,
            0,
            ["Name", "Points", "Initiative", "Defense", "HP", "Move"],
        )
        .unwrap();
    sheet
        .write(1, 0, card)
        .unwrap()
        .write_row(1, 1, [7, 1, 3, 4])
        .unwrap()
}

fn saved(fill: impl FnOnce(&mut Workbook)) -> Terminal {
    let mut book = Workbook::new();
    fill(&mut book);
    let terminal = Terminal::new();
    terminal.write("book.xlsx", book.save_to_buffer().unwrap());
    terminal
}

fn with_move(number: f64, format: &str) -> Terminal {
    let format = Format::new().set_num_format(format);
    saved(|book| {
        add_card(book, "Cards", "Mule")
            .write_with_format(1, 5, number, &format)
            .unwrap();
    })
}

fn with_formula(column: u16, result: &str) -> Terminal {
    saved(|book| {
        add_card(book, "Cards", "Mule")
            .write(1, column, Formula::new("=Z9").set_result(result))
            .unwrap();
    })
}

#[test]
fn a_workbook_gives_the_cards_of_its_csv() {
    let terminal = Terminal::new();
    let imported = |file: &str| {
        terminal.write(file, fixture(file));
        terminal.json(&format!("import {file} --out club.ron"));
        terminal.read("club.ron")
    };
    let expected = imported("club.csv");
    assert!(expected.contains("Späher") && expected.contains("Knife"));
    for file in ["club.xlsx", "club.xls", "club.ods"] {
        assert_eq!(imported(file), expected, "{file}");
    }
}

#[test]
fn check_takes_what_import_takes() {
    let terminal = Terminal::new();
    let files = [
        "club.csv",
        "club.xlsx",
        "club.xls",
        "club.ods",
        "outpost-typo.csv",
        "sections.csv",
        "metric.csv",
    ];
    for file in files {
        terminal.write(file, fixture(file));
    }
    terminal.write(
        "map.txt",
        r#"Map(format: 1, name: "Bare", units: Inches, size: (25, 25), terrain: [])"#,
    );
    let checked = terminal.json(&format!("check {} map.txt", files[..6].join(" ")));
    assert!(
        checked["files"][5]["warnings"][0]
            .as_str()
            .unwrap()
            .contains("LEADERS")
    );
    terminal.refuses("check metric.csv", "row 2, column I (Range)");
}

#[test]
fn a_number_means_what_its_format_shows() {
    assert_eq!(
        with_move(12.7, "0.0 \"cm\"").json(IMPORT)["cards"][0]["move"],
        5.0
    );
    assert_eq!(
        with_move(2.375, "# ?/8").json(IMPORT)["cards"][0]["move"],
        2.375
    );
    with_move(0.5, "0%").refuses(IMPORT, "row 2, column F (Move): `50%` is not a length");
}

#[test]
fn a_fraction_that_became_a_date_is_a_fault() {
    with_move(45_293.0, "d-mmm").refuses(IMPORT, "row 2, column F (Move): the cell holds a date");
    let terminal = Terminal::new();
    for file in ["date.xls", "date.ods"] {
        terminal.write(file, fixture(file));
        terminal.refuses(
            &format!("import {file} --out a.ron"),
            "row 2, column G (Height): the cell holds a date",
        );
    }
}

#[test]
fn a_formula_counts_as_its_result() {
    assert_eq!(
        with_formula(1, "3.0000000000000004").json(IMPORT)["cards"][0]["points"],
        3
    );
    with_formula(5, "#DIV/0!").refuses(
        IMPORT,
        "row 2, column F (Move): its formula gives the error #DIV/0!",
    );
    with_formula(0, "#N/A").refuses(
        IMPORT,
        "row 2, column A (Name): its formula gives the error #N/A",
    );
    let terminal = Terminal::new();
    terminal.write("book.xlsx", fixture("uncalculated.xlsx"));
    terminal.refuses(
        IMPORT,
        "row 2, column F (Move): its formula was saved with no result",
    );
}

#[test]
fn each_worksheet_of_cards_is_a_faction_and_the_others_are_named() {
    let terminal = saved(|book| {
        book.add_worksheet()
            .set_name("Read me")
            .unwrap()
            .write(0, 0, "Our cards")
            .unwrap();
        add_card(book, "Posse", "Mule");
        add_card(book, "Drafts", "Ass").set_hidden(true);
        add_card(book, "Bandits", "Hare");
    });
    let cards = terminal.json(IMPORT)["cards"].take();
    let named: Vec<_> = cards
        .as_array()
        .unwrap()
        .iter()
        .map(|card| [&card["faction"], &card["name"]])
        .collect();
    assert_eq!(
        json!(named),
        json!([["Posse", "Mule"], ["Bandits", "Hare"]])
    );
    let said = terminal.run(IMPORT).err;
    assert!(
        said.contains("`Read me` has no headings of cards") && said.contains("`Drafts` is hidden"),
        "{said}"
    );

    let faulty = saved(|book| {
        add_card(book, "Posse", "Mule");
        add_card(book, "Bandits", "Hare").write(1, 3, 9).unwrap();
    });
    faulty.refuses(IMPORT, "worksheet `Bandits`, row 2, column D (Defense)");
    let mixed = saved(|book| {
        add_card(book, "Posse", "Mule");
        book.add_worksheet()
            .write_row(0, 0, ["Name", "Start", "HP", "VP"])
            .unwrap();
    });
    mixed.refuses(
        IMPORT,
        "`Posse` has the headings of Nebula cards, and `Sheet2` those of Timeline cards",
    );
}

#[test]
fn a_merged_cell_counts_in_every_row_that_it_spans() {
    let terminal = saved(|book| {
        let sheet = add_card(book, "Cards", "Mule");
        sheet
            .write(2, 0, "Hare")
            .unwrap()
            .write_row(2, 1, [9, 6, 5, 2])
            .unwrap();
        sheet
            .merge_range(1, 5, 2, 5, "6\"", &Format::new())
            .unwrap();
    });
    assert_eq!(terminal.json(IMPORT)["cards"][1]["move"], 6.0);
}

#[test]
fn a_broken_or_oversized_workbook_is_refused() {
    let stray = |row, column| {
        saved(|book| {
            add_card(book, "Cards", "Mule")
                .write(row, column, "stray")
                .unwrap();
        })
    };
    assert_eq!(
        stray(1_048_575, 999).json(IMPORT)["cards"][0]["name"],
        "Mule"
    );
    stray(1_048_575, 1_000).refuses(IMPORT, "over the limit of 1,000 columns");

    let terminal = Terminal::new();
    for file in ["club.xlsx", "club.xls", "club.ods"] {
        let whole = fixture(file);
        terminal.write(file, &whole[..whole.len() / 4]);
        terminal.refuses(
            &format!("import {file} --out a.ron"),
            "the workbook cannot be read",
        );
    }
    terminal.write("book.xlsx", fixture("club.csv"));
    terminal.refuses(IMPORT, "this is not a workbook");
}

#[test]
fn an_exported_workbook_has_numbers_as_numbers_and_text_as_text() {
    let terminal = Terminal::new();
    let names = [
        "=1+1", "007", "1/2", "TRUE", "'quoted", "_x0041_", "Total", "None",
    ];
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
    terminal.json("export odd.ron --out book.xlsx");

    let mut book = Xlsx::new(Cursor::new(
        std::fs::read(terminal.path("book.xlsx")).unwrap(),
    ))
    .unwrap();
    assert!(book.worksheet_formula("Cards").unwrap().is_empty());
    let cells = book.worksheet_range("Cards").unwrap();
    for (row, name) in cells.rows().skip(1).zip(names) {
        assert_eq!(
            [&row[0], &row[2]],
            [&Data::String(name.into()), &Data::Float(1.0)]
        );
    }
    let back = terminal.json(IMPORT);
    assert_eq!(
        back["cards"]
            .as_array()
            .unwrap()
            .iter()
            .map(|card| &card["name"])
            .collect::<Vec<_>>(),
        names
    );
    terminal.refuses("export odd.ron --out book.ods", "must end in .xlsx or .csv");
}
