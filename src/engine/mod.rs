//! The loop that every game runs, and the plain values through which it talks to the window.
//!
//! ```text
//! state ─ask→ Question ─player, bot or dice→ Command ─check→ Plan ─apply→ events + next state
//!                                                       └──→ Refusal
//! ```
//!
//! Start with these:
//!
//! - [`Rules`] is what a rule set implements: a game's state, and how a [`Command`] changes it.
//!   With [`Secrets`], [`Presentation`] and [`Bots`], that makes it [`Playable`].
//! - [`Match`] wraps such a state, and adds the log, the dice, undo and saves.
//! - [`Game`] is a match with its rule set's type erased. The window, the command line and the bots
//!   all play through it.
//! - [`View`], [`Question`], [`Preview`] and [`Report`] are what a game gives them to show.
//! - [`Rulebook`] is a rule set before a battle: it lists maps and squads, and starts games.

mod agenda;
mod briefing;
mod command;
mod danger;
mod dice;
pub mod figure;
mod fortunes;
mod furnishing;
mod game;
mod interrupts;
pub mod lesson;
mod map_rules;
mod odds;
mod orders;
mod players;
mod question;
mod recap;
mod record;
mod referee;
mod refusal;
mod replay;
mod report;
mod roster;
mod rulebook;
mod rules;
mod save;
mod search;
mod seat;
mod sight;
mod squad_list;
mod summary;
mod trip;
mod uses;
mod view;
mod who_sees;

pub use agenda::{Agenda, FollowsAgenda};
pub use briefing::Briefing;
pub use command::{
    Awaiting, Command, Outcome, PieceId, Precedence, Selection, TerrainNumber, Viewer, ZoneIndex,
};
pub use danger::Danger;
pub use dice::{MOST_DICE, Roll, SeededRng};
pub use figure::Figure;
pub use fortunes::{Chances, Fortunes, Swing};
pub use furnishing::{Furnishing, MarkerPlace, MarkerPlan, Theme};
pub use game::{
    Actor, Game, GameAdvice, GameDisplay, GamePlay, GameRecord, GameSharing, GameUndo, RoundStart,
    Telling, Undo,
};
pub use interrupts::passer;
pub use map_rules::{
    HexMark, MapRules, MarkerKind, Quantity, Remark, Review, TerrainType, ZoneReview,
};
pub use odds::Odds;
pub use orders::{Letter, Names, Order, OrderForm, OrderKind, OrderLine, Rehearsal, Slot, Target};
pub use players::{Alliances, PerPlayer, Player};
pub use question::{
    Aim, AimAt, Aimed, Choice, Form, FormRow, HexSight, Input, Note, OddsSheet, Offer, Preview,
    Question, Shade, SightLine, Threat, ThreatWay, Tone,
};
pub use recap::{Blow, Recap, Trail};
pub use record::Match;
pub use referee::{
    Dial, DialKey, DialKind, DialName, DiceHandling, LooseDice, PieceTemplate, RefereeAction,
    RefereeOptions, Refereed, Rerolled, SightRulings, Tally,
};
pub use refusal::Refusal;
pub use replay::{ReplayError, Revision};
pub use report::{Cue, DiceRow, Report, counted};
pub use roster::{
    Account, CardDraft, CardEntry, CardId, CardIndex, CardSheets, CardStore, Duel, Face, Fields,
    Fitting, Outfit, Roster, Spreadsheet, SquadBuilding,
};
pub use rulebook::{
    About, BattleSpec, Contents, Findings, Launcher, Lineup, LineupCard, Listing, OptionKind,
    OptionSpec, Rulebook,
};
pub use rules::{Bots, Playable, Presentation, Routine, Rules, Secrets};
pub use search::{Tactics, search, search_among};
pub use seat::{Bot, Seat};
pub use sight::{DecidesSight, Glance, Grounds, Judge, Reading, Survey};
pub use squad_list::{MOST_MODELS, Pick, SquadList};
pub use summary::{Luck, Part, Summary};
pub use trip::{Itinerary, Trip};
pub use uses::Uses;
pub use view::{
    Clock, Counter, Feature, GameParts, GameStatus, Hand, Icon, OrderEntry, PieceView, Progress,
    Ring, RingUse, Sheet, Sign, SmokeView, Stride, Team, Term, TokenView, View, ZoneView,
};
pub use who_sees::{Sighting, UnitInSight, WhoSees};
