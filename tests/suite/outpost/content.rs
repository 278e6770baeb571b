//! Outpost's files, through the real program.

use sandtable::content::{Kind, Library, Map, Source};
use sandtable::engine::{BattleSpec, Contents, SeededRng, SquadList};
use sandtable::geometry::LengthUnit;
use sandtable::rules::outpost::GameLibrary;

use crate::terminal::Terminal;

fn rulebook() -> GameLibrary {
    GameLibrary::open(Library::built_in().sources.iter())
}

fn map(terrain: &str, markers: &str) -> String {
    format!(
        r#"Map(format: 1, rules: "outpost", name: "Own", units: Inches, size: (36, 36), terrain: [{terrain}], markers: [{markers}])"#
    )
}

#[test]
fn two_factions_have_a_worker_six_field_units_and_every_type_of_building() {
    let rulebook = rulebook();
    let factions = rulebook.list(Kind::Faction, None);
    assert_eq!(factions.len(), 2);
    for faction in factions {
        let faces = rulebook
            .roster()
            .cards_of(&faction.name, LengthUnit::Inches)
            .unwrap()
            .1;
        let count = |kind: &str| {
            faces
                .iter()
                .filter(|face| face.sheet.subtitle.ends_with(kind))
                .count()
        };
        let singles = [
            "Worker",
            "Scout",
            "Command Center",
            "Production",
            "Supply",
            "Tech",
            "Defense",
            "Extractor",
            "Relay",
            "Fortification",
        ];
        assert_eq!(
            (singles.map(count), count("Infantry") + count("Vehicle")),
            ([1; 10], 5)
        );
    }
}

#[test]
fn three_maps_are_mirrored_and_have_all_ten_types_among_them() {
    let rulebook = rulebook();
    let maps: Vec<_> = rulebook
        .list(Kind::Map, None)
        .iter()
        .map(|entry| rulebook.map(&entry.name).unwrap())
        .collect();
    assert_eq!((maps.len(), rulebook.map_rules().types.len()), (3, 10));
    for map in &maps {
        let review = (rulebook.map_rules().review)(map);
        assert_eq!(review.remarks, []);
        assert!(review.sides.len() == 2 && review.sides.iter().all(|side| side.walk.is_some()));
    }
    assert!(rulebook.map_rules().types.iter().all(|kind| {
        maps.iter()
            .flat_map(|map| &map.file.terrain)
            .any(|piece| piece.is(kind.name))
    }));
}

#[test]
fn a_new_map_is_sound_and_a_lopsided_one_is_remarked_on() {
    let map_rules = rulebook().map_rules();
    for table in map_rules.tables {
        assert_eq!(
            (map_rules.review)(&Map::new((map_rules.blank)(table.1)).unwrap()).remarks,
            []
        );
    }
    let own = Map::load(&Source::new(
        "own",
        map(
            "",
            r#"(kind: "carbon", at: (9, 6, 0)), (kind: "objective", at: (18, 4, 0))"#,
        ),
    ))
    .unwrap();
    let causes: Vec<String> = (map_rules.review)(&own)
        .remarks
        .into_iter()
        .map(|remark| remark.fault.cause)
        .collect();
    assert!(
        causes.len() == 2
            && causes[0].contains("no twin")
            && causes[1].contains("in a Command Zone"),
        "{causes:?}"
    );
}

#[test]
fn a_faulty_map_or_option_is_refused() {
    let terminal = Terminal::new();
    let carbon = r#"(kind: "carbon", at: (9, 6, 0))"#;
    let piece = |types: &str| {
        format!(r#"(name: "Bog", at: (18, 18, 0), types: [{types}], shape: Box(size: (2, 2, 1)))"#)
    };
    for (terrain, markers, options, why) in [
        (piece(r#""swamp""#), carbon, "", "swamp"),
        (piece(r#""ruins", "elevated""#), carbon, "", "only one type"),
        (
            String::new(),
            r#"(kind: "gold", at: (9, 6, 0))"#,
            "",
            "gold",
        ),
        (String::new(), "", "", "needs a Carbon deposit"),
        (
            String::new(),
            carbon,
            "--option mission=territory",
            "no objective",
        ),
        (
            String::new(),
            carbon,
            "--option movement=squares",
            "hex or free",
        ),
    ] {
        terminal.write("own.ron", map(&terrain, markers));
        terminal.refuses(&format!("simulate --games 1 --map own.ron {options}"), why);
    }
}

#[test]
fn a_list_over_its_limit_is_refused_and_so_is_a_faction_with_no_command_center() {
    Terminal::new().refuses(
        "simulate --games 1 --squads old-growth,old-growth --option points=150",
        "over the limit of 150",
    );
    let files = [
        r#"Faction(format: 1, rules: "outpost", name: "Nomads", cards: [(name: "Hand", is: Worker(movement: 5), points: 5,
            cost: (carbon: 25), turns: 1, hit_points: 2, armour: 6, base: 1, height: 1)])"#.into(),
        r#"Squad(format: 1, rules: "outpost", name: "Band", faction: "Nomads", units: [(card: "Hand")])"#.into(),
        map("", r#"(kind: "carbon", at: (9, 6, 0))"#),
    ];
    let rulebook = GameLibrary::open(files.map(|text: String| Source::new("test", text)).iter());
    assert!(
        rulebook
            .battle(&BattleSpec::default())
            .unwrap_err()
            .to_string()
            .contains("has no Command Center card")
    );
}

#[test]
fn a_list_that_is_filled_at_random_is_legal_and_can_train_its_units() {
    let rulebook = rulebook();
    let mut list = SquadList::new("outpost");
    rulebook.roster().fill(
        &mut list,
        "Farhaven Charter",
        200,
        &mut SeededRng::for_bot(1, 0),
    );
    assert!(
        rulebook.roster().objections(&list, 200).is_empty()
            && list.points(rulebook.roster()) >= 190
    );
    assert!(list.units.iter().any(|pick| pick.card == "Muster Shed"));
}

#[test]
fn a_new_card_needs_only_a_name() {
    assert!(
        rulebook()
            .roster()
            .new_card("Own")
            .fault()
            .unwrap()
            .contains("needs a name")
    );
}
