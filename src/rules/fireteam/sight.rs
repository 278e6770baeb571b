//! Sight and cover. A shot, the commands and the tools all go through [`best_cover`] and
//! `terrain_types::shelter`.

use super::Battle;
use super::doors::solid_pieces;
use super::ground::{Protection, cover};
use crate::content::Map;
use crate::engine::{DecidesSight, Glance, Grounds};
use crate::geometry::sight::Verdict;
use crate::library::RuleSet;
use crate::rules::terrain_types;

/// The piece that gives the best cover, of those that a target is in or behind. `None` if none of
/// them gives any.
pub fn best_cover(map: &Map, pieces: &[usize]) -> Option<(usize, Protection)> {
    let covers = pieces
        .iter()
        .map(|&piece| (piece, cover(&map.file.terrain[piece])));
    covers
        .filter(|&(_, adds)| adds != Protection::NONE)
        .max_by_key(|&(_, adds)| adds)
}

/// A target is in cover only if a piece's type gives it some.
#[derive(Debug, PartialEq)]
pub struct Sight;

fn shelter(glance: &Glance) -> Option<Vec<usize>> {
    terrain_types::shelter(
        glance.scene,
        [glance.from, glance.to],
        Some(glance.by_share()),
    )
}

impl DecidesSight for Sight {
    fn game(&self) -> Option<&'static str> {
        Some(Battle::TITLE)
    }

    fn id(&self) -> &str {
        super::NAME
    }

    fn effect(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Blocked => "It cannot be shot",
            Verdict::Cover => "It can be shot, and its cover counts except against an area weapon",
            Verdict::Clear => "It can be shot, and has no cover",
        }
    }

    fn verdict(&self, glance: &Glance) -> Verdict {
        match shelter(glance) {
            None => Verdict::Blocked,
            Some(pieces) if best_cover(glance.map, &pieces).is_some() => Verdict::Cover,
            Some(_) => Verdict::Clear,
        }
    }

    fn grounds(&self, glance: &Glance) -> Grounds {
        let reason = match shelter(glance).and_then(|pieces| best_cover(glance.map, &pieces)) {
            Some((piece, Protection { evasion, armour })) => {
                let place = terrain_types::place(glance.map, piece, glance.to);
                Some(format!(
                    "It is {place}: +{evasion} Evasion and +{armour} Armour."
                ))
            }
            None if glance.by_share() == Verdict::Cover => Some(
                "What hides part of it is neither Soft cover nor Hard cover, so it adds nothing."
                    .into(),
            ),
            None => None,
        };
        Grounds {
            reasons: reason.into_iter().collect(),
            ..Grounds::default()
        }
    }

    fn barred_pieces(&self, map: &Map) -> Vec<usize> {
        solid_pieces(map)
    }

    fn lets_models_indoors(&self) -> bool {
        true
    }
}
