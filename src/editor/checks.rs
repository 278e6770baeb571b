//! What is probably not meant on a map, whatever rules it is for.

use super::contact::{Contact, contacts, hold_up, is_on_the_table};
use super::settle::TOUCH;
use crate::content::{Fault, Map};
use crate::engine::Remark;
use crate::geometry::{DVec2, Solid};

/// The pieces that float or would topple, and those that are not wholly on the table.
pub fn misplaced(map: &Map) -> Vec<Remark> {
    let terrain = &map.terrain;
    let pieces: Vec<&[Solid]> = map.pieces().map(|(_, solids)| solids).collect();
    let mut held: Vec<bool> = pieces
        .iter()
        .map(|solids| is_on_the_table(solids))
        .collect();
    let touched: Vec<Vec<Contact>> = (0..pieces.len())
        .map(|index| {
            if held[index] {
                Vec::new()
            } else {
                contacts(terrain, &[index], pieces[index])
            }
        })
        .collect();

    // Only a piece that is held up can hold up another.
    let mut open: Vec<usize> = (0..pieces.len()).collect();
    while let Some(index) = open.pop() {
        let bearing = touched[index].iter().filter(|contact| held[contact.piece]);
        if !held[index] && hold_up(bearing, pieces[index]) {
            held[index] = true;
            open.extend(touched[index].iter().map(|contact| contact.piece));
        }
    }

    let off_table = |at: DVec2| at.distance(at.clamp(DVec2::ZERO, terrain.size())) > TOUCH;
    let mut remarks = Vec::new();
    for (index, (piece, solids)) in map.pieces().enumerate() {
        let cause = if held[index] {
            let mut corners = solids.iter().flat_map(|solid| solid.outline.corners());
            if !corners.any(off_table) {
                continue;
            }
            format!("{} is over the table's edge", piece.name)
        } else if let Some(edge) = touched[index].iter().find(|contact| held[contact.piece]) {
            format!(
                "{} would fall off {}: nothing is under its middle",
                piece.name,
                terrain.name(edge.piece)
            )
        } else {
            format!("{} floats: nothing holds it up", piece.name)
        };
        let fault = Fault::at("at", cause).inside(index).inside("terrain");
        remarks.push(Remark {
            fault,
            at: map.file.point(piece.at),
        });
    }
    remarks
}
