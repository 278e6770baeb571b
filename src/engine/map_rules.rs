//! What a rule set wants on a map, and how sight and movement work on one outside a battle.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    Briefing, Figure, Furnishing, Glance, Itinerary, Judge, PieceId, PieceView, Player, Stride,
    Trip,
};
use crate::content::{Board, Fault, Look, Map, MapFile};
use crate::geometry::sight::{Scene, Verdict};
use crate::geometry::{Body, Hex, Length, LengthUnit, Model, Point};

type Briefer = dyn Fn(&Map, LengthUnit) -> Briefing + Send + Sync;

/// All that the editor and the commands need to know of a rule set in order to work on its maps.
#[derive(Clone)]
pub struct MapRules {
    /// The markers that a map may have.
    pub markers: &'static [MarkerKind],
    /// What may start on a hex.
    pub hex_marks: &'static [HexMark],
    /// The types that a terrain piece may have.
    pub types: Vec<TerrainType>,
    /// Whether a terrain piece is limited to one type.
    pub one_type: bool,
    /// The usual tables: each one's name, and its sides in inches.
    pub tables: &'static [(&'static str, [f64; 2])],
    /// Makes an empty table with these sides, in inches, that is ready for a battle.
    pub blank: fn([f64; 2]) -> MapFile,
    /// Checks quickly that the zones and markers make sense at all.
    pub validate: fn(&Map) -> Result<(), Fault>,
    /// Looks for likely mistakes, and measures how fair the map is. This is slow.
    pub review: Arc<dyn Fn(&Map) -> Review + Send + Sync>,
    /// Words the mission that is played on a map, with its lengths in a unit.
    pub briefing: Arc<Briefer>,
    /// The most spawn zones that a map may have.
    pub most_players: usize,
    /// Whether a map may have a mission of its own.
    pub has_missions: bool,
    /// Builds the sight rule for a map, with each terrain piece counting as what the map says.
    pub sight: fn(&Map) -> Judge,
    /// Finds the cheapest way across a map, or says why there is none.
    pub path: fn(&Arc<Map>, Trip) -> Result<Itinerary, String>,
    /// Whether the game measures from bases of any shape, and not only from round ones.
    pub any_base: bool,
    /// The diameter of a smoke marker, if the game has them.
    pub smoke: Option<Length>,
    /// How a model with no card moves, if the game moves by the search over solids.
    pub stride: Option<Stride>,
    /// What the generator lays its tables out from, if it can.
    pub furnishing: Option<&'static Furnishing>,
}

/// The rules of a game that wants nothing special on its maps. Sight goes by the visible share alone.
impl Default for MapRules {
    fn default() -> Self {
        Self {
            markers: &[],
            hex_marks: &[],
            types: Vec::new(),
            one_type: false,
            tables: &[],
            blank: |[width, length]| MapFile::new("Untitled map", (width, length), Vec::new()),
            validate: |_| Ok(()),
            review: Arc::new(|_| Review::default()),
            briefing: Arc::new(|_, _| Briefing::default()),
            most_players: 2,
            has_missions: false,
            sight: |_| Judge::default(),
            path: |_, _| Err("this game has no rule for paths".into()),
            any_base: false,
            smoke: None,
            stride: None,
            furnishing: None,
        }
    }
}

/// A kind of marker that a map may have, such as an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkerKind {
    /// The kind, as map files spell it.
    pub kind: &'static str,
    pub name: &'static str,
    pub figure: Figure,
    pub quantity: Quantity,
    /// Whether the marker belongs to a zone.
    pub zoned: bool,
}

/// How many markers of one kind a map may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Any,
    /// One, unless the map has a mission.
    OneWithoutMission,
    /// None, unless the map has a mission.
    NoneWithoutMission,
}

impl MarkerKind {
    /// The most such markers on a map, if there is a limit.
    pub fn most_on(self, map: &MapFile) -> Option<usize> {
        match self.quantity {
            _ if map.mission.is_some() => None,
            Quantity::Any => None,
            Quantity::OneWithoutMission => Some(1),
            Quantity::NoneWithoutMission => Some(0),
        }
    }
}

/// What a terrain piece can count as under a game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainType {
    /// The type's name, which map files may spell in any letter case.
    pub name: &'static str,
    pub effect: &'static str,
    /// The look of a flat piece of this type, if the editor is to offer one.
    pub look: Option<Look>,
}

/// Something that may start on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexMark {
    /// The letter that map files use. A side's mark is a capital for the first player, and a small
    /// letter for the second.
    pub letter: char,
    pub name: &'static str,
    pub figure: Figure,
    pub side: Option<Player>,
    /// What the mark is worth, if it shows that.
    pub number: Option<u8>,
}

impl HexMark {
    /// The piece that shows this mark on a hex of a board.
    pub fn piece(self, id: PieceId, board: &Board, hex: Hex) -> PieceView {
        let [width, height] = match self.figure {
            Figure::Base => [0.92, 0.1],
            Figure::Garrison => [0.6, 0.42],
            Figure::Objective => [0.84, 0.08],
            _ => [0.4, 0.2],
        };
        let [base, height] =
            [width, height].map(|share| Length::from_inches(share * board.grid.across));
        let plain = PieceView::plain(
            id,
            self.name,
            self.figure,
            Body::round(base, height).at(board.point(hex)),
        );
        PieceView {
            colours: self.side,
            badge: self.number.map(|number| format!("{number} VP")),
            ..plain
        }
    }
}

/// What [`MapRules::review`] found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub remarks: Vec<Remark>,
    /// One entry for each zone.
    pub sides: Vec<ZoneReview>,
}

/// Something that is legal but probably not meant, with its place in the file and on the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub fault: Fault,
    pub at: Point,
}

/// How the table treats the side that starts in one zone.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneReview {
    pub zone: String,
    /// The shortest way on foot to the objective, if there is one.
    pub walk: Option<Length>,
    /// The share of the zone that is seen from somewhere in an enemy's.
    pub exposed: f64,
    /// The models, spread over the zone, by which that share was measured.
    pub posts: Vec<Model>,
}

impl Review {
    /// Measures how much of each zone is in sight by another rule than the game's.
    pub fn judge_exposure(&mut self, map: &Map, judge: &Judge) {
        /// Every post is tried against every other, and a rule from a file can be slow.
        const MOST_POSTS: usize = 60;
        let few = |posts: &[Model]| -> Vec<Model> {
            let count = posts.len().min(MOST_POSTS);
            (0..count)
                .map(|post| posts[post * posts.len() / count])
                .collect()
        };
        let posts: Vec<_> = self.sides.iter().map(|side| few(&side.posts)).collect();
        let scene = Scene::bare(&map.terrain).in_haste();
        for (index, side) in self.sides.iter_mut().enumerate() {
            let own = &posts[index];
            let enemy = [&posts[..index], &posts[index + 1..]].concat().concat();
            let is_seen = |&&post: &&Model| {
                enemy.iter().any(|eye| {
                    let glance = Glance::measure(map, scene, eye.turned_towards(post.at), post);
                    judge.verdict(&glance) != Verdict::Blocked
                })
            };
            if !own.is_empty() {
                side.exposed = own.par_iter().filter(is_seen).count() as f64 / own.len() as f64;
            }
        }
    }
}
