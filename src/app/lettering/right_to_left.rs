//! Puts the words of Arabic and Hebrew in their order. egui joins and orders the letters of each
//! word, but sets the words from left to right.

use std::ops::Range;
use std::sync::Arc;

use bevy_egui::egui::epaint::text::{Glyph, Row};
use bevy_egui::egui::{self, Context, FullOutput};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::foreign_texts;

pub struct WordOrder;

impl egui::Plugin for WordOrder {
    fn debug_name(&self) -> &'static str {
        "word order"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for clipped in &mut output.shapes {
            foreign_texts(&mut clipped.shape, &mut |text| {
                if text.galley.text().chars().any(runs_leftwards) {
                    for placed in &mut Arc::make_mut(&mut text.galley).rows {
                        reorder(Arc::make_mut(&mut placed.row));
                    }
                }
            });
        }
    }
}

fn runs_leftwards(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// The stretches of a row that move as a whole: each word that runs leftwards, and each other letter.
fn blocks(glyphs: &[Glyph]) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for (place, glyph) in glyphs.iter().enumerate() {
        let goes_on = |block: &Range<usize>| {
            let is_mark = bidi_class(glyph.chr) == BidiClass::NSM;
            is_mark || runs_leftwards(glyph.chr) && runs_leftwards(glyphs[block.start].chr)
        };
        match blocks.last_mut() {
            Some(block) if goes_on(block) => block.end += 1,
            _ => blocks.push(place..place + 1),
        }
    }
    blocks
}

/// The indices of some letters as they stand from left to right, in a line of English.
fn visual_order(letters: impl Iterator<Item = char>) -> Vec<usize> {
    // A bracket cannot be mirrored once it is laid out, so it stays where a Latin letter would.
    let unmirrored = |letter| match letter {
        '(' | ')' | '[' | ']' => 'a',
        _ => letter,
    };
    let text: String = letters.map(unmirrored).collect();
    let line = ParagraphBidiInfo::new(&text, Some(Level::ltr()));
    ParagraphBidiInfo::reorder_visual(&line.reordered_levels_per_char(0..text.len()))
}

fn reorder(row: &mut Row) {
    let Some(first) = row.glyphs.first() else {
        return;
    };
    let mut left = first.pos.x;
    let blocks = blocks(&row.glyphs);
    let letters = blocks.iter().map(|block| row.glyphs[block.start].chr);
    for index in visual_order(letters) {
        let glyphs = &mut row.glyphs[blocks[index].clone()];
        let shift = (left - glyphs[0].pos.x).round();
        for glyph in glyphs {
            left += glyph.advance_width;
            glyph.pos.x += shift;
            if !glyph.uv_rect.is_nothing() {
                let corners = row.visuals.mesh.vertices.iter_mut();
                for corner in corners.skip(glyph.first_vertex as usize).take(4) {
                    corner.pos.x += shift;
                }
            }
        }
    }
}
