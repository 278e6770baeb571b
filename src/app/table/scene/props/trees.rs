//! The trees of a wood: broadleaves, palms or firs. A few meshes serve them all.

use bevy::prelude::*;

use super::super::carving::{Carving, Corner, Finish, Jitter, Surface, ways};
use super::small::{clump, foliage};
use crate::app::figures::to_world;
use crate::content::Scenery;
use crate::geometry::{DVec2, DVec3};

const VARIETIES: u8 = 4;
/// The middle of a tree's crown above its foot, and the crown's radius, at its natural size.
const CROWN_HEIGHT: f32 = 1.2;
const CROWN_RADIUS: f32 = 0.7;

#[derive(Component, Clone, Copy)]
pub struct Tree {
    pub variety: u8,
    pub place: Transform,
}

impl Tree {
    pub fn new(at: DVec3, jitter: &mut Jitter) -> Self {
        Self {
            variety: jitter.between(0.0, VARIETIES.into()) as u8,
            place: Transform {
                translation: to_world(at),
                rotation: Quat::from_rotation_y(jitter.angle() as f32),
                scale: Vec3::splat(jitter.between(0.78, 1.12) as f32),
            },
        }
    }

    /// Whether its crown comes between an eye and a point.
    pub fn hides(&self, point: Vec3, eye: Vec3) -> bool {
        let size = self.place.scale.x;
        let crown = self.place.translation + Vec3::Y * CROWN_HEIGHT * size;
        let to_eye = (eye - point).normalize_or_zero();
        let nearest = point + to_eye * (crown - point).dot(to_eye).max(0.0);
        nearest.distance(crown) < CROWN_RADIUS * size + 0.15
    }

    pub fn carving(scenery: Scenery, variety: u8) -> Carving {
        let mut carving = Carving::default();
        let mut jitter = Jitter::new([variety, 7, variety]);
        let autumn = Finish::Leaves.coloured([142, 138, 50]);
        let leaves = foliage(scenery).mixed(autumn, 0.11 * f64::from(variety));
        match scenery {
            Scenery::Industrial => broadleaf(&mut carving, leaves, &mut jitter),
            Scenery::Desert => palm(&mut carving, leaves, &mut jitter),
            Scenery::Frozen => fir(
                &mut carving,
                foliage(scenery).mixed(leaves, 0.3),
                &mut jitter,
            ),
        }
        carving
    }
}

fn bark() -> Surface {
    Finish::Plain.coloured([92, 72, 54])
}

fn broadleaf(carving: &mut Carving, leaves: Surface, jitter: &mut Jitter) {
    const BALL: [(f64, f64); 5] = [
        (-0.8, 0.0),
        (-0.5, 0.8),
        (0.15, 1.0),
        (0.72, 0.66),
        (1.0, 0.0),
    ];
    let fork = (jitter.way() * 0.05).extend(0.7);
    let trunk = [
        (DVec3::ZERO, 0.15),
        (DVec3::Z * 0.12, 0.085),
        (fork, 0.065),
        (DVec3::Z * 1.3, 0.03),
    ];
    carving.tube(&trunk, 5, bark());
    for (count, reach, height, brightness) in [(5, 0.4, 1.08, 0.85), (3, 0.22, 1.48, 1.2)] {
        for way in ways(count, jitter.angle()) {
            let centre = (way * reach * jitter.between(0.8, 1.15))
                .extend(height + jitter.between(-0.12, 0.12));
            let radii = DVec3::new(1.0, 1.0, 0.82) * jitter.between(0.27, 0.36);
            let shade = leaves.shaded(brightness * jitter.between(0.85, 1.2));
            clump(carving, centre, radii, &BALL, shade, jitter);
            if count > 3 {
                carving.tube(&[(fork, 0.04), (centre, 0.02)], 3, bark());
            }
        }
    }
}

/// Tiers of drooping boughs, each a star.
fn fir(carving: &mut Carving, needles: Surface, jitter: &mut Jitter) {
    const TIERS: u32 = 5;
    carving.tube(&[(DVec3::ZERO, 0.1), (DVec3::Z * 0.7, 0.05)], 5, bark());
    let frost = Finish::Leaves.coloured([190, 204, 216]);
    for tier in 0..TIERS {
        let share = f64::from(tier) / f64::from(TIERS);
        let hem = 0.4 + 1.55 * share;
        let radius = 0.62 - 0.52 * share;
        let first = jitter.angle();
        let mut skirt = Vec::new();
        let mut peak = Vec::new();
        for (index, way) in ways(16, first).enumerate() {
            let is_bough = index % 2 == 0;
            let (reach, lift, surface) = if is_bough {
                (
                    jitter.between(0.88, 1.12),
                    0.0,
                    needles.mixed(frost, 0.16).shaded(1.2),
                )
            } else {
                (0.62, 0.1, needles.shaded(0.6))
            };
            let normal = way.extend(0.75).normalize();
            skirt.push(Corner::new(
                (way * radius * reach).extend(hem + lift),
                normal,
                surface,
            ));
            peak.push(Corner::new(
                DVec3::Z * (hem + 0.62),
                normal,
                needles.shaded(0.5 + share),
            ));
        }
        carving.skin(&[skirt, peak]);
    }
}

fn palm(carving: &mut Carving, leaves: Surface, jitter: &mut Jitter) {
    let lean = jitter.way() * jitter.between(0.1, 0.3);
    let joint = |share: f64| {
        (
            (lean * share * share).extend(1.45 * share),
            0.1 - 0.05 * share.sqrt(),
        )
    };
    let trunk = [0.0, 0.1, 0.4, 0.7, 1.0].map(joint);
    carving.tube(&trunk, 5, Finish::Plain.coloured([132, 104, 72]));
    let (heart, _) = joint(1.0);
    for (count, rise, brightness) in [(7, 0.3, 0.85), (5, 0.75, 1.3)] {
        for way in ways(count, jitter.angle()) {
            let length = jitter.between(0.7, 0.88) - rise * 0.25;
            let surface = leaves
                .with(Finish::Plain)
                .shaded(brightness * jitter.between(0.85, 1.15));
            frond(carving, heart, way * length, rise, surface);
        }
    }
}

/// An arching rib with a row of leaflets on each side.
fn frond(carving: &mut Carving, heart: DVec3, reach: DVec2, rise: f64, surface: Surface) {
    const LEAFLETS: u32 = 5;
    let rib = |share: f64| heart + (reach * share).extend(rise * share - 0.55 * share * share);
    for leaflet in 0..LEAFLETS {
        let [from, to] = [leaflet, leaflet + 1].map(|step| f64::from(step) / f64::from(LEAFLETS));
        let width = 0.1 + 0.6 * to * (1.0 - to);
        for side in [1.0, -1.0] {
            let aside = reach.perp() * side;
            let tip = rib(to + 0.06) + (aside * width).extend(-0.05);
            let normal = (aside * 0.5).extend(1.0).normalize();
            let corners = [(rib(from), 0.7), (rib(to), 0.85), (tip, 1.3)];
            let mut face =
                corners.map(|(at, shade)| Corner::new(at, normal, surface.shaded(shade)));
            if side < 0.0 {
                face.reverse();
            }
            carving.face(face);
        }
    }
}
