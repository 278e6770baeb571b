//! The trim that turns a box into a crate, a container or a bunker, a wall into a fence, and a
//! cylinder into a tank or a well.

use super::super::carving::{Carving, Corner, Finish, Jitter, Surface, ways};
use super::Standing;
use super::building::frame_holes;
use super::facade::{Area, Facade, plate, ring};
use crate::content::{Look, Scenery};
use crate::geometry::{DVec2, Shape};

/// A box that is no taller than this is a deck, and has only an edge.
const DECK: f64 = 0.45;

fn warning() -> Surface {
    Finish::Stripes.coloured([206, 160, 44])
}

fn iron() -> Surface {
    Finish::Plain.coloured([52, 52, 54])
}

pub fn carve(carving: &mut Carving, standing: &Standing, jitter: &mut Jitter) {
    let plan = |width, depth| DVec2::new(standing.inches(width), standing.inches(depth));
    match &standing.piece.shape {
        &Shape::Box {
            size: (width, depth, _),
        } => {
            let size = plan(width, depth);
            if size.min_element() > 0.2 {
                for facade in Facade::all(standing, size) {
                    side_of_box(carving, standing, &facade, size, jitter);
                }
                top_of_box(carving, standing, size / 2.0);
            }
        }
        Shape::Wall {
            size: (width, depth, _),
            openings,
        } => {
            let [south, _, north, _] = Facade::all(standing, plan(*width, *depth));
            for mut facade in [south, north] {
                for opening in openings {
                    facade.pierce(standing, *opening);
                }
                side_of_wall(carving, standing, &facade);
            }
        }
        &Shape::Cylinder { diameter, .. } => {
            cylinder(carving, standing, standing.inches(diameter) / 2.0)
        }
        _ => {}
    }
}

fn is_bunker(standing: &Standing, size: DVec2) -> bool {
    standing.piece.look == Look::Concrete
        && size.min_element() > 3.5
        && standing.peak - standing.foot > DECK
}

fn side_of_box(
    carving: &mut Carving,
    standing: &Standing,
    facade: &Facade,
    size: DVec2,
    jitter: &mut Jitter,
) {
    let trim = standing.palette.trim;
    let top = facade.height;
    let is_industrial = standing.manner.setting.scenery == Scenery::Industrial;
    let frame = |carving: &mut Carving, width: f64, surface: Surface| {
        facade.band(carving, 0.0..width, 2, surface);
        facade.band(carving, top - width..top, 2, surface);
        for end in [0.0, facade.width] {
            facade.post(carving, end, 2.0 * width, 3, surface);
        }
    };
    match standing.piece.look {
        Look::Steel | Look::Concrete if top <= DECK && is_industrial => {
            facade.band(carving, top - 0.17..top, 1, warning());
        }
        _ if top <= DECK => {}
        Look::Wood if facade.width > 0.6 => {
            frame(carving, 0.12, trim.shaded(1.25));
            if facade.width < 2.5 * top {
                facade.brace(carving, 0.17, trim.shaded(1.25));
            }
        }
        Look::Steel | Look::Rust if facade.width > 0.6 => {
            frame(carving, 0.13, trim);
            if top > 1.2 {
                container_markings(carving, standing, facade, size, jitter);
            }
        }
        Look::Concrete if is_bunker(standing, size) => {
            facade.band(carving, top - 0.14..top, 3, trim);
            for middle in facade.bays(1.5) {
                let shutter = Area::about(middle, 0.7, top * 0.5..top * 0.5 + 0.14);
                facade.panel(carving, shutter.grown(0.06), 1, trim.shaded(0.6));
                facade.panel(carving, shutter, 2, iron());
            }
        }
        Look::Concrete if is_industrial && facade.width > 1.0 => {
            facade.band(carving, top - 0.2..top - 0.03, 1, warning());
        }
        Look::Brick | Look::Sandstone if standing.palette.wall.finish != Finish::Strata => {
            coping(carving, standing, facade);
        }
        _ => {}
    }
}

/// Locking bars on the ends, and a painted name plate on the sides.
fn container_markings(
    carving: &mut Carving,
    standing: &Standing,
    facade: &Facade,
    size: DVec2,
    jitter: &mut Jitter,
) {
    let top = facade.height;
    if facade.width < size.max_element() - 0.1 {
        facade.post(carving, facade.width / 2.0, 0.04, 1, iron());
        for share in [0.2, 0.38, 0.62, 0.8] {
            let bar = Finish::Plain.coloured([150, 150, 146]);
            facade.post(carving, facade.width * share, 0.045, 4, bar);
        }
    } else if facade.width > 2.4 {
        let paint = standing
            .palette
            .wall
            .mixed(Finish::Plain.coloured([214, 206, 184]), 0.75);
        let mut left = 0.4;
        for _ in 0..4 {
            let right = left + jitter.between(0.12, 0.4);
            facade.panel(
                carving,
                Area::new(left..right, top - 0.62..top - 0.36),
                1,
                paint,
            );
            left = right + 0.07;
        }
        facade.band(carving, top * 0.28..top * 0.28 + 0.12, 1, paint);
    }
}

fn top_of_box(carving: &mut Carving, standing: &Standing, half: DVec2) {
    let palette = standing.palette;
    let is_framed = matches!(standing.piece.look, Look::Wood | Look::Steel | Look::Rust);
    if is_framed && half.min_element() > 0.35 {
        let batten = palette.trim.shaded(1.3);
        for way in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            let size = half * way.perp().abs() + way.abs() * 0.055;
            let layer = if way.x == 0.0 { 1 } else { 2 };
            plate(
                carving,
                standing,
                [way * (half - 0.055), size],
                layer,
                batten,
            );
        }
    } else if is_bunker(standing, half * 2.0) {
        let hatch = half * 0.45;
        let steel = Finish::Plate.coloured([84, 98, 88]);
        ring(
            carving,
            standing,
            hatch,
            [0.62, 0.48],
            1,
            [palette.top.shaded(0.4), palette.trim],
        );
        ring(
            carving,
            standing,
            hatch,
            [0.48, 0.0],
            1,
            [steel.shaded(0.5), steel],
        );
        for corner in [
            DVec2::new(-0.6, 0.5),
            DVec2::new(-0.6, -0.5),
            DVec2::new(0.5, -0.6),
        ] {
            let grille = iron().shaded(2.0).with(Finish::Corrugated);
            plate(
                carving,
                standing,
                [half * corner, DVec2::new(0.3, 0.2)],
                1,
                grille,
            );
        }
    }
}

fn coping(carving: &mut Carving, standing: &Standing, facade: &Facade) {
    let palette = standing.palette;
    let top = facade.height;
    facade.band(
        carving,
        top - 0.1..top,
        3,
        palette.trim.with(Finish::Paving),
    );
    facade.band(carving, top - 0.16..top - 0.1, 2, palette.wall.shaded(0.45));
    if top > 1.2 {
        facade.band(
            carving,
            0.0..0.27,
            2,
            palette.trim.shaded(0.5).with(Finish::Ashlar),
        );
    }
}

fn side_of_wall(carving: &mut Carving, standing: &Standing, facade: &Facade) {
    let trim = standing.palette.trim;
    let top = facade.height;
    match standing.piece.look {
        Look::Brick | Look::Sandstone => coping(carving, standing, facade),
        Look::Wood | Look::Steel | Look::Rust => {
            for share in [0.25, 0.78] {
                facade.band(carving, top * share - 0.045..top * share + 0.045, 1, trim);
            }
            for middle in facade.bays(1.2) {
                facade.post(carving, middle, 0.13, 3, trim);
            }
        }
        Look::Concrete => facade.band(carving, top - 0.2..top - 0.03, 1, warning()),
        _ => return,
    }
    frame_holes(carving, facade, trim);
}

fn cylinder(carving: &mut Carving, standing: &Standing, radius: f64) {
    let palette = standing.palette;
    let tall = standing.peak - standing.foot;
    if radius < 0.25 || tall < DECK {
        return;
    }
    // The sides of a hoop are chords, and must clear those of the cylinder.
    let reach = radius + 0.02 + (radius * 0.01).min(0.05);
    let mut hoop = |share: f64, width: f64, surface: Surface| {
        let low = standing.foot + (tall - width) * share;
        let circle = |z: f64| -> Vec<Corner> {
            let corner = |way: DVec2| Corner {
                height: z + 0.1,
                ..Corner::new(
                    (standing.origin + way * reach).extend(z),
                    way.extend(0.0),
                    surface,
                )
            };
            ways(24, 0.0).map(corner).collect()
        };
        carving.skin(&[circle(low), circle(low + width)]);
    };
    let centre = DVec2::ZERO;
    match standing.piece.look {
        Look::Steel | Look::Rust | Look::Wood => {
            for share in [0.0, 0.34, 0.66, 1.0] {
                hoop(share, 0.07, palette.trim);
            }
            let lid = [palette.top.shaded(0.45), palette.top.shaded(1.25)];
            ring(carving, standing, centre, [radius - 0.08, 0.0], 1, lid);
            let cap = DVec2::new(0.45, 0.2) * radius;
            ring(
                carving,
                standing,
                cap,
                [radius * 0.22, radius * 0.17],
                2,
                [iron(); 2],
            );
            ring(
                carving,
                standing,
                cap,
                [radius * 0.17, 0.0],
                2,
                [palette.trim, palette.top],
            );
            if radius > 1.0 {
                ring(
                    carving,
                    standing,
                    centre,
                    [radius * 0.8, radius * 0.77],
                    2,
                    [palette.trim; 2],
                );
                ladder(carving, standing, radius);
            }
        }
        Look::Concrete if radius > 1.0 && tall > 2.0 => {
            hoop(0.92, 0.3, Finish::Plain.coloured([158, 58, 44]));
            hoop(0.7, 0.3, Finish::Plain.coloured([158, 58, 44]));
            let grille = iron().shaded(1.6).with(Finish::Corrugated);
            ring(
                carving,
                standing,
                centre,
                [radius * 0.78, 0.0],
                1,
                [grille.shaded(0.4), grille],
            );
            ladder(carving, standing, radius);
        }
        Look::Concrete | Look::Brick | Look::Sandstone => {
            hoop(0.0, 0.14, palette.trim.shaded(0.7));
            hoop(1.0, 0.1, palette.trim);
            ring(
                carving,
                standing,
                centre,
                [radius, radius * 0.72],
                1,
                [palette.trim; 2],
            );
        }
        _ => {}
    }
}

/// Rails and rungs, painted up the side of a cylinder.
fn ladder(carving: &mut Carving, standing: &Standing, radius: f64) {
    let outwards = standing.along.rotate(DVec2::from_angle(-0.5));
    let middle = standing.origin + outwards * (radius + 0.05);
    let steel = Finish::Plain.coloured([168, 160, 140]);
    let mut bar = |[left, right]: [f64; 2], [low, high]: [f64; 2]| {
        let places = [(left, low), (right, low), (right, high), (left, high)];
        let at = |(across, z): (f64, f64)| (middle + outwards.perp() * across).extend(z);
        carving.facet(&places.map(at), steel);
    };
    for rail in [[-0.2, -0.16], [0.16, 0.2]] {
        bar(rail, [standing.foot, standing.peak]);
    }
    let rungs = ((standing.peak - standing.foot) / 0.22).min(60.0) as u32;
    for rung in 1..rungs {
        let z = standing.foot + 0.22 * f64::from(rung);
        bar([-0.16, 0.16], [z, z + 0.04]);
    }
}
