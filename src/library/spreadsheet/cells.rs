//! One card's cells, as a rule set reads them. Each fault goes to the report with its row and
//! column.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::column::{BASE, Column, FIGURE, NAME, Part};
use super::header::{Group, Heading, missing_topic};
use super::layout::{CardBlock, Table};
use super::lengths::LengthFault;
use super::report::Report;
use super::values::{choice, is_dashes, items, letters, means_nothing, whole_number, yes_or_no};
use crate::content::Fault;
use crate::content::table::{Cell, Row};
use crate::engine::Figure;
use crate::geometry::{Base, Length, LengthUnit, TypedBase};

/// All the cells of one card.
pub struct CardCells<'a> {
    /// The cells about the whole card.
    pub own: Cells<'a>,
    /// The cells of each part, row by row and from left to right.
    parts: Vec<Cells<'a>>,
}

/// The cells in one row of the card itself, or of one of its parts.
pub struct Cells<'a> {
    table: &'a Table<'a>,
    row: &'a Row,
    group: &'a Group,
    report: &'a Report,
    /// The columns that the rule set has asked for. Anything in another would be lost.
    asked: RefCell<BTreeSet<usize>>,
}

impl<'a> CardCells<'a> {
    pub(super) fn new(table: &'a Table<'a>, block: &CardBlock<'a>, report: &'a Report) -> Self {
        let cells = |row, group| Cells {
            table,
            row,
            group,
            report,
            asked: RefCell::default(),
        };
        let mut parts: Vec<Cells> = Vec::new();
        for &row in [block.first].iter().chain(&block.more) {
            let is_first = row.number == block.first.number;
            // A row that repeats the name has been copied down, with whatever parts it does not
            // change.
            let is_a_copy = !is_first && table.own_text(row, NAME).is_some();
            for group in &table.header.parts {
                let part = cells(row, group);
                let is_filled = part.filled().any(|(_, cell)| is_first || !cell.merged);
                if !is_filled {
                    continue;
                }
                let mut recent = parts.iter().rev().take(100);
                let is_repeated = is_a_copy && recent.any(|earlier| earlier.is_like(&part));
                if !is_repeated {
                    parts.push(part);
                }
            }
        }
        Self {
            own: cells(block.first, &table.header.own),
            parts,
        }
    }

    pub fn parts(&self, part: Part) -> impl Iterator<Item = &Cells<'a>> {
        self.parts
            .iter()
            .filter(move |cells| cells.group.part == Some(part))
    }

    /// Reports each cell that says something for which the card has no place.
    pub(super) fn check_all_were_read(&self) {
        for cells in [&self.own].into_iter().chain(&self.parts) {
            for (heading, cell) in cells.filled() {
                if !cells.asked.borrow().contains(&heading.index)
                    && yes_or_no(&cell.text) != Ok(false)
                {
                    let cause = format!(
                        "this kind of card has no use for `{}`; leave the cell empty",
                        cell.text
                    );
                    cells.fault(heading.column, cause);
                }
            }
        }
    }
}

impl<'a> Cells<'a> {
    fn filled(&self) -> impl Iterator<Item = (&'a Heading, &'a Cell)> {
        let cells = self
            .group
            .headings
            .iter()
            .filter_map(|heading| Some((heading, self.row.cells.get(&heading.index)?)));
        cells.filter(|(_, cell)| !means_nothing(&cell.text))
    }

    fn is_like(&self, other: &Self) -> bool {
        let contents = |(heading, cell): (&'a Heading, &'a Cell)| (heading.index, &cell.text);
        self.filled().map(contents).eq(other.filled().map(contents))
    }

    fn cell(&self, column: Column) -> Option<&'a Cell> {
        let index = self.group.find(column)?.index;
        self.asked.borrow_mut().insert(index);
        self.row.cells.get(&index)
    }

    /// Whether the cell says anything. A dash or "none" does not.
    pub fn has(&self, column: Column) -> bool {
        self.cell(column)
            .is_some_and(|cell| !means_nothing(&cell.text))
    }

    /// Whether the cell has a dash or "none", and is not simply empty.
    pub fn says_none(&self, column: Column) -> bool {
        self.cell(column)
            .is_some_and(|cell| means_nothing(&cell.text))
    }

    /// Whether the cell has a word in place of a range.
    pub fn says_melee(&self, column: Column) -> bool {
        let words = ["melee", "cc", "closecombat", "handtohand"];
        self.cell(column)
            .is_some_and(|cell| words.contains(&letters(&cell.text).as_str()))
    }

    pub fn fault(&self, column: Column, cause: impl Display) {
        let place = self.table.place(self.row);
        match self.group.find(column) {
            Some(heading) => self
                .report
                .fault(place.cell(heading.index, column.heading), cause),
            None if self.table.header.has(column) => {
                let part = column.part.map_or("card", |part| part.name);
                let cause = format!(
                    "each {part} in it needs a column of its own for {}",
                    column.heading
                );
                self.report
                    .fault_once(missing_topic(column.heading), place, cause);
            }
            None => {
                let cause = format!("it needs a column for {}", column.heading);
                self.report
                    .fault_once(missing_topic(column.heading), place, cause);
            }
        }
    }

    /// Blames a column for what a check of the rules finds, unless a cell has failed since the
    /// count of faults was `faults_before`.
    pub fn check(&self, column: Column, faults_before: usize, check: Result<(), Fault>) {
        if let Err(fault) = check
            && self.fault_count() == faults_before
        {
            self.fault(column, fault.cause);
        }
    }

    pub fn fault_count(&self) -> usize {
        self.report.fault_count()
    }

    /// Reports the cell if it says nothing.
    pub fn require(&self, column: Column, cause: &str) {
        if !self.has(column) {
            self.fault(column, cause);
        }
    }

    /// A name or other free text, for which "None" is as good a word as any.
    pub fn text(&self, column: Column) -> Option<&'a str> {
        let cell = self.cell(column).filter(|cell| !is_dashes(&cell.text))?;
        if let Some(flaw) = &cell.flaw {
            self.fault(column, flaw);
        }
        Some(&cell.text)
    }

    /// Reads a cell with `parse`, and reports any fault. Returns `None` for a cell that is at fault
    /// or says nothing.
    pub fn parsed<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&'a str) -> Result<T, String>,
    ) -> Option<T> {
        let cell = self
            .cell(column)
            .filter(|cell| !means_nothing(&cell.text))?;
        let parsed = match &cell.flaw {
            Some(flaw) => Err(flaw.clone()),
            None => parse(&cell.text),
        };
        parsed.map_err(|cause| self.fault(column, cause)).ok()
    }

    pub fn list<T>(
        &self,
        column: Column,
        parse: impl FnMut(&'a str) -> Result<T, String>,
    ) -> Vec<T> {
        self.parsed(column, |text| items(text).into_iter().map(parse).collect())
            .unwrap_or_default()
    }

    pub fn choice<T: Copy>(&self, column: Column, choices: &[(T, &str)]) -> Option<T> {
        self.parsed(column, |text| choice(text, choices))
    }

    pub fn is_ticked(&self, column: Column) -> bool {
        self.parsed(column, yes_or_no).unwrap_or(false)
    }

    pub fn optional_number<T>(&self, column: Column, range: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.parsed(column, |text| whole_number(text, column.endings, range))
    }

    /// Reads a number that must be there. A cell that is at fault gives the least of the range.
    pub fn number<T>(&self, column: Column, range: RangeInclusive<T>) -> T
    where
        T: TryFrom<i64> + PartialOrd + Display + Copy,
    {
        let least = *range.start();
        self.require(column, "it needs a number");
        self.optional_number(column, range).unwrap_or(least)
    }

    pub fn length(&self, column: Column, range: RangeInclusive<Length>) -> Option<Length> {
        self.measure(column, self.parsed(column, Ok)?, &range)
    }

    /// Reads a length that is in this column, and reports any fault.
    fn measure(
        &self,
        column: Column,
        text: &str,
        range: &RangeInclusive<Length>,
    ) -> Option<Length> {
        let heading = self.group.find(column)?;
        match self.table.units.read(text, heading, range) {
            Ok(length) => return Some(length),
            Err(LengthFault::Wrong(cause)) => self.fault(column, cause),
            Err(LengthFault::InDoubt(cause)) => {
                let topic = self
                    .table
                    .place(self.table.header.row)
                    .column(heading.index);
                let place = self
                    .table
                    .place(self.row)
                    .cell(heading.index, column.heading);
                self.report.fault_once(topic, place, cause);
            }
        }
        None
    }

    /// A length within a phrase in this column.
    pub fn length_in(
        &self,
        column: Column,
        text: &str,
        range: RangeInclusive<Length>,
    ) -> Result<Length, String> {
        let heading = self.group.find(column).ok_or("there is no such column")?;
        self.table
            .units
            .read(text, heading, &range)
            .map_err(|fault| match fault {
                LengthFault::Wrong(cause) | LengthFault::InDoubt(cause) => cause,
            })
    }

    /// A distance that the game counts in whole inches or whole centimetres.
    pub fn whole_length(
        &self,
        column: Column,
        unit: LengthUnit,
        range: RangeInclusive<u8>,
    ) -> Option<u8> {
        let [least, most] = [range.start(), range.end()].map(|&limit| unit.length(limit.into()));
        let length = self.length(column, least..=most)?;
        let number = unit.number(length);
        if number.fract() != 0.0 {
            self.fault(
                column,
                format!(
                    "it comes to {}, and must be a whole number",
                    unit.show_to(length, 3)
                ),
            );
        }
        Some(number as u8)
    }

    /// Reads a base of any shape. Returns `None` for an empty cell, which stands for the usual
    /// base.
    pub fn base(&self, range: RangeInclusive<Length>) -> Option<Base> {
        if self.says_none(BASE) || self.cell(BASE)?.text.trim() == "0" {
            return Some(Base::Absent(None));
        }
        let mut typed = self.parsed(BASE, TypedBase::read)?;
        if self.group.find(BASE)?.measure.is_none() {
            typed = typed.with_large_pair_in_millimetres();
        }
        let sizes = typed
            .sizes
            .iter()
            .map(|size| self.measure(BASE, size, &range));
        Some(typed.measuring(&sizes.collect::<Option<Vec<Length>>>()?))
    }

    /// Reads a base's diameter, for a game that has only round bases.
    pub fn round_base(&self, range: RangeInclusive<Length>) -> Option<Length> {
        let diameter = self.base(range)?.only_round();
        diameter.map_err(|cause| self.fault(BASE, cause)).ok()
    }

    pub fn figure(&self) -> Option<Figure> {
        self.parsed(FIGURE, super::figure::read)
    }
}
