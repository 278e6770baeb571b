//! What is drawn over the table in this frame, as plain shapes in table coordinates. Like Bevy's
//! gizmos, it is emptied in each frame, and any system of an [`OverlayLayer`] may add to it.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::effects::{Flash, Gesture};
use super::labels::LabelKind;
use crate::app::frame::FrameSet;
use crate::app::theme;
use crate::engine::{Figure, PieceId, Player, Shade, View};
use crate::geometry::mesh::PlacedMesh;
use crate::geometry::{DVec2, DVec3, Length, Model, Rim};
use crate::import::Photo;

pub type Segments = Arc<Vec<[DVec3; 2]>>;

/// Lines that lie on the surfaces, and that terrain may hide.
pub struct Trace {
    pub segments: Segments,
    pub colour: Color32,
    pub bold: bool,
}

/// Tinted triangles and their borders. It is slow to turn into a mesh, so it is shared while it
/// lasts.
#[derive(Default)]
pub struct Wash {
    pub triangles: Vec<([DVec3; 3], Color32)>,
    pub borders: Vec<(Segments, Color32)>,
    /// The border of ground that can be reached only at a price. It is not drawn with the rest.
    pub risky_border: Segments,
    /// Whether the triangles already stand clear of what they cover, and so are not lifted off it.
    pub is_clear_of_surfaces: bool,
}

impl Wash {
    /// Adds a convex polygon.
    pub fn fill(&mut self, corners: &[DVec3], colour: Color32) {
        for pair in corners.windows(2).skip(1) {
            self.triangles
                .push(([corners[0], pair[0], pair[1]], colour));
        }
    }

    pub fn of(shades: Vec<Shade>) -> Self {
        // A border that two shades share is drawn only for the later shade. Both are
        // cut on one grid, so a shared part has the same key in both.
        let key = |points: &[DVec3]| {
            (points.iter().sum::<DVec3>() * 20.0)
                .round()
                .as_ivec3()
                .to_array()
        };
        let mut wash = Self::default();
        let mut bordered = BTreeSet::new();
        for Shade { mut area, risky } in shades.into_iter().rev() {
            area.border.retain(|segment| bordered.insert(key(segment)));
            // Only safe ground is tinted, so that there is one area to read.
            if risky {
                Arc::make_mut(&mut wash.risky_border).extend(area.border);
                continue;
            }
            let tint = theme::REACH_TINT;
            let triangles = area.triangles.into_iter();
            wash.triangles.extend(triangles.map(|it| (it, tint)));
            wash.borders.push((Arc::new(area.border), theme::REACH));
        }
        wash
    }
}

/// A tint in the shape of an imported mesh.
pub struct Glow {
    pub mesh: PlacedMesh,
    pub colour: Color32,
}

/// A picture that covers the whole mat.
pub struct MatPicture {
    pub photo: Arc<Photo>,
    pub opacity: f32,
}

/// A line that shows through everything.
pub struct OverlayStroke {
    pub points: Vec<DVec3>,
    pub colour: Color32,
    pub dashed: bool,
    /// Whether it ends in an arrowhead.
    pub has_head: bool,
}

pub struct OverlayLabel {
    pub kind: LabelKind,
    pub at: DVec3,
    pub text: String,
    pub colour: Color32,
}

/// A see-through model where one might stand.
#[derive(Clone, Copy, PartialEq)]
pub struct Ghost {
    /// The piece whose own miniature it has, if that has one.
    pub like: Option<PieceId>,
    pub figure: Figure,
    pub owner: Option<Player>,
    pub model: Model,
    /// Whether a click on it commits the move.
    pub planted: bool,
}

/// A range ring as it was draped over a map.
struct DrapedRing {
    /// The map's address.
    map: usize,
    model: Model,
    distance: Length,
    segments: Segments,
}

/// The order in which features draw. A label makes way for those that were drawn before it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum OverlayLayer {
    /// What belongs to the map: zones, hexes and marked terrain.
    Ground,
    /// What the screen adds, such as the editor's selection or an event that is being acted out.
    Screen,
    Rings,
    Question,
    /// The answer that is being put together.
    Answer,
    /// What that answer would do.
    Preview,
    Highlights,
    Measures,
    Sight,
}

pub(super) fn plugin(app: &mut App) {
    let layers = (
        OverlayLayer::Ground,
        OverlayLayer::Screen,
        OverlayLayer::Rings,
        OverlayLayer::Question,
        OverlayLayer::Answer,
        OverlayLayer::Preview,
        OverlayLayer::Highlights,
        OverlayLayer::Measures,
        OverlayLayer::Sight,
    );
    app.init_resource::<Overlay>()
        .configure_sets(Update, layers.chain().in_set(FrameSet::Overlay))
        .add_systems(Update, clear.in_set(FrameSet::Mark));
}

fn clear(mut overlay: ResMut<Overlay>) {
    *overlay = Overlay {
        last_rings: std::mem::take(&mut overlay.rings),
        ..default()
    };
}

#[derive(Resource, Default)]
pub struct Overlay {
    pub washes: Vec<Arc<Wash>>,
    pub glows: Vec<Glow>,
    pub traces: Vec<Trace>,
    pub strokes: Vec<OverlayStroke>,
    /// The two ends of each laser's beam.
    pub beams: Vec<[DVec3; 2]>,
    pub dots: Vec<(DVec3, Color32)>,
    pub labels: Vec<OverlayLabel>,
    /// Words with nothing behind them, which are left out where something is in their way.
    pub captions: Vec<(DVec3, String)>,
    pub ghosts: Vec<Ghost>,
    pub flash: Option<Flash>,
    pub gesture: Option<(PieceId, Gesture)>,
    /// Words that float up from a point, and how far they have got, from 0 to 1.
    pub shouts: Vec<(DVec3, String, Color32, f64)>,
    /// The models that terrain must not hide.
    pub featured: Vec<Model>,
    /// Whether all terrain is see-through.
    pub fades_terrain: bool,
    /// Whether the terrain pieces show their names or numbers, because one is to be picked.
    pub names_terrain: bool,
    pub mat_picture: Option<MatPicture>,
    /// The rings drawn in this frame.
    rings: Vec<DrapedRing>,
    /// The last frame's rings are kept, since rings are slow to drape and seldom change.
    last_rings: Vec<DrapedRing>,
}

impl Overlay {
    /// Names the table's edges, which forms measure from.
    pub fn compass(&mut self, view: &View) {
        let half = view.map.terrain.size() / 2.0;
        for (name, way) in [
            ("West", DVec2::NEG_X),
            ("East", DVec2::X),
            ("South", DVec2::NEG_Y),
            ("North", DVec2::Y),
        ] {
            self.label((half + (half + 0.4) * way).extend(0.0), name, theme::QUIET);
        }
    }

    pub fn trace(&mut self, points: &[DVec3], colour: Color32, bold: bool) {
        let closed = points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(from, to)| [*from, *to]);
        self.traces.push(Trace {
            segments: Arc::new(closed.collect()),
            colour,
            bold,
        });
    }

    pub fn wash(&mut self, wash: &Arc<Wash>) {
        self.washes.push(wash.clone());
        let borders = wash.borders.iter().map(|(segments, colour)| Trace {
            segments: segments.clone(),
            colour: *colour,
            bold: false,
        });
        self.traces.extend(borders);
    }

    pub fn stroke(&mut self, points: impl Into<Vec<DVec3>>, colour: Color32, dashed: bool) {
        self.strokes.push(OverlayStroke {
            points: points.into(),
            colour,
            dashed,
            has_head: false,
        });
    }

    pub fn arrow(&mut self, ends: [DVec3; 2], colour: Color32, dashed: bool) {
        self.strokes.push(OverlayStroke {
            points: ends.into(),
            colour,
            dashed,
            has_head: true,
        });
    }

    /// A dotted line over the surfaces, where something has passed.
    pub fn trail(&mut self, points: &[DVec3], colour: Color32) {
        /// From one dash to the next, in inches.
        const PERIOD: f64 = 0.36;
        let mut dashes = Vec::new();
        for leg in points.windows(2) {
            let count = (leg[0].distance(leg[1]) / PERIOD).round().max(1.0);
            for dash in 0..count as u32 {
                let along = |part: f64| leg[0].lerp(leg[1], (f64::from(dash) + part) / count);
                dashes.push([along(0.25), along(0.75)]);
            }
        }
        self.traces.push(Trace {
            segments: Arc::new(dashes),
            colour,
            bold: true,
        });
    }

    /// The name of a part of the map, which is left out where the table is crowded.
    pub fn place_name(&mut self, at: DVec3, text: impl Into<String>, colour: Color32) {
        self.labels.push(OverlayLabel {
            kind: LabelKind::Place,
            at,
            text: text.into(),
            colour,
        });
    }

    pub fn label(&mut self, at: DVec3, text: impl Into<String>, colour: Color32) {
        self.labels.push(OverlayLabel {
            kind: LabelKind::Reading,
            at,
            text: text.into(),
            colour,
        });
    }

    /// A line `margin` inches outside a base.
    pub fn halo(&mut self, model: Model, margin: f64, colour: Color32) {
        self.trace(&round_base(model, margin), colour, true);
    }

    /// A halo of dashes, which tells of a state and not of a choice.
    pub fn broken_halo(&mut self, model: Model, margin: f64, colour: Color32) {
        /// How many sides of the halo a dash and its gap take together.
        const PERIOD: usize = 4;
        let corners = round_base(model, margin);
        let dashes = corners
            .chunks(PERIOD)
            .flat_map(|part| part.windows(2).take(2));
        self.traces.push(Trace {
            segments: Arc::new(dashes.map(|ends| [ends[0], ends[1]]).collect()),
            colour,
            bold: true,
        });
    }

    /// The line at a true distance from a base, over every surface. Returns a point on it, for a
    /// label.
    pub fn ring(
        &mut self,
        view: &View,
        model: Model,
        distance: Length,
        colour: Color32,
        bold: bool,
    ) -> Option<DVec3> {
        let map = Arc::as_ptr(&view.map) as usize;
        let known = self
            .rings
            .iter()
            .chain(&self.last_rings)
            .find(|ring| ring.map == map && ring.model == model && ring.distance == distance);
        let segments = match known {
            Some(ring) => ring.segments.clone(),
            None => Arc::new(view.map.terrain.contour(model, distance)),
        };
        self.rings.push(DrapedRing {
            map,
            model,
            distance,
            segments: segments.clone(),
        });

        let middle = (view.map.terrain.size() / 2.0).extend(0.0);
        let nearest = segments
            .iter()
            .map(|segment| segment[0])
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        self.traces.push(Trace {
            segments,
            colour,
            bold,
        });
        nearest
    }

    /// Draws a line round a terrain piece: on it if it is flat, and otherwise at its foot.
    pub fn outline(&mut self, view: &View, piece: usize, colour: Color32, bold: bool) {
        let Some(footprint) = view.map.terrain.footprints().get(piece) else {
            return;
        };
        let height = if footprint.is_flat() {
            footprint.peak
        } else {
            footprint.foot
        };
        let side = |&(from, to): &(DVec2, DVec2)| {
            [from, to].map(|end| (end - (to - from).normalize().perp() * 0.05).extend(height))
        };
        self.traces.push(Trace {
            segments: Arc::new(footprint.rim().iter().map(side).collect()),
            colour,
            bold,
        });
    }
}

/// The corners of a line `margin` inches outside a base.
fn round_base(model: Model, margin: f64) -> Vec<DVec3> {
    let corners = if model.body.is_round() {
        Rim::circle(model.at.plan(), model.body.radius() + margin).corners()
    } else {
        let spokes = model.rim().spokes().into_iter();
        spokes.map(|spoke| spoke.at(margin)).collect()
    };
    let height = model.at.z.as_inches() + 0.02;
    let mut line: Vec<DVec3> = corners.iter().map(|corner| corner.extend(height)).collect();
    // With no margin, all the spokes at a rectangle's corner are one point.
    line.dedup();
    line
}
