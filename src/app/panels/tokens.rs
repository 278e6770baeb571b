//! The secret form: a row for each unit, with its tokens as buttons.

use bevy_egui::egui::{Frame, Margin, ScrollArea, Ui, vec2};

use super::Out;
use crate::app::shell::{Act, Session};
use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::theme::{self, GAP};
use crate::engine::{Form, PieceId};

pub fn show(ui: &mut Ui, session: &Session, form: &Form, hovered: Option<PieceId>, out: &mut Out) {
    widgets::caption(ui, "Your tokens");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, (row, &picked)) in form.rows.iter().zip(&session.picks).enumerate() {
            let Some(piece) = session.view.piece(row.piece) else {
                continue;
            };
            let fill = if hovered == Some(piece.id) {
                theme::BACKDROP.lerp_to_gamma(theme::HOVERED, 0.3)
            } else {
                theme::BACKDROP
            };
            let picked_by_keys = session.row == Some(index);
            let frame = Frame::new()
                .fill(fill)
                .stroke((1.0, if picked_by_keys { theme::ACCENT } else { fill }));
            let frame = frame
                .corner_radius(4)
                .inner_margin(Margin::same(5))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing = vec2(GAP / 2.0, GAP / 2.0);
                    ui.horizontal(|ui| {
                        widgets::badge(ui, piece.owner, piece.badge.as_deref());
                        ui.label(strong(&piece.name));
                    });
                    let mut effect = row
                        .options
                        .get(usize::from(picked))
                        .map_or("", |(_, _, text)| text);
                    ui.horizontal_wrapped(|ui| {
                        for (option, (icon, name, text)) in (0..).zip(&row.options) {
                            let label = format!("{} {name}", theme::icon(*icon));
                            let button = ui
                                .add_enabled(
                                    !row.spent.contains(&option),
                                    widgets::switch(label, option == picked),
                                )
                                .on_disabled_hover_text("It is used up.");
                            if button.clicked() {
                                effect = text;
                            }
                            out.act(
                                button.on_hover_text(text).clicked(),
                                Act::Pick { row: index, option },
                            );
                        }
                    });
                    ui.label(quiet(effect));
                });
            if picked_by_keys && ui.input(|input| !input.keys_down.is_empty()) {
                frame.response.scroll_to_me(None);
            }
            out.listed = out
                .listed
                .or(frame.response.contains_pointer().then_some(piece.id));
        }
    });
}
