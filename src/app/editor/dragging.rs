//! What the pointer is on in the editor, and what clicking and dragging there come to.

use super::state::{Drawing, Editor, Mode};
use crate::app::table::Ray;
use crate::editor::{Bounds, Edit, Gesture, OpeningKind, Piercing, Snapping, Stamp, Thing};
use crate::engine::PieceId;
use crate::geometry::mesh::PlacedMesh;
use crate::geometry::sight::Silhouette;
use crate::geometry::{DVec2, DVec3};

/// A click this near the first or the last point, in inches, ends a drawing.
const SAME_POINT: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub at: DVec3,
    /// An index into [`Thing::all`].
    pub thing: Option<usize>,
    /// Whether snapping and settling are turned off.
    pub exact: bool,
}

/// What a drag holds the selection by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Body,
    /// A unit vector in the selection's own axes.
    Face(DVec3),
    Turn,
    Lift,
}

#[derive(Clone, Copy)]
pub struct Drag {
    grip: Grip,
    /// Where it took hold, and the selection as it was then.
    from: DVec3,
    bounds: Bounds,
}

/// How far along a ray it first meets what is left of a mesh under the `cut`.
fn hit_under_cut(mesh: &PlacedMesh, ray: Ray, cut: f64) -> Option<f64> {
    const FURTHEST: f64 = 2000.0;
    let start = if ray.from.z > cut {
        ray.at_height(cut)?
    } else {
        ray.from
    };
    let distance = mesh.ray_hit(start, ray.along, FURTHEST)?;
    let is_left = start.z + ray.along.z * distance <= cut;
    is_left.then(|| ray.from.distance(start) + distance)
}

impl Editor {
    /// Terrain above the `cut` is not there to be hit.
    pub fn hit_by(&self, ray: Ray, cut: Option<f64>, exact: bool) -> Option<Hit> {
        let map = self.document.map();
        let cut = cut.unwrap_or(f64::INFINITY);
        let pieces = map.file.terrain.len();
        let zones = map.file.zones.len();
        let reached = map
            .terrain
            .solids()
            .iter()
            .filter(|solid| map.terrain.mesh(solid.piece).is_none())
            .filter(|solid| !self.looks_past(solid, cut))
            .filter(|solid| solid.ray_hit(ray.from, ray.along).is_some());
        let terrain = reached.filter_map(|solid| {
            Some((
                solid.cut_at(cut)?.ray_hit(ray.from, ray.along)?,
                solid.piece,
            ))
        });
        let meshes = map.terrain.meshes().iter();
        let meshes = meshes.filter_map(|mesh| Some((hit_under_cut(mesh, ray, cut)?, mesh.piece)));
        let markers = self
            .view
            .pieces
            .iter()
            .filter(|_| self.mode == Mode::Select)
            .filter_map(|marker| {
                let model = marker
                    .model()
                    .filter(|model| model.at.z.as_inches() < cut)?;
                let silhouette = Silhouette::of(model, &map.terrain);
                let PieceId(number) = marker.id;
                Some((
                    silhouette.ray_hit(ray.from, ray.along)?,
                    pieces + zones + usize::from(number),
                ))
            });
        let nearest = terrain
            .chain(meshes)
            .chain(markers)
            .min_by(|(a, _), (b, _)| a.total_cmp(b));
        if let Some((distance, thing)) = nearest {
            // Just inside, so that a cliff belongs to its own hex.
            let distance = distance + if map.board.is_some() { 1e-3 } else { 0.0 };
            return Some(Hit {
                at: ray.from + ray.along * distance,
                thing: Some(thing),
                exact,
            });
        }

        let at = ray.at_height(0.0).filter(|at| at.length() < 1000.0)?;
        let holds = |(low, high): (DVec2, DVec2)| at.truncate().clamp(low, high) == at.truncate();
        let zone = map
            .file
            .zones
            .iter()
            .position(|zone| holds(map.corners(zone)));
        Some(Hit {
            at,
            thing: zone.map(|zone| pieces + zone),
            exact,
        })
    }

    fn snapping_for(&self, exact: bool) -> Snapping {
        if exact { Snapping::OFF } else { self.snapping }
    }

    /// Where a click would put a stamp.
    pub fn landing(&self, stamp: &Stamp, hit: Hit) -> DVec3 {
        let corners: Vec<DVec2> = stamp
            .placed(hit.at)
            .iter()
            .flat_map(|thing| thing.outline(stamp.unit))
            .collect();
        let nudge = self.snapping_for(hit.exact).nudge(
            self.document.map(),
            &[],
            hit.at.truncate(),
            &corners,
        );
        self.document.landing(stamp, hit.at + nudge.extend(0.0))
    }

    /// Where a click would put the next point of a drawing.
    pub fn next_point(&self, hit: Hit) -> DVec2 {
        let at = hit.at.truncate();
        at + self
            .snapping_for(hit.exact)
            .nudge(self.document.map(), &[], at, &[at])
    }

    /// What a click would make of the wall under the pointer, or why it would make nothing.
    pub fn piercing(&self, kind: OpeningKind, hit: Hit) -> Result<Piercing, String> {
        let file = self.document.file();
        let piece = hit.thing.and_then(|index| file.terrain.get(index));
        let piece = piece.ok_or("there is no wall there")?;
        if piece.locked {
            return Err(format!("{} is locked", piece.name));
        }
        Piercing::new(
            piece,
            kind,
            hit.at,
            self.snapping_for(hit.exact),
            file.units,
        )
    }

    fn pierce(&mut self, kind: OpeningKind, hit: Hit) {
        match self.piercing(kind, hit) {
            Ok(piercing) => {
                self.document.select(hit.thing);
                self.edit(Edit::Replace(Thing::Piece(piercing.piece)), None);
            }
            Err(reason) => self.refusal = Some(reason),
        }
    }

    /// With `more`, a selection is added to and a stamp stays in hand. `single` picks within a
    /// group.
    pub fn click(&mut self, hit: Hit, more: bool, single: bool) {
        match self.mode.clone() {
            Mode::Select => {
                let picked = match hit.thing {
                    None => Vec::new(),
                    Some(thing) if single => vec![thing],
                    Some(thing) => self.document.with_group(thing),
                };
                self.pick(picked, more);
            }
            Mode::Paint(..) => self.paint(None),
            Mode::Pierce(kind) => {
                self.pierce(kind, hit);
                if !more && self.refusal.is_none() {
                    self.mode = Mode::Select;
                }
            }
            Mode::Place(stamp) => {
                let at = self.landing(&stamp, hit);
                self.edit(Edit::Add(stamp, at), None);
                if !more {
                    self.mode = Mode::Select;
                }
            }
            Mode::Draw(drawing, mut points) => {
                let next = self.next_point(hit);
                let near = |point: Option<&DVec2>| {
                    point.is_some_and(|point| point.distance(next) < SAME_POINT)
                };
                if near(points.last()) || drawing == Drawing::Outline && near(points.first()) {
                    return self.finish_drawing();
                }
                points.push(next);
                self.mode = Mode::Draw(drawing, points);
            }
        }
    }

    /// With `more`, adds these to the selection, or takes them out if they are all in it.
    pub fn pick(&mut self, picked: Vec<usize>, more: bool) {
        let held = if more {
            self.document.selection().to_vec()
        } else {
            Vec::new()
        };
        let all_held = picked.iter().all(|thing| held.contains(thing));
        let rest = held.into_iter().filter(|thing| !picked.contains(thing));
        self.document
            .select(picked.iter().copied().filter(|_| !all_held).chain(rest));
        self.refusal = None;
    }

    /// Takes hold of what a drag begins on, selecting it if need be. False if that is nothing that
    /// moves; a zone moves only once it is selected, so that a selection box can begin in one.
    pub fn grab(&mut self, hit: Hit) -> bool {
        let Some(index) = hit.thing else {
            return false;
        };
        let Some(thing) = Thing::of(self.document.file(), index) else {
            return false;
        };
        let held = self.document.selection().to_vec();
        if thing.is_locked() || matches!(thing, Thing::Zone(_)) && !held.contains(&index) {
            return false;
        }
        let rest = if held.contains(&index) {
            held
        } else {
            self.document.with_group(index)
        };
        self.document.select([index].into_iter().chain(rest));
        self.take_hold(Grip::Body, hit.at);
        true
    }

    pub fn take_hold(&mut self, grip: Grip, from: DVec3) {
        self.drag = self
            .document
            .bounds()
            .map(|bounds| Drag { grip, from, bounds });
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn let_go(&mut self) {
        self.drag = None;
        self.document.end_gesture();
    }

    pub fn drag_to(&mut self, ray: Ray, exact: bool, gesture: Option<Gesture>) {
        if let Some(edit) = self
            .drag
            .and_then(|drag| self.dragged(drag, ray, exact, gesture))
        {
            self.edit(edit, gesture);
        }
    }

    fn dragged(
        &self,
        Drag { grip, from, bounds }: Drag,
        ray: Ray,
        exact: bool,
        gesture: Option<Gesture>,
    ) -> Option<Edit> {
        let snapping = self.snapping_for(exact);
        let level = || {
            ray.at_height(from.z)
                .map(|at| (at - from).truncate().clamp_length_max(300.0))
        };
        let rise = || {
            ray.height_beside(from.truncate())
                .map(|height| height - from.z)
        };
        Some(match grip {
            Grip::Body => {
                let (map, selection) = self.document.before(gesture);
                let by = level()?;
                let things: Vec<Thing> = selection
                    .iter()
                    .filter_map(|&index| Thing::of(&map.file, index))
                    .collect();
                let corners: Vec<DVec2> = things
                    .iter()
                    .flat_map(|thing| thing.outline(map.file.units))
                    .map(|at| at + by)
                    .take(64)
                    .collect();
                let anchor = things.first()?.at().truncate() * map.file.units.inches() + by;
                let nudge = snapping.nudge(map, &self.document.carried(gesture), anchor, &corners);
                let by = (by + nudge).extend(0.0);
                if exact {
                    Edit::Move(by)
                } else {
                    self.document.settling(by, gesture)
                }
            }
            Grip::Face(face) => {
                let pull = if face == DVec3::Z {
                    rise()?
                } else {
                    level()?.dot(bounds.across.rotate(face.truncate()))
                };
                let size = bounds.size.dot(face.abs());
                Edit::Stretch {
                    face,
                    by: snapping.length(size + pull) - size,
                }
            }
            Grip::Turn => {
                let arm = (from - bounds.foot).truncate();
                let turn = bounds.across.to_angle().to_degrees();
                let swept = arm.angle_to(arm + level()?).to_degrees();
                Edit::Turn(snapping.degrees(turn + swept) - turn)
            }
            Grip::Lift => {
                let height = snapping.length(bounds.foot.z + rise()?).max(0.0);
                Edit::Move(DVec3::Z * (height - bounds.foot.z))
            }
        })
    }
}
