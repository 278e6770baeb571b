//! A dispute as the sight lab edits it and a file keeps it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Party, Situation, Traced, Typed};
use crate::content::{
    FORMAT, Fault, Kind, Look, Map, MapFile, Piece, Problem, Source, ensure, is_default, to_ron,
};
use crate::engine::{Figure, Judge, SmokeView};
use crate::geometry::sight::SightSettings;
use crate::geometry::{Body, Length, Point, Shape};
use crate::sight_rules::SightRule;

const ROLES: [&str; 2] = ["Shooter", "Target"];
const MOST_SMOKE: usize = 200;
const MOST_OTHERS: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dispute {
    format: u32,
    /// The shooter, then the target. Unless the setting is a table, their places follow from it.
    pub parties: [Party; 2],
    /// The rule that was chosen. With none, the game that the map is for judges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule: Option<SightRule>,
    /// The limits by which that game judges.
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
        /// Other models, which hide what is behind them.
        #[serde(default, skip_serializing_if = "is_default")]
        others: Vec<Party>,
    },
    Photo(Traced),
}

/// A box dropped on a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub at: Point,
    /// Width, depth and height.
    pub size: [Length; 3],
    pub turn: f64,
    /// Whether it is area terrain, such as a wood, under a rule that has any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: bool,
}

impl Default for Dispute {
    fn default() -> Self {
        let parties = ROLES
            .map(|name| Party::new(name, Figure::Trooper, Body::STANDARD.at(Point::default())));
        Self {
            format: FORMAT,
            parties,
            rule: None,
            sight_settings: SightSettings::default(),
            setting: Setting::Typed(Typed::default()),
        }
    }
}

impl Dispute {
    /// Whether two disputes are the same, apart from the places and facings that follow from the rest.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        let mut other = other.clone();
        for (party, own) in other.parties.iter_mut().zip(&self.parties) {
            if !matches!(self.setting, Setting::Table { .. }) {
                party.at = own.at;
            }
            if !own.turned {
                party.facing = own.facing;
            }
        }
        *self == other
    }
}

impl Setting {
    /// A map with nothing added to it.
    pub fn on(map: Arc<Map>) -> Self {
        Self::Table {
            map,
            blocks: Vec::new(),
            smoke: Vec::new(),
            others: Vec::new(),
        }
    }
}

impl From<Situation> for Dispute {
    /// Each piece is given the type that it is played as.
    fn from(situation: Situation) -> Self {
        let mut file = situation.map.file.clone();
        situation.judge.write_types(&mut file);
        let map = if file == situation.map.file {
            situation.map
        } else {
            Map::new(file).map_or(situation.map, Arc::new)
        };
        let numbered = (1..).zip(situation.bystanders);
        let others = numbered
            .map(|(number, model)| Party::new(format!("Model {number}"), Figure::Trooper, model));
        Self {
            format: FORMAT,
            parties: situation.parties,
            rule: situation.judge.rule().cloned(),
            sight_settings: situation.sight_settings,
            setting: Setting::Table {
                map,
                blocks: Vec::new(),
                smoke: situation.smoke,
                others: others.collect(),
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
        match &mut self.setting {
            Setting::Typed(typed) => {
                typed.turn_round();
                for party in &mut self.parties {
                    party.facing = party.facing.turned(180.0);
                }
            }
            Setting::Photo(traced) => {
                traced.bases.reverse();
                traced.elevations.reverse();
            }
            Setting::Table { .. } => {}
        }
    }

    /// The table and the models that it describes, to be judged by its own rule, or else by the
    /// one that goes with its map.
    pub fn situation(
        &self,
        rule_of: impl FnOnce(&Map) -> Result<Judge, Problem>,
    ) -> Result<Situation, Fault> {
        let situation = self.lay_out()?;
        if let Some(rule) = &self.rule {
            return Ok(Situation {
                judge: Judge::new(rule.clone()),
                sight_settings: SightSettings::default(),
                ..situation
            });
        }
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
        if let Some(rule) = &self.rule {
            rule.validate().map_err(|fault| fault.inside("rule"))?;
        }
        Fault::each("parties", &parties, check_sizes)?;
        let area_type = SightRule::area_type(self.rule.as_ref());
        let built = |file| {
            Map::new(file)
                .map(Arc::new)
                .map_err(|fault| Fault::at("setting", fault.cause))
        };
        let in_setting = |cause: String| Fault::at("setting", cause);
        let map = match &self.setting {
            Setting::Typed(typed) => {
                built(typed.build(&mut parties, area_type).map_err(in_setting)?)?
            }
            Setting::Photo(traced) => {
                built(traced.build(&mut parties, area_type).map_err(in_setting)?)?
            }
            Setting::Table { map, blocks, .. } if blocks.is_empty() => map.clone(),
            Setting::Table { map, blocks, .. } => built(with_blocks(map, blocks, area_type))?,
        };
        Party::face_each_other(&mut parties);

        let (smoke, others) = match &self.setting {
            Setting::Table { smoke, others, .. } => (&smoke[..], &others[..]),
            _ => Default::default(),
        };
        ensure(
            others.len() <= MOST_OTHERS,
            "setting",
            "over the limit of 2,000 other models",
        )?;
        Fault::each("others", others, check_sizes).map_err(|fault| fault.inside("setting"))?;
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
            smoke: smoke.into(),
            bystanders: others.iter().map(Party::model).collect(),
            parties,
            judge: Judge::default(),
            sight_settings,
            overruled: [None; 2],
        })
    }
}

fn check_sizes(party: &Party) -> Result<(), Fault> {
    Body::check_base(party.base).map_err(|cause| Fault::at("base", cause))?;
    Body::check_size(party.height).map_err(|cause| Fault::at("height", cause))?;
    Ok(())
}

fn with_blocks(map: &Map, blocks: &[Block], area_type: &str) -> MapFile {
    let mut file = map.file.clone();
    let numbers = |lengths: [Length; 3]| -> (f64, f64, f64) {
        lengths.map(|length| map.file.units.number(length)).into()
    };
    for (number, block) in (1..).zip(blocks) {
        let shape = Shape::Box {
            size: numbers(block.size),
        };
        let at = numbers([block.at.x, block.at.y, block.at.z]);
        let look = if block.area { Look::Turf } else { Look::Wood };
        file.terrain.push(Piece {
            turn: block.turn,
            types: block
                .area
                .then(|| area_type.to_owned())
                .into_iter()
                .collect(),
            ..Piece::new(format!("Block {number}"), shape, at, look)
        });
    }
    file
}
