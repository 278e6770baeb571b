//! One side of paper. Lengths are millimetres from its top left corner.

use base64::Engine;
use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, RgbaImage};
use svg::Document;
use svg::node::Node;
use svg::node::element::{Circle, Image, Path, Rectangle, SVG, Text};

use super::area::Area;
use super::typeface::{LEADING, Type};
use crate::engine::figure::Rgb;
use crate::geometry::DVec2;

pub const MARGIN: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// How a shape is painted.
#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub fill: Option<Rgb>,
    /// The outline's colour and its width.
    pub line: Option<(Rgb, f64)>,
    pub dashed: bool,
    /// How much shows through the shape, from 0 to 1.
    pub transparency: f64,
}

impl Pen {
    pub fn line(grey: u8, width: f64) -> Self {
        Self::stroke([grey; 3], width)
    }

    pub fn stroke(colour: Rgb, width: f64) -> Self {
        Self::default().edged(colour, width)
    }

    pub fn solid(colour: Rgb) -> Self {
        Self {
            fill: Some(colour),
            ..Self::default()
        }
    }

    pub fn filled(self, grey: u8) -> Self {
        Self {
            fill: Some([grey; 3]),
            ..self
        }
    }

    pub fn edged(self, colour: Rgb, width: f64) -> Self {
        Self {
            line: Some((colour, width)),
            ..self
        }
    }

    pub fn dashed(self) -> Self {
        Self {
            dashed: true,
            ..self
        }
    }

    pub fn faded(self, transparency: f64) -> Self {
        Self {
            transparency,
            ..self
        }
    }

    fn paint(self, mut shape: impl Node) -> impl Node {
        shape.assign("fill", self.fill.map_or("none".into(), colour));
        if let Some((ink, width)) = self.line {
            shape.assign("stroke", colour(ink));
            shape.assign("stroke-width", width);
            shape.assign("stroke-linejoin", "round");
        }
        if self.dashed {
            shape.assign("stroke-dasharray", "1.2 0.8");
        }
        if self.transparency > 0.0 {
            shape.assign("fill-opacity", number(1.0 - self.transparency));
            shape.assign("stroke-opacity", number(1.0 - self.transparency));
        }
        shape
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

    /// A rectangle with rounded corners.
    pub fn panel(&mut self, area: Area, radius: f64, pen: Pen) {
        let panel = Rectangle::new()
            .set("x", number(area.low.x))
            .set("y", number(area.low.y))
            .set("width", number(area.size().x))
            .set("height", number(area.size().y))
            .set("rx", number(radius));
        self.drawing.append(pen.paint(panel));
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

    /// Draws a picture that has no clear parts. As a JPEG it takes a tenth of the room.
    pub fn opaque_picture(&mut self, area: Area, picture: &RgbaImage) {
        const QUALITY: u8 = 90;
        let mut jpeg = Vec::new();
        let colours: RgbImage = picture.convert();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
            .encode_image(&colours)
            .expect("a picture on a sheet is of a modest size, and memory takes any write");
        self.picture(area.low, area.size(), &jpeg);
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
            .set("fill", colour(style.ink))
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
        for (row, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.is_empty())
        {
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
