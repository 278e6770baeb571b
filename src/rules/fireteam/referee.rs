//! What a referee may change.

use super::{Battle, Nerve};
use crate::engine::{Decree, Dial, Kit, PieceId, Refusal};

impl Battle {
    pub(super) fn referee_kit(&self, piece: Option<PieceId>) -> Kit {
        let kit = Kit { judges_sight: true, ..Kit::default() };
        let Some((id, unit)) = piece.and_then(|id| Some((id, self.unit_of(id)?))) else { return kit };
        let (team, side) = (&self[unit], &self.sides[unit.0]);
        let dials = vec![
            Dial::new("Damage", self[id].damage, 0..=self.stats(id).hit_points as u8),
            Dial::new("Command points", team.points, 0..=20),
            Dial::new("Officer's points", side.pool, 0..=20),
            Dial::new("Side's score", side.score.min(u8::MAX.into()) as u8, 0..=u8::MAX),
        ];
        let effects = [
            ("Pinned", team.nerve == Nerve::Pinned),
            ("Broken", team.nerve == Nerve::Broken),
            ("Overwatch", team.watching),
        ];
        Kit { dials, effects: effects.map(|(name, on)| (name.into(), on)).into(), ..kit }
    }

    /// The battle afterwards.
    pub(super) fn decreed(&self, decree: &Decree) -> Result<Self, Refusal> {
        let unit_of = |id| self.unit_of(id).ok_or(Refusal::rule("there is no such model"));
        decree.pieces().try_for_each(|id| unit_of(id).map(drop))?;
        Refusal::unless(decree.pieces().all(|id| self[id].at.is_some()), "that model is not on the table")?;
        decree.check(&self.map.terrain, |piece| self.referee_kit(Some(piece)))?;
        let mut after = self.clone();
        match *decree {
            Decree::Move { piece, to } => {
                after[piece].at = Some(self.footing(piece, &self.land(piece), to.plan(), &[])?)
            }
            Decree::Set { piece, ref dial, value } => match (&dial[..], unit_of(piece)?) {
                ("Damage", _) if value == self.stats(piece).hit_points as u8 => after.harm(None, piece, value),
                ("Damage", _) => after[piece].damage = value,
                ("Command points", unit) => after[unit].points = value,
                ("Officer's points", unit) => after.sides[unit.0].pool = value,
                (_, unit) => after.sides[unit.0].score = value.into(),
            },
            Decree::Mark { piece, ref effect, on } => match (&effect[..], unit_of(piece)?) {
                ("Overwatch", unit) => after[unit].watching = on,
                (_, unit) if !on => after.set_nerve(unit, Nerve::Steady),
                ("Pinned", unit) => after.set_nerve(unit, Nerve::Pinned),
                (_, unit) => after.set_nerve(unit, Nerve::Broken),
            },
            Decree::Remove(piece) => after.remove(piece),
            Decree::Sight { from, to, verdict, .. } => {
                after.overruled.set([from, to].map(|id| self[id].at), verdict)?
            }
            Decree::Place { .. } | Decree::ClearSmoke(_) => return Err(Refusal::rule("this game has no markers")),
            Decree::Dice { .. } | Decree::Note(_) => {}
        }
        Ok(after)
    }
}
