//! What Outpost makes of a map: its types of terrain, its markers, and whether it makes for a fair
//! battle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, Post};
use super::placing::{EDGE_DEPTH, ZONE_DEPTH};
use super::{NAME, moving, sight};
use crate::content::{Fault, Look, Map, MapFile, Marker, ensure, unknown_name};
use crate::engine::{
    Figure, Judge, MapRules, MarkerKind, Quantity, Remark, Review, TerrainType, ZoneReview,
};
use crate::geometry::sight::Scene;
use crate::geometry::{Body, DVec2, Length, LengthUnit, tidy};
use crate::rules::pointing::rings;
use crate::rules::terrain_types;

/// The shortest table, from one player's edge to the other's.
const SHORTEST: Length = Length::inches(30);
const NARROWEST: Length = Length::inches(12);
const LONGEST: Length = Length::inches(120);
const MOST_MARKERS: usize = 60;

/// A terrain piece's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Land {
    Open,
    LightCover,
    HeavyCover,
    Obscuring,
    Difficult,
    Impassable,
    Hazardous,
    Elevated,
    Ruins,
    EnergyField,
}

impl Land {
    /// Commands know each by its place here.
    pub const ALL: [Self; 10] = [
        Self::Open,
        Self::LightCover,
        Self::HeavyCover,
        Self::Obscuring,
        Self::Difficult,
        Self::Impassable,
        Self::Hazardous,
        Self::Elevated,
        Self::Ruins,
        Self::EnergyField,
    ];

    pub fn kind(self) -> TerrainType {
        let (name, effect, look) = match self {
            Self::Open => ("Open Ground", "It has no effect.", Some(Look::Turf)),
            Self::LightCover => (
                "Light Cover",
                "+1 to the save of a unit in it or behind it.",
                Some(Look::Scrub),
            ),
            Self::HeavyCover => (
                "Heavy Cover",
                "+2 to the save of a unit in it or behind it.",
                None,
            ),
            Self::Obscuring => (
                "Obscuring",
                "Sight goes into it and out of it, never through.",
                Some(Look::Forest),
            ),
            Self::Difficult => ("Difficult", "Moving in it costs double.", Some(Look::Mud)),
            Self::Impassable => ("Impassable", "Nothing enters it, or is built on it.", None),
            Self::Hazardous => (
                "Hazardous",
                "A unit that enters it, or starts its turn in it, takes 1 damage on a 1 or 2.",
                Some(Look::Acid),
            ),
            Self::Elevated => (
                "Elevated",
                "+1 to hit lower targets from it. Climbing it costs its height.",
                None,
            ),
            Self::Ruins => (
                "Ruins",
                "Heavy Cover and Difficult, and only for infantry.",
                Some(Look::Rubble),
            ),
            Self::EnergyField => (
                "Energy Field",
                "No shot crosses its border. Units do.",
                Some(Look::Plasma),
            ),
        };
        TerrainType { name, effect, look }
    }

    /// What it adds to a save.
    pub(super) fn cover(self) -> u8 {
        match self {
            Self::LightCover => 1,
            Self::HeavyCover | Self::Ruins => 2,
            _ => 0,
        }
    }

    pub(super) fn is_slow(self) -> bool {
        matches!(self, Self::Difficult | Self::Ruins)
    }

    /// The type that a map gives each piece. One with no type is Open Ground if it is flat, and
    /// otherwise Impassable.
    pub(super) fn all_on(map: &Map) -> Vec<Self> {
        let pieces = map.file.terrain.iter().zip(map.terrain.footprints().iter());
        let types = pieces.map(|(piece, footprint)| {
            let untyped = if footprint.is_flat() {
                Self::Open
            } else {
                Self::Impassable
            };
            Self::ALL
                .into_iter()
                .find(|land| piece.is(land.kind().name))
                .unwrap_or(untyped)
        });
        types.collect()
    }
}

/// What a marker is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Carbon,
    Crystal,
    Objective,
}

const fn marker(kind: &'static str, name: &'static str, figure: Figure) -> MarkerKind {
    MarkerKind {
        kind,
        name,
        figure,
        quantity: Quantity::Any,
        zoned: false,
    }
}

const MARKERS: [MarkerKind; 3] = [
    marker("carbon", "Carbon deposit", Figure::Carbon),
    marker("crystal", "Crystal Node", Figure::Crystal),
    marker("objective", "Objective", Figure::Objective),
];

impl Mark {
    pub fn of(marker: &Marker) -> Option<Self> {
        [Self::Carbon, Self::Crystal, Self::Objective]
            .into_iter()
            .find(|mark| mark.kind().kind.eq_ignore_ascii_case(&marker.kind))
    }

    pub fn kind(self) -> MarkerKind {
        MARKERS[self as usize]
    }

    pub fn body(self) -> Body {
        Body::round(
            Length::inches(1),
            Length::from_inches([0.6, 0.9, 0.1][self as usize]),
        )
    }
}

pub fn validate(map: &Map) -> Result<(), Fault> {
    terrain_types::validate(map, &Land::ALL.map(Land::kind))?;
    Fault::each("terrain", &map.file.terrain, |piece| {
        ensure(piece.types.len() <= 1, "types", "a piece has only one type")
    })?;
    ensure(
        map.file.zones.is_empty(),
        "zones",
        "Outpost has no zones to draw: they lie along the south and north edges",
    )?;
    ensure(
        map.file.markers.len() <= MOST_MARKERS,
        "markers",
        format!("over this game's limit of {MOST_MARKERS} markers"),
    )?;
    Fault::each("markers", &map.file.markers, |marker| {
        ensure(
            Mark::of(marker).is_some(),
            "kind",
            unknown_name("marker", &marker.kind, &MARKERS.map(|known| known.kind)),
        )
    })
}

/// Whether a table of these sides, in inches, will do.
pub fn check_size(size: DVec2) -> Result<(), Fault> {
    let [width, length] = [size.x, size.y].map(Length::from_inches);
    let [shown, least] = LengthUnit::Inches.show_both(length, SHORTEST);
    let cause = format!(
        "the table is {shown} between the players' edges, and two Command Zones of {ZONE_DEPTH}\" need {least}"
    );
    ensure(length >= SHORTEST, "size", cause)?;
    ensure(
        width >= NARROWEST && width.max(length) <= LONGEST,
        "size",
        "a table is at least 12\" wide, and at most 120\" each way",
    )
}

pub fn playable(map: &Map) -> Result<(), Fault> {
    check_size(map.terrain.size())?;
    Fault::each("markers", &map.file.markers, |marker| {
        let at = map.file.point(marker.at).plan();
        ensure(
            at.clamp(DVec2::ZERO, map.terrain.size()) == at,
            "at",
            "a marker is off the table",
        )
    })?;
    ensure(
        count(map, Mark::Carbon) > 0,
        "markers",
        "a battle needs a Carbon deposit",
    )
}

pub fn count(map: &Map, mark: Mark) -> usize {
    map.file
        .markers
        .iter()
        .filter(|marker| Mark::of(marker) == Some(mark))
        .count()
}

/// The same pieces and markers, spread over a table of other sides, in inches.
pub fn spread(map: &Map, size: DVec2) -> Result<Map, Fault> {
    let mut file = map.file.clone();
    let scale = size / map.terrain.size();
    let places = file
        .terrain
        .iter_mut()
        .map(|piece| &mut piece.at)
        .chain(file.markers.iter_mut().map(|marker| &mut marker.at));
    for (x, y, _) in places {
        *x = tidy(*x * scale.x);
        *y = tidy(*y * scale.y);
    }
    file.size = (
        tidy(size.x / file.units.inches()),
        tidy(size.y / file.units.inches()),
    );
    file.tracing = None;
    Map::new(file)
}

pub fn map_rules() -> MapRules {
    MapRules {
        markers: &MARKERS,
        types: Land::ALL.map(Land::kind).into(),
        one_type: true,
        hex_marks: &[],
        tables: &[
            ("Standard", [36.0, 36.0]),
            ("Small", [30.0, 30.0]),
            ("Large", [48.0, 48.0]),
        ],
        blank,
        validate,
        review: Arc::new(review),
        briefing: Arc::new(super::briefing::briefing),
        most_players: 2,
        has_missions: false,
        sight: |map| {
            Judge::new(sight::Sight {
                types: Land::all_on(map),
            })
        },
        path: moving::path,
        any_base: false,
        smoke: None,
        stride: None,
        furnishing: Some(&super::furnishing::FURNISHING),
    }
}

fn blank([width, length]: [f64; 2]) -> MapFile {
    let place = |mark: Mark, x: f64, y: f64| Marker {
        kind: mark.kind().kind.into(),
        at: (x, y, 0.0),
        zone: None,
    };
    let home = [
        (Mark::Carbon, -2.0),
        (Mark::Carbon, 2.0),
        (Mark::Crystal, 7.0),
    ];
    let mirrored = home.into_iter().flat_map(|(mark, x)| {
        [
            place(mark, width / 2.0 + x, 6.5),
            place(mark, width / 2.0 - x, length - 6.5),
        ]
    });
    let markers = mirrored
        .chain([place(Mark::Objective, width / 2.0, length / 2.0)])
        .collect();
    MapFile {
        rules: NAME.into(),
        markers,
        ..MapFile::new("New map", (width, length), Vec::new())
    }
}

/// Reviews a map as infantry finds it, by free measurement.
fn review(map: &Map) -> Review {
    let size = map.terrain.size();
    let mut review = Review::default();
    let mut remark = |fault, at: DVec2| {
        review.remarks.push(Remark {
            fault,
            at: map.terrain.surface(at),
        })
    };
    let layout = match validate(map)
        .and(playable(map))
        .and_then(|()| Map::new(map.file.clone()))
    {
        Ok(own) => Layout::new(Arc::new(own), Land::all_on(map), false),
        Err(fault) => {
            remark(fault, size / 2.0);
            return review;
        }
    };
    let stands = |at: DVec2| {
        let point = layout.footing(Body::STANDARD, false, false, at).ok()?;
        Some(layout.post(Body::STANDARD, false, point))
    };

    for (index, &(mark, post)) in layout.markers.iter().enumerate() {
        let mirrors = [size - post.at, post.at.with_y(size.y - post.at.y)];
        let twin = |&(other_mark, other): &(Mark, Post)| {
            other_mark == mark && mirrors.iter().any(|mirror| mirror.distance(other.at) < 0.5)
        };
        let cause = match mark {
            _ if rings(post.at, 1.5, 1).all(|at| stands(at).is_none()) => {
                "has no room beside it for a unit"
            }
            Mark::Crystal if stands(post.at).is_none() => "lies where no Extractor can stand",
            Mark::Objective if !layout.in_no_mans_land(post) => {
                "lies in a Command Zone, where it scores nothing"
            }
            _ if !layout.markers.iter().any(twin) => "has no twin on the other half of the table",
            _ => continue,
        };
        remark(
            Fault::at("at", format!("this {} {cause}", mark.kind().name))
                .inside(index)
                .inside("markers"),
            post.at,
        );
    }

    let row = |y: f64| {
        (0..12).filter_map(move |place| {
            stands(DVec2::new(size.x * (f64::from(place) + 0.5) / 12.0, y))
        })
    };
    let posts = [EDGE_DEPTH / 2.0, size.y - EDGE_DEPTH / 2.0].map(|y| row(y).collect::<Vec<_>>());
    let scene = Scene::bare(&map.terrain);
    let types = Land::all_on(map);
    let prospect = |(index, zone): (usize, &str)| {
        let guides = layout
            .marked(Mark::Objective)
            .map(|objective| layout.guide(objective.at, false));
        let walks = guides.flat_map(|guide| {
            posts[index]
                .iter()
                .filter_map(|post| layout.steps(&guide, post.at))
                .min()
        });
        let seen = |post: &&Post| {
            let sees = |enemy: &Post| {
                sight::shelter(scene, &types, [enemy.model, post.model], None).is_ok()
            };
            posts[1 - index].iter().any(sees)
        };
        let exposed =
            posts[index].iter().filter(seen).count() as f64 / posts[index].len().max(1) as f64;
        ZoneReview {
            zone: zone.into(),
            walk: walks.min().map(|steps| Length::inches(steps.into())),
            exposed,
            posts: posts[index].iter().map(|post| post.model).collect(),
        }
    };
    Review {
        sides: ["South", "North"]
            .into_iter()
            .enumerate()
            .map(prospect)
            .collect(),
        ..review
    }
}
