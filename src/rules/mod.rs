//! The rule sets, and the one list of them. Nothing outside this module asks which is being played.

mod free;
pub mod nebula;

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::{Fault, Kind, Library, Map, MapFile, Problem, Settings, Source, unknown_name};
use crate::dispute::Dispute;
use crate::editor::Unsaved;
use crate::engine::{Findings, Game, Match, Rulebook, Seat};
use free::FreeTable;

/// Every rule set, each with its share of the library.
pub struct Rulebooks {
    books: Vec<Box<dyn Rulebook>>,
    /// Files that belong to no rule set, or cannot be read at all.
    strays: Vec<Problem>,
}

impl Rulebooks {
    pub fn open(library: &Library) -> Self {
        let shelved = |name: &'static str| library.sources.iter().filter(move |source| rules_of(source) == name);
        let books: Vec<Box<dyn Rulebook>> = vec![Box::new(nebula::Book::open(shelved(nebula::NAME)))];
        let mut all = Self { books, strays: library.problems.clone() };
        let strays: Vec<_> = library.sources.iter().filter_map(|source| all.for_file(source).err()).collect();
        all.strays.extend(strays);
        all
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn Rulebook> {
        self.books.iter().map(AsRef::as_ref)
    }

    /// The one that is played unless another is named.
    pub fn main(&self) -> &dyn Rulebook {
        self.books[0].as_ref()
    }

    pub fn named(&self, name: Option<&str>) -> Result<&dyn Rulebook, Problem> {
        let Some(name) = name else { return Ok(self.main()) };
        self.all().find(|book| book.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = self.all().map(Rulebook::name).collect();
            Problem::new(unknown_name("rule set", name, &names))
        })
    }

    /// The one that a map is for.
    pub fn for_map(&self, map: &Map) -> &dyn Rulebook {
        self.named(Some(&map.file.rules)).unwrap_or(self.main())
    }

    /// The map of that name or in that file, and the file. One of ours comes as a copy with no file.
    pub fn map_to_edit(&self, name: &str) -> Result<(Arc<Map>, Option<PathBuf>), Problem> {
        let map = self.main().map(name)?;
        let listed =
            || self.main().list(Kind::Map, None).into_iter().find(|listing| listing.name == map.file.name)?.path;
        match Some(PathBuf::from(name)).filter(|path| path.is_file()).or_else(listed) {
            Some(path) => Ok((map, Some(path))),
            None => {
                let copy = Map::new(MapFile { name: format!("{} copy", map.file.name), ..map.file.clone() });
                Ok((Arc::new(copy.map_err(Problem::new)?), None))
            }
        }
    }

    /// Why each file that was left out of the library was.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.strays.iter().chain(self.all().flat_map(Rulebook::problems))
    }

    pub fn load(&self, save: &Source) -> Result<Box<dyn Game>, Problem> {
        if rules_of(save) == free::NAME {
            return Ok(Box::new(Match::<FreeTable>::load(save)?));
        }
        self.for_file(save)?.load(save)
    }

    /// A table with no rules, on a map of this name or in this file.
    pub fn free_table(&self, map: &str, seed: u64) -> Result<Box<dyn Game>, Problem> {
        Ok(Box::new(Match::new(FreeTable::new(self.main().map(map)?), [Seat::Human; 2], seed)))
    }

    pub fn check(&self, source: &Source) -> Findings {
        let failed = |problem| Findings { errors: vec![problem], warnings: Vec::new() };
        match source.kind() {
            Ok(Kind::Settings) => Settings::load(source).map_or_else(failed, |_| Findings::default()),
            Ok(Kind::Unsaved) => Unsaved::load(source).map_or_else(failed, |_| Findings::default()),
            Ok(Kind::Save) if rules_of(source) == free::NAME => {
                self.load(source).map_or_else(failed, |_| Findings::default())
            }
            Ok(Kind::Dispute) => Dispute::load(source).map_or_else(failed, |_| Findings::default()),
            _ => self.for_file(source).map_or_else(failed, |book| book.check(source)),
        }
    }

    fn for_file(&self, source: &Source) -> Result<&dyn Rulebook, Problem> {
        self.named(Some(&rules_of(source))).map_err(|unknown| source.blame(Fault::at("rules", unknown.to_string())))
    }
}

fn rules_of(source: &Source) -> String {
    source.rules().filter(|name| !name.is_empty()).unwrap_or(nebula::NAME).to_lowercase()
}
