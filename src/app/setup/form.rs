//! The battle that is being set up, and the maps and squads that are on offer for it.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;

use super::ShowBackdrop;
use super::brought::Brought;
use super::fresh_map::FreshMap;
use super::last_battle::LastBattle;
use crate::app::gallery::{GameTile, SquadTile};
use crate::app::user::{recall, remember};
use crate::content::{Home, Kind, Map, Problem};
use crate::engine::{BattleSpec, Listing, OptionSpec, PerPlayer, Player, Rulebook};
use crate::rules::Rulebooks;

/// Something on offer, with the name or the path by which a [`BattleSpec`] asks for it.
pub(super) struct Offered<T> {
    pub key: String,
    pub item: T,
}

pub(super) struct MapTile {
    pub listing: Listing,
    pub map: Arc<Map>,
}

#[derive(Resource)]
pub(super) struct SetupForm {
    pub spec: BattleSpec,
    /// The battle that the maps, the backdrop and `fault` are for.
    checked: Option<BattleSpec>,
    last: LastBattle,
    pub brought: Option<Brought>,
    /// The map that was brought, which is read only once.
    brought_map: Option<Arc<Map>>,
    pub fresh: FreshMap,
    pub games: Vec<GameTile>,
    pub maps: Vec<Offered<MapTile>>,
    pub squads: Vec<Offered<SquadTile>>,
    /// The squads that the players had chosen, while a mission's fixed squads take their place.
    set_aside: Option<PerPlayer<Option<String>>>,
    /// Whether the gallery has yet to scroll to the chosen map.
    pub must_scroll: bool,
    /// Why the battle cannot start.
    pub fault: Option<String>,
    /// A note for each of the user's own files that stands in for something else in the battle.
    pub stand_ins: BTreeSet<String>,
}

impl SetupForm {
    /// The form for this game, or else for the one that was set up last.
    pub fn new(rulebooks: &Rulebooks, game: Option<&str>, home: &Home) -> Self {
        let last: LastBattle = recall(&home.last_battle());
        let rulebook = rulebooks.named(game.or(last.rules.as_deref()));
        let rulebook = rulebook.unwrap_or(rulebooks.main());
        let mut form = Self {
            spec: last.offer(rulebook),
            checked: None,
            last,
            brought: None,
            brought_map: None,
            fresh: FreshMap::default(),
            games: rulebooks.all().map(GameTile::of).collect(),
            maps: Vec::new(),
            squads: Vec::new(),
            set_aside: None,
            must_scroll: true,
            fault: None,
            stand_ins: BTreeSet::new(),
        };
        form.list_squads(rulebook);
        form
    }

    /// The form for trying a squad or a map, which offers only its own game.
    pub fn bringing(brought: Brought, rulebooks: &Rulebooks, home: &Home) -> Result<Self, Problem> {
        let mut wanted = brought.spec();
        let rulebook = rulebooks.named(wanted.rules.as_deref())?;
        if let Some(map) = &wanted.map {
            wanted.seat(rulebook.map(map)?.file.players());
        }
        let mut form = Self::new(rulebooks, Some(rulebook.name()), home);
        form.spec = rulebook.complete(&form.last.seated(wanted))?;
        form.games.retain(|game| game.name == rulebook.name());
        match &brought.squad {
            Some(squad) => {
                let key = brought.file.clone();
                let item = SquadTile::of(squad, rulebook.roster());
                form.squads.insert(0, Offered { key, item });
            }
            None => form.brought_map = Some(rulebook.map(&brought.file)?),
        }
        form.brought = Some(brought);
        Ok(form)
    }

    pub fn rulebook<'a>(&self, rulebooks: &'a Rulebooks) -> &'a dyn Rulebook {
        rulebooks
            .named(self.spec.rules.as_deref())
            .expect("the form is only ever made for one of the rule sets")
    }

    /// Goes over to another game, with the same players.
    pub fn change_game(&mut self, rulebook: &dyn Rulebook) {
        self.keep();
        self.spec = self.last.offer(rulebook);
        self.set_aside = None;
        self.fresh = FreshMap::default();
        self.must_scroll = true;
        self.list_squads(rulebook);
    }

    fn list_squads(&mut self, rulebook: &dyn Rulebook) {
        let roster = rulebook.roster();
        let playable = roster
            .squads()
            .iter()
            .filter(|squad| rulebook.listing(Kind::Squad, &squad.name).is_some());
        let mut squads: Vec<_> = playable.collect();
        squads.sort_by_key(|&squad| (squad.path.is_none(), &squad.faction));
        self.squads = squads
            .into_iter()
            .map(|squad| Offered {
                key: squad.name.clone(),
                item: SquadTile::of(squad, roster),
            })
            .collect();
    }

    fn list_maps(&mut self, rulebook: &dyn Rulebook) {
        let brought = self.brought.as_ref().zip(self.brought_map.clone());
        let brought = brought.map(|(brought, map)| {
            let listing = Listing {
                name: brought.name.clone(),
                summary: "As it is now in the editor".into(),
                notes: map.file.notes.clone(),
                ..Listing::default()
            };
            Offered {
                key: brought.file.clone(),
                item: MapTile { listing, map },
            }
        });
        let listed = rulebook.list(Kind::Map, Some(&self.spec)).into_iter();
        let listed = listed.filter_map(|listing| {
            let map = rulebook.map(&listing.name).ok()?;
            Some(Offered {
                key: listing.name.clone(),
                item: MapTile { listing, map },
            })
        });
        let extra = brought.into_iter().chain(self.fresh.tile());
        self.maps = extra.chain(listed).collect();
    }

    fn chosen_map(&self) -> Option<&Map> {
        let mut maps = self.maps.iter();
        let chosen = maps.find(|own| Some(&own.key) == self.spec.map.as_ref())?;
        Some(&chosen.item.map)
    }

    pub fn has_mission(&self) -> bool {
        self.chosen_map()
            .is_some_and(|map| map.file.mission.is_some())
    }

    /// The maps with a mission of their own, or else those without. A map for a crowd is not
    /// offered to two players, unless it is chosen already.
    pub fn shelf(&self, missions: bool) -> impl Iterator<Item = &Offered<MapTile>> {
        self.maps.iter().filter(move |own| {
            let file = &own.item.map.file;
            let is_chosen = Some(&own.key) == self.spec.map.as_ref();
            let suits = file.players() == 2 || self.spec.player_count() > 2;
            file.mission.is_some() == missions && (suits || is_chosen)
        })
    }

    /// The squads that the chosen map's mission fixes, if it does.
    pub fn fixed_squads(&self) -> &[String] {
        self.chosen_map().map_or(&[], |map| map.file.fixed_squads())
    }

    /// Chooses a map. Its mission may bring squads, which stay only for as long as it is chosen.
    pub fn choose_map(&mut self, key: String) {
        self.spec.map = Some(key);
        if let Some(own) = self.set_aside.take() {
            self.spec.squads = own;
        }
        let fixed = self.fixed_squads().to_vec();
        if !fixed.is_empty() {
            self.set_aside = Some(self.spec.squads.clone());
        }
        for (squad, name) in self.spec.squads.iter_mut().zip(fixed) {
            *squad = Some(name);
        }
    }

    /// Changes how many play. The map stays if it is made for that number.
    pub fn seat(&mut self, count: usize, rulebook: &dyn Rulebook) {
        if let Some(own) = self.set_aside.take() {
            self.spec.squads = own;
        }
        let places = self.chosen_map().map_or(2, |map| map.file.players());
        let is_brought = self.brought.as_ref().is_some_and(Brought::is_map);
        if places != count && !(is_brought && places > count) {
            self.spec.map = None;
            self.must_scroll = true;
        }
        self.fresh = FreshMap::default();
        self.spec.seat(count);
        for option in rulebook
            .options()
            .iter()
            .filter(|it| it.fewest_players > count)
        {
            self.spec.options.remove(option.key);
        }
        // Whatever keeps it from being completed is shown as the form's fault.
        if let Ok(completed) = rulebook.complete(&self.spec) {
            self.spec = completed;
        }
    }

    /// Chooses a map whose file has just been written, and may have been chosen before.
    pub fn choose_anew(&mut self, key: String) {
        self.choose_map(key);
        self.checked = None;
        self.must_scroll = true;
    }

    /// Keeps this battle to start the next one from. A fresh map is for one battle only.
    fn keep(&mut self) {
        let mut spec = self.spec.clone();
        spec.map.take_if(|key| self.fresh.is(key));
        self.last.keep(&spec);
    }

    /// Brings the maps, the backdrop and the fault up to date, if the battle has been changed.
    pub fn check(&mut self, rulebooks: &Rulebooks, commands: &mut Commands) {
        if self.checked.as_ref() == Some(&self.spec) {
            return;
        }
        let rulebook = self.rulebook(rulebooks);
        let started = rulebook.start(&self.spec);
        let has_moved = self
            .checked
            .as_ref()
            .is_none_or(|checked| checked.map != self.spec.map || checked.rules != self.spec.rules);
        if has_moved {
            let spec = BattleSpec {
                rules: self.spec.rules.clone(),
                map: self.spec.map.clone(),
                seats: self.spec.seats.clone(),
                ..BattleSpec::default()
            };
            commands.write_message(ShowBackdrop {
                spec,
                is_deployed: false,
            });
        }
        self.list_maps(rulebook);
        self.fault = started.err().map(|problem| problem.to_string());
        self.stand_ins = rulebook.stand_ins(&self.spec);
        self.checked = Some(self.spec.clone());
    }

    /// After a leading option has changed, whatever was left at its default follows it.
    pub fn start_over_from(&mut self, changed: &OptionSpec, rulebook: &dyn Rulebook) {
        let only = |spec: &BattleSpec| BattleSpec {
            seats: spec.seats.clone(),
            options: spec
                .options
                .iter()
                .filter(|&(key, _)| key == changed.key)
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
            ..BattleSpec::default()
        };
        let Some(Ok(before)) = self
            .checked
            .as_ref()
            .map(|checked| rulebook.complete(&only(checked)))
        else {
            return;
        };
        let Ok(after) = rulebook.complete(&only(&self.spec)) else {
            return;
        };
        for (key, value) in after.options {
            if self.spec.options.get(&key) == before.options.get(&key) {
                self.spec.options.insert(key, value);
            }
        }
        self.spec.map = after.map;
        self.fresh = FreshMap::default();
        self.set_aside = None;
        self.spec.squads = after.squads;
        if let Some(squad) = self.brought.as_ref().filter(|brought| !brought.is_map()) {
            self.spec.squads[Player::One] = Some(squad.file.clone());
        }
    }

    /// Stores this battle as the last one. Of a trial, only its players are worth keeping.
    pub fn remember(&mut self, home: &Home) {
        if self.brought.is_some() {
            self.last.keep_players(&self.spec);
        } else {
            self.keep();
        }
        remember(&home.last_battle(), &self.last);
    }
}
