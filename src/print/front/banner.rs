//! The band across the top of the front: the map's name and story, and a view of the table.

use image::{RgbaImage, imageops};

use super::Subject;
use crate::engine::{Figure, PieceId, Player};
use crate::geometry::{Body, DVec2, DVec3, Length};
use crate::miniature::{Detail, in_colours, stock_in};
use crate::print::area::Area;
use crate::print::sheet::{Pen, Sheet};
use crate::print::style::{GOLD, MIST, WHITE, spotlit};
use crate::print::typeface::Type;
use crate::render::{Diorama, Ornament};

/// The pixels to a millimetre, which make about 300 to an inch.
const SHARPNESS: f64 = 12.0;
/// The width of the words, which are on the left, and the space round them.
const WORDS: f64 = 58.0;
const PADDING: f64 = 5.5;
/// The space round the view.
const RIM: f64 = 2.5;
/// With more markers than this, the view shows only the first.
const MOST_FIGURES: usize = 200;

/// The picture behind a banner of this size.
pub fn picture(subject: &Subject, diorama: &Diorama, size: DVec2) -> RgbaImage {
    let mut view = Area::new(DVec2::ZERO, size).grown(-RIM);
    view.take_left(WORDS + PADDING);
    let pool = Area::about(view.middle() / size, view.size() / size * 1.5);
    let mut picture = spotlit(size * SHARPNESS, pool);
    let table = diorama.view(&ornaments(subject), view.size() * SHARPNESS);
    let corner = (view.low * SHARPNESS).as_uvec2();
    imageops::overlay(&mut picture, &table, corner.x.into(), corner.y.into());
    picture
}

/// What a marker looks like: its figure, its size and its side.
type Model = (Figure, Body, Option<Player>);

fn ornaments(subject: &Subject) -> Vec<Ornament> {
    let mut models: Vec<Model> = Vec::new();
    let mut ornaments: Vec<Ornament> = Vec::new();
    for (model, place) in markers(subject).into_iter().take(MOST_FIGURES) {
        if let Some(known) = models.iter().position(|other| *other == model) {
            ornaments[known].places.push(place);
            continue;
        }
        let (figure, body, side) = model;
        models.push(model);
        ornaments.push(Ornament {
            figure: in_colours(&stock_in(Detail::Coarse, figure, body), side),
            places: vec![place],
        });
    }
    ornaments
}

fn markers(subject: &Subject) -> Vec<(Model, DVec3)> {
    let mut markers = Vec::new();
    for marker in &subject.markers {
        let mut kinds = subject.rules.markers.iter();
        let Some(kind) = kinds.find(|kind| kind.kind == marker.kind) else {
            continue;
        };
        let height = match kind.figure {
            Figure::Mine(_) | Figure::Objective => 0.25,
            _ => 1.0,
        };
        let body = Body::round(Length::inches(1), Length::from_inches(height));
        let place = subject.map.file.point(marker.at).vec();
        markers.push(((kind.figure, body, subject.owner(marker)), place));
    }
    let Some(board) = &subject.map.board else {
        return markers;
    };
    for (hex, cell) in board.cells() {
        let mut marks = subject.rules.hex_marks.iter();
        if let Some(mark) = marks.find(|mark| Some(mark.letter) == cell.mark) {
            let body = mark.piece(PieceId(0), board, hex).body;
            let place = board.point(hex).vec() + DVec3::Z * 0.03 * board.grid.across;
            markers.push(((mark.figure, body, mark.side), place));
        }
    }
    markers
}

pub fn draw(sheet: &mut Sheet, area: Area, subject: &Subject, picture: &RgbaImage) {
    let file = &subject.map.file;
    sheet.opaque_picture(area, picture);
    let foot = [area.low.with_y(area.high.y), area.high];
    sheet.line(foot, Pen::stroke(GOLD, 0.7));

    let mut room = area.grown(-PADDING).take_left(WORDS);
    let kicker = format!("{} map card", subject.briefing.game).to_uppercase();
    write(sheet, &mut room, &kicker, Type::bold(3.0).inked(GOLD), 5.0);
    write(
        sheet,
        &mut room,
        &file.name,
        Type::bold(9.5).inked(WHITE),
        25.0,
    );
    let rule = room.take_top(3.0).low + DVec2::Y * 0.8;
    sheet.line([rule, rule + DVec2::X * 14.0], Pen::stroke(GOLD, 0.6));

    let mut foot = room.take_bottom(if file.author.is_empty() { 4.5 } else { 8.5 });
    let size = Type::bold(3.2).inked(GOLD);
    write(sheet, &mut foot, &size_of(subject), size, 4.5);
    if !file.author.is_empty() {
        let author = format!("By {}", file.author);
        write(sheet, &mut foot, &author, Type::plain(2.7).inked(MIST), 4.0);
    }
    let height = room.size().y - 1.0;
    write(
        sheet,
        &mut room,
        &file.notes,
        Type::plain(3.0).inked(MIST),
        height,
    );
}

/// Writes at the top of the room, in no more than a height, and takes what it has used.
fn write(sheet: &mut Sheet, room: &mut Area, words: &str, style: Type, height: f64) {
    let least = (0.42 * style.size).max(2.3);
    let (style, lines) = style.boxed(words, room.size().with_y(height), least);
    room.take_top(sheet.paragraph(room.low, &lines, style) + 0.4);
}

fn size_of(subject: &Subject) -> String {
    if let Some(board) = &subject.map.board {
        return format!("{} × {} hexes", board.grid.columns, board.grid.rows);
    }
    let sides = subject.map.terrain.size().to_array();
    let [width, length] = sides.map(|side| subject.unit.show(Length::from_inches(side)));
    format!("{width} × {length} table")
}
