//! The squad builder and the card editor: what is being worked on, and its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CameraMove, NOTICE_TIME, Screen, Shell};
use crate::content::{
    Backup, Map, MapFile, Problem, SPREADSHEET_EXTENSIONS, delete_keeping, store, unused_path,
};
use crate::engine::{
    CardDraft, CardEntry, Face, PieceId, PieceTemplate, PieceView, Player, Roster, Rulebook,
    SquadList, Tone, View, counted,
};
use crate::geometry::sight::SightSettings;
use crate::geometry::{LengthUnit, Point};
use crate::import::{Art, has_extension};
use crate::print::{self, Paper, unit_cards};
use crate::rules::Rulebooks;

#[derive(Clone, Debug)]
pub enum BuilderAct {
    SaveSquad,
    DeleteSquad,
    /// With `next`, goes on to a new card of the same faction.
    SaveCard {
        next: bool,
    },
    DeleteCard,
    Picture(PathBuf),
    Miniature(PathBuf),
    Import(PathBuf),
    /// Exports this faction, or else the squad.
    Export {
        path: PathBuf,
        faction: Option<String>,
        paper: Paper,
    },
}

/// A card by its faction and name, which outlast a change to the library.
pub type CardName = (String, String);

pub struct Builder {
    /// The rule set that all the rest is for.
    rules: &'static str,
    pub squad: SquadList,
    /// The squad as it was opened or last saved.
    pub saved: SquadList,
    /// A squad that is to be opened, once unsaved changes are settled.
    pub waiting: Option<SquadList>,
    pub limit: u16,
    /// The entry of the squad whose fittings are on show. The first is 1.
    pub fitting: Option<usize>,
    pub query: String,
    pub faction: Option<String>,
    /// The attacker and the target that are compared.
    pub compared: [Option<CardName>; 2],
    /// Text for a squad, while it is being pasted.
    pub pasted: Option<String>,
    pub paper: Paper,
    /// The card that is being edited. While there is one, the card editor is open.
    pub draft: Option<Box<dyn CardDraft>>,
    /// The models on show, and their table.
    parade: Option<(Vec<PieceTemplate>, View)>,
}

impl Builder {
    fn new(rulebook: &dyn Rulebook) -> Self {
        let roster = rulebook.roster();
        let squad = SquadList::new(rulebook.name());
        let name = |card: &CardEntry| (card.faction.clone(), card.model.name.clone());
        let models = || {
            roster
                .entries()
                .iter()
                .filter(|card| card.model.figure.is_model())
        };
        let compared = [models().next().map(name), models().next_back().map(name)];
        let limit = roster.limits().first().map_or(100, |&(_, points)| points);
        Self {
            rules: rulebook.name(),
            saved: squad.clone(),
            squad,
            waiting: None,
            limit,
            fitting: None,
            query: String::new(),
            faction: None,
            compared,
            pasted: None,
            paper: Paper::default(),
            draft: None,
            parade: None,
        }
    }

    pub fn rulebook<'a>(&self, rulebooks: &'a Rulebooks) -> &'a dyn Rulebook {
        rulebooks
            .named(Some(self.rules))
            .expect("a builder is only ever made for one of the rule sets")
    }

    pub fn is_unsaved(&self) -> bool {
        self.squad != self.saved && !self.squad.units.is_empty()
    }

    /// Opens a squad. If that would drop any changes, the squad waits while the user is asked.
    pub fn open(&mut self, squad: SquadList, roster: &dyn Roster) {
        if self.is_unsaved() {
            self.waiting = Some(squad);
            return;
        }
        let fitting = roster
            .limits()
            .into_iter()
            .map(|(_, points)| points)
            .min_by_key(|&limit| roster.objections(&squad, limit).len());
        // A limit that is none of the usual ones was typed, and stays.
        let is_usual = roster
            .limits()
            .iter()
            .any(|&(_, limit)| limit == self.limit);
        self.limit = fitting
            .filter(|_| is_usual && !squad.units.is_empty())
            .unwrap_or(self.limit);
        let stored = roster.squads().contains(&squad);
        self.saved = squad.clone();
        self.squad = squad;
        if !stored {
            self.saved.units.clear();
        }
    }

    /// Goes over to a faction's cards, unless they are another rule set's and that would drop some
    /// work.
    fn look_at(&mut self, rulebook: &dyn Rulebook, faction: Option<&str>) {
        if rulebook.name() != self.rules {
            if self.is_unsaved() || self.draft.is_some() {
                return;
            }
            *self = Self::new(rulebook);
        }
        self.faction = faction.map(Into::into);
    }

    /// Why the card that is being edited cannot be saved yet.
    pub fn card_fault(&self, roster: &dyn Roster) -> Option<String> {
        let draft = self.draft.as_ref()?;
        let name = draft.face(LengthUnit::Inches).model.name;
        let taken = roster
            .find(draft.faction(), &name)
            .filter(|_| !draft.replaces(draft.faction(), &name));
        draft.fault().or(taken.map(|card| {
            format!(
                "{} already has a card named {}",
                card.faction, card.model.name
            )
        }))
    }

    /// The card that the draft began as, if that is the user's own.
    pub fn own_original<'a>(&self, roster: &'a dyn Roster) -> Option<&'a CardEntry> {
        let draft = self.draft.as_ref()?;
        roster
            .entries()
            .iter()
            .find(|card| card.own && draft.replaces(&card.faction, &card.model.name))
    }

    pub(super) fn view(&self) -> Option<&View> {
        self.parade.as_ref().map(|(_, view)| view)
    }

    pub(super) fn update(&mut self, rulebooks: &Rulebooks) {
        // Opening a new squad of another rule set switches the builder to that rule set.
        if let Some(other) = rulebooks
            .all()
            .find(|rulebook| rulebook.name() == self.squad.rules && rulebook.name() != self.rules)
        {
            *self = Self::new(other);
        }
        let roster = self.rulebook(rulebooks).roster();
        let models = match &self.draft {
            Some(draft) => vec![PieceTemplate {
                name: String::new(),
                ..draft.face(LengthUnit::Inches).model
            }],
            None => self.squad.miniatures(roster),
        };
        if self
            .parade
            .as_ref()
            .is_none_or(|(shown, _)| *shown != models)
        {
            self.parade = parade(&models, self.draft.is_some()).map(|view| (models, view));
        }
    }
}

/// Models in rows, on a table that just holds them.
fn parade(models: &[PieceTemplate], alone: bool) -> Option<View> {
    let cell = models
        .iter()
        .map(|model| model.base.as_inches())
        .fold(1.0, f64::max)
        + 0.4;
    let across = if alone {
        1.0
    } else {
        (models.len() as f64 * 4.0).sqrt().ceil().max(5.0)
    };
    let rows = (models.len() as f64 / across).ceil().max(1.0);
    let margin = models
        .iter()
        .map(|model| model.height.as_inches())
        .fold(1.25, f64::max)
        / 2.0;
    let width = (across * cell + 2.0 * margin).min(200.0);
    let depth = (rows * cell + 2.0 * margin).min(200.0);
    let map = Map::new(MapFile::new("Parade", (width, depth), Vec::new())).ok()?;

    let pieces = (0..).zip(models).map(|(index, model)| {
        let [x, y] = [
            f64::from(index) % across,
            (f64::from(index) / across).floor(),
        ]
        .map(|place| margin + (place + 0.5) * cell);
        PieceView {
            colours: Some(Player::One),
            ..PieceView::of(PieceId(index), model, Point::inches(x, y, 0.0))
        }
    });
    Some(View::of_table(
        Arc::new(map),
        pieces.collect(),
        Vec::new(),
        SightSettings::default(),
    ))
}

impl Shell {
    pub(super) fn open_builder(&mut self) {
        self.dialog = None;
        self.builder
            .get_or_insert_with(|| Box::new(Builder::new(self.rulebooks.main())));
        if !matches!(self.screen, Screen::Builder) {
            self.show(Screen::Builder);
            self.table.camera.push(CameraMove::Parade);
        }
    }

    pub(super) fn act_in_builder(&mut self, act: BuilderAct) -> Result<(), Problem> {
        self.open_builder();
        let Some(builder) = &mut self.builder else {
            return Ok(());
        };
        let roster = builder.rulebook(&self.rulebooks).roster();
        let art = Art(&self.home);
        let mut backups = Vec::new();
        let said = match act {
            BuilderAct::SaveSquad => {
                let squad = &mut builder.squad;
                squad.name = squad.name.trim().into();
                let name_is_taken = roster.squads().iter().any(|other| {
                    other.name.to_lowercase() == squad.name.to_lowercase()
                        && (other.path.is_none() || other.path != squad.path)
                });
                if name_is_taken {
                    builder.waiting = None;
                    return Err(Problem::new(format!(
                        "There is already a squad named “{}”. Give this one another name.",
                        squad.name
                    )));
                }
                let path = squad.path.clone().unwrap_or_else(|| {
                    unused_path(&self.home.units().join("squads"), &squad.name, "ron")
                });
                let text = squad.to_ron().inspect_err(|_| builder.waiting = None)?;
                backups.extend(store(&path, text)?);
                squad.path = Some(path);
                builder.saved = squad.clone();
                let said = format!("“{}” is saved, and is under New battle.", squad.name);
                if let Some(next) = builder.waiting.take() {
                    builder.open(next, roster);
                }
                said
            }
            BuilderAct::DeleteSquad => {
                let Some(path) = builder.squad.path.clone() else {
                    return Ok(());
                };
                backups.push(delete_keeping(&path)?);
                builder.squad = SquadList::new(builder.rules);
                builder.saved = builder.squad.clone();
                "The squad is deleted.".into()
            }
            BuilderAct::SaveCard { next } => {
                if let Some(fault) = builder.card_fault(roster) {
                    return Err(Problem::new(fault));
                }
                let Some(draft) = &builder.draft else {
                    return Ok(());
                };
                backups.extend(draft.save(&self.home)?);
                let faction = draft.faction().trim().to_owned();
                let name = draft.face(LengthUnit::Inches).model.name;
                if let Some(old) = builder.own_original(roster) {
                    for mut squad in roster.squads().iter().cloned() {
                        let renamed = squad.rename(old, (&faction, &name));
                        if renamed && let Some(path) = &squad.path {
                            backups.extend(store(path, squad.to_ron()?)?);
                        }
                    }
                    builder.squad.rename(old, (&faction, &name));
                    builder.saved.rename(old, (&faction, &name));
                }
                builder.draft = next.then(|| roster.new_card(&faction));
                builder.query = String::new();
                builder.faction = Some(faction.clone());
                builder.compared[0] = Some((faction, name.clone()));
                format!("“{name}” is saved.")
            }
            BuilderAct::DeleteCard => {
                let Some(card) = builder.own_original(roster) else {
                    return Ok(());
                };
                backups.extend(roster.discard(card.id)?);
                builder.draft = None;
                format!("“{}” is deleted.", card.model.name)
            }
            BuilderAct::Picture(path) => {
                if let Some(draft) = &mut builder.draft {
                    let [picture, _] = draft.art();
                    *picture = Some(art.add_picture(&path)?);
                }
                return Ok(());
            }
            BuilderAct::Miniature(path) => {
                if let Some(draft) = &mut builder.draft {
                    let [_, miniature] = draft.art();
                    *miniature = Some(art.add_miniature(&path)?);
                }
                return Ok(());
            }
            BuilderAct::Import(path) => {
                let (rulebook, sheet) = self
                    .rulebooks
                    .read_spreadsheet(&path, builder.rulebook(&self.rulebooks))?;
                let roster = rulebook.roster();
                backups = roster.adopt(&sheet.faction, &self.home)?;
                let faction = sheet
                    .cards
                    .first()
                    .and_then(|card| card["faction"].as_str());
                builder.look_at(rulebook, faction);
                let count = counted(sheet.cards.len(), "card is", "cards are");
                let said = format!("{count} imported into {}.", rulebook.title());
                let own = |card: &&serde_json::Value| {
                    roster
                        .find(card["faction"].as_str()?, card["name"].as_str()?)
                        .filter(|entry| entry.own)
                };
                let replaced = sheet
                    .cards
                    .iter()
                    .filter(|card| own(card).is_some())
                    .count();
                if replaced > 0 {
                    let kept: Vec<String> = backups
                        .drain(..)
                        .map(|backup| format!(" {backup}"))
                        .collect();
                    let said = format!("{replaced} of your cards are replaced.{}", kept.join("."));
                    self.notify(said, Tone::Caution, None);
                }
                for warning in &sheet.warnings {
                    self.notify(warning.to_string(), Tone::Caution, None);
                }
                said
            }
            BuilderAct::Export {
                path,
                faction,
                paper,
            } => {
                let faction = faction.as_deref();
                let unit = self.settings.unit;
                let backup = export(&path, faction, &builder.squad, roster, unit, paper, &art)?;
                backups.extend(backup);
                format!("Saved as {}", path.display())
            }
        };
        self.reopen_library();
        self.succeed(said, NOTICE_TIME);
        self.tell_of_backups(backups);
        Ok(())
    }
}

fn export(
    path: &Path,
    faction: Option<&str>,
    squad: &SquadList,
    roster: &dyn Roster,
    unit: LengthUnit,
    paper: Paper,
    art: &Art,
) -> Result<Option<Backup>, Problem> {
    let (title, faces): (String, Vec<Face>) = match faction {
        Some(faction) if has_extension(path, &SPREADSHEET_EXTENSIONS) => {
            return store(path, roster.write_spreadsheet(faction)?.to_file(path)?);
        }
        Some(faction) => (
            faction.into(),
            roster
                .entries()
                .iter()
                .filter(|card| card.faction == faction && !card.label.displaced)
                .map(|card| roster.face(card.id, unit))
                .collect(),
        ),
        None => (squad.name.clone(), roster.faces(squad, unit)),
    };
    print::write(path, &title, unit_cards(&faces, art, paper))
}
