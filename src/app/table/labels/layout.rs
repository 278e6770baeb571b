//! Finds each label a place near what it names, where it covers no model and no other label.

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

/// The room that is left round everything, in points.
const CLEARANCE: f32 = 2.0;

/// How much further each ring of places lies from the anchor than the ring before, in points.
const STEP: f32 = 7.0;

/// How far a label may go from its anchor to find room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    /// It is left out unless its first place is free.
    None,
    /// It is left out if there is no room nearby.
    Little,
    /// It goes as far as it must.
    Any,
}

/// Where a label goes if nothing is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    On,
    Above,
    BelowRight,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// What the label names.
    pub anchor: Rect,
    pub size: Vec2,
    pub side: Side,
    pub leeway: Leeway,
}

/// The part of the window in which labels go, and what is in it already.
pub struct Room {
    bounds: Rect,
    taken: Vec<Rect>,
}

impl Room {
    pub fn new(bounds: Rect, taken: Vec<Rect>) -> Self {
        Self { bounds, taken }
    }

    /// Takes the nearest free place. Labels that are placed later keep clear of it.
    pub fn place(&mut self, request: Request) -> Option<Rect> {
        let place = self.find(request)?;
        self.taken.push(place);
        Some(place)
    }

    fn find(&self, request: Request) -> Option<Rect> {
        let centred = Rect::from_center_size(request.anchor.center(), request.size);
        if request.side == Side::On && self.is_free(centred) {
            return Some(centred);
        }
        let furthest = match request.leeway {
            Leeway::None => return None,
            Leeway::Little => 4.0 * STEP,
            Leeway::Any => self.bounds.size().max_elem(),
        };
        let mut gap = CLEARANCE + 0.5;
        while gap <= furthest {
            let mut places = ring(request, gap);
            if let Some(place) = places.find(|place| self.is_free(*place)) {
                return Some(place);
            }
            // Far from the anchor, a few points more or less do not matter.
            gap += STEP.max(gap / 8.0);
        }
        if request.leeway == Leeway::Any {
            self.anywhere(request)
        } else {
            None
        }
    }

    /// The nearest free place on a grid over the whole room. On a crowded table, the few places of
    /// each ring can miss the only gap that is wide enough.
    fn anywhere(&self, request: Request) -> Option<Rect> {
        let corner = self.bounds.min + Vec2::splat(CLEARANCE + 0.5);
        let steps = (self.bounds.size() - request.size) / STEP;
        let row = |y: u16| (0..=steps.x as u16).map(move |x| vec2(x.into(), y.into()));
        let places = (0..=steps.y as u16)
            .flat_map(row)
            .map(|step| Rect::from_min_size(corner + step * STEP, request.size));
        let away = |place: &Rect| place.distance_sq_to_pos(request.anchor.center());
        places
            .filter(|place| self.is_free(*place))
            .min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    fn is_free(&self, place: Rect) -> bool {
        let padded = place.expand(CLEARANCE);
        self.bounds.contains_rect(padded) && !self.taken.iter().any(|it| it.intersects(padded))
    }
}

/// The places all round the anchor at one distance from it, the best first.
fn ring(request: Request, gap: f32) -> impl Iterator<Item = Rect> {
    // Each is a share of the way from the anchor's centre to where the label just clears it.
    const FROM_ABOVE: [(f32, f32); 16] = [
        (0.0, -1.0),
        (0.5, -1.0),
        (-0.5, -1.0),
        (1.0, -0.4),
        (-1.0, -0.4),
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, 1.0),
        (1.0, -1.0),
        (-1.0, -1.0),
        (0.5, 1.0),
        (-0.5, 1.0),
        (1.0, 0.5),
        (-1.0, 0.5),
        (1.0, 1.0),
        (-1.0, 1.0),
    ];
    const FROM_BELOW_RIGHT: [(f32, f32); 4] = [(1.0, 1.0), (-1.0, 1.0), (1.0, 0.0), (0.0, 1.0)];
    let first: &[_] = match request.side {
        Side::BelowRight => &FROM_BELOW_RIGHT,
        Side::On | Side::Above => &[],
    };
    let reach = (request.anchor.size() + request.size) / 2.0 + Vec2::splat(gap);
    first.iter().chain(&FROM_ABOVE).map(move |&(x, y)| {
        let centre: Pos2 = request.anchor.center() + vec2(x, y) * reach;
        Rect::from_center_size(centre, request.size)
    })
}
