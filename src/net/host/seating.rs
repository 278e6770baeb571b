//! Who has which seat, and the lobby, in which guests bring their squads.

use super::ledger::{Member, Place};
use super::{Room, Who};
use crate::content::{Library, Problem};
use crate::engine::{BattleSpec, Game, PerPlayer, Player, Viewer};
use crate::geometry::LengthUnit;
use crate::net::status::Occupant;
use crate::rules::Rulebooks;

/// What a new battle is set up from, each time that a guest brings a squad.
pub struct Muster {
    pub spec: BattleSpec,
    /// False if the map's mission fixes the squads.
    pub takes_squads: bool,
    brought: PerPlayer<Option<String>>,
    /// Read when they are first needed.
    rulebooks: Option<Rulebooks>,
}

impl Muster {
    pub fn new(spec: BattleSpec, game: &dyn Game) -> Self {
        let map = game.view(Viewer::Everyone, LengthUnit::Inches).map;
        Self {
            spec,
            takes_squads: map.file.fixed_squads().is_empty(),
            brought: game.seats().map(|_| None),
            rulebooks: None,
        }
    }
}

impl Room {
    pub(super) fn seats_of(&self, who: Who) -> Vec<Player> {
        let seats = &self.ledger.seats;
        match who {
            Who::Host => {
                let is_own = |&player: &Player| seats[player].occupant == Occupant::Host;
                seats.players().filter(is_own).collect()
            }
            Who::Guest(number) => {
                let visitor = self.visitors.get(&number);
                Vec::from_iter(visitor.and_then(|it| self.ledger.seat_of(it.pass)))
            }
        }
    }

    /// The participant who plays a seat, if a person does and is at the table.
    pub(super) fn who_plays(&self, player: Player) -> Option<Who> {
        match &self.ledger.seats[player] {
            place if place.occupant == Occupant::Host => Some(Who::Host),
            place => self
                .connection_of(place.guest.as_ref()?.pass)
                .map(Who::Guest),
        }
    }

    pub(super) fn member_mut(&mut self, who: Who) -> Option<&mut Member> {
        let player = *self.seats_of(who).first()?;
        self.ledger.seats[player].guest.as_mut()
    }

    pub(super) fn is_open(&self, player: Player) -> bool {
        let place = self.ledger.seats.get(player.index());
        place.is_some_and(Place::is_open)
    }

    pub(super) fn sit(&mut self, who: Who, seat: Option<Player>) -> Result<(), String> {
        let visitor = match who {
            Who::Guest(number) => self.visitors.get(&number),
            Who::Host => None,
        };
        let visitor = visitor.ok_or("the host gives out seats, and does not ask for one")?;
        let member = Member {
            pass: visitor.pass,
            name: visitor.name.clone(),
            handled: visitor.handled,
            is_ready: false,
        };
        if seat.is_some_and(|player| !self.is_open(player)) {
            return Err("that seat is taken".into());
        }
        for own in self.seats_of(who) {
            if self.ledger.has_begun {
                return Err("you cannot change seats once the battle has begun".into());
            }
            self.vacate(own, Occupant::Remote);
        }
        if let Some(player) = seat {
            self.ledger.seats[player].guest = Some(member);
            self.muster_again()?;
        }
        Ok(())
    }

    pub(super) fn reseat(&mut self, player: Player, occupant: Occupant) -> Result<(), String> {
        if player.index() >= self.ledger.seats.len() {
            return Err("this game has no such player".into());
        }
        if matches!(occupant, Occupant::Bot(_)) && !self.game.has_turns() {
            return Err("a bot cannot play on a free table".into());
        }
        self.vacate(player, occupant);
        Ok(())
    }

    /// Takes a seat from whoever has it. In the lobby, their squad leaves with them.
    pub(super) fn vacate(&mut self, player: Player, occupant: Occupant) {
        self.ledger.seats[player] = Place::new(occupant);
        self.game.reseat(player, occupant.seat());
        self.thinking.forget();
        if let Some(muster) = &mut self.muster {
            muster.brought[player] = None;
        }
        if let Err(why) = self.muster_again() {
            self.refuse(Who::Host, why);
        }
    }

    pub(super) fn bring(&mut self, who: Who, squad: &str) -> Result<(), String> {
        let seat = self.seats_of(who).first().copied();
        let player = seat.ok_or("a spectator has no squad")?;
        let muster = self.muster.as_mut().filter(|muster| muster.takes_squads);
        let muster = muster.ok_or("the squads of this battle are already settled")?;
        let before = muster.brought[player].replace(squad.into());
        let mustered = self.muster_again();
        if let (Err(_), Some(muster)) = (&mustered, &mut self.muster) {
            muster.brought[player] = before;
        }
        mustered
    }

    /// Sets a battle that has not begun up again, with everyone's name and the guests' squads.
    pub(super) fn muster_again(&mut self) -> Result<(), String> {
        let Some(muster) = &mut self.muster else {
            return Ok(());
        };
        let mut spec = muster.spec.clone();
        spec.seats = self.ledger.seats.map(|place| place.occupant.seat());
        for (name, place) in spec.players.iter_mut().zip(self.ledger.seats.iter()) {
            if let Some(guest) = place.guest.as_ref().filter(|it| !it.name.is_empty()) {
                *name = Some(guest.name.clone());
            }
        }
        let mut seats = self.ledger.seats.players();
        if let Some(own) = seats.find(|&it| self.ledger.seats[it].occupant == Occupant::Host)
            && spec.players[own].as_deref() == Some(own.colour_name())
        {
            spec.players[own] = Some(self.name.clone());
        }
        let open = || Rulebooks::open(&Library::open(&self.home));
        let rulebooks = muster.rulebooks.get_or_insert_with(open);
        let start = || {
            rulebooks
                .for_battle(&spec)?
                .start_with(&spec, &muster.brought)
        };
        let started = Problem::catch(start).flatten();
        self.game = started.map_err(|problem| problem.to_string())?;
        self.ledger.rewrite_history();
        Ok(())
    }

    pub(super) fn set_ready(&mut self, who: Who, is_ready: bool) -> Result<(), String> {
        let member = self.member_mut(who).ok_or("you have no seat")?;
        member.is_ready = is_ready;
        Ok(())
    }

    /// A seat that is still open can be taken later, with the squad that the host chose for it.
    pub(super) fn begin(&mut self) -> Result<(), String> {
        let mut guests = self.ledger.seats.iter().flat_map(|place| &place.guest);
        if !self.ledger.has_begun && guests.any(|guest| !guest.is_ready) {
            return Err("not everyone is ready".into());
        }
        self.ledger.has_begun = true;
        self.muster = None;
        Ok(())
    }

    pub(super) fn rematch(&mut self, swaps_sides: bool) -> Result<(), String> {
        if !self.game.is_over() {
            return Err("the battle is not over".into());
        }
        self.game = if swaps_sides {
            self.game.rematch_swapped(rand::random())
        } else {
            self.game.rematch(rand::random())
        };
        self.store.make_way(self.game.as_ref(), &self.herald);
        self.ledger.battle = self.ledger.battle.wrapping_add(1);
        self.ledger.rewrite_history();
        self.told.farewells.clear();
        Ok(())
    }
}
