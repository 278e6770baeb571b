//! The miniatures, as triangles in Bevy's axes. The table draws them, and the panels make portraits
//! of them.

mod body;
mod buildings;
mod card;
mod conversions;
mod gear;
mod machines;
mod markers;
pub mod painted;
mod portrait;
mod sculpt;

pub use card::show_card;
pub use conversions::{UPRIGHT, colour, to_table, to_world};
pub use portrait::portrait;
pub use sculpt::Sculpt;

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::app::theme;
use crate::content::Home;
use crate::engine::figure::{Dye, Parts};
use crate::engine::{Figure, PieceTemplate, PieceView, Player};
use crate::geometry::Body;
use crate::import::Art;

const DARK: Color = Color::srgb(0.15, 0.16, 0.19);
const STEEL: Color = Color::srgb(0.68, 0.71, 0.75);
const BONE: Color = Color::srgb(0.9, 0.86, 0.76);
const WOOD: Color = Color::srgb(0.45, 0.3, 0.18);
const SKIN: Color = Color::srgb(0.82, 0.62, 0.48);
const GLOW: Color = Color::srgb(1.0, 0.95, 0.6);

/// A miniature's own two colours.
#[derive(Clone, Copy)]
struct Livery {
    side: Color,
    cloth: Color,
}

impl Livery {
    fn new(side: Color, dye: Dye) -> Self {
        let cloth = match dye {
            Dye::Canvas => Color::srgb(0.84, 0.8, 0.68),
            Dye::Char => Color::srgb(0.3, 0.2, 0.2),
            Dye::Moss => Color::srgb(0.42, 0.52, 0.28),
            Dye::Wine => Color::srgb(0.62, 0.2, 0.3),
        };
        Self { side, cloth }
    }
}

/// All that a miniature's shape and colours depend on.
#[derive(Component, Clone, PartialEq, Eq, Hash)]
pub struct Appearance {
    pub figure: Figure,
    /// The name of a mesh that the player imported, which is drawn in place of the figure.
    pub miniature: Option<String>,
    pub side: Option<Player>,
    pub body: Body,
}

impl Appearance {
    pub fn of_piece(piece: &PieceView) -> Self {
        Self {
            figure: piece.figure,
            miniature: piece.miniature.as_ref().map(|own| own.file.clone()),
            side: piece.colours,
            body: piece.body,
        }
    }

    pub fn of_template(template: &PieceTemplate) -> Self {
        Self {
            figure: template.figure,
            miniature: template.miniature.as_ref().map(|own| own.file.clone()),
            side: Some(Player::One),
            body: template.body(),
        }
    }

    /// The miniature at its size in inches and facing +z, without its base.
    fn figure(&self, home: &Home) -> Sculpt {
        let mut sculpt = Sculpt::default();
        let paint = colour(theme::side(self.side));
        let width = self.body.shape().width().as_inches() as f32;
        let height = self.body.height.as_inches() as f32;
        if let Some(triangles) = self
            .miniature
            .as_ref()
            .and_then(|name| Art(home).miniature(name))
        {
            // Print files do not always say which side is out.
            for triangle in triangles {
                sculpt.sheet(
                    &triangle.map(|corner| to_world(corner) * height),
                    BONE.mix(&paint, 0.35),
                );
            }
            return sculpt;
        }
        match (self.figure, self.figure.parts()) {
            (_, Some(parts)) => assemble(&mut sculpt, parts, Livery::new(paint, parts.dye)),
            (Figure::Building(structure, dye), _) => {
                buildings::building(&mut sculpt, structure, Livery::new(paint, dye)).highlight()
            }
            _ => markers::marker(&mut sculpt, self.figure, paint),
        };
        sculpt.scale(vec3(width, height, width));
        sculpt
    }

    pub fn mesh(&self, home: &Home) -> Mesh {
        let mut sculpt = self.figure(home);
        if self.figure.is_model() {
            base(&mut sculpt, self.body.radius() as f32, self.side);
        }
        sculpt.finish()
    }
}

/// Puts a model together from its parts, scaled to be 1 tall and to barely overhang a base 1
/// across.
fn assemble(sculpt: &mut Sculpt, parts: Parts, livery: Livery) -> &mut Sculpt {
    let hip = body::legs(sculpt, parts.legs, livery);
    let joints = body::torso(sculpt, parts.torso, hip, livery);
    body::head(sculpt, parts.head, joints.neck, livery);
    for (arm, x) in [(parts.right, -1.0), (parts.left, 1.0)] {
        gear::arm(sculpt, arm, joints.shoulder * vec3(x, 1.0, 1.0), livery);
    }
    gear::pack(sculpt, parts.pack, joints.back, livery);
    let extent = sculpt.extent();
    let narrow = (0.56 / extent.x).min(1.15);
    sculpt
        .scale(vec3(narrow, 1.0 / extent.y, narrow))
        .highlight()
}

/// The second player's base is notched, so the sides differ in more than colour.
fn base(sculpt: &mut Sculpt, radius: f32, side: Option<Player>) {
    sculpt.limb(
        Vec3::ZERO,
        Vec3::Y * 0.09,
        [radius, radius * 0.95],
        colour(theme::side(side)),
    );
    sculpt.limb(Vec3::Y * 0.09, Vec3::Y * 0.1, [radius * 0.78; 2], DARK);
    if side != Some(Player::Two) {
        return;
    }
    for notch in 0..6 {
        let turn = Quat::from_rotation_y(TAU * notch as f32 / 6.0);
        let place =
            Transform::from_translation(turn * vec3(0.0, 0.055, radius * 0.86)).with_rotation(turn);
        sculpt.add(Cuboid::new(radius * 0.2, 0.09, radius * 0.26), place, DARK);
    }
}
