//! What is drawn over the table this frame, as plain shapes in table coordinates.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::{Flash, Gesture, Screen, Shell};
use crate::app::theme;
use crate::dispute::Setting;
use crate::engine::{Figure, Icon, PieceId, Player, Shade, View};
use crate::geometry::{
    Body, DVec2, DVec3, Grid, Hex, Length, Model, Outline, Point, column_letters,
};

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
        // A triangle or a border that two shades share is drawn only for the later shade. Both are
        // cut on one grid, so a shared part has the same key in both.
        let key = |points: &[DVec3]| {
            (points.iter().sum::<DVec3>() * 20.0)
                .round()
                .as_ivec3()
                .to_array()
        };
        let mut wash = Self::default();
        let mut filled = BTreeSet::new();
        let mut bordered = BTreeSet::new();
        for Shade { mut area, risky } in shades.into_iter().rev() {
            let (colour, strength) = if risky {
                (theme::BLOCKED, 0.2)
            } else {
                (theme::REACH, 0.11)
            };
            area.triangles
                .retain(|triangle| filled.insert(key(triangle)));
            area.border.retain(|segment| bordered.insert(key(segment)));
            wash.triangles.extend(
                area.triangles
                    .into_iter()
                    .map(|triangle| (triangle, colour.gamma_multiply(strength))),
            );
            wash.borders.push((Arc::new(area.border), colour));
        }
        wash
    }
}

/// A line that shows through everything.
pub struct Stroke {
    pub points: Vec<DVec3>,
    pub colour: Color32,
    pub dashed: bool,
}

pub struct Label {
    pub at: DVec3,
    pub text: String,
    pub colour: Color32,
}

/// A see-through model where one might stand.
#[derive(Clone, Copy, PartialEq)]
pub struct Ghost {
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

/// The sides of the hexes that lie over a map with none of its own.
struct Lattice {
    /// The map's address.
    map: usize,
    grid: Grid,
    segments: Segments,
}

#[derive(Default)]
pub struct Overlay {
    pub washes: Vec<Arc<Wash>>,
    pub traces: Vec<Trace>,
    pub strokes: Vec<Stroke>,
    pub dots: Vec<(DVec3, Color32)>,
    pub labels: Vec<Label>,
    /// Words with nothing behind them, which make way for nothing.
    pub captions: Vec<(DVec3, String)>,
    pub ghosts: Vec<Ghost>,
    pub flash: Option<Flash>,
    pub gesture: Option<(PieceId, Gesture)>,
    /// Words that float up from a point, and how far they have got, from 0 to 1.
    pub shouts: Vec<(DVec3, String, Color32, f64)>,
    /// The models that terrain must not hide.
    pub featured: Vec<Model>,
    /// The rings drawn in this frame.
    rings: Vec<DrapedRing>,
    /// The last frame's rings are kept, since rings are slow to drape and seldom change.
    last_rings: Vec<DrapedRing>,
    lattice: Option<Lattice>,
}

impl Overlay {
    pub(super) fn redraw(&mut self, shell: &Shell) {
        *self = Self {
            last_rings: std::mem::take(&mut self.rings),
            lattice: self.lattice.take(),
            ..Self::default()
        };
        let Some(view) = shell.view() else { return };
        self.zones(view);
        self.coordinates(view);
        self.lattice(view);
        self.features(view);
        match &shell.screen {
            Screen::Battle(session) => self.battle(shell, session, view),
            Screen::Lab(lab) if matches!(lab.dispute.setting, Setting::Table { .. }) => {
                self.compass(view)
            }
            Screen::Balance(balance) => self.wash(&balance.deaths),
            Screen::Editor(_) => {
                if let Some(editor) = &shell.editor {
                    editor.draw(self, shell.unit());
                }
            }
            _ => {}
        }
        shell
            .tools
            .draw(self, view, shell.table.live_pointer(), shell.unit());
    }

    /// Names the table's edges, which forms measure from.
    pub(super) fn compass(&mut self, view: &View) {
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
        self.strokes.push(Stroke {
            points: points.into(),
            colour,
            dashed,
        });
    }

    pub fn label(&mut self, at: DVec3, text: impl Into<String>, colour: Color32) {
        self.labels.push(Label {
            at,
            text: text.into(),
            colour,
        });
    }

    /// A circle `margin` inches outside a base.
    pub fn halo(&mut self, model: Model, margin: f64, colour: Color32) {
        let corners = Outline::circle_corners(model.body.radius() + margin);
        let circle: Vec<DVec3> = corners
            .iter()
            .map(|corner| model.at.vec() + corner.extend(0.02))
            .collect();
        self.trace(&circle, colour, true);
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

    /// The letters and numbers by which hexes are named.
    fn coordinates(&mut self, view: &View) {
        let Some(grid) = view.map.board.as_ref().map(|board| board.grid) else {
            return;
        };
        for column in 0..grid.columns {
            let at = grid.centre(Hex::new(column, 0)).with_y(-0.45);
            self.captions
                .push((at.extend(0.16), column_letters(column as usize)));
        }
        for row in 0..grid.rows {
            let at = grid.centre(Hex::new(0, row)).with_x(-0.45);
            self.captions.push((at.extend(0.16), (row + 1).to_string()));
        }
    }

    fn lattice(&mut self, view: &View) {
        let Some(grid) = view.grid.filter(|_| view.map.board.is_none()) else {
            return;
        };
        let map = Arc::as_ptr(&view.map) as usize;
        let sides = |hex: Hex| {
            let corners = grid.corners(hex, 1.0);
            // A side that two hexes share is drawn by one of them.
            let own = (0..6)
                .filter(move |&side| side < 3 || grid.index(hex.neighbours()[side]).is_none());
            own.map(move |side| [corners[side], corners[(side + 1) % 6]])
        };
        let laid = |ends: [DVec2; 2]| {
            let surface = view.map.terrain.surface(ends[0].midpoint(ends[1]));
            ends.map(|end| end.extend(surface.z.as_inches()))
        };

        self.lattice
            .take_if(|known| known.map != map || known.grid != grid);
        let lattice = self.lattice.get_or_insert_with(|| Lattice {
            map,
            grid,
            segments: Arc::new(grid.hexes().flat_map(sides).map(laid).collect()),
        });
        self.traces.push(Trace {
            segments: lattice.segments.clone(),
            colour: Color32::from_black_alpha(70),
            bold: false,
        });
    }

    fn features(&mut self, view: &View) {
        for (piece, feature) in view.parts.features.iter().enumerate() {
            let colour = match (feature.marked, feature.colours) {
                (None, _) => continue,
                (Some(Icon::Flag), None) => theme::POINTS,
                (Some(Icon::Flag), holder) => theme::side(holder),
                (Some(icon), _) => theme::hazard(icon),
            };
            self.outline(view, piece, colour, true);
        }
    }

    /// Draws a line round a terrain piece: on it if it is flat, and otherwise at its foot.
    pub(super) fn outline(&mut self, view: &View, piece: usize, colour: Color32, bold: bool) {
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

    fn zones(&mut self, view: &View) {
        for zone in &view.zones {
            let (low, high) = zone.corners;
            let colour = theme::side(zone.owner);
            // Just inside, so that two zones that meet each keep their colour.
            let [low, high] =
                [(low, high), (high, low)].map(|(own, other)| own + (other - own).signum() * 0.06);
            let corners = [
                low,
                DVec2::new(high.x, low.y),
                high,
                DVec2::new(low.x, high.y),
            ];
            // On the lowest floor all the way round, since a zone may be on raised ground.
            let ground = view.map.terrain.ground(Body::POINT);
            let on_floor = |at: DVec2| {
                ground
                    .floors(at.move_towards(low.midpoint(high), 0.05))
                    .next()
                    .map_or(at.extend(0.0), Point::vec)
            };
            let sides = (0..4).flat_map(|side| {
                (0..32).map(move |step| {
                    corners[side].lerp(corners[(side + 1) % 4], f64::from(step) / 32.0)
                })
            });
            self.trace(&sides.map(on_floor).collect::<Vec<_>>(), colour, true);

            let player = zone
                .owner
                .map(|owner| &view.status.players[owner])
                .filter(|name| !name.is_empty());
            let plain = if zone.name.contains(' ') {
                zone.name.clone()
            } else {
                format!("{} zone", zone.name)
            };
            let name = player.map_or(plain, |player| format!("{}: {player}", zone.name));
            // Towards one end, since models gather in the middle.
            let long = DVec2::AXES[(high - low).max_position()];
            self.label(
                (low.midpoint(high) - (high - low) * long * 0.4).extend(0.0),
                name,
                colour,
            );
        }
        for (number, &spot) in (1..).zip(&view.spots) {
            self.halo(Body::STANDARD.at(spot), 0.25, theme::ACCENT);
            self.label(spot.vec(), format!("Spot {number}"), theme::ACCENT);
        }
    }
}
