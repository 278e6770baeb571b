//! The plan: both models and what is between them, from above.

use super::eye_view::draw_meshes;
use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Blocker, Silhouette};
use crate::geometry::{DVec2, DVec3, Solid};
use crate::render::Lens;

/// How much of the table shows around the two models, in inches.
const SURROUNDINGS: f64 = 3.5;

pub fn plan(ruling: &Ruling, size: DVec2) -> Diagram {
    let study = &ruling.studies[0];
    let scene = ruling.scene();
    let mut diagram = Diagram::new(size);
    let shooter = ruling.studies[1].target;
    let target = study.target;
    let span = (target.centre - shooter.centre).abs()
        + 2.0 * (SURROUNDINGS + shooter.radius.max(target.radius));
    let middle = shooter.centre.midpoint(target.centre);
    let scale = (size / span).min_element();
    let pixel = |at: DVec2| size / 2.0 + (at - middle) * DVec2::new(scale, -scale);

    let table = scene.terrain.size();
    diagram.fill(
        [DVec2::ZERO, table.with_y(0.0), table, table.with_x(0.0)].map(pixel),
        Ink::MAT,
    );
    let mut solids: Vec<&Solid> = scene.solids().collect();
    let blocks = |solid: &Solid| study.blockers.contains(&Blocker::of(solid));
    solids.sort_by(|a, b| blocks(a).cmp(&blocks(b)).then(a.peak.total_cmp(&b.peak)));
    for solid in &solids {
        let light = (0.7 + 0.08 * solid.peak).min(1.1);
        let ink = match Blocker::of(solid) {
            Blocker::Smoke => Ink::SMOKE,
            _ if blocks(solid) => Ink::BLOCKER.shaded(light),
            _ => Ink::TERRAIN.shaded(light),
        };
        diagram.fill(solid.outline.corners().map(pixel), ink);
    }
    if !scene.terrain.meshes().is_empty() {
        let lens = Lens::parallel(middle.extend(0.0), DVec3::NEG_Z, scale, size);
        diagram.picture(lens, |canvas| draw_meshes(canvas, ruling));
    }

    for (seen, ink) in [
        (false, Ink::HIDDEN.faded(0x70)),
        (true, Ink::SEEN.faded(0xC0)),
    ] {
        let corners = study
            .patches
            .iter()
            .filter(|patch| patch.seen == seen)
            .map(|patch| study.on_target(patch));
        let wedges = corners.map(|corners| {
            [study.eye, corners[0], corners[1]]
                .map(|at| pixel(at.truncate()))
                .to_vec()
        });
        diagram.marks.push(Mark::Fill {
            polygons: wedges.collect(),
            ink,
        });
    }

    let models: [(Silhouette, Ink); 2] = [
        (shooter, Ink::SHOOTER),
        (target, Ink::verdict(ruling.verdict(0))),
    ];
    for ((model, ink), party) in models.into_iter().zip(&ruling.situation.parties) {
        let rim: Vec<DVec2> = model.rim.corners().into_iter().map(pixel).collect();
        diagram.fill(rim.clone(), ink);
        diagram.outline(&rim, Ink::TEXT, false);
        diagram.text(
            pixel(model.centre + DVec2::Y * model.radius) - DVec2::Y * 10.0,
            &party.name,
            Ink::TEXT,
        );
    }

    for &blocker in &study.blockers {
        let parts = scene
            .terrain
            .solids()
            .iter()
            .chain(scene.solids())
            .filter(|solid| Blocker::of(solid) == blocker)
            .map(|solid| solid.outline.centre());
        let far_side = parts.max_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        if let Some(at) = far_side {
            diagram.text(
                pixel(at) + DVec2::Y * 16.0,
                blocker.name(scene.terrain),
                Ink::TEXT,
            );
        }
    }
    diagram
}
