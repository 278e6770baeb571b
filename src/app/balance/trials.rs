//! What is to be tried, the battles that are running, and where units fell.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use crate::app::battle::game::WayOut;
use crate::app::jobs::Job;
use crate::app::setup::Brought;
use crate::app::table::Wash;
use crate::app::theme;
use crate::bot::{self, Tally, Trial};
use crate::content::{Kind, Named, Problem};
use crate::engine::{BattleSpec, Bot, Listing, OptionSpec, Player, Rulebook, Seat, View};
use crate::geometry::{Body, DVec3, Outline};
use crate::rules::Rulebooks;

/// The tables of figures, of which one shows at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Table {
    Squads,
    Sides,
    Cards,
    Worth,
    Uses,
    Rounds,
}

#[derive(Resource)]
pub struct Balance {
    /// A map or a squad that is left out stands for all of ours.
    pub spec: BattleSpec,
    pub games: u64,
    /// Whether each battle is also played without each card.
    pub weighs_cards: bool,
    /// The limit on a squad's points, if the game counts them.
    pub(super) limit: Option<u16>,
    pub back: WayOut,
    pub brought: Option<Brought>,
    pub(super) table: Table,
    pub maps: Vec<Listing>,
    pub squads: Vec<Listing>,
    /// Why it cannot run, or did not finish.
    pub fault: Option<String>,
    /// What a reader of the figures must know: stand-ins, and what the bots cannot play.
    pub notes: Vec<String>,
    pub tally: Tally,
    /// The map that is wanted on the table.
    pub shown: Option<String>,
    pub(super) view: Option<View>,
    pub(super) deaths: Arc<Wash>,
    /// The spec that the trial, the lists and the notes were prepared for.
    checked: Option<BattleSpec>,
    trial: Option<Arc<Trial>>,
    run: Option<Run>,
}

/// Battles that are being played. Dropping the run stops them.
struct Run {
    job: Job<Result<(), Problem>>,
    _stop: StopOnDrop,
}

struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Balance {
    pub(super) fn new(spec: BattleSpec, back: WayOut) -> Self {
        let spec = BattleSpec {
            seats: [Seat::Bot(Bot::Quick); 2].into(),
            ..spec
        };
        Self {
            spec,
            games: 200,
            weighs_cards: false,
            limit: None,
            back,
            brought: None,
            table: Table::Squads,
            maps: Vec::new(),
            squads: Vec::new(),
            fault: None,
            notes: Vec::new(),
            tally: Tally::default(),
            shown: None,
            view: None,
            deaths: Arc::default(),
            checked: None,
            trial: None,
            run: None,
        }
    }

    pub(super) fn bringing(brought: Brought) -> Self {
        let mut lab = Self::new(brought.spec(), brought.way_back());
        if brought.is_map() {
            lab.table = Table::Sides;
        }
        lab.brought = Some(brought);
        lab
    }

    /// The name that the figures give to the one squad that is being tried.
    pub(super) fn own_squad(&self) -> Option<&str> {
        let chosen = self.spec.squads[Player::One].as_deref()?;
        let brought = self.brought.as_ref().filter(|own| own.file == chosen);
        let named = Named {
            name: brought.map_or(chosen, |own| own.name.as_str()),
            path: brought.map(|own| Path::new(&own.file)),
        };
        // A squad that shares its name with another is known by its file too.
        [named.qualified().as_str(), named.name]
            .into_iter()
            .find_map(|name| self.tally.squads.get_key_value(name))
            .map(|(name, _)| name.as_str())
    }

    /// Whether it is the map that is being tried: one from the editor, or one with a mission.
    pub(super) fn is_about_sides(&self) -> bool {
        let has_mission = self
            .view
            .as_ref()
            .is_some_and(|it| it.status.mission.is_some());
        match &self.brought {
            Some(brought) => brought.is_map(),
            None => has_mission,
        }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn set_limit(&mut self, points: u16) {
        let key = OptionSpec::POINTS_LIMIT.into();
        self.spec.options.insert(key, points.to_string());
    }

    /// A squad from the builder that is over the usual limit is tried at what it costs.
    fn make_room_for_brought_squad(&mut self, rulebook: &dyn Rulebook) {
        let Some(squad) = self.brought.as_ref().and_then(|own| own.squad.as_ref()) else {
            return;
        };
        let cost = squad.points(rulebook.roster());
        let usual = bot::settle(rulebook, &self.spec).ok();
        let usual = usual.and_then(|settled| settled.points_limit());
        if let Ok(cost) = u16::try_from(cost)
            && usual.is_some_and(|limit| cost > limit)
        {
            self.set_limit(cost);
        }
    }

    /// Starts afresh, with nothing played.
    fn prepare(&mut self, rulebooks: &Rulebooks, weighs_cards: bool) {
        let rulebook = match rulebooks.named(self.spec.rules.as_deref()) {
            Ok(rulebook) => rulebook,
            Err(problem) => {
                self.fault = Some(problem.to_string());
                return;
            }
        };
        if self.checked.is_none() {
            self.make_room_for_brought_squad(rulebook);
        }
        let mut spec = BattleSpec {
            seed: rand::random(),
            ..self.spec.clone()
        };
        // A map for three or four is tried with every place taken.
        let map = spec.map.as_deref().and_then(|name| rulebook.map(name).ok());
        spec.seat(map.map_or(2, |map| map.file.players()));
        let mut trial = Trial::against_the_field(rulebook, &spec);
        if weighs_cards {
            trial = trial.map(|trial| trial.weighing_cards(rulebook));
        }
        self.notes = trial
            .iter()
            .flat_map(Trial::ignored)
            .chain(rulebook.stand_ins(&self.spec))
            .collect();
        let settled = bot::settle(rulebook, &self.spec).ok();
        let chosen_or_usual = settled.as_ref().unwrap_or(&self.spec);
        self.limit = chosen_or_usual.points_limit();
        [self.maps, self.squads] =
            [Kind::Map, Kind::Squad].map(|kind| rulebook.list(kind, settled.as_ref()));
        self.fault = trial.as_ref().err().map(Problem::to_string);
        self.trial = trial.ok().map(Arc::new);
        self.checked = Some(self.spec.clone());
        self.run = None;
        self.view = None;
    }

    pub(super) fn start(&mut self, rulebooks: &Rulebooks) {
        self.prepare(rulebooks, self.weighs_cards);
        if self.weighs_cards {
            self.table = Table::Worth;
        }
        let Some(trial) = self.trial.clone() else {
            return;
        };
        let games = self.games;
        let stop = Arc::new(AtomicBool::new(false));
        let stop_on_drop = StopOnDrop(stop.clone());
        // The battles run on the trial's own threads, and the job only waits for them.
        let job = Job::compute(move || trial.run((games, 0), &stop, |_, _| Ok(())));
        self.run = Some(Run {
            job,
            _stop: stop_on_drop,
        });
    }

    pub(super) fn cancel(&mut self) {
        self.run = None;
    }

    /// Follows the form and the battles. Returns whether the view is a new one.
    pub(super) fn update(&mut self, rulebooks: &Rulebooks) -> bool {
        if self.checked.as_ref() != Some(&self.spec) {
            self.prepare(rulebooks, false);
        }
        if let Some(run) = self.run.take_if(|run| run.job.is_finished())
            && let Err(problem) = run.job.wait().flatten()
        {
            self.fault = Some(problem.to_string());
        }
        // Failed battles are also reported after Cancel, which keeps the figures.
        if self.run.is_none()
            && let Some(trial) = &self.trial
            && let Some(failures) = trial.take_failures()
        {
            self.fault = Some(failures.problem().to_string());
        }

        let tally = self
            .trial
            .as_ref()
            .map(|trial| trial.tally())
            .unwrap_or_default();
        let moved = self
            .view
            .as_ref()
            .is_none_or(|view| Some(&view.map.file.name) != self.shown.as_ref());
        if moved {
            self.view = self
                .trial
                .as_ref()
                .map(|trial| trial.table(self.shown.as_deref()));
            self.shown = self.view.as_ref().map(|view| view.map.file.name.clone());
        }
        if moved || tally.games != self.tally.games {
            let wash = self.view.as_ref().and_then(|view| deaths(view, &tally));
            self.deaths = Arc::new(wash.unwrap_or_default());
            self.tally = tally;
        }
        moved
    }
}

/// A disc for each place where units fell, whose area is in proportion to how many.
fn deaths(view: &View, tally: &Tally) -> Option<Wash> {
    let deaths = &tally.maps.get(&view.map.file.name)?.deaths;
    let ground = view.map.terrain.ground(Body::STANDARD);
    let most = *deaths.values().max()? as f64;
    let mut wash = Wash::default();
    for (cell, &count) in deaths {
        let near = DVec3::from(cell.map(f64::from));
        let share = count as f64 / most;
        let at = ground.nearest_floor(near).map_or(near, |floor| floor.vec());
        let disc = Outline::circle_corners(0.12 + 0.4 * share.sqrt())
            .into_iter()
            .map(|corner| at + corner.extend(0.03));
        wash.fill(
            &disc.collect::<Vec<_>>(),
            theme::COVER.lerp_to_gamma(theme::LASER, share.sqrt() as f32),
        );
    }
    Some(wash)
}
