//! Every card and squad list in the library.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::draft::Draft;
use super::files::{Faction, FactionFile, key, put};
use super::spreadsheet;
use crate::content::{Home, Kind, Problem, Shelf, Source, unknown_name, unused_path, write_whole};
use crate::engine::{CardDraft, CardEntry, CardId, Duel, Face, Player, Roster, Spreadsheet, SquadList};
use crate::geometry::Unit;
use crate::rules::nebula::attack::odds_between;
use crate::rules::nebula::options::Size;
use crate::rules::nebula::{Card, Effect, Options, Piece, Role, Squad, show};

pub struct Cards {
    pub factions: Shelf<Faction>,
    pub lists: Vec<SquadList>,
    /// In the order of the entries.
    all: Vec<(Arc<Card>, Option<PathBuf>)>,
    /// Only the builder needs them.
    entries: OnceLock<Vec<CardEntry>>,
}

fn fresh(card: &Arc<Card>) -> Piece {
    Piece::new(Role::Unit(Player::One), card.clone())
}

pub(super) fn face(card: &Arc<Card>, unit: Unit) -> Face {
    Face {
        model: card.specimen(),
        sheet: show::sheet(&fresh(card), unit),
        tokens: card.tokens.iter().map(|token| token.name.clone()).collect(),
    }
}

impl Cards {
    /// Files of one faction add up, and a later card replaces an earlier one of its name. So the
    /// user's cards join ours, and an update leaves them alone.
    pub fn gather(files: Vec<(FactionFile, &Source)>) -> Self {
        let (mut factions, mut places): (Vec<(Faction, &Source)>, BTreeMap<_, usize>) = Default::default();
        for (file, source) in files {
            for mut card in file.cards {
                let [faction_key, _] = key(&card);
                let index = factions
                    .iter()
                    .rposition(|known| known.0.name.trim().to_lowercase() == faction_key)
                    .unwrap_or_else(|| {
                        let notes = if card.faction == file.name { file.notes.clone() } else { String::new() };
                        factions.push((Faction { name: card.faction.clone(), notes, cards: Vec::new() }, source));
                        factions.len() - 1
                    });
                let faction = &mut factions[index].0;
                card.faction.clone_from(&faction.name);
                let (place, card) =
                    (*places.entry(key(&card)).or_insert(faction.cards.len()), (Arc::new(card), source.path.clone()));
                if place < faction.cards.len() { faction.cards[place] = card } else { faction.cards.push(card) }
            }
        }
        let (all, mut shelf) = (factions.iter().flat_map(|it| it.0.cards.clone()).collect(), Shelf::new("faction"));
        factions.into_iter().for_each(|(faction, source)| shelf.add(&faction.name.clone(), source, faction));
        Self { factions: shelf, lists: Vec::new(), all, entries: OnceLock::new() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Card>> {
        self.all.iter().map(|card| &card.0)
    }

    fn faction(&self, name: &str) -> Result<Arc<Faction>, Problem> {
        self.factions.file_or_named(name, |source| {
            let FactionFile { name, notes, cards, .. } = FactionFile::load(source)?;
            Ok(Faction { name, notes, cards: cards.into_iter().map(|card| (Arc::new(card), None)).collect() })
        })
    }

    fn squad(&self, name: &str) -> Option<Result<Squad, Problem>> {
        let file = Source::read(Path::new(name)).ok().filter(|source| source.kind() == Ok(Kind::Squad));
        let wanted = name.trim().to_lowercase().replace('-', " ");
        let listed =
            || self.lists.iter().find(|list| list.name.to_lowercase().replace('-', " ") == wanted).cloned().map(Ok);
        let list = file.as_ref().map(SquadList::load).or_else(listed)?;
        Some(list.and_then(|list| Squad::resolve(&list, &self.factions).map_err(Problem::new)))
    }
}

impl Roster for Cards {
    fn entries(&self) -> &[CardEntry] {
        let entry = |(index, (card, path)): (usize, &(Arc<Card>, Option<PathBuf>))| {
            let lines = show::sheet(&fresh(card), Unit::Inches).sections.into_iter().flat_map(|section| section.1);
            let words = lines.fold(format!("{} {}", card.name, card.faction), |words, line| {
                words + " " + &line.word + " " + &line.meaning
            });
            let (faction, words) = (card.faction.clone(), words.to_lowercase());
            CardEntry {
                id: CardId(index),
                faction,
                points: card.points,
                model: card.specimen(),
                own: path.is_some(),
                words,
            }
        };
        self.entries.get_or_init(|| self.all.iter().enumerate().map(entry).collect())
    }

    fn face(&self, card: CardId, unit: Unit) -> Face {
        face(&self.all[card.0].0, unit)
    }

    fn duel(&self, attacker: CardId, target: CardId) -> Vec<Duel> {
        let [attacker, target] = [attacker, target].map(|card| fresh(&self.all[card.0].0));
        let duels = attacker.card.attacks.iter().map(|weapon| Duel {
            weapon: weapon.name.clone(),
            in_the_open: odds_between(&attacker, weapon.dice, &target, false),
            in_cover: (!weapon.is_melee() && !attacker.has(Effect::IgnoreCover))
                .then(|| odds_between(&attacker, weapon.dice, &target, true)),
        });
        duels.collect()
    }

    fn limits(&self) -> Vec<(&'static str, u16)> {
        [Size::Standard, Size::AllOutWar].map(|size| (size.title(), size.points())).into()
    }

    fn objections(&self, squad: &[CardId], limit: u16) -> Vec<String> {
        let squad = Squad { name: String::new(), cards: squad.iter().map(|card| self.all[card.0].0.clone()).collect() };
        squad
            .objections(&Options { points: limit, ..Options::default() })
            .into_iter()
            .map(|reason| format!("It {reason}."))
            .collect()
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
        Ok((name, cards.iter().map(|card| face(card, unit)).collect()))
    }

    fn edit(&self, card: CardId) -> Box<dyn CardDraft> {
        let (card, path) = &self.all[card.0];
        Box::new(Draft::of(card, path.clone()))
    }

    fn new_card(&self, faction: &str) -> Box<dyn CardDraft> {
        Box::new(Draft::new(faction))
    }

    fn read_spreadsheet(&self, source: &Source) -> Result<Spreadsheet, Problem> {
        spreadsheet::read(source)
    }

    fn write_spreadsheet(&self, faction: &str) -> Result<String, Problem> {
        spreadsheet::write(self.faction(faction)?.cards.iter().map(|card| &*card.0))
    }

    fn adopt(&self, faction: &Source, home: &Home) -> Result<(), Problem> {
        let FactionFile { name, cards, .. } = FactionFile::load(faction)?;
        let (path, keys) = (FactionFile::path_for(home, &name), cards.iter().map(key).collect::<BTreeSet<_>>());
        let replaced = self.all.iter().filter(|(card, _)| keys.contains(&key(card)));
        let files: BTreeSet<_> = replaced.filter_map(|(_, file)| file.as_ref()).collect();
        // The usual copy would be gone with the next card that is saved.
        for file in &files {
            let name = format!("{} before import", file.file_stem().unwrap_or_default().to_string_lossy());
            write_whole(&unused_path(&home.units(), &name, "bak"), Source::read(file)?.text)?;
        }
        FactionFile::change(&path, &name, |kept| cards.into_iter().for_each(|card| put(kept, card)))?;
        // An older copy in another of the user's files might otherwise win.
        let mut others = files.into_iter().filter(|file| **file != path);
        others.try_for_each(|file| {
            FactionFile::change(file, &name, |kept| kept.retain(|card| !keys.contains(&key(card))))
        })
    }

    fn discard(&self, card: CardId) -> Result<(), Problem> {
        let (card, Some(path)) = &self.all[card.0] else {
            return Err(Problem::new("only your own cards can be deleted"));
        };
        FactionFile::change(path, &card.faction, |cards| cards.retain(|other| key(other) != key(card)))
    }
}
