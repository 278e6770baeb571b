//! Going to the editor and back, and everything in it that reads or writes a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Asking, Editor, Importing, Mode, Opened};
use crate::app::screens::Errand;
use crate::app::shell::{CameraMove, NOTICE_TIME, Screen, Shell};
use crate::content::{
    Backup, Kind, Map, MapFile, Problem, Tracing, beside, ensure_not_an_input, safe_file_name,
    unused_path, write_whole,
};
use crate::editor::{Edit, Heading, Palette, Stamp, Unsaved, map_text, write_map};
use crate::engine::{BattleSpec, Tone};
use crate::geometry::DVec2;
use crate::import::{Photo, has_extension};
use crate::print::{self, Paper, map_card};

#[derive(Clone, Debug)]
pub enum EditorAct {
    /// An empty table for this rule set, with these sides.
    New(&'static str, [f64; 2]),
    /// A map's name or file.
    Open(String),
    Save,
    SaveAs(PathBuf),
    /// Goes on to the map that is waiting, with the unsaved work saved or dropped.
    Replace {
        save: bool,
    },
    /// A card, or by its extension a copy of the map.
    Export(PathBuf, Paper),
    Import(Vec<PathBuf>),
    /// Adds what has been imported to "My terrain".
    KeepImport,
    Keep(Stamp),
    /// The picture in this file, or else on the clipboard.
    Trace(Option<PathBuf>),
    /// Lays the picture on the table, by the corners that are marked.
    LayTracing,
    Play,
}

impl Shell {
    /// Unsaved work, from this run or from one that crashed, always comes up first.
    pub(in crate::app::shell) fn open_editor(&mut self, wanted: Option<Opened>) {
        if self.editor.is_none() {
            let unsaved = Unsaved::open(&self.home).unwrap_or_else(|problem| {
                self.report(Err(problem));
                None
            });
            let map_rules = self.rulebooks.main().map_rules();
            let (_, usual_size) = map_rules.tables[0];
            match (unsaved, Map::new((map_rules.blank)(usual_size))) {
                (Some(Unsaved { map, origin, .. }), _) => {
                    self.notify(
                        format!("Your unsaved work on “{}” is back.", map.file.name),
                        Tone::Good,
                        Some(NOTICE_TIME),
                    );
                    self.replace_map((map, origin), false);
                }
                (None, Ok(blank)) => self.replace_map((Arc::new(blank), None), true),
                (None, Err(fault)) => return self.report(Err(Problem::new(fault))),
            }
        }
        if self.editor.is_some() && !matches!(self.screen, Screen::Editor(_)) {
            self.show(Screen::Editor(Box::default()));
            self.table.camera.push(CameraMove::Overview);
        }
        match (wanted, &mut self.editor) {
            (Some(wanted), Some(editor)) if editor.is_unsaved() => {
                editor.asking = Some(Asking::Replace(wanted))
            }
            (Some(wanted), _) => self.replace_map(wanted, true),
            (None, _) => {}
        }
    }

    fn replace_map(&mut self, opened: Opened, saved: bool) {
        let (map, _) = &opened;
        let map_rules = match self.rulebooks.for_map(map) {
            Ok(rulebook) => rulebook.map_rules(),
            Err(problem) => return self.report(Err(problem)),
        };
        let palette = Palette::open(&self.home);
        for problem in &palette.problems {
            self.report(Err(problem.clone()));
        }
        let mut editor = Editor::new(opened, saved, map_rules, palette);
        if let Some(old) = self.editor.take() {
            editor.clipboard = old.clipboard;
            editor.snapping = old.snapping;
            editor.keeping = old.keeping;
        }
        self.editor = Some(Box::new(editor));
        self.table.cut = None;
        self.table.camera.push(CameraMove::Overview);
    }

    pub(in crate::app::shell) fn act_in_editor(&mut self, act: EditorAct) -> Result<(), Problem> {
        self.open_editor(None);
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let map = editor.document.map().clone();
        match act {
            EditorAct::New(rules, sides) => {
                let map_rules = self.rulebooks.named(Some(rules))?.map_rules();
                let blank = Map::new((map_rules.blank)(sides)).map_err(Problem::new)?;
                self.open_editor(Some((Arc::new(blank), None)));
            }
            EditorAct::Open(name) => self.open_editor(Some(self.rulebooks.map_to_edit(&name)?)),
            EditorAct::Save => self.save_map(None)?,
            EditorAct::SaveAs(path) if has_extension(&path, &["ron"]) => {
                self.save_map(Some(path))?
            }
            EditorAct::SaveAs(path) => self.save_map(Some(path.with_added_extension("ron")))?,
            EditorAct::Replace { save } => {
                let Some(Asking::Replace(wanted)) = editor.asking.take() else {
                    return Ok(());
                };
                if save {
                    self.save_map(None)?;
                }
                self.replace_map(wanted, true);
            }
            EditorAct::Export(path, paper) => {
                ensure_not_an_input(&path, editor.path.as_slice())?;
                let backup = if has_extension(&path, &["ron"]) {
                    let copy = MapFile {
                        tracing: None,
                        ..map.file.clone()
                    };
                    write_map(&path, &copy)?
                } else {
                    let card =
                        map_card(&map, editor.document.map_rules(), self.settings.unit, paper);
                    print::write(&path, &map.file.name, card)?
                };
                self.reopen_library();
                self.saved_as(&path, backup);
            }
            EditorAct::Import(_) if map.board.is_some() => {
                return Err(Problem::new("A board of hexes takes no terrain pieces."));
            }
            EditorAct::Import(paths) => editor.importing = Some(Importing::new(paths)),
            EditorAct::KeepImport => {
                let stamps = editor.importing.as_ref().map(Importing::stamps);
                for stamp in stamps.unwrap_or_default() {
                    editor.palette.keep(&self.home, &stamp)?;
                    editor.mode = Mode::Place(stamp);
                }
                editor.importing = None;
            }
            EditorAct::Keep(stamp) => {
                editor.palette.keep(&self.home, &stamp)?;
                self.notify(
                    format!("“{}” is now in My terrain.", stamp.name),
                    Tone::Good,
                    Some(NOTICE_TIME),
                );
            }
            EditorAct::Trace(path) => {
                let photo = path.map_or_else(pasted_picture, |path| Photo::read(&path))?;
                editor.asking = Some(Asking::Corners(
                    Arc::new(photo),
                    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y],
                ));
            }
            EditorAct::LayTracing => {
                let Some(Asking::Corners(photo, corners)) = &editor.asking else {
                    return Ok(());
                };
                let card = photo.straightened(*corners, map.terrain.size())?;
                let picture = format!(
                    "{} {:08x}.jpg",
                    safe_file_name(&map.file.name),
                    rand::random::<u32>()
                );
                write_whole(&self.home.editor().join(&picture), card.to_jpeg()?)?;
                editor.tracing = Some((picture.clone(), Some(Arc::new(card))));
                editor.asking = None;
                let heading = Heading {
                    tracing: Some(Tracing {
                        picture,
                        opacity: 80,
                    }),
                    ..Heading::of(&map.file)
                };
                editor.edit(Edit::Describe(heading), None);
            }
            EditorAct::Play => {
                let path = self.home.editor().join("trial.ron");
                write_whole(&path, map_text(&map.file)?)?;
                let spec = BattleSpec {
                    map: Some(path.display().to_string()),
                    seed: rand::random(),
                    ..BattleSpec::default()
                };
                let game = self.rulebooks.for_map(&map)?.start(&spec)?;
                self.begin(game, true);
                self.trying_a_map = true;
            }
        }
        Ok(())
    }

    /// Saves the map to the `chosen` file, or else over the file that it came from, or else as a
    /// new one among the user's maps. If that fails, the file browser opens for another place.
    fn save_map(&mut self, chosen: Option<PathBuf>) -> Result<(), Problem> {
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let map = editor.document.map().clone();
        let path = chosen
            .or(editor.path.clone())
            .unwrap_or_else(|| unused_path(&self.home.maps(), &map.file.name, "ron"));
        let same = |other: &Path| {
            other == path
                || other
                    .canonicalize()
                    .is_ok_and(|other| path.canonicalize().is_ok_and(|path| path == other))
        };
        let listed = self
            .rulebooks
            .for_map(&map)?
            .list(Kind::Map, None)
            .into_iter()
            .find(|listing| listing.name.to_lowercase() == map.file.name.to_lowercase());
        if path.starts_with(self.home.maps())
            && listed.is_some_and(|other| !other.path.as_deref().is_some_and(same))
        {
            return Err(Problem::new(format!(
                "There is already a map named “{}”. Give this one another name.",
                map.file.name
            )));
        }
        let backup = editor
            .write_to(&path)
            .inspect_err(|_| self.browser.open(Errand::save_map(&map.file.name)))?;
        editor.path = Some(path.clone());
        editor.saved = Some(map);
        self.reopen_library();
        self.saved_as(&path, backup);
        Ok(())
    }
}

impl Editor {
    /// Writes the map, with the picture that it is traced from beside it.
    fn write_to(&self, path: &Path) -> Result<Option<Backup>, Problem> {
        let file = self.document.file();
        if let Some((name, Some(photo))) = &self.tracing
            && file.tracing.is_some()
        {
            let picture = beside(path, name)?;
            if !picture.exists() {
                write_whole(&picture, photo.to_jpeg()?)?;
            }
        }
        write_map(path, file)
    }
}

fn pasted_picture() -> Result<Photo, Problem> {
    let none = || Problem::new("There is no picture on the clipboard.");
    let picture = arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.get_image())
        .map_err(|_| none())?;
    Photo::from_pixels(
        picture.width as u32,
        picture.height as u32,
        picture.bytes.into_owned(),
    )
    .ok_or_else(none)
}
