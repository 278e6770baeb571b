//! Starting a Nebula battle from the library.

use std::sync::Arc;

use super::field::Field;
use super::options::Size;
use super::sides::MOST_PLAYERS;
use super::{Battle, Card, Options, Setup, Squad, review};
use crate::content::{Fault, Map};
use crate::engine::{MapRules, PerPlayer};
use crate::library::{BattleSetup, RuleSet};

impl RuleSet for Battle {
    type Card = Card;

    type Options = Options;

    const TITLE: &'static str = "Nebula";

    const SUMMARY: &'static str =
        "A gridless skirmish of secret tokens, mines and true line of sight.";

    const MANUAL: &'static str = include_str!("../../../docs/nebula.md");

    const LESSON: Option<&'static str> = Some(include_str!("../../../assets/nebula-lesson.ron"));

    const MOST_PLAYERS: usize = MOST_PLAYERS;

    const HAS_MISSIONS: bool = true;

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
        let mut words = format!(
            "{size}, {} terrain pieces, {} mine spots",
            map.file.terrain.len(),
            Field(map).mine_spots().count()
        );
        if map.file.players() > 2 {
            words += &format!(", for {} players", map.file.players());
        }
        if map.file.mission.is_some() {
            words += ", with a mission";
        }
        words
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
        let deals_zones = map
            .file
            .mission
            .as_ref()
            .is_some_and(|own| own.deals_zones());
        let setup = Setup {
            zones: deals_zones.then(|| PerPlayer::from_fn(players.len(), |player| player as u8)),
            map,
            players,
            squads,
            turret: turret.filter(|_| options.turrets),
            options,
        };
        setup.check_players()?;
        Ok(Self::new(Arc::new(setup.with_miniatures(home.as_ref())?)))
    }
}
