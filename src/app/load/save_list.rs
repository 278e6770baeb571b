//! The saves in the list, what each holds, and which of them is on the table.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::app::frame::{Awake, FrameSet, Screen, remove};
use crate::app::gallery::BattleOutline;
use crate::app::notices::report_failure;
use crate::app::table::{CameraMove, TableView};
use crate::app::user::{
    LoadedRules, SaveListing, UserFolder, UserSettings, delete_save, list_saves, restore_save,
};
use crate::content::{Home, Problem, Source};
use crate::engine::{View, Viewer};

/// The time in one frame after which further saves are left to be read in the next.
const READING_TIME: Duration = Duration::from_millis(20);

/// A change to the folder of saves.
#[derive(Message, Clone, Debug)]
pub(super) enum SaveRequest {
    Delete(PathBuf),
    /// Brings back the save that was deleted last.
    Restore,
}

pub(super) struct Save {
    pub file: SaveListing,
    /// What it holds. A save is read when its row first comes into view.
    pub contents: Option<Result<Contents, Problem>>,
    pub is_in_view: bool,
}

pub(super) struct Contents {
    pub outline: BattleOutline,
    /// The table, without its secrets.
    view: View,
}

/// A save that has just been deleted.
pub(super) struct Deleted {
    pub name: String,
    kept_as: PathBuf,
}

#[derive(Resource)]
pub(super) struct SaveList {
    pub saves: Vec<Save>,
    pub chosen: usize,
    pub deleted: Option<Deleted>,
    /// The save whose battle is on the table.
    on_table: Option<PathBuf>,
}

impl SaveList {
    fn new(home: &Home) -> Self {
        let saves = list_saves(&home.saves()).into_iter().map(|file| Save {
            file,
            contents: None,
            is_in_view: false,
        });
        Self {
            saves: saves.collect(),
            chosen: 0,
            deleted: None,
            on_table: None,
        }
    }

    pub fn is_reading(&self) -> bool {
        let is_due = |save: &Save| save.is_in_view && save.contents.is_none();
        self.saves.iter().any(is_due)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveRequest>()
        .add_systems(OnEnter(Screen::Load), list)
        .add_systems(OnExit(Screen::Load), remove::<SaveList>)
        .add_systems(
            Update,
            (handle, read, put_on_table)
                .chain()
                .run_if(in_state(Screen::Load))
                .in_set(FrameSet::Act),
        );
}

fn list(home: Res<UserFolder>, mut commands: Commands) {
    commands.insert_resource(SaveList::new(&home));
}

fn handle(
    mut requests: MessageReader<SaveRequest>,
    mut list: ResMut<SaveList>,
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let done = match request {
            SaveRequest::Delete(path) => delete_save(&home, path, &rules).map(|kept_as| {
                let stem = path.file_stem().unwrap_or_default();
                let name = stem.to_string_lossy().into();
                list.saves.retain(|save| save.file.path != *path);
                list.chosen = list.chosen.min(list.saves.len().saturating_sub(1));
                list.deleted = Some(Deleted { name, kept_as });
            }),
            SaveRequest::Restore => {
                let Some(Deleted { name, kept_as }) = &list.deleted else {
                    continue;
                };
                restore_save(&home, kept_as, name).map(|path| {
                    *list = SaveList::new(&home);
                    let place = list.saves.iter().position(|save| save.file.path == path);
                    list.chosen = place.unwrap_or(0);
                })
            }
        };
        report_failure(&mut commands, done);
    }
}

fn read(
    mut list: ResMut<SaveList>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut awake: ResMut<Awake>,
) {
    let start = Instant::now();
    let chosen = list.chosen;
    for (index, save) in list.saves.iter_mut().enumerate() {
        let is_due = index == chosen || save.is_in_view && start.elapsed() < READING_TIME;
        if save.contents.is_some() || !is_due {
            continue;
        }
        let game = Source::read(&save.file.path).and_then(|source| rules.load(&source));
        save.contents = Some(game.map(|game| {
            let view = game.view(Viewer::Everyone, settings.unit);
            let outline = BattleOutline::of(rules.title_of(game.as_ref()), &view);
            Contents { outline, view }
        }));
    }
    if list.is_reading() {
        awake.stay();
    }
}

/// The table shows the chosen save, and nothing if there is none that can be read.
fn put_on_table(
    mut list: ResMut<SaveList>,
    mut table: ResMut<TableView>,
    mut camera: MessageWriter<CameraMove>,
) {
    let chosen = list.saves.get(list.chosen);
    let Some((path, Some(Ok(contents)))) = chosen.map(|save| (&save.file.path, &save.contents))
    else {
        list.on_table = None;
        if table.shown().is_some() {
            *table = TableView::default();
        }
        return;
    };
    if list.on_table.as_ref() != Some(path) {
        *table = TableView::of(contents.view.clone());
        camera.write(CameraMove::Showcase);
        list.on_table = Some(path.clone());
    }
}
