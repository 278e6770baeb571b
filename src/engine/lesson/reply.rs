//! Scripted answers, in a shorter notation than commands have.

use serde::Deserialize;

use super::orders::{are_alike, read_board};
use crate::engine::{AimAt, Command, DialKey, Game, Input, PieceId, RefereeAction, View, Viewer};
use crate::geometry::movement::Descent;
use crate::geometry::{LengthUnit, Point};

/// How near to a lesson's spot a model must be put on a table with no hexes, in inches.
const NEAR_ENOUGH: f64 = 0.7;

/// How near to the middle of a hex it must be put, as a share of the hex's width.
const WITHIN_HEX: f64 = 0.45;

/// A place on the table, on top of whatever is there.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Spot {
    /// In the map's unit. On a table of hexes, it stands for the hex that it is in.
    At(f64, f64),
    /// A hex, by its name.
    Hex(String),
}

impl Spot {
    /// Returns `None` for a hex that the table lacks.
    pub fn on(&self, view: &View) -> Option<Point> {
        let plan = match self {
            &Self::At(x, y) => {
                let plan = view.map.file.point((x, y, 0.0)).plan();
                match view.grid {
                    Some(grid) => grid.centre(grid.hex_at(plan)?),
                    None => plan,
                }
            }
            Self::Hex(name) => {
                let grid = view.grid?;
                grid.centre(grid.hexes().find(|hex| hex.to_string() == *name)?)
            }
        };
        Some(view.map.terrain.surface(plan))
    }

    /// How far from a spot on this table a model still counts as being there, in inches.
    pub fn radius(view: &View) -> f64 {
        view.grid
            .map_or(NEAR_ENOUGH, |grid| WITHIN_HEX * grid.across)
    }
}

/// A scripted answer.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Reply {
    Roll(Vec<u8>),
    Pass,
    /// An option that is tied to no piece.
    Choose(u8),
    /// A piece, and an option such as a weapon.
    Pick(PieceId, u8),
    /// An option for each piece on a form.
    Fill(Vec<(PieceId, u8)>),
    /// A board, with lines such as `A: Move 3, Fire`. An empty line is a blank.
    Orders(Vec<String>),
    /// A move by the route that the window would offer.
    Move(Spot),
    /// A move that drops from every edge.
    Drop(Spot),
    Place(PieceId, Spot),
    /// A referee stands a piece somewhere.
    Stand(PieceId, Spot),
    /// A referee sets one of a piece's numbers.
    Set(PieceId, DialKey, u8),
}

impl Reply {
    /// Where the reply puts something.
    pub fn spot(&self) -> Option<&Spot> {
        match self {
            Self::Move(spot) | Self::Drop(spot) | Self::Place(_, spot) | Self::Stand(_, spot) => {
                Some(spot)
            }
            _ => None,
        }
    }

    /// The command that the reply stands for in this game. Returns `None` if it can stand for none,
    /// as with a move to a spot that is out of reach.
    pub fn command(&self, game: &dyn Game) -> Option<Command> {
        let locate = |spot: &Spot| spot.on(&public_view(game));
        Some(match self {
            Self::Roll(faces) => Command::Roll(faces.clone()),
            Self::Pass => Command::Pass,
            &Self::Choose(option) => Command::option(option),
            &Self::Pick(piece, option) => Command::Choose {
                piece: Some(piece),
                option,
            },
            Self::Fill(rows) => Command::Fill(rows.clone()),
            Self::Orders(lines) => {
                let Input::Orders(form) = game.question(LengthUnit::Inches)?.input else {
                    return None;
                };
                Command::Orders(read_board(lines, &form)?)
            }
            Self::Move(spot) => move_to(game, spot, None)?,
            Self::Drop(spot) => move_to(game, spot, Some(Descent::Drop))?,
            Self::Place(piece, spot) => Command::Place {
                piece: Some(*piece),
                at: locate(spot)?,
            },
            Self::Stand(piece, spot) => Command::Referee(RefereeAction::Move {
                piece: *piece,
                to: locate(spot)?,
            }),
            Self::Set(piece, dial, value) => Command::Referee(RefereeAction::Set {
                piece: *piece,
                dial: dial.clone(),
                value: *value,
            }),
        })
    }

    /// Whether the learner's command is the same answer as this reply, or near enough.
    pub fn is_met_by(&self, given: &Command, game: &dyn Game) -> bool {
        match (self, given) {
            (Self::Place(..), Command::Face { after, .. }) => self.is_met_by(after, game),
            (Self::Place(wanted, spot), &Command::Place { piece, at }) => {
                piece.is_none_or(|piece| piece == *wanted) && is_near(at, spot, game)
            }
            (Self::Move(spot) | Self::Drop(spot), _) => ends_near(given, spot, game),
            (Self::Orders(_), Command::Orders(given)) => match self.command(game) {
                Some(Command::Orders(wanted)) => are_alike(&wanted, given),
                _ => false,
            },
            _ => self.command(game).as_ref() == Some(given),
        }
    }
}

pub(super) fn public_view(game: &dyn Game) -> View {
    game.view(Viewer::Everyone, LengthUnit::Inches)
}

/// With no `descent`, the move gets down from edges in the game's usual way.
fn move_to(game: &dyn Game, spot: &Spot, descent: Option<Descent>) -> Option<Command> {
    let Input::Move { descents } = game.question(LengthUnit::Inches)?.input else {
        return None;
    };
    let usual = descents.first().map(|&(_, descent)| descent);
    let aim = game.aim(&AimAt {
        piece: None,
        so_far: Vec::new(),
        descent: descent.or(usual).unwrap_or(Descent::Climb),
        facing: None,
    })?;
    let command = aim.aim(spot.on(&public_view(game))?, false).command?;
    ends_near(&command, spot, game).then_some(command)
}

fn ends_near(command: &Command, spot: &Spot, game: &dyn Game) -> bool {
    let last_leg = command.route().and_then(|route| route.last());
    last_leg.is_some_and(|leg| is_near(leg.to, spot, game))
}

fn is_near(at: Point, spot: &Spot, game: &dyn Game) -> bool {
    let view = public_view(game);
    spot.on(&view)
        .is_some_and(|spot| spot.plan().distance(at.plan()) <= Spot::radius(&view))
}
