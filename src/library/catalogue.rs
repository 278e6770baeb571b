//! Every card and squad list of one rule set, and the [`Roster`] that they make.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::draft::Draft;
use super::factions::{Faction, FactionFile, Holding, key, put};
use super::squad::card_for;
use super::{GameCard, Squad, spreadsheet};
use crate::content::table::{Table, Workbook, Worksheet};
use crate::content::{Backup, Home, Kind, Label, Problem, Shelf, Source, name_key, unknown_name};
use crate::engine::{
    Account, CardDraft, CardEntry, CardId, CardIndex, CardSheets, CardStore, Duel, Face,
    MOST_MODELS, Outfit, Pick, Roster, SeededRng, Spreadsheet, SquadBuilding, SquadList,
};
use crate::geometry::LengthUnit;

pub struct Catalogue<C> {
    pub factions: Shelf<Faction<C>>,
    pub lists: Vec<SquadList>,
    /// Every card, in the order of `entries`, so that a [`CardId`] indexes both.
    all: Vec<Holding<C>>,
    /// Made on first use, since only the squad builder needs them.
    entries: OnceLock<Vec<CardEntry>>,
}

impl<C: GameCard> Catalogue<C> {
    /// Collects the cards of these files. Files of one faction add up, so the user's cards join the
    /// built-in ones, and an update leaves them alone.
    pub fn gather(files: Vec<(FactionFile<C>, &Source)>) -> Self {
        let mut factions: Vec<(Faction<C>, &Source)> = Vec::new();
        for (file, source) in files {
            for mut card in file.cards {
                let faction_name = card.faction();
                let known = factions
                    .iter()
                    .rposition(|(faction, _)| name_key(&faction.name) == name_key(faction_name));
                let index = known.unwrap_or_else(|| {
                    let notes = if faction_name == file.name {
                        file.notes.clone()
                    } else {
                        String::new()
                    };
                    let faction = Faction {
                        name: faction_name.into(),
                        notes,
                        holdings: Vec::new(),
                    };
                    factions.push((faction, source));
                    factions.len() - 1
                });
                let (faction, _) = &mut factions[index];
                card.faction_mut().clone_from(&faction.name);
                faction.holdings.push(Holding::new(card, source));
            }
        }

        let mut shelf = Shelf::new("faction");
        let mut all = Vec::new();
        for (mut faction, source) in factions {
            faction.settle_names();
            all.extend(faction.holdings.iter().cloned());
            let name = faction.name.clone();
            shelf.add(&name, Label::plain(&name), source, faction);
        }
        Self {
            factions: shelf,
            lists: Vec::new(),
            all,
            entries: OnceLock::new(),
        }
    }

    /// Makes each pick name its card by the card's label. A built-in squad always means built-in
    /// cards.
    pub fn label_picks(&self, list: &mut SquadList) {
        let is_built_in = list.path.is_none();
        for pick in &mut list.units {
            let faction_name = pick.faction.as_ref().unwrap_or(&list.faction);
            let Ok(faction) = self.factions.named(faction_name) else {
                continue;
            };
            let built_in = faction.find_built_in(&pick.card).filter(|_| is_built_in);
            if let Some(holding) = built_in.or(faction.find(&pick.card))
                && name_key(&holding.label.text) != name_key(&pick.card)
            {
                pick.card.clone_from(&holding.label.text);
            }
        }
    }

    pub fn holdings(&self) -> &[Holding<C>] {
        &self.all
    }

    /// Finds a faction by its name or its path.
    fn faction(&self, name: &str) -> Result<Arc<Faction<C>>, Problem> {
        self.factions.file_or_named(name, |source| {
            let FactionFile {
                name, notes, cards, ..
            } = FactionFile::load(source)?;
            let holdings = cards
                .into_iter()
                .map(|card| Holding::new(card, source))
                .collect();
            Ok(Faction {
                name,
                notes,
                holdings,
            })
        })
    }

    /// The card that an id stands for.
    fn holding(&self, CardId(index): CardId) -> &Holding<C> {
        &self.all[index]
    }

    /// Finds a squad by its name or its path. Returns `None` if there is no such squad.
    fn squad(&self, name: &str) -> Option<Result<Squad<C>, Problem>> {
        let file = Source::read(Path::new(name))
            .ok()
            .filter(|source| source.kind() == Ok(Kind::Squad));
        let wanted = name.trim().to_lowercase().replace('-', " ");
        let listed = || {
            self.lists
                .iter()
                .find(|list| list.name.to_lowercase().replace('-', " ") == wanted)
                .cloned()
                .map(Ok)
        };
        let list = file.as_ref().map(SquadList::load).or_else(listed)?;
        Some(list.and_then(|list| Squad::resolve(&list, &self.factions).map_err(Problem::new)))
    }
}

impl<C: GameCard> Roster for Catalogue<C> {}

impl<C: GameCard> CardIndex for Catalogue<C> {
    fn entries(&self) -> &[CardEntry] {
        let entry = |(index, holding): (usize, &Holding<C>)| {
            let Face {
                mut model, sheet, ..
            } = holding.card.face(LengthUnit::Inches);
            let faction = holding.card.faction();
            model.name.clone_from(&holding.label.text);
            let mut words = format!("{} {faction}", model.name);
            for line in sheet.sections.into_iter().flat_map(|(_, lines)| lines) {
                words += &format!(" {} {}", line.word, line.meaning);
            }
            CardEntry {
                id: CardId(index),
                faction: faction.into(),
                points: holding.card.points(),
                tag: holding.card.tag(),
                model,
                own: holding.path.is_some(),
                label: holding.label.clone(),
                words: words.to_lowercase(),
            }
        };
        self.entries
            .get_or_init(|| self.all.iter().enumerate().map(entry).collect())
    }

    fn face(&self, card: CardId, unit: LengthUnit) -> Face {
        self.holding(card).card.face(unit)
    }

    fn duel(&self, attacker: CardId, target: CardId) -> Vec<Duel> {
        self.holding(attacker).card.duel(&self.holding(target).card)
    }

    fn cards_of(&self, name: &str, unit: LengthUnit) -> Result<(String, Vec<Face>), Problem> {
        let (name, cards) = match (self.squad(name).transpose()?, self.faction(name)) {
            (Some(squad), _) => (squad.name, squad.cards),
            (None, Ok(faction)) => (faction.name.clone(), faction.cards().cloned().collect()),
            (None, Err(problem)) if Path::new(name).is_file() => return Err(problem),
            (None, Err(_)) => {
                let squads = self.lists.iter().map(|list| list.name.as_str());
                let factions = self
                    .factions
                    .entries()
                    .iter()
                    .map(|entry| entry.label.text.as_str());
                let names: Vec<&str> = squads.chain(factions).collect();
                return Err(Problem::new(unknown_name("squad or faction", name, &names)));
            }
        };
        Ok((name, cards.iter().map(|card| card.face(unit)).collect()))
    }
}

impl<C: GameCard> SquadBuilding for Catalogue<C> {
    fn limits(&self) -> Vec<(&'static str, u16)> {
        C::limits()
    }

    fn accounts(&self, squad: &SquadList, limit: u16) -> Vec<Account> {
        C::accounts(&Squad::remains(squad, &self.factions), limit)
    }

    fn outfit(&self, squad: &SquadList, pick: &Pick) -> Outfit {
        card_for(squad, pick, &self.factions)
            .map(|card| card.outfit())
            .unwrap_or_default()
    }

    fn faces(&self, squad: &SquadList, unit: LengthUnit) -> Vec<Face> {
        Squad::remains(squad, &self.factions)
            .cards
            .iter()
            .map(|card| card.face(unit))
            .collect()
    }

    fn objections(&self, squad: &SquadList, limit: u16) -> Vec<String> {
        let reasons = C::objections(&Squad::remains(squad, &self.factions), limit);
        let fitted = squad.units.iter().filter(|pick| !pick.with.is_empty());
        let faults = fitted
            .filter_map(|pick| card_for(squad, pick, &self.factions).err())
            .map(|fault| fault.cause);
        reasons
            .into_iter()
            .map(|reason| format!("It {reason}."))
            .chain(faults)
            .collect()
    }

    fn fill(&self, list: &mut SquadList, faction: &str, limit: u16, rng: &mut SeededRng) {
        const TRIES: usize = 30;
        let faction = if list.units.is_empty() {
            faction
        } else {
            &list.faction
        };
        let attempt = |_| {
            let mut squad = Squad::remains(list, &self.factions);
            let mut picked = Vec::new();
            while squad.cards.len() < MOST_MODELS {
                let fits = |holding: &Holding<C>| {
                    !holding.label.displaced && holding.card.fits(&squad, faction, limit)
                };
                let fitting = (0..self.all.len()).filter(|&index| fits(&self.all[index]));
                let Some(&index) = rng.pick(&fitting.collect::<Vec<_>>()) else {
                    break;
                };
                squad.cards.push(self.all[index].card.clone());
                picked.push(index);
            }
            // The fewest objections win, and then the most points.
            let rank = (C::objections(&squad, limit).len(), Reverse(squad.points()));
            (rank, picked)
        };

        let Some((_, best)) = (0..TRIES).map(attempt).min_by_key(|&(rank, _)| rank) else {
            return;
        };
        for index in best {
            list.add(&self.entries()[index], 1);
        }
    }

    fn squads(&self) -> &[SquadList] {
        &self.lists
    }
}

impl<C: GameCard> CardStore for Catalogue<C> {
    fn edit(&self, card: CardId) -> Box<dyn CardDraft> {
        Box::new(Draft::of(self.holding(card)))
    }

    fn new_card(&self, faction: &str) -> Box<dyn CardDraft> {
        Box::new(Draft::<C>::new(faction))
    }

    fn adopt(&self, faction: &Source, home: &Home) -> Result<Vec<Backup>, Problem> {
        let FactionFile { name, cards, .. } = FactionFile::<C>::load(faction)?;
        let path = FactionFile::<C>::path_for(home, &name);
        let keys: BTreeSet<_> = cards.iter().map(key).collect();
        let mut backups = Vec::new();
        backups.extend(FactionFile::<C>::change(&path, &name, |kept| {
            for card in cards {
                put(kept, card);
            }
        })?);

        // An older copy in another of the user's files might otherwise stand in for the new one.
        let replaced = self
            .all
            .iter()
            .filter(|holding| keys.contains(&key(&*holding.card)));
        let other_files: BTreeSet<_> = replaced
            .filter_map(|holding| holding.path.as_ref())
            .collect();
        for file in other_files.into_iter().filter(|file| **file != path) {
            let drop_replaced = |kept: &mut Vec<C>| kept.retain(|card| !keys.contains(&key(card)));
            backups.extend(FactionFile::change(file, &name, drop_replaced)?);
        }
        Ok(backups)
    }

    fn discard(&self, card: CardId) -> Result<Option<Backup>, Problem> {
        let Holding {
            card,
            path: Some(path),
            ..
        } = self.holding(card)
        else {
            return Err(Problem::new("only your own cards can be deleted"));
        };
        FactionFile::<C>::change(path, card.faction(), |cards| {
            cards.retain(|other| key(other) != key(&**card))
        })
    }
}

impl<C: GameCard> CardSheets for Catalogue<C> {
    fn fit(&self, worksheet: &Worksheet) -> Option<isize> {
        spreadsheet::fit::<C>(worksheet)
    }

    fn read_spreadsheet(&self, workbook: &Workbook) -> Result<Spreadsheet, Problem> {
        spreadsheet::read::<C>(workbook)
    }

    fn write_spreadsheet(&self, faction: &str) -> Result<Table, Problem> {
        Ok(spreadsheet::write(
            self.faction(faction)?.cards().map(|card| &**card),
        ))
    }
}
