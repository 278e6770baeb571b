//! Shots and barrages: what they need, and what they do.

use serde::{Deserialize, Serialize};

use super::card::Trait;
use super::command_points::POWER;
use super::ground::Protection;
use super::selection::ShootAt;
use super::sight::best_cover;
use super::state::Barrage;
use super::{Battle, Duty, Event, Step, UnitId};
use crate::engine::{Command, FollowsAgenda, Odds, PieceId, Player, Refusal, Selection};
use crate::geometry::sight::{Column, Scene};
use crate::geometry::{Body, Length, Model};
use crate::rules::terrain_types;

/// A model's Evasion or Armour, with what is added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    pub own: u8,
    pub cover: u8,
    pub shield: u8,
    pub range: u8,
}

/// A model as one attacker's target: its distance, and its Evasion and Armour against that
/// attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub piece: PieceId,
    pub distance: Length,
    pub evasion: Guard,
    pub armour: Guard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub by: PieceId,
    pub target: UnitId,
    pub duty: Duty,
    /// The number of shots, and once those are rolled, of hits.
    pub dice: u8,
    pub accuracy: u8,
    pub support: u8,
    pub powered: u8,
    pub power: u8,
    /// The model whose Evasion is declared, and later the one whose Armour is.
    pub declared: Mark,
    /// The models that the attack can affect, from front to back.
    pub marks: Vec<Mark>,
}

impl Guard {
    pub fn total(self) -> i32 {
        [self.own, self.cover, self.shield, self.range]
            .into_iter()
            .map(i32::from)
            .sum()
    }
}

impl Attack {
    pub fn bonus(&self) -> i32 {
        let added = i32::from(self.accuracy) + i32::from(self.support) + i32::from(self.powered);
        added - i32::from(self.duty == Duty::Overwatch)
    }

    /// The face that a hit needs.
    pub fn needs(&self) -> u8 {
        (self.declared.evasion.total() - self.bonus()).clamp(2, 11) as u8
    }

    /// The chance that one shot hits.
    pub fn chance(&self) -> f64 {
        f64::from(11 - self.needs()) / 10.0
    }

    /// The damage that a hit does if its die shows this face.
    pub fn damage(&self, face: u8) -> u8 {
        (i32::from(face) + i32::from(self.power) - self.declared.armour.total())
            .clamp(0, u8::MAX.into()) as u8
    }

    /// The values of Armour that could be declared, the lowest first.
    pub fn armours(&self) -> Vec<u8> {
        let mut armours: Vec<u8> = self
            .marks
            .iter()
            .map(|mark| mark.armour.total().min(255) as u8)
            .collect();
        armours.sort_unstable();
        armours.dedup();
        armours
    }

    /// This attack with an Armour declared, so that it affects only the models with no more than
    /// that.
    pub fn against(&self, armour: u8) -> Self {
        let marks: Vec<Mark> = self
            .marks
            .iter()
            .copied()
            .filter(|mark| mark.armour.total() <= armour.into())
            .collect();
        let declared = marks
            .iter()
            .copied()
            .max_by_key(|mark| mark.armour.total())
            .unwrap_or(self.declared);
        Self {
            declared,
            marks,
            ..self.clone()
        }
    }
}

impl Battle {
    /// The best shield over a model, against an attacker outside it.
    fn shield(&self, id: PieceId, model: Model, attacker: Option<Model>) -> Protection {
        let friends = self
            .ids()
            .filter(|&other| self[other].owner == self[id].owner && self[other].at.is_some());
        let shields = friends.flat_map(|other| {
            self.profile(other)
                .traits
                .iter()
                .map(move |own| (other, own))
        });
        let over = shields.filter_map(|(other, own)| {
            let &Trait::Shield {
                radius,
                evasion,
                armour,
            } = own
            else {
                return None;
            };
            let source = self.model(other)?;
            let outside = attacker.is_none_or(|attacker| attacker.distance(source) > radius);
            (outside && model.distance(source) <= radius).then_some(Protection { evasion, armour })
        });
        over.max_by_key(|shield| shield.evasion + shield.armour)
            .unwrap_or_default()
    }

    /// A model as a target, with the best cover among `pieces` and with a shield.
    fn guards(&self, id: PieceId, distance: Length, pieces: &[usize], shield: Protection) -> Mark {
        let cover = best_cover(&self.map, pieces).map_or(Protection::NONE, |(_, adds)| adds);
        let stats = self.stats(id);
        Mark {
            piece: id,
            distance,
            evasion: Guard {
                own: stats.evasion as u8,
                cover: cover.evasion,
                shield: shield.evasion,
                range: 0,
            },
            armour: Guard {
                own: stats.armour as u8,
                cover: cover.armour,
                shield: shield.armour,
                range: 0,
            },
        }
    }

    /// The model `id` as a target for the model `by`. `None` if it is not seen.
    pub(super) fn mark(&self, by: PieceId, id: PieceId) -> Option<Mark> {
        let from = self.model(by)?;
        let to = self.model(id)?;
        let ends = [from, to];
        // Models of the attacker's squad and of the target's do not block sight.
        let squads = [self.squad_key(by), self.squad_key(id)];
        let others = self
            .ids()
            .filter(|&other| !squads.contains(&self.squad_key(other)))
            .filter_map(|other| self.model(other));
        let scene = Scene {
            columns: &Column::between(from, to, others),
            ..Scene::bare(&self.map.terrain)
        };
        let weapon = &self.profile(by).weapon;
        let distance = from.distance(to);
        let pieces = terrain_types::shelter(scene, ends, self.overruled.between(from.at, to.at))?;
        let mut mark = self.guards(
            id,
            distance,
            if weapon.area { &[] } else { &pieces },
            self.shield(id, to, Some(from)),
        );
        // A model that is exactly one range band away is still in the first band.
        mark.evasion.range =
            ((distance - Length::CONTACT).as_inches() / weapon.band.as_inches()) as u8;
        Some(mark)
    }

    /// The models of a unit that an attacker sees, from front to back.
    fn marks(&self, by: PieceId, target: UnitId) -> Vec<Mark> {
        let mut marks: Vec<Mark> = self[target]
            .members
            .iter()
            .filter_map(|&id| self.mark(by, id))
            .collect();
        marks.sort_by_key(|mark| mark.distance);
        marks
    }

    fn attack(
        &self,
        unit: UnitId,
        by: PieceId,
        duty: Duty,
        (target, seen): (UnitId, &[Mark]),
        declared: Mark,
    ) -> Attack {
        let team = &self[unit];
        let weapon = &self.profile(by).weapon;
        let precise = duty == Duty::Precision;
        let rate = weapon.rate + u8::from(team.members.len() >= team.strength.into());
        let within = |mark: &&Mark| {
            if precise {
                **mark == declared
            } else {
                mark.evasion.total() <= declared.evasion.total()
            }
        };
        Attack {
            by,
            target,
            duty,
            dice: if precise {
                1
            } else {
                rate * (1 + u8::from(duty == Duty::Suppress))
            },
            accuracy: self.stats(by).accuracy as u8,
            support: if precise {
                0
            } else {
                team.members.len() as u8 - 1
            },
            powered: if self.is_powered(by) {
                POWER.accuracy as u8
            } else {
                0
            },
            power: weapon.power,
            declared,
            marks: seen.iter().filter(within).copied().collect(),
        }
    }

    /// Plans an attack by the unit's model at index `attacker`. Picking the model `at` declares its
    /// Evasion.
    pub(super) fn plan_attack(
        &self,
        (unit, duty, only): (UnitId, Duty, Option<UnitId>),
        attacker: u8,
        at: PieceId,
    ) -> Result<Attack, Refusal> {
        let &by = self[unit]
            .members
            .get(usize::from(attacker))
            .ok_or(Refusal::rule("the team has no such model"))?;
        let target = self
            .unit_of(at)
            .filter(|target| target.owner() != unit.owner())
            .ok_or(Refusal::rule("that is no enemy"))?;
        Refusal::unless(
            only.is_none_or(|only| only == target),
            "overwatch is at the unit that moved",
        )?;
        let seen = self.marks(by, target);
        let &declared = seen
            .iter()
            .find(|mark| mark.piece == at)
            .ok_or(Refusal::rule("it cannot be seen"))?;
        let attack = self.attack(unit, by, duty, (target, &seen), declared);
        Refusal::unless(attack.needs() <= 10, "not even a 10 would hit it")?;
        Ok(attack)
    }

    /// Every attack by one of a unit's models on one enemy unit.
    pub(super) fn attacks_by(
        &self,
        unit: UnitId,
        by: PieceId,
        duty: Duty,
        target: UnitId,
    ) -> Vec<Attack> {
        let seen = self.marks(by, target);
        let all = seen
            .iter()
            .map(|&declared| self.attack(unit, by, duty, (target, &seen), declared));
        all.filter(|attack| attack.needs() <= 10).collect()
    }

    pub(super) fn attacks(
        &self,
        unit: UnitId,
        duty: Duty,
        only: Option<UnitId>,
    ) -> impl Iterator<Item = Attack> {
        let ready = only.is_none() || self[unit].watching;
        let targets = self
            .units(unit.owner().other())
            .filter(move |&target| ready && only.is_none_or(|only| only == target));
        targets.flat_map(move |target| {
            self.models(unit)
                .flat_map(move |(by, _)| self.attacks_by(unit, by, duty, target))
        })
    }

    pub(super) fn command_for(&self, unit: UnitId, attack: &Attack) -> Command {
        let attacker = self[unit]
            .members
            .iter()
            .position(|&id| id == attack.by)
            .unwrap_or(0);
        let selection = ShootAt {
            attacker: attacker as u8,
            target: attack.declared.piece,
        };
        selection.command()
    }

    /// The odds of each total of damage once an Armour is declared, if each die hits with the
    /// chance `hit`.
    pub(super) fn odds(&self, attack: &Attack, hit: f64) -> Odds {
        // For each total so far, what the model in front has left.
        let front: Vec<u8> = attack
            .marks
            .iter()
            .flat_map(|mark| (1..=self.left(mark.piece)).rev())
            .collect();
        let mut odds = vec![0.0; front.len() + 1];
        odds[0] = 1.0;
        for _ in 0..attack.dice {
            for (total, &left) in front.iter().enumerate().rev() {
                let hits = odds[total] * hit;
                odds[total] -= hits;
                for face in 1..=10 {
                    odds[total + usize::from(attack.damage(face).min(left))] += hits / 10.0;
                }
            }
        }
        Odds(odds)
    }

    /// The attack against the Armour that does most, and its odds.
    pub(super) fn best_declaration(&self, attack: &Attack, hit: f64) -> (Attack, Odds) {
        let each = attack
            .armours()
            .into_iter()
            .map(|armour| attack.against(armour));
        let weighed = each.map(|attack| (self.odds(&attack, hit), attack));
        let mean = |odds: &Odds| odds.mean_up_to(usize::MAX);
        match weighed.max_by(|(a, _), (b, _)| mean(a).total_cmp(&mean(b))) {
            Some((odds, best)) => (best, odds),
            None => (attack.clone(), Odds(vec![1.0])),
        }
    }

    pub(super) fn roll_to_hit(&mut self, attack: Attack, faces: Vec<u8>) {
        let hits = faces.iter().filter(|&&face| face >= attack.needs()).count() as u8;
        self.record(Event::Rolled {
            by: attack.by,
            faces,
            needs: attack.needs(),
        });
        match attack.duty {
            _ if hits == 0 => {}
            Duty::Suppress => self.then([Step::Morale {
                unit: attack.target,
                hits,
                again: false,
            }]),
            _ => self.then([Step::Declare(Attack {
                dice: hits,
                ..attack
            })]),
        }
    }

    pub(super) fn roll_to_wound(&mut self, attack: Attack, faces: Vec<u8>) {
        let by = attack.by;
        let armour = attack.declared.armour.total().min(255) as u8;
        self.record(Event::Wounds {
            by,
            faces: faces.clone(),
            power: attack.power,
            armour,
        });
        let before = self[attack.target].members.len();
        for face in faces {
            let damage = attack.damage(face);
            if damage == 0 {
                continue;
            }
            let front = attack
                .marks
                .iter()
                .map(|mark| mark.piece)
                .find(|&id| self[id].at.is_some());
            if let Some(id) = front {
                self.harm(Some(by), id, damage);
            }
        }
        if self[attack.target].members.len() < before {
            self.then([Step::Morale {
                unit: attack.target,
                hits: 0,
                again: false,
            }]);
        }
    }

    /// Each unit in the piece or against it takes as many hits as the weapon's rate of fire.
    pub(super) fn land_barrage(&mut self, Barrage { by, piece }: Barrage) {
        let Some(heart) = self
            .footprint(piece)
            .map(|footprint| self.map.terrain.surface(footprint.heart))
        else {
            return;
        };
        let weapon = &self.profile(by).weapon;
        let attack = |target: UnitId| {
            let mark = |(id, model): (PieceId, Model)| {
                let pieces = [usize::from(piece) - 1];
                let distance = model.distance(Body::POINT.at(heart));
                self.guards(
                    id,
                    distance,
                    if weapon.area { &[] } else { &pieces },
                    self.shield(id, model, self.model(by)),
                )
            };
            let mut marks: Vec<Mark> = self
                .models(target)
                .filter(|&(_, model)| self.touches(model, piece))
                .map(mark)
                .collect();
            marks.sort_by_key(|mark| mark.distance);

            let declared = *marks.first()?;
            Some(Attack {
                by,
                target,
                duty: Duty::Barrage,
                dice: weapon.rate,
                accuracy: 0,
                support: 0,
                powered: 0,
                power: weapon.power,
                declared,
                marks,
            })
        };
        let units = Player::BOTH
            .into_iter()
            .flat_map(|player| self.units(player));
        let attacks: Vec<Step> = units.filter_map(attack).map(Step::Declare).collect();
        self.record(Event::Landed {
            piece,
            units: attacks.len() as u8,
        });
        self.then(attacks);
    }
}
