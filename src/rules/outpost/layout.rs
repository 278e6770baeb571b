//! The table as it is measured, in hexes or freely. Lengths are in inches, and a hex counts as one.
//!
//! The rules ask this and [`super::moving::Walk`], and so are written once for both.

mod flood;

pub use flood::Flood;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::Land;
use super::ground::Mark;
use super::placing::ZONE_DEPTH;
use crate::content::Map;
use crate::engine::Refusal;
use crate::geometry::overland::{Going, Overland};
use crate::geometry::{Body, DVec2, Footprint, Grid, Hex, Length, Line, Model, Point};
use crate::rules::terrain_types;

pub const SLACK: f64 = Length::CONTACT.as_inches();
/// A building with a wider base takes up seven hexes.
const ONE_HEX: Length = Length::from_inches(1.5);
/// The widest base that is shown on one hex, and on seven.
const HEX_BASES: [Length; 2] = [Length::from_inches(0.96), Length::from_inches(2.5)];
/// The middle of a hex, which decides what the whole of it is.
const HEART: Body = Body::round(Length::from_inches(0.4), Length::inches(1));

/// A model where it stands, ready to be measured from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    pub model: Model,
    pub at: DVec2,
    z: f64,
    pub radius: f64,
    /// Its hex, and how many rings around that it takes up.
    hex: Option<(Hex, u32)>,
}

impl Post {
    /// The distance from base to base. Neighbouring hexes are 1 apart.
    pub fn gap(&self, other: &Self) -> f64 {
        match (self.hex, other.hex) {
            (Some((hex, rings)), Some((other_hex, other_rings))) => {
                f64::from(hex.distance(other_hex).saturating_sub(rings + other_rings))
            }
            _ => {
                let across = (self.at.distance(other.at) - self.radius - other.radius).max(0.0);
                DVec2::new(across, self.z - other.z).length()
            }
        }
    }

    pub fn within(&self, other: &Self, reach: f64) -> bool {
        self.gap(other) <= reach + SLACK
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match self.hex {
            Some(_) => self.gap(other) == 0.0,
            None => self.at.distance(other.at) < self.radius + other.radius - SLACK,
        }
    }

    pub fn is_above(&self, other: &Self) -> bool {
        self.z > other.z + SLACK
    }

    /// The hexes that the model takes up. By free measurement there are none.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        self.hex
            .into_iter()
            .flat_map(|(hex, rings)| hex.within(rings))
    }
}

/// A step from one hex to a neighbour.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub to: usize,
    pub cost: u16,
    pub ruins: bool,
    /// Whether it enters Hazardous terrain.
    pub risky: bool,
}

/// What the terrain at a place does to a unit that stands there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// What it adds to a save.
    pub cover: u8,
    pub hazardous: bool,
    pub elevated: bool,
}

#[derive(Debug)]
pub struct Cell {
    hex: Hex,
    pub centre: DVec2,
    features: Features,
    stand: Result<Point, Refusal>,
    ruins: bool,
    pub strides: Vec<Stride>,
}

#[derive(Debug)]
pub struct Layout {
    map: Arc<Map>,
    types: Vec<Land>,
    pub hexes: bool,
    /// By free measurement, the grid only guides the bots.
    pub grid: Grid,
    pub cells: Vec<Cell>,
    pub markers: Vec<(Mark, Post)>,
    guides: Mutex<BTreeMap<(usize, bool), Arc<Flood>>>,
}

/// A layout that is worked out once, and then shared by every copy of a battle. It is no part of
/// the state.
#[derive(Clone, Default)]
pub struct Kept(Arc<OnceLock<Arc<Layout>>>);

impl Kept {
    pub fn get(&self, build: impl FnOnce() -> Layout) -> &Arc<Layout> {
        self.0.get_or_init(|| Arc::new(build()))
    }
}

impl PartialEq for Kept {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Kept {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Kept")
    }
}

/// What it costs to get onto a piece.
fn climb(footprint: &Footprint) -> f64 {
    if footprint.is_flat() {
        0.0
    } else {
        footprint.peak - footprint.foot
    }
}

impl Layout {
    pub fn new(map: Arc<Map>, types: Vec<Land>, hexes: bool) -> Self {
        let grid = Grid::covering(map.terrain.size(), 1.0);
        let mut layout = Self {
            map,
            types,
            hexes,
            grid,
            cells: Vec::new(),
            markers: Vec::new(),
            guides: Mutex::default(),
        };
        let land = layout.land(HEART, false, 0.0);
        layout.cells = grid.hexes().map(|hex| layout.cell(hex, &land)).collect();
        let markers = layout.map.file.markers.iter().filter_map(|marker| {
            let mark = Mark::of(marker)?;
            let at = layout.map.file.point(marker.at).plan();
            let at = if hexes {
                layout.cells[layout.cell_near(at)].centre
            } else {
                at
            };
            Some((
                mark,
                layout.post(mark.body(), false, layout.map.terrain.surface(at)),
            ))
        });
        layout.markers = markers.collect();
        layout
    }

    fn cell(&self, hex: Hex, land: &Overland) -> Cell {
        let centre = self.grid.centre(hex);
        let stride = |next: Hex| {
            let index = self.grid.index(next)?;
            let to = self.grid.centre(next);
            let entered = || {
                self.pieces().filter(move |(footprint, _)| {
                    footprint.is_near(centre, to, SLACK) && !footprint.contains(centre)
                })
            };
            let climbed: f64 = entered()
                .filter(|(footprint, _)| footprint.is_crossed(centre, to))
                .map(|(footprint, _)| climb(footprint))
                .sum();
            let cost = 1
                + u16::from(self.types_at(to).any(Land::is_slow))
                + (climbed - SLACK).clamp(0.0, 99.0).ceil() as u16;
            let risky = entered()
                .any(|(footprint, kind)| kind == Land::Hazardous && footprint.contains(to));
            land.cost(centre, to).is_finite().then(|| Stride {
                to: index,
                cost,
                ruins: self.is_in(to, Land::Ruins),
                risky,
            })
        };
        let strides = hex.neighbours().into_iter().filter_map(stride).collect();
        Cell {
            hex,
            centre,
            features: self.features(centre),
            stand: self.stand(HEART, false, centre),
            ruins: self.is_in(centre, Land::Ruins),
            strides,
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (&Footprint, Land)> {
        self.map
            .terrain
            .footprints()
            .iter()
            .zip(self.types.iter().copied())
    }

    pub fn types_at(&self, at: DVec2) -> impl Iterator<Item = Land> {
        self.pieces()
            .filter(move |(footprint, _)| footprint.contains(at))
            .map(|(_, land)| land)
    }

    pub fn is_in(&self, at: DVec2, land: Land) -> bool {
        self.pieces()
            .any(|(footprint, kind)| kind == land && footprint.contains(at))
    }

    pub fn features(&self, at: DVec2) -> Features {
        let mut features = Features::default();
        for land in self.types_at(at) {
            features.cover = features.cover.max(land.cover());
            features.hazardous |= land == Land::Hazardous;
            features.elevated |= land == Land::Elevated;
        }
        features
    }

    /// A post shifted level to a place in a cell, and the terrain there. It is quicker than
    /// [`Self::footing`], for weighing many places, and does not ask whether the model fits.
    pub fn shifted(&self, post: Post, at: DVec2, cell: usize) -> (Post, Features) {
        let cell = &self.cells[cell];
        let shifted = Post {
            model: post.model.body.at(Point::near(at.extend(post.z))),
            at,
            hex: post.hex.map(|(_, rings)| (cell.hex, rings)),
            ..post
        };
        if self.hexes {
            (shifted, cell.features)
        } else {
            (shifted, self.features(at))
        }
    }

    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Post> {
        self.markers
            .iter()
            .filter(move |&&(kind, _)| kind == mark)
            .map(|&(_, post)| post)
    }

    /// The ground as a model meets it by free measurement. A `heavy` model is not infantry, and
    /// `dread` is an extra cost for entering Hazardous terrain.
    pub fn land(&self, body: Body, heavy: bool, dread: f64) -> Arc<Overland> {
        let going = |(footprint, land): (&Footprint, Land)| match land {
            Land::Impassable => Going::Barred,
            Land::Ruins if heavy => Going::Barred,
            _ => {
                let enter = climb(footprint) + if land == Land::Hazardous { dread } else { 0.0 };
                Going::Open {
                    rate: if land.is_slow() { 2.0 } else { 1.0 },
                    enter,
                    leave: 0.0,
                }
            }
        };
        self.map
            .terrain
            .overland(body, self.pieces().map(going).collect())
    }

    /// The index of the hex that a point is on, if any.
    pub fn cell_at(&self, at: DVec2) -> Option<usize> {
        self.cell_centred_on(at)
            .or_else(|| self.grid.index(self.grid.hex_at(at)?))
    }

    /// The cell whose middle is close to a point. Every model on hexes stands at one, and this finds
    /// it much faster than rounding to a hex does.
    fn cell_centred_on(&self, at: DVec2) -> Option<usize> {
        /// Well inside a hex, whose sides are half an inch from its middle.
        const CLOSE: f64 = 0.4;
        let columns = self.grid.columns as usize;
        let south = self.cells.first()?.centre.y;
        let row_height = self.cells.get(columns)?.centre.y - south;
        let row = ((at.y - south) / row_height + 0.5) as usize;
        let first = row.checked_mul(columns)?;
        let column = (at.x - self.cells.get(first)?.centre.x + 0.5) as usize;
        let index = first.checked_add(column)?;
        let centre = self.cells.get(index)?.centre;
        (centre.distance_squared(at) < CLOSE * CLOSE).then_some(index)
    }

    pub fn cell_near(&self, at: DVec2) -> usize {
        let inward = |margin: f64| {
            self.cell_at(
                at.min(self.map.terrain.size() - margin)
                    .max(DVec2::splat(margin)),
            )
        };
        [0.0, 1.0, 2.0].into_iter().find_map(inward).unwrap_or(0)
    }

    pub fn post(&self, body: Body, building: bool, at: Point) -> Post {
        let place = at.vec();
        let wide = building && body.shape().length() > ONE_HEX;
        let body = if self.hexes {
            Body::round(
                body.shape().width().min(HEX_BASES[usize::from(wide)]),
                body.height,
            )
        } else {
            body
        };
        let hex = if self.hexes {
            let cell = self.cell_at(place.truncate());
            cell.map(|cell| (self.cells[cell].hex, wide.into()))
        } else {
            None
        };
        Post {
            model: body.at(at),
            at: place.truncate(),
            z: place.z,
            radius: body.radius(),
            hex,
        }
    }

    fn stand(&self, body: Body, heavy: bool, at: DVec2) -> Result<Point, Refusal> {
        let terrain = &self.map.terrain;
        let radius = body.radius();
        let on_table = at.cmpge(DVec2::splat(radius - SLACK)).all()
            && at.cmple(terrain.size() - radius + SLACK).all();
        Refusal::unless(on_table, "the base must stay on the table")?;

        let mut level = true;
        for (index, (footprint, land)) in self.pieces().enumerate() {
            if !footprint.is_near(at, at, radius) {
                continue;
            }
            let barred = land == Land::Impassable || (land == Land::Ruins && heavy);
            if barred && footprint.touches(at, radius, -SLACK) {
                let why = if land == Land::Ruins {
                    "Ruins, which only infantry enter"
                } else {
                    "Impassable"
                };
                return Err(Refusal::rule(format!("{} is {why}", terrain.name(index))));
            }
            level &= footprint.is_flat();
        }
        let body = Body {
            height: HEART.height,
            ..body
        };
        if level {
            Ok(terrain.surface(at))
        } else {
            terrain_types::footing(terrain, &self.land(body, heavy, 0.0), body, at)
        }
    }

    /// Where a model that is put down at a place stands, as far as the terrain goes.
    pub fn footing(
        &self,
        body: Body,
        building: bool,
        heavy: bool,
        at: DVec2,
    ) -> Result<Point, Refusal> {
        if !self.hexes {
            return self.stand(body, heavy, at);
        }
        let stand = |cell: Option<usize>| {
            let cell = &self.cells[cell.ok_or(Refusal::rule("it must be wholly on the hexes"))?];
            Refusal::unless(
                !(heavy && cell.ruins),
                "that is Ruins, which only infantry enter",
            )?;
            cell.stand.clone()
        };
        let point = stand(self.cell_at(at))?;
        for hex in self.post(body, building, point).hexes() {
            let rise = (stand(self.grid.index(hex))?.z - point.z).as_inches();
            Refusal::unless(rise.abs() <= 0.25, "its hexes must be level")?;
        }
        Ok(point)
    }

    /// How far from the south edge, or else the north, a model's farthest part is.
    pub fn depth(&self, post: Post, south: bool) -> f64 {
        match post.hex {
            Some((hex, rings)) => {
                let row = hex.place()[1];
                let rows = if south {
                    row + 1
                } else {
                    i32::from(self.grid.rows) - row
                };
                f64::from(rows) + f64::from(rings)
            }
            None => {
                let middle = if south {
                    post.at.y
                } else {
                    self.map.terrain.size().y - post.at.y
                };
                post.radius + middle
            }
        }
    }

    /// Whether the middle of a marker is outside both Command Zones.
    pub fn in_no_mans_land(&self, post: Post) -> bool {
        let middle = Post {
            radius: 0.0,
            ..post
        };
        [true, false]
            .into_iter()
            .all(|south| self.depth(middle, south) > ZONE_DEPTH)
    }

    /// The part of the table that is within a depth of an edge.
    pub fn strip(&self, south: bool, depth: f64) -> (DVec2, DVec2) {
        let size = self.map.terrain.size();
        let row = |row: f64| self.grid.centre(Hex::new(0, row as i16)).y;
        let depth = if self.hexes {
            row(depth - 1.0).midpoint(row(depth))
        } else {
            depth
        };
        if south {
            (DVec2::ZERO, size.with_y(depth))
        } else {
            (DVec2::new(0.0, size.y - depth), size)
        }
    }

    /// Places that stand for all of a rectangle: its hexes, or a lattice.
    pub fn places(&self, (low, high): (DVec2, DVec2)) -> Vec<DVec2> {
        const STEP: f64 = 0.5;
        let low = low.max(DVec2::ZERO);
        let high = high.min(self.map.terrain.size());
        if self.hexes {
            let first = self.cells.partition_point(|cell| cell.centre.y < low.y);
            return self.cells[first..]
                .iter()
                .map(|cell| cell.centre)
                .take_while(|at| at.y <= high.y)
                .filter(|at| at.cmpge(low).all() && at.cmple(high).all())
                .collect();
        }
        let first = (low / STEP).ceil().as_ivec2();
        let last = (high / STEP).floor().as_ivec2();
        (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| DVec2::new(x.into(), y.into()) * STEP))
            .collect()
    }

    /// How many Hazardous pieces a way enters.
    pub fn hazards(&self, way: &[DVec2]) -> usize {
        let enters = |footprint: &Footprint, from: DVec2, to: DVec2| {
            if self.hexes {
                !footprint.contains(from) && footprint.contains(to)
            } else {
                footprint.is_near(from, to, SLACK)
                    && footprint
                        .spans(Line::between(from, to))
                        .any(|(enter, _)| enter > 0.0 && enter <= from.distance(to))
            }
        };
        self.pieces()
            .filter(|&(footprint, land)| {
                land == Land::Hazardous
                    && way.windows(2).any(|leg| enters(footprint, leg[0], leg[1]))
            })
            .count()
    }
}
