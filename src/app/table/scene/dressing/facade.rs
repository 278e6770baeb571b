//! Flat trim on the outside of a wall, and on a level top.

use std::ops::Range;

use super::super::carving::{Carving, Corner, FAR, Surface, rectangle, ways};
use super::Standing;
use crate::geometry::{DVec2, DVec3, Opening};

/// How far each layer of trim on a wall lies in front of the last.
const LAYER: f64 = 0.012;
/// The same on a top, where all of them must stay under the overlay's tints.
const THIN_LAYER: f64 = 0.003;

/// A rectangle on a wall, in inches from its lower left corner as it is seen from outside.
#[derive(Clone)]
pub struct Area {
    pub across: Range<f64>,
    pub up: Range<f64>,
}

impl Area {
    pub fn new(across: Range<f64>, up: Range<f64>) -> Self {
        Self { across, up }
    }

    /// So wide about a middle.
    pub fn about(middle: f64, width: f64, up: Range<f64>) -> Self {
        Self::new(middle - width / 2.0..middle + width / 2.0, up)
    }

    pub fn grown(&self, margin: f64) -> Self {
        let grow = |range: &Range<f64>| range.start - margin..range.end + margin;
        Self::new(grow(&self.across), grow(&self.up))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let meet =
            |a: &Range<f64>, b: &Range<f64>| a.start < b.end - 1e-6 && b.start < a.end - 1e-6;
        meet(&self.across, &other.across) && meet(&self.up, &other.up)
    }

    /// What is left around a hole that overlaps it. Some of the parts may be empty.
    fn around(&self, hole: &Self) -> [Self; 4] {
        let Self { across, up } = self.clone();
        let between = across.start.max(hole.across.start)..across.end.min(hole.across.end);
        [
            Self::new(across.start..hole.across.start, up.clone()),
            Self::new(hole.across.end..across.end, up.clone()),
            Self::new(between.clone(), up.start..hole.up.start),
            Self::new(between, hole.up.end..up.end),
        ]
    }
}

/// The outside of one wall of a piece that is a rectangle in plan.
pub struct Facade {
    left: DVec2,
    along: DVec2,
    foot: f64,
    pub width: f64,
    /// Its height under the floor cut.
    pub height: f64,
    /// Its real openings, which no trim covers.
    pub holes: Vec<Area>,
}

impl Facade {
    /// The south, east, north and west walls of a piece of this size in plan, in inches.
    pub fn all(standing: &Standing, size: DVec2) -> [Self; 4] {
        [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| {
            let width = size.dot(way.abs());
            let left = (-way - way.perp()) * size / 2.0;
            Self {
                left: standing.origin + standing.along.rotate(left),
                along: standing.along.rotate(way),
                foot: standing.foot,
                width,
                height: standing.peak - standing.foot,
                holes: Vec::new(),
            }
        })
    }

    /// An opening is placed along the piece's own x or y, which on some walls runs to the left.
    pub fn pierce(&mut self, standing: &Standing, opening: Opening) {
        let numbers = match opening {
            Opening::Door { at, width, height } => [at, width, 0.0, height],
            Opening::Window {
                at,
                width,
                sill,
                height,
            } => [at, width, sill, height],
        };
        let [at, width, sill, height] = numbers.map(|number| standing.inches(number));
        let rightwards = standing.own(standing.origin + self.along).element_sum();
        let middle = self.width / 2.0 + at * rightwards;
        self.holes
            .push(Area::about(middle, width, sill..sill + height));
    }

    fn corner(&self, place: DVec2, layer: u8, surface: Surface) -> Corner {
        let outwards = -self.along.perp();
        let plan = self.left + self.along * place.x + outwards * LAYER * f64::from(layer);
        Corner {
            uv: place,
            height: self.foot + place.y + 0.1,
            ..Corner::new(
                plan.extend(self.foot + place.y),
                outwards.extend(0.0),
                surface,
            )
        }
    }

    /// Covers whatever there is of the wall within an area. Layers count from 1.
    pub fn panel(&self, carving: &mut Carving, area: Area, layer: u8, surface: Surface) {
        let origin = DVec2::new(area.across.start, area.up.start);
        let across = area.across.start.max(0.0)..area.across.end.min(self.width);
        let up = area.up.start.max(0.0)..area.up.end.min(self.height);
        let mut parts = vec![Area::new(across, up)];
        let has_size = |part: &Area| part.overlaps(part);
        for hole in &self.holes {
            let pierced: Vec<Area> = parts.extract_if(.., |part| part.overlaps(hole)).collect();
            parts.extend(
                pierced
                    .iter()
                    .flat_map(|part| part.around(hole))
                    .filter(has_size),
            );
        }
        for Area { across, up } in parts.into_iter().filter(has_size) {
            let places = [
                (across.start, up.start),
                (across.end, up.start),
                (across.end, up.end),
                (across.start, up.end),
            ];
            carving.face(places.map(DVec2::from).map(|place| Corner {
                uv: place - origin,
                // The light catches its upper edge.
                edges: [(area.up.end - place.y) * 2.0, FAR, FAR],
                ..self.corner(place, layer, surface)
            }));
        }
    }

    /// A panel along the whole wall.
    pub fn band(&self, carving: &mut Carving, up: Range<f64>, layer: u8, surface: Surface) {
        self.panel(carving, Area::new(0.0..self.width, up), layer, surface);
    }

    /// A panel up the whole wall.
    pub fn post(
        &self,
        carving: &mut Carving,
        middle: f64,
        width: f64,
        layer: u8,
        surface: Surface,
    ) {
        self.panel(
            carving,
            Area::about(middle, width, 0.0..self.height),
            layer,
            surface,
        );
    }

    /// A board from the lower left corner to the upper right, on a wall without holes.
    pub fn brace(&self, carving: &mut Carving, width: f64, surface: Surface) {
        let places = [
            (0.0, 0.0),
            (width, 0.0),
            (self.width, self.height),
            (self.width - width, self.height),
        ];
        carving.face(places.map(|place| self.corner(place.into(), 1, surface)));
    }

    /// The middles of equal bays of about this width.
    pub fn bays(&self, width: f64) -> impl Iterator<Item = f64> + use<> {
        let count = (self.width / width).round().clamp(1.0, 40.0);
        let step = self.width / count;
        (0..count as u32).map(move |index| (f64::from(index) + 0.5) * step)
    }
}

/// A corner of some trim on a piece's level top, at a place in the piece's own axes.
pub fn on_top(standing: &Standing, own: DVec2, layer: u8, surface: Surface) -> Corner {
    let plan = standing.origin + standing.along.rotate(own);
    let at = plan.extend(standing.peak + THIN_LAYER * f64::from(layer));
    Corner {
        uv: own,
        ..Corner::new(at, DVec3::Z, surface)
    }
}

/// A rectangle on a piece's level top.
pub fn plate(
    carving: &mut Carving,
    standing: &Standing,
    [centre, half]: [DVec2; 2],
    layer: u8,
    surface: Surface,
) {
    let corners = rectangle(centre, half, DVec2::X);
    carving.face(corners.map(|own| Corner {
        uv: own - corners[0],
        ..on_top(standing, own, layer, surface)
    }));
}

/// A ring on a piece's level top, from its outer radius to its inner one, which may be zero.
pub fn ring(
    carving: &mut Carving,
    standing: &Standing,
    centre: DVec2,
    radii: [f64; 2],
    layer: u8,
    surfaces: [Surface; 2],
) {
    let sides = if radii[0] > 0.4 { 24 } else { 12 };
    let circle = |index: usize| -> Vec<Corner> {
        let corner = |way: DVec2| {
            on_top(
                standing,
                centre + way * radii[index],
                layer,
                surfaces[index],
            )
        };
        ways(sides, 0.0).map(corner).collect()
    };
    carving.skin(&[circle(0), circle(1)]);
}
