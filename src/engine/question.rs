//! What a game asks, and what it shows of an answer before the answer is given.

use super::{
    Clock, Command, Figure, Icon, Odds, OrderForm, PieceId, PieceView, Player, Refusal, Roll, View,
};
use crate::geometry::movement::{Area, Descent, Route, Stretch};
use crate::geometry::sight::Verdict;
use crate::geometry::{Facing, Hex, Length, Model, Point};

/// What the game is asking, and the ways to answer it.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The player who is asked, or `None` for a roll that both make.
    pub player: Option<Player>,
    pub prompt: String,
    /// The piece that is acting.
    pub subject: Option<PieceId>,
    /// The ready-made answers. Of those for one piece, the best comes first. Only a roll has none.
    pub choices: Vec<Choice>,
    /// The index in `choices` of the sensible answer.
    pub suggested: usize,
    /// The index in `choices` of an answer that spends nothing that the player could keep. It is
    /// set at questions where the suggested answer may spend something.
    pub thrifty: Option<usize>,
    /// How to give an answer that is not among `choices`.
    pub input: Input,
    /// A note on each piece that might be picked: its range and sight, or why it cannot be picked.
    pub notes: Vec<(PieceId, Note)>,
    /// The choices grouped by action, including the actions that are not possible just now.
    pub menu: Vec<Offer>,
}

impl Question {
    /// A question with no answers yet.
    pub fn new(player: Option<Player>, prompt: impl Into<String>) -> Self {
        Self {
            player,
            prompt: prompt.into(),
            subject: None,
            choices: Vec::new(),
            suggested: 0,
            thrifty: None,
            input: Input::ChoicesOnly,
            notes: Vec::new(),
            menu: Vec::new(),
        }
    }

    /// Adds a ready answer, and returns its index.
    pub fn add(
        &mut self,
        label: impl Into<String>,
        piece: Option<PieceId>,
        command: Command,
    ) -> usize {
        self.choices.push(Choice {
            label: label.into(),
            piece,
            command,
        });
        self.choices.len() - 1
    }

    /// Marks the sensible answer. If it is not among the choices yet, adds it under `label`.
    pub fn suggest(&mut self, command: Command, label: impl Into<String>) {
        self.suggested = self.find_or_add(command, label);
    }

    /// Marks the answer that spends nothing. If it is not among the choices yet, adds it under
    /// `label`.
    pub fn offer_thrifty(&mut self, command: Command, label: impl Into<String>) {
        self.thrifty = Some(self.find_or_add(command, label));
    }

    fn find_or_add(&mut self, command: Command, label: impl Into<String>) -> usize {
        let known = self
            .choices
            .iter()
            .position(|choice| choice.command == command);
        known.unwrap_or_else(|| self.add(label, None, command))
    }

    /// The index of the answer that Enter gives until the player picks another. It spends nothing
    /// on their behalf.
    pub fn highlighted(&self) -> usize {
        self.thrifty.unwrap_or(self.suggested)
    }

    /// The entry of the menu that a choice belongs to.
    pub fn offer_of(&self, choice: usize) -> Option<&Offer> {
        self.menu.iter().find(|offer| {
            offer
                .choices
                .as_ref()
                .is_ok_and(|choices| choices.contains(&choice))
        })
    }
}

/// One entry of a question's menu: an action, or a card of a hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub icon: Icon,
    pub name: String,
    /// The price, in a word or two.
    pub cost: String,
    pub text: String,
    /// The index in [`Question::choices`] of each way to take the offer, such as one for each
    /// target, or else why it cannot be taken.
    pub choices: Result<Vec<usize>, String>,
    /// The piece that the offer would bring into the game, so that its card can be read first.
    pub newcomer: Option<Box<PieceView>>,
}

/// A ready-made answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    /// A click on this piece gives this answer.
    pub piece: Option<PieceId>,
    pub command: Command,
}

/// How a player answers a question, other than by picking a ready-made choice.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    ChoicesOnly,
    /// Point at the table to put down one of these pieces, or if there are none, a marker.
    Place {
        pieces: Vec<PieceId>,
    },
    /// Point at the table to move. The first of `descents` is the usual way of getting down. If
    /// there are none, only the move's end matters, so it has no waypoints either.
    Move {
        descents: Vec<(String, Descent)>,
    },
    /// Click one of these pieces, and then point at the table to put it elsewhere.
    Adjust {
        pieces: Vec<PieceId>,
    },
    /// Point at a terrain piece, to choose the option of its number.
    Terrain,
    /// The players do something by hand, with the referee's tools.
    Referee,
    /// Fill in a form, which only the asked player may see.
    Form(Form),
    /// Write a board of orders, which only the asked player may see.
    Orders(OrderForm),
    /// The menu is a hand of cards, which only the asked player may see.
    Hand,
    /// Roll dice, or enter the faces of real ones.
    Roll {
        roll: Roll,
        odds: Option<OddsSheet>,
    },
}

impl Input {
    /// Whether the opponent must not watch the answer being given.
    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Form(_) | Self::Orders(_) | Self::Hand)
    }
}

/// A secret form, on which a player picks one option for each piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub rows: Vec<FormRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormRow {
    pub piece: PieceId,
    /// Each option's icon, name and effect.
    pub options: Vec<(Icon, String, String)>,
    /// The options that cannot be chosen any more.
    pub spent: Vec<u8>,
    /// The option that is selected until the player picks another. It is never one that runs out.
    pub suggested: u8,
    /// The option that was chosen last time.
    pub previous: Option<u8>,
}

/// Whether a note is good or bad news, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Caution,
    Bad,
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Clear => Self::Good,
            Verdict::Cover => Self::Caution,
            Verdict::Blocked => Self::Bad,
        }
    }
}

/// A short text with a tone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub tone: Tone,
    /// The gist of a note that tells of a possible attack.
    pub threat: Option<Threat>,
}

/// How much one piece could hurt another, short enough to be read at a glance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub way: ThreatWay,
    /// The chance to wound, such as "62%", or in a game of many Hit Points the mean damage.
    pub figure: String,
}

/// Who would attack whom, as seen by the unit that is acting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatWay {
    Dealt,
    Suffered,
}

impl From<ThreatWay> for Tone {
    fn from(way: ThreatWay) -> Self {
        match way {
            ThreatWay::Dealt => Self::Good,
            ThreatWay::Suffered => Self::Bad,
        }
    }
}

impl Note {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
            threat: None,
        }
    }

    pub fn with_threat(self, way: ThreatWay, figure: impl Into<String>) -> Self {
        let figure = figure.into();
        Self {
            threat: Some(Threat { way, figure }),
            ..self
        }
    }
}

/// The whole consequence of a legal command, read off the same plan that would be applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// Where a piece would end up.
    pub ghost: Option<(PieceId, Point)>,
    /// Which way that piece would face, in a game that has facings.
    pub facing: Facing,
    /// Where smoke or a mine would be, what it is called, and how wide a ring to draw.
    pub marker: Option<(Point, &'static str, Length)>,
    /// A model that is not in the game yet, where it would be.
    pub newcomer: Option<(Figure, Player, Model)>,
    pub track: Vec<Stretch>,
    /// The paths that several pieces would take, each from where it stands.
    pub marches: Vec<(PieceId, Vec<Point>)>,
    pub notes: Vec<Note>,
    /// The pieces that the command would set off, provoke or affect.
    pub involved: Vec<PieceId>,
    pub lines: Vec<SightLine>,
    /// A note on how each enemy would stand to the piece afterwards.
    pub standings: Vec<(PieceId, Note)>,
    pub odds: Option<OddsSheet>,
    /// The time track afterwards, if the command would move a token.
    pub clock: Option<Clock>,
}

impl Preview {
    /// Whether the command would bring harm on the player who gives it.
    pub fn has_warning(&self) -> bool {
        self.notes.iter().any(|note| note.tone == Tone::Bad)
    }

    /// The piece that would be placed or moved, and its model where it would end up.
    pub fn ghost_in<'a>(&self, view: &'a View) -> Option<(&'a PieceView, Model)> {
        let (id, at) = self.ghost?;
        let piece = view.piece(id)?;
        Some((piece, piece.body.at(at).turned_to(self.facing)))
    }
}

/// A line of fire to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct SightLine {
    pub from: Model,
    pub to: Model,
    pub target: PieceId,
    /// The tone shows the verdict. The text, if any, is drawn on the line.
    pub note: Note,
}

/// A verdict on sight in a game of hexes, with the hexes that decide it.
#[derive(Clone, Debug, PartialEq)]
pub struct HexSight {
    pub verdict: Verdict,
    /// The rule that applies, and then what else matters to a shot.
    pub reasons: Vec<String>,
    /// Each hex on the line, the nearest first, with its effect on sight.
    pub hexes: Vec<(Hex, Note)>,
}

/// The odds of a roll, with the reason for each number.
#[derive(Clone, Debug, PartialEq)]
pub struct OddsSheet {
    pub title: String,
    pub reasons: Vec<String>,
    /// The odds of each amount of damage. They are empty for a roll that does no damage.
    pub damage: Odds,
    /// The damage that would destroy the target.
    pub lethal: usize,
}

/// What the player has settled so far about a move or a placement.
#[derive(Clone, Debug, PartialEq)]
pub struct AimAt {
    pub piece: Option<PieceId>,
    /// The route through the waypoints.
    pub so_far: Route,
    pub descent: Descent,
    /// The final facing, if the player has chosen one.
    pub facing: Option<Facing>,
}

/// Turns points on the table into commands. Making an `Aim` may take a frame, but asking it is
/// quick.
pub trait Aim: Send + Sync {
    /// The parts of the table to shade, which show where an answer may point.
    fn shades(&self) -> Vec<Shade>;

    /// The legal answer that comes nearest to the pointer.
    fn aim(&self, pointer: Point, snap: bool) -> Aimed;
}

/// A part of the table that an answer may point at.
#[derive(Clone, Debug)]
pub struct Shade {
    pub area: Area,
    /// Whether getting there may have a price, such as a mine.
    pub risky: bool,
}

/// The result of [`Aim::aim`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aimed {
    /// The legal answer nearest to the pointer, if one was found.
    pub command: Option<Command>,
    /// Why the answer is not quite where the pointer is.
    pub objection: Option<Refusal>,
}
