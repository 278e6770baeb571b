//! Meshes on their way in: read and simplified on another thread, and shown beside a model.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::jobs::Background;
use crate::content::{Map, MapFile, Piece, Problem};
use crate::editor::Stamp;
use crate::engine::{Figure, PieceId, PieceView, Player, View};
use crate::geometry::sight::SightSettings;
use crate::geometry::{Body, DVec2, DVec3, Point};
use crate::import::{Fit, Imported, Mesh, Progress};

/// What the player can correct.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choices {
    /// Its scale is that of the file's unit.
    pub fit: Fit,
    pub percent: f64,
    /// Whether each loose part of a file becomes a piece.
    pub split: bool,
    /// Whether several pieces keep their relative positions.
    pub together: bool,
}

impl Choices {
    pub fn scaled(self) -> Fit {
        Fit {
            scale: self.fit.scale * self.percent / 100.0,
            ..self.fit
        }
    }
}

struct Read {
    meshes: Arc<Vec<Mesh>>,
    guess: Fit,
}

pub struct Importing {
    pub paths: Vec<PathBuf>,
    reading: Background<(), Result<Read, Problem>>,
    /// The search for loose parts, which goes on beside the rest.
    splitting: Background<(), Result<Arc<Vec<Mesh>>, Problem>>,
    splitting_progress: Arc<Progress>,
    /// `None` until the files are read.
    pub choices: Option<Choices>,
    /// The choices that are being worked on.
    attempted: Option<Choices>,
    /// A count that tells this try from a cancelled one.
    attempt: u32,
    simplifying: Background<u32, Result<Imported, Problem>>,
    progress: Arc<Progress>,
    view: Option<View>,
}

impl Drop for Importing {
    fn drop(&mut self) {
        self.progress.cancel();
        self.splitting_progress.cancel();
    }
}

impl Importing {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            reading: Background::default(),
            splitting: Background::default(),
            splitting_progress: Arc::default(),
            choices: None,
            attempted: None,
            attempt: 0,
            simplifying: Background::default(),
            progress: Arc::default(),
            view: None,
        }
    }

    pub fn meshes(&self) -> Option<&Arc<Vec<Mesh>>> {
        self.reading
            .answer()?
            .as_ref()
            .ok()
            .map(|read| &read.meshes)
    }

    /// The loose parts of all the files, once they have been looked for.
    pub fn parts(&self) -> Option<Result<&Arc<Vec<Mesh>>, &Problem>> {
        Some(self.splitting.outcome()?.and_then(Result::as_ref))
    }

    /// `None` while there is work to do.
    pub fn result(&self) -> Option<Result<&Imported, &Problem>> {
        if let Err(problem) = self.reading.outcome()?.and_then(Result::as_ref) {
            return Some(Err(problem));
        }
        let simplified = self
            .simplifying
            .outcome()
            .filter(|_| self.attempted == self.choices)?;
        Some(simplified.and_then(Result::as_ref))
    }

    pub fn progress(&self) -> f32 {
        self.progress.share()
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.result().is_none() || self.splitting.is_busy()
    }

    /// One stamp for all the parts if they are kept together, and otherwise one for each part that
    /// is not a copy of an earlier one.
    pub fn stamps(&self) -> Vec<Stamp> {
        let (Some(Ok(imported)), Some(choices)) = (self.result(), self.choices) else {
            return Vec::new();
        };
        let alone = |piece: &Piece| {
            Stamp::of_map(&MapFile::new(
                &piece.name,
                imported.map.size,
                vec![piece.clone()],
            ))
        };
        if choices.together {
            return vec![Stamp::of_map(&imported.map).grouped()];
        }
        let mut distinct: Vec<&Piece> = Vec::new();
        for piece in &imported.map.terrain {
            if distinct.iter().all(|earlier| earlier.shape != piece.shape) {
                distinct.push(piece);
            }
        }
        distinct.into_iter().map(alone).collect()
    }

    pub(super) fn update(&mut self) {
        let paths = self.paths.clone();
        let progress = self.progress.clone();
        self.reading.ask(Some(()), move |()| {
            let meshes: Vec<Mesh> = paths
                .iter()
                .map(|path| Mesh::read(path, &progress))
                .collect::<Result<_, _>>()?;
            Ok(Read {
                guess: Fit::guess(&meshes),
                meshes: Arc::new(meshes),
            })
        });
        let Some(Ok(read)) = self.reading.answer() else {
            return;
        };
        let files = read.meshes.clone();
        let choices = *self.choices.get_or_insert(Choices {
            fit: read.guess,
            percent: 100.0,
            split: false,
            together: true,
        });
        if self.attempted != Some(choices) {
            std::mem::take(&mut self.progress).cancel();
            self.attempted = Some(choices);
            self.attempt += 1;
        }

        let whole = files.clone();
        let progress = self.splitting_progress.clone();
        self.splitting.ask(Some(()), move |()| {
            let mut parts = Vec::new();
            for mesh in whole.iter() {
                parts.extend(mesh.parts(&progress)?);
            }
            Ok(Arc::new(parts))
        });

        let meshes = match self.parts() {
            Some(Ok(parts)) if choices.split => parts.clone(),
            _ => files,
        };
        let progress = self.progress.clone();
        let simplify =
            move |_| Imported::new(&meshes, choices.scaled(), choices.together, &progress);
        if let Some(Ok(imported)) = self.simplifying.ask(Some(self.attempt), simplify) {
            self.view = beside_a_model(&imported.map);
        }
    }
}

/// A view of the imported pieces beside a model, on a table just large enough for both.
fn beside_a_model(file: &MapFile) -> Option<View> {
    let stamp = Stamp::of_map(file);
    let size = stamp.bounds()?.size;
    let table = (size.truncate().max(DVec2::splat(size.z)) + 5.0).min(DVec2::splat(200.0));
    let pieces = stamp
        .placed((table / 2.0).extend(0.0))
        .iter()
        .filter_map(|thing| thing.piece().cloned())
        .collect();
    let map = Map::new(MapFile::new(&file.name, table.into(), pieces)).ok()?;
    let model = Body::STANDARD.at(Point::near(
        (table / 2.0).extend(0.0) + DVec3::new(size.x / 2.0 + 1.0, -size.y / 2.0, 0.0),
    ));
    let model = PieceView {
        colours: Some(Player::One),
        ..PieceView::plain(PieceId(0), "A model", Figure::Trooper, model)
    };
    Some(View::of_table(
        Arc::new(map),
        vec![model],
        Vec::new(),
        SightSettings::default(),
    ))
}
