//! A table of imported pieces: sight among them, and keeping and undoing work on them.

use std::sync::Arc;
use std::time::Duration;

use sandtable::content::{Home, Look, Map, MapFile, Piece, store_latest};
use sandtable::editor::{Document, Edit, Unsaved, write_map};
use sandtable::engine::{Actor, BattleSpec, Bot, Game};
use sandtable::geometry::{DVec3, Shape};
use sandtable::import::{Fit, Imported, Mesh, Progress};
use sandtable::rules::Rulebooks;

use crate::editor::{crag, rough_ruin};
use crate::models::{Triangle, binary_stl};
use crate::sight::{is_partial, race};
use crate::{median, report, time};

pub fn run(rulebooks: &Rulebooks) {
    for (name, triangles) in [("ruins", rough_ruin(2e5)), ("crags", crag(2e5))] {
        let piece = import(&triangles);
        let map = Map::new(MapFile::new(name, (25.0, 35.0), grid(&[piece], 10, 3))).unwrap();
        let every: fn(f64) -> bool = |_| true;
        for (kind, keep) in [("all pairs", every), ("partly hidden", is_partial)] {
            let (sweep, rays) = race(&map, keep);
            report(
                &format!("sight among ten {name} against 1,024 rays, {kind}"),
                format!(
                    "{:.1} times as fast: {:.1?}",
                    rays / sweep,
                    Duration::from_secs_f64(sweep)
                ),
            );
        }
    }
    keeping(rulebooks);
}

pub fn import(triangles: &[Triangle]) -> Piece {
    let file = tempfile::Builder::new().suffix(".stl").tempfile().unwrap();
    std::fs::write(file.path(), binary_stl("", triangles)).unwrap();
    let progress = Progress::default();
    let meshes = [Mesh::read(file.path(), &progress).unwrap()];
    let mut imported = Imported::new(&meshes, Fit::guess(&meshes), true, &progress).unwrap();
    imported.map.terrain.remove(0)
}

/// So many pieces in rows 8" apart, each turned another way.
pub fn grid(pieces: &[Piece], count: u32, columns: u32) -> Vec<Piece> {
    let place = |(index, piece): (u32, &Piece)| Piece {
        at: (
            4.5 + 8.0 * f64::from(index % columns),
            9.0 + 8.0 * f64::from(index / columns),
            0.0,
        ),
        turn: 37.0 * f64::from(index),
        ..piece.clone()
    };
    (0..count).zip(pieces.iter().cycle()).map(place).collect()
}

/// Thirty different imports against thirty boxes of the same sizes.
fn keeping(rulebooks: &Rulebooks) {
    let different = (0..30).map(|index| import(&rough_ruin(5e3 + 500.0 * f64::from(index))));
    let imports: Vec<Piece> = different.collect();
    let boxed = |piece: &Piece| {
        let shape = Shape::Box {
            size: piece.shape.size().into(),
        };
        Piece::new(piece.name.clone(), shape, piece.at, Look::Concrete)
    };
    let boxes: Vec<Piece> = imports.iter().map(boxed).collect();
    let map_rules = rulebooks.main().map_rules();
    let mut tables = [boxes, imports].map(|pieces| {
        let mut file = (map_rules.blank)([49.0, 50.0]);
        file.terrain = grid(&pieces, 30, 6);
        file.markers.retain(|marker| marker.kind == "objective");
        file.markers[0].at = (24.5, 21.0, 0.0);
        Table::new(file, rulebooks)
    });

    let mut compare = |measure: &str, work: fn(&mut Table) -> Duration| {
        let turns: Vec<[Duration; 2]> = (0..25).map(|_| tables.each_mut().map(work)).collect();
        let [plain, imported] =
            [0, 1].map(|which| median(turns.iter().map(|turn| turn[which]).collect()));
        report(
            &format!("{measure}, 30 imports against 30 boxes"),
            format!(
                "{:.1} times: {imported:.2?} and {plain:.2?}",
                imported.div_duration_f64(plain)
            ),
        );
    };
    compare("the editor's autosave", Table::keep_map);
    compare("the editor's undo", Table::undo_edit);
    compare("a battle's autosave", Table::keep_battle);
    compare("a battle's undo", Table::undo_command);
}

/// One map, in the editor and in a battle.
struct Table {
    folder: tempfile::TempDir,
    document: Document,
    game: Box<dyn Game>,
}

impl Table {
    fn new(file: MapFile, rulebooks: &Rulebooks) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.ron");
        write_map(&path, &file).unwrap();
        let spec = BattleSpec {
            map: Some(path.display().to_string()),
            ..BattleSpec::default()
        };
        let mut game = rulebooks.start(&spec).unwrap();
        while game.commands() < 60 {
            game.play_for(Bot::Quick).unwrap();
        }
        let map = Arc::new(Map::new(file).unwrap());
        let document = Document::new(map, rulebooks.main().map_rules());
        Self {
            folder,
            document,
            game,
        }
    }

    fn keep_map(&mut self) -> Duration {
        let home = Home::at(self.folder.path());
        let unsaved = Unsaved::new(None, self.document.map().clone());
        time(|| Unsaved::store(&home, Some(&unsaved)).unwrap())
    }

    fn undo_edit(&mut self) -> Duration {
        self.document.select([0]);
        self.document.edit(Edit::Move(DVec3::X), None).unwrap();
        time(|| self.document.undo())
    }

    fn keep_battle(&mut self) -> Duration {
        self.game.play_for(Bot::Quick).unwrap();
        let path = Home::at(self.folder.path()).autosave();
        time(|| store_latest(&path, &self.game.written()?.linked(&path)?))
    }

    fn undo_command(&mut self) -> Duration {
        let command = self.game.advise(Bot::Quick).unwrap();
        self.game.play(command, Actor::Person).unwrap();
        time(|| self.game.try_undo().unwrap())
    }
}
