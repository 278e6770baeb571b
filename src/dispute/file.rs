//! A dispute as the sight lab edits it and a file keeps it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Party, Situation, Typed};
use crate::content::{FORMAT, Fault, Kind, Look, Map, Piece, Problem, Source, ensure, to_ron};
use crate::engine::{Figure, Judge, SmokeView};
use crate::geometry::sight::SightSettings;
use crate::geometry::{Body, Length, Model, Point, Shape};

const ROLES: [&str; 2] = ["Shooter", "Target"];
const MOST_SMOKE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dispute {
    format: u32,
    /// The shooter, then the target. In a typed setting their places follow from the measurements.
    pub parties: [Party; 2],
    #[serde(rename = "habit")]
    pub sight_settings: SightSettings,
    pub setting: Setting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Setting {
    Typed(Typed),
    /// A whole map, so that the file needs no other.
    Table {
        map: Arc<Map>,
        blocks: Vec<Block>,
        smoke: Vec<SmokeView>,
    },
}

/// A box dropped on a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub at: Point,
    /// Width, depth and height.
    pub size: [Length; 3],
    pub turn: f64,
}

impl Default for Dispute {
    fn default() -> Self {
        let parties = ROLES
            .map(|name| Party::new(name, Figure::Trooper, Body::STANDARD.at(Point::default())));
        Self {
            format: FORMAT,
            parties,
            sight_settings: SightSettings::default(),
            setting: Setting::Typed(Typed::default()),
        }
    }
}

impl Dispute {
    /// Whether two disputes are the same, apart from the places that follow from typed measurements.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        let mut other = other.clone();
        if matches!(self.setting, Setting::Typed(_)) {
            for (party, own) in other.parties.iter_mut().zip(&self.parties) {
                party.at = own.at;
            }
        }
        *self == other
    }
}

impl From<Situation> for Dispute {
    /// Bystanders become pillars of their size, and each piece is given the type that it is played
    /// as.
    fn from(
        Situation {
            map,
            smoke,
            bystanders,
            parties,
            judge,
            sight_settings,
            ..
        }: Situation,
    ) -> Self {
        let mut file = map.file.clone();
        let number = |length| map.file.units.number(length);
        judge.write_types(&mut file);
        for model @ Model { at, body, .. } in &bystanders {
            let height = number(body.height);
            let shape = if body.is_round() {
                let diameter = number(body.shape().length());
                Shape::Cylinder { diameter, height }
            } else {
                let corners = model.rim().corners().into_iter();
                let outline =
                    corners.map(|corner| ((corner - at.plan()) / map.file.units.inches()).into());
                Shape::Prism {
                    outline: outline.collect(),
                    height,
                }
            };
            let at = [at.x, at.y, at.z].map(number).into();
            file.terrain
                .push(Piece::new("another model".into(), shape, at, Look::Steel));
        }
        let map = if file == map.file {
            map
        } else {
            Map::new(file).map_or(map, Arc::new)
        };
        Self {
            format: FORMAT,
            parties,
            sight_settings,
            setting: Setting::Table {
                map,
                blocks: Vec::new(),
                smoke,
            },
        }
    }
}

impl Dispute {
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let dispute: Self = source.parse(Kind::Dispute)?;
        dispute.lay_out().map_err(|fault| source.blame(fault))?;
        Ok(dispute)
    }

    pub fn to_text(&self) -> Result<String, Problem> {
        self.lay_out().map_err(Problem::new)?;
        to_ron(Kind::Dispute, self, 4)
    }

    /// Makes the target the shooter, and leaves everything where it stands.
    pub fn swap(&mut self) {
        self.parties.reverse();
        // A model that is called after its role takes the name of its new role.
        for (index, party) in self.parties.iter_mut().enumerate() {
            if party.name == ROLES[1 - index] {
                party.name = ROLES[index].into();
            }
        }
        if let Setting::Typed(typed) = &mut self.setting {
            typed.turn_round();
            for party in self.parties.iter_mut().filter(|party| party.has_facing()) {
                party.facing = party.facing.turned(180.0);
            }
        }
    }

    /// The table and the models that it describes, to be judged by the rule that goes with its map.
    pub fn situation(
        &self,
        rule_of: impl FnOnce(&Map) -> Result<Judge, Problem>,
    ) -> Result<Situation, Fault> {
        let situation = self.lay_out()?;
        let judge =
            rule_of(&situation.map).map_err(|problem| Fault::at("setting", problem.to_string()))?;
        Ok(Situation { judge, ..situation })
    }

    /// The situation without any game's rule, or why the dispute describes no table.
    fn lay_out(&self) -> Result<Situation, Fault> {
        let mut parties = self.parties.clone();
        let sight_settings = self.sight_settings;
        sight_settings
            .validate()
            .map_err(|cause| Fault::at("habit", cause))?;
        Fault::each("parties", &parties, |party| {
            Body::check_base(party.base).map_err(|cause| Fault::at("base", cause))?;
            Body::check_size(party.height)
                .map(drop)
                .map_err(|cause| Fault::at("height", cause))
        })?;
        let built = |file| {
            Map::new(file)
                .map(Arc::new)
                .map_err(|fault| Fault::at("setting", fault.cause))
        };
        let (map, smoke) = match &self.setting {
            Setting::Typed(typed) => {
                let file = typed
                    .build(&mut parties)
                    .map_err(|cause| Fault::at("setting", cause))?;
                (built(file)?, Vec::new())
            }
            Setting::Table { map, blocks, smoke } if blocks.is_empty() => {
                (map.clone(), smoke.clone())
            }
            Setting::Table { map, blocks, smoke } => {
                let mut file = map.file.clone();
                let numbers = |lengths: [Length; 3]| -> (f64, f64, f64) {
                    lengths.map(|length| map.file.units.number(length)).into()
                };
                for (number, block) in (1..).zip(blocks) {
                    let shape = Shape::Box {
                        size: numbers(block.size),
                    };
                    let at = numbers([block.at.x, block.at.y, block.at.z]);
                    file.terrain.push(Piece {
                        turn: block.turn,
                        ..Piece::new(format!("Block {number}"), shape, at, Look::Wood)
                    });
                }
                (built(file)?, smoke.clone())
            }
        };

        ensure(
            smoke.len() <= MOST_SMOKE,
            "setting",
            format!("over the limit of {MOST_SMOKE} smoke markers"),
        )?;
        ensure(
            smoke
                .iter()
                .all(|smoke| Body::check_size(smoke.diameter).is_ok()),
            "setting",
            "smoke must be 0.01 to 200 inches across",
        )?;
        Ok(Situation {
            map,
            smoke,
            bystanders: Vec::new(),
            parties,
            judge: Judge::default(),
            sight_settings,
            overruled: [None; 2],
        })
    }
}
