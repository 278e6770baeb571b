//! How movement and battles grow with the terrain, the table and the squads. Everything is timed
//! from cold: each turn opens its map anew, so nothing is prepared beforehand.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use sandtable::bot::play_out;
use sandtable::content::{Library, Map, MapFile, Piece, Source};
use sandtable::engine::{BattleSpec, Bot, Game, Seat};
use sandtable::geometry::movement::{Descent, Gait, Limits, Reach};
use sandtable::geometry::{Body, DVec2, DVec3, Length, Point};
use sandtable::import::{Fit, Imported, Mesh, Progress};
use sandtable::rules::Rulebooks;

use crate::models::{Triangle, binary_stl, ruin, sheet};
use crate::{median, report, spread, time};

/// Eight printed pieces, as 762 blocks.
const PRINTED_TABLE: &str = include_str!("maps/printed-table.ron");
/// Eight rough hills, as 1,184 blocks.
const EIGHT_HILLS: &str = include_str!("maps/eight-hills.ron");
const EMPTY_TABLE: &str = r#"Map(format: 1, name: "Empty", units: Inches, size: (72, 48), terrain: [],
    zones: [(name: "S", from: (0, 0), to: (72, 12)), (name: "N", from: (0, 36), to: (72, 48))])"#;

pub fn run(rulebooks: &Rulebooks) {
    among_imports();
    printed_table();
    among_storeys();
    large_squads();
    empty_table();
    checks(rulebooks);
}

/// Times two things in turns, and reports the second as a multiple of the first.
fn compare(measure: &str, turns: usize, work: impl Fn(usize) -> Duration) {
    let turns: Vec<_> = (0..turns).map(|_| [0, 1].map(&work)).collect();
    let [first, second] =
        [0, 1].map(|which| median(turns.iter().map(|turn| turn[which]).collect()));
    let ratio = second.as_secs_f64() / first.as_secs_f64();
    let result = format!("{second:.2?} against {first:.2?}: {ratio:.1} times");
    report(measure, result);
}

fn load(text: &str) -> Map {
    Map::load(&Source::new("bench", text)).unwrap()
}

fn rulebooks_with(texts: &[&str]) -> Rulebooks {
    let mut library = Library::built_in();
    let sources = texts.iter().map(|&text| Source::new("bench", text));
    library.sources.extend(sources);
    Rulebooks::open(&library)
}

fn import(triangles: &[Triangle]) -> Piece {
    let file = tempfile::Builder::new().suffix(".stl").tempfile().unwrap();
    std::fs::write(file.path(), binary_stl("", triangles)).unwrap();
    let meshes = [Mesh::read(file.path(), &Progress::default()).unwrap()];
    let imported = Imported::new(&meshes, Fit::guess(&meshes), true, &Progress::default());
    imported.unwrap().map.terrain.remove(0)
}

/// A smooth hill of 20,000 triangles, 6" across and 2.75" tall.
fn hill() -> Vec<Triangle> {
    sheet(100, |share| {
        let at = share * 6.0 - 3.0;
        at.extend(2.75 * (-at.length_squared() / 3.0).exp())
    })
}

/// A tree 4" tall, whose crown begins 1.5" up.
fn tree() -> Vec<Triangle> {
    let lathe = |radius: fn(f64) -> f64, heights: [f64; 2]| {
        sheet(24, move |share| {
            let around = DVec2::from_angle(share.x * std::f64::consts::TAU) * radius(share.y);
            around.extend(heights[0] + (heights[1] - heights[0]) * share.y)
        })
    };
    let crown = |share: f64| 1.5 * (1.0 - (2.0 * share - 1.0).powi(2)).sqrt();
    [lathe(|_| 0.25, [0.0, 2.0]), lathe(crown, [1.5, 4.0])].concat()
}

fn among_imports() {
    let hill = hill();
    let importing = (0..3).map(|_| time(|| import(&hill))).collect();
    report(
        "importing a smooth hill of 20,000 triangles",
        format!("{:.2?}", median(importing)),
    );

    let kinds = [ruin(20, 0.03), hill, tree()].map(|triangles| import(&triangles));
    let pieces = (0..30).zip(kinds.iter().cycle()).map(|(index, piece)| {
        let place = DVec2::new(f64::from(index % 5), f64::from(index / 5));
        Piece {
            at: (place * 7.2 + 3.8).extend(0.0).into(),
            turn: 37.0 * f64::from(index),
            ..piece.clone()
        }
    });
    let file = MapFile::new("Imports", (36.0, 44.0), pieces.collect());
    let shared = Map::new(file.clone()).unwrap();
    let crossings = (0..20).map(|index| DVec2::new(f64::from(index % 4), f64::from(index / 4)));
    let starts: Vec<Point> = crossings
        .map(|place| Point::near(DVec3::from((place * 7.2 + 7.4, 0.0))))
        .filter(|&at| shared.terrain.ground(Body::STANDARD).stand(at).is_ok())
        .collect();
    for inches in [6, 10] {
        let area = |map: &Map, from: Point| {
            let limits = Limits::new(Gait::Walk, Descent::Drop, Length::inches(inches));
            time(|| Reach::new(map.terrain.ground(Body::STANDARD), from, limits).area())
        };
        let mut firsts = Vec::new();
        let mut laters = Vec::new();
        for &from in &starts {
            let cold = || Map::new(file.clone()).unwrap();
            firsts.push(median((0..3).map(|_| area(&cold(), from)).collect()));
            laters.push(median((0..3).map(|_| area(&shared, from)).collect()));
        }
        let blocks = shared.terrain.solids().len();
        let measure = format!("a {inches}\" area among 30 imports ({blocks} blocks), at first");
        report(&measure, spread(firsts));
        report("  and later", spread(laters));
    }
}

fn bots_on(map: &str, seed: u64) -> BattleSpec {
    BattleSpec {
        map: Some(map.into()),
        seats: [Seat::Bot(Bot::Quick); 2].into(),
        seed,
        ..BattleSpec::default()
    }
}

fn played(rulebooks: &Rulebooks, spec: &BattleSpec) -> Box<dyn Game> {
    let mut game = rulebooks.start(spec).unwrap();
    play_out(game.as_mut()).unwrap();
    game
}

fn printed_table() {
    let measure = "two battles, printed pieces against Cistern Yard";
    compare(measure, 5, |which| {
        let map = ["Cistern Yard", "Printed table"][which];
        let rulebooks = rulebooks_with(&[PRINTED_TABLE]);
        time(|| [0, 1].map(|seed| played(&rulebooks, &bots_on(map, seed))))
    });
}

/// Four towers, with two windows on each storey.
fn towers(storeys: u8) -> String {
    let mut openings = String::new();
    for storey in 0..storeys {
        let sill = 2.0 * f64::from(storey) + 0.01;
        for side in ["South", "North"] {
            openings += &format!("({side}, Window(at: 0, width: 1.5, sill: {sill}, height: 1.6)),");
        }
    }
    let height = 2 * storeys;
    let towers = [(6, 8), (6, 17), (19, 8), (19, 17)].map(|(x, y)| {
        format!(
            r#"(name: "Tower", at: ({x}, {y}, 0), shape: Building(size: (5, 5, {height}),
            storeys: {storeys}, thickness: 0.25, openings: [{openings}]))"#
        )
    });
    let terrain = towers.join(",");
    format!(
        r#"Map(format: 1, name: "Towers", units: Inches, size: (25, 25), terrain: [{terrain}])"#
    )
}

fn among_storeys() {
    let texts = [1, 12].map(towers);
    compare("a ground route, 12 storeys against 1", 15, |which| {
        let map = load(&texts[which]);
        let from = Point::inches(2.0, 2.0, 0.0);
        let to = Point::inches(23.0, 23.0, 0.0);
        time(|| {
            let ground = map.terrain.ground(Body::STANDARD);
            ground.cheapest(from, to, Descent::Climb).unwrap()
        })
    });
}

fn large_squads() {
    let squads = [60, 120].map(|count| {
        format!(
            r#"Squad(format: 1, name: "Crowd", faction: "Tidewater Salvage",
            units: [(card: "Riveter", count: {count})])"#
        )
    });
    let options = [("any-squad", "on"), ("rounds", "1")];
    let spec = BattleSpec {
        squads: [0, 1].map(|_| Some("Crowd".into())).into(),
        options: options
            .map(|(key, value)| (key.into(), value.into()))
            .into(),
        ..bots_on("Chalk Quarry", 0)
    };
    let rulebooks = |which: usize| rulebooks_with(&[&squads[which]]);
    compare("a round, 120 units a side against 60", 3, |which| {
        let rulebooks = rulebooks(which);
        time(|| played(&rulebooks, &spec))
    });
    let saves = [0, 1].map(|which| played(&rulebooks(which), &spec).save().unwrap());
    compare("  opening its save", 5, |which| {
        let rulebooks = rulebooks(which);
        let save = Source::new("save", saves[which].clone());
        time(|| rulebooks.load(&save).unwrap())
    });
}

/// The battle is a process of its own, so that its memory is.
fn empty_table() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("empty.ron");
    std::fs::write(&map, EMPTY_TABLE).unwrap();
    let mut battle = Command::new(env!("CARGO_BIN_EXE_sandtable"))
        .args(["simulate", "--games", "1", "--map"])
        .arg(&map)
        .env("SANDTABLE_HOME", folder.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let status = format!("/proc/{}/status", battle.id());
    let peak = || {
        let status = std::fs::read_to_string(&status).ok()?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?;
        line.split_whitespace().next()?.parse::<u64>().ok()
    };
    let mut kilobytes = None;
    while battle.try_wait().unwrap().is_none() {
        kilobytes = peak().or(kilobytes);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(battle.wait().unwrap().success());
    let memory = kilobytes.map_or("unknown".into(), |peak| format!("{} MB", peak / 1024));
    report("a battle on an empty 72 by 48\" table", memory);
}

fn checks(rulebooks: &Rulebooks) {
    let review = rulebooks.main().map_rules().review;
    for (name, text) in [
        ("printed pieces", PRINTED_TABLE),
        ("eight hills", EIGHT_HILLS),
    ] {
        let times = (0..3).map(|_| time(|| review(&Arc::new(load(text)))));
        let result = format!("{:.2?}", median(times.collect()));
        report(&format!("opening and reviewing {name}"), result);
    }
}
