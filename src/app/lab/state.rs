//! A dispute that is being set up, and the table that it makes.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::table::Pointer;
use crate::app::user::SaveListing;
use crate::content::{Kind, Map, Problem};
use crate::dispute::{self, Block, Dispute, Obstacle, Setting, Situation, Typed};
use crate::engine::{PieceId, PieceTemplate, PieceView, Player, SmokeView, View};
use crate::geometry::{DVec2, Length, Point};
use crate::rules::{Rulebooks, sight_rule};

/// What the next click on the table puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropping {
    Block,
    Smoke,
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
    /// The model that the mouse holds or would pick up, and where it is from the pointer.
    grip: Option<(usize, DVec2)>,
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

    /// Notes the model that a drag from here would pick up.
    pub(super) fn reach_for(&mut self, pointer: Pointer) {
        let party = pointer
            .piece
            .and_then(|piece| Self::PIECES.iter().position(|&own| own == piece));
        self.grip = party
            .zip(pointer.at)
            .map(|(party, at)| (party, self.dispute.parties[party].at.plan() - at.plan()));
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
        let (Some((party, offset)), Some(at), Some(view)) = (self.grip, pointer.at, &self.view)
        else {
            return;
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
