//! What a battle adds to the tools: a unit's row stands for its model, playing on puts the tool
//! down, and the sight tool speaks in the words of the game.

use bevy::prelude::*;

use crate::app::battle::game::{Battle, BattleSet, in_battle};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::question::Prompt;
use crate::app::frame::{FrameSet, Screen, remove, reset};
use crate::app::table::Pointer;
use crate::app::tools::sight::{SightInBattle, SightTool};
use crate::app::tools::who_sees::PlayerAtTheTable;
use crate::app::tools::{Anchor, PutToolDown, Tool, ToolClick, ToolInHand};
use crate::engine::{Awaiting, Command};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Battle), reset::<SightInBattle>)
        .add_systems(OnExit(Screen::Battle), remove::<SightInBattle>)
        .add_systems(
            Update,
            (
                share_input
                    .after(BattleSet::Collect)
                    .before(BattleSet::Intercept)
                    .in_set(FrameSet::Act),
                inform_sight
                    .run_if(resource_exists::<SightTool>)
                    .in_set(FrameSet::Sync),
                name_the_player
                    .run_if(resource_exists::<PlayerAtTheTable>)
                    .in_set(FrameSet::Sync),
            )
                .run_if(in_battle),
        );
}

fn share_input(
    mut pending: ResMut<PendingInput>,
    in_hand: Res<ToolInHand>,
    mut clicks: MessageWriter<ToolClick>,
    mut releases: MessageWriter<PutToolDown>,
) {
    if in_hand.is_empty() {
        return;
    }
    pending.handle(|input| match *input {
        PlayerInput::ClickPiece(piece) if !in_hand.is(Tool::Referee) => {
            clicks.write(ToolClick {
                pointer: Pointer::on_row(piece),
                shift: false,
            });
            Handling::Take
        }
        PlayerInput::Answer(Command::Referee(_)) => Handling::Pass,
        // The tool is put down so that what is played can be seen.
        PlayerInput::Accept
        | PlayerInput::Answer(_)
        | PlayerInput::Offer(_)
        | PlayerInput::Respond(_) => {
            releases.write(PutToolDown);
            Handling::Pass
        }
        _ => Handling::Pass,
    });
}

fn inform_sight(
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    tool: Res<SightTool>,
    mut sight: ResMut<SightInBattle>,
) {
    sight.acting = prompt.subject();
    let pieces = tool.shown.map(|anchor| anchor.and_then(Anchor::piece));
    sight.effects = tool.ruling().map(|ruling| {
        [0, 1].map(|way| {
            let pair = pieces[way].zip(pieces[1 - way]).map(Into::into);
            battle.game().effect_of_sight(ruling.verdict(way), pair)
        })
    });
}

/// Against the computer that is always the person, and otherwise whoever is to decide.
fn name_the_player(battle: Res<Battle>, mut player: ResMut<PlayerAtTheTable>) {
    player.0 = match (&battle.people()[..], battle.game().awaiting()) {
        (&[alone], _) => Some(alone),
        (_, Awaiting::Decision(deciding)) => Some(deciding),
        _ => player.0,
    };
}
