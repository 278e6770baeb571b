//! Writing a board: each unit in turn takes the pair of orders that is worth most.

use super::fire::Force;
use crate::engine::{Chance, Order, OrderLine, Player};
use crate::geometry::DVec2;
use crate::rules::fireteam::agenda::TURNS;
use crate::rules::fireteam::card::Trait;
use crate::rules::fireteam::ground::cover;
use crate::rules::fireteam::{Battle, Duty, Nerve, UnitId};

/// How many pieces of cover near a unit it considers, besides those that score.
const SHELTERS: usize = 2;

pub struct Mood {
    /// What one point of score is worth, as a share of the platoon's points.
    greed: f64,
    /// The share of the enemy's fire that a unit expects to draw.
    caution: f64,
    /// By how much each piece's appeal is off, in turn.
    whims: [f64; 7],
}

impl Mood {
    pub const USUAL: Self = Self { greed: 0.05, caution: 0.15, whims: [1.0; 7] };

    pub fn random(chance: &mut Chance) -> Self {
        let mut factor = |spread: f64| spread.powf(2.0 * chance.share() - 1.0);
        let (greed, caution) = (Self::USUAL.greed * factor(3.0), Self::USUAL.caution * factor(3.0));
        Self { greed, caution, whims: [(); 7].map(|()| factor(1.6)) }
    }
}

struct Scheme {
    orders: [Order; 2],
    worth: f64,
    /// The part of that which is shooting.
    fire: f64,
    piece: Option<u16>,
}

struct Planner<'a> {
    battle: &'a Battle,
    mood: &'a Mood,
    enemies: Vec<Force>,
    /// What one point of score is worth.
    point: f64,
    /// The pieces that its units are bound for.
    claims: Vec<u16>,
}

pub fn write(battle: &Battle, player: Player, mood: &Mood) -> Vec<OrderLine> {
    let enemies = battle.units(player.other()).filter_map(|unit| Force::of(battle, unit)).collect();
    let point = mood.greed * f64::from(battle.sides[player].platoon.points().max(100));
    let mut planner = Planner { battle, mood, enemies, point, claims: Vec::new() };
    // Whoever is nearest to a scoring piece chooses first.
    let away = |unit: UnitId| {
        let at = battle.head(unit).map_or(DVec2::MAX, |head| head.1.at.plan());
        battle.scoring_pieces().filter_map(|it| Some(battle.footprint(it)?.closest(at).distance(at))).fold(f64::MAX, f64::min)
    };
    let mut units: Vec<UnitId> = battle.units(player).collect();
    units.sort_by(|&a, &b| away(a).total_cmp(&away(b)));
    let mut schemes: Vec<(UnitId, Scheme)> = units.into_iter().map(|unit| (unit, planner.choose(unit))).collect();
    schemes.sort_by(|a, b| b.1.fire.total_cmp(&a.1.fire));
    let lines = schemes.into_iter().map(|(unit, scheme)| OrderLine { unit: Some(unit.1), orders: scheme.orders.into() });
    lines.chain(std::iter::repeat_n(OrderLine::default(), battle.sides[player].blanks.into())).collect()
}

impl Planner<'_> {
    fn choose(&mut self, unit: UnitId) -> Scheme {
        let battle = self.battle;
        let Some(own) = Force::of(battle, unit) else {
            let first = if battle.is_able(unit, Duty::Disembark).is_ok() { Duty::Disembark } else { Duty::Hold };
            return Scheme { orders: [first, Duty::Fire].map(Duty::plain), worth: 0.0, fire: 0.0, piece: None };
        };
        let mut schemes = vec![self.stay(unit, &own)];
        let mut shelters: Vec<(f64, u16)> = (1..)
            .zip(battle.map.file.terrain.iter().zip(battle.map.terrain.footprints().iter()))
            .filter(|(_, (piece, _))| cover(piece) != [0; 2] || battle.scoring_pieces().next().is_none())
            .map(|(number, (_, footprint))| (footprint.heart.distance(own.at - battle.homeward(unit.0) * 4.0), number))
            .collect();
        shelters.sort_by(|a, b| a.0.total_cmp(&b.0));
        for piece in battle.scoring_pieces().chain(shelters.into_iter().take(SHELTERS).map(|it| it.1)) {
            schemes.extend(self.journeys(unit, &own, piece).into_iter().flatten());
        }
        let best = schemes.into_iter().reduce(|best, next| if next.worth > best.worth { next } else { best });
        let best = best.unwrap_or_else(|| self.stay(unit, &own));
        self.claims.extend(best.piece);
        best
    }

    fn stay(&self, unit: UnitId, own: &Force) -> Scheme {
        let battle = self.battle;
        let holds = |&piece: &u16| battle.models(unit).any(|(_, model)| battle.touches(model, piece));
        let (piece, (combat, fire)) = (battle.scoring_pieces().find(holds), self.combat(unit, own));
        let room = |&into: &_| battle[UnitId(unit.0, into)].members.len() < crate::rules::fireteam::state::LARGEST_TEAM;
        let raise = battle.partners(unit, Duty::Raise).find(room).filter(|_| battle.is_able(unit, Duty::Raise).is_ok());
        let raised = if raise.is_some() { 6.0 * f64::from(battle.sides[unit.0].kills.min(2)) } else { 0.0 };
        let other = raise.map_or(Duty::Hold.plain(), |into| Duty::Raise.with(into));
        let worth = fire + raised + piece.map_or(0.0, |piece| self.ground(piece, 0.0)) - self.danger(own);
        // A pinned unit loses its first order.
        Scheme { orders: [other, combat], worth, fire, piece }
    }

    /// Moving and shooting in either order, and moving twice.
    fn journeys(&self, unit: UnitId, own: &Force, piece: u16) -> Option<Vec<Scheme>> {
        let (battle, index) = (self.battle, usize::from(piece) - 1);
        let (leader, heart) = (battle.leader(unit)?, battle.footprint(piece)?.heart);
        let (field, pace) = (battle.land(leader).field(index), battle.pace(leader).as_inches().max(0.1));
        let walk = |from: DVec2| field.advance(from, pace).map(|(at, rest)| (Duty::Move, at, rest));
        let range = battle.traits(unit).find_map(|it| if let Trait::Teleporter(range) = it.1 { Some(range.as_inches()) } else { None });
        let leg = |from: DVec2| {
            let jump = range.and_then(|range| field.advance(from.move_towards(heart, range), 0.5));
            let ways = walk(from).into_iter().chain(jump.map(|(at, rest)| (Duty::Teleport, at, rest)));
            ways.reduce(|best, next| if next.2 < best.2 { next } else { best })
        };
        let (first, at, rest) = leg(own.at)?;
        let (second, end, last) = leg(at)?;
        let (there, far) = (own.moved(battle, at), own.moved(battle, end));
        let standing = |force: &Force, rest: f64| self.ground(piece, (rest - 0.8).max(0.0) / pace) - self.danger(force);
        let scheme = |orders, fire: f64, standing: f64| Scheme { orders, worth: fire + standing, fire, piece: Some(piece) };
        let (go, halfway) = (first.at(piece), standing(&there, rest));
        if battle[unit].nerve != Nerve::Steady {
            return Some(vec![scheme([Duty::Hold.plain(), go], 0.0, halfway)]);
        }
        let ((before, early), (after, late)) = (self.combat(unit, own), self.combat(unit, &there));
        Some(vec![
            scheme([go, after], late, halfway),
            scheme([before, go], early, halfway),
            scheme([go, second.at(piece)], 0.0, standing(&far, last)),
        ])
    }

    /// Its best combat order from where it is.
    fn combat(&self, unit: UnitId, own: &Force) -> (Order, f64) {
        let battle = self.battle;
        let fire = self.enemies.iter().map(|enemy| own.fire(own.at, enemy, battle)).fold(0.0, f64::max);
        let shelling = battle.gunner(unit).and_then(|gunner| {
            let weapon = &battle.profile(gunner).weapon;
            let caught = |piece: u16, player: Player| {
                battle.units(player).filter(|&it| battle.models(it).any(|it| battle.touches(it.1, piece))).count() as f64
            };
            let pieces = battle.scoring_pieces().filter(|piece| !self.claims.contains(piece));
            let worths = pieces.map(|it| (it, caught(it, unit.0.other()) - 1.5 * caught(it, unit.0)));
            let (piece, units) = worths.max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((Duty::Barrage.at(piece), 5.0 * units * f64::from(weapon.rate)))
        });
        let direct = (if fire > 1.0 { Duty::Fire } else { Duty::Overwatch }.plain(), fire);
        shelling.filter(|shelling| shelling.1 > fire).unwrap_or(direct)
    }

    /// Of ending the turn so many moves from a piece.
    fn ground(&self, piece: u16, moves: f64) -> f64 {
        let battle = self.battle;
        if !battle.scoring_pieces().any(|it| it == piece) {
            return 0.0;
        }
        let later = (f64::from(TURNS - battle.turn.min(TURNS)).min(3.0) - moves / 1.5).max(0.02 / (1.0 + moves));
        let share = 1.0 / (1.0 + self.claims.iter().filter(|&&it| it == piece).count() as f64).powf(1.3);
        self.point * share * self.mood.whims[usize::from(piece) % 7] * (f64::from(u8::from(moves == 0.0)) + 0.6 * later)
    }

    fn danger(&self, own: &Force) -> f64 {
        self.mood.caution * self.enemies.iter().map(|enemy| enemy.fire(enemy.at, own, self.battle)).sum::<f64>()
    }
}
