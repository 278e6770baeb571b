//! Files that are dropped on the window or opened with it. Each goes to the feature that its kind
//! belongs to.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::builder::{Builder, BuilderRequest};
use crate::app::editor::EditorRequest;
use crate::app::frame::{RequestSet, Requests, Screen};
use crate::app::lab::LabRequest;
use crate::app::load::LoadBattle;
use crate::app::notices::report_failure;
use crate::content::{Kind, Problem, SPREADSHEET_EXTENSIONS, Source};
use crate::import::{MESH_EXTENSIONS, PHOTO_EXTENSIONS, has_extension};

/// Does with a file what dropping it on the window would.
#[derive(Message, Clone, Debug)]
pub struct OpenFile(pub PathBuf);

pub fn plugin(app: &mut App) {
    app.add_message::<OpenFile>()
        .add_message::<BuilderRequest>()
        .add_message::<EditorRequest>()
        .add_message::<LabRequest>()
        .add_message::<LoadBattle>()
        .add_message::<FileDragAndDrop>()
        .add_systems(Requests, route.in_set(RequestSet::Route));
}

fn route(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageReader<OpenFile>,
    screen: Res<State<Screen>>,
    builder: Option<Res<Builder>>,
    mut commands: Commands,
) {
    let mut paths: Vec<PathBuf> = requests.read().map(|it| it.0.clone()).collect();
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            paths.push(path_buf.clone());
        }
    }
    let Some(path) = paths.first().cloned() else {
        return;
    };
    paths.retain(|path| has_extension(path, &MESH_EXTENSIONS));
    let meshes = paths;
    let is_editing_a_card =
        *screen == Screen::Builder && builder.is_some_and(|builder| builder.draft.is_some());

    if has_extension(&path, &SPREADSHEET_EXTENSIONS) {
        commands.write_message(BuilderRequest::Import(path));
    } else if is_editing_a_card {
        commands.write_message(match meshes.into_iter().next() {
            Some(mesh) => BuilderRequest::Miniature(mesh),
            None => BuilderRequest::Picture(path),
        });
    } else if !meshes.is_empty() {
        commands.write_message(EditorRequest::Import(meshes));
    } else if has_extension(&path, &PHOTO_EXTENSIONS) && *screen == Screen::Lab {
        commands.write_message(LabRequest::Photo(Some(path)));
    } else if has_extension(&path, &PHOTO_EXTENSIONS) {
        commands.write_message(EditorRequest::Trace(Some(path)));
    } else {
        let routed = route_by_contents(path, &mut commands);
        report_failure(&mut commands, routed);
    }
}

fn route_by_contents(path: PathBuf, commands: &mut Commands) -> Result<(), Problem> {
    let unknown = Problem::in_file(
        path.display(),
        "this is no map, save, dispute, sight rule, mesh, picture or spreadsheet",
    );
    let read = Source::read(&path).and_then(|source| Ok((source.kind()?, source)));
    let (kind, source) = match read {
        Ok(found) => found,
        Err(problem) if has_extension(&path, &["ron"]) => return Err(problem),
        Err(_) => return Err(unknown),
    };
    match kind {
        Kind::Map => commands.write_message(EditorRequest::Open(source.file)),
        Kind::Save => commands.write_message(LoadBattle(path)),
        Kind::Dispute => commands.write_message(LabRequest::Open(path)),
        Kind::SightRule => commands.write_message(LabRequest::Rule(path)),
        _ => return Err(unknown),
    };
    Ok(())
}
