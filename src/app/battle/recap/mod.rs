//! What a player has missed: the other side's turn, or the round that has just ended. It is listed
//! beside the table, and drawn on the table until the mouse moves there.

mod marks;
mod panel;

use bevy::prelude::*;

use crate::app::battle::game::{BattleLog, BattleSet, Change, GameChanged, OnNewBattle};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::Prompt;
use crate::app::battle::secrets::{Audience, BattleView, HandOver};
use crate::app::frame::reset;
use crate::engine::{Player, Recap, Viewer};

/// The recap that is on show.
#[derive(Resource, Default, PartialEq)]
pub struct News {
    pub recap: Recap,
    /// The round that it sums up, unless it is only of what happened since the player's last turn.
    pub round: Option<u16>,
}

/// Where a round or an unseen stretch of play begins in the log.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bookmark {
    report: usize,
    round: Option<u16>,
}

#[derive(Resource, Default)]
struct Bookmarks {
    /// For each player, all that has happened since they last answered.
    unseen: [Bookmark; Player::ALL.len()],
    /// The start of this round. It has no round if the battle was opened later than that.
    this_round: Bookmark,
    /// The round at the last change.
    round: u16,
    /// The player who was last asked.
    asked: Option<Player>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<News>()
        .add_plugins((marks::plugin, panel::plugin))
        .add_systems(OnNewBattle, (reset::<Bookmarks>, reset::<News>))
        .add_systems(
            Update,
            (
                keep_places.in_set(BattleSet::Prepare),
                gather.in_set(BattleSet::Show),
            ),
        );
}

fn keep_places(
    mut changes: MessageReader<GameChanged>,
    log: Res<BattleLog>,
    view: Res<BattleView>,
    prompt: Res<Prompt>,
    mut bookmarks: ResMut<Bookmarks>,
) {
    let from = |report| Bookmark {
        report,
        round: None,
    };
    let round = view.status.round;
    if let Some(changed) = changes.read().last() {
        let has_round_changed = std::mem::replace(&mut bookmarks.round, round) != round;
        if changed.change == Change::Jumped {
            bookmarks.unseen.fill(from(log.len()));
            if has_round_changed {
                bookmarks.this_round = from(log.len());
            }
        } else {
            if let Some(player) = bookmarks
                .asked
                .filter(|_| changed.change == Change::Answered)
            {
                bookmarks.unseen[player.index()] = from(log.first_new());
            }
            if has_round_changed {
                if bookmarks.this_round.round.is_some() {
                    bookmarks.unseen = Player::ALL.map(|_| bookmarks.this_round);
                }
                bookmarks.this_round = Bookmark {
                    report: log.len(),
                    round: Some(round),
                };
            }
        }
        // In a round in which nobody has done anything yet, nothing has been missed.
        if bookmarks.this_round.round.is_none() && round == 1 && Recap::of(&log, &view) == default()
        {
            bookmarks.this_round.round = Some(round);
        }
    }
    if let Some(question) = prompt.question() {
        bookmarks.asked = question.player;
    }
}

fn gather(
    bookmarks: Res<Bookmarks>,
    log: Res<BattleLog>,
    playback: Res<Playback>,
    prompt: Res<Prompt>,
    audience: Res<Audience>,
    view: Res<BattleView>,
    mut news: ResMut<News>,
) {
    let reader = match audience.hand_over() {
        Some(HandOver {
            to: Viewer::Player(player),
            ..
        }) => Some(player),
        _ => prompt.question().and_then(|question| question.player),
    };
    let Some(reader) = reader.filter(|_| !playback.is_acting_out()) else {
        news.set_if_neq(News::default());
        return;
    };
    let Bookmark { report, round } = bookmarks.unseen[reader.index()];
    let missed = playback.told(&log).get(report..).unwrap_or_default();
    let mut recap = Recap::of(missed, &view);
    let is_own = |piece| view.piece(piece).is_some_and(|it| it.owner == Some(reader));
    if round.is_some() {
        // The ways of a whole round would bury the table.
        recap.trails.clear();
    } else {
        recap.trails.retain(|trail| !is_own(trail.piece));
        recap.blows.retain(|blow| !blow.by.is_some_and(is_own));
    }
    news.set_if_neq(News { recap, round });
}
