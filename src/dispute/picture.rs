//! A ruling as one SVG page: the verdict, the shooter's view, the plan, the cross-section, the other
//! rules' verdicts and the measurements.

use svg::Document;
use svg::node::Node;
use svg::node::element::{Path, Rectangle, SVG, Text};

use super::hex_plan::hex_plan;
use super::{Diagram, Dispute, EyeView, Ink, Mark, Ruling, plan, section};
use crate::geometry::{DVec2, LengthUnit};
use crate::print::{Type, xml_text};
use crate::render::data_url;
use crate::sight_rules::presets;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;
const FULL: f64 = WIDTH - 2.0 * MARGIN;
const HALF: f64 = (FULL - MARGIN) / 2.0;

const HEADING: Type = Type::bold(24.0);
const BODY: Type = Type::plain(15.0);
const SMALL: Type = Type::plain(13.0);

/// The text of the SVG file, for a dispute and the ruling on it.
pub fn picture(dispute: &Dispute, ruling: &Ruling, unit: LengthUnit) -> String {
    let mut page = Page {
        nodes: Vec::new(),
        depth: MARGIN,
    };
    page.verdict(dispute, ruling, unit);
    let map = &ruling.situation.map;
    match map
        .board
        .as_ref()
        .filter(|_| ruling.situation.judge.goes_by_hexes())
    {
        Some(board) => {
            let caption = format!(
                "From above: {}. On the line, green is clear, orange blocks, and yellow can be avoided",
                map.file.name
            );
            page.row([(caption, hex_plan(ruling, board, DVec2::new(FULL, 560.0)))]);
        }
        None => {
            page.diagrams(ruling, unit);
            page.other_rules(ruling);
        }
    }
    page.caption("What was measured");
    for line in dispute.measurements(unit) {
        page.paragraph(&line, SMALL, Ink::TEXT);
    }
    page.finish()
}

/// A page that is filled from the top down.
struct Page {
    nodes: Vec<Box<dyn Node>>,
    /// How far down it is full.
    depth: f64,
}

impl Page {
    fn verdict(&mut self, dispute: &Dispute, ruling: &Ruling, unit: LengthUnit) {
        let verdict = ruling.verdict(0);
        let heading = format!("{}: {}", verdict.word().to_uppercase(), ruling.share(0));
        self.paragraph(&heading, HEADING, Ink::verdict(verdict));
        for (way, effect) in ruling.effects().iter().enumerate() {
            let mut words = ruling.sentence(way);
            if !effect.is_empty() {
                words += &format!(" {effect}.");
            }
            self.paragraph(&words, BODY, [Ink::TEXT, Ink::QUIET][way]);
        }

        self.depth += 8.0;
        let mut facts = format!("{}. {}.", ruling.authority(), ruling.apart(unit));
        let blockers = ruling.blockers(0);
        if !blockers.is_empty() {
            facts += &format!(" Hidden by {}.", blockers.join(", "));
        }
        let situation = &ruling.situation;
        let sureness = dispute.sureness(&situation.judge);
        let lines = [
            Some(facts),
            ruling.evidence(unit),
            Some(ruling.margin_in_words(situation.margin(), unit)),
            sureness.map(|sureness| sureness.in_words(unit)),
        ];
        for line in lines.into_iter().flatten() {
            self.paragraph(&line, SMALL, Ink::TEXT);
        }
        for warning in &ruling.warnings {
            self.paragraph(&format!("Warning: {warning}."), SMALL, Ink::HIDDEN);
        }
    }

    fn diagrams(&mut self, ruling: &Ruling, unit: LengthUnit) {
        const HEIGHT: f64 = 340.0;
        let half = DVec2::new(HALF, HEIGHT);
        let from_the_eye = "From the shooter: green is seen, orange is hidden".to_owned();
        let view = EyeView::new(ruling, half);
        let mut seen = view.diagram(ruling);
        let magnified = view.magnified(ruling, half);
        let from_above = format!("From above: {}", ruling.situation.map.file.name);
        let from_the_side = "From the side, with heights stretched".to_owned();
        match magnified {
            Some(magnified) => {
                view.mark(magnified, &mut seen);
                let closer = format!(
                    "The sliver in the frame, magnified {} times",
                    magnified.times
                );
                self.row([
                    (from_the_eye, seen),
                    (closer, magnified.view.diagram(ruling)),
                ]);
                self.row([
                    (from_above, plan(ruling, half)),
                    (from_the_side, section(ruling, half, unit)),
                ]);
            }
            None => {
                self.row([(from_the_eye, seen), (from_above, plan(ruling, half))]);
                self.row([(
                    from_the_side,
                    section(ruling, DVec2::new(FULL, 240.0), unit),
                )]);
            }
        }
    }

    /// A table of the same position under every preset.
    fn other_rules(&mut self, ruling: &Ruling) {
        const COLUMNS: [f64; 2] = [MARGIN + 500.0, MARGIN + 706.0];
        let [shooter, target] = &ruling.situation.parties;
        self.caption("The same position by other rules");
        for (column, looker) in COLUMNS.into_iter().zip([shooter, target]) {
            let heading = format!("From {}", looker.name);
            let at = DVec2::new(column, self.depth - 0.45 * SMALL.size);
            self.add(text(
                &heading,
                at,
                SMALL.fitting(&heading, 196.0),
                Ink::QUIET,
            ));
        }
        for rule in presets() {
            let is_chosen = ruling.situation.judge.rule() == Some(rule);
            let style = Type {
                bold: is_chosen,
                ..SMALL
            };
            self.paragraph(&rule.title(), style, Ink::TEXT);
            for (column, verdict) in COLUMNS.into_iter().zip(ruling.situation.verdicts_by(rule)) {
                let at = DVec2::new(column, self.depth - 0.45 * SMALL.size);
                self.add(text(verdict.word(), at, style, Ink::verdict(verdict)));
            }
        }
    }

    fn add(&mut self, node: impl Node) {
        self.nodes.push(Box::new(node));
    }

    fn paragraph(&mut self, words: &str, style: Type, ink: Ink) {
        for line in style.wrap(words, FULL) {
            let at = DVec2::new(MARGIN, self.depth + style.size);
            self.add(text(line.trim_end(), at, style, ink));
            self.depth += 1.45 * style.size;
        }
    }

    fn caption(&mut self, words: &str) {
        self.depth += 14.0;
        self.paragraph(words, SMALL, Ink::QUIET);
    }

    /// Diagrams side by side, each under its caption.
    fn row<const N: usize>(&mut self, panels: [(String, Diagram); N]) {
        let mut corner = DVec2::new(MARGIN, self.depth + 34.0);
        for (caption, diagram) in panels {
            let style = SMALL.fitting(&caption, diagram.size.x);
            self.add(text(&caption, corner - DVec2::Y * 8.0, style, Ink::QUIET));
            self.add(draw(&diagram).set("x", corner.x).set("y", corner.y));
            self.depth = corner.y + diagram.size.y;
            corner.x += diagram.size.x + MARGIN;
        }
    }

    fn finish(self) -> String {
        let height = (self.depth + MARGIN).ceil();
        let page = Document::new()
            .set("viewBox", (0, 0, WIDTH, height))
            .set("width", WIDTH)
            .set("height", height)
            .set("font-family", "Noto Sans, Helvetica, Arial, sans-serif")
            .add(sheet(DVec2::new(WIDTH, height), Ink::PAPER.shaded(1.5)));
        self.nodes.into_iter().fold(page, SVG::add).to_string()
    }
}

fn colour(Ink([red, green, blue, _]): Ink) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn opacity(Ink([.., opacity]): Ink) -> String {
    format!("{:.2}", f64::from(opacity) / 255.0)
}

fn sheet(size: DVec2, ink: Ink) -> Rectangle {
    Rectangle::new()
        .set("width", size.x)
        .set("height", size.y)
        .set("fill", colour(ink))
}

fn text(words: &str, at: DVec2, style: Type, ink: Ink) -> Text {
    Text::new(xml_text(words))
        .set("x", format!("{:.1}", at.x))
        .set("y", format!("{:.1}", at.y))
        .set("font-size", format!("{:.1}", style.size))
        .set("font-weight", if style.bold { "bold" } else { "normal" })
        .set("fill", colour(ink))
}

fn path(points: &[DVec2]) -> String {
    let steps = points.iter().enumerate().map(|(index, at)| {
        format!(
            "{}{:.2} {:.2}",
            if index == 0 { 'M' } else { 'L' },
            at.x,
            at.y
        )
    });
    steps.collect()
}

/// A diagram as a nested `svg` element, which clips what is in it.
fn draw(diagram: &Diagram) -> SVG {
    let frame = SVG::new()
        .set("width", diagram.size.x)
        .set("height", diagram.size.y)
        .add(sheet(diagram.size, Ink::PAPER));
    diagram.marks.iter().fold(frame, |frame, mark| match mark {
        Mark::Fill { polygons, ink } => {
            let outlines: String = polygons
                .iter()
                .filter(|polygon| polygon.len() > 2)
                .map(|polygon| path(polygon) + "Z")
                .collect();
            frame.add(
                Path::new()
                    .set("d", outlines)
                    .set("fill", colour(*ink))
                    .set("fill-opacity", opacity(*ink)),
            )
        }
        Mark::Picture(picture) => frame.add(
            svg::node::element::Image::new()
                .set("width", diagram.size.x)
                .set("height", diagram.size.y)
                .set("preserveAspectRatio", "none")
                .set("href", data_url(picture)),
        ),
        Mark::Line {
            points,
            ink,
            dashed,
        } => {
            let line = Path::new()
                .set("d", path(points))
                .set("fill", "none")
                .set("stroke", colour(*ink));
            let line = line
                .set("stroke-opacity", opacity(*ink))
                .set("stroke-width", 1.5);
            frame.add(if *dashed {
                line.set("stroke-dasharray", "5 4")
            } else {
                line
            })
        }
        Mark::Text {
            at,
            text: words,
            ink,
        } => frame.add(
            text(words, *at + DVec2::Y * 4.0, Diagram::TYPE, *ink).set("text-anchor", "middle"),
        ),
    })
}
