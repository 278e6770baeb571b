//! Dice in words, so that every game's log tells of a roll in the same way.

/// The faces of a roll, as in "3, 1, 4".
pub fn list(faces: &[u8]) -> String {
    let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
    faces.join(", ")
}

/// What a roll needed and what came up, as in "needs 4+ to hit, and rolls 3, 1, 4".
pub fn attempt(needs: u8, purpose: &str, faces: &[u8]) -> String {
    format!("needs {needs}+ to {purpose}, and rolls {}", list(faces))
}

/// How many of a roll's dice saved a hit, as in "1 of 2 hits saved".
pub fn saved(needs: u8, faces: &[u8]) -> String {
    let saves = faces.iter().filter(|&&face| face >= needs).count();
    match (saves, faces.len()) {
        (0, 1) => "the hit is not saved".into(),
        (1, 1) => "the hit is saved".into(),
        (0, _) => "no hit is saved".into(),
        (saves, hits) => format!("{saves} of {hits} hits saved"),
    }
}
