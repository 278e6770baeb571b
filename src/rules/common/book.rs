//! One rule set's maps, factions and squads, and starting a battle from them.

use std::cmp::Reverse;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::factions::{Faction, FactionFile};
use super::{ANY_SQUAD, Design, Edition, Muster, Squad, read_options, write_options};
use crate::content::{Entry, Kind, Map, Problem, Shelf, Source};
use crate::editor::misplaced;
use crate::engine::{
    BattleSpec, Bot, Findings, Game, HexSight, Lesson, Listing, Mapping, Match, OptionSpec, Player, Roster, Rulebook,
    Seat, Specimen, SquadList, View, counted,
};
use crate::geometry::sight::Verdict;
use crate::geometry::{Hex, Length, Unit};

const PLAYER_NAMES: [&str; 2] = ["Blue", "Orange"];

pub struct Book<E: Edition> {
    maps: Shelf<Map>,
    cards: Catalogue<E::Card>,
    squads: Shelf<Squad<E::Card>>,
    /// The last one in the library, so the user's replaces ours.
    turret: Option<Arc<E::Card>>,
    problems: Vec<Problem>,
}

impl<E: Edition> Book<E> {
    /// Reads what it can of the files that are for these rules. A broken file is left out and noted.
    pub fn open<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let (mut maps, mut factions, mut lists, mut turret, mut problems) =
            (Shelf::new("map"), Vec::new(), Vec::new(), None, Vec::new());
        for source in sources.filter(|source| source.rules() == E::NAME) {
            let read = source.kind().and_then(|kind| match kind {
                Kind::Map => Self::load_map(source).map(|map| maps.add(&map.file.name.clone(), source, map)),
                Kind::Faction => FactionFile::load(source).map(|file| factions.push((file, source))),
                Kind::Squad => SquadList::load(source).map(|list| lists.push((list, source))),
                Kind::Turret => E::Card::read_turret(source).map(|card| turret = Some(Arc::new(card))),
                Kind::Save | Kind::Dispute | Kind::Settings | Kind::Unsaved => {
                    Err(Problem::in_file(&source.file, "this is neither a map nor a unit file"))
                }
            });
            problems.extend(read.err());
        }
        let (mut cards, mut squads) = (Catalogue::gather(factions), Shelf::new("squad"));
        for (list, source) in lists {
            match Squad::resolve(&list, &cards.factions) {
                Ok(squad) => squads.add(&list.name, source, squad),
                Err(fault) => problems.push(source.blame(fault)),
            }
            cards.lists.retain(|other| other.name.to_lowercase() != list.name.to_lowercase());
            cards.lists.push(list);
        }
        Self { maps, cards, squads, turret, problems }
    }

    /// The battle before its first command.
    pub fn battle(&self, spec: &BattleSpec) -> Result<E, Problem> {
        let spec = self.complete(spec)?;
        let options = self.options_of(&spec)?;
        let map = self.map(spec.map.as_deref().unwrap_or_default())?;
        E::map_suits(&map, options).map_err(Problem::new)?;
        let [one, two] = spec.squads.each_ref().map(|name| {
            let squad = self.squad(name.as_deref().unwrap_or_default())?;
            Self::legal(&squad, options).map_err(Problem::new)?;
            let faction = squad.cards.first().and_then(|card| self.cards.factions.named(card.names()[0]).ok());
            let cards: Vec<_> = faction.iter().flat_map(|it| &it.cards).map(|card| card.0.clone()).collect();
            let mut squad = Arc::unwrap_or_clone(squad);
            E::Card::issue(&mut squad, &cards).map_err(Problem::new)?;
            Ok::<_, Problem>(squad)
        });
        let (players, turret) = (spec.players.map(Option::unwrap_or_default), self.turret.clone());
        E::begin(Muster { map, players, squads: [one?, two?], turret, options }).map_err(Problem::new)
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
        self.squads.file_or_named(name, |source| self.load_squad(source)).map_err(|unknown| {
            let broken = self.cards.lists.iter().find(|list| list.name.to_lowercase() == name.trim().to_lowercase());
            let fault = broken.and_then(|list| Squad::resolve(list, &self.cards.factions).err());
            fault.map_or(unknown, |fault| Problem::new(format!("{name} cannot be played: {fault}")))
        })
    }

    fn legal(squad: &Squad<E::Card>, options: E::Options) -> Result<(), String> {
        let agreed = E::OPTIONS.iter().zip(E::values(options)).any(|(spec, on)| spec.key == ANY_SQUAD.key && on == 1);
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
        self.maps.entries().iter().filter(move |entry| options.is_none_or(|it| E::map_suits(&entry.item, it).is_ok()))
    }

    /// Those nearest to the points limit first.
    fn squads_for(&self, options: E::Options) -> Vec<&Entry<Squad<E::Card>>> {
        let legal = self.squads.entries().iter().filter(|entry| Self::legal(&entry.item, options).is_ok());
        let mut squads: Vec<_> = legal.collect();
        squads.sort_by_key(|entry| Reverse(entry.item.points()));
        squads
    }

    fn options_of(&self, spec: &BattleSpec) -> Result<E::Options, Problem> {
        let map = spec.map.as_deref().map(|name| self.map(name)).transpose()?;
        let squads = spec.squads.iter().flatten().map(|name| self.squad(name)).collect::<Result<Vec<_>, _>>()?;
        let chosen = read_options(E::OPTIONS, &spec.options);
        chosen.and_then(|chosen| E::options(&chosen, map.as_deref(), &squads)).map_err(Problem::new)
    }

    /// Why a squad is legal under none of the usual limits, by the one that it comes nearest to.
    fn never_legal(squad: &Squad<E::Card>) -> Option<String> {
        let each = E::Card::limits().into_iter().rev().map(|limit| E::Card::objections(squad, limit.1));
        let reasons = each.min_by_key(Vec::len).filter(|reasons| !reasons.is_empty())?;
        Some(format!("{} {}", squad.name, reasons.join(", and ")))
    }
}

impl<E: Edition> Rulebook for Book<E> {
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
        let options =
            suiting.and_then(|spec| E::options(&read_options(E::OPTIONS, &spec.options).ok()?, None, &[]).ok());
        let of_map = |entry: &Entry<Map>| listing(entry, [E::describe_map(&entry.item), entry.item.file.notes.clone()]);
        let of_squad = |entry: &Entry<Squad<E::Card>>| Listing {
            points: Some(entry.item.points()),
            ..listing(entry, E::Card::describe(&entry.item))
        };
        let of_faction = |entry: &Entry<Faction<E::Card>>| {
            let cards = entry.item.cards.len();
            Listing {
                cards: Some(cards),
                ..listing(entry, [counted(cards, "card", "cards"), entry.item.notes.clone()])
            }
        };
        match (kind, options) {
            (Kind::Map, _) => self.maps_for(options).map(of_map).collect(),
            (Kind::Squad, None) => self.squads.entries().iter().map(of_squad).collect(),
            (Kind::Squad, Some(options)) => self.squads_for(options).into_iter().map(of_squad).collect(),
            (Kind::Faction, _) => self.cards.factions.entries().iter().map(of_faction).collect(),
            _ => Vec::new(),
        }
    }

    fn holds(&self, kind: Kind, name: &str) -> bool {
        match kind {
            Kind::Map => self.maps.find(name).is_some(),
            Kind::Squad => self.squads.find(name).is_some(),
            Kind::Faction => self.cards.factions.find(name).is_some(),
            _ => false,
        }
    }

    fn map(&self, name: &str) -> Result<Arc<Map>, Problem> {
        self.maps.file_or_named(name, Self::load_map)
    }

    fn mapping(&self) -> Mapping {
        E::mapping(self.squads.entries().iter().map(|entry| entry.item.clone()).collect())
    }

    fn check(&self, source: &Source) -> Findings {
        let warning =
            |cause: Option<String>| cause.map(|cause| Problem::in_file(&source.file, cause)).into_iter().collect();
        let checked = source.kind().and_then(|kind| match kind {
            Kind::Map => Self::load_map(source).map(|map| {
                let remarks = misplaced(&map).into_iter().chain((self.mapping().review)(&map).remarks);
                remarks.map(|remark| source.blame(remark.fault)).collect()
            }),
            Kind::Faction => FactionFile::<E::Card>::load(source).map(|_| Vec::new()),
            Kind::Turret => E::Card::read_turret(source).map(|_| Vec::new()),
            Kind::Squad => self.load_squad(source).map(|squad| warning(Self::never_legal(&squad))),
            Kind::Save | Kind::Dispute | Kind::Settings | Kind::Unsaved => self.load(source).map(|game| {
                warning(
                    (!game.replays()).then(|| "its commands do not lead to its position, so undo stops there".into()),
                )
            }),
        });
        match checked {
            Ok(warnings) => Findings { errors: Vec::new(), warnings },
            Err(error) => Findings { errors: vec![error], warnings: Vec::new() },
        }
    }

    fn roster(&self) -> &dyn Roster {
        &self.cards
    }

    fn miniatures(&self) -> Vec<Specimen> {
        let models = self.cards.entries().iter().map(|entry| entry.model.clone());
        let turret = self.turret.iter().map(|card| card.face(Unit::Inches).model);
        models.chain(turret).filter(|model| model.figure.is_model()).collect()
    }

    fn smoke_diameter(&self) -> Length {
        E::SMOKE_DIAMETER
    }

    fn effect_of_sight(&self, verdict: Verdict) -> String {
        E::sight_in_words(verdict)
    }

    fn sight_by_hex(&self, view: &View, ends: [Hex; 2]) -> Option<HexSight> {
        E::sight_by_hex(view, ends)
    }

    fn complete(&self, spec: &BattleSpec) -> Result<BattleSpec, Problem> {
        let options = self.options_of(spec)?;
        let typed = write_options(E::OPTIONS, E::values(options));
        let mut spec = BattleSpec { rules: Some(E::NAME.into()), options: typed, ..spec.clone() };
        if spec.map.is_none() {
            let map = self.maps_for(Some(options)).next();
            spec.map = Some(map.ok_or_else(|| Problem::new("no map suits this size of battle"))?.name.clone());
        }
        for player in Player::BOTH {
            let name = spec.players[player].as_deref().map(str::trim).filter(|name| !name.is_empty());
            spec.players[player] = Some(name.unwrap_or(PLAYER_NAMES[player]).into());
            if spec.squads[player].is_none() {
                let rival = spec.squads[player.other()].as_deref().map(|name| self.squad(name)).transpose()?;
                let squads = self.squads_for(options);
                let unlike =
                    squads.iter().find(|it| rival.as_ref().is_none_or(|rival| rival.factions() != it.item.factions()));
                let none = || Problem::new("no squad is within the limit of this battle");
                spec.squads[player] = Some(unlike.or(squads.first()).ok_or_else(none)?.name.clone());
            }
        }
        Ok(spec)
    }

    fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::new(self.battle(spec)?, spec.seats, spec.seed)))
    }

    fn lesson(&self) -> Result<(Box<dyn Game>, Lesson), Problem> {
        let (battle, lesson) = E::lesson()?;
        Ok((Box::new(Match::new(battle, [Seat::Human, Seat::Bot(Bot::Quick)], 0)), lesson))
    }

    fn load(&self, source: &Source) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::<E>::load(source)?))
    }
}

fn listing<T>(entry: &Entry<T>, [summary, notes]: [String; 2]) -> Listing {
    Listing { name: entry.name.clone(), path: entry.path.clone(), summary, notes, ..Listing::default() }
}
