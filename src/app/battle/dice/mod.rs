//! Dice: the tray in which the latest roll tumbles, and entering the faces of real dice.

mod real;
mod shape;
mod throw;
mod tray;

pub use real::EnteredFaces;
pub use throw::{Die, TRAY, Throw};

use bevy::prelude::*;
use bevy_egui::egui::{Sense, Ui, vec2};

use crate::app::battle::game::{BattleLog, BattleSet, Change, GameChanged};
use crate::app::battle::layout::{RightPanel, RightPanelPart};
use crate::app::battle::playback::{Playback, PlaybackStep, ThrownRolls};
use crate::app::frame::Panels;
use crate::app::theme::GAP;
use crate::app::theme::widgets::{self, quiet, small};
use crate::engine::DiceRow;

/// The dice in the tray. They stay there until the next are thrown.
#[derive(Resource, Default)]
struct DiceTray {
    /// The throw, and the place of its report in the log.
    throw: Option<(usize, Throw)>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<DiceTray>()
        .insert_resource(ThrownRolls {
            includes: Throw::fits,
        })
        .add_plugins(real::plugin)
        .add_systems(Update, throw_dice.in_set(BattleSet::Show))
        .add_systems(Panels, show_rolls.in_set(RightPanelPart::Dice));
}

fn throw_dice(
    mut changes: MessageReader<GameChanged>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    mut tray: ResMut<DiceTray>,
) {
    if changes
        .read()
        .any(|changed| changed.change == Change::Jumped)
    {
        tray.throw = None;
    }
    if let Some((PlaybackStep::Dice(row, _), _)) = playback.current_step() {
        // The roll that tumbles is the first report that has not been told.
        let index = playback.told(&log).len();
        if tray
            .throw
            .as_ref()
            .is_none_or(|(thrown, _)| *thrown != index)
        {
            tray.throw = Some((index, Throw::new(row, index as u64)));
        }
    }
}

/// How far the dice in the tray have tumbled, while they do.
fn tumbling(playback: &Playback) -> Option<f64> {
    match playback.current_step()? {
        (PlaybackStep::Dice(..), progress) => Some(progress),
        _ => None,
    }
}

/// The latest roll that has been made or is tumbling, after the rolls that it belongs to. Each
/// comes with its place in the log.
pub fn latest_rolls<'a>(playback: &Playback, log: &'a BattleLog) -> Vec<(usize, &'a DiceRow)> {
    let made = playback.told(log).len() + usize::from(tumbling(playback).is_some());
    let reports = log.iter().enumerate().take(made).rev();
    let mut rolls = Vec::new();
    for (index, row) in reports
        .filter_map(|(index, report)| Some((index, report.dice.as_ref()?)))
        .take(4)
    {
        rolls.insert(0, (index, row));
        if !row.follows {
            break;
        }
    }
    rolls
}

/// Shows the latest roll in the tray, if it was thrown there, under the rolls that led to it.
fn show_rolls(
    mut right: ResMut<RightPanel>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    tray: Res<DiceTray>,
) {
    let rolls = latest_rolls(&playback, &log);
    let (Some(ui), Some(&(latest, _))) = (right.ui(), rolls.last()) else {
        return;
    };
    let progress = tumbling(&playback).unwrap_or(1.0);
    ui.separator();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 2.0);
        for (index, row) in rolls {
            ui.label(quiet(&row.label));
            match &tray.throw {
                Some((thrown, throw)) if *thrown == index && index == latest => {
                    tray::show(ui, throw, progress as f32);
                    ui.label(small(if progress > 0.75 { &row.result } else { "…" }));
                }
                _ => faces(ui, row),
            }
        }
    });
}

fn faces(ui: &mut Ui, row: &DiceRow) {
    ui.horizontal_wrapped(|ui| {
        for &(face, succeeded) in &row.faces {
            widgets::die(ui, face, row.sides, succeeded, Sense::hover());
        }
        ui.label(small(&row.result));
    });
}
