//! The cross-section: the upright plane through both models, seen from the side.

use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Blocker, Silhouette};
use crate::geometry::{DVec2, Length, Line, Solid, Unit};

/// Room around the drawing for its labels, in pixels: at the sides and top, and below.
const MARGIN: DVec2 = DVec2::new(10.0, 18.0);
const FOOTER: f64 = 41.0;

/// Heights are stretched to fill the picture, or a long shot would be a thin line.
pub fn section(ruling: &Ruling, size: DVec2, unit: Unit) -> Diagram {
    let (study, scene, mut diagram) = (&ruling.studies[0], ruling.scene(), Diagram::new(size));
    let (shooter, target) = (ruling.studies[1].target, study.target);
    let (line, length) = (Line::between(shooter.centre, target.centre), shooter.centre.distance(target.centre));
    let (first, last) =
        (-shooter.radius.max(target.radius - length), length + target.radius.max(shooter.radius - length));
    let floor = shooter.foot.min(target.foot).min(0.0);
    let ceiling = floor + (shooter.head.max(target.head) - floor) * 1.35;
    let scale =
        DVec2::new(size.x - 2.0 * MARGIN.x, size.y - MARGIN.y - FOOTER) / DVec2::new(last - first, ceiling - floor);
    let scale = scale.with_x(scale.x.min(scale.y * 2.0));
    let left = (size.x - scale.x * (last - first)) / 2.0;
    let pixel = |along: f64, z: f64| {
        DVec2::new(left + (along - first) * scale.x, size.y - FOOTER - (z.clamp(floor, ceiling) - floor) * scale.y)
    };
    let show = |inches: f64| unit.show_to(Length::from_inches(inches), 2);
    let profile = |solid: &Solid, (from, to): (f64, f64), top: &dyn Fn(f64) -> f64| {
        let (from, to) = (from.max(first - 1.0), to.min(last + 1.0));
        [pixel(from, solid.bottom), pixel(to, solid.bottom), pixel(to, top(to)), pixel(from, top(from))]
    };

    // The main blocker's nearest edge and its top, for the labels.
    let mut main: Option<(f64, f64)> = None;
    for solid in scene.solids() {
        let (blocker, blocks) = (Blocker::of(solid), study.blockers.contains(&Blocker::of(solid)));
        let between = |span: &(f64, f64)| span.0 < last && span.1 > first && solid.bottom < ceiling;
        let cut = solid.outline.cross(line, 0.0).map(|crossing| (crossing.enter, crossing.exit)).filter(between);
        let beside =
            solid.outline.graze(line, target.radius).map(|span| (span.0 + target.radius, span.1 - target.radius));
        let Some(span) = cut.or(beside.filter(|_| blocks).filter(between)) else { continue };
        let ink = match blocker {
            Blocker::Smoke => Ink::SMOKE,
            _ => {
                if blocks {
                    Ink::BLOCKER
                } else {
                    Ink::TERRAIN
                }
            }
        };
        match cut {
            Some(_) => diagram.fill(profile(solid, span, &|along| solid.top.at(line.at(along))), ink),
            // It is off the centre line, and hides a side of the target.
            None => diagram.outline(&profile(solid, span, &|_| solid.peak), ink.faded(0xA0), true),
        }
        let edge = (span.0.max(0.0), solid.top.at(line.at(span.0)).max(solid.top.at(line.at(span.1))));
        if study.blockers.first() == Some(&blocker) && cut.is_some() && main.is_none_or(|known| edge.1 < known.1) {
            main = Some(edge);
        }
    }
    diagram.line([DVec2::new(0.0, pixel(0.0, 0.0).y), DVec2::new(size.x, pixel(0.0, 0.0).y)], Ink::QUIET, false);

    let body = |model: &Silhouette, along: f64, (foot, head): (f64, f64)| {
        vec![
            pixel(along - model.radius, foot),
            pixel(along + model.radius, foot),
            pixel(along + model.radius, head),
            pixel(along - model.radius, head),
        ]
    };
    diagram.fill(body(&shooter, 0.0, (shooter.foot, shooter.head)), Ink::SHOOTER);
    diagram.fill(body(&target, length, (target.foot, target.head)), Ink::HIDDEN);
    // Seen from the side, a height is green if any of the target is seen at it.
    let seen: Vec<[DVec2; 2]> = (study.patches.iter().filter(|patch| patch.seen))
        .map(|patch| study.on_target(patch))
        .map(|corners| [corners[0], corners[3]].map(|at| DVec2::new(line.along.dot(at.truncate() - line.from), at.z)))
        .collect();
    let bands = seen.iter().map(|[low, high]| body(&target, length, (low.y, high.y))).collect();
    diagram.marks.push(Mark::Fill { polygons: bands, ink: Ink::SEEN });
    let eye = pixel(0.0, study.eye.z);
    let (lowest, highest) =
        seen.iter().fold((f64::MAX, f64::MIN), |(low, high), band| (low.min(band[0].y), high.max(band[1].y)));
    let front = (length - target.radius).max(0.0);
    if !seen.is_empty() {
        diagram.fill([eye, pixel(front, lowest), pixel(front, highest)], Ink::SEEN.faded(0x38));
        diagram.line([pixel(front, lowest), eye, pixel(front, highest)], Ink::SEEN, false);
    }
    for z in [target.foot, target.head].into_iter().filter(|z| !(lowest - 0.01..=highest + 0.01).contains(z)) {
        diagram.line([eye, pixel(front, z)], Ink::HIDDEN, true);
    }

    let above = DVec2::new(0.0, -9.0);
    diagram.text(eye + above, format!("eye {}", show(study.eye.z)), Ink::TEXT);
    diagram.text(pixel(length, target.head) + above, format!("top {}", show(target.head)), Ink::TEXT);
    let mut measure = |row: f64, from: f64, to: f64, words: String| {
        let [from, to] = [from, to].map(|along| DVec2::new(pixel(along, 0.0).x, size.y - FOOTER + row));
        diagram.line([from - DVec2::Y * 3.0, from, to, to - DVec2::Y * 3.0], Ink::QUIET, false);
        diagram.text(from.midpoint(to) + DVec2::Y * 8.5, words, Ink::QUIET);
    };
    let [from, to] = ruling.models();
    measure(
        24.0,
        shooter.radius,
        front.max(shooter.radius),
        format!("{} between the bases", show(from.parts_of_distance(to).0.as_inches())),
    );
    if let Some((along, top)) = main.filter(|main| main.0 > shooter.radius) {
        measure(5.0, shooter.radius, along, show(along - shooter.radius));
        if study.blockers.first() != Some(&Blocker::Smoke) {
            diagram.text(pixel(along, top) + above, show(top), Ink::BLOCKER);
        }
    }
    diagram
}
