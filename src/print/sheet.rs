//! One side of paper. Lengths are millimetres from its top left corner.

use std::sync::LazyLock;

use base64::Engine;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};
use svg::Document;
use svg::node::Node;
use svg::node::element::{Circle, Image, Path, Rectangle, SVG, Text};

use crate::geometry::DVec2;

pub const MARGIN: f64 = 12.0;
/// The distance from one line of text to the next, as a share of the text's size.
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
    /// The outline's grey and its width.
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

/// The tables of a font that give the widths of its letters.
struct Font {
    charmap: Charmap<'static>,
    glyphs: GlyphMetrics<'static>,
    units_per_em: u16,
}

impl Font {
    fn parse(data: &'static [u8]) -> Option<Self> {
        let font = FontRef::new(data).ok()?;
        let size = Size::unscaled();
        let location = LocationRef::default();
        Some(Self {
            charmap: font.charmap(),
            glyphs: font.glyph_metrics(size, location),
            units_per_em: font.metrics(size, location).units_per_em,
        })
    }

    /// How far a letter advances, in ems. `None` if the font lacks it.
    fn advance(&self, letter: char) -> Option<f64> {
        let glyph = self.charmap.map(letter)?;
        let units = self.glyphs.advance_width(glyph)?;
        Some(f64::from(units) / f64::from(self.units_per_em))
    }
}

/// How text is set.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub bold: bool,
    pub grey: u8,
    /// `start`, `middle` or `end`.
    pub anchor: &'static str,
    /// The text's rotation, in degrees clockwise.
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

    /// The width of one line of text. A letter that the font lacks counts as one em.
    pub fn width(self, text: &str) -> f64 {
        static FONTS: LazyLock<[Option<Font>; 2]> =
            LazyLock::new(|| [notosans::REGULAR_TTF, notosans::BOLD_TTF].map(Font::parse));
        let font = FONTS[usize::from(self.bold)].as_ref();
        let ems = |letter: char| font.and_then(|font| font.advance(letter)).unwrap_or(1.0);
        text.chars().map(ems).sum::<f64>() * self.size
    }

    /// This type, made smaller if that is what it takes for one line to fit.
    pub fn fitting(self, text: &str, width: f64) -> Self {
        Self {
            size: self.size * (width / self.width(text)).min(1.0),
            ..self
        }
    }

    /// Breaks a text into lines: between words, and within a word that is longer than a line.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines = vec![String::new()];
        let words: Vec<&str> = text.split_whitespace().collect();
        for letter in words.join(" ").chars() {
            let Some(line) = lines.last_mut() else { break };
            line.push(letter);
            if letter != ' ' && self.width(line) > width {
                let last_letter = line.len() - letter.len_utf8();
                let cut = line.rfind(' ').map_or(last_letter, |space| space + 1);
                let rest = line.split_off(cut);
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

    /// The sheets one under another, as one SVG file that prints at its true size.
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
        let circle = Circle::new()
            .set("cx", number(centre.x))
            .set("cy", number(centre.y))
            .set("r", number(radius));
        self.drawing.append(pen.paint(circle));
    }

    /// Draws a JPEG picture, cropped to fill its place.
    pub fn picture(&mut self, corner: DVec2, size: DVec2, jpeg: &[u8]) {
        let text = base64::engine::general_purpose::STANDARD.encode(jpeg);
        self.image(corner, size, format!("data:image/jpeg;base64,{text}"));
    }

    /// Draws the picture that a data URL holds, cropped to fill its place.
    pub fn image(&mut self, corner: DVec2, size: DVec2, data: String) {
        let image = Image::new()
            .set("x", number(corner.x))
            .set("y", number(corner.y))
            .set("width", size.x)
            .set("height", size.y);
        self.drawing.append(
            image
                .set("preserveAspectRatio", "xMidYMid slice")
                .set("href", data),
        );
    }

    /// Draws one line of text. `at` is level with the middle of its capitals.
    pub fn text(&mut self, at: DVec2, words: &str, style: Type) {
        let mut text = Text::new(xml_text(words))
            .set("x", number(at.x))
            .set("y", number(at.y + 0.36 * style.size))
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

    /// Draws lines from the top left corner down. Returns their height.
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

/// Text with a space for each character that XML cannot hold. The svg crate escapes markup, but XML
/// has no way at all to write most control characters.
pub fn xml_text(words: &str) -> String {
    words
        .chars()
        .map(|letter| {
            if letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}') {
                ' '
            } else {
                letter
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

/// The data of an SVG path through some points.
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
