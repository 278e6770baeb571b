//! The dice of each event, and the words for what they came to.

use super::report::name;
use super::words::count;
use crate::engine::{DiceRow, PerPlayer};
use crate::rules::nebula::attack::{Attack, successes};
use crate::rules::nebula::{Battle, Event, MineKind};

pub fn dice(battle: &Battle, event: &Event) -> Option<DiceRow> {
    let row = |label: String, faces: &[u8], needs: u8, result: String| DiceRow {
        label,
        sides: 6,
        faces: faces.iter().map(|&face| (face, face >= needs)).collect(),
        result,
        follows: matches!(event, Event::Resisted { .. })
            || matches!(event, Event::Attacked { attack, .. } if attack.earlier_hits.is_some()),
    };
    Some(match *event {
        Event::MineRolled { face } => row("Mine spot".into(), &[face], 3, mine_result(face).into()),
        Event::RollOff { ref faces, .. } => roll_off(battle, faces),
        Event::Fell { unit, face, .. } => row(
            format!("{} falls", name(battle, unit)),
            &[face],
            battle.house().fall_roll,
            fall_result(battle, face).into(),
        ),
        Event::Attacked {
            ref attack,
            ref faces,
        } => {
            let label = format!(
                "{} at {}, {}+ to hit",
                name(battle, attack.attacker),
                name(battle, attack.target),
                attack.needs
            );
            row(
                label,
                faces,
                attack.needs,
                hits(attack, faces, ["hit", "hits"]),
            )
        }
        Event::Resisted {
            needs,
            ref faces,
            again,
            kept,
            ..
        } => {
            let saves = successes(faces, needs);
            let damage = (faces.len() - usize::from(saves)).saturating_sub(kept.into());
            row(
                format!("Resilience, {needs}+ to save"),
                faces,
                needs,
                format!(
                    "{}, {damage} {}",
                    count(saves, "save", "saves"),
                    if again { "to reroll" } else { "damage" }
                ),
            )
        }
        _ => return None,
    })
}

/// The hits of one roll, with how many of them allow no save. `nouns` is singular and plural.
pub fn hits(attack: &Attack, faces: &[u8], [one, many]: [&str; 2]) -> String {
    let hits = count(attack.hits_in(faces), one, many);
    match attack.sure_hits_in(faces) {
        0 => hits,
        sure => format!("{hits}, {sure} with no save"),
    }
}

pub fn mine_result(face: u8) -> &'static str {
    MineKind::rolled(face).map_or("roll again", MineKind::name)
}

pub fn fall_result(battle: &Battle, face: u8) -> &'static str {
    if face >= battle.house().fall_roll {
        "hurt"
    } else {
        "unhurt"
    }
}

pub fn roll_off(battle: &Battle, faces: &PerPlayer<Option<u8>>) -> DiceRow {
    let named = battle.setup.players.iter().zip(faces.iter());
    let rolls = named.filter_map(|(name, face)| Some((name.as_str(), (*face)?)));
    DiceRow::highest("Roll-off", &rolls.collect::<Vec<_>>())
}
