//! Trees whose crowns are high enough to stand under.

use parry3d::glamx::{Vec2, Vec3};

use super::clay::{Clay, Colour, Dab, rgb, round};

/// `leaves` goes from the shade under each clump to the light on top.
pub fn broadleaf(clay: &mut Clay, leaves: [Colour; 2]) {
    const BARK: Colour = rgb(92, 70, 52);
    let fork = Vec3::new(0.06, 0.0, 1.55);
    let trunk = [
        (Vec3::NEG_Z * 0.05, 0.34),
        (Vec3::Z * 0.22, 0.23),
        (Vec3::new(-0.04, 0.03, 0.9), 0.18),
        (fork, 0.18),
        (Vec3::Z * 3.0, 0.07),
    ];
    clay.rod(&trunk, 7, BARK);

    let clump = |clay: &mut Clay, centre: Vec3, radius: f32| {
        let light = clay.between(0.85, 1.1);
        let radii = Vec3::new(1.0, 1.0, 0.72) * radius;
        clay.lump(centre, radii, leaves.map(|colour| colour * light));
    };
    for way in round(6) {
        let tip = (way * clay.between(1.0, 1.3)).extend(clay.between(2.4, 2.75));
        let elbow = fork.lerp(tip, 0.5) - Vec3::Z * 0.08;
        clay.rod(&[(fork, 0.11), (elbow, 0.08), (tip, 0.04)], 5, BARK);
        let radius = clay.between(0.62, 0.8);
        clump(clay, tip, radius);
        let beside = Vec2::from_angle(0.5).rotate(way) * 1.45;
        clump(clay, beside.extend(tip.z - 0.15), 0.42);
    }
    for way in round(4) {
        let height = clay.between(3.1, 3.35);
        clump(clay, (way * 0.65).extend(height), 0.72);
    }
    clump(clay, Vec3::Z * 3.75, 0.62);
}

/// Its leaflets are single triangles, with gaps between them.
pub fn palm(clay: &mut Clay, height: f32) {
    const BARK: Colour = rgb(138, 104, 68);
    const RINGS: usize = 14;
    let spine = |share: f32| Vec3::new(0.5 * share * share, 0.0, height * share);
    let mut trunk = vec![(Vec3::NEG_Z * 0.05, 0.27)];
    for ring in 1..=RINGS {
        let share = ring as f32 / RINGS as f32;
        let ridge = [0.025, 0.0][ring % 2];
        trunk.push((spine(share), 0.17 - 0.06 * share + ridge));
    }
    clay.rod(&trunk, 6, BARK);
    let top = spine(1.0);
    let dates = [rgb(120, 62, 28), rgb(196, 128, 48)];
    clay.lump(top - Vec3::Z * 0.12, Vec3::splat(0.24), dates);
    for (count, lift) in [(7, 0.55), (6, 1.2), (3, 1.7)] {
        for way in round(count) {
            let way = Vec2::from_angle(lift + clay.between(-0.2, 0.2)).rotate(way);
            frond(clay, top, way, lift);
        }
    }
}

fn frond(clay: &mut Clay, root: Vec3, way: Vec2, lift: f32) {
    const LEAFLETS: usize = 8;
    const GREENS: [Colour; 2] = [rgb(44, 96, 48), rgb(132, 168, 70)];
    let reach = clay.between(1.9, 2.15) - 0.45 * lift;
    let rib = |share: f32| root + (way * reach * share).extend((lift - 1.15 * share) * share);
    let light = clay.between(0.85, 1.1);
    let dab = |at: Vec3, green: usize| Dab {
        at,
        colour: GREENS[green] * light,
    };
    for leaflet in 0..LEAFLETS {
        let [from, to] = [leaflet, leaflet + 1].map(|step| step as f32 / LEAFLETS as f32);
        let length = 0.14 + 1.2 * to * (1.0 - to);
        for side in [-1.0, 1.0] {
            let tip = rib(to + 0.06) + (way.perp() * side).extend(-0.4) * length;
            let base = vec![dab(rib(from), 0), dab(rib(to), 0)];
            clay.sheet(&[base, vec![dab(tip, 1); 2]]);
        }
    }
}
