//! Terrain for tests, written as the pieces of a map file. Everything is in inches.

use std::ops::Range;

use sandtable::content::{Map, Source};
use sandtable::geometry::Point;

/// The side of the square table.
pub const TABLE: f64 = 30.0;

pub fn map(terrain: &[String], zones_and_markers: &str) -> Map {
    let terrain = terrain.join(",");
    let text = format!(
        r#"Map(format: 1, name: "Test", units: Inches, size: ({TABLE}, {TABLE}), terrain: [{terrain}], {zones_and_markers})"#
    );
    Map::load(&Source::new("test", text)).unwrap()
}

pub fn spot(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Point {
    Point::inches(x.into(), y.into(), z.into())
}

pub fn piece(name: &str, (x, y, z): (f64, f64, f64), turn: f64, shape: &str) -> String {
    format!(r#"(name: "{name}", at: ({x}, {y}, {z}), turn: {turn}, shape: {shape})"#)
}

fn filling(kind: &str, name: &str, x: Range<f64>, y: Range<f64>, z: Range<f64>) -> String {
    let shape = format!(
        "{kind}(size: ({}, {}, {}))",
        x.end - x.start,
        y.end - y.start,
        z.end - z.start
    );
    piece(
        name,
        ((x.start + x.end) / 2.0, (y.start + y.end) / 2.0, z.start),
        0.0,
        &shape,
    )
}

pub fn block(name: &str, x: Range<f64>, y: Range<f64>, z: Range<f64>) -> String {
    filling("Box", name, x, y, z)
}

/// Right across the table, so that there is no way round it.
pub fn barrier(name: &str, x: Range<f64>, height: f64) -> String {
    block(name, x, 0.0..TABLE, 0.0..height)
}

/// It rises with y, and is as wide as the table.
pub fn ramp(y: Range<f64>, height: f64) -> String {
    filling("Ramp", "ramp", 0.0..TABLE, y, 0.0..height)
}

#[track_caller]
pub fn assert_near(got: Point, want: Point) {
    assert!(
        got.vec().distance(want.vec()) < 0.04,
        "{} is not at {}",
        got.vec(),
        want.vec()
    );
}
