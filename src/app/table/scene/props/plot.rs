//! A flat piece: its ground, its bank, and what stands on it.
//!
//! Nothing on it hides a model in the rules, so all but the trees are below a model's knee. The
//! trees keep to the rim, and fade for any model that they would hide.

use super::super::carving::{Carving, Corner, FAR, Finish, Jitter, Surface};
use super::super::paint::Setting;
use super::small::{beam, bubble, bush, foliage, masonry, shard, stone, tuft};
use super::trees::Tree;
use crate::content::{Look, Scenery};
use crate::geometry::{DVec2, DVec3, Solid};

/// Room for the ragged bank that `paint/ground.wgsl` draws.
const BANK: f64 = 0.34;
/// The rings of a patch's mesh, as shares of the way from its outline to its middle.
const RINGS: [f64; 5] = [0.0, 0.14, 0.34, 0.62, 1.0];
/// The most things of one kind on a piece.
const MOST_PROPS: f64 = 60.0;

/// A stretch of a plot's outline.
#[derive(Clone, Copy)]
struct Shore<'a> {
    solid: &'a Solid,
    from: DVec2,
    to: DVec2,
    outwards: DVec2,
}

pub struct Plot<'a> {
    solids: &'a [Solid],
    shores: Vec<Shore<'a>>,
    setting: Setting,
}

/// The points that part a line into short steps, without its end.
fn steps(from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
    let count = (from.distance(to) / 0.7).round().clamp(1.0, 16.0);
    (0..count as u32).map(move |step| from.lerp(to, f64::from(step) / count))
}

impl<'a> Plot<'a> {
    pub fn new(solids: &'a [Solid], setting: Setting) -> Self {
        let mut shores = Vec::new();
        for solid in solids {
            for edge in solid.outline.edges() {
                let beyond = edge.from.midpoint(edge.to) + edge.normal * 0.01;
                if !solids
                    .iter()
                    .any(|other| other.outline.contains(beyond, 0.0))
                {
                    shores.push(Shore {
                        solid,
                        from: edge.from,
                        to: edge.to,
                        outwards: edge.normal,
                    });
                }
            }
        }
        Self {
            solids,
            shores,
            setting,
        }
    }

    /// How far a point is from the plot's outline.
    fn depth(&self, at: DVec2) -> f64 {
        let distance = |shore: &Shore| {
            let along = shore.to - shore.from;
            let share = (at - shore.from).dot(along) / along.length_squared();
            at.distance(shore.from + along * share.clamp(0.0, 1.0))
        };
        self.shores.iter().map(distance).fold(FAR, f64::min)
    }

    fn ground(&self, look: Look) -> Surface {
        let (finish, colour) = match (look, self.setting.scenery) {
            (Look::Forest, Scenery::Frozen) => (Finish::Undergrowth, [74, 92, 80]),
            (Look::Forest, _) => (Finish::Undergrowth, [74, 92, 46]),
            (Look::Scrub, Scenery::Frozen) => (Finish::Undergrowth, [122, 128, 104]),
            (Look::Scrub, _) => (Finish::Undergrowth, [122, 124, 62]),
            (Look::Rubble, Scenery::Desert) => (Finish::Gravel, [140, 120, 100]),
            (Look::Rubble, _) => (Finish::Gravel, [108, 104, 100]),
            (Look::Water, _) => (Finish::Water, [58, 132, 156]),
            (Look::Mud, _) => (Finish::Mud, [112, 82, 54]),
            (Look::Acid, _) => (Finish::Ooze, [140, 172, 36]),
            (Look::Plasma, _) => (Finish::Ooze, [140, 88, 208]),
            _ => (Finish::Undergrowth, [104, 132, 66]),
        };
        finish.coloured(colour)
    }

    /// The top of the plot. A sheet has a bank too, and anything thicker is covered to its edge.
    pub fn cover(&self, carving: &mut Carving, look: Look, is_sheet: bool) {
        let surface = self.ground(look);
        let corner = |at: DVec3, normal: DVec3, depth: f64| Corner {
            edges: [depth, FAR, FAR],
            ..Corner::new(at, normal, surface)
        };
        let head_start = if is_sheet { 0.0 } else { 0.15 };
        for solid in self.solids {
            let edges = solid.outline.edges().iter();
            let outline: Vec<DVec2> = edges.flat_map(|edge| steps(edge.from, edge.to)).collect();
            let ring = |share: f64| -> Vec<Corner> {
                let inwards = |&point: &DVec2| {
                    let at = point * (1.0 - share) + solid.outline.centre() * share;
                    let depth = self.depth(at) + head_start;
                    corner(at.extend(solid.top.at(at)), solid.top.normal(), depth)
                };
                outline.iter().map(inwards).collect()
            };
            carving.skin(&RINGS.map(ring));
        }
        if !is_sheet {
            return;
        }

        for shore in &self.shores {
            let solid = shore.solid;
            let inner = |at: DVec2| corner(at.extend(solid.top.at(at)), DVec3::Z, 0.0);
            // The bank slopes, so that two which overlap do not flicker.
            let outer = |at: DVec2, outwards: DVec2| {
                let foot = (at + outwards * BANK).clamp(DVec2::ZERO, self.setting.size);
                let height = solid.bottom + (solid.peak - solid.bottom) * 0.2;
                corner(foot.extend(height), DVec3::Z, -BANK)
            };
            let points: Vec<DVec2> = steps(shore.from, shore.to).chain([shore.to]).collect();
            for pair in points.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|at| outer(at, shore.outwards));
                carving.face([inner(pair[0]), from, to, inner(pair[1])]);
            }
            let next = self
                .shores
                .iter()
                .find(|next| next.from.distance(shore.to) < 0.01);
            if let Some(next) = next {
                let between = (shore.outwards + next.outwards).normalize_or(shore.outwards);
                let fan = [shore.outwards, between, next.outwards].map(|way| outer(shore.to, way));
                carving.face([inner(shore.to), fan[0], fan[1], fan[2]]);
            }
        }
    }

    /// Places about `spacing` apart, whose depth within the outline is in a range.
    fn places(&self, spacing: f64, [least, most]: [f64; 2], jitter: &mut Jitter) -> Vec<DVec3> {
        let bounds = self.solids.iter().map(|solid| solid.outline.bounds());
        let widen = |(low, high): (DVec2, DVec2), (from, to)| (low.min(from), high.max(to));
        let (low, high) = bounds.fold((DVec2::MAX, DVec2::MIN), widen);
        let room = (high - low).element_product() / (spacing * spacing);
        let mut taken: Vec<DVec3> = Vec::new();
        for _ in 0..(room.min(MOST_PROPS) * 8.0) as u32 {
            let at = DVec2::new(jitter.between(low.x, high.x), jitter.between(low.y, high.y));
            if (taken.len() as f64) < MOST_PROPS
                && let Some(solid) = self
                    .solids
                    .iter()
                    .find(|solid| solid.outline.contains(at, 0.0))
                && taken
                    .iter()
                    .all(|other| other.truncate().distance(at) > spacing)
                && (least..most).contains(&self.depth(at))
            {
                taken.push(at.extend(solid.top.at(at)));
            }
        }
        taken
    }

    /// Carves the small things, and returns the trees.
    pub fn plant(&self, carving: &mut Carving, look: Look, jitter: &mut Jitter) -> Vec<Tree> {
        const ANYWHERE: [f64; 2] = [0.15, f64::INFINITY];
        const BY_THE_RIM: [f64; 2] = [0.12, 0.6];
        const ON_THE_SHORE: [f64; 2] = [0.0, 0.16];
        let scenery = self.setting.scenery;
        let leaves = foliage(scenery);
        let ground = self.ground(look);
        let rock = self.ground(Look::Rubble).with(Finish::Plain).shaded(1.25);
        let grass = Finish::Plain.coloured([136, 140, 70]);
        let mut scatter =
            |spacing, depths, put: &mut dyn FnMut(&mut Carving, DVec3, &mut Jitter)| {
                for at in self.places(spacing, depths, jitter) {
                    put(carving, at, jitter);
                }
            };
        match look {
            Look::Forest => {
                scatter(1.1, ANYWHERE, &mut |on, at, jitter| {
                    bush(on, at, 0.2, leaves, jitter)
                });
                scatter(0.7, ANYWHERE, &mut |on, at, jitter| {
                    tuft(on, at, 0.2, leaves.shaded(1.5), jitter)
                });
                scatter(2.0, ANYWHERE, &mut |on, at, jitter| {
                    stone(on, at, 0.16, rock, jitter)
                });
            }
            Look::Scrub => {
                let dry = leaves.mixed(grass, 0.4);
                scatter(0.8, [0.2, 1.0], &mut |on, at, jitter| {
                    bush(on, at, 0.3, dry, jitter)
                });
                scatter(0.5, ANYWHERE, &mut |on, at, jitter| {
                    tuft(on, at, 0.22, grass, jitter)
                });
            }
            Look::Rubble => {
                let brick = match scenery {
                    Scenery::Desert => Finish::Ashlar.coloured([190, 164, 122]),
                    Scenery::Industrial => Finish::Brick.coloured([146, 84, 64]),
                    Scenery::Frozen => Finish::Ashlar.coloured([124, 124, 128]),
                };
                scatter(1.7, [0.45, 0.8], &mut |on, at, jitter| {
                    masonry(on, at, 0.9, brick, jitter)
                });
                scatter(0.5, BY_THE_RIM, &mut |on, at, jitter| {
                    stone(on, at, 0.24, rock, jitter)
                });
                scatter(1.5, [0.5, FAR], &mut |on, at, jitter| {
                    beam(on, at, 0.9, jitter)
                });
                let chips = brick.with(Finish::Plain).mixed(rock, 0.3);
                scatter(0.6, ANYWHERE, &mut |on, at, jitter| {
                    stone(on, at, 0.13, chips, jitter)
                });
            }
            Look::Water | Look::Mud => {
                scatter(0.9, ON_THE_SHORE, &mut |on, at, jitter| {
                    tuft(on, at, 0.34, grass, jitter)
                });
                scatter(0.7, ON_THE_SHORE, &mut |on, at, jitter| {
                    stone(on, at, 0.14, rock, jitter)
                });
            }
            Look::Acid => {
                let froth = ground.with(Finish::Crystal).shaded(1.3);
                scatter(0.7, [0.3, FAR], &mut |on, at, jitter| {
                    bubble(on, at, 0.12, froth, jitter)
                });
                scatter(0.5, ON_THE_SHORE, &mut |on, at, jitter| {
                    stone(on, at, 0.14, rock.shaded(0.4), jitter)
                });
            }
            Look::Plasma => {
                let crystal = ground.with(Finish::Crystal).shaded(1.7);
                scatter(0.8, [0.05, 0.3], &mut |on, at, jitter| {
                    shard(on, at, 0.42, crystal, jitter)
                });
            }
            _ => scatter(0.6, ANYWHERE, &mut |on, at, jitter| {
                tuft(on, at, 0.14, leaves.shaded(1.6), jitter)
            }),
        }
        if look != Look::Forest {
            return Vec::new();
        }
        let spots = self.places(1.0, [0.3, 1.15], jitter);
        spots.into_iter().map(|at| Tree::new(at, jitter)).collect()
    }
}
