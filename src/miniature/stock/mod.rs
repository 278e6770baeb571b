//! The built-in figures, markers and buildings.
//!
//! A model is put together from its [`Parts`]: the legs say where the hip is, and the torso says
//! where the head, the arms and the pack are fixed. The whole is then fitted to its card's body,
//! stood on a scenic base, and painted in the colours of its dye.

mod arms;
mod beasts;
mod buildings;
mod fit;
mod growths;
mod guns;
mod hats;
mod heads;
mod legs;
mod livery;
mod machines;
mod markers;
mod muzzles;
mod packs;
mod pose;
mod scenic;
mod tools;
mod torsos;
mod undercarriages;
mod walkers;
mod wings;

use parry3d::glamx::{Affine3A, Vec3};

use self::fit::{Fit, Room};
use self::pose::Stance;
use super::sculpt::{Coat, Detail, Sculpt, turn};
use super::{base, join};
use crate::engine::Figure;
use crate::engine::figure::{Parts, Torso};
use crate::geometry::Body;
use crate::geometry::mesh::Painted;

const DARK: Coat = Coat::Matt(0x2A2C33);
const BONE: Coat = Coat::Matt(0xC8B894);
const WOOD: Coat = Coat::Matt(0x7A5030);
const STRAW: Coat = Coat::Matt(0xB89C58);
const LEAF: Coat = Coat::Matt(0x5C8A34);
const HERE: Vec3 = Vec3::ZERO;

/// What kind of thing a model is, which decides the form that each of its parts takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    Person,
    Beast,
    /// A machine with shoulders and heavy arms.
    Walker,
    /// A small machine with thin arms.
    Drone,
    /// A machine whose weapons are mounted on top.
    Vehicle,
}

impl Build {
    fn of(parts: Parts) -> Self {
        match parts.torso {
            Torso::Vest | Torso::Slim | Torso::Plate | Torso::Coat | Torso::Basket => Self::Person,
            Torso::Beast | Torso::Shell | Torso::Sac => Self::Beast,
            Torso::Cabin | Torso::Chassis | Torso::Prow | Torso::Barrel => Self::Walker,
            Torso::Orb | Torso::Lamp => Self::Drone,
            Torso::Hull | Torso::Lorry => Self::Vehicle,
        }
    }
}

/// Where the head, the arms and the pack are fixed, from the hip.
#[derive(Clone, Copy)]
struct Joints {
    neck: [f32; 3],
    /// The left shoulder. The right one is its mirror image.
    shoulder: [f32; 3],
    back: [f32; 3],
}

/// A built-in figure at the size of a body, on its base if it has one.
pub fn stock(figure: Figure, body: Body) -> Painted {
    stock_in(Detail::Fine, figure, body)
}

/// A built-in figure in more or less detail. Every triangle faces outwards.
pub fn stock_in(detail: Detail, figure: Figure, body: Body) -> Painted {
    let dye = match figure {
        Figure::Building(_, dye) => dye,
        _ => figure.parts().unwrap_or_default().dye,
    };
    let is_based = figure.is_model() && body.has_base();
    let floor = if is_based { base::top(body) } else { 0.0 };
    let room = match figure.parts().map(Build::of) {
        Some(Build::Person) => Room::PERSON,
        Some(Build::Vehicle) => Room::VEHICLE,
        Some(_) => Room::CREATURE,
        None if is_based => Room::BUILDING,
        None => Room::MARKER,
    };

    // Both meshes are fitted by the fine one, so that a figure keeps its size when they are swapped.
    let mut sculpt = sculpted(Detail::Fine, figure);
    let fit = Fit::new(&sculpt, room, body, floor);
    if detail == Detail::Coarse {
        sculpt = sculpted(detail, figure);
    }
    sculpt.reshape(|at| fit.place(at));
    if is_based {
        scenic::ground(&mut sculpt, dye, body);
    }
    let height = body.height.as_inches() as f32;
    sculpt.reshape(|at| at.with_y(at.y.max(0.0).min(height)));

    let mut painted = sculpt.paint(&livery::palette(dye));
    if is_based {
        join(&mut painted, base::rim(body, detail));
    }
    painted
}

fn sculpted(detail: Detail, figure: Figure) -> Sculpt {
    let mut sculpt = Sculpt::new(detail);
    match (figure, figure.parts()) {
        (_, Some(parts)) => assemble(&mut sculpt, parts),
        (Figure::Building(structure, dye), _) if livery::is_grown(dye) => {
            growths::growth(&mut sculpt, structure)
        }
        (Figure::Building(structure, _), _) => buildings::building(&mut sculpt, structure),
        _ => markers::marker(&mut sculpt, figure),
    };
    sculpt
}

fn assemble(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let stance = Stance::new(parts.pose, parts.dye);
    let hip = legs::legs(sculpt, parts, &stance);
    let [lean, twist] = match Build::of(parts) {
        Build::Person if parts.torso == Torso::Basket => [0, 0],
        Build::Person => [stance.lean, stance.twist],
        Build::Walker | Build::Drone => [stance.lean / 2, stance.twist / 2],
        Build::Beast | Build::Vehicle => [0, 0],
    };
    let chest = Affine3A::from_rotation_translation(turn([lean, twist, 0]), hip);
    let joints = torsos::joints(parts);
    let neck = chest.transform_point3(joints.neck.into());
    sculpt
        .within(chest, |it| {
            torsos::torso(it, parts).at(joints.back, |it| packs::pack(it, parts))
        })
        .turned(neck, [0, stance.gaze, 0], |it| heads::head(it, parts));
    arms::arms(sculpt, parts, &stance, chest, joints.shoulder.into())
}
