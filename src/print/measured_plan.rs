//! The back of a map card: the table from above, to scale and in grey, and then its measurements.

use super::badges::Badges;
use super::map_table::{marked_corners, marker_labels, marker_letter, tables};
use super::sheet::{MARGIN, Paper, Pen, Sheet};
use super::typeface::Type;
use crate::content::Map;
use crate::engine::MarkerKind;
use crate::geometry::mesh::PlacedMesh;
use crate::geometry::{DVec2, DVec3, Length, LengthUnit, Line, Solid};
use crate::render::{Canvas, Coat, Lens, data_url};

/// The room for the title above the drawing, its labels around it, and the legend below.
const TITLE: f64 = 15.0;
const LABELS: f64 = 9.0;
const LEGEND: f64 = 24.0;
const BADGE: f64 = 2.1;
/// A piece with more parts than this gets no arrows on its slopes.
const MOST_ARROWS: usize = 16;
/// The most pixels along a side of one piece's picture.
const LONGEST_PICTURE: f64 = 2000.0;
const SMALL: Type = Type::plain(2.6);
const HEIGHT: Type = Type::plain(2.2);
/// A piece that is lower than this many inches is only ground, and has no height on the plan.
const FLAT: f64 = 0.1;

/// The plan, and then the sheets of measurements.
pub fn measured_plan(
    map: &Map,
    kinds: &[MarkerKind],
    unit: LengthUnit,
    paper: Paper,
) -> Vec<Sheet> {
    let mut sheet = Sheet::new(paper);
    let table = map.terrain.size();
    let room = sheet.size - 2.0 * (MARGIN + LABELS) - DVec2::Y * (TITLE + LEGEND);
    let ratio = ((table * 25.4 / room).max_element() * 2.0).ceil() / 2.0;
    let scale = 25.4 / ratio;
    let south_west = DVec2::new(
        (sheet.size.x - table.x * scale) / 2.0,
        MARGIN + TITLE + LABELS + table.y * scale,
    );

    let [width, length] = table
        .to_array()
        .map(|side| unit.show(Length::from_inches(side)));
    let author = if map.file.author.is_empty() {
        String::new()
    } else {
        format!("By {}. ", map.file.author)
    };
    let facts = format!("{author}{width} × {length}, at 1:{ratio} when printed at full size.");
    for (y, words, style) in [
        (3.0, &map.file.name, Type::bold(7.0)),
        (10.5, &facts, Type::plain(3.2)),
    ] {
        sheet.text(
            DVec2::new(MARGIN, MARGIN + y),
            words,
            style.fitting(words, sheet.size.x - 2.0 * MARGIN),
        );
    }

    let mut plan = Plan {
        sheet,
        map,
        south_west,
        scale,
        badges: Badges::default(),
    };
    plan.zones(Some([240; 3]));
    let pieces: Vec<&[Solid]> = map.pieces().map(|(_, solids)| solids).collect();
    let mut from_the_bottom = pieces.clone();
    from_the_bottom.sort_by(|a, b| foot(a).total_cmp(&foot(b)));
    // Floors and decks go first, so that they hide no wall that holds them up.
    let (decks, rest): (Vec<&[Solid]>, Vec<_>) = from_the_bottom
        .into_iter()
        .partition(|solids| is_deck(solids));
    for solids in decks.iter().chain(&rest) {
        plan.piece(solids);
    }
    for solids in &decks {
        plan.edge(solids);
    }
    let square = plan.grid(unit);
    plan.zones(None);
    plan.zone_names();
    for (marker, label) in map
        .file
        .markers
        .iter()
        .zip(marker_labels(&map.file.markers, kinds))
    {
        plan.marker(plan.place(map.file.point(marker.at).plan()), &label);
    }
    for solids in &pieces {
        plan.corners(marked_corners(solids).map(|corner| plan.place(corner)));
    }
    let numbers: Vec<DVec2> = pieces.iter().map(|solids| plan.number(solids)).collect();
    for (solids, badge) in pieces.iter().zip(numbers) {
        plan.height(solids, badge, unit);
    }
    plan.legend(kinds, &unit.show(square));

    [plan.sheet]
        .into_iter()
        .chain(tables(map, kinds, unit, paper))
        .collect()
}

/// The size of the box round a height.
fn height_tag(words: &str) -> DVec2 {
    DVec2::new(HEIGHT.width(words) + 0.8, HEIGHT.size + 0.6)
}

fn foot(solids: &[Solid]) -> f64 {
    solids
        .iter()
        .map(|solid| solid.bottom)
        .fold(f64::MAX, f64::min)
}

/// Whether a piece is a thin slab above the table, such as a floor or a bridge.
fn is_deck(solids: &[Solid]) -> bool {
    foot(solids) > 0.0 && solids.iter().all(|solid| solid.peak - foot(solids) <= 0.5)
}

struct Plan<'a> {
    sheet: Sheet,
    map: &'a Map,
    south_west: DVec2,
    /// Millimetres of paper to an inch of table.
    scale: f64,
    badges: Badges,
}

impl Plan<'_> {
    fn place(&self, at: DVec2) -> DVec2 {
        self.south_west + at * DVec2::new(self.scale, -self.scale)
    }

    fn zones(&mut self, fill: Option<[u8; 3]>) {
        let map = self.map;
        for zone in &map.file.zones {
            let (low, high) = map.corners(zone);
            self.sheet.rectangle(
                self.place(low),
                self.place(high),
                Pen {
                    dashed: true,
                    fill,
                    ..Pen::line(0, 0.4)
                },
            );
        }
    }

    fn zone_names(&mut self) {
        for zone in &self.map.file.zones {
            let (low, high) = self.map.corners(zone);
            let words = format!("Zone: {}", zone.name);
            let style = Type {
                ink: [70; 3],
                ..Type::bold(3.4).centred()
            };
            self.sheet.text(
                self.place(low.midpoint(high)),
                &words,
                style.fitting(&words, (high.x - low.x) * self.scale),
            );
        }
    }

    /// Draws the grid, the table's edge and the points of the compass. Returns the side of a
    /// square.
    fn grid(&mut self, unit: LengthUnit) -> Length {
        let table = self.map.terrain.size();
        let on_paper = |squares: f64| squares * unit.inches() * self.scale;
        let square = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .find(|&square| on_paper(square) >= 3.0)
            .unwrap_or(20.0);
        for axis in 0..2 {
            let along = DVec2::AXES[axis];
            let across = DVec2::AXES[1 - axis];
            for line in 0..=(table[axis] / unit.inches() / square + 1e-9) as u32 {
                let start = along * f64::from(line) * square * unit.inches();
                let pen = if line % 5 == 0 {
                    Pen::line(110, 0.15)
                } else {
                    Pen::line(185, 0.08)
                };
                self.sheet
                    .line([self.place(start), self.place(start + across * table)], pen);
                if line % 5 == 0 {
                    let outside = self.place(start) - across * DVec2::new(3.0, -2.5);
                    self.sheet.text(
                        outside,
                        &(f64::from(line) * square).to_string(),
                        SMALL.centred(),
                    );
                }
            }
        }
        self.sheet.rectangle(
            self.place(DVec2::ZERO),
            self.place(table),
            Pen::line(0, 0.5),
        );
        for (name, way, gap, turn) in [
            ("NORTH", DVec2::Y, 3.0, 0.0),
            ("SOUTH", -DVec2::Y, 6.5, 0.0),
            ("WEST", -DVec2::X, 7.5, -90.0),
            ("EAST", DVec2::X, 3.0, 90.0),
        ] {
            let at = self.place(table / 2.0 + way * (table / 2.0 + gap / self.scale));
            self.sheet.text(
                at,
                name,
                Type {
                    turn,
                    ..Type::bold(3.0).centred()
                },
            );
        }
        unit.length(square)
    }

    /// Draws a mesh from above, in its own colours.
    fn mesh(&mut self, mesh: &PlacedMesh) {
        /// The pixels to a millimetre of paper, which make about 250 to an inch.
        const SHARPNESS: f64 = 10.0;
        /// An edge that stands this many inches over what is beside it gets a line.
        const EDGE: f32 = 0.2;
        /// The room for the line round it, in millimetres.
        const RIM: f64 = 0.3;
        let middle = mesh.low.midpoint(mesh.high);
        let size = (mesh.high - mesh.low).truncate() * self.scale + 2.0 * RIM;
        let sharpness = SHARPNESS.min(LONGEST_PICTURE / size.max_element());
        let pixels = (size * sharpness).ceil();
        let mut canvas = Canvas::new(Lens::parallel(
            middle,
            DVec3::NEG_Z,
            self.scale * sharpness,
            pixels,
        ));
        canvas.mesh(mesh, Coat::of(&self.map.file.terrain[mesh.piece]), 1.0);
        canvas.outline(EDGE);
        let size = pixels / sharpness;
        let corner = self.place(middle.truncate()) - size / 2.0;
        self.sheet.image(corner, size, data_url(&canvas.finish()));
    }

    fn piece(&mut self, solids: &[Solid]) {
        if let Some(mesh) = self.map.terrain.mesh(solids[0].piece) {
            return self.mesh(mesh);
        }
        let outlines = |kept: &dyn Fn(&Solid) -> bool| {
            let solids = solids.iter().filter(|solid| kept(solid));
            solids
                .map(|solid| {
                    solid
                        .outline
                        .corners()
                        .map(|corner| self.place(corner))
                        .collect()
                })
                .collect::<Vec<Vec<DVec2>>>()
        };
        let foot = foot(solids);
        let all = outlines(&|_| true);
        let standing = outlines(&|solid| {
            solid.bottom < foot + 0.1 && solid.peak > foot + 0.25 && !is_deck(solids)
        });
        // The fill hides the inner half of every line, so the parts of a piece show as one shape.
        let is_plain_deck = is_deck(solids) && solids.len() == 1;
        let line_width = if is_plain_deck { 0.0 } else { 0.8 };
        self.sheet.polygons(
            all.clone(),
            Pen {
                dashed: foot > 0.0,
                ..Pen::line(0, line_width)
            },
        );
        self.sheet.polygons(all, Pen::default().filled(225));
        self.sheet.polygons(standing, Pen::default().filled(165));

        self.windows(solids);
        if solids.len() <= MOST_ARROWS {
            self.slope_arrows(solids);
        }
    }

    /// Draws a white line along the sill of each window.
    fn windows(&mut self, solids: &[Solid]) {
        let foot = foot(solids);
        for solid in solids {
            let centre = solid.outline.centre();
            let is_lintel = |over: &Solid| {
                over.bottom > solid.peak && over.outline.centre().distance(centre) < 0.01
            };
            let is_sill = solid.bottom < foot + 0.1 && solids.iter().any(is_lintel);
            if !is_sill || solid.outline.edges().len() != 4 {
                continue;
            }
            let edges = solid.outline.edges().iter();
            let half = edges
                .map(|edge| edge.from.midpoint(edge.to) - centre)
                .max_by(|a, b| a.length().total_cmp(&b.length()))
                .unwrap_or_default();
            let ends = [centre - half, centre + half].map(|end| self.place(end));
            self.sheet.line(ends, Pen::line(255, 0.45));
        }
    }

    /// Draws an arrow uphill on each slope that has room for one.
    fn slope_arrows(&mut self, solids: &[Solid]) {
        for slope in solids {
            let Some(uphill) = slope.top.slope.try_normalize() else {
                continue;
            };
            let centre = slope.outline.centre();
            let line = Line {
                from: centre,
                along: uphill,
            };
            let Some(run) = slope.outline.cross(line, 0.0) else {
                continue;
            };
            if (run.exit - run.enter) * self.scale > 4.0 {
                self.arrow(
                    self.place(centre + uphill * run.enter * 0.8),
                    self.place(centre + uphill * run.exit * 0.8),
                );
            }
        }
    }

    /// Draws a deck's outline over whatever has been drawn on the deck.
    fn edge(&mut self, solids: &[Solid]) {
        if let [deck] = solids {
            let outline = deck
                .outline
                .corners()
                .map(|corner| self.place(corner))
                .collect();
            self.sheet.polygons(
                [outline],
                Pen {
                    dashed: true,
                    ..Pen::line(0, 0.25)
                },
            );
        }
    }

    fn arrow(&mut self, tail: DVec2, head: DVec2) {
        let back = (tail - head).normalize_or_zero() * 1.4;
        self.sheet.line([tail, head], Pen::line(0, 0.25));
        self.sheet.line(
            [
                head + back + back.perp() / 2.0,
                head,
                head + back - back.perp() / 2.0,
            ],
            Pen::line(0, 0.25),
        );
    }

    fn corners(&mut self, [a, b]: [DVec2; 2]) {
        self.sheet.circle(a, 0.7, Pen::line(255, 0.15).filled(0));
        self.sheet.circle(b, 0.6, Pen::line(0, 0.25).filled(255));
        self.badges.extend([(a, 0.7), (b, 0.7)]);
    }

    fn marker(&mut self, at: DVec2, label: &str) {
        self.sheet
            .circle(at, BADGE + 0.3, Pen::line(255, 0.2).filled(0));
        self.sheet.text(
            at,
            label,
            Type {
                ink: [255; 3],
                ..Type::bold(2.6).centred()
            }
            .fitting(label, 1.9 * BADGE),
        );
        self.badges.extend([(at, BADGE + 0.3)]);
    }

    /// Draws a piece's number: on the piece if there is room, and otherwise beside it on a leader.
    /// Returns where it went.
    fn number(&mut self, solids: &[Solid]) -> DVec2 {
        let [a, b] = marked_corners(solids);
        let middle = a.midpoint(b);
        let nearest = solids
            .iter()
            .map(|solid| solid.outline.closest(middle))
            .min_by(|p, q| p.distance(middle).total_cmp(&q.distance(middle)));
        let home = self.place(nearest.unwrap_or(a));
        let mut spiral = (0..200).map(|step| {
            home + DVec2::from_angle(f64::from(step) * 2.4) * f64::from(step).sqrt() * 1.3
        });
        let at = spiral
            .find(|at| {
                self.badges
                    .near(*at, BADGE)
                    .all(|(other, radius)| at.distance(*other) > radius + BADGE)
            })
            .unwrap_or(home);
        self.sheet.line([home, at], Pen::line(0, 0.2));
        self.badge(at, &(solids[0].piece + 1).to_string());
        at
    }

    /// Writes the height of a piece's top beside its number, on the side that has most room.
    fn height(&mut self, solids: &[Solid], number: DVec2, unit: LengthUnit) {
        let top = solids.iter().map(|solid| solid.peak).fold(0.0, f64::max);
        if top < FLAT {
            return;
        }
        let words = unit.show_on_tape(Length::from_inches(top));
        let half = height_tag(&words) / 2.0;
        let room = |at: DVec2| {
            let others = self
                .badges
                .near(at, half.x + BADGE)
                .filter(|(other, _)| *other != number);
            let gap = |&(other, radius): &(DVec2, f64)| {
                other.distance(other.clamp(at - half, at + half)) - radius
            };
            others.map(gap).fold(BADGE, f64::min)
        };
        // Of sides with equal room, the last is taken.
        let at = [DVec2::NEG_Y, DVec2::NEG_X, DVec2::Y, DVec2::X]
            .map(|way| number + way * (half + BADGE - 0.2))
            .into_iter()
            .max_by(|&a, &b| room(a).total_cmp(&room(b)))
            .unwrap_or(number);
        self.tag(at, &words);
        let end = DVec2::X * (half.x - half.y).max(0.0);
        self.badges
            .extend([at - end, at, at + end].map(|centre| (centre, half.y)));
    }

    fn tag(&mut self, at: DVec2, words: &str) {
        let half = height_tag(words) / 2.0;
        self.sheet
            .rectangle(at - half, at + half, Pen::line(110, 0.12).filled(255));
        self.sheet.text(at, words, HEIGHT.centred());
    }

    fn badge(&mut self, at: DVec2, number: &str) {
        self.sheet
            .circle(at, BADGE - 0.2, Pen::line(0, 0.2).filled(255));
        self.sheet.text(
            at,
            number,
            Type::bold(2.5).centred().fitting(number, 1.6 * BADGE),
        );
        self.badges.extend([(at, BADGE)]);
    }

    fn legend(&mut self, kinds: &[MarkerKind], square: &str) {
        let top = self.south_west.y + LABELS + 4.0;
        let width = (self.sheet.size.x - 2.0 * MARGIN) / 3.0;
        let mut cells = (0..).map(|cell| {
            DVec2::new(
                MARGIN + 3.0 + width * f64::from(cell % 3),
                top + 5.5 * f64::from(cell / 3),
            )
        });
        let mut entry = |plan: &mut Self, words: &str| {
            let at = cells.next().unwrap_or_default();
            plan.sheet.text(at + DVec2::X * 5.0, words, SMALL);
            at
        };
        for (words, pen) in [
            (
                "Solid at its foot; a white line is a window",
                Pen::line(0, 0.3).filled(165),
            ),
            (
                "Low, or a floor or lintel overhead",
                Pen::line(0, 0.3).filled(225),
            ),
            (
                "Stands above the table",
                Pen {
                    dashed: true,
                    ..Pen::line(0, 0.3)
                },
            ),
            (&format!("One square is {square}"), Pen::line(150, 0.15)),
        ] {
            let at = entry(self, words);
            self.sheet
                .rectangle(at - DVec2::new(2.5, 1.8), at + DVec2::new(2.5, 1.8), pen);
        }
        let at = entry(self, "Uphill");
        self.arrow(at - DVec2::X * 2.5, at + DVec2::X * 2.5);
        let at = entry(self, "A piece's number in the measurements");
        self.badge(at, "1");
        let at = entry(self, "The height of its top above the table");
        self.tag(at, square);
        let at = entry(self, "Its corner A (black) and corner B (white)");
        self.corners([at - DVec2::X * 1.5, at + DVec2::X * 1.5]);
        let map = self.map;
        for kind in kinds {
            if !map
                .file
                .markers
                .iter()
                .any(|marker| marker.kind == kind.kind)
            {
                continue;
            }
            let at = entry(self, kind.name);
            self.marker(at, &marker_letter(kind.name, kinds).to_string());
        }
    }
}
