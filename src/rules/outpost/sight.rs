//! Sight and cover among typed terrain. An attack, the map's checks, the commands and the tools all
//! go through [`shelter`].

use super::{Battle, Land};
use crate::content::{Map, MapFile};
use crate::engine::{DecidesSight, Glance, Grounds};
use crate::geometry::sight::{Scene, Verdict};
use crate::geometry::{DVec2, Footprint, Line, Model};
use crate::library::RuleSet;
use crate::rules::terrain_types;

/// What the terrain adds to a target's save.
#[derive(Clone, Copy, Debug)]
pub struct Shelter {
    pub bonus: u8,
    /// The piece whose type gives that. With none, any bonus is for being partly hidden.
    pub piece: Option<usize>,
}

/// Why there is no shot.
#[derive(Clone, Copy, Debug)]
pub enum Hindrance {
    EnergyField(usize),
    Obscuring(usize),
    /// The target is hidden by solid terrain, or by a ruling.
    Hidden,
}

/// Whether the line between two places goes into a piece or out of it.
fn crosses_border(footprint: &Footprint, from: DVec2, to: DVec2) -> bool {
    let is_whole = |(enter, exit): (f64, f64)| enter <= 0.0 && exit >= from.distance(to);
    footprint.is_crossed(from, to) && !footprint.spans(Line::between(from, to)).any(is_whole)
}

fn goes_through(footprint: &Footprint, from: DVec2, to: DVec2) -> bool {
    footprint.is_crossed(from, to) && !footprint.contains(from) && !footprint.contains(to)
}

/// The cover that a target has against a shot, or why there is no shot. `types` has one for each
/// terrain piece. A referee's verdict overrules sight, but not an Energy Field.
pub fn shelter(
    scene: Scene,
    types: &[Land],
    [from, to]: [Model; 2],
    overruled: Option<Verdict>,
) -> Result<Shelter, Hindrance> {
    let footprints = scene.terrain.footprints();
    let eye = from.at.plan();
    let at = to.at.plan();
    let first = |land: Land, stops: fn(&Footprint, DVec2, DVec2) -> bool| {
        footprints
            .iter()
            .zip(types)
            .position(|(footprint, &own)| own == land && stops(footprint, eye, at))
    };
    if let Some(piece) = first(Land::EnergyField, crosses_border) {
        return Err(Hindrance::EnergyField(piece));
    }
    if let Some(piece) = first(Land::Obscuring, goes_through).filter(|_| overruled.is_none()) {
        return Err(Hindrance::Obscuring(piece));
    }

    let is_aside = |footprint: &Footprint| {
        footprint.is_flat() || !footprint.is_near(eye, at, to.body.radius())
    };
    let is_open = || scene.columns.is_empty() && footprints.iter().all(is_aside);
    let verdict = overruled.unwrap_or_else(|| {
        if is_open() {
            Verdict::Clear
        } else {
            scene.verdict(from, to)
        }
    });
    let pieces =
        terrain_types::shelter(scene, [from, to], Some(verdict)).ok_or(Hindrance::Hidden)?;
    let covers = pieces.into_iter().filter(|&piece| types[piece].cover() > 0);
    Ok(match covers.max_by_key(|&piece| types[piece].cover()) {
        Some(piece) => Shelter {
            bonus: types[piece].cover(),
            piece: Some(piece),
        },
        None if verdict == Verdict::Cover => Shelter {
            bonus: Land::LightCover.cover(),
            piece: None,
        },
        None => Shelter {
            bonus: 0,
            piece: None,
        },
    })
}

pub fn effect(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Blocked => "It cannot be shot",
        Verdict::Cover => "It can be shot, and a unit adds its cover to its save",
        Verdict::Clear => "It can be shot, and the terrain gives it no cover",
    }
}

/// Outpost's sight rule on one table.
#[derive(Debug, PartialEq)]
pub struct Sight {
    /// One for each terrain piece. The players of a battle may agree on others than the map gives.
    pub types: Vec<Land>,
}

impl Sight {
    fn shelter(&self, glance: &Glance) -> Result<Shelter, Hindrance> {
        shelter(
            glance.scene,
            &self.types,
            [glance.from, glance.to],
            glance.overruled,
        )
    }
}

impl DecidesSight for Sight {
    fn game(&self) -> Option<&'static str> {
        Some(Battle::TITLE)
    }

    fn id(&self) -> &str {
        super::NAME
    }

    fn effect(&self, verdict: Verdict) -> &'static str {
        effect(verdict)
    }

    fn verdict(&self, glance: &Glance) -> Verdict {
        match self.shelter(glance) {
            Err(_) => Verdict::Blocked,
            Ok(Shelter { bonus: 0, .. }) => Verdict::Clear,
            Ok(_) => Verdict::Cover,
        }
    }

    fn grounds(&self, glance: &Glance) -> Grounds {
        let name = |piece: usize| glance.map.terrain.name(piece);
        let because = |reason: String, screen: Option<usize>| Grounds {
            reasons: vec![reason],
            screen,
            ..Grounds::default()
        };
        match self.shelter(glance) {
            Err(Hindrance::EnergyField(piece)) => because(
                format!(
                    "{} is an Energy Field, and no shot crosses its border.",
                    name(piece)
                ),
                Some(piece),
            ),
            Err(Hindrance::Obscuring(piece)) => because(
                format!(
                    "{} is Obscuring, and sight never goes through it.",
                    name(piece)
                ),
                Some(piece),
            ),
            Ok(Shelter {
                bonus,
                piece: Some(piece),
            }) => {
                let place = terrain_types::place(glance.map, piece, glance.to);
                because(
                    format!(
                        "It is {place}, which is {}: +{bonus} to its save.",
                        self.types[piece].kind().name
                    ),
                    None,
                )
            }
            Ok(Shelter {
                bonus: bonus @ 1.., ..
            }) => because(
                format!("It is partly hidden, which counts as Light Cover: +{bonus} to its save."),
                None,
            ),
            Ok(_) if glance.by_share() != Verdict::Clear => {
                because("Flat pieces hide nothing.".into(), None)
            }
            Ok(_) | Err(Hindrance::Hidden) => Grounds::default(),
        }
    }

    fn barred_pieces(&self, _: &Map) -> Vec<usize> {
        (0..self.types.len())
            .filter(|&piece| self.types[piece] == Land::Impassable)
            .collect()
    }

    fn write_types(&self, file: &mut MapFile) {
        for (piece, land) in file.terrain.iter_mut().zip(&self.types) {
            piece.types = vec![land.kind().name.to_lowercase()];
        }
    }
}
