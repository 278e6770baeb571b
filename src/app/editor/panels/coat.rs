//! What a piece looks like: one of the looks, or for a mesh also its own colours or a paint.

use bevy_egui::egui::Ui;

use crate::app::theme::widgets::{self, toggle};
use crate::content::{Look, Piece};
use crate::geometry::Shape;
use crate::render::Coat;

/// The paint that a mesh is given until another is picked.
const FIRST_PAINT: [u8; 3] = [0x8C, 0x3B, 0x32];

pub fn show(ui: &mut Ui, piece: &mut Piece) {
    let coat = Coat::of(piece);
    // A mesh with colours of its own takes a look by being painted in that look's colour.
    let custom_paint = match coat {
        Coat::Plain([red, green, blue, _]) => Some([red, green, blue]),
        Coat::Own => None,
    }
    .filter(|&paint| paint != piece.look.colour());
    let look = (coat != Coat::Own && custom_paint.is_none()).then_some(piece.look);

    if let Shape::Mesh { mesh, paint, .. } = &mut piece.shape {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if !mesh.painted().is_bare() && toggle(ui, "Own colours", coat == Coat::Own).clicked() {
                *paint = None;
            }
            if toggle(ui, "Paint", custom_paint.is_some()).clicked() {
                *paint = Some(custom_paint.unwrap_or(FIRST_PAINT).into());
            }
            if let Some(mut colour) = custom_paint {
                let button = ui.color_edit_button_srgb(&mut colour);
                widgets::describe(&button, "The colour of its paint");
                if button.changed() {
                    *paint = Some(colour.into());
                }
            }
        });
    }

    let looks = Look::NAMED.map(|(look, name)| (Some(look), name));
    let picked = ui.horizontal_wrapped(|ui| widgets::one_of(ui, &look, looks));
    if let Some(look) = picked.inner.flatten() {
        piece.look = look;
        if let Shape::Mesh { mesh, paint, .. } = &mut piece.shape {
            *paint = (!mesh.painted().is_bare()).then(|| look.colour().into());
        }
    }
}
