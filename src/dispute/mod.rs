//! A disputed line of sight: the situation, what it comes to, and the diagrams that show why.
//!
//! The sight tool, the sight lab and `sandtable sight` all go through here.

mod body_paint;
mod diagram;
mod eye_view;
mod file;
mod hex_plan;
mod margin;
mod measurements;
mod party;
mod picture;
mod plan;
mod profile;
mod scenery;
mod section;
mod traced;
mod typed;
mod words;

use std::sync::Arc;

pub use body_paint::{Facet, body_paint};
pub use diagram::{Diagram, Ink, Mark};
pub use eye_view::{EyeView, Magnified};
pub use file::{Block, Dispute, Setting};
pub use margin::{Margin, TAPE_ERROR};
pub use party::Party;
pub use picture::picture;
pub use plan::plan;
pub use section::section;
pub use traced::{Outlined, Snapshot, Spot, Sureness, Traced};
pub use typed::{Obstacle, Typed, Window};

use crate::content::Map;
use crate::engine::{Glance, Grounds, Judge, Reading, SmokeView};
use crate::geometry::movement::{self, Ground};
use crate::geometry::sight::{
    Column, LastGap, Patience, Scene, SightSettings, Sightline, Study, Verdict,
};
use crate::geometry::{Hex, Length, Model};
use crate::sight_rules::{Proof, SightRule, Stage};

/// Two models on a table. The first is the shooter.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub map: Arc<Map>,
    pub smoke: Vec<SmokeView>,
    /// Other models, where they hide what is behind them.
    pub bystanders: Vec<Model>,
    pub parties: [Party; 2],
    /// The rule of the game that the table belongs to, or the one that was chosen in its place.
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
    /// The table as the rule has it, which is the same both ways.
    stage: Stage,
    patience: Patience,
    /// What is seen from the point that the rule looks from: of the target, and back.
    pub studies: [Study; 2],
    readings: [Reading; 2],
    pub grounds: [Grounds; 2],
    pub distance: Length,
    /// A warning for each model that could not really stand where it does, and any from the rule.
    pub warnings: Vec<String>,
}

impl Situation {
    pub fn rule(self) -> Ruling {
        self.rule_with(Patience::Thorough)
    }

    pub fn rule_with(self, patience: Patience) -> Ruling {
        let columns = self.columns();
        let models = self.models();
        let targets = [models[1], models[0]];
        let scenes = [0, 1].map(|way| Scene {
            patience,
            ..self.scene(&columns, way)
        });
        let mut studies = [0, 1].map(|way| scenes[way].study(models[way], targets[way]));
        let glances = [0, 1].map(|way| Glance {
            map: &self.map,
            scene: scenes[way],
            from: models[way],
            to: targets[way],
            visible: studies[way].visible,
            overruled: self.overruled[way],
        });
        let grounds = glances.map(|glance| self.judge.grounds(&glance));
        let readings = [0, 1].map(|way| match &grounds[way].proof {
            Some(proof) => Reading {
                verdict: proof.verdict,
                visible: glances[way].visible,
            },
            None => self.judge.read(&glances[way]),
        });

        let rule = self.judge.rule();
        let stage = rule.map(|rule| rule.stage(&self.map, &columns, models));
        let stage = stage.unwrap_or_default();
        for (way, study) in studies.iter_mut().enumerate() {
            let scene = stage.scene(scenes[way]);
            let own_eye = grounds[way].proof.as_ref().and_then(|proof| proof.eye);
            let eye = own_eye.unwrap_or_else(|| scene.eye(models[way]));
            if eye != study.eye || stage.has_areas() {
                *study = scene.study_from(eye, targets[way]);
            }
            if let Some(piece) = grounds[way].screen {
                study.screen_by(piece);
            }
        }

        let parties = self.parties.iter();
        let mut warnings: Vec<String> = parties.filter_map(|party| self.warning(party)).collect();
        if !self.judge.goes_by_hexes() && models[0].overlaps(models[1]) {
            warnings.push("the two models take up the same space".into());
        }
        let proofs = grounds.iter().filter_map(|grounds| grounds.proof.as_ref());
        warnings.extend(proofs.filter_map(|proof| proof.warning.clone()).next());
        Ruling {
            situation: self,
            columns,
            stage,
            patience,
            studies,
            readings,
            grounds,
            distance: models[0].distance(models[1]),
            warnings,
        }
    }

    /// The verdicts both ways by some rule, with nothing else worked out.
    pub fn verdicts_by(&self, rule: &SightRule) -> [Verdict; 2] {
        let other = Self {
            judge: Judge::new(rule.clone()),
            sight_settings: SightSettings::default(),
            ..self.clone()
        };
        let columns = other.columns();
        let [from, to] = other.models();
        [
            other.verdict_with(other.scene(&columns, 0), from, to),
            other.verdict_with(other.scene(&columns, 1), to, from),
        ]
    }

    /// The verdict from the shooter to the target, as it measures.
    pub fn verdict(&self) -> Verdict {
        let [from, to] = self.models();
        self.verdict_with(self.scene(&self.columns(), 0), from, to)
    }

    fn verdict_with(&self, scene: Scene, from: Model, to: Model) -> Verdict {
        let glance = Glance::measure(&self.map, scene, from, to);
        self.judge.verdict(&glance)
    }

    pub fn models(&self) -> [Model; 2] {
        self.parties.each_ref().map(Party::model)
    }

    pub fn columns(&self) -> Vec<Column> {
        let mut columns = SmokeView::columns(&self.smoke);
        columns.extend(self.bystanders.iter().copied().filter_map(Column::model));
        columns
    }

    /// `way` is 0 from the shooter to the target, and 1 back.
    pub fn scene<'a>(&'a self, columns: &'a [Column], way: usize) -> Scene<'a> {
        Scene {
            terrain: &self.map.terrain,
            columns,
            sight_settings: self.sight_settings,
            miniature: self.parties[1 - way].mesh.as_ref(),
            patience: Patience::Thorough,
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

        let stand = |ground: &Ground| {
            let floor = Some(ground.settle(party.at))
                .filter(|floor| (floor.z - party.at.z).as_inches().abs() <= ROUGHLY);
            ground.stand(floor.unwrap_or(party.at)).err()
        };
        // A model may stand on top of what a rule takes for an area, as well as inside it.
        let body = party.model().body;
        stand(&terrain.ground(body))?;
        Some(match stand(&self.judge.ground(&self.map, body))? {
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
    /// The scene from the shooter to the target, as the rule has it.
    pub fn scene(&self) -> Scene<'_> {
        self.stage.scene(self.situation.scene(&self.columns, 0))
    }

    pub fn models(&self) -> [Model; 2] {
        self.situation.models()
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
        match self.situation.overruled[0] {
            Some(_) => self.situation.verdict(),
            None => self.verdict(0),
        }
    }

    /// Whether a search gave up early, so that a thorough one might still find a better view.
    pub fn is_provisional(&self) -> bool {
        let rule = self.situation.judge.rule();
        self.patience == Patience::Quick
            && rule.is_some_and(|rule| !rule.lines.are_level())
            && !self.scene().terrain.meshes().is_empty()
            && [0, 1]
                .iter()
                .any(|&way| self.verdict(way) != Verdict::Clear)
    }

    fn proof(&self, way: usize) -> Option<&Proof> {
        self.grounds[way].proof.as_ref()
    }

    /// A line that counts as sight, which a laser can follow on the real table. There is none if the
    /// verdict is blocked, or if hexes decide.
    pub fn witness(&self, way: usize) -> Option<Sightline> {
        if self.verdict(way) == Verdict::Blocked || self.situation.judge.goes_by_hexes() {
            return None;
        }
        match self.proof(way) {
            Some(proof) => proof.line,
            None => self.studies[way].sightline(None),
        }
    }

    /// What closes the last gap from the shooter to the target, if the rule finds no line.
    pub fn last_gap(&self) -> Option<&LastGap> {
        self.proof(0)?.gap.as_ref()
    }

    /// Whether the rule draws its lines in two dimensions, as seen from above.
    pub fn is_from_above(&self) -> bool {
        let rule = self.situation.judge.rule();
        rule.is_some_and(|rule| rule.lines.are_level())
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

    /// The names of the terrain pieces, or of the hexes, that hide the target.
    pub fn blockers(&self, way: usize) -> Vec<String> {
        self.situation
            .judge
            .blockers(&self.situation.map, &self.studies[way], &self.grounds[way])
    }
}
