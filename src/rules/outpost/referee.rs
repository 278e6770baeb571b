//! What a referee may change.

use super::card::TURNS;
use super::{Asset, Battle, Status};
use crate::engine::{Dial, PieceId, RefereeAction, RefereeOptions, Refusal};

const DAMAGE: &str = "Damage";
const COUNTERS: &str = "Counters";
const CARBON: &str = "Side's Carbon";
const CRYSTALS: &str = "Side's Crystals";
const MOVED: &str = "Has moved";

impl Battle {
    pub(super) fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        let mut options = RefereeOptions {
            judges_sight: true,
            ..RefereeOptions::default()
        };
        let Some(id) = piece.filter(|&id| self.has(id)) else {
            return options;
        };
        let asset = self[id];
        let side = &self.sides[self.owner(id)];
        if self.at(id).is_some() {
            options
                .dials
                .push(Dial::new(DAMAGE, asset.damage, 0..=self.hit_points(id)));
            options.effects = vec![
                (MOVED.into(), asset.moved),
                ("Has acted".into(), asset.acted),
            ];
        }
        if asset.counters > 0 {
            options
                .dials
                .push(Dial::new(COUNTERS, asset.counters, 0..=*TURNS.end()));
        }
        let held = [
            (CARBON, side.stock.carbon.into()),
            (CRYSTALS, side.stock.crystals.into()),
            ("Side's score", side.score),
        ];
        options.dials.extend(
            held.map(|(name, value)| Dial::new(name, value.min(u8::MAX.into()) as u8, 0..=u8::MAX)),
        );
        options
    }

    /// The battle after a referee's action. Moving what is not on the table puts it there,
    /// finished.
    pub(super) fn refereed(&self, action: &RefereeAction) -> Result<Self, Refusal> {
        Refusal::unless(
            action.pieces().all(|id| self.has(id)),
            "only units and buildings can be changed",
        )?;
        action.check(&self.map.terrain, |piece| self.referee_options(Some(piece)))?;
        let mut after = self.clone();
        match *action {
            RefereeAction::Move { piece, to } => {
                let post = self.footing(piece, to.plan(), &self.posts())?;
                let before = if self.at(piece).is_some() {
                    self[piece]
                } else {
                    Asset::default()
                };
                after[piece] = Asset {
                    status: Status::Standing(post.model.at),
                    ..before
                };
            }
            RefereeAction::Set {
                piece,
                ref dial,
                value,
            } => {
                let owner = self.owner(piece);
                match &dial[..] {
                    DAMAGE if value == self.hit_points(piece) => after.harm(None, piece, value),
                    DAMAGE => after[piece].damage = value,
                    COUNTERS => after[piece].counters = value,
                    CARBON => after.sides[owner].stock.carbon = value.into(),
                    CRYSTALS => after.sides[owner].stock.crystals = value.into(),
                    _ => after.sides[owner].score = value.into(),
                }
            }
            RefereeAction::Mark {
                piece,
                ref effect,
                on,
            } if effect == MOVED => after[piece].moved = on,
            RefereeAction::Mark { piece, on, .. } => after[piece].acted = on,
            RefereeAction::Remove(piece) => {
                Refusal::unless(self.at(piece).is_some(), "that is not on the table")?;
                after.remove(piece);
            }
            RefereeAction::Sight {
                from, to, verdict, ..
            } => after
                .overruled
                .set([from, to].map(|id| self.at(id)), verdict)?,
            RefereeAction::Place { .. } | RefereeAction::ClearSmoke(_) => {
                return Err(Refusal::rule("this game has no loose markers"));
            }
            RefereeAction::Dice { .. } | RefereeAction::Note(_) => {}
        }
        Ok(after)
    }
}
