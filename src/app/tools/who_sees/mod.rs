//! Sight over a whole battle at once: whom each unit sees, who sees it, and everywhere that the enemy
//! can see.

mod map;
mod panel;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use self::map::Watch;
use super::{
    PutToolDown, ToggleTool, Tool, ToolButton, ToolClick, ToolInHand, Toolbar, ToolbarSet,
    ToolbarSlot,
};
use crate::app::frame::{Awake, FrameSet, OnLeavingAnyScreen, Panels, Screen, UiSet, reset};
use crate::app::jobs::Background;
use crate::app::notices::report_failure;
use crate::app::table::{Overlay, OverlayLayer, TablePointer, TableView, Wash};
use crate::app::theme::{self, glyph};
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;
use crate::engine::{PieceId, Player, Sighting, View, WhoSees};
use crate::geometry::DVec3;
use crate::geometry::sight::Verdict;

/// The player for whom a battle is being played just now, whose enemy's sight is mapped at first.
#[derive(Resource, Default)]
pub struct PlayerAtTheTable(pub Option<Player>);

#[derive(Resource, Default)]
pub struct SightOverview {
    sightings: Background<View, WhoSees>,
    map: Background<Watch, Arc<Wash>>,
    /// The side whose sight is mapped.
    pub watchers: Option<Player>,
    /// A model whose unit's lines are drawn without the others'.
    picked: Option<PieceId>,
    /// The same for the row that is under the mouse.
    hovered: Option<PieceId>,
}

impl SightOverview {
    pub fn who_sees(&self) -> Option<&WhoSees> {
        self.sightings.answer()
    }

    pub fn map(&self) -> Option<&Arc<Wash>> {
        self.map.answer()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<SightOverview>()
        .init_resource::<PlayerAtTheTable>()
        .add_plugins(panel::plugin)
        .add_systems(OnLeavingAnyScreen, reset::<SightOverview>)
        .add_systems(
            Update,
            (
                work_out.in_set(FrameSet::Tools),
                draw.in_set(OverlayLayer::Sight),
            )
                .run_if(in_state(Screen::Battle)),
        )
        .add_systems(
            Panels,
            (
                read_keys.in_set(UiSet::ToolKeys),
                offer_button.in_set(ToolbarSet::Offer),
            )
                .run_if(in_state(Screen::Battle)),
        );
}

fn read_keys(keys: Keys, in_hand: Res<ToolInHand>, mut commands: Commands) {
    if keys.used(Shortcut::WhoSeesWhom) {
        commands.write_message(ToggleTool(Tool::WhoSees));
    }
    if in_hand.is(Tool::WhoSees) && keys.pressed(Key::Escape) {
        commands.write_message(PutToolDown);
    }
}

fn offer_button(
    mut toolbar: ResMut<Toolbar>,
    in_hand: Res<ToolInHand>,
    settings: Res<UserSettings>,
) {
    let button = ToolButton {
        icon: glyph::BINOCULARS,
        word: "Who sees",
        hint: settings.with_key(
            "Whom each unit sees, and everywhere that the enemy can see",
            Shortcut::WhoSeesWhom,
        ),
        is_lit: in_hand.is(Tool::WhoSees),
    };
    toolbar.offer(ToolbarSlot::WhoSees, button, ToggleTool(Tool::WhoSees));
}

fn work_out(
    mut clicks: MessageReader<ToolClick>,
    in_hand: Res<ToolInHand>,
    table: Res<TableView>,
    player: Res<PlayerAtTheTable>,
    mut overview: ResMut<SightOverview>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    if in_hand.is_changed() {
        let own = player.0.unwrap_or(Player::One);
        let enemy = table.latest().map(|view| view.status.enemy_of(own));
        overview.watchers = enemy.or(Some(Player::Two));
        overview.picked = None;
    }
    let view = table.latest().filter(|_| in_hand.is(Tool::WhoSees));
    for click in clicks.read().filter(|_| view.is_some()) {
        overview.picked = click.pointer.piece;
    }

    let watch = view.zip(overview.watchers).map(|(view, side)| Watch {
        view: view.clone(),
        side,
    });
    overview
        .sightings
        .ask(view.cloned(), |view| WhoSees::in_view(&view));
    overview.map.ask(watch, Watch::wash);
    report_failure(
        &mut commands,
        overview.sightings.check("Finding who sees whom"),
    );
    report_failure(
        &mut commands,
        overview.map.check("Mapping the enemy's sight"),
    );
    if overview.sightings.is_busy() || overview.map.is_busy() {
        awake.poll();
    }
}

fn draw(
    overview: Res<SightOverview>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    mut overlay: ResMut<Overlay>,
) {
    if let Some(wash) = overview.map() {
        overlay.wash(wash);
    }
    let (Some(who_sees), Some(view)) = (overview.who_sees(), table.shown()) else {
        return;
    };
    let unit_of = |piece: PieceId| {
        let mut units = who_sees.units.iter();
        units.position(|unit| unit.members.contains(&piece))
    };
    let pieces = [overview.hovered, pointer.live().piece, overview.picked];
    let unit = pieces.into_iter().flatten().find_map(unit_of);
    for sighting in &who_sees.sightings {
        if unit.is_none_or(|unit| sighting.from == unit || sighting.to == unit) {
            draw_sighting(&mut overlay, view, sighting);
        }
    }
}

/// Each looker draws the half of the line that is on its own side, so that the two ways can differ.
fn draw_sighting(overlay: &mut Overlay, view: &View, sighting: &Sighting) {
    let head = |piece: PieceId| {
        let model = view.piece(piece)?.model()?;
        Some(model.at.vec() + DVec3::Z * model.body.height.as_inches() * 0.8)
    };
    if let [Some(from), Some(to)] = sighting.between.map(head) {
        let colour = theme::tone(sighting.verdict.into());
        let is_dashed = sighting.verdict == Verdict::Cover;
        overlay.stroke([from, from.midpoint(to)], colour, is_dashed);
    }
}
