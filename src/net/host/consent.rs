//! Undo and the referee, which need the consent of every other person who plays.

use super::playing::explain;
use super::{Room, Who};
use crate::engine::{Actor, Command, DiceHandling, Player, RefereeAction, Roll, Undo, Viewer};
use crate::geometry::LengthUnit;
use crate::net::status::{Occupant, Proposal};

/// A proposal, as the host keeps it. It names seats, so that it outlasts a lost connection.
pub struct Motion {
    number: u64,
    /// The ruling, or `None` for an undo.
    ruling: Option<RefereeAction>,
    words: String,
    seen: Vec<String>,
    /// A seat of its maker's. The host may have none.
    maker: Option<Player>,
    /// The seats that have still to agree.
    undecided: Vec<Player>,
    /// The history and the count of commands of the position that it is about.
    about: (u32, usize),
}

impl Room {
    pub(super) fn interject(&mut self, who: Who, command: Command) -> Result<(), String> {
        match command {
            Command::Concede(player) if self.seats_of(who).contains(&player) => {
                self.play(Viewer::Player(player), command, Actor::Person)?;
                self.ledger.seats[player].held = None;
                Ok(())
            }
            Command::Concede(_) => Err("only a player's own side can concede".into()),
            Command::Referee(action) => self.ask_for_ruling(who, action),
            _ => Err("that is an answer, and you were not asked".into()),
        }
    }

    fn ask_for_ruling(&mut self, who: Who, action: RefereeAction) -> Result<(), String> {
        let command = Command::Referee(action.clone());
        self.game
            .check_for(Viewer::Everyone, &command)
            .map_err(explain)?;
        // On a free table the referee's hand is how everything is played.
        if !self.game.has_turns() {
            return self.rule(action);
        }
        let what = match &action {
            // The faces are not known until the host rolls.
            RefereeAction::Dice { sides, faces } => format!("Roll {}D{sides}.", faces.len()),
            RefereeAction::HandleDice { .. } => "Sort, count or reroll the loose dice.".into(),
            _ => self.game.describe(&action),
        };
        let words = format!("{} asks for a ruling: {what}", self.name_of(who));
        self.propose(who, Some(action), words, Vec::new())
    }

    /// Plays a referee's action. Loose dice get the host's faces, whatever the action says.
    fn rule(&mut self, mut action: RefereeAction) -> Result<(), String> {
        let roll = |count: usize, sides| self.game.next_faces(Roll::new(count as u8, sides));
        match &mut action {
            RefereeAction::Dice { sides, faces } => *faces = roll(faces.len(), *sides),
            RefereeAction::HandleDice { dice, .. }
                if self.game.loose_dice().as_ref() != Some(dice) =>
            {
                return Err("those are not the dice on the table".into());
            }
            RefereeAction::HandleDice {
                dice,
                handling: DiceHandling::Reroll(rerolled),
            } => {
                let faces = roll(rerolled.len(), dice.sides);
                for (die, face) in rerolled.iter_mut().zip(faces) {
                    die.face = face;
                }
            }
            _ => {}
        }
        self.play(Viewer::Everyone, Command::Referee(action), Actor::Person)?;
        if self.game.has_turns() {
            self.ledger.upset();
        }
        Ok(())
    }

    pub(super) fn ask_to_undo(&mut self, who: Who) -> Result<(), String> {
        // Nobody has seen a choice that waits for its turn.
        for player in self.seats_of(who).into_iter().rev() {
            if self.ledger.seats[player].held.take().is_some() {
                return Ok(());
            }
        }
        if matches!(
            self.game.can_undo(),
            Undo::NoChoiceYet | Undo::PastLoadedPosition
        ) {
            return Err("there is nothing to undo".into());
        }
        let words = format!("{} asks to take the last choice back.", self.name_of(who));
        let seen = self.game.seen_since_choice(LengthUnit::Inches);
        self.propose(who, None, words, seen)
    }

    fn propose(
        &mut self,
        who: Who,
        ruling: Option<RefereeAction>,
        words: String,
        seen: Vec<String>,
    ) -> Result<(), String> {
        if self.motion.is_some() {
            return Err("another request is still waiting for an answer".into());
        }
        let own = self.seats_of(who);
        let others = self.ledger.seats.players().filter(|it| !own.contains(it));
        self.motion = Some(Motion {
            number: rand::random(),
            ruling,
            words,
            seen,
            maker: own.first().copied().filter(|_| who != Who::Host),
            undecided: others.collect(),
            about: (self.ledger.history, self.game.commands()),
        });
        Ok(())
    }

    fn maker_of(&self, motion: &Motion) -> Option<Who> {
        motion
            .maker
            .map_or(Some(Who::Host), |it| self.who_plays(it))
    }

    pub(super) fn vote(&mut self, who: Who, number: u64, agrees: bool) -> Result<(), String> {
        let own = self.seats_of(who);
        // A vote on a proposal that has lapsed changes nothing, and is nobody's mistake.
        let Some(mut motion) = self.motion.take_if(|motion| motion.number == number) else {
            return Ok(());
        };
        let maker = self.maker_of(&motion);
        if agrees {
            motion.undecided.retain(|player| !own.contains(player));
            self.motion = Some(motion);
        } else if let Some(maker) = maker.filter(|&maker| maker != who) {
            self.refuse(maker, format!("{} does not agree", self.name_of(who)));
        }
        Ok(())
    }

    /// Carries out the proposal once all have agreed, or drops it if the battle has moved on.
    pub(super) fn close_motion(&mut self) {
        let Some(mut motion) = self.motion.take() else {
            return;
        };
        motion.undecided.retain(|&player| {
            let place = &self.ledger.seats[player];
            place.occupant == Occupant::Host || place.guest.is_some()
        });
        let maker = self.maker_of(&motion);
        let outcome = if motion.about != (self.ledger.history, self.game.commands()) {
            Err("the battle went on before everyone had agreed".into())
        } else if !motion.undecided.is_empty() {
            self.motion = Some(motion);
            return;
        } else if let Some(action) = motion.ruling {
            self.rule(action)
        } else {
            self.undo()
        };
        if let (Err(why), Some(maker)) = (outcome, maker) {
            self.refuse(maker, why);
        }
    }

    fn undo(&mut self) -> Result<(), String> {
        // The reason would be worded from the whole truth.
        let undone = self.game.try_undo();
        undone.map_err(|_| "the battle cannot be played again up to that choice")?;
        self.ledger.rewrite_history();
        Ok(())
    }

    pub(super) fn proposal_for(&self, who: Who) -> Option<Proposal> {
        let motion = self.motion.as_ref()?;
        let own = self.seats_of(who);
        Some(Proposal {
            number: motion.number,
            words: motion.words.clone(),
            seen: motion.seen.clone(),
            is_own: self.maker_of(motion) == Some(who),
            needs_vote: motion.undecided.iter().any(|player| own.contains(player)),
        })
    }
}
