//! The referee, who may change anything by hand. Each change is a command like any other, so it is
//! logged and can be undone.

mod alteration;
mod hand;
mod loose_dice;
mod panel;
mod tallies;

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton};
use hand::RefereeHand;

use crate::app::battle::game::{Battle, BattleSet, in_battle};
use crate::app::battle::input::{Controls, Handling, PendingInput, PlayerInput, turn_buttons};
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{FrameSet, OnLeavingAnyScreen, Panels, RootUi, Screen, UiSet, reset};
use crate::app::table::{Overlay, OverlayLayer, TableArea, TableMouse, TablePointer, TableView};
use crate::app::theme::{self, glyph};
use crate::app::tools::sight::{ChooseSightRule, Overrule, Overruling, SightInBattle};
use crate::app::tools::{
    PutToolDown, ToggleTool, Tool, ToolButton, ToolInHand, Toolbar, ToolbarSet, ToolbarSlot,
    options_row, usage_hint,
};
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;
use crate::engine::{Command, Input, RefereeAction};

pub fn plugin(app: &mut App) {
    app.add_message::<Overrule>()
        .add_message::<ChooseSightRule>()
        .init_resource::<RefereeHand>()
        .add_plugins(panel::plugin)
        .add_systems(OnLeavingAnyScreen, reset::<RefereeHand>)
        .add_systems(
            Update,
            (
                (overrule, choose_sight_rule)
                    .before(BattleSet::Collect)
                    .in_set(FrameSet::Act)
                    .run_if(in_battle),
                take_input
                    .run_if(is_refereeing)
                    .in_set(BattleSet::Intercept),
                allow_overruling
                    .run_if(resource_exists::<SightInBattle>)
                    .in_set(BattleSet::Show),
                draw.run_if(is_refereeing).in_set(OverlayLayer::Highlights),
            ),
        )
        .add_systems(
            Panels,
            (
                (
                    read_keys.in_set(UiSet::ToolKeys),
                    offer_button.in_set(ToolbarSet::Offer),
                )
                    .run_if(in_battle),
                use_mouse.run_if(is_refereeing).in_set(UiSet::ToolMouse),
                offer_turning
                    .run_if(is_refereeing)
                    .in_set(ToolbarSet::Options),
            ),
        );
}

/// Whether the referee's hand has the pointer: because it was taken up, or because the game asks
/// for it.
fn has_the_pointer(in_hand: &ToolInHand, prompt: &Prompt) -> bool {
    match in_hand.get() {
        Some(tool) => tool == Tool::Referee,
        None => prompt
            .asked()
            .is_some_and(|question| question.input == Input::Referee),
    }
}

fn is_refereeing(
    screen: Res<State<Screen>>,
    in_hand: Res<ToolInHand>,
    prompt: Option<Res<Prompt>>,
) -> bool {
    *screen == Screen::Battle && prompt.is_some_and(|prompt| has_the_pointer(&in_hand, &prompt))
}

fn read_keys(
    keys: Keys,
    battle: Res<Battle>,
    in_hand: Res<ToolInHand>,
    mut hand: ResMut<RefereeHand>,
    mut commands: Commands,
) {
    if keys.used(Shortcut::Referee) && !battle.is_replay() {
        commands.write_message(ToggleTool(Tool::Referee));
    }
    if in_hand.is(Tool::Referee) && keys.pressed(Key::Escape) && !hand.take_back() {
        commands.write_message(PutToolDown);
    }
}

fn offer_button(
    mut toolbar: ResMut<Toolbar>,
    battle: Res<Battle>,
    in_hand: Res<ToolInHand>,
    prompt: Res<Prompt>,
    settings: Res<UserSettings>,
) {
    if !battle.is_replay() {
        let button = ToolButton {
            icon: glyph::GAVEL,
            word: "Referee",
            hint: settings.with_key("Change anything by hand", Shortcut::Referee),
            is_lit: has_the_pointer(&in_hand, &prompt),
        };
        toolbar.offer(ToolbarSlot::Referee, button, ToggleTool(Tool::Referee));
    }
}

fn offer_turning(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    view: Res<BattleView>,
    hand: Res<RefereeHand>,
    settings: Res<UserSettings>,
    mut controls: Controls,
) {
    if hand.turnable(&view).is_some() {
        options_row(&ui, &area, "turning", |ui| {
            turn_buttons(ui, &settings, &mut controls);
            usage_hint(ui, "Shift + drag turns it");
        });
    }
}

fn take_input(
    mut pending: ResMut<PendingInput>,
    view: Res<BattleView>,
    mut hand: ResMut<RefereeHand>,
) {
    pending.handle(|input| match *input {
        PlayerInput::ClickPiece(piece) => {
            hand.piece = Some(piece);
            Handling::Take
        }
        PlayerInput::Turn(turn) => Handling::answer(hand.turn(&view, turn).map(Command::Referee)),
        PlayerInput::Cancel => Handling::take_if(hand.take_back()),
        _ => Handling::Pass,
    });
}

fn use_mouse(
    ui: Res<RootUi>,
    mut mouse: ResMut<TableMouse>,
    pointer: Res<TablePointer>,
    view: Res<BattleView>,
    mut hand: ResMut<RefereeHand>,
    mut controls: Controls,
) {
    let Some(table) = mouse.take() else { return };
    let shift = ui.input(|input| input.modifiers.shift);
    let clicked = table
        .clicked()
        .then(|| hand.click(&view, pointer.under, shift))
        .flatten();
    let dragged = table.dragged_by(PointerButton::Primary);
    let twisted = hand.twist(&view, pointer.under, dragged && shift);
    let is_twisting = shift && hand.turnable(&view).is_some();
    let carried = hand.carry(
        &view,
        pointer.under,
        table.is_pointer_button_down_on() || dragged,
        dragged && !is_twisting,
    );
    for action in clicked.into_iter().chain(twisted).chain(carried) {
        controls.send(PlayerInput::Answer(Command::Referee(action)));
    }
}

fn allow_overruling(battle: Res<Battle>, view: Res<BattleView>, mut sight: ResMut<SightInBattle>) {
    if view.is_changed() || sight.is_added() {
        let options = battle.game().referee_options(None);
        sight.may_overrule = view.status.outcome.is_none() && options.judges_sight;
        sight.may_choose_the_rule = options.open;
    }
}

fn overrule(
    mut requests: MessageReader<Overrule>,
    battle: Res<Battle>,
    mut inputs: MessageWriter<PlayerInput>,
) {
    for &Overrule { from, to, by } in requests.read() {
        let action = match by {
            Overruling::Decision(verdict) => RefereeAction::Sight {
                from,
                to,
                verdict,
                rolled: None,
            },
            Overruling::RollOff(verdicts) => {
                RefereeAction::sight_by_roll(from, to, verdicts, battle.game().roll_off())
            }
        };
        inputs.write(PlayerInput::Answer(Command::Referee(action)));
    }
}

fn choose_sight_rule(
    mut requests: MessageReader<ChooseSightRule>,
    mut inputs: MessageWriter<PlayerInput>,
) {
    for ChooseSightRule(rule) in requests.read() {
        let action = RefereeAction::SightRule(rule.clone().map(Box::new));
        inputs.write(PlayerInput::Answer(Command::Referee(action)));
    }
}

fn draw(
    hand: Res<RefereeHand>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    settings: Res<UserSettings>,
    mut overlay: ResMut<Overlay>,
) {
    let Some(view) = table.shown() else { return };
    hand.draw(&mut overlay, view, pointer.live(), table.unit(&settings));
    for (number, smoke) in (1..).zip(&view.smoke) {
        overlay.label(smoke.at.vec(), format!("Smoke {number}"), theme::TEXT);
    }
}
