//! The sight tool: a shooter, a target, and the ruling between them.

mod body;
mod controls;
mod diagram;
mod drawing;
mod hexes;
mod panel;
mod pictures;
mod survey;
mod tool;

pub use panel::{SIGHT_PANEL_WIDTH, SightPanel};
pub use tool::SightTool;

use bevy::prelude::*;

use super::anchor::Anchor;
use super::in_hand::{Tool, ToolClick, ToolInHand};
use crate::app::frame::{Awake, FrameSet, OnLeavingAnyScreen, reset};
use crate::app::notices::report_failure;
use crate::app::table::{Overlay, OverlayLayer, TablePointer, TableView};
use crate::app::user::UserSettings;
use crate::dispute::{Dispute, Situation};
use crate::engine::PieceId;
use crate::geometry::sight::Verdict;
use crate::sight_rules::SightRule;

/// Makes the target the shooter.
#[derive(Message, Clone, Copy, Debug)]
pub struct SwapSight;

/// Asks for a dispute to be opened in the sight lab.
#[derive(Message, Clone, Debug)]
pub struct OpenDispute(pub Box<Dispute>);

/// Asks for a table with no game to go by another sight rule, or by that of its map.
#[derive(Message, Clone, Debug)]
pub struct ChooseSightRule(pub Option<SightRule>);

/// Asks the referee to overrule the verdict from one piece to another.
#[derive(Message, Clone, Copy, Debug)]
pub struct Overrule {
    pub from: PieceId,
    pub to: PieceId,
    pub by: Overruling,
}

#[derive(Clone, Copy, Debug)]
pub enum Overruling {
    /// The verdict is this one. With `None`, it is as measured again.
    Decision(Option<Verdict>),
    /// A die each decides between the measured verdict and its rival.
    RollOff([Verdict; 2]),
}

/// What a battle tells the sight tool. It exists only on the battle screen.
#[derive(Resource, Default)]
pub struct SightInBattle {
    /// The piece that the tool starts from.
    pub acting: Option<PieceId>,
    /// What each way's verdict does to a roll, in the words of the rules that are being played.
    pub effects: Option<[String; 2]>,
    pub may_overrule: bool,
    pub may_choose_the_rule: bool,
}

/// While this exists, the tool looks between two pieces whether or not it is in hand.
#[derive(Resource)]
pub struct FixedSight {
    pub pieces: [PieceId; 2],
    /// What is to be ruled on, unless the table is not fit for it.
    pub situation: Option<Situation>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<OpenDispute>()
        .add_message::<ChooseSightRule>()
        .add_message::<Overrule>()
        .add_message::<SwapSight>()
        .init_resource::<SightTool>()
        .add_plugins((controls::plugin, panel::plugin))
        .add_systems(OnLeavingAnyScreen, reset::<SightTool>)
        .add_systems(
            Update,
            (
                (pick, rule).chain().in_set(FrameSet::Tools),
                draw.in_set(OverlayLayer::Sight),
            ),
        );
}

fn pick(
    mut clicks: MessageReader<ToolClick>,
    mut swaps: MessageReader<SwapSight>,
    in_hand: Res<ToolInHand>,
    battle: Option<Res<SightInBattle>>,
    fixed: Option<Res<FixedSight>>,
    mut tool: ResMut<SightTool>,
) {
    if in_hand.is_changed() {
        let acting = battle.and_then(|battle| battle.acting);
        tool.pick([acting.map(Anchor::Piece), None]);
    }
    for click in clicks.read().filter(|_| in_hand.is(Tool::Sight)) {
        tool.click(click.pointer, click.shift);
    }
    for _ in swaps.read() {
        tool.swap();
    }
    if let Some(fixed) = fixed {
        tool.pick(fixed.pieces.map(|piece| Some(Anchor::Piece(piece))));
    }
}

fn rule(
    in_hand: Res<ToolInHand>,
    fixed: Option<Res<FixedSight>>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    settings: Res<UserSettings>,
    mut tool: ResMut<SightTool>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    let given = fixed.as_ref().map(|fixed| fixed.situation.as_ref());
    let is_in_use = given.map_or(in_hand.is(Tool::Sight), |given| given.is_some());
    let view = table.latest().filter(|_| is_in_use);
    tool.update(view, given.flatten(), pointer.live(), table.unit(&settings));
    report_failure(&mut commands, tool.check());
    if tool.is_busy() {
        awake.poll();
    }
}

fn draw(
    tool: Res<SightTool>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    settings: Res<UserSettings>,
    mut overlay: ResMut<Overlay>,
) {
    tool.draw(&mut overlay, pointer.live(), table.unit(&settings));
}
