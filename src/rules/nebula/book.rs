//! Nebula's maps, factions and squads, and starting a battle from them.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cards::{Cards, Faction, FactionFile, load_turret};
use super::field::Field;
use super::options::{SPECS, Size};
use super::{Battle, Card, NAME, Options, SMOKE_DIAMETER, Setup, Squad, review, show};
use crate::content::{Entry, Kind, Map, Problem, Shelf, Source, from_inline_ron};
use crate::editor::misplaced;
use crate::engine::{
    BattleSpec, Bot, Findings, Game, Lesson, Listing, Mapping, Match, OptionSpec, Player, Roster, Rulebook, Seat,
    Specimen, SquadList,
};
use crate::geometry::Length;
use crate::geometry::sight::Verdict;

const PLAYER_NAMES: [&str; 2] = ["Blue", "Orange"];

pub struct Book {
    maps: Shelf<Map>,
    cards: Cards,
    squads: Shelf<Squad>,
    /// The last one in the library, so the user's replaces ours.
    turret: Option<Arc<Card>>,
    problems: Vec<Problem>,
}

impl Book {
    /// Reads what it can. A broken file is left out and noted.
    pub fn open<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let (mut maps, mut factions, mut lists, mut turret, mut problems) =
            (Shelf::new("map"), Vec::new(), Vec::new(), None, Vec::new());
        for source in sources {
            let read = source.kind().and_then(|kind| match kind {
                Kind::Map => load_map(source).map(|map| maps.add(&map.file.name.clone(), source, map)),
                Kind::Faction => FactionFile::load(source).map(|file| factions.push((file, source))),
                Kind::Squad => SquadList::load(source).map(|list| lists.push((list, source))),
                Kind::Turret => load_turret(source).map(|card| turret = Some(Arc::new(card))),
                Kind::Save | Kind::Dispute | Kind::Settings | Kind::Unsaved => {
                    Err(Problem::in_file(&source.file, "this is neither a map nor a unit file"))
                }
            });
            problems.extend(read.err());
        }
        let (mut cards, mut squads) = (Cards::gather(factions), Shelf::new("squad"));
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

    fn load_squad(&self, source: &Source) -> Result<Squad, Problem> {
        Squad::resolve(&SquadList::load(source)?, &self.cards.factions).map_err(|fault| source.blame(fault))
    }

    fn squad(&self, name: &str) -> Result<Arc<Squad>, Problem> {
        self.squads.file_or_named(name, |source| self.load_squad(source)).map_err(|unknown| {
            let broken = self.cards.lists.iter().find(|list| list.name.to_lowercase() == name.trim().to_lowercase());
            let fault = broken.and_then(|list| Squad::resolve(list, &self.cards.factions).err());
            fault.map_or(unknown, |fault| Problem::new(format!("{name} cannot be played: {fault}")))
        })
    }

    fn maps_for(&self, options: Options) -> impl Iterator<Item = &Entry<Map>> {
        self.maps.entries().iter().filter(move |entry| map_suits(&entry.item, &options).is_ok())
    }

    /// Those nearest to the points limit first.
    fn squads_for(&self, options: Options) -> Vec<&Entry<Squad>> {
        let mut squads: Vec<_> =
            self.squads.entries().iter().filter(|entry| entry.item.legal(&options).is_ok()).collect();
        squads.sort_by_key(|entry| Reverse(entry.item.points()));
        squads
    }

    /// The typed options. Unless they name a size, the map or else the squads decide it.
    fn options_of(&self, spec: &BattleSpec) -> Result<Options, Problem> {
        let map = spec.map.as_deref().map(|name| self.map(name)).transpose()?;
        let mut size = map.and_then(|map| Size::of_table(map.terrain.size()));
        for name in spec.squads.iter().flatten() {
            size = size.or((self.squad(name)?.points() > Size::Standard.points().into()).then_some(Size::AllOutWar));
        }
        Options::parse(&spec.options, size.unwrap_or_default()).map_err(Problem::new)
    }

    pub fn setup(&self, spec: &BattleSpec) -> Result<Setup, Problem> {
        let spec = self.complete(spec)?;
        let options = self.options_of(&spec)?;
        let map = self.map(spec.map.as_deref().unwrap_or_default())?;
        map_suits(&map, &options).map_err(Problem::new)?;
        let [one, two] = spec.squads.map(|name| {
            let squad = self.squad(&name.unwrap_or_default())?;
            squad.legal(&options).map_err(Problem::new)?;
            Ok(Arc::unwrap_or_clone(squad))
        });
        let turret = self.turret.clone().filter(|_| options.turrets);
        Ok(Setup { map, players: spec.players.map(Option::unwrap_or_default), squads: [one?, two?], turret, options })
    }
}

fn load_map(source: &Source) -> Result<Map, Problem> {
    let map = Map::load(source)?;
    Field(&map).validate().map_err(|fault| source.blame(fault))?;
    Ok(map)
}

/// A table of neither published size suits both.
fn map_suits(map: &Map, options: &Options) -> Result<(), String> {
    let name = &map.file.name;
    Field(map).playable().map_err(|fault| format!("{name}: {fault}"))?;
    match Size::of_table(map.terrain.size()).filter(|&size| size != options.size) {
        Some(size) => Err(format!("{name} is a table for {} battles, not {}", size.title(), options.size.title())),
        None => Ok(()),
    }
}

impl Rulebook for Book {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Nebula"
    }

    fn manual(&self) -> &'static str {
        include_str!("../../../docs/nebula.md")
    }

    fn options(&self) -> &'static [OptionSpec] {
        SPECS
    }

    fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn list(&self, kind: Kind, suiting: Option<&BattleSpec>) -> Vec<Listing> {
        let options = suiting.and_then(|spec| Options::parse(&spec.options, Size::Standard).ok());
        match (kind, options) {
            (Kind::Map, None) => self.maps.entries().iter().map(map_listing).collect(),
            (Kind::Map, Some(options)) => self.maps_for(options).map(map_listing).collect(),
            (Kind::Squad, None) => self.squads.entries().iter().map(squad_listing).collect(),
            (Kind::Squad, Some(options)) => self.squads_for(options).into_iter().map(squad_listing).collect(),
            (Kind::Faction, _) => self.cards.factions.entries().iter().map(faction_listing).collect(),
            _ => Vec::new(),
        }
    }

    fn map(&self, name: &str) -> Result<Arc<Map>, Problem> {
        self.maps.file_or_named(name, load_map)
    }

    fn mapping(&self) -> Mapping {
        review::mapping(self.squads.entries().iter().map(|entry| entry.item.clone()).collect())
    }

    fn check(&self, source: &Source) -> Findings {
        let warning =
            |cause: Option<String>| cause.map(|cause| Problem::in_file(&source.file, cause)).into_iter().collect();
        let checked = source.kind().and_then(|kind| match kind {
            Kind::Map => load_map(source).map(|map| {
                let remarks = misplaced(&map).into_iter().chain((self.mapping().review)(&map).remarks);
                remarks.map(|remark| source.blame(remark.fault)).collect()
            }),
            Kind::Faction => FactionFile::load(source).map(|_| Vec::new()),
            Kind::Turret => load_turret(source).map(|_| Vec::new()),
            Kind::Squad => self.load_squad(source).map(|squad| {
                warning(squad.legal(&Options { points: Size::AllOutWar.points(), ..Options::default() }).err())
            }),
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
        self.cards.all().chain(&self.turret).map(|card| card.specimen()).collect()
    }

    fn smoke_diameter(&self) -> Length {
        SMOKE_DIAMETER
    }

    fn effect_of_sight(&self, verdict: Verdict) -> String {
        show::effect_of_sight(verdict)
    }

    fn complete(&self, spec: &BattleSpec) -> Result<BattleSpec, Problem> {
        let options = self.options_of(spec)?;
        let mut spec = BattleSpec { options: options.typed(), ..spec.clone() };
        if spec.map.is_none() {
            let map = self.maps_for(options).next().ok_or_else(|| Problem::new("no map suits this size of battle"))?;
            spec.map = Some(map.name.clone());
        }
        for player in Player::BOTH {
            let name = spec.players[player].as_deref().map(str::trim).filter(|name| !name.is_empty());
            spec.players[player] = Some(name.unwrap_or(PLAYER_NAMES[player]).into());
            if spec.squads[player].is_none() {
                let rival = spec.squads[player.other()].as_deref().map(|name| self.squad(name)).transpose()?;
                let squads = self.squads_for(options);
                let unlike =
                    squads.iter().find(|it| rival.as_ref().is_none_or(|rival| rival.factions() != it.item.factions()));
                let none = || Problem::new(format!("no squad is within the limit of {} points", options.points));
                spec.squads[player] = Some(unlike.or(squads.first()).ok_or_else(none)?.name.clone());
            }
        }
        Ok(spec)
    }

    fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::new(Battle::new(Arc::new(self.setup(spec)?)), spec.seats, spec.seed)))
    }

    fn lesson(&self) -> Result<(Box<dyn Game>, Lesson), Problem> {
        // It has a map and cards of its own, so that no change to the library can break it.
        let (setup, lesson) =
            from_inline_ron(include_str!("../../../assets/nebula-lesson.ron")).map_err(Problem::new)?;
        Ok((Box::new(Match::new(Battle::new(setup), [Seat::Human, Seat::Bot(Bot::Quick)], 0)), lesson))
    }

    fn load(&self, source: &Source) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::<Battle>::load(source)?))
    }
}

fn map_listing(entry: &Entry<Map>) -> Listing {
    let (file, mines) = (&entry.item.file, Field(&entry.item).mine_spots().count());
    let size = Size::of_table(entry.item.terrain.size()).map_or("Any size", Size::title);
    let summary = format!("{size}, {} terrain pieces, {mines} mine spots", file.terrain.len());
    Listing {
        name: entry.name.clone(),
        path: entry.path.clone(),
        summary,
        notes: file.notes.clone(),
        ..Listing::default()
    }
}

fn faction_listing(entry: &Entry<Faction>) -> Listing {
    let cards = entry.item.cards.len();
    Listing {
        name: entry.name.clone(),
        path: entry.path.clone(),
        summary: format!("{cards} cards"),
        notes: entry.item.notes.clone(),
        cards: Some(cards),
        points: None,
    }
}

fn squad_listing(entry: &Entry<Squad>) -> Listing {
    let squad = &entry.item;
    let counted = |like: &[Arc<Card>]| match like.len() {
        1 => like[0].name.clone(),
        count => format!("{count} × {}", like[0].name),
    };
    let units: Vec<String> = squad.cards.chunk_by(|a, b| a.name == b.name).map(counted).collect();
    let summary = format!("{}, {} points", squad.factions().join(" and "), squad.points());
    Listing {
        name: entry.name.clone(),
        path: entry.path.clone(),
        summary,
        notes: units.join(", "),
        cards: None,
        points: Some(squad.points()),
    }
}
