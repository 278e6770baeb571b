//! What a host keeps beside the autosave, so that after a restart the invitation still works, every
//! guest has their seat, and no request is dealt with twice. None of it is in the save itself,
//! which may be shared.

use serde::{Deserialize, Serialize};

use super::Hosting;
use crate::content::{Home, Library, Problem, Source, from_inline_ron, to_inline_ron, write_whole};
use crate::engine::{Command, Game, PerPlayer, Player, Seat};
use crate::net::messages::Secret;
use crate::net::session::{Herald, News};
use crate::net::status::Occupant;
use crate::net::wire::HostKeys;
use crate::rules::Rulebooks;
use crate::rules::autosave::{shelve_autosave, store_autosave};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// The seed and the count of commands of the save that this goes with.
    seed: u64,
    commands: usize,
    pub keys: HostKeys,
    pub has_begun: bool,
    pub battle: u32,
    pub history: u32,
    pub upsets: u32,
    pub seats: PerPlayer<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub occupant: Occupant,
    pub guest: Option<Member>,
    /// A secret choice that was made before its turn, and waits for it.
    pub held: Option<Command>,
}

/// A guest who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub pass: Secret,
    pub name: String,
    pub handled: u64,
    pub is_ready: bool,
}

impl Place {
    pub fn new(occupant: Occupant) -> Self {
        Self {
            occupant,
            guest: None,
            held: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.occupant == Occupant::Remote && self.guest.is_none()
    }
}

/// Who had each seat when this save was last hosted, if it was.
pub fn resumed_seats(home: &Home, game: &dyn Game) -> Option<PerPlayer<Occupant>> {
    let ledger = Ledger::find(home, game)?;
    Some(ledger.seats.map(|place| place.occupant))
}

impl Ledger {
    pub(super) fn open(hosting: &Hosting) -> Self {
        let game = hosting.game.as_ref();
        let earlier = Self::find(&hosting.home, game).filter(|_| hosting.spec.is_none());
        let Some(mut ledger) = earlier else {
            return Self {
                seed: game.seed(),
                commands: game.commands(),
                keys: HostKeys::fresh(),
                has_begun: false,
                battle: 0,
                history: 0,
                upsets: 0,
                seats: hosting.seats.map(|&occupant| Place::new(occupant)),
            };
        };
        if ledger.commands != game.commands() {
            ledger.rewrite_history();
        }
        for (place, &occupant) in ledger.seats.iter_mut().zip(hosting.seats.iter()) {
            if place.occupant != occupant || !ledger.has_begun {
                *place = Place::new(occupant);
            }
        }
        ledger
    }

    /// The file has the ledger as it is and as it was, because it is written before the save. The
    /// one that matches the save is true.
    fn find(home: &Home, game: &dyn Game) -> Option<Self> {
        let text = Source::read(&home.hosted()).ok()?.text;
        let mut ledgers: Vec<Self> = from_inline_ron(&text).ok()?;
        let seats: PerPlayer<Seat> = game.seats();
        ledgers.retain(|ledger| ledger.seed == game.seed() && ledger.seats.len() == seats.len());
        ledgers.sort_by_key(|ledger| ledger.commands != game.commands());
        ledgers.into_iter().next()
    }

    /// Notes that the position has changed behind the open questions, which must be put again.
    pub fn upset(&mut self) {
        self.upsets = self.upsets.wrapping_add(1);
        for place in self.seats.iter_mut() {
            place.held = None;
        }
    }

    /// Notes that the log is no longer a continuation of what anyone was told.
    pub fn rewrite_history(&mut self) {
        self.history = self.history.wrapping_add(1);
        self.upset();
    }

    pub fn seat_of(&self, pass: Secret) -> Option<Player> {
        let has_it = |member: &Member| member.pass == pass;
        let mut players = self.seats.players();
        players.find(|&player| self.seats[player].guest.as_ref().is_some_and(has_it))
    }
}

/// Writes the ledger and the autosave whenever they change.
pub struct Store {
    home: Home,
    /// What is on the disk.
    written: Option<Ledger>,
    /// Whether the last autosave is still in the way, and so must not be overwritten.
    is_blocked: bool,
    has_failed: bool,
}

impl Store {
    pub(super) fn new(home: &Home, game: &dyn Game, herald: &Herald) -> Self {
        let mut store = Self {
            home: home.clone(),
            written: None,
            is_blocked: false,
            has_failed: false,
        };
        store.make_way(game, herald);
        store
    }

    /// Puts the autosave safely aside, unless it holds this very position.
    pub(super) fn make_way(&mut self, game: &dyn Game, herald: &Herald) {
        let rulebooks = Rulebooks::open(&Library::default());
        let saved = Source::read(&self.home.autosave()).and_then(|source| rulebooks.load(&source));
        let is_same = |saved: Box<dyn Game>| saved.save() == game.save();
        let reseated = |mut saved: Box<dyn Game>| {
            let seats = game.seats();
            for (player, &seat) in saved.seats().players().zip(seats.iter()) {
                saved.reseat(player, seat);
            }
            saved
        };
        if saved.map(reseated).is_ok_and(is_same) {
            return;
        }
        let warning = match shelve_autosave(&self.home, &rulebooks) {
            Ok(None) => return,
            Ok(Some(name)) => format!("The unfinished battle is kept as “{name}”."),
            Err(problem) => {
                self.is_blocked = true;
                format!("{problem}. This battle will not be autosaved.")
            }
        };
        herald.tell(News::Warning(warning));
    }

    /// Returns a failure only the first time, and not again until a write has succeeded.
    pub fn write(&mut self, game: &dyn Game, ledger: &mut Ledger) -> Option<Problem> {
        ledger.seed = game.seed();
        ledger.commands = game.commands();
        if self.is_blocked || self.written.as_ref() == Some(ledger) {
            return None;
        }
        let failure = self.try_write(game, ledger).err();
        let had_failed = std::mem::replace(&mut self.has_failed, failure.is_some());
        failure.filter(|_| !had_failed)
    }

    fn try_write(&mut self, game: &dyn Game, ledger: &Ledger) -> Result<(), Problem> {
        let folder = self.home.make_apart();
        folder.map_err(|error| Problem::in_file(self.home.apart().display(), error))?;
        let both: Vec<&Ledger> = [ledger].into_iter().chain(&self.written).collect();
        write_whole(&self.home.hosted(), to_inline_ron(&both)?)?;
        let position = |it: &Ledger| (it.commands, it.history, it.seats.map(|seat| seat.occupant));
        if self.written.as_ref().map(position) != Some(position(ledger)) {
            store_autosave(&self.home.autosave(), game)?;
        }
        self.written = Some(ledger.clone());
        Ok(())
    }
}
