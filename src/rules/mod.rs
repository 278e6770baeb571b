//! The rule sets, and the one list of them. Nothing outside this module asks which is being played.

pub mod autosave;
mod clashes;
pub mod fireteam;
mod free;
pub mod nebula;
pub mod outpost;
mod pointing;
mod rolls;
mod spreadsheets;
mod terrain_types;
pub mod timeline;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::content::{
    Fault, Kind, Learned, Library, Map, MapFile, Problem, Settings, Source, unknown_name,
};
use crate::dispute::Dispute;
use crate::editor::Unsaved;
use crate::engine::{BattleSpec, Findings, Game, Judge, MapRules, Match, Rulebook, Seat, Telling};
use crate::sight_rules::{SightRule, SightRules};
use free::FreeTable;

static WITHOUT_CONTENT: LazyLock<Rulebooks> =
    LazyLock::new(|| Rulebooks::open(&Library::default()));

/// A guest's copy of a game of these rules, from the host's first telling of it. It takes nothing
/// from the guest's own library.
pub fn hear(rules: &str, telling: Telling, seed: u64) -> Result<Box<dyn Game>, Problem> {
    if rules == free::NAME {
        return Ok(Box::new(Match::<FreeTable>::heard(telling, seed)?));
    }
    WITHOUT_CONTENT.named(Some(rules))?.hear(telling, seed)
}

/// The [`MapRules`] of a map's own rule set, for code that has no library. Its checks try no
/// squads.
pub fn map_rules_of(map: &Map) -> Result<MapRules, Problem> {
    Ok(WITHOUT_CONTENT.for_map(map)?.map_rules())
}

/// The sight rule of a map's own rule set.
pub fn sight_rule(map: &Map) -> Result<Judge, Problem> {
    Ok((map_rules_of(map)?.sight)(map))
}

/// One check of a battle that was read from a file. `cause` says what is wrong if it does not hold.
fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

/// Every rule set, each with its share of the library.
pub struct Rulebooks {
    rulebooks: Vec<Box<dyn Rulebook>>,
    /// Files that belong to no rule set, or cannot be read at all.
    strays: Vec<Problem>,
    pub sight_rules: SightRules,
}

impl Rulebooks {
    pub fn open(library: &Library) -> Self {
        let sources = || library.sources.iter();
        let rulebooks: Vec<Box<dyn Rulebook>> = vec![
            Box::new(nebula::GameLibrary::open(sources()).with_art_of(library.home.clone())),
            Box::new(timeline::GameLibrary::open(sources())),
            Box::new(fireteam::GameLibrary::open(sources())),
            Box::new(outpost::GameLibrary::open(sources())),
        ];
        Self::of(rulebooks, library)
    }

    /// These rule sets, which have read their files from `library`. The first is the main one.
    pub fn of(rulebooks: Vec<Box<dyn Rulebook>>, library: &Library) -> Self {
        let mut all = Self {
            rulebooks,
            strays: library.problems.clone(),
            sight_rules: library
                .home
                .as_ref()
                .map(SightRules::open)
                .unwrap_or_default(),
        };
        let strays: Vec<_> = library
            .sources
            .iter()
            .filter_map(|source| all.for_file(source).err())
            .collect();
        all.strays.extend(strays);
        all
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn Rulebook> {
        self.rulebooks.iter().map(AsRef::as_ref)
    }

    /// The rule set that is played unless another is named.
    pub fn main(&self) -> &dyn Rulebook {
        self.rulebooks[0].as_ref()
    }

    /// The rule set of this name, or the main one if no name is given.
    pub fn named(&self, name: Option<&str>) -> Result<&dyn Rulebook, Problem> {
        let Some(name) = name else {
            return Ok(self.main());
        };
        self.all()
            .find(|rulebook| rulebook.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let names: Vec<&str> = self.all().map(|rulebook| rulebook.name()).collect();
                Problem::new(unknown_name("rule set", name, &names))
            })
    }

    /// The rule set that a map is for. A map that names none is for the main one.
    pub fn for_map(&self, map: &Map) -> Result<&dyn Rulebook, Problem> {
        self.named(Some(map.file.rules.as_str()).filter(|name| !name.is_empty()))
    }

    /// Like [`Self::owner`], but says why there is none. `what` names the kinds in that message.
    pub fn find_owner(
        &self,
        what: &str,
        kinds: &[Kind],
        name: &str,
    ) -> Result<&dyn Rulebook, Problem> {
        // A squad that cannot be played is not listed, and its own rule set knows why.
        let has_squad = |rulebook: &&dyn Rulebook| {
            kinds.contains(&Kind::Squad)
                && rulebook
                    .roster()
                    .squads()
                    .iter()
                    .any(|list| list.name.eq_ignore_ascii_case(name))
        };
        if let Some(rulebook) = self
            .owner(kinds, name)
            .or_else(|| self.all().find(has_squad))
        {
            return Ok(rulebook);
        }
        if Path::new(name).is_file() || name.to_lowercase().ends_with(".ron") {
            return self.for_file(&Source::read(name.as_ref())?);
        }

        let listings: Vec<_> = self
            .all()
            .flat_map(|rulebook| kinds.iter().flat_map(|&kind| rulebook.list(kind, None)))
            .collect();
        let names: Vec<&str> = listings
            .iter()
            .map(|listing| listing.name.as_str())
            .collect();
        Err(Problem::new(unknown_name(what, name, &names)))
    }

    /// The rule set that has a map, squad or faction of this name, or that this file is for.
    pub fn owner(&self, kinds: &[Kind], name: &str) -> Option<&dyn Rulebook> {
        if Path::new(name).is_file() {
            let source = Source::read(name.as_ref()).ok()?;
            return self.for_file(&source).ok();
        }
        self.all().find(|rulebook| {
            kinds
                .iter()
                .any(|&kind| rulebook.listing(kind, name).is_some())
        })
    }

    /// The rule set that a battle names, or else the one that its map and squads are for.
    pub fn for_battle(&self, spec: &BattleSpec) -> Result<&dyn Rulebook, Problem> {
        let map = spec.map.iter().map(|name| (Kind::Map, name));
        let squads = spec.squads.iter().flatten().map(|name| (Kind::Squad, name));
        let owners: Vec<_> = map
            .chain(squads)
            .filter_map(|(kind, name)| Some((kind, name, self.owner(&[kind], name)?)))
            .collect();
        let first_owner = owners.first().map(|(_, _, owner)| owner.name());
        let rulebook = self.named(spec.rules.as_deref().or(first_owner))?;

        for (kind, name, owner) in owners {
            if owner.name() != rulebook.name() && rulebook.listing(kind, name).is_none() {
                return Err(Problem::new(format!(
                    "{name} is a {} {}, and this is a {} battle",
                    owner.title(),
                    kind.word().to_lowercase(),
                    rulebook.title()
                )));
            }
        }
        Ok(rulebook)
    }

    pub fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem> {
        self.for_battle(spec)?.start(spec)
    }

    /// The map of that name or in that file, whatever rules it is for.
    pub fn map(&self, name: &str) -> Result<Arc<Map>, Problem> {
        self.find_owner("map", &[Kind::Map], name)?.map(name)
    }

    /// The map of that name or in that file, and the file. A built-in map comes as a copy with no
    /// file.
    pub fn map_to_edit(&self, name: &str) -> Result<(Arc<Map>, Option<PathBuf>), Problem> {
        let map = self.map(name)?;
        let rulebook = self.for_map(&map)?;
        let path = if Path::new(name).is_file() {
            Some(PathBuf::from(name))
        } else {
            rulebook
                .listing(Kind::Map, name)
                .and_then(|listing| listing.path)
        };
        if path.is_some() {
            return Ok((map, path));
        }

        let copy = Map::new(MapFile {
            name: format!("{} copy", map.file.name),
            ..map.file.clone()
        });
        Ok((Arc::new(copy.map_err(Problem::new)?), None))
    }

    /// What is wrong with each file that was left out of the library.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.strays
            .iter()
            .chain(self.all().flat_map(|rulebook| rulebook.problems()))
            .chain(self.sight_rules.problems())
    }

    pub fn load(&self, save: &Source) -> Result<Box<dyn Game>, Problem> {
        if save.rules() == free::NAME {
            return Ok(Box::new(Match::<FreeTable>::load(save)?));
        }
        self.for_file(save)?.load(save)
    }

    /// A table with no rules, on a map of this name or in this file.
    pub fn free_table(
        &self,
        map: &str,
        players: usize,
        seed: u64,
    ) -> Result<Box<dyn Game>, Problem> {
        let table = FreeTable::new(self.map(map)?, players);
        Ok(Box::new(Match::new(table, [Seat::Human; 2], seed)))
    }

    /// A table with no rules and no terrain, whose sides are so many inches.
    pub fn blank_table(
        sides: (f64, f64),
        players: usize,
        seed: u64,
    ) -> Result<Box<dyn Game>, Problem> {
        let file = MapFile::new("Blank table", sides, Vec::new());
        let table = FreeTable::new(Arc::new(Map::new(file).map_err(Problem::new)?), players);
        Ok(Box::new(Match::new(table, [Seat::Human; 2], seed)))
    }

    /// Checks a file of any kind, for any rule set.
    pub fn check(&self, source: &Source) -> Findings {
        let failed = |problem| Findings {
            errors: vec![problem],
            warnings: Vec::new(),
        };
        match source.kind() {
            Ok(Kind::Settings) => {
                Settings::load(source).map_or_else(failed, |_| Findings::default())
            }
            Ok(Kind::SightRule) => SightRule::load(source).map_or_else(failed, |rule| Findings {
                errors: Vec::new(),
                warnings: Vec::from_iter(rule.doubt().map(|doubt| source.blame(doubt))),
            }),
            Ok(Kind::Learned) => Learned::load(source).map_or_else(failed, |_| Findings::default()),
            Ok(Kind::Unsaved) => Unsaved::load(source).map_or_else(failed, |_| Findings::default()),
            Ok(Kind::Save) if source.rules() == free::NAME => self
                .load(source)
                .map_or_else(failed, |_| Findings::default()),
            Ok(Kind::Dispute) => {
                let judged = |dispute: Dispute| {
                    dispute
                        .situation(sight_rule)
                        .map_err(|fault| source.blame(fault))
                };
                Dispute::load(source)
                    .and_then(judged)
                    .map_or_else(failed, |_| Findings::default())
            }
            _ => self
                .for_file(source)
                .map_or_else(failed, |rulebook| rulebook.check(source)),
        }
    }

    fn for_file(&self, source: &Source) -> Result<&dyn Rulebook, Problem> {
        self.named(Some(&source.rules()))
            .map_err(|unknown| source.blame(Fault::at("rules", unknown.to_string())))
    }
}
