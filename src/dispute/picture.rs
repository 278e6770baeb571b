//! A ruling as one SVG page: the verdict, the plan, the shooter's view and the cross-section.

use svg::Document;
use svg::node::element::{Path, Rectangle, SVG, Text};

use super::hex_plan::hex_plan;
use super::plan::plan;
use super::{Diagram, EyeView, Ink, Mark, Ruling, section};
use crate::geometry::{DVec2, LengthUnit};
use crate::print::xml_text;
use crate::render::data_url;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;

/// The text of the SVG file. `effects` says what each way's verdict does to a roll.
pub fn picture(ruling: &Ruling, effects: &[String; 2], unit: LengthUnit) -> String {
    let heading = format!(
        "{}: {}",
        ruling.verdict(0).word().to_uppercase(),
        ruling.share(0)
    );
    let lines = explanation(ruling, effects, unit);

    let top = 92.0 + 22.0 * lines.len() as f64;
    let panels = panels(ruling, top, unit);
    let height = panels
        .iter()
        .map(|panel| panel.at.y + panel.diagram.size.y)
        .fold(top, f64::max)
        + MARGIN;

    let heading = text(
        &heading,
        DVec2::new(MARGIN, 46.0),
        26,
        Ink::verdict(ruling.verdict(0)),
    );
    let mut page = Document::new()
        .set("viewBox", (0, 0, WIDTH, height))
        .set("width", WIDTH)
        .set("height", height)
        .set("font-family", "Noto Sans, Helvetica, Arial, sans-serif")
        .add(sheet(DVec2::new(WIDTH, height), Ink::PAPER.shaded(1.5)))
        .add(heading.set("font-weight", "bold"));
    for (row, (line, ink)) in lines.iter().enumerate() {
        let at = DVec2::new(MARGIN, 74.0 + 22.0 * row as f64);
        page = page.add(text(line, at, 15, *ink));
    }
    for Panel {
        at,
        caption,
        diagram,
    } in panels
    {
        page = page
            .add(text(&caption, at - DVec2::Y * 8.0, 13, Ink::QUIET))
            .add(draw(&diagram).set("x", at.x).set("y", at.y));
    }
    page.to_string()
}

/// The lines of text under the heading, each with its ink.
fn explanation(ruling: &Ruling, effects: &[String; 2], unit: LengthUnit) -> Vec<(String, Ink)> {
    let summary = format!(
        "{}. {}. {}.",
        ruling.authority(),
        effects[0],
        ruling.apart(unit)
    );
    let mut lines = vec![(summary, Ink::TEXT)];
    for reason in &ruling.grounds[0].reasons {
        lines.push((reason.clone(), Ink::TEXT));
    }
    let blockers = ruling.blockers(0);
    if !blockers.is_empty() {
        lines.push((format!("Hidden by {}.", blockers.join(", ")), Ink::TEXT));
    }
    lines.push((ruling.margin(unit), Ink::QUIET));

    let other_way = format!(
        "The other way is {}: {}. {}.",
        ruling.verdict(1).word(),
        ruling.share(1),
        effects[1]
    );
    lines.push((other_way, Ink::QUIET));
    for warning in &ruling.warnings {
        lines.push((format!("Warning: {warning}."), Ink::HIDDEN));
    }
    lines
}

struct Panel {
    at: DVec2,
    caption: String,
    diagram: Diagram,
}

/// The diagrams of the page: only those that show what the rule goes by.
fn panels(ruling: &Ruling, top: f64, unit: LengthUnit) -> Vec<Panel> {
    let map = &ruling.situation.map;
    let corner = DVec2::new(MARGIN, top);
    let from_above = format!("From above: {}", map.file.name);
    let wide = DVec2::new(WIDTH - 2.0 * MARGIN, 260.0);
    if let Some(board) = &map.board
        && ruling.situation.judge.goes_by_hexes()
    {
        let caption = format!(
            "{from_above}. On the line, green is clear, orange blocks, and yellow can be avoided"
        );
        return vec![Panel {
            at: corner,
            caption,
            diagram: hex_plan(ruling, board, wide.with_y(560.0)),
        }];
    }
    let half = DVec2::new((WIDTH - 3.0 * MARGIN) / 2.0, 340.0);
    let from_the_side = "From the side, with heights stretched: grey faces away, \
        and stripes are seen on one side only";
    vec![
        Panel {
            at: corner,
            caption: from_above,
            diagram: plan(ruling, half),
        },
        Panel {
            at: corner + DVec2::X * (half.x + MARGIN),
            caption: "Through the shooter's eye: green is seen, orange is hidden".into(),
            diagram: EyeView::new(ruling, half).diagram(ruling),
        },
        Panel {
            at: corner + DVec2::Y * (half.y + 40.0),
            caption: from_the_side.into(),
            diagram: section(ruling, wide, unit),
        },
    ]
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

fn text(words: &str, at: DVec2, size: u8, ink: Ink) -> Text {
    Text::new(xml_text(words))
        .set("x", format!("{:.1}", at.x))
        .set("y", format!("{:.1}", at.y))
        .set("font-size", size)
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
        } => frame.add(text(words, *at + DVec2::Y * 4.0, 12, *ink).set("text-anchor", "middle")),
    })
}
