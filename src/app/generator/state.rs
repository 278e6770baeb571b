//! What the player has asked for, and the layouts that have come of it.

use std::sync::Arc;

use bevy::prelude::*;

use super::OpenGenerator;
use super::bot_check::BotCheck;
use super::shelf::Shelf;
use crate::app::jobs::Job;
use crate::content::{Home, Map, MapFile, Problem, Symmetry};
use crate::editor::with_mission_of;
use crate::engine::{MapRules, Rulebook};
use crate::generator::{Layout, Pairing, Request, Supply, generate};
use crate::rules::Rulebooks;

/// How many layouts are offered at a time.
pub const OFFERS: usize = 4;

/// The dialog.
#[derive(Component)]
pub struct TableGenerator {
    /// The map that a layout is to replace.
    pub(super) source: Arc<Map>,
    pub(super) rules: MapRules,
    pub(super) request: Request,
    /// The pieces to tick. A game on hexes has none.
    pub(super) shelf: Option<Shelf>,
    pub offers: Vec<Offer>,
    /// The index of the offer that is chosen.
    pub(super) chosen: usize,
    /// The request that is being worked on. Layouts are made one after the other, since each search
    /// uses every core.
    running: Option<(Request, Job<Result<Layout, Problem>>)>,
    /// Why no layout could be made.
    pub(super) fault: Option<String>,
}

pub struct Offer {
    pub layout: Layout,
    pub(super) check: Option<BotCheck>,
}

impl TableGenerator {
    pub(super) fn new(
        opening: &OpenGenerator,
        rulebook: &dyn Rulebook,
        home: &Home,
    ) -> Result<Self, Problem> {
        let source = opening.map.clone();
        let rules = rulebook.map_rules();
        let mut request = Request::around_locked(&source, &rules);
        if source.file.symmetry == Symmetry::NorthSouth {
            request.pairing = Pairing::Mirror;
        }
        let shelf = source
            .board
            .is_none()
            .then(|| Shelf::new(opening, rulebook, home));
        Ok(Self {
            source,
            rules,
            request,
            shelf: shelf.transpose()?,
            offers: Vec::new(),
            chosen: 0,
            running: None,
            fault: None,
        })
    }

    pub(super) fn chosen(&self) -> Option<&Offer> {
        self.offers.get(self.chosen)
    }

    pub(super) fn is_generating(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        let mut checks = self.offers.iter().flat_map(|offer| &offer.check);
        self.is_generating() || checks.any(BotCheck::is_running)
    }

    /// Starts on new layouts, with the seeds from this one up.
    pub(super) fn generate(&mut self, seed: u64, home: &Home) {
        let mut request = self.request.clone();
        request.seed = seed;
        if let Some(shelf) = &self.shelf {
            shelf.remember(home);
            request.supply = Supply::Owned(shelf.ticked());
        }
        self.offers.clear();
        self.chosen = 0;
        self.fault = None;
        self.start(request);
    }

    fn start(&mut self, request: Request) {
        let rules = self.rules.clone();
        let asked = request.clone();
        self.running = Some((request, Job::compute(move || generate(&asked, &rules))));
    }

    /// Takes in what the jobs have finished, and starts on the next layout.
    pub(super) fn keep_up(&mut self) {
        for check in self.offers.iter_mut().flat_map(|offer| &mut offer.check) {
            check.keep_up();
        }
        let Some((mut request, job)) = self.running.take_if(|(_, job)| job.is_finished()) else {
            return;
        };
        match job.wait().flatten() {
            Ok(layout) => self.offers.push(Offer {
                layout,
                check: None,
            }),
            Err(problem) => self.fault = Some(problem.to_string()),
        }
        if self.fault.is_none() && self.offers.len() < OFFERS {
            request.seed += 1;
            self.start(request);
        }
    }

    pub(super) fn check_by_bots(&mut self, rules: &Rulebooks, home: &Home) -> Result<(), Problem> {
        if let Some(offer) = self.offers.get_mut(self.chosen) {
            offer.check = Some(BotCheck::start(&offer.layout.map, rules, home)?);
        }
        Ok(())
    }

    /// The chosen layout, with the name, the author and the mission of the map that it replaces. A map that has
    /// no name of its own yet takes the layout's.
    pub(super) fn taken(&self) -> Option<MapFile> {
        let mut file = self.chosen()?.layout.map.file.clone();
        let old = &self.source.file;
        let blank = (self.rules.blank)(self.request.size.into());
        if old.name != blank.name {
            file.name.clone_from(&old.name);
        }
        file.author.clone_from(&old.author);
        if file.scenery == old.scenery {
            file.mat = old.mat;
        }
        Some(with_mission_of(file, old))
    }
}
