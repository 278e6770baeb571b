//! The squad that a guest brings from their own library.

use bevy::prelude::*;
use bevy_egui::egui::{Popup, Response, ScrollArea};

use super::company::Company;
use crate::app::gallery::{Pictures, SquadTile};
use crate::app::notices::report_failure;
use crate::app::user::LoadedRules;
use crate::content::Kind;
use crate::engine::{BattleSpec, Player};
use crate::net::{Request, Status};
use crate::rules::Rulebooks;

#[derive(Resource, Default)]
pub struct OwnSquad {
    /// The name of the squad that has been picked, until it is sent.
    picked: Option<String>,
    /// The squads that are legal in this battle, once the list has been opened.
    offered: Option<Vec<SquadTile>>,
}

impl OwnSquad {
    pub fn named(picked: Option<String>) -> Self {
        Self {
            picked,
            offered: None,
        }
    }

    /// The list that drops down from `tile`.
    pub fn offer(
        &mut self,
        tile: &Response,
        status: &Status,
        player: Player,
        rules: &Rulebooks,
        pictures: &mut Pictures,
    ) {
        const HEIGHT: f32 = 3.5 * SquadTile::LEAST_HEIGHT;
        Popup::menu(tile).show(|ui| {
            ui.set_width(tile.rect.width());
            let list = ScrollArea::vertical()
                .min_scrolled_height(HEIGHT)
                .max_height(HEIGHT);
            list.show(ui, |ui| {
                for squad in self.offered.get_or_insert_with(|| legal(status, rules)) {
                    if squad
                        .show(ui, SquadTile::LEAST_HEIGHT, player, false, pictures)
                        .clicked()
                    {
                        self.picked = Some(squad.name.clone());
                    }
                }
            });
        });
    }
}

/// The user's own squads come first.
fn legal(status: &Status, rules: &Rulebooks) -> Vec<SquadTile> {
    let Ok(rulebook) = rules.named(Some(&status.rules)) else {
        return Vec::new();
    };
    let battle = BattleSpec {
        options: status.squad_options.clone().unwrap_or_default(),
        ..BattleSpec::default()
    };
    let legal = rulebook.list(Kind::Squad, Some(&battle));
    let roster = rulebook.roster();
    let squads = roster.squads().iter();
    let mut squads: Vec<_> = squads
        .filter(|squad| legal.iter().any(|it| it.name == squad.name))
        .collect();
    squads.sort_by_key(|squad| squad.path.is_none());
    squads
        .into_iter()
        .map(|squad| SquadTile::of(squad, roster))
        .collect()
}

pub(super) fn bring(
    mut company: If<ResMut<Company>>,
    mut own: ResMut<OwnSquad>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    let Some(status) = &company.status else {
        return;
    };
    let Some(name) = own.picked.take() else {
        return;
    };
    let packed = rules
        .named(Some(&status.rules))
        .and_then(|it| it.pack_squad(&name));
    let sent = packed.map(|squad| company.request(Request::Bring(squad)));
    report_failure(&mut commands, sent);
}
