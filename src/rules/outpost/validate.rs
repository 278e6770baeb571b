//! Whether a battle from a file is one that the rules can work with.

use super::attack::NO_SAVE;
use super::card::TURNS;
use super::placing::Placing;
use super::rule_set::ROUNDS;
use super::state::ISSUED_ENTRIES;
use super::{Battle, Status, Step, ground};
use crate::engine::{FollowsAgenda, MOST_DICE, MOST_MODELS, PieceId, Player};
use crate::geometry::DVec2;
use crate::rules::require;

pub fn battle(battle: &Battle) -> Result<(), String> {
    ground::validate(&battle.map)
        .and(ground::playable(&battle.map))
        .map_err(|fault| fault.cause)?;
    require(
        battle.types.len() == battle.map.file.terrain.len(),
        "not every terrain piece has one type",
    )?;
    require(
        ROUNDS.contains(&battle.terms.rounds) && battle.round <= battle.terms.rounds,
        "there is no such round",
    )?;
    for list in battle.lists() {
        for card in &list.cards {
            card.validate()
                .map_err(|fault| format!("{}: {fault}", card.name))?;
        }
        require(
            (ISSUED_ENTRIES..=ISSUED_ENTRIES + MOST_MODELS).contains(&list.cards.len()),
            "a list is too short or too long",
        )?;
        let issued = list.cards[0].is.is_center()
            && list.cards[1..ISSUED_ENTRIES]
                .iter()
                .all(|card| card.is.is_worker());
        require(
            issued,
            "a list must begin with its Command Center and its Workers",
        )?;
    }
    let entries: usize = battle.sides.iter().map(|side| side.list.cards.len()).sum();
    require(
        battle.assets.len() == entries,
        "the lists and their entries do not agree",
    )?;
    battle.ids().try_for_each(|id| asset(battle, id))?;
    let chosen = Player::BOTH
        .into_iter()
        .filter_map(|player| battle.sides[player].protocol?.entry());
    require(
        chosen.into_iter().all(|id| battle.has(id)),
        "a protocol names something that is not there",
    )?;
    require(
        battle.agenda.iter().all(|&step| is_sound(battle, step)),
        "a step names something that is not there",
    )?;
    require(
        battle.agenda.first().is_some_and(|step| battle.asks(step)),
        "nothing is being asked",
    )
}

fn asset(battle: &Battle, id: PieceId) -> Result<(), String> {
    let asset = battle[id];
    let building = battle.kind(id).is_building();
    require(
        asset.counters <= *TURNS.end() && battle.left(id) > 0,
        "an entry has too many counters, or too much damage",
    )?;
    match asset.status {
        Status::Standing(at) => {
            let at = at.plan();
            let size = battle.map.terrain.size();
            let on_hexes = !battle.terms.hexes || battle.layout().cell_at(at).is_some();
            require(
                at.clamp(DVec2::ZERO, size) == at && on_hexes,
                "a model is off the table",
            )?;
            require(
                building || asset.counters == 0,
                "a unit on the table has counters",
            )
        }
        Status::Training(at) => {
            let trainer = battle.at(at).is_some()
                && battle.owner(at) == battle.owner(id)
                && battle.kind(at).is_building();
            require(
                !building && trainer,
                "a unit is in production at no building",
            )
        }
        Status::Listed | Status::Withheld | Status::Lost => require(
            asset.counters == 0,
            "an entry that is not in play has counters",
        ),
    }
}

fn is_sound(battle: &Battle, step: Step) -> bool {
    match step {
        Step::Type(_, piece) => (1..=battle.types.len()).contains(&piece.into()),
        Step::Place(id, why) => {
            let built = matches!(
                why,
                Placing::FirstCenter
                    | Placing::SecondCenter
                    | Placing::Defense
                    | Placing::Construct
            );
            battle.has(id) && battle.kind(id).is_building() == built
        }
        Step::Hazard(id) | Step::Move(Some(id)) | Step::Act(Some(id)) => battle.has(id),
        Step::Hit(attack) | Step::Save(attack) => {
            let needs = [attack.hit, attack.save]
                .iter()
                .all(|needs| (2..=NO_SAVE).contains(needs));
            battle.has(attack.by)
                && battle.has(attack.target)
                && (1..=MOST_DICE).contains(&attack.dice)
                && needs
        }
        _ => true,
    }
}
