//! A figure in a cell: `Trooper`, `legs: Tracks, torso: Hull`, or `building: Keep, dye: Moss`.

use super::values::{choice, items, letters};
use crate::content::from_inline_ron;
use crate::engine::Figure;
use crate::engine::figure::{Arm, Dye, Head, Legs, Pack, Parts, Pose, Structure, Torso};

pub fn read(text: &str) -> Result<Figure, String> {
    if !text.contains(':') && !text.starts_with('(') {
        // A marker has no plainer name than the one that a faction file gives it.
        return choice(text, &Figure::MODELS)
            .or_else(|cause| from_inline_ron(text).map_err(|_| cause));
    }
    let mut parts = Parts::default();
    let mut structure = None;
    for item in items(text.trim_matches(['(', ')'])) {
        let (slot, name) = item.split_once(':').unwrap_or((item, ""));
        let name = name.trim();
        match letters(slot).as_str() {
            "legs" => parts.legs = choice(name, Legs::ALL)?,
            "torso" => parts.torso = choice(name, Torso::ALL)?,
            "head" => parts.head = choice(name, Head::ALL)?,
            "right" | "rightarm" => parts.right = choice(name, Arm::ALL)?,
            "left" | "leftarm" => parts.left = choice(name, Arm::ALL)?,
            "pack" => parts.pack = choice(name, Pack::ALL)?,
            "dye" => parts.dye = choice(name, Dye::ALL)?,
            "pose" => parts.pose = choice(name, Pose::ALL)?,
            "building" => structure = Some(choice(name, Structure::ALL)?),
            _ => {
                return Err(format!(
                    "`{slot}` is none of: legs, torso, head, right, left, pack, dye, pose, building"
                ));
            }
        }
    }
    Ok(structure.map_or(Figure::Parts(parts), |structure| {
        Figure::Building(structure, parts.dye)
    }))
}

pub fn write(figure: Figure) -> String {
    match figure {
        Figure::Parts(Parts {
            legs,
            torso,
            head,
            right,
            left,
            pack,
            dye,
            pose,
        }) => {
            let parts = format!(
                "legs: {legs:?}, torso: {torso:?}, head: {head:?}, right: {right:?}, left: {left:?}, pack: {pack:?}, dye: {dye:?}"
            );
            if pose.is_usual() {
                parts
            } else {
                format!("{parts}, pose: {pose:?}")
            }
        }
        Figure::Building(structure, dye) => format!("building: {structure:?}, dye: {dye:?}"),
        ready => format!("{ready:?}"),
    }
}
