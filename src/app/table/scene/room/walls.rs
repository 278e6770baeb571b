//! The room's walls: panelling, bookcases, windows on the dusk, pictures and lamps.

use std::ops::Range;

use super::super::carving::{Carving, Corner, Finish, Jitter, Surface, rectangle, ways};
use super::FLOOR;
use crate::geometry::{DVec2, DVec3};

/// Heights above the floor, in inches.
const DADO: f64 = 34.0;
const LAMP: f64 = 58.0;
const CEILING: f64 = 104.0;
/// About how wide each part of a wall is.
const BAY: f64 = 34.0;

const SPINES: [[u8; 3]; 6] = [
    [128, 58, 48],
    [62, 88, 104],
    [150, 122, 76],
    [66, 96, 70],
    [168, 154, 128],
    [84, 60, 78],
];

/// One upright strip of a wall, which is painted from the back to the front.
struct Bay<'a> {
    carving: &'a mut Carving,
    middle: DVec2,
    /// To the right, as it is seen from the room.
    along: DVec2,
    /// How far in front of the wall the next thing lies.
    depth: f64,
    light: f64,
}

/// `half` is half the room's size.
pub fn carve(carving: &mut Carving, centre: DVec2, half: DVec2) {
    let corners = rectangle(centre, half, DVec2::X);
    let mut jitter = Jitter::new(*b"books");
    for side in 0..4 {
        let left = corners[(side + 1) % 4];
        let right = corners[side];
        // An odd number, so that one is in the middle.
        let count = (left.distance(right) / BAY) as usize | 1;
        let width = left.distance(right) / count as f64;
        for index in 0..count {
            let share = (index as f64 + 0.5) / count as f64;
            let mut bay = Bay {
                carving: &mut *carving,
                middle: left.lerp(right, share),
                along: (right - left).normalize_or_zero(),
                depth: 0.0,
                light: 0.5,
            };
            bay.panelling(width / 2.0);
            match (index.abs_diff(count / 2) % 4, side % 2) {
                (0, 0) | (2, 1) => bay.window(),
                (0 | 2, _) => bay.bookcase(&mut jitter),
                _ => bay.lamp_and_picture(&mut jitter),
            }
        }
    }
    let mut ceiling = corners.map(|corner| corner.extend(FLOOR + CEILING));
    ceiling.reverse();
    carving.facet(&ceiling, Finish::Plain.coloured([58, 50, 42]));
}

fn wood() -> Surface {
    Finish::Veneer.coloured([78, 60, 48])
}

fn plaster() -> Surface {
    Finish::Plain.coloured([104, 100, 84])
}

impl Bay<'_> {
    fn corner(&self, across: f64, up: f64, surface: Surface) -> Corner {
        let inwards = -self.along.perp();
        let at = self.middle + self.along * across + inwards * self.depth;
        Corner {
            uv: DVec2::new(up, at.dot(self.along)) * 0.3,
            ..Corner::new(at.extend(FLOOR + up), DVec3::Z, surface.shaded(self.light))
        }
    }

    /// A rectangle that goes from one surface at its foot to another at its head.
    fn graded(&mut self, across: Range<f64>, up: Range<f64>, [foot, head]: [Surface; 2]) {
        let corners = [
            self.corner(across.start, up.start, foot),
            self.corner(across.end, up.start, foot),
            self.corner(across.end, up.end, head),
            self.corner(across.start, up.end, head),
        ];
        self.carving.face(corners);
        self.depth += 0.01;
    }

    fn flat(&mut self, across: Range<f64>, up: Range<f64>, surface: Surface) {
        self.graded(across, up, [surface; 2]);
    }

    fn panelling(&mut self, half: f64) {
        let wood = wood();
        self.graded(-half..half, 0.0..DADO, [wood.shaded(0.45), wood]);
        self.depth = 0.0;
        self.flat(-half..half, DADO..LAMP + 20.0, plaster());
        self.depth = 0.0;
        let fading = [plaster(), plaster().shaded(0.4)];
        self.graded(-half..half, LAMP + 20.0..CEILING, fading);
        self.flat(-half..half, DADO - 1.0..DADO + 1.0, wood.shaded(1.5));
        self.graded(-half..half, 0.0..5.0, [wood.shaded(0.25), wood.shaded(0.8)]);
        for panel in [-half + 2.0..-2.0, 2.0..half - 2.0] {
            let sunk = [wood.shaded(0.55), wood.shaded(0.4)];
            self.graded(panel.clone(), 8.0..DADO - 4.0, sunk);
            let raised = [wood.shaded(0.7), wood.shaded(1.1)];
            self.graded(panel.start + 0.8..panel.end - 0.8, 8.8..DADO - 4.8, raised);
        }
    }

    fn bookcase(&mut self, jitter: &mut Jitter) {
        self.flat(-14.0..14.0, 0.0..77.0, wood().shaded(1.1));
        for shelf in 0..6 {
            let foot = 4.0 + 12.0 * f64::from(shelf);
            let back = [wood().shaded(0.3), wood().shaded(0.08)];
            self.graded(-12.6..12.6, foot..foot + 10.8, back);
            let mut left = -12.4;
            while left < 10.0 {
                let right = left + jitter.between(1.1, 2.4);
                let colour = SPINES[jitter.between(0.0, SPINES.len() as f64) as usize];
                let spine = Finish::Plain.coloured(colour).shaded(0.3 + foot / 90.0);
                let head = foot + jitter.between(6.5, 9.6);
                if jitter.chance(0.88) {
                    self.graded(left..right - 0.15, foot..head, [spine, spine.shaded(0.55)]);
                }
                left = right;
            }
        }
    }

    fn window(&mut self) {
        let frame = Finish::Plain.coloured([140, 130, 112]);
        let sky = [[214, 158, 116], [66, 88, 140]].map(|colour| Finish::Plain.coloured(colour));
        self.flat(-11.5..11.5, DADO + 1.0..85.5, frame);
        self.graded(-10.0..10.0, DADO + 3.0..84.0, sky);
        self.flat(-0.4..0.4, DADO + 3.0..84.0, frame.shaded(0.4));
        for bar in [52.0, 68.0] {
            self.flat(-10.0..10.0, bar..bar + 0.7, frame.shaded(0.4));
        }
        let velvet = Finish::Plain.coloured([112, 52, 44]);
        for fold in 0..5 {
            let cloth = velvet.shaded(if fold % 2 == 0 { 1.0 } else { 0.6 });
            let inner = 8.0 + 1.4 * f64::from(fold);
            for across in [inner..inner + 1.4, -inner - 1.4..-inner] {
                self.graded(across, 3.0..89.0, [cloth.shaded(0.5), cloth]);
            }
        }
    }

    fn lamp_and_picture(&mut self, jitter: &mut Jitter) {
        let glow = Finish::Plain.coloured([226, 184, 124]);
        let halo = |radius: f64, surface: Surface| -> Vec<Corner> {
            let corner =
                |way: DVec2| self.corner(way.x * radius, LAMP + 4.0 + way.y * radius, surface);
            ways(16, 0.0).map(corner).collect()
        };
        let rings = [
            halo(14.0, plaster()),
            halo(7.0, plaster().mixed(glow, 0.25)),
            halo(0.0, glow),
        ];
        self.carving.skin(&rings);
        self.depth += 0.01;
        self.flat(-0.4..0.4, LAMP - 3.0..LAMP + 1.0, wood());
        self.graded(
            -2.4..2.4,
            LAMP + 1.0..LAMP + 6.5,
            [glow.shaded(3.0), glow.shaded(2.0)],
        );

        let gilt = Finish::Plain.coloured([150, 118, 62]);
        let [land, haze, sky] = [[58, 76, 52], [190, 172, 132], [104, 128, 142]]
            .map(|colour| Finish::Plain.coloured(colour));
        let horizon = jitter.between(42.0, 46.0);
        self.flat(-9.0..9.0, 38.5..51.5, gilt);
        self.graded(-8.0..8.0, horizon..50.5, [haze, sky]);
        self.graded(-8.0..8.0, 39.5..horizon, [land.shaded(0.5), land]);
    }
}
