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
use crate::app::battle::layout::{LEAST_LOG, RightPanel, RightPanelPart};
use crate::app::battle::playback::{Playback, PlaybackStep, ThrownRolls};
use crate::app::frame::Panels;
use crate::app::theme::GAP;
use crate::app::theme::widgets::{self, quiet, small};
use crate::engine::DiceRow;

const MOST_ROLLS: usize = 4;

/// About the height of a roll in the tray, and of one that is shown as a row of faces.
const FOR_TRAY: f32 = 135.0;
const FOR_FACES: f32 = 45.0;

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
/// comes with its place in the log. A roll-off does not take the place of a player's own roll, but
/// comes after it.
pub fn latest_rolls<'a>(playback: &Playback, log: &'a BattleLog) -> Vec<(usize, &'a DiceRow)> {
    let made = playback.told(log).len() + usize::from(tumbling(playback).is_some());
    let mut rolls = Vec::new();
    let mut goes_on = false;
    for (index, report) in log.iter().enumerate().take(made).rev() {
        let Some(row) = &report.dice else { continue };
        let is_fresh = index >= log.first_since_answer();
        let is_roll_off = report.side.is_none();
        if !goes_on && !rolls.is_empty() && !is_fresh || rolls.len() == MOST_ROLLS {
            break;
        }
        if is_roll_off && !rolls.is_empty() && !goes_on {
            continue;
        }
        rolls.insert(0, (index, row));
        goes_on = row.follows;
        if !goes_on && !is_roll_off {
            break;
        }
    }
    rolls
}

/// Shows the rolls that have been made since the last answer, as far as the log can spare the room.
/// The latest is in the tray, if it was thrown there.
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
    let room = ui.available_height() - LEAST_LOG;
    if latest < log.first_since_answer() || room < FOR_FACES {
        return;
    }
    let progress = tumbling(&playback);
    let fits_all = room >= FOR_TRAY + (rolls.len() - 1) as f32 * FOR_FACES;
    let is_in_tray = |(thrown, _): &&(usize, Throw)| {
        *thrown == latest && (fits_all || progress.is_some() && room >= FOR_TRAY)
    };
    let throw = tray.throw.as_ref().filter(is_in_tray);
    let for_latest = if throw.is_some() { FOR_TRAY } else { FOR_FACES };
    let count = 1 + ((room - for_latest) / FOR_FACES) as usize;
    ui.separator();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP / 2.0, 2.0);
        for &(index, row) in &rolls[rolls.len().saturating_sub(count)..] {
            ui.label(quiet(&row.label));
            match throw.filter(|_| index == latest) {
                Some((_, throw)) => {
                    let progress = progress.unwrap_or(1.0);
                    tray::show(ui, throw, progress as f32);
                    ui.label(small(if progress > 0.75 { &row.result } else { "…" }));
                }
                None => faces(ui, row),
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
