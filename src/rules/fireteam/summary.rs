//! What a battle has come to so far.

use super::agenda::Ending;
use super::{Battle, Event, uses};
use crate::engine::{Part, Player, Summary};

pub fn of<'a>(battle: &Battle, events: impl Iterator<Item = &'a Event>) -> Summary {
    let events: Vec<&Event> = events.collect();
    let part = |id| {
        let profile = battle.profile(id);
        Part {
            survived: battle.left(id) > 0,
            ..Part::new(id, battle[id].owner, &profile.name, profile.points.into())
        }
    };
    let mut summary = Summary {
        ending: battle.ending().map(|ending| match ending {
            Ending::Points => "points",
            Ending::WipeOut(_) => "wipe-out",
            Ending::Conceded(_) => "conceded",
        }),
        map: battle.map.file.name.clone(),
        squads: battle
            .sides
            .each_ref()
            .map(|side| side.platoon.name.clone())
            .into(),
        sides: Player::BOTH
            .map(|player| {
                let zone = usize::from(battle.sides[player].zone);
                battle.map.file.zones[zone].name.clone()
            })
            .into(),
        parts: battle.ids().map(part).collect(),
        uses: uses::of(battle, &events),
        ..Summary::default()
    };
    for event in events {
        match *event {
            Event::Rolled {
                by,
                ref faces,
                needs,
            } if battle.has(by) => summary.luck[battle[by].owner].add(faces, needs, 10),
            Event::Harmed {
                by,
                piece,
                amount,
                left,
                at,
            } if battle.has(piece) => {
                let enemy =
                    by.filter(|&by| battle.has(by) && battle[by].owner != battle[piece].owner);
                summary.credit(enemy, amount.into(), (left == 0).into());
                if left == 0 {
                    summary.fell(piece, at);
                }
            }
            _ => {}
        }
    }
    summary
}
