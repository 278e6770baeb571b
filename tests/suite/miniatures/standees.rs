//! Pictures as standees.

use std::f32::consts::PI;

use image::{Rgba, RgbaImage};
use parry3d::glamx::Vec2;
use sandtable::geometry::mesh::Painted;
use sandtable::miniature::standee;

const INK: [u8; 4] = [160, 30, 30, 255];
const PAPER: [u8; 4] = [245, 242, 235, 255];
const CLEAR: [u8; 4] = [0; 4];

/// A disc 300 pixels across with an eye 100 across, and a speck in a corner.
fn drawing(background: [u8; 4], eye: [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(400, 500, |x, y| {
        let at = Vec2::new(x as f32, y as f32);
        Rgba(match at.distance(Vec2::new(200.0, 300.0)) {
            ..50.0 => eye,
            ..150.0 => INK,
            _ if at.distance(Vec2::splat(30.0)) < 6.0 => INK,
            _ => background,
        })
    })
}

/// The area of the picture on the front and on the back. The standee is 1 tall.
fn areas(card: &Painted) -> [f32; 2] {
    let mut areas = [0.0; 2];
    let pictured = card
        .parts
        .iter()
        .filter(|part| part.material.texture.is_some());
    for &triangle in pictured.flat_map(|part| &part.triangles) {
        let [a, b, c] = card.corners(triangle);
        areas[usize::from(a.y > 0.0)] += (b - a).cross(c - a).length() / 2.0;
    }
    areas
}

#[track_caller]
fn assert_area(card: &Painted, want: f32) {
    for area in areas(card) {
        assert!((area / want - 1.0).abs() < 0.025, "{area} is not {want}");
    }
}

#[test]
fn a_transparent_picture_is_cut_to_its_outline_and_its_holes() {
    let card = standee(&drawing(CLEAR, CLEAR)).unwrap();
    assert_area(&card, PI / 4.0 * (1.0 - 1.0 / 9.0));
    assert!(card.triangle_count() < 1_500, "{}", card.triangle_count());
}

#[test]
fn a_plain_background_is_cut_away_but_the_same_colour_inside_the_figure_stays() {
    assert_area(&standee(&drawing(PAPER, PAPER)).unwrap(), PI / 4.0);
}

#[test]
fn a_photograph_with_a_busy_background_is_a_rectangle() {
    let busy = |x: u32, y: u32| Rgba([(x * 3) as u8, (y * 2) as u8, 90, 255]);
    assert_area(&standee(&RgbaImage::from_fn(80, 100, busy)).unwrap(), 0.8);
}

#[test]
fn the_picture_is_the_right_way_up_and_the_right_way_round_from_the_front() {
    let card = standee(&drawing(CLEAR, INK)).unwrap();
    for &index in card.parts[0].triangles.as_flattened() {
        // The disc is from 150 to 450 pixels down, and the standee is as tall as that.
        let vertex = card.vertices[index as usize];
        let pixel = vertex.uv * Vec2::new(400.0, 500.0);
        let want = Vec2::new(pixel.x, 450.0 - pixel.y) / 300.0;
        assert!(Vec2::new(vertex.position.x, vertex.position.z).distance(want) < 0.02);
    }
}

#[test]
fn a_picture_with_nothing_in_it_is_refused() {
    for (side, background) in [(64, PAPER), (64, CLEAR), (1, INK)] {
        let blank = RgbaImage::from_pixel(side, side, Rgba(background));
        assert!(standee(&blank).unwrap_err().contains("no figure"));
    }
}
