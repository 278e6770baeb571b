//! Every surface's pattern, generated. Each tile repeats, and is grey: a material gives it its colour.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::app::theme;
use crate::content::Look;

const SIZE: usize = 128;

/// A pattern's brightness at a point of its tile, whose sides run from 0 to 1.
pub type Pattern = fn(Vec2) -> f32;

/// The colour of a look, and its pattern.
pub fn of(look: Look) -> (Color, Pattern) {
    let pattern: Pattern = match look {
        Look::Concrete => |at| mottle(at) * joints(at, 1.0, 1.0, 0.012, 0.78),
        Look::Brick => |at| mottle(at) * masonry(at, 5.0, 10.0, 0.68),
        Look::Sandstone => |at| mottle(at) * masonry(at, 3.0, 5.0, 0.74),
        Look::Steel => corrugated,
        Look::Rust => |at| corrugated(at) * (0.8 + 0.25 * noise(at, 5)),
        Look::Wood => planks,
        Look::Rock | Look::Turf => |at| mottle(at) * (0.7 + 0.35 * noise(at, 6)),
    };
    (super::colour(theme::look(look)), pattern)
}

fn hash(cell: IVec2) -> f32 {
    let mixed = (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 16) as f32 / 65_535.0
}

/// Smooth noise from 0 to 1, with so many bumps across the tile.
fn noise(at: Vec2, bumps: i32) -> f32 {
    let at = at * bumps as f32;
    let (cell, within) = (at.floor().as_ivec2(), at.fract_gl().map(|t| t * t * (3.0 - 2.0 * t)));
    let corner = |x, y| hash((cell + IVec2::new(x, y)).rem_euclid(IVec2::splat(bumps)) + bumps);
    corner(0, 0).lerp(corner(1, 0), within.x).lerp(corner(0, 1).lerp(corner(1, 1), within.x), within.y)
}

pub fn mottle(at: Vec2) -> f32 {
    0.78 + 0.08 * noise(at, 3) + 0.07 * noise(at, 11) + 0.07 * noise(at, 43)
}

/// `dark` in the joints of a grid, and 1 elsewhere.
fn joints(at: Vec2, across: f32, down: f32, width: f32, dark: f32) -> f32 {
    let within = (at * Vec2::new(across, down)).fract_gl() / Vec2::new(across, down);
    if within.min_element() < width { dark } else { 1.0 }
}

fn masonry(at: Vec2, across: f32, down: f32, mortar: f32) -> f32 {
    let course = (at.y * down).floor();
    let shifted = at + Vec2::X * (course * 0.37).fract() / across;
    let stone = IVec2::new((shifted.x * across).rem_euclid(across) as i32, course as i32);
    joints(shifted, across, down, 0.014, mortar) * (0.86 + 0.14 * hash(stone))
}

fn corrugated(at: Vec2) -> f32 {
    mottle(at) * (0.9 + 0.1 * (at.x * 8.0 * std::f32::consts::TAU).sin())
}

pub fn planks(at: Vec2) -> f32 {
    let plank = (at.y * 7.0).floor();
    let grain = noise(Vec2::new(at.x, at.y * 14.0), 4);
    (0.76 + 0.12 * grain + 0.12 * hash(IVec2::splat(plank as i32)))
        * if (at.y * 7.0).fract() < 0.09 { 0.62 } else { 1.0 }
}

/// A repeating image of a pattern, with smaller copies so that it does not shimmer from afar.
fn tile(pattern: Pattern) -> Image {
    let at = |index: usize| Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) / SIZE as f32;
    let mut level: Vec<f32> = (0..SIZE * SIZE).map(|index| pattern(at(index))).collect();
    let (mut data, mut side) = (Vec::new(), SIZE);
    while side > 0 {
        data.extend(
            level.iter().map(|grey| (grey.clamp(0.0, 1.0) * 255.0) as u8).flat_map(|grey| [grey, grey, grey, 255]),
        );
        let half = side / 2;
        let first = |index: usize| index / half * 2 * side + index % half * 2;
        level = (0..half * half)
            .map(|index| [0, 1, side, side + 1].map(|step| level[first(index) + step]).iter().sum::<f32>() / 4.0)
            .collect();
        side = half;
    }
    let size = Extent3d { width: SIZE as u32, height: SIZE as u32, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    image.texture_descriptor.mip_level_count = SIZE.ilog2() + 1;
    image.data = Some(data);
    let (address_mode_u, address_mode_v) = (ImageAddressMode::Repeat, ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u,
        address_mode_v,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// Makes the materials of painted surfaces.
#[derive(SystemParam)]
pub struct Paints<'w> {
    materials: ResMut<'w, Assets<StandardMaterial>>,
    images: ResMut<'w, Assets<Image>>,
}

impl Paints<'_> {
    /// See-through if its colour is.
    pub fn matte(&mut self, (base_color, pattern): (Color, Pattern)) -> Handle<StandardMaterial> {
        let base_color_texture = Some(self.images.add(tile(pattern)));
        self.materials.add(StandardMaterial {
            base_color,
            base_color_texture,
            alpha_mode: if base_color.alpha() < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
            perceptual_roughness: 0.95,
            reflectance: 0.1,
            ..default()
        })
    }
}
