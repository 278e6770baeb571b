//! Editing a large map, importing a large mesh, and playing among such meshes.

use std::sync::Arc;

use sandtable::content::{Home, Kind, Map, MapFile, Piece, Symmetry};
use sandtable::editor::{Document, Edit, Gesture, Palette, Snapping, map_text};
use sandtable::geometry::movement::{Descent, Gait, Limits, Reach};
use sandtable::geometry::{DVec2, DVec3, Length};
use sandtable::import::{Fit, Imported, Mesh, Progress};
use sandtable::rules::Rulebooks;

use crate::models::{Triangle, binary_stl, ruin, sheet};
use crate::sight::{pairs, sweep};
use crate::{median, report, spread, time};

pub fn run(rulebooks: &Rulebooks) {
    edits(rulebooks);
    let shipped: Vec<Arc<Map>> = rulebooks
        .main()
        .list(Kind::Map, None)
        .iter()
        .map(|map| rulebooks.main().map(&map.name).unwrap())
        .collect();
    let usual = || {
        shipped
            .iter()
            .map(|map| sweep(map, &pairs(map)))
            .sum::<f64>()
            / shipped.len() as f64
    };
    for (name, mesh) in [
        ("ruin", rough_ruin as fn(f64) -> Vec<Triangle>),
        ("crag", crag),
    ] {
        let ([small, large], piece) = imports(name, mesh);
        report(
            "  against a tenth of the triangles",
            format!("{:.1} times the time", large / small),
        );

        let grid = (0..10).map(|n| Piece {
            at: (
                4.5 + 8.0 * f64::from(n % 3),
                5.0 + 8.0 * f64::from(n / 3),
                0.0,
            ),
            turn: 37.0 * f64::from(n),
            ..piece.clone()
        });
        let map = Map::new(MapFile::new("Imports", (25.0, 35.0), grid.collect())).unwrap();
        let pairs = pairs(&map);
        report(
            "  sight among ten, against the shipped maps",
            format!("{:.1} times the time", sweep(&map, &pairs) / usual()),
        );
        let limits = Limits::new(Gait::Walk, Descent::Drop, Length::inches(10));
        let areas = || {
            pairs.iter().take(20).map(|[from, _]| {
                time(|| Reach::new(map.terrain.ground(from.body), from.at, limits.clone()).area())
            })
        };
        report(
            "  a 10\" reach among ten, at first",
            spread(areas().collect()),
        );
        report("  and once the ground is known", spread(areas().collect()));
    }
}

/// Each frame of a drag: snapping, settling, the twin, and building the map.
fn edits(rulebooks: &Rulebooks) {
    let file = MapFile {
        symmetry: Symmetry::HalfTurn,
        ..(rulebooks.main().map_rules().blank)([100.0, 100.0])
    };
    let mut document = Document::new(
        Arc::new(Map::new(file).unwrap()),
        rulebooks.main().map_rules(),
    );
    for (n, stamp) in (0..).zip(Palette::open(&Home::at("nowhere")).ready.iter().cycle()) {
        if document.file().terrain.len() >= 500 {
            break;
        }
        let at = DVec3::new(
            4.0 + 6.0 * f64::from(n % 16),
            4.0 + 4.5 * f64::from(n / 16),
            0.0,
        );
        document.edit(Edit::Add(stamp.clone(), at), None).unwrap();
    }
    let corners = document.selected()[0].outline(document.file().units);
    let gesture = Some(Gesture(0));
    let frame = |step: u32| {
        time(|| {
            let (map, selection) = document.before(gesture);
            let by = DVec2::new(0.3, -0.2) * f64::from(step);
            let by = by + Snapping::default().nudge(map, selection, by, &corners);
            document
                .edit(document.settling(by.extend(0.0), gesture), gesture)
                .unwrap();
        })
    };
    report(
        "a frame of a drag on a map of 500 pieces",
        spread((1..=100).map(frame).collect()),
    );
}

pub fn rough_ruin(triangles: f64) -> Vec<Triangle> {
    ruin((triangles / 108.0).sqrt().ceil() as usize, 0.03)
}

/// A lumpy heap 6" across, with no flat face anywhere.
pub fn crag(triangles: f64) -> Vec<Triangle> {
    sheet((triangles / 2.0).sqrt().ceil() as usize, |share| {
        let at = share * 6.0 - 3.0;
        let lumps = 0.3 * (at.x * 2.3).sin() * (at.y * 1.9 + at.x).cos()
            + 0.05 * (at * 9.0).map(f64::sin).element_product();
        at.extend((2.5 - at.length_squared() * 0.3 + lumps).max(0.0))
    })
}

/// The seconds from file to map for 100,000 and for a million triangles, and the piece.
fn imports(name: &str, mesh: fn(f64) -> Vec<Triangle>) -> ([f64; 2], Piece) {
    let path = tempfile::Builder::new()
        .suffix(".stl")
        .tempfile()
        .unwrap()
        .into_temp_path();
    let mut last = None;
    let times = [1e5, 1e6].map(|triangles| {
        std::fs::write(&path, binary_stl("", &mesh(triangles))).unwrap();
        let mut import = || {
            let meshes = [Mesh::read(&path, &Progress::default()).unwrap()];
            last = Imported::new(&meshes, Fit::guess(&meshes), true, &Progress::default()).ok();
        };
        median((0..3).map(|_| time(&mut import)).collect()).as_secs_f64()
    });
    let mut imported = last.unwrap();
    let result = format!(
        "{:.2}s, {} at most; {} kept within {:.4}\"; {} blocks within {:.3}\"; {} KB in the map",
        times[1],
        peak_memory(),
        imported.kept,
        imported.error.as_inches(),
        imported.blocks,
        imported.tolerance.as_inches(),
        map_text(&imported.map).unwrap().len() / 1000,
    );
    report(
        &format!("importing a {name} of a million triangles"),
        result,
    );
    (times, imported.map.terrain.remove(0))
}

/// The peak memory of this whole process so far, where the system tells it.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
    });
    kilobytes.map_or("unknown memory".into(), |kilobytes| {
        format!("{} MB", kilobytes / 1024)
    })
}
