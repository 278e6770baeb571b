//! What is probably not meant on a map, whatever rules it is for.

use super::settle::TOUCH;
use crate::content::{Fault, Map};
use crate::engine::Remark;
use crate::geometry::{DVec2, Solid};

/// The pieces that float, and those that are not wholly on the table.
pub fn misplaced(map: &Map) -> Vec<Remark> {
    let (terrain, file) = (&map.terrain, &map.file);
    let pieces: Vec<&[Solid]> = map.pieces().map(|piece| piece.1).collect();

    // A piece is held up if it touches the table, or a piece that is.
    let mut held = vec![false; file.terrain.len()];
    let mut open: Vec<usize> =
        pieces.iter().copied().flatten().filter(|solid| solid.bottom < TOUCH).map(|solid| solid.piece).collect();
    while let Some(piece) = open.pop() {
        if std::mem::replace(&mut held[piece], true) {
            continue;
        }
        for solid in pieces[piece] {
            let reaches = |below: &Solid, above: &Solid, shared: &[DVec2]| {
                shared.iter().any(|&at| below.top.at(at) > above.bottom - 4.0 * TOUCH)
            };
            let touching = terrain
                .under(&solid.outline, TOUCH)
                .filter(|(other, shared)| reaches(solid, other, shared) && reaches(other, solid, shared));
            open.extend(touching.map(|(other, _)| other.piece).filter(|&other| !held[other]));
        }
    }

    let off_table = |at: DVec2| at.distance(at.clamp(DVec2::ZERO, terrain.size())) > TOUCH;
    let remark = |solids: &[Solid]| {
        let (index, piece) = (solids[0].piece, &file.terrain[solids[0].piece]);
        let cause = match held[index] {
            false => format!("{} floats: nothing holds it up", piece.name),
            true if solids.iter().flat_map(|solid| solid.outline.corners()).any(off_table) => {
                format!("{} is over the table's edge", piece.name)
            }
            true => return None,
        };
        Some(Remark { fault: Fault::at("at", cause).inside(index).inside("terrain"), at: file.point(piece.at) })
    };
    pieces.into_iter().filter_map(remark).collect()
}
