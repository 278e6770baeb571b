//! Telling each participant what has changed for them. This is the only place where anything about
//! the game goes to a guest, and all of it comes from [`crate::engine::GameSharing::tell`].

use std::collections::BTreeSet;

use super::{Room, Who};
use crate::content::Problem;
use crate::engine::{PerPlayer, Player, Seat, Viewer};
use crate::net::messages::ToGuest;
use crate::net::parcels::Parcel;
use crate::net::session::{News, Position};
use crate::net::status::{Occupant, SeatStatus, Status};

/// What a participant was last told.
#[derive(Default)]
pub struct Told {
    status: Option<Status>,
    position: Option<Outlook>,
    /// For the host: the seats whose guests have seen the end of the battle.
    pub farewells: BTreeSet<Player>,
}

/// All that a participant's copy of the game depends on.
#[derive(Clone, PartialEq)]
struct Outlook {
    history: u32,
    commands: usize,
    viewer: Viewer,
    /// The player who is asked at the same time as others.
    chooser: Option<Player>,
    seats: PerPlayer<Seat>,
}

impl Room {
    pub(super) fn tell_everyone(&mut self) -> Result<(), Problem> {
        let numbers: Vec<u64> = self.visitors.keys().copied().collect();
        for number in numbers {
            self.tell_guest(number)?;
        }
        self.tell_host();
        let seats = &self.ledger.seats;
        let has_seen = |it: Player| seats[it].guest.is_none() || self.told.farewells.contains(&it);
        if self.game.is_over() && seats.players().all(has_seen) {
            self.herald.tell(News::AllHaveSeenTheEnd);
        }
        Ok(())
    }

    fn tell_host(&mut self) {
        let status = self.status_for(Who::Host, self.handled);
        let asking = status.ticket.and_then(|it| self.asking_alongside(it));
        let outlook = self.outlook(&status, asking.is_some());
        let is_new = self.told.position.replace(outlook.clone()) != Some(outlook);
        if self.told.status.replace(status.clone()).as_ref() == Some(&status) && !is_new {
            return;
        }
        let position = is_new.then(|| Position {
            shown: asking.unwrap_or_else(|| self.game.fork()),
            whole: Some(self.game.fork()),
        });
        self.herald.tell(News::Update(Box::new(status), position));
    }

    fn tell_guest(&mut self, number: u64) -> Result<(), Problem> {
        let status = self.status_for(Who::Guest(number), self.visitors[&number].handled);
        let asking = status.ticket.and_then(|it| self.asking_alongside(it));
        let outlook = self.outlook(&status, asking.is_some());
        let Some(visitor) = self.visitors.get_mut(&number) else {
            return Ok(());
        };
        let before = visitor.told.position.replace(outlook.clone());
        let mut position = None;
        if before.as_ref() != Some(&outlook) {
            let continued = before.filter(|before| before.history == outlook.history);
            let first = continued.map_or(0, |before| before.commands);
            let game = asking.as_ref().unwrap_or(&self.game);
            let (text, mut parcels) = self.packer.position(game.tell(outlook.viewer, first)?)?;
            parcels.retain(|parcel| visitor.has.insert(parcel.name.clone()));
            if !parcels.is_empty() {
                let bytes = parcels.iter().map(Parcel::bytes).sum();
                visitor.line.send(ToGuest::Coming(bytes));
            }
            for chunk in parcels.iter().flat_map(Parcel::chunks) {
                visitor.line.send(ToGuest::Chunk(chunk));
            }
            position = Some(text);
        }
        let before = visitor.told.status.replace(status.clone());
        if position.is_some() || before.as_ref() != Some(&status) {
            let status = Box::new(status);
            visitor.line.send(ToGuest::Update { status, position });
        }
        Ok(())
    }

    /// In the lobby a guest may still change seats, and so sees no seat's secrets.
    fn outlook(&self, status: &Status, is_alongside: bool) -> Outlook {
        let seat = status.own.first().filter(|_| status.has_begun);
        Outlook {
            history: status.history,
            commands: self.game.commands(),
            viewer: seat.map_or(Viewer::Everyone, |&player| Viewer::Player(player)),
            chooser: status.ticket.filter(|_| is_alongside).map(|it| it.player),
            seats: self.game.seats(),
        }
    }

    fn status_for(&self, who: Who, handled: u64) -> Status {
        let ledger = &self.ledger;
        let muster = self.muster.as_ref().filter(|muster| muster.takes_squads);
        let is_awaited = |&it: &Player| self.game.has_turns() && self.ticket_of(it).is_some();
        Status {
            rules: self.game.rules().into(),
            battle: ledger.battle,
            history: ledger.history,
            has_begun: ledger.has_begun,
            has_turns: self.game.has_turns(),
            squad_options: muster.map(|muster| muster.spec.options.clone()),
            seats: PerPlayer::from_fn(ledger.seats.len(), |player| self.seat_status(player)),
            spectators: self.spectators().map(|it| self.name_of(it)).collect(),
            own: self.seats_of(who),
            ticket: self.ticket_for(who),
            waiting_for: ledger.seats.players().filter(is_awaited).collect(),
            proposal: self.proposal_for(who),
            handled,
        }
    }

    fn seat_status(&self, player: Player) -> SeatStatus {
        let place = &self.ledger.seats[player];
        let is_here = place.occupant != Occupant::Remote;
        SeatStatus {
            occupant: place.occupant,
            guest: place.guest.as_ref().map(|guest| guest.name.clone()),
            is_present: is_here || self.who_plays(player).is_some(),
            is_ready: is_here || place.guest.as_ref().is_some_and(|guest| guest.is_ready),
        }
    }
}
