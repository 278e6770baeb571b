//! The faces of a board of hexes, each a tile with a bevelled edge.

use super::mat::ground_colour;
use super::props::{Prop, chance};
use super::{Face, band, brightened, mixed};
use crate::content::{Board, Cell, Footing, Look, Map, Scenery};
use crate::geometry::{DVec2, DVec3};

/// A tile's thickness, as a share of its width.
const THICKNESS: f64 = 0.03;

/// The colour of a hex's top. Each level has a hue of its own, as on a contour map.
pub fn hex_colour(cell: Cell, map: &Map) -> [u8; 3] {
    let ground = ground_colour(map);
    let (low, high) = match map.file.scenery {
        Scenery::Industrial => (mixed(ground, [116, 150, 84], 0.6), [226, 204, 150]),
        Scenery::Desert => (brightened(ground, 1.18), [168, 84, 54]),
        Scenery::Frozen => (mixed(ground, [140, 162, 176], 0.8), [250, 250, 250]),
    };
    let earth = mixed(low, high, f64::from(cell.level) / 2.0);
    match cell.footing {
        Footing::Open => earth,
        Footing::Water => brightened(Look::Water.colour(), 1.1),
        Footing::Debris => mixed(earth, [104, 94, 86], 0.6),
        Footing::Impassable => [66, 60, 62],
    }
}

pub fn faces(board: &Board, map: &Map) -> Vec<Face> {
    let width = board.grid.across;
    let mut faces = Vec::new();
    for (hex, cell) in board.cells() {
        let middle = board.point(hex).vec() + DVec3::Z * THICKNESS * width;
        let shade = 0.96 + 0.08 * chance(hex.place().into(), 0);
        let colour = brightened(hex_colour(cell, map), shade);
        let shoulder = board.rim(hex, 0.985).map(|at| at + DVec3::Z * 0.001);
        let foot = shoulder.map(|at| at.with_z(0.0));
        let top = board.rim(hex, 0.93).map(|at| at.with_z(middle.z));
        let cliff = mixed(colour, [112, 88, 68], 0.7);
        faces.extend(band(&foot, &shoulder, cliff, Some(Look::Rock)));
        faces.extend(band(&shoulder, &top, brightened(colour, 0.85), None));
        faces.push(Face {
            corners: top.into(),
            colour: brightened(colour, 1.08),
            pattern: Some(match cell.footing {
                Footing::Open => Look::Turf,
                Footing::Water => Look::Water,
                Footing::Debris | Footing::Impassable => Look::Rubble,
            }),
        });

        let (prop, count, size) = match cell.footing {
            Footing::Debris => (Prop::STONE, 6, 0.46),
            Footing::Impassable => (Prop::CRAG, 3, 0.5),
            Footing::Open | Footing::Water => continue,
        };
        for index in 0..count {
            let turn = 2.4 * f64::from(index) + 6.0 * chance(hex.place().into(), 1);
            let reach = (0.12 + 0.04 * f64::from(index)) * width;
            let foot = middle + (DVec2::from_angle(turn) * reach).extend(0.0);
            faces.extend(prop.faces(foot, size * width));
        }
    }
    faces
}
