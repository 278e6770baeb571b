//! Generated tables, measured again from their files by the games' own sight and paths.

use std::sync::{Arc, LazyLock};

use sandtable::content::{Cell, Library, Look, Map, MapFile, Piece, Source, Symmetry};
use sandtable::editor::Stamp;
use sandtable::engine::{BattleSpec, MapRules, Trip};
use sandtable::generator::{Density, Layout, Pairing, Request, Stock, Supply, generate, our_stock};
use sandtable::geometry::movement::Descent;
use sandtable::geometry::sight::{Scene, Verdict};
use sandtable::geometry::{Body, DVec2, Footprint, Hex, Length, Point, Shape};
use sandtable::rules::Rulebooks;

use crate::terminal::Terminal;

static RULEBOOKS: LazyLock<Rulebooks> = LazyLock::new(|| Rulebooks::open(&Library::built_in()));

/// Four walls, two huts and a dock with a crate on it, merely listed in a row.
const KIT: &str = r#"Map(format: 1, name: "My box", units: Inches, size: (60, 10), terrain: [
    (name: "Wall A", at: (3, 5, 0), shape: Wall(size: (5, 0.4, 2))),
    (name: "Wall B", at: (9, 5, 0), turn: 90, shape: Wall(size: (5, 0.4, 2))),
    (name: "Wall C", at: (15, 5, 0), shape: Wall(size: (6, 0.4, 2))),
    (name: "Wall D", at: (22, 5, 0), shape: Wall(size: (6, 0.4, 2))),
    (name: "Hut A", at: (30, 5, 0), shape: Box(size: (4, 3, 2.5))),
    (name: "Hut B", at: (36, 5, 0), shape: Box(size: (4, 3, 2.5))),
    (name: "Dock", at: (44, 5, 0), shape: Box(size: (3, 3, 1))),
    (name: "Crate", at: (44.5, 5, 1), shape: Box(size: (1, 1, 1))),
])"#;

fn rules(game: &str) -> MapRules {
    RULEBOOKS.named(Some(game)).unwrap().map_rules()
}

fn laid_out(game: &str, pairing: Pairing) -> Layout {
    let rules = rules(game);
    let request = Request {
        pairing,
        seed: 1,
        ..Request::usual(&rules)
    };
    generate(&request, &rules).unwrap()
}

fn written(terminal: &Terminal, name: &str) -> Map {
    Map::load(&Source::read(&terminal.path(name)).unwrap()).unwrap()
}

fn block(name: &str, x: f64, y: f64, side: f64) -> Piece {
    let size = (side, side, 2.0);
    Piece::new(name.into(), Shape::Box { size }, (x, y, 0.0), Look::Brick)
}

fn named<'a>(map: &'a Map, name: &str) -> &'a Piece {
    let mut pieces = map.file.terrain.iter();
    pieces.find(|piece| piece.name == name).unwrap()
}

/// The least distance between two pieces that do not overlap.
fn gap(a: &Footprint, b: &Footprint) -> f64 {
    let from_corners = |own: &Footprint, other: &Footprint| {
        let corners = own.parts().iter().flat_map(|part| part.corners());
        let distances = corners.map(|at| other.closest(at).distance(at));
        distances.fold(f64::INFINITY, f64::min)
    };
    from_corners(a, b).min(from_corners(b, a))
}

#[test]
fn a_nebula_table_with_no_symmetry_has_no_lane_and_lets_the_largest_base_through() {
    let layout = laid_out("nebula", Pairing::None);
    let map = &layout.map;
    assert_eq!(layout.shortcomings, [""; 0]);

    let scene = Scene::bare(&map.terrain);
    for inch in 1..25 {
        let [south, north] =
            [3.5, 21.5].map(|y| Body::STANDARD.at(Point::inches(inch.into(), y, 0.0)));
        assert_ne!(scene.verdict(south, north), Verdict::Clear, "at {inch}");
        assert_ne!(scene.verdict(north, south), Verdict::Clear, "at {inch}");
    }

    // A base of 50 mm that is too tall for any door reaches the objective from both zones.
    let body = Body::round(Length::from_inches(50.0 / 25.4), Length::inches(2));
    for y in [2.0, 23.0] {
        let trip = Trip {
            body,
            from: Point::inches(12.5, y, 0.0),
            to: Point::inches(12.5, 12.5, 0.0),
            descent: Descent::Climb,
            freely: false,
        };
        assert!((rules("nebula").path)(map, trip).unwrap().cost < Length::inches(18));
    }

    // The zone ends 8.5" from the objective's middle. A base's middle stays 0.5" inside the zone,
    // and controls the objective from 2" off.
    let walks = [0, 1].map(|side| layout.sides[side].walk.unwrap().as_inches());
    assert!(walks.iter().all(|&walk| walk > 6.99), "{walks:?}");
    assert!((walks[0] - walks[1]).abs() <= 1.0, "{walks:?}");

    let has_twin = |piece: &Piece| {
        let image = DVec2::new(25.0 - piece.at.0, 25.0 - piece.at.1);
        let mut others = map.file.terrain.iter();
        others.any(|other| image.distance(DVec2::new(other.at.0, other.at.1)) < 0.01)
    };
    assert!(!map.file.terrain.iter().all(has_twin));
}

#[test]
fn each_piece_has_its_image_under_a_half_turn_and_in_a_mirror() {
    let cases = [
        ("outpost", Pairing::HalfTurn, DVec2::NEG_ONE),
        ("fireteam", Pairing::Mirror, DVec2::new(1.0, -1.0)),
    ];
    for (game, pairing, flip) in cases {
        let layout = laid_out(game, pairing);
        let terrain = &layout.map.terrain;
        assert_eq!(layout.shortcomings, [""; 0], "{game}");
        assert!(layout.pieces >= 10, "{game}");
        let centre = terrain.size() / 2.0;
        for cell in 0..900 {
            let at = DVec2::new(f64::from(cell % 30), f64::from(cell / 30)) * 1.1713 + 0.517;
            let heights = [at, centre + (at - centre) * flip].map(|at| terrain.surface(at).z);
            assert_eq!(heights[0], heights[1], "{game} at {at}");
        }
    }
}

#[test]
fn standing_pieces_are_the_largest_base_apart() {
    let layout = laid_out("fireteam", Pairing::None);
    let footprints = layout.map.terrain.footprints();
    let standing: Vec<&Footprint> = footprints.iter().filter(|own| !own.is_flat()).collect();
    assert!(standing.len() >= 6);
    for (index, a) in standing.iter().enumerate() {
        for b in &standing[..index] {
            let gap = gap(a, b);
            assert!(!(0.1..6.4 / 2.54).contains(&gap), "{gap}");
        }
    }
    let pieces = layout.map.file.terrain.iter();
    assert_eq!(pieces.filter(|piece| piece.is("scoring")).count(), 5);
}

#[test]
fn a_timeline_board_is_the_same_from_both_ends_but_for_whose_its_marks_are() {
    let layout = laid_out("timeline", Pairing::HalfTurn);
    let board = layout.map.board.as_ref().unwrap();
    assert_eq!((board.grid.columns, board.grid.rows), (13, 16));
    for (hex, cell) in board.cells() {
        let [column, row] = hex.place().map(|place| place as i16);
        let mark = cell.mark.map(|mark| match mark {
            'B' | 'G' => mark.to_ascii_lowercase(),
            _ => mark.to_ascii_uppercase(),
        });
        let image = board.cell(Hex::new(12 - column, 15 - row));
        assert_eq!(image, Some(Cell { mark, ..cell }), "{hex}");
    }
    assert!(board.cells().any(|(_, cell)| cell.level > 0));
    assert!(layout.sides[0].walk.is_some());
    assert_eq!(layout.sides[0].walk, layout.sides[1].walk);
}

#[test]
fn locked_pieces_stay_put_and_no_more_is_used_than_is_owned() {
    let rules = rules("outpost");
    let locked = Piece {
        locked: true,
        ..block("Keep", 8.0, 18.0, 4.0)
    };
    let source = MapFile {
        terrain: vec![locked.clone(), block("Shed", 30.0, 18.0, 2.0)],
        ..(rules.blank)([36.0, 36.0])
    };
    let crates = MapFile::new("Crate", (4.0, 4.0), vec![block("Crate", 2.0, 2.0, 2.5)]);
    let request = Request {
        supply: Supply::Owned(vec![Stock {
            stamp: Stamp::of_map(&crates),
            count: 6,
        }]),
        density: Density::Dense,
        ..Request::around_locked(&Map::new(source).unwrap(), &rules)
    };
    let map = generate(&request, &rules).unwrap().map;
    let names: Vec<&str> = map.file.terrain.iter().map(|own| &*own.name).collect();
    assert_eq!(names, [&["Keep"][..], &["Crate"; 6]].concat());
    assert_eq!(map.file.terrain[0], locked);
    let footprints = map.terrain.footprints();
    assert!(
        footprints[1..]
            .iter()
            .all(|own| gap(own, &footprints[0]) >= 2.0)
    );
}

#[test]
fn a_denser_table_has_more_on_it() {
    let rules = rules("timeline");
    let covered = |density| {
        let request = Request {
            density,
            ..Request::usual(&rules)
        };
        let map = generate(&request, &rules).unwrap().map;
        let cells = map.board.as_ref().unwrap().cells();
        let bare = |cell: Cell| Cell { mark: None, ..cell } == Cell::default();
        cells.filter(|&(_, cell)| !bare(cell)).count()
    };
    assert!(covered(Density::Sparse) < covered(Density::Dense));
}

#[test]
fn each_game_knows_its_themes_pieces_and_its_widest_moving_base() {
    for rulebook in RULEBOOKS.all() {
        let rules = rulebook.map_rules();
        let furnishing = rules.furnishing.unwrap();
        let stock = our_stock(&rules, Default::default()).unwrap();
        for (name, _) in furnishing.themes.iter().flat_map(|theme| theme.pieces) {
            assert!(stock.iter().any(|own| own.stamp.name == *name), "{name}");
        }
        // Outpost's widest bases are those of buildings, and Timeline goes by hexes.
        if ["nebula", "fireteam"].contains(&rulebook.name()) {
            for model in rulebook.miniatures() {
                let body = Body {
                    base: model.base,
                    height: model.height,
                };
                let width = 2.0 * body.inner_radius();
                assert!(width <= furnishing.widest_base + 1e-6, "{}", model.name);
            }
        }
    }
}

#[test]
fn the_command_writes_the_same_playable_map_for_a_seed_on_any_number_of_threads() {
    let terminal = Terminal::new();
    let said = terminal.json("generate --rules outpost --symmetry none --seed 7 --out a.ron");
    let again = "generate --rules outpost --symmetry none --seed 7 --out b.ron";
    let mut program = terminal.program();
    program.args(again.split(' ')).env("RAYON_NUM_THREADS", "1");
    assert!(program.output().unwrap().status.success());
    assert_eq!(terminal.read("a.ron"), terminal.read("b.ron"));

    let map = written(&terminal, "a.ron");
    assert_eq!(said["pieces"], map.file.terrain.len());
    let checks = (rules("outpost").review)(&map);
    assert_eq!(checks.remarks, []);
    assert_eq!(said["sides"].as_array().unwrap().len(), 2);
    for (index, side) in checks.sides.iter().enumerate() {
        assert_eq!(said["sides"][index]["walk"], side.walk.unwrap().as_inches());
        let exposure = said["sides"][index]["exposure"].as_f64().unwrap();
        assert!((exposure - side.exposed).abs() < 1e-9);
    }
    let spec = BattleSpec {
        map: Some(terminal.path("a.ron").display().to_string()),
        ..BattleSpec::default()
    };
    assert_eq!(RULEBOOKS.start(&spec).unwrap().rules(), "outpost");

    let other = terminal.json("generate --rules outpost --seed 8 --size 90x100cm --out b.ron");
    assert_eq!(other["backups"].as_array().unwrap().len(), 1);
    let size = written(&terminal, "b.ron").terrain.size() * 2.54;
    assert!(size.distance(DVec2::new(90.0, 100.0)) < 0.01);
}

#[test]
fn a_maps_pieces_are_each_used_once_and_what_is_stacked_stays_so() {
    let terminal = Terminal::new();
    terminal.write("kit.ron", KIT);
    let said = terminal.json("generate --rules nebula --pieces kit.ron --seed 2 --out map.ron");
    assert_eq!(said["pieces"], 8);
    let kit = written(&terminal, "kit.ron");
    let map = written(&terminal, "map.ron");
    assert_eq!((map.file.size, map.file.terrain.len()), ((25.0, 25.0), 8));
    for piece in &kit.file.terrain {
        assert_eq!(named(&map, &piece.name).shape, piece.shape);
    }
    let [dock, stacked] = ["Dock", "Crate"].map(|name| named(&map, name).at);
    assert_eq!(stacked.2, 1.0);
    assert!(((dock.0 - stacked.0).hypot(dock.1 - stacked.1) - 0.5).abs() < 1e-3);
    let [a, b] = ["Hut A", "Hut B"].map(|name| named(&map, name).at);
    assert_eq!((a.0 + b.0, a.1 + b.1), (25.0, 25.0));

    // The dock has no twin, so the editor must not take the map for symmetrical.
    assert_eq!(map.file.symmetry, Symmetry::Off);
    assert!(said["warnings"].to_string().contains("1 piece has no twin"));
}

#[test]
fn pieces_that_cannot_fit_are_refused() {
    let rules = rules("nebula");
    let refusal = |count: u8, side: f64| {
        let at = |index: u8| 20.0 + 30.0 * f64::from(index);
        let blocks = (0..count).map(|index| block("Block", at(index % 6), at(index / 6), side));
        let kit = MapFile::new("Kit", (200.0, 200.0), blocks.collect());
        let request = Request::rearranging(&Arc::new(Map::new(kit).unwrap()), &rules);
        generate(&request, &rules).unwrap_err().to_string()
    };
    assert!(refusal(1, 26.0).contains("cannot fit on a table of 25\" × 25\": Block alone is 26\""));
    // 30 × 25 square inches on a table of 625.
    assert!(refusal(30, 5.0).contains("they would cover 120% of it"));
    // They cover 54%, but two squares need a table that is twice their side.
    assert!(refusal(2, 13.0).contains("no room to walk between them"));
}

#[test]
fn the_command_refuses_what_it_cannot_make_and_writes_nothing() {
    let terminal = Terminal::new();
    terminal.write("kit.ron", KIT);
    for (flags, words) in [
        ("--players 5", "places for 2 to 4 players"),
        ("--players 3 --rules outpost", "places for 2 players"),
        ("--players 4 --size 20x30", "at least 24"),
        ("--rules chess", "chess"),
        ("--size 5x5", "at least 12\" wide and 20\" long"),
        ("--size 25", "a width and a length"),
        ("--rules timeline --pieces kit.ron", "played on hexes"),
    ] {
        terminal.refuses(&format!("generate --seed 1 --out map.ron {flags}"), words);
    }
    terminal.refuses("generate --seed 1 --out map.txt", "must end in .ron");
    terminal.refuses(
        "generate --seed 1 --pieces kit.ron --out kit.ron",
        "kit.ron",
    );
    assert_eq!(terminal.read("kit.ron"), KIT);
    assert!(!terminal.path("map.ron").exists());
}

#[test]
fn a_table_for_three_or_four_has_a_clear_zone_and_turret_spots_for_each_and_passes_checks() {
    let terminal = Terminal::new();
    for players in [3, 4] {
        let said = terminal.json(&format!(
            "generate --players {players} --seed 1 --out map.ron"
        ));
        assert_eq!(said["sides"].as_array().unwrap().len(), players);
        let map = Map::load(&Source::new("map.ron", terminal.read("map.ron"))).unwrap();
        assert_eq!((rules("nebula").review)(&map).remarks, []);

        let middle = map.terrain.size() / 2.0;
        let away = |zone| {
            let (low, high) = map.corners(zone);
            middle.distance(middle.clamp(low, high))
        };
        assert_eq!(map.file.zones.len(), players);
        for zone in &map.file.zones {
            assert!((away(zone) - away(&map.file.zones[0])).abs() < 0.05);
            let (low, high) = map.corners(zone);
            let solids = map.terrain.solids().iter();
            let mut corners = solids.flat_map(|solid| solid.outline.corners());
            assert!(!corners.any(|at| at.cmpgt(low + 0.01).all() && at.cmplt(high - 0.01).all()));
            let mut markers = map.file.markers.iter();
            assert!(markers.any(|marker| marker.zone.as_ref() == Some(&zone.name)));
        }
    }
}
