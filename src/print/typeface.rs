//! Measures text, and breaks it into lines.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

use crate::engine::figure::Rgb;
use crate::geometry::DVec2;

/// The distance from one line of text to the next, as a share of the text's size.
pub const LEADING: f64 = 1.3;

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
    pub ink: Rgb,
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
            ink: [0; 3],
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

    pub const fn ending(self) -> Self {
        Self {
            anchor: "end",
            ..self
        }
    }

    pub const fn inked(self, ink: Rgb) -> Self {
        Self { ink, ..self }
    }

    pub const fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// The distance from one line to the next.
    pub fn leading(self) -> f64 {
        LEADING * self.size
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
        self.wrap_after(0.0, text, width)
    }

    /// Like [`Self::wrap`], when so much of the first line is taken already.
    pub fn wrap_after(self, taken: f64, text: &str, width: f64) -> Vec<String> {
        let mut lines = vec![String::new()];
        let words: Vec<&str> = text.split_whitespace().collect();
        for letter in words.join(" ").chars() {
            let indent = if lines.len() == 1 { taken } else { 0.0 };
            let Some(line) = lines.last_mut() else { break };
            line.push(letter);
            if letter != ' ' && indent + self.width(line) > width {
                let last_letter = line.len() - letter.len_utf8();
                let unspaced = if indent > 0.0 { 0 } else { last_letter };
                let cut = line.rfind(' ').map_or(unspaced, |space| space + 1);
                let rest = line.split_off(cut);
                lines.push(rest);
            }
        }
        lines
    }

    /// A text in at most so many lines, ending in an ellipsis if some of it is left out.
    pub fn abridged(self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let mut lines = self.wrap(text, width);
        let rest = lines.split_off(most_lines.clamp(1, lines.len()));
        if let (Some(last), Some(next)) = (lines.last_mut(), rest.first()) {
            last.push_str(next);
            while self.width(last) + self.width("…") > width && last.pop().is_some() {}
            *last = format!("{}…", last.trim_end());
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }

    /// A text in the largest type, from this one down to `least`, in which it fits a box. If it fits
    /// in none, it is abridged.
    pub fn boxed(self, text: &str, room: DVec2, least: f64) -> (Self, Vec<String>) {
        let lines_in = |style: Self| ((room.y / style.leading()) as usize).max(1);
        let sizes = std::iter::successors(Some(self.size), |size| Some(size * 0.96));
        let fits = |style: &Self| {
            let mut words = text.split_whitespace();
            words.all(|word| style.width(word) <= room.x)
                && style.wrap(text, room.x).len() <= lines_in(*style)
        };
        let mut styles = sizes
            .take_while(|&size| size > least)
            .map(|size| self.sized(size));
        let style = styles.find(fits).unwrap_or(self.sized(least));
        (style, style.abridged(text, room.x, lines_in(style)))
    }
}
