//! Setting up: who places first, sides, spawn zones and turrets.

use super::agenda::{Ask, Step};
use super::room::Room;
use super::{Battle, Event, Role};
use crate::engine::{FollowsAgenda, PerPlayer, PieceId, Player, Refusal};
use crate::geometry::{DVec2, Facing, Point};

/// How finely a zone is searched for room, in inches.
const SEARCH_STEP: f64 = 0.125;

impl Battle {
    /// The winner of the roll-off picks a zone last.
    pub(super) fn settle_first(&mut self, winner: Player, first: Player) {
        self.events.push(Event::PlacesFirst(first));
        if self.zones.is_some() {
            return self.begin_deployment(first);
        }
        self.ask(Ask::Side {
            player: self.next_player(winner),
            first,
            taken: Vec::new(),
        });
    }

    pub(super) fn settle_side(&mut self, player: Player, first: Player, zone: u8) {
        self.events.push(Event::SidePicked { player, zone });
        let mut taken = self.taken_zones().to_vec();
        taken.push((player, zone));

        let count = self.setup.players.len();
        let next = self.next_player(player);
        let free: Vec<u8> = self.free_zones().filter(|&it| it != zone).collect();
        match free[..] {
            _ if taken.len() >= count => {}
            [only] => taken.push((next, only)),
            _ => {
                return self.ask(Ask::Side {
                    player: next,
                    first,
                    taken,
                });
            }
        }
        let mut zones = PerPlayer::from_fn(count, |_| 0);
        for (player, zone) in taken {
            zones[player] = zone;
        }
        self.zones = Some(zones);
        self.begin_deployment(first);
    }

    fn begin_deployment(&mut self, first: Player) {
        let units = Step::Deploy {
            player: first,
            first,
        };
        let turrets = self.in_turn(first).map(Step::Turret);
        self.then([units].into_iter().chain(turrets));
    }

    /// The zones that have been picked, while others have yet to be.
    fn taken_zones(&self) -> &[(Player, u8)] {
        match &self.asking {
            Ask::Side { taken, .. } => taken,
            _ => &[],
        }
    }

    /// The spawn zones that may still be picked.
    pub(super) fn free_zones(&self) -> impl Iterator<Item = u8> {
        let zones = 0..self.setup.map.file.players() as u8;
        zones.filter(|&zone| self.taken_zones().iter().all(|&(_, taken)| taken != zone))
    }

    /// Whose a zone is, once that is settled.
    pub(super) fn zone_owner(&self, zone: usize) -> Option<Player> {
        let has_it = |&player: &Player| match &self.zones {
            Some(zones) => usize::from(zones[player]) == zone,
            None => self.taken_zones().contains(&(player, zone as u8)),
        };
        self.players().find(has_it)
    }

    pub(super) fn undeployed(&self, player: Player) -> impl Iterator<Item = PieceId> {
        let waiting = move |piece: &super::Piece| {
            piece.role == Role::Unit(player) && piece.at.is_none() && !piece.destroyed()
        };
        self.pieces()
            .filter(move |(_, piece)| waiting(piece))
            .map(|(id, _)| id)
    }

    /// Asks `player` to place a unit, or the next player who has one left.
    pub(super) fn offer_deployment(&mut self, player: Player, first: Player) {
        let next = self
            .in_turn(player)
            .find_map(|player| Some((player, self.undeployed(player).next()?)));
        let Some((player, unit)) = next else { return };
        if self.has_room_to_deploy(player) {
            return self.ask(Ask::Deploy { player, first });
        }

        let nearest = self.nearest_outside(unit);
        self.events.push(Event::Crowded {
            unit,
            placed: nearest.is_some(),
        });
        match nearest {
            Some((at, facing)) => self.deploy(unit, at, facing, first),
            None => {
                self[unit].damage = self[unit].card.hit_points;
                self.then([Step::Deploy { player, first }]);
            }
        }
    }

    /// Whether any unit that a player has yet to place fits in their zone.
    pub(super) fn has_room_to_deploy(&self, player: Player) -> bool {
        let mut sizes: Vec<PieceId> = self.undeployed(player).collect();
        sizes.sort_by_key(|&unit| self[unit].card.body());
        sizes.dedup_by_key(|unit| self[*unit].card.body());
        sizes
            .into_iter()
            .any(|unit| self.room_in_zone(unit).next().is_some())
    }

    /// The unit that a command names, if the player has yet to place it.
    pub(super) fn check_undeployed(
        &self,
        player: Player,
        unit: Option<PieceId>,
    ) -> Result<PieceId, Refusal> {
        let (unit, piece) = self.named(unit)?;
        if !self.undeployed(player).any(|waiting| waiting == unit) {
            return Err(Refusal::rule(format!(
                "{} is not yours to deploy now",
                piece.name()
            )));
        }
        Ok(unit)
    }

    /// The facing with which a unit would be deployed at a point.
    pub(super) fn check_deployment(
        &self,
        unit: PieceId,
        at: Point,
        facing: Option<Facing>,
    ) -> Result<Facing, Refusal> {
        self.placed_facing(unit, at, facing, Some(self.spawn_zone(unit)))
    }

    pub(super) fn deploy(&mut self, unit: PieceId, at: Point, facing: Facing, first: Player) {
        self.place(unit, at, facing);
        self.then([Step::Deploy {
            player: self.next_player(self.player_of(unit)),
            first,
        }]);
    }

    pub(super) fn place(&mut self, piece: PieceId, at: Point, facing: Facing) {
        self[piece].at = Some(at);
        self[piece].facing = facing;
        self.events.push(Event::Placed { piece, at });
    }

    pub(super) fn zone_of(&self, player: Player) -> usize {
        self.zones
            .as_ref()
            .map_or(player.index(), |zones| zones[player].into())
    }

    /// The corners of the zone that a unit deploys in.
    pub(super) fn spawn_zone(&self, unit: PieceId) -> (DVec2, DVec2) {
        self.field().zone(self.zone_of(self.player_of(unit)))
    }

    /// The rectangle in which a unit's centre keeps the whole width of its base in its zone. It is
    /// inside out if the base is wider than the zone.
    pub(super) fn zone_for_centre(&self, unit: PieceId) -> (DVec2, DVec2) {
        let (low, high) = self.spawn_zone(unit);
        let radius = self[unit].card.body().inner_radius();
        (low + radius, high - radius)
    }

    /// Legal spots for a unit in its zone, on a fine grid.
    pub(super) fn room_in_zone(&self, unit: PieceId) -> impl Iterator<Item = Point> {
        Room::new(self, unit, self.zone_for_centre(unit), SEARCH_STEP).spots()
    }

    fn nearest_outside(&self, unit: PieceId) -> Option<(Point, Facing)> {
        let (low, high) = self.zone_for_centre(unit);
        // The rectangle is inside out if the base is wider than the zone.
        let min = low.min(high);
        let max = low.max(high);
        let radius = DVec2::splat(self[unit].card.body().inner_radius());
        let table = (radius, self.terrain().size() - radius);
        let at = Room::new(self, unit, table, SEARCH_STEP).nearest_to(min, max)?;
        Some((at, self.placed_facing(unit, at, None, None).ok()?))
    }

    pub(super) fn offer_turret(&mut self, player: Player) {
        let Some((turret, _)) = self.pieces().find(|(_, piece)| {
            piece.role == Role::Turret(player) && piece.at.is_none() && !piece.destroyed()
        }) else {
            return;
        };
        if self.free_turret_spots(turret).is_empty() {
            self.events.push(Event::NoTurret(player));
        } else {
            self.ask(Ask::Turret(turret));
        }
    }

    pub(super) fn free_turret_spots(&self, turret: PieceId) -> Vec<Point> {
        let zone = self.zone_of(self.player_of(turret));
        self.field()
            .turret_spots(zone)
            .filter(|&at| self.placed_facing(turret, at, None, None).is_ok())
            .collect()
    }

    /// The facing with which a turret would be put at a point.
    pub(super) fn check_turret(
        &self,
        turret: PieceId,
        at: Point,
        facing: Option<Facing>,
    ) -> Result<Facing, Refusal> {
        let zone = self.zone_of(self.player_of(turret));
        if !self.field().turret_spots(zone).any(|spot| spot == at) {
            return Err(Refusal::rule("a turret goes on one of your turret spots"));
        }
        self.placed_facing(turret, at, facing, None)
    }
}
