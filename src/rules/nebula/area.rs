//! Splashes, cones and lines: who is caught besides the target of a weapon or an action.

use serde::{Deserialize, Serialize};

use super::attack::{Attack, Cause};
use super::{Action, Battle};
use crate::engine::PieceId;
use crate::geometry::sight::{self, Verdict};
use crate::geometry::{DVec2, Length, Model, Outline, sides};

/// The ground that a weapon or an action covers. A cone or a line runs from the edge of the
/// attacker's base, over the middle of the target, for the whole of the range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    /// Everywhere within this distance of the target.
    Splash(Length),
    /// A triangle that is this wide at its far end.
    Cone(Length),
    /// A strip of this width.
    Line(Length),
}

/// An area as it lies once it has been aimed.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub area: Area,
    pub range: Length,
    pub from: Model,
    pub to: Model,
}

impl Area {
    pub fn size(mut self) -> Length {
        *self.size_mut()
    }

    pub fn size_mut(&mut self) -> &mut Length {
        let (Self::Splash(size) | Self::Cone(size) | Self::Line(size)) = self;
        size
    }
}

impl Spread {
    /// The corners of a cone or a line, seen from above. There are none for a splash, nor for a
    /// shot straight up or down.
    pub fn corners(&self) -> Vec<DVec2> {
        let centre = self.from.at.plan();
        let Some(ahead) = (self.to.at.plan() - centre).try_normalize() else {
            return Vec::new();
        };
        let near = centre + ahead * self.from.rim().reach(ahead);
        let far = near + ahead * self.range.as_inches();
        let aside = ahead.perp() * self.area.size().as_inches() / 2.0;
        match self.area {
            Area::Splash(_) => Vec::new(),
            Area::Cone(_) => vec![near, far - aside, far + aside],
            Area::Line(_) => vec![near - aside, far - aside, far + aside, near + aside],
        }
    }

    /// Whether any part of a model's base is in the area, whatever terrain is between.
    fn covers(&self, model: Model) -> bool {
        if let Area::Splash(radius) = self.area {
            return self.to.distance(model) <= radius;
        }
        let (_, rise) = self.from.parts_of_distance(model);
        let corners = self.corners();
        let is_on_an_edge = sides(&corners).any(|(from, to)| model.rim().meets(from, to));
        let is_inside = |outline: Outline| outline.contains(model.at.plan(), 0.0);
        rise <= self.range && (is_on_an_edge || Outline::new(corners).is_some_and(is_inside))
    }
}

impl Battle {
    fn spread(&self, unit: PieceId, target: PieceId, area: Area, range: Length) -> Option<Spread> {
        let (from, to) = self.both_on_table(unit, target).ok()?;
        Some(Spread {
            area,
            range,
            from,
            to,
        })
    }

    /// The area of a declared attack, if its weapon has one.
    pub(super) fn spread_of_attack(&self, attack: &Attack) -> Option<Spread> {
        let weapon = self.weapon_of(attack)?;
        let area = weapon.area?;
        let range = self[attack.attacker].range_with(weapon, self.house());
        self.spread(attack.attacker, attack.target, area, range)
    }

    /// The area of an action that is aimed at a target, if it has one.
    pub(super) fn spread_of_action(
        &self,
        unit: PieceId,
        action: Action,
        target: PieceId,
    ) -> Option<Spread> {
        self.spread(unit, target, action.area?, action.to.range()?)
    }

    /// The other units and turrets of any side that an area catches, the nearest first. A splash
    /// needs a clear line from the target, and a cone or a line needs sight from `unit`.
    fn caught(&self, unit: PieceId, target: PieceId, spread: Spread) -> Vec<(PieceId, Model)> {
        let is_splash = matches!(spread.area, Area::Splash(_));
        let origin = if is_splash { spread.to } else { spread.from };
        let is_exposed = |id: PieceId, model: Model| {
            if is_splash {
                sight::joined(self.terrain(), origin, model)
            } else {
                self.sight(origin, model, Some(id)).verdict != Verdict::Blocked
            }
        };
        let mut caught: Vec<(PieceId, Model)> = self
            .on_table()
            .filter(|&(id, piece, _)| id != unit && id != target && piece.owner().is_some())
            .filter(|&(id, _, model)| spread.covers(model) && is_exposed(id, model))
            .map(|(id, _, model)| (id, model))
            .collect();
        caught.sort_by_key(|&(_, model)| origin.distance(model));
        caught
    }

    /// The roll that an attack makes against each other piece in its area that it can hit.
    pub(super) fn attacks_on_the_caught(&self, attack: &Attack) -> Vec<Attack> {
        let Some((spread, weapon)) = self.spread_of_attack(attack).zip(attack.weapon) else {
            return Vec::new();
        };
        let unit = attack.attacker;
        let roll_against = |(other, model): (PieceId, Model)| {
            let mut roll = self.weapon_attack(unit, other, weapon);
            if !matches!(spread.area, Area::Splash(_)) {
                roll = self.aimed(roll, (spread.from, model)).ok()?;
            }
            roll.cause = Cause::Caught;
            Some(roll).filter(Attack::can_hit)
        };
        let caught = self.caught(unit, attack.target, spread).into_iter();
        caught.filter_map(roll_against).collect()
    }

    /// The chosen target of an action, and then all others that its area catches and can change.
    pub(super) fn reached_by(
        &self,
        unit: PieceId,
        action: Action,
        target: PieceId,
    ) -> Vec<PieceId> {
        let mut reached = vec![target];
        if let Some(spread) = self.spread_of_action(unit, action, target) {
            let caught = self.caught(unit, target, spread).into_iter();
            let others = caught.map(|(other, _)| other);
            reached.extend(others.filter(|&other| self.takes(unit, action, other).is_ok()));
        }
        reached
    }
}
