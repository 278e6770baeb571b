//! A disputed line of sight: the situation, what it comes to, and the diagrams that show why.
//!
//! The sight tool, the sight lab and `sandtable sight` all go through here.

mod diagram;
mod eye_view;
mod file;
mod picture;
mod plan;
mod section;
mod typed;

use std::sync::Arc;

pub use diagram::{Diagram, Ink, Mark};
pub use eye_view::EyeView;
pub use file::{Block, Dispute, Setting};
pub use picture::picture;
pub use section::section;
use serde::{Deserialize, Serialize};
pub use typed::{Obstacle, Typed, Window};

use crate::content::Map;
use crate::engine::{Figure, SmokeView};
use crate::geometry::movement;
use crate::geometry::sight::{Column, Habit, Scene, Study, Verdict};
use crate::geometry::{Body, Length, Model, Point, Unit};

/// A real tape measure is no better than this.
pub const TAPE_ERROR: Length = Length::from_inches(0.125);

/// One of the two models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    #[serde(default)]
    pub figure: Figure,
    pub base: Length,
    pub height: Length,
    pub at: Point,
}

impl Party {
    pub fn new(name: impl Into<String>, figure: Figure, model: Model) -> Self {
        Self { name: name.into(), figure, base: model.body.base, height: model.body.height, at: model.at }
    }

    pub fn model(&self) -> Model {
        Body { base: self.base, height: self.height }.at(self.at)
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
    pub habit: Habit,
}

/// A situation, worked out.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub situation: Situation,
    columns: Vec<Column>,
    /// From the shooter to the target, and back.
    pub studies: [Study; 2],
    pub distance: Length,
    /// The other verdict that is within [`TAPE_ERROR`] of either position.
    pub close_call: Option<Verdict>,
    /// About a model that could not really stand where it does.
    pub warnings: Vec<String>,
}

impl Situation {
    pub fn rule(self) -> Ruling {
        let mut columns = SmokeView::columns(&self.smoke);
        columns.extend(self.bystanders.iter().copied().filter_map(Column::model));
        let scene = Scene { terrain: &self.map.terrain, columns: &columns, habit: self.habit };
        let [from, to] = self.parties.each_ref().map(Party::model);
        let (studies, close_call) =
            ([scene.study(from, to), scene.study(to, from)], scene.close_call(from, to, TAPE_ERROR));
        let overlap = from.overlaps(to).then(|| "the two models take up the same space".into());
        let warnings = self.parties.iter().filter_map(|party| self.warning(party)).chain(overlap).collect();
        Ruling { situation: self, columns, studies, distance: from.distance(to), close_call, warnings }
    }

    /// Why a model could not really stand where it does.
    pub fn warning(&self, party: &Party) -> Option<String> {
        /// A height typed to two decimals may miss a slope by this much.
        const ROUGHLY: f64 = 0.02;
        let (terrain, name) = (&self.map.terrain, &party.name);
        let ground = terrain.ground(party.model().body);
        let floor = Some(ground.settle(party.at)).filter(|floor| (floor.z - party.at.z).as_inches().abs() <= ROUGHLY);
        Some(match ground.stand(floor.unwrap_or(party.at)).err()? {
            _ if party.at.z < Length::ZERO => format!("{name} is under the table"),
            movement::Obstacle::OffTable => format!("{name} is off the table"),
            movement::Obstacle::Piece(piece) => format!("{name} is inside terrain: {}", terrain.name(piece)),
            movement::Obstacle::MidAir => format!("{name} is in mid-air"),
            other => format!("{name} could not stand there: {}", other.explain(terrain)),
        })
    }
}

impl Ruling {
    pub fn scene(&self) -> Scene<'_> {
        Scene { terrain: &self.situation.map.terrain, columns: &self.columns, habit: self.situation.habit }
    }

    pub fn models(&self) -> [Model; 2] {
        self.situation.parties.each_ref().map(Party::model)
    }

    /// `way` is 0 from the shooter to the target, and 1 back.
    pub fn verdict(&self, way: usize) -> Verdict {
        self.situation.habit.verdict(self.studies[way].visible)
    }

    /// "Shooter sees 38% of Target".
    pub fn share(&self, way: usize) -> String {
        let (from, to) = (&self.situation.parties[way].name, &self.situation.parties[1 - way].name);
        format!("{from} sees {} of {to}", self.situation.habit.percent(self.studies[way].visible))
    }

    pub fn blockers(&self, way: usize) -> Vec<String> {
        self.studies[way].blocker_names(&self.situation.map.terrain)
    }

    /// "7.2" apart (6" level, 4" height)".
    pub fn apart(&self, unit: Unit) -> String {
        let [from, to] = self.models();
        format!("{} apart{}", unit.show_measured(self.distance), from.parts_in_words(to, unit))
    }

    /// Whether a slip of the tape could change the verdict.
    pub fn margin(&self, unit: Unit) -> String {
        let slip = if unit == Unit::Inches { "1/8\"".into() } else { unit.show(TAPE_ERROR) };
        match self.close_call {
            Some(other) => format!("A close call: with either model {slip} off, it could be {}.", other.word()),
            None => format!("It holds with either model {slip} off."),
        }
    }
}
