//! The last battle that was set up, from which the next one starts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{BattleSpec, PerPlayer, Rulebook, Seat};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastBattle {
    pub rules: Option<String>,
    pub players: PerPlayer<Option<String>>,
    pub seats: PerPlayer<Seat>,
    /// What was last chosen for each game, by the name of its rule set.
    games: BTreeMap<String, Choices>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    map: Option<String>,
    squads: PerPlayer<Option<String>>,
    options: BTreeMap<String, String>,
}

impl LastBattle {
    /// The battle to offer for a game. If its last one can no longer be played, such as for a squad
    /// that has been deleted, only the players are kept.
    pub fn offer(&self, rulebook: &dyn Rulebook) -> BattleSpec {
        let bare = self.seated(BattleSpec {
            rules: Some(rulebook.name().into()),
            ..BattleSpec::default()
        });
        let last = self.games.get(rulebook.name()).cloned();
        let last = last.map(|choices| {
            self.seated(BattleSpec {
                map: choices.map,
                squads: choices.squads,
                options: choices.options,
                ..bare.clone()
            })
        });
        let spec = last.filter(|last| rulebook.start(last).is_ok());
        let spec = spec.unwrap_or(bare);
        rulebook.complete(&spec).unwrap_or(spec)
    }

    /// The same battle between the players of the last one, as far as there are places for them.
    pub fn seated(&self, spec: BattleSpec) -> BattleSpec {
        let count = spec.player_count();
        let mut seated = BattleSpec {
            players: self.players.clone(),
            seats: self.seats.clone(),
            ..spec
        };
        seated.seat(count);
        seated
    }

    pub fn keep_players(&mut self, spec: &BattleSpec) {
        self.players.clone_from(&spec.players);
        self.seats.clone_from(&spec.seats);
    }

    pub fn keep(&mut self, spec: &BattleSpec) {
        self.keep_players(spec);
        self.rules.clone_from(&spec.rules);
        let choices = Choices {
            map: spec.map.clone(),
            squads: spec.squads.clone(),
            options: spec.options.clone(),
        };
        self.games
            .insert(spec.rules.clone().unwrap_or_default(), choices);
    }
}
