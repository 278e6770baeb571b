//! A row of headings: which column is where, and which columns belong to one weapon.

use std::cmp::Reverse;

use super::column::{Column, NAME, Part, Presence};
use super::lengths::Measure;
use super::report::{Place, Report};
use super::values::letters;
use crate::content::nearest_name;
use crate::content::table::Row;

/// Fewer known headings than this do not make a row of headings.
const LEAST_KNOWN: usize = 3;
/// A longer cell is prose.
const LONGEST_HEADING: usize = 80;

/// Besides numbers, the words that tell one weapon's columns from another's.
const LABELS: [&str; 11] = [
    "first",
    "second",
    "third",
    "fourth",
    "primary",
    "secondary",
    "tertiary",
    "main",
    "other",
    "melee",
    "ranged",
];
/// Labels that count only after a column's name, since "A" is a heading by itself.
const LETTER_LABELS: [&str; 6] = ["a", "b", "c", "i", "ii", "iii"];

/// A known column, and where a sheet has it.
#[derive(Clone, Debug)]
pub struct Heading {
    pub column: Column,
    pub index: usize,
    /// The unit that the heading names, as in "Move (cm)".
    pub measure: Option<Measure>,
    /// The 2 of "Weapon 2", or nothing.
    label: String,
    /// Whatever else the heading has in brackets.
    aside: String,
}

/// The columns of the card itself, or of one of its parts.
#[derive(Debug)]
pub struct Group {
    pub part: Option<Part>,
    pub headings: Vec<Heading>,
}

/// A row of headings, sorted into those of the card itself and those of each part.
pub struct Header<'a> {
    pub row: &'a Row,
    pub own: Group,
    pub parts: Vec<Group>,
}

impl Heading {
    fn read(text: &str, index: usize, columns: &[Column]) -> Option<Self> {
        if text.len() > LONGEST_HEADING {
            return None;
        }
        let mut measure = text.contains(['"', '”', '″']).then_some(Measure::Inches);
        if let Some(column) = called(&letters(text), columns) {
            return Some(Self {
                column,
                index,
                measure,
                label: String::new(),
                aside: String::new(),
            });
        }

        let mut name = String::new();
        let mut label = String::new();
        let mut aside = String::new();
        for Word { text, in_brackets } in words(text) {
            let is_label = text.starts_with(|letter: char| letter.is_ascii_digit())
                || LABELS.contains(&text.as_str())
                || (!name.is_empty() && LETTER_LABELS.contains(&text.as_str()));
            if let Some(named) = Measure::named(&text) {
                measure = Some(named);
            } else if is_label {
                label += &text;
            } else if in_brackets {
                aside += &text;
            } else {
                name += &text;
            }
        }

        if let Some(column) = called(&name, columns) {
            let has_a_use_for_its_label =
                label.is_empty() || column.part.is_some() || !aside.is_empty();
            return has_a_use_for_its_label.then_some(Self {
                column,
                index,
                measure,
                label,
                aside,
            });
        }
        // A unit may be joined to the name, as in "MoveCm".
        Measure::WORDS.iter().find_map(|&(measure, word)| {
            let column =
                called(name.strip_suffix(word)?, columns).filter(|column| column.is_length())?;
            Some(Self {
                column,
                index,
                measure: Some(measure),
                label: label.clone(),
                aside: aside.clone(),
            })
        })
    }

    fn fault(&self) -> Option<String> {
        if self.column.is_length() && !self.aside.is_empty() {
            Some(format!(
                "`{}` is no unit of length; use in, cm or mm",
                self.aside
            ))
        } else if !self.column.is_length() && self.measure.is_some() {
            Some(format!(
                "{} is not a length in this game, so it takes no unit",
                self.column.heading
            ))
        } else {
            None
        }
    }
}

/// The column that a heading's letters name, with or without the name of its part before them.
fn called(typed: &str, columns: &[Column]) -> Option<Column> {
    let after_its_part = |column: &&Column| {
        column
            .part
            .and_then(|part| typed.strip_prefix(part.name))
            .is_some_and(|rest| rest.len() > 1 && column.is_called(rest))
    };
    columns
        .iter()
        .find(|column| column.is_called(typed))
        .or_else(|| columns.iter().find(after_its_part))
        .copied()
}

struct Word {
    text: String,
    in_brackets: bool,
}

/// Splits a heading into words, in lower case. A number starts a word, so "Weapon2" is two words
/// and "2nd" is one.
fn words(heading: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut in_brackets = false;
    let mut previous = ' ';
    for letter in heading.to_lowercase().chars() {
        let continues =
            previous.is_alphanumeric() && (previous.is_numeric() || !letter.is_numeric());
        match (letter, words.last_mut()) {
            ('(' | '[', _) => in_brackets = true,
            (')' | ']', _) => in_brackets = false,
            _ if !letter.is_alphanumeric() => {}
            (_, Some(word)) if continues => word.text.push(letter),
            _ => words.push(Word {
                text: letter.into(),
                in_brackets,
            }),
        }
        previous = letter;
    }
    words
}

fn headings(row: &Row, columns: &[Column]) -> Vec<Heading> {
    row.cells
        .iter()
        .filter_map(|(&index, cell)| Heading::read(&cell.text, index, columns))
        .collect()
}

/// Scores how well a row suits these columns: the number that it has, less the needed ones that it
/// lacks. Returns `None` if it is not a row of headings.
pub fn fit(row: &Row, columns: &[Column]) -> Option<isize> {
    let found = headings(row, columns);
    let (known, lacking): (Vec<&Column>, Vec<&Column>) = columns
        .iter()
        .partition(|&&column| found.iter().any(|heading| heading.column == column));
    let needed = lacking
        .iter()
        .filter(|column| column.presence == Presence::Needed)
        .count();
    (known.len() >= LEAST_KNOWN).then_some(known.len() as isize - needed as isize)
}

/// Whether a row among cards repeats the headings, or starts a table with others.
pub fn starts_a_table(row: &Row, columns: &[Column]) -> bool {
    let is_a_number = |text: &str| text.parse::<f64>().is_ok();
    if row.cells.len() < LEAST_KNOWN || row.cells.values().any(|cell| is_a_number(&cell.text)) {
        return false;
    }
    let found = headings(row, columns);
    let mostly_known = found.len() >= LEAST_KNOWN && 2 * found.len() > row.cells.len();
    mostly_known && found.iter().any(|heading| heading.column == NAME)
}

impl Group {
    pub fn find(&self, column: Column) -> Option<&Heading> {
        self.headings
            .iter()
            .find(|heading| heading.column == column)
    }

    fn add(&mut self, heading: Heading, row: &Row, place: Place, report: &Report) {
        if self.find(heading.column).is_some() {
            let cause = format!(
                "`{}` is a second column for {}",
                row.cells[&heading.index].text, heading.column.heading
            );
            report.fault(place.column(heading.index), cause);
        } else {
            self.headings.push(heading);
        }
    }
}

impl<'a> Header<'a> {
    pub fn read(row: &'a Row, columns: &[Column], place: Place, report: &Report) -> Self {
        let found = headings(row, columns);
        for heading in &found {
            if let Some(cause) = heading.fault() {
                report.fault(place.column(heading.index), cause);
            }
        }

        let mut own = Group {
            part: None,
            headings: Vec::new(),
        };
        for heading in found.iter().filter(|heading| heading.column.part.is_none()) {
            own.add(heading.clone(), row, place, report);
        }

        let mut parts: Vec<Group> = Vec::new();
        for part in columns.iter().filter_map(|column| column.part) {
            if parts.iter().any(|group| group.part == Some(part)) {
                continue;
            }
            let of_part: Vec<&Heading> = found
                .iter()
                .filter(|heading| heading.column.part == Some(part))
                .collect();
            let anchors = anchors(&of_part, part);
            let mut groups: Vec<Group> = anchors
                .iter()
                .map(|_| Group {
                    part: Some(part),
                    headings: Vec::new(),
                })
                .collect();
            for &heading in &of_part {
                let group = &mut groups[group_of(heading, &of_part, &anchors)];
                group.add(heading.clone(), row, place, report);
            }
            parts.extend(groups);
        }
        Self { row, own, parts }
    }

    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.own
            .headings
            .iter()
            .chain(self.parts.iter().flat_map(|group| &group.headings))
    }

    pub fn headings_mut(&mut self) -> impl Iterator<Item = &mut Heading> {
        self.own
            .headings
            .iter_mut()
            .chain(self.parts.iter_mut().flat_map(|group| &mut group.headings))
    }

    pub fn has(&self, column: Column) -> bool {
        self.headings().any(|heading| heading.column == column)
    }

    /// Reports each column that is unknown, and each that is needed and missing.
    pub fn check(&self, columns: &[Column], place: Place, report: &Report) {
        let mut lacking: Vec<Column> = columns
            .iter()
            .copied()
            .filter(|&column| !self.has(column))
            .collect();
        for (&index, cell) in &self.row.cells {
            if self.headings().any(|heading| heading.index == index) {
                continue;
            }
            let typed = &cell.text;
            if let Some(meant) = lacking
                .iter()
                .position(|column| column.is_misspelt_as(typed))
            {
                let meant = lacking.remove(meant).heading;
                let cause = format!(
                    "is `{typed}` meant to be `{meant}`? If not, give it a heading less like that"
                );
                report.fault_once(missing_topic(meant), place.column(index), cause);
            } else {
                let names: Vec<&str> = columns.iter().map(|column| column.heading).collect();
                let nearest = nearest_name(typed, &names).unwrap_or_default();
                let place = place.column(index);
                report
                    .warn(format!("{place}: the column `{typed}` is unknown and left out; the nearest is `{nearest}`"));
            }
        }

        for column in lacking
            .iter()
            .filter(|column| column.presence == Presence::Needed)
        {
            let cause = format!("there is no column for {}", column.heading);
            report.fault_once(missing_topic(column.heading), place, cause);
        }
    }
}

/// The topic under which a missing column is reported once, however many rows need it.
pub fn missing_topic(heading: &str) -> String {
    format!("no column for {heading}")
}

/// One heading for each of a part's groups: those of the column that is repeated most.
fn anchors<'a>(headings: &[&'a Heading], part: Part) -> Vec<&'a Heading> {
    let like = |column: Column| {
        headings
            .iter()
            .copied()
            .filter(move |heading| heading.column == column)
    };
    let Some(commonest) = headings
        .iter()
        .min_by_key(|heading| Reverse(like(heading.column).count()))
    else {
        return Vec::new();
    };
    like(commonest.column)
        .take(if part.side_by_side { usize::MAX } else { 1 })
        .collect()
}

/// A heading goes with the anchor that has its label. Failing that, the second Range goes with the
/// second Weapon, and a column that only some groups have goes with the anchor before it.
fn group_of(heading: &Heading, headings: &[&Heading], anchors: &[&Heading]) -> usize {
    let like: Vec<&Heading> = headings
        .iter()
        .copied()
        .filter(|other| other.column == heading.column)
        .collect();
    let shares_label = |other: &&Heading| other.label == heading.label;
    let label_is_unique = [&like[..], anchors]
        .iter()
        .all(|all| all.iter().copied().filter(shares_label).count() == 1);
    let group = if label_is_unique {
        anchors.iter().position(shares_label)
    } else if like.len() == anchors.len() {
        like.iter().position(|other| other.index == heading.index)
    } else {
        anchors
            .iter()
            .rposition(|anchor| anchor.index <= heading.index)
    };
    group.unwrap_or(0)
}
