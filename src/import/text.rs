//! What the text formats of meshes have in common: lines, and points written as three numbers.

use parry3d::glamx::Vec3;

/// Each line with its number, counted from 1, whether lines end in LF, CR LF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines)
}

/// A line's first word and the rest of it, both without the space round them.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// The point that the next three words spell, if all three are finite numbers.
pub fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Vec3> {
    let x = number(words.next()?)?;
    let y = number(words.next()?)?;
    let z = number(words.next()?)?;
    Some(Vec3::new(x, y, z))
}

/// Some exporters write a decimal comma, when that is the custom where they run.
pub fn number(word: &str) -> Option<f32> {
    let number: f32 = word
        .parse()
        .or_else(|_| word.replace(',', ".").parse())
        .ok()?;
    number.is_finite().then_some(number)
}
