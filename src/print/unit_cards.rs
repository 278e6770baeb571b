//! Unit cards at the usual size for sleeves, and their tokens, to cut out.

use super::sheet::{LEADING, Paper, Pen, Sheet, Type};
use crate::engine::Face;
use crate::geometry::DVec2;
use crate::import::{Art, Photo};

const CARD: DVec2 = DVec2::new(63.0, 88.0);
const PADDING: f64 = 3.5;
const TOKEN: f64 = 25.0;
const PICTURE: f64 = 22.0;
const YELLOW: [u8; 3] = [0xF5, 0xCE, 0x2E];

/// A card for each model, and then every model's tokens. [`Art::missing_pictures`] tells of the
/// pictures that are left off.
pub fn unit_cards(faces: &[Face], art: &Art, paper: Paper) -> Vec<Sheet> {
    let tokens: Vec<(&str, &str)> = faces
        .iter()
        .flat_map(|face| {
            face.tokens
                .iter()
                .map(|token| (&face.model.name[..], &token[..]))
        })
        .collect();
    let picture = |face: &Face| art.picture(face.sheet.picture.as_ref()?).ok();
    let mut sheets = tiled(faces, CARD, paper, |sheet, corner, face| {
        card(sheet, corner, face, picture(face))
    });
    sheets.extend(tiled(
        &tokens,
        DVec2::splat(TOKEN + 2.0),
        paper,
        |sheet, corner, &(unit, name)| token(sheet, corner + 1.0 + TOKEN / 2.0, unit, name),
    ));
    sheets
}

/// Lays items out in a grid of tiles, on as many sheets as that takes.
fn tiled<T>(
    items: &[T],
    tile: DVec2,
    paper: Paper,
    draw: impl Fn(&mut Sheet, DVec2, &T),
) -> Vec<Sheet> {
    /// The border of the paper that a printer cannot reach.
    const EDGE: f64 = 7.0;
    let size = Sheet::new(paper).size;
    let grid = ((size - 2.0 * EDGE) / tile).floor();
    let page = |items: &[T]| {
        let mut sheet = Sheet::new(paper);
        for (index, item) in items.iter().enumerate() {
            let cell = DVec2::new(index as f64 % grid.x, (index as f64 / grid.x).floor());
            draw(&mut sheet, (size - grid * tile) / 2.0 + cell * tile, item);
        }
        sheet
    };
    items
        .chunks(grid.element_product() as usize)
        .map(page)
        .collect()
}

fn card(sheet: &mut Sheet, corner: DVec2, face: &Face, picture: Option<Photo>) {
    let left = corner + PADDING;
    let width = CARD.x - 2.0 * PADDING;
    sheet.rectangle(corner, corner + CARD, Pen::line(120, 0.2));
    sheet.text(
        left + DVec2::Y * 3.0,
        &face.model.name,
        Type::bold(4.6).fitting(&face.model.name, width - 13.0),
    );
    let size = format!(
        " · base {} · height {}",
        face.model.base.typed(),
        face.model.height.typed()
    );
    let mut subtitle = face.sheet.subtitle.clone();
    if face.model.figure.is_model() {
        subtitle.push_str(&size);
    }
    sheet.text(
        left + DVec2::Y * 8.0,
        &subtitle,
        Type {
            grey: 70,
            ..Type::plain(2.3)
        }
        .fitting(&subtitle, width - 10.0),
    );
    if let Some(points) = face.sheet.points.map(|points| points.to_string()) {
        let centre = left + DVec2::new(width - 5.0, 4.5);
        let rhombus =
            [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| centre + way * 5.8);
        sheet.polygons(
            [rhombus.to_vec()],
            Pen {
                fill: Some(YELLOW),
                ..Pen::line(0, 0.25)
            },
        );
        sheet.text(
            centre,
            &points,
            Type::bold(4.0).centred().fitting(&points, 6.5),
        );
    }

    let mut top = left + DVec2::Y * 11.5;
    if let Some(jpeg) = picture.and_then(|photo| photo.to_jpeg().ok()) {
        sheet.picture(top, DVec2::new(width, PICTURE), &jpeg);
        top.y += PICTURE + 1.0;
    }
    let cell = width / face.sheet.stats.len().max(1) as f64;
    for (index, (term, value)) in face.sheet.stats.iter().enumerate() {
        let from = top + DVec2::X * cell * index as f64;
        sheet.rectangle(
            from + DVec2::X * 0.3,
            from + DVec2::new(cell - 0.3, 9.5),
            Pen::default().filled(232),
        );
        sheet.text(
            from + DVec2::new(cell / 2.0, 3.4),
            &value.text,
            Type::bold(4.2).centred(),
        );
        sheet.text(
            from + DVec2::new(cell / 2.0, 7.6),
            &term.word,
            Type::plain(2.2).centred(),
        );
    }
    top.y += 10.5;
    rules(
        sheet,
        top,
        DVec2::new(width, corner.y + CARD.y - PADDING - top.y),
        face,
    );
}

/// One paragraph of a card's rules, broken into lines.
struct Paragraph {
    /// The space above it.
    gap: f64,
    style: Type,
    lines: Vec<String>,
}

impl Paragraph {
    fn height(&self) -> f64 {
        self.gap + self.lines.len() as f64 * LEADING * self.style.size
    }
}

/// A card's rules in type of one size.
fn paragraphs(face: &Face, size: f64, width: f64) -> Vec<Paragraph> {
    let paragraph = |gap: f64, style: Type, text: &str| Paragraph {
        gap,
        style,
        lines: style.wrap(text, width),
    };
    let heading_style = Type {
        grey: 110,
        ..Type::bold(size * 0.8)
    };
    let mut paragraphs = Vec::new();
    for (heading, lines) in &face.sheet.sections {
        paragraphs.push(paragraph(
            0.5 * size,
            heading_style,
            &heading.word.to_uppercase(),
        ));
        for line in lines {
            paragraphs.push(paragraph(0.0, Type::bold(size), &line.word));
            paragraphs.push(paragraph(0.0, Type::plain(size), &line.meaning));
        }
    }
    paragraphs
}

/// Draws a card's rules in the largest type that lets all of them fit.
fn rules(sheet: &mut Sheet, mut top: DVec2, room: DVec2, face: &Face) {
    let fitting = (0..40)
        .map(|step| paragraphs(face, 2.9 * 0.95_f64.powi(step), room.x))
        .find(|paragraphs| paragraphs.iter().map(Paragraph::height).sum::<f64>() <= room.y);
    for paragraph in fitting.unwrap_or_default() {
        top.y += paragraph.gap;
        top.y += sheet.paragraph(top, &paragraph.lines, paragraph.style);
    }
}

fn token(sheet: &mut Sheet, centre: DVec2, unit: &str, name: &str) {
    sheet.circle(centre, TOKEN / 2.0, Pen::line(0, 0.3));
    sheet.text(
        centre - DVec2::Y,
        name,
        Type::bold(4.0).centred().fitting(name, TOKEN - 3.0),
    );
    sheet.text(
        centre + DVec2::Y * 4.5,
        unit,
        Type::plain(2.6).centred().fitting(unit, TOKEN - 6.0),
    );
}
