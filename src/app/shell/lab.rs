//! The sight lab: a dispute that is being set up, and the table that it makes.

use super::{Pointer, SaveListing, Session};
use crate::content::Kind;
use crate::dispute::{Block, Dispute, Setting};
use crate::engine::{PieceId, PieceView, Player, Rulebook, SmokeView, Specimen, Stride, View};
use crate::geometry::movement::{Descent, Gait};
use crate::geometry::{DVec2, Length, Point};

/// The lab's models have no card, so the search for a better view lets them walk this far.
const STRIDE: Stride = Stride { gait: Gait::Walk, descent: Descent::Climb, distance: Length::inches(6) };

/// What the next click on the table puts down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropping {
    Block,
    Smoke,
}

#[derive(Clone, Debug)]
pub enum LabAct {
    Click(Pointer),
    /// The mouse button is down, and has been since before it moved.
    Drag(Pointer),
    Save,
    Export,
    Open(std::path::PathBuf),
    Leave,
}

pub struct Lab {
    pub dispute: Dispute,
    /// For its file and its picture.
    pub name: String,
    /// The last table that could be built.
    pub view: Option<View>,
    /// Why the dispute, as it stands, builds none.
    pub fault: Option<String>,
    built: Option<Dispute>,
    pub dropping: Option<Dropping>,
    /// The model that the mouse holds or would pick up, and where it is from the pointer.
    grip: Option<(usize, DVec2)>,
    pub maps: Vec<String>,
    pub miniatures: Vec<Specimen>,
    smoke_diameter: Length,
    pub saved: Vec<SaveListing>,
    /// The battle that it was opened from, waiting untouched.
    pub battle: Option<Box<Session>>,
}

impl Lab {
    pub const PIECES: [PieceId; 2] = [PieceId(0), PieceId(1)];

    pub fn new(dispute: Dispute, book: &dyn Rulebook, saved: Vec<SaveListing>, battle: Option<Box<Session>>) -> Self {
        Self {
            dispute,
            name: "Dispute".into(),
            view: None,
            fault: None,
            built: None,
            dropping: None,
            grip: None,
            maps: book.list(Kind::Map, None).into_iter().map(|map| map.name).collect(),
            miniatures: book.miniatures(),
            smoke_diameter: book.smoke_diameter(),
            saved,
            battle,
        }
    }

    /// Builds the table again if the dispute has changed. `held` is whether the mouse button is down.
    pub(super) fn update(&mut self, pointer: Pointer, held: bool) {
        if !held {
            let party = pointer.piece.and_then(|piece| Self::PIECES.iter().position(|&own| own == piece));
            self.grip =
                party.zip(pointer.at).map(|(party, at)| (party, self.dispute.parties[party].at.plan() - at.plan()));
        }
        if self.built.as_ref() == Some(&self.dispute) {
            return;
        }
        let situation = self.dispute.situation();
        self.fault = situation.as_ref().err().map(ToString::to_string);
        if let Ok(situation) = situation {
            let pieces = Player::BOTH.map(|player| {
                let party = &situation.parties[player];
                let plain = PieceView::plain(Self::PIECES[player], &party.name, party.figure, party.model());
                PieceView { owner: Some(player), colours: Some(player), stride: Some(STRIDE), ..plain }
            });
            // The same map again keeps its meshes and its search graph.
            let map =
                self.view.take().map(|view| view.map).filter(|map| *map == situation.map).unwrap_or(situation.map);
            self.view = Some(View::of_table(map, pieces.to_vec(), situation.smoke, situation.habit));
            self.dispute.parties = situation.parties;
        }
        self.built = Some(self.dispute.clone());
    }

    pub(super) fn click(&mut self, pointer: Pointer) {
        let (Setting::Table { blocks, smoke, .. }, Some(at)) = (&mut self.dispute.setting, pointer.at) else { return };
        // To the nearest sixteenth, so that the form shows round numbers.
        let at = Point::near(((at.plan() * 16.0).round() / 16.0).extend(at.z.as_inches().max(0.0)));
        match self.dropping.take() {
            Some(Dropping::Block) => blocks.push(Block { at, size: [2, 1, 1].map(Length::inches), turn: 0.0 }),
            Some(Dropping::Smoke) => smoke.push(SmokeView { at, diameter: self.smoke_diameter }),
            None => {}
        }
    }

    pub(super) fn drag(&mut self, pointer: Pointer) {
        let (Some((party, offset)), Some(at), Some(view)) = (self.grip, pointer.at, &self.view) else { return };
        let plan = (((at.plan() + offset) * 16.0).round() / 16.0).clamp(DVec2::ZERO, view.map.terrain.size());
        let [from, to] = self.dispute.parties.each_ref().map(|party| party.model());
        match &mut self.dispute.setting {
            Setting::Table { .. } => {
                let party = &mut self.dispute.parties[party];
                let floor = view.map.terrain.ground(party.model().body).nearest_floor(plan.extend(at.z.as_inches()));
                party.at = floor.unwrap_or(party.at);
            }
            // A typed scene is laid out from the shooter, so only the target moves, and only along it.
            Setting::Typed(typed) if party == 1 => {
                let gap = plan.y - from.at.y.as_inches() - from.body.radius() - to.body.radius();
                typed.gap = Length::from_inches(gap.max(0.0));
            }
            Setting::Typed(_) => {}
        }
    }
}
