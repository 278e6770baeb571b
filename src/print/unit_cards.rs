//! Unit cards at the usual size for sleeves, and their tokens, to cut out.

use super::area::Area;
use super::passage::Passage;
use super::portraits::Portraits;
use super::sheet::{Paper, Pen, Sheet};
use super::style::{
    GLOW, GOLD, HAIRLINE, INK, MIST, NIGHT, PARCHMENT, QUIET, RUST, WHITE, regular,
};
use super::typeface::Type;
use super::wounds::{WoundBoxes, members};
use crate::engine::{Face, Pick, Roster, SquadList};
use crate::geometry::DVec2;
use crate::import::Art;

const CARD: DVec2 = DVec2::new(63.0, 88.0);
const PADDING: f64 = 3.0;
const TOKEN: f64 = 25.0;
/// The heights that the band at the top may have. A card with many rules takes a lower one.
const BANDS: [f64; 3] = [30.0, 24.0, 17.0];
const PORTRAIT_PIXELS: u32 = 320;
const STATS: f64 = 8.6;
/// The size of the rules' type at most, and the least for which the band keeps its height.
const LARGEST_RULES: f64 = 3.1;
const READABLE: f64 = 2.35;
/// The size of the type on a card that has nothing but its rules, such as a tactic.
const RULES_ALONE: f64 = 4.6;

/// A card for each face, and then all their tokens. `squad` is the one that the faces are of, if any.
/// [`Art::missing_pictures`] tells of the pictures that are left off.
pub fn unit_cards(
    faces: &[Face],
    squad: Option<&SquadList>,
    roster: &dyn Roster,
    art: &Art,
    paper: Paper,
) -> Vec<Sheet> {
    let portraits = Portraits::of(faces.iter().map(|face| &face.model), art, PORTRAIT_PIXELS);
    let cards: Vec<(&Face, Vec<u8>)> = faces.iter().zip(wounds(faces, squad, roster)).collect();
    let mut sheets = tiled(&cards, CARD, paper, |sheet, corner, (face, wounds)| {
        card(
            sheet,
            Area::new(corner, CARD),
            face,
            wounds,
            &portraits,
            art,
        )
    });
    let tokens: Vec<(&str, &str)> = faces
        .iter()
        .flat_map(|face| {
            face.tokens
                .iter()
                .map(|token| (&face.model.name[..], &token[..]))
        })
        .collect();
    sheets.extend(tiled(
        &tokens,
        DVec2::splat(TOKEN + 2.0),
        paper,
        |sheet, corner, &(unit, name)| token(sheet, corner + 1.0 + TOKEN / 2.0, unit, name),
    ));
    sheets
}

/// For each face, the Hit Points of each of its models. Outside a squad, a unit of several models has
/// those that its card shows.
fn wounds(faces: &[Face], squad: Option<&SquadList>, roster: &dyn Roster) -> Vec<Vec<u8>> {
    let mut picked = Vec::new();
    if let Some(squad) = squad {
        for pick in &squad.units {
            if roster.find(squad.faction_of(pick), &pick.card).is_some() {
                picked.extend(std::iter::repeat_n(
                    members(squad, pick, roster),
                    pick.count,
                ));
            }
        }
    }
    let as_shown = |face: &Face| {
        let card = roster
            .entries()
            .iter()
            .find(|card| card.model == face.model)?;
        let pick = Pick {
            card: card.model.name.clone(),
            count: 1,
            faction: Some(card.faction.clone()),
            with: Default::default(),
        };
        Some(members(&SquadList::new(""), &pick, roster))
    };
    let mut picked = picked.into_iter();
    let of_face = |face: &Face| match picked.next().or_else(|| as_shown(face)) {
        Some(members) if !members.is_empty() => members
            .iter()
            .map(|model| model.hit_points.max(1))
            .collect(),
        _ if face.model.figure.is_model() => vec![face.model.hit_points],
        _ => Vec::new(),
    };
    faces.iter().map(of_face).collect()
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

fn card(
    sheet: &mut Sheet,
    whole: Area,
    face: &Face,
    wounds: &[u8],
    portraits: &Portraits,
    art: &Art,
) {
    /// The room for the word before the wound boxes.
    const CAPTION: f64 = 10.5;
    let width = CARD.x - 2.0 * PADDING;
    let is_many = wounds
        .iter()
        .map(|&count| usize::from(count))
        .sum::<usize>()
        > 8;
    let side = if is_many { 2.6 } else { 3.4 };
    let boxes = WoundBoxes::fitted(wounds, side, DVec2::new(width - CAPTION, 12.0));
    let foot_height = if boxes.height() > 0.0 {
        boxes.height() + 4.2
    } else {
        1.5
    };
    let stats_height = if face.sheet.stats.is_empty() {
        0.0
    } else {
        STATS
    };
    let rules_under = |band: f64| {
        let height = CARD.y - band - stats_height - foot_height - 1.0;
        Rules::fitted(face, DVec2::new(width, height))
    };
    let photo = face
        .sheet
        .picture
        .as_ref()
        .and_then(|name| art.picture(name).ok()?.to_jpeg().ok());
    let has_picture = photo.is_some() || portraits.has(&face.model);
    let [.., lowest] = BANDS;
    let is_roomy = |band: &f64| has_picture && rules_under(*band).size >= READABLE;
    let band_height = BANDS.into_iter().find(is_roomy).unwrap_or(lowest);

    let mut rest = whole;
    let mut band = rest.take_top(band_height);
    sheet.panel(whole, 0.0, Pen::solid(PARCHMENT));
    sheet.panel(
        band,
        0.0,
        Pen::solid(if has_picture { NIGHT } else { GLOW }),
    );
    let seam = [band.low.with_y(band.high.y), band.high];
    if has_picture {
        let square = band.take_left(band_height);
        match photo {
            Some(jpeg) => sheet.picture(square.low, square.size(), &jpeg),
            None => portraits.draw(sheet, square, &face.model),
        }
    }
    title(sheet, band.grown(-2.0), face);
    stats(sheet, rest.take_top(stats_height), face);
    sheet.line(seam, Pen::stroke(GOLD, 0.5));
    rules_under(band_height).draw(sheet, rest.low + DVec2::new(PADDING, 0.6));

    if boxes.height() > 0.0 {
        let foot = rest.take_bottom(foot_height);
        sheet.line(
            [foot.low, foot.high.with_y(foot.low.y)],
            Pen::stroke(HAIRLINE, 0.2),
        );
        let corner = foot.low + DVec2::new(PADDING, 1.6);
        sheet.text(
            corner + DVec2::Y * side / 2.0,
            "WOUNDS",
            Type::bold(2.0).inked(RUST),
        );
        boxes.draw(sheet, corner + DVec2::X * CAPTION);
    }
    sheet.panel(whole, 0.0, Pen::line(120, 0.2));
}

/// The name, with the faction and the size under it and the cost in a corner.
fn title(sheet: &mut Sheet, mut room: Area, face: &Face) {
    const COST: f64 = 4.6;
    let is_tall = room.size().y > 16.0;
    let mut foot = room.take_bottom(if is_tall { 2.0 * COST } else { 3.0 });
    if let Some(points) = face.sheet.points.map(|points| points.to_string()) {
        let centre = foot.high - COST;
        sheet.polygons([regular(centre, COST, 4)], Pen::solid(GOLD));
        let style = Type::bold(3.7).inked(NIGHT).centred();
        sheet.text(centre, &points, style.fitting(&points, 1.15 * COST));
        foot.high.x -= 2.0 * COST + 0.5;
        if !is_tall {
            room.high.x = foot.high.x;
        }
    }
    let small = Type::plain(2.3).inked(MIST);
    let name_room = room.size() - DVec2::Y * small.leading();
    let (style, lines) = Type::bold(4.8)
        .inked(WHITE)
        .boxed(&face.model.name, name_room, 2.2);
    room.take_top(sheet.paragraph(room.low, &lines, style));
    let (style, lines) = small
        .inked(GOLD)
        .boxed(&face.sheet.subtitle, room.size(), 1.6);
    sheet.paragraph(room.low, &lines, style);

    if face.model.figure.is_model() {
        let base = face.model.base.typed();
        let words = format!("Base {base}, height {}", face.model.height.typed());
        let (style, lines) = small.boxed(&words, foot.size(), 1.6);
        let top = foot.high.y - lines.len() as f64 * style.leading();
        sheet.paragraph(foot.low.with_y(top), &lines, style);
    }
}

fn stats(sheet: &mut Sheet, mut strip: Area, face: &Face) {
    if face.sheet.stats.is_empty() {
        return;
    }
    sheet.panel(strip, 0.0, Pen::solid([0xE6, 0xDD, 0xC6]));
    strip.take_left(1.5);
    let width = (strip.size().x - 1.5) / face.sheet.stats.len() as f64;
    for (index, (term, value)) in face.sheet.stats.iter().enumerate() {
        let cell = strip.take_left(width);
        if index > 0 {
            let divider = [1.6, STATS - 1.4].map(|down| cell.low + DVec2::Y * down);
            sheet.line(divider, Pen::stroke(PARCHMENT, 0.3));
        }
        for (down, words, style) in [
            (3.3, &value.text, Type::bold(4.2).inked(INK)),
            (6.8, &term.word, Type::plain(2.1).inked(QUIET)),
        ] {
            let at = cell.low + DVec2::new(width / 2.0, down);
            sheet.text(at, words, style.centred().fitting(words, width - 0.8));
        }
    }
}

/// A card's rules in type of one size: each heading, and the passages under it.
struct Rules {
    size: f64,
    sections: Vec<(String, Vec<Passage>)>,
}

impl Rules {
    /// The height of a heading, and the space after a passage, as shares of the type's size.
    const HEADING: f64 = 1.4;
    const GAP: f64 = 0.15;

    fn new(face: &Face, size: f64, width: f64) -> Self {
        let sections = face.sheet.sections.iter().map(|(heading, terms)| {
            let passages = terms.iter().map(|term| Passage::new(term, size, width));
            (heading.word.to_uppercase(), passages.collect())
        });
        Self {
            size,
            sections: sections.collect(),
        }
    }

    /// In the largest type that lets all of them fit.
    fn fitted(face: &Face, room: DVec2) -> Self {
        let is_alone = face.sheet.stats.is_empty();
        let largest = if is_alone { RULES_ALONE } else { LARGEST_RULES };
        let mut rules = Self::new(face, largest, room.x);
        while rules.height() > room.y {
            rules = Self::new(face, 0.96 * rules.size, room.x);
        }
        rules
    }

    fn height(&self) -> f64 {
        let passages = self.sections.iter().flat_map(|(_, passages)| passages);
        let text: f64 = passages
            .map(|passage| passage.height() + Self::GAP * self.size)
            .sum();
        text + self.sections.len() as f64 * Self::HEADING * self.size
    }

    fn draw(&self, sheet: &mut Sheet, mut corner: DVec2) {
        for (heading, passages) in &self.sections {
            let style = Type::bold(0.76 * self.size).inked(RUST);
            sheet.text(corner + DVec2::Y * 0.9 * self.size, heading, style);
            corner.y += Self::HEADING * self.size;
            for passage in passages {
                passage.draw(sheet, corner);
                corner.y += passage.height() + Self::GAP * self.size;
            }
        }
    }
}

fn token(sheet: &mut Sheet, centre: DVec2, unit: &str, name: &str) {
    sheet.circle(centre, TOKEN / 2.0, Pen::solid(PARCHMENT).edged(NIGHT, 0.3));
    sheet.circle(centre, TOKEN / 2.0 - 1.0, Pen::stroke(GOLD, 0.7));
    let style = Type::bold(3.9).inked(INK).centred();
    let (style, lines) = style.boxed(name, DVec2::new(TOKEN - 7.0, 10.5), 2.0);
    let height = lines.len() as f64 * style.leading();
    sheet.paragraph(centre - DVec2::Y * (height / 2.0 + 1.6), &lines, style);
    let style = Type::plain(2.5).inked(RUST).centred();
    let (style, lines) = style.boxed(unit, DVec2::new(TOKEN - 9.5, 0.0), 1.6);
    sheet.paragraph(centre + DVec2::Y * 3.9, &lines, style);
}
