//! Ruins, terraces and the things that stand between them. `point` is the shape of a piece's
//! arches, as in [`Arch::point`].

use parry3d::glamx::{Vec2, Vec3};

use super::clay::{Clay, Colour, Dab, frame, rgb};
use super::masonry::{Arch, Stone, Wall, flagstones, rubble};

const TIMBER: Colour = rgb(122, 86, 54);
/// The height of a terrace's floor.
pub const TERRACE: f32 = 2.1;

/// Three arches in a row, with one end fallen.
pub fn arcade(clay: &mut Clay, stone: &Stone, point: f32) {
    let wall = Wall {
        length: 7.4,
        thickness: 0.45,
        skyline: &[(0.0, 3.0), (3.6, 3.0), (5.0, 2.2), (6.2, 1.5), (7.4, 1.3)],
        arches: &[1.4, 3.7, 6.0].map(|centre| Arch::door(centre, point)),
        ..Wall::USUAL
    };
    wall.build(clay, stone);
    clay.within(frame(-0.08, -0.32, 0.0, 0.0), |clay| {
        flagstones(clay, Vec2::new(3.3, 0.64), [2.97, 3.12], stone);
    });
    stone.weather(clay);
}

/// Two walls of a hall: a gable with a door and lattice windows, and a broken side.
pub fn hall(clay: &mut Clay, stone: &Stone, point: f32) {
    let gable = Wall {
        length: 5.4,
        skyline: &[(0.0, 3.2), (2.2, 5.0), (3.0, 4.6), (4.2, 2.7), (5.4, 1.8)],
        arches: &[
            Arch::door(1.5, point),
            Arch::window(2.3, 3.0, point),
            Arch::window(3.9, 0.6, point),
        ],
        ..Wall::USUAL
    };
    gable.build(clay, stone);
    let side = Wall {
        length: 4.8,
        skyline: &[(0.0, 3.2), (1.6, 2.9), (3.4, 2.2), (4.8, 0.5)],
        arches: &[1.15, 2.95].map(|centre| Arch::window(centre, 0.6, point)),
        ..Wall::USUAL
    };
    clay.within(frame(0.2, 0.15, 0.0, 90.0), |clay| {
        side.build(clay, stone);
        rubble(clay, Vec2::new(4.3, -0.35), 4, stone);
    });
    rubble(clay, Vec2::new(4.9, 0.35), 4, stone);
    stone.weather(clay);
}

pub fn broken_wall(clay: &mut Clay, stone: &Stone) {
    let wall = Wall {
        length: 3.8,
        skyline: &[(0.0, 0.6), (0.9, 1.9), (1.7, 1.6), (2.4, 0.8), (3.8, 0.6)],
        ..Wall::USUAL
    };
    wall.build(clay, stone);
    rubble(clay, Vec2::new(2.7, -0.35), 4, stone);
    rubble(clay, Vec2::new(1.2, 0.35), 3, stone);
    stone.weather(clay);
}

/// A floor with a balustrade over a vaulted passage, and stairs that go up to it along x.
pub fn terrace(clay: &mut Clay, stone: &Stone) {
    const SIZE: Vec2 = Vec2::new(3.4, 3.0);
    const STEPS: usize = 12;
    const TREAD: f32 = 0.27;
    const STAIR_WIDTH: f32 = 1.5;
    let passage = Arch {
        spring: 0.9,
        ..Arch::door(SIZE.x / 2.0, 0.5)
    };
    let front = Wall {
        length: SIZE.x,
        skyline: &[(0.0, 1.8)],
        arches: &[passage],
        ..Wall::USUAL
    };
    let side = Wall {
        length: SIZE.y - 0.6,
        arches: &[],
        ..front
    };
    for y in [0.2, SIZE.y - 0.2] {
        clay.within(frame(0.0, y, 0.0, 0.0), |clay| front.build(clay, stone));
    }
    for x in [0.2, SIZE.x - 0.2] {
        clay.within(frame(x, 0.3, 0.0, 90.0), |clay| side.build(clay, stone));
    }
    clay.within(frame(-0.08, -0.08, 0.0, 0.0), |clay| {
        flagstones(clay, SIZE + 0.16, [1.78, TERRACE], stone);
    });

    let rise = TERRACE / STEPS as f32;
    for step in 0..STEPS {
        let length = TREAD * (STEPS - step) as f32;
        let course = Wall {
            length,
            thickness: STAIR_WIDTH,
            course: rise,
            skyline: &[(0.0, rise)],
            arches: &[],
        };
        let place = frame(-length, STAIR_WIDTH / 2.0, rise * step as f32, 0.0);
        clay.within(place, |clay| course.build(clay, stone));
    }

    let corners = [
        (0.1, 0.1),
        (SIZE.x - 0.1, 0.1),
        (SIZE.x - 0.1, SIZE.y - 0.1),
        (0.1, SIZE.y - 0.1),
        (0.1, STAIR_WIDTH + 0.15),
    ];
    balustrade(clay, &corners.map(|(x, y)| Vec3::new(x, y, TERRACE)), stone);
    stone.weather(clay);
}

fn balustrade(clay: &mut Clay, corners: &[Vec3], stone: &Stone) {
    const HEIGHT: f32 = 0.6;
    let colour = stone.dressings[0];
    for corner in corners {
        let half = Vec3::new(0.1, 0.1, 0.0);
        let top = corner + Vec3::Z * (HEIGHT + 0.12);
        clay.block(corner - half, top + half, colour);
    }
    for pair in corners.windows(2) {
        let [from, to] = [pair[0], pair[1]];
        let low = from.min(to) + Vec3::new(-0.06, -0.06, HEIGHT - 0.08);
        clay.block(low, from.max(to) + Vec3::new(0.06, 0.06, HEIGHT), colour);
        let count = (from.distance(to) / 0.28).round() as usize;
        for place in 1..count {
            let foot = from.lerp(to, place as f32 / count as f32);
            let profile = [(0.0, 0.035), (0.16, 0.07), (HEIGHT - 0.06, 0.03)];
            let path = profile.map(|(z, radius)| (foot + Vec3::Z * z, radius));
            clay.rod(&path, 4, colour * 0.95);
        }
    }
}

/// Spiked iron bars on a low wall, between two piers.
pub fn railings(clay: &mut Clay, stone: &Stone) {
    const LENGTH: f32 = 4.0;
    const RUST: Colour = rgb(132, 74, 42);
    let plinth = Wall {
        length: LENGTH,
        thickness: 0.3,
        skyline: &[(0.0, 0.3)],
        ..Wall::USUAL
    };
    plinth.build(clay, stone);
    for x in [0.0, LENGTH] {
        let pier = Wall {
            length: 0.42,
            thickness: 0.42,
            skyline: &[(0.0, 1.5)],
            ..Wall::USUAL
        };
        clay.within(frame(x - 0.21, 0.0, 0.0, 0.0), |clay| {
            pier.build(clay, stone);
        });
        clay.within(frame(x, 0.0, 1.47, 0.0), |clay| {
            let cap = [(0.37, 0.0), (0.37, 0.09), (0.03, 0.3)];
            clay.lathe(&cap, 4, |_, _| stone.dressings[0]);
        });
    }
    stone.weather(clay);

    for bar in 2..19 {
        let x = LENGTH * bar as f32 / 20.0;
        let lean = clay.between(-0.03, 0.03);
        let profile = [(0.28, 0.026), (1.3, 0.026), (1.34, 0.055), (1.5, 0.004)];
        let path = profile.map(|(z, radius)| (Vec3::new(x, lean * z, z), radius));
        let colour = stone.bars.lerp(RUST, clay.between(0.0, 0.6));
        clay.rod(&path, 4, colour);
    }
    for z in [0.48, 1.17] {
        let path = [0.1, LENGTH - 0.1].map(|x| (Vec3::new(x, 0.0, z), 0.03));
        clay.rod(&path, 4, stone.bars);
    }
}

/// A column that has lost its top, beside one of its drums.
pub fn column(clay: &mut Clay, stone: &Stone) {
    let colour = stone.dressings[0];
    let half = Vec3::new(0.42, 0.42, 0.0);
    clay.block(-half, half.with_z(0.2), colour * 0.9);
    let shaft = [
        (0.38, 0.2),
        (0.38, 0.3),
        (0.29, 0.36),
        (0.28, 1.0),
        (0.27, 1.7),
        (0.1, 1.9),
    ];
    clay.lathe(&shaft, 16, |_, side| colour * [1.0, 0.78][side % 2]);
    let drum = [Vec3::new(0.7, -0.3, 0.25), Vec3::new(0.85, 0.35, 0.25)];
    clay.rod(&drum.map(|at| (at, 0.27)), 10, colour * 0.9);
    stone.weather(clay);
}

/// A tiled dome on four walls, with doors in two and lattices in the others.
pub fn pavilion(clay: &mut Clay, stone: &Stone) {
    const SIDE: f32 = 3.4;
    const TILES: [Colour; 3] = [rgb(38, 148, 158), rgb(84, 190, 188), rgb(28, 92, 140)];
    const BRASS: Colour = rgb(222, 178, 72);
    for quarter in 0..4 {
        let door = Arch::door(SIDE / 2.0 - 0.15, 0.65);
        let screen = Arch {
            sill: 0.6,
            has_lattice: true,
            ..door
        };
        let wall = Wall {
            length: SIDE - 0.3,
            skyline: &[(0.0, 2.7)],
            arches: &[[door, screen][quarter % 2]],
            ..Wall::USUAL
        };
        let corner = frame(0.15 - SIDE / 2.0, 0.2 - SIDE / 2.0, 0.0, 0.0);
        let place = frame(0.0, 0.0, 0.0, 90.0 * quarter as f32) * corner;
        clay.within(place, |clay| wall.build(clay, stone));
    }
    clay.within(
        frame(-SIDE / 2.0 - 0.1, -SIDE / 2.0 - 0.1, 0.0, 0.0),
        |clay| {
            flagstones(clay, Vec2::splat(SIDE + 0.2), [2.68, 2.88], stone);
        },
    );
    clay.lathe(&[(1.42, 2.86), (1.42, 3.15)], 12, |_, _| stone.dressings[0]);
    stone.weather(clay);

    let dome = [
        (1.25, 3.15),
        (1.36, 3.4),
        (1.38, 3.65),
        (1.28, 3.95),
        (1.05, 4.25),
        (0.7, 4.5),
        (0.32, 4.7),
        (0.06, 4.95),
    ];
    clay.lathe(&dome, 24, |ring, side| match ring {
        0 => TILES[2],
        _ => TILES[(ring + side) % 2],
    });
    let finial = [(0.04, 4.9), (0.13, 5.03), (0.04, 5.14), (0.005, 5.45)];
    clay.lathe(&finial, 6, |_, _| BRASS);
}

/// A striped awning on four poles. The cloth is a single sheet.
pub fn stall(clay: &mut Clay, stripes: [Colour; 2]) {
    const HALF: Vec2 = Vec2::new(1.3, 1.0);
    const STRIPES: usize = 9;
    let height = |at: Vec2| {
        let sag = 2.0 - (at / HALF).length_squared();
        2.0 + 0.2 * at.y - 0.09 * sag
    };
    for corner in [HALF, -HALF, HALF.with_x(-HALF.x), HALF.with_y(-HALF.y)] {
        let pole = [0.0, height(corner) + 0.12].map(|z| (corner.extend(z), 0.05));
        clay.rod(&pole, 5, TIMBER);
    }
    for stripe in 0..STRIPES {
        let mut rows = Vec::new();
        for (y, hem) in [
            (-1.04, 0.2),
            (-1.0, 0.0),
            (-0.4, 0.0),
            (0.3, 0.0),
            (1.0, 0.0),
        ] {
            let dab = |edge: usize| {
                let at = HALF * Vec2::new(2.0 * edge as f32 / STRIPES as f32 - 1.0, y);
                Dab {
                    at: at.extend(height(at) - hem),
                    colour: stripes[stripe % 2] * clay.between(0.88, 1.04),
                }
            };
            rows.push([stripe, stripe + 1].map(dab).to_vec());
        }
        clay.sheet(&rows);
    }

    const CLAY: Colour = rgb(178, 96, 58);
    clay.block(
        Vec3::new(-1.2, 0.55, 0.0),
        Vec3::new(0.0, 1.0, 0.55),
        TIMBER,
    );
    for (x, size) in [(0.35, 1.0), (0.9, 0.8)] {
        let jar = [
            (0.12, 0.0),
            (0.26, 0.35),
            (0.22, 0.55),
            (0.1, 0.68),
            (0.15, 0.76),
        ];
        let jar = jar.map(|(radius, z)| (radius * size, z * size));
        clay.within(frame(x, 0.78, 0.0, 0.0), |clay| {
            clay.lathe(&jar, 8, |ring, _| CLAY * (0.75 + 0.1 * ring as f32));
        });
    }
}
