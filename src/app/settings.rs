//! The settings dialog.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Grid, Key, Ui, vec2};

use crate::app::frame::{FrameSet, Panels, RootUi, UiSet, closing_row, open_dialog, pressed};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::sound::Speaker;
use crate::app::table::SoftwareRenderer;
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, quiet, small, title, toggle};
use crate::app::theme::{GAP, number};
use crate::app::user::{ChangeSettings, UserSettings};
use crate::content::{DiceMode, Pace, Quality, Settings, Shortcut};
use crate::geometry::LengthUnit;

/// The keys that mean the same everywhere, and so cannot be given to a shortcut.
const FIXED: [Key; 7] = [
    Key::Enter,
    Key::Escape,
    Key::Tab,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
];

#[derive(Message, Clone, Copy, Debug)]
pub struct OpenSettings;

/// The settings dialog, by the page that it shows.
#[derive(Component, Clone, Copy)]
enum SettingsPage {
    General,
    /// The key bindings, with the shortcut that is waiting for a key.
    Keys(Option<Shortcut>),
}

/// What the dialog says about the machine that it runs on.
#[derive(Clone, Copy)]
struct Machine {
    draws_in_software: bool,
    has_sound_device: bool,
}

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::GEAR,
        "Settings",
        "Dice, speed, sound, graphics and keys",
        OpenSettings,
    )
    .add_to(app, MenuSlot::Settings);
    app.add_message::<OpenSettings>()
        .add_systems(
            Update,
            open.run_if(on_message::<OpenSettings>)
                .in_set(FrameSet::Act),
        )
        .add_systems(Panels, show.in_set(UiSet::Dialog));
}

fn open(mut commands: Commands) {
    open_dialog(&mut commands, SettingsPage::General);
}

fn show(
    mut page: Single<&mut SettingsPage>,
    ui: Res<RootUi>,
    settings: Res<UserSettings>,
    software: Option<Res<SoftwareRenderer>>,
    speaker: Option<Res<Speaker>>,
    mut commands: Commands,
) {
    let machine = Machine {
        draws_in_software: software.is_some(),
        has_sound_device: speaker.is_some_and(|speaker| speaker.has_device()),
    };
    // In a field, Enter only ends the typing, so that a number which does not fit is seen.
    let enter = !ui.ctx().text_edit_focused() && pressed(&ui, Key::Enter);
    let mut edited = Settings::clone(&settings);
    widgets::modal(&ui, "settings", 480.0, |ui| {
        ui.spacing_mut().interact_size.y = widgets::ROW;
        form(ui, &mut page, &mut edited, machine);
        #[cfg(windows)]
        if matches!(**page, SettingsPage::General) {
            offer_double_click(ui, &mut commands);
        }
        closing_row(ui, "Close", enter, &mut commands);
    });
    if edited != **settings {
        commands.write_message(ChangeSettings(edited));
    }
}

#[cfg(windows)]
fn offer_double_click(ui: &mut Ui, commands: &mut Commands) {
    use crate::app::notices::Notice;
    use crate::app::platform::association;

    if widgets::button(ui, "Open saves, maps and disputes by a double click").clicked() {
        commands.write_message(match association::register() {
            Ok(()) => Notice::success("Windows now knows Sandtable's files."),
            Err(problem) => Notice::failure(problem),
        });
    }
}

fn form(ui: &mut Ui, page: &mut SettingsPage, settings: &mut Settings, machine: Machine) {
    ui.horizontal(|ui| {
        ui.label(title("Settings"));
        ui.add_space(GAP);
        let keys = matches!(page, SettingsPage::Keys(_));
        if let Some(keys) = widgets::one_of(ui, &keys, [(false, "General"), (true, "Keys")]) {
            *page = if keys {
                SettingsPage::Keys(None)
            } else {
                SettingsPage::General
            };
        }
    });
    match page {
        SettingsPage::General => {
            Grid::new("settings")
                .spacing(vec2(2.0 * GAP, GAP))
                .show(ui, |ui| general(ui, settings, machine));
        }
        SettingsPage::Keys(waiting) => keys(ui, settings, waiting),
    }
}

fn row<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, values: &[(T, &str)]) {
    ui.label(label);
    ui.horizontal(|ui| {
        *value = widgets::one_of(ui, value, values.iter().copied()).unwrap_or(*value)
    });
    ui.end_row();
}

fn general(ui: &mut Ui, settings: &mut Settings, machine: Machine) {
    row(
        ui,
        "Lengths",
        &mut settings.unit,
        &[
            (LengthUnit::Inches, "Inches"),
            (LengthUnit::Centimeters, "Centimetres"),
        ],
    );
    let dice = [
        (DiceMode::Automatic, "Roll at once"),
        (DiceMode::Button, "Roll by a button"),
        (DiceMode::Real, "Our own dice"),
    ];
    row(ui, "Dice", &mut settings.dice, &dice);
    row(
        ui,
        "Moves",
        &mut settings.one_click_moves,
        &[(false, "Plant, then confirm"), (true, "One click")],
    );
    let paces = [
        (Pace::Slow, "Slow"),
        (Pace::Normal, "Normal"),
        (Pace::Fast, "Fast"),
        (Pace::Instant, "None"),
    ];
    row(ui, "Animation", &mut settings.animation, &paces);
    sound(ui, settings, machine);
    let automatic = if machine.draws_in_software {
        "Automatic (low)"
    } else {
        "Automatic (high)"
    };
    row(
        ui,
        "Graphics",
        &mut settings.quality,
        &[
            (Quality::Automatic, automatic),
            (Quality::Low, "Low"),
            (Quality::High, "High"),
        ],
    );
    let scales = [
        (85, "85%"),
        (100, "100%"),
        (115, "115%"),
        (130, "130%"),
        (160, "160%"),
        (200, "200%"),
    ];
    row(ui, "Interface", &mut settings.interface_scale, &scales);
    let mut size = Some(settings.window).filter(|_| !settings.full_screen);
    let sizes = [
        (Some([1280, 720]), "1280 × 720"),
        (Some([1600, 900]), "1600 × 900"),
        (Some([1920, 1080]), "1920 × 1080"),
        (None, "Full screen"),
    ];
    row(ui, "Window", &mut size, &sizes);
    settings.window = size.unwrap_or(settings.window);
    settings.full_screen = size.is_none();
    ui.label("Camera speed");
    number::slider(
        ui,
        "Camera speed",
        &mut settings.camera_speed,
        Settings::CAMERA_SPEEDS,
        25.0,
    );
    ui.end_row();
    row(
        ui,
        "Orbit",
        &mut settings.invert_orbit,
        &[(false, "Usual"), (true, "Inverted")],
    );
    row(
        ui,
        "Zoom",
        &mut settings.invert_zoom,
        &[(false, "Usual"), (true, "Inverted")],
    );
}

fn sound(ui: &mut Ui, settings: &mut Settings, machine: Machine) {
    ui.label("Sound");
    ui.horizontal(|ui| {
        let choices = [(false, "On"), (true, "Muted")];
        settings.muted = widgets::one_of(ui, &settings.muted, choices).unwrap_or(settings.muted);
        if !machine.has_sound_device {
            ui.label(quiet("No sound device was found."));
        }
    });
    ui.end_row();
    ui.label("Volume");
    number::slider(ui, "Volume", &mut settings.volume, Settings::VOLUMES, 5.0);
    ui.end_row();
}

fn keys(ui: &mut Ui, settings: &mut Settings, waiting: &mut Option<Shortcut>) {
    let free = |event: &Event| match *event {
        Event::Key {
            key,
            physical_key,
            pressed: true,
            ..
        } if !FIXED.contains(&key) => Some((key, physical_key.unwrap_or(key))),
        _ => None,
    };
    if let Some((shortcut, (key, place))) =
        waiting.zip(ui.input(|input| input.events.iter().find_map(free)))
    {
        settings.bind(shortcut, key.name(), place.name());
        *waiting = None;
    }
    Grid::new("keys")
        .spacing(vec2(GAP, 2.0))
        .min_col_width(84.0)
        .show(ui, |ui| {
            let all: Vec<Shortcut> = Shortcut::all().collect();
            let (left, right) = all.split_at(all.len().div_ceil(2));
            for (row, first) in left.iter().enumerate() {
                for &shortcut in [first].into_iter().chain(right.get(row)) {
                    ui.label(small(shortcut.words()));
                    let on = *waiting == Some(shortcut);
                    let label = if on {
                        "Press a key"
                    } else {
                        settings.key(shortcut)
                    };
                    let button = toggle(ui, label, on);
                    widgets::describe(&button, shortcut.words());
                    if button.clicked() {
                        *waiting = Some(shortcut).filter(|_| !on);
                    }
                }
                ui.end_row();
            }
        });
    ui.horizontal(|ui| {
        if toggle(ui, "Back to the usual keys", false).clicked() {
            settings.restore_usual_keys();
        }
        ui.label(quiet("Click a key to change it."));
    });
    ui.label(quiet(
        "The camera's usual keys go by their place, so W A S D are Z Q S D on AZERTY.",
    ));
}
