//! Choosing a file to read or to write, over any screen.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Event, Key, Modifiers, Ui, Vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, Filter, OpeningMode};

use crate::app::panels::Out;
use crate::app::shell::{BalanceAct, BuilderAct, EditorAct, Intent};
use crate::content::{SPREADSHEET_EXTENSIONS, safe_file_name};
use crate::import::{MESH_EXTENSIONS, PHOTO_EXTENSIONS, has_extension};
use crate::print::Paper;

/// What a file is wanted for. The `String` in an errand that writes is the file name to offer.
#[derive(Clone, Debug)]
pub enum Errand {
    Save,
    Replay,
    ExportFigures,
    Map,
    SaveMap(String),
    Terrain,
    Tracing,
    ExportMap(String, Paper),
    Spreadsheet,
    Picture,
    Miniature,
    /// The squad in the builder, or else this faction.
    ExportCards(String, Option<String>, Paper),
}

#[derive(Default)]
pub struct Browser {
    latest: Option<(Errand, FileDialog)>,
    /// The start of a path that was typed in the last frame, before its field had opened.
    typed_ahead: Option<String>,
}

impl Browser {
    pub fn open(&mut self, errand: Errand) {
        let folder = self
            .latest
            .as_mut()
            .and_then(|(_, last)| last.storage_mut().last_visited_dir.clone());
        self.open_in(folder, errand);
    }

    fn open_in(&mut self, folder: Option<PathBuf>, errand: Errand) {
        let (title, kind, extensions): (_, _, &[&str]) = match errand {
            Errand::Save | Errand::Replay => ("Open a save", "Saves", &["ron"]),
            Errand::Map => ("Open a map", "Maps", &["ron"]),
            Errand::SaveMap(_) => ("Save the map as", "Maps", &["ron"]),
            Errand::Terrain => (
                "Import one mesh, or several parts",
                "Meshes",
                &MESH_EXTENSIONS,
            ),
            Errand::Miniature => ("Choose a miniature", "Meshes", &MESH_EXTENSIONS),
            Errand::Tracing | Errand::Picture => {
                ("Choose a picture", "Pictures", &PHOTO_EXTENSIONS)
            }
            Errand::Spreadsheet => (
                "Import a spreadsheet of cards",
                "Spreadsheets",
                &SPREADSHEET_EXTENSIONS,
            ),
            Errand::ExportFigures => ("Save the figures", "Spreadsheets", &["csv"]),
            Errand::ExportMap(..) | Errand::ExportCards(..) => {
                ("Export", "Exports", &["pdf", "svg", "ron", "xlsx", "csv"])
            }
        };
        let filter = Filter::new(move |path: &Path| has_extension(path, extensions));
        let mut dialog = FileDialog::new()
            .title(title)
            .opening_mode(OpeningMode::LastVisitedDir)
            .add_file_filter(kind, filter)
            .default_file_filter(kind)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO);
        dialog.storage_mut().last_visited_dir = folder.filter(|folder| folder.is_dir());
        match &errand {
            Errand::SaveMap(name) | Errand::ExportMap(name, _) | Errand::ExportCards(name, ..) => {
                dialog = dialog.default_file_name(name);
                dialog.save_file();
            }
            Errand::ExportFigures => {
                dialog = dialog.default_file_name("balance.csv");
                dialog.save_file();
            }
            Errand::Terrain => dialog.pick_multiple(),
            _ => dialog.pick_file(),
        }
        self.latest = Some((errand, dialog));
    }

    pub fn is_open(&self) -> bool {
        self.latest
            .as_ref()
            .is_some_and(|(_, dialog)| matches!(dialog.state(), DialogState::Open))
    }

    /// Shows the file dialog, and returns whether it is open.
    pub fn show(&mut self, ui: &Ui, out: &mut Out) -> bool {
        let open = self.is_open();
        let Some((errand, dialog)) = &mut self.latest else {
            return false;
        };
        let before = dialog.storage_mut().last_visited_dir.clone();
        let pasted = if open { pasted_text(ui) } else { None };
        if let Some(start) = self.typed_ahead.take() {
            type_over(ui, start);
        } else if open && let Some(start) = path_begun(ui) {
            self.typed_ahead = Some(start);
            ui.ctx().request_repaint();
        }
        dialog.update(ui.ctx());
        if let Some(paths) = dialog.take_picked_multiple() {
            out.intents.push(Intent::Editor(EditorAct::Import(paths)));
        }
        if let Some(path) = dialog.take_picked() {
            out.intents.push(errand.clone().with(path));
        }

        // The dialog takes any path that it cannot pick for a folder, and tries to go there.
        let visited = &dialog.storage_mut().last_visited_dir;
        let strayed = visited
            .clone()
            .filter(|path| *visited != before && !path.is_dir());
        if let Some(typed) = strayed.or(pasted.map(PathBuf::from)) {
            self.follow(&typed, before, out);
        }
        open
    }

    /// Picks the file or opens the folder that was typed or pasted while `folder` was showing.
    fn follow(&mut self, typed: &Path, folder: Option<PathBuf>, out: &mut Out) {
        let Some((errand, dialog)) = &mut self.latest else {
            return;
        };
        let errand = errand.clone();
        let found = readings(typed, folder.as_deref())
            .into_iter()
            .find(|path| path.exists());
        match found {
            Some(path) if path.is_dir() => self.open_in(Some(path), errand),
            Some(path) if dialog.mode() != DialogMode::SaveFile => {
                // A dialog that has not been opened is a closed one, and remembers the folder.
                *dialog = FileDialog::new();
                dialog.storage_mut().last_visited_dir = path.parent().map(PathBuf::from);
                out.intents.push(errand.with(path));
            }
            // The dialog must be the one to ask whether a file may be replaced.
            Some(path) => self.open_in(path.parent().map(PathBuf::from), errand),
            None => {
                out.intents.push(Intent::Tell(format!(
                    "There is no such file or folder: {}",
                    typed.display()
                )));
                self.open_in(folder, errand);
            }
        }
    }
}

/// What is typed while no field has the keys, if it begins with a slash. That key opens the path
/// field, but with the present folder in it and without the slash.
fn path_begun(ui: &Ui) -> Option<String> {
    let mut typed = String::new();
    ui.input(|input| {
        for event in &input.events {
            if let Event::Text(text) = event {
                typed.push_str(text);
            }
        }
    });
    (typed.starts_with('/') && !ui.ctx().egui_wants_keyboard_input()).then_some(typed)
}

/// Replaces what is in the field that has the keys, ahead of whatever is typed in this frame.
fn type_over(ui: &Ui, text: String) {
    let select_all = Event::Key {
        key: Key::A,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    ui.input_mut(|input| {
        input.events.splice(..0, [select_all, Event::Text(text)]);
    });
}

/// What is pasted while no field has the keys.
fn pasted_text(ui: &Ui) -> Option<String> {
    if ui.ctx().egui_wants_keyboard_input() {
        return None;
    }
    ui.input(|input| {
        input.events.iter().find_map(|event| {
            if let Event::Paste(text) = event {
                Some(text.clone())
            } else {
                None
            }
        })
    })
}

/// The paths that some text may mean. The path field opens with the present folder in it, so a
/// whole path may have been typed after that. File managers copy a path in quotes, and `~` is the
/// home folder.
fn readings(typed: &Path, folder: Option<&Path>) -> Vec<PathBuf> {
    let typed = typed.to_string_lossy();
    let after_folder = folder.and_then(|folder| typed.strip_prefix(&*folder.to_string_lossy()));
    let mut readings = Vec::new();
    for text in [Some(&*typed), after_folder].into_iter().flatten() {
        let path = Path::new(text.trim().trim_matches(['"', '\'']));
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => readings.push(home.join(rest)),
            _ => readings.push(folder.unwrap_or(Path::new("")).join(path)),
        }
    }
    readings
}

impl Errand {
    pub fn save_map(name: &str) -> Self {
        Self::SaveMap(format!("{}.ron", safe_file_name(name)))
    }

    fn with(self, path: PathBuf) -> Intent {
        match self {
            Self::Save => Intent::Load(path),
            Self::Replay => Intent::Watch(Some(path)),
            Self::ExportFigures => Intent::Balance(BalanceAct::Export(path)),
            Self::Map => Intent::Editor(EditorAct::Open(path.display().to_string())),
            Self::SaveMap(_) => Intent::Editor(EditorAct::SaveAs(path)),
            Self::Terrain => Intent::Editor(EditorAct::Import(vec![path])),
            Self::Tracing => Intent::Editor(EditorAct::Trace(Some(path))),
            Self::ExportMap(_, paper) => Intent::Editor(EditorAct::Export(path, paper)),
            Self::Spreadsheet => Intent::Builder(BuilderAct::Import(path)),
            Self::Picture => Intent::Builder(BuilderAct::Picture(path)),
            Self::Miniature => Intent::Builder(BuilderAct::Miniature(path)),
            Self::ExportCards(_, faction, paper) => Intent::Builder(BuilderAct::Export {
                path,
                faction,
                paper,
            }),
        }
    }
}
