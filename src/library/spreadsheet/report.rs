//! The faults and warnings of a sheet, each with its place.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;

use crate::content::Problem;
use crate::geometry::column_letters;

/// The most faults, and the most warnings, that are listed. A longer list has one cause, and would
/// hide it.
const MOST_LISTED: usize = 40;

/// A row of a worksheet.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// The worksheet's name, which is given only if the workbook has several.
    pub worksheet: Option<&'a str>,
    pub row: usize,
}

impl Place<'_> {
    pub fn column(self, index: usize) -> String {
        format!("{self}, column {}", column_letters(index))
    }

    pub fn cell(self, index: usize, heading: &str) -> String {
        format!("{} ({heading})", self.column(index))
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.worksheet {
            Some(name) => write!(f, "worksheet `{name}`, row {}", self.row),
            None => write!(f, "row {}", self.row),
        }
    }
}

/// Collects a sheet's faults and warnings. Everything that reads a cell shares one.
#[derive(Default)]
pub struct Report(RefCell<Findings>);

#[derive(Default)]
struct Findings {
    faults: Vec<String>,
    /// Counts every fault, including those that are not listed because they repeat another.
    fault_count: usize,
    /// The topics that [`Report::fault_once`] has listed.
    topics: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Report {
    pub fn fault(&self, place: impl Display, cause: impl Display) {
        let mut findings = self.0.borrow_mut();
        findings.fault_count += 1;
        findings.faults.push(format!("{place}: {cause}"));
    }

    /// Reports a fault that one change mends in every row. Only the first with this topic is
    /// listed.
    pub fn fault_once(&self, topic: String, place: impl Display, cause: impl Display) {
        if self.0.borrow_mut().topics.insert(topic) {
            self.fault(place, cause);
        } else {
            self.0.borrow_mut().fault_count += 1;
        }
    }

    pub fn warn(&self, warning: String) {
        self.0.borrow_mut().warnings.push(warning);
    }

    pub fn fault_count(&self) -> usize {
        self.0.borrow().fault_count
    }

    /// The warnings, or else all the faults as one problem.
    pub fn finish(self, file: &str) -> Result<Vec<Problem>, Problem> {
        let Findings {
            faults, warnings, ..
        } = self.0.into_inner();
        if faults.is_empty() {
            return Ok(shortened(warnings)
                .into_iter()
                .map(|warning| Problem::in_file(file, warning))
                .collect());
        }
        let these = if faults.len() == 1 {
            "this fault"
        } else {
            "these faults"
        };
        let list = shortened(faults).join("\n");
        let cause = format!("nothing is imported, because of {these}:\n{list}");
        Err(Problem::in_file(file, cause))
    }
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LISTED {
        let more = lines.len() - MOST_LISTED;
        lines.truncate(MOST_LISTED);
        lines.push(format!("and {more} more"));
    }
    lines
}
