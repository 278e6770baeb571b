//! The card editor: the form on the left, and the finished card and its model beside it.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Key, Modifiers, Panel, Popup, ScrollArea, TextStyle, Ui};

use super::fields::CardForm;
use super::files::BuilderRequest;
use super::state::Builder;
use crate::app::browser::{Browse, FileKind};
use crate::app::figures::{Appearance, show_card};
use crate::app::theme::widgets::{self, quiet, small, title, toggle};
use crate::app::theme::{self, GAP, glyph};
use crate::content::Home;
use crate::engine::{Roster, Tone};
use crate::geometry::LengthUnit;

/// `covered` is whether a dialog or the file browser lies over it, and so has the keys.
pub fn show(
    ui: &mut Ui,
    builder: &mut Builder,
    roster: &dyn Roster,
    unit: LengthUnit,
    home: &Home,
    covered: bool,
    commands: &mut Commands,
) {
    widgets::bar(Panel::bottom("card buttons"), 46.0).show(ui, |ui| {
        ui.horizontal_centered(|ui| buttons(ui, builder, roster, commands))
    });
    let Some(draft) = &mut builder.draft else {
        return;
    };
    let face = draft.face(unit);
    widgets::side(Panel::left("card form"), 620.0).show(ui, |ui| {
        ui.label(title("A card"));
        ui.label(quiet(
            "Tab goes from field to field. The card's text is written from what you enter.",
        ));
        ui.spacing_mut().interact_size.y = widgets::ROW;
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        ui.style_mut().drag_value_text_style = TextStyle::Small;
        // A new card is ready to be named.
        let focus_first = face.model.name.is_empty()
            && !covered
            && ui.memory(|memory| memory.focused().is_none())
            && !Popup::is_any_open(ui.ctx())
            && !ui.input(|input| input.pointer.any_down());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            draft.fill_in(&mut CardForm {
                ui,
                unit,
                focus_first,
            })
        });
    });
    widgets::side(Panel::left("finished card"), 288.0).show(ui, |ui| {
        let frame = Frame::new()
            .fill(theme::BACKDROP)
            .stroke((1.0, theme::HOVERED))
            .corner_radius(8)
            .inner_margin(1.5 * GAP);
        ScrollArea::vertical()
            .max_height(ui.available_height() - 80.0)
            .show(ui, |ui| {
                frame.show(ui, |ui| {
                    show_card(
                        ui,
                        &face.model.name,
                        Appearance::of_template(&face.model),
                        &face.sheet,
                        home,
                    )
                })
            });
        ui.add_space(GAP);
        let picture = Browse::open(
            "Choose a picture",
            FileKind::PICTURES,
            BuilderRequest::Picture,
        );
        let miniature = Browse::open(
            "Choose a miniature",
            FileKind::MESHES,
            BuilderRequest::Miniature,
        );
        let art = draft.art();
        let hint = "STL, OBJ or GLB. Rules still go by base and height.";
        own_art(ui, art.picture, "picture", "PNG or JPEG", picture, commands);
        own_art(ui, art.miniature, "miniature", hint, miniature, commands);
    });
}

fn own_art<T>(
    ui: &mut Ui,
    art: &mut Option<T>,
    word: &str,
    hint: &str,
    browse: Browse,
    commands: &mut Commands,
) {
    ui.horizontal(|ui| {
        let label = format!("{} Your own {word}…", glyph::IMAGE);
        if toggle(ui, label, art.is_some())
            .on_hover_text(hint)
            .clicked()
        {
            commands.write_message(browse);
        }
        if art.is_some() && toggle(ui, "Go without", false).clicked() {
            *art = None;
        }
    });
}

fn buttons(ui: &mut Ui, builder: &mut Builder, roster: &dyn Roster, commands: &mut Commands) {
    let misfit = theme::number::misfits(ui.ctx())
        .pop()
        .map(|misfit| misfit.words);
    let fault = misfit.or_else(|| builder.card_fault(roster));
    ui.add_enabled_ui(fault.is_none(), |ui| {
        let entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter))
            && fault.is_none();
        if widgets::primary(ui, "Save").clicked() {
            commands.write_message(BuilderRequest::SaveCard { next: false });
        }
        if widgets::button(ui, "Save and next")
            .on_hover_text("Ctrl+Enter")
            .clicked()
            || entered
        {
            commands.write_message(BuilderRequest::SaveCard { next: true });
        }
    });
    if builder.own_original(roster).is_some() && widgets::button(ui, "Delete this card").clicked() {
        commands.write_message(BuilderRequest::DeleteCard);
    }
    if builder.draft.is_some() && widgets::button(ui, "Cancel").clicked() {
        builder.draft = None;
    }
    if let Some(fault) = fault {
        ui.label(small(format!("Not ready: {fault}.")).color(theme::ink(Tone::Caution)));
    }
}
