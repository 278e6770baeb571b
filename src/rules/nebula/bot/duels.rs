//! What one unit and its enemies could do to each other. The odds are worked out once, and can then
//! be tried from many places.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::worth::{damage_worth, idle_rounds, priority};
use crate::engine::PieceId;
use crate::geometry::sight::{Column, Scene, Silhouette, Verdict};
use crate::geometry::{Length, Model};
use crate::rules::nebula::{Battle, Phase, Power, SMOKE_DIAMETER};

/// The inches that a unit which has yet to act is expected to move.
pub const LIKELY_MOVE: f64 = 4.0;

/// The inches by which a target may walk into range by itself.
const DRIFT: f64 = 3.0;
/// How much of an enemy's hope of an attack is feared.
const HOPE_FEARED: f64 = 0.7;

/// One weapon, and what its attack on one target is worth.
pub struct Shot {
    pub range: Length,
    pub is_melee: bool,
    pub clear: f64,
    covered: f64,
}

/// A model whose silhouette is kept once it has been needed.
pub struct Figure {
    pub id: PieceId,
    pub model: Model,
    silhouette: OnceCell<Silhouette>,
}

impl Figure {
    pub fn new(id: PieceId, model: Model) -> Self {
        Self {
            id,
            model,
            silhouette: OnceCell::new(),
        }
    }

    fn silhouette(&self, battle: &Battle) -> Silhouette {
        let silhouette = || Silhouette::of(self.model, battle.terrain());
        *self.silhouette.get_or_init(silhouette)
    }
}

/// Judges sight by a glimpse, which is quick and is seldom wrong.
pub struct Eyes<'a> {
    battle: &'a Battle,
    smoke: OnceCell<Vec<Column>>,
}

impl<'a> Eyes<'a> {
    pub fn new(battle: &'a Battle) -> Self {
        Self {
            battle,
            smoke: OnceCell::new(),
        }
    }

    pub fn verdict(&self, from: &Figure, to: &Figure) -> Verdict {
        let battle = self.battle;
        let is_ruled = battle
            .overruled
            .between(from.model.at, to.model.at)
            .is_some();
        // A wrong glimpse must not keep a unit waiting for a shot that never comes.
        if is_ruled || battle[to.id].card.mesh.is_some() || idle_rounds(battle) > 0.0 {
            return battle.sight(from.model, to.model, Some(to.id)).verdict;
        }
        let smoke = self.smoke.get_or_init(|| {
            let clouds = battle.smoke();
            let columns = clouds.filter_map(|at| Column::smoke(at, SMOKE_DIAMETER));
            columns.collect()
        });
        let scene = Scene {
            columns: smoke,
            sight_settings: battle.setup.options.sight,
            ..Scene::bare(battle.terrain())
        };
        scene.glimpse(from.silhouette(battle), to.silhouette(battle))
    }
}

/// The attacks between a unit and one enemy, in one direction.
pub struct Duel {
    pub enemy: Figure,
    /// The best in the open comes first.
    pub shots: SmallVec<[Shot; 2]>,
    is_incoming: bool,
}

impl Duel {
    /// What the best of its shots is worth in the open.
    pub fn most(&self) -> f64 {
        self.shots.first().map_or(0.0, |shot| shot.clear)
    }

    /// The worth of the best attack while the unit stands as `own`.
    pub fn worth(&self, eyes: &Eyes, own: &Figure) -> f64 {
        let distance = own.model.distance(self.enemy.model);
        let mut verdict = None;
        let mut best = 0.0_f64;
        for shot in &self.shots {
            if distance > shot.range || shot.clear <= best {
                continue;
            }
            if shot.is_melee {
                if eyes.battle.in_hand_to_hand(own.model, self.enemy.model) {
                    best = shot.clear;
                }
                continue;
            }
            best = match *verdict.get_or_insert_with(|| self.verdict(eyes, own)) {
                Verdict::Clear => shot.clear,
                Verdict::Cover => best.max(shot.covered),
                Verdict::Blocked => best,
            };
        }
        best
    }

    pub fn verdict(&self, eyes: &Eyes, own: &Figure) -> Verdict {
        if self.is_incoming {
            eyes.verdict(&self.enemy, own)
        } else {
            eyes.verdict(own, &self.enemy)
        }
    }

    /// What the attacker can hope for after moving so many inches, by distance alone. The target may
    /// also walk into range by itself.
    pub fn hope(&self, own: Model, inches: f64) -> f64 {
        let distance = own.distance(self.enemy.model);
        let hopes = self.shots.iter().map(|shot| {
            let likelihood = match (distance - shot.range).as_inches() - inches * 0.85 {
                ..=0.0 if inches > 0.0 => 0.65,
                ..=DRIFT => 0.2,
                _ => 0.0,
            };
            shot.clear * likelihood
        });
        hopes.fold(0.0, f64::max)
    }
}

/// A unit's duels with every enemy, the one that is worth most first.
pub struct Duels(pub Vec<Duel>);

impl Duels {
    /// The attacks that a unit could make, once it or its enemy has moved up to `slack` inches.
    pub fn by(battle: &Battle, unit: PieceId, slack: f64) -> Self {
        Self::new(battle, unit, slack, false)
    }

    /// The same for the attacks that could be made on a unit.
    pub fn on(battle: &Battle, unit: PieceId, slack: f64) -> Self {
        Self::new(battle, unit, slack, true)
    }

    fn new(battle: &Battle, unit: PieceId, slack: f64, is_incoming: bool) -> Self {
        let Some(own) = battle[unit].model() else {
            return Self(Vec::new());
        };
        let own_priority = OnceCell::new();
        let mut duels = Vec::new();
        for (enemy, _, model) in battle.enemies_of(unit) {
            let nearest = own.distance(model) - Length::from_inches(slack);
            let shots = if is_incoming {
                let weight = || *own_priority.get_or_init(|| priority(battle, enemy, unit));
                shots(battle, enemy, unit, nearest, weight)
            } else {
                shots(battle, unit, enemy, nearest, || {
                    priority(battle, unit, enemy)
                })
            };
            if !shots.is_empty() {
                duels.push(Duel {
                    enemy: Figure::new(enemy, model),
                    shots,
                    is_incoming,
                });
            }
        }
        duels.sort_by(|a, b| b.most().total_cmp(&a.most()));
        Self(duels)
    }

    /// The worth of the best attack of all, while the unit stands as `own`.
    pub fn best(&self, eyes: &Eyes, own: &Figure) -> f64 {
        let mut best = 0.0;
        for duel in &self.0 {
            if duel.most() <= best {
                break;
            }
            best = duel.worth(eyes, own).max(best);
        }
        best
    }

    /// The total worth of the best attack of each duel, while the unit stands as `own`.
    pub fn total(&self, eyes: &Eyes, own: &Figure) -> f64 {
        self.0.iter().map(|duel| duel.worth(eyes, own)).sum()
    }

    /// The best that can be hoped for after a move of so many inches.
    pub fn hope(&self, own: Model, inches: f64) -> f64 {
        let hopes = self.0.iter().map(|duel| duel.hope(own, inches));
        hopes.fold(0.0, f64::max)
    }
}

/// A shot for each of an attacker's weapons whose range is at least `nearest`, the best first.
fn shots(
    battle: &Battle,
    attacker: PieceId,
    target: PieceId,
    nearest: Length,
    priority: impl Fn() -> f64,
) -> SmallVec<[Shot; 2]> {
    let mut weight = None;
    let mut shots: SmallVec<[Shot; 2]> = SmallVec::new();
    for (index, weapon) in (0..).zip(&battle[attacker].card.attacks) {
        let range = battle[attacker].range_with(weapon, battle.house());
        if range < nearest || !battle[attacker].can_use(Power::Weapon(index)) {
            continue;
        }
        let weight = *weight.get_or_insert_with(&priority);
        let attack = battle.weapon_attack(attacker, target, index);
        let is_melee = weapon.is_melee();
        let covered = if is_melee {
            0.0
        } else {
            damage_worth(battle, &battle.shot_at(attack, Verdict::Cover))
        };
        shots.push(Shot {
            range,
            is_melee,
            clear: weight * damage_worth(battle, &attack),
            covered: weight * covered,
        });
    }
    shots.sort_by(|a, b| b.clear.total_cmp(&a.clear));
    shots
}

/// The inches that a piece is expected to move before this round's Combat Phase.
pub fn likely_move(battle: &Battle, piece: PieceId) -> f64 {
    let is_to_act = match battle.phase {
        Phase::Action => battle[piece].waiting,
        Phase::Combat => false,
        Phase::Setup | Phase::Assignment | Phase::End => battle[piece].is_unit(),
    };
    if is_to_act { LIKELY_MOVE } else { 0.0 }
}

/// The worth of the best attack that a unit could make on an enemy from where it stands.
pub fn best_attack(battle: &Battle, unit: PieceId) -> f64 {
    battle[unit].model().map_or(0.0, |model| {
        Duels::by(battle, unit, 0.0).best(&Eyes::new(battle), &Figure::new(unit, model))
    })
}

/// The worth of the attack that a unit is likely to make in this round.
pub fn likely_attack(battle: &Battle, unit: PieceId) -> f64 {
    let Some(model) = battle[unit].model() else {
        return 0.0;
    };
    let inches = likely_move(battle, unit);
    let duels = Duels::by(battle, unit, inches + DRIFT);
    let now = duels.best(&Eyes::new(battle), &Figure::new(unit, model));
    now.max(duels.hope(model, inches))
}

/// The total worth of the attacks that a unit's enemies are likely to be able to make on it in this
/// round.
pub fn threat(battle: &Battle, unit: PieceId) -> f64 {
    let Some(model) = battle[unit].model() else {
        return 0.0;
    };
    let eyes = Eyes::new(battle);
    let own = Figure::new(unit, model);
    let duels = Duels::on(battle, unit, LIKELY_MOVE).0.into_iter();
    let each = duels.map(|duel| {
        let hope = duel.hope(model, likely_move(battle, duel.enemy.id));
        duel.worth(&eyes, &own).max(hope * HOPE_FEARED)
    });
    each.sum()
}
