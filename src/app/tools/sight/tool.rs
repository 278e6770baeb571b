//! What the sight tool is held against, the ruling that follows, and its drawing on the table.

use std::sync::Arc;

use bevy::prelude::*;

use super::body;
use super::hexes::HexLook;
use super::survey::SightMap;
use crate::app::jobs::Background;
use crate::app::table::{Ghost, Glow, Overlay, Pointer, Wash};
use crate::app::theme;
use crate::app::tools::Anchor;
use crate::content::Problem;
use crate::dispute::{Party, Ruling, Situation};
use crate::engine::{Figure, Stride, Tone, View};
use crate::geometry::sight::{Blocker, Direction, Scene, Step};
use crate::geometry::{Body, DVec3, Facing, LengthUnit, Model, Point};

/// All that the search for a step to a better view depends on.
#[derive(Clone, PartialEq)]
struct StepQuestion {
    situation: Situation,
    /// How far the shooter moves.
    stride: Stride,
    /// The models that may be in the shooter's way.
    others: Vec<Model>,
}

impl StepQuestion {
    fn search(self) -> Option<Step> {
        let Self {
            situation,
            stride,
            others,
        } = self;
        let ruling = situation.rule();
        let [from, to] = ruling.models();
        let free = |at: Point| {
            others
                .iter()
                .chain([&to])
                .all(|&other| !from.moved_to(at).overlaps(other))
        };
        ruling.scene().better_step(from, to, &stride.limits(), free)
    }
}

#[derive(Resource, Default)]
pub struct SightTool {
    /// The shooter and the target.
    pub picked: [Option<Anchor>; 2],
    /// The shooter and the target, with the pointer standing in for a target that is not picked
    /// yet.
    pub shown: [Option<Anchor>; 2],
    ruling: Option<(Ruling, [Arc<Wash>; 2])>,
    /// What is shown in place of a ruling, where hexes decide.
    pub by_hex: Option<HexLook>,
    pub stride: Option<Stride>,
    step: Background<StepQuestion, Option<Step>>,
    pub direction: Option<Direction>,
    survey: Background<SightMap, Arc<Wash>>,
    pub laser: Option<DVec3>,
}

impl SightTool {
    pub fn ruling(&self) -> Option<&Ruling> {
        self.ruling.as_ref().map(|(ruling, _)| ruling)
    }

    /// `None` until the search has run; then the step, if there is one.
    pub fn step(&self) -> Option<Option<&Step>> {
        self.step.answer().map(Option::as_ref)
    }

    pub fn pick(&mut self, anchors: [Option<Anchor>; 2]) {
        self.picked = anchors;
    }

    pub(super) fn click(&mut self, pointer: Pointer, shooter: bool) {
        let Some(anchor) =
            Anchor::under(pointer).filter(|anchor| !self.picked.contains(&Some(*anchor)))
        else {
            return;
        };
        let is_target = !shooter && self.picked[0].is_some();
        self.picked[usize::from(is_target)] = Some(anchor);
    }

    pub(super) fn swap(&mut self) {
        if self.picked[1].is_some() {
            self.picked.reverse();
        }
    }

    /// Lets go of the target. False if none was picked.
    pub(super) fn take_back(&mut self) -> bool {
        self.picked[1].take().is_some()
    }

    pub(super) fn check(&mut self) -> Result<(), Problem> {
        self.step.check("Finding a better step")?;
        self.survey.check("Mapping sight over the table")
    }

    pub(super) fn is_busy(&self) -> bool {
        self.step.is_busy() || self.survey.is_busy()
    }

    /// Where the laser points, given what is under the mouse: how far it goes, and what it stops
    /// at.
    pub fn beam(&self, pointer: Pointer) -> Option<(DVec3, Option<&str>, Tone)> {
        const FURTHEST: f64 = 60.0;
        let ruling = self.ruling().filter(|_| self.picked[1].is_some())?;
        let study = &ruling.studies[0];
        let scene = ruling.scene();
        let on_target = pointer
            .on_piece
            .filter(|_| pointer.piece.map(Anchor::Piece) == self.picked[1]);
        let along = self
            .laser
            .or_else(|| (on_target?.vec() - study.eye).try_normalize())?;
        let target = match &study.miniature {
            Some(miniature) => miniature.ray_hit(study.eye, along, f32::MAX.into()),
            None => study.target.ray_hit(study.eye, along),
        };
        let table = (along.z < 0.0)
            .then(|| -study.eye.z / along.z)
            .filter(|&distance| distance < FURTHEST);
        let (distance, blocker) =
            scene.laser(study.eye, along, target.or(table).unwrap_or(FURTHEST));
        let screen = ruling.grounds[0]
            .screen
            .filter(|_| target.is_some())
            .map(Blocker::Piece);
        let (name, tone) = match (blocker.or(screen), target) {
            (Some(blocker), _) => (Some(blocker.name(scene.terrain)), Tone::Bad),
            (None, Some(_)) => (Some(ruling.situation.parties[1].name.as_str()), Tone::Good),
            (None, None) => (None, Tone::Plain),
        };
        Some((study.eye + along * distance, name, tone))
    }

    /// With no view, the tool is put away.
    pub(super) fn update(&mut self, view: Option<&View>, pointer: Pointer) {
        let [from, to] = self.picked;
        // The last spot stays while the mouse goes over to the panel.
        let loose = Anchor::under(pointer)
            .filter(|&anchor| Some(anchor) != from)
            .or(self.shown[1]);
        self.shown = if view.is_some() {
            [
                from,
                to.or(loose)
                    .filter(|to| from.is_some_and(|from| from != *to)),
            ]
        } else {
            [None; 2]
        };

        let [here, there] = self.shown.map(|anchor| anchor?.hex(view?));
        let known = self.by_hex.take();
        self.by_hex = view.zip(here).and_then(|(view, here)| {
            HexLook::of(known, view, here, there.filter(|&there| there != here))
        });

        let view = view.filter(|view| !view.sight.goes_by_hexes());
        let parties = view.map_or([None, None], |view| parties(view, self.shown));
        let situation = match (view, parties.clone()) {
            (Some(view), [Some(from), Some(to)]) => Some(Situation {
                map: view.map.clone(),
                smoke: view.smoke.clone(),
                bystanders: view.bystanders(self.shown.map(|anchor| anchor?.piece())),
                overruled: [
                    view.overruled.between(from.at, to.at),
                    view.overruled.between(to.at, from.at),
                ],
                parties: [from, to],
                judge: view.sight.clone(),
                sight_settings: view.sight_settings,
            }),
            _ => None,
        };
        if situation.as_ref() != self.ruling().map(|ruling| &ruling.situation) {
            self.ruling = situation.clone().map(Situation::rule).map(|ruling| {
                let paints = [paint(&ruling), body::paint(&ruling.studies[0])];
                (ruling, paints.map(Arc::new))
            });
        }

        let shooter = from.and_then(Anchor::piece).and_then(|id| view?.piece(id));
        self.stride = shooter.and_then(|shooter| shooter.stride);
        let question = situation
            .filter(|_| to.is_some())
            .zip(self.stride)
            .zip(view)
            .map(|((situation, stride), view)| {
                let others = view.pieces.iter().filter(|piece| {
                    Some(Anchor::Piece(piece.id)) != from && piece.figure != Figure::Objective
                });
                StepQuestion {
                    situation,
                    stride,
                    others: others.filter_map(|piece| piece.model()).collect(),
                }
            });
        self.step.ask(question, StepQuestion::search);

        let survey = match (view, &parties[0], self.direction) {
            (Some(view), Some(shooter), Some(direction)) => {
                let target = parties[1].as_ref().filter(|_| to.is_some());
                let other = target.unwrap_or(shooter);
                let looked_at = match direction {
                    Direction::Sees => other,
                    Direction::SeenFrom => shooter,
                };
                Some(SightMap {
                    map: view.map.clone(),
                    smoke: view.smoke.clone(),
                    bystanders: view.bystanders([from.and_then(Anchor::piece), None]),
                    judge: view.sight.clone(),
                    sight_settings: view.sight_settings,
                    model: shooter.model(),
                    other: other.model().moved_to(shooter.at),
                    miniature: looked_at.mesh.clone(),
                    direction,
                })
            }
            _ => None,
        };
        self.survey.ask(survey, SightMap::wash);
    }

    pub(super) fn draw(&self, overlay: &mut Overlay, pointer: Pointer, unit: LengthUnit) {
        if let Some(wash) = self.survey.answer() {
            overlay.wash(wash);
        }
        if let Some(look) = &self.by_hex {
            look.draw(overlay);
        }
        let Some((ruling, paints)) = &self.ruling else {
            return;
        };
        let study = &ruling.studies[0];
        let scene = ruling.scene();
        let models = ruling.models();
        let tone = Tone::from(ruling.verdict(0));
        for paint in paints {
            overlay.wash(paint);
        }
        overlay.halo(models[0], 0.12, theme::ACCENT);
        overlay.halo(models[1], 0.12, theme::tone(tone));
        if let Some(spot) = self
            .shown
            .iter()
            .position(|anchor| matches!(anchor, Some(Anchor::Point(_))))
        {
            overlay.ghosts.push(Ghost {
                like: self.shown[1 - spot]
                    .and_then(Anchor::piece)
                    .filter(|_| ruling.situation.parties[spot].mesh.is_some()),
                figure: ruling.situation.parties[spot].figure,
                owner: None,
                model: models[spot],
                planted: false,
            });
        }

        match self.beam(pointer) {
            Some((end, name, tone)) => {
                overlay.stroke([study.eye, end], theme::LASER, false);
                overlay.dots.push((end, theme::LASER));
                if let Some(name) = name {
                    overlay.label(end + DVec3::Z, format!("Hits {name}"), theme::ink(tone));
                }
            }
            None => overlay.stroke([study.eye, study.target.middle()], theme::tone(tone), true),
        }
        let verdict = format!(
            "{}, {}",
            ruling.verdict(0).word(),
            scene.sight_settings.percent(study.visible)
        );
        overlay.label(
            study.eye.lerp(study.target.middle(), 0.35) + DVec3::Z * 0.6,
            verdict,
            theme::ink(tone),
        );

        for &blocker in &study.blockers {
            if let Blocker::Piece(piece) = blocker
                && let Some(mesh) = scene.terrain.mesh(piece)
            {
                let above = mesh.low.midpoint(mesh.high).with_z(mesh.high.z + 0.5);
                overlay.label(above, blocker.name(scene.terrain), theme::ACCENT);
                overlay.glows.push(Glow {
                    mesh: mesh.clone(),
                    colour: theme::ACCENT.gamma_multiply(0.3),
                });
            }
            let solids = scene.solids().filter(|solid| Blocker::of(solid) == blocker);
            let tops = solids.map(|solid| {
                solid.outline.centre().extend(if blocker == Blocker::Smoke {
                    4.0
                } else {
                    solid.peak + 0.5
                })
            });
            let nearest = tops.min_by(|a, b| {
                a.distance(study.target.middle())
                    .total_cmp(&b.distance(study.target.middle()))
            });
            if let Some(at) = nearest {
                overlay.label(at, blocker.name(scene.terrain), theme::ACCENT);
            }
        }

        if let Some(Some(step)) = self.step() {
            let colour = theme::tone(scene.sight_settings.verdict(step.visible).into());
            let track: Vec<DVec3> = step.track.points().into_iter().map(Point::vec).collect();
            overlay.stroke(track, theme::TEXT, false);
            overlay.halo(models[0].moved_to(step.to), 0.0, colour);
            overlay.label(
                step.to.vec() - DVec3::Z * 1.2,
                format!("step {}", unit.show(step.track.cost)),
                colour,
            );
        }
    }
}

/// A point stands for a model like the other one, on the floor there and facing it.
fn parties(view: &View, anchors: [Option<Anchor>; 2]) -> [Option<Party>; 2] {
    let piece = |anchor: Option<Anchor>| view.piece(anchor?.piece()?);
    [0, 1].map(|way| match anchors[way]? {
        Anchor::Piece(_) => Party::of(piece(anchors[way])?),
        Anchor::Point(at) => {
            let like = piece(anchors[1 - way])
                .filter(|piece| piece.colours.is_some() && piece.figure != Figure::Objective);
            let (figure, body) = like.map_or((Figure::Trooper, Body::STANDARD), |piece| {
                (piece.figure, piece.body)
            });
            let at = view
                .map
                .terrain
                .ground(body)
                .nearest_floor(at.vec())
                .unwrap_or(at);
            let name = ["A model here", "A model there"][way];
            let mut party = Party {
                mesh: like.and_then(|piece| piece.mesh.clone()),
                ..Party::new(name, figure, body.at(at))
            };
            if let Some(other) = like
                .and_then(|piece| piece.at)
                .filter(|_| party.has_facing())
            {
                party.facing = Facing::along(other.plan() - at.plan()).unwrap_or_default();
            }
            Some(party)
        }
    })
}

/// A silhouette in green where it is seen and orange where it is not, and a glow on what hides the
/// target.
fn paint(ruling: &Ruling) -> Wash {
    const PROUD: f64 = 0.015;
    let study = &ruling.studies[0];
    let mut wash = Wash::default();
    for patch in study.patches.iter().filter(|_| study.miniature.is_none()) {
        let colour = if patch.seen {
            theme::CLEAR
        } else {
            theme::BLOCKED
        };
        wash.fill(&study.on_target(patch), colour.gamma_multiply(0.85));
    }
    let lit = Scene::bare(&ruling.situation.map.terrain)
        .solids()
        .filter(|solid| study.blockers.contains(&Blocker::of(solid)));
    for (corners, normal) in lit.flat_map(|solid| solid.faces()) {
        let raised: Vec<DVec3> = corners
            .iter()
            .map(|corner| corner + normal * PROUD)
            .collect();
        wash.fill(&raised, theme::ACCENT.gamma_multiply(0.3));
    }
    wash
}
