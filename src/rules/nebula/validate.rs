//! Refuses a saved battle that contradicts itself, so that no rule has to doubt its own state.

use super::agenda::{Ask, Step};
use super::attack::Attack;
use super::state::MOST_PIECES;
use super::{Battle, Effect, Piece, Role, TokenSlot};
use crate::engine::{MOST_DICE, MOST_MODELS, PieceId, Player};
use crate::geometry::Point;

pub fn battle(battle: &Battle) -> Result<(), String> {
    let require = |holds: bool, cause: &str| if holds { Ok(()) } else { Err(cause.to_owned()) };
    let setup = &battle.setup;
    battle.field().playable().map_err(|fault| fault.cause)?;
    let mut sizes = setup.squads.iter().map(|squad| squad.cards.len());
    require(
        sizes.all(|size| (1..=MOST_MODELS).contains(&size)),
        "a squad has 1 to 200 models",
    )?;
    require(
        battle.pieces.len() <= MOST_PIECES && battle.smoke.len() <= MOST_PIECES,
        "there are too many pieces",
    )?;
    setup.options.sight.validate()?;
    setup.options.house.validate()?;
    require(
        battle.rounds_held() < setup.options.house.rounds_to_hold,
        "the objective has been held for too long",
    )?;
    setup.check_players()?;
    let mut zones = battle.zones.iter().chain(&setup.zones);
    require(
        zones.all(|zones| zones.len() == setup.players.len() && battle.are_zones(zones)),
        "the players' zones are not the map's",
    )?;
    require(battle.mission_is_sound(), "it does not match its mission")?;

    let mut squad_cards = setup.squads.iter().flat_map(|squad| &squad.cards);
    let piece_cards = battle.pieces.iter().map(|piece| &piece.card);
    for card in squad_cards.clone().chain(&setup.turret).chain(piece_cards) {
        card.validate()
            .map_err(|fault| format!("{}: {fault}", card.name))?;
        let mut with_summoned = card.summons.iter().chain([card]);
        require(
            with_summoned.all(|card| card.mesh.is_none()) || setup.options.miniatures,
            "a card has a mesh, but sight is not judged against miniatures",
        )?;
    }
    require(
        squad_cards.all(|card| !card.tokens.is_empty()),
        "a unit has no action tokens",
    )?;

    for piece in &battle.pieces {
        require(
            piece_is_sound(piece),
            &format!("{} does not match its card", piece.name()),
        )?;
        let on_table = |at: Point| {
            at.plan().min_element() >= 0.0 && at.plan().cmple(battle.terrain().size()).all()
        };
        require(
            piece.at.is_none_or(on_table),
            &format!("{} is off the table", piece.name()),
        )?;
    }

    require(
        battle.ask_is_sound(&battle.asking) && battle.can_be_answered(),
        "it is waiting for something impossible",
    )?;
    let asks = battle
        .agenda
        .iter()
        .any(|step| matches!(step, Step::Ask(_)));
    require(
        !asks && battle.agenda.iter().all(|step| battle.step_is_sound(step)),
        "it has impossible work pending",
    )
}

fn piece_is_sound(piece: &Piece) -> bool {
    let on_card = |token: u8| usize::from(token) < piece.card.tokens.len();
    let token = match piece.token {
        TokenSlot::Empty => true,
        TokenSlot::FaceDown(token) | TokenSlot::Revealed(token) => on_card(token),
        TokenSlot::Unknown => false,
    };
    token
        && piece.previous_token.is_none_or(on_card)
        && piece.is_unit() != piece.card.tokens.is_empty()
        && piece.damage <= piece.card.hit_points
        && !(piece.destroyed() && piece.at.is_some())
        && !(piece.waiting && (piece.at.is_none() || piece.owner().is_none()))
        && piece
            .conditions
            .iter()
            .all(|condition| condition.effect.lasts())
}

impl Battle {
    fn exists(&self, id: PieceId) -> bool {
        self.named(Some(id)).is_ok()
    }

    /// Whether these are spawn zones of the map, and no two are the same.
    fn are_zones(&self, zones: &[u8]) -> bool {
        let places = self.setup.map.file.players();
        let is_new = |(index, &zone): (usize, &u8)| !zones[..index].contains(&zone);
        zones.iter().all(|&zone| usize::from(zone) < places) && zones.iter().enumerate().all(is_new)
    }

    /// Whether those who have picked a zone are the ones just before `player` in turn.
    fn picks_are_sound(&self, player: Player, taken: &[(Player, u8)]) -> bool {
        let (pickers, zones): (Vec<Player>, Vec<u8>) = taken.iter().copied().unzip();
        let others: Vec<Player> = self.in_turn(player).skip(1).collect();
        others.ends_with(&pickers) && self.are_zones(&zones)
    }

    fn acts(&self, id: PieceId) -> bool {
        self.exists(id) && self[id].owner().is_some()
    }

    fn stands(&self, id: PieceId) -> bool {
        self.acts(id) && self[id].at.is_some()
    }

    fn attack_is_sound(&self, attack: &Attack) -> bool {
        self.stands(attack.attacker) && self.roll_is_sound(attack)
    }

    /// A roll that waits its turn may outlast its attacker.
    fn roll_is_sound(&self, attack: &Attack) -> bool {
        self.acts(attack.attacker)
            && self.exists(attack.target)
            && attack
                .weapon
                .is_none_or(|weapon| usize::from(weapon) < self[attack.attacker].card.attacks.len())
            && (1..=MOST_DICE).contains(&attack.dice)
    }

    fn ask_is_sound(&self, ask: &Ask) -> bool {
        let sound = |effect: Effect| effect.validate().is_ok();
        match *ask {
            Ask::MineKind { spot } => self.field().mine_spots().nth(spot.into()).is_some(),
            Ask::Turret(turret) => {
                self.exists(turret) && matches!(self[turret].role, Role::Turret(_))
            }
            Ask::Activate { ref among, .. } => {
                !among.is_empty() && among.iter().all(|&unit| self.stands(unit))
            }
            Ask::Move { unit, budget } => self.stands(unit) && sound(Effect::Move(budget)),
            Ask::ByHand { unit, power } => {
                self.acts(unit) && self[unit].card.power(power).is_some()
            }
            Ask::Smoke { unit, range } | Ask::Mine { unit, range, .. } => {
                self.stands(unit) && sound(Effect::Smoke(range))
            }
            Ask::Teleport { unit, range } => {
                self.stands(unit) && self[unit].is_unit() && sound(Effect::Teleport(range))
            }
            Ask::Summon { unit, card, range } => {
                self.acts(unit) && sound(Effect::Summon(card, range))
            }
            Ask::React { unit, foe } => self.stands(unit) && self.stands(foe),
            Ask::Target { unit, action } => self.stands(unit) && action.validate().is_ok(),
            Ask::Attack { unit, .. } | Ask::Fall { unit, .. } => self.stands(unit),
            Ask::Strike { striker, mover } => self.stands(striker) && self.stands(mover),
            Ask::HitDice(ref attack) => self.attack_is_sound(attack),
            Ask::Saves { ref attack, hits } => {
                self.attack_is_sound(attack) && (1..=MOST_DICE).contains(&hits)
            }
            Ask::Side {
                player, ref taken, ..
            } => self.picks_are_sound(player, taken),
            Ask::DeploymentRollOff
            | Ask::WhoPlacesFirst(_)
            | Ask::Deploy { .. }
            | Ask::Tokens(_)
            | Ask::TieRollOff { .. }
            | Ask::Over(_) => true,
        }
    }

    /// Whether the open question has a legal answer. Only deployment and a tie can lack one:
    /// every other question can be passed or has fixed answers.
    fn can_be_answered(&self) -> bool {
        let fielded = |player| {
            self.pieces
                .iter()
                .any(|piece| piece.role == Role::Unit(player))
        };
        self.players().all(fielded)
            && match self.asking {
                Ask::Deploy { player, .. } => self.has_room_to_deploy(player),
                Ask::TieRollOff { .. } => self.rolling_off().len() > 1,
                _ => true,
            }
    }

    fn step_is_sound(&self, step: &Step) -> bool {
        match *step {
            Step::Ask(ref ask) => self.ask_is_sound(ask),
            Step::RemoveToken(unit)
            | Step::Attack { unit, .. }
            | Step::Reveal(unit)
            | Step::Fight(unit)
            | Step::Remind { unit, .. } => self.acts(unit),
            Step::Poison(piece) => self.exists(piece),
            Step::Ability { unit, ability, foe } => {
                foe.is_none_or(|foe| self.exists(foe))
                    && self.acts(unit)
                    && usize::from(ability) < self[unit].card.abilities.len()
            }
            Step::Act { unit, action } => self.acts(unit) && action.validate().is_ok(),
            Step::Affect {
                source,
                target,
                effect,
                ..
            } => self.exists(source) && self.exists(target) && effect.validate().is_ok(),
            Step::React { unit, foe } => self.acts(unit) && self.acts(foe),
            Step::Catch(ref attack) => self.roll_is_sound(attack),
            Step::Strike { striker, mover } => self.acts(striker) && self.acts(mover),
            Step::Walk(ref walk) => self.acts(walk.unit),
            Step::RollForMine(_)
            | Step::Deploy { .. }
            | Step::Turret(_)
            | Step::Begin(_)
            | Step::Tokens(_)
            | Step::NextActivation
            | Step::CloseRound => true,
        }
    }
}
