//! A mesh or a picture that is being made into a miniature on another thread.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::Commands;
use bevy_egui::egui::{ProgressBar, Ui};

use crate::app::jobs::Job;
use crate::app::notices::Notice;
use crate::app::theme::widgets::toggle;
use crate::content::Problem;
use crate::engine::Tone;
use crate::geometry::mesh::Painted;
use crate::import::{PHOTO_EXTENSIONS, Progress, ReadMiniature, has_extension};

/// Dropping it cancels the work.
pub struct MiniatureImport {
    pub path: PathBuf,
    progress: Arc<Progress>,
    job: Option<Job<Result<ReadMiniature, Problem>>>,
}

impl MiniatureImport {
    /// A picture becomes a standee.
    pub fn start(path: PathBuf) -> Self {
        let progress = Arc::<Progress>::default();
        let file = path.clone();
        let shared = progress.clone();
        let read = move || {
            if has_extension(&file, &PHOTO_EXTENSIONS) {
                ReadMiniature::standee(&file)
            } else {
                ReadMiniature::read(&file, &shared)
            }
        };
        Self {
            path,
            progress,
            job: Some(Job::compute(read)),
        }
    }

    /// The mesh, once it is ready. The player is told of anything that its file lacked.
    pub fn poll(&mut self, commands: &mut Commands) -> Option<Result<Painted, Problem>> {
        let read = self.job.take_if(|job| job.is_finished())?.wait().flatten();
        Some(read.map(|read| {
            for warning in read.warnings {
                commands.write_message(Notice::lasting(Tone::Caution, warning));
            }
            read.mesh
        }))
    }

    /// Shows how far it has got, and returns whether the player cancelled it.
    pub fn show(&self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            ui.add(ProgressBar::new(self.progress.share()).desired_width(140.0));
            toggle(ui, "Stop reading it", false).clicked()
        });
        row.inner
    }
}

impl Drop for MiniatureImport {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
