//! What is looked at: a model's silhouette, or its miniature's own body.
//!
//! A slice cuts a miniature in many strokes. Those that face the eye with nothing of the miniature
//! before them are its front, and each is a little target of its own, hidden by whatever lies on the
//! eye's side of it. So a wall hides the body behind it and not the arm that reaches round it.

use super::facets::Stroke;
use super::fan::Fan;
use super::slice::{Shadow, Slice, Slopes, Tally};
use super::{Blocker, Scene, Silhouette};
use crate::geometry::mesh::{PlacedMesh, SharedMesh};
use crate::geometry::{DVec2, DVec3, Model, Rim, clip};

/// The even slices that the circle round a miniature is cut into.
const SLICES: u32 = 96;

pub struct Target {
    pub silhouette: Silhouette,
    pub miniature: Option<PlacedMesh>,
}

impl Target {
    pub fn of(model: Model, scene: Scene) -> Self {
        let silhouette = Silhouette::of(model, scene.terrain);
        let feet = silhouette.centre.extend(silhouette.foot);
        let turn = model.facing.degrees().to_radians();
        let stand = |mesh: &SharedMesh| PlacedMesh::new(mesh.clone(), feet, turn, DVec3::ONE, 0);
        Self {
            silhouette,
            miniature: scene.miniature.map(stand),
        }
    }

    pub fn plain(silhouette: Silhouette) -> Self {
        Self {
            silhouette,
            miniature: None,
        }
    }

    /// The share of it that an eye sees.
    pub fn visible(&self, scene: Scene, eye: DVec3) -> f64 {
        // Whatever hides all of the cylinder round a miniature hides the miniature too.
        if self.miniature.is_some() && is_hidden(self.outermost(), scene, eye) {
            return 0.0;
        }
        let mut tally = Tally::default();
        for fan in self.fans(scene, eye) {
            if fan.is_open() {
                return 1.0;
            }
            if self.miniature.is_some() {
                self.sweep_fan(fan, |slice, shadows, _| tally.add(slice, shadows));
            } else {
                fan.add_to(&mut tally);
            }
        }
        tally.share()
    }

    /// Whether an eye sees any of its silhouette. The first gap usually settles that.
    pub fn is_seen_at_all(&self, scene: Scene, eye: DVec3) -> bool {
        let mut fans = self.fans(scene, eye);
        fans.any(|fan| fan.has_plain_gap()) || self.visible(scene, eye) > 0.0
    }

    /// Roughly the share of its silhouette that an eye sees.
    pub fn glimpsed(&self, scene: Scene, eye: DVec3) -> f64 {
        let mut tally = Tally::default();
        for fan in self.fans(scene, eye) {
            if fan.is_open() {
                return 1.0;
            }
            fan.add_roughly_to(&mut tally);
        }
        tally.share()
    }

    /// Shows `visit` each slice with its shadows from the lowest up. A slice of a miniature comes in
    /// parts, each with the stroke of the body that it shows.
    pub fn sweep(
        &self,
        scene: Scene,
        eye: DVec3,
        mut visit: impl FnMut(&Slice, &[Shadow], Option<Stroke>),
    ) {
        for fan in self.fans(scene, eye) {
            self.sweep_fan(fan, &mut visit);
        }
    }

    /// An eye inside a silhouette needs no fan, since nothing can come between.
    fn fans<'a>(&self, scene: Scene<'a>, eye: DVec3) -> impl Iterator<Item = Fan<'a>> {
        let is_inside = self.miniature.is_none() && self.silhouette.holds(eye);
        Fan::all(scene, eye, self.outermost()).filter(move |_| !is_inside)
    }

    /// The silhouette that holds all of it.
    fn outermost(&self) -> Silhouette {
        self.miniature.as_ref().map_or(self.silhouette, around)
    }

    fn sweep_fan(&self, mut fan: Fan, mut visit: impl FnMut(&Slice, &[Shadow], Option<Stroke>)) {
        let Some(miniature) = &self.miniature else {
            return fan.sweep(|slice, shadows| visit(slice, shadows, None));
        };
        let mut body = fan.facets_of(&[miniature]);
        let mut facets = fan.facets();
        for slice in fan.fitted_slices(SLICES) {
            let mut strokes = Vec::new();
            body.cut(&slice, |stroke, _| strokes.push(stroke));
            let mut sections = Vec::new();
            fan.sections(&slice, |corners, blocker| {
                sections.push(Section::new(corners, blocker))
            });
            facets.cut(&slice, |stroke, blocker| {
                sections.push(Section::new(stroke.ends.into(), blocker))
            });

            for Front { slopes, stroke } in front(&strokes) {
                let shadow = |section: &Section| section.shadow_on(stroke, slopes);
                let mut shadows: Vec<Shadow> = sections.iter().filter_map(shadow).collect();
                shadows.sort_unstable_by(|a, b| a.slopes.low.total_cmp(&b.slopes.low));
                let part = Slice {
                    target: slopes,
                    ..slice
                };
                visit(&part, &shadows, Some(stroke));
            }
        }
    }
}

/// The cylinder round a miniature.
fn around(miniature: &PlacedMesh) -> Silhouette {
    Silhouette {
        rim: Rim::circle(miniature.at().truncate(), miniature.mesh.radius()),
        centre: miniature.at().truncate(),
        radius: miniature.mesh.radius(),
        foot: miniature.low.z,
        head: miniature.high.z,
    }
}

fn is_hidden(silhouette: Silhouette, scene: Scene, eye: DVec3) -> bool {
    Target::plain(silhouette).visible(scene, eye) == 0.0
}

/// A range of elevation in which one stroke of a miniature is nearest to the eye.
struct Front {
    slopes: Slopes,
    stroke: Stroke,
}

/// The nearest of some strokes at each elevation, from the lowest up.
fn front(strokes: &[Stroke]) -> Vec<Front> {
    let ranges: Vec<Slopes> = strokes.iter().map(|stroke| stroke.slopes()).collect();
    let mut ends: Vec<f64> = ranges
        .iter()
        .flat_map(|range| [range.low, range.high])
        .collect();
    ends.sort_unstable_by(f64::total_cmp);
    ends.dedup_by(|next, kept| *next - *kept < 1e-10);

    // Between two neighbouring ends the strokes stay the same, so one ray finds the nearest.
    let middles: Vec<f64> = ends
        .windows(2)
        .map(|pair| pair[0].midpoint(pair[1]))
        .collect();
    let mut nearest: Vec<Option<usize>> = vec![None; middles.len()];
    let mut distances = vec![f64::MAX; middles.len()];
    for (index, range) in ranges.iter().enumerate() {
        let first = middles.partition_point(|&middle| middle < range.low);
        for band in (first..middles.len()).take_while(|&band| middles[band] < range.high) {
            let distance = strokes[index].distance_at(middles[band]);
            if distance < distances[band] {
                distances[band] = distance;
                nearest[band] = Some(index);
            }
        }
    }

    let mut fronts = Vec::new();
    let mut band = 0;
    for run in nearest.chunk_by(|a, b| a == b) {
        if let Some(index) = run[0] {
            fronts.push(Front {
                slopes: Slopes {
                    low: ends[band],
                    high: ends[band + run.len()],
                },
                stroke: strokes[index],
            });
        }
        band += run.len();
    }
    fronts
}

/// Where a slice cuts a solid or a triangle.
struct Section {
    corners: Vec<DVec2>,
    slopes: Slopes,
    blocker: Blocker,
}

impl Section {
    fn new(corners: Vec<DVec2>, blocker: Blocker) -> Self {
        Self {
            slopes: slopes_of(&corners),
            corners,
            blocker,
        }
    }

    /// What it hides of a stroke, between two slopes.
    fn shadow_on(&self, stroke: Stroke, slopes: Slopes) -> Option<Shadow> {
        /// A surface that the body rests on, or touches, does not hide it. In inches.
        const TOUCH: f64 = 1e-4;
        self.slopes.within(slopes)?;
        let [from, to] = stroke.ends;
        let across = (to - from).perp().normalize_or_zero();
        let to_eye = across * -across.dot(from).signum();
        let before = clip(&self.corners, |at| to_eye.dot(at - from) - TOUCH);
        Some(Shadow {
            slopes: slopes_of(&before).within(slopes)?,
            blocker: self.blocker,
        })
    }
}

fn slopes_of(corners: &[DVec2]) -> Slopes {
    let slopes = corners.iter().map(|at| at.y / at.x);
    Slopes {
        low: slopes.clone().fold(f64::MAX, f64::min),
        high: slopes.fold(f64::MIN, f64::max),
    }
}
