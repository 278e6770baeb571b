//! Asking for a file.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::import::{MESH_EXTENSIONS, PHOTO_EXTENSIONS};

/// The files that the browser offers.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
}

impl FileKind {
    pub const MESHES: Self = Self::new("Meshes", &MESH_EXTENSIONS);
    pub const PICTURES: Self = Self::new("Pictures", &PHOTO_EXTENSIONS);
    pub const EXPORTS: Self = Self::new("Exports", &["pdf", "svg", "png", "ron", "xlsx", "csv"]);

    pub const fn new(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self { name, extensions }
    }
}

#[derive(Clone)]
pub(super) enum Purpose {
    Open,
    OpenSeveral,
    /// A file is to be written, and this name is offered for it.
    Save(String),
}

/// Opens the file browser. What is picked there is put into a message of the asker's choice.
#[derive(Message, Clone)]
pub struct Browse {
    pub(super) title: &'static str,
    pub(super) kind: FileKind,
    pub(super) purpose: Purpose,
    pub(super) answer: Arc<dyn Fn(Vec<PathBuf>, &mut Commands) + Send + Sync>,
}

impl Browse {
    pub fn open<M: Message>(
        title: &'static str,
        kind: FileKind,
        message: impl Fn(PathBuf) -> M + Send + Sync + 'static,
    ) -> Self {
        let answer = move |paths: Vec<PathBuf>, commands: &mut Commands| {
            for path in paths {
                commands.write_message(message(path));
            }
        };
        Self {
            title,
            kind,
            purpose: Purpose::Open,
            answer: Arc::new(answer),
        }
    }

    pub fn open_several<M: Message>(
        title: &'static str,
        kind: FileKind,
        message: fn(Vec<PathBuf>) -> M,
    ) -> Self {
        let answer = move |paths: Vec<PathBuf>, commands: &mut Commands| {
            commands.write_message(message(paths));
        };
        Self {
            title,
            kind,
            purpose: Purpose::OpenSeveral,
            answer: Arc::new(answer),
        }
    }

    /// Asks where to write a file, and offers `name` for it.
    pub fn save<M: Message>(
        title: &'static str,
        kind: FileKind,
        name: String,
        message: impl Fn(PathBuf) -> M + Send + Sync + 'static,
    ) -> Self {
        Self {
            purpose: Purpose::Save(name),
            ..Self::open(title, kind, message)
        }
    }
}
