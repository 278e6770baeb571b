//! The card on which the others agree to an undo or a ruling. It takes no keys, since it may come up
//! while a player is pressing Enter for something else.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Frame, ScrollArea, Stroke, Ui, vec2};

use super::company::Company;
use crate::app::battle::game::in_battle;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::TableArea;
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::engine::Tone;
use crate::net::{Proposal, Request};

const WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Floating));
}

fn show(ui: Res<RootUi>, area: Res<TableArea>, If(mut company): If<ResMut<Company>>) {
    let Some(proposal) = company.status.as_ref().and_then(|it| it.proposal.clone()) else {
        return;
    };
    let at = area.rect.right_top() + vec2(-GAP, 6.0 * GAP);
    let frame = Frame::new()
        .stroke(Stroke::new(1.0, theme::ACCENT))
        .corner_radius(6)
        .inner_margin(1.5 * GAP);
    let vote = widgets::floating(&ui, "proposal", Align2::RIGHT_TOP, at, |ui| {
        frame.show(ui, |ui| card(ui, &proposal)).inner
    });
    if let Some(agrees) = vote {
        let proposal = proposal.number;
        company.request(Request::Vote { proposal, agrees });
    }
}

/// Returns the vote, if one was given.
fn card(ui: &mut Ui, proposal: &Proposal) -> Option<bool> {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = GAP;
    ui.label(strong(format!("{} {}", glyph::HANDSHAKE, proposal.words)));
    if !proposal.seen.is_empty() {
        ui.label(quiet("This has been seen since that choice:"));
        ScrollArea::vertical().max_height(120.0).show(ui, |ui| {
            for sentence in &proposal.seen {
                ui.label(small(sentence).color(theme::ink(Tone::Caution)));
            }
        });
    }
    let row = ui.horizontal(|ui| {
        if proposal.needs_vote {
            let agrees = widgets::button(ui, format!("{} Agree", glyph::CHECK)).clicked();
            let refuses = widgets::button(ui, format!("{} Play on", glyph::X)).clicked();
            return (agrees || refuses).then_some(agrees);
        }
        let withdraws = proposal.is_own && widgets::button(ui, "Withdraw").clicked();
        ui.label(quiet("Waiting for the others to agree…"));
        withdraws.then_some(false)
    });
    row.inner
}
