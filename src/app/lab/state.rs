//! A dispute that is being set up, and the table that it makes.

use std::sync::Arc;

use bevy::prelude::*;

use super::miniature::Maker;
use crate::app::table::Pointer;
use crate::app::user::SaveListing;
use crate::content::{Home, Kind, Map, Problem};
use crate::dispute::{self, Block, Dispute, Obstacle, Setting, Situation, Typed};
use crate::engine::{PieceId, PieceTemplate, PieceView, Player, SmokeView, View};
use crate::geometry::{DVec2, Facing, Length, Point};
use crate::miniature::arrow_distance;
use crate::rules::{Rulebooks, sight_rule};

/// What the next click on the table puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropping {
    Block,
    Smoke,
}

/// What the mouse holds, or would pick up.
#[derive(Clone, Copy)]
enum Grip {
    /// A party's model, and where it is from the pointer.
    Model { party: usize, offset: DVec2 },
    /// The arrow in front of a party's model, which turns it.
    Arrow { party: usize },
}

/// What was typed into the parts of the form that are switched off, so that it comes back with
/// them.
#[derive(Default)]
pub struct SetAside {
    pub obstacle: Obstacle,
    pub window: Option<dispute::Window>,
    /// The other kind of setting, and where the models stood in it.
    setting: Option<(Setting, [Point; 2])>,
}

/// It is kept while other screens show, so that an unsaved dispute survives.
#[derive(Resource)]
pub struct Lab {
    pub dispute: Dispute,
    /// The name of the dispute's file and of its picture.
    pub name: String,
    /// The last table that could be built.
    pub view: Option<View>,
    /// Why the dispute, as it stands, builds no table.
    pub fault: Option<String>,
    built: Option<Dispute>,
    pub dropping: Option<Dropping>,
    grip: Option<Grip>,
    pub(super) makers: [Maker; 2],
    pub aside: SetAside,
    /// The models of the game that the table belongs to.
    pub miniatures: Vec<PieceTemplate>,
    /// The diameter of smoke in the table's game, if that has any.
    pub smoke_diameter: Option<Length>,
    pub saved: Vec<SaveListing>,
}

impl Lab {
    pub const PIECES: [PieceId; 2] = [PieceId(0), PieceId(1)];

    pub fn new(dispute: Dispute, saved: Vec<SaveListing>) -> Self {
        Self {
            makers: dispute.parties.each_ref().map(Maker::of),
            dispute,
            name: "Dispute".into(),
            view: None,
            fault: None,
            built: None,
            dropping: None,
            grip: None,
            aside: SetAside::default(),
            miniatures: Vec::new(),
            smoke_diameter: None,
            saved,
        }
    }

    pub(super) fn open(&mut self, dispute: Dispute) {
        self.makers = dispute.parties.each_ref().map(Maker::of);
        self.dispute = dispute;
    }

    pub(super) fn swap(&mut self) {
        self.dispute.swap();
        self.makers.reverse();
    }

    pub(super) fn make_miniatures(&mut self, home: &Home, commands: &mut Commands) {
        let [shooter, target] = &mut self.dispute.parties;
        self.makers[0].update(shooter, target, home, commands);
        self.makers[1].update(target, shooter, home, commands);
    }

    /// Switches from typed measurements to a map, or back.
    pub fn switch_setting(&mut self, rulebooks: &Rulebooks) {
        let left = (
            self.dispute.setting.clone(),
            self.dispute.parties.each_ref().map(|party| party.at),
        );
        let is_typed = |setting: &Setting| matches!(setting, Setting::Typed(_));
        let was_typed = is_typed(&self.dispute.setting);
        match self
            .aside
            .setting
            .replace(left)
            .filter(|(setting, _)| is_typed(setting) != was_typed)
        {
            Some((setting, places)) => {
                self.dispute.setting = setting;
                for (party, at) in self.dispute.parties.iter_mut().zip(places) {
                    party.at = at;
                }
            }
            None if was_typed => {
                if let Some(first) = rulebooks.main().list(Kind::Map, None).first() {
                    self.open_map(rulebooks.main().map(&first.name));
                }
            }
            None => self.dispute.setting = Setting::Typed(Typed::default()),
        }
    }

    /// Goes over to a map, with a model on open ground towards each end of it.
    pub fn open_map(&mut self, map: Result<Arc<Map>, Problem>) {
        let (judge, map) = match map.and_then(|map| Ok((sight_rule(&map)?, map))) {
            Ok(opened) => opened,
            Err(problem) => {
                self.fault = Some(problem.to_string());
                return;
            }
        };
        for (party, along) in self.dispute.parties.iter_mut().zip([0.3, 0.7]) {
            let wish = (map.terrain.size() * DVec2::new(0.5, along)).extend(0.0);
            let spots = judge
                .spots(&map, party.model().body, Length::from_inches(0.5))
                .unwrap_or_default();
            let nearest = spots
                .into_iter()
                .min_by(|a, b| a.vec().distance(wish).total_cmp(&b.vec().distance(wish)));
            party.at = nearest.unwrap_or(Point::near(wish));
        }
        self.dropping = None;
        self.dispute.setting = Setting::Table {
            map,
            blocks: Vec::new(),
            smoke: Vec::new(),
        };
    }

    /// Notes what a drag from here would pick up.
    pub(super) fn reach_for(&mut self, pointer: Pointer) {
        /// How near to an arrow's middle the pointer must be, in inches.
        const REACH: f64 = 0.3;
        let parties = &self.dispute.parties;
        let model = |at: Point| {
            let party = Self::PIECES
                .iter()
                .position(|&own| Some(own) == pointer.piece)?;
            let offset = parties[party].at.plan() - at.plan();
            Some(Grip::Model { party, offset })
        };
        let arrow = |at: Point| {
            let party = parties.iter().position(|party| {
                let ahead = party.facing.direction() * arrow_distance(party.model().body);
                party.has_facing() && at.plan().distance(party.at.plan() + ahead) < REACH
            })?;
            Some(Grip::Arrow { party })
        };
        self.grip = pointer.at.and_then(|at| model(at).or_else(|| arrow(at)));
    }

    /// Builds the table again if the dispute has changed, and returns whether it had.
    pub(super) fn rebuild(&mut self, rulebooks: &Rulebooks) -> bool {
        if self.built.as_ref() == Some(&self.dispute) {
            return false;
        }
        let situation = self.dispute.situation(sight_rule).map_err(Problem::new);
        self.fault = situation
            .and_then(|situation| self.set_table(situation, rulebooks))
            .err()
            .map(|why| why.to_string());
        self.built = Some(self.dispute.clone());
        true
    }

    fn set_table(&mut self, situation: Situation, rulebooks: &Rulebooks) -> Result<(), Problem> {
        let rulebook = rulebooks.for_map(&situation.map)?;
        let map_rules = rulebook.map_rules();
        let pieces = Player::BOTH.map(|player| {
            let party = &situation.parties[player];
            let plain = PieceView::plain(
                Self::PIECES[player],
                &party.name,
                party.figure,
                party.model(),
            );
            PieceView {
                owner: Some(player),
                colours: Some(player),
                stride: map_rules.stride,
                miniature: self.makers[player].own(),
                mesh: party.mesh.clone(),
                facing: party.has_facing().then_some(party.facing),
                ..plain
            }
        });
        // The same map again keeps its meshes and its search graph.
        let map = self
            .view
            .take()
            .map(|view| view.map)
            .filter(|map| *map == situation.map)
            .unwrap_or(situation.map);
        let table = View::of_table(
            map,
            pieces.to_vec(),
            situation.smoke,
            situation.sight_settings,
        );
        self.view = Some(View {
            sight: situation.judge,
            ..table
        });
        self.dispute.parties = situation.parties;
        self.miniatures = rulebook.miniatures();
        self.smoke_diameter = map_rules.smoke;
        Ok(())
    }

    pub(super) fn click(&mut self, pointer: Pointer) {
        let (Setting::Table { blocks, smoke, .. }, Some(at)) =
            (&mut self.dispute.setting, pointer.at)
        else {
            return;
        };
        // To the nearest sixteenth, so that the form shows round numbers.
        let at = Point::near(((at.plan() * 16.0).round() / 16.0).extend(at.z.as_inches().max(0.0)));
        match self.dropping.take() {
            Some(Dropping::Block) => blocks.push(Block {
                at,
                size: [2, 1, 1].map(Length::inches),
                turn: 0.0,
            }),
            Some(Dropping::Smoke) => smoke.extend(
                self.smoke_diameter
                    .map(|diameter| SmokeView { at, diameter }),
            ),
            None => {}
        }
    }

    pub(super) fn drag(&mut self, pointer: Pointer) {
        let (Some(grip), Some(at), Some(view)) = (self.grip, pointer.at, &self.view) else {
            return;
        };
        let (party, offset) = match grip {
            Grip::Model { party, offset } => (party, offset),
            Grip::Arrow { party } => {
                let party = &mut self.dispute.parties[party];
                if let Some(facing) = Facing::along(at.plan() - party.at.plan()) {
                    party.facing = Facing::from_degrees(facing.degrees().round());
                }
                return;
            }
        };
        let plan = (((at.plan() + offset) * 16.0).round() / 16.0)
            .clamp(DVec2::ZERO, view.map.terrain.size());
        let [from, to] = self.dispute.parties.each_ref().map(|party| party.model());
        match &mut self.dispute.setting {
            Setting::Table { .. } => {
                let party = &mut self.dispute.parties[party];
                let floor = view
                    .map
                    .terrain
                    .ground(party.model().body)
                    .nearest_floor(plan.extend(at.z.as_inches()));
                party.at = floor.unwrap_or(party.at);
            }
            // A typed scene is laid out from the shooter, so only the target moves, and only along
            // it.
            Setting::Typed(typed) if party == 1 => {
                let gap = plan.y - from.at.y.as_inches() - from.body.radius() - to.body.radius();
                typed.gap = Length::from_inches(gap.max(0.0));
            }
            Setting::Typed(_) => {}
        }
    }
}
