//! The library's public face: thin wrappers, so that everything behind them is free to change.

use std::fmt;
use std::sync::Arc;

use crate::content::{self, Library, Source};
use crate::engine::{
    self, Actor, Awaiting, BattleSpec, Bot, Command, Glance, Itinerary, Judge, MapRules, Reading,
    Trip,
};
use crate::geometry::movement::Descent;
use crate::geometry::sight::Scene;
use crate::geometry::{self, Body, LengthUnit};
use crate::rules::{Rulebooks, map_rules_of, nebula};
use crate::{Error, Length, Point, Verdict};

fn built_in() -> Rulebooks {
    Rulebooks::open(&Library::built_in())
}

/// A table with its terrain.
///
/// Sight and paths go by the rule set that the map names. One that names none is Nebula's.
#[derive(Clone, Debug)]
pub struct Map {
    map: Arc<content::Map>,
    judge: Judge,
    path: fn(&Arc<content::Map>, Trip) -> Result<Itinerary, String>,
}

impl Map {
    /// Opens a map file, or a built-in map by its name.
    pub fn open(file_or_name: &str) -> Result<Self, Error> {
        let map = built_in().map(file_or_name)?;
        Ok(Self::new(map_rules_of(&map)?, map))
    }

    /// Reads the text of a map file. If it names a rule set, that must be one of ours, and the map
    /// valid for it.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let source = Source::new("map", text);
        let map = content::Map::load(&source)?;
        let map_rules = map_rules_of(&map)?;
        if !map.file.rules.is_empty() {
            (map_rules.validate)(&map).map_err(|fault| source.blame(fault))?;
        }
        Ok(Self::new(map_rules, Arc::new(map)))
    }

    fn new(map_rules: MapRules, map: Arc<content::Map>) -> Self {
        Self {
            judge: (map_rules.sight)(&map),
            path: map_rules.path,
            map,
        }
    }

    /// What one model sees of another.
    pub fn sight(&self, from: &Model, to: &Model) -> Sight {
        let &Model(from) = from;
        let &Model(to) = to;
        let scene = Scene::bare(&self.map.terrain);
        let study = scene.study(from, to);
        let glance = Glance {
            map: &self.map,
            scene,
            from,
            to,
            visible: study.visible,
            overruled: None,
        };
        let Reading { verdict, visible } = self.judge.read(&glance);
        let grounds = self.judge.grounds(&glance);
        Sight {
            verdict,
            visible,
            blockers: self.judge.blockers(&self.map, &study, &grounds),
        }
    }

    /// The cheapest move on foot and without dropping, if there is one. On an Outpost map it goes
    /// by hexes.
    pub fn path(&self, model: &Model, to: Point) -> Option<Path> {
        let Model(model) = model;
        let trip = Trip {
            body: model.body,
            from: model.at,
            to,
            descent: Descent::Climb,
            freely: false,
        };
        let Itinerary {
            cost,
            climbed,
            points,
            ..
        } = (self.path)(&self.map, trip).ok()?;
        Some(Path {
            cost,
            climbed,
            points,
        })
    }
}

/// A miniature standing somewhere: a cylinder as wide as its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model(geometry::Model);

impl Model {
    /// A model whose base, of this diameter, is centred on `at`.
    pub fn new(at: Point, base: Length, height: Length) -> Result<Self, Error> {
        let body = Body {
            base: geometry::Base::round(Body::check_size(base).map_err(Error::new)?),
            height: Body::check_size(height).map_err(Error::new)?,
        };
        Ok(Self(body.at(at)))
    }

    /// A model 1.25" tall on a 1" base.
    pub fn standard(at: Point) -> Self {
        Self(Body::STANDARD.at(at))
    }

    /// The centre of its base.
    pub fn position(&self) -> Point {
        self.0.at
    }

    /// Between the closest points of the two bases.
    pub fn distance(&self, other: &Self) -> Length {
        self.0.distance(other.0)
    }
}

/// A line of sight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// What it means for play.
    pub verdict: Verdict,
    /// The share of the target that counts as seen, from 0 to 1. Where hexes decide, it is 0 or 1.
    pub visible: f64,
    /// The names of what hides the rest, the greatest first.
    pub blockers: Vec<String>,
}

/// A move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The movement that it takes, as the distance that this pays for on clear ground.
    pub cost: Length,
    /// How much of that is up or down faces.
    pub climbed: Length,
    /// The corners of the track of the base's centre.
    pub points: Vec<Point>,
}

/// The exact chance that a Nebula attack deals each amount of damage, from 0 to `dice`.
pub fn odds(dice: u8, defense: u8, resilience: Option<u8>, cover: bool) -> Result<Vec<f64>, Error> {
    nebula::attack_odds(
        dice.into(),
        defense.into(),
        resilience.map(i64::from),
        cover,
    )
    .map(|engine::Odds(chances)| chances)
    .map_err(Error::new)
}

/// A battle between players 0 and 1. Its dice roll by themselves, from its seed.
///
/// ```
/// let mut game = sandtable::Game::start("Cistern Yard", ["Dock Crew", "Furnace Clutch"], 7)?;
/// while let Some(sensible) = game.choices().first() {
///     game.play(sensible)?;
/// }
/// let reopened = sandtable::Game::load(&game.save()?)?;
/// assert!(reopened.is_over());
/// assert_eq!(reopened.winner(), game.winner());
/// # Ok::<(), sandtable::Error>(())
/// ```
pub struct Game(Box<dyn engine::Game>);

/// One legal answer to the question that a [`Game`] is asking. It displays as its label.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    label: String,
    command: Command,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.label)
    }
}

impl Game {
    /// Starts a Nebula battle. The map and the squads are files or built-in names.
    pub fn start(map: &str, squads: [&str; 2], seed: u64) -> Result<Self, Error> {
        let spec = BattleSpec {
            map: Some(map.into()),
            squads: squads.map(|squad| Some(squad.into())).into(),
            seed,
            ..BattleSpec::default()
        };
        Ok(Self(built_in().start(&spec)?).rolled())
    }

    /// Opens the text of a save.
    pub fn load(text: &str) -> Result<Self, Error> {
        Ok(Self(built_in().load(&Source::new("save", text))?).rolled())
    }

    /// The text of a save, which the window opens too.
    pub fn save(&self) -> Result<String, Error> {
        self.0.save()
    }

    /// Who must decide and what about, unless the battle is over.
    pub fn prompt(&self) -> Option<(usize, String)> {
        let question = self.0.question(LengthUnit::Inches)?;
        Some((question.player? as usize, question.prompt))
    }

    /// Legal answers, the sensible one first; for a move or a form, a sample. Empty once it is
    /// over.
    pub fn choices(&self) -> Vec<Choice> {
        let Some(mut question) = self.0.question(LengthUnit::Inches) else {
            return Vec::new();
        };
        question.choices.rotate_left(question.suggested);
        question
            .choices
            .into_iter()
            .map(|choice| Choice {
                label: choice.label,
                command: choice.command,
            })
            .collect()
    }

    /// Gives an answer, and returns what came of it in sentences. A refused one changes nothing.
    pub fn play(&mut self, choice: &Choice) -> Result<Vec<String>, Error> {
        let first = self.0.commands();
        self.0
            .play(choice.command.clone(), Actor::Person)
            .map_err(|refusal| Error::new(refusal.explain(LengthUnit::Inches)))?;
        self.roll();
        let reports = self.0.reports(first, LengthUnit::Inches);
        let sentences = reports.into_iter().map(|report| report.text);
        Ok(sentences.filter(|text| !text.is_empty()).collect())
    }

    /// Whether it has been won or drawn.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Who won, if anyone has. In a save of two against two, it is the first of the winners.
    pub fn winner(&self) -> Option<usize> {
        match self.0.awaiting() {
            Awaiting::Nothing { winner } => winner.map(|winner| winner as usize),
            _ => None,
        }
    }

    fn rolled(mut self) -> Self {
        self.roll();
        self
    }

    /// Rolls the dice until a player must decide, or the battle is over.
    fn roll(&mut self) {
        while matches!(self.0.awaiting(), Awaiting::Roll(_)) {
            if self.0.play_for(Bot::Quick).is_err() {
                break;
            }
        }
    }
}
