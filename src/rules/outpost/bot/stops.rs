//! Choosing where a move ends: every stop is weighed roughly, and the best few are looked at
//! closely.

use super::worth::harm;
use crate::engine::{Command, PieceId};
use crate::geometry::DVec2;
use crate::rules::outpost::layout::{Features, Post};
use crate::rules::outpost::moving::{Stop, Walk};
use crate::rules::outpost::{Battle, Deed};

/// A stop, as the unit would stand at it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub post: Post,
    pub terrain: Features,
    stop: Stop,
}

/// A place to make for, and how near to it is near enough.
#[derive(Clone, Copy)]
pub struct Goal {
    pub post: Post,
    pub near: f64,
}

impl Goal {
    /// Measures how much further a unit has to go from a spot, allowing for terrain.
    pub fn distance(self, battle: &Battle, unit: PieceId) -> impl Fn(&Spot) -> f64 {
        let heavy = battle.kind(unit).is_heavy();
        let guide = battle.layout().guide(self.post.at, heavy);
        move |spot| {
            let straight = (spot.post.gap(&self.post) - self.near).max(0.0);
            let detour = guide.ways[spot.stop.cell].map_or(0.0, |way| {
                (f64::from(way.cost) - spot.post.at.distance(self.post.at)).max(0.0)
            });
            straight + 0.8 * detour * (straight / 2.0).min(1.0)
        }
    }
}

/// Ten places in a ring around a post, where the unit's base would be `gap` away from it.
pub fn about(post: Post, unit: Post, gap: f64) -> impl Iterator<Item = DVec2> {
    let towards = (unit.at - post.at).normalize_or(DVec2::X) * (post.radius + unit.radius + gap);
    (0..10).map(move |turn| {
        post.at + DVec2::from_angle(f64::from(turn) * std::f64::consts::TAU / 10.0).rotate(towards)
    })
}

/// One unit that is about to move.
pub struct Mover<'a> {
    battle: &'a Battle,
    unit: PieceId,
    pub walk: Walk,
    /// Every piece on the table.
    pub posts: Vec<(PieceId, Post)>,
}

impl<'a> Mover<'a> {
    /// How much more a closer look may find in a stop than the rough one did.
    const SURPRISE: f64 = 3.0;
    /// Stops that are nearer together than this are much alike.
    const ALIKE: f64 = 1.5;
    /// A unit does not move for less than this.
    const TRIFLE: f64 = 0.1;

    pub fn new(battle: &'a Battle, unit: PieceId) -> Option<Self> {
        Some(Self {
            battle,
            unit,
            walk: battle.walk(unit)?,
            posts: battle.posts(),
        })
    }

    fn spot(&self, stop: Stop) -> Spot {
        let layout = self.battle.layout();
        let (post, terrain) = layout.shifted(self.walk.from, stop.at, stop.cell);
        Spot {
            post,
            terrain,
            stop,
        }
    }

    /// The stops with their values, less the risk of Hazardous terrain. The best comes first.
    fn ranked(&self, stops: Vec<Stop>, value: impl Fn(&Spot) -> f64) -> Vec<(f64, Stop)> {
        let hazard_cost = harm(self.battle, self.unit, 1.0 / 3.0);
        let player = self.battle.owner(self.unit);
        let rank = |stop: Stop| {
            let spot = self.spot(stop);
            let rolls = u8::from(stop.risky) + u8::from(spot.terrain.hazardous);
            let cost = hazard_cost * f64::from(rolls) + self.battle.tie_break(player, stop.at);
            (value(&spot) - cost, stop)
        };
        let mut ranked: Vec<_> = stops.into_iter().map(rank).collect();
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        ranked
    }

    /// The unit at a stop, at the true height, if there is room for it.
    fn standing_at(&self, stop: Stop) -> Option<Spot> {
        let post = self.battle.footing(self.unit, stop.at, &self.posts).ok()?;
        Some(Spot {
            post,
            ..self.spot(stop)
        })
    }

    fn legal_move(&self, to: DVec2) -> Option<Command> {
        let command = self.walk.to_stop(to);
        command.filter(|command| self.battle.plan(command).is_ok())
    }

    /// The move to the stop of the most value, if that is better than staying.
    pub fn best_at_a_glance(
        &self,
        stops: Vec<Stop>,
        value: impl Fn(&Spot) -> f64,
    ) -> Option<Command> {
        let stay = value(&self.spot(self.walk.here())) + Self::TRIFLE;
        self.ranked(stops, value)
            .into_iter()
            .take_while(|&(rough, _)| rough > stay)
            .filter_map(|(_, stop)| self.standing_at(stop))
            .find_map(|spot| self.legal_move(spot.stop.at))
    }

    /// The best move, or else staying. `amend` says what a closer look adds to a stop's `rough`
    /// value, and at most `looks` stops get one.
    pub fn best(
        &self,
        stops: Vec<Stop>,
        looks: usize,
        rough: impl Fn(&Spot) -> f64,
        amend: impl Fn(&Spot) -> f64,
    ) -> Command {
        let here = self.walk.here();
        let (rough_stay, _) = self.ranked(vec![here], &rough)[0];
        let stay = rough_stay + amend(&self.spot(here)) + Self::TRIFLE;

        let mut looked: Vec<(f64, DVec2)> = Vec::new();
        for (rough, stop) in self.ranked(stops, rough) {
            let best = looked.iter().map(|&(value, _)| value).fold(stay, f64::max);
            if looked.len() == looks || best >= rough + Self::SURPRISE {
                break;
            }
            // After the first few, it looks further afield.
            let is_new = looked.len() < looks / 2
                || looked
                    .iter()
                    .all(|(_, at)| at.distance(stop.at) > Self::ALIKE);
            if is_new && let Some(spot) = self.standing_at(stop) {
                looked.push((rough + amend(&spot), spot.post.at));
            }
        }

        looked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        looked
            .into_iter()
            .take_while(|&(value, _)| value > stay)
            .find_map(|(_, at)| self.legal_move(at))
            .unwrap_or(Deed::Wait.command(None))
    }
}
