//! What a referee may change.

use super::{Battle, Nerve};
use crate::engine::{Dial, PieceId, RefereeAction, RefereeOptions, Refusal};

impl Battle {
    pub(super) fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        let options = RefereeOptions {
            judges_sight: true,
            ..RefereeOptions::default()
        };
        let Some((id, unit)) = piece.and_then(|id| Some((id, self.unit_of(id)?))) else {
            return options;
        };
        let team = &self[unit];
        let side = &self.sides[unit.owner()];
        let dials = vec![
            Dial::new(
                "Damage",
                self[id].damage,
                0..=self.stats(id).hit_points as u8,
            ),
            Dial::new("Command points", team.points, 0..=20),
            Dial::new("Officer's points", side.pool, 0..=20),
            Dial::new(
                "Side's score",
                side.score.min(u8::MAX.into()) as u8,
                0..=u8::MAX,
            ),
        ];
        let effects = [
            ("Pinned", team.nerve == Nerve::Pinned),
            ("Broken", team.nerve == Nerve::Broken),
            ("Overwatch", team.watching),
        ];
        RefereeOptions {
            dials,
            effects: effects.map(|(name, on)| (name.into(), on)).into(),
            ..options
        }
    }

    /// The battle as it would be after a referee's action.
    pub(super) fn refereed(&self, action: &RefereeAction) -> Result<Self, Refusal> {
        let unit_of = |id| {
            self.unit_of(id)
                .ok_or(Refusal::rule("there is no such model"))
        };
        for id in action.pieces() {
            unit_of(id)?;
        }
        Refusal::unless(
            action.pieces().all(|id| self[id].at.is_some()),
            "that model is not on the table",
        )?;
        action.check(&self.map.terrain, |piece| self.referee_options(Some(piece)))?;
        let mut after = self.clone();
        match *action {
            RefereeAction::Move { piece, to } => {
                after[piece].at = Some(self.footing(piece, &self.land(piece), to.plan(), &[])?)
            }
            RefereeAction::Set {
                piece,
                ref dial,
                value,
            } => match (&dial[..], unit_of(piece)?) {
                ("Damage", _) if value == self.stats(piece).hit_points as u8 => {
                    after.harm(None, piece, value)
                }
                ("Damage", _) => after[piece].damage = value,
                ("Command points", unit) => after[unit].points = value,
                ("Officer's points", unit) => after.sides[unit.owner()].pool = value,
                (_, unit) => after.sides[unit.owner()].score = value.into(),
            },
            RefereeAction::Mark {
                piece,
                ref effect,
                on,
            } => match (&effect[..], unit_of(piece)?) {
                ("Overwatch", unit) => after[unit].watching = on,
                (_, unit) if !on => after.set_nerve(unit, Nerve::Steady),
                ("Pinned", unit) => after.set_nerve(unit, Nerve::Pinned),
                (_, unit) => after.set_nerve(unit, Nerve::Broken),
            },
            RefereeAction::Remove(piece) => after.remove(piece),
            RefereeAction::Sight {
                from, to, verdict, ..
            } => after
                .overruled
                .set([from, to].map(|id| self[id].at), verdict)?,
            RefereeAction::Place { .. } | RefereeAction::ClearSmoke(_) => {
                return Err(Refusal::rule("this game has no markers"));
            }
            RefereeAction::Dice { .. } | RefereeAction::Note(_) => {}
        }
        Ok(after)
    }
}
