//! Ready pieces, the user's own, and whatever else can be put down with a click.

use super::{Bounds, Thing, write_map};
use crate::content::{
    Home, Library, Look, Map, MapFile, Marker, Piece, Problem, Source, unused_path,
};
use crate::engine::TerrainType;
use crate::geometry::{DVec2, DVec3, Length, LengthUnit, Shape, Solid, tidy};

/// Things to put down together. They lie about an origin, which is the middle of their underside.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub name: String,
    pub unit: LengthUnit,
    pub things: Vec<Thing>,
}

impl Stamp {
    /// Copies of some things of a map. Zones are left out: a map has its own.
    pub fn new(name: &str, mut things: Vec<Thing>, unit: LengthUnit) -> Self {
        things.retain(|thing| !matches!(thing, Thing::Zone(_)));
        let mut stamp = Self {
            name: name.into(),
            unit,
            things,
        };
        let foot = stamp.bounds().map_or(DVec3::ZERO, |bounds| bounds.foot);
        stamp.things = stamp.placed(-foot);
        for piece in stamp.pieces() {
            piece.locked = false;
        }
        stamp
    }

    /// All of a map's terrain.
    pub fn of_map(file: &MapFile) -> Self {
        Self::new(
            &file.name,
            file.terrain.iter().cloned().map(Thing::Piece).collect(),
            file.units,
        )
    }

    pub fn marker(kind: &str, name: &str) -> Self {
        let marker = Marker {
            kind: kind.into(),
            at: (0.0, 0.0, 0.0),
            zone: None,
        };
        Self {
            name: name.into(),
            unit: LengthUnit::Inches,
            things: vec![Thing::Marker(marker)],
        }
    }

    /// A flat patch of one type of ground, if it has a look.
    pub fn patch(kind: &TerrainType) -> Option<Self> {
        let outline = vec![
            (-2.5, -0.8),
            (-1.2, -1.9),
            (1.0, -1.8),
            (2.5, -0.6),
            (2.2, 1.2),
            (0.4, 1.9),
            (-1.9, 1.4),
        ];
        let piece = Piece::new(
            kind.name.into(),
            Shape::Prism {
                outline,
                height: 0.02,
            },
            (0.0, 0.0, 0.0),
            kind.look?,
        );
        let piece = Piece {
            types: vec![kind.name.to_lowercase()],
            ..piece
        };
        Some(Self {
            name: kind.name.into(),
            unit: LengthUnit::Inches,
            things: vec![Thing::Piece(piece)],
        })
    }

    /// Walls from each point to the next, where they are. They run on into each other at the bends.
    pub fn wall(points: &[DVec2], thickness: f64, height: f64) -> Self {
        let wall = |(index, ends): (usize, &[DVec2])| {
            let along = (ends[1] - ends[0]).try_normalize()?;
            let [before, after] = [index > 0, index + 2 < points.len()]
                .map(|bends| if bends { thickness / 2.0 } else { 0.0 });
            let from = ends[0] - along * before;
            let to = ends[1] + along * after;
            let shape = Shape::Wall {
                size: (tidy(from.distance(to)), thickness, height),
                openings: Vec::new(),
            };
            let piece = Piece::new(
                "Wall".into(),
                shape,
                from.midpoint(to).extend(0.0).into(),
                Look::Brick,
            );
            Some(Thing::Piece(Piece {
                turn: tidy(along.to_angle().to_degrees()).rem_euclid(360.0),
                ..piece
            }))
        };
        Self {
            name: "Wall".into(),
            unit: LengthUnit::Inches,
            things: points.windows(2).enumerate().filter_map(wall).collect(),
        }
    }

    /// A block with this outline, where it is.
    pub fn outline(points: &[DVec2], height: f64) -> Self {
        let origin = points
            .iter()
            .sum::<DVec2>()
            .map(|sum| tidy(sum / points.len() as f64));
        let shape = Shape::Prism {
            outline: points
                .iter()
                .map(|at| (at - origin).map(tidy).into())
                .collect(),
            height,
        };
        let piece = Piece::new(
            "Outcrop".into(),
            shape,
            origin.extend(0.0).into(),
            Look::Rock,
        );
        Self {
            name: piece.name.clone(),
            unit: LengthUnit::Inches,
            things: vec![Thing::Piece(piece)],
        }
    }

    fn pieces(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.things.iter_mut().filter_map(|thing| {
            if let Thing::Piece(piece) = thing {
                Some(piece)
            } else {
                None
            }
        })
    }

    /// This stamp with its pieces in one group, if there are several.
    pub fn grouped(mut self) -> Self {
        let name = if self.things.len() > 1 {
            self.name.clone()
        } else {
            String::new()
        };
        for piece in self.pieces() {
            piece.group.clone_from(&name);
        }
        self
    }

    pub fn turned(mut self, degrees: f64) -> Self {
        for thing in &mut self.things {
            thing.turn(DVec2::ZERO, degrees);
        }
        self
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let all: Vec<Bounds> = self
            .things
            .iter()
            .map(|thing| thing.bounds(self.unit))
            .collect();
        Bounds::around(&all)
    }

    /// Its things with their origin at a point, in inches.
    pub fn placed(&self, at: DVec3) -> Vec<Thing> {
        let mut things = self.things.clone();
        for thing in &mut things {
            thing.shift(at, self.unit);
        }
        things
    }

    pub fn solids(&self, at: DVec3) -> Vec<Solid> {
        self.placed(at)
            .iter()
            .flat_map(|thing| thing.solids(self.unit))
            .collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Palette {
    pub ready: Vec<Stamp>,
    /// The stamps of "My terrain", each of which is kept as a map file.
    pub own: Vec<Stamp>,
    pub problems: Vec<Problem>,
}

impl Palette {
    pub fn open(home: &Home) -> Self {
        let library = Library::of_folder(&home.terrain());
        let mut palette = Self {
            problems: library.problems,
            ..Self::default()
        };
        let ready = Source::new(
            "assets/palette.ron",
            include_str!("../../assets/palette.ron"),
        );
        match Map::load(&ready) {
            Ok(map) => palette.ready = by_group(&map.file),
            Err(problem) => palette.problems.push(problem),
        }
        for source in &library.sources {
            match Map::load(source) {
                Ok(map) => palette.own.push(Stamp::of_map(&map.file).grouped()),
                Err(problem) => palette.problems.push(problem),
            }
        }
        palette
    }

    /// Adds a stamp to "My terrain", and writes its file.
    pub fn keep(&mut self, home: &Home, stamp: &Stamp) -> Result<(), Problem> {
        let table = stamp
            .bounds()
            .map_or(1.0, |bounds| bounds.size.length().ceil())
            .clamp(1.0, 200.0);
        let pieces = stamp
            .placed(DVec2::splat(table / 2.0).extend(0.0))
            .iter()
            .filter_map(Thing::piece)
            .cloned()
            .collect();
        let side = stamp.unit.number(Length::from_inches(table));
        let file = MapFile {
            units: stamp.unit,
            ..MapFile::new(&stamp.name, (side, side), pieces)
        };
        write_map(&unused_path(&home.terrain(), &stamp.name, "ron"), &file)?;
        self.own.push(Stamp::of_map(&file).grouped());
        Ok(())
    }
}

/// A stamp for each group of pieces in a map, and for each piece that is in no group.
pub fn by_group(file: &MapFile) -> Vec<Stamp> {
    let groups = file
        .terrain
        .chunk_by(|a, b| !a.group.is_empty() && a.group == b.group);
    let stamp = |pieces: &[Piece]| {
        let name = if pieces[0].group.is_empty() {
            &pieces[0].name
        } else {
            &pieces[0].group
        };
        Stamp::new(
            name,
            pieces.iter().cloned().map(Thing::Piece).collect(),
            file.units,
        )
    };
    groups.map(stamp).collect()
}
