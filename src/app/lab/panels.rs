//! The sight lab's screen: the measurements on the left, the ruling on the right.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, ComboBox, Grid, Layout, Panel, Response, ScrollArea, TextEdit, TextStyle, Ui, UiBuilder,
    vec2,
};

use super::files::LabRequest;
use super::miniature::{self, Maker, Source};
use super::photo::{self, FromThePhoto};
use super::rule_editor::RuleDraft;
use super::state::{Lab, Mode};
use super::undo::{LabHistory, UndoInLab};
use super::{leave, on_map, typed};
use crate::app::battle::game::Battle;
use crate::app::frame::{Panels, RootUi, Screen, UiSet, open_dialog};
use crate::app::help::{OpenHelp, Topic};
use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::theme::{self, GAP, glyph, number};
use crate::app::tools::pick_rule;
use crate::app::tools::sight::{SIGHT_PANEL_WIDTH, SightPanel, SightTool};
use crate::app::user::{LoadedRules, UserSettings, unit_switch};
use crate::dispute::{Party, Setting, Sureness};
use crate::engine::{PieceTemplate, Player, Tone};
use crate::geometry::sight::SightSettings;
use crate::geometry::{Length, LengthUnit};
use crate::rules::Rulebooks;
use crate::sight_rules::SightRule;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenHelp>().add_systems(
        Panels,
        (
            show_header.in_set(UiSet::Top),
            show_form.in_set(UiSet::Left),
            show_verdict
                .run_if(resource_exists::<SightTool>)
                .in_set(UiSet::Right),
        )
            .run_if(in_state(Screen::Lab)),
    );
}

fn show_header(
    mut root: ResMut<RootUi>,
    mut lab: ResMut<Lab>,
    history: Res<LabHistory>,
    battle: Option<Res<Battle>>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    widgets::bar(Panel::top("lab header"), 34.0).show(&mut root, |ui| {
        ui.horizontal_centered(|ui| {
            files(ui, &mut lab, &mut commands);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let back = if battle.is_some() {
                    "Back to the battle"
                } else {
                    "Title screen"
                };
                if widgets::toggle(ui, back, false)
                    .on_hover_text("Esc")
                    .clicked()
                {
                    leave(battle.is_some(), &mut commands);
                }
                let help = widgets::toggle(ui, format!("{} Help", glyph::QUESTION), false);
                if help.clicked() {
                    commands.write_message(OpenHelp(Topic::Sight));
                }
                let undo = widgets::switch(format!("{} Undo", glyph::ARROW_U_UP_LEFT), false);
                if ui
                    .add_enabled(history.can_undo(), undo)
                    .on_hover_text("Ctrl+Z")
                    .clicked()
                {
                    commands.write_message(UndoInLab);
                }
                unit_switch(ui, &settings, &mut commands);
            });
        });
    });
}

fn show_form(
    mut root: ResMut<RootUi>,
    mut lab: ResMut<Lab>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    widgets::side(Panel::left("lab form"), 264.0).show(&mut root, |ui| {
        if let Some(fault) = &lab.fault {
            ui.label(
                widgets::small(format!("{} This cannot be built: {fault}.", glyph::WARNING))
                    .color(theme::ink(Tone::Bad)),
            );
        }
        // Its own id keeps the field that is being typed in, when the message above comes and goes.
        let form_ui = UiBuilder::new().id("lab fields".into());
        ui.scope_builder(form_ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                form(ui, &mut lab, &rules, settings.unit, &mut commands)
            })
        });
    });
}

fn show_verdict(
    mut root: ResMut<RootUi>,
    lab: Res<Lab>,
    photo: Res<FromThePhoto>,
    settings: Res<UserSettings>,
    mut sight: SightPanel,
) {
    let is_built = lab.fault.is_none();
    widgets::side(Panel::right("lab sight"), SIGHT_PANEL_WIDTH).show(&mut root, |ui| {
        if is_built && all_is_typed_well(ui) {
            if let Some(sureness) = photo.sureness() {
                let tone = if sureness.agreeing == Sureness::TRIES {
                    Tone::Plain
                } else {
                    Tone::Caution
                };
                ui.label(widgets::small(sureness.in_words(settings.unit)).color(theme::ink(tone)));
                ui.separator();
            }
            sight.show(ui);
        } else {
            widgets::caption(ui, "Line of sight");
            ui.label("There is no verdict until the measurements fit together.");
        }
    });
}

/// While a field holds a text that it cannot take, a verdict would be about other numbers.
pub(super) fn all_is_typed_well(ui: &Ui) -> bool {
    let misfits = number::misfits(ui.ctx());
    misfits.iter().all(|misfit| misfit.is_unfinished)
}

fn files(ui: &mut Ui, lab: &mut Lab, commands: &mut Commands) {
    ui.label(strong("Sight lab").color(theme::ACCENT));
    ui.add(
        TextEdit::singleline(&mut lab.name)
            .char_limit(80)
            .desired_width(176.0),
    )
    .on_hover_text("The name of its file and its picture");
    ui.add_enabled_ui(lab.fault.is_none() && number::all_fit(ui.ctx()), |ui| {
        if widgets::toggle(ui, format!("{} Save", glyph::FLOPPY_DISK), false).clicked() {
            commands.write_message(LabRequest::Save);
        }
        let export = widgets::toggle(ui, format!("{} Export a picture", glyph::IMAGE), false);
        if export
            .on_hover_text("A PNG file, to send to a friend")
            .clicked()
        {
            commands.write_message(LabRequest::Export);
        }
        let copy = widgets::toggle(ui, format!("{} Copy it", glyph::COPY), false);
        if copy
            .on_hover_text("The same picture, to paste into a chat")
            .clicked()
        {
            commands.write_message(LabRequest::Copy);
        }
    });
    if !lab.saved.is_empty() {
        ui.menu_button(
            widgets::small(format!("{} Open", glyph::FOLDER_OPEN)),
            |ui| {
                ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                    for save in &lab.saved {
                        if ui.button(&save.name).clicked() {
                            commands.write_message(LabRequest::Open(save.path.clone()));
                        }
                    }
                });
            },
        );
    }
}

fn form(
    ui: &mut Ui,
    lab: &mut Lab,
    rulebooks: &Rulebooks,
    unit: LengthUnit,
    commands: &mut Commands,
) {
    ui.spacing_mut().button_padding.y = 2.0;
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    ui.style_mut().drag_value_text_style = TextStyle::Small;
    setting(ui, lab, rulebooks, unit, commands);
    for player in Player::BOTH {
        let rim_before = lab.dispute.parties[player].model().rim();
        ui.add_space(GAP / 2.0);
        ui.horizontal(|ui| {
            widgets::badge(ui, Some(player), None);
            let role = ["Shooter", "Target"][player];
            let name = TextEdit::singleline(&mut lab.dispute.parties[player].name);
            let name = ui.add(name.char_limit(40).hint_text(role).desired_width(84.0));
            widgets::describe(&name, &format!("{role}'s name"));
            card(
                ui,
                player,
                &mut lab.dispute.parties[player],
                &mut lab.makers[player],
                &lab.miniatures,
            );
        });
        let party = &mut lab.dispute.parties[player];
        ui.horizontal(|ui| {
            ui.label("Base");
            let sizes = Length::from_inches(0.1)..=Length::inches(12);
            theme::base_field::show(ui, "Base", &mut party.base, sizes, Some(unit));
        });
        ui.horizontal(|ui| {
            field(ui, "Height", &mut party.height, 0.1..=24.0, unit);
        });
        ui.push_id(player as u8, |ui| {
            miniature::form(ui, lab, player, commands)
        });
        let party = &mut lab.dispute.parties[player];
        if let (Setting::Table { .. }, Some(view)) = (&lab.dispute.setting, &lab.view) {
            ui.push_id(player as u8, |ui| {
                on_map::position(ui, party, rim_before, view, unit)
            });
        }
    }
    ui.add_space(GAP / 2.0);
    rule(ui, lab, rulebooks, commands);
}

fn setting(
    ui: &mut Ui,
    lab: &mut Lab,
    rulebooks: &Rulebooks,
    unit: LengthUnit,
    commands: &mut Commands,
) {
    let mode = Mode::of(&lab.dispute.setting);
    let modes = [
        (Mode::Typed, "Type it in"),
        (Mode::OnAMap, "On a map"),
        (Mode::Photo, "A photo"),
    ];
    let wanted = ui.horizontal(|ui| widgets::one_of(ui, &mode, modes)).inner;
    if let Some(wanted) = wanted.filter(|&wanted| wanted != mode)
        && !lab.switch_to(wanted, rulebooks)
    {
        photo::browse(commands);
    }
    match &mut lab.dispute.setting {
        Setting::Typed(typed) => typed::measurements(ui, typed, &mut lab.aside, unit),
        Setting::Photo(traced) => photo::form(ui, traced, unit, commands),
        Setting::Table { .. } => return on_map::table(ui, lab, rulebooks, unit),
    }
    let more = widgets::toggle(ui, format!("{} Add models or blocks", glyph::PLUS), false);
    if more
        .on_hover_text("Turns this scene into a map, on which everything can be dragged")
        .clicked()
    {
        lab.make_a_map_of_it();
    }
}

fn rule(ui: &mut Ui, lab: &mut Lab, rulebooks: &Rulebooks, commands: &mut Commands) {
    widgets::caption(ui, "Sight rule");
    pick_rule(ui, &mut lab.dispute.rule, &rulebooks.sight_rules);
    let rule = lab.dispute.rule.as_ref();
    if widgets::toggle(
        ui,
        format!("{} Make it your own…", glyph::PENCIL_SIMPLE),
        false,
    )
    .clicked()
    {
        open_dialog(commands, RuleDraft::of(rule, &rulebooks.sight_rules));
    }
    let Some(view) = &lab.view else { return };
    let kind = SightRule::area_type(rule);
    let has_marked_areas = view.map.file.terrain.iter().any(|piece| piece.is(kind));
    // A game that has types of terrain gives them a meaning of its own.
    let knows_types = rule.map_or(lab.has_terrain_types, |rule| !rule.areas.is_empty());
    if has_marked_areas && !knows_types {
        ui.label(quiet(
            "This rule has no areas, so it takes them for solid terrain.",
        ));
    }
    if rule.is_none() && !view.sight.goes_by_hexes() {
        sight_settings(ui, &mut lab.dispute.sight_settings);
    }
}

pub(super) fn field(
    ui: &mut Ui,
    label: &str,
    value: &mut Length,
    inches: std::ops::RangeInclusive<f64>,
    unit: LengthUnit,
) -> Response {
    ui.label(label);
    number::length(ui, label, value, inches, unit)
}

fn card(
    ui: &mut Ui,
    player: Player,
    party: &mut Party,
    maker: &mut Maker,
    miniatures: &[PieceTemplate],
) {
    let fits = |card: &&PieceTemplate| card.name == party.name && card.body() == party.model().body;
    let shown = miniatures
        .iter()
        .find(fits)
        .map_or("From a card…", |card| &card.name);
    ComboBox::from_id_salt(("card", player as u8))
        .width(110.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for miniature in miniatures {
                if ui
                    .selectable_label(miniature.name == party.name, &miniature.name)
                    .clicked()
                {
                    party.name.clone_from(&miniature.name);
                    party.figure = miniature.figure;
                    party.base = miniature.base;
                    party.height = miniature.height;
                    let own = miniature.miniature.clone();
                    maker.make_from(own.map_or(Source::Figure, Source::Card));
                }
            }
        });
}

fn sight_settings(ui: &mut Ui, sight_settings: &mut SightSettings) {
    let fields = [
        (
            "Clear from",
            &mut sight_settings.clear,
            1..=100,
            "of it seen",
        ),
        (
            "Blocked up to",
            &mut sight_settings.blocked,
            0..=99,
            "of it seen",
        ),
        (
            "The eye is",
            &mut sight_settings.eye,
            1..=100,
            "of the way up",
        ),
    ];
    Grid::new("sight settings")
        .spacing(vec2(GAP, 2.0))
        .show(ui, |ui| {
            for (label, value, range, after) in fields {
                ui.label(label);
                number::whole(ui, label, value, range, "%");
                ui.label(quiet(after));
                ui.end_row();
            }
        });
}
