//! Friends and enemies, players who are knocked out, and the side that is left.

use super::agenda::{Ask, Step};
use super::{Battle, Ending, Event, Piece, Role, Setup};
use crate::engine::{Alliances, PieceId, Player, Refusal};
use crate::geometry::Model;

pub const MOST_PLAYERS: usize = 4;

impl Setup {
    pub fn alliances(&self) -> Alliances {
        if self.options.teams {
            Alliances::Pairs
        } else {
            Alliances::None
        }
    }

    /// Whether the map and the options are for as many as play.
    pub(super) fn check_players(&self) -> Result<(), String> {
        let count = self.players.len();
        let file = &self.map.file;
        let places = file.players();
        let has_parts = file.mission.as_ref().is_some_and(|own| own.deals_zones());
        if self.squads.len() != count || count > places {
            Err("the players, their squads and the map's zones do not match".into())
        } else if self.options.teams && count != MOST_PLAYERS {
            Err(format!("two against two needs four players, not {count}"))
        } else if has_parts && count != places {
            let name = &file.name;
            Err(format!("the mission on {name} needs {places} players"))
        } else {
            Ok(())
        }
    }
}

impl Battle {
    pub(super) fn players(&self) -> impl Iterator<Item = Player> + Clone + use<> {
        self.setup.players.players()
    }

    /// Every player, in turn from this one.
    pub(super) fn in_turn(&self, first: Player) -> impl Iterator<Item = Player> + use<> {
        first.in_turn(self.setup.players.len())
    }

    pub(super) fn next_player(&self, player: Player) -> Player {
        self.in_turn(player).nth(1).unwrap_or(player)
    }

    /// The player who stands for this one's side.
    pub(super) fn captain(&self, player: Player) -> Player {
        self.setup.alliances().captain(player)
    }

    /// The names of those on a player's side.
    pub(super) fn side_name(&self, player: Player) -> String {
        let alliances = self.setup.alliances();
        alliances.side_name(player, &self.setup.players)
    }

    /// Whether a piece is this player's or their partner's.
    pub(super) fn is_friend(&self, player: Player, piece: &Piece) -> bool {
        piece.owner().map(|owner| self.captain(owner)) == Some(self.captain(player))
    }

    /// Whether a piece is an enemy's. A mine is nobody's.
    pub(super) fn is_enemy(&self, player: Player, piece: &Piece) -> bool {
        piece.owner().is_some() && !self.is_friend(player, piece)
    }

    /// The units and turrets on the table that are a piece's enemies.
    pub(super) fn enemies_of(&self, id: PieceId) -> impl Iterator<Item = (PieceId, &Piece, Model)> {
        let player = self.player_of(id);
        self.on_table()
            .filter(move |(_, piece, _)| self.is_enemy(player, piece))
    }

    pub(super) fn enemy_units_of(
        &self,
        id: PieceId,
    ) -> impl Iterator<Item = (PieceId, &Piece, Model)> {
        self.enemies_of(id).filter(|(_, piece, _)| piece.is_unit())
    }

    /// The units on the table of a player and their partner.
    pub(super) fn side_units(
        &self,
        player: Player,
    ) -> impl Iterator<Item = (PieceId, &Piece, Model)> {
        self.on_table()
            .filter(move |(_, piece, _)| piece.is_unit() && self.is_friend(player, piece))
    }

    /// Whether a player has a unit left, on the table or yet to be placed.
    pub(super) fn is_standing(&self, player: Player) -> bool {
        let is_left = |piece: &Piece| piece.role == Role::Unit(player) && !piece.destroyed();
        self.pieces.iter().any(is_left)
    }

    /// The captain of each side that has a unit left, not counting one player's units.
    fn sides_without(&self, absent: Option<Player>) -> impl Iterator<Item = Player> {
        let captains = self.setup.alliances().captains(self.setup.players.len());
        captains.filter(move |&captain| {
            let mut side = self.players().filter(|&it| self.captain(it) == captain);
            side.any(|player| Some(player) != absent && self.is_standing(player))
        })
    }

    /// The captain of each side that has a unit left.
    pub(super) fn standing_sides(&self) -> impl Iterator<Item = Player> {
        self.sides_without(None)
    }

    /// The captain of the side that an ending makes the winner.
    pub fn winner(&self, ending: Ending) -> Option<Player> {
        match ending {
            Ending::Objective(winner)
            | Ending::WipeOut(winner)
            | Ending::Target(winner)
            | Ending::Points(winner)
            | Ending::HeldOut(winner) => Some(winner),
            Ending::Conceded(loser) => self.sides_without(Some(loser)).next(),
            Ending::BothWipedOut | Ending::Stalemate | Ending::RoundLimit => None,
        }
    }

    /// Ends the battle if at most one side is left, and otherwise knocks out whoever has no unit.
    pub(super) fn count_survivors(&mut self) {
        if let Some(Step::Ask(Ask::Over(_))) = self.agenda.first() {
            return;
        }
        if self.standing_sides().count() < 2 {
            let last = self.standing_sides().next();
            return self.finish(last.map_or(Ending::BothWipedOut, Ending::WipeOut));
        }
        for player in self.players() {
            if self.is_standing(player) {
                // A referee may have brought a unit back.
                self.knocked_out.retain(|&other| other != player);
            } else if !self.knocked_out.contains(&player) {
                self.knock_out(player, false);
            }
        }
    }

    /// Takes all that is left of a player's off the table.
    fn knock_out(&mut self, player: Player, conceded: bool) {
        self.knocked_out.push(player);
        self.events.push(Event::KnockedOut { player, conceded });
        for piece in &mut self.pieces {
            if piece.owner() == Some(player) {
                piece.damage = piece.card.hit_points;
                piece.leave_the_table();
            }
        }
    }

    fn goes_on_without(&self, player: Player) -> bool {
        self.sides_without(Some(player)).count() > 1
    }

    pub(super) fn check_concession(&self, player: Player) -> Result<(), Refusal> {
        Refusal::unless(self.is_standing(player), "that player is already out")?;
        Refusal::unless(
            self.zones.is_some() || !self.goes_on_without(player),
            "the others would play on, so wait until the zones are chosen",
        )
    }

    pub(super) fn concede(&mut self, player: Player) {
        if !self.goes_on_without(player) {
            return self.finish(Ending::Conceded(player));
        }
        self.write_off(player);
        self.knock_out(player, true);
        self.ask_again();
    }
}
