//! Starting a Nebula battle from the library.

use std::sync::Arc;

use super::field::Field;
use super::options::Size;
use super::{Battle, Card, Options, Setup, Squad, review};
use crate::content::{Fault, Map};
use crate::engine::MapRules;
use crate::library::{BattleSetup, RuleSet};

impl RuleSet for Battle {
    type Card = Card;

    type Options = Options;

    const TITLE: &'static str = "Nebula";

    const SUMMARY: &'static str =
        "A gridless skirmish of secret tokens, mines and true line of sight.";

    const MANUAL: &'static str = include_str!("../../../docs/nebula.md");

    const LESSON: Option<&'static str> = Some(include_str!("../../../assets/nebula-lesson.ron"));

    fn validate_map(map: &Map) -> Result<(), Fault> {
        Field(map).validate()
    }

    /// A table of neither published size suits both.
    fn map_suits(map: &Map, options: Options) -> Result<(), String> {
        let name = &map.file.name;
        Field(map)
            .playable()
            .map_err(|fault| format!("{name}: {fault}"))?;
        match Size::of_table(map.terrain.size()).filter(|&size| size != options.size) {
            Some(size) => Err(format!(
                "{name} is a table for {} battles, not {}",
                size.title(),
                options.size.title()
            )),
            None => Ok(()),
        }
    }

    fn describe_map(map: &Map) -> String {
        let size = Size::of_table(map.terrain.size()).map_or("Any size", Size::title);
        format!(
            "{size}, {} terrain pieces, {} mine spots",
            map.file.terrain.len(),
            Field(map).mine_spots().count()
        )
    }

    fn map_rules(squads: Vec<Arc<Squad>>) -> MapRules {
        review::map_rules(squads)
    }

    fn objections(squad: &Squad, options: Options) -> Vec<String> {
        squad.over_or_mixed(options.points, options.mixed_factions)
    }

    fn begin(setup: BattleSetup<Self>) -> Result<Self, String> {
        let BattleSetup {
            map,
            players,
            squads,
            turret,
            options,
            home,
        } = setup;
        let setup = Setup {
            map,
            players,
            squads,
            turret: turret.filter(|_| options.turrets),
            options,
        };
        Ok(Self::new(Arc::new(setup.with_miniatures(home.as_ref())?)))
    }
}
