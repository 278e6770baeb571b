//! The spots in a rectangle where a unit could be placed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Battle;
use crate::engine::PieceId;
use crate::geometry::movement::Ground;
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// The most steps along one side of a search, however large the table.
const MOST_STEPS: f64 = 200.0;

/// A grid of places for a unit's centre. A base that is not round must reach no further out of the
/// grid's rectangle than half its width.
pub struct Room<'a> {
    battle: &'a Battle,
    unit: PieceId,
    ground: Arc<Ground>,
    low: DVec2,
    high: DVec2,
    steps: DVec2,
    others: Vec<Model>,
}

impl<'a> Room<'a> {
    /// The grid's points are about `step` inches apart.
    pub fn new(battle: &'a Battle, unit: PieceId, (low, high): (DVec2, DVec2), step: f64) -> Self {
        let steps = ((high - low) / step).ceil();
        let others = battle.on_table().filter(|&(other, ..)| other != unit);
        Self {
            battle,
            unit,
            ground: battle.ground(unit),
            low,
            high,
            steps: steps.clamp(DVec2::ONE, DVec2::splat(MOST_STEPS)),
            others: others.map(|(_, _, model)| model).collect(),
        }
    }

    /// The legal spots, row by row.
    pub fn spots(self) -> impl Iterator<Item = Point> {
        self.rows()
            .into_iter()
            .flat_map(move |y| self.row(y, |_| true))
    }

    /// The legal spot that is nearest to a rectangle on the table. Of equals, the first.
    pub fn nearest_to(&self, low: DVec2, high: DVec2) -> Option<Point> {
        let away = |at: Point| at.vec().distance(at.plan().clamp(low, high).extend(0.0));
        let least_away = |y: f64| (y - y.clamp(low.y, high.y)).abs() - Length::CONTACT.as_inches();
        let mut rows = self.rows();
        rows.sort_by(|&a, &b| least_away(a).total_cmp(&least_away(b)));
        let mut nearest: Option<Point> = None;
        for y in rows {
            let to_beat = nearest.map_or(f64::INFINITY, away);
            if least_away(y) > to_beat {
                break;
            }
            let spots = self.row(y, |at| away(at) <= to_beat);
            let is_before =
                |a: &Point, b: &Point| away(*a).total_cmp(&away(*b)).then(a.y.cmp(&b.y));
            nearest = nearest.into_iter().chain(spots).min_by(is_before);
        }
        nearest
    }

    /// How far along the table each row is. There are none if the rectangle is inside out.
    fn rows(&self) -> Vec<f64> {
        if self
            .low
            .cmpgt(self.high + Length::CONTACT.as_inches())
            .any()
        {
            return Vec::new();
        }
        let y = |row: u32| self.low.y + (self.high.y - self.low.y) * f64::from(row) / self.steps.y;
        (0..=self.steps.y as u32).map(y).collect()
    }

    /// The legal spots in one row, of those that are `wanted`.
    fn row(&self, y: f64, wanted: impl Fn(Point) -> bool) -> Vec<Point> {
        let piece = &self.battle[self.unit];
        let body = piece.card.body();
        let row = self
            .ground
            .standing_row(self.low.x..=self.high.x, y, self.steps.x as u32);
        if piece.turns() {
            let margin = body.inner_radius();
            let bounds = Some((self.low - margin, self.high + margin));
            let fits = |&at: &Point| {
                self.battle
                    .placed_facing(self.unit, at, None, bounds)
                    .is_ok()
            };
            let spots = row.iter().copied().filter(|&at| wanted(at));
            return spots.filter(fits).collect();
        }

        let beside: Vec<Neighbour> = self
            .others
            .iter()
            .filter_map(|&other| Neighbour::of_row(y, body, other))
            .collect();
        let mut spots = Vec::new();
        // The model that is in the way of one spot is in the way of the next few on that floor.
        let mut taken: Option<Point> = None;
        for &at in row.iter() {
            if taken.is_some_and(|until| at.z == until.z && at.x < until.x) || !wanted(at) {
                continue;
            }
            let in_the_way = |other: &&Neighbour| {
                other.stretch.contains(&at.x) && body.at(at).overlaps(other.model)
            };
            match beside.iter().find(in_the_way) {
                Some(other) => taken = other.surely_until.map(|x| Point::new(x, at.y, at.z)),
                None => spots.push(at),
            }
        }
        spots
    }
}

/// A model that is close to a row.
struct Neighbour {
    model: Model,
    /// Where along the row it may be in the way.
    stretch: RangeInclusive<Length>,
    /// If it is round, how far along the row it is sure to stay in the way.
    surely_until: Option<Length>,
}

impl Neighbour {
    /// `None` if the model is too far from the row at `y` to be in the way of a round body.
    fn of_row(y: f64, body: Body, model: Model) -> Option<Self> {
        let offset = model.at.y.as_inches() - y;
        let half_chord = |radius: f64| {
            (offset.abs() < radius)
                .then(|| Length::from_inches((radius * radius - offset * offset).sqrt()))
        };
        let reach = model.body.radius() + body.radius();
        let half = half_chord(reach)?;
        let sure = half_chord(reach - 2.0 * Length::CONTACT.as_inches());
        Some(Self {
            model,
            stretch: model.at.x - half..=model.at.x + half,
            surely_until: sure
                .filter(|_| model.body.is_round())
                .map(|half| model.at.x + half),
        })
    }
}
