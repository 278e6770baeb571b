//! Our own fonts, and the system's for the letters that ours lack.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

pub(super) static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(notosans::REGULAR_TTF.to_vec());
    fonts.load_font_data(notosans::BOLD_TTF.to_vec());
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// Every font, those that look most like ours first.
static BY_LIKENESS: LazyLock<Vec<&'static FaceInfo>> = LazyLock::new(|| {
    let mut faces: Vec<&FaceInfo> = FONTS.faces().collect();
    faces.sort_by_cached_key(|face| {
        let name = &face.post_script_name;
        let is_sans = ["Sans", "UI", "Gothic", "Hei"]
            .iter()
            .any(|word| name.contains(word));
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            face.monospaced || name.contains("Mono"),
            !is_sans,
            face.stretch != Default::default(),
            name.clone(),
        )
    });
    faces
});

/// One face of a font file.
pub struct SystemFont {
    pub name: String,
    pub file: Vec<u8>,
    /// The face's place in the file, which may hold several.
    pub index: u32,
}

/// Letters that no font on this PC has. Each is drawn as a box.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MissingLetters(pub BTreeSet<char>);

impl MissingLetters {
    /// What to tell the user, if any are missing.
    pub fn warning(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| self.to_string())
    }
}

impl fmt::Display for MissingLetters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_LISTED: usize = 6;
        let named = |&letter: &char| format!("{letter} (U+{:04X})", u32::from(letter));
        let listed: Vec<String> = self.0.iter().take(MOST_LISTED).map(named).collect();
        write!(f, "No font on this PC has {}", listed.join(", "))?;
        if self.0.len() > MOST_LISTED {
            write!(f, " or {} more", self.0.len() - MOST_LISTED)?;
        }
        write!(
            f,
            ", so a box stands in its place. Install a font for that script, and start Sandtable again."
        )
    }
}

/// Whether a font draws a letter as an outline. One that has only pictures of it will not do.
pub fn has_letter(file: &[u8], index: u32, letter: char) -> bool {
    let outline = |font: FontRef| {
        let glyph = font.charmap().map(letter)?;
        font.outline_glyphs().get(glyph).map(drop)
    };
    FontRef::from_index(file, index).is_ok_and(|font| outline(font).is_some())
}

/// Fonts that between them have these letters, and the letters that none has.
pub fn fonts_for(mut letters: BTreeSet<char>) -> (Vec<SystemFont>, MissingLetters) {
    let mut found = Vec::new();
    for face in BY_LIKENESS.iter() {
        if letters.is_empty() {
            break;
        }
        FONTS.with_face_data(face.id, |file, index| {
            let wanted = letters.len();
            letters.retain(|&letter| !has_letter(file, index, letter));
            if letters.len() < wanted {
                found.push(SystemFont {
                    name: face.post_script_name.clone(),
                    file: file.to_vec(),
                    index,
                });
            }
        });
    }
    (found, MissingLetters(letters))
}

/// The font for a letter of a printed line that the fonts in `tried` lack. The first of those is the
/// line's own.
///
/// The renderer cannot join two fonts in a line whose letters merge, as Arabic's do. So a font that
/// also has our alphabet comes first, since it can set the whole line.
pub(super) fn fallback(letter: char, tried: &[ID]) -> Option<ID> {
    const ALPHABET: &str = "Aa0(×·’";
    let has_all = |face: &FaceInfo, letters: &str| {
        let has = |file: &[u8], index| letters.chars().all(|it| has_letter(file, index, it));
        FONTS.with_face_data(face.id, has) == Some(true)
    };
    let weight = FONTS.face(*tried.first()?)?.weight;
    let mut untried = BY_LIKENESS.clone();
    untried.retain(|face| !tried.contains(&face.id));
    untried.sort_by_key(|face| face.weight != weight);
    let first_with = |letters: &str| untried.iter().find(|face| has_all(face, letters));
    first_with(&format!("{letter}{ALPHABET}"))
        .or_else(|| first_with(&letter.to_string()))
        .map(|face| face.id)
}
