//! A dispute that is being set up, and the table that it makes.

use std::sync::Arc;

use bevy::prelude::*;

use super::miniature::Maker;
use super::mouse::Grip;
use crate::app::user::SaveListing;
use crate::content::{Home, Kind, Map, Problem};
use crate::dispute::{self, Dispute, Obstacle, Party, Setting, Situation, Typed};
use crate::engine::{PieceId, PieceTemplate, PieceView, Player, View};
use crate::geometry::{DVec2, DVec3, Length, Point};
use crate::rules::{Rulebooks, sight_rule};
use crate::sight_rules::FiringArc;

/// The ways in which a position can be described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Typed,
    OnAMap,
    Photo,
}

impl Mode {
    pub fn of(setting: &Setting) -> Self {
        match setting {
            Setting::Typed(_) => Self::Typed,
            Setting::Table { .. } => Self::OnAMap,
            Setting::Photo(_) => Self::Photo,
        }
    }
}

/// What the next click on the table puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropping {
    Block,
    Smoke,
    Model,
    /// Nothing: it marks a piece as area terrain, or takes that back.
    AreaMark,
}

/// What was typed into the parts of the form that are switched off, so that it comes back with
/// them.
#[derive(Default)]
pub struct SetAside {
    pub obstacle: Obstacle,
    pub window: Option<dispute::Window>,
    /// Whether the first number is to be given the keys, since a kind of obstacle was just chosen.
    pub wants_focus: bool,
    /// The other kinds of setting, and where the models stood in each.
    settings: Vec<(Setting, [Point; 2])>,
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
    situation: Option<Situation>,
    /// The models as the camera was last shown them.
    pub(super) framed: Option<[(DVec3, f64); 2]>,
    pub(super) was_dragged: bool,
    pub dropping: Option<Dropping>,
    pub(super) grip: Option<Grip>,
    pub(super) makers: [Maker; 2],
    pub aside: SetAside,
    /// The models of the game that the table belongs to.
    pub miniatures: Vec<PieceTemplate>,
    /// The diameter of smoke in the table's game, if that has any.
    pub smoke_diameter: Option<Length>,
    /// Whether that game gives terrain types.
    pub has_terrain_types: bool,
    pub saved: Vec<SaveListing>,
}

impl Lab {
    pub const USUAL_NAME: &str = "Dispute";
    pub const PIECES: [PieceId; 2] = [PieceId(0), PieceId(1)];

    pub fn new(dispute: Dispute) -> Self {
        Self {
            makers: dispute.parties.each_ref().map(Maker::of),
            dispute,
            name: Self::USUAL_NAME.into(),
            view: None,
            fault: None,
            built: None,
            situation: None,
            framed: None,
            was_dragged: false,
            dropping: None,
            grip: None,
            aside: SetAside::default(),
            miniatures: Vec::new(),
            smoke_diameter: None,
            has_terrain_types: false,
            saved: Vec::new(),
        }
    }

    /// Makes ready for another visit. All the work of the last one is still there.
    pub(super) fn resume(&mut self, saved: Vec<SaveListing>) {
        self.saved = saved;
        self.built = None;
        self.framed = None;
        self.dropping = None;
        self.grip = None;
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
        for (maker, party) in self.makers.iter_mut().zip(&mut self.dispute.parties) {
            maker.update(party, home, commands);
        }
    }

    /// What the dispute comes to, unless it builds no table.
    pub fn situation(&self) -> Option<&Situation> {
        self.situation.as_ref().filter(|_| self.fault.is_none())
    }

    /// Whether it matters which way a model faces.
    pub fn needs_a_facing(&self, party: &Party) -> bool {
        let rule = self.dispute.rule.as_ref();
        party.has_a_front() || rule.is_some_and(|rule| rule.arc != FiringArc::ALL_ROUND)
    }

    /// Puts another setting in the place of the present one, which is kept if it is of another kind.
    pub fn change_setting(&mut self, setting: Setting) {
        let left = std::mem::replace(&mut self.dispute.setting, setting);
        let modes = [&left, &self.dispute.setting].map(Mode::of);
        let kept = &mut self.aside.settings;
        kept.retain(|(setting, _)| !modes.contains(&Mode::of(setting)));
        if modes[0] != modes[1] {
            kept.push((left, self.dispute.parties.each_ref().map(|party| party.at)));
        }
        self.dropping = None;
    }

    /// Goes over to another way of describing the position. Returns false if that needs a photo first.
    pub fn switch_to(&mut self, mode: Mode, rulebooks: &Rulebooks) -> bool {
        let mut kept = self.aside.settings.iter();
        match (
            kept.find(|(setting, _)| Mode::of(setting) == mode).cloned(),
            mode,
        ) {
            (Some((setting, places)), _) => {
                self.change_setting(setting);
                for (party, at) in self.dispute.parties.iter_mut().zip(places) {
                    party.at = at;
                }
            }
            (None, Mode::Typed) => self.change_setting(Setting::Typed(Typed::default())),
            (None, Mode::OnAMap) => {
                if let Some(first) = rulebooks.main().list(Kind::Map, None).first() {
                    self.open_map(rulebooks.main().map(&first.name));
                }
            }
            (None, Mode::Photo) => return false,
        }
        true
    }

    /// Turns a typed or a traced scene into a map, on which models move freely and more can be added.
    pub fn make_a_map_of_it(&mut self) {
        if let Some(situation) = self.situation() {
            self.change_setting(Setting::on(situation.map.clone()));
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
        self.change_setting(Setting::on(map.clone()));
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
    }

    pub(super) fn others(&self) -> &[Party] {
        match &self.dispute.setting {
            Setting::Table { others, .. } => others,
            _ => &[],
        }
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

    fn set_table(
        &mut self,
        mut situation: Situation,
        rulebooks: &Rulebooks,
    ) -> Result<(), Problem> {
        let rulebook = rulebooks.for_map(&situation.map)?;
        let map_rules = rulebook.map_rules();
        let parties = Player::BOTH.map(|player| {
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
                facing: self
                    .needs_a_facing(party)
                    .then_some(party.model().lengthways()),
                ..plain
            }
        });
        let numbers = (parties.len() as u16..).map(PieceId);
        let others = numbers.zip(self.others());
        let others = others
            .map(|(id, other)| PieceView::plain(id, &other.name, other.figure, other.model()));
        let pieces = parties.into_iter().chain(others).collect();
        // The same map again keeps its meshes and its search graph.
        if let Some(view) = self.view.take().filter(|view| view.map == situation.map) {
            situation.map = view.map;
        }
        let smoke = situation.smoke.clone();
        self.view = Some(View {
            sight: situation.judge.clone(),
            ..View::of_table(
                situation.map.clone(),
                pieces,
                smoke,
                situation.sight_settings,
            )
        });
        self.dispute.parties = situation.parties.clone();
        self.situation = Some(situation);
        self.miniatures = rulebook.miniatures();
        self.smoke_diameter = map_rules.smoke;
        self.has_terrain_types = !map_rules.types.is_empty();
        Ok(())
    }
}
