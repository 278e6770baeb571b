//! The faces of the terrain pieces that are not meshes.

use parry3d::glamx::IVec2;

use super::props::{Prop, chance};
use super::{Face, brightened, mixed};
use crate::content::{Look, Map, Piece, Scenery};
use crate::geometry::{DVec2, DVec3, Shape, Solid};

/// The most trees, bushes and stones on one table.
const MOST_PROPS: usize = 2_000;
/// How far trim stands off the face that it is on, in inches.
const PROUD: f64 = 0.004;

pub fn faces(map: &Map) -> Vec<Face> {
    let table = map.terrain.size();
    let spacing = table.max_element() / 30.0;
    let mut faces = Vec::new();
    let mut props = 0;
    for (piece, solids) in map.pieces() {
        if map.terrain.mesh(solids[0].piece).is_some() {
            continue;
        }
        let colour = colour(piece.look, map.file.scenery);
        for solid in solids {
            faces.extend(solid.faces().map(|(corners, _)| Face {
                corners,
                colour,
                pattern: Some(piece.look),
            }));
            let Some(prop) = Prop::on(piece.look, map.file.scenery) else {
                continue;
            };
            for foot in scatter(solid, table, spacing).take(MOST_PROPS - props) {
                faces.extend(prop.faces(foot, spacing));
                props += 1;
            }
        }
        faces.extend(building_trim(piece, map, colour));
    }
    faces
}

fn colour(look: Look, scenery: Scenery) -> [u8; 3] {
    match (look, scenery) {
        (Look::Rock, Scenery::Desert) => mixed(look.colour(), [176, 110, 74], 0.7),
        (Look::Sandstone, _) => brightened(look.colour(), 0.92),
        _ => look.colour(),
    }
}

/// Places on the top of a solid that are about `spacing` apart, and on the table.
fn scatter(solid: &Solid, table: DVec2, spacing: f64) -> impl Iterator<Item = DVec3> {
    let (low, high) = solid.outline.bounds();
    let [first, last] =
        [low.max(DVec2::ZERO), high.min(table)].map(|corner| (corner / spacing).round().as_ivec2());
    let rows = first.y..=last.y;
    let cells = rows.flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    cells.filter_map(move |cell| {
        let aside = DVec2::new(chance(cell, 0), chance(cell, 1)) * 0.7 - 0.35;
        let at = (cell.as_dvec2() + aside) * spacing;
        let is_inside = solid.outline.contains(at, -0.15 * spacing);
        is_inside.then(|| at.extend(solid.top.at(at)))
    })
}

/// A building's roof deck and its hatch, which tell it from a solid block.
fn building_trim(piece: &Piece, map: &Map, walls: [u8; 3]) -> Vec<Face> {
    let Shape::Building { thickness, .. } = piece.shape else {
        return Vec::new();
    };
    let inches = map.file.units.inches();
    let size = piece.shape.size() * inches;
    let half = size.truncate() / 2.0 - thickness * inches;
    let roof = map.file.point(piece.at).vec() + DVec3::Z * size.z;
    let across = DVec2::from_angle(piece.turn.to_radians());
    let plate = |layer: f64, middle: DVec2, half: DVec2, colour, pattern| Face {
        corners: [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|way| across.rotate(middle + DVec2::from(way) * half))
            .map(|at| roof + at.extend(layer * PROUD))
            .into(),
        colour,
        pattern,
    };
    if half.min_element() < 0.3 {
        return Vec::new();
    }
    let (deck, pattern) = match piece.look {
        Look::Wood | Look::Steel | Look::Rust => (brightened(walls, 0.88), piece.look),
        _ => (mixed(walls, [124, 122, 120], 0.55), Look::Concrete),
    };
    let gutter = brightened(deck, 0.5);
    let mut trim = vec![
        plate(1.0, DVec2::ZERO, half, gutter, None),
        plate(2.0, DVec2::ZERO, half - 0.06, deck, Some(pattern)),
    ];
    if half.min_element() > 1.1 {
        let hatch = half - 0.65;
        let lid = Look::Steel.colour();
        trim.push(plate(3.0, hatch, DVec2::splat(0.33), gutter, None));
        trim.push(plate(4.0, hatch, DVec2::splat(0.27), lid, Some(Look::Wood)));
    }
    trim
}
