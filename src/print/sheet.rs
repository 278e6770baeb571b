//! One side of paper. Lengths are millimetres from its top left corner.

use std::sync::LazyLock;

use base64::Engine;
use svg::Document;
use svg::node::Node;
use svg::node::element::{Circle, Image, Path, Rectangle, SVG, Text};
use ttf_parser::Face;

use crate::geometry::DVec2;

pub const MARGIN: f64 = 12.0;
/// From one line of text to the next, as a share of its size.
pub const LEADING: f64 = 1.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// How a shape is painted.
#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub fill: Option<[u8; 3]>,
    /// A grey, and a width.
    pub line: Option<(u8, f64)>,
    pub dashed: bool,
}

impl Pen {
    pub fn line(grey: u8, width: f64) -> Self {
        Self {
            line: Some((grey, width)),
            ..Self::default()
        }
    }

    pub fn filled(self, grey: u8) -> Self {
        Self {
            fill: Some([grey; 3]),
            ..self
        }
    }

    fn paint(self, mut shape: impl Node) -> impl Node {
        shape.assign("fill", self.fill.map_or("none".into(), colour));
        if let Some((grey, width)) = self.line {
            shape.assign("stroke", colour([grey; 3]));
            shape.assign("stroke-width", width);
            shape.assign("stroke-linejoin", "round");
        }
        if self.dashed {
            shape.assign("stroke-dasharray", "1.2 0.8");
        }
        shape
    }
}

#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub bold: bool,
    pub grey: u8,
    /// `start`, `middle` or `end`.
    pub anchor: &'static str,
    /// Degrees, clockwise.
    pub turn: f64,
}

impl Type {
    pub const fn plain(size: f64) -> Self {
        Self {
            size,
            bold: false,
            grey: 0,
            anchor: "start",
            turn: 0.0,
        }
    }

    pub const fn bold(size: f64) -> Self {
        Self {
            bold: true,
            ..Self::plain(size)
        }
    }

    pub const fn centred(self) -> Self {
        Self {
            anchor: "middle",
            ..self
        }
    }

    pub fn width(self, text: &str) -> f64 {
        static FACES: LazyLock<[Option<Face>; 2]> = LazyLock::new(|| {
            [notosans::REGULAR_TTF, notosans::BOLD_TTF].map(|font| Face::parse(font, 0).ok())
        });
        let ems = |letter: char| {
            let face = FACES[usize::from(self.bold)].as_ref()?;
            Some(
                f64::from(face.glyph_hor_advance(face.glyph_index(letter)?)?)
                    / f64::from(face.units_per_em()),
            )
        };
        text.chars()
            .map(|letter| ems(letter).unwrap_or(1.0))
            .sum::<f64>()
            * self.size
    }

    /// Smaller, if that is what it takes for one line to fit.
    pub fn fitting(self, text: &str, width: f64) -> Self {
        Self {
            size: self.size * (width / self.width(text)).min(1.0),
            ..self
        }
    }

    /// Broken between words, and within one that is longer than a line.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines = vec![String::new()];
        for letter in text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
        {
            let Some(line) = lines.last_mut() else { break };
            line.push(letter);
            if letter != ' ' && self.width(line) > width {
                let rest = line.split_off(
                    line.rfind(' ')
                        .map_or(line.len() - letter.len_utf8(), |space| space + 1),
                );
                lines.push(rest);
            }
        }
        lines
    }
}

pub struct Sheet {
    pub size: DVec2,
    drawing: SVG,
}

impl Sheet {
    pub fn new(paper: Paper) -> Self {
        let size = if paper == Paper::A4 {
            DVec2::new(210.0, 297.0)
        } else {
            DVec2::new(215.9, 279.4)
        };
        let white = Rectangle::new()
            .set("width", size.x)
            .set("height", size.y)
            .set("fill", "#FFFFFF");
        Self {
            size,
            drawing: SVG::new()
                .set("width", size.x)
                .set("height", size.y)
                .add(white),
        }
    }

    /// As one SVG file that prints at its true size.
    pub(super) fn stack(sheets: Vec<Self>) -> String {
        let mut file =
            Document::new().set("font-family", "Noto Sans, Helvetica, Arial, sans-serif");
        let mut size = DVec2::ZERO;
        for sheet in sheets {
            file.append(sheet.drawing.set("y", size.y));
            size = DVec2::new(size.x.max(sheet.size.x), size.y + sheet.size.y);
        }
        file.set("width", format!("{}mm", size.x))
            .set("height", format!("{}mm", size.y))
            .set("viewBox", (0, 0, size.x, size.y))
            .to_string()
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = DVec2>, pen: Pen) {
        self.drawing
            .append(pen.paint(Path::new().set("d", steps(points))));
    }

    /// Polygons that go the same way round, as one shape.
    pub fn polygons(&mut self, polygons: impl IntoIterator<Item = Vec<DVec2>>, pen: Pen) {
        let outlines: String = polygons
            .into_iter()
            .map(|polygon| steps(polygon) + "Z")
            .collect();
        if !outlines.is_empty() {
            self.drawing
                .append(pen.paint(Path::new().set("d", outlines)));
        }
    }

    pub fn rectangle(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        self.polygons([vec![from, from.with_x(to.x), to, to.with_x(from.x)]], pen);
    }

    pub fn circle(&mut self, centre: DVec2, radius: f64, pen: Pen) {
        self.drawing.append(
            pen.paint(
                Circle::new()
                    .set("cx", number(centre.x))
                    .set("cy", number(centre.y))
                    .set("r", number(radius)),
            ),
        );
    }

    /// Cropped to fill its place.
    pub fn picture(&mut self, corner: DVec2, size: DVec2, jpeg: &[u8]) {
        let image = Image::new()
            .set("x", number(corner.x))
            .set("y", number(corner.y))
            .set("width", size.x)
            .set("height", size.y);
        let data = format!(
            "data:image/jpeg;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(jpeg)
        );
        self.drawing.append(
            image
                .set("preserveAspectRatio", "xMidYMid slice")
                .set("href", data),
        );
    }

    /// `at` is level with the middle of its capitals.
    pub fn text(&mut self, at: DVec2, words: &str, style: Type) {
        let mut text = Text::new(xml_text(words))
            .set("x", number(at.x))
            .set("y", number(at.y + 0.36 * style.size));
        text = text
            .set("font-size", number(style.size))
            .set("fill", colour([style.grey; 3]))
            .set("text-anchor", style.anchor);
        if style.bold {
            text.assign("font-weight", "bold");
        }
        if style.turn != 0.0 {
            text.assign(
                "transform",
                format!("rotate({} {} {})", style.turn, number(at.x), number(at.y)),
            );
        }
        self.drawing.append(text);
    }

    /// Lines from the top left corner down. Returns their height.
    pub fn paragraph(&mut self, corner: DVec2, lines: &[String], style: Type) -> f64 {
        for (row, line) in lines.iter().enumerate() {
            self.text(
                corner + DVec2::Y * (row as f64 + 0.5) * LEADING * style.size,
                line,
                style,
            );
        }
        lines.len() as f64 * LEADING * style.size
    }
}

/// The svg crate escapes markup, but XML has no way at all to write most control characters.
pub fn xml_text(words: &str) -> String {
    words
        .chars()
        .map(|c| {
            if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') {
                ' '
            } else {
                c
            }
        })
        .collect()
}

fn number(number: f64) -> String {
    format!("{number:.2}")
}

fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn steps(points: impl IntoIterator<Item = DVec2>) -> String {
    let step = |(index, at): (usize, DVec2)| {
        format!(
            "{}{:.2} {:.2}",
            if index == 0 { 'M' } else { 'L' },
            at.x,
            at.y
        )
    };
    points.into_iter().enumerate().map(step).collect()
}
