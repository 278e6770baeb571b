//! What a mission asks of each unit. A side's units share the errands out, each to the one that
//! pays most for the shortest walk.

use crate::content::Task;
use crate::engine::{PieceId, Player};
use crate::geometry::{DVec2, Model, Point};
use crate::rules::nebula::Battle;
use crate::rules::nebula::field::MARKER;

/// The inches that are added to every walk, so that a near errand is not chosen for nearness alone.
const FIRST_STEPS: f64 = 6.0;

/// Where an errand leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// To within 1" of an objective or a cargo token.
    Prize(Model),
    /// Into the zone of this index.
    Zone(usize),
    /// Into range of an enemy.
    Quarry(Model),
    /// Out of harm's way, in the zone of this index.
    Shelter(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub to: Destination,
    /// Roughly the mission's points that depend on it.
    pub stake: f64,
    /// How much of the stake is left for each further unit that goes.
    share_left: f64,
}

impl Errand {
    fn new(to: Destination, stake: f64, share_left: f64) -> Self {
        Self {
            to,
            stake,
            share_left,
        }
    }

    /// A unit's errand. It has none under the rulebook's mission, with its one objective.
    pub fn of(battle: &Battle, unit: PieceId) -> Option<Self> {
        if battle.goals().is_empty() && battle.objectives().len() == 1 {
            return None;
        }
        let player = battle.player_of(unit);
        let shared = shared_errands(battle, player);
        let mut free: Vec<Runner> = battle
            .side_units(player)
            .map(|(id, _, model)| Runner::new(battle, id, model, &shared))
            .collect();
        let mut taken: Vec<Destination> = Vec::new();
        loop {
            let choices = free.iter().enumerate().flat_map(|(place, runner)| {
                runner.choices.iter().map(move |choice| (place, choice))
            });
            let (place, &(errand, _)) = super::best(choices, |&(_, &(errand, walk))| {
                let others = taken.iter().filter(|&&to| to == errand.to).count();
                errand.stake * errand.share_left.powi(others as i32) / (walk + FIRST_STEPS)
            })?;
            if free.remove(place).unit == unit {
                return Some(errand);
            }
            taken.push(errand.to);
        }
    }
}

/// A unit that has no errand yet.
struct Runner {
    unit: PieceId,
    /// Each errand that it might run, and its straight distance in inches.
    choices: Vec<(Errand, f64)>,
}

impl Runner {
    fn new(battle: &Battle, unit: PieceId, model: Model, shared: &[Errand]) -> Self {
        let player = battle.player_of(unit);
        let mut errands = Vec::new();
        let mut is_bound = false;
        for (_, goal) in battle.errands(unit) {
            is_bound |= goal.task != Task::Reach;
            let stake = 1.5 * f64::from(goal.points);
            for zone in battle.zones_for(goal, player) {
                errands.push(Errand::new(Destination::Zone(zone), stake, 1.0));
            }
        }
        let has_friends = battle.side_units(player).count() > 1;
        if !is_bound && has_friends && must_survive(battle, unit) {
            let shelter = Destination::Shelter(battle.zone_of(player));
            errands = vec![Errand::new(shelter, 1.0, 1.0)];
        } else if !is_bound {
            errands.extend(shared);
        }

        let here = model.at.plan();
        let walk = |to: Destination| match to {
            Destination::Prize(there) | Destination::Quarry(there) => {
                here.distance(there.at.plan())
            }
            Destination::Zone(zone) | Destination::Shelter(zone) => {
                let (low, high) = battle.field().zone(zone);
                here.distance(here.clamp(low, high))
            }
        };
        let choices = errands.into_iter().map(|errand| (errand, walk(errand.to)));
        Self {
            unit,
            choices: choices.collect(),
        }
    }
}

/// Whether a leader is worth more alive than in the fight. A wounded one always is.
fn must_survive(battle: &Battle, unit: PieceId) -> bool {
    let player = battle.player_of(unit);
    let stakes =
        battle.points_for(player, Task::Protect) + battle.points_against(player, Task::Hunt);
    let hunts_too = battle.points_for(player, Task::Hunt) > 0;
    stakes > 0 && battle.leader(player) == Some(unit) && (!hunts_too || battle[unit].damage > 0)
}

/// The errands that any unit of a side may run: to score, and to keep the enemy from scoring.
fn shared_errands(battle: &Battle, player: Player) -> Vec<Errand> {
    let at_stake = |task| {
        let own = battle.points_for(player, task);
        f64::from(own.max(battle.points_against(player, task)))
    };
    let mut errands = Vec::new();
    // An objective scores again every round.
    let holding = if battle.goals().is_empty() {
        2.5
    } else {
        2.5 * at_stake(Task::Hold)
    };
    for objective in battle.objectives() {
        errands.push(Errand::new(Destination::Prize(objective), holding, 0.4));
    }
    for (_, token) in battle.lying_cargo() {
        let stake = 1.5 * at_stake(Task::Carry);
        errands.push(Errand::new(Destination::Prize(token), stake, 0.4));
    }
    for (enemy, piece, model) in battle.on_table() {
        if piece.is_unit() && battle.is_enemy(player, piece) {
            let stake = 0.3 + 0.8 * bounty(battle, enemy, player);
            errands.push(Errand::new(Destination::Quarry(model), stake, 0.8));
        }
    }
    errands
}

/// The mission's points that a player gains or saves by destroying an enemy unit.
pub fn bounty(battle: &Battle, unit: PieceId, player: Player) -> f64 {
    if battle.goals().is_empty()
        || !battle[unit].is_unit()
        || battle[unit].summoned && !battle.is_carrying(unit)
    {
        return 0.0;
    }
    let owner = battle.player_of(unit);
    let mut points = battle.points_for(player, Task::Destroy);
    if battle.leader(owner) == Some(unit) {
        points += battle.points_for(player, Task::Hunt) + battle.points_for(owner, Task::Protect);
    }
    points += battle.errands(unit).map(|(_, it)| it.points).sum::<u16>();
    points.into()
}

/// What a unit is deployed across from. A squad's units take the prizes in turn, from the nearest.
/// A zone that a goal names counts as one, both for those who must reach it and for their enemies.
pub fn landmark(battle: &Battle, unit: PieceId) -> Model {
    let player = battle.player_of(unit);
    let (low, high) = battle.spawn_zone(unit);
    let home = low.midpoint(high);
    let forward = battle.terrain().size() / 2.0 - home;
    let mut prizes = battle.prizes();
    let named = battle.goals().iter().filter_map(|goal| goal.zone.as_ref());
    for zone in named.filter_map(|name| battle.field().zone_named(name)) {
        let (low, high) = battle.field().zone(zone);
        prizes.push(MARKER.at(Point::near(low.midpoint(high).extend(0.0))));
    }
    let place = |at: DVec2| [at.distance(home), forward.perp_dot(at - home)].map(|it| it.round());
    prizes.sort_by(|a, b| {
        let [a, b] = [a, b].map(|prize| place(prize.at.plan()));
        a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
    });
    let placed = battle.units(player).count();
    match prizes.get(placed % prizes.len().max(1)) {
        Some(&prize) => prize,
        None => battle.field().objective(),
    }
}
