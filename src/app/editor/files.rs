//! Opening the editor, and everything in it that reads or writes a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::importing::Importing;
use super::state::{Asking, Editor, Mode, Opened};
use crate::app::browser::{Browse, FileKind};
use crate::app::clipboard::pasted_picture;
use crate::app::frame::{GoTo, RequestSet, Requests, Screen};
use crate::app::notices::{Notice, report_failure, report_missing, report_saved};
use crate::app::setup::SetUpBattle;
use crate::app::table::{CameraMove, MoveCut};
use crate::app::user::{FileUsed, LoadedRules, UserFile, UserFolder, UserSettings};
use crate::content::{
    Backup, Home, Kind, Map, MapFile, Problem, Tracing, beside, ensure_not_an_input,
    safe_file_name, unused_path, write_whole,
};
use crate::editor::{Edit, Heading, Palette, Stamp, Unsaved, write_map};
use crate::engine::{MapRules, Tone};
use crate::geometry::DVec2;
use crate::import::{Photo, has_extension};
use crate::print::{self, Paper, map_card};
use crate::rules::Rulebooks;

const MAPS: FileKind = FileKind::new("Maps", &["ron"]);

/// Any of these also brings the editor up, if another screen is showing.
#[derive(Message, Clone, Debug)]
pub enum EditorRequest {
    /// Shows this map, or else the one that the editor was left with.
    Show(Option<Opened>),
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

pub fn browse_for_map() -> Browse {
    Browse::open("Open a map", MAPS, |path| {
        EditorRequest::Open(path.display().to_string())
    })
}

pub fn browse_to_save_map(name: &str) -> Browse {
    let file = format!("{}.ron", safe_file_name(name));
    Browse::save("Save the map as", MAPS, file, EditorRequest::SaveAs)
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<EditorRequest>()
        .add_message::<SetUpBattle>()
        .add_systems(OnEnter(Screen::Editor), enter)
        .add_systems(
            Requests,
            (
                create
                    .run_if(not(resource_exists::<Editor>))
                    .run_if(is_asked_for),
                handle.run_if(resource_exists::<Editor>),
            )
                .chain()
                .in_set(RequestSet::Handle),
        );
}

fn is_asked_for(
    mut requests: MessageReader<EditorRequest>,
    mut screens: MessageReader<GoTo>,
) -> bool {
    let has_request = requests.read().count() > 0;
    let is_next = matches!(screens.read().last(), Some(GoTo(Screen::Editor)));
    has_request || is_next
}

/// Unsaved work, from this run or from one that crashed, always comes up first.
fn create(home: Res<UserFolder>, rules: Res<LoadedRules>, mut commands: Commands) {
    let unsaved = Unsaved::open(&home).unwrap_or_else(|problem| {
        commands.write_message(Notice::failure(problem));
        None
    });
    let created = match unsaved {
        Some(Unsaved { map, origin, .. }) => {
            let text = format!("Your unsaved work on “{}” is back.", map.file.name);
            commands.write_message(Notice::passing(Tone::Good, text));
            editor_for((map, origin), false, &rules, &home, &mut commands)
        }
        None => {
            let map_rules = rules.main().map_rules();
            let (_, usual_size) = map_rules.tables[0];
            blank_map(&map_rules, usual_size)
                .and_then(|blank| editor_for(blank, true, &rules, &home, &mut commands))
        }
    };
    match created {
        Ok(editor) => commands.insert_resource(editor),
        Err(problem) => {
            commands.write_message(Notice::failure(problem));
            commands.write_message(GoTo(Screen::Title));
        }
    }
}

fn enter(mut camera: MessageWriter<CameraMove>) {
    camera.write(CameraMove::Overview);
}

fn blank_map(map_rules: &MapRules, sides: [f64; 2]) -> Result<Opened, Problem> {
    let map = Map::new((map_rules.blank)(sides)).map_err(Problem::new)?;
    Ok((Arc::new(map), None))
}

fn editor_for(
    opened: Opened,
    is_saved: bool,
    rules: &Rulebooks,
    home: &Home,
    commands: &mut Commands,
) -> Result<Editor, Problem> {
    let (map, _) = &opened;
    let map_rules = rules.for_map(map)?.map_rules();
    let palette = Palette::open(home);
    for problem in &palette.problems {
        commands.write_message(Notice::failure(problem));
    }
    Ok(Editor::new(opened, is_saved, map_rules, palette))
}

pub(super) fn handle(
    mut requests: MessageReader<EditorRequest>,
    screen: Res<State<Screen>>,
    mut files: EditorFiles,
) {
    for request in requests.read() {
        if *screen != Screen::Editor {
            files.commands.write_message(GoTo(Screen::Editor));
        }
        let done = files.carry_out(request.clone());
        report_failure(&mut files.commands, done);
    }
}

/// The editor, and the user's files that it reads and writes.
#[derive(SystemParam)]
pub(super) struct EditorFiles<'w, 's> {
    editor: ResMut<'w, Editor>,
    rules: ResMut<'w, LoadedRules>,
    home: Res<'w, UserFolder>,
    settings: Res<'w, UserSettings>,
    commands: Commands<'w, 's>,
}

impl EditorFiles<'_, '_> {
    /// Opens a map. If that would drop any changes, the map waits while the user is asked.
    fn open(&mut self, wanted: Opened) -> Result<(), Problem> {
        if self.editor.is_unsaved() {
            self.editor.asking = Some(Asking::Replace(wanted));
            return Ok(());
        }
        self.replace_map(wanted)
    }

    fn replace_map(&mut self, opened: Opened) -> Result<(), Problem> {
        if let (_, Some(path)) = &opened {
            self.commands
                .write_message(FileUsed(UserFile::Map, path.clone()));
        }
        let new = editor_for(opened, true, &self.rules, &self.home, &mut self.commands)?;
        let old = std::mem::replace(&mut *self.editor, new);
        self.editor.clipboard = old.clipboard;
        self.editor.snapping = old.snapping;
        self.editor.keeping = old.keeping;
        self.commands.write_message(MoveCut::Away);
        self.commands.write_message(CameraMove::Overview);
        Ok(())
    }

    fn carry_out(&mut self, request: EditorRequest) -> Result<(), Problem> {
        let editor = &mut *self.editor;
        let map = editor.document.map().clone();
        match request {
            EditorRequest::Show(None) => {}
            EditorRequest::Show(Some(wanted)) => self.open(wanted)?,
            EditorRequest::New(rules, sides) => {
                let map_rules = self.rules.named(Some(rules))?.map_rules();
                self.open(blank_map(&map_rules, sides)?)?;
            }
            EditorRequest::Open(name) => self.open(self.rules.map_to_edit(&name)?)?,
            EditorRequest::Save => self.save_map(None)?,
            EditorRequest::SaveAs(path) if has_extension(&path, &["ron"]) => {
                self.save_map(Some(path))?
            }
            EditorRequest::SaveAs(path) => self.save_map(Some(path.with_added_extension("ron")))?,
            EditorRequest::Replace { save } => {
                let Some(Asking::Replace(wanted)) = editor.asking.take() else {
                    return Ok(());
                };
                if save {
                    self.save_map(None)?;
                }
                self.replace_map(wanted)?;
            }
            EditorRequest::Export(path, paper) => {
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
                    let printed = print::write(&path, &map.file.name, card)?;
                    report_missing(&mut self.commands, &printed.missing);
                    printed.output
                };
                self.rules.reload(&self.home, &mut self.commands);
                report_saved(&mut self.commands, &path, backup);
            }
            EditorRequest::Import(_) if map.board.is_some() => {
                return Err(Problem::new("A board of hexes takes no terrain pieces."));
            }
            EditorRequest::Import(paths) => editor.importing = Some(Importing::new(paths)),
            EditorRequest::KeepImport => {
                let stamps = editor.importing.as_ref().map(Importing::stamps);
                for stamp in stamps.unwrap_or_default() {
                    editor.palette.keep(&self.home, &stamp)?;
                    editor.mode = Mode::Place(stamp);
                }
                editor.importing = None;
            }
            EditorRequest::Keep(stamp) => {
                editor.palette.keep(&self.home, &stamp)?;
                let text = format!("“{}” is now in My terrain.", stamp.name);
                self.commands
                    .write_message(Notice::passing(Tone::Good, text));
            }
            EditorRequest::Trace(path) => {
                let photo = path.map_or_else(pasted_picture, |path| Photo::read(&path))?;
                editor.asking = Some(Asking::Corners(
                    Arc::new(photo),
                    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y],
                ));
            }
            EditorRequest::LayTracing => {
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
            EditorRequest::Play => {
                let map = Box::new(map.file.clone());
                self.commands.write_message(SetUpBattle::Map(map));
            }
        }
        Ok(())
    }

    /// Saves the map to the `chosen` file, or else over the file that it came from, or else as a
    /// new one among the user's maps. If that fails, the file browser opens for another place.
    fn save_map(&mut self, chosen: Option<PathBuf>) -> Result<(), Problem> {
        let editor = &mut *self.editor;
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
            .rules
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
        let backup = editor.write_to(&path).inspect_err(|_| {
            self.commands
                .write_message(browse_to_save_map(&map.file.name));
        })?;
        editor.path = Some(path.clone());
        editor.saved = Some(map);
        self.rules.reload(&self.home, &mut self.commands);
        report_saved(&mut self.commands, &path, backup);
        self.commands.write_message(FileUsed(UserFile::Map, path));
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
