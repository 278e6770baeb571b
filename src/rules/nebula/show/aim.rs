//! From a point under the pointer to the nearest legal move or placement.

use super::appearing::AppearAim;
use crate::engine::{Aim, AimAt, Aimed, Command, PieceId, Refusal, Shade};
use crate::geometry::movement::{Gait, Route};
use crate::geometry::{DVec2, Facing, Length, Model, Point};
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::paths::Paths;
use crate::rules::nebula::{Ask, Battle};

/// How near to a line that matters the pointer must be for the ghost to snap to it, in inches.
const SNAP: f64 = 0.35;
/// How far to one side of a line the ghost stands when it has snapped to it.
const HAIR: Length = Length::from_inches(0.02);

pub fn aim(battle: &Battle, at: &AimAt) -> Option<Box<dyn Aim>> {
    let battle = battle.clone();
    match battle.asking {
        Ask::Move { unit, budget } => {
            let start = battle[unit].model()?;
            let spent = battle
                .ground(unit)
                .follow(battle[unit].gait(), start.at, &at.so_far)
                .ok()?
                .cost;
            let turning = at
                .facing
                .map_or(Length::ZERO, |facing| start.turning_cost(facing));
            let from = at.so_far.last().map_or(start.at, |leg| leg.to);
            let paths = Paths::new(
                &battle,
                unit,
                from,
                (budget - spent - turning).max(Length::ZERO),
                at.descent,
            );
            Some(Box::new(MoveAim {
                battle,
                unit,
                so_far: at.so_far.clone(),
                facing: at.facing,
                paths,
            }))
        }
        Ask::Deploy { player, .. } => {
            let unit = battle
                .undeployed(player)
                .find(|&unit| Some(unit) == at.piece)?;
            let mut spots: Vec<Point> = battle.room_in_zone(unit).collect();
            // The ghost keeps the usual facing wherever it goes, unless that fits nowhere.
            let fits = |at: Point, facing| battle.check_deployment(unit, at, Some(facing)).is_ok();
            let usual = Some(battle.usual_facing(unit))
                .filter(|&usual| battle[unit].turns() && spots.iter().any(|&at| fits(at, usual)));
            let facing = at.facing.or(usual);
            if let Some(facing) = facing {
                spots.retain(|&at| fits(at, facing));
            }
            Some(Box::new(PlaceAim {
                battle,
                unit,
                facing,
                spots,
            }))
        }
        Ask::Turret(unit) => Some(Box::new(PlaceAim {
            spots: battle
                .free_turret_spots(unit)
                .into_iter()
                .filter(|&spot| battle.check_turret(unit, spot, at.facing).is_ok())
                .collect(),
            facing: at.facing,
            battle,
            unit,
        })),
        Ask::Smoke { unit, range } | Ask::Mine { unit, range, .. } => Some(Box::new(ThrowAim {
            from: battle[unit].model()?,
            battle,
            range,
        })),
        Ask::Teleport { .. } | Ask::Summon { .. } => {
            Some(Box::new(AppearAim::new(battle, at.facing)?))
        }
        _ => None,
    }
}

struct MoveAim {
    battle: Battle,
    unit: PieceId,
    so_far: Route,
    facing: Option<Facing>,
    paths: Paths,
}

impl Aim for MoveAim {
    fn shades(&self) -> Vec<Shade> {
        let safest = self.paths.safest();
        let boldest = self.paths.boldest();
        let all_safe = safest.is_some_and(|safest| std::ptr::eq(safest, boldest));
        let mut shades = Vec::new();
        if !all_safe {
            shades.push(Shade {
                area: boldest.area(),
                risky: true,
            });
        }
        if let Some(safest) = safest {
            shades.push(Shade {
                area: safest.area(),
                risky: false,
            });
        }
        shades
    }

    fn aim(&self, pointer: Point, snap: bool) -> Aimed {
        let wish = self
            .battle
            .ground(self.unit)
            .nearest_floor(pointer.vec())
            .unwrap_or(pointer);
        let snapped = if snap { self.snapped(wish) } else { None };
        if let Some(Ok(command)) = snapped.map(|at| self.move_to(at)) {
            return Aimed {
                command: Some(command),
                objection: None,
            };
        }
        match self.move_to(wish) {
            Ok(command) => Aimed {
                command: Some(command),
                objection: None,
            },
            Err(objection) => {
                let nearest = self.paths.boldest().nearest(wish, |at| self.has_room(at));
                Aimed {
                    command: nearest.and_then(|at| self.move_to(at).ok()),
                    objection: Some(objection),
                }
            }
        }
    }
}

impl MoveAim {
    /// The unit at a point, with the facing that was chosen, or else with the one that it has.
    fn model_at(&self, at: Point) -> Model {
        let model = self.battle[self.unit].model_at(at);
        model.turned_to(self.facing.unwrap_or(model.facing))
    }

    /// Whether the unit fits at a point that its search has reached.
    fn has_room(&self, at: Point) -> bool {
        if !self.battle[self.unit].turns() {
            return self.battle.occupant(self.unit, at).is_none();
        }
        let facing = self.model_at(at).facing;
        self.battle.may_stand_facing(self.unit, at, facing).is_ok()
    }

    fn move_to(&self, at: Point) -> Result<Command, Refusal> {
        if !self.battle[self.unit].turns() {
            self.battle.may_stand(self.unit, at)?;
        }
        let route = self
            .paths
            .route(at)
            .map_err(|excess| excess.map_or(Refusal::OutOfReach, |by| Refusal::TooFar { by }))?;
        let command =
            Command::Move(self.so_far.iter().copied().chain(route).collect()).facing(self.facing);
        self.battle.plan(&command).map(|_| command)
    }

    /// The nearest point to snap to: just within the objective's 1", just in or out of
    /// hand-to-hand, or just clear of a mine.
    fn snapped(&self, wish: Point) -> Option<Point> {
        let battle = &self.battle;
        let piece = &self.battle[self.unit];
        let own = self.model_at(wish);
        let house = battle.house();
        let enemies = battle.enemy_units_of(self.unit).map(|(_, _, enemy)| {
            if own.distance(enemy) <= house.hand_to_hand {
                (enemy, house.hand_to_hand - HAIR)
            } else {
                (enemy, house.hand_to_hand + HAIR)
            }
        });
        let mines = battle
            .mines()
            .filter(|_| piece.gait() == Gait::Walk)
            .map(|(_, _, mine)| (mine, house.mine_trigger + HAIR));
        let lines = battle
            .prizes()
            .into_iter()
            .map(|prize| (prize, HAND_TO_HAND - HAIR))
            .chain(enemies)
            .chain(mines);
        let nearest = lines.filter_map(|(model, distance): (Model, Length)| {
            let on_line = model.at_distance(own, distance)?;
            let away = on_line.distance(wish.plan());
            (away <= SNAP).then_some((away, on_line))
        });
        let (_, on_line) = nearest.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        battle
            .ground(self.unit)
            .nearest_floor(on_line.extend(wish.z.as_inches()))
    }
}

struct PlaceAim {
    battle: Battle,
    unit: PieceId,
    facing: Option<Facing>,
    /// Legal places to fall back on.
    spots: Vec<Point>,
}

impl Aim for PlaceAim {
    fn shades(&self) -> Vec<Shade> {
        Vec::new()
    }

    fn aim(&self, pointer: Point, _snap: bool) -> Aimed {
        let place = |at| {
            let piece = Some(self.unit);
            Command::Place { piece, at }.facing(self.facing)
        };
        let wish = self
            .battle
            .ground(self.unit)
            .nearest_floor(pointer.vec())
            .unwrap_or(pointer);
        let Err(objection) = self.battle.plan(&place(wish)) else {
            return Aimed {
                command: Some(place(wish)),
                objection: None,
            };
        };
        let away = |at: &Point| at.vec().distance(wish.vec());
        // The grid of spots alone would make the ghost jump along the zone's border.
        let (low, high) = self.battle.spawn_zone(self.unit);
        let body = self.battle[self.unit].card.body();
        let half = body
            .rim(wish.plan(), self.facing.unwrap_or_default())
            .half_extents();
        let border = self
            .battle
            .ground(self.unit)
            .floors(wish.plan().max(low + half).min(high - half));
        let border = border.filter(|&at| self.battle.plan(&place(at)).is_ok());
        let nearest = border
            .chain(self.spots.iter().copied())
            .min_by(|a, b| away(a).total_cmp(&away(b)));
        Aimed {
            command: nearest.map(place),
            objection: Some(objection).filter(|_| nearest.is_none_or(|at| away(&at) > SNAP)),
        }
    }
}

/// Aims smoke or a mine.
struct ThrowAim {
    battle: Battle,
    from: Model,
    range: Length,
}

impl Aim for ThrowAim {
    fn shades(&self) -> Vec<Shade> {
        Vec::new()
    }

    fn aim(&self, pointer: Point, _snap: bool) -> Aimed {
        let place = |at: DVec2| {
            let floor = self
                .battle
                .terrain()
                .ground(MARKER)
                .nearest_floor(at.extend(pointer.z.as_inches()));
            let at = floor
                .filter(|_| matches!(self.battle.asking, Ask::Mine { .. }))
                .unwrap_or(Point::near(at.extend(0.0)));
            Command::Place { piece: None, at }
        };
        let furthest = (self.range - Length::CONTACT).as_inches();
        let thrown = self
            .from
            .rim()
            .closest(pointer.plan())
            .move_towards(pointer.plan(), furthest);
        let on_table = thrown.clamp(DVec2::ZERO, self.battle.terrain().size());
        let mut commands = [pointer.plan(), on_table].into_iter().map(place);
        Aimed {
            command: commands.find(|command| self.battle.plan(command).is_ok()),
            objection: self.battle.plan(&place(pointer.plan())).err(),
        }
    }
}
