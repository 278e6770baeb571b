//! What a lesson's text claims, in a form that can be checked against the game.

use serde::Deserialize;

use super::Reply;
use super::reply::public_view;
use crate::engine::{Actor, Awaiting, DialKey, Game, PieceId, Player};
use crate::geometry::LengthUnit;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Fact {
    /// How many dice succeeded in each roll of the step.
    Successes(Vec<usize>),
    /// The value of one of the numbers that a referee may set.
    Dial(PieceId, DialKey, u8),
    /// The piece has the effect that a referee knows by this name.
    Has(PieceId, String),
    OnTable(PieceId),
    /// The piece is in this player's colours.
    Held(PieceId, Player),
    /// The next question is about this piece.
    Acting(PieceId),
    /// The number of models on the table in each of a player's teams.
    Teams(Player, Vec<usize>),
    Smoke,
    Round(u16),
    /// The player leads the race to win.
    Ahead(Player),
    Winner(Player),
    /// The game would take this answer.
    Allowed(Reply),
    Not(Box<Fact>),
}

impl Fact {
    /// Whether the fact is so after a step that began with the command of the index `since`.
    pub fn holds(&self, game: &dyn Game, since: usize) -> bool {
        const UNIT: LengthUnit = LengthUnit::Inches;
        let view = public_view(game);
        let is_on_table = |id: PieceId| view.piece(id).is_some_and(|piece| piece.at.is_some());
        match self {
            Self::Successes(counts) => {
                let reports = game.reports(since, UNIT);
                let rolls = reports.iter().filter_map(|report| report.dice.as_ref());
                let successes = rolls.map(|roll| roll.faces.iter().filter(|face| face.1).count());
                successes.eq(counts.iter().copied())
            }
            Self::Dial(piece, key, value) => {
                let dials = game.referee_options(Some(*piece)).dials;
                dials
                    .iter()
                    .any(|dial| dial.key == *key && dial.value == *value)
            }
            Self::Has(piece, name) => {
                let effects = game.referee_options(Some(*piece)).effects;
                effects.contains(&(name.clone(), true))
            }
            &Self::OnTable(piece) => is_on_table(piece),
            &Self::Held(piece, player) => view
                .piece(piece)
                .is_some_and(|piece| piece.colours == Some(player)),
            &Self::Acting(piece) => game
                .question(UNIT)
                .is_some_and(|question| question.subject == Some(piece)),
            Self::Teams(player, sizes) => {
                let teams = view.parts.teams.iter().filter(|team| team.owner == *player);
                teams
                    .map(|team| team.members.iter().filter(|&&id| is_on_table(id)).count())
                    .eq(sizes.iter().copied())
            }
            Self::Smoke => !view.smoke.is_empty(),
            &Self::Round(round) => game.round() == round,
            &Self::Ahead(player) => {
                let (_, leader) = view.status.standing;
                leader == Some(player)
            }
            &Self::Winner(player) => {
                let winner = Some(player);
                game.awaiting() == Awaiting::Nothing { winner }
            }
            Self::Allowed(reply) => reply
                .command(game)
                .is_some_and(|command| game.fork().play(command, Actor::Person).is_ok()),
            Self::Not(fact) => !fact.holds(game, since),
        }
    }
}
