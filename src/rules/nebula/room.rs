//! The spots in a rectangle where a unit could be placed.

use std::sync::Arc;

use super::Battle;
use crate::engine::PieceId;
use crate::geometry::movement::Ground;
use crate::geometry::{DVec2, Length, Model, Point};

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
        let spots = row.iter().copied().filter(|&at| wanted(at));
        if piece.turns() {
            let margin = body.inner_radius();
            let bounds = Some((self.low - margin, self.high + margin));
            let fits = |&at: &Point| {
                self.battle
                    .placed_facing(self.unit, at, None, bounds)
                    .is_ok()
            };
            return spots.filter(fits).collect();
        }

        // Only the few models that reach over a spot's x, from close to the row, can be in its way.
        let mut beside = Vec::new();
        for other in &self.others {
            let reach = other.body.radius() + body.radius();
            let offset = other.at.y.as_inches() - y;
            if offset.abs() < reach {
                let half = Length::from_inches((reach * reach - offset * offset).sqrt());
                beside.push((other.at.x - half..=other.at.x + half, other));
            }
        }
        // The model that is in the way of one spot is likely to be in the way of the next.
        let mut last = 0;
        let is_free = |&at: &Point| {
            let mut indices = (last..beside.len()).chain(0..last);
            let occupant = indices.find(|&index| {
                let (stretch, other) = &beside[index];
                stretch.contains(&at.x) && body.at(at).overlaps(**other)
            });
            last = occupant.unwrap_or(last);
            occupant.is_none()
        };
        spots.filter(is_free).collect()
    }
}
