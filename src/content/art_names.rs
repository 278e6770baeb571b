//! The names of pictures and miniatures in the text of cards, or of anything that holds cards.

use super::locate::tokens;
use super::{Problem, from_inline_ron};

/// The fields that name a file in the art folder.
const FIELDS: [&str; 2] = ["picture", "miniature"];

/// What may stand between such a field and the name, as in `miniature: (paint: Steel, file: "a")`,
/// is anything but a string. So the name is the first string in the field's value.
pub fn rename_art(
    text: &str,
    mut rename: impl FnMut(&str) -> Result<String, Problem>,
) -> Result<String, Problem> {
    if !FIELDS.iter().any(|field| text.contains(field)) {
        return Ok(text.into());
    }
    let mut renamed = String::with_capacity(text.len());
    let mut copied = 0;
    // How deep in brackets the value of an art field is, while one is being read.
    let mut depth: Option<usize> = None;
    for (offset, token) in tokens(text) {
        match (token, depth) {
            (_, None) if FIELDS.contains(&token.trim_start_matches("r#")) => depth = Some(0),
            (_, None) => {}
            ("(" | "{", Some(open)) => depth = Some(open + 1),
            (")" | "}", Some(open)) => depth = open.checked_sub(1),
            (",", Some(0)) => depth = None,
            _ if token.contains('"') => {
                let name: String = from_inline_ron(token).map_err(Problem::new)?;
                renamed += &text[copied..offset];
                renamed += &format!("{:?}", rename(&name)?);
                copied = offset + token.len();
            }
            _ => {}
        }
    }
    Ok(renamed + &text[copied..])
}
