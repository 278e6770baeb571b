//! Edits to a map, without the window.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable::content::{Home, Kind, Library, Map, MapFile, Source, Symmetry};
use sandtable::editor::{
    Document, Edit, Gesture, Heading, Palette, Snapping, Stamp, Thing, map_text, misplaced,
    write_map,
};
use sandtable::geometry::movement::Descent;
use sandtable::geometry::sight::Scene;
use sandtable::geometry::{Body, DVec2, DVec3, Length, LengthUnit};
use sandtable::rules::Rulebooks;

use crate::scenery::{self, barrier, block, spot};

static RULEBOOKS: LazyLock<Rulebooks> = LazyLock::new(|| Rulebooks::open(&Library::built_in()));
static PALETTE: LazyLock<Palette> = LazyLock::new(|| Palette::open(&Home::at("nowhere")));

fn open(file: MapFile) -> Document {
    Document::new(
        Arc::new(Map::new(file).unwrap()),
        RULEBOOKS.main().map_rules(),
    )
}

fn blank(symmetry: Symmetry) -> Document {
    open(MapFile {
        symmetry,
        ..(RULEBOOKS.main().map_rules().blank)([25.0, 25.0])
    })
}

fn ready(name: &str) -> Stamp {
    PALETTE
        .ready
        .iter()
        .find(|stamp| stamp.name == name)
        .unwrap()
        .clone()
}

fn put(document: &mut Document, stamp: Stamp, x: f64, y: f64) {
    let at = document.landing(&stamp, DVec3::new(x, y, 0.0));
    document.edit(Edit::Add(stamp, at), None).unwrap();
}

fn slide(document: &mut Document, x: f64, y: f64) -> DVec3 {
    document
        .edit(document.settling(DVec3::new(x, y, 0.0), None), None)
        .unwrap();
    document.bounds().unwrap().foot
}

fn remarks(map: &Map) -> Vec<String> {
    (RULEBOOKS.main().map_rules().review)(map)
        .remarks
        .into_iter()
        .chain(misplaced(map))
        .map(|remark| remark.fault.cause)
        .collect()
}

/// A selection, and an edit to make to it.
fn step() -> impl Strategy<Value = (Vec<usize>, Edit)> {
    let point = || (-30.0..30.0, -30.0..30.0, 0.0..3.0).prop_map(DVec3::from);
    let stamps = PALETTE
        .ready
        .iter()
        .cloned()
        .chain(["objective", "mine", "turret"].map(|kind| Stamp::marker(kind, kind)));
    let faces = vec![DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::Z];
    let edit = prop_oneof![
        (prop::sample::select(stamps.collect::<Vec<_>>()), point())
            .prop_map(|(stamp, at)| Edit::Add(stamp, at.abs())),
        point().prop_map(Edit::Move),
        (-400.0..400.0).prop_map(Edit::Turn),
        (prop::sample::select(faces), -8.0..8.0).prop_map(|(face, by)| Edit::Stretch { face, by }),
        prop::sample::select(vec![
            Edit::Flip,
            Edit::Delete,
            Edit::Group,
            Edit::Ungroup,
            Edit::Lock(true),
            Edit::Lock(false),
            Edit::CompleteSymmetry
        ]),
    ];
    (prop::collection::vec(0..45_usize, 0..4), edit)
}

fn start() -> impl Strategy<Value = MapFile> {
    let symmetry = prop::sample::select(vec![
        Symmetry::Off,
        Symmetry::HalfTurn,
        Symmetry::NorthSouth,
        Symmetry::EastWest,
    ]);
    let yard = RULEBOOKS.main().map("Cistern Yard").unwrap().file.clone();
    (
        symmetry,
        prop::sample::select(vec![LengthUnit::Inches, LengthUnit::Centimeters]),
    )
        .prop_map(move |(symmetry, units)| MapFile {
            symmetry,
            units,
            ..yard.clone()
        })
}

fn run(document: &mut Document, steps: Vec<(Vec<usize>, Edit)>) {
    for (selection, edit) in steps {
        let before = document.file().clone();
        document.select(selection);
        assert!(
            document.edit(edit, None).is_ok() || *document.file() == before,
            "a refused edit changes nothing"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_edits_undone_gives_the_first_map_and_redone_the_last(first in start(), steps in prop::collection::vec(step(), 1..20)) {
        let mut document = open(first.clone());
        run(&mut document, steps);
        let last = document.file().clone();
        while document.can_undo() {
            document.undo();
        }
        prop_assert_eq!(document.file(), &first);
        while document.can_redo() {
            document.redo();
        }
        prop_assert_eq!(document.file(), &last);
    }

    #[test]
    fn saving_and_loading_changes_nothing(first in start(), steps in prop::collection::vec(step(), 0..20)) {
        let mut document = open(first);
        run(&mut document, steps);
        let text = map_text(document.file()).unwrap();
        prop_assert_eq!(&Map::load(&Source::new("map", text.as_str())).unwrap().file, document.file());
        prop_assert!((RULEBOOKS.main().map_rules().validate)(document.map()).is_ok());
    }

    #[test]
    fn a_symmetrical_table_stays_so(symmetry in 0..3_usize, steps in prop::collection::vec(step(), 1..20), x in 0.0..25.0, y in 0.0..25.0) {
        let mut document = blank([Symmetry::HalfTurn, Symmetry::NorthSouth, Symmetry::EastWest][symmetry]);
        put(&mut document, ready("House"), 6.0, 8.0);
        put(&mut document, ready("Ruined corner"), 17.0, 7.0);
        run(&mut document, steps);
        let image = |at: DVec2| [25.0 - at, at.with_y(25.0 - at.y), at.with_x(25.0 - at.x)][symmetry];
        let [from, to] = [DVec2::new(x, y), DVec2::new(y, 25.0 - x)];
        let seen = |from: DVec2, to: DVec2| {
            Scene::bare(&document.map().terrain).visible(Body::STANDARD.at(spot(from.x, from.y, 0)), Body::STANDARD.at(spot(to.x, to.y, 0)))
        };
        prop_assert!((seen(from, to) - seen(image(from), image(to))).abs() < 0.002);
        let count = document.file().terrain.len();
        document.edit(Edit::CompleteSymmetry, None).unwrap();
        prop_assert_eq!(document.file().terrain.len(), count);
    }
}

#[test]
fn saving_a_shipped_map_changes_no_number_and_keeps_its_comments_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    for source in Library::built_in()
        .sources
        .into_iter()
        .filter(|source| source.kind() == Ok(Kind::Map))
    {
        let text = format!("// Mine\n{}", source.text);
        let map = Map::load(&source).unwrap();
        std::fs::write(&path, &text).unwrap();
        let backup = write_map(&path, &map.file).unwrap().unwrap();
        assert_eq!(Map::load(&Source::read(&path).unwrap()).unwrap(), map);
        assert_eq!(std::fs::read_to_string(backup.path).unwrap(), text);
    }
}

#[test]
fn the_palette_has_twenty_sound_pieces_in_either_unit() {
    assert!(
        PALETTE.ready.len() >= 20 && PALETTE.problems.is_empty(),
        "{:?}",
        PALETTE.problems
    );
    for stamp in &PALETTE.ready {
        let mut document = open(MapFile {
            units: LengthUnit::Centimeters,
            ..MapFile::new("Metric", (60.0, 60.0), Vec::new())
        });
        put(&mut document, stamp.clone(), 12.0, 12.0);
        assert!(
            document
                .bounds()
                .unwrap()
                .size
                .distance(stamp.bounds().unwrap().size)
                < 1e-3,
            "{}",
            stamp.name
        );
        assert_eq!(misplaced(document.map()), [], "{}", stamp.name);
    }
}

#[test]
fn ready_stairs_and_hills_are_walked_up_and_a_house_is_entered() {
    for (name, from, to) in [
        ("Stairs", spot(12, 8, 0), spot(12, 13.3, 2)),
        ("Hill", spot(6, 12, 0), spot(12, 12, 1.25)),
        ("House", spot(10.75, 8, 0), spot(12, 12, 0)),
    ] {
        let mut document = blank(Symmetry::Off);
        put(&mut document, ready(name), 12.0, 12.0);
        let ground = document.map().terrain.ground(Body::STANDARD);
        assert_eq!(
            ground
                .cheapest(from, ground.settle(to), Descent::Climb)
                .unwrap()
                .climbed(),
            Length::ZERO,
            "{name}"
        );
    }
}

#[test]
fn a_drag_is_one_step_and_one_that_goes_nowhere_is_none() {
    let mut document = blank(Symmetry::Off);
    put(&mut document, ready("Crate"), 5.0, 5.0);
    for path in [[1.0, 2.0, 3.0], [1.0, 2.0, 0.0]] {
        for x in path {
            document
                .edit(Edit::Move(DVec3::X * x), Some(Gesture(1)))
                .unwrap();
        }
        document.end_gesture();
        assert_eq!(document.file().terrain[0].at, (8.0, 5.0, 0.0));
    }
    document.undo();
    assert_eq!(document.file().terrain[0].at, (5.0, 5.0, 0.0));
}

#[test]
fn pieces_settle_on_what_is_under_them() {
    let mut document = blank(Symmetry::Off);
    for (name, x) in [
        ("Platform", 4.0),
        ("House", 12.0),
        ("Ramp", 20.0),
        ("Crate", 4.0),
    ] {
        put(&mut document, ready(name), x, 12.0);
    }
    assert_eq!(document.bounds().unwrap().foot.z, 2.0, "on the platform");
    assert_eq!(
        slide(&mut document, 2.4, 0.0).z,
        0.0,
        "it tips off the edge"
    );
    assert_eq!(
        slide(&mut document, 5.6, 0.0).z,
        0.0,
        "inside the house, not on its roof"
    );
    // The ramp rises 2" in 4", and the crate's uphill side is 2.5" along it.
    assert!((slide(&mut document, 8.0, 0.0).z - 1.25).abs() < 0.01);

    put(&mut document, ready("Wall"), 12.0, 20.0);
    put(&mut document, ready("Wall").turned(90.0), 12.0, 20.0);
    assert_eq!(document.bounds().unwrap().foot.z, 0.0, "walls cross");
}

#[test]
fn a_handle_moves_one_face_and_doors_keep_their_size() {
    let mut document = blank(Symmetry::Off);
    put(
        &mut document,
        ready("Wall with door").turned(90.0),
        10.0,
        10.0,
    );
    document
        .edit(
            Edit::Stretch {
                face: DVec3::X,
                by: 2.0,
            },
            None,
        )
        .unwrap();
    let wall = &document.file().terrain[0];
    assert_eq!((wall.at, wall.shape.size().x), ((10.0, 11.0, 0.0), 6.0));
    assert!(
        map_text(document.file())
            .unwrap()
            .contains("Door(at: 0.0, width: 1.5, height: 1.75)")
    );
}

#[test]
fn snapping_prefers_a_corner_then_a_side_then_the_grid() {
    let map = scenery::map(&[block("box", 10.1..12.1, 10.1..12.1, 0.0..1.0)], "");
    let snapped = |x, y| {
        DVec2::new(x, y)
            + Snapping::default().nudge(&map, &[], DVec2::new(x, y), &[DVec2::new(x, y)])
    };
    for (x, y, to) in [
        (12.2, 12.0, [12.1, 12.1]),
        (12.2, 11.05, [12.1, 11.0]),
        (12.6, 11.2, [12.5, 11.25]),
    ] {
        assert!(
            snapped(x, y).distance(to.into()) < 1e-9,
            "{}",
            snapped(x, y)
        );
    }
    assert_eq!(Snapping::default().degrees(38.0), 45.0);
}

#[test]
fn a_twin_follows_every_edit_and_a_piece_on_the_axis_is_its_own() {
    let mut document = blank(Symmetry::HalfTurn);
    put(&mut document, ready("Ramp"), 5.0, 6.0);
    slide(&mut document, 1.0, 0.0);
    document.edit(Edit::Turn(30.0), None).unwrap();
    let twin = &document.file().terrain[1];
    assert_eq!((twin.at, twin.turn), ((19.0, 19.0, 0.0), 210.0));
    document.edit(Edit::Delete, None).unwrap();

    put(&mut document, ready("Crate"), 12.5, 12.5);
    assert_eq!(document.file().terrain.len(), 1);
    slide(&mut document, 3.0, 0.0);
    assert_eq!(document.file().terrain.len(), 2);

    put(
        &mut document,
        Stamp::marker("turret", "Turret spot"),
        3.0,
        5.0,
    );
    put(
        &mut document,
        Stamp::marker("objective", "Objective"),
        3.0,
        12.5,
    );
    let markers: Vec<_> = document
        .file()
        .markers
        .iter()
        .map(|marker| (DVec3::from(marker.at).x, marker.zone.as_deref()))
        .collect();
    assert_eq!(
        markers,
        [(3.0, Some("South")), (22.0, Some("North")), (3.0, None)]
    );

    document.select([2]);
    document
        .edit(
            Edit::Stretch {
                face: DVec3::Y,
                by: 1.0,
            },
            None,
        )
        .unwrap();
    assert_eq!(
        document
            .file()
            .zones
            .iter()
            .map(|zone| {
                let (_, south) = zone.from;
                let (_, north) = zone.to;
                (&zone.name[..], south, north)
            })
            .collect::<Vec<_>>(),
        [("South", 0.0, 5.0), ("North", 20.0, 25.0)]
    );
}

#[test]
fn groups_are_picked_whole_copies_are_groups_of_their_own_and_locks_hold() {
    let mut document = blank(Symmetry::Off);
    put(&mut document, ready("Bridge"), 12.0, 8.0);
    let copy = Stamp::new("Copy", document.selected(), LengthUnit::Inches);
    put(&mut document, copy, 12.0, 16.0);
    assert_eq!(
        [document.with_group(1), document.with_group(5)],
        [[1, 0, 2], [5, 3, 4]]
    );

    document.edit(Edit::Lock(true), None).unwrap();
    let locked = document.file().clone();
    for edit in [Edit::Move(DVec3::X), Edit::Turn(5.0), Edit::Delete] {
        document.edit(edit, None).unwrap();
    }
    assert_eq!(*document.file(), locked);
}

#[test]
fn resizing_the_table_moves_nothing_and_reports_what_is_outside() {
    let mut document = blank(Symmetry::Off);
    put(&mut document, ready("Crate"), 12.0, 19.0);
    put(&mut document, Stamp::marker("mine", "Mine spot"), 3.0, 18.5);
    let things: Vec<Thing> = Thing::all(document.file()).collect();
    document
        .edit(
            Edit::Describe(Heading {
                size: (25.0, 18.0),
                ..Heading::of(document.file())
            }),
            None,
        )
        .unwrap();
    assert!(Thing::all(document.file()).eq(things));
    for cause in [
        "the zone North is over the table's edge",
        "this mine is off the table",
        "Crate is over the table's edge",
    ] {
        assert!(
            remarks(document.map()).contains(&cause.into()),
            "{:?}",
            remarks(document.map())
        );
    }
}

#[test]
fn the_checks_find_each_fault() {
    let zones = |north: f64| {
        format!(
            r#"zones: [(name: "South", from: (0, 0), to: (30, 4)), (name: "North", from: (0, 26), to: ({north}, 30))],"#
        )
    };
    let cell = scenery::piece(
        "cell",
        (15.0, 15.0, 0.0),
        0.0,
        "Building(size: (4, 4, 2), storeys: 1, thickness: 0.25)",
    );
    let stack = [
        block("raft", 5.0..7.0, 9.0..11.0, 1.0..2.0),
        block("load", 5.0..6.0, 9.0..10.0, 2.0..3.0),
    ];
    for (terrain, rest, expected) in [
        (vec![], zones(30.0), vec![]),
        (vec![], zones(2.0), vec!["North is too small for a squad"]),
        (
            vec![cell],
            zones(30.0),
            vec![
                "the objective is out of reach on foot from South",
                "the objective is out of reach on foot from North",
            ],
        ),
        (
            stack.to_vec(),
            zones(30.0),
            vec!["raft floats", "load floats"],
        ),
        (
            vec![],
            zones(30.0)
                + r#"markers: [(kind: "mine", at: (9, 6.4, 0)), (kind: "mine", at: (20, 6.5, 0))]"#,
            vec!["a unit deployed in South could wake this mine"],
        ),
    ] {
        let found = remarks(&scenery::map(&terrain, &rest));
        assert!(
            found.len() == expected.len()
                && found
                    .iter()
                    .zip(&expected)
                    .all(|(found, start)| found.starts_with(start)),
            "{found:?}"
        );
    }
}

#[test]
fn each_side_is_told_its_walk_and_how_much_of_its_zone_is_seen() {
    let zones = r#"zones: [(name: "West", from: (0, 0), to: (4, 30)), (name: "East", from: (27, 0), to: (30, 30))]"#;
    let sides = |terrain: &[String]| {
        (RULEBOOKS.main().map_rules().review)(&scenery::map(terrain, zones)).sides
    };
    // From the zone's edge less half a base, to 1" short of the objective's edge, less half a base.
    let walks = |terrain: &[String]| {
        sides(terrain)
            .iter()
            .map(|side| (side.walk.unwrap().as_inches() * 10.0).round() / 10.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(walks(&[]), [9.5, 10.5]);
    assert_eq!(walks(&[barrier("wall", 8.0..9.0, 2.0)]), [13.5, 10.5]);
    assert!(sides(&[]).iter().all(|side| side.exposed == 1.0));
    assert!(
        sides(&[barrier("wall", 8.0..9.0, 2.0)])
            .iter()
            .all(|side| side.exposed == 0.0)
    );
}
