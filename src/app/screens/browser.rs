//! Choosing a file to read or to write, over any screen.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Ui, Vec2};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::app::panels::Out;
use crate::app::shell::{BalanceAct, BuilderAct, EditorAct, Intent};
use crate::content::SPREADSHEET_EXTENSIONS;
use crate::import::{MESH_EXTENSIONS, PHOTO_EXTENSIONS, has_extension};
use crate::print::Paper;

/// What a file is wanted for. One that writes has the name to offer.
#[derive(Clone, Debug)]
pub enum Errand {
    Save,
    Replay,
    ExportFigures,
    Map,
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
pub struct Browser(Option<(Errand, FileDialog)>);

impl Browser {
    pub fn open(&mut self, errand: Errand) {
        let (title, kind, extensions): (_, _, &[&str]) = match errand {
            Errand::Save | Errand::Replay => ("Open a save", "Saves", &["ron"]),
            Errand::Map => ("Open a map", "Maps", &["ron"]),
            Errand::Terrain => ("Import one mesh, or several parts", "Meshes", &MESH_EXTENSIONS),
            Errand::Miniature => ("Choose a miniature", "Meshes", &MESH_EXTENSIONS),
            Errand::Tracing | Errand::Picture => ("Choose a picture", "Pictures", &PHOTO_EXTENSIONS),
            Errand::Spreadsheet => ("Import a spreadsheet of cards", "Spreadsheets", &SPREADSHEET_EXTENSIONS),
            Errand::ExportFigures => ("Save the figures", "Spreadsheets", &["csv"]),
            Errand::ExportMap(..) | Errand::ExportCards(..) => ("Export", "Exports", &["pdf", "svg", "ron", "csv"]),
        };
        let filter = Filter::new(move |path: &Path| has_extension(path, extensions));
        let mut dialog = FileDialog::new()
            .title(title)
            .add_file_filter(kind, filter)
            .default_file_filter(kind)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO);
        dialog.storage_mut().last_visited_dir =
            self.0.as_mut().and_then(|(_, last)| last.storage_mut().last_visited_dir.clone());
        match &errand {
            Errand::ExportMap(name, _) | Errand::ExportCards(name, ..) => {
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
        self.0 = Some((errand, dialog));
    }

    pub fn is_open(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, dialog)| matches!(dialog.state(), DialogState::Open))
    }

    /// True while it is open.
    pub fn show(&mut self, ui: &Ui, out: &mut Out) -> bool {
        let open = self.is_open();
        let Some((errand, dialog)) = &mut self.0 else { return false };
        dialog.update(ui.ctx());
        out.intents.extend(dialog.take_picked_multiple().map(|paths| Intent::Editor(EditorAct::Import(paths))));
        out.intents.extend(dialog.take_picked().map(|path| errand.clone().with(path)));
        open
    }
}

impl Errand {
    fn with(self, path: PathBuf) -> Intent {
        match self {
            Self::Save => Intent::Load(path),
            Self::Replay => Intent::Watch(Some(path)),
            Self::ExportFigures => Intent::Balance(BalanceAct::Export(path)),
            Self::Map => Intent::Editor(EditorAct::Open(path.display().to_string())),
            Self::Terrain => Intent::Editor(EditorAct::Import(vec![path])),
            Self::Tracing => Intent::Editor(EditorAct::Trace(Some(path))),
            Self::ExportMap(_, paper) => Intent::Editor(EditorAct::Export(path, paper)),
            Self::Spreadsheet => Intent::Builder(BuilderAct::Import(path)),
            Self::Picture => Intent::Builder(BuilderAct::Picture(path)),
            Self::Miniature => Intent::Builder(BuilderAct::Miniature(path)),
            Self::ExportCards(_, faction, paper) => Intent::Builder(BuilderAct::Export { path, faction, paper }),
        }
    }
}
