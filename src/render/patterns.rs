//! The patterns of terrain in diagrams, and of imported pieces that take a look. Each tile repeats,
//! and is grey: a material gives it its colour.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use image::{Rgba, RgbaImage};
use parry3d::glamx::{FloatExt, IVec2, Vec2, uvec2};

use crate::content::{Look, Scenery};

const SIZE: u32 = 256;

/// The inches of terrain that one tile covers.
pub const TILE: f32 = 2.0;

/// A pattern's brightness at a point of its tile, whose sides run from 0 to 1.
type Pattern = fn(Vec2) -> f32;

fn of(look: Look) -> Pattern {
    match look {
        Look::Concrete => |at| mottle(at) * streaks(at) * joints(at, 1.0, 1.0, 0.008, 0.74),
        Look::Brick => |at| mottle(at) * streaks(at) * masonry(at, 5.0, 10.0, 0.62),
        Look::Sandstone => |at| mottle(at) * masonry(at, 3.0, 5.0, 0.7) * cracks(at, 3, 0.85),
        Look::Steel => |at| corrugated(at) * streaks(at),
        Look::Rust => |at| corrugated(at) * streaks(at) * (0.8 + 0.25 * noise(at, 5)),
        Look::Wood => planks,
        Look::Rock => |at| mottle(at) * (0.75 + 0.3 * noise(at, 4)) * cracks(at, 3, 0.78),
        Look::Turf => |at| mottle(at) * (0.7 + 0.2 * noise(at, 4) + 0.2 * noise(at, 61)),
        Look::Forest | Look::Scrub => {
            |at| mottle(at) * (0.6 + 0.3 * noise(at, 7) + 0.25 * noise(at, 47))
        }
        Look::Rubble => |at| mottle(at) * (0.7 + 0.35 * noise(at, 23)) * cracks(at, 6, 0.6),
        Look::Water => |at| (0.76 + 0.12 * noise(at, 2)) * cracks(at, 2, 1.2),
        Look::Mud => |at| mottle(at) * (0.7 + 0.4 * noise(at, 3)),
        Look::Acid | Look::Plasma => |at| (0.55 + 0.3 * noise(at, 3)) * cracks(at, 2, 1.5),
    }
}

/// The mat's pattern: worn paving, rippled sand, or snow over cracked ice.
fn ground(scenery: Scenery) -> Pattern {
    match scenery {
        Scenery::Industrial => |at| {
            let paved = ((noise(at, 3) - 0.35) * 4.0).clamp(0.0, 1.0);
            mottle(at)
                * (0.94 + 0.1 * noise(at, 97))
                * 1.0.lerp(joints(at, 5.0, 5.0, 0.004, 0.8), paved)
        },
        Scenery::Desert => |at| {
            let ripple =
                ((at.x * 22.0 + at.y * 9.0 + 3.0 * noise(at, 5)) * TAU).sin() * noise(at, 4);
            mottle(at) * (0.96 + 0.05 * ripple + 0.06 * noise(at, 113))
        },
        Scenery::Frozen => |at| {
            let ice = ((noise(at, 3) - 0.5) * 6.0).clamp(0.0, 1.0);
            (0.88 + 0.06 * noise(at, 7) + 0.05 * noise(at, 89)).lerp(0.8 * cracks(at, 9, 1.16), ice)
        },
    }
}

pub fn hash(cell: IVec2) -> f32 {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 16) as f32 / 65_535.0
}

/// Smooth noise from 0 to 1, with so many bumps across the tile.
pub(super) fn noise(at: Vec2, bumps: i32) -> f32 {
    let at = at * bumps as f32;
    let cell = at.floor().as_ivec2();
    let within = at.fract_gl().map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |x, y| hash((cell + IVec2::new(x, y)).rem_euclid(IVec2::splat(bumps)) + bumps);
    corner(0, 0)
        .lerp(corner(1, 0), within.x)
        .lerp(corner(0, 1).lerp(corner(1, 1), within.x), within.y)
}

fn mottle(at: Vec2) -> f32 {
    0.78 + 0.08 * noise(at, 3) + 0.07 * noise(at, 11) + 0.07 * noise(at, 43)
}

/// Where rain has run down.
fn streaks(at: Vec2) -> f32 {
    1.03 - 0.16 * noise(Vec2::new(at.x * 7.0, at.y), 2).powi(2) * noise(at, 3)
}

/// `shade` along thin wandering lines, and 1 elsewhere.
fn cracks(at: Vec2, bumps: i32, shade: f32) -> f32 {
    let off = (0.8 * noise(at, bumps) + 0.2 * noise(at, 4 * bumps) - 0.5).abs();
    shade.lerp(1.0, (off * 160.0 / bumps as f32).min(1.0))
}

/// `dark` in the joints of a grid, and 1 elsewhere.
fn joints(at: Vec2, across: f32, down: f32, width: f32, dark: f32) -> f32 {
    let within = (at * Vec2::new(across, down)).fract_gl() / Vec2::new(across, down);
    if within.min_element() < width {
        dark
    } else {
        1.0
    }
}

fn masonry(at: Vec2, across: f32, down: f32, mortar: f32) -> f32 {
    let row = (at.y * down).floor();
    let shifted = at + Vec2::X * (row * 0.37).fract() / across;
    let stone = IVec2::new((shifted.x * across).rem_euclid(across) as i32, row as i32);
    joints(shifted, across, down, 0.014, mortar) * (0.86 + 0.14 * hash(stone))
}

fn corrugated(at: Vec2) -> f32 {
    mottle(at) * (0.9 + 0.1 * (at.x * 8.0 * TAU).sin())
}

fn planks(at: Vec2) -> f32 {
    let plank = (at.y * 7.0).floor();
    let grain = noise(Vec2::new(at.x, at.y * 14.0), 4);
    let gap = if (at.y * 7.0).fract() < 0.09 {
        0.62
    } else {
        1.0
    };
    (0.76 + 0.12 * grain + 0.12 * hash(IVec2::splat(plank as i32))) * gap
}

fn tile(pattern: Pattern) -> RgbaImage {
    RgbaImage::from_fn(SIZE, SIZE, |x, y| {
        let brightness = pattern(uvec2(x, y).as_vec2() / SIZE as f32);
        let grey = (brightness.clamp(0.0, 1.0) * 255.0) as u8;
        Rgba([grey, grey, grey, 255])
    })
}

/// A look's tile, which is made once.
pub fn tile_of(look: Look) -> &'static RgbaImage {
    static TILES: [OnceLock<RgbaImage>; Look::NAMED.len()] = [const { OnceLock::new() }; _];
    TILES[look as usize].get_or_init(|| tile(of(look)))
}

/// A mat's tile, which is made once.
pub fn ground_tile(scenery: Scenery) -> &'static RgbaImage {
    static TILES: [OnceLock<RgbaImage>; 3] = [const { OnceLock::new() }; _];
    TILES[scenery as usize].get_or_init(|| tile(ground(scenery)))
}
