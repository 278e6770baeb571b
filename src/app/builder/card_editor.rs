//! The card editor: the form on the left, and the finished card and its model beside it.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Key, Modifiers, Panel, Popup, ScrollArea, TextStyle, Ui};

use super::fields::CardForm;
use super::files::BuilderRequest;
use super::own_art;
use super::state::Builder;
use crate::app::figures::{Appearance, show_card};
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self, GAP};
use crate::content::Home;
use crate::engine::{Roster, Tone};
use crate::geometry::LengthUnit;
use crate::import::Art;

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
    let outline = face.model.miniature.as_ref().and_then(|own| {
        let casting = Art(home).casting(&own.file).ok()?;
        Some(casting.outline(own.finish, face.model.height))
    });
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
                outline,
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
            .max_height(ui.available_height() - 136.0)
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
        own_art::choose(ui, draft.art(), commands);
        builder.import.take_if(|import| import.show(ui));
    });
    if draft.art().miniature.is_some() {
        widgets::side(Panel::bottom("own miniature"), 184.0).show(ui, |ui| {
            own_art::finish(ui, draft.art().miniature, face.model.body(), home)
        });
    }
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
