//! Learning a game by its guided battles. The engine's [`Guide`] keeps the place in the script, and
//! this folder plays what it hands out. A lesson's battle is never autosaved.

mod answering;
mod chooser;
mod ending;
mod marks;
mod opening;
mod panel;
mod playing;

pub use opening::OpenChapter;

use bevy::prelude::*;

use crate::app::battle::game::{Battle, OnNewBattle, Script, Submit};
use crate::app::notices::report_failure;
use crate::content::{Bookmark, Home, Learned};
use crate::engine::lesson::{Guide, Stage};

/// The chapter that is being played. It lasts through a detour.
#[derive(Resource, Deref, DerefMut)]
pub struct Teaching {
    #[deref]
    guide: Guide,
    /// The name of the rule set.
    rules: &'static str,
    /// Whether the user has been told that their record cannot be written.
    has_warned: bool,
}

impl Teaching {
    /// How the battle is led at this stage. On a detour, the dice and the bot take over.
    fn script(&self) -> Option<Script> {
        match self.stage() {
            Stage::Detour => None,
            stage => Some(Script::Lesson {
                asks: matches!(stage, Stage::Asking(_)),
            }),
        }
    }

    /// Brings the battle and its question up to date with the guide.
    fn lead(&self, battle: &mut Battle, commands: &mut Commands) {
        battle.script = self.script();
        commands.write_message(Submit::Resume);
    }

    fn record_place(&mut self, home: &Home, commands: &mut Commands) {
        let rules = self.rules;
        let bookmark = Bookmark {
            chapter: self.chapter().key.clone(),
            step: self.step_index(),
        };
        self.record(home, commands, |learned| learned.stop_at(rules, bookmark));
    }

    fn record_finish(&mut self, home: &Home, commands: &mut Commands) {
        let rules = self.rules;
        let chapter = self.chapter().key.clone();
        self.record(home, commands, |learned| learned.finish(rules, &chapter));
    }

    fn record(&mut self, home: &Home, commands: &mut Commands, change: impl FnOnce(&mut Learned)) {
        let written = Learned::update(home, change);
        if written.is_err() && !self.has_warned {
            self.has_warned = true;
            report_failure(commands, written);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        opening::plugin,
        chooser::plugin,
        playing::plugin,
        answering::plugin,
        marks::plugin,
        panel::plugin,
        ending::plugin,
    ))
    .add_systems(OnNewBattle, forget_unless_teaching);
}

fn forget_unless_teaching(battle: Res<Battle>, mut commands: Commands) {
    if !matches!(battle.script, Some(Script::Lesson { .. })) {
        commands.remove_resource::<Teaching>();
    }
}

/// Lets the battle go on against the computer, with no lesson.
fn stop_teaching(battle: &mut Battle, commands: &mut Commands) {
    battle.script = None;
    commands.remove_resource::<Teaching>();
    commands.write_message(Submit::Resume);
}
