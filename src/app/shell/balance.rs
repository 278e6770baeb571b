//! The balance lab: what is to be tried, the battles that are running, and where units have fallen.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use super::overlay::Wash;
use super::{CameraMove, Page, Screen, Shell};
use crate::app::theme;
use crate::bot::{Tally, Trial};
use crate::content::{Kind, Problem, store, write_whole};
use crate::editor::map_text;
use crate::engine::{BattleSpec, Bot, Listing, Seat, View};
use crate::geometry::{Body, DVec3, Outline};
use crate::rules::Rulebooks;

#[derive(Clone, Debug)]
pub enum BalanceAct {
    /// Opens the lab for the squad in the builder.
    TrySquad,
    /// Opens it for the map in the editor.
    TryMap,
    Run,
    Cancel,
    Export(PathBuf),
}

pub struct Balance {
    /// A map or a squad that is left out stands for all of ours.
    pub spec: BattleSpec,
    pub games: u64,
    pub back: Page,
    /// The name of what was brought to the lab, and the file that holds it meanwhile.
    pub brought: Option<(String, String)>,
    pub maps: Vec<Listing>,
    pub squads: Vec<Listing>,
    /// Why it cannot run, or did not finish.
    pub fault: Option<String>,
    /// What a reader of the figures must know: what stands in for what, and what the bots cannot play.
    pub notes: Vec<String>,
    pub tally: Tally,
    /// The map that is wanted on the table.
    pub shown: Option<String>,
    pub(super) view: Option<View>,
    pub(super) deaths: Arc<Wash>,
    /// What the rest is for.
    checked: Option<BattleSpec>,
    trial: Option<Arc<Trial>>,
    run: Option<Run>,
}

struct Run {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<(), Problem>>>,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Balance {
    fn new(spec: BattleSpec, back: Page, brought: Option<(String, String)>) -> Self {
        let (maps, squads, fault, tally, shown, view, deaths, checked, trial, run) =
            Default::default();
        let spec = BattleSpec {
            seats: [Seat::Bot(Bot::Quick); 2],
            ..spec
        };
        Self {
            spec,
            games: 200,
            back,
            brought,
            maps,
            squads,
            fault,
            notes: Vec::new(),
            tally,
            shown,
            view,
            deaths,
            checked,
            trial,
            run,
        }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Starts afresh, with nothing played.
    fn prepare(&mut self, rulebooks: &Rulebooks) {
        let rulebook = match rulebooks.named(self.spec.rules.as_deref()) {
            Ok(rulebook) => rulebook,
            Err(problem) => return self.fault = Some(problem.to_string()),
        };
        let trial = Trial::against_the_field(
            rulebook,
            &BattleSpec {
                seed: rand::random(),
                ..self.spec.clone()
            },
        );
        self.notes = trial
            .iter()
            .flat_map(Trial::ignored)
            .chain(rulebook.stand_ins(&self.spec))
            .collect();
        let settled = rulebook.complete(&self.spec).ok();
        [self.maps, self.squads] =
            [Kind::Map, Kind::Squad].map(|kind| rulebook.list(kind, settled.as_ref()));
        self.fault = trial.as_ref().err().map(Problem::to_string);
        self.trial = trial.ok().map(Arc::new);
        self.checked = Some(self.spec.clone());
        self.run = None;
        self.view = None;
    }

    fn start(&mut self, rulebooks: &Rulebooks) {
        self.prepare(rulebooks);
        let (Some(trial), games, stop) =
            (self.trial.clone(), self.games, Arc::<AtomicBool>::default())
        else {
            return;
        };
        let asked = stop.clone();
        let thread = Some(std::thread::spawn(move || {
            trial.run((games, 0), &asked, |_, _| Ok(()))
        }));
        self.run = Some(Run { stop, thread });
    }

    pub(super) fn update(&mut self, rulebooks: &Rulebooks) {
        if self.checked.as_ref() != Some(&self.spec) {
            self.prepare(rulebooks);
        }
        if let Some(mut run) = self
            .run
            .take_if(|run| run.thread.as_ref().is_none_or(JoinHandle::is_finished))
            && let Some(thread) = run.thread.take()
            && let Err(problem) = thread.join().map_err(Problem::of_panic).flatten()
        {
            self.fault = Some(problem.to_string());
        }
        // Also after Cancel, which keeps the figures.
        if let Some(failures) = self
            .trial
            .as_ref()
            .filter(|_| self.run.is_none())
            .and_then(|trial| trial.take_failures())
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
            self.deaths = Arc::new(
                self.view
                    .as_ref()
                    .and_then(|view| deaths(view, &tally))
                    .unwrap_or_default(),
            );
            self.tally = tally;
        }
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
            .map(|it| at + it.extend(0.03));
        wash.fill(
            &disc.collect::<Vec<_>>(),
            theme::COVER.lerp_to_gamma(theme::LASER, share.sqrt() as f32),
        );
    }
    Some(wash)
}

impl Shell {
    pub(super) fn act_in_balance(&mut self, act: BalanceAct) -> Result<(), Problem> {
        let named = |name: &str, path: &Path| Some((name.to_owned(), path.display().to_string()));
        let lab = match (act, &mut self.screen) {
            (BalanceAct::TrySquad, _) => {
                let path = self.home.editor().join("trial squad.ron");
                let squad = self
                    .builder
                    .as_ref()
                    .map(|builder| &builder.squad)
                    .filter(|it| !it.units.is_empty());
                let mut squad = squad.cloned();
                for it in squad.iter_mut().filter(|it| it.name.trim().is_empty()) {
                    it.name = "Your squad".into();
                }
                squad
                    .as_ref()
                    .map_or(Ok(()), |squad| write_whole(&path, squad.to_ron()?))?;
                let brought = squad.and_then(|squad| named(&squad.name, &path));
                let squads = [brought.clone().map(|it| it.1), None];
                let rules = self
                    .builder
                    .as_ref()
                    .map(|builder| builder.rulebook(&self.rulebooks).name().into());
                Balance::new(
                    BattleSpec {
                        rules,
                        squads,
                        ..BattleSpec::default()
                    },
                    Page::Builder,
                    brought,
                )
            }
            (BalanceAct::TryMap, _) => {
                let Some(map) = self.editor.as_ref().map(|editor| editor.document.file()) else {
                    return Ok(());
                };
                let path = self.home.editor().join("trial.ron");
                write_whole(&path, map_text(map)?)?;
                let brought = named(&map.name, &path);
                Balance::new(
                    BattleSpec {
                        rules: Some(map.rules.clone()).filter(|it| !it.is_empty()),
                        map: brought.clone().map(|it| it.1),
                        ..BattleSpec::default()
                    },
                    Page::Editor,
                    brought,
                )
            }
            (BalanceAct::Run, Screen::Balance(lab)) => {
                lab.start(&self.rulebooks);
                return Ok(());
            }
            (BalanceAct::Cancel, Screen::Balance(lab)) => {
                lab.run = None;
                return Ok(());
            }
            (BalanceAct::Export(path), Screen::Balance(lab)) => {
                let backup = store(&path, lab.tally.to_csv()?)?;
                self.saved_as(&path, backup);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.show(Screen::Balance(Box::new(lab)));
        self.table.camera.push(CameraMove::Overview);
        Ok(())
    }
}
