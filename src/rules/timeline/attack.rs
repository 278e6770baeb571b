//! Attacks: whom one may be made on, its dice, and what they come to.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agenda::{Moment, Step};
use super::card::Weapon;
use super::order::SETBACK;
use super::{Battle, Effect, Event, Status, Upgrade, sight};
use crate::content::{Board, Footing};
use crate::engine::{MOST_DICE, Odds, PieceId, Refusal};
use crate::geometry::Hex;

const USUAL_NEED: i32 = 4;
/// This face or more always hits, and is a critical.
pub const CRITICAL: u8 = 9;
/// An attack that deals a fractured unit this much deals as much again.
pub const FRACTURE: u8 = 3;
/// For defeating a Garrison, or for rescuing one.
pub const GARRISON_VP: u8 = 2;

/// An attack. Once it is declared, only Responses change its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub unit: PieceId,
    pub weapon: Arc<Weapon>,
    pub target: PieceId,
    /// The other pieces in a blast.
    pub besides: Vec<PieceId>,
    pub modifiers: Vec<(Why, Effect)>,
    pub disarmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    LowerTarget,
    HigherTarget,
    OwnFooting,
    TargetFooting,
    Upgrade,
    Ability,
    Boon,
    Response,
}

/// What so many hits do to one target.
#[derive(Clone, Copy, Debug, Default)]
struct Wound {
    amount: u8,
    guarded: u8,
    shielded: u8,
    fractured: bool,
}

/// What levels, water and debris do to an attack from one hex on another.
pub fn ground(board: &Board, ends: [Hex; 2]) -> impl Iterator<Item = (Why, Effect)> {
    let [from, to] = ends.map(|hex| board.cell(hex).unwrap_or_default());
    let [own, other] =
        [from, to].map(|cell| matches!(cell.footing, Footing::Water | Footing::Debris));
    let all = [
        (to.level < from.level, Why::LowerTarget, 1),
        (to.level > from.level, Why::HigherTarget, -1),
        (own, Why::OwnFooting, -1),
        (other, Why::TargetFooting, -1),
    ];
    all.into_iter()
        .filter(|&(applies, ..)| applies)
        .map(|(_, why, by)| (why, Effect::Accuracy(by)))
}

/// The chance of each amount of damage. `damage` says what a number of hits deals, with a critical
/// among them or without.
pub fn odds_of(dice: u8, needs: u8, disarmed: bool, damage: impl Fn(u8, bool) -> u8) -> Odds {
    let hit = f64::from(11 - needs) / 10.0;
    let (hit, critical) = if disarmed {
        (hit * hit, 0.0)
    } else {
        (hit, f64::from(11 - CRITICAL) / 10.0)
    };
    let Odds(hit_chances) = Odds::of_dice(dice, hit);
    let mut odds = Vec::new();
    for (hits, chance) in (0..).zip(hit_chances) {
        let plain = (1.0 - critical / hit).powi(hits.into());
        let outcomes = [(false, plain), (true, 1.0 - plain)];
        for (with_critical, share) in outcomes.into_iter().filter(|&(_, share)| share > 0.0) {
            let amount = usize::from(damage(hits, with_critical));
            odds.resize(odds.len().max(amount + 1), 0.0);
            odds[amount] += chance * share;
        }
    }
    Odds(odds)
}

/// The lowest face that hits, at this Accuracy.
pub fn needs(accuracy: i32) -> u8 {
    (USUAL_NEED - accuracy).clamp(2, CRITICAL.into()) as u8
}

impl Weapon {
    /// The damage that the weapon's critical adds, which nothing cancels.
    pub fn critical_damage(&self) -> u8 {
        self.critical
            .iter()
            .map(|effect| {
                if let Effect::Damage(amount) = effect {
                    *amount
                } else {
                    0
                }
            })
            .sum()
    }
}

impl Attack {
    fn total(&self, of: fn(Effect) -> Option<i32>) -> i32 {
        self.modifiers
            .iter()
            .filter_map(|&(_, effect)| of(effect))
            .sum()
    }

    pub fn dice(&self) -> u8 {
        let more = self.total(|effect| {
            if let Effect::Dice(by) = effect {
                Some(by.into())
            } else {
                None
            }
        });
        (i32::from(self.weapon.strength) + more).clamp(1, MOST_DICE.into()) as u8
    }

    pub fn needs(&self) -> u8 {
        needs(self.total(|effect| {
            if let Effect::Accuracy(by) = effect {
                Some(by.into())
            } else {
                None
            }
        }))
    }

    pub fn targets(&self) -> impl Iterator<Item = PieceId> {
        [self.target]
            .into_iter()
            .chain(self.besides.iter().copied())
    }
}

impl Battle {
    /// Whether a unit, from a hex, has an enemy within a range and in sight.
    pub(super) fn can_reach(
        &self,
        unit: PieceId,
        from: Hex,
        target: PieceId,
        range: u8,
    ) -> Result<Hex, Refusal> {
        let foe = self[unit].owner.other();
        let (_, to) = self
            .forces(foe)
            .find(|&(id, _)| id == target)
            .ok_or(Refusal::rule("that is no enemy on the board"))?;
        if from.distance(to) > range.into() {
            return Err(Refusal::HexesAway {
                distance: from.distance(to),
                range: range.into(),
            });
        }
        let hidden = |hex: Hex| Refusal::Hidden {
            by: vec![hex.to_string()],
        };
        sight::sees(self.board(), [from, to], |hex| {
            self.machines(foe).any(|(_, at)| at == hex)
        })
        .map_err(hidden)?;
        Ok(to)
    }

    /// The attack that a unit would make from a hex.
    pub(super) fn plan_attack(
        &self,
        unit: PieceId,
        from: Hex,
        weapon: &Arc<Weapon>,
        target: PieceId,
    ) -> Result<Attack, Refusal> {
        let to = self.can_reach(unit, from, target, weapon.range)?;
        let own = &self[unit];
        let beside = self
            .forces(own.owner.other())
            .filter(|&(_, hex)| weapon.blast && hex.distance(to) == 1);
        let besides: Vec<PieceId> = beside.map(|(id, _)| id).collect();
        let mut engagers = self.engagers(unit, from).peekable();
        let included =
            engagers.peek().is_none() || engagers.any(|id| id == target || besides.contains(&id));
        Refusal::unless(
            included,
            "it is engaged, so its attack must include an engaged enemy",
        )?;

        let boons = self
            .turn
            .iter()
            .filter(|turn| turn.unit == unit)
            .flat_map(|turn| &turn.boons);
        let given = own
            .machine()
            .lasting()
            .map(|effect| (Why::Ability, effect))
            .chain(boons.map(|&effect| (Why::Boon, effect)));
        let upgrades = (0..own.count(Upgrade::Strength)).map(|_| (Why::Upgrade, Effect::Dice(1)));
        let modifiers = ground(self.board(), [from, to])
            .chain(upgrades)
            .chain(given);
        let modifiers = modifiers
            .filter(|(_, effect)| matches!(effect, Effect::Dice(_) | Effect::Accuracy(_)))
            .collect();
        Ok(Attack {
            unit,
            weapon: weapon.clone(),
            target,
            besides,
            modifiers,
            disarmed: own.has(Status::Disarm),
        })
    }

    pub(super) fn declare(&mut self, attack: Attack) {
        let unit = attack.unit;
        let target = attack.target;
        let owner = self[attack.unit].owner;
        if let Some(turn) = &mut self.turn {
            turn.boons
                .retain(|boon| matches!(boon, Effect::Cheaper(..)));
        }
        self.events.push(Event::Declared {
            unit,
            weapon: attack.weapon.name.clone(),
            target,
            close: attack.weapon.range == 1,
        });
        let chances = |moment| [owner, owner.other()].map(|player| Step::Chance(player, moment));
        self.agenda
            .extend(chances(Moment::Declared { unit, target }));
        self.agenda.put_last(Step::Strike(attack));
        self.agenda
            .extend(chances(Moment::Resolved { unit, target }));
    }

    /// How much less an attack deals a target, before its Shields.
    pub(super) fn guard(&self, attack: &Attack, target: PieceId) -> u8 {
        let played = attack
            .modifiers
            .iter()
            .map(|&(_, effect)| effect)
            .filter(|_| target == attack.target);
        let all = played.chain(
            self.unit(target)
                .into_iter()
                .flat_map(|unit| unit.machine().lasting()),
        );
        all.fold(0, |sum: u8, effect| {
            if let Effect::Guard(by) = effect {
                sum.saturating_add(by)
            } else {
                sum
            }
        })
    }

    fn wound(&self, attack: &Attack, target: PieceId, hits: u8) -> Wound {
        let Some(unit) = self.unit(target) else {
            return Wound {
                amount: hits,
                ..Wound::default()
            };
        };
        let guarded = self.guard(attack, target).min(hits);
        let shielded = unit.shields().min(hits - guarded);
        let through = hits - guarded - shielded;
        let fractured = unit.has(Status::Fracture) && through >= FRACTURE;
        Wound {
            amount: through + if fractured { FRACTURE } else { 0 },
            guarded,
            shielded,
            fractured,
        }
    }

    /// The odds of each amount of damage to one of an attack's targets.
    pub(super) fn odds(&self, attack: &Attack, target: PieceId) -> Odds {
        let extra = if target == attack.target {
            attack.weapon.critical_damage()
        } else {
            0
        };
        odds_of(
            attack.dice(),
            attack.needs(),
            attack.disarmed,
            |hits, critical| {
                self.wound(attack, target, hits)
                    .amount
                    .saturating_add(if critical { extra } else { 0 })
            },
        )
    }

    /// Resolves an attack's dice. `again` says that these are the hits of a disarmed unit, rolled
    /// once more.
    pub(super) fn strike(&mut self, attack: Attack, faces: Vec<u8>, again: bool) {
        let unit = attack.unit;
        let needs = attack.needs();
        let hits = faces.iter().filter(|&&face| face >= needs).count() as u8;
        let critical = !attack.disarmed && faces.iter().any(|&face| face >= CRITICAL);
        self.events.push(Event::Rolled {
            unit,
            faces,
            needs,
            again,
        });
        if attack.disarmed && !again && hits > 0 {
            return self.agenda.put_first(Step::Reroll(attack, hits));
        }
        if attack.disarmed && self[unit].clear(Status::Disarm) {
            self.events.push(Event::Recovered(unit, Status::Disarm));
        }
        for target in attack.targets().filter(|_| hits > 0) {
            if self.hex_of(target).is_some() {
                self.harm(Some(unit), target, self.wound(&attack, target, hits));
            }
        }
        if critical && !attack.weapon.critical.is_empty() {
            self.events.push(Event::Critical(unit));
            self.queue(&attack.weapon.critical, unit, Some(attack.target), true);
        }
    }

    /// Deals damage that is not an attack's. Only a critical's is `piercing`, and gets through
    /// Shields.
    pub(super) fn hurt(&mut self, by: PieceId, target: PieceId, amount: u8, piercing: bool) {
        let shielded = self
            .unit(target)
            .filter(|_| !piercing)
            .map_or(0, |unit| unit.shields().min(amount));
        let wound = Wound {
            amount: amount - shielded,
            shielded,
            ..Wound::default()
        };
        self.harm(Some(by), target, wound);
    }

    fn harm(&mut self, by: Option<PieceId>, target: PieceId, wound: Wound) {
        let Wound {
            amount,
            guarded,
            shielded,
            fractured,
        } = wound;
        let mut left = self.unit(target).map_or(1, |unit| unit.left());
        let amount = amount.min(left);
        left -= amount;
        if let Some(unit) = self.unit_mut(target) {
            unit.damage += amount;
            unit.shields_spent += shielded;
            if fractured {
                unit.clear(Status::Fracture);
            }
        }
        self.events.push(Event::Harmed {
            by,
            target,
            amount,
            left,
            cancelled: guarded + shielded,
            fractured,
        });
        if left == 0 {
            self.defeat(by, target);
        }
    }

    pub(super) fn defeat(&mut self, by: Option<PieceId>, piece: PieceId) {
        let at = self.hex_of(piece);
        let owner = self.unit(piece).map(|unit| unit.owner);
        let Some(scorer) = owner
            .or_else(|| self.token(piece)?.side)
            .map(|owner| owner.other())
        else {
            return;
        };
        let vp = self
            .unit(piece)
            .map_or(GARRISON_VP, |unit| unit.machine().vp);
        self.score(scorer, vp.into());
        self.events.push(Event::Defeated {
            by,
            piece,
            at,
            scorer,
            vp,
        });
        self.withdraw(piece);
        if owner.is_some() {
            self[piece].damage = 0;
            self[piece].statuses = Vec::new();
            self.move_token(piece, SETBACK);
        }
    }

    /// Takes a piece off the board. If it was active, its activation ends.
    pub(super) fn withdraw(&mut self, piece: PieceId) {
        match self.token_mut(piece) {
            Some(token) => token.at = None,
            None => self[piece].at = None,
        }
        self.turn.take_if(|turn| turn.unit == piece);
    }
}
