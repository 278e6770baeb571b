//! The builder's panels: the gallery of cards on the left, the squad on the right, and two cards
//! compared below.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Layout, Panel, Ui};

use super::files::BuilderRequest;
use super::state::Builder;
use super::{card_editor, compare, dialogs, gallery, squad};
use crate::app::balance::TryInBalanceLab;
use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{GoTo, KeyboardFocus, Panels, RootUi, Screen, UiSet, pressed};
use crate::app::gallery::Pictures;
use crate::app::setup::SetUpBattle;
use crate::app::theme::widgets::{self, small, strong, toggle};
use crate::app::theme::{self, glyph};
use crate::app::user::{LoadedRules, UserFolder, UserSettings, unit_switch};
use crate::content::{Home, SPREADSHEET_EXTENSIONS, Settings, safe_file_name};
use crate::engine::{Roster, SquadList};
use crate::print::Paper;
use crate::rules::Rulebooks;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TryInBalanceLab>()
        .add_message::<SetUpBattle>()
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Builder)).in_set(UiSet::Top),
        );
}

fn show(
    mut root: ResMut<RootUi>,
    mut builder: ResMut<Builder>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    home: Res<UserFolder>,
    focus: Res<KeyboardFocus>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    if builder.draft.is_some() {
        let roster = builder.rulebook(&rules).roster();
        card_editor::show(
            &mut root,
            &mut builder,
            roster,
            settings.unit,
            &home,
            focus.is_covered(),
            &mut commands,
        );
    } else {
        squad_panels(
            &mut root,
            &mut builder,
            &rules,
            &settings,
            &home,
            focus.is_free(),
            &mut pictures,
            &mut commands,
        );
    }
}

fn squad_panels(
    ui: &mut Ui,
    builder: &mut Builder,
    rulebooks: &Rulebooks,
    settings: &Settings,
    home: &Home,
    has_keys: bool,
    pictures: &mut Pictures,
    commands: &mut Commands,
) {
    let unit = settings.unit;
    let rulebook = builder.rulebook(rulebooks);
    let roster = rulebook.roster();

    let keys = !dialogs::show(ui, builder, rulebook, commands) && has_keys;
    widgets::bar(Panel::top("builder header"), 34.0).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            ui.label(strong("Squads and cards").color(theme::ACCENT));
            let games = ui.menu_button(
                small(format!("{} {}", rulebook.title(), glyph::CARET_DOWN)),
                |ui| {
                    for other in rulebooks.all() {
                        let is_current = other.name() == rulebook.name();
                        if ui.selectable_label(is_current, other.title()).clicked() && !is_current {
                            builder.open(SquadList::new(other.name()), roster);
                        }
                    }
                },
            );
            widgets::describe(&games.response, "Rule set");
            files(ui, builder, roster, commands);
            let lab = toggle(ui, format!("{} Balance lab", glyph::SCALES), false);
            if lab
                .on_hover_text("Let bots play this squad many times")
                .clicked()
            {
                commands.write_message(TryInBalanceLab::Squad(builder.squad.clone()));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let leave =
                    toggle(ui, format!("{} Title screen", glyph::SIGN_OUT), false).clicked();
                if leave || keys && pressed(ui, Key::Escape) {
                    commands.write_message(GoTo(Screen::Title));
                }
                unit_switch(ui, settings, commands);
            });
        });
    });
    widgets::side(Panel::right("squad"), 296.0).show(ui, |ui| {
        squad::show(ui, builder, rulebook, pictures, commands)
    });
    let height = (ui.available_height() * 0.38).clamp(200.0, 340.0).round();
    widgets::side(Panel::bottom("compare"), height)
        .show(ui, |ui| compare::show(ui, builder, roster, unit, home));
    let width = (ui.available_width() * 0.63).round();
    widgets::side(Panel::left("cards"), width)
        .show(ui, |ui| gallery::show(ui, builder, roster, pictures));
}

/// The faction that the list is narrowed to, or else that of the card that is being read.
pub fn faction_in_view(builder: &Builder) -> Option<String> {
    let of_card = builder.compared[0].as_ref().map(|(faction, _)| faction);
    builder.faction.as_ref().or(of_card).cloned()
}

fn files(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster, commands: &mut Commands) {
    if toggle(ui, format!("{} New card", glyph::PLUS), false).clicked() {
        builder.draft = Some(roster.new_card(builder.faction.as_deref().unwrap_or("My cards")));
    }
    let import = toggle(ui, format!("{} Import a spreadsheet", glyph::TABLE), false)
        .on_hover_text("An XLSX, XLS, ODS or CSV file. You can also drop it on the window.");
    if import.clicked() {
        let kind = FileKind::new("Spreadsheets", &SPREADSHEET_EXTENSIONS);
        commands.write_message(Browse::open(
            "Import a spreadsheet of cards",
            kind,
            BuilderRequest::Import,
        ));
    }
    let papers = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];
    ui.menu_button(small(format!("{} Export", glyph::PRINTER)), |ui| {
        let mut offer =
            |ui: &mut Ui, label: String, name: &str, extension: &str, faction: Option<String>| {
                if ui.button(label).clicked() {
                    let file = format!("{}.{extension}", safe_file_name(name));
                    let paper = builder.paper;
                    let export = move |path| BuilderRequest::Export {
                        path,
                        faction: faction.clone(),
                        paper,
                    };
                    commands.write_message(Browse::save("Export", FileKind::EXPORTS, file, export));
                }
            };
        if !builder.squad.units.is_empty() {
            offer(
                ui,
                "This squad's roster, cards and tokens, to print".into(),
                &builder.squad.name,
                "pdf",
                None,
            );
        }
        if let Some(faction) = faction_in_view(builder) {
            for (form, extension) in [
                ("to print", "pdf"),
                ("as a spreadsheet", "xlsx"),
                ("as CSV", "csv"),
            ] {
                let label = format!("All of {faction}, {form}");
                offer(ui, label, &faction, extension, Some(faction.clone()));
            }
        }
    });
    builder.paper = widgets::one_of(ui, &builder.paper, papers).unwrap_or(builder.paper);
}
