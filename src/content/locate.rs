//! Finds where a value stands in RON text, which serde forgets once it has read it. This only
//! points at lines: what a file means is for the RON parser alone to say.

use super::Key;

/// The words, strings and punctuation of RON text with their offsets, less comments and attributes.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut all = tokens_and_comments(text).filter(|(_, token)| !is_comment(token));
    std::iter::from_fn(move || {
        loop {
            let (offset, token) = all.next()?;
            if token != "#" {
                return Some((offset, token));
            }
            all.find(|(_, token)| *token == "]");
        }
    })
}

pub fn has_comments(text: &str) -> bool {
    tokens_and_comments(text).any(|(_, token)| is_comment(token))
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

fn tokens_and_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let offset = text.len() - rest.len();
        let (token, after) = rest.split_at(token_length(rest)?);
        rest = after;
        Some((offset, token))
    })
}

/// The length of the first token. A string or comment that is never closed runs to the end of the
/// text.
fn token_length(text: &str) -> Option<usize> {
    let in_word = |character: char| character.is_alphanumeric() || "_.+-".contains(character);
    let length = match text.chars().next()? {
        '/' if text.starts_with("//") => text.find('\n'),
        '/' if text.starts_with("/*") => block_comment_length(text),
        quote @ ('"' | '\'') => quoted_length(text, quote),
        first if in_word(first) => {
            let word = text
                .find(|character| !in_word(character))
                .unwrap_or(text.len());
            if matches!(&text[..word], "r" | "br") {
                raw_length(text, word)
            } else {
                Some(word)
            }
        }
        other => Some(other.len_utf8()),
    };
    Some(length.unwrap_or(text.len()))
}

/// The length of the block comment that starts the text. Block comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut length = 0;
    loop {
        match text.as_bytes().get(length..length + 2)? {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return Some(length + 2),
            b"*/" => depth -= 1,
            _ => {
                length += 1;
                continue;
            }
        }
        length += 2;
    }
}

/// The length of the string or character literal that starts the text.
fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (offset, character) if character == quote => return Some(offset + 1),
            (_, '\\') => {
                characters.next();
            }
            _ => {}
        }
    }
}

/// The length of a raw string such as `r#"6" Mesa"#`, or else of the `r#` that marks a raw name.
fn raw_length(text: &str, prefix: usize) -> Option<usize> {
    let after_hashes = text[prefix..].trim_start_matches('#');
    let opening = text.len() - after_hashes.len();
    let Some(contents) = after_hashes.strip_prefix('"') else {
        return Some(opening);
    };
    let closing = format!("\"{}", &text[prefix..opening]);
    Some(opening + 1 + contents.find(&closing)? + closing.len())
}

/// The offset of the value at the end of `path`, or else `Err` with that of the deepest one found.
pub fn locate(text: &str, path: &[Key]) -> Result<usize, usize> {
    let mut tokens = tokens(text).peekable();
    let mut found = tokens.peek().map_or(0, |&(offset, _)| offset);
    for &key in path {
        tokens
            .find(|&(_, token)| matches!(token, "(" | "["))
            .ok_or(found)?;
        let mut depth = 0_usize;
        let mut item = 0;
        while key != Key::Item(item) {
            let (_, token) = tokens.next().ok_or(found)?;
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.checked_sub(1).ok_or(found)?,
                "," if depth == 0 => item += 1,
                word if depth == 0
                    && matches!(key, Key::Field(field) if field == word)
                    && tokens.next_if(|&(_, next)| next == ":").is_some() =>
                {
                    break;
                }
                _ => {}
            }
        }
        let &(offset, _) = tokens.peek().ok_or(found)?;
        found = offset;
    }
    Ok(found)
}
