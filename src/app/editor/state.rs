//! The document, the tool in hand, and the slow work that follows each edit.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::dragging::{Drag, Hit};
use super::importing::Importing;
use crate::app::jobs::Background;
use crate::app::table::MatPicture;
use crate::content::{Home, Map, Problem};
use crate::editor::{
    Brush, Document, Edit, Gesture, OpeningKind, Palette, Snapping, Stamp, Unsaved, misplaced,
    read_tracing,
};
use crate::engine::{
    Feature, GameParts, Judge, MapRules, PieceId, PieceView, Review, View, ZoneView,
};
use crate::geometry::sight::SightSettings;
use crate::geometry::{Body, DVec2, DVec3, Hex, Length};
use crate::import::Photo;
use crate::sight_rules::SightRule;

/// What a click on the table does.
#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    Select,
    Place(Stamp),
    Draw(Drawing, Vec<DVec2>),
    /// Cuts an opening into the wall that is clicked.
    Pierce(OpeningKind),
    /// Paints with a brush. It holds the hexes of the stroke so far.
    Paint(Brush, Vec<Hex>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Wall,
    Outline,
}

/// A map, and the file that it is in, if any.
pub type Opened = (Arc<Map>, Option<PathBuf>);

/// What lies over the editor until it is answered.
pub enum Asking {
    /// Whether unsaved work may make way for this map.
    Replace(Opened),
    /// Where the card's corners are in a picture.
    Corners(Arc<Photo>, [DVec2; 4]),
    Export,
}

/// It is kept while other screens show, so that unsaved work survives.
#[derive(Resource)]
pub struct Editor {
    pub document: Document,
    pub path: Option<PathBuf>,
    /// The map as it is on disk; `None` if that is not known.
    pub(super) saved: Option<Arc<Map>>,
    pub palette: Palette,
    pub mode: Mode,
    pub snapping: Snapping,
    /// The thickness and the height of the next wall or outline that is drawn.
    pub thickness: Length,
    pub height: Length,
    pub clipboard: Option<Stamp>,
    pub importing: Option<Importing>,
    pub asking: Option<Asking>,
    /// Why the last edit was refused.
    pub refusal: Option<String>,
    pub hit: Option<Hit>,
    pub(super) drag: Option<Drag>,
    pub(super) view: View,
    /// The latest review that has finished.
    pub review: Review,
    reviewing: Background<(Arc<Map>, Option<SightRule>), Review>,
    /// The rule that the checks and the sight tool go by, in place of that of the map's game.
    pub sight_rule: Option<SightRule>,
    pub(super) keeping: Background<Option<Unsaved>, Result<(), Problem>>,
    /// Whether the last try to keep unsaved work on the disk failed.
    pub(super) could_not_keep: bool,
    /// The picture that the map names, by that name.
    pub(super) tracing: Option<(String, Option<Arc<Photo>>)>,
}

impl Editor {
    pub(super) fn new(
        (map, path): Opened,
        saved: bool,
        map_rules: MapRules,
        palette: Palette,
    ) -> Self {
        Self {
            view: table(&map, &map_rules),
            saved: saved.then(|| map.clone()),
            mode: if map.board.is_some() {
                Mode::Paint(Brush::Level(1), Vec::new())
            } else {
                Mode::Select
            },
            document: Document::new(map, map_rules),
            path,
            palette,
            snapping: Snapping::default(),
            thickness: Length::from_inches(0.375),
            height: Length::inches(2),
            clipboard: None,
            importing: None,
            asking: None,
            refusal: None,
            hit: None,
            drag: None,
            review: Review::default(),
            reviewing: Background::default(),
            sight_rule: None,
            keeping: Background::default(),
            could_not_keep: false,
            tracing: None,
        }
    }

    /// While meshes are being imported, they have the table.
    pub fn view(&self) -> &View {
        self.importing
            .as_ref()
            .and_then(Importing::view)
            .unwrap_or(&self.view)
    }

    /// The picture on the table, and how much it hides of the mat.
    pub fn tracing(&self) -> Option<MatPicture> {
        let opacity = self.document.file().tracing.as_ref()?.opacity;
        if opacity == 0 || self.importing.is_some() {
            return None;
        }
        let (_, photo) = self.tracing.as_ref()?;
        Some(MatPicture {
            photo: photo.clone()?,
            opacity: f32::from(opacity.min(100)) / 100.0,
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(self.document.map())
    }

    pub fn is_reviewing(&self) -> bool {
        self.reviewing.is_busy()
    }

    pub(super) fn is_writing(&self) -> bool {
        self.keeping.is_busy()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_reviewing()
            || self.is_writing()
            || self.importing.as_ref().is_some_and(Importing::is_busy)
    }

    pub fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) {
        self.refusal = self.document.edit(edit, gesture).err();
    }

    pub fn copy(&mut self) {
        let stamp = Stamp::new("Copy", self.document.selected(), self.document.file().units);
        if !stamp.things.is_empty() {
            self.clipboard = Some(stamp);
        }
    }

    /// What was copied follows the pointer until it is put down.
    pub fn paste(&mut self) {
        if self.view.grid.is_none() {
            self.mode = self.clipboard.clone().map_or(Mode::Select, Mode::Place);
        }
    }

    /// Turns what is in hand, or else the selection.
    pub fn turn(&mut self, degrees: f64) {
        match &mut self.mode {
            Mode::Place(stamp) => *stamp = stamp.clone().turned(degrees),
            _ => self.edit(Edit::Turn(degrees), None),
        }
    }

    /// The wall or the outline so far, and on to one more point.
    pub fn drawn(&self, next: Option<DVec2>) -> Option<Stamp> {
        let Mode::Draw(drawing, points) = &self.mode else {
            return None;
        };
        let points: Vec<DVec2> = points.iter().copied().chain(next).collect();
        let height = self.height.as_inches();
        match drawing {
            Drawing::Wall => (points.len() > 1)
                .then(|| Stamp::wall(&points, self.thickness.as_inches(), height).grouped()),
            Drawing::Outline => (points.len() > 2).then(|| Stamp::outline(&points, height)),
        }
    }

    pub fn finish_drawing(&mut self) {
        let Some(stamp) = self.drawn(None) else {
            return;
        };
        let at = self.document.landing(&stamp, DVec3::ZERO);
        self.edit(Edit::Add(stamp, at), None);
        if self.refusal.is_none() {
            self.mode = Mode::Select;
        }
    }

    /// The hex under the pointer.
    pub fn hex(&self) -> Option<Hex> {
        self.view.grid?.hex_at(self.hit?.at.truncate())
    }

    /// Paints the hex under the pointer. A whole stroke is undone as one step.
    pub fn paint(&mut self, stroke: Option<Gesture>) {
        let (Some(hex), Mode::Paint(brush, hexes)) = (self.hex(), &mut self.mode) else {
            return;
        };
        if stroke.is_none() || !self.document.in_gesture() {
            hexes.clear();
        }
        if !hexes.contains(&hex) {
            hexes.push(hex);
            let edit = Edit::Paint(hexes.clone(), *brush);
            self.edit(edit, stroke);
        }
    }

    /// Takes back a point, or puts the tool down, or drops the selection.
    pub fn cancel(&mut self) {
        self.refusal = None;
        match &mut self.mode {
            Mode::Draw(_, points) if !points.is_empty() => {
                points.pop();
            }
            Mode::Select | Mode::Paint(..) => self.document.select([]),
            _ => self.mode = Mode::Select,
        }
    }

    /// Follows the document. Returns what has gone wrong since the last time.
    pub(super) fn update(&mut self, home: &Home) -> Result<(), Problem> {
        let map = self.document.map().clone();
        if !Arc::ptr_eq(&self.view.map, &map) || self.view.sight.rule() != self.sight_rule.as_ref()
        {
            self.view = table(&map, self.document.map_rules());
            if let Some(rule) = &self.sight_rule {
                self.view.sight = Judge::new(rule.clone());
            }
        }
        if let Some(importing) = &mut self.importing {
            importing.update();
        }
        if self.drag.is_some() {
            return Ok(());
        }

        let review = self.document.map_rules().review.clone();
        let check = move |(map, rule): (Arc<Map>, Option<SightRule>)| {
            let mut review = review(&map);
            review.remarks.extend(misplaced(&map));
            if let Some(rule) = rule {
                review.judge_exposure(&map, &Judge::new(rule));
            }
            review
        };
        let question = (map.clone(), self.sight_rule.clone());
        if let Some(review) = self.reviewing.ask(Some(question), check) {
            self.review.clone_from(review);
        }

        let unsaved = self
            .is_unsaved()
            .then(|| Unsaved::new(self.path.clone(), map.clone()));
        let folder = home.clone();
        if let Some(kept) = self.keeping.ask(Some(unsaved), move |unsaved| {
            Unsaved::store(&folder, unsaved.as_ref())
        }) {
            self.could_not_keep = kept.is_err();
            kept.clone()?;
        }
        if let Err(problem) = self.keeping.check("Keeping the unsaved map") {
            self.could_not_keep = true;
            return Err(problem);
        }
        self.reviewing.check("Checking the map")?;

        let Some(name) = map.file.tracing.as_ref().map(|tracing| &tracing.picture) else {
            return Ok(());
        };
        if self.tracing.as_ref().is_none_or(|(known, _)| known != name) {
            // Until the map is saved, a new picture lies beside the unsaved work.
            let mut read = read_tracing(&home.unsaved(), &map.file);
            if read.is_err()
                && let Some(path) = &self.path
            {
                read = read_tracing(path, &map.file);
            }
            self.tracing = Some((name.clone(), read.clone().ok().flatten().map(Arc::new)));
            read?;
        }
        Ok(())
    }
}

/// The view of a map in the editor, with its zones, markers and marked hexes.
fn table(map: &Arc<Map>, map_rules: &MapRules) -> View {
    let zones = ZoneView::all_of(map);
    let side = |name: Option<&String>| zones.iter().find(|it| Some(&it.name) == name)?.owner;
    let markers = (0..).zip(&map.file.markers).filter_map(|(index, marker)| {
        let kind = map_rules
            .markers
            .iter()
            .find(|kind| kind.kind == marker.kind)?;
        let body = if kind.zoned {
            Body::STANDARD
        } else {
            Body {
                height: Length::from_inches(0.25),
                ..Body::STANDARD
            }
        };
        let plain = PieceView::plain(
            PieceId(index),
            kind.name,
            kind.figure,
            body.at(map.file.point(marker.at)),
        );
        Some(PieceView {
            colours: side(marker.zone.as_ref()),
            ..plain
        })
    });
    let feature = |number: usize| Feature {
        label: format!("#{number}"),
        colours: None,
        rules: Vec::new(),
        marked: None,
    };
    let cells = map
        .board
        .iter()
        .flat_map(|board| board.cells().map(move |(hex, cell)| (board, hex, cell)));
    let marks = (0..).zip(cells).filter_map(|(index, (board, hex, cell))| {
        let mark = map_rules
            .hex_marks
            .iter()
            .find(|mark| Some(mark.letter) == cell.mark)?;
        Some(mark.piece(PieceId(index), board, hex))
    });
    View {
        zones: zones.clone(),
        sight: (map_rules.sight)(map),
        parts: GameParts {
            features: (1..=map.file.terrain.len())
                .filter(|_| !map_rules.types.is_empty())
                .map(feature)
                .collect(),
            ..GameParts::default()
        },
        ..View::of_table(
            map.clone(),
            markers.chain(marks).collect(),
            Vec::new(),
            SightSettings::default(),
        )
    }
}
