//! What has happened, as reports in the player's unit.

use bevy::prelude::*;

use super::Battle;
use super::begin::OnNewBattle;
use super::steps::BattleSet;
use super::submit::{Change, GameChanged};
use crate::app::frame::reset;
use crate::app::user::UserSettings;
use crate::engine::Report;
use crate::geometry::LengthUnit;

#[derive(Resource, Default, Deref)]
pub struct BattleLog {
    #[deref]
    reports: Vec<Report>,
    /// How many reports there were before the latest change.
    earlier: usize,
    /// How many there were before the latest answer that was given at the monitor.
    answered: usize,
    /// The unit that the reports are worded in.
    unit: Option<LengthUnit>,
}

impl BattleLog {
    /// The place of the first report that the latest change added.
    pub fn first_new(&self) -> usize {
        self.earlier
    }

    /// The place of the first report since someone at the monitor last answered.
    pub fn first_since_answer(&self) -> usize {
        self.answered
    }
}

/// An event of the game that has just happened. None is written for a jump.
#[derive(Message, Clone, Debug)]
pub struct Reported {
    /// Its place in the log.
    pub index: usize,
    pub report: Report,
}

/// The player has changed the unit, so whatever holds words must get them again.
#[derive(Message, Clone, Copy, Debug)]
pub struct Reworded;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Reported>()
        .add_message::<Reworded>()
        .add_systems(OnNewBattle, reset::<BattleLog>)
        .add_systems(Update, (record, reword).chain().in_set(BattleSet::Record));
}

fn record(
    mut changes: MessageReader<GameChanged>,
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut log: ResMut<BattleLog>,
    mut events: MessageWriter<Reported>,
) {
    let Some(changed) = changes.read().last() else {
        return;
    };
    let unit = *log.unit.get_or_insert(settings.unit);
    if changed.change == Change::Jumped {
        log.reports = battle.game.reports(0, unit);
        log.earlier = log.reports.len();
        log.answered = log.earlier;
        return;
    }
    log.earlier = log.reports.len();
    if changed.change != Change::WentOn {
        log.answered = log.earlier;
    }
    // The reports from the very start include those that come before any command.
    if changed.since == 0 {
        log.reports.clear();
    }
    log.reports.extend(battle.game.reports(changed.since, unit));
    for (index, report) in log.reports.iter().enumerate().skip(log.earlier) {
        events.write(Reported {
            index,
            report: report.clone(),
        });
    }
}

fn reword(
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut log: ResMut<BattleLog>,
    mut rewordings: MessageWriter<Reworded>,
) {
    if log.unit != Some(settings.unit) {
        log.unit = Some(settings.unit);
        log.reports = battle.game.reports(0, settings.unit);
        rewordings.write(Reworded);
    }
}
