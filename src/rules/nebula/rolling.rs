//! An attack once it is declared: its Hit Dice, its saves, its damage and what that sets off.

use serde::{Deserialize, Serialize};

use super::agenda::{Ask, Step};
use super::attack::{Attack, Cause};
use super::faces::FaceSet;
use super::{Battle, Event, Power, When};
use crate::engine::{FollowsAgenda, MOST_DICE};

/// What the earlier rolls of an attack have settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settled {
    /// The damage that no further roll can cancel.
    pub damage: u8,
    /// The faces that Hit Dice have ended on, of those that set something off.
    pub faces: FaceSet,
}

impl Attack {
    /// The hits that some of its Hit Dice score.
    pub fn hits_in(&self, faces: &[u8]) -> u8 {
        self.hits_on(FaceSet::ALL, faces)
    }

    /// Those of the hits that allow no save.
    pub fn sure_hits_in(&self, faces: &[u8]) -> u8 {
        self.hits_on(self.twists.no_save, faces)
    }

    fn hits_on(&self, wanted: FaceSet, faces: &[u8]) -> u8 {
        let hitting = FaceSet::at_least(self.needs) & wanted;
        let doubled = hitting & self.twists.extra_hit;
        hitting
            .count_in(faces)
            .saturating_add(doubled.count_in(faces))
    }
}

impl Battle {
    /// The rolls against the target and against all others in the weapon's area come first, then
    /// any return fire, and then the `left` attacks that the unit still has.
    pub(super) fn begin_attack(&mut self, attack: Attack, left: u8) {
        let unit = attack.attacker;
        let caught = self.attacks_on_the_caught(&attack);
        let mut steps: Vec<Step> = caught.iter().copied().map(Step::Catch).collect();
        steps.extend(self.return_fire(&attack, &caught));
        self[unit].reacted |= attack.cause == Cause::Reaction;
        if let Some(weapon) = attack.weapon {
            self[unit].spend(Power::Weapon(weapon));
        }
        if left > 0 {
            steps.push(Step::Attack { unit, left });
        }
        self.then(steps);
        self.ask(Ask::HitDice(attack));
    }

    /// Rolls against a piece in a weapon's area, unless an earlier roll has cost either its place.
    pub(super) fn catch(&mut self, attack: Attack) {
        if self.both_on_table(attack.attacker, attack.target).is_ok() {
            self.ask(Ask::HitDice(attack));
        }
    }

    pub(super) fn roll_to_hit(&mut self, mut attack: Attack, faces: &[u8]) {
        self.events.push(Event::Attacked {
            attack,
            faces: faces.to_vec(),
        });
        let again = attack.throw().hits.again;
        let sure = attack.sure_hits_in(faces);
        let earlier_hits = attack.earlier_hits.unwrap_or(0);
        let hits = (attack.hits_in(faces) - sure).saturating_add(earlier_hits);
        let watched = FaceSet::shown_by(faces) & !again & self.watched_faces(&attack);
        attack.settled.damage = attack.settled.damage.saturating_add(sure);
        attack.settled.faces = attack.settled.faces | watched;

        let dice = again.count_in(faces);
        if dice > 0 {
            attack.dice = dice;
            attack.rerolls = [false, attack.rerolls_saves()];
            attack.twists.reroll_hits = FaceSet::NONE;
            attack.earlier_hits = Some(hits);
            self.ask(Ask::HitDice(attack));
        } else if hits > 0 && attack.resilience.is_some() {
            let hits = hits.min(MOST_DICE);
            self.ask(Ask::Saves { attack, hits });
        } else {
            self.deal(attack, hits.min(MOST_DICE));
        }
    }

    /// The faces on which an attack's weapon, or an ability of the attacker's, does something.
    fn watched_faces(&self, attack: &Attack) -> FaceSet {
        let Some(weapon) = self.weapon_of(attack) else {
            return FaceSet::NONE;
        };
        let abilities = self[attack.attacker].card.abilities.iter();
        let runs = abilities.filter_map(|ability| ability.when.faces());
        runs.chain(weapon.on)
            .fold(FaceSet::NONE, |set, faces| set | faces.set())
    }

    pub(super) fn roll_to_resist(&mut self, mut attack: Attack, faces: &[u8]) {
        let needs = attack.resilience.unwrap_or(u8::MAX);
        let failed = (!FaceSet::at_least(needs)).count_in(faces);
        let saves = attack.throw().saves;
        let hits = saves.map_or(0, |saves| saves.again.count_in(faces));
        let again = hits > 0;
        let standing = failed - hits;
        self.events.push(Event::Resisted {
            unit: attack.target,
            needs,
            faces: faces.to_vec(),
            again,
            kept: if again { standing } else { 0 },
        });
        if again {
            attack.rerolls = [false; 2];
            attack.twists.reroll_saves = FaceSet::NONE;
            attack.settled.damage = attack.settled.damage.saturating_add(standing);
            self.ask(Ask::Saves { attack, hits });
        } else {
            self.deal(attack, standing);
        }
    }

    /// Deals an attack's damage. Then come the weapon's effects, the attacker's abilities, and the
    /// target's abilities, in that order.
    fn deal(&mut self, attack: Attack, unsaved: u8) {
        let Attack {
            attacker: source,
            target,
            settled,
            ..
        } = attack;
        let damage = unsaved.saturating_add(settled.damage);
        self.wound(target, damage, Some(source));
        let Some(weapon) = self.weapon_of(&attack) else {
            return;
        };

        let mut steps = Vec::new();
        let takes_effect = match weapon.on {
            Some(faces) => settled.faces.meets(faces.set()),
            None => damage > 0,
        };
        if takes_effect && self[target].owner().is_some() {
            steps.extend(weapon.effects.iter().map(|&effect| Step::Affect {
                source,
                target,
                effect,
                lasts: weapon.lasts,
            }));
        }
        let foe = Some(target).filter(|&it| self.is_enemy(self.player_of(source), &self[it]));
        if damage > 0 && foe.is_some() {
            steps.extend(self.abilities_at(source, When::AfterHit, foe));
        }
        let is_shown = |when: When| when.faces().is_some_and(|it| settled.faces.meets(it.set()));
        steps.extend(self.abilities_whenever(source, is_shown, foe));
        self.then(steps);
    }
}
