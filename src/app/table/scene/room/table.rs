//! The moulded rim round the mat, and the table that it stands on.

use super::super::carving::{Carving, Corner, Finish, Surface, normal_of, rectangle, ways};
use super::FLOOR;
use crate::geometry::{DVec2, DVec3};

/// From the mat outwards: how far out each line of a moulding is, and how high.
const RIM: [(f64, f64); 9] = [
    (0.0, -0.2),
    (0.0, 0.1),
    (0.07, 0.16),
    (0.14, 0.16),
    (0.19, 0.16),
    (0.66, 0.16),
    (0.78, 0.1),
    (0.84, -0.02),
    (0.84, -0.5),
];
/// The band of the rim that is a strip of brass.
const INLAY: usize = 3;
const EDGE: [(f64, f64); 6] = [
    (0.0, 0.0),
    (0.2, -0.07),
    (0.32, -0.3),
    (0.25, -1.1),
    (-1.4, -1.1),
    (-1.4, -4.6),
];
/// How far the table's top reaches beyond the mat, at least.
const LEDGE: f64 = 2.6;
/// Half the side of the smallest table. A tray for a few models stands in the middle of it.
const LEAST_HALF: f64 = 14.0;
/// A turned leg from its foot up: the share of its height, and its radius.
const LEG: [(f64, f64); 9] = [
    (0.0, 0.7),
    (0.05, 1.0),
    (0.09, 0.7),
    (0.55, 1.35),
    (0.66, 1.5),
    (0.72, 0.9),
    (0.76, 1.5),
    (0.8, 1.3),
    (1.0, 1.3),
];

/// Returns half the size of the table's top.
pub fn carve(carving: &mut Carving, size: DVec2) -> DVec2 {
    let centre = size / 2.0;
    let walnut = Finish::Veneer.coloured([122, 78, 46]);
    let oak = Finish::Veneer.coloured([96, 60, 38]);
    let brass = Finish::Plain.coloured([186, 148, 80]);
    // A tray for a few models has a slimmer rim.
    let slim = (size.min_element() / 12.0).clamp(0.25, 1.0);
    let around = |half: DVec2, height: f64| {
        rectangle(centre, half, DVec2::X).map(|corner| corner.extend(height))
    };

    let rim = RIM.map(|(out, up)| around(centre + out * slim, up * slim));
    for (index, band) in rim.windows(2).enumerate() {
        let surface = if index == INLAY { brass } else { walnut };
        frame(carving, [band[0], band[1]], [surface; 2]);
    }

    let top = (centre + LEDGE).max(DVec2::splat(LEAST_HALF));
    let height = -0.5 * slim;
    let shadow = around(centre + 1.3 * slim, height);
    let edge = EDGE.map(|(out, up)| around(top + out, height + up));
    frame(
        carving,
        [rim[RIM.len() - 1], shadow],
        [oak.shaded(0.3), oak],
    );
    frame(carving, [shadow, edge[0]], [oak, oak.shaded(0.8)]);
    for (index, band) in edge.windows(2).enumerate() {
        let surface = oak.shaded(if index < 3 { 1.1 } else { 0.5 });
        frame(carving, [band[0], band[1]], [surface; 2]);
    }
    for foot in rectangle(centre, top - 2.8, DVec2::X) {
        leg(carving, foot, height - 1.1, oak.shaded(0.55));
    }
    top
}

/// Four mitred boards between an inner line and an outer one, with the grain along each.
fn frame(carving: &mut Carving, [inner, outer]: [[DVec3; 4]; 2], surfaces: [Surface; 2]) {
    let [inner_surface, outer_surface] = surfaces;
    for side in 0..4 {
        let next = (side + 1) % 4;
        let normal = normal_of(&[inner[side], outer[side], outer[next]]);
        let along = (outer[next] - outer[side]).normalize_or_zero();
        let corner = |at: DVec3, surface: Surface| Corner {
            uv: DVec2::new(at.dot(along), at.dot(along.cross(DVec3::Z)) - at.z),
            ..Corner::new(at, normal, lit(surface, normal))
        };
        // The varnish is brightest half way along.
        let [inner_middle, outer_middle] =
            [inner, outer].map(|line| line[side].midpoint(line[next]));
        let middle = [
            corner(outer_middle, outer_surface.shaded(1.45)),
            corner(inner_middle, inner_surface.shaded(1.45)),
        ];
        let start = [
            corner(inner[side], inner_surface),
            corner(outer[side], outer_surface),
        ];
        let end = [
            corner(outer[next], outer_surface),
            corner(inner[next], inner_surface),
        ];
        carving.face([start[0], start[1], middle[0], middle[1]]);
        carving.face([middle[1], middle[0], end[0], end[1]]);
    }
}

fn leg(carving: &mut Carving, foot: DVec2, top: f64, wood: Surface) {
    let ring = |(share, radius): (f64, f64)| -> Vec<Corner> {
        let corner = |way: DVec2| {
            let at = (foot + way * radius).extend(FLOOR + (top - FLOOR) * share);
            let normal = way.extend(0.0);
            Corner {
                uv: DVec2::new(at.z, way.x + way.y),
                ..Corner::new(at, normal, lit(wood.shaded(radius * 0.8), normal))
            }
        };
        ways(10, 0.0).map(corner).collect()
    };
    carving.skin(&LEG.map(ring));
}

/// A surface as the lamp over the table lights it.
fn lit(surface: Surface, normal: DVec3) -> Surface {
    let to_lamp = DVec3::new(0.28, -0.58, 0.77);
    let facing = normal.dot(to_lamp).max(0.0);
    surface.shaded(0.36 + 0.6 * facing + 0.5 * facing.powi(12))
}
