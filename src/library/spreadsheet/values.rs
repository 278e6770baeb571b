//! What people type into one cell: numbers, choices, lists and short phrases.

use std::fmt::Display;
use std::ops::RangeInclusive;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// The text in lower case, without spaces or punctuation.
pub fn letters(text: &str) -> String {
    text.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a cell has only dashes, which stand for nothing. Colons count too, for the line under
/// the headings of a Markdown table.
pub fn is_dashes(text: &str) -> bool {
    text.chars()
        .all(|letter| matches!(letter, '-' | '–' | '—' | '−' | ':'))
}

pub fn means_nothing(text: &str) -> bool {
    is_dashes(text)
        || ["n/a", "na", "none"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
}

/// The text in lower case, with ordinary digits and signs, and a decimal comma as a point. Refuses
/// a date, and a comma that could mark thousands.
pub fn plain_digits(text: &str) -> Result<String, String> {
    let lower = text.to_lowercase();
    if lower
        .split(['-', ' ', '.', '/'])
        .any(|word| MONTHS.contains(&word))
    {
        return Err(format!(
            "`{text}` is a date, as a spreadsheet makes of `1/2` or `2-3`; write a fraction as a decimal"
        ));
    }
    if may_part_thousands(&lower, ',') {
        return Err(format!(
            "the comma in `{text}` could mark decimals or thousands; use a point, or none"
        ));
    }
    let ordinary = |letter: char| match letter {
        ',' => '.',
        '−' | '–' => '-',
        // East Asian keyboards type the full-width forms of ASCII.
        '！'..='～' => {
            char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')).unwrap_or(letter)
        }
        _ => letter,
    };
    Ok(lower.chars().map(ordinary).collect())
}

fn may_part_thousands(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(before, after)| {
        before != "0" && after.chars().take_while(char::is_ascii_digit).count() == 3
    })
}

/// Reads a whole number within a range. One of `endings` may follow it.
pub fn whole_number<T>(text: &str, endings: &[&str], range: RangeInclusive<T>) -> Result<T, String>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let plain = plain_digits(text)?;
    let digits = endings
        .iter()
        .find_map(|ending| plain.strip_suffix(ending))
        .unwrap_or(&plain)
        .trim();
    if may_part_thousands(digits, '.') {
        return Err(format!(
            "the point in `{text}` could mark decimals or thousands; write it with none"
        ));
    }
    let digits = if may_part_thousands(digits, ' ') {
        digits.replacen(' ', "", 1)
    } else {
        digits.to_owned()
    };
    let number: f64 = digits
        .parse()
        .map_err(|_| format!("`{text}` is not a number"))?;
    match T::try_from(number as i64) {
        Ok(whole) if number.fract() == 0.0 && range.contains(&whole) => Ok(whole),
        _ => Err(format!(
            "it must be a whole number from {} to {}, not `{text}`",
            range.start(),
            range.end()
        )),
    }
}

pub fn choice<T: Copy>(text: &str, choices: &[(T, &str)]) -> Result<T, String> {
    let typed = letters(text);
    match choices.iter().find(|(_, name)| letters(name) == typed) {
        Some(&(chosen, _)) => Ok(chosen),
        None => {
            let names: Vec<&str> = choices.iter().map(|&(_, name)| name).collect();
            Err(format!("`{text}` is none of: {}", names.join(", ")))
        }
    }
}

pub fn yes_or_no(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "x" | "true" | "1" | "✓" | "✔" | "✅" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err(format!("`{text}` is neither yes nor no")),
    }
}

/// The items of a list, parted by semicolons, line ends or commas. A comma between digits marks
/// decimals.
pub fn items(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    for (index, separator) in text.match_indices([';', '\n', ',']) {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let in_a_number =
            text[..index].ends_with(is_digit) && text[index + 1..].starts_with(is_digit);
        if separator != "," || !in_a_number {
            items.push(text[start..index].trim());
            start = index + 1;
        }
    }
    items.push(text[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}

/// A list of names. Commas part them only if no semicolon does, and `\;` is a semicolon within a
/// name.
pub fn names(text: &str) -> Vec<String> {
    // No cell holds a control character.
    const KEPT_SEMICOLON: &str = "\u{1}";
    let text = text.replace("\\;", KEPT_SEMICOLON);
    let separator = if text.contains(';') { ';' } else { ',' };
    let names = text
        .split([separator, '\n'])
        .map(|name| name.trim().replace(KEPT_SEMICOLON, ";"));
    names.filter(|name| !name.is_empty()).collect()
}

pub fn join_names(names: &[String]) -> String {
    let escaped: Vec<String> = names.iter().map(|name| name.replace(';', "\\;")).collect();
    match escaped.as_slice() {
        [only] if only.contains(',') => format!("{only};"),
        _ => escaped.join("; "),
    }
}

/// A few words with amounts among them, such as `Push 2"` or `+1 Defense`.
pub struct Phrase {
    /// All of the phrase's words run together, in lower case.
    pub words: String,
    /// Each amount, with its sign and its unit.
    pub amounts: Vec<String>,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let lower = text.to_lowercase();
        let mut phrase = Self {
            words: String::new(),
            amounts: Vec::new(),
        };
        let mut rest = lower.as_str();
        while let Some(letter) = rest.chars().next() {
            let length = amount_length(rest);
            if length > 0 {
                phrase.amounts.push(rest[..length].to_owned());
            } else if letter.is_alphabetic() {
                phrase.words.push(letter);
            }
            rest = &rest[length.max(letter.len_utf8())..];
        }
        phrase
    }
}

/// The length in bytes of the amount that a text begins with, or 0 if it begins with none.
fn amount_length(text: &str) -> usize {
    const UNITS: [&str; 9] = ["\"", "”", "″", "''", "inches", "inch", "in", "cm", "mm"];
    let unsigned = text
        .strip_prefix(['+', '-', '−', '–'])
        .map_or(text, str::trim_start);
    let from_first_digit = unsigned.strip_prefix('.').unwrap_or(unsigned);
    if !from_first_digit.starts_with(char::is_numeric) {
        return 0;
    }
    let after_digits =
        unsigned.trim_start_matches(|letter: char| letter.is_numeric() || "./,".contains(letter));
    let after_unit = UNITS
        .iter()
        .filter_map(|unit| after_digits.trim_start().strip_prefix(unit))
        .find(|rest| !rest.starts_with(char::is_alphabetic));
    text.len() - after_unit.unwrap_or(after_digits).len()
}
