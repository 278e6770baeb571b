//! Starting the battle of a lesson's chapter.

use std::sync::Arc;

use super::GameLibrary;
use crate::content::{Kind, Library, Map, Problem, Source};
use crate::engine::lesson::{Chapter, Force};
use crate::engine::{Player, SquadList};
use crate::library::{BattleOptions, BattleSetup, Chosen, RuleSet, Squad, SquadRules};

impl<R: RuleSet> GameLibrary<R> {
    /// The state of a chapter's battle, before its first command. It has the built-in cards, since
    /// a user's card of the same name would break the script.
    pub(super) fn chapter_battle(chapter: &Chapter, map: Arc<Map>) -> Result<R, Problem> {
        let built_in = Library::built_in_units();
        let holds_cards =
            |source: &&Source| matches!(source.kind(), Ok(Kind::Faction | Kind::Turret));
        let library = Self::open(built_in.sources.iter().filter(holds_cards));

        let [one, two] = chapter.forces.each_ref().map(|force| library.muster(force));
        let squads = [one?, two?].into();
        let options = Chosen::read(R::Options::SPECS, &chapter.options)
            .and_then(|chosen| R::Options::settle(&chosen, Some(&map), &[]))
            .map_err(Problem::new)?;
        R::validate_map(&map).map_err(Problem::new)?;
        R::map_suits(&map, options).map_err(Problem::new)?;
        let setup = BattleSetup {
            map,
            players: Player::BOTH
                .map(|player| player.colour_name().into())
                .into(),
            squads,
            turret: library.turret,
            options,
            home: None,
        };
        R::begin(setup).map_err(Problem::new)
    }

    /// A force's squad, with the cards that it gets without listing them.
    fn muster(&self, force: &Force) -> Result<Squad<R::Card>, Problem> {
        let mut list = SquadList::new(R::NAME);
        list.name.clone_from(&force.faction);
        list.faction.clone_from(&force.faction);
        list.units.clone_from(&force.units);

        let mut squad = Squad::resolve(&list, &self.cards.factions).map_err(Problem::new)?;
        let issuable = self.issuable(&list).into_iter();
        let cards: Vec<_> = issuable.map(|holding| holding.card).collect();
        R::Card::issue(&mut squad, &cards).map_err(Problem::new)?;
        Ok(squad)
    }
}
