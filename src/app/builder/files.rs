//! Everything in the builder that reads or writes a file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::create;
use super::state::Builder;
use crate::app::figures::MiniatureImport;
use crate::app::frame::{Awake, FrameSet, GoTo, RequestSet, Requests, Screen, close_dialog};
use crate::app::notices::{Notice, report_backups, report_failure, report_missing};
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::content::{
    Backup, Home, Problem, SPREADSHEET_EXTENSIONS, delete_keeping, store, unused_path,
};
use crate::engine::figure::OwnMiniature;
use crate::engine::{Face, Roster, SquadList, Tone, counted};
use crate::geometry::LengthUnit;
use crate::import::{Art, has_extension};
use crate::print::{self, Paper, unit_sheets};
use crate::rules::Rulebooks;

/// Any of these also brings the builder up, if another screen is showing.
#[derive(Message, Clone, Debug)]
pub enum BuilderRequest {
    SaveSquad,
    DeleteSquad,
    /// With `next`, goes on to a new card of the same faction.
    SaveCard {
        next: bool,
    },
    DeleteCard,
    Picture(PathBuf),
    /// A mesh, or a picture to make a standee of.
    Miniature(PathBuf),
    Import(PathBuf),
    /// Exports this faction, or else the squad.
    Export {
        path: PathBuf,
        faction: Option<String>,
        paper: Paper,
    },
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<BuilderRequest>().add_systems(
        Requests,
        (create.run_if(not(resource_exists::<Builder>)), handle)
            .chain()
            .run_if(on_message::<BuilderRequest>)
            .in_set(RequestSet::Handle),
    );
    app.add_systems(Update, take_miniature.in_set(FrameSet::Act));
}

/// Stores the miniature that was being read and gives it to the card, once it is ready.
fn take_miniature(
    mut builder: If<ResMut<Builder>>,
    home: Res<UserFolder>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let Builder { draft, import, .. } = &mut **builder;
    let Some((draft, running)) = draft.as_mut().zip(import.as_mut()) else {
        *import = None;
        return;
    };
    awake.poll();
    let Some(mesh) = running.poll(&mut commands) else {
        return;
    };
    let file = mesh.and_then(|mesh| Art(&home).add_miniature(&running.path, &mesh));
    let given = file.map(|file| *draft.art().miniature = Some(OwnMiniature::new(file)));
    report_failure(&mut commands, given);
    *import = None;
}

/// A change to the user's library.
struct Stored {
    /// What the user is told.
    said: String,
    backups: Vec<Backup>,
}

fn handle(
    mut requests: MessageReader<BuilderRequest>,
    screen: Res<State<Screen>>,
    home: Res<UserFolder>,
    settings: Res<UserSettings>,
    mut builder: ResMut<Builder>,
    mut rules: ResMut<LoadedRules>,
    mut commands: Commands,
) {
    for request in requests.read() {
        close_dialog(&mut commands);
        if *screen != Screen::Builder {
            commands.write_message(GoTo(Screen::Builder));
        }
        match carry_out(
            request.clone(),
            &mut builder,
            &rules,
            &home,
            settings.unit,
            &mut commands,
        ) {
            Ok(Some(Stored { said, backups })) => {
                rules.reload(&home, &mut commands);
                commands.write_message(Notice::success(said));
                report_backups(&mut commands, backups);
            }
            Ok(None) => {}
            Err(problem) => report_failure(&mut commands, Err(problem)),
        }
    }
}

fn carry_out(
    request: BuilderRequest,
    builder: &mut Builder,
    rulebooks: &Rulebooks,
    home: &Home,
    unit: LengthUnit,
    commands: &mut Commands,
) -> Result<Option<Stored>, Problem> {
    let roster = builder.rulebook(rulebooks).roster();
    let art = Art(home);
    let mut backups = Vec::new();
    let said = match request {
        BuilderRequest::SaveSquad => {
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
            let path = squad
                .path
                .clone()
                .unwrap_or_else(|| unused_path(&home.units().join("squads"), &squad.name, "ron"));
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
        BuilderRequest::DeleteSquad => {
            let Some(path) = builder.squad.path.clone() else {
                return Ok(None);
            };
            backups.push(delete_keeping(&path)?);
            builder.squad = SquadList::new(builder.rules);
            builder.saved = builder.squad.clone();
            "The squad is deleted.".into()
        }
        BuilderRequest::SaveCard { next } => {
            if let Some(fault) = builder.card_fault(roster) {
                return Err(Problem::new(fault));
            }
            let Some(draft) = &builder.draft else {
                return Ok(None);
            };
            backups.extend(draft.save(home)?);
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
        BuilderRequest::DeleteCard => {
            let Some(card) = builder.own_original(roster) else {
                return Ok(None);
            };
            backups.extend(roster.discard(card.id)?);
            builder.draft = None;
            format!("“{}” is deleted.", card.model.name)
        }
        BuilderRequest::Picture(path) => {
            if let Some(draft) = &mut builder.draft {
                *draft.art().picture = Some(art.add_picture(&path)?);
            }
            return Ok(None);
        }
        BuilderRequest::Miniature(path) => {
            builder.import = Some(MiniatureImport::start(path));
            return Ok(None);
        }
        BuilderRequest::Import(path) => {
            let (rulebook, sheet) =
                rulebooks.read_spreadsheet(&path, builder.rulebook(rulebooks))?;
            let roster = rulebook.roster();
            backups = roster.adopt(&sheet.faction, home)?;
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
                commands.write_message(Notice::lasting(Tone::Caution, said));
            }
            for warning in &sheet.warnings {
                commands.write_message(Notice::lasting(Tone::Caution, warning.to_string()));
            }
            said
        }
        BuilderRequest::Export {
            path,
            faction,
            paper,
        } => {
            let faction = faction.as_deref();
            let squad = &builder.squad;
            let backup = export(&path, faction, squad, roster, unit, paper, &art, commands)?;
            backups.extend(backup);
            format!("Saved as {}", path.display())
        }
    };
    Ok(Some(Stored { said, backups }))
}

fn export(
    path: &Path,
    faction: Option<&str>,
    squad: &SquadList,
    roster: &dyn Roster,
    unit: LengthUnit,
    paper: Paper,
    art: &Art,
    commands: &mut Commands,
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
    for warning in art.missing_pictures(&faces) {
        commands.write_message(Notice::lasting(Tone::Caution, warning));
    }
    let squad = faction.is_none().then_some(squad);
    let sheets = unit_sheets(&faces, squad, roster, art, unit, paper);
    let printed = print::write(path, &title, sheets)?;
    report_missing(commands, &printed.missing);
    Ok(printed.output)
}
