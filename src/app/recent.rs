//! The saves, maps and disputes that were last opened or saved, in a corner of the title screen.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Button, Layout, Sense, Ui, vec2};
use serde::{Deserialize, Serialize};

use crate::app::drops::OpenFile;
use crate::app::frame::{FrameSet, Panels, RootUi, Screen, UiSet};
use crate::app::theme::{GAP, glyph, widgets};
use crate::app::user::{FileUsed, UserFile, UserFolder, recall, remember};

const MOST_FILES: usize = 6;
const WIDTH: f32 = 208.0;

/// The files that are still there, the latest first.
#[derive(Resource, Default, Serialize, Deserialize)]
struct RecentFiles(Vec<(UserFile, PathBuf)>);

impl RecentFiles {
    fn read(home: &UserFolder) -> Self {
        let Self(mut files) = recall(&home.recent_files());
        files.retain(|(_, path)| path.is_file());
        files.truncate(MOST_FILES);
        Self(files)
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<OpenFile>()
        .init_resource::<RecentFiles>()
        .add_systems(OnEnter(Screen::Title), list)
        .add_systems(Update, note.in_set(FrameSet::Mark))
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Title)).in_set(UiSet::Floating),
        );
}

fn list(home: Res<UserFolder>, mut recent: ResMut<RecentFiles>) {
    *recent = RecentFiles::read(&home);
}

/// The list is read again each time, because another window may have added to it.
fn note(mut uses: MessageReader<FileUsed>, home: Res<UserFolder>) {
    for FileUsed(kind, path) in uses.read() {
        let Ok(path) = std::path::absolute(path) else {
            continue;
        };
        let RecentFiles(mut files) = RecentFiles::read(&home);
        files.retain(|(_, other)| *other != path);
        files.insert(0, (*kind, path));
        remember(&home.recent_files(), &RecentFiles(files));
    }
}

fn show(ui: Res<RootUi>, recent: Res<RecentFiles>, mut requests: MessageWriter<OpenFile>) {
    if recent.0.is_empty() {
        return;
    }
    let corner = ui.available_rect_before_wrap().right_top() + vec2(-2.0 * GAP, 2.0 * GAP);
    widgets::floating(&ui, "recent", Align2::RIGHT_TOP, corner, |ui| {
        ui.set_width(WIDTH);
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            ui.horizontal(|ui| {
                ui.add_space(GAP);
                widgets::caption(ui, "Recent files");
            });
            for (kind, path) in &recent.0 {
                if is_clicked(ui, *kind, path) {
                    requests.write(OpenFile(path.clone()));
                }
            }
        });
    });
}

fn is_clicked(ui: &mut Ui, kind: UserFile, path: &Path) -> bool {
    let icon = match kind {
        UserFile::Save => glyph::SWORD,
        UserFile::Map => glyph::MAP_TRIFOLD,
        UserFile::Dispute => glyph::EYE,
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let button = Button::new(format!("{icon}  {name}"))
        .sense(Sense::CLICK)
        .frame_when_inactive(false)
        .truncate();
    ui.add(button)
        .on_hover_text(path.display().to_string())
        .clicked()
}
