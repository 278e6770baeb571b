//! The battle's menu, and the dialogs for saving and conceding.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Layout, Modifiers, TextEdit, vec2};

use crate::app::battle::game::{Battle, BattleSet, Origin, WayOut, in_battle};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{
    GoTo, Panels, RootUi, Screen, UiSet, close_dialog, open_dialog, pressed, row_of_answers,
};
use crate::app::help::{OpenHelp, ReportProblem, Topic};
use crate::app::notices::{report_failure, report_saved};
use crate::app::quitting::AskToQuit;
use crate::app::settings::OpenSettings;
use crate::app::theme::widgets::{self, title};
use crate::app::theme::{self};
use crate::app::user::{
    ChangeSettings, FileUsed, Keys, UserFile, UserFolder, UserSettings, describe_battle, save_path,
};
use crate::content::{Problem, Settings, store};
use crate::engine::{Command, Player, Tone};

#[derive(Message, Clone, Copy, Debug)]
pub struct OpenMenu;

/// Hosts the battle, or shows its seats and its invitation if it is already played apart.
#[derive(Message, Clone, Copy, Debug)]
pub struct Invite;

/// Says that some feature answers [`Invite`].
#[derive(Resource)]
pub struct TakesGuests;

#[derive(Component)]
struct MenuDialog;

#[derive(Component)]
struct SaveDialog {
    name: String,
}

#[derive(Component)]
struct ConcedeDialog;

#[derive(Clone, Copy)]
enum MenuEntry {
    Resume,
    Save,
    Load,
    Invite,
    Settings,
    Mute,
    Help,
    Report,
    Concede,
    Leave,
    Quit,
}

pub fn plugin(app: &mut App) {
    app.add_message::<OpenHelp>()
        .add_message::<ReportProblem>()
        .add_message::<OpenSettings>()
        .add_message::<OpenMenu>()
        .add_systems(Update, open_menu.in_set(BattleSet::Send))
        .add_systems(
            Panels,
            (
                (show_menu, show_save, show_concede).in_set(UiSet::Dialog),
                read_save_key.in_set(UiSet::Keys),
            )
                .run_if(in_battle),
        );
}

/// Esc opens the menu once no feature has anything left to take back.
fn open_menu(
    mut requests: MessageReader<OpenMenu>,
    mut pending: ResMut<PendingInput>,
    mut commands: Commands,
) {
    let mut is_wanted = requests.read().count() > 0;
    pending.handle(|input| {
        let is_cancel = matches!(input, PlayerInput::Cancel);
        is_wanted |= is_cancel;
        Handling::take_if(is_cancel)
    });
    if is_wanted {
        open_dialog(&mut commands, MenuDialog);
    }
}

fn read_save_key(keys: Keys, battle: Res<Battle>, mut commands: Commands) {
    if keys.pressed_with(Modifiers::COMMAND, Key::S) && battle.whole().is_some() {
        open_save_dialog(&mut commands, &battle);
    }
}

fn open_save_dialog(commands: &mut Commands, battle: &Battle) {
    open_dialog(
        commands,
        SaveDialog {
            name: describe_battle(battle.game()),
        },
    );
}

fn show_menu(
    _: Single<&MenuDialog>,
    ui: Res<RootUi>,
    battle: Res<Battle>,
    way_out: Res<WayOut>,
    takes_guests: Option<Res<TakesGuests>>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let enter = pressed(&ui, Key::Enter);
    let mute = if settings.muted {
        "Turn the sound on"
    } else {
        "Mute the sound"
    };
    let mut entries = vec![
        ("Resume", MenuEntry::Resume),
        ("Save", MenuEntry::Save),
        ("Load", MenuEntry::Load),
        ("Settings", MenuEntry::Settings),
        (mute, MenuEntry::Mute),
        ("Rules and keys", MenuEntry::Help),
    ];
    if battle.whole().is_none() {
        entries.retain(|(_, entry)| !matches!(entry, MenuEntry::Save));
    }
    if battle.apart.is_some() {
        entries.push(("Seats and invitation", MenuEntry::Invite));
    } else if takes_guests.is_some()
        && battle.origin != Origin::Demonstration
        && !battle.game().is_over()
    {
        entries.push(("Invite a friend", MenuEntry::Invite));
    }
    if !battle.is_replay() && !who_may_concede(&battle).is_empty() {
        entries.push(("Concede", MenuEntry::Concede));
    }
    entries.push(("Report a problem", MenuEntry::Report));
    entries.push((way_out.label, MenuEntry::Leave));
    entries.push(("Quit", MenuEntry::Quit));

    widgets::modal(&ui, "menu", 220.0, |ui| {
        let lit = widgets::highlight(ui, "menu", entries.len(), true);
        ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
            for (index, (label, entry)) in entries.into_iter().enumerate() {
                let button = widgets::answer(label, index == lit).min_size(vec2(0.0, 32.0));
                let button = ui.add(button);
                widgets::note_highlight(&button, index == lit);
                if button.clicked() || enter && index == lit {
                    take_entry(entry, &battle, *way_out, &settings, &mut commands);
                }
            }
        });
    });
}

fn take_entry(
    entry: MenuEntry,
    battle: &Battle,
    way_out: WayOut,
    settings: &Settings,
    commands: &mut Commands,
) {
    match entry {
        MenuEntry::Resume => close_dialog(commands),
        MenuEntry::Save => open_save_dialog(commands, battle),
        MenuEntry::Concede => open_dialog(commands, ConcedeDialog),
        MenuEntry::Load => {
            commands.write_message(GoTo(Screen::Load));
        }
        MenuEntry::Invite => {
            commands.write_message(Invite);
        }
        MenuEntry::Settings => {
            commands.write_message(OpenSettings);
        }
        MenuEntry::Mute => {
            let switched = settings.with(|settings| settings.muted = !settings.muted);
            commands.write_message(ChangeSettings(switched));
        }
        MenuEntry::Help => {
            commands.write_message(OpenHelp(Topic::Rules));
        }
        MenuEntry::Report => {
            commands.write_message(ReportProblem);
        }
        MenuEntry::Leave => {
            commands.write_message(GoTo(way_out.screen));
        }
        MenuEntry::Quit => {
            commands.write_message(AskToQuit);
        }
    }
}

fn show_save(
    mut dialog: Single<&mut SaveDialog>,
    ui: Res<RootUi>,
    battle: Res<Battle>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    let enter = pressed(&ui, Key::Enter);
    widgets::modal(&ui, "save", 360.0, |ui| {
        ui.label(title("Save the battle"));
        ui.add(
            TextEdit::singleline(&mut dialog.name)
                .char_limit(80)
                .desired_width(f32::INFINITY),
        )
        .request_focus();
        let path = save_path(&home, &dialog.name);
        let is_taken = path.exists();
        if is_taken {
            ui.colored_label(
                theme::ink(Tone::Caution),
                "There is already a save of this name.",
            );
        }
        ui.horizontal(|ui| {
            let label = if is_taken { "Replace it" } else { "Save" };
            if widgets::primary(ui, label).clicked() || enter {
                let saved = save(&battle, &path, &mut commands);
                report_failure(&mut commands, saved);
            }
            if widgets::button(ui, "Cancel").clicked() {
                close_dialog(&mut commands);
            }
        });
    });
}

fn save(battle: &Battle, path: &Path, commands: &mut Commands) -> Result<(), Problem> {
    let backup = store(path, battle.whole().unwrap_or(battle.game()).save()?)?;
    close_dialog(commands);
    report_saved(commands, path, backup);
    commands.write_message(FileUsed(UserFile::Save, path.into()));
    Ok(())
}

fn who_may_concede(battle: &Battle) -> Vec<Player> {
    let mut people = battle.people();
    people.retain(|&player| battle.allows(&Command::Concede(player)));
    people
}

fn show_concede(
    _: Single<&ConcedeDialog>,
    ui: Res<RootUi>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut commands: Commands,
) {
    let enter = pressed(&ui, Key::Enter);
    let people = who_may_concede(&battle);
    let mut labels = vec!["Play on".to_owned()];
    labels.extend(
        people
            .iter()
            .map(|&player| format!("{} concedes", view.status.players[player])),
    );
    let answer = widgets::modal(&ui, "concede", 380.0, |ui| {
        ui.label(title("Who gives up?"));
        ui.horizontal_wrapped(|ui| row_of_answers(ui, "concede", &labels, enter))
            .inner
    });
    let Some(answer) = answer else { return };
    close_dialog(&mut commands);
    if let Some(person) = answer.checked_sub(1) {
        commands.write_message(PlayerInput::Answer(Command::Concede(people[person])));
    }
}
