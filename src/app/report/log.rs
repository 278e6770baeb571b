//! The latest warnings of this run, for a report.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::log::tracing_subscriber::filter::Targets;
use bevy::log::tracing_subscriber::{Layer, fmt};
use bevy::log::{BoxedLayer, Level};
use bevy::prelude::*;

use crate::app::frame::FrameSet;
use crate::app::notices::Notice;

const MOST_ENTRIES: usize = 200;

/// How the names of the crates begin whose warnings are kept. The network's are not among them,
/// because they give the players' addresses.
const SOURCES: [&str; 6] = ["sandtable", "bevy", "egui", "wgpu", "naga", "winit"];

#[derive(Resource, Clone, Default)]
pub struct ProgramLog(Arc<Mutex<VecDeque<String>>>);

impl ProgramLog {
    /// Has Bevy's logger write here too.
    pub fn layer(app: &mut App) -> Option<BoxedLayer> {
        let log = app.world_mut().get_resource_or_init::<Self>().clone();
        let layer = fmt::layer()
            .with_ansi(false)
            .with_writer(move || log.clone());
        let sources = Targets::new().with_targets(SOURCES.map(|name| (name, Level::WARN)));
        Some(layer.with_filter(sources).boxed())
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, entry: &str) {
        let mut entries = self.entries();
        if entries.len() == MOST_ENTRIES {
            entries.pop_front();
        }
        entries.push_back(entry.trim_end().into());
    }

    pub fn lines(&self) -> Vec<String> {
        self.entries().iter().cloned().collect()
    }
}

/// The logger writes each entry in one call.
impl Write for ProgramLog {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        self.add(&String::from_utf8_lossy(entry));
        Ok(entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ProgramLog>()
        .add_systems(Update, note_failures.in_set(FrameSet::Mark));
}

fn note_failures(mut notices: MessageReader<Notice>, log: Res<ProgramLog>) {
    for notice in notices.read().filter(|notice| notice.is_failure()) {
        log.add(&format!("Shown: {}", notice.text));
    }
}
