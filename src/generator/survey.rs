//! What each side sees of the other on a table, by the game's own sight rule.
//!
//! A survey judges a fixed set of lines. After a piece has moved, only those that pass where it was
//! or where it is are judged again.

use std::sync::Arc;

use super::request::SIDES;
use super::site::Site;
use super::standing::Standing;
use crate::content::Map;
use crate::engine::{Glance, Judge};
use crate::geometry::sight::{Scene, Verdict};
use crate::geometry::{Body, DVec2, Model};

/// The distance between the lanes that are tried on a usual table.
const LANE_STEP: f64 = 0.5;
const MOST_LANES: usize = 72;
/// How many posts stand in a row across each home.
const HOME_POSTS: usize = 7;
/// The rows of posts on a side's way in, by their share of the way from its home to the middle.
const ROWS: [f64; 4] = [-0.06, 0.3, 0.6, 0.85];
/// The places of those posts, as shares of the table's width. Battles gather towards the middle.
const FILES: [f64; 5] = [0.26, 0.39, 0.5, 0.61, 0.74];
/// A piece further than this from a line between two posts cannot change what one sees of the other.
const REACH: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    /// Straight along the table from home to home, at this place across it.
    Lane(usize),
    /// From anywhere in one home to this post of the other.
    Crossfire(usize),
    /// From anywhere on one side's way in to this row of the other's.
    Approach(usize),
}

#[derive(Clone, Copy, Debug)]
struct Sightline {
    /// Indices of posts.
    from: usize,
    to: usize,
    /// The side that is looked at.
    side: usize,
    purpose: Purpose,
}

/// The posts and the lines between them, which are the same from both ends of the table.
#[derive(Debug, Default)]
pub struct Sightlines {
    posts: Vec<DVec2>,
    lines: Vec<Sightline>,
    /// How far across the table each lane is.
    lanes: Vec<f64>,
}

#[derive(Clone)]
pub struct Survey {
    sightlines: Arc<Sightlines>,
    verdicts: Vec<Verdict>,
}

/// What the enemy sees of one side, in shares from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sighting {
    /// The posts of its home that are seen from somewhere in the enemy's.
    pub home_seen: f64,
    /// The lines from home to home that give no cover.
    pub home_clear: f64,
    /// For each row of its way in, the enemy's lines that get through.
    pub seen: [f64; ROWS.len()],
    /// For each row of its way in, the enemy's lines that give no cover.
    pub clear: [f64; ROWS.len()],
}

impl Sighting {
    /// The share of the enemy's lines to its way in on which it is hidden or has cover.
    pub fn cover(&self) -> f64 {
        1.0 - self.clear.iter().sum::<f64>() / ROWS.len() as f64
    }
}

impl Sightlines {
    pub fn new(site: &Site) -> Arc<Self> {
        let mut all = Self::default();
        let size = site.size;
        let radius = Body::STANDARD.radius();
        let front = site.furnishing.home_depth - radius;
        let across = |index: usize, count: usize| {
            radius + (size.x - 2.0 * radius) * index as f64 / (count - 1) as f64
        };

        let lanes = (((size.x - 2.0 * radius) / LANE_STEP) as usize + 1).min(MOST_LANES);
        for lane in 0..lanes {
            let x = across(lane, lanes);
            let ends =
                [front, size.y - front].map(|y| vec![(DVec2::new(x, y), Purpose::Lane(lane))]);
            all.lanes.push(x);
            all.join(&ends);
        }

        let both_ends = |south: Vec<(DVec2, Purpose)>| {
            let north = south.iter().map(|&(at, purpose)| (size - at, purpose));
            let north = north.collect();
            [south, north]
        };
        let home = (0..HOME_POSTS).map(|post| {
            let y = if post % 2 == 0 { front } else { front / 2.0 };
            let at = DVec2::new(across(post, HOME_POSTS), y);
            (at, Purpose::Crossfire(post))
        });
        all.join(&both_ends(home.collect()));

        let approach = ROWS.iter().enumerate().flat_map(|(row, &forward)| {
            let post = move |share: f64| DVec2::new(size.x * share, site.forward(forward));
            FILES.map(|share| (post(share), Purpose::Approach(row)))
        });
        all.join(&both_ends(approach.collect()));
        Arc::new(all)
    }

    /// Adds some posts for each side, and a line from each to each of the other side's.
    fn join(&mut self, posts: &[Vec<(DVec2, Purpose)>; SIDES]) {
        let first = self.posts.len();
        let starts = [first, first + posts[0].len()];
        self.posts.extend(posts.iter().flatten().map(|&(at, _)| at));
        for (side, own) in posts.iter().enumerate() {
            let enemy = SIDES - 1 - side;
            for (to, &(_, purpose)) in (starts[side]..).zip(own) {
                let eyes = (starts[enemy]..).take(posts[enemy].len());
                self.lines.extend(eyes.map(|from| Sightline {
                    from,
                    to,
                    side,
                    purpose,
                }));
            }
        }
    }
}

impl Survey {
    pub fn take(sightlines: &Arc<Sightlines>, map: &Map, site: &Site) -> Self {
        let mut survey = Self {
            sightlines: sightlines.clone(),
            verdicts: vec![Verdict::Clear; sightlines.lines.len()],
        };
        survey.judge(map, site, |_, _| true);
        survey
    }

    /// The survey of the same table after these clusters have come or gone.
    pub fn after(&self, changed: &[&Standing], map: &Map, site: &Site) -> Self {
        let mut survey = self.clone();
        let is_stale = |from, to| changed.iter().any(|own| own.meets(from, to, REACH));
        survey.judge(map, site, is_stale);
        survey
    }

    fn judge(&mut self, map: &Map, site: &Site, is_stale: impl Fn(DVec2, DVec2) -> bool) {
        let Sightlines { posts, lines, .. } = &*self.sightlines;
        let judge = (site.rules.sight)(map);
        let mut models: Vec<Option<Model>> = vec![None; posts.len()];
        let mut model = |post: usize| *models[post].get_or_insert_with(|| stand(posts[post], map));
        for (line, verdict) in lines.iter().zip(&mut self.verdicts) {
            if is_stale(posts[line.from], posts[line.to]) {
                *verdict = look(&judge, map, model(line.from), model(line.to));
            }
        }
    }

    fn judged(&self) -> impl Iterator<Item = (&Sightline, Verdict)> {
        let lines = self.sightlines.lines.iter();
        lines.zip(self.verdicts.iter().copied())
    }

    /// How far across the table each line is along which one home has a clear shot at the other.
    pub fn open_lines(&self) -> Vec<f64> {
        let lanes = self.sightlines.lanes.iter().zip(self.lanes_open());
        lanes
            .filter(|(_, is_open)| *is_open)
            .map(|(&x, _)| x)
            .collect()
    }

    /// How many separate lanes those lines make.
    pub fn lanes(&self) -> usize {
        let lanes = self.lanes_open();
        lanes.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
    }

    fn lanes_open(&self) -> Vec<bool> {
        let mut lanes = vec![false; self.sightlines.lanes.len()];
        for (line, verdict) in self.judged() {
            if let Purpose::Lane(lane) = line.purpose {
                lanes[lane] |= verdict == Verdict::Clear;
            }
        }
        lanes
    }

    pub fn sightings(&self) -> [Sighting; SIDES] {
        const PER_HOME: f64 = (HOME_POSTS * HOME_POSTS) as f64;
        const PER_ROW: f64 = (FILES.len() * FILES.len() * ROWS.len()) as f64;
        let mut sightings = [Sighting::default(); SIDES];
        let mut posts_seen = [[0.0; HOME_POSTS]; SIDES];
        for (line, verdict) in self.judged() {
            let seen = f64::from(verdict != Verdict::Blocked);
            let clear = f64::from(verdict == Verdict::Clear);
            let own = &mut sightings[line.side];
            match line.purpose {
                Purpose::Lane(_) => {}
                Purpose::Crossfire(post) => {
                    own.home_clear += clear / PER_HOME;
                    posts_seen[line.side][post] = seen.max(posts_seen[line.side][post]);
                }
                Purpose::Approach(row) => {
                    own.seen[row] += seen / PER_ROW;
                    own.clear[row] += clear / PER_ROW;
                }
            }
        }
        for (own, posts) in sightings.iter_mut().zip(posts_seen) {
            own.home_seen = posts.iter().sum::<f64>() / HOME_POSTS as f64;
        }
        sightings
    }
}

/// A usual model on top of whatever is at a place, or in the nearest hex.
fn stand(at: DVec2, map: &Map) -> Model {
    let Some(board) = &map.board else {
        return Body::STANDARD.at(map.terrain.surface(at));
    };
    let inwards = (map.terrain.size().x / 2.0 - at.x).signum() * board.grid.across / 2.0;
    let hex = board.grid.hex_at(at);
    let hex = hex.or_else(|| board.grid.hex_at(at + DVec2::X * inwards));
    Body::STANDARD.at(hex.map_or_else(|| map.terrain.surface(at), |hex| board.point(hex)))
}

fn look(judge: &Judge, map: &Map, from: Model, to: Model) -> Verdict {
    let scene = Scene::bare(&map.terrain).in_haste();
    let visible = if judge.goes_by_hexes() {
        1.0
    } else {
        scene.visible(from, to)
    };
    judge.verdict(&Glance {
        map,
        scene,
        from,
        to,
        visible,
        overruled: None,
    })
}
