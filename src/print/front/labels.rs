//! The markers, and the names of the pieces and zones, on the plan.
//!
//! Every piece is named if there is room. Otherwise a piece gets the letter of its row in the list of
//! pieces, and on a table that is too crowded even for that, the smallest go without.

use super::Subject;
use super::cover::Cover;
use super::needed::Needed;
use super::placer::{Placed, Placer, Wish};
use super::plan::Layout;
use super::symbols::{self, Legend, RADIUS, Symbol};
use crate::engine::figure::Rgb;
use crate::geometry::{DVec2, convex_hull};
use crate::miniature::palette;
use crate::print::area::Area;
use crate::print::map_table::marker_labels;
use crate::print::sheet::{Pen, Sheet};
use crate::print::style::{GOLD, NIGHT, WHITE};
use crate::print::typeface::Type;

const NAME: Type = Type::bold(2.15).centred();
/// A longer name takes a second line, and one that needs more than three gives way to a letter.
const WIDEST: f64 = 21.0;
const MOST_LINES: usize = 3;
const FLAG: f64 = 2.6;
/// Names may take this share of the plan, so that they never bury it.
const MOST_NAMED: f64 = 0.22;
const MOST_LABELS: usize = 300;

/// Words on a small plate.
#[derive(Clone)]
pub struct Plate {
    lines: Vec<String>,
    style: Type,
    fill: Rgb,
    is_flagged: bool,
}

impl Plate {
    fn name(words: &str) -> Option<Self> {
        let lines = NAME.wrap(words, WIDEST).len();
        let is_fit = lines <= MOST_LINES && !words.trim().is_empty();
        is_fit.then(|| Self {
            lines: NAME.abridged(words, WIDEST, lines),
            style: NAME.inked(WHITE),
            fill: NIGHT,
            is_flagged: false,
        })
    }

    /// The letter of a row in the list of pieces.
    pub fn key(letter: &str) -> Self {
        Self {
            lines: vec![letter.into()],
            style: NAME.inked(NIGHT),
            fill: WHITE,
            is_flagged: false,
        }
    }

    fn flagged(self, is_flagged: bool) -> Self {
        if !is_flagged {
            return self;
        }
        Self {
            style: self.style.inked(NIGHT),
            fill: GOLD,
            is_flagged,
            ..self
        }
    }

    fn flag_width(&self) -> f64 {
        if self.is_flagged { FLAG } else { 0.0 }
    }

    pub fn size(&self) -> DVec2 {
        let widths = self.lines.iter().map(|line| self.style.width(line));
        let width = widths.fold(0.0, f64::max) + self.flag_width();
        let height = self.lines.len() as f64 * self.style.leading();
        DVec2::new(width + 0.7 * self.style.size, height + 0.4)
    }

    pub fn draw(&self, sheet: &mut Sheet, area: Area) {
        let is_dark = self.fill == NIGHT;
        let pen = Pen::solid(self.fill).edged(NIGHT, 0.12);
        sheet.panel(area, 0.8, pen.faded(if is_dark { 0.18 } else { 0.0 }));
        if self.is_flagged {
            symbols::flag(sheet, DVec2::new(area.low.x + 1.7, area.middle().y), NIGHT);
        }
        let top = DVec2::new(area.middle().x + self.flag_width() / 2.0, area.low.y + 0.15);
        sheet.paragraph(top, &self.lines, self.style);
    }
}

/// A piece that wants a label.
struct Piece {
    index: usize,
    anchor: DVec2,
    name: Option<Plate>,
    key: Option<Plate>,
}

impl Piece {
    fn wish(&self, plate: &Plate, reach: f64) -> Wish {
        Wish {
            anchor: self.anchor,
            size: plate.size(),
            reach,
            piece: Some(self.index),
        }
    }
}

struct Label {
    plate: Plate,
    placed: Placed,
    /// The piece, if the label is only its letter.
    keyed: Option<usize>,
}

/// Also tells the list which of its letters the plan uses, and the legend whether it hides anything.
pub fn draw(
    sheet: &mut Sheet,
    plan: &Layout,
    subject: &Subject,
    needed: &mut Needed,
    legend: &mut Legend,
) {
    let cover = Cover::of(subject.map, plan);
    let pieces = pieces(plan, subject, needed, &cover);
    let anchors: Vec<DVec2> = pieces.iter().map(|piece| piece.anchor).collect();
    let mut placer = Placer::new(plan.table.grown(-0.3), &cover, &anchors);
    let markers = place_markers(&mut placer, plan, subject);
    let mut labels = place_zones(&mut placer, plan, subject);
    let room = MOST_NAMED * plan.table.size().element_product();
    let names = all_names(placer.clone(), &pieces, room);
    labels.extend(names.unwrap_or_else(|| some_names(placer, &pieces, room)));

    for piece in pieces
        .iter()
        .filter(|piece| cover.area_shown(piece.index) == 0)
    {
        let parts = subject.map.terrain.footprints()[piece.index].parts().iter();
        let hull = convex_hull(parts.flat_map(|part| part.corners()).collect());
        let outline = hull
            .into_iter()
            .map(|at| plan.table.nearest(plan.place(at)));
        sheet.polygons([outline.collect()], symbols::hidden());
        legend.explains_hidden = true;
    }
    let of_markers = markers.iter().map(|marker| marker.placed);
    for placed in labels.iter().map(|label| label.placed).chain(of_markers) {
        leader(sheet, placed);
    }
    for marker in &markers {
        let at = marker.placed.area.middle();
        if marker.is_hidden {
            sheet.circle(at, RADIUS, Pen::solid(NIGHT).faded(0.45));
            sheet.circle(at, RADIUS, symbols::hidden());
            legend.explains_hidden = true;
        }
        let shrinkage = if marker.is_hidden { 0.8 } else { 1.0 };
        marker.symbol.draw(sheet, at, shrinkage * RADIUS);
    }
    for label in &labels {
        label.plate.draw(sheet, label.placed.area);
        if let Some(piece) = label.keyed {
            needed.show_key(piece);
        }
    }
}

fn leader(sheet: &mut Sheet, placed: Placed) {
    if let Some(line) = placed.leader() {
        sheet.line(line, Pen::stroke(WHITE, 0.5).faded(0.4));
        sheet.line(line, Pen::stroke(NIGHT, 0.22));
        sheet.circle(placed.anchor, 0.45, Pen::solid(NIGHT).edged(WHITE, 0.18));
    }
}

/// The pieces to label, those that score first and then the largest.
fn pieces(plan: &Layout, subject: &Subject, needed: &Needed, cover: &Cover) -> Vec<Piece> {
    let map = subject.map;
    let scores = |index: &usize| subject.briefing.scoring.contains(index);
    let mut order: Vec<usize> = (0..map.file.terrain.len()).collect();
    order.sort_by_cached_key(|index| std::cmp::Reverse((scores(index), cover.area_shown(*index))));
    let piece = |index: usize| {
        let hidden_heart = || plan.place(map.terrain.footprints()[index].heart);
        let name = Plate::name(&map.file.terrain[index].name);
        let key = needed.key(index).map(|letter| Plate::key(&letter));
        Piece {
            index,
            anchor: cover.heart(index).unwrap_or_else(hidden_heart),
            name: name.map(|plate| plate.flagged(scores(&index))),
            key: key.map(|plate| plate.flagged(scores(&index))),
        }
    };
    let pieces = order.into_iter().map(piece);
    let on_table = pieces.filter(|piece| plan.frame().holds(piece.anchor));
    on_table.take(MOST_LABELS).collect()
}

/// A name for every piece whose name is fit for a plate, if they all have room.
fn all_names(mut placer: Placer, pieces: &[Piece], room: f64) -> Option<Vec<Label>> {
    const REACH: f64 = 13.0;
    let names = pieces.iter().filter_map(|piece| piece.name.as_ref());
    if names.map(|name| name.size().element_product()).sum::<f64>() > room {
        return None;
    }
    let mut labels = Vec::new();
    for piece in pieces {
        let Some(plate) = piece.name.as_ref().or(piece.key.as_ref()) else {
            continue;
        };
        labels.push(Label {
            placed: placer.place(piece.wish(plate, REACH))?,
            plate: plate.clone(),
            keyed: piece.name.is_none().then_some(piece.index),
        });
    }
    Some(labels)
}

/// A letter for each piece that has room for one, and then its name in place of that where it can be.
fn some_names(mut placer: Placer, pieces: &[Piece], mut room: f64) -> Vec<Label> {
    const REACH: f64 = 3.5;
    let key = |piece: &Piece| {
        let plate = piece.key.clone()?;
        let placed = placer.place(piece.wish(&plate, REACH))?;
        room -= placed.area.size().element_product();
        let keyed = Some(piece.index);
        Some(Label {
            plate,
            placed,
            keyed,
        })
    };
    let mut labels: Vec<Option<Label>> = pieces.iter().map(key).collect();
    for (piece, label) in pieces.iter().zip(&mut labels) {
        let Some(name) = &piece.name else { continue };
        let area = name.size().element_product();
        if area > room {
            continue;
        }
        let wish = piece.wish(name, REACH);
        let placed = match label {
            Some(key) => placer.exchange(key.placed, wish),
            None => placer.place(wish),
        };
        if let Some(placed) = placed {
            room -= area;
            let plate = name.clone();
            *label = Some(Label {
                plate,
                placed,
                keyed: None,
            });
        }
    }
    labels.into_iter().flatten().collect()
}

struct PlacedMarker {
    symbol: Symbol,
    placed: Placed,
    is_hidden: bool,
}

fn place_markers(placer: &mut Placer, plan: &Layout, subject: &Subject) -> Vec<PlacedMarker> {
    let texts = marker_labels(&subject.markers, subject.rules.markers);
    let markers = subject.markers.iter().zip(texts);
    let placed = markers.filter_map(|(marker, text)| {
        let at = subject.map.file.point(marker.at);
        let placed = placer.place_nearest(Wish {
            anchor: plan.place(at.plan()),
            size: DVec2::splat(2.0 * RADIUS),
            reach: 9.0,
            piece: None,
        })?;
        Some(PlacedMarker {
            symbol: Symbol::of(marker, text, subject),
            placed,
            is_hidden: subject.map.terrain.is_overhead(at),
        })
    });
    placed.collect()
}

fn place_zones(placer: &mut Placer, plan: &Layout, subject: &Subject) -> Vec<Label> {
    let style = Type::bold(2.7).inked(NIGHT).centred();
    let labels = subject.zones.iter().filter_map(|zone| {
        let area = plan.zone(zone);
        let plate = Plate {
            lines: style.abridged(&zone.name, 60.0, 2),
            style,
            fill: palette::side(zone.owner),
            is_flagged: false,
        };
        let placed = placer.place_within(area, plate.size())?;
        Some(Label {
            plate,
            placed,
            keyed: None,
        })
    });
    labels.collect()
}
