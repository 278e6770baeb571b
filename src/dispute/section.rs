//! Draws the cross-section: the upright plane through both models, seen from the side.

use std::ops::Range;

use super::profile::{Plane, Profile, SLACK, obstacle, profiles, sizes};
use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Patch, Study};
use crate::geometry::{DVec2, DVec3, Length, LengthUnit, Line};

/// Room around the drawing for its labels, in pixels: at the sides and top, and below.
const MARGIN: DVec2 = DVec2::new(10.0, 21.0);
const FOOTER: f64 = 41.0;
/// The height of a line of text, in pixels.
const ROW: f64 = 15.0;
/// The width of a stripe on the target, and the thickness that its top is drawn with, in pixels.
const STRIPE: f64 = 3.0;

/// Draws the cross-section. Heights are stretched to fill the picture, or a long shot would be a
/// thin line.
pub fn section(ruling: &Ruling, size: DVec2, unit: LengthUnit) -> Diagram {
    let plane = Plane::of(ruling);
    let profiles = profiles(ruling, &plane);
    let obstacle = obstacle(ruling, &plane, &profiles);
    let sizes = sizes(ruling, &obstacle, unit);
    let obstacle_top = obstacle
        .iter()
        .map(|part| part.highest())
        .fold(0.0, f64::max);
    let frame = Frame::new(&plane, obstacle_top, size, ROW * sizes.len() as f64);

    let mut section = Section {
        diagram: Diagram::new(size),
        study: &ruling.studies[0],
        plane,
        frame,
        unit,
    };
    for (row, words) in sizes.into_iter().enumerate() {
        section.diagram.text(
            DVec2::new(size.x / 2.0, ROW * (row as f64 + 0.6)),
            words,
            Ink::BLOCKER,
        );
    }
    let beams = section.beams();
    section.fill_beams(&beams);
    section.terrain(&profiles);
    section.rays(&beams);
    section.models();
    section.diagram.proof(ruling, |at| {
        let place = section.plane.place(at);
        section.frame.pixel(place.x, place.y)
    });
    section.model_labels(ruling);
    section.obstacle_labels(&obstacle);
    section.diagram
}

/// Where the plane lies in the picture.
struct Frame {
    /// The pixel of the shooter's middle, at the height of the floor.
    origin: DVec2,
    scale: DVec2,
    floor: f64,
    ceiling: f64,
}

impl Frame {
    fn new(plane: &Plane, obstacle_top: f64, size: DVec2, header: f64) -> Self {
        let floor = plane.shooter.foot.min(plane.target.foot).min(0.0);
        let models = plane.shooter.head.max(plane.target.head) - floor;
        // A tower is cut off, so that the models stay large enough to read.
        let ceiling = floor + (obstacle_top - floor).clamp(1.15 * models, 2.5 * models);
        let room = DVec2::new(size.x - 2.0 * MARGIN.x, size.y - header - MARGIN.y - FOOTER);
        let width = plane.extent.end - plane.extent.start;
        let scale = room / DVec2::new(width, ceiling - floor);
        let scale = scale.with_x(scale.x.min(scale.y * 2.0));
        let left = (size.x - scale.x * width) / 2.0;
        Self {
            origin: DVec2::new(left - plane.extent.start * scale.x, size.y - FOOTER),
            scale,
            floor,
            ceiling,
        }
    }

    fn pixel(&self, along: f64, z: f64) -> DVec2 {
        self.origin + DVec2::new(along, self.floor - z.clamp(self.floor, self.ceiling)) * self.scale
    }

    fn upright(&self, along: Range<f64>, heights: Range<f64>) -> [DVec2; 4] {
        [
            self.pixel(along.start, heights.start),
            self.pixel(along.end, heights.start),
            self.pixel(along.end, heights.end),
            self.pixel(along.start, heights.end),
        ]
    }
}

/// The rays from the eye that reach the target without a break: the places that the lowest and the
/// highest come to.
struct Beam {
    low: DVec2,
    high: DVec2,
}

/// A part of the target, in pixels.
struct Part {
    corners: [DVec2; 4],
    is_seen: bool,
}

struct Section<'a> {
    diagram: Diagram,
    study: &'a Study,
    plane: Plane,
    frame: Frame,
    unit: LengthUnit,
}

impl Section<'_> {
    fn show(&self, inches: f64) -> String {
        self.unit.show_to(Length::from_inches(inches), 2)
    }

    fn pixel(&self, at: DVec3) -> DVec2 {
        let place = self.plane.place(at);
        self.frame.pixel(place.x, place.y)
    }

    fn terrain(&mut self, profiles: &[Profile]) {
        let ceiling = self.frame.ceiling;
        for profile in profiles.iter().filter(|profile| profile.bottom < ceiling) {
            let ink = match profile.blocker {
                blocker if blocker.has_no_top() => Ink::veil(blocker),
                _ if profile.hides => Ink::BLOCKER,
                _ => Ink::TERRAIN,
            };
            let corners = [
                self.frame.pixel(profile.along.start, profile.bottom),
                self.frame.pixel(profile.along.end, profile.bottom),
                self.frame.pixel(profile.along.end, profile.tops[1]),
                self.frame.pixel(profile.along.start, profile.tops[0]),
            ];
            if !profile.strokes.is_empty() {
                self.cut_mesh(profile, ink);
            } else if profile.is_cut {
                self.diagram.fill(corners, ink);
            } else {
                self.diagram.outline(&corners, ink.faded(0xA0), true);
            }
        }
        let table = self.frame.pixel(0.0, 0.0).y;
        self.diagram.line(
            [
                DVec2::new(0.0, table),
                DVec2::new(self.diagram.size.x, table),
            ],
            Ink::QUIET,
            false,
        );
    }

    /// Draws the line in which the plane cuts a mesh, and fills what that line closes in.
    fn cut_mesh(&mut self, profile: &Profile, ink: Ink) {
        let width = 1.0 / self.frame.scale.x;
        let ends = profile.strokes.iter().flat_map(|stroke| stroke.ends);
        let first = ends.clone().map(|at| at.x).fold(f64::MAX, f64::min);
        let last = ends.map(|at| at.x).fold(f64::MIN, f64::max);
        let columns = ((last - first) / width).ceil() as u32;
        let mut polygons = Vec::new();
        for column in 0..columns {
            let start = first + width * f64::from(column);
            for heights in profile.insides(start + width / 2.0) {
                polygons.push(self.frame.upright(start..start + width, heights).to_vec());
            }
        }
        self.diagram.marks.push(Mark::Fill { polygons, ink });
        for stroke in &profile.strokes {
            if let Some(shown) = stroke.keeping(|at| self.frame.ceiling - at.y) {
                let ends = shown.ends.map(|at| self.frame.pixel(at.x, at.y));
                self.diagram.line(ends, ink, false);
            }
        }
    }

    /// Draws both models. The target is painted from the very slices of the shooter's view. What
    /// faces away from the eye stays grey.
    fn models(&mut self) {
        let Plane {
            shooter,
            target,
            length,
            ..
        } = self.plane;
        let shooter_body = self
            .frame
            .upright(-shooter.radius..shooter.radius, shooter.foot..shooter.head);
        let target_body = self.frame.upright(
            length - target.radius..length + target.radius,
            target.foot..target.head,
        );
        self.diagram.fill(shooter_body, Ink::SHOOTER);

        let parts = if self.study.miniature.is_some() {
            self.miniature_parts()
        } else {
            self.diagram.fill(target_body, Ink::TERRAIN.shaded(0.6));
            self.target_parts()
        };
        for (seen, ink) in [(false, Ink::HIDDEN), (true, Ink::SEEN)] {
            let polygons = parts
                .iter()
                .filter(|part| part.is_seen == seen)
                .map(|part| part.corners.to_vec())
                .collect();
            self.diagram.marks.push(Mark::Fill { polygons, ink });
        }
    }

    /// The parts of a miniature that face the eye, each where it is from the side.
    fn miniature_parts(&self) -> Vec<Part> {
        let part = |patch: &Patch| {
            let [low, _, _, high] = self.study.on_target(patch).map(|at| self.pixel(at));
            let thickness = (high - low).perp().normalize_or(DVec2::X) * STRIPE / 2.0;
            Part {
                corners: [
                    low - thickness,
                    low + thickness,
                    high + thickness,
                    high - thickness,
                ],
                is_seen: patch.seen,
            }
        };
        self.study.patches.iter().map(part).collect()
    }

    /// From the side, the target's left lies behind its right, so they take turns in upright
    /// stripes. Where only one of them is seen, the target is striped.
    fn target_parts(&self) -> Vec<Part> {
        let Plane {
            line,
            target,
            length,
            ..
        } = self.plane;
        let count = (2.0 * target.radius * self.frame.scale.x / STRIPE)
            .round()
            .max(4.0) as u32;
        let width = 2.0 * target.radius / f64::from(count);
        let mut parts = Vec::new();
        for stripe in 0..count {
            let start = length - target.radius + width * f64::from(stripe);
            let middle = start + width / 2.0;
            let side = if stripe % 2 == 0 { 1.0 } else { -1.0 };
            let across = Line {
                from: line.at(middle),
                along: line.along.perp() * side,
            };
            let (_, aside) = target.rim.chord(across).unwrap_or_default();
            let to_rim = across.along * aside;
            if middle < length {
                for (heights, is_seen) in self.study.upright(line.at(middle) + to_rim) {
                    let heights = heights.start.max(target.foot)..heights.end.min(target.head);
                    if !heights.is_empty() {
                        parts.push(Part {
                            corners: self.frame.upright(start..start + width, heights),
                            is_seen,
                        });
                    }
                }
            }
            // The top has no height at all from the side, so it is drawn as a lid.
            if self.study.eye.z > target.head + SLACK {
                let upright = self.study.upright(line.at(middle) + to_rim / 4.0);
                let is_seen = upright
                    .iter()
                    .any(|(heights, is_seen)| *is_seen && heights.contains(&target.head));
                let lid = target.head..target.head + STRIPE / self.frame.scale.y;
                parts.push(Part {
                    corners: self.frame.upright(start..start + width, lid),
                    is_seen,
                });
            }
        }
        parts
    }

    /// A beam for each gap through which the target is seen, the lowest first.
    fn beams(&self) -> Vec<Beam> {
        let eye = self.plane.place(self.study.eye);
        let slope = |at: DVec2| (at - eye).to_angle();
        let mut beams = Vec::new();
        for patch in self.study.patches.iter().filter(|patch| patch.seen) {
            let corners = self
                .study
                .on_target(patch)
                .map(|corner| self.plane.place(corner));
            beams.push(Beam {
                low: corners[0].midpoint(corners[1]),
                high: corners[2].midpoint(corners[3]),
            });
        }
        beams.sort_by(|a, b| slope(a.low).total_cmp(&slope(b.low)));
        beams.dedup_by(|next, kept| {
            let touches = slope(next.low) <= slope(kept.high) + SLACK / 10.0;
            if touches && slope(next.high) > slope(kept.high) {
                kept.high = next.high;
            }
            touches
        });
        beams
    }

    fn fill_beams(&mut self, beams: &[Beam]) {
        let eye = self.pixel(self.study.eye);
        for beam in beams {
            let [low, high] = [beam.low, beam.high].map(|at| self.frame.pixel(at.x, at.y));
            self.diagram.fill([eye, low, high], Ink::SEEN.faded(0x38));
        }
    }

    fn rays(&mut self, beams: &[Beam]) {
        let eye = self.pixel(self.study.eye);
        let target = self.plane.target;
        // The lowest and the highest ray that could meet the target.
        let back = self.plane.length + target.radius;
        let front = self.plane.front();
        let eye_height = self.study.eye.z;
        let to_lowest = if eye_height < target.foot {
            back
        } else {
            front
        };
        let to_highest = if eye_height > target.head {
            back
        } else {
            front
        };
        let lowest = DVec2::new(to_lowest, target.foot);
        let highest = DVec2::new(to_highest, target.head);

        let ends = [
            (lowest, beams.first().map(|beam| beam.low)),
            (highest, beams.last().map(|beam| beam.high)),
        ];
        for (limit, reached) in ends {
            if reached.is_none_or(|reached| reached.distance(limit) > 0.05) {
                self.diagram
                    .line([eye, self.frame.pixel(limit.x, limit.y)], Ink::HIDDEN, true);
            }
        }
        for beam in beams {
            let [low, high] = [beam.low, beam.high].map(|at| self.frame.pixel(at.x, at.y));
            self.diagram.line([low, eye, high], Ink::SEEN, false);
        }
    }

    fn label_above(&mut self, along: f64, z: f64, words: String, ink: Ink) {
        self.diagram
            .plaque(self.frame.pixel(along, z) - DVec2::Y * 11.0, words, ink);
    }

    /// A measuring line from the shooter's base, so many pixels under the table.
    fn measure(&mut self, below: f64, along: f64, words: String) {
        let height = self.diagram.size.y - FOOTER + below;
        let [from, to] =
            [self.plane.shooter.radius, along].map(|end| self.frame.pixel(end, 0.0).with_y(height));
        self.diagram.line(
            [from - DVec2::Y * 3.0, from, to, to - DVec2::Y * 3.0],
            Ink::QUIET,
            false,
        );
        self.diagram
            .text(from.midpoint(to) + DVec2::Y * 8.5, words, Ink::QUIET);
    }

    fn model_labels(&mut self, ruling: &Ruling) {
        let Plane {
            shooter,
            target,
            length,
            ..
        } = self.plane;
        self.label_above(
            0.0,
            shooter.head,
            format!("eye {}", self.show(self.study.eye.z)),
            Ink::TEXT,
        );
        self.label_above(
            length,
            target.head,
            format!("top {}", self.show(target.head)),
            Ink::TEXT,
        );
        let [from, to] = ruling.models();
        let (level, _) = from.parts_of_distance(to);
        let words = format!("{} between the bases", self.show(level.as_inches()));
        self.measure(24.0, self.plane.front().max(shooter.radius), words);
    }

    /// How far off the obstacle is, how high its top, and between which heights it is open.
    fn obstacle_labels(&mut self, parts: &[&Profile]) {
        let Some(lowest) = parts.first() else { return };
        let face = lowest.along.start;
        if face > self.plane.shooter.radius {
            self.measure(5.0, face, self.show(face - self.plane.shooter.radius));
        }
        if lowest.blocker.has_no_top() {
            return;
        }
        let mut top = lowest.highest();
        for part in &parts[1..] {
            if part.bottom > top + SLACK && top < self.frame.ceiling {
                let words = format!("{} to {}", self.show(top), self.show(part.bottom));
                let beside = self.frame.pixel(face, top.midpoint(part.bottom));
                self.diagram.plaque(
                    beside - DVec2::X * (Diagram::width_of(&words) / 2.0 + 4.0),
                    words,
                    Ink::TEXT,
                );
            }
            top = top.max(part.highest());
        }
        self.label_above(
            face.midpoint(lowest.along.end),
            top,
            self.show(top),
            Ink::BLOCKER,
        );
    }
}
