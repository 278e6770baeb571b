//! Attacks: range and sight, Hit Dice, cover, Resilience, and opportunity attacks.

use serde::{Deserialize, Serialize};

use super::agenda::{Ask, Step};
use super::event::Lost;
use super::selection::AttackWith;
use super::state::{HIDDEN, Sighting};
use super::{Battle, Effect, Event, Phase, Piece, Rolls, Stat, When};
use crate::content::is_default;
use crate::engine::{
    Command, FollowsAgenda, MOST_DICE, Odds, PieceId, Refusal, Revision, Selection,
};
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, Model};

const OPPORTUNITY_DICE: u8 = 2;

/// An attack with every number settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub attacker: PieceId,
    pub target: PieceId,
    /// The weapon's index on the attacker's card, or `None` for an opportunity attack.
    pub weapon: Option<u8>,
    pub distance: Length,
    /// How much of the target is seen; `None` in melee.
    pub visible: Option<f64>,
    pub dice: u8,
    pub defense: u8,
    pub cover: bool,
    /// The lowest face that hits.
    pub needs: u8,
    pub resilience: Option<u8>,
    /// Whether dice that miss are yet to be rolled again, and saves that fail.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rerolls: [bool; 2],
    /// If this is the second roll of the dice that missed, the hits of the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_hits: Option<u8>,
}

/// The odds of an attack from typed numbers, by the rules as written.
pub fn attack_odds(
    dice: i64,
    defense: i64,
    resilience: Option<i64>,
    cover: bool,
) -> Result<Odds, String> {
    let within = |word: &str, value: i64, least: u8, most: u8| {
        let allowed = u8::try_from(value)
            .ok()
            .filter(|value| (least..=most).contains(value));
        allowed.ok_or_else(|| {
            format!("{word} must be from {least} to the limit of {most}, not {value}")
        })
    };
    let resilience = resilience
        .map(|resilience| within("Resilience", resilience, 2, 6))
        .transpose()?;
    let dice = within("Hit Dice", dice, 0, MOST_DICE)?;
    let needs = within("Defense", defense, 2, 6)? + u8::from(cover);
    Ok(damage_odds(dice, needs, resilience, [false; 2]))
}

/// The exact odds of each amount of damage, from none up to one a die.
fn damage_odds(dice: u8, needs: u8, resilience: Option<u8>, rerolls: [bool; 2]) -> Odds {
    let fails = |needs: u8, again: bool| {
        (f64::from(needs.clamp(1, 7) - 1) / 6.0).powi(1 + i32::from(again))
    };
    let [reroll_hits, reroll_saves] = rerolls;
    let hits = 1.0 - fails(needs, reroll_hits);
    let unsaved = resilience.map_or(1.0, |needs| fails(needs, reroll_saves));
    Odds::of_dice(dice, hits * unsaved)
}

fn rerolls(attacker: &Piece, target: &Piece) -> [bool; 2] {
    [
        attacker.has(Effect::Reroll(Rolls::Hits)),
        target.has(Effect::Reroll(Rolls::Saves)),
    ]
}

/// How many faces are at or above a number.
pub fn successes(faces: &[u8], needs: u8) -> u8 {
    faces.iter().filter(|&&face| face >= needs).count() as u8
}

impl Attack {
    /// The answer that makes this attack.
    pub fn command(&self) -> Command {
        let selection = AttackWith {
            weapon: self.weapon.unwrap_or(0),
            target: Some(self.target),
        };
        selection.command()
    }

    pub fn rerolls_hits(&self) -> bool {
        let [hits, _] = self.rerolls;
        hits
    }

    pub fn rerolls_saves(&self) -> bool {
        let [_, saves] = self.rerolls;
        saves
    }

    fn can_hit(&self) -> bool {
        self.needs <= 6
    }

    pub fn odds(&self) -> Odds {
        damage_odds(self.dice, self.needs, self.resilience, self.rerolls)
    }
}

impl Battle {
    pub(super) fn model_on_table(&self, id: PieceId) -> Result<Model, Refusal> {
        self[id]
            .model()
            .ok_or_else(|| Refusal::rule("not on the table"))
    }

    pub(super) fn both_on_table(&self, a: PieceId, b: PieceId) -> Result<(Model, Model), Refusal> {
        Ok((self.model_on_table(a)?, self.model_on_table(b)?))
    }

    pub(super) fn check_attack(
        &self,
        attacker: PieceId,
        target: PieceId,
        weapon: u8,
    ) -> Result<Attack, Refusal> {
        let models = self.both_on_table(attacker, target)?;
        let attack = self
            .line_up(models, attacker, target, weapon)
            .map_err(|refusal| self.naming_blockers(refusal, attacker, target))?;
        if !attack.can_hit() {
            let cover = if attack.cover { " in cover" } else { "" };
            return Err(Refusal::rule(format!(
                "cannot be hit: Defense {}{cover} needs a {}",
                attack.defense, attack.needs
            )));
        }
        Ok(attack)
    }

    /// An attack that range and sight allow, whether or not a die can hit.
    pub(super) fn line_up(
        &self,
        (from, to): (Model, Model),
        attacker: PieceId,
        target: PieceId,
        index: u8,
    ) -> Result<Attack, Refusal> {
        let weapon = self[attacker]
            .card
            .attacks
            .get(usize::from(index))
            .ok_or_else(|| Refusal::rule("there is no such weapon"))?;
        if self.is_friend(self.player_of(attacker), &self[target]) {
            return Err(Refusal::rule("not an enemy"));
        }
        let distance = from.distance(to);
        let range = self.house().range_of(weapon);
        if distance > range {
            return Err(Refusal::OutOfRange { distance, range });
        }

        let dice = self[attacker].changed(Stat::HitDice, weapon.dice);
        let mut attack = self.bare_attack(attacker, target, dice);
        attack.weapon = Some(index);
        attack.distance = distance;
        if weapon.is_melee() {
            if !self.in_hand_to_hand(from, to) {
                return Err(Refusal::rule(
                    "not in hand-to-hand: there is terrain between",
                ));
            }
        } else {
            let Sighting { visible, verdict } = self.sight(from, to, Some(target));
            if verdict == Verdict::Blocked {
                return Err(HIDDEN);
            }
            attack = Attack {
                visible: Some(visible),
                ..self.shot_at(attack, verdict)
            };
        }
        Ok(attack)
    }

    /// An attack as a shot at a target that is clear or in cover.
    pub(super) fn shot_at(&self, attack: Attack, verdict: Verdict) -> Attack {
        let cover = verdict == Verdict::Cover && !self[attack.attacker].has(Effect::IgnoreCover);
        Attack {
            cover,
            needs: self.to_hit(attack.defense, cover),
            ..attack
        }
    }

    /// A free attack on a unit that leaves hand-to-hand. It has no cover and no weapon's effects.
    pub(super) fn opportunity_attack(&self, striker: PieceId, mover: PieceId) -> Attack {
        self.bare_attack(striker, mover, OPPORTUNITY_DICE)
    }

    pub(super) fn bare_attack(&self, attacker: PieceId, target: PieceId, dice: u8) -> Attack {
        let defense = self[target].defense();
        let resilience = self[target].resilience();
        let distance = self
            .both_on_table(attacker, target)
            .map_or(Length::ZERO, |(from, to)| from.distance(to));
        let needs = self.to_hit(defense, false);
        Attack {
            attacker,
            target,
            weapon: None,
            distance,
            visible: None,
            dice,
            defense,
            cover: false,
            needs,
            resilience,
            rerolls: rerolls(&self[attacker], &self[target]),
            earlier_hits: None,
        }
    }

    fn to_hit(&self, defense: u8, cover: bool) -> u8 {
        let needs = defense + u8::from(cover) * self.house().cover;
        if self.setup.options.six_always_hits {
            needs.min(6)
        } else {
            needs
        }
    }

    /// Every legal attack of a unit whose model stands as `from`, on enemies and on mines.
    pub(super) fn attacks_from(&self, from: Model, unit: PieceId) -> impl Iterator<Item = Attack> {
        self.lined_up(from, unit).filter(Attack::can_hit)
    }

    /// Every legal attack of one piece on another, if their models stood like this.
    pub(super) fn attacks_between(
        &self,
        models: (Model, Model),
        attacker: PieceId,
        target: PieceId,
    ) -> impl Iterator<Item = Attack> {
        let weapons = 0..self[attacker].card.attacks.len() as u8;
        weapons
            .filter_map(move |weapon| self.line_up(models, attacker, target, weapon).ok())
            .filter(Attack::can_hit)
    }

    fn lined_up(&self, from: Model, unit: PieceId) -> impl Iterator<Item = Attack> {
        let weapons = 0..self[unit].card.attacks.len() as u8;
        let targets = self
            .on_table()
            .filter(move |(_, piece, _)| !self.is_friend(self.player_of(unit), piece));
        targets.flat_map(move |(target, _, to)| {
            weapons
                .clone()
                .filter_map(move |weapon| self.line_up((from, to), unit, target, weapon).ok())
        })
    }

    pub(super) fn attacks(&self, unit: PieceId) -> impl Iterator<Item = Attack> {
        self[unit]
            .model()
            .into_iter()
            .flat_map(move |from| self.attacks_from(from, unit))
    }

    /// A stunned unit makes no attack of any kind, and a stuck one makes none in the Combat Phase.
    fn restraint(&self, unit: PieceId) -> Option<Lost> {
        if self[unit].has(Effect::Stun) {
            Some(Lost::Stunned)
        } else if self[unit].has(Effect::Stuck) && self.phase == Phase::Combat {
            Some(Lost::Stuck)
        } else {
            None
        }
    }

    /// Whether a unit is free to make an opportunity attack.
    pub(super) fn may_strike(&self, unit: PieceId) -> bool {
        match self.revision {
            Revision::Draft | Revision::First => !self[unit].has(Effect::Stun),
            Revision::Second | Revision::Third => self.restraint(unit).is_none(),
        }
    }

    /// Whether a unit may make an opportunity attack that is already due. An earlier strike, or a
    /// referee, may have restrained it since.
    pub(super) fn may_still_strike(&self, unit: PieceId) -> bool {
        self.revision < Revision::Second || self.may_strike(unit)
    }

    pub(super) fn unable_to_attack(&self, unit: PieceId) -> Option<Lost> {
        if let Some(why) = self.restraint(unit) {
            return Some(why);
        }
        let Some(from) = self[unit].model() else {
            return Some(Lost::NoTarget);
        };
        let mut why = Lost::NoTarget;
        for attack in self.lined_up(from, unit) {
            if attack.can_hit() {
                return None;
            }
            why = Lost::CannotHit;
        }
        Some(why)
    }

    pub(super) fn offer_attack(&mut self, unit: PieceId, left: u8) {
        if self[unit].at.is_none() {
            return;
        }
        match self.unable_to_attack(unit) {
            Some(why) => self.events.push(Event::Lost { unit, why }),
            None => self.ask(Ask::Attack { unit, left }),
        }
    }

    pub(super) fn offer_strike(&mut self, striker: PieceId, mover: PieceId) {
        if self.both_on_table(striker, mover).is_err() || !self.may_still_strike(striker) {
            return;
        }
        if self.setup.options.ask_before_striking {
            self.ask(Ask::Strike { striker, mover });
        } else {
            self.begin_attack(self.opportunity_attack(striker, mover), 0);
        }
    }

    pub(super) fn begin_attack(&mut self, attack: Attack, left: u8) {
        if left > 0 {
            self.then([Step::Attack {
                unit: attack.attacker,
                left,
            }]);
        }
        self.ask(Ask::HitDice(attack));
    }

    pub(super) fn roll_to_hit(&mut self, attack: Attack, faces: &[u8]) {
        self.events.push(Event::Attacked {
            attack,
            faces: faces.to_vec(),
        });
        let hits = successes(faces, attack.needs);
        if attack.rerolls_hits() && hits < attack.dice {
            return self.ask(Ask::HitDice(Attack {
                dice: attack.dice - hits,
                rerolls: [false, attack.rerolls_saves()],
                earlier_hits: Some(hits),
                ..attack
            }));
        }

        let earlier_hits = attack.earlier_hits.unwrap_or(0);
        let hits = hits.saturating_add(earlier_hits).min(MOST_DICE);
        if hits > 0 && attack.resilience.is_some() {
            self.ask(Ask::Saves { attack, hits });
        } else {
            self.deal(attack, hits);
        }
    }

    pub(super) fn roll_to_resist(&mut self, attack: Attack, faces: &[u8]) {
        let needs = attack.resilience.unwrap_or(u8::MAX);
        let hits = faces.len() as u8 - successes(faces, needs);
        let again = attack.rerolls_saves() && hits > 0;
        self.events.push(Event::Resisted {
            unit: attack.target,
            needs,
            faces: faces.to_vec(),
            again,
        });
        if again {
            self.ask(Ask::Saves {
                attack: Attack {
                    rerolls: [false; 2],
                    ..attack
                },
                hits,
            })
        } else {
            self.deal(attack, hits)
        }
    }

    /// Deals an attack's damage. Then come the weapon's effects, the attacker's abilities, and the
    /// target's abilities, in that order.
    fn deal(&mut self, attack: Attack, damage: u8) {
        let Attack {
            attacker: source,
            target,
            ..
        } = attack;
        self.wound(target, damage, Some(source));
        if let Some(weapon) = attack.weapon
            && damage > 0
            && self[target].owner().is_some()
        {
            let weapon = &self[source].card.attacks[usize::from(weapon)];
            let effects = weapon.effects.iter().map(|&effect| Step::Affect {
                source,
                target,
                effect,
                lasts: weapon.lasts,
            });
            let steps: Vec<Step> = effects
                .chain(self.abilities_at(source, When::AfterHit, Some(target)))
                .collect();
            self.then(steps);
        }
    }
}
