//! Checking a referee's action and carrying it out, for any rule set.

use super::{Dial, DialKey, DialKind, DialName, PieceTemplate, RefereeAction, SightRulings, Tally};
use crate::engine::{PieceId, Player, Refusal};
use crate::geometry::{Body, Facing, Point, Terrain};
use crate::sight_rules::SightRule;

/// A game's state that a referee can change. The game says what each kind of change means to it, and
/// [`refereed`](Self::refereed) does the checks that hold under any rules.
pub trait Refereed: Clone {
    type Dial: DialKind;

    /// Whether sight decides anything that could be overruled. A game that says so also implements
    /// [`Self::sight_rulings`] and [`Self::position`].
    const JUDGES_SIGHT: bool = false;

    /// Whether models and effects that the game does not list are allowed too.
    const OPEN: bool = false;

    fn table(&self) -> &Terrain;

    /// Checks that an action may name this piece. The methods that change the state are only given
    /// pieces that have passed.
    fn check_piece(&self, piece: PieceId, action: &RefereeAction) -> Result<(), Refusal>;

    /// The numbers of a piece that may be set. There are none if there is no such piece.
    fn dials(&self, piece: PieceId) -> Vec<Dial>;

    /// The name of each effect that a piece can have, and whether it has it.
    fn effects(&self, piece: PieceId) -> Vec<(String, bool)>;

    /// The pieces that may be put on the table.
    fn templates(&self) -> Vec<PieceTemplate> {
        Vec::new()
    }

    /// What a piece was made from, if its name and size may be altered. A game that gives one also
    /// implements [`Self::alter_piece`].
    fn template_of(&self, _piece: PieceId) -> Option<PieceTemplate> {
        None
    }

    /// The numbers that the players keep by hand, with their values.
    fn tallies(&self) -> Vec<(Tally, u16)> {
        Vec::new()
    }

    fn alter_piece(&mut self, _piece: PieceId, _name: &str, _body: Body) -> Result<(), Refusal> {
        Err(Refusal::rule("a piece's name and size are on its card"))
    }

    fn set_tally(&mut self, _tally: Tally, _value: u16) -> Result<(), Refusal> {
        Err(Refusal::rule("this game keeps its own round and score"))
    }

    fn move_piece(&mut self, piece: PieceId, to: Point) -> Result<(), Refusal>;

    fn turn_piece(&mut self, _piece: PieceId, _facing: Facing) -> Result<(), Refusal> {
        Err(Refusal::rule("models cannot be turned in this game"))
    }

    /// Sets one of the piece's [`dials`](Self::dials) to a value within its range.
    fn set_dial(&mut self, piece: PieceId, dial: Self::Dial, value: u8);

    /// Turns one of the piece's [`effects`](Self::effects) on or off.
    fn set_effect(&mut self, piece: PieceId, effect: &str, on: bool);

    fn remove_piece(&mut self, piece: PieceId) -> Result<(), Refusal>;

    fn place_piece(
        &mut self,
        _what: &PieceTemplate,
        _owner: Option<Player>,
        _at: Point,
    ) -> Result<(), Refusal> {
        Err(Refusal::rule("this game has no loose markers"))
    }

    fn clear_smoke(&mut self, _at: Point) -> Result<(), Refusal> {
        Err(Refusal::rule("this game has no smoke"))
    }

    fn set_sight_rule(&mut self, _rule: Option<SightRule>) -> Result<(), Refusal> {
        Err(Refusal::rule("this game has its own rule for sight"))
    }

    fn sight_rulings(&mut self) -> Option<&mut SightRulings> {
        None
    }

    /// Where a piece stands, for a ruling on its sight.
    fn position(&self, _piece: PieceId) -> Option<Point> {
        None
    }

    /// Brings the open question into line with whatever an action has changed since `before`.
    fn resume(&mut self, _before: &Self) {}

    /// The state after an action, or why the action is not allowed.
    fn refereed(&self, action: &RefereeAction) -> Result<Self, Refusal> {
        for piece in action.pieces() {
            self.check_piece(piece, action)?;
        }
        action.check(self.table(), |piece| RefereeOptions::of(self, Some(piece)))?;

        let mut after = self.clone();
        match action {
            &RefereeAction::Move { piece, to } => after.move_piece(piece, to)?,
            &RefereeAction::Turn { piece, facing } => after.turn_piece(piece, facing)?,
            RefereeAction::Set { piece, dial, value } => {
                let dial = dial.kind().ok_or(Refusal::rule("it has no such number"))?;
                after.set_dial(*piece, dial, *value);
            }
            RefereeAction::Mark { piece, effect, on } => after.set_effect(*piece, effect, *on),
            RefereeAction::Place { what, owner, at } => after.place_piece(what, *owner, *at)?,
            &RefereeAction::Alter {
                piece,
                ref name,
                base,
                height,
            } => after.alter_piece(piece, name, Body { base, height })?,
            &RefereeAction::Tally { tally, value } => after.set_tally(tally, value)?,
            &RefereeAction::Remove(piece) => after.remove_piece(piece)?,
            &RefereeAction::ClearSmoke(at) => after.clear_smoke(at)?,
            &RefereeAction::Sight {
                from, to, verdict, ..
            } => {
                let no_rulings = Refusal::rule("sight cannot be overruled in this game");
                let rulings = after.sight_rulings().ok_or(no_rulings)?;
                let (Some(from), Some(to)) = (self.position(from), self.position(to)) else {
                    return Err(Refusal::rule("both must be on the table"));
                };
                rulings.set(from, to, verdict);
            }
            RefereeAction::SightRule(rule) => after.set_sight_rule(rule.as_deref().cloned())?,
            RefereeAction::Dice { .. }
            | RefereeAction::HandleDice { .. }
            | RefereeAction::Note(_) => {}
        }
        after.resume(self);
        Ok(after)
    }
}

/// What a rule set lets a referee do, in general and to one piece.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RefereeOptions {
    /// The pieces that may be put on the table.
    pub templates: Vec<PieceTemplate>,
    /// The numbers that the players keep by hand, with their values.
    pub tallies: Vec<(Tally, u16)>,
    /// What the piece was made from, if its name and size may be altered.
    pub alterable: Option<PieceTemplate>,
    pub dials: Vec<Dial>,
    /// The name of each effect, and whether the piece has it.
    pub effects: Vec<(String, bool)>,
    /// Whether models and effects that are not listed here are allowed too.
    pub open: bool,
    /// Whether sight decides anything that could be overruled.
    pub judges_sight: bool,
    /// Every dial of the rule set, since the log also names those that a piece has lost.
    dial_names: Vec<DialName>,
}

impl RefereeOptions {
    pub fn of<State: Refereed>(state: &State, piece: Option<PieceId>) -> Self {
        Self {
            templates: state.templates(),
            tallies: state.tallies(),
            alterable: piece.and_then(|piece| state.template_of(piece)),
            dials: piece.map(|piece| state.dials(piece)).unwrap_or_default(),
            effects: piece.map(|piece| state.effects(piece)).unwrap_or_default(),
            open: State::OPEN,
            judges_sight: State::JUDGES_SIGHT,
            dial_names: State::Dial::ALL.iter().map(|kind| kind.name()).collect(),
        }
    }

    /// A dial's label. A save that was edited by hand may name an unknown one, which goes by its key.
    pub(super) fn name_of<'a>(&self, dial: &'a DialKey) -> &'a str {
        let known = self
            .dial_names
            .iter()
            .find(|name| name.key == dial.as_str());
        known.map_or(dial.as_str(), |name| name.label)
    }
}
