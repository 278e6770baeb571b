//! The built-in figures, markers and buildings, put together from simple solids.

mod body;
mod buildings;
mod gear;
mod machines;
mod markers;

use parry3d::glamx::vec3;

use super::base;
use super::colour::{Colour, DARK};
use super::sculpt::Sculpt;
use crate::engine::Figure;
use crate::engine::figure::{Dye, Parts};
use crate::geometry::Body;
use crate::geometry::mesh::Painted;

const STEEL: Colour = Colour::srgb(0.68, 0.71, 0.75);
const BONE: Colour = Colour::srgb(0.9, 0.86, 0.76);
const WOOD: Colour = Colour::srgb(0.45, 0.3, 0.18);
const SKIN: Colour = Colour::srgb(0.82, 0.62, 0.48);
const GLOW: Colour = Colour::srgb(1.0, 0.95, 0.6);

/// On a long base a figure is stretched from front to back, but by no more than this.
const MOST_STRETCH: f32 = 1.7;

/// A figure's own two colours.
#[derive(Clone, Copy)]
struct Livery {
    side: Colour,
    cloth: Colour,
}

impl Livery {
    fn new(dye: Dye) -> Self {
        let cloth = match dye {
            Dye::Canvas => Colour::srgb(0.84, 0.8, 0.68),
            Dye::Char => Colour::srgb(0.3, 0.2, 0.2),
            Dye::Moss => Colour::srgb(0.42, 0.52, 0.28),
            Dye::Wine => Colour::srgb(0.62, 0.2, 0.3),
        };
        Self {
            side: Colour::Side,
            cloth,
        }
    }
}

/// A built-in figure at the size of a body, on its base if it has one.
pub fn stock(figure: Figure, body: Body) -> Painted {
    let mut sculpt = Sculpt::default();
    match (figure, figure.parts()) {
        (_, Some(parts)) => assemble(&mut sculpt, parts),
        (Figure::Building(structure, dye), _) => {
            buildings::building(&mut sculpt, structure, Livery::new(dye)).highlight()
        }
        _ => markers::marker(&mut sculpt, figure),
    };
    if figure.is_model() && !body.has_base() {
        sculpt.stand_on_the_floor();
    }

    let width = body.shape().width().as_inches() as f32;
    let length = body.shape().length().as_inches() as f32;
    let height = body.height.as_inches() as f32;
    sculpt.scale(vec3(width, height, length.min(MOST_STRETCH * width)));
    if figure.is_model() && body.has_base() {
        base::plinth(&mut sculpt, body);
    }
    sculpt.finish()
}

/// Puts a model together from its parts, scaled to be 1 tall and to barely overhang a base 1
/// across.
fn assemble(sculpt: &mut Sculpt, parts: Parts) -> &mut Sculpt {
    let livery = Livery::new(parts.dye);
    let hip = body::legs(sculpt, parts.legs, livery);
    let joints = body::torso(sculpt, parts.torso, hip, livery);
    body::head(sculpt, parts.head, joints.neck, livery);
    for (arm, x) in [(parts.right, -1.0), (parts.left, 1.0)] {
        gear::arm(sculpt, arm, joints.shoulder * vec3(x, 1.0, 1.0), livery);
    }
    gear::pack(sculpt, parts.pack, joints.back, livery);
    let narrow = (0.56 / sculpt.reach()).min(1.15);
    let height = sculpt.height();
    sculpt.scale(vec3(narrow, 1.0 / height, narrow)).highlight()
}
