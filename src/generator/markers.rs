//! Putting a game's markers on a table. Every side gets the same, whatever the symmetry.

use super::arrangement::Arrangement;
use crate::content::{Map, Marker};
use crate::engine::{MarkerPlace, MarkerPlan, SeededRng};
use crate::geometry::{Body, DVec2, Point, tidy};

/// The least distance between two markers.
const APART: f64 = 3.0;
/// The space around a marker's middle that is tried for, from a base's room beside it down to the
/// marker's own.
const ROOMS: [f64; 2] = [1.5, 0.6];
const TRIES: usize = 150;

/// A marker's kind and place, and for one of a set the side that it is nearest to.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub kind: &'static str,
    pub at: DVec2,
    pub side: Option<usize>,
}

/// Adds the spots for some plans, clear of the pieces that are on the table so far. A set that has
/// no room anywhere is left out.
pub fn add<'a>(
    spots: &mut Vec<Spot>,
    plans: impl Iterator<Item = &'a MarkerPlan>,
    arrangement: &Arrangement,
    rng: &mut SeededRng,
) {
    let site = arrangement.site;
    for plan in plans {
        let spot = |at, side| Spot {
            kind: plan.kind,
            at,
            side,
        };
        let MarkerPlace::Paired { forward, aside } = &plan.place else {
            spots.push(spot(site.centre(), None));
            continue;
        };
        let is_free = |at: DVec2, room: f64| {
            spots.iter().all(|other| other.at.distance(at) >= APART)
                && arrangement.clusters().all(|own| own.distance(at) >= room)
        };
        let rooms = || {
            ROOMS
                .into_iter()
                .flat_map(|room| std::iter::repeat_n(room, TRIES))
        };
        let mut found = rooms().find_map(|room| {
            let places = site.spots(forward, aside, rng);
            let are_apart = places[0].distance(places[1]) >= APART;
            (are_apart && places.iter().all(|&at| is_free(at, room))).then_some(places)
        });
        // Three or four matching places are seldom all free, so then each side looks for its own.
        if found.is_none() && site.is_for_a_crowd() {
            let own_place = |side: usize| {
                rooms().find_map(|room| {
                    let at = site.spots(forward, aside, rng)[side];
                    is_free(at, room).then_some(at)
                })
            };
            found = (0..site.homes.len()).map(own_place).collect();
        }
        for (side, at) in found.into_iter().flatten().enumerate() {
            spots.push(spot(at, Some(side)));
        }
    }
}

/// The marker for a spot, on the lowest floor there.
pub fn marker(spot: &Spot, map: &Map, arrangement: &Arrangement) -> Marker {
    let mut kinds = arrangement.site.rules.markers.iter();
    let is_zoned = kinds.any(|kind| kind.kind == spot.kind && kind.zoned);
    let zone = spot.side.and_then(|side| map.file.zones.get(side));
    let at = standing_place(spot.at, map).vec() / map.file.units.inches();
    Marker {
        kind: spot.kind.into(),
        at: at.map(tidy).into(),
        zone: zone.filter(|_| is_zoned).map(|zone| zone.name.clone()),
    }
}

/// Where a model can stand at a place, or else a little to its side, which favours neither end.
fn standing_place(wish: DVec2, map: &Map) -> Point {
    let ground = map.terrain.ground(Body::STANDARD);
    let shifts = (0..16).flat_map(|step| [0.5, -0.5].map(|half| half * f64::from(step)));
    let mut floors = shifts.flat_map(|shift| ground.floors(wish + DVec2::X * shift));
    let found = floors.find(|&at| ground.stand(at).is_ok());
    found.unwrap_or_else(|| map.terrain.surface(wish))
}
