//! Shots and barrages: what they need, and what they do.

use serde::{Deserialize, Serialize};

use super::card::Trait;
use super::command_points::POWER;
use super::sight::best_cover;
use super::state::Barrage;
use super::{Battle, Duty, Event, Step, UnitId};
use crate::engine::{Command, Odds, PieceId, Player, Refusal};
use crate::geometry::sight::{Column, Scene};
use crate::geometry::{Body, Length, Model};
use crate::rules::terrain_types;

/// A stat, with what is added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    pub own: u8,
    pub cover: u8,
    pub shield: u8,
    pub range: u8,
}

/// How one model stands to one attacker.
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
    /// Its shots, and once they are rolled, its hits.
    pub dice: u8,
    pub accuracy: u8,
    pub support: u8,
    pub powered: u8,
    pub power: u8,
    /// The model whose Evasion is declared, and later the one whose Armour is.
    pub declared: Mark,
    /// Those that it can affect, from front to back.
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
        [self.accuracy, self.support, self.powered]
            .into_iter()
            .map(i32::from)
            .sum::<i32>()
            - i32::from(self.duty == Duty::Overwatch)
    }

    /// The face that a hit needs.
    pub fn needs(&self) -> u8 {
        (self.declared.evasion.total() - self.bonus()).clamp(2, 11) as u8
    }

    pub fn chance(&self) -> f64 {
        f64::from(11 - self.needs()) / 10.0
    }

    /// What a hit does with this face.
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

    pub fn against(&self, armour: u8) -> Self {
        let marks: Vec<Mark> = self
            .marks
            .iter()
            .copied()
            .filter(|it| it.armour.total() <= armour.into())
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
    fn shield(&self, id: PieceId, model: Model, attacker: Option<Model>) -> [u8; 2] {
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
            let (
                &Trait::Shield {
                    radius,
                    evasion,
                    armour,
                },
                source,
            ) = (own, self.model(other)?)
            else {
                return None;
            };
            let outside = attacker.is_none_or(|attacker| attacker.distance(source) > radius);
            (outside && model.distance(source) <= radius).then_some([evasion, armour])
        });
        over.max_by_key(|shield| shield[0] + shield[1])
            .unwrap_or_default()
    }

    fn guards(&self, id: PieceId, distance: Length, pieces: &[usize], shield: [u8; 2]) -> Mark {
        let cover = best_cover(&self.map, pieces).map_or([0; 2], |(_, adds)| adds);
        let stats = self.stats(id);
        let [evasion, armour] = [(stats.evasion, 0), (stats.armour, 1)].map(|(own, which)| Guard {
            own: own as u8,
            cover: cover[which],
            shield: shield[which],
            range: 0,
        });
        Mark {
            piece: id,
            distance,
            evasion,
            armour,
        }
    }

    /// `None` if it is not seen.
    pub(super) fn mark(&self, by: PieceId, id: PieceId) -> Option<Mark> {
        let ends @ [from, to] = [self.model(by)?, self.model(id)?];
        let bands = [by, id].map(|it| self.band(it));
        let others = self
            .ids()
            .filter(|&it| !bands.contains(&self.band(it)))
            .filter_map(|it| self.model(it));
        let scene = Scene {
            columns: &Column::between(from, to, others),
            ..Scene::bare(&self.map.terrain)
        };
        let weapon = &self.profile(by).weapon;
        let distance = from.distance(to);
        let pieces = terrain_types::shelter(scene, ends, self.overruled.between(ends))?;
        let mut mark = self.guards(
            id,
            distance,
            if weapon.area { &[] } else { &pieces },
            self.shield(id, to, Some(from)),
        );
        // Exactly one band away is still in the first.
        mark.evasion.range =
            ((distance - Length::CONTACT).as_inches() / weapon.band.as_inches()) as u8;
        Some(mark)
    }

    /// Those of a unit that an attacker sees, from front to back.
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

    /// Picking a model declares its Evasion.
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
            .filter(|target| target.0 != unit.0)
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
        Refusal::unless(attack.needs() <= 10, "not even a 10 would hit it").map(|()| attack)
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
            .units(unit.0.other())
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
        Command::Choose {
            piece: Some(attack.declared.piece),
            option: attacker as u8,
        }
    }

    /// Of each total of damage, once an Armour is declared, if each die hits with this chance.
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
                for face in (1..=10) {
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
        let best = weighed.max_by(|a, b| {
            a.0.mean_up_to(usize::MAX)
                .total_cmp(&b.0.mean_up_to(usize::MAX))
        });
        best.map_or_else(
            || (attack.clone(), Odds(vec![1.0])),
            |(odds, attack)| (attack, odds),
        )
    }

    pub(super) fn roll_to_hit(&mut self, attack: Attack, faces: Vec<u8>) {
        let hits = faces.iter().filter(|&&face| face >= attack.needs()).count() as u8;
        self.tell(Event::Rolled {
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
        self.tell(Event::Wounds {
            by,
            faces: faces.clone(),
            power: attack.power,
            armour,
        });
        let before = self[attack.target].members.len();
        for damage in faces
            .into_iter()
            .map(|face| attack.damage(face))
            .filter(|&damage| damage > 0)
        {
            let front = attack
                .marks
                .iter()
                .map(|mark| mark.piece)
                .find(|&id| self[id].at.is_some());
            for id in front {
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
                .filter(|it| self.touches(it.1, piece))
                .map(mark)
                .collect();
            marks.sort_by_key(|mark| mark.distance);
            let dice = weapon.rate;
            let power = weapon.power;
            let declared = *marks.first()?;
            Some(Attack {
                by,
                target,
                duty: Duty::Barrage,
                dice,
                accuracy: 0,
                support: 0,
                powered: 0,
                power,
                declared,
                marks,
            })
        };
        let units = Player::BOTH
            .into_iter()
            .flat_map(|player| self.units(player));
        let attacks: Vec<Step> = units.filter_map(attack).map(Step::Declare).collect();
        self.tell(Event::Landed {
            piece,
            units: attacks.len() as u8,
        });
        self.then(attacks);
    }
}
