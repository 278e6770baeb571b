//! Printed cards.

mod front;

use resvg::usvg::roxmltree::Document;
use sandtable::geometry::{Length, LengthUnit};

use crate::terminal::Terminal;

const MAP: &str = r#"Map(format: 1, name: "Café <b> & Sons", author: "Zoë", units: Inches, size: (25, 25),
    terrain: [
        (name: "R&D <wall>", shape: Box(size: (6, 0.5, 2)), at: (5, 20.375, 0)),
        (name: "Turned", shape: Box(size: (4, 2, 1)), at: (18, 6, 1.5), turn: 90),
    ],
    zones: [(name: "South", from: (0, 0), to: (25, 4)), (name: "North", from: (0, 21), to: (25, 25))],
    markers: [(kind: "mine", at: (7.125, 15, 0))],
)"#;

/// Every piece of text in an SVG file, in order.
pub fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap_or_default().trim().into())
        .collect()
}

/// One page of an SVG file, counting from 1, as an SVG file of its own.
fn page(svg: &str, number: usize) -> &str {
    let document = Document::parse(svg).unwrap();
    let mut pages = document
        .root_element()
        .children()
        .filter(|node| node.has_tag_name("svg"));
    &svg[pages.nth(number - 1).unwrap().range()]
}

fn card(options: &str) -> String {
    let terminal = Terminal::new();
    terminal.write("map.ron", MAP);
    terminal.json(&format!("export map.ron --out card.svg {options}"));
    terminal.read("card.svg")
}

#[test]
fn a_card_gives_sizes_elevations_and_distances_from_the_nearer_edges() {
    let texts = texts(&card("")).join("|");
    for row in [
        r#"1|R&D <wall>|6" × 1/2" × 2"|0"|W 2", N 4 7/8"|W 8", N 4 3/8""#,
        r#"2|Turned|4" × 2" × 1"|1 1/2"|E 8", S 4"|E 6", S 8""#,
        r#"M1|Mine spot|0"|W 7 1/8", N 10""#,
        r#"North|25" × 4"|W 0", N 4"|E 0", N 0""#,
        "Café <b> & Sons|By Zoë.",
    ] {
        assert!(
            texts.replace("||", "|").contains(row),
            "{row} is not in {texts}"
        );
    }
    assert!(
        ["NORTH", "SOUTH", "WEST", "EAST"]
            .iter()
            .all(|edge| texts.contains(edge))
    );
}

#[test]
fn a_card_is_to_scale_on_either_paper() {
    for (options, width) in [("", 210.0), ("--paper letter --unit cm", 215.9)] {
        let svg = card(options);
        // 25" at 1:4 is 158.75 mm, in the middle of the sheet.
        let left = (width - 158.75) / 2.0;
        let right = (width + 158.75) / 2.0;
        assert!(svg.contains(&format!(r#"width="{width}mm""#)) && svg.contains("at 1:4 when"));
        let outline = page(&svg, 2)
            .lines()
            .find(|line| line.contains(r#"stroke-width="0.5""#))
            .unwrap();
        let numbers: Vec<f64> = outline
            .split(['M', 'L', ' '])
            .filter_map(|word| word.parse().ok())
            .collect();
        assert!(
            (numbers[0] - left).abs() < 0.011 && (numbers[2] - right).abs() < 0.011,
            "{outline}"
        );
    }
}

#[test]
fn a_long_table_runs_on_over_the_pages_of_a_pdf() {
    let terminal = Terminal::new();
    let crates = (0..120).map(|n| {
        format!(
            r#"(name: "Crate", shape: Box(size: (1, 1, 1)), at: ({}, {}, 0)),"#,
            1 + n % 12 * 2,
            1 + n / 12 * 2
        )
    });
    terminal.write(
        "map.ron",
        MAP.replace(
            "terrain: [",
            &format!("terrain: [{}", crates.collect::<String>()),
        ),
    );
    assert_eq!(terminal.json("export map.ron --out card.PDF")["pages"], 5);
    let pdf = String::from_utf8_lossy(&std::fs::read(terminal.path("card.PDF")).unwrap())
        .replace(' ', "");
    assert!(pdf.starts_with("%PDF-") && pdf.contains("/Count5") && pdf.contains("/ToUnicode"));
    terminal.refuses("export map.ron --out card.doc", "must end in .pdf or .svg");
}

#[test]
fn a_tape_shows_sixteenths_or_millimetres() {
    let shown = |unit: LengthUnit| {
        [0.0, 0.06, 0.5, 2.99, 12.31, -1.25]
            .map(|inches| unit.show_on_tape(Length::from_inches(inches)))
    };
    assert_eq!(
        shown(LengthUnit::Inches),
        ["0\"", "1/16\"", "1/2\"", "3\"", "12 5/16\"", "-1 1/4\""]
    );
    assert_eq!(
        shown(LengthUnit::Centimeters),
        ["0 cm", "0.2 cm", "1.3 cm", "7.6 cm", "31.3 cm", "-3.2 cm"]
    );
}

#[test]
fn unit_cards_are_printed_as_typed_with_tokens_for_each_model() {
    let terminal = Terminal::new();
    let card = r#"(name: "Zoë <&> Co", points: 17, base: 1, height: 1, initiative: 2, defense: 4, hit_points: 3,
        tokens: [(name: "Skulk", does: [(effect: Move(7))])], attacks: [(name: "Brolly", range: 1, dice: 2)])"#;
    terminal.write(
        "home/units/own.ron",
        format!(r#"Faction(format: 1, name: "Own", cards: [{card}])"#),
    );
    terminal.write(
        "pair.ron",
        r#"Squad(format: 1, name: "Pair", faction: "Own", units: [(card: "Zoë <&> Co", count: 2)])"#,
    );
    terminal.json("export pair.ron --out cards.svg");
    let texts = texts(&terminal.read("cards.svg"));
    for words in ["Zoë <&> Co", "17", "Brolly", "7\""] {
        assert!(
            texts.iter().any(|text| text.contains(words)),
            "{words} is not in {texts:?}"
        );
    }
    assert!(
        texts
            .iter()
            .filter(|text| text.starts_with("Skulk"))
            .count()
            >= 3,
        "{texts:?}"
    );

    terminal.json("export own --out cards.pdf");
    assert!(
        std::fs::read(terminal.path("cards.pdf"))
            .unwrap()
            .starts_with(b"%PDF")
    );
}

#[test]
fn markers_whose_names_begin_alike_get_different_letters() {
    let terminal = Terminal::new();
    terminal.json("export reactor-flats --out card.svg");
    let texts = texts(page(&terminal.read("card.svg"), 2));
    let letter = |name: &str| &texts[texts.iter().position(|text| text == name).unwrap() + 1];
    assert_eq!(
        [letter("Carbon deposit"), letter("Crystal Node")],
        ["C", "N"]
    );
    assert!(texts.contains(&"N4".into()) && texts.contains(&"C8".into()));
}

#[test]
fn a_card_names_a_missing_wall_and_not_the_openings_in_it() {
    let door = "Door(at: 0, width: 1, height: 1.5)";
    let ruin = format!(
        "Building(size: (6, 4, 2), storeys: 1, thickness: 0.25, open: [South], openings: [(South, {door}), (West, {door})])"
    );
    let terminal = Terminal::new();
    terminal.write("map.ron", MAP.replace("Box(size: (6, 0.5, 2))", &ruin));
    terminal.json("export map.ron --out card.svg");
    let words = texts(&terminal.read("card.svg")).join(" ");
    assert!(
        words.contains("no south wall; west door") && !words.contains("south door"),
        "{words}"
    );
}

/// The number of wound boxes, which on a roster or a card are the only shapes with a line of their width.
fn wound_boxes(svg: &str) -> usize {
    svg.matches(r#"stroke-width="0.22""#).count()
}

#[test]
fn a_squad_is_printed_with_a_roster_its_total_and_a_box_for_each_wound() {
    let terminal = Terminal::new();
    let card = |name: &str, points: u8, hit_points: u8| {
        format!(
            r#"(name: "{name}", points: {points}, base: 1, height: 1, initiative: 2, defense: 4,
                hit_points: {hit_points}, tokens: [(name: "Go", does: [(effect: Move(7))])]),"#
        )
    };
    let cards = card("<i>Zoë</i>", 17, 3) + &card("Giant", 40, 30);
    terminal.write(
        "home/units/own.ron",
        format!(r#"Faction(format: 1, name: "Own", cards: [{cards}])"#),
    );
    terminal.write(
        "squad.ron",
        r#"Squad(format: 1, name: "R&D <b>", faction: "Own",
            units: [(card: "<i>Zoë</i>", count: 2), (card: "Giant")])"#,
    );
    terminal.json("export squad.ron --out squad.svg");
    let svg = terminal.read("squad.svg");
    let texts = texts(&svg);
    for words in [
        "R&D <b>",
        "<i>Zoë</i> 1",
        "<i>Zoë</i> 2",
        "Total: 74 points",
    ] {
        assert!(texts.contains(&words.into()), "{words} is not in {texts:?}");
    }
    for roster_or_cards in [page(&svg, 1), page(&svg, 2)] {
        assert_eq!(wound_boxes(roster_or_cards), 3 + 3 + 30);
        assert_eq!(roster_or_cards.matches("<image").count(), 3);
    }

    terminal.json("export own --out faction.svg");
    let svg = terminal.read("faction.svg");
    assert!(!svg.contains("Total:"));
    assert_eq!(wound_boxes(&svg), 3 + 30);
}

#[test]
fn a_platoons_roster_and_its_cards_have_boxes_for_every_model() {
    let terminal = Terminal::new();
    terminal.json("export third-platoon --out platoon.svg");
    let svg = terminal.read("platoon.svg");
    assert!(texts(&svg).contains(&"Total: 500 points".into()));
    assert!(wound_boxes(page(&svg, 1)) >= 40);
    assert_eq!(wound_boxes(page(&svg, 1)), wound_boxes(page(&svg, 2)));
}

#[test]
fn a_long_roster_runs_on_over_pages() {
    let terminal = Terminal::new();
    terminal.write(
        "crowd.ron",
        r#"Squad(format: 1, name: "Crowd", faction: "Tidewater Salvage", units: [(card: "Riveter", count: 25)])"#,
    );
    terminal.json("export crowd.ron --out crowd.svg");
    let svg = terminal.read("crowd.svg");
    let second = texts(page(&svg, 2));
    assert!(second.contains(&"Crowd".into()) && second.contains(&"Riveter 25".into()));
    // A Riveter has 2 Hit Points.
    assert_eq!(wound_boxes(page(&svg, 1)) + wound_boxes(page(&svg, 2)), 50);
}

#[test]
fn the_plan_gives_the_height_of_each_pieces_top() {
    // The second piece is 1" tall, and its underside is 3" up.
    let terminal = Terminal::new();
    terminal.write("map.ron", MAP.replace("(18, 6, 1.5)", "(18, 6, 3)"));
    for (options, heights) in [("", ["2\"", "4\""]), ("--unit cm", ["5.1 cm", "10.2 cm"])] {
        terminal.json(&format!("export map.ron --out card.svg {options}"));
        let texts = texts(&terminal.read("card.svg"));
        let legend = texts.iter().position(|text| text.starts_with("Solid at"));
        assert_eq!(texts[legend.unwrap() - 2..][..2], heights);
    }
}
