//! Every card and squad list in the library.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::draft::Draft;
use super::factions::{Faction, FactionFile, key, put};
use super::squad::card_for;
use super::{Design, Squad};
use crate::content::{Home, Kind, Problem, Shelf, Source, unknown_name, unused_path, write_whole};
use crate::engine::{
    Account, CardDraft, CardEntry, CardId, Chance, Duel, Face, MOST_MODELS, Outfit, Pick, Roster, Spreadsheet,
    SquadList,
};
use crate::geometry::Unit;

pub struct Catalogue<C> {
    pub factions: Shelf<Faction<C>>,
    pub lists: Vec<SquadList>,
    /// In the order of the entries.
    all: Vec<(Arc<C>, Option<PathBuf>)>,
    /// Only the builder needs them.
    entries: OnceLock<Vec<CardEntry>>,
}

impl<C: Design> Catalogue<C> {
    /// Files of one faction add up, and a later card replaces an earlier one of its name. So the
    /// user's cards join ours, and an update leaves them alone.
    pub fn gather(files: Vec<(FactionFile<C>, &Source)>) -> Self {
        let (mut factions, mut places): (Vec<(Faction<C>, &Source)>, BTreeMap<_, usize>) = Default::default();
        for (file, source) in files {
            for mut card in file.cards {
                let [faction_key, _] = key(&card);
                let index = factions
                    .iter()
                    .rposition(|known| known.0.name.trim().to_lowercase() == faction_key)
                    .unwrap_or_else(|| {
                        let notes = if card.names()[0] == file.name { file.notes.clone() } else { String::new() };
                        factions.push((Faction { name: card.names()[0].into(), notes, cards: Vec::new() }, source));
                        factions.len() - 1
                    });
                let faction = &mut factions[index].0;
                card.names_mut()[0].clone_from(&faction.name);
                let (place, card) =
                    (*places.entry(key(&card)).or_insert(faction.cards.len()), (Arc::new(card), source.path.clone()));
                if place < faction.cards.len() { faction.cards[place] = card } else { faction.cards.push(card) }
            }
        }
        let (all, mut shelf) = (factions.iter().flat_map(|it| it.0.cards.clone()).collect(), Shelf::new("faction"));
        factions.into_iter().for_each(|(faction, source)| shelf.add(&faction.name.clone(), source, faction));
        Self { factions: shelf, lists: Vec::new(), all, entries: OnceLock::new() }
    }

    fn faction(&self, name: &str) -> Result<Arc<Faction<C>>, Problem> {
        self.factions.file_or_named(name, |source| {
            let FactionFile { name, notes, cards, .. } = FactionFile::load(source)?;
            Ok(Faction { name, notes, cards: cards.into_iter().map(|card| (Arc::new(card), None)).collect() })
        })
    }

    fn squad(&self, name: &str) -> Option<Result<Squad<C>, Problem>> {
        let file = Source::read(Path::new(name)).ok().filter(|source| source.kind() == Ok(Kind::Squad));
        let wanted = name.trim().to_lowercase().replace('-', " ");
        let listed =
            || self.lists.iter().find(|list| list.name.to_lowercase().replace('-', " ") == wanted).cloned().map(Ok);
        let list = file.as_ref().map(SquadList::load).or_else(listed)?;
        Some(list.and_then(|list| Squad::resolve(&list, &self.factions).map_err(Problem::new)))
    }
}

impl<C: Design> Roster for Catalogue<C> {
    fn entries(&self) -> &[CardEntry] {
        let entry = |(index, (card, path)): (usize, &(Arc<C>, Option<PathBuf>))| {
            let (Face { model, sheet, .. }, [faction, name]) = (card.face(Unit::Inches), card.names());
            let lines = sheet.sections.into_iter().flat_map(|section| section.1);
            let words =
                lines.fold(format!("{name} {faction}"), |words, line| words + " " + &line.word + " " + &line.meaning);
            let (faction, words, own) = (faction.into(), words.to_lowercase(), path.is_some());
            CardEntry { id: CardId(index), faction, points: card.points(), tag: card.tag(), model, own, words }
        };
        self.entries.get_or_init(|| self.all.iter().enumerate().map(entry).collect())
    }

    fn face(&self, card: CardId, unit: Unit) -> Face {
        self.all[card.0].0.face(unit)
    }

    fn duel(&self, attacker: CardId, target: CardId) -> Vec<Duel> {
        self.all[attacker.0].0.duel(&self.all[target.0].0)
    }

    fn limits(&self) -> Vec<(&'static str, u16)> {
        C::limits()
    }

    fn accounts(&self, squad: &SquadList, limit: u16) -> Vec<Account> {
        C::accounts(&Squad::remains(squad, &self.factions), limit)
    }

    fn outfit(&self, squad: &SquadList, pick: &Pick) -> Outfit {
        card_for(squad, pick, &self.factions).map(|card| card.outfit()).unwrap_or_default()
    }

    fn faces(&self, squad: &SquadList, unit: Unit) -> Vec<Face> {
        Squad::remains(squad, &self.factions).cards.iter().map(|card| card.face(unit)).collect()
    }

    fn objections(&self, squad: &SquadList, limit: u16) -> Vec<String> {
        let reasons = C::objections(&Squad::remains(squad, &self.factions), limit);
        let fitted = squad.units.iter().filter(|pick| !pick.with.is_empty());
        let faults = fitted.filter_map(|pick| card_for(squad, pick, &self.factions).err()).map(|fault| fault.cause);
        reasons.into_iter().map(|reason| format!("It {reason}.")).chain(faults).collect()
    }

    fn fill(&self, list: &mut SquadList, faction: &str, limit: u16, chance: &mut Chance) {
        const TRIES: usize = 30;
        let faction = if list.units.is_empty() { faction } else { &list.faction };
        let attempt = |_| {
            let (mut squad, mut picked) = (Squad::remains(list, &self.factions), Vec::new());
            while squad.cards.len() < MOST_MODELS {
                let fitting = (0..self.all.len()).filter(|&index| self.all[index].0.fits(&squad, faction, limit));
                let Some(&index) = chance.pick(&fitting.collect::<Vec<_>>()) else { break };
                squad.cards.push(self.all[index].0.clone());
                picked.push(index);
            }
            ((C::objections(&squad, limit).len(), Reverse(squad.points())), picked)
        };
        let best = (0..TRIES).map(attempt).min_by_key(|attempt| attempt.0);
        best.into_iter().flat_map(|best| best.1).for_each(|index| list.add(&self.entries()[index], 1));
    }

    fn squads(&self) -> &[SquadList] {
        &self.lists
    }

    fn cards_of(&self, name: &str, unit: Unit) -> Result<(String, Vec<Face>), Problem> {
        let (name, cards) = match (self.squad(name).transpose()?, self.faction(name)) {
            (Some(squad), _) => (squad.name, squad.cards),
            (None, Ok(faction)) => (faction.name.clone(), faction.cards.iter().map(|card| card.0.clone()).collect()),
            (None, Err(problem)) if Path::new(name).is_file() => return Err(problem),
            (None, Err(_)) => {
                let names = self
                    .lists
                    .iter()
                    .map(|list| &list.name[..])
                    .chain(self.factions.entries().iter().map(|it| &it.name[..]));
                return Err(Problem::new(unknown_name("squad or faction", name, &names.collect::<Vec<_>>())));
            }
        };
        Ok((name, cards.iter().map(|card| card.face(unit)).collect()))
    }

    fn edit(&self, card: CardId) -> Box<dyn CardDraft> {
        let (card, path) = &self.all[card.0];
        Box::new(Draft::of(&**card, path.clone()))
    }

    fn new_card(&self, faction: &str) -> Box<dyn CardDraft> {
        Box::new(Draft::<C>::new(faction))
    }

    fn read_spreadsheet(&self, source: &Source) -> Result<Spreadsheet, Problem> {
        C::read_spreadsheet(source)
    }

    fn write_spreadsheet(&self, faction: &str) -> Result<String, Problem> {
        C::write_spreadsheet(&self.faction(faction)?.cards.iter().map(|card| &*card.0).collect::<Vec<_>>())
    }

    fn adopt(&self, faction: &Source, home: &Home) -> Result<(), Problem> {
        let FactionFile { name, cards, .. } = FactionFile::<C>::load(faction)?;
        let (path, keys) = (FactionFile::<C>::path_for(home, &name), cards.iter().map(key).collect::<BTreeSet<_>>());
        let replaced = self.all.iter().filter(|(card, _)| keys.contains(&key(&**card)));
        let files: BTreeSet<_> = replaced.filter_map(|(_, file)| file.as_ref()).collect();
        // The usual copy would be gone with the next card that is saved.
        for file in &files {
            let name = format!("{} before import", file.file_stem().unwrap_or_default().to_string_lossy());
            write_whole(&unused_path(&home.units(), &name, "bak"), Source::read(file)?.text)?;
        }
        FactionFile::<C>::change(&path, &name, |kept| cards.into_iter().for_each(|card| put(kept, card)))?;
        // An older copy in another of the user's files might otherwise win.
        let mut others = files.into_iter().filter(|file| **file != path);
        others.try_for_each(|file| {
            FactionFile::<C>::change(file, &name, |kept| kept.retain(|card| !keys.contains(&key(card))))
        })
    }

    fn discard(&self, card: CardId) -> Result<(), Problem> {
        let (card, Some(path)) = &self.all[card.0] else {
            return Err(Problem::new("only your own cards can be deleted"));
        };
        FactionFile::<C>::change(path, card.names()[0], |cards| cards.retain(|other| key(other) != key(&**card)))
    }
}
