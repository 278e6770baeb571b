//! What Fireteam makes of a map: its types of terrain, its zones and its scoring pieces.

use std::sync::Arc;

use super::card::Costs;
use super::doors::{self, Doors};
use super::{Battle, NAME, sight};
use crate::content::{Fault, Look, Map, MapFile, Piece, Zone, ensure};
use crate::engine::{
    Itinerary, Judge, MapRules, PieceId, Player, Refusal, Remark, Review, TerrainType, Trip,
    ZoneReview,
};
use crate::geometry::overland::{Crowd, Goal, Going, Overland};
use crate::geometry::sight::{Scene, Verdict};
use crate::geometry::{Body, DVec2, Footprint, Length, LengthUnit, Model, Point, tidy};
use crate::rules::terrain_types;

/// Bases this close are in contact, as is a base with a piece.
pub const TOUCH: Length = Length::from_inches(0.04);
pub const SCORING: &str = "Scoring";
const OBSTACLE: &str = "Obstacle";
pub const ZONE_DEPTH: f64 = 15.0;

/// The terrain costs of a model with no card.
pub const RIFLEMAN: Costs = Costs {
    rough: 3,
    vegetation: 3,
    water: 4,
    vertical: 4,
    obstacle: 3,
};

const HARD_COVER: &str = "Hard cover";
const SOFT_COVER: &str = "Soft cover";

/// What cover or a shield adds to a model's stats. Comparisons go by Evasion first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Protection {
    pub evasion: u8,
    pub armour: u8,
}

impl Protection {
    pub const NONE: Self = Self {
        evasion: 0,
        armour: 0,
    };
}

const fn kind(name: &'static str, effect: &'static str, look: Option<Look>) -> TerrainType {
    TerrainType { name, effect, look }
}

pub const TYPES: [TerrainType; 8] = [
    kind(
        "Rough",
        "Crossing it takes more Move, as each card says.",
        Some(Look::Rubble),
    ),
    kind(
        "Vegetation",
        "Crossing it takes more Move, as each card says.",
        Some(Look::Forest),
    ),
    kind(
        "Water",
        "Crossing it takes more Move, as each card says.",
        Some(Look::Water),
    ),
    kind(
        "Vertical",
        "It can be climbed, at each model's own rate.",
        None,
    ),
    kind(
        OBSTACLE,
        "Crossing it costs each model a fixed amount.",
        None,
    ),
    kind(
        SOFT_COVER,
        "+2 Evasion and +1 Armour, in it or behind it.",
        Some(Look::Scrub),
    ),
    kind(
        HARD_COVER,
        "+3 Evasion and +3 Armour, in it or behind it.",
        None,
    ),
    kind(
        SCORING,
        "It scores 1 each turn for the only side in it.",
        None,
    ),
];

/// The cover that a terrain piece gives.
pub fn cover(piece: &Piece) -> Protection {
    if piece.is(HARD_COVER) {
        Protection {
            evasion: 3,
            armour: 3,
        }
    } else if piece.is(SOFT_COVER) {
        Protection {
            evasion: 2,
            armour: 1,
        }
    } else {
        Protection::NONE
    }
}

/// Whether a piece is impassable: it is tall, and has none of the types with a movement cost.
pub fn is_solid(piece: &Piece, footprint: &Footprint) -> bool {
    !footprint.is_flat() && !TYPES[..5].iter().any(|kind| piece.is(kind.name))
}

fn going(piece: &Piece, footprint: &Footprint, mut costs: Costs, if_solid: Going) -> Going {
    let mut rate = 1.0_f64;
    let mut toll = 0.0;
    for (name, cost) in costs.each().into_iter().filter(|(name, _)| piece.is(name)) {
        match (name, *cost) {
            (_, 0) => return Going::Barred,
            (OBSTACLE, cost) => toll = Length::centimetres(cost.into()).as_inches(),
            (_, cost) => rate = rate.max(f64::from(cost) / 2.0),
        }
    }
    // Half the toll is paid on each side, so that a way costs the same however it is cut up.
    if is_solid(piece, footprint) {
        if_solid
    } else {
        Going::Open {
            rate,
            enter: toll / 2.0,
            leave: toll / 2.0,
        }
    }
}

pub fn land(map: &Map, body: Body, costs: Costs, doors: Doors) -> Arc<Overland> {
    let pieces = map.file.terrain.iter().zip(map.terrain.footprints().iter());
    let goings = pieces.map(|(piece, footprint)| going(piece, footprint, costs, doors.going(body)));
    map.terrain.overland(body, goings.collect())
}

impl Battle {
    /// The footprint of the terrain piece with this number. Pieces are numbered from 1.
    pub(super) fn footprint(&self, number: u16) -> Option<&Footprint> {
        self.map
            .terrain
            .footprints()
            .get(usize::from(number).checked_sub(1)?)
    }

    /// A terrain piece's number and name, such as "7 Orchard".
    pub(super) fn piece_name(&self, number: u16) -> String {
        format!(
            "#{number} {}",
            self.map.terrain.name(usize::from(number).wrapping_sub(1))
        )
    }

    /// Whether any of a model's base is in a terrain piece or against it.
    pub(super) fn touches(&self, model: Model, number: u16) -> bool {
        self.footprint(number).is_some_and(|footprint| {
            footprint.touches(model.at.plan(), model.body.radius(), TOUCH.as_inches())
        })
    }

    pub fn zone(&self, player: Player) -> (DVec2, DVec2) {
        self.map
            .corners(&self.map.file.zones[usize::from(self.sides[player].zone)])
    }

    /// The direction of a player's own table edge.
    pub(super) fn homeward(&self, player: Player) -> DVec2 {
        let [own, other] = [player, player.other()]
            .map(|player| self.zone(player))
            .map(|(low, high)| low.midpoint(high));
        let axis = DVec2::AXES[(own - other).abs().max_position()];
        axis * axis.dot(own - other).signum()
    }

    /// The models that this one cannot move through.
    pub(super) fn crowd(&self, id: PieceId, from: Point) -> Crowd {
        let others = self
            .standing()
            .filter(|&(other, _)| self.squad_key(other) != self.squad_key(id))
            .map(|(_, model)| model);
        Crowd::around(self.profile(id).body().at(from), others)
    }

    /// Where a model would stand if put at `at`. The models in `placed` count as being where that
    /// list says.
    pub(super) fn footing(
        &self,
        id: PieceId,
        land: &Overland,
        at: DVec2,
        placed: &[(PieceId, Point)],
    ) -> Result<Point, Refusal> {
        let body = self.profile(id).body();
        let overlaps = |&other: &PieceId| {
            let there = placed
                .iter()
                .find(|&&(moved, _)| moved == other)
                .map(|&(_, place)| place)
                .or(self[other].at);
            // No base is wider than 5 inches.
            let apart = there
                .map(|there| there.plan().distance(at))
                .filter(|&apart| apart < 5.0 && other != id);
            apart.is_some_and(|apart| {
                apart
                    < body.radius() + self.profile(other).body().radius()
                        - Length::CONTACT.as_inches()
            })
        };
        match self.ids().find(overlaps) {
            Some(other) => Err(Refusal::Occupied {
                by: self.profile(other).name.clone(),
            }),
            None => doors::footing(&self.map.terrain, land, body, at),
        }
    }
}

pub fn validate(map: &Map) -> Result<(), Fault> {
    terrain_types::validate(map, &TYPES)?;
    ensure(
        map.file.markers.is_empty(),
        "markers",
        "Fireteam has no markers: give a piece the type \"scoring\"",
    )
}

pub fn playable(map: &Map) -> Result<(), Fault> {
    ensure(
        map.file.zones.len() == 2,
        "zones",
        "a battle needs two zones",
    )?;
    ensure(
        !map.file.terrain.is_empty(),
        "terrain",
        "units move to terrain pieces, so a battle needs some",
    )?;
    Fault::each("zones", &map.file.zones, |zone| {
        let (low, high) = map.corners(zone);
        let room = high.min(map.terrain.size()) - low.max(DVec2::ZERO);
        ensure(
            room.min_element() >= Length::centimetres(7).as_inches(),
            "to",
            "a zone needs 7 cm each way on the table",
        )
    })
}

pub fn map_rules() -> MapRules {
    const SIDE: f64 = 90.0 / 2.54;
    MapRules {
        markers: &[],
        types: TYPES.into(),
        one_type: false,
        hex_marks: &[],
        tables: &[("Platoon, 90 cm", [SIDE; 2])],
        blank,
        validate,
        review: Arc::new(review),
        briefing: Arc::new(super::briefing::briefing),
        most_players: 2,
        has_missions: false,
        sight: |_| Judge::new(sight::Sight),
        path,
        any_base: false,
        smoke: None,
        stride: None,
        furnishing: Some(&super::furnishing::FURNISHING),
    }
}

/// The path of a leader with a rifleman's terrain costs, with no other model on the table.
fn path(map: &Arc<Map>, trip: Trip) -> Result<Itinerary, String> {
    let land = land(map, trip.body, RIFLEMAN, Doors::Open);
    for (at, name) in [(trip.from, "start"), (trip.to, "end")] {
        if let Err(why) = doors::footing(&map.terrain, &land, trip.body, at.plan()) {
            return Err(format!(
                "a model cannot stand at the {name}: {}",
                why.explain(map.file.units)
            ));
        }
    }
    let way = land.way(
        trip.from.plan(),
        Goal::Point(trip.to.plan()),
        &Crowd::default(),
    );
    if !way.arrives {
        return Err("no way leads there".into());
    }
    Ok(Itinerary::through(
        doors::underfoot(map).drape(&way.points),
        Length::from_inches(way.cost),
        "for a rifleman",
    ))
}

fn blank(sides: [f64; 2]) -> MapFile {
    let [width, length] = sides.map(|side| tidy(side * 2.54));
    let zone = |name: &str, y: f64| Zone::new(name, (0.0, y), (width, y + ZONE_DEPTH));
    let zones = vec![zone("South", 0.0), zone("North", length - ZONE_DEPTH)];
    MapFile {
        rules: NAME.into(),
        units: LengthUnit::Centimeters,
        zones,
        ..MapFile::new("New map", (width, length), Vec::new())
    }
}

/// Models spread over a zone in a 6 by 6 grid, wherever one can stand.
fn sample_models(map: &Map, land: &Overland, zone: &Zone) -> Vec<Model> {
    let (low, high) = map.corners(zone);
    let mut models = Vec::new();
    for cell in 0..36 {
        let share = DVec2::new(f64::from(cell % 6) + 0.5, f64::from(cell / 6) + 0.5) / 6.0;
        let at = low + (high - low) * share;
        if let Ok(place) = doors::footing(&map.terrain, land, Body::STANDARD, at) {
            models.push(Body::STANDARD.at(place));
        }
    }
    models
}

/// Reviews a map as a rifleman would find it.
fn review(map: &Map) -> Review {
    let size = map.terrain.size();
    let mut review = Review::default();
    let mut remark = |fault, at: DVec2| {
        review.remarks.push(Remark {
            fault,
            at: map.terrain.surface(at),
        })
    };
    if let Err(fault) = validate(map).and(playable(map)) {
        remark(fault, size / 2.0);
        return review;
    }
    let scoring: Vec<usize> = (0..map.file.terrain.len())
        .filter(|&piece| map.file.terrain[piece].is(SCORING))
        .collect();
    if scoring.is_empty() {
        remark(
            Fault::at(
                "terrain",
                "no piece is a scoring one, so only a wipe-out can win",
            ),
            size / 2.0,
        );
    }

    let land = land(map, Body::STANDARD, RIFLEMAN, Doors::Open);
    let posts = [0, 1].map(|zone| sample_models(map, &land, &map.file.zones[zone]));
    let mut sides = Vec::new();
    for (index, zone) in map.file.zones.iter().enumerate() {
        let walk = |&piece: &usize| {
            let starts = posts[index].iter().filter_map(|post| {
                let at = post.at.plan();
                let (_, cost) = land.field(piece).advance(at, 0.0)?;
                Some((at, cost))
            });
            let start = starts.min_by(|(_, a), (_, b)| a.total_cmp(b));
            if start.is_none() {
                let cause = format!(
                    "{} cannot be reached from {}",
                    map.terrain.name(piece),
                    zone.name
                );
                remark(
                    Fault::at("at", cause).inside(piece).inside("terrain"),
                    map.terrain.footprints()[piece].heart,
                );
            }
            let (start, _) = start?;
            let way = land.way(start, Goal::Piece(piece), &Crowd::default());
            Some(Length::from_inches(way.cost))
        };
        let walk = scoring.iter().filter_map(walk).min();
        let seen = |post: &&Model| {
            posts[1 - index]
                .iter()
                .any(|&enemy| Scene::bare(&map.terrain).verdict(enemy, **post) != Verdict::Blocked)
        };
        let exposed =
            posts[index].iter().filter(seen).count() as f64 / posts[index].len().max(1) as f64;
        sides.push(ZoneReview {
            zone: zone.name.clone(),
            walk,
            exposed,
            posts: posts[index].clone(),
        });
    }
    Review { sides, ..review }
}
