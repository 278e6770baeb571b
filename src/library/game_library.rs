//! [`GameLibrary`]: one rule set's maps, factions and squads, and starting a battle from them.

mod brought;
mod lesson;
mod rulebook;

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::factions::{FactionFile, Holding};
use super::{
    ANY_SQUAD, BattleOptions, BattleSetup, CardProfile, Chosen, RuleSet, Squad, SquadRules,
};
use crate::content::{
    Entry, Home, Kind, Map, Named, Problem, Shelf, Source, ensure, labels, name_key,
};
use crate::engine::{BattleSpec, Contents, Launcher, PerPlayer, Player, SquadList};

/// All the content of one rule set. Menus and commands use it through [`Rulebook`].
pub struct GameLibrary<R: RuleSet> {
    maps: Shelf<Map>,
    cards: Catalogue<R::Card>,
    squads: Shelf<Squad<R::Card>>,
    /// The last turret in the library, so that the user's stands in for the built-in one.
    turret: Option<Arc<R::Card>>,
    /// A sentence that says so, if the user's turret stands in for the built-in one.
    turret_clash: Option<String>,
    problems: Vec<Problem>,
    home: Option<Home>,
}

impl<R: RuleSet> GameLibrary<R> {
    /// Reads the files that are for this rule set. A broken file is left out and noted as a
    /// problem.
    pub fn open<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let mut maps = Vec::new();
        let mut factions = Vec::new();
        let mut lists = Vec::new();
        let mut turrets = Vec::new();
        let mut problems = Vec::new();
        for source in sources.filter(|source| source.rules() == R::NAME) {
            let read = source.kind().and_then(|kind| match kind {
                Kind::Map => Self::load_map(source).map(|map| maps.push((map, source))),
                Kind::Faction => {
                    FactionFile::load(source).map(|file| factions.push((file, source)))
                }
                Kind::Squad => SquadList::load(source).map(|list| lists.push((list, source))),
                Kind::Turret => {
                    R::Card::read_turret(source).map(|card| turrets.push((card, source)))
                }
                Kind::Save
                | Kind::Dispute
                | Kind::SightRule
                | Kind::Settings
                | Kind::Unsaved
                | Kind::Learned => Err(Problem::in_file(
                    &source.file,
                    "this is neither a map nor a unit file",
                )),
            });
            problems.extend(read.err());
        }

        let turret = turrets.pop();
        let turret_clash = turret.as_ref().filter(|_| !turrets.is_empty()).map(|(_, source)| {
            format!("The turret in {} stands in for the built-in one, until you take that file away", source.file)
        });
        let mut library = Self {
            maps: Shelf::new("map"),
            cards: Catalogue::gather(factions),
            squads: Shelf::new("squad"),
            turret: turret.map(|(card, _)| Arc::new(card)),
            turret_clash,
            problems,
            home: None,
        };
        library.shelve_maps(maps);
        library.shelve_squads(lists);
        library
    }

    /// The same library, whose battles may use the art in a user's folder.
    pub fn with_art_of(self, home: Option<Home>) -> Self {
        Self { home, ..self }
    }

    fn shelve_maps(&mut self, maps: Vec<(Map, &Source)>) {
        let named: Vec<Named> = maps
            .iter()
            .map(|(map, source)| Named {
                name: &map.file.name,
                path: source.path.as_deref(),
            })
            .collect();
        let labels = labels("map", &named);
        for ((map, source), label) in maps.into_iter().zip(labels) {
            self.maps.add(&map.file.name.clone(), label, source, map);
        }
    }

    /// Adds the squads. A list whose cards are gone is still kept for the builder, where it can be
    /// mended.
    fn shelve_squads(&mut self, lists: Vec<(SquadList, &Source)>) {
        let named: Vec<Named> = lists
            .iter()
            .map(|(list, _)| Named {
                name: &list.name,
                path: list.path.as_deref(),
            })
            .collect();
        let labels = labels("squad", &named);
        for ((mut list, source), label) in lists.into_iter().zip(labels) {
            self.cards.label_picks(&mut list);
            let listed_as = label.text.clone();
            match Squad::resolve(&list, &self.cards.factions) {
                Ok(squad) => self.squads.add(&list.name, label, source, squad),
                Err(fault) => self.problems.push(source.blame(fault)),
            }
            list.name = listed_as;
            self.cards.lists.push(list);
        }
    }

    /// The state of a new battle, before its first command.
    pub fn battle(&self, spec: &BattleSpec) -> Result<R, Problem> {
        self.battle_with(spec, |_, _| Ok(None))
    }

    /// The same, but a player for whom `instead` has a squad plays that and not the named one.
    fn battle_with(
        &self,
        spec: &BattleSpec,
        instead: impl Fn(Player, R::Options) -> Result<Option<Squad<R::Card>>, Problem>,
    ) -> Result<R, Problem> {
        let spec = self.complete(spec)?;
        let options = self.options_of(&spec)?;
        let map = self.map(spec.map.as_deref().unwrap_or_default())?;
        R::map_suits(&map, options).map_err(Problem::new)?;
        let count = spec.player_count();
        let places = map.file.players();
        if count > places {
            return Err(Problem::new(format!(
                "{} has places for {places} players, and this battle has {count}",
                map.file.name
            )));
        }
        let squads = PerPlayer::try_from_fn(count, |player| {
            if let Some(squad) = instead(player, options)? {
                return Ok(squad);
            }
            let name = spec.squads[player].as_deref().unwrap_or_default();
            // A mission's own squads are legal in it, whatever they cost.
            if map.file.fixed_squads().is_empty() {
                let squad = self.squad(name)?;
                Self::legal(&squad, options).map_err(Problem::new)?;
            }
            self.squad_for_battle(name)
        })?;
        let setup = BattleSetup {
            map,
            players: spec.players.map(|name| name.clone().unwrap_or_default()),
            squads,
            turret: self.turret.clone(),
            options,
            home: self.home.clone(),
        };
        R::begin(setup).map_err(Problem::new)
    }

    /// Finds a squad, and adds the cards that it gets without listing them.
    fn squad_for_battle(&self, name: &str) -> Result<Squad<R::Card>, Problem> {
        let squad = Arc::unwrap_or_clone(self.squad(name)?);
        self.issued(squad, &self.squad_list(name)?)
    }

    /// The squad of a list, with the cards that it gets without listing them.
    fn issued(
        &self,
        mut squad: Squad<R::Card>,
        list: &SquadList,
    ) -> Result<Squad<R::Card>, Problem> {
        let issuable = self.issuable(list);
        let cards: Vec<_> = issuable.into_iter().map(|holding| holding.card).collect();
        R::Card::issue(&mut squad, &cards).map_err(Problem::new)?;
        Ok(squad)
    }

    fn load_map(source: &Source) -> Result<Map, Problem> {
        let map = Map::load(source)?;
        source.is_for(R::NAME)?;
        let may_have_one = R::HAS_MISSIONS || map.file.mission.is_none();
        let cause = format!("a {} map cannot have a mission of its own", R::TITLE);
        ensure(may_have_one, "mission", cause)
            .and_then(|()| R::validate_map(&map))
            .map_err(|fault| source.blame(fault))?;
        Ok(map)
    }

    fn load_squad(&self, source: &Source) -> Result<Squad<R::Card>, Problem> {
        let list = SquadList::load(source)?;
        source.is_for(R::NAME)?;
        Squad::resolve(&list, &self.cards.factions).map_err(|fault| source.blame(fault))
    }

    /// Finds a squad by its name or its path.
    fn squad(&self, name: &str) -> Result<Arc<Squad<R::Card>>, Problem> {
        // A squad that cannot be played keeps its name, so that no other is taken for it.
        if !Path::new(name).is_file()
            && let Some(list) = self.listed(name)
            && let Err(fault) = Squad::resolve(list, &self.cards.factions)
        {
            return Err(Problem::new(format!("{name} cannot be played: {fault}")));
        }
        self.squads
            .file_or_named(name, |source| self.load_squad(source))
    }

    /// The squad list with this label, even if its cards are gone.
    fn listed(&self, label: &str) -> Option<&SquadList> {
        let wanted = name_key(label);
        self.cards
            .lists
            .iter()
            .find(|list| name_key(&list.name) == wanted)
    }

    /// The list of the squad that [`Self::squad`] finds.
    fn squad_list(&self, name: &str) -> Result<SquadList, Problem> {
        let entry = self
            .squads
            .find(name)
            .filter(|_| !Path::new(name).is_file());
        match entry.and_then(|entry| self.listed(&entry.label.text)) {
            Some(list) => Ok(list.clone()),
            None => SquadList::load(&Source::read(name.as_ref())?),
        }
    }

    /// The cards that a squad may be given without listing them: those of its first unit's faction.
    /// A built-in squad always gets built-in cards.
    fn issuable(&self, list: &SquadList) -> Vec<Holding<R::Card>> {
        let first = list.units.iter().find(|pick| pick.count > 0);
        let Some(faction) = first.and_then(|pick| self.cards.factions.find(list.faction_of(pick)))
        else {
            return Vec::new();
        };
        let suits = |holding: &&Holding<R::Card>| match list.path {
            Some(_) => !holding.label.displaced,
            None => holding.path.is_none(),
        };
        faction
            .item
            .holdings
            .iter()
            .filter(suits)
            .cloned()
            .collect()
    }

    /// Checks that a squad is legal, or that the options allow any squad.
    fn legal(squad: &Squad<R::Card>, options: R::Options) -> Result<(), String> {
        let agreed = options.chosen().get(&ANY_SQUAD) == Some(true);
        match &R::objections(squad, options)[..] {
            reasons if reasons.is_empty() || agreed => Ok(()),
            reasons => Err(format!(
                "{} {}. If you both agree to play it, allow any squad in the options",
                squad.name,
                reasons.join(", and ")
            )),
        }
    }

    /// The maps that suit these options and have room for so many, or all of them if there are no
    /// options. Those for the fewest players come first, and of those the ones with no mission.
    fn maps_for(&self, options: Option<R::Options>, players: usize) -> Vec<&Entry<Map>> {
        let suits = |entry: &&Entry<Map>| {
            entry.item.file.players() >= players
                && options.is_none_or(|options| R::map_suits(&entry.item, options).is_ok())
        };
        let mut maps: Vec<_> = self.maps.entries().iter().filter(suits).collect();
        maps.sort_by_key(|entry| (entry.item.file.players(), entry.item.file.mission.is_some()));
        maps
    }

    /// The legal squads, with those nearest to the points limit first.
    fn squads_for(&self, options: R::Options) -> Vec<&Entry<Squad<R::Card>>> {
        let legal = self
            .squads
            .entries()
            .iter()
            .filter(|entry| Self::legal(&entry.item, options).is_ok());
        let mut squads: Vec<_> = legal.collect();
        squads.sort_by_key(|entry| Reverse(entry.item.points()));
        squads
    }

    fn options_of(&self, spec: &BattleSpec) -> Result<R::Options, Problem> {
        let map = spec.map.as_deref().map(|name| self.map(name)).transpose()?;
        let squads = spec
            .squads
            .iter()
            .flatten()
            .map(|name| self.squad(name))
            .collect::<Result<Vec<_>, _>>()?;
        let chosen = Chosen::read(R::Options::SPECS, &spec.options);
        chosen
            .and_then(|chosen| R::Options::settle(&chosen, map.as_deref(), &squads))
            .map_err(Problem::new)
    }

    /// The label of the first map that suits these options and players.
    fn default_map(&self, options: R::Options, players: usize) -> Result<String, Problem> {
        match self.maps_for(Some(options), players).first() {
            Some(entry) => Ok(entry.label.text.clone()),
            None => Err(Problem::new("no map suits this size of battle")),
        }
    }

    /// Gives each player the squad that the map's mission fixes, if it does.
    fn fix_squads(&self, spec: &mut BattleSpec) -> Result<(), Problem> {
        let map = self.map(spec.map.as_deref().unwrap_or_default())?;
        let fixed = map.file.fixed_squads();
        for (chosen, squad) in spec.squads.iter_mut().zip(fixed) {
            if chosen
                .as_ref()
                .is_some_and(|name| name_key(name) != name_key(squad))
            {
                return Err(Problem::new(format!(
                    "the mission on {} has fixed squads, so name no others: {}",
                    map.file.name,
                    fixed.join(", ")
                )));
            }
            *chosen = Some(squad.clone());
        }
        Ok(())
    }

    /// The label of the dearest legal squad, preferring one of other factions than those chosen.
    fn default_squad(&self, spec: &BattleSpec, options: R::Options) -> Result<String, Problem> {
        let rivals = spec.squads.iter().flatten().map(|name| self.squad(name));
        let rivals = rivals.collect::<Result<Vec<_>, _>>()?;
        let squads = self.squads_for(options);
        let unlike = squads.iter().find(|entry| {
            let factions = entry.item.factions();
            rivals.iter().all(|rival| rival.factions() != factions)
        });
        match unlike.or(squads.first()) {
            Some(entry) => Ok(entry.label.text.clone()),
            None => Err(Problem::new("no squad is within the limit of this battle")),
        }
    }

    /// If a squad is legal under none of the usual limits, says why not for the limit that it comes
    /// nearest to.
    fn never_legal(squad: &Squad<R::Card>) -> Option<String> {
        let objections_by_limit = R::Card::limits()
            .into_iter()
            .rev()
            .map(|(_, limit)| R::Card::objections(squad, limit));
        let reasons = objections_by_limit
            .min_by_key(Vec::len)
            .filter(|reasons| !reasons.is_empty())?;
        Some(format!("{} {}", squad.name, reasons.join(", and ")))
    }
}
