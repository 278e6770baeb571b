//! A paragraph that begins with a few words in bold.

use super::sheet::Sheet;
use super::style::INK;
use super::typeface::Type;
use crate::engine::Term;
use crate::geometry::DVec2;

pub struct Passage {
    style: Type,
    /// The lines of the bold words. The text runs on from the last of them.
    lead: Vec<String>,
    indent: f64,
    text: Vec<String>,
}

impl Passage {
    pub fn new(term: &Term, size: f64, width: f64) -> Self {
        let style = Type::plain(size).inked(INK);
        let bold = Type::bold(size);
        let lead = bold.wrap(&term.word, width);
        let last = lead.last().filter(|line| !line.is_empty());
        let indent = last.map_or(0.0, |line| bold.width(line) + 0.55 * size);
        Self {
            style,
            text: style.wrap_after(indent, &term.meaning, width),
            lead,
            indent,
        }
    }

    pub fn height(&self) -> f64 {
        (self.lead.len() + self.text.len() - 1) as f64 * self.style.leading()
    }

    pub fn draw(&self, sheet: &mut Sheet, corner: DVec2) {
        let bold = Type {
            bold: true,
            ..self.style
        };
        let leading = self.style.leading();
        let shared = corner + DVec2::Y * (sheet.paragraph(corner, &self.lead, bold) - leading);
        let (first, rest) = self.text.split_at(1);
        sheet.paragraph(shared + DVec2::X * self.indent, first, self.style);
        sheet.paragraph(shared + DVec2::Y * leading, rest, self.style);
    }
}
