//! What the sight tool draws on the table.

use super::tool::SightTool;
use crate::app::table::{Ghost, Glow, Overlay, Pointer, Wash};
use crate::app::theme;
use crate::app::tools::Anchor;
use crate::dispute::Ruling;
use crate::engine::Tone;
use crate::geometry::sight::{Blocker, Scene, Step};
use crate::geometry::{DVec2, DVec3, LengthUnit, Point, Solid};

impl SightTool {
    pub(super) fn draw(&self, overlay: &mut Overlay, pointer: Pointer, unit: LengthUnit) {
        if let Some(wash) = self.map_of_sight() {
            overlay.wash(wash);
        }
        if let Some(look) = &self.by_hex {
            look.draw(overlay);
        }
        let Some(ruling) = self.ruling() else { return };
        for paint in self.paints() {
            overlay.wash(paint);
        }
        self.draw_models(overlay, ruling);
        if let Some((end, name, tone)) = self.beam(pointer) {
            overlay.beams.push([ruling.studies[0].eye, end]);
            overlay.dots.push((end, theme::LASER));
            if let Some(name) = name {
                overlay.label(end + DVec3::Z, format!("Hits {name}"), theme::ink(tone));
            }
        } else {
            draw_proof(overlay, ruling);
        }
        draw_verdict(overlay, ruling);
        draw_arc(overlay, ruling);
        name_blockers(overlay, ruling);
        if let Some(Some(step)) = self.step() {
            draw_step(overlay, ruling, step, unit);
        }
    }

    fn draw_models(&self, overlay: &mut Overlay, ruling: &Ruling) {
        let models = ruling.models();
        overlay.featured.extend(models);
        overlay.halo(models[0], 0.12, theme::ACCENT);
        overlay.halo(models[1], 0.12, theme::tone(ruling.verdict(0).into()));
        let is_a_spot = |anchor: &Option<Anchor>| matches!(anchor, Some(Anchor::Point(_)));
        if let Some(spot) = self.shown.iter().position(is_a_spot) {
            let party = &ruling.situation.parties[spot];
            overlay.ghosts.push(Ghost {
                like: self.shown[1 - spot]
                    .and_then(Anchor::piece)
                    .filter(|_| party.mesh.is_some()),
                figure: party.figure,
                owner: None,
                model: models[spot],
                planted: false,
            });
        }
    }
}

/// The line that gets through, or the last one that is tried, or else the line between the models.
fn draw_proof(overlay: &mut Overlay, ruling: &Ruling) {
    let colour = theme::tone(ruling.verdict(0).into());
    if let Some(line) = ruling.witness(0) {
        overlay.beams.push([line.from, line.to]);
        overlay
            .dots
            .extend([line.from, line.to].map(|end| (end, theme::LASER)));
    } else if let Some(gap) = ruling.last_gap() {
        overlay.beams.push([gap.line.from, gap.stopped_at]);
        overlay.stroke([gap.stopped_at, gap.line.to], colour, true);
        overlay.dots.push((gap.stopped_at, theme::LASER));
    } else {
        let study = &ruling.studies[0];
        overlay.stroke([study.eye, study.target.middle()], colour, true);
    }
}

fn draw_verdict(overlay: &mut Overlay, ruling: &Ruling) {
    let study = &ruling.studies[0];
    let verdict = ruling.verdict(0);
    let words = match ruling.percent(0) {
        Some(percent) => format!("{}, {percent}", verdict.word()),
        None => verdict.word().into(),
    };
    let at = study.eye.lerp(study.target.middle(), 0.35) + DVec3::Z * 0.6;
    overlay.label(at, words, theme::ink(Tone::from(verdict)));
}

/// The edges of the shooter's arc, if the rule has one.
fn draw_arc(overlay: &mut Overlay, ruling: &Ruling) {
    let rule = ruling.situation.judge.rule();
    let Some(half_angle) = rule.and_then(|rule| rule.arc.half_angle()) else {
        return;
    };
    let [shooter, _] = ruling.models();
    let reach = shooter.body.radius() + 2.5;
    let [right, left] = [-half_angle, half_angle].map(|angle| {
        let way = DVec2::from_angle(angle).rotate(shooter.facing.direction());
        shooter.at.vec() + (way * reach).extend(0.0)
    });
    overlay.stroke([right, shooter.at.vec(), left], theme::ACCENT, true);
}

/// What hides the target, or what stops every line if the rule has found that.
fn blockers(ruling: &Ruling) -> &[Blocker] {
    match ruling.last_gap() {
        Some(gap) => &gap.blockers,
        None if ruling.is_from_above() => &[],
        None => &ruling.studies[0].blockers,
    }
}

fn name_blockers(overlay: &mut Overlay, ruling: &Ruling) {
    let scene = ruling.scene();
    let target = ruling.studies[0].target.middle();
    for &blocker in blockers(ruling) {
        let name = blocker.name(scene.terrain);
        if let Blocker::Piece(piece) = blocker
            && let Some(mesh) = scene.terrain.mesh(piece)
        {
            let above = mesh.low.midpoint(mesh.high).with_z(mesh.high.z + 0.5);
            overlay.label(above, name, theme::ACCENT);
            overlay.glows.push(Glow {
                mesh: mesh.clone(),
                colour: theme::ACCENT.gamma_multiply(0.3),
            });
        }
        let above = |solid: &Solid| {
            let height = if blocker.has_no_top() {
                3.0
            } else {
                solid.peak + 0.5
            };
            solid.outline.centre().extend(height)
        };
        let solids = scene.solids().filter(|solid| Blocker::of(solid) == blocker);
        let tops = solids.map(above);
        if let Some(at) = tops.min_by(|a, b| a.distance(target).total_cmp(&b.distance(target))) {
            overlay.label(at, name, theme::ACCENT);
        }
    }
}

fn draw_step(overlay: &mut Overlay, ruling: &Ruling, step: &Step, unit: LengthUnit) {
    let [shooter, _] = ruling.models();
    let verdict = ruling.situation.sight_settings.verdict(step.visible);
    let colour = theme::tone(verdict.into());
    let track: Vec<DVec3> = step.track.points().into_iter().map(Point::vec).collect();
    overlay.stroke(track, theme::TEXT, false);
    overlay.halo(shooter.moved_to(step.to), 0.0, colour);
    let words = format!("step {}", unit.show(step.track.cost));
    overlay.label(step.to.vec() - DVec3::Z * 1.2, words, colour);
}

/// A silhouette in green where it is seen and orange where it is not, and a glow on what hides the
/// target.
pub fn paint(ruling: &Ruling) -> Wash {
    const PROUD: f64 = 0.015;
    let study = &ruling.studies[0];
    let mut wash = Wash::default();
    if study.miniature.is_none() && !ruling.is_from_above() {
        for patch in &study.patches {
            let colour = if patch.seen {
                theme::SEEN
            } else {
                theme::BLOCKED
            };
            wash.fill(&study.on_target(patch), colour.gamma_multiply(0.7));
        }
    }
    let lit = Scene::bare(ruling.scene().terrain)
        .solids()
        .filter(|solid| blockers(ruling).contains(&Blocker::of(solid)));
    for (corners, normal) in lit.flat_map(|solid| solid.faces()) {
        let raised: Vec<DVec3> = corners
            .iter()
            .map(|corner| corner + normal * PROUD)
            .collect();
        wash.fill(&raised, theme::ACCENT.gamma_multiply(0.2));
    }
    wash
}
