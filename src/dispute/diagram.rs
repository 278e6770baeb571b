//! A flat drawing, which the window paints and a picture file holds alike.

use std::f64::consts::TAU;
use std::sync::Arc;

use image::RgbaImage;

use super::Ruling;
use crate::geometry::sight::{Blocker, Sightline, Verdict};
use crate::geometry::{DVec2, DVec3};
use crate::print::Type;
use crate::render::{Canvas, Lens};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub [u8; 4]);

impl Ink {
    pub const PAPER: Self = Self([0x12, 0x13, 0x16, 0xFF]);
    pub const TEXT: Self = Self([0xEC, 0xE9, 0xE2, 0xFF]);
    pub const QUIET: Self = Self([0xA2, 0xA6, 0xAF, 0xFF]);
    pub const MAT: Self = Self([0x2F, 0x38, 0x30, 0xFF]);
    pub const TERRAIN: Self = Self([0x6B, 0x70, 0x7A, 0xFF]);
    /// Terrain that hides part of the target.
    pub const BLOCKER: Self = Self([0xB9, 0xA9, 0x8A, 0xFF]);
    pub const SMOKE: Self = Self([0xD8, 0xDC, 0xE2, 0x70]);
    pub const SHOOTER: Self = Self([0x56, 0xB4, 0xE9, 0xFF]);
    pub const AREA: Self = Self([0x5A, 0x8A, 0x46, 0x70]);
    /// What lies beyond the table.
    pub const ROOM: Self = Self([0x4A, 0x50, 0x5C, 0xFF]);
    /// A pure red is nearly black to an eye that lacks red.
    pub const LASER: Self = Self([0xFF, 0x5C, 0x8A, 0xFF]);
    /// Much lighter than what is hidden, so that the two differ even without colour.
    pub const SEEN: Self = Self([0x5C, 0xF0, 0xC0, 0xFF]);
    pub const HIDDEN: Self = Self::verdict(Verdict::Blocked);

    pub const fn verdict(verdict: Verdict) -> Self {
        Self(match verdict {
            Verdict::Clear => [0x00, 0x9E, 0x73, 0xFF],
            Verdict::Cover => [0xF0, 0xE4, 0x42, 0xFF],
            Verdict::Blocked => [0xD5, 0x5E, 0x00, 0xFF],
        })
    }

    /// The see-through colour of what has no top.
    pub fn veil(blocker: Blocker) -> Self {
        if blocker == Blocker::Smoke {
            Self::SMOKE
        } else {
            Self::AREA
        }
    }

    pub const fn faded(self, opacity: u8) -> Self {
        let Self([red, green, blue, _]) = self;
        Self([red, green, blue, opacity])
    }

    pub fn shaded(self, light: f64) -> Self {
        let [red, green, blue, opacity] = self.0;
        let [red, green, blue] = [red, green, blue].map(|part| (f64::from(part) * light) as u8);
        Self([red, green, blue, opacity])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Convex polygons in one ink, with no seams between them.
    Fill { polygons: Vec<Vec<DVec2>>, ink: Ink },
    Line {
        points: Vec<DVec2>,
        ink: Ink,
        dashed: bool,
    },
    /// A picture that covers the whole diagram, and may be transparent in places.
    Picture(Arc<RgbaImage>),
    /// Text that is centred on a point.
    Text { at: DVec2, text: String, ink: Ink },
}

/// Marks in the order of painting. Coordinates are pixels, with y down.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    pub size: DVec2,
    pub marks: Vec<Mark>,
}

impl Diagram {
    pub const TYPE: Type = Type::plain(12.0);
    const LINE_HEIGHT: f64 = 14.0;

    pub fn new(size: DVec2) -> Self {
        Self {
            size,
            marks: Vec::new(),
        }
    }

    pub fn fill(&mut self, polygon: impl IntoIterator<Item = DVec2>, ink: Ink) {
        self.marks.push(Mark::Fill {
            polygons: vec![polygon.into_iter().collect()],
            ink,
        });
    }

    /// Adds what is drawn on a canvas that looks through `lens`. The canvas has twice the pixels each
    /// way, which smooths its edges.
    pub fn picture(&mut self, lens: Lens, draw: impl FnOnce(&mut Canvas)) {
        let mut canvas = Canvas::new(lens.enlarged(2.0));
        draw(&mut canvas);
        self.marks.push(Mark::Picture(Arc::new(canvas.finish())));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = DVec2>, ink: Ink, dashed: bool) {
        self.marks.push(Mark::Line {
            points: points.into_iter().collect(),
            ink,
            dashed,
        });
    }

    pub fn outline(&mut self, polygon: &[DVec2], ink: Ink, dashed: bool) {
        self.line(polygon.iter().chain(polygon.first()).copied(), ink, dashed);
    }

    pub fn dot(&mut self, at: DVec2, ink: Ink) {
        const CORNERS: u32 = 12;
        for (radius, ink) in [(4.0, Ink::TEXT), (2.8, ink)] {
            let angles = (0..CORNERS).map(|corner| TAU * f64::from(corner) / f64::from(CORNERS));
            self.fill(
                angles.map(|angle| at + DVec2::from_angle(angle) * radius),
                ink,
            );
        }
    }

    /// A laser's beam, whose light core shows even to someone who cannot tell its colour from grey.
    fn beam(&mut self, from: DVec2, to: DVec2) {
        const HALF_WIDTH: f64 = 1.7;
        let aside = (to - from).normalize_or_zero().perp() * HALF_WIDTH;
        let corners = [from - aside, to - aside, to + aside, from + aside];
        self.fill(corners, Ink::LASER);
        self.line([from, to], Ink::TEXT, false);
    }

    /// Draws the line that proves a verdict, or the last one that is tried, up to where it stops.
    pub fn proof(&mut self, ruling: &Ruling, pixel: impl Fn(DVec3) -> DVec2) {
        if let Some(Sightline { from, to }) = ruling.witness(0) {
            self.beam(pixel(from), pixel(to));
            self.dot(pixel(from), Ink::LASER);
            self.dot(pixel(to), Ink::LASER);
        } else if let Some(gap) = ruling.last_gap() {
            let stop = pixel(gap.stopped_at);
            self.beam(pixel(gap.line.from), stop);
            self.line([stop, pixel(gap.line.to)], Ink::QUIET, true);
            for arm in [DVec2::new(4.0, 4.0), DVec2::new(4.0, -4.0)] {
                self.beam(stop - arm, stop + arm);
            }
        }
    }

    /// How wide a text is, in pixels, with a little room on either side.
    pub fn width_of(text: &str) -> f64 {
        Self::TYPE.width(text) + 4.0
    }

    /// Half of a text's width and height, in pixels.
    fn half_size_of(text: &str) -> DVec2 {
        DVec2::new(Self::width_of(text), Self::LINE_HEIGHT) / 2.0
    }

    /// Text on a ground of its own, for where lines run behind it.
    pub fn plaque(&mut self, at: DVec2, text: String, ink: Ink) {
        let half = Self::half_size_of(&text);
        self.text(at, text, ink);
        if let Some(words @ Mark::Text { at, .. }) = self.marks.pop() {
            self.fill(
                [
                    at - half,
                    at + half.with_y(-half.y),
                    at + half,
                    at + half.with_x(-half.x),
                ],
                Ink::PAPER.faded(0xD0),
            );
            self.marks.push(words);
        }
    }

    /// Adds text, moved up or down if need be to clear the text that is there already.
    pub fn text(&mut self, at: DVec2, text: impl Into<String>, ink: Ink) {
        let mut text: String = text.into().chars().take(200).collect();
        while Self::width_of(&text) > self.size.x && text.chars().count() > 1 {
            text.pop();
            text.pop();
            text.push('…');
        }
        let half = Self::half_size_of(&text);
        let mut at = at.min(self.size - half).max(half);
        let covers = |mark: &Mark, at: DVec2| match mark {
            Mark::Text {
                at: there,
                text: other,
                ..
            } => (at - *there)
                .abs()
                .cmplt(half + Self::half_size_of(other))
                .all(),
            _ => false,
        };
        let is_near_top = at.y < 3.0 * Self::LINE_HEIGHT;
        let mut step = Self::LINE_HEIGHT / if is_near_top { 2.0 } else { -2.0 };
        while self.marks.iter().any(|mark| covers(mark, at)) {
            at.y += step;
            // A text that would leave the top goes down instead.
            if at.y < half.y {
                step = step.abs();
                at.y += step;
            }
        }
        self.marks.push(Mark::Text { at, text, ink });
    }
}
