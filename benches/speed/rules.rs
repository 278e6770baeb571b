//! The preset sight rules, among plain and imported terrain.

use std::sync::Arc;

use sandtable::content::{Map, MapFile};
use sandtable::dispute::{Party, Situation};
use sandtable::engine::{Figure, Glance, Judge, Survey};
use sandtable::geometry::sight::{Direction, Patience, Scene, SightSettings};
use sandtable::geometry::{Body, Length, Model};
use sandtable::rules::Rulebooks;
use sandtable::sight_rules::presets;

use crate::editor::rough_ruin;
use crate::imports::{grid, import};
use crate::sight::pairs;
use crate::{report, spread, time};

pub fn run(rulebooks: &Rulebooks) {
    let ruins = grid(&[import(&rough_ruin(2e5))], 10, 3);
    let ruins = Map::new(MapFile::new("ten rough ruins", (25.0, 35.0), ruins)).unwrap();
    let shipped = ["Lantern Street", "Windward Bazaar", "Westgarth Cloister"];
    let shipped = shipped.map(|name| rulebooks.map(name).unwrap());
    for map in shipped.into_iter().chain([Arc::new(ruins)]) {
        let pairs = pairs(&map);
        for rule in presets() {
            let judge = Judge::new(rule.clone());
            let name = format!("{}, {}", map.file.name, rule.id);
            let rulings = pairs.iter().take(200).map(|&pair| {
                let situation = situation(&map, &judge, pair);
                time(|| situation.rule_with(Patience::Quick))
            });
            report(&format!("{name}: a ruling"), spread(rulings.collect()));
            report(
                &format!("{name}: thoroughly"),
                thoroughly(&map, &judge, &pairs),
            );
            let maps = pairs.iter().take(3);
            let maps = maps.map(|&[model, _]| time(|| whole_table(&map, &judge, model)));
            report(&format!("{name}: the table"), spread(maps.collect()));
        }
    }
}

fn situation(map: &Arc<Map>, judge: &Judge, models: [Model; 2]) -> Situation {
    let mut parties = models.map(|model| Party::new("A model", Figure::Trooper, model));
    Party::face_each_other(&mut parties);
    Situation {
        map: map.clone(),
        smoke: Vec::new(),
        bystanders: Vec::new(),
        parties,
        judge: judge.clone(),
        sight_settings: SightSettings::default(),
        overruled: [None; 2],
    }
}

/// How long a thorough verdict takes, and how often a quick one is different.
fn thoroughly(map: &Map, judge: &Judge, pairs: &[[Model; 2]]) -> String {
    const PAIRS: usize = 100;
    let scene = Scene::bare(&map.terrain);
    let mut times = Vec::new();
    let mut differing = 0;
    for &[from, to] in pairs.iter().take(PAIRS) {
        let verdict =
            |scene| judge.verdict(&Glance::measure(map, scene, from.turned_towards(to.at), to));
        let quick = verdict(scene.in_haste());
        times.push(time(|| differing += usize::from(verdict(scene) != quick)));
    }
    format!("{}; {differing} of {PAIRS} differ", spread(times))
}

/// The map that the sight tool draws, with its tiles as far apart as it has them.
fn whole_table(map: &Map, judge: &Judge, model: Model) -> usize {
    let goes_by_share = judge.rule().is_none_or(|rule| rule.goes_by_share());
    let step = Length::from_inches(if goes_by_share { 0.25 } else { 0.5 });
    let spots = judge.spots(map, Body::STANDARD, step).unwrap();
    let survey = Survey {
        model,
        direction: Direction::Sees,
        other: model,
        keeps_its_facing: false,
    };
    judge
        .survey(map, Scene::bare(&map.terrain), survey, &spots)
        .len()
}
