//! From a point under the pointer to the nearest spot where a unit may teleport or be summoned.

use std::sync::Arc;

use crate::engine::{Aim, Aimed, Command, Shade};
use crate::geometry::movement::Ground;
use crate::geometry::{Facing, Length, Model, Point};
use crate::rules::nebula::{Ask, Battle};

/// The inches between the spots that are tried, on the way back from the pointer to the unit.
const STEP: f64 = 0.125;

/// The most spots that are tried, so that a long range costs no more than a short one.
const MOST_STEPS: u8 = 48;

pub struct AppearAim {
    battle: Battle,
    from: Model,
    /// How far from the centre of `from` the centre of the new model may be, at most.
    furthest: f64,
    ground: Arc<Ground>,
    facing: Option<Facing>,
}

impl AppearAim {
    pub fn new(battle: Battle, facing: Option<Facing>) -> Option<Self> {
        let (from, body, furthest) = match battle.asking {
            Ask::Teleport { unit, range } => {
                let from = battle[unit].model()?;
                (from, from.body, range.as_inches())
            }
            Ask::Summon { unit, card, range } => {
                let from = battle.summoning_from(unit)?;
                let body = battle[unit].card.summoned(card)?.body();
                let radii = from.body.radius() + body.radius();
                (from, body, (range - Length::CONTACT).as_inches() + radii)
            }
            _ => return None,
        };
        Some(Self {
            ground: battle.terrain().ground(body),
            battle,
            from,
            furthest,
            facing,
        })
    }

    fn place(&self, at: Point) -> Command {
        Command::Place { piece: None, at }.facing(self.facing)
    }

    /// The legal spot that is nearest to a wish, on the straight way back to the unit.
    fn short_of(&self, wish: Point) -> Option<Command> {
        let home = self.from.at.plan();
        let start = home.move_towards(wish.plan(), self.furthest);
        let steps = (0..MOST_STEPS).map(|step| start.move_towards(home, f64::from(step) * STEP));
        steps
            .filter_map(|at| self.ground.nearest_floor(at.extend(wish.z.as_inches())))
            .map(|at| self.place(at))
            .find(|command| self.battle.plan(command).is_ok())
    }
}

impl Aim for AppearAim {
    fn shades(&self) -> Vec<Shade> {
        Vec::new()
    }

    fn aim(&self, pointer: Point, _snap: bool) -> Aimed {
        let wish = self.ground.nearest_floor(pointer.vec()).unwrap_or(pointer);
        let objection = self.battle.plan(&self.place(wish)).err();
        let command = match objection {
            None => Some(self.place(wish)),
            Some(_) => self.short_of(wish),
        };
        Aimed { command, objection }
    }
}
