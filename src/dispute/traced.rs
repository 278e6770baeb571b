//! A dispute that is traced from a photo of the real table.
//!
//! Four corners of a rectangle of known size fix where every point of the table's surface is. The
//! bases and the obstacles' feet are clicked on that surface, and heights are typed.

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::typed::stands;
use super::{Dispute, Party, Setting};
use crate::content::{Look, MapFile, Piece, Problem, is_default};
use crate::engine::Judge;
use crate::geometry::{DVec2, Length, Point, Shape};
use crate::import::{Perspective, Photo};

/// The clear table around what was clicked outside the rectangle, in inches.
const SURROUNDINGS: f64 = 2.0;
const MOST_OBSTACLES: usize = 50;
const MOST_CORNERS: usize = 100;

/// A point of a photo, as shares of its width from the left and of its height from the top.
pub type Spot = [f64; 2];

/// A photo as a file holds it.
#[derive(Clone)]
pub struct Snapshot {
    pub photo: Arc<Photo>,
    jpeg: Arc<[u8]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Traced {
    /// The rectangle's sides: from its first corner to its second, and from its second to its third.
    pub size: [Length; 2],
    /// Its corners, clockwise from the far left.
    pub corners: [Spot; 4],
    /// The point of the table under the middle of each base.
    pub bases: [Spot; 2],
    /// How far above the table the shooter and the target stand.
    pub elevations: [Length; 2],
    pub obstacles: Vec<Outlined>,
    pub picture: Snapshot,
}

/// An obstacle, by the corners at which it meets the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outlined {
    /// Two corners are the foot of a wall's face, which is all that a photo may show of it.
    pub corners: Vec<Spot>,
    pub height: Length,
    /// How far such a wall reaches behind that face.
    pub thickness: Length,
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: bool,
}

/// Where the rectangle lies on the map that is built, in inches.
struct Layout {
    perspective: Perspective,
    size: DVec2,
    /// The rectangle's corner that is nearest to the map's origin.
    corner: DVec2,
    table: DVec2,
}

impl Layout {
    fn place(&self, spot: Spot) -> Result<DVec2, String> {
        let share = self.perspective.on_table(spot.into());
        let share = share.ok_or("a point is above the table's horizon")?;
        Ok(self.corner + DVec2::new(share.x, 1.0 - share.y) * self.size)
    }
}

impl Traced {
    /// A first guess, with nothing outlined yet.
    pub fn new(picture: Snapshot) -> Self {
        Self {
            size: [Length::inches(30), Length::inches(22)],
            corners: [[0.2, 0.2], [0.8, 0.2], [0.9, 0.85], [0.1, 0.85]],
            bases: [[0.3, 0.6], [0.7, 0.5]],
            elevations: [Length::ZERO; 2],
            obstacles: Vec::new(),
            picture,
        }
    }

    fn spots_mut(&mut self) -> impl Iterator<Item = &mut Spot> {
        let outlines = self.obstacles.iter_mut().flat_map(|one| &mut one.corners);
        self.corners
            .iter_mut()
            .chain(&mut self.bases)
            .chain(outlines)
    }

    fn layout(&self) -> Result<Layout, String> {
        let size = DVec2::from(self.size.map(Length::as_inches));
        if size.min_element() < 1.0 {
            return Err("the rectangle's sides must be at least 1 inch".into());
        }
        let is_large = |obstacle: &Outlined| obstacle.corners.len() > MOST_CORNERS;
        if self.obstacles.len() > MOST_OBSTACLES || self.obstacles.iter().any(is_large) {
            return Err(format!(
                "over the limit of {MOST_OBSTACLES} obstacles of {MOST_CORNERS} corners"
            ));
        }
        let corners = self.corners.map(DVec2::from);
        let mut layout = Layout {
            perspective: Perspective::new(corners).map_err(|problem| problem.to_string())?,
            size,
            corner: DVec2::ZERO,
            table: size,
        };
        let mut low = DVec2::ZERO;
        let mut high = size;
        let outlines = self.obstacles.iter().flat_map(|one| &one.corners);
        for &spot in self.bases.iter().chain(outlines) {
            low = low.min(layout.place(spot)? - SURROUNDINGS);
            high = high.max(layout.place(spot)? + SURROUNDINGS);
        }
        layout.corner = -low;
        layout.table = high - low;
        Ok(layout)
    }

    /// The map, with each model put in its place on it. An area is given the type `area`.
    pub(super) fn build(&self, parties: &mut [Party; 2], area: &str) -> Result<MapFile, String> {
        let layout = self.layout()?;
        for ((party, base), elevation) in parties.iter_mut().zip(self.bases).zip(self.elevations) {
            party.at = Point::near(layout.place(base)?.extend(elevation.as_inches()));
        }
        let mut terrain = stands(parties)?;
        for (number, obstacle) in (1..).zip(&self.obstacles) {
            if let Some(piece) = obstacle.piece(self.name_of(number), &layout)? {
                let types = Vec::from_iter(obstacle.area.then(|| area.to_owned()));
                terrain.push(Piece { types, ..piece });
            }
        }
        Ok(MapFile::new("Photo", layout.table.into(), terrain))
    }

    /// What an obstacle is called. They are numbered from 1.
    pub fn name_of(&self, number: usize) -> String {
        match self.obstacles.len() {
            1 => "Obstacle".into(),
            _ => format!("Obstacle {number}"),
        }
    }

    /// The photo as if from straight above, over all of the map that is built.
    pub fn straightened(&self) -> Result<Photo, Problem> {
        let layout = self.layout().map_err(Problem::new)?;
        let share = |on_map: DVec2| {
            let at = on_map * layout.table - layout.corner.with_y(0.0);
            let far_side = layout.table.y - layout.corner.y - layout.size.y;
            (at - DVec2::Y * far_side) / layout.size
        };
        let photo = &self.picture.photo;
        Ok(photo.resampled(layout.table, |at| layout.perspective.in_picture(share(at))))
    }
}

impl Outlined {
    /// `None` while it has too few corners to be anything.
    fn piece(&self, name: String, layout: &Layout) -> Result<Option<Piece>, String> {
        let corners = self.corners.iter().map(|&spot| layout.place(spot));
        let corners = corners.collect::<Result<Vec<DVec2>, String>>()?;
        let height = self.height.as_inches();
        let placed =
            |shape: Shape, at: DVec2| Piece::new(name, shape, (at.x, at.y, 0.0), Look::Brick);
        Ok(match corners[..] {
            [] | [_] => None,
            [one, other] => {
                // The camera is at the bottom of the photo, so the wall's body lies away from there.
                let camera = layout.place([0.5, 1.0])?;
                let thickness = self.thickness.as_inches();
                let across = (other - one).perp().normalize_or(DVec2::Y);
                let behind = across * across.dot(one - camera).signum() * thickness / 2.0;
                let size = (one.distance(other), thickness, height);
                Some(Piece {
                    turn: (other - one).to_angle().to_degrees(),
                    ..placed(Shape::Box { size }, one.midpoint(other) + behind)
                })
            }
            _ => {
                let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
                let outline = corners.iter().map(|&at| (at - middle).into()).collect();
                Some(placed(Shape::Prism { outline, height }, middle))
            }
        })
    }
}

/// How well a traced verdict stands up to clicks that are slightly off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sureness {
    /// How many of [`Self::TRIES`] gave the same verdict.
    pub agreeing: u32,
    /// The most that any try changed the distance between the models.
    pub slack: Length,
}

impl Sureness {
    pub const TRIES: u32 = 40;

    /// A click may be off by this share of the photo's longer side, which is about three pixels of
    /// the dialog.
    const CLICK_ERROR: f64 = 0.004;
    const HEIGHT_ERROR: f64 = 1.0 / 16.0;
}

impl Dispute {
    /// Judges the dispute again many times, with every click and height a little off. `None` unless
    /// it is traced from a photo.
    pub fn sureness(&self, judge: &Judge) -> Option<Sureness> {
        let Setting::Photo(traced) = &self.setting else {
            return None;
        };
        let outcome = |dispute: &Self| {
            let situation = dispute.situation(|_| Ok(judge.clone())).ok()?;
            let [from, to] = situation.models();
            Some((situation.verdict(), from.distance(to).as_inches()))
        };
        let (verdict, distance) = outcome(self)?;
        let pixels = DVec2::from(traced.picture.photo.size().map(|side| side as f64));
        let click_error = Sureness::CLICK_ERROR * pixels.max_element() / pixels;
        let shaken = |seed: u32| {
            let mut random = ChaCha8Rng::seed_from_u64(seed.into());
            let mut error = || random.random_range(-1.0..=1.0);
            let mut traced = traced.clone();
            for spot in traced.spots_mut() {
                *spot = (DVec2::from(*spot) + DVec2::new(error(), error()) * click_error).into();
            }
            for obstacle in &mut traced.obstacles {
                let height = obstacle.height.as_inches() + error() * Sureness::HEIGHT_ERROR;
                obstacle.height = Length::from_inches(height.max(0.01));
            }
            let mut dispute = self.clone();
            dispute.setting = Setting::Photo(traced);
            outcome(&dispute)
        };
        let tries: Vec<_> = (0..Sureness::TRIES)
            .into_par_iter()
            .filter_map(shaken)
            .collect();
        let slips = tries.iter().map(|(_, other)| (other - distance).abs());
        Some(Sureness {
            agreeing: tries.iter().filter(|(other, _)| *other == verdict).count() as u32,
            slack: Length::from_inches(slips.fold(0.0, f64::max)),
        })
    }
}

impl Snapshot {
    pub fn of(photo: Photo) -> Result<Self, Problem> {
        /// Enough to click on, and small enough to send in a chat.
        const LONGEST_SIDE: u32 = 1_600;
        let photo = photo.reduced(LONGEST_SIDE);
        Ok(Self {
            jpeg: photo.to_jpeg()?.into(),
            photo: Arc::new(photo),
        })
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.jpeg, &other.jpeg) || self.jpeg == other.jpeg
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Snapshot({} bytes)", self.jpeg.len())
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.jpeg))
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let damaged =
            |cause: String| de::Error::custom(format!("the photo cannot be read: {cause}"));
        let jpeg = STANDARD.decode(String::deserialize(deserializer)?);
        let jpeg = jpeg.map_err(|error| damaged(error.to_string()))?;
        Ok(Self {
            photo: Arc::new(Photo::decode(&jpeg).map_err(damaged)?),
            jpeg: jpeg.into(),
        })
    }
}
