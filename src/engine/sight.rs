//! How a game turns what a model sees into a verdict.
//!
//! Every command and tool that speaks of sight asks a [`SightRule`], and each rule set builds its
//! own from the code that its battles use.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use rayon::prelude::*;

use super::{HexSight, PieceView, Tone};
use crate::content::{Map, MapFile};
use crate::geometry::sight::{Direction, Scene, Study, Verdict, standing_spots};
use crate::geometry::{Body, Hex, Length, Model, Point};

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
}

/// One game's rule for turning a [`Glance`] into a verdict.
pub trait SightRule: Comparable + Debug + Send + Sync {
    /// The title of the game that the rule belongs to, if it belongs to one.
    fn game(&self) -> Option<&'static str>;

    /// What a verdict does to a shot.
    fn effect(&self, verdict: Verdict) -> &'static str;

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

impl SightRule for ShareAlone {
    fn game(&self) -> Option<&'static str> {
        None
    }

    fn effect(&self, _: Verdict) -> &'static str {
        "Your game says what that does"
    }
}

/// Any sight rule, as a value that can be copied and compared.
#[derive(Clone, Debug)]
pub struct Judge(Arc<dyn SightRule>);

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
    type Target = dyn SightRule;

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

impl Judge {
    pub fn new(rule: impl SightRule) -> Self {
        Self(Arc::new(rule))
    }

    /// Judges a glance. Where a rule hides what the eye could see, none of the target counts as
    /// seen. A rule that goes by hexes sees all of it or none.
    pub fn read(&self, glance: &Glance) -> Reading {
        let verdict = self.verdict(glance);
        let visible = match verdict {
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
        match grounds.screen {
            Some(piece) => vec![map.terrain.name(piece).into()],
            None => study.blocker_names(&map.terrain),
        }
    }

    /// The places where a body could stand: every hex if the rule goes by hexes, and otherwise
    /// every floor at each point of a grid with this step.
    pub fn spots(&self, map: &Map, body: Body, step: Length) -> Result<Vec<Point>, String> {
        if let Some(board) = map.board.as_ref().filter(|_| self.goes_by_hexes()) {
            return Ok(board.grid.hexes().map(|hex| board.point(hex)).collect());
        }
        let mut spots = standing_spots(&map.terrain, body, step)?;
        for piece in self.barred_pieces(map) {
            spots.retain(|&at| !is_on(map, piece, body.at(at)));
        }
        Ok(spots)
    }

    /// A terrain piece that the model stands on and may not stand on, if there is one.
    pub fn barred_under(&self, map: &Map, model: Model) -> Option<usize> {
        self.barred_pieces(map)
            .into_iter()
            .find(|&piece| is_on(map, piece, model))
    }

    /// Judges sight between a model and another one moved to each of `spots`, on rayon's threads.
    pub fn survey(
        &self,
        map: &Map,
        scene: Scene,
        model: Model,
        direction: Direction,
        other: Model,
        spots: &[Point],
    ) -> Vec<Reading> {
        let read = |(&spot, visible): (&Point, f64)| {
            let [from, to] = match direction {
                Direction::Sees => [model, other.moved_to(spot)],
                Direction::SeenFrom => [other.moved_to(spot), model],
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

fn is_on(map: &Map, piece: usize, model: Model) -> bool {
    map.terrain.footprints()[piece].touches(
        model.at.plan(),
        model.body.radius(),
        -Length::CONTACT.as_inches(),
    )
}
