//! Live symmetry. It pairs any two things that mirror each other, so no file has to store the
//! pairs, which are called twins.

use super::Thing;
use crate::content::{MapFile, Symmetry};
use crate::geometry::{DVec2, Shape};

/// Twins whose numbers were typed by hand agree to about this much.
const ALIKE: f64 = 0.002;
const TWIN: &str = " twin";

/// What a thing's twin must be; nothing if the map is not kept symmetrical.
pub fn image(thing: &Thing, file: &MapFile) -> Option<Thing> {
    let mut image = thing.clone();
    let centre = DVec2::from(file.size) / 2.0;
    match file.symmetry {
        Symmetry::Off => return None,
        Symmetry::HalfTurn => image.turn(centre, 180.0),
        Symmetry::NorthSouth => image.reflect(centre, true),
        Symmetry::EastWest => image.reflect(centre, false),
    }
    if let Thing::Piece(piece) = &mut image
        && !piece.group.is_empty()
    {
        piece.group = match piece.group.strip_suffix(TWIN) {
            Some(stem) => stem.to_owned(),
            None => format!("{}{TWIN}", piece.group),
        };
    }
    Some(image)
}

/// Whether two things take up the same place.
pub fn coincide(a: &Thing, b: &Thing, file: &MapFile) -> bool {
    let same_size = || {
        a.bounds(file.units)
            .size
            .distance(b.bounds(file.units).size)
            < ALIKE
    };
    a.at().distance(b.at()) < ALIKE
        && match (a, b) {
            (Thing::Piece(a), Thing::Piece(b)) => {
                let period = match &a.shape {
                    Shape::Cylinder { .. } => ALIKE,
                    Shape::Ramp { .. } => 360.0,
                    _ => 180.0,
                };
                let apart = (a.turn - b.turn).rem_euclid(period);
                std::mem::discriminant(&a.shape) == std::mem::discriminant(&b.shape)
                    && apart.min(period - apart) < ALIKE
                    && same_size()
            }
            (Thing::Zone(a), Thing::Zone(b)) => a.goal == b.goal && same_size(),
            (Thing::Marker(a), Thing::Marker(b)) => a.kind == b.kind,
            _ => false,
        }
}

/// Makes a twin the image of a thing that has changed. A twin with a name of its own keeps that
/// name.
pub fn follow(twin: &mut Thing, before: &Thing, mut image: Thing) {
    match (&*twin, before, &mut image) {
        (Thing::Piece(twin), Thing::Piece(before), Thing::Piece(image))
            if twin.name != before.name =>
        {
            image.name.clone_from(&twin.name)
        }
        (Thing::Zone(twin), _, Thing::Zone(image)) => image.name.clone_from(&twin.name),
        _ => {}
    }
    *twin = image;
}
