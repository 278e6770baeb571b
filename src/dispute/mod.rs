//! A disputed line of sight: the situation, what it comes to, and the diagrams that show why.
//!
//! The sight tool, the sight lab and `sandtable sight` all go through here.

mod body_paint;
mod diagram;
mod eye_view;
mod file;
mod hex_plan;
mod picture;
mod plan;
mod profile;
mod section;
mod typed;

use std::sync::Arc;

pub use body_paint::{Facet, body_paint};
pub use diagram::{Diagram, Ink, Mark};
pub use eye_view::EyeView;
pub use file::{Block, Dispute, Setting};
pub use picture::picture;
pub use section::section;
use serde::{Deserialize, Serialize};
pub use typed::{Obstacle, Typed, Window};

use crate::content::Map;
use crate::engine::{Figure, Glance, Grounds, Judge, PieceView, Reading, SmokeView, counted};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::movement;
use crate::geometry::sight::{Column, Scene, SightSettings, Study, Verdict};
use crate::geometry::{Base, Body, Facing, Hex, Length, LengthUnit, Model, Point};

/// A real tape measure is no better than this.
pub const TAPE_ERROR: Length = Length::from_inches(0.125);

/// One of the two models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    #[serde(default)]
    pub figure: Figure,
    pub base: Base,
    pub height: Length,
    pub at: Point,
    #[serde(default, skip_serializing_if = "crate::content::is_default")]
    pub facing: Facing,
    /// Its own body, if that is judged in place of its silhouette when it is the target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mesh: Option<SharedMesh>,
}

impl Party {
    pub fn new(name: impl Into<String>, figure: Figure, model: Model) -> Self {
        Self {
            name: name.into(),
            figure,
            base: model.body.base,
            height: model.body.height,
            at: model.at,
            facing: model.facing,
            mesh: None,
        }
    }

    /// A piece, if it is on the table.
    pub fn of(piece: &PieceView) -> Option<Self> {
        Some(Self {
            mesh: piece.mesh.clone(),
            ..Self::new(&piece.name, piece.figure, piece.model()?)
        })
    }

    /// Whether it matters which way it faces.
    pub fn has_facing(&self) -> bool {
        self.mesh.is_some() || !self.model().body.is_round()
    }

    pub fn model(&self) -> Model {
        Body {
            base: self.base,
            height: self.height,
        }
        .at(self.at)
        .turned_to(self.facing)
    }
}

/// Two models on a table. The first is the shooter.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub map: Arc<Map>,
    pub smoke: Vec<SmokeView>,
    /// Other models, in a game where they hide what is behind them.
    pub bystanders: Vec<Model>,
    pub parties: [Party; 2],
    /// The rule of the game that the table belongs to.
    pub judge: Judge,
    pub sight_settings: SightSettings,
    /// A referee's verdicts, from the shooter to the target and back.
    pub overruled: [Option<Verdict>; 2],
}

/// A situation, worked out.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub situation: Situation,
    columns: Vec<Column>,
    /// The studies from the shooter to the target, and back.
    pub studies: [Study; 2],
    readings: [Reading; 2],
    pub grounds: [Grounds; 2],
    pub distance: Length,
    /// The other verdict that is within [`TAPE_ERROR`] of either position.
    pub close_call: Option<Verdict>,
    /// A warning for each model that could not really stand where it does.
    pub warnings: Vec<String>,
}

impl Situation {
    pub fn rule(self) -> Ruling {
        let mut columns = SmokeView::columns(&self.smoke);
        columns.extend(self.bystanders.iter().copied().filter_map(Column::model));
        let scenes = [0, 1].map(|way| self.scene(&columns, way));
        let [scene, back] = scenes;
        let [from, to] = self.parties.each_ref().map(Party::model);
        let mut studies = [scene.study(from, to), back.study(to, from)];
        let glances = [(0, from, to), (1, to, from)].map(|(way, from, to)| Glance {
            map: &self.map,
            scene: scenes[way],
            from,
            to,
            visible: studies[way].visible,
            overruled: self.overruled[way],
        });
        let readings = glances.map(|glance| self.judge.read(&glance));
        let grounds = glances.map(|glance| self.judge.grounds(&glance));
        for (study, grounds) in studies.iter_mut().zip(&grounds) {
            if let Some(piece) = grounds.screen {
                study.screen_by(piece);
            }
        }

        let mut warnings: Vec<String> = self
            .parties
            .iter()
            .filter_map(|party| self.warning(party))
            .collect();
        let mut close_call = None;
        if !self.judge.goes_by_hexes() {
            let judge = |from, to| {
                self.judge
                    .verdict(&Glance::measure(&self.map, scene, from, to))
            };
            close_call = scene.close_call(from, to, TAPE_ERROR, judge);
            if from.overlaps(to) {
                warnings.push("the two models take up the same space".into());
            }
        }
        let distance = from.distance(to);
        Ruling {
            situation: self,
            columns,
            studies,
            readings,
            grounds,
            distance,
            close_call,
            warnings,
        }
    }

    /// `way` is 0 from the shooter to the target, and 1 back.
    fn scene<'a>(&'a self, columns: &'a [Column], way: usize) -> Scene<'a> {
        Scene {
            terrain: &self.map.terrain,
            columns,
            sight_settings: self.sight_settings,
            miniature: self.parties[1 - way].mesh.as_ref(),
        }
    }

    /// The hex that a model is in, if hexes decide and it is on the board.
    pub fn hex_of(&self, party: &Party) -> Option<Hex> {
        if !self.judge.goes_by_hexes() {
            return None;
        }
        self.map.board.as_ref()?.grid.hex_at(party.at.plan())
    }

    /// Why a model could not really stand where it does.
    pub fn warning(&self, party: &Party) -> Option<String> {
        /// A height typed to two decimals may miss a slope by this much.
        const ROUGHLY: f64 = 0.02;
        let terrain = &self.map.terrain;
        let name = &party.name;
        if self.judge.goes_by_hexes() {
            return self
                .hex_of(party)
                .is_none()
                .then(|| format!("{name} is off the board"));
        }
        if let Some(piece) = self.judge.barred_under(&self.map, party.model()) {
            return Some(format!(
                "{name} could not stand there: no model may enter {}",
                terrain.name(piece)
            ));
        }

        let ground = terrain.ground(party.model().body);
        let floor = Some(ground.settle(party.at))
            .filter(|floor| (floor.z - party.at.z).as_inches().abs() <= ROUGHLY);
        Some(match ground.stand(floor.unwrap_or(party.at)).err()? {
            _ if party.at.z < Length::ZERO => format!("{name} is under the table"),
            movement::Obstacle::OffTable => format!("{name} is off the table"),
            movement::Obstacle::Piece(piece) => {
                format!("{name} is inside terrain: {}", terrain.name(piece))
            }
            movement::Obstacle::MidAir => format!("{name} is in mid-air"),
            other => format!("{name} could not stand there: {}", other.explain(terrain)),
        })
    }
}

impl Ruling {
    /// The scene from the shooter to the target.
    pub fn scene(&self) -> Scene<'_> {
        self.situation.scene(&self.columns, 0)
    }

    pub fn models(&self) -> [Model; 2] {
        self.situation.parties.each_ref().map(Party::model)
    }

    /// The verdict one way. `way` is 0 from the shooter to the target, and 1 back.
    pub fn verdict(&self, way: usize) -> Verdict {
        self.readings[way].verdict
    }

    /// The share that counts as seen, from 0 to 1.
    pub fn visible(&self, way: usize) -> f64 {
        self.readings[way].visible
    }

    /// The verdict from the shooter to the target if no referee had spoken.
    pub fn measured(&self) -> Verdict {
        if self.situation.overruled[0].is_none() {
            return self.verdict(0);
        }
        let [from, to] = self.models();
        let glance = Glance::measure(&self.situation.map, self.scene(), from, to);
        self.situation.judge.verdict(&glance)
    }

    /// What each way's verdict does to a shot, whoever the two models are.
    pub fn effects(&self) -> [String; 2] {
        [0, 1].map(|way| self.situation.judge.effect(self.verdict(way)).into())
    }

    /// Whose rule gave the verdict, such as "By Outpost's rule".
    pub fn authority(&self) -> String {
        match self.situation.judge.game() {
            Some(game) => format!("By {game}'s rule"),
            None => "By the share that is seen".into(),
        }
    }

    /// The shooter's hex and the target's, if hexes decide and both are on the board.
    pub fn hexes(&self) -> Option<[Hex; 2]> {
        let [from, to] = self
            .situation
            .parties
            .each_ref()
            .map(|party| self.situation.hex_of(party));
        Some([from?, to?])
    }

    /// What one model sees of the other, such as "Shooter sees 38% of Target".
    pub fn share(&self, way: usize) -> String {
        let from = &self.situation.parties[way].name;
        let to = &self.situation.parties[1 - way].name;
        if !self.situation.judge.goes_by_hexes() {
            return format!(
                "{from} sees {} of {to}",
                self.situation.sight_settings.percent(self.visible(way))
            );
        }
        let sees = if self.verdict(way) == Verdict::Blocked {
            "does not see"
        } else {
            "sees"
        };
        match self.hexes() {
            Some(hexes) => format!("{from} in {} {sees} {to} in {}", hexes[way], hexes[1 - way]),
            None => format!("{from} {sees} {to}"),
        }
    }

    /// The names of the terrain pieces, or of the hexes, that hide the target.
    pub fn blockers(&self, way: usize) -> Vec<String> {
        self.situation
            .judge
            .blockers(&self.situation.map, &self.studies[way], &self.grounds[way])
    }

    /// The distance in words, such as `7.2" apart (6" level, 4" height)`.
    pub fn apart(&self, unit: LengthUnit) -> String {
        if let Some([from, to]) = self.hexes() {
            return format!("{} apart", counted(from.distance(to), "hex", "hexes"));
        }
        let [from, to] = self.models();
        format!(
            "{} apart{}",
            unit.show_measured(self.distance),
            from.parts_in_words(to, unit)
        )
    }

    /// Whether a slip of the tape could change the verdict.
    pub fn margin(&self, unit: LengthUnit) -> String {
        if self.situation.judge.goes_by_hexes() {
            return "Only the hexes count, and not the models' sizes or where in them they stand."
                .into();
        }
        let slip = if unit == LengthUnit::Inches {
            "1/8\"".into()
        } else {
            unit.show(TAPE_ERROR)
        };
        match self.close_call {
            Some(other) => format!(
                "A close call: with either model {slip} off, it could be {}.",
                other.word()
            ),
            None => format!("It holds with either model {slip} off."),
        }
    }
}
