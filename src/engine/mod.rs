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
//! - [`Match`] wraps such a state, and adds the log, the dice, undo and saves.
//! - [`Game`] is a match with its rule set's type erased. The window, the command line and the bots
//!   all play through it.
//! - [`View`], [`Question`], [`Preview`] and [`Report`] are what a game gives them to show.
//! - [`Rulebook`] is a rule set before a battle: it lists maps and squads, and starts games.

mod command;
mod dice;
pub mod figure;
mod game;
mod lesson;
mod map_rules;
mod odds;
mod orders;
mod question;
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
mod sight;
mod squad_list;
mod summary;
mod trip;
mod view;

pub use command::{Awaiting, Command, Outcome, PieceId, Player, Viewer};
pub use dice::{MOST_DICE, Roll, SeededRng};
pub use figure::Figure;
pub use game::{Actor, Game, Undo};
pub use lesson::{Lesson, NEAR_ENOUGH, Reply, Step, Want};
pub use map_rules::{HexMark, MapRules, MarkerKind, Prospect, Remark, Review, TerrainType};
pub use odds::Odds;
pub use orders::{Letter, Names, Order, OrderForm, OrderKind, OrderLine, Rehearsal, Slot, Target};
pub use question::{
    Aim, AimAt, Aimed, Choice, Form, FormRow, HexSight, Input, Note, OddsSheet, Offer, Preview,
    Question, Shade, SightLine, Tone,
};
pub use record::Match;
pub use referee::{Dial, PieceTemplate, RefereeAction, RefereeOptions};
pub use refusal::Refusal;
pub use replay::{ReplayError, Revision};
pub use report::{Cue, DiceRow, Report, counted};
pub use roster::{
    Account, CardDraft, CardEntry, CardId, Duel, Face, Fields, Fitting, Outfit, Roster, Spreadsheet,
};
pub use rulebook::{
    BattleSpec, Findings, Lineup, LineupCard, Listing, OptionKind, OptionSpec, Rulebook,
};
pub use rules::{Bot, Rules, Seat};
pub use search::{Tactics, search, search_among};
pub use sight::{Glance, Grounds, Judge, Reading, SightRule};
pub use squad_list::{MOST_MODELS, Pick, SquadList};
pub use summary::{Luck, Part, Summary};
pub use trip::{Itinerary, Trip};
pub use view::{
    Clock, Feature, Hand, Icon, OrderEntry, PieceView, Progress, Ring, Sheet, SmokeView, Stride,
    Team, Term, TokenView, View, ZoneView,
};
