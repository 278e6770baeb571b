//! A battle that is played apart. The host's match decides, so a command is only checked here and
//! sent on, and the game changes when the host says that it has.

use super::Battle;
use super::submit::{Change, Submit};
use crate::engine::{Command, Game, Player, Viewer};
use crate::geometry::LengthUnit;
use crate::net::{Position, Request, Ticket};

/// This monitor's part in such a battle.
pub struct Apart {
    /// The seats that are played here. A spectator has none.
    pub own: Vec<Player>,
    /// The question that is to be answered here.
    pub ticket: Option<Ticket>,
    /// The match itself, which only the host has.
    pub whole: Option<Box<dyn Game>>,
    /// What has still to be sent.
    pub outbox: Vec<Request>,
}

/// What the host has said since the table last followed it.
pub struct Tidings {
    pub position: Option<Position>,
    pub own: Vec<Player>,
    pub ticket: Option<Ticket>,
    /// Whether the position does not follow from the one before.
    pub is_a_jump: bool,
}

impl Battle {
    /// The game as it can be saved and replayed. A guest has none.
    pub fn whole(&self) -> Option<&dyn Game> {
        match &self.apart {
            Some(apart) => apart.whole.as_deref(),
            None => Some(self.game()),
        }
    }

    pub fn ticket(&self) -> Option<Ticket> {
        self.apart.as_ref()?.ticket
    }

    /// Returns how the game changed, if it did, or why it could not.
    pub(super) fn pass_to_host(
        &mut self,
        submit: Submit,
        unit: LengthUnit,
    ) -> Result<Option<Change>, String> {
        let request = match submit {
            Submit::Answer(command) => return self.send(command, false, unit),
            Submit::Bot(_, command) | Submit::Play { command, .. } => {
                return self.send(command, true, unit);
            }
            Submit::Told(tidings) => return Ok(Some(self.follow(tidings))),
            Submit::Resume => return Ok(Some(Change::WentOn)),
            Submit::Open => return Ok(Some(Change::Jumped)),
            Submit::Respond(_) | Submit::Redo | Submit::Seek { .. } => return Ok(None),
            Submit::Undo => Request::Undo,
            Submit::Ask(request) => request,
        };
        if let Some(apart) = &mut self.apart {
            apart.outbox.push(request);
        }
        Ok(None)
    }

    fn send(
        &mut self,
        command: Command,
        is_delegated: bool,
        unit: LengthUnit,
    ) -> Result<Option<Change>, String> {
        let Some(apart) = &mut self.apart else {
            return Ok(None);
        };
        let viewer = apart
            .ticket
            .map_or(Viewer::Everyone, |it| Viewer::Player(it.player));
        let checked = self.game.check_for(viewer, &command);
        checked.map_err(|refusal| refusal.explain(unit))?;
        let request = Request::play(command, apart.ticket, is_delegated);
        let request = request.ok_or("It is not your turn.")?;
        let is_an_answer = matches!(request, Request::Answer { .. });
        apart.outbox.push(request);
        apart.ticket.take_if(|_| is_an_answer);
        Ok(is_an_answer.then_some(Change::Answered))
    }

    fn follow(&mut self, tidings: Tidings) -> Change {
        let before = self.game.commands();
        let mut is_a_jump = tidings.is_a_jump;
        if let Some(apart) = &mut self.apart {
            is_a_jump |= apart.own != tidings.own;
            apart.own = tidings.own;
            apart.ticket = tidings.ticket;
            if let Some(position) = tidings.position {
                self.game = position.shown;
                apart.whole = position.whole;
            }
        }
        if is_a_jump || self.game.commands() < before {
            Change::Jumped
        } else {
            Change::WentOn
        }
    }
}
