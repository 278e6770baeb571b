//! A mesh's unit and up axis: what its format or its file says, and a guess at the rest.

use super::Mesh;
use super::mesh::bounds;
use super::stance::Stance;
use crate::geometry::DVec3;

// Units are given as the inches in one of them.
pub(super) const MILLIMETRE: f64 = 1.0 / 25.4;
const CENTIMETRE: f64 = 1.0 / 2.54;
const INCH: f64 = 1.0;
const METRE: f64 = 1.0 / 0.0254;

/// The units that mesh files are made in, and the inches in each.
pub const MESH_UNITS: [(&str, f64); 4] = [
    ("mm", MILLIMETRE),
    ("in", INCH),
    ("cm", CENTIMETRE),
    ("m", METRE),
];

/// The longest side of the smallest thing that is put on a table, in inches.
const SMALLEST_PIECE: f64 = 0.25;
/// The longest side of the largest thing that is put on a table, in inches.
const LARGEST_PIECE: f64 = 30.0;

/// The inches in a unit, by its symbol or its name in either spelling.
pub fn unit_named(name: &str) -> Option<f64> {
    let name = name.trim().to_lowercase();
    let words = [
        ("milli", MILLIMETRE),
        ("centi", CENTIMETRE),
        ("inch", INCH),
        ("\"", INCH),
        ("met", METRE),
    ];
    let by_symbol = MESH_UNITS.into_iter().find(|(symbol, _)| name == *symbol);
    let by_word = words.into_iter().find(|(start, _)| name.starts_with(start));
    by_symbol.or(by_word).map(|(_, inches)| inches)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    Y,
    Z,
}

impl Up {
    fn other(self) -> Self {
        match self {
            Self::Y => Self::Z,
            Self::Z => Self::Y,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum UpAxis {
    Fixed(Up),
    /// This axis, unless the mesh's [`Stance::score`] on the other is higher by more than `margin`.
    Usual {
        up: Up,
        margin: f64,
    },
}

/// What is known of a file's unit and up axis before its shape is looked at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conventions {
    pub up: UpAxis,
    /// The unit that the format or the file states.
    pub unit: Option<f64>,
    /// The longest side in inches up to which that unit is believed.
    largest: f64,
}

impl Conventions {
    /// Nearly every STL file is made for a printer, with z up.
    pub const STL: Self = Self {
        up: UpAxis::Usual {
            up: Up::Z,
            margin: 4.0,
        },
        unit: None,
        largest: LARGEST_PIECE,
    };
    /// OBJ files come from printing and from games alike.
    pub const OBJ: Self = Self {
        up: UpAxis::Usual {
            up: Up::Y,
            margin: 1.0,
        },
        unit: None,
        largest: LARGEST_PIECE,
    };
    pub const GLTF: Self = Self {
        up: UpAxis::Fixed(Up::Y),
        unit: Some(METRE),
        largest: LARGEST_PIECE,
    };

    /// A slicer's unit is right, and its project may spread over many plates.
    pub fn three_mf(unit: f64) -> Self {
        Self {
            up: UpAxis::Fixed(Up::Z),
            unit: Some(unit),
            largest: f64::MAX,
        }
    }

    /// The stated unit if that suits a table, which a life-size house does not. Otherwise the first
    /// usual unit that does, or failing that whatever makes it an ordinary piece.
    fn scale(self, longest: f64) -> f64 {
        /// Props for printing are as small as this, and the pieces of a game's kit are up to some 8
        /// units long.
        const FEWEST_MILLIMETRES: f64 = 10.0;
        const ORDINARY_PIECE: f64 = 6.0;
        let suits = |unit: f64, least: f64| (least..LARGEST_PIECE).contains(&(longest * unit));
        match self.unit {
            Some(stated) if (SMALLEST_PIECE..self.largest).contains(&(longest * stated)) => stated,
            _ if suits(MILLIMETRE, FEWEST_MILLIMETRES * MILLIMETRE) => MILLIMETRE,
            _ if suits(INCH, 2.0 * SMALLEST_PIECE) => INCH,
            _ if suits(METRE, SMALLEST_PIECE) => METRE,
            _ => ORDINARY_PIECE / longest,
        }
    }

    fn up(self, meshes: &[Mesh]) -> Up {
        match self.up {
            UpAxis::Fixed(up) => up,
            UpAxis::Usual { up, margin } => {
                let lead = Stance::of(meshes, up.other()).score() - Stance::of(meshes, up).score();
                if lead > margin { up.other() } else { up }
            }
        }
    }
}

/// How a file's numbers become the table's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// Inches to one of the file's units.
    pub scale: f64,
    pub up: Up,
}

impl Fit {
    pub fn apply(self, point: DVec3) -> DVec3 {
        let upright = match self.up {
            Up::Y => DVec3::new(point.x, -point.z, point.y),
            Up::Z => point,
        };
        self.scale * upright
    }

    /// Guesses one fit for meshes that belong together, by the conventions of the first.
    pub fn guess(meshes: &[Mesh]) -> Self {
        let conventions = meshes
            .first()
            .map_or(Conventions::STL, |mesh| mesh.conventions);
        let (low, high) = bounds(meshes);
        Self {
            scale: conventions.scale((high - low).max_element()),
            up: conventions.up(meshes),
        }
    }

    /// Width, depth and height in inches of some meshes together.
    pub fn size(self, meshes: &[Mesh]) -> DVec3 {
        let (low, high) = bounds(meshes);
        self.apply(high - low).abs()
    }
}
