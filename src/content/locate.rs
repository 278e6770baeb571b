//! Finds where a value stands in RON text, which serde forgets once it has read it.

use super::Key;

/// The words, strings and punctuation of RON text with their offsets, less comments and attributes.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[offset..].trim_start();
            let start = text.len() - rest.len();
            let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
            let in_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
            let (length, skipped) = match rest.chars().next()? {
                '/' if rest.starts_with("//") => (through("\n"), true),
                '/' if rest.starts_with("/*") => (through("*/"), true),
                '#' if rest.starts_with("#![") => (through("]"), true),
                '"' => (string_length(rest), false),
                first if in_word(first) => (rest.find(|c| !in_word(c)).unwrap_or(rest.len()), false),
                other => (other.len_utf8(), false),
            };
            offset = start + length;
            if !skipped {
                return Some((start, &rest[..length]));
            }
        }
    })
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let close = text.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    close.map_or(text.len(), |at| at + 2)
}

/// The offset of the value at the end of `path`, or else `Err` with that of the deepest one found.
pub fn locate(text: &str, path: &[Key]) -> Result<usize, usize> {
    let mut tokens = tokens(text).peekable();
    let mut found = tokens.peek().map_or(0, |token| token.0);
    for &key in path {
        tokens.find(|token| matches!(token.1, "(" | "[")).ok_or(found)?;
        let (mut depth, mut item) = (0_usize, 0);
        while key != Key::Item(item) {
            match tokens.next().ok_or(found)?.1 {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1).ok_or(found)?,
                "," if depth == 0 => item += 1,
                word if depth == 0
                    && matches!(key, Key::Field(field) if field == word)
                    && tokens.next_if(|token| token.1 == ":").is_some() =>
                {
                    break;
                }
                _ => {}
            }
        }
        found = tokens.peek().ok_or(found)?.0;
    }
    Ok(found)
}
