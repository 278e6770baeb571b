//! The game as those at the monitor may see it.

use bevy::prelude::*;

use super::audience::Audience;
use crate::app::battle::game::Battle;
use crate::engine::{PerPlayer, Player, View, Viewer};
use crate::geometry::LengthUnit;

/// The view of the game as it now is. The table may still be showing how it got there.
#[derive(Resource, Deref)]
pub struct BattleView {
    #[deref]
    view: View,
    /// The view without secrets, while `view` holds some that are only on show for a moment.
    public: Option<View>,
    before_change: View,
    /// For each player, whether they may peek and would see more than is public.
    is_worth_a_peek: PerPlayer<bool>,
}

impl BattleView {
    pub(super) fn new(battle: &Battle, unit: LengthUnit) -> Self {
        let view = battle.game().view(Viewer::Everyone, unit);
        Self {
            before_change: view.clone(),
            public: None,
            is_worth_a_peek: view.status.players.map(|_| false),
            view,
        }
    }

    /// The view from before the game last changed, which is fit to be acted out for everyone.
    pub fn before_change(&self) -> &View {
        &self.before_change
    }

    pub fn is_worth_a_peek(&self, player: Player) -> bool {
        self.is_worth_a_peek.get(player.index()) == Some(&true)
    }

    pub(super) fn remember(&mut self) {
        self.before_change = self.public.take().unwrap_or_else(|| self.view.clone());
    }

    pub(super) fn refresh(&mut self, battle: &Battle, audience: &Audience, unit: LengthUnit) {
        let viewer = audience.viewer();
        self.view = view_for(viewer, battle, unit);
        let is_private =
            viewer != Viewer::Everyone && (battle.is_hot_seat() || audience.peeking.is_some());
        self.public = is_private.then(|| view_for(Viewer::Everyone, battle, unit));

        let public = self.public.as_ref().unwrap_or(&self.view);
        self.is_worth_a_peek = PerPlayer::from_fn(public.status.players.len(), |player| {
            audience.may_peek(battle, player)
                && view_for(Viewer::Player(player), battle, unit) != *public
        });
    }
}

/// Someone who plays a bot has nobody to hide from, so they see their own secrets at all times.
fn view_for(viewer: Viewer, battle: &Battle, unit: LengthUnit) -> View {
    let is_alone = !battle.is_hot_seat() && !battle.is_replay();
    let alone = battle.people().first().copied().filter(|_| is_alone);
    battle
        .game()
        .view(alone.map_or(viewer, Viewer::Player), unit)
}
