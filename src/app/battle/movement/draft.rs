//! A move or a placement while it is being aimed: its waypoints, its hover and its ghost.

use std::sync::Arc;

use crate::app::battle::question::{Prompt, Proposal};
use crate::app::table::{Pointer, Wash};
use crate::engine::{Aim, AimAt, Command, Game, Input, Note, PieceId, Question, Tone, View};
use crate::geometry::movement::{Descent, Route};
use crate::geometry::{Facing, LengthUnit, Point};

/// Where the player asks for something to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wish {
    pub at: Point,
    /// Whether it may snap to a spot nearby.
    pub snap: bool,
}

impl Wish {
    /// Where the pointer asks for a ghost to go.
    pub fn of(pointer: Pointer) -> Option<Self> {
        pointer.at.map(|at| Self {
            at,
            snap: !pointer.exact,
        })
    }
}

/// A proposal that has been planted on the table, and the wish that it came from.
#[derive(Clone, Debug)]
pub struct Planted {
    pub proposal: Proposal,
    wish: Wish,
}

pub struct Draft {
    aim: Box<dyn Aim>,
    pub wash: Arc<Wash>,
    /// The piece being placed.
    pub piece: Option<PieceId>,
    moving: bool,
    /// Empty unless the way matters.
    descents: Vec<Descent>,
    pub descent: usize,
    /// The final facing, once the player has turned the ghost.
    pub facing: Option<Facing>,
    /// The route as far as each waypoint.
    pub waypoints: Vec<Route>,
    wish: Option<Wish>,
    pub hover: Option<Proposal>,
    /// Why the hover is not where the pointer is.
    pub objection: Option<String>,
    pub ghost: Option<Planted>,
}

impl Draft {
    /// For a question that is answered by pointing. `piece` is the one to place, if there is a
    /// choice.
    pub fn new(game: &dyn Game, question: &Question, piece: Option<PieceId>) -> Option<Self> {
        let (piece, descents) = match &question.input {
            Input::Place { pieces } => (piece.or(pieces.first().copied()), Vec::new()),
            Input::Adjust { .. } => (Some(piece?), Vec::new()),
            Input::Move { descents } => {
                (None, descents.iter().map(|&(_, descent)| descent).collect())
            }
            _ => return None,
        };
        let aim = game.aim(&AimAt {
            piece,
            so_far: Vec::new(),
            descent: descents.first().copied().unwrap_or(Descent::Climb),
            facing: None,
        })?;
        let wash = Arc::new(Wash::of(aim.shades()));

        Some(Self {
            aim,
            wash,
            piece,
            moving: matches!(question.input, Input::Move { .. }),
            descents,
            descent: 0,
            facing: None,
            waypoints: Vec::new(),
            wish: None,
            hover: None,
            objection: None,
            ghost: None,
        })
    }

    pub fn is_move(&self) -> bool {
        self.moving
    }

    pub fn takes_waypoints(&self) -> bool {
        !self.descents.is_empty()
    }

    pub fn point(&mut self, game: &dyn Game, wish: Option<Wish>, unit: LengthUnit) {
        if self.wish == wish {
            return;
        }
        self.wish = wish;
        let aimed = wish
            .map(|Wish { at, snap }| self.aim.aim(at, snap))
            .unwrap_or_default();
        self.objection = aimed.objection.map(|refusal| refusal.explain(unit));
        self.hover = aimed
            .command
            .and_then(|command| Proposal::new(game, command, unit));
    }

    /// Where the ghost was asked to be. It may lag a little behind that, so that keys can get it
    /// past an obstacle.
    pub fn wished(&self) -> Option<Point> {
        const MOST_LAG: f64 = 3.0;
        let ghost = self.ghost.as_ref()?;
        let at = ghost.proposal.at()?;
        let plan = at.plan().move_towards(ghost.wish.at.plan(), MOST_LAG);
        Some(Point::near(plan.extend(at.z.as_inches())))
    }

    pub fn plant(&mut self) {
        if let (Some(proposal), Some(wish)) = (self.hover.clone(), self.wish) {
            self.ghost = Some(Planted { proposal, wish });
        }
    }

    /// Whether the pointer is where the move would hurt, or where it cannot end.
    pub fn has_left_safe_ground(&self) -> bool {
        let warns = |hover: &Proposal| hover.preview.has_warning();
        self.objection.is_some() || self.hover.as_ref().is_some_and(warns)
    }

    /// Whether a click should only plant the ghost, even where one click usually moves.
    pub fn needs_a_second_look(&self) -> bool {
        self.has_left_safe_ground() || self.ghost.is_some()
    }

    /// The ghost's command, if this click is on the ghost or where the click that planted it was.
    pub fn confirmed_by(&self, pointer: Pointer) -> Option<Command> {
        const SAME_SPOT: f64 = 0.25;
        let Planted {
            proposal: ghost,
            wish,
        } = self.ghost.as_ref()?;
        let again = pointer
            .at
            .is_some_and(|at| at.vec().distance(wish.at.vec()) < SAME_SPOT);
        let alike = self.descents.is_empty()
            && self
                .hover
                .as_ref()
                .is_some_and(|hover| hover.command == ghost.command);
        (pointer.on_ghost || again || alike).then(|| ghost.command.clone())
    }

    /// What a click here would do, or why it cannot.
    pub fn notes_at(&self, pointer: Pointer) -> Vec<Note> {
        let (first, proposal) = match &self.ghost {
            Some(ghost) if self.confirmed_by(pointer).is_some() => (
                Some(Note::new(Tone::Plain, "Click to move here")),
                Some(&ghost.proposal),
            ),
            _ => (
                self.objection
                    .as_ref()
                    .map(|objection| Note::new(Tone::Bad, objection)),
                self.hover.as_ref(),
            ),
        };
        let rest = proposal
            .into_iter()
            .flat_map(|proposal| &proposal.preview.notes);
        first.into_iter().chain(rest.cloned()).collect()
    }

    /// Whether pointing at this piece means the piece, and not the ground behind it.
    pub fn yields_to(&self, piece: Option<PieceId>, prompt: &Prompt, view: &View) -> bool {
        let (Some(piece), Some(question)) = (piece, prompt.question()) else {
            return false;
        };
        let has_menu = !question.menu.is_empty();
        // While a team is being placed, a piece such as a transport can be an answer.
        let is_placing = matches!(question.input, Input::Place { .. });
        if (has_menu || is_placing) && prompt.choice_for(view, piece).is_some() {
            return true;
        }
        if has_menu && question.notes.iter().any(|(about, _)| *about == piece) {
            return true;
        }
        matches!(&question.input, Input::Adjust { pieces } if pieces.contains(&piece))
            && self.piece != Some(piece)
    }

    pub fn add_waypoint(&mut self, game: &dyn Game, unit: LengthUnit) {
        if let Some(hover) = self.hover.take()
            && let Some(route) = hover.command.route()
        {
            self.waypoints.push(route.clone());
            self.ghost = None;
            self.aim_again(game, unit);
        }
    }

    /// Takes back the ghost, or else the last waypoint, or else the turn. False if there is none.
    pub fn take_back(&mut self, game: &dyn Game, unit: LengthUnit) -> bool {
        if self.ghost.take().is_some() {
            return true;
        }
        let had_one = self.waypoints.pop().is_some() || self.facing.take().is_some();
        if had_one {
            self.aim_again(game, unit);
        }
        had_one
    }

    pub fn set_descent(&mut self, game: &dyn Game, descent: usize, unit: LengthUnit) {
        self.descent = descent % self.descents.len().max(1);
        self.aim_again(game, unit);
    }

    /// Turns the ghost. If it then fits nowhere, it stays as it was.
    pub fn turn_to(&mut self, game: &dyn Game, facing: Facing, unit: LengthUnit) {
        if self.facing.replace(facing) == Some(facing) {
            return;
        }
        let before = self.ghost.clone();
        self.aim_again(game, unit);
        self.ghost = self.ghost.take().or(before);
    }

    /// Searches again from the last waypoint, and lets the ghost follow.
    pub fn aim_again(&mut self, game: &dyn Game, unit: LengthUnit) {
        let descent = self
            .descents
            .get(self.descent)
            .copied()
            .unwrap_or(Descent::Climb);
        let at = AimAt {
            piece: self.piece,
            so_far: self.waypoints.last().cloned().unwrap_or_default(),
            descent,
            facing: self.facing,
        };
        if let Some(aim) = game.aim(&at) {
            self.wash = Arc::new(Wash::of(aim.shades()));
            self.aim = aim;
        }
        self.wish = None;
        self.hover = None;
        self.objection = None;
        if let Some(Planted { wish, .. }) = self.ghost.take() {
            self.point(game, Some(wish), unit);
            self.plant();
        }
    }
}
