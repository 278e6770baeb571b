//! What each side sees of the other on a table, by the game's own sight rule.
//!
//! A survey judges a fixed set of lines. After a piece has moved, only those that pass where it was
//! or where it is are judged again.

use std::sync::Arc;

use super::home::Home;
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
/// The places of the posts in a row where three or four play, in inches from its middle. Every side
/// looks at every other, so there are fewer.
const CROWD_FILES: [f64; 3] = [-3.0, 0.0, 3.0];
/// How many lanes are tried between each two of a crowd's homes.
const CROWD_LANES: u8 = 9;
/// A piece further than this from a line between two posts cannot change what one sees of the other.
const REACH: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    /// Straight from home to home, along the lane of this index.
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

/// The posts and the lines between them, which are the same for every side.
#[derive(Debug, Default)]
pub struct Sightlines {
    posts: Vec<DVec2>,
    lines: Vec<Sightline>,
    /// The two ends of each lane.
    lanes: Vec<[DVec2; 2]>,
    sides: usize,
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
        let mut all = Self {
            sides: site.homes.len(),
            ..Self::default()
        };
        if site.is_for_a_crowd() {
            all.lay_all_round(site);
        } else {
            all.lay_end_to_end(site);
        }
        Arc::new(all)
    }

    fn lay_end_to_end(&mut self, site: &Site) {
        let size = site.size;
        let radius = Body::STANDARD.radius();
        let front = site.furnishing.home_depth - radius;
        let across = |index: usize, count: usize| {
            radius + (size.x - 2.0 * radius) * index as f64 / (count - 1) as f64
        };

        let lanes = (((size.x - 2.0 * radius) / LANE_STEP) as usize + 1).min(MOST_LANES);
        for lane in 0..lanes {
            let x = across(lane, lanes);
            self.add_lane([0, 1], [front, size.y - front].map(|y| DVec2::new(x, y)));
        }

        let both_ends = |south: Vec<(DVec2, Purpose)>| {
            let north = south.iter().map(|&(at, purpose)| (size - at, purpose));
            let north = north.collect();
            [(0, south), (1, north)]
        };
        let home = (0..HOME_POSTS).map(|post| {
            let y = if post % 2 == 0 { front } else { front / 2.0 };
            let at = DVec2::new(across(post, HOME_POSTS), y);
            (at, Purpose::Crossfire(post))
        });
        self.join(&both_ends(home.collect()));

        let approach = ROWS.iter().enumerate().flat_map(|(row, &forward)| {
            let post = move |share: f64| DVec2::new(size.x * share, site.forward(forward));
            FILES.map(|share| (post(share), Purpose::Approach(row)))
        });
        self.join(&both_ends(approach.collect()));
    }

    fn lay_all_round(&mut self, site: &Site) {
        let radius = Body::STANDARD.radius();
        let homes = || site.homes.iter().copied().enumerate();
        for (first, one) in homes() {
            for (second, other) in homes().skip(first + 1) {
                let across = (other.middle() - one.middle()).normalize_or_zero().perp();
                let width = (one.high - one.low).min_element() - 2.0 * radius;
                for lane in 0..CROWD_LANES {
                    let aside =
                        across * width * (f64::from(lane) / f64::from(CROWD_LANES - 1) - 0.5);
                    let ends = [one, other].map(|home| home.nearest(home.middle() + aside, radius));
                    self.add_lane([first, second], ends);
                }
            }
        }

        let corners = |(side, home): (usize, Home)| {
            let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
                .into_iter()
                .enumerate();
            let post = |(post, corner): (usize, DVec2)| {
                let at = home.nearest(home.low + (home.high - home.low) * corner, radius);
                (at, Purpose::Crossfire(post))
            };
            (side, corners.map(post).collect())
        };
        self.join(&homes().map(corners).collect::<Vec<_>>());

        let approach = |(side, home): (usize, Home)| {
            let mut posts = Vec::new();
            for (row, forward) in ROWS.into_iter().enumerate() {
                let middle = site.centre() - home.forward * home.distance * (1.0 - forward);
                let post = |aside| (middle + home.forward.perp() * aside, Purpose::Approach(row));
                posts.extend(CROWD_FILES.map(post));
            }
            (side, posts)
        };
        self.join(&homes().map(approach).collect::<Vec<_>>());
    }

    fn add_lane(&mut self, sides: [usize; 2], ends: [DVec2; 2]) {
        let purpose = Purpose::Lane(self.lanes.len());
        self.lanes.push(ends);
        self.join(&[0, 1].map(|end| (sides[end], vec![(ends[end], purpose)])));
    }

    /// Adds the posts of some sides, and a line from each to each of another side's.
    fn join(&mut self, sides: &[(usize, Vec<(DVec2, Purpose)>)]) {
        let mut added = Vec::new();
        for (side, posts) in sides {
            for &(at, purpose) in posts {
                added.push((self.posts.len(), *side, purpose));
                self.posts.push(at);
            }
        }
        for &(to, side, purpose) in &added {
            let eyes = added.iter().filter(|&&(_, other, _)| other != side);
            self.lines.extend(eyes.map(|&(from, ..)| Sightline {
                from,
                to,
                side,
                purpose,
            }));
        }
    }
}

/// How many of some lines are of one kind.
#[derive(Clone, Copy, Default)]
struct Count {
    found: u32,
    all: u32,
}

impl Count {
    fn add(&mut self, is_found: bool) {
        self.found += u32::from(is_found);
        self.all += 1;
    }

    fn share(self) -> f64 {
        f64::from(self.found) / f64::from(self.all.max(1))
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

    /// The ends of each line along which one home has a clear shot at another.
    pub fn open_lines(&self) -> Vec<[DVec2; 2]> {
        let lanes = self.sightlines.lanes.iter().zip(self.lanes_open());
        lanes
            .filter(|(_, is_open)| *is_open)
            .map(|(&ends, _)| ends)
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

    pub fn sightings(&self) -> Vec<Sighting> {
        let sides = 0..self.sightlines.sides;
        sides.map(|side| self.sighting(side)).collect()
    }

    fn sighting(&self, side: usize) -> Sighting {
        let mut posts = [Count::default(); HOME_POSTS];
        let mut home_clear = Count::default();
        let mut seen = [Count::default(); ROWS.len()];
        let mut clear = seen;
        for (line, verdict) in self.judged().filter(|(line, _)| line.side == side) {
            match line.purpose {
                Purpose::Lane(_) => {}
                Purpose::Crossfire(post) => {
                    home_clear.add(verdict == Verdict::Clear);
                    posts[post].add(verdict != Verdict::Blocked);
                }
                Purpose::Approach(row) => {
                    seen[row].add(verdict != Verdict::Blocked);
                    clear[row].add(verdict == Verdict::Clear);
                }
            }
        }
        let mut home_seen = Count::default();
        for post in posts.iter().filter(|post| post.all > 0) {
            home_seen.add(post.found > 0);
        }
        Sighting {
            home_seen: home_seen.share(),
            home_clear: home_clear.share(),
            seen: seen.map(Count::share),
            clear: clear.map(Count::share),
        }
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
