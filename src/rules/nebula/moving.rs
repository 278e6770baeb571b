//! Moves, and how free attacks, mines and falls interrupt them.

use serde::{Deserialize, Serialize};

use super::agenda::{Ask, Step};
use super::facing::Turn;
use super::mines::Waking;
use super::{Battle, Effect, Event};
use crate::content::is_default;
use crate::engine::{FollowsAgenda, PieceId, Refusal};
use crate::geometry::movement::{Gait, Leg, Stretch, Track};
use crate::geometry::{Facing, Length, Model, Point};

const MOST_LEGS: usize = 256;
/// How finely a track is searched for a legal spot, in inches.
pub(super) const BACK_STEP: f64 = 1.0 / 32.0;

/// A legal move, and what it will provoke.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub unit: PieceId,
    /// Its cost includes that of the turn.
    pub track: Track,
    pub turn: Option<Turn>,
    /// The enemies that get a free attack, in the order in which they strike.
    pub strikers: Vec<PieceId>,
}

/// A move under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    pub unit: PieceId,
    /// Where the unit paused. If something moves it from there, the rest of the move is lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting_at: Option<Point>,
    pub behind: Vec<Stretch>,
    pub ahead: Vec<Stretch>,
    /// The facing that the unit turns to once it has arrived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Facing>,
}

impl Battle {
    pub(super) fn check_move(
        &self,
        unit: PieceId,
        budget: Length,
        route: &[Leg],
    ) -> Result<Journey, Refusal> {
        self.check_move_facing(unit, budget, route, None)
    }

    /// Checks a move that may name its final facing.
    pub(super) fn check_move_facing(
        &self,
        unit: PieceId,
        budget: Length,
        route: &[Leg],
        facing: Option<Facing>,
    ) -> Result<Journey, Refusal> {
        self.check_turns(unit, facing)?;
        if route.len() > MOST_LEGS {
            return Err(Refusal::rule(format!(
                "a move may have at most {MOST_LEGS} legs"
            )));
        }
        let model = self.model_on_table(unit)?;
        let turns = self[unit].turns();
        if let Some(last) = route.last()
            && (!turns || facing.is_some())
        {
            self.may_stand_facing(unit, last.to, facing.unwrap_or(model.facing))?;
        }
        let track = self.ground(unit).follow(self[unit].gait(), model.at, route);
        let track = track.map_err(|obstacle| Refusal::rule(obstacle.explain(self.terrain())))?;
        if let Some(facing) = facing {
            return self.journey_facing(unit, route, track, facing, budget);
        }
        if track.cost > budget + Length::CONTACT {
            return Err(Refusal::TooFar {
                by: track.cost - budget,
            });
        }
        if turns {
            return self.journey_with_usual_facing(unit, route, track, budget);
        }
        Ok(self.journey(unit, track, None))
    }

    pub(super) fn journey(&self, unit: PieceId, track: Track, turn: Option<Turn>) -> Journey {
        let piece = &self[unit];
        let turned = turn
            .zip(track.end())
            .map(|(turn, end)| piece.model_at(end).turned_to(turn.facing));
        // Along a straight stretch the distance is greatest at an end.
        let leaves = |enemy: Model| {
            let carried = track
                .stretches
                .iter()
                .map(|stretch| piece.model_at(stretch.to));
            carried
                .chain(turned)
                .any(|model| model.distance(enemy) > self.house().hand_to_hand)
        };
        let mut strikers: Vec<PieceId> = self
            .guards(unit)
            .filter(|&(_, enemy)| leaves(enemy))
            .map(|(id, _)| id)
            .collect();
        strikers.sort_by_key(|&striker| self[striker].initiative());
        Journey {
            unit,
            track,
            turn,
            strikers,
        }
    }

    /// The enemies that would strike at a unit if it left them.
    pub(super) fn guards(&self, unit: PieceId) -> impl Iterator<Item = (PieceId, Model)> {
        let own = self[unit].model();
        self.enemy_units_of(unit)
            .filter(move |&(enemy, _, model)| {
                self.may_strike(enemy) && own.is_some_and(|own| self.in_hand_to_hand(own, model))
            })
            .map(|(id, _, model)| (id, model))
    }

    /// The mines that a move wakes if it gets that far, in order.
    pub(super) fn mines_on(&self, journey: &Journey) -> Vec<PieceId> {
        let mut mines = Vec::new();
        let stretches = journey.track.stretches.iter();
        let on_the_way = stretches.flat_map(|stretch| self.woken_by(journey.unit, stretch));
        let by_turning = journey
            .turn
            .zip(journey.track.end())
            .map(|(turn, end)| self.mines_beside(journey.unit, end, turn.facing));
        for mine in on_the_way
            .map(|waking| waking.mine)
            .chain(by_turning.into_iter().flatten())
        {
            if !mines.contains(&mine) {
                mines.push(mine);
            }
        }
        mines
    }

    fn woken_by(&self, unit: PieceId, stretch: &Stretch) -> Vec<Waking> {
        if self[unit].gait() == Gait::Fly {
            Vec::new()
        } else {
            self.woken(self[unit].model_at(stretch.from), stretch)
        }
    }

    /// The mines that a unit wakes by turning at a point, or by appearing there.
    pub(super) fn mines_beside(&self, unit: PieceId, at: Point, facing: Facing) -> Vec<PieceId> {
        let model = self[unit].model_at(at).turned_to(facing);
        self.mines()
            .filter(|&(_, _, mine)| {
                self[unit].gait() == Gait::Walk && mine.distance(model) < self.house().mine_trigger
            })
            .map(|(mine, ..)| mine)
            .collect()
    }

    pub(super) fn set_out(&mut self, journey: Journey) {
        self.events.push(Event::Moved {
            unit: journey.unit,
            cost: journey.track.cost,
            climbed: journey.track.climbed(),
        });
        self.then(self.reactions_to_move(journey.unit));
        self.travel(journey);
    }

    pub(super) fn travel(&mut self, journey: Journey) {
        let Journey {
            unit,
            track,
            turn,
            strikers,
        } = journey;
        let strikes = strikers.into_iter().map(|striker| Step::Strike {
            striker,
            mover: unit,
        });
        let walk = Walk {
            unit,
            waiting_at: self[unit].at,
            behind: Vec::new(),
            ahead: track.stretches,
            facing: turn.map(|turn| turn.facing),
        };
        self.then(strikes.chain([Step::Walk(walk)]));
    }

    /// Moves a unit on as far as the end of its track, the next mine or the next dangerous fall.
    pub(super) fn walk(&mut self, mut walk: Walk) {
        let unit = walk.unit;
        if self[unit].at.is_none() {
            return;
        }
        let Some(first) = walk.ahead.first() else {
            return;
        };
        if walk.waiting_at.is_some_and(|at| Some(at) != self[unit].at) {
            return self.events.push(Event::Stopped(unit));
        }

        let mut points = vec![first.from];
        let mut mines = Vec::new();
        let mut fall = None;
        while mines.is_empty() && fall.is_none() && !walk.ahead.is_empty() {
            let mut stretch = walk.ahead.remove(0);
            let woken = self.woken_by(unit, &stretch);
            if let Some(&Waking { share, .. }) = woken.first() {
                let simultaneous = woken.iter().filter(|waking| waking.share <= share + 1e-6);
                mines.extend(simultaneous.map(|waking| waking.mine));
                let rest = Stretch {
                    from: stretch.at(share),
                    ..stretch
                };
                stretch.to = rest.from;
                walk.ahead.insert(0, rest);
            }
            points.push(stretch.to);
            walk.behind.push(stretch);
            fall = self.finished_fall(&walk).filter(|_| mines.is_empty());
        }
        self[unit].at = points.last().copied();
        self.events.push(Event::Travelled { unit, points });
        // Something may have come in the way of the turn while the move was interrupted.
        if walk.ahead.is_empty()
            && let Some((facing, at)) = walk.facing.zip(self[unit].at)
            && self.may_stand_facing(unit, at, facing).is_ok()
        {
            mines = self.mines_beside(unit, at, facing);
            self[unit].facing = facing;
            self.events.push(Event::Turned { unit, facing });
        }

        let stuns = |battle: &Self| {
            battle[unit]
                .conditions
                .iter()
                .filter(|condition| condition.effect == Effect::Stun)
                .count()
        };
        let stuns_before = stuns(self);
        self.explode(mines);
        if self[unit].at.is_none() {
            return;
        }

        // Between commands no model is anywhere that it could not stay, such as the very foot of a
        // wall.
        let back = self.way_back(unit, &walk.behind);
        let landing = fall.and_then(|_| self.way_to_legal_spot(unit, walk.ahead.iter().copied()));
        self[unit].at = landing.as_ref().unwrap_or(&back).last().copied();
        if stuns(self) > stuns_before {
            self.events.extend([
                Event::Stopped(unit),
                Event::Travelled { unit, points: back },
            ]);
        } else if !walk.ahead.is_empty() {
            self.then([Step::Walk(Walk {
                waiting_at: self[unit].at,
                ..walk
            })]);
        }
        if let Some(height) = fall {
            self.ask(Ask::Fall { unit, height });
        }
    }

    /// The way back along a track to the latest point at which the unit may stand. The track's
    /// start is always such a point.
    fn way_back(&self, unit: PieceId, behind: &[Stretch]) -> Vec<Point> {
        let backwards = behind.iter().rev().map(|&stretch| Stretch {
            from: stretch.to,
            to: stretch.from,
            ..stretch
        });
        self.way_to_legal_spot(unit, backwards)
            .unwrap_or_else(|| behind.iter().take(1).map(|stretch| stretch.from).collect())
    }

    /// The corners of a track as far as its first point at which the unit may stand.
    fn way_to_legal_spot(
        &self,
        unit: PieceId,
        stretches: impl Iterator<Item = Stretch>,
    ) -> Option<Vec<Point>> {
        let mut corners = Vec::new();
        for stretch in stretches {
            corners.push(stretch.from);
            let steps = (stretch.length().as_inches() / BACK_STEP).ceil().max(1.0) as u32;
            let mut points = (0..=steps).map(|step| stretch.at(f64::from(step) / f64::from(steps)));
            if let Some(at) = points.find(|&at| self.may_stand(unit, at).is_ok()) {
                corners.push(at);
                return Some(corners);
            }
        }
        None
    }
}
