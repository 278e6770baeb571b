//! How far a table is from a good one, as one number for the search to bring down.
//!
//! Each term is a share or a length, and its weight says how much of it is as bad as how much of
//! another.

use super::arrangement::Arrangement;
use super::home::Home;
use super::march;
use super::standing::Standing;
use super::survey::{Sighting, Survey};
use crate::geometry::{Body, DVec2};

/// The cover on the way in, as a share of the enemy's lines, that a table should reach.
const ENOUGH_COVER: f64 = 0.6;

const ANY_LANE: f64 = 0.6;
const PER_OPEN_LINE: f64 = 0.35;
const CLEAR_CROSSFIRE: f64 = 2.0;
const LACK_OF_COVER: f64 = 2.0;
const UNEVEN_EXPOSURE: f64 = 0.8;
const UNEVEN_ROW: f64 = 1.5;
const UNEVEN_COVER: f64 = 6.0;
const PER_INCH_OF_WALK: f64 = 0.5;
pub const PER_INCH_OF_MARCH: f64 = 2.0;
const UNEVEN_WAYS: f64 = 0.4;
const UNEVEN_SHELTER: f64 = 0.05;
const EMPTINESS: f64 = 0.08;

/// What is wrong with what the sides see of each other.
pub fn of_sight(survey: &Survey) -> f64 {
    let sightings = survey.sightings();
    let open_lines = survey.open_lines().len();
    let most = |figure: fn(&Sighting) -> f64| sightings.iter().map(figure).fold(0.0, f64::max);
    ANY_LANE * f64::from(open_lines > 0)
        + PER_OPEN_LINE * open_lines as f64
        + CLEAR_CROSSFIRE * most(|own| own.home_clear)
        + LACK_OF_COVER * most(|own| ENOUGH_COVER - own.cover())
        + worst_pair(&sightings, uneven_sight)
}

fn uneven_sight(one: &Sighting, other: &Sighting) -> f64 {
    let apart = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>();
    let seen_more = one.seen.iter().sum::<f64>() - other.seen.iter().sum::<f64>();
    UNEVEN_EXPOSURE * (one.home_seen - other.home_seen).abs()
        + UNEVEN_ROW * (apart(&one.seen, &other.seen) + apart(&one.clear, &other.clear))
        + UNEVEN_ROW * seen_more.abs()
        + UNEVEN_COVER * (one.cover() - other.cover()).abs()
}

/// The greatest difference between any two sides.
pub fn worst_pair<T>(sides: &[T], difference: impl Fn(&T, &T) -> f64) -> f64 {
    let mut worst: f64 = 0.0;
    for (index, one) in sides.iter().enumerate() {
        for other in &sides[index + 1..] {
            worst = worst.max(difference(one, other));
        }
    }
    worst
}

/// What is wrong with where the pieces stand: bare stretches, and better ways or better shelter for
/// one side.
pub fn of_ground(arrangement: &Arrangement) -> f64 {
    let bareness = EMPTINESS * emptiness(arrangement);
    if arrangement.is_even() {
        return bareness;
    }
    bareness
        + PER_INCH_OF_MARCH * march::estimated_lead(arrangement)
        + uneven_ways(arrangement)
        + UNEVEN_SHELTER * uneven_shelter(arrangement)
}

/// The mean square of the distance from a place between the homes to the nearest piece.
fn emptiness(arrangement: &Arrangement) -> f64 {
    const GRID: u8 = 7;
    let site = arrangement.site;
    let end = DVec2::Y * site.end(site.furnishing.clear_of_standing);
    let mut sum = 0.0;
    for cell in 0..GRID * GRID {
        let share =
            (DVec2::new((cell % GRID).into(), (cell / GRID).into()) + 0.5) / f64::from(GRID);
        let at = end + (site.size - 2.0 * end) * share;
        let to_box = |own: &Standing| at.distance_squared(at.clamp(own.low, own.high));
        let nearest = arrangement.clusters().map(to_box);
        sum += nearest.fold(site.size.length_squared(), f64::min);
    }
    sum / f64::from(GRID * GRID)
}

/// The straight ways from a side's home to one objective.
struct Ways {
    shortest: f64,
    /// The share of the ways that nothing stands in.
    open: f64,
}

/// How much the sides' straight ways to the objectives differ. Where both have a short one, their
/// real walks cannot differ by much.
fn uneven_ways(arrangement: &Arrangement) -> f64 {
    let objectives: Vec<DVec2> = arrangement.objective_places().collect();
    let ways_from = |&home: &Home| {
        let to_each = objectives.iter().map(|&at| ways(arrangement, home, at));
        let mut all: Vec<Ways> = to_each.collect();
        all.sort_by(|a, b| a.shortest.total_cmp(&b.shortest));
        all
    };
    let sides: Vec<Vec<Ways>> = arrangement.site.homes.iter().map(ways_from).collect();
    worst_pair(&sides, |one, other| ways_apart(one, other))
}

fn ways_apart(one: &[Ways], other: &[Ways]) -> f64 {
    // The nearest objective matters most.
    let ranked = (1..).zip(one.iter().zip(other));
    let unevenness = ranked.map(|(rank, (one, other))| {
        let is_shut = one.open.min(other.open) == 0.0;
        let inches = (one.shortest - other.shortest).abs() + f64::from(is_shut);
        (PER_INCH_OF_WALK * inches + UNEVEN_WAYS * (one.open - other.open).abs()) / f64::from(rank)
    });
    unevenness.sum()
}

fn ways(arrangement: &Arrangement, home: Home, objective: DVec2) -> Ways {
    /// How many inches to either side of an objective a way may start.
    const FAN: i8 = 6;
    /// The inches that a walk is taken to lose if no straight way is open.
    const DETOUR: f64 = 3.0;
    let radius = Body::STANDARD.radius();
    let width = arrangement.site.size.x;
    let hinders = |own: &&Standing| {
        let item = own.host();

        let is_the_objective = item.is_objective && own.distance(objective) < radius;
        item.hinders() && !is_the_objective
    };
    let obstacles: Vec<&Standing> = arrangement.clusters().filter(hinders).collect();
    let front = home.nearest(objective, 0.0);
    let mut ways = Ways {
        shortest: front.distance(objective) + DETOUR,
        open: 0.0,
    };
    for inches in -FAN..=FAN {
        let start = home.nearest(front + home.forward.perp() * f64::from(inches), 0.0);
        let start = start.with_x(start.x.clamp(radius, width - radius));
        if !obstacles
            .iter()
            .any(|own| own.meets(start, objective, radius))
        {
            ways.shortest = ways.shortest.min(start.distance(objective));
            ways.open += 1.0 / f64::from(2 * FAN + 1);
        }
    }
    ways
}

/// How many more inches of pieces one side has to stand behind than the other. Low pieces, which can
/// be shot over, are weighed apart from tall ones, and near the middle apart from further out.
fn uneven_shelter(arrangement: &Arrangement) -> f64 {
    let homes = arrangement.site.homes.iter();
    let each = homes.map(|&home| lopsidedness(arrangement, home));
    each.fold(0.0, f64::max)
}

/// The same between one home's half of the table and the other half.
fn lopsidedness(arrangement: &Arrangement, home: Home) -> f64 {
    /// The distances from the middle of the table about which pieces are counted, as shares of the
    /// way to a home.
    const RINGS: [f64; 3] = [0.3, 0.65, 1.0];
    const RING_WIDTH: f64 = 0.35;
    let site = arrangement.site;
    let mut surplus = [[0.0; RINGS.len()]; 2];
    for member in arrangement.clusters().flat_map(|own| &own.members) {
        let item = &member.item;
        let is_tall = item.height > Body::STANDARD.height.as_inches();
        let offset = (member.middle() - site.centre()) / home.distance;
        // A piece on the centre line serves both sides.
        let homeward = (-offset.dot(home.forward) / RING_WIDTH).clamp(-1.0, 1.0);
        for (sum, ring) in surplus[usize::from(is_tall)].iter_mut().zip(RINGS) {
            let nearness = (1.0 - (offset.length() - ring).abs() / RING_WIDTH).max(0.0);
            *sum += homeward * nearness * item.breadth();
        }
    }
    let of_class = |rings: &[f64; 3]| {
        rings.iter().map(|sum| sum.abs()).sum::<f64>() + rings.iter().sum::<f64>().abs()
    };
    surplus.iter().map(of_class).sum()
}
