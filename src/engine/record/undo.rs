//! Going back in a match, by playing its log again up to an earlier command.

use super::{Match, Undone};
use crate::engine::replay::Entry;
use crate::engine::{Actor, GamePlay, GameUndo, Playable, Player, ReplayError, Undo};
use crate::geometry::LengthUnit;

impl<R: Playable> GameUndo for Match<R> {
    fn waived(&self) -> Vec<Player> {
        let waived_by = |entry: &Entry<R::Event>| match entry.by {
            Actor::Waived(player) => Some(player),
            _ => None,
        };
        let mut players: Vec<Player> = self.log[self.base.commands..]
            .iter()
            .rev()
            .map_while(waived_by)
            .collect();
        players.reverse();
        players
    }

    fn reopen(&mut self, player: Player) -> Result<bool, ReplayError> {
        let waived = self.waived();
        let Some(index) = waived.iter().position(|&other| other == player) else {
            return Ok(false);
        };
        let earlier = self.after(self.log.len() - waived.len() + index)?;
        if earlier.interrupting_player() != Some(player) {
            return Err(ReplayError::OtherPosition);
        }
        *self = earlier;
        Ok(true)
    }

    fn can_undo(&self) -> Undo {
        let informs =
            |entry: &Entry<R::Event>| entry.command.rolls() || entry.events.iter().any(R::reveals);
        match self.last_choice() {
            None => Undo::NoChoiceYet,
            Some(choice) if choice < self.base.commands => Undo::PastLoadedPosition,
            Some(choice) if self.log[choice..].iter().any(informs) => Undo::NeedsConsent,
            Some(_) => Undo::Free,
        }
    }

    fn seen_since_choice(&self, unit: LengthUnit) -> Vec<String> {
        match self.last_choice() {
            Some(choice) => self.things_shown(&self.log[choice..], unit),
            None => Vec::new(),
        }
    }

    fn try_undo(&mut self) -> Result<bool, ReplayError> {
        let Some(choice) = self.last_choice() else {
            return Ok(false);
        };
        let earlier = self.state_after(choice)?;
        let seen = self.secrets_shown(&self.log[choice..], LengthUnit::Inches);
        let state = std::mem::replace(&mut self.state, earlier);
        self.undone.push(Undone {
            entries: self.log.split_off(choice),
            state,
            take_backs: self.take_backs.clone(),
        });
        self.recent.retain(|kept| kept.commands < choice);
        self.note_take_back(seen);
        Ok(true)
    }

    fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    fn redo(&mut self) -> bool {
        let Some(undone) = self.undone.pop() else {
            return false;
        };
        self.log.extend(undone.entries);
        self.state = undone.state;
        self.take_backs = undone.take_backs;
        true
    }
}
