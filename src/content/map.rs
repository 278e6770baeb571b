//! Map cards: the file as typed, and the terrain built from it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, FORMAT, Fault, Kind, Mission, Problem, Source, ensure, is_default};
use crate::geometry::{DVec2, Length, LengthUnit, Placement, Point, Shape, Solid, Terrain};

const LONGEST_SIDE: Length = Length::inches(200);
const MOST_PIECES: usize = 10_000;
const MOST_SOLIDS: usize = 200_000;
const MOST_MARKERS: usize = 1_000;
const FAR_OFF: &str = "a position must be a number within 1,000 inches of the table's corner";

/// A map file, with its numbers as typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct MapFile {
    pub format: u32,
    pub name: String,
    /// The rule set that its zones and markers are for; the default one if empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    pub units: LengthUnit,
    pub size: (f64, f64),
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenery: Scenery,
    /// The colour of the mat, in place of the scenery's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mat: Option<(u8, u8, u8)>,
    /// The symmetry that the editor maintains.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symmetry: Symmetry,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracing: Option<Tracing>,
    pub terrain: Vec<Piece>,
    /// A [`Board`], in place of terrain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hexes: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub zones: Vec<Zone>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub markers: Vec<Marker>,
    /// What is played here, in place of the game's own mission.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mission: Option<Mission>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: String,
    pub shape: Shape,
    /// The centre of the footprint, at the underside.
    pub at: (f64, f64, f64),
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    /// What it counts as, in words that the rule set understands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub types: Vec<String>,
    /// Pieces with the same group are picked together in the editor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// Whether the editor leaves it alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    #[default]
    Off,
    HalfTurn,
    /// Mirrored from one end to the other.
    NorthSouth,
    EastWest,
}

/// The weather, the ground and the trim that the table is painted with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scenery {
    #[default]
    Industrial,
    Desert,
    Frozen,
}

impl Scenery {
    pub fn mat(self) -> (u8, u8, u8) {
        match self {
            Self::Industrial => (104, 112, 92),
            Self::Desert => (136, 104, 76),
            Self::Frozen => (118, 142, 172),
        }
    }
}

/// A picture that the editor lays on the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tracing {
    /// The name of a file in the map's own folder.
    pub picture: String,
    /// The picture's opacity, in percent.
    pub opacity: u8,
}

/// What a piece is made of. It changes no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Concrete,
    Brick,
    Steel,
    Rust,
    Wood,
    Rock,
    Sandstone,
    Turf,
    /// `Forest` and the looks after it are for flat pieces. They bear trees, reeds or stones that
    /// hide nothing.
    Forest,
    Scrub,
    Rubble,
    Water,
    Mud,
    Acid,
    Plasma,
}

impl Look {
    /// Whether it is for a flat piece.
    pub fn is_ground(self) -> bool {
        self >= Self::Forest
    }

    /// Its overall colour, in sRGB.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Concrete => [0xB2, 0xB0, 0xA8],
            Self::Brick => [0xB2, 0x66, 0x4F],
            Self::Sandstone => [0xE6, 0xCC, 0x9E],
            Self::Steel => [0x66, 0x87, 0x8F],
            Self::Rust => [0x9E, 0x54, 0x38],
            Self::Wood => [0xAD, 0x85, 0x54],
            Self::Rock => [0x99, 0x8F, 0x82],
            Self::Turf => [0x80, 0x99, 0x5C],
            Self::Forest => [0x4A, 0x6E, 0x38],
            Self::Scrub => [0x93, 0xA0, 0x4C],
            Self::Rubble => [0x8E, 0x82, 0x78],
            Self::Water => [0x3C, 0x86, 0xB8],
            Self::Mud => [0x70, 0x54, 0x3A],
            Self::Acid => [0xB4, 0xE0, 0x2C],
            Self::Plasma => [0xB0, 0x78, 0xF0],
        }
    }

    pub const NAMED: [(Self, &str); 15] = [
        (Self::Concrete, "Concrete"),
        (Self::Brick, "Brick"),
        (Self::Steel, "Steel"),
        (Self::Rust, "Rust"),
        (Self::Wood, "Wood"),
        (Self::Rock, "Rock"),
        (Self::Sandstone, "Sandstone"),
        (Self::Turf, "Turf"),
        (Self::Forest, "Forest"),
        (Self::Scrub, "Scrub"),
        (Self::Rubble, "Rubble"),
        (Self::Water, "Water"),
        (Self::Mud, "Mud"),
        (Self::Acid, "Acid"),
        (Self::Plasma, "Plasma"),
    ];
}

/// A named rectangle of the table, between two opposite corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub name: String,
    pub from: (f64, f64),
    pub to: (f64, f64),
    /// Whether it is a place that a mission leads to, in which nobody deploys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: bool,
}

impl Zone {
    /// A spawn zone.
    pub fn new(name: &str, from: (f64, f64), to: (f64, f64)) -> Self {
        Self {
            name: name.into(),
            from,
            to,
            goal: false,
        }
    }
}

/// A spot whose `kind` the rule set understands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub kind: String,
    pub at: (f64, f64, f64),
    /// The zone whose owner it belongs to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: Option<String>,
}

/// A checked map with its terrain built.
#[derive(Debug)]
pub struct Map {
    pub file: MapFile,
    pub terrain: Terrain,
    pub board: Option<Board>,
}

impl Map {
    pub fn load(source: &Source) -> Result<Self, Problem> {
        Self::new(source.parse(Kind::Map)?).map_err(|fault| source.blame(fault))
    }

    pub fn new(file: MapFile) -> Result<Self, Fault> {
        let unit = file.units;
        ensure(
            (1..=FORMAT).contains(&file.format),
            "format",
            "made by a newer Sandtable",
        )?;
        ensure(!file.name.trim().is_empty(), "name", "a map needs a name")?;

        let (width, depth) = file.size;
        let sides = [width, depth].map(|side| unit.length(side));
        let limit = format!(
            "a table's side must be above zero and within the limit of {}",
            unit.show(LONGEST_SIDE)
        );
        let allowed = Length::CONTACT..=LONGEST_SIDE;
        ensure(
            sides.iter().all(|side| allowed.contains(side)),
            "size",
            limit,
        )?;
        ensure(
            file.terrain.len() <= MOST_PIECES,
            "terrain",
            "over the limit of 10,000 terrain pieces",
        )?;
        ensure(
            file.markers.len() + file.zones.len() <= MOST_MARKERS,
            "markers",
            "over the limit of 1,000 markers and zones",
        )?;

        let sane = |numbers: &[f64]| {
            numbers
                .iter()
                .all(|n| n.is_finite() && unit.length(n.abs()) <= Length::inches(1000))
        };
        let mut solids = Vec::new();
        let mut meshes = Vec::new();
        let mut index = 0;
        Fault::each("terrain", &file.terrain, |piece| {
            let (x, y, z) = piece.at;
            ensure(sane(&[x, y, z]), "at", FAR_OFF)?;
            ensure(z >= 0.0, "at", "a piece cannot start below the table")?;
            ensure(
                piece.turn.is_finite(),
                "turn",
                "a turn must be a number of degrees",
            )?;
            let placement = piece.placement(unit, index);
            let own_solids = piece
                .shape
                .solids(placement)
                .map_err(|cause| Fault::at("shape", cause))?;
            solids.extend(own_solids);
            meshes.extend(piece.shape.placed_mesh(placement));
            index += 1;
            ensure(
                solids.len() <= MOST_SOLIDS,
                "shape",
                "the terrain is over the limit of 200,000 solid parts",
            )
        })?;

        Fault::each("zones", &file.zones, |zone| {
            let (from_x, from_y) = zone.from;
            let (to_x, to_y) = zone.to;
            ensure(sane(&[from_x, from_y]), "from", FAR_OFF)?;
            ensure(sane(&[to_x, to_y]), "to", FAR_OFF)?;
            ensure(
                from_x != to_x && from_y != to_y,
                "to",
                "the zone has no area",
            )
        })?;
        Fault::each("markers", &file.markers, |marker| {
            let (x, y, z) = marker.at;
            ensure(sane(&[x, y, z]), "at", FAR_OFF)?;
            ensure(z >= 0.0, "at", "a marker cannot lie below the table")
        })?;

        ensure(
            file.zones.is_sorted_by_key(|zone| zone.goal),
            "zones",
            "list the spawn zones before the goal zones",
        )?;
        match &file.mission {
            Some(mission) => mission
                .validate(&file)
                .map_err(|fault| fault.inside("mission"))?,
            None => ensure(
                file.zones.iter().all(|zone| !zone.goal),
                "zones",
                "a goal zone needs a mission that leads to it",
            )?,
        }

        let mut names: Vec<String> = file
            .terrain
            .iter()
            .map(|piece| piece.name.clone())
            .collect();
        let size = DVec2::from(sides.map(Length::as_inches));
        let board = (!file.hexes.is_empty())
            .then(|| Board::parse(&file.hexes, size))
            .transpose()?;
        if let Some(board) = &board {
            let bare = file.terrain.is_empty() && file.zones.is_empty() && file.markers.is_empty();
            ensure(
                bare,
                "hexes",
                "a map of hexes has no terrain, zones or markers besides them",
            )?;
            ensure(
                board.grid.across >= 0.25,
                "size",
                "the table is too small for so many hexes",
            )?;
            names = vec!["raised ground".into()];
            solids = board.solids().collect();
        }
        Ok(Self {
            file,
            terrain: Terrain::new(size, names, solids).with_meshes(meshes),
            board,
        })
    }

    /// Each piece with its solids, of which it has at least one.
    pub fn pieces(&self) -> impl Iterator<Item = (&Piece, &[Solid])> {
        self.file
            .terrain
            .iter()
            .zip(self.terrain.solids().chunk_by(|a, b| a.piece == b.piece))
    }

    /// A zone's lowest and highest corner, in inches.
    pub fn corners(&self, zone: &Zone) -> (DVec2, DVec2) {
        let [a, b] = [zone.from, zone.to].map(|(x, y)| self.file.point((x, y, 0.0)).plan());
        (a.min(b), a.max(b))
    }
}

impl Piece {
    pub fn new(name: String, shape: Shape, at: (f64, f64, f64), look: Look) -> Self {
        Self {
            name,
            shape,
            at,
            turn: 0.0,
            look,
            types: Vec::new(),
            group: String::new(),
            locked: false,
        }
    }

    /// Where it stands, as the piece of this index on a map in this unit.
    pub fn placement(&self, unit: LengthUnit, index: usize) -> Placement {
        let (x, y, z) = self.at;
        Placement {
            at: Point::new(unit.length(x), unit.length(y), unit.length(z)),
            turn: self.turn % 360.0,
            unit,
            piece: index,
        }
    }

    pub fn is(&self, kind: &str) -> bool {
        self.types
            .iter()
            .any(|own| own.trim().eq_ignore_ascii_case(kind))
    }
}

impl MapFile {
    /// A map in inches with nothing but terrain.
    pub fn new(name: &str, size: (f64, f64), terrain: Vec<Piece>) -> Self {
        Self {
            format: FORMAT,
            name: name.into(),
            rules: String::new(),
            author: String::new(),
            notes: String::new(),
            symmetry: Symmetry::default(),
            tracing: None,
            units: LengthUnit::Inches,
            size,
            scenery: Scenery::default(),
            mat: None,
            terrain,
            hexes: Vec::new(),
            zones: Vec::new(),
            markers: Vec::new(),
            mission: None,
        }
    }

    /// The zones in which players deploy.
    pub fn spawn_zones(&self) -> &[Zone] {
        &self.zones[..self.zones.partition_point(|zone| !zone.goal)]
    }

    /// How many players the map has places for. One with no zones leaves that to its game.
    pub fn players(&self) -> usize {
        self.spawn_zones().len().max(2)
    }

    /// The name of the squad that its mission puts in each spawn zone, if it has fixed squads.
    pub fn fixed_squads(&self) -> &[String] {
        self.mission.as_ref().map_or(&[], |mission| &mission.squads)
    }

    /// The same map with nothing on its table or its hexes.
    pub fn emptied(&self) -> Self {
        Self {
            name: self.name.clone(),
            rules: self.rules.clone(),
            author: self.author.clone(),
            notes: self.notes.clone(),
            tracing: self.tracing.clone(),
            hexes: self.hexes.clone(),
            terrain: Vec::new(),
            zones: Vec::new(),
            markers: Vec::new(),
            mission: self.mission.clone(),
            ..*self
        }
    }

    /// The point at three numbers in this map's unit.
    pub fn point(&self, (x, y, z): (f64, f64, f64)) -> Point {
        Point::new(
            self.units.length(x),
            self.units.length(y),
            self.units.length(z),
        )
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.file.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(MapFile::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
