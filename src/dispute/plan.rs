//! The plan: both models and what is between them, from above.

use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Blocker, Silhouette};
use crate::geometry::{DVec2, DVec3, Solid};
use crate::render::{Canvas, Coat, Lens};

/// How much of the table shows around the two models, in inches.
const SURROUNDINGS: f64 = 2.0;
/// The most blockers that are named.
const MOST_LABELS: usize = 4;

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
    let map = &ruling.situation.map;
    let areas = ruling.situation.judge.rule().map(|rule| rule.areas_on(map));
    for piece in areas.unwrap_or_default() {
        for part in map.terrain.footprints()[piece].parts() {
            diagram.fill(part.corners().map(pixel), Ink::AREA);
        }
    }
    let blockers = ruling
        .last_gap()
        .map_or(&study.blockers, |gap| &gap.blockers);
    let mut solids: Vec<&Solid> = scene.solids().collect();
    let blocks = |solid: &Solid| blockers.contains(&Blocker::of(solid));
    solids.sort_by(|a, b| blocks(a).cmp(&blocks(b)).then(a.peak.total_cmp(&b.peak)));
    for solid in &solids {
        let light = (0.7 + 0.08 * solid.peak).min(1.1);
        let ink = match Blocker::of(solid) {
            blocker if blocker.has_no_top() => Ink::veil(blocker),
            _ if blocks(solid) => Ink::BLOCKER.shaded(light),
            _ => Ink::TERRAIN.shaded(light),
        };
        diagram.fill(solid.outline.corners().map(pixel), ink);
    }
    if !scene.terrain.meshes().is_empty() {
        let lens = Lens::parallel(middle.extend(0.0), DVec3::NEG_Z, scale, size);
        diagram.picture(lens, |canvas| draw_meshes(canvas, ruling, blockers));
    }

    for (seen, ink) in [
        (false, Ink::HIDDEN.faded(0x70)),
        (true, Ink::SEEN.faded(0x90)),
    ] {
        let corners = study
            .patches
            .iter()
            .filter(|patch| patch.seen == seen && !ruling.is_from_above())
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
        // The name goes on the side that is away from the line between the models.
        let side = if model.centre.y < middle.y - 0.5 {
            -1.0
        } else {
            1.0
        };
        let edge = pixel(model.centre + DVec2::Y * model.radius * side);
        diagram.text(edge - DVec2::Y * 10.0 * side, &party.name, Ink::TEXT);
    }

    let arc = ruling
        .situation
        .judge
        .rule()
        .and_then(|rule| rule.arc.half_angle());
    if let Some(half_angle) = arc {
        let [looker, _] = ruling.models();
        let reach = size.length() / scale;
        let [right, left] = [-half_angle, half_angle].map(|angle| {
            shooter.centre + DVec2::from_angle(angle).rotate(looker.facing.direction()) * reach
        });
        diagram.line([right, shooter.centre, left].map(pixel), Ink::SHOOTER, true);
    }
    diagram.proof(ruling, |at| pixel(at.truncate()));

    for &blocker in blockers.iter().take(MOST_LABELS) {
        let parts = scene
            .terrain
            .solids()
            .iter()
            .chain(scene.solids())
            .filter(|solid| Blocker::of(solid) == blocker)
            .map(|solid| solid.outline.centre());
        let far_side = parts.max_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        if let Some(at) = far_side {
            diagram.plaque(
                pixel(at) + DVec2::Y * 16.0,
                blocker.name(scene.terrain).into(),
                Ink::TEXT,
            );
        }
    }
    diagram
}

/// Draws the pieces that are meshes in their own colours. Those that hide nothing are dimmed.
fn draw_meshes(canvas: &mut Canvas, ruling: &Ruling, blockers: &[Blocker]) {
    for mesh in ruling.scene().terrain.meshes() {
        let hides = blockers.contains(&Blocker::Piece(mesh.piece));
        let coat = Coat::of(&ruling.situation.map.file.terrain[mesh.piece]);
        canvas.mesh(mesh, coat, if hides { 1.0 } else { 0.55 });
    }
}
