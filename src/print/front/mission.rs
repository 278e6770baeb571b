//! The mission, in columns along the foot of the front.

use crate::engine::Briefing;
use crate::geometry::DVec2;
use crate::print::area::Area;
use crate::print::passage::Passage;
use crate::print::sheet::Sheet;
use crate::print::style::{HEADING, heading};

const COLUMNS: usize = 3;
const GUTTER: f64 = 5.0;
/// The space above the heading, and after each rule.
const GAP: f64 = 1.4;
/// The type is made smaller for a mission that would be taller than this.
const TALLEST: f64 = 45.0;

pub struct Mission<'a> {
    title: &'a str,
    column_width: f64,
    columns: Vec<Vec<Passage>>,
}

impl<'a> Mission<'a> {
    pub fn new(briefing: &'a Briefing, width: f64) -> Self {
        let column_width = (width + GUTTER) / COLUMNS as f64 - GUTTER;
        let set_in = |size: f64| {
            let rules = briefing.rules.iter();
            let passages = rules.map(|rule| Passage::new(rule, size, column_width));
            Self {
                title: &briefing.title,
                column_width,
                columns: balanced(passages.collect()),
            }
        };
        let mut tries = [2.75, 2.5, 2.25].into_iter().map(set_in);
        let fitting = tries.find(|mission| mission.height() <= TALLEST);
        fitting.unwrap_or_else(|| set_in(2.0))
    }

    pub fn height(&self) -> f64 {
        let heights = self.columns.iter().map(|column| height_of(column));
        let tallest = heights.reduce(f64::max);
        tallest.map_or(0.0, |tallest| HEADING + tallest + GAP)
    }

    pub fn draw(&self, sheet: &mut Sheet, mut area: Area) {
        if self.columns.is_empty() {
            return;
        }
        area.take_top(2.0 * GAP);
        heading(sheet, &mut area, &format!("Mission: {}", self.title), "");
        for column in &self.columns {
            let mut corner = area.take_left(self.column_width + GUTTER).low;
            for passage in column {
                passage.draw(sheet, corner);
                corner += DVec2::Y * (passage.height() + GAP);
            }
        }
    }
}

fn height_of(passages: &[Passage]) -> f64 {
    passages.iter().map(|passage| passage.height() + GAP).sum()
}

/// Deals passages into columns in their order, so that the tallest is as short as it can be.
fn balanced(passages: Vec<Passage>) -> Vec<Vec<Passage>> {
    let lengths_within = |limit: f64| {
        let mut lengths = Vec::new();
        let mut rest = &passages[..];
        while !rest.is_empty() {
            let more = (2..=rest.len()).take_while(|&length| height_of(&rest[..length]) <= limit);
            let length = more.last().unwrap_or(1);
            lengths.push(length);
            rest = &rest[length..];
        }
        lengths
    };
    let mut tries = (0..).map(|limit| lengths_within(f64::from(limit)));
    let lengths = tries.find(|lengths| lengths.len() <= COLUMNS);
    let mut passages = passages.into_iter();
    let column = |length| passages.by_ref().take(length).collect();
    lengths.into_iter().flatten().map(column).collect()
}
