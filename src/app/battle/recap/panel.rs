//! The recap beside the table: a line for each attack, the worst first.

use std::cmp::Reverse;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, Galley, TextFormat, Ui};

use super::News;
use crate::app::battle::game::in_battle;
use crate::app::battle::layout::{DETAILS_WIDTH, RightPanel, RightPanelPart};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, SMALL, glyph};
use crate::engine::{Blow, PieceId, View, counted};

const MOST_ROWS: usize = 6;
const LINE: f32 = 17.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            reserve_room.run_if(in_battle).in_set(UiSet::Top),
            show.in_set(RightPanelPart::Recap),
        ),
    );
}

impl News {
    /// Moves alone are plain enough from their trails.
    fn is_listed(&self) -> bool {
        self.round.is_some() || !self.recap.blows.is_empty()
    }
}

fn reserve_room(
    ui: Res<RootUi>,
    news: Res<News>,
    view: Res<BattleView>,
    mut right: ResMut<RightPanel>,
) {
    if news.is_listed() {
        let listing = Listing::of(&ui, &news, &view);
        right.reserve(listing.rows as f32 * LINE + LINE + 2.0 * GAP);
    }
}

fn show(mut right: ResMut<RightPanel>, news: Res<News>, view: Res<BattleView>) {
    let Some(ui) = right.ui().filter(|_| news.is_listed()) else {
        return;
    };
    ui.separator();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        match news.round {
            Some(round) => widgets::caption(ui, &format!("Round {round} in brief")),
            None => widgets::caption(ui, "Since your last turn"),
        };
        let Listing { shown, rest, .. } = Listing::of(ui, &news, &view);
        if shown.is_empty() {
            ui.label(quiet("Nobody attacked."));
        }
        for line in shown {
            ui.label(line);
        }
        if !rest.is_empty() {
            let more = format!("and {}", counted(rest.len(), "other", "others"));
            ui.label(quiet(more)).on_hover_ui(|ui| {
                for line in rest {
                    ui.label(line);
                }
            });
        }
    });
}

/// The lines that there is room for, and those that show only under the pointer.
struct Listing {
    shown: Vec<Arc<Galley>>,
    rest: Vec<Arc<Galley>>,
    /// How many rows of text the list takes.
    rows: usize,
}

impl Listing {
    fn of(ui: &Ui, news: &News, view: &View) -> Self {
        let mut blows = news.recap.blows.clone();
        blows.sort_by_key(|blow| Reverse((blow.kills, blow.damage)));
        let lay_out = |blow| ui.painter().layout_job(line(view, blow));
        let mut shown: Vec<Arc<Galley>> = blows.iter().map(lay_out).collect();
        let mut rest = Vec::new();
        let rows = |shown: &[Arc<Galley>], rest: &[Arc<Galley>]| {
            let lines: usize = shown.iter().map(|line| line.rows.len()).sum();
            lines.max(1) + usize::from(!rest.is_empty())
        };
        while shown.len() > 1 && rows(&shown, &rest) > MOST_ROWS {
            rest.splice(0..0, shown.pop());
        }
        Self {
            rows: rows(&shown, &rest),
            shown,
            rest,
        }
    }
}

fn line(view: &View, blow: &Blow) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = DETAILS_WIDTH - 2.5 * GAP;
    let mut add = |words: &str, colour: Color32| {
        let space = if job.is_empty() { "" } else { " " };
        let format = TextFormat::simple(theme::regular(SMALL), colour);
        job.append(&format!("{space}{words}"), 0.0, format);
    };
    if let Some(by) = blow.by {
        let (name, colour) = name(view, by);
        add(&name, colour);
        add(glyph::ARROW_RIGHT, theme::QUIET);
    }
    let (name, colour) = name(view, blow.on);
    add(&format!("{name}:"), colour);
    let colour = if blow.damage > 0 {
        theme::TEXT
    } else {
        theme::QUIET
    };
    add(&outcome(blow).replace(' ', "\u{a0}"), colour);
    job
}

fn name(view: &View, piece: PieceId) -> (String, Color32) {
    let (name, owner) = match (view.team_of(piece), view.piece(piece)) {
        (Some(team), _) => (format!("{} {}", team.name, team.letter), Some(team.owner)),
        (None, Some(piece)) => (piece.name.clone(), piece.owner),
        // A marker leaves the view once it has been destroyed.
        (None, None) => ("a marker".into(), None),
    };
    (name, theme::side(owner))
}

/// What came of a blow, in a sign or two.
pub(super) fn outcome(blow: &Blow) -> String {
    match (blow.kills, blow.damage) {
        (0, 0) => "no harm".into(),
        (0, damage) => format!("−{damage} HP"),
        (1, _) => glyph::SKULL.into(),
        (kills, _) => format!("{} {kills}", glyph::SKULL),
    }
}
