//! What the sight tool is held against, the ruling that follows, and the slower answers that go
//! with it.

use std::sync::Arc;

use bevy::prelude::*;

use super::hexes::HexLook;
use super::pictures::{Pictures, Sitting};
use super::survey::SightMap;
use super::{body, drawing};
use crate::app::jobs::Background;
use crate::app::table::{Pointer, Wash};
use crate::app::tools::Anchor;
use crate::content::Problem;
use crate::dispute::{Margin, Party, Ruling, Situation};
use crate::engine::{Figure, Stride, Survey, Tone, View};
use crate::geometry::sight::{Blocker, Direction, Patience, Step};
use crate::geometry::{Body, DVec3, LengthUnit, Model, Point};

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
    ruling: Option<Arc<Ruling>>,
    second_look: Background<Situation, Arc<Ruling>>,
    /// What is painted on the target and on what hides it.
    paints: Vec<Arc<Wash>>,
    drawing: Background<Sitting, Arc<Pictures>>,
    /// The last pictures that were finished, which stay while a model is dragged.
    pictures: Option<Arc<Pictures>>,
    margin: Background<Situation, Option<Margin>>,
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
        self.ruling.as_deref()
    }

    /// `None` until the search has run; then the margin, if one was found.
    pub fn margin(&self) -> Option<Option<Margin>> {
        self.margin.answer().copied()
    }

    pub(super) fn pictures(&self) -> Option<&Pictures> {
        self.pictures.as_deref()
    }

    pub(super) fn paints(&self) -> &[Arc<Wash>] {
        &self.paints
    }

    pub(super) fn map_of_sight(&self) -> Option<&Arc<Wash>> {
        self.survey.answer()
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
        self.second_look.check("Searching for a line")?;
        self.drawing.check("Drawing the shooter's view")?;
        self.margin.check("Finding the margin")?;
        self.step.check("Finding a better step")?;
        self.survey.check("Mapping sight over the table")
    }

    pub(super) fn is_busy(&self) -> bool {
        self.second_look.is_busy()
            || self.drawing.is_busy()
            || self.margin.is_busy()
            || self.step.is_busy()
            || self.survey.is_busy()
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

    /// With no view, the tool is put away. A `given` situation is ruled on in place of the view's.
    pub(super) fn update(
        &mut self,
        view: Option<&View>,
        given: Option<&Situation>,
        pointer: Pointer,
        unit: LengthUnit,
    ) {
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
        let situation =
            view.and_then(|view| given.cloned().or_else(|| situation(view, self.shown)));
        self.rule_on(situation.as_ref(), unit);
        // The slower answers wait for a target that stays where it is.
        let settled = situation.filter(|_| to.is_some());
        self.margin
            .ask(settled.clone(), |situation| situation.margin());
        self.ask_for_a_step(view, settled.clone());
        let map = view
            .zip(self.direction)
            .and_then(|(view, direction)| sight_map(view, from?, settled.as_ref(), direction));
        self.survey.ask(map, SightMap::wash);
    }

    /// Rules at once, and then again with more care if a search was cut short.
    fn rule_on(&mut self, situation: Option<&Situation>, unit: LengthUnit) {
        if situation != self.ruling().map(|ruling| &ruling.situation) {
            let quick = situation.map(|situation| situation.clone().rule_with(Patience::Quick));
            self.adopt(quick.map(Arc::new));
        }
        let is_provisional = self.ruling().is_some_and(Ruling::is_provisional);
        let doubtful = situation.filter(|_| is_provisional).cloned();
        self.second_look
            .ask(doubtful, |situation| Arc::new(situation.rule()));
        if let Some(thorough) = self.second_look.answer().cloned() {
            self.adopt(Some(thorough));
        }

        let sitting = self.ruling.clone().map(|ruling| Sitting { ruling, unit });
        self.drawing.ask(sitting, Sitting::draw);
        self.pictures = self
            .drawing
            .latest()
            .filter(|_| self.ruling.is_some())
            .cloned();
    }

    fn adopt(&mut self, ruling: Option<Arc<Ruling>>) {
        self.paints.clear();
        if let Some(ruling) = &ruling {
            let paints = [drawing::paint(ruling), body::paint(&ruling.studies[0])];
            self.paints.extend(paints.map(Arc::new));
        }
        self.ruling = ruling;
    }

    /// A better step goes by the share that is seen, so there is none under a rule from a file.
    fn ask_for_a_step(&mut self, view: Option<&View>, situation: Option<Situation>) {
        let shooter = self.picked[0].and_then(Anchor::piece);
        let view = view.filter(|view| view.sight.rule().is_none());
        self.stride = view
            .zip(shooter)
            .and_then(|(view, id)| view.piece(id)?.stride);
        let question = |((situation, stride), view): ((Situation, Stride), &View)| {
            let pieces = view.pieces.iter();
            let others = pieces
                .filter(|piece| Some(piece.id) != shooter && piece.figure != Figure::Objective);
            StepQuestion {
                situation,
                stride,
                others: others.filter_map(|piece| piece.model()).collect(),
            }
        };
        let question = situation.zip(self.stride).zip(view).map(question);
        self.step.ask(question, StepQuestion::search);
    }
}

fn situation(view: &View, anchors: [Option<Anchor>; 2]) -> Option<Situation> {
    let [from, to] = parties(view, anchors);
    let mut parties = [from?, to?];
    Party::face_each_other(&mut parties);
    let [from, to] = parties.each_ref().map(|party| party.at);
    Some(Situation {
        map: view.map.clone(),
        smoke: view.smoke.clone(),
        bystanders: view.bystanders(anchors.map(|anchor| anchor?.piece())),
        overruled: [
            view.overruled.between(from, to),
            view.overruled.between(to, from),
        ],
        parties,
        judge: view.sight.clone(),
        sight_settings: view.sight_settings,
    })
}

/// The map for a shooter, with its target tried at every spot, or else a model like itself.
fn sight_map(
    view: &View,
    from: Anchor,
    situation: Option<&Situation>,
    direction: Direction,
) -> Option<SightMap> {
    let (shooter, other, bystanders) = match situation {
        Some(Situation {
            parties: [shooter, target],
            bystanders,
            ..
        }) => (shooter.clone(), target.clone(), bystanders.clone()),
        None => {
            let [shooter, _] = parties(view, [Some(from), None]);
            (
                shooter.clone()?,
                shooter?,
                view.bystanders([from.piece(), None]),
            )
        }
    };
    let looked_at = match direction {
        Direction::Sees => &other,
        Direction::SeenFrom => &shooter,
    };
    Some(SightMap {
        map: view.map.clone(),
        smoke: view.smoke.clone(),
        bystanders,
        judge: view.sight.clone(),
        sight_settings: view.sight_settings,
        miniature: looked_at.mesh.clone(),
        survey: Survey {
            model: shooter.model(),
            direction,
            other: other.model().moved_to(shooter.at),
            keeps_its_facing: shooter.turned,
        },
    })
}

/// A point stands for a model like the other one, on the floor there.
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
            let floor = view.sight.ground(&view.map, body).nearest_floor(at.vec());
            let name = ["A model here", "A model there"][way];
            Some(Party {
                mesh: like.and_then(|piece| piece.mesh.clone()),
                turned: false,
                ..Party::new(name, figure, body.at(floor.unwrap_or(at)))
            })
        }
    })
}
