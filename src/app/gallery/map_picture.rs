//! A map as a player would see it from the table's side, painted without a graphics card.

use std::f64::consts::TAU;

use image::{Rgba, RgbaImage};
use parry3d::glamx::IVec2;

use crate::content::{Board, Footing, Look, Map};
use crate::geometry::{DVec2, DVec3, Solid};
use crate::render::{Canvas, Coat, Lens, patterns};

/// The picture's size in pixels. It is painted at twice that, which smooths its edges.
const SIZE: DVec2 = DVec2::new(400.0, 232.0);
/// How far a shadow falls for each inch of height.
const SHADOW: DVec2 = DVec2::new(-0.45, 0.35);
/// Heights above the mat, in inches, that keep flat things from showing through each other.
const SHADOW_LAYER: f64 = 0.004;
const HEX_LAYER: f64 = 0.01;
/// A map with more solids than this gets no shadows.
const MOST_SHADOWS: usize = 5_000;

const ROOM: [[u8; 4]; 2] = [[0x34, 0x30, 0x2E, 0xFF], [0x14, 0x14, 0x18, 0xFF]];
const RIM: [u8; 3] = [0x6E, 0x48, 0x2C];
const LEAVES: [u8; 3] = [0x4E, 0x80, 0x42];

pub fn map_picture(map: &Map) -> RgbaImage {
    let table = map.terrain.size();
    let longest = table.max_element();
    let ahead = DVec3::new(0.24, 0.72, -0.65).normalize();
    let middle = (table * DVec2::new(0.49, 0.46)).extend(0.0);
    let eye = middle - ahead * longest * 1.6;
    let size = 2.0 * SIZE;
    let mut canvas = Canvas::new(Lens::pinhole(eye, ahead, size.x * 1.42, size));
    canvas.backdrop(ROOM[0], ROOM[1]);

    let (red, green, blue) = map.file.mat.unwrap_or(map.file.scenery.mat());
    let mat = brightened([red, green, blue], 1.25);
    let ground = patterns::ground_tile(map.file.scenery);
    let plain = RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
    match &map.board {
        Some(board) => hexes(&mut canvas, board, mat, &plain),
        None => terrain(&mut canvas, map, brightened(mat, 0.62), &plain),
    }
    // What is furthest back goes last, since hidden pixels cost little.
    canvas.patterned_face(&rectangle(DVec2::ZERO, table, 0.0), mat, ground);
    let rim = DVec2::splat(longest / 40.0);
    canvas.patterned_face(&rectangle(-rim, table + rim, -0.05), RIM, &plain);
    halved(&canvas.finish())
}

fn rectangle(low: DVec2, high: DVec2, height: f64) -> [DVec3; 4] {
    [low, low.with_x(high.x), high, high.with_x(low.x)].map(|corner| corner.extend(height))
}

fn brightened(colour: [u8; 3], factor: f32) -> [u8; 3] {
    colour.map(|part| (f32::from(part) * factor) as u8)
}

fn terrain(canvas: &mut Canvas, map: &Map, shade: [u8; 3], plain: &RgbaImage) {
    for (index, (piece, solids)) in map.pieces().enumerate() {
        if let Some(mesh) = map.terrain.mesh(index) {
            canvas.mesh(mesh, Coat::of(piece), 1.0);
            continue;
        }
        let pattern = patterns::tile_of(piece.look);
        for solid in solids {
            for (corners, _) in solid.faces() {
                canvas.patterned_face(&corners, piece.look.colour(), pattern);
            }
            if piece.look == Look::Forest {
                trees(canvas, solid, map.terrain.size().max_element(), plain);
            }
        }
    }
    let ground = patterns::ground_tile(map.file.scenery);
    let solids = map.terrain.solids();
    if solids.len() > MOST_SHADOWS {
        return;
    }
    let fallen = |corner: &DVec3| {
        let on_mat = corner.truncate() + SHADOW * corner.z;
        on_mat
            .clamp(DVec2::ZERO, map.terrain.size())
            .extend(SHADOW_LAYER)
    };
    // A face that is turned from the light falls face down, and is not drawn.
    for (corners, _) in solids.iter().flat_map(Solid::faces) {
        let shadow: Vec<DVec3> = corners.iter().map(fallen).collect();
        canvas.patterned_face(&shadow, shade, ground);
    }
}

/// Scatters conifers over a piece of woodland, of a size that shows on a table so many inches long.
fn trees(canvas: &mut Canvas, wood: &Solid, table: f64, plain: &RgbaImage) {
    const SIDES: u8 = 6;
    let spacing = table / 30.0;
    let (low, high) = wood.outline.bounds();
    let [first, last] = [low.max(DVec2::ZERO), high.min(DVec2::splat(table))]
        .map(|corner| (corner / spacing).round().as_ivec2());
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let cell = IVec2::new(column, row);
            let chance = |salt: i32| f64::from(patterns::hash(cell * 3 + salt));
            let at = (cell.as_dvec2() + DVec2::new(chance(0), chance(1)) * 0.6 - 0.3) * spacing;
            if !wood.outline.contains(at, 0.0) {
                continue;
            }
            let tip = at.extend(wood.peak + spacing * (1.1 + 0.6 * chance(2)));
            let colour = brightened(LEAVES, 0.8 + 0.4 * chance(2) as f32);
            let foot = |side: u8| {
                let way = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES));
                (at + way * spacing * 0.45).extend(wood.peak)
            };
            for side in 0..SIDES {
                canvas.patterned_face(&[foot(side), foot(side + 1), tip], colour, plain);
            }
        }
    }
}

fn hexes(canvas: &mut Canvas, board: &Board, mat: [u8; 3], plain: &RgbaImage) {
    for (hex, cell) in board.cells() {
        let earth = brightened(mat, 1.0 + 0.24 * f32::from(cell.level));
        let top = match cell.footing {
            Footing::Open => earth,
            Footing::Water => Look::Water.colour(),
            Footing::Debris => Look::Rubble.colour(),
            Footing::Impassable => brightened(Look::Rust.colour(), 0.5),
        };
        let lifted = |share: f64, layer: f64| {
            let rim = board.rim(hex, share);
            rim.map(|corner| corner + DVec3::Z * HEX_LAYER * layer)
        };
        canvas.patterned_face(&lifted(0.92, 2.0), top, plain);
        let rim = lifted(1.0, 1.0);
        canvas.patterned_face(&rim, brightened(earth, 0.65), plain);
        for (index, &from) in rim.iter().enumerate() {
            let to = rim[(index + 1) % rim.len()];
            let side = [from.with_z(0.0), to.with_z(0.0), to, from];
            canvas.patterned_face(&side, brightened(earth, 0.7), plain);
        }
    }
}

/// The picture at half its size, each pixel the mean of four.
fn halved(picture: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(picture.width() / 2, picture.height() / 2, |x, y| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(right, down)| picture.get_pixel(2 * x + right, 2 * y + down).0);
        Rgba(std::array::from_fn(|part| {
            let sum: u16 = four.iter().map(|pixel| u16::from(pixel[part])).sum();
            (sum / 4) as u8
        }))
    })
}
