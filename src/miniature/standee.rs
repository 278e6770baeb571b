//! A picture as an upright card, cut to the outline of the figure in it.

use std::collections::BTreeSet;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, Rgba, RgbaImage, imageops};
use meshopt::SimplifyOptions;
use parry3d::glamx::{Vec2, Vec3, vec2, vec3};

use super::join;
use crate::geometry::mesh::{Material, Painted, Part, Texture, Vertex};

/// The longest side of the picture on the card, and of the grid on which it is cut out, in pixels.
const PICTURE_SIDE: u32 = 768;
const GRID_SIDE: u32 = 400;
/// How far the cut may stray from the outline on that grid, in pixels.
const CUT_ERROR: f32 = 0.6;
/// How far a channel of a plain background may vary, as it does in a photograph of paper.
const BACKGROUND_SPREAD: u8 = 32;
/// A scrap is left out if the figure's largest part is this many times its size.
const SCRAP: usize = 100;
/// The card's thickness, as a share of its height.
const THICKNESS: f32 = 0.02;
const CARDBOARD: [u8; 4] = [0xE6, 0xE0, 0xD2, 0xFF];

/// A card that faces towards -y and has the picture on both sides. It is cut round the figure if
/// the picture has transparency or a plain background, and is otherwise a rectangle.
pub fn standee(picture: &RgbaImage) -> Result<Painted, String> {
    let small = reduced(picture, GRID_SIDE);
    let grid = Grid {
        width: small.width() as usize,
        height: small.height() as usize,
    };
    let mut figure = figure_in(&small, grid);
    grid.drop_scraps(&mut figure);
    let (corners, triangles) = grid.cut_out(&figure);
    if triangles.is_empty() {
        return Err("there is no figure in it, only background".into());
    }

    let size = vec2(grid.width as f32, grid.height as f32);
    let top = corners.iter().map(|at| at.y).fold(f32::MAX, f32::min);
    let bottom = corners.iter().map(|at| at.y).fold(f32::MIN, f32::max);
    let place = |at: Vec2, side: f32| {
        let upright = vec3(at.x, 0.0, bottom - at.y) / (bottom - top);
        upright + Vec3::Y * side * THICKNESS / 2.0
    };
    let material = Material {
        texture: Some(texture(picture)?),
        ..Material::default()
    };

    let mut card = Painted::default();
    for side in [-1.0, 1.0] {
        let vertex = |&at: &Vec2| Vertex {
            uv: at / size,
            ..Vertex::bare(place(at, side))
        };
        let facing_out = |&[a, b, c]: &[u32; 3]| if side < 0.0 { [a, b, c] } else { [c, b, a] };
        let vertices = corners.iter().map(vertex).collect();
        let parts = vec![Part {
            material: material.clone(),
            triangles: triangles.iter().map(facing_out).collect(),
        }];
        join(&mut card, Painted { vertices, parts });
    }

    let mut edge = Painted::bare(border(&triangles).flat_map(|ends| {
        let [from, to] = ends.map(|index| corners[index as usize]);
        [
            [place(to, -1.0), place(from, -1.0), place(from, 1.0)],
            [place(to, -1.0), place(from, 1.0), place(to, 1.0)],
        ]
    }));
    for vertex in &mut edge.vertices {
        vertex.colour = CARDBOARD;
    }
    join(&mut card, edge);
    Ok(card)
}

/// Whether each pixel is part of the figure.
fn figure_in(picture: &RgbaImage, grid: Grid) -> Vec<bool> {
    let pixels: Vec<[u8; 4]> = picture.pixels().map(|pixel| pixel.0).collect();
    let opaque: Vec<bool> = pixels.iter().map(|pixel| pixel[3] >= 128).collect();
    if opaque.contains(&false) {
        return opaque;
    }

    // A figure may well be cut off by the bottom of its picture, so that edge has no say.
    let frame: Vec<usize> = (0..pixels.len())
        .filter(|&pixel| pixel < grid.width || [0, grid.width - 1].contains(&(pixel % grid.width)))
        .collect();
    let usual = [0, 1, 2].map(|channel| {
        let mut levels: Vec<u8> = frame.iter().map(|&pixel| pixels[pixel][channel]).collect();
        levels.sort_unstable();
        levels[levels.len() / 2]
    });
    let is_plain = |pixel: &[u8; 4]| {
        let mut channels = pixel.iter().zip(usual);
        channels.all(|(own, usual)| own.abs_diff(usual) <= BACKGROUND_SPREAD)
    };
    let mut plain: Vec<bool> = pixels.iter().map(is_plain).collect();
    let plain_in_frame = frame.iter().filter(|&&pixel| plain[pixel]).count();
    if 4 * plain_in_frame < 3 * frame.len() {
        return opaque;
    }

    // Only what can be reached from the edge is background, so the whites of the eyes stay.
    let mut figure = opaque;
    let bottom_row = pixels.len() - grid.width..pixels.len();
    for start in frame.into_iter().chain(bottom_row) {
        for pixel in grid.take_region(&mut plain, start) {
            figure[pixel] = false;
        }
    }
    figure
}

/// The pixels of a picture, numbered row by row from the top.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    height: usize,
}

impl Grid {
    /// Clears the set pixels that are joined to `start`, and returns them.
    fn take_region(self, set: &mut [bool], start: usize) -> Vec<usize> {
        let mut region = Vec::new();
        let mut waiting = vec![start];
        while let Some(pixel) = waiting.pop() {
            if !std::mem::take(&mut set[pixel]) {
                continue;
            }
            region.push(pixel);
            let column = pixel % self.width;
            waiting.extend(pixel.checked_sub(self.width));
            waiting.extend(Some(pixel + self.width).filter(|&below| below < set.len()));
            waiting.extend((column > 0).then(|| pixel - 1));
            waiting.extend((column + 1 < self.width).then_some(pixel + 1));
        }
        region
    }

    /// Leaves out specks of dirt, and an artist's signature.
    fn drop_scraps(self, figure: &mut [bool]) {
        let regions: Vec<Vec<usize>> = (0..figure.len())
            .map(|start| self.take_region(figure, start))
            .collect();
        let largest = regions.iter().map(Vec::len).max().unwrap_or(0);
        let kept = regions
            .iter()
            .filter(|region| region.len() * SCRAP > largest);
        for &pixel in kept.flatten() {
            figure[pixel] = true;
        }
    }

    /// Where a corner between four pixels goes. One on a step in the outline moves towards the odd
    /// pixel out, which turns a staircase into a slope.
    fn smoothed(self, figure: &[bool], x: usize, y: usize) -> Vec2 {
        let mut count = 0;
        let mut inwards = Vec2::ZERO;
        for (left, up) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let column = x.checked_sub(left).filter(|&column| column < self.width);
            let row = y.checked_sub(up).filter(|&row| row < self.height);
            if let (Some(column), Some(row)) = (column, row)
                && figure[row * self.width + column]
            {
                count += 1;
                inwards += 0.25 - 0.5 * vec2(left as f32, up as f32);
            }
        }
        let corner = vec2(x as f32, y as f32);
        match count {
            1 => corner + inwards,
            3 => corner - inwards,
            _ => corner,
        }
    }

    /// Few triangles that cover the figure, and their corners in pixels.
    fn cut_out(self, figure: &[bool]) -> (Vec<Vec2>, Vec<[u32; 3]>) {
        let row = self.width + 1;
        let corners: Vec<[f32; 3]> = (0..row * (self.height + 1))
            .map(|corner| self.smoothed(figure, corner % row, corner / row))
            .map(|corner| corner.extend(0.0).to_array())
            .collect();
        let mut squares = Vec::new();
        for pixel in (0..figure.len()).filter(|&pixel| figure[pixel]) {
            let first = pixel + pixel / self.width;
            let steps = [0, row, 1, 1, row, row + 1];
            squares.extend(steps.map(|step| (first + step) as u32));
        }
        let options = SimplifyOptions::ErrorAbsolute;
        let mut kept = meshopt::simplify_decoder(&squares, &corners, 0, CUT_ERROR, options, None);
        let used = meshopt::optimize_vertex_fetch(&mut kept, &corners);
        let (triangles, _) = kept.as_chunks();
        let used = used.iter().map(|&[x, y, _]| vec2(x, y));
        (used.collect(), triangles.to_vec())
    }
}

/// The edges that belong to only one triangle.
fn border(triangles: &[[u32; 3]]) -> impl Iterator<Item = [u32; 2]> {
    let sides = |&[a, b, c]: &[u32; 3]| [[a, b], [b, c], [c, a]];
    let all: BTreeSet<[u32; 2]> = triangles.iter().flat_map(sides).collect();
    let edges = triangles.iter().flat_map(sides);
    edges.filter(move |&[from, to]| !all.contains(&[to, from]))
}

fn texture(picture: &RgbaImage) -> Result<Texture, String> {
    let picture = reduced(picture, PICTURE_SIDE);
    let mut card = RgbaImage::from_pixel(picture.width(), picture.height(), Rgba(CARDBOARD));
    imageops::overlay(&mut card, &picture, 0, 0);
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 88)
        .encode_image(&DynamicImage::from(card).into_rgb8())
        .map_err(|error| error.to_string())?;
    Ok(Texture(bytes.into()))
}

fn reduced(picture: &RgbaImage, side: u32) -> RgbaImage {
    if picture.width().max(picture.height()) <= side {
        return picture.clone();
    }
    let picture = DynamicImage::from(picture.clone());
    picture.thumbnail(side, side).into_rgba8()
}
