//! The front of a map card.

use resvg::usvg::roxmltree::{Document, Node};
use sandtable::geometry::DVec2;

use super::{MAP, page, texts};
use crate::terminal::Terminal;

/// The front of a built-in map's card, or of that of a map with this text.
fn front(map: &str, options: &str) -> String {
    let terminal = Terminal::new();
    terminal.write("map.ron", map);
    let what = if map.starts_with("Map(") {
        "map.ron"
    } else {
        map
    };
    terminal.json(&format!("export {what} --out card.svg --page 1 {options}"));
    terminal.read("card.svg")
}

fn with_pieces(pieces: impl Iterator<Item = String>) -> String {
    MAP.replace(
        "terrain: [",
        &format!("terrain: [{}", pieces.collect::<String>()),
    )
}

/// The corners of a rectangle or a picture.
fn corners(node: Node) -> [DVec2; 2] {
    let number = |name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let low = DVec2::new(number("x"), number("y"));
    [low, low + DVec2::new(number("width"), number("height"))]
}

/// The plan is the second picture, after the banner.
fn plan(document: &Document) -> [DVec2; 2] {
    let mut pictures = document
        .descendants()
        .filter(|node| node.has_tag_name("image"));
    corners(pictures.nth(1).unwrap())
}

/// The words of each label that is left of the list, after checking that it is on the plan and clear of
/// the others.
fn labels(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let [plan_low, plan_high] = plan(&document);
    let plates = document
        .descendants()
        .filter(|node| node.attribute("rx") == Some("0.80"));
    let plates: Vec<Node> = plates
        .filter(|plate| corners(*plate)[0].x < plan_high.x)
        .collect();
    for (index, plate) in plates.iter().enumerate() {
        let [low, high] = corners(*plate);
        assert!(
            low.cmpge(plan_low).all() && high.cmple(plan_high).all(),
            "{plate:?}"
        );
        for other in &plates[..index] {
            let [other_low, other_high] = corners(*other);
            let is_apart = high.cmple(other_low).any() || other_high.cmple(low).any();
            assert!(is_apart, "{plate:?} covers {other:?}");
        }
    }
    let words = |plate: &Node| {
        let [low, high] = corners(*plate);
        let after = plate.next_siblings().skip(1).filter(Node::is_element);
        let lines = after.filter(|node| !node.has_tag_name("path"));
        let lines = lines.take_while(|node| {
            let x = node.attribute("x").and_then(|x| x.parse().ok());
            node.has_tag_name("text") && x.is_some_and(|x| (low.x..high.x).contains(&x))
        });
        let lines: Vec<&str> = lines.map(|line| line.text().unwrap().trim()).collect();
        lines.join(" ")
    };
    plates.iter().map(words).collect()
}

#[test]
fn the_front_names_each_piece_and_lists_how_many_of_each_are_needed() {
    let crates = (0..3).map(|n| {
        format!(
            r#"(name: "Crate", shape: Box(size: (1, 1.5, 1)), at: ({}, 10, 0), turn: {n}0),"#,
            3 + 4 * n
        )
    });
    let svg = front(&with_pieces(crates), "");
    let mut labels = labels(&svg);
    labels.sort();
    assert_eq!(
        labels,
        [
            "Crate",
            "Crate",
            "Crate",
            "North zone",
            "R&D <wall>",
            "South zone",
            "Turned"
        ]
    );
    let words = texts(&svg).join("|");
    for wanted in [
        "5 in all",
        "3×|Crate|1 × 1 1/2 × 1",
        "1×|R&D <wall>|6 × 1/2 × 2",
        "By Zoë",
    ] {
        assert!(words.contains(wanted), "{wanted} is not in {words}");
    }
}

#[test]
fn markers_are_drawn_where_they_lie_and_a_missing_objective_in_the_middle() {
    let svg = front(MAP, "--paper letter");
    let document = Document::parse(&svg).unwrap();
    let [low, high] = plan(&document);
    for (label, east, north) in [("M1", 7.125, 15.0), ("O", 12.5, 12.5)] {
        let is_it = |node: &Node| node.has_tag_name("text") && node.text().unwrap().trim() == label;
        let text = document.descendants().find(is_it).unwrap();
        let at = DVec2::from(
            ["x", "y"].map(|name| text.attribute(name).unwrap().parse::<f64>().unwrap()),
        );
        let wanted = low + (high - low) * DVec2::new(east, 25.0 - north) / 25.0;
        // The text's baseline is about a millimetre under its middle.
        assert!(at.distance(wanted + DVec2::Y) < 0.4, "{label} is at {at}");
    }
}

#[test]
fn each_game_words_its_own_mission() {
    for (map, options, wanted) in [
        (
            "lantern-street",
            "--unit cm",
            ["two End Phases in a row", "within 2.5 cm", "6 Stun"],
        ),
        (
            "caravan-wells",
            "",
            ["after 6 turns", "gives 1 VP", "which scores × 5"],
        ),
        (
            "reactor-flats",
            "",
            ["5 for a Command Center", "within 4\"", "Command Zone"],
        ),
        (
            "broken-dam",
            "",
            ["spaces 10 and 20", "scores 2 VP", "2× Objective, 7 VP"],
        ),
    ] {
        let svg = front(map, options);
        let words = texts(&svg).join(" ");
        for wanted in wanted {
            assert!(words.contains(wanted), "{wanted} is not in {words}");
        }
        labels(&svg);
    }
}

#[test]
fn labels_on_a_crowded_table_give_way_to_letters_and_never_cover_each_other() {
    let crates = (0..400).map(|n| {
        let [x, y] = [n % 20, n / 20].map(|place| 0.6 + 1.25 * f64::from(place));
        format!(
            r#"(name: "Supply crate {}", shape: Box(size: (1, 1, 1)), at: ({x}, {y}, 0)),"#,
            n % 50
        )
    });
    let svg = front(&with_pieces(crates), "");
    let labels = labels(&svg);
    assert!(
        labels.len() > 200 && labels.contains(&"C".into()),
        "{labels:?}"
    );
    // The 40 rows are the two large pieces and 38 kinds of crate, which leaves 12 kinds of 8.
    assert!(texts(&svg).join(" ").contains("96 more pieces"));
}

#[test]
fn a_name_too_long_for_the_plan_gets_a_letter_and_is_whole_on_the_back() {
    let name = "The <very> long & winding wall ".repeat(8);
    let terminal = Terminal::new();
    terminal.write(
        "map.ron",
        MAP.replace("Turned", &name)
            .replace("Café", &"W".repeat(300)),
    );
    terminal.json("export map.ron --out card.svg");
    let svg = terminal.read("card.svg");
    assert!(labels(page(&svg, 1)).contains(&"A".into()));
    let abridged = texts(page(&svg, 1))
        .into_iter()
        .filter(|text| text.ends_with('…'));
    assert_eq!(abridged.count(), 2);
    assert!(texts(page(&svg, 3)).join(" ").contains(name.trim()));
}

#[test]
fn a_png_is_one_page_in_colour_with_north_at_the_top() {
    let terminal = Terminal::new();
    terminal.write("map.ron", MAP.replace("turn: 90", "turn: 90, look: Brick"));
    let answer = terminal.json("export map.ron --out card.png");
    assert_eq!([&answer["pages"], &answer["total_pages"]], [1, 3]);
    let picture = image::open(terminal.path("card.png")).unwrap().into_rgb8();
    // A4 at 300 pixels to an inch.
    assert_eq!(picture.dimensions(), (2480, 3508));

    let [low, high] = plan(&Document::parse(&front(MAP, "")).unwrap());
    let redness = |east: f64, north: f64| {
        let on_paper = low + (high - low) * DVec2::new(east, 25.0 - north) / 25.0;
        let pixel = (on_paper * 300.0 / 25.4).as_uvec2();
        let [red, _, blue] = picture.get_pixel(pixel.x, pixel.y).0;
        i32::from(red) - i32::from(blue)
    };
    assert!(redness(2.5, 1.5) < -20, "the south zone is blue");
    assert!(redness(22.5, 23.5) > 60, "the north zone is orange");
    assert!(redness(18.5, 7.5) > 60, "the brick piece is red");
    terminal.refuses("export map.ron --out card.png --page 4", "has only 3 pages");
}
