//! A [`GameLibrary`] as a [`Rulebook`], which is how menus and commands reach its content.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::GameLibrary;
use crate::content::{Entry, Kind, Map, Problem, Source};
use crate::editor::misplaced;
use crate::engine::lesson::{Chapter, Lesson};
use crate::engine::{
    About, BattleSpec, Bot, CardIndex, Contents, Findings, Game, Launcher, Lineup, LineupCard,
    Listing, MapRules, Match, OptionSpec, PerPlayer, PieceTemplate, Player, Roster, Rulebook, Seat,
    SquadList, Telling, counted,
};
use crate::geometry::LengthUnit;
use crate::library::factions::{Faction, FactionFile, Holding};
use crate::library::squad::holding_for;
use crate::library::{BattleOptions, CardProfile, Chosen, GameCard, RuleSet, Squad, SquadRules};

impl<R: RuleSet> Rulebook for GameLibrary<R> {}

impl<R: RuleSet> About for GameLibrary<R> {
    fn name(&self) -> &'static str {
        R::NAME
    }

    fn title(&self) -> &'static str {
        R::TITLE
    }

    fn summary(&self) -> &'static str {
        R::SUMMARY
    }

    fn manual(&self) -> &'static str {
        R::MANUAL
    }

    fn lesson(&self) -> Result<Option<Lesson>, Problem> {
        let file = format!("assets/{}-lesson.ron", R::NAME);
        let lesson = R::LESSON.map(|text| Lesson::load(&Source::new(file, text)));
        lesson.transpose()
    }

    fn most_players(&self) -> usize {
        R::MOST_PLAYERS
    }

    fn options(&self) -> &'static [OptionSpec] {
        R::Options::SPECS
    }
}

impl<R: RuleSet> Contents for GameLibrary<R> {
    fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn list(&self, kind: Kind, suiting: Option<&BattleSpec>) -> Vec<Listing> {
        let options = suiting.and_then(|spec| {
            let chosen = Chosen::read(R::Options::SPECS, &spec.options).ok()?;
            R::Options::settle(&chosen, None, &[]).ok()
        });
        match (kind, options) {
            (Kind::Map, _) => {
                let players = suiting.map_or(2, BattleSpec::player_count);
                let maps = self.maps_for(options, players);
                maps.into_iter().map(Self::list_map).collect()
            }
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
        R::Card::issue(&mut squad, &cards).map_err(Problem::new)?;

        let picked = list
            .units
            .iter()
            .filter_map(|pick| holding_for(&list, pick, &self.cards.factions).ok());
        let is_fielded = |holding: &Holding<R::Card>| {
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
            list,
        })
    }

    fn map(&self, name: &str) -> Result<Arc<Map>, Problem> {
        self.maps.file_or_named(name, Self::load_map)
    }

    fn map_rules(&self) -> MapRules {
        let squads = self.squads.entries().iter().map(|entry| entry.item.clone());
        R::map_rules(squads.collect())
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
            Kind::Faction => FactionFile::<R::Card>::load(source).map(|_| Vec::new()),
            Kind::Turret => R::Card::read_turret(source).map(|_| Vec::new()),
            Kind::Squad => self
                .load_squad(source)
                .map(|squad| warning(Self::never_legal(&squad))),
            Kind::Save
            | Kind::Dispute
            | Kind::SightRule
            | Kind::Settings
            | Kind::Unsaved
            | Kind::Learned => self.load(source).map(|game| {
                let failure = game.check_replay().err();
                warning(failure.map(|error| {
                    format!("it has no replay, and undo stops at its position: {error}")
                }))
            }),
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
}

impl<R: RuleSet> Launcher for GameLibrary<R> {
    fn complete(&self, spec: &BattleSpec) -> Result<BattleSpec, Problem> {
        let count = spec.player_count();
        if count > R::MOST_PLAYERS {
            return Err(Problem::new(format!(
                "{} is for at most {} players, and this battle has {count}",
                R::TITLE,
                R::MOST_PLAYERS
            )));
        }
        let options = self.options_of(spec)?;
        let typed = options.chosen().into_typed();
        let mut spec = BattleSpec {
            rules: Some(R::NAME.into()),
            options: typed,
            ..spec.clone()
        };
        spec.seat(count);
        if spec.map.is_none() {
            spec.map = Some(self.default_map(options, count)?);
        }
        self.fix_squads(&mut spec)?;
        for player in Player::first(count) {
            let name = spec.players[player]
                .as_deref()
                .map(str::trim)
                .filter(|name| !name.is_empty());
            spec.players[player] = Some(name.unwrap_or(player.colour_name()).into());
            if spec.squads[player].is_none() {
                let squad = self.default_squad(&spec, options)?;
                spec.squads[player] = Some(squad);
            }
        }
        Ok(spec)
    }

    fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem> {
        let battle = self.battle(spec)?;
        let seats = self.complete(spec)?.seats;
        Ok(Box::new(Match::new(battle, seats, spec.seed)))
    }

    fn start_chapter(&self, chapter: &Chapter, map: Arc<Map>) -> Result<Box<dyn Game>, Problem> {
        let battle = Self::chapter_battle(chapter, map)?;
        let seats = [Seat::Human, Seat::Bot(Bot::Quick)];
        Ok(Box::new(Match::new(battle, seats, 0)))
    }

    fn pack_squad(&self, name: &str) -> Result<String, Problem> {
        self.packed_squad(name)
    }

    fn start_with(
        &self,
        spec: &BattleSpec,
        brought: &PerPlayer<Option<String>>,
    ) -> Result<Box<dyn Game>, Problem> {
        let battle = self.battle_with(spec, |player, options| {
            let text = brought.get(player.index()).and_then(Option::as_ref);
            let squad = text.map(|text| Self::unpack_squad(text, options));
            squad.transpose().map_err(Problem::new)
        })?;
        self.start_if_valid(battle, spec)
    }

    fn start_with_lists(
        &self,
        spec: &BattleSpec,
        lists: &PerPlayer<Option<SquadList>>,
    ) -> Result<Box<dyn Game>, Problem> {
        let battle = self.battle_with(spec, |player, _| {
            let Some(Some(list)) = lists.get(player.index()) else {
                return Ok(None);
            };
            let squad = Squad::resolve(list, &self.cards.factions).map_err(Problem::new)?;
            self.issued(squad, list).map(Some)
        })?;
        self.start_if_valid(battle, spec)
    }

    fn hear(&self, telling: Telling, seed: u64) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::<R>::heard(telling, seed)?))
    }

    fn load(&self, source: &Source) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::<R>::load(source)?))
    }
}

impl<R: RuleSet> GameLibrary<R> {
    fn start_if_valid(&self, battle: R, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem> {
        battle.validate().map_err(Problem::new)?;
        let seats = self.complete(spec)?.seats;
        Ok(Box::new(Match::new(battle, seats, spec.seed)))
    }

    fn list_map(entry: &Entry<Map>) -> Listing {
        let file = &entry.item.file;
        Listing {
            players: Some(file.players()),
            has_mission: file.mission.is_some(),
            ..listing(entry, R::describe_map(&entry.item), file.notes.clone())
        }
    }

    fn list_squad(entry: &Entry<Squad<R::Card>>) -> Listing {
        let description = R::Card::describe(&entry.item);
        Listing {
            points: Some(entry.item.points()),
            ..listing(entry, description.summary, description.contents)
        }
    }

    fn list_faction(entry: &Entry<Faction<R::Card>>) -> Listing {
        let cards = entry.item.cards().count();
        Listing {
            cards: Some(cards),
            ..listing(
                entry,
                counted(cards, "card", "cards"),
                entry.item.notes.clone(),
            )
        }
    }
}

fn listing<T>(entry: &Entry<T>, summary: String, notes: String) -> Listing {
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
    LineupCard {
        name: holding.card.name().into(),
        faction: holding.card.faction().into(),
        models: holding.card.model_names(),
        in_words: holding.card.in_words(),
        stands_in: holding.label.stands_in(),
        path: holding.path.clone(),
    }
}
