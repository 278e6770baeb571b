//! Engagement, sight, attacks and damage.

use serde::{Deserialize, Serialize};

use super::layout::Post;
use super::placing::BESIDE;
use super::sight::{self, Hindrance};
use super::state::{FREE_ENTRIES, Mission};
use super::{Asset, Battle, Event, Kind, Land, Status, Step};
use crate::engine::{FollowsAgenda, Odds, PieceId, Player, Refusal};
use crate::geometry::Length;
use crate::geometry::sight::{Scene, Verdict};

/// A save that needs this is not rolled.
pub const NO_SAVE: u8 = 7;
/// What Annihilation scores for a Command Center. A Worker scores 1.
pub const CENTER_SCORE: u32 = 5;
/// Hazardous terrain spares a unit on this or more.
pub const HAZARD_SAVE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub by: PieceId,
    pub target: PieceId,
    /// The shots, or once they are rolled, the hits.
    pub dice: u8,
    /// The roll that a hit needs.
    pub hit: u8,
    /// The roll that a save needs.
    pub save: u8,
    pub damage: u8,
    /// Whether `hit` includes the bonus for Elevated terrain.
    pub elevated: bool,
    /// The bonus for cover that `save` includes.
    pub cover: u8,
}

/// The chance of rolling `needs` or more on a D6.
pub fn chance(needs: u8) -> f64 {
    f64::from(NO_SAVE.saturating_sub(needs)) / 6.0
}

/// The odds of each total of damage, from dice that each get through with the chance `through`.
pub fn damage_odds(dice: u8, through: f64, damage: u8) -> Odds {
    let mut odds = vec![0.0; usize::from(dice) * usize::from(damage) + 1];
    let Odds(chances) = Odds::of_dice(dice, through);
    for (count, chance) in chances.into_iter().enumerate() {
        odds[count * usize::from(damage)] += chance;
    }
    Odds(odds)
}

/// The cover that these Fortifications give to a unit at a post.
pub fn walled(walls: &[Post], post: &Post) -> u8 {
    if walls.iter().any(|wall| wall.within(post, BESIDE)) {
        Land::HeavyCover.cover()
    } else {
        0
    }
}

impl Attack {
    /// The damage that it deals on average, however little the target can take.
    pub fn mean(&self) -> f64 {
        f64::from(self.dice) * f64::from(self.damage) * chance(self.hit) * (1.0 - chance(self.save))
    }

    pub fn odds(&self) -> Odds {
        damage_odds(
            self.dice,
            chance(self.hit) * (1.0 - chance(self.save)),
            self.damage,
        )
    }
}

impl Battle {
    /// The enemy units that a unit at a place is engaged with. A building never is.
    pub(super) fn engagers(&self, id: PieceId, post: Post) -> impl Iterator<Item = PieceId> {
        let near = move |&enemy: &PieceId| {
            !self.kind(id).is_building()
                && self
                    .post(enemy)
                    .is_some_and(|theirs| theirs.within(&post, BESIDE))
        };
        self.units(self.owner(id).other()).filter(near)
    }

    /// A player's finished Fortifications.
    pub(super) fn walls(&self, player: Player) -> impl Iterator<Item = Post> {
        self.finished(player, Kind::Fortification)
            .filter_map(|id| self.post(id))
    }

    /// What cover adds to a target's save against a shot, or why there can be none. `verdict`
    /// overrules sight.
    pub(super) fn cover(
        &self,
        from: Post,
        target: PieceId,
        to: Post,
        verdict: Option<Verdict>,
    ) -> Result<u8, Refusal> {
        let scene = Scene::bare(&self.map.terrain);
        let name = |piece: usize| scene.terrain.name(piece);
        let refusal = |hindrance| match hindrance {
            Hindrance::EnergyField(piece) => Refusal::rule(format!(
                "no shot crosses the border of {}, an Energy Field",
                name(piece)
            )),
            Hindrance::Obscuring(piece) => Refusal::Hidden {
                by: vec![name(piece).into()],
            },
            Hindrance::Hidden => {
                let by = scene
                    .study(from.model, to.model)
                    .blocker_names(scene.terrain);
                if by.is_empty() {
                    Refusal::rule("it is ruled out of sight")
                } else {
                    Refusal::Hidden { by }
                }
            }
        };
        let shelter =
            sight::shelter(scene, &self.types, [from.model, to.model], verdict).map_err(refusal)?;
        let walls: Vec<Post> = self.walls(self.owner(target)).collect();
        Ok(if self.kind(target).is_building() {
            0
        } else {
            shelter.bonus.max(walled(&walls, &to))
        })
    }

    /// The attack that `by` would make on `target` if it stood at `from`.
    pub(super) fn plan_attack(
        &self,
        by: PieceId,
        from: Post,
        target: PieceId,
    ) -> Result<Attack, Refusal> {
        let weapon = self
            .card(by)
            .weapon
            .as_ref()
            .ok_or(Refusal::rule("it has no weapon"))?;
        let to = self
            .post(target)
            .filter(|_| self.owner(target) != self.owner(by))
            .ok_or(Refusal::rule("that is no enemy on the table"))?;
        if !from.within(&to, weapon.range.into()) {
            return Err(if self.terms.hexes {
                Refusal::HexesAway {
                    distance: from.gap(&to) as u32,
                    range: weapon.range.into(),
                }
            } else {
                Refusal::OutOfRange {
                    distance: Length::from_inches(from.gap(&to)),
                    range: Length::inches(weapon.range.into()),
                }
            });
        }
        let engagers: Vec<PieceId> = self.engagers(by, from).collect();
        Refusal::unless(
            engagers.is_empty() || engagers.contains(&target),
            "an engaged unit may attack only those that it engages",
        )?;
        let cover = if weapon.is_melee() {
            0
        } else {
            self.cover(
                from,
                target,
                to,
                self.overruled.between(from.model.at, to.model.at),
            )?
        };
        let elevated = from.is_above(&to) && self.layout().is_in(from.at, Land::Elevated);
        let hit = (weapon.skill - u8::from(elevated)).max(2);
        let save = self.card(target).armour.saturating_sub(cover).max(2);
        Ok(Attack {
            by,
            target,
            dice: weapon.shots,
            hit,
            save,
            damage: weapon.damage,
            elevated,
            cover,
        })
    }

    /// Every attack that a piece could make from a place.
    pub(super) fn attacks(&self, by: PieceId, from: Post) -> impl Iterator<Item = Attack> {
        let range = self
            .card(by)
            .weapon
            .as_ref()
            .map_or(-1.0, |weapon| weapon.range.into());
        let near = self
            .standing(self.owner(by).other())
            .filter(move |&enemy| self.post(enemy).is_some_and(|to| from.within(&to, range)));
        near.filter_map(move |target| self.plan_attack(by, from, target).ok())
    }

    pub(super) fn declare(&mut self, attack: Attack) {
        self[attack.by].acted = true;
        self.tell(Event::Attacked {
            by: attack.by,
            target: attack.target,
        });
        self.then([Step::Hit(attack)]);
    }

    pub(super) fn roll_to_hit(&mut self, attack: Attack, faces: Vec<u8>) {
        let hits = faces.iter().filter(|&&face| face >= attack.hit).count() as u8;
        self.tell(Event::Rolled {
            piece: attack.by,
            faces,
            needs: attack.hit,
            save: false,
        });
        match hits {
            0 => {}
            _ if attack.save >= NO_SAVE => self.harm(
                Some(attack.by),
                attack.target,
                hits.saturating_mul(attack.damage),
            ),
            _ => self.then([Step::Save(Attack {
                dice: hits,
                ..attack
            })]),
        }
    }

    pub(super) fn roll_to_save(&mut self, attack: Attack, faces: Vec<u8>) {
        let failed = faces.iter().filter(|&&face| face < attack.save).count() as u8;
        self.tell(Event::Rolled {
            piece: attack.target,
            faces,
            needs: attack.save,
            save: true,
        });
        self.harm(
            Some(attack.by),
            attack.target,
            failed.saturating_mul(attack.damage),
        );
    }

    pub(super) fn harm(&mut self, by: Option<PieceId>, piece: PieceId, amount: u8) {
        let amount = amount.min(self.left(piece));
        let Some(at) = self.at(piece) else {
            return;
        };
        if amount == 0 {
            return;
        }
        self[piece].damage += amount;
        self.tell(Event::Harmed {
            by,
            piece,
            amount,
            left: self.left(piece),
            at,
        });
        if self.left(piece) > 0 {
            return;
        }

        let kind = self.kind(piece);
        let enemy = self.owner(piece).other();
        let points = if self.place_of(piece) < FREE_ENTRIES {
            0
        } else {
            self.card(piece).points
        };
        let score = if kind.is_center() {
            CENTER_SCORE
        } else {
            kind.is_worker().into()
        };
        let side = &mut self.sides[enemy];
        side.destroyed = side.destroyed.saturating_add(points.into());
        if self.terms.mission == Mission::Annihilation {
            side.score = side.score.saturating_add(score);
        }
        self.remove(piece);
    }

    /// Takes a piece off the table. Only the free entries can come back. What a building was
    /// producing returns to the list.
    pub(super) fn remove(&mut self, piece: PieceId) {
        if let Some(unit) = self.product(piece) {
            self[unit] = Asset::default();
            self.tell(Event::Cancelled(unit));
        }
        let status = if self.place_of(piece) < FREE_ENTRIES {
            Status::Listed
        } else {
            Status::Lost
        };
        self[piece] = Asset {
            status,
            ..Asset::default()
        };
    }
}
