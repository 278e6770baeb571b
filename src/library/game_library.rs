//! One rule set's maps, factions and squads, and starting a battle from them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::factions::{Faction, FactionFile, Holding};
use super::squad::holding_for;
use super::{ANY_SQUAD, BattleSetup, GameCard, RuleSet, Squad, read_options, write_options};
use crate::content::{Entry, Kind, Map, Named, Problem, Shelf, Source, labels, name_key};
use crate::editor::misplaced;
use crate::engine::{
    BattleSpec, Bot, Findings, Game, Lesson, Lineup, LineupCard, Listing, MapRules, Match,
    OptionSpec, PieceTemplate, Player, Roster, Rulebook, Seat, SquadList, counted,
};
use crate::geometry::LengthUnit;

const PLAYER_NAMES: [&str; 2] = ["Blue", "Orange"];

pub struct GameLibrary<E: RuleSet> {
    maps: Shelf<Map>,
    cards: Catalogue<E::Card>,
    squads: Shelf<Squad<E::Card>>,
    /// The last one in the library, so the user's stands in for ours.
    turret: Option<Arc<E::Card>>,
    /// Says so, if it does.
    turret_clash: Option<String>,
    problems: Vec<Problem>,
}

impl<E: RuleSet> GameLibrary<E> {
    /// Reads what it can of the files that are for these rules. A broken file is left out and noted.
    pub fn open<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let mut maps = Vec::new();
        let mut factions = Vec::new();
        let mut lists = Vec::new();
        let mut turrets = Vec::new();
        let mut problems = Vec::new();
        for source in sources.filter(|source| source.rules() == E::NAME) {
            let read = source.kind().and_then(|kind| match kind {
                Kind::Map => Self::load_map(source).map(|map| maps.push((map, source))),
                Kind::Faction => {
                    FactionFile::load(source).map(|file| factions.push((file, source)))
                }
                Kind::Squad => SquadList::load(source).map(|list| lists.push((list, source))),
                Kind::Turret => {
                    E::Card::read_turret(source).map(|card| turrets.push((card, source)))
                }
                Kind::Save | Kind::Dispute | Kind::Settings | Kind::Unsaved => Err(
                    Problem::in_file(&source.file, "this is neither a map nor a unit file"),
                ),
            });
            problems.extend(read.err());
        }
        let turret = turrets.pop();
        let turret_clash = turret.as_ref().filter(|_| !turrets.is_empty()).map(|(_, source)| {
            format!("The turret in {} stands in for the built-in one, until you take that file away", source.file)
        });
        let mut rulebook = Self {
            maps: Shelf::new("map"),
            cards: Catalogue::gather(factions),
            squads: Shelf::new("squad"),
            turret: turret.map(|(card, _)| Arc::new(card)),
            turret_clash,
            problems,
        };
        rulebook.shelve_maps(maps);
        rulebook.shelve_squads(lists);
        rulebook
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

    /// A list whose cards are gone is still kept for the builder, where it can be mended.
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

    /// The battle before its first command.
    pub fn battle(&self, spec: &BattleSpec) -> Result<E, Problem> {
        let spec = self.complete(spec)?;
        let options = self.options_of(&spec)?;
        let map = self.map(spec.map.as_deref().unwrap_or_default())?;
        E::map_suits(&map, options).map_err(Problem::new)?;
        let [one, two] = spec.squads.each_ref().map(|name| {
            let name = name.as_deref().unwrap_or_default();
            let squad = self.squad(name)?;
            Self::legal(&squad, options).map_err(Problem::new)?;
            let cards: Vec<_> = self
                .issuable(&self.squad_list(name)?)
                .into_iter()
                .map(|holding| holding.card)
                .collect();
            let mut squad = Arc::unwrap_or_clone(squad);
            E::Card::issue(&mut squad, &cards).map_err(Problem::new)?;
            Ok::<_, Problem>(squad)
        });
        let players = spec.players.map(Option::unwrap_or_default);
        let turret = self.turret.clone();
        E::begin(BattleSetup {
            map,
            players,
            squads: [one?, two?],
            turret,
            options,
        })
        .map_err(Problem::new)
    }

    fn load_map(source: &Source) -> Result<Map, Problem> {
        let map = Map::load(source)?;
        source.is_for(E::NAME)?;
        E::validate_map(&map).map_err(|fault| source.blame(fault))?;
        Ok(map)
    }

    fn load_squad(&self, source: &Source) -> Result<Squad<E::Card>, Problem> {
        let list = SquadList::load(source)?;
        source.is_for(E::NAME)?;
        Squad::resolve(&list, &self.cards.factions).map_err(|fault| source.blame(fault))
    }

    fn squad(&self, name: &str) -> Result<Arc<Squad<E::Card>>, Problem> {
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

    /// The cards of its first unit's faction, from which a squad may be given some unlisted. A ready squad gets ours.
    fn issuable(&self, list: &SquadList) -> Vec<Holding<E::Card>> {
        let first = list.units.iter().find(|pick| pick.count > 0);
        let Some(faction) = first.and_then(|pick| self.cards.factions.find(list.faction_of(pick)))
        else {
            return Vec::new();
        };
        let suits = |holding: &&Holding<E::Card>| match list.path {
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

    fn list_map(entry: &Entry<Map>) -> Listing {
        listing(
            entry,
            [E::describe_map(&entry.item), entry.item.file.notes.clone()],
        )
    }

    fn list_squad(entry: &Entry<Squad<E::Card>>) -> Listing {
        Listing {
            points: Some(entry.item.points()),
            ..listing(entry, E::Card::describe(&entry.item))
        }
    }

    fn list_faction(entry: &Entry<Faction<E::Card>>) -> Listing {
        let cards = entry.item.cards().count();
        Listing {
            cards: Some(cards),
            ..listing(
                entry,
                [counted(cards, "card", "cards"), entry.item.notes.clone()],
            )
        }
    }

    fn legal(squad: &Squad<E::Card>, options: E::Options) -> Result<(), String> {
        let agreed = E::OPTIONS
            .iter()
            .zip(E::values(options))
            .any(|(spec, on)| spec.key == ANY_SQUAD.key && on == 1);
        match &E::objections(squad, options)[..] {
            reasons if reasons.is_empty() || agreed => Ok(()),
            reasons => Err(format!(
                "{} {}. If you both agree to play it, allow any squad in the options",
                squad.name,
                reasons.join(", and ")
            )),
        }
    }

    fn maps_for(&self, options: Option<E::Options>) -> impl Iterator<Item = &Entry<Map>> {
        self.maps
            .entries()
            .iter()
            .filter(move |entry| options.is_none_or(|it| E::map_suits(&entry.item, it).is_ok()))
    }

    /// Those nearest to the points limit first.
    fn squads_for(&self, options: E::Options) -> Vec<&Entry<Squad<E::Card>>> {
        let legal = self
            .squads
            .entries()
            .iter()
            .filter(|entry| Self::legal(&entry.item, options).is_ok());
        let mut squads: Vec<_> = legal.collect();
        squads.sort_by_key(|entry| Reverse(entry.item.points()));
        squads
    }

    fn options_of(&self, spec: &BattleSpec) -> Result<E::Options, Problem> {
        let map = spec.map.as_deref().map(|name| self.map(name)).transpose()?;
        let squads = spec
            .squads
            .iter()
            .flatten()
            .map(|name| self.squad(name))
            .collect::<Result<Vec<_>, _>>()?;
        let chosen = read_options(E::OPTIONS, &spec.options);
        chosen
            .and_then(|chosen| E::options(&chosen, map.as_deref(), &squads))
            .map_err(Problem::new)
    }

    /// Why a squad is legal under none of the usual limits, by the one that it comes nearest to.
    fn never_legal(squad: &Squad<E::Card>) -> Option<String> {
        let each = E::Card::limits()
            .into_iter()
            .rev()
            .map(|limit| E::Card::objections(squad, limit.1));
        let reasons = each
            .min_by_key(Vec::len)
            .filter(|reasons| !reasons.is_empty())?;
        Some(format!("{} {}", squad.name, reasons.join(", and ")))
    }
}

impl<E: RuleSet> Rulebook for GameLibrary<E> {
    fn name(&self) -> &'static str {
        E::NAME
    }

    fn title(&self) -> &'static str {
        E::TITLE
    }

    fn summary(&self) -> &'static str {
        E::SUMMARY
    }

    fn manual(&self) -> &'static str {
        E::MANUAL
    }

    fn options(&self) -> &'static [OptionSpec] {
        E::OPTIONS
    }

    fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn list(&self, kind: Kind, suiting: Option<&BattleSpec>) -> Vec<Listing> {
        let options = suiting.and_then(|spec| {
            E::options(&read_options(E::OPTIONS, &spec.options).ok()?, None, &[]).ok()
        });
        match (kind, options) {
            (Kind::Map, _) => self.maps_for(options).map(Self::list_map).collect(),
            (Kind::Squad, None) => self.squads.entries().iter().map(Self::list_squad).collect(),
            (Kind::Squad, Some(options)) => self
                .squads_for(options)
                .into_iter()
                .map(Self::list_squad)
                .collect(),
            (Kind::Faction, _) => self
                .cards
                .factions
                .entries()
                .iter()
                .map(Self::list_faction)
                .collect(),
            _ => Vec::new(),
        }
    }

    fn listing(&self, kind: Kind, name: &str) -> Option<Listing> {
        match kind {
            Kind::Map => self.maps.find(name).map(Self::list_map),
            Kind::Squad => self.squads.find(name).map(Self::list_squad),
            Kind::Faction => self.cards.factions.find(name).map(Self::list_faction),
            _ => None,
        }
    }

    fn clashes(&self) -> BTreeSet<String> {
        let maps = self.maps.entries().iter().map(|entry| &entry.label);
        let squads = self.squads.entries().iter().map(|entry| &entry.label);
        let cards = self.cards.holdings().iter().map(|holding| &holding.label);
        let labels = maps.chain(squads).chain(cards);
        labels
            .filter_map(|label| label.clash.clone())
            .chain(self.turret_clash.clone())
            .collect()
    }

    fn stand_ins(&self, spec: &BattleSpec) -> BTreeSet<String> {
        let mut notes: BTreeSet<String> = self.turret_clash.iter().cloned().collect();
        let map = spec.map.as_deref().and_then(|name| self.maps.find(name));
        notes.extend(map.and_then(|entry| entry.label.stands_in()));
        for name in spec.squads.iter().flatten() {
            notes.extend(
                self.squads
                    .find(name)
                    .and_then(|entry| entry.label.stands_in()),
            );
            // Starting the battle reports a squad that cannot be read.
            if let Ok(lineup) = self.lineup(name) {
                notes.extend(lineup.cards.into_iter().filter_map(|card| card.stands_in));
            }
        }
        notes
    }

    fn lineup(&self, name: &str) -> Result<Lineup, Problem> {
        let mut squad = Arc::unwrap_or_clone(self.squad(name)?);
        let list = self.squad_list(name)?;
        let issuable = self.issuable(&list);
        let cards: Vec<_> = issuable
            .iter()
            .map(|holding| holding.card.clone())
            .collect();
        E::Card::issue(&mut squad, &cards).map_err(Problem::new)?;

        let picked = list
            .units
            .iter()
            .filter_map(|pick| holding_for(&list, pick, &self.cards.factions).ok());
        let is_fielded = |holding: &Holding<E::Card>| {
            squad
                .cards
                .iter()
                .any(|card| Arc::ptr_eq(card, &holding.card))
        };
        let cards = picked
            .chain(issuable.into_iter().filter(is_fielded))
            .map(lineup_card)
            .collect();
        Ok(Lineup {
            name: squad.name.clone(),
            path: list.path.clone(),
            cards,
        })
    }

    fn map(&self, name: &str) -> Result<Arc<Map>, Problem> {
        self.maps.file_or_named(name, Self::load_map)
    }

    fn map_rules(&self) -> MapRules {
        E::map_rules(
            self.squads
                .entries()
                .iter()
                .map(|entry| entry.item.clone())
                .collect(),
        )
    }

    fn check(&self, source: &Source) -> Findings {
        let warning = |cause: Option<String>| {
            cause
                .map(|cause| Problem::in_file(&source.file, cause))
                .into_iter()
                .collect()
        };
        let checked = source.kind().and_then(|kind| match kind {
            Kind::Map => Self::load_map(source).map(|map| {
                let remarks = misplaced(&map)
                    .into_iter()
                    .chain((self.map_rules().review)(&map).remarks);
                remarks.map(|remark| source.blame(remark.fault)).collect()
            }),
            Kind::Faction => FactionFile::<E::Card>::load(source).map(|_| Vec::new()),
            Kind::Turret => E::Card::read_turret(source).map(|_| Vec::new()),
            Kind::Squad => self
                .load_squad(source)
                .map(|squad| warning(Self::never_legal(&squad))),
            Kind::Save | Kind::Dispute | Kind::Settings | Kind::Unsaved => {
                self.load(source).map(|game| {
                    let failure = game.check_replay().err();
                    warning(failure.map(|error| {
                        format!("it has no replay, and undo stops at its position: {error}")
                    }))
                })
            }
        });
        match checked {
            Ok(warnings) => Findings {
                errors: Vec::new(),
                warnings,
            },
            Err(error) => Findings {
                errors: vec![error],
                warnings: Vec::new(),
            },
        }
    }

    fn roster(&self) -> &dyn Roster {
        &self.cards
    }

    fn miniatures(&self) -> Vec<PieceTemplate> {
        let models = self.cards.entries().iter().map(|entry| entry.model.clone());
        let turret = self
            .turret
            .iter()
            .map(|card| card.face(LengthUnit::Inches).model);
        models
            .chain(turret)
            .filter(|model| model.figure.is_model())
            .collect()
    }

    fn complete(&self, spec: &BattleSpec) -> Result<BattleSpec, Problem> {
        let options = self.options_of(spec)?;
        let typed = write_options(E::OPTIONS, E::values(options));
        let mut spec = BattleSpec {
            rules: Some(E::NAME.into()),
            options: typed,
            ..spec.clone()
        };
        if spec.map.is_none() {
            let map = self.maps_for(Some(options)).next();
            spec.map = Some(
                map.ok_or_else(|| Problem::new("no map suits this size of battle"))?
                    .label
                    .text
                    .clone(),
            );
        }
        for player in Player::BOTH {
            let name = spec.players[player]
                .as_deref()
                .map(str::trim)
                .filter(|name| !name.is_empty());
            spec.players[player] = Some(name.unwrap_or(PLAYER_NAMES[player]).into());
            if spec.squads[player].is_none() {
                let rival = spec.squads[player.other()]
                    .as_deref()
                    .map(|name| self.squad(name))
                    .transpose()?;
                let squads = self.squads_for(options);
                let unlike = squads.iter().find(|it| {
                    rival
                        .as_ref()
                        .is_none_or(|rival| rival.factions() != it.item.factions())
                });
                let none = || Problem::new("no squad is within the limit of this battle");
                spec.squads[player] = Some(
                    unlike
                        .or(squads.first())
                        .ok_or_else(none)?
                        .label
                        .text
                        .clone(),
                );
            }
        }
        Ok(spec)
    }

    fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::new(
            self.battle(spec)?,
            spec.seats,
            spec.seed,
        )))
    }

    fn lesson(&self) -> Result<(Box<dyn Game>, Lesson), Problem> {
        let (battle, lesson) = E::lesson()?;
        Ok((
            Box::new(Match::new(battle, [Seat::Human, Seat::Bot(Bot::Quick)], 0)),
            lesson,
        ))
    }

    fn load(&self, source: &Source) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::<E>::load(source)?))
    }
}

fn listing<T>(entry: &Entry<T>, [summary, notes]: [String; 2]) -> Listing {
    Listing {
        name: entry.label.text.clone(),
        path: entry.path.clone(),
        reference: entry.reference.clone(),
        clash: entry.label.clash.clone(),
        summary,
        notes,
        ..Listing::default()
    }
}

fn lineup_card<C: GameCard>(holding: Holding<C>) -> LineupCard {
    let [faction, name] = holding.card.names();
    LineupCard {
        name: name.into(),
        faction: faction.into(),
        models: holding.card.model_names(),
        in_words: holding.card.in_words(),
        stands_in: holding.label.stands_in(),
        path: holding.path.clone(),
    }
}
