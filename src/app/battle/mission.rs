//! The card with a map's own mission, which is read as its battle begins and whenever it is asked for.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Label, ScrollArea};

use crate::app::battle::game::{Battle, BattleSet, OnNewBattle, Origin, in_battle};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet, closing_row, dialog_height, open_dialog, pressed};
use crate::app::theme::widgets::{self, strong, title};
use crate::app::theme::{self, GAP, glyph};

const WIDTH: f32 = 620.0;
const HEADINGS_WIDTH: f32 = 132.0;

#[derive(Message, Clone, Copy, Debug)]
pub struct ShowMission;

#[derive(Component)]
struct MissionCard;

/// Present until a new battle's mission has been shown.
#[derive(Resource)]
struct Unread;

pub fn plugin(app: &mut App) {
    app.add_message::<ShowMission>()
        .add_systems(OnNewBattle, mark_unread)
        .add_systems(
            Update,
            open.run_if(on_message::<ShowMission>.or_else(resource_exists::<Unread>))
                .run_if(in_battle)
                .in_set(BattleSet::Show),
        )
        .add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Dialog));
}

fn mark_unread(battle: Res<Battle>, mut commands: Commands) {
    if matches!(battle.origin, Origin::New | Origin::Apart) && battle.game().round() <= 1 {
        commands.insert_resource(Unread);
    }
}

fn open(view: Res<BattleView>, mut commands: Commands) {
    commands.remove_resource::<Unread>();
    if view.status.mission.is_some() {
        open_dialog(&mut commands, MissionCard);
    }
}

fn show(_: Single<&MissionCard>, ui: Res<RootUi>, view: Res<BattleView>, mut commands: Commands) {
    let Some(mission) = &view.status.mission else {
        return;
    };
    let enter = pressed(&ui, Key::Enter);
    widgets::modal(&ui, "mission", WIDTH, |ui| {
        ui.label(title(format!("{} {}", glyph::SCROLL, mission.title)).color(theme::ACCENT));
        let height = dialog_height(ui) - 40.0;
        let scroll = ScrollArea::vertical().min_scrolled_height(height);
        scroll.max_height(height).show(ui, |ui| {
            for rule in &mission.rules {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(HEADINGS_WIDTH);
                        ui.label(strong(&rule.word));
                    });
                    ui.add(Label::new(&rule.meaning).wrap());
                });
            }
        });
        ui.add_space(GAP);
        closing_row(ui, "To the table", enter, &mut commands);
    });
}
