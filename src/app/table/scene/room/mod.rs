//! The table and the room around it. Their light is in their vertices.
//!
//! Nothing here has a collider, so the pointer passes through it. Whatever is higher than the rim
//! lies flat on a wall and faces inwards, so a camera outside the room sees straight in.

mod table;
mod walls;

use bevy::prelude::*;

use super::carving::{Carving, Corner, Finish, Surface, rectangle};
use crate::geometry::{DVec2, DVec3};

/// What is seen beyond the room.
pub const GLOOM: Color = Color::srgb(0.085, 0.07, 0.062);
/// The height of the floor, in inches from the mat.
const FLOOR: f64 = -30.0;
/// The room between the table and each wall.
const ELBOW_ROOM: f64 = 62.0;

pub fn with_table(size: DVec2) -> Carving {
    let mut carving = Carving::default();
    let centre = size / 2.0;
    let top = table::carve(&mut carving, size);
    floor(&mut carving, centre, top);
    walls::carve(&mut carving, centre, top + ELBOW_ROOM);
    carving
}

/// Boards, and a rug with a border. `table` is half the size of the table's top.
fn floor(carving: &mut Carving, centre: DVec2, table: DVec2) {
    let boards = Finish::Floorboards.coloured([86, 70, 56]);
    let field = Finish::Plain.coloured([42, 49, 54]);
    let border = Finish::Plain.coloured([66, 44, 42]);
    let thread = Finish::Plain.coloured([84, 76, 62]);
    // Each band ends so far beyond the table's edge.
    let bands = [
        (-4.0, field),
        (5.0, field),
        (14.0, field),
        (14.7, thread),
        (16.0, field),
        (21.0, border),
        (21.7, thread),
        (23.5, field),
        (24.0, boards.shaded(0.4)),
        (40.0, boards),
        (ELBOW_ROOM, boards),
    ];
    let ring = |beyond: f64, surface: Surface| -> Vec<Corner> {
        let corners = rectangle(centre, table + beyond, DVec2::X);
        let sides = (0..4).map(|side| (corners[side], corners[(side + 1) % 4]));
        let points = sides.flat_map(|(from, to)| [0.0, 0.25, 0.5, 0.75].map(|t| from.lerp(to, t)));
        let corner = |at: DVec2| {
            let away = ((at - centre).abs() - table).max(DVec2::ZERO).length();
            let in_tables_shadow = 0.3 + 0.7 * ((beyond + 4.0) / 18.0).min(1.0);
            let light = in_tables_shadow * 0.85 / (1.0 + (away / 42.0).powi(2));
            let scale = if surface.finish == Finish::Plain {
                0.2
            } else {
                1.0
            };
            Corner {
                uv: at * scale,
                ..Corner::new(at.extend(FLOOR), DVec3::Z, surface.shaded(light))
            }
        };
        points.map(corner).collect()
    };
    carving.face(ring(-4.0, field));
    for pair in bands.windows(2) {
        let (inner, _) = pair[0];
        let (outer, surface) = pair[1];
        carving.skin(&[ring(outer, surface), ring(inner, surface)]);
    }
}
