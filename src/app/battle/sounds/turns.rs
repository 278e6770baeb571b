//! A chime when the turn comes to someone at the monitor, and a phrase when the battle ends.

use bevy::prelude::*;

use crate::app::battle::game::{Battle, BattleSet, OnNewBattle};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::{Audience, BattleView};
use crate::app::frame::reset;
use crate::app::sound::{Sound, SoundRequest};
use crate::engine::{Alliances, Awaiting, Player};

/// What was last announced. It is not announced again for as long as it holds.
#[derive(Resource, Default, PartialEq)]
enum Announced {
    #[default]
    Nothing,
    Turn(Player),
    End,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnNewBattle, reset::<Announced>)
        .add_systems(Update, announce.in_set(BattleSet::Show));
}

fn announce(
    battle: Res<Battle>,
    view: Res<BattleView>,
    playback: Res<Playback>,
    audience: Res<Audience>,
    prompt: Res<Prompt>,
    mut announced: ResMut<Announced>,
    mut requests: MessageWriter<SoundRequest>,
) {
    // The game is ahead of the picture, and what comes next must not be heard before it is seen.
    if playback.is_acting_out() || audience.waits_for_both() {
        return;
    }
    let (news, sound) = if let Some(outcome) = &view.status.outcome {
        (
            Announced::End,
            Some(ending(&battle, outcome.winner, view.status.alliances)),
        )
    } else if let Awaiting::Decision(player) = battle.game().awaiting() {
        let is_asked = prompt.question().is_some() || audience.hand_over().is_some();
        let chime = is_asked.then_some(Sound::Chime(player));
        (Announced::Turn(player), chime)
    } else {
        return;
    };
    if announced.set_if_neq(news)
        && let Some(sound) = sound
    {
        requests.write(SoundRequest::Play(sound.now()));
    }
}

/// A battle is lost only if people played, and none of them won.
fn ending(battle: &Battle, winner: Option<Player>, alliances: Alliances) -> Sound {
    let Some(winner) = winner else {
        return Sound::Draw;
    };
    let people = battle.people();
    let has_won = |&person: &Player| alliances.are_allied(person, winner);
    if people.is_empty() || people.iter().any(has_won) {
        Sound::Victory
    } else {
        Sound::Defeat
    }
}
