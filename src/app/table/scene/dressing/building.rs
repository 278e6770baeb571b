//! A building's plinth, cornice, doors, windows and roof.
//!
//! A door or a window that is only painted on is shut, so that nobody takes it for a line of sight.

use super::super::carving::{Carving, Corner, Finish, Jitter, Surface, rectangle};
use super::Standing;
use super::facade::{Area, Facade, on_top, plate, ring};
use crate::content::{Look, Scenery};
use crate::geometry::{DVec2, Opening, Shape, Side};

/// Two panes each way, as `Finish::Panes` draws them.
const WINDOW: DVec2 = DVec2::new(0.44, 0.56);
const JOINERY: [[u8; 3]; 4] = [[52, 96, 92], [122, 54, 44], [58, 82, 120], [82, 98, 56]];

/// What the walls of one building have in common.
struct Style {
    storey: f64,
    /// The colour of its doors and shutters.
    joinery: Surface,
    /// Whether no model can get in. Its windows are then glazed and lit, and its roof may be pitched.
    is_sealed: bool,
}

pub fn carve(carving: &mut Carving, standing: &Standing, jitter: &mut Jitter) {
    let Shape::Building {
        size: (width, depth, height),
        storeys,
        thickness,
        openings,
        open,
    } = &standing.piece.shape
    else {
        return;
    };
    let size = DVec2::new(*width, *depth).map(|side| standing.inches(side));
    let height = standing.inches(*height);
    let has_door = openings
        .iter()
        .any(|(_, opening)| matches!(opening, Opening::Door { .. }));
    let style = Style {
        storey: height / f64::from(*storeys),
        joinery: Finish::Palings
            .coloured(JOINERY[jitter.between(0.0, JOINERY.len() as f64) as usize]),
        is_sealed: !has_door && open.is_empty(),
    };
    // A shipping container with its ends open has no windows.
    let is_home = standing.palette.wall.finish != Finish::Corrugated || open.is_empty();

    let sides = [Side::South, Side::East, Side::North, Side::West];
    for (side, mut facade) in sides.into_iter().zip(Facade::all(standing, size)) {
        if open.contains(&side) {
            continue;
        }
        for (_, opening) in openings.iter().filter(|(wall, _)| *wall == side) {
            facade.pierce(standing, *opening);
        }
        mouldings(carving, standing, &facade, height, style.storey);
        frame_holes(carving, &facade, standing.palette.trim);
        if is_home {
            doors_and_windows(carving, standing, &facade, &style, jitter);
        }
    }

    let is_cut = standing.peak - standing.foot < height - 0.01;
    let inside = size / 2.0 - standing.inches(*thickness);
    if is_cut || !open.is_empty() || inside.min_element() < 0.6 {
        return;
    }
    match standing.piece.look {
        Look::Brick | Look::Wood | Look::Steel | Look::Rust if style.is_sealed => {
            pitched_roof(carving, standing, size / 2.0);
        }
        _ => flat_roof(carving, standing, inside, style.joinery, jitter),
    }
}

fn mouldings(
    carving: &mut Carving,
    standing: &Standing,
    facade: &Facade,
    height: f64,
    storey: f64,
) {
    let palette = standing.palette;
    let plinth = Finish::Ashlar
        .coloured([116, 110, 100])
        .mixed(palette.wall, 0.25);
    facade.band(carving, 0.0..0.27, 3, plinth);
    facade.band(carving, height - 0.15..height, 4, palette.trim);
    facade.band(
        carving,
        height - 0.24..height - 0.15,
        3,
        palette.wall.shaded(0.4),
    );
    for floor in 1..(height / storey).round() as u32 {
        let level = storey * f64::from(floor);
        facade.band(carving, level - 0.12..level - 0.02, 2, palette.trim);
    }
    let is_masonry = matches!(palette.wall.finish, Finish::Brick | Finish::Ashlar);
    let quoins = if is_masonry {
        palette.trim.with(Finish::Ashlar)
    } else {
        palette.trim
    };
    for end in [0.0, facade.width] {
        facade.post(carving, end, 0.36, 1, quoins);
    }
}

/// Jambs, a lintel and a sill for each real opening.
pub fn frame_holes(carving: &mut Carving, facade: &Facade, trim: Surface) {
    for hole in &facade.holes {
        facade.panel(carving, hole.grown(0.08), 5, trim.with(Finish::Plain));
        let lintel = Area::new(hole.grown(0.16).across, hole.up.end..hole.up.end + 0.15);
        facade.panel(carving, lintel, 6, trim.shaded(1.1));
    }
}

fn doors_and_windows(
    carving: &mut Carving,
    standing: &Standing,
    facade: &Facade,
    style: &Style,
    jitter: &mut Jitter,
) {
    if style.storey < 1.1 || facade.width < 1.2 {
        return;
    }
    let trim = standing.palette.trim;
    let bays: Vec<f64> = facade.bays(1.15).collect();
    let door_bay = jitter.between(0.0, bays.len() as f64) as usize;
    for floor in 0..(facade.height / style.storey).ceil() as u32 {
        let level = style.storey * f64::from(floor);
        for (bay, &middle) in bays.iter().enumerate() {
            let is_door = style.is_sealed && floor == 0 && bay == door_bay;
            let area = if is_door {
                Area::about(middle, 0.62, 0.0..(style.storey - 0.28).min(1.35))
            } else {
                let sill = level + (style.storey - WINDOW.y) * 0.55;
                Area::about(middle, WINDOW.x, sill..sill + WINDOW.y)
            };
            if facade
                .holes
                .iter()
                .any(|hole| hole.overlaps(&area.grown(0.3)))
            {
                continue;
            }
            facade.panel(carving, area.grown(0.06), 4, trim);
            if is_door {
                door(carving, facade, area, style.joinery);
            } else {
                window(carving, facade, area, style, jitter);
            }
        }
    }
}

fn door(carving: &mut Carving, facade: &Facade, area: Area, joinery: Surface) {
    let iron = Finish::Plain.coloured([38, 36, 36]);
    for share in [0.25, 0.75] {
        let up = area.up.end * share;
        facade.panel(
            carving,
            Area::new(area.across.clone(), up..up + 0.05),
            6,
            iron,
        );
    }
    facade.panel(carving, area, 5, joinery);
}

fn window(carving: &mut Carving, facade: &Facade, area: Area, style: &Style, jitter: &mut Jitter) {
    if !style.is_sealed || jitter.chance(0.2) {
        return facade.panel(carving, area, 5, style.joinery);
    }
    let glass = if jitter.chance(0.45) {
        [232, 178, 92]
    } else {
        [58, 78, 98]
    };
    for middle in [area.across.start - 0.15, area.across.end + 0.15] {
        facade.panel(
            carving,
            Area::about(middle, 0.17, area.up.clone()),
            5,
            style.joinery,
        );
    }
    facade.panel(carving, area, 5, Finish::Panes.coloured(glass));
}

/// The roof is as flat as its solid, and each of its four faces is lit as if it sloped.
fn pitched_roof(carving: &mut Carving, standing: &Standing, half: DVec2) {
    let tiles = match (standing.piece.look, standing.manner.setting.scenery) {
        (Look::Brick, Scenery::Industrial) => Finish::Tiles.coloured([86, 94, 108]),
        (Look::Brick, _) => Finish::Tiles.coloured([150, 76, 52]),
        (Look::Wood, _) => Finish::Tiles.coloured([104, 78, 56]),
        _ => standing.palette.wall,
    };
    let eaves = rectangle(DVec2::ZERO, half + 0.05, DVec2::X);
    let ridge = rectangle(DVec2::ZERO, half - half.min_element(), DVec2::X);
    for side in 0..4 {
        let next = (side + 1) % 4;
        let along = (eaves[next] - eaves[side]).normalize();
        let downhill = standing.along.rotate(-along.perp());
        let corner = |own: DVec2, surface: Surface| Corner {
            normal: (downhill * 0.62).extend(1.0).normalize(),
            uv: DVec2::new(own.dot(along), -(own - eaves[side]).dot(along.perp())),
            ..on_top(standing, own, 1, surface)
        };
        let [low, high] = [0.75, 1.2].map(|brightness| tiles.shaded(brightness));
        carving.face([
            corner(eaves[side], low),
            corner(eaves[next], low),
            corner(ridge[next], high),
            corner(ridge[side], high),
        ]);
        for (from, to) in [
            (eaves[side] * 0.98, ridge[side]),
            (ridge[side], ridge[next]),
        ] {
            let Some(way) = (to - from).try_normalize() else {
                continue;
            };
            let cap = rectangle(
                from.midpoint(to),
                DVec2::new(from.distance(to) / 2.0, 0.045),
                way,
            );
            let capping = tiles.with(Finish::Plain).shaded(1.5);
            carving.face(cap.map(|own| on_top(standing, own, 2, capping)));
        }
    }
    let chimney = DVec2::new(0.45, 0.4) * half;
    let soot = Finish::Plain.coloured([26, 24, 24]);
    plate(
        carving,
        standing,
        [chimney, DVec2::splat(0.25)],
        3,
        tiles.shaded(0.4),
    );
    plate(
        carving,
        standing,
        [chimney, DVec2::splat(0.19)],
        4,
        standing.palette.trim,
    );
    ring(carving, standing, chimney, [0.11, 0.0], 5, [soot; 2]);
}

/// A deck in the shade of its parapet, with a hatch and a skylight. `half` is half the deck's size.
fn flat_roof(
    carving: &mut Carving,
    standing: &Standing,
    half: DVec2,
    joinery: Surface,
    jitter: &mut Jitter,
) {
    let palette = standing.palette;
    let deck = palette.top.shaded(0.8);
    let border = |inset: f64, surface: Surface| -> Vec<Corner> {
        let corners = rectangle(DVec2::ZERO, half - inset, DVec2::X);
        corners.map(|own| on_top(standing, own, 1, surface)).into()
    };
    carving.skin(&[
        border(0.0, deck.shaded(0.22)),
        border(0.1, deck.shaded(0.62)),
        border(0.45, deck),
        border(half.min_element(), deck),
    ]);
    if half.min_element() < 1.1 {
        return;
    }

    let dark = deck.shaded(0.3).with(Finish::Plain);
    let side = if jitter.chance(0.5) { 1.0 } else { -1.0 };
    let hatch = (half - 0.7) * DVec2::new(side, 1.0);
    plate(carving, standing, [hatch, DVec2::splat(0.37)], 2, dark);
    plate(carving, standing, [hatch, DVec2::splat(0.3)], 3, joinery);
    let skylight = -hatch * DVec2::new(0.8, 0.7);
    let glass = Finish::Panes.coloured([78, 104, 124]);
    plate(
        carving,
        standing,
        [skylight, DVec2::new(0.55, 0.39)],
        2,
        dark,
    );
    plate(
        carving,
        standing,
        [skylight, DVec2::new(0.5, 0.34)],
        3,
        palette.trim,
    );
    plate(
        carving,
        standing,
        [skylight, DVec2::new(0.44, 0.28)],
        4,
        glass,
    );
    let vent = (half - 0.5) * DVec2::new(side, -1.0);
    ring(
        carving,
        standing,
        vent,
        [0.2, 0.12],
        2,
        [dark, palette.trim],
    );
    ring(
        carving,
        standing,
        vent,
        [0.12, 0.0],
        2,
        [dark.shaded(0.3); 2],
    );
}
