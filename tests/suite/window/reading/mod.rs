//! Reading the table: what is shown at each question, and that all of it can be seen.

mod every_question;
mod recap;
mod signs;

use sandtable::app::table::{Chip, Content, LabelKind, Labels, TableArea};

use super::desk::Desk;

/// The chips of a piece's tag. A piece with nothing to tell has none.
fn tag(desk: &Desk, name: &str) -> Vec<Chip> {
    let piece = desk.view().pieces.iter().find(|piece| piece.name == name);
    let outline = desk
        .get::<TableArea>()
        .outline(piece.unwrap().model().unwrap());
    for (label, _) in desk.get::<Labels>().placed() {
        if let Content::Row(chips) = &label.content
            && label.kind == LabelKind::Tag
            && Some(label.anchor) == outline
        {
            return chips.clone();
        }
    }
    Vec::new()
}
