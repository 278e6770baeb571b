//! How a game turns what a model sees into a verdict.
//!
//! Every command and tool that speaks of sight asks a [`DecidesSight`], and each rule set builds its
//! own from the code that its battles use. A [`SightRule`] from a file is another.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use rayon::prelude::*;

use super::{HexSight, PieceView, Tone};
use crate::content::{Map, MapFile};
use crate::geometry::movement::Ground;
use crate::geometry::sight::{Blocker, Direction, Scene, Study, Verdict, standing_spots};
use crate::geometry::{Body, Hex, Length, Model, Point};
use crate::sight_rules::{Look, Proof, SightRule};

/// One model looking at another, measured but not judged yet.
#[derive(Clone, Copy)]
pub struct Glance<'a> {
    pub map: &'a Map,
    pub scene: Scene<'a>,
    pub from: Model,
    pub to: Model,
    /// The share of the target that the eye sees past every solid, from 0 to 1.
    pub visible: f64,
    /// A referee's verdict, which takes the place of the one that `visible` would give.
    pub overruled: Option<Verdict>,
}

impl<'a> Glance<'a> {
    pub fn measure(map: &'a Map, scene: Scene<'a>, from: Model, to: Model) -> Self {
        Self {
            map,
            scene,
            from,
            to,
            visible: scene.visible(from, to),
            overruled: None,
        }
    }

    fn as_look(&self) -> Look<'a> {
        Look {
            map: self.map,
            scene: self.scene,
            from: self.from,
            to: self.to,
            visible: self.visible,
        }
    }

    /// The verdict that the visible share alone gives, unless the referee has overruled it.
    pub fn by_share(&self) -> Verdict {
        self.overruled
            .unwrap_or_else(|| self.scene.sight_settings.verdict(self.visible))
    }
}

/// What decided a verdict, besides the share that is seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grounds {
    /// The reasons, as whole sentences.
    pub reasons: Vec<String>,
    /// A terrain piece whose type hides the whole target, whatever the eye could see.
    pub screen: Option<usize>,
    /// The hexes on the line, in a game where they decide.
    pub hexes: Option<HexSight>,
    /// What the verdict rests on, under a rule from a file.
    pub proof: Option<Proof>,
}

/// One game's rule for turning a [`Glance`] into a verdict.
pub trait DecidesSight: Comparable + Debug + Send + Sync {
    /// The title of the game that the rule belongs to, if it belongs to one.
    fn game(&self) -> Option<&'static str>;

    /// What `sandtable sight` calls the rule. This is the id of a preset if the two always agree.
    fn id(&self) -> &str {
        "share"
    }

    /// What a verdict does to a shot. It is empty if the rule does not say.
    fn effect(&self, verdict: Verdict) -> &str;

    /// Judges a glance. This must be quick enough to ask for every spot of a table.
    fn verdict(&self, glance: &Glance) -> Verdict {
        glance.by_share()
    }

    /// Explains the verdict on a glance.
    fn grounds(&self, _glance: &Glance) -> Grounds {
        Grounds::default()
    }

    /// Whether only the hexes that the models stand in count, and not their sizes or the share that
    /// is seen.
    fn goes_by_hexes(&self) -> bool {
        false
    }

    /// Judges sight from one hex to another with these pieces on the board, if the rule goes by
    /// hexes.
    fn between_hexes(
        &self,
        _map: &Map,
        _pieces: &[PieceView],
        _ends: [Hex; 2],
    ) -> Option<HexSight> {
        None
    }

    /// The terrain pieces that no model may stand on, though they could bear one.
    fn barred_pieces(&self, _map: &Map) -> Vec<usize> {
        Vec::new()
    }

    /// Whether a model may still stand inside such a piece, on its ground floor.
    fn lets_models_indoors(&self) -> bool {
        false
    }

    /// Writes the terrain types that the players have agreed on into a map, so that the map can
    /// stand alone.
    fn write_types(&self, _file: &mut MapFile) {}
}

/// Equality between two values whose types are not known.
pub trait Comparable: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// The rule for a table that belongs to no game: the share that is seen decides.
#[derive(Debug, PartialEq)]
struct ShareAlone;

impl DecidesSight for ShareAlone {
    fn game(&self) -> Option<&'static str> {
        None
    }

    fn effect(&self, _: Verdict) -> &str {
        ""
    }
}

impl DecidesSight for SightRule {
    fn game(&self) -> Option<&'static str> {
        None
    }

    fn id(&self) -> &str {
        &self.id
    }

    fn effect(&self, verdict: Verdict) -> &str {
        if verdict == Verdict::Cover {
            self.effect.trim().trim_end_matches('.')
        } else {
            ""
        }
    }

    fn verdict(&self, glance: &Glance) -> Verdict {
        SightRule::verdict(self, glance.as_look())
    }

    fn grounds(&self, glance: &Glance) -> Grounds {
        Grounds {
            proof: Some(self.prove(glance.as_look())),
            ..Grounds::default()
        }
    }
}

/// Any sight rule, as a value that can be copied and compared.
#[derive(Clone, Debug)]
pub struct Judge(Arc<dyn DecidesSight>);

impl Default for Judge {
    fn default() -> Self {
        Self::new(ShareAlone)
    }
}

impl PartialEq for Judge {
    fn eq(&self, other: &Self) -> bool {
        let other: &dyn Any = &*other.0;
        Comparable::equals(&*self.0, other)
    }
}

impl Deref for Judge {
    type Target = dyn DecidesSight;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// A verdict, and the share of the target that counts as seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub verdict: Verdict,
    pub visible: f64,
}

/// A question about sight between one model and every place where another could stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    pub model: Model,
    pub direction: Direction,
    /// The model that is tried at every spot. When it looks, it turns to do so.
    pub other: Model,
    /// Whether `model` looks without turning.
    pub keeps_its_facing: bool,
}

impl Judge {
    pub fn new(rule: impl DecidesSight) -> Self {
        Self(Arc::new(rule))
    }

    /// The rule, if it is one from a file.
    pub fn rule(&self) -> Option<&SightRule> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
    }

    /// Judges a glance. Where a game hides what the eye could see, none of the target counts as
    /// seen, and one that goes by hexes sees all of it or none. A rule from a file leaves the share
    /// as it was measured.
    pub fn read(&self, glance: &Glance) -> Reading {
        let verdict = self.verdict(glance);
        let visible = match verdict {
            _ if self.rule().is_some() => glance.visible,
            Verdict::Blocked if self.goes_by_hexes() || glance.by_share() != Verdict::Blocked => {
                0.0
            }
            _ if self.goes_by_hexes() => 1.0,
            _ => glance.visible,
        };
        Reading { verdict, visible }
    }

    /// The names of the terrain pieces that hide a target, the one that hides most first. For a
    /// rule that goes by hexes, the names of the hexes that hide it.
    pub fn blockers(&self, map: &Map, study: &Study, grounds: &Grounds) -> Vec<String> {
        if self.goes_by_hexes() {
            let on_the_line = grounds.hexes.iter().flat_map(|sight| &sight.hexes);
            return on_the_line
                .filter(|(_, note)| note.tone == Tone::Bad)
                .map(|(hex, _)| hex.to_string())
                .collect();
        }
        let gap = grounds.proof.as_ref().and_then(|proof| proof.gap.as_ref());
        match (grounds.screen, gap) {
            (Some(piece), _) => vec![map.terrain.name(piece).into()],
            (None, Some(gap)) => {
                Blocker::names(&[&study.blockers[..], &gap.blockers].concat(), &map.terrain)
            }
            (None, None) => study.blocker_names(&map.terrain),
        }
    }

    /// The terrain as a body meets it. Models stand inside a rule's areas, and not on them.
    pub fn ground(&self, map: &Map, body: Body) -> Arc<Ground> {
        let solid = self.rule().and_then(|rule| rule.solid_terrain(map));
        solid.as_deref().unwrap_or(&map.terrain).ground(body)
    }

    /// The places where a body could stand: every hex if the rule goes by hexes, and otherwise
    /// every floor at each point of a grid with this step.
    pub fn spots(&self, map: &Map, body: Body, step: Length) -> Result<Vec<Point>, String> {
        if let Some(board) = map.board.as_ref().filter(|_| self.goes_by_hexes()) {
            return Ok(board.grid.hexes().map(|hex| board.point(hex)).collect());
        }
        let solid = self.rule().and_then(|rule| rule.solid_terrain(map));
        let mut spots = standing_spots(solid.as_deref().unwrap_or(&map.terrain), body, step)?;
        for piece in self.barred_pieces(map) {
            spots.retain(|&at| !self.is_on(map, piece, body.at(at)));
        }
        Ok(spots)
    }

    /// A terrain piece that the model stands on and may not stand on, if there is one.
    pub fn barred_under(&self, map: &Map, model: Model) -> Option<usize> {
        self.barred_pieces(map)
            .into_iter()
            .find(|&piece| self.is_on(map, piece, model))
    }

    fn is_on(&self, map: &Map, piece: usize, model: Model) -> bool {
        let footprint = &map.terrain.footprints()[piece];
        let (feet, height) = (model.at.z.as_inches(), model.body.height.as_inches());
        let is_indoors = feet < footprint.foot + height && feet + height <= footprint.peak;
        let gap = -Length::CONTACT.as_inches();
        footprint.touches(model.at.plan(), model.body.radius(), gap)
            && !(is_indoors && self.lets_models_indoors())
    }

    /// Judges sight between two models, with one of them moved to each of `spots`, on rayon's
    /// threads.
    pub fn survey(&self, map: &Map, scene: Scene, survey: Survey, spots: &[Point]) -> Vec<Reading> {
        let Survey {
            model,
            direction,
            other,
            keeps_its_facing,
        } = survey;
        let scene = scene.in_haste();
        let read = |(&spot, visible): (&Point, f64)| {
            let moved = other.moved_to(spot);
            let [from, to] = match direction {
                Direction::Sees if keeps_its_facing => [model, moved],
                Direction::Sees => [model.turned_towards(spot), moved],
                Direction::SeenFrom => [moved.turned_towards(model.at), model],
            };
            self.read(&Glance {
                map,
                scene,
                from,
                to,
                visible,
                overruled: None,
            })
        };
        spots
            .par_iter()
            .zip(scene.survey(model, direction, other, spots))
            .map(read)
            .collect()
    }
}
