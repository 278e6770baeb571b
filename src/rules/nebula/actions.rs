//! What tokens, abilities and weapon effects do, and to whom.

use super::agenda::{Ask, Step};
use super::card::HAND_TO_HAND;
use super::event::Lost;
use super::piece::Condition;
use super::state::{Cloud, HIDDEN};
use super::{Action, Battle, Duration, Effect, Event, Only, Power, Role, When, Whom};
use crate::engine::{FollowsAgenda, PieceId, Refusal};
use crate::geometry::sight::Verdict;
use crate::geometry::{Body, DVec2, Length, Point};

impl Battle {
    /// Play pauses for whatever a card leaves to the players.
    pub(super) fn remind(&mut self, unit: PieceId, power: Power) {
        let details = self[unit].card.power(power);
        if details.is_some_and(|details| !details.text.is_empty()) {
            self.ask(Ask::ByHand { unit, power });
        }
    }

    pub(super) fn act(&mut self, unit: PieceId, action: Action) {
        if self[unit].at.is_none() {
            return;
        }
        // Harming an enemy by any means is attacking, as far as a stun goes.
        if action.to.is_hostile() && self[unit].has(Effect::Stun) {
            return self.events.push(Event::Lost {
                unit,
                why: Lost::Stunned,
            });
        }
        let targets = self.affected(unit, action);
        match targets.len() {
            0 => self.events.push(Event::Lost {
                unit,
                why: Lost::NobodyInRange,
            }),
            2.. if action.to.is_chosen() => self.ask(Ask::Target { unit, action }),
            // An area may catch friends, so its player is always asked.
            _ if action.area.is_some() => self.ask(Ask::Target { unit, action }),
            _ => self.then(
                targets
                    .into_iter()
                    .map(|target| Step::affect(unit, target, action)),
            ),
        }
    }

    /// Carries an action out on its chosen target, and on those that its area catches.
    pub(super) fn act_on(&mut self, unit: PieceId, action: Action, target: PieceId) {
        let others = self.reached_by(unit, action, target).into_iter().skip(1);
        self.then(others.map(|other| Step::affect(unit, other, action)));
        self.affect(unit, target, action.effect, action.lasts);
    }

    /// The pieces that an action would change now. An action with one target chooses among them.
    pub(super) fn affected(&self, unit: PieceId, action: Action) -> Vec<PieceId> {
        self.on_table()
            .map(|(id, ..)| id)
            .filter(|&id| self.can_affect(unit, action, id).is_ok())
            .collect()
    }

    pub(super) fn check_target(
        &self,
        unit: PieceId,
        action: Action,
        target: PieceId,
    ) -> Result<(), Refusal> {
        self.can_affect(unit, action, target)
            .map_err(|refusal| self.naming_blockers(refusal, unit, target))
    }

    fn can_affect(&self, unit: PieceId, action: Action, target: PieceId) -> Result<(), Refusal> {
        self.check_whom(unit, action.to, target)?;
        self.takes(unit, action, target)
    }

    /// Whether an action would change a piece that it reaches.
    pub(super) fn takes(
        &self,
        unit: PieceId,
        action: Action,
        target: PieceId,
    ) -> Result<(), Refusal> {
        if let Some(only) = action.only
            && !self[target].passes(action.only)
        {
            return Err(Refusal::rule(match only {
                Only::With(keyword) => format!("it lacks the keyword {keyword}"),
                Only::Without(keyword) => format!("it has the keyword {keyword}"),
            }));
        }
        let changes = match action.effect {
            Effect::Swap => return self.check_swap(unit, target).map(drop),
            Effect::Heal(_) => self[target].damage > 0,
            Effect::Move(_) | Effect::Push(_) | Effect::Pull(_) | Effect::Teleport(_) => {
                self[target].is_unit()
            }
            _ => true,
        };
        if changes {
            Ok(())
        } else {
            Err(Refusal::rule("it would change nothing"))
        }
    }

    fn check_whom(&self, unit: PieceId, whom: Whom, target: PieceId) -> Result<(), Refusal> {
        let Some(range) = whom.range() else {
            return if unit == target && whom == Whom::Itself {
                Ok(())
            } else {
                Err(Refusal::rule("only the unit itself"))
            };
        };
        let (from, to) = self.both_on_table(unit, target)?;
        let player = self.player_of(unit);
        match whom {
            Whom::Enemy(_) | Whom::Enemies(_) if !self.is_enemy(player, &self[target]) => {
                return Err(Refusal::rule("not an enemy"));
            }
            Whom::Ally(_) | Whom::Allies(_)
                if !self[target].is_unit()
                    || !self.is_friend(player, &self[target])
                    || unit == target =>
            {
                return Err(Refusal::rule("not another unit of your squad"));
            }
            Whom::Everyone(_) if self[target].owner().is_none() || unit == target => {
                return Err(Refusal::rule("not another unit"));
            }
            Whom::NearFoe(_) => return Err(Refusal::rule("there is no foe")),
            _ => {}
        }
        let distance = from.distance(to);
        if distance > range {
            return Err(Refusal::OutOfRange { distance, range });
        }
        let unseen = || {
            range <= HAND_TO_HAND || self.sight(from, to, Some(target)).verdict == Verdict::Blocked
        };
        if matches!(whom, Whom::Enemy(_)) && !self.in_contact(from, to) && unseen() {
            return Err(HIDDEN);
        }
        Ok(())
    }

    pub(super) fn affect(
        &mut self,
        source: PieceId,
        target: PieceId,
        effect: Effect,
        lasts: Duration,
    ) {
        match effect {
            // A unit that has just been destroyed can still summon.
            Effect::Summon(card, range) => self.offer_summoning(target, card, range),
            _ if self[target].at.is_none() => {}
            Effect::Move(_) if self[target].has(Effect::Stun) => self.events.push(Event::Lost {
                unit: target,
                why: Lost::Stunned,
            }),
            Effect::Move(_) if !self[target].is_unit() => {}
            Effect::Move(printed) => match self[target].stride(printed) {
                Length::ZERO => self.events.push(Event::Stayed(target)),
                budget => self.ask(Ask::Move {
                    unit: target,
                    budget,
                }),
            },
            Effect::Mine(kind, range) => self.ask(Ask::Mine {
                unit: target,
                kind,
                range,
            }),
            Effect::Attack => self.offer_attack(target, 1),
            Effect::Smoke(range) => self.ask(Ask::Smoke {
                unit: target,
                range,
            }),
            Effect::Heal(most) => {
                let amount = most.min(self[target].damage);
                self[target].damage -= amount;
                self.events.push(Event::Healed {
                    piece: target,
                    amount,
                });
            }
            Effect::Damage(amount) => self.wound(target, amount, Some(source)),
            Effect::Push(distance) => self.push(source, target, distance),
            Effect::Pull(distance) => self.pull(source, target, distance),
            Effect::Swap => self.swap(source, target),
            Effect::Teleport(range) => self.offer_teleport(target, range),
            _ => self.inflict(source, target, effect, lasts),
        }
    }

    fn inflict(&mut self, source: PieceId, piece: PieceId, effect: Effect, lasts: Duration) {
        let until = match lasts {
            Duration::Round => self.expiry(),
            Duration::Rounds(rounds) => self
                .expiry()
                .saturating_add(rounds.saturating_sub(1).into()),
            Duration::Battle => u16::MAX,
        };
        self[piece].conditions.push(Condition { effect, until });
        self.events.push(Event::Gained {
            piece,
            effect,
            lasts,
            by: Some(source),
        });
    }

    /// Deals the End Phase's poison damage. Only the strongest poison counts.
    pub(super) fn suffer_poison(&mut self, piece: PieceId) {
        let doses = self[piece].effects().filter_map(|effect| match effect {
            Effect::Poison(dose) => Some(dose),
            _ => None,
        });
        let strongest = doses.max();
        if let Some(dose) = strongest
            && self[piece].at.is_some()
        {
            self.events.push(Event::Poisoned(piece));
            self.wound(piece, dose, None);
        }
    }

    /// Damages a piece. At damage equal to its Hit Points it is removed for good.
    pub(super) fn wound(&mut self, id: PieceId, amount: u8, by: Option<PieceId>) {
        if amount == 0 {
            return;
        }
        if let Role::Mine(_) = self[id].role {
            return self.explode(vec![id]);
        }
        self.last_eventful_round = self.round;
        let foe = by.filter(|&by| self.is_enemy(self.player_of(id), &self[by]));
        if let Some(foe) = foe {
            self.note_hurt(id, foe);
        }
        let piece = &mut self[id];
        piece.damage += amount.min(piece.hit_points_left());
        let left = piece.hit_points_left();
        self.events.push(Event::Damaged {
            piece: id,
            amount,
            left,
            by,
        });
        if left == 0 {
            self.use_last_abilities(id, foe);
            self[id].leave_the_table();
        } else {
            self.then(self.abilities_at(id, When::Damaged, foe));
        }
    }

    pub(super) fn check_smoke(
        &self,
        unit: PieceId,
        range: Length,
        at: Point,
    ) -> Result<(), Refusal> {
        if at.plan().clamp(DVec2::ZERO, self.terrain().size()) != at.plan() {
            return Err(Refusal::rule("the smoke's centre must be on the table"));
        }
        let from = self.model_on_table(unit)?;
        // Smoke has no top, so only the level distance counts.
        let distance = from.distance(Body::POINT.at(Point::new(at.x, at.y, from.at.z)));
        if distance <= range {
            Ok(())
        } else {
            Err(Refusal::OutOfRange { distance, range })
        }
    }

    pub(super) fn place_smoke(&mut self, at: Point) {
        self.smoke.push(Cloud {
            at,
            until: self.expiry(),
        });
        self.events.push(Event::SmokePlaced { at });
    }
}
