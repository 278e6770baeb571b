//! Aiming a 10" move on the largest map, through the calls that the window makes.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::content::{Library, Source};
use sandtable::engine::{AimAt, BattleSpec, Bot, Input, Viewer};
use sandtable::geometry::{DVec2, LengthUnit};
use sandtable::rules::Rulebooks;

use crate::{median, report, spread, time};

const RUNNERS: [&str; 2] = [
    r#"Faction(format: 1, name: "Runners", cards: [(name: "Runner", points: 1, base: 1, height: 1.25, initiative: 3,
        defense: 4, hit_points: 9, tokens: [(name: "Run", does: [(effect: Move(10))])],
        attacks: [(name: "Gun", range: 12, dice: 1)])])"#,
    r#"Squad(format: 1, name: "Runners", faction: "Runners", units: [(card: "Runner", count: 9)])"#,
];

pub fn run(_: &Rulebooks) {
    let mut library = Library::built_in();
    library
        .sources
        .extend(RUNNERS.map(|text| Source::new("bench", text)));
    let spec = BattleSpec {
        map: Some("Viaduct".into()),
        squads: [0, 1].map(|_| Some("Runners".into())).into(),
        ..BattleSpec::default()
    };
    let mut game = Rulebooks::open(&library).main().start(&spec).unwrap();
    let mut areas = Vec::new();
    let mut hovers = Vec::new();
    let mut random = ChaCha8Rng::seed_from_u64(1);

    // Random play spreads the units over the table and up onto its floors.
    while areas.len() < 100 && !game.is_over() {
        let question = game.question(LengthUnit::Inches).unwrap();
        if let (Input::Move { descents }, Some(mover)) = (&question.input, question.subject) {
            let (_, descent) = descents[0];
            let at = AimAt {
                piece: None,
                so_far: Vec::new(),
                descent,
                facing: None,
            };
            areas.push(median(
                (0..3)
                    .map(|_| time(|| game.aim(&at).unwrap().shades()))
                    .collect(),
            ));

            let aim = game.aim(&at).unwrap();
            let view = game.view(Viewer::Everyone, LengthUnit::Inches);
            let model = view.piece(mover).unwrap().model().unwrap();
            for _ in 0..20 {
                let near = model.at.plan()
                    + DVec2::new(
                        random.random_range(-10.0..10.0),
                        random.random_range(-10.0..10.0),
                    );
                let floors = view
                    .map
                    .terrain
                    .ground(model.body)
                    .floors(near.clamp(DVec2::ZERO, view.map.terrain.size()));
                let Some(pointer) = floors.last() else {
                    continue;
                };
                let hover = || {
                    aim.aim(pointer, true)
                        .command
                        .map(|command| game.preview(&command, LengthUnit::Inches))
                };
                hovers.push(median((0..3).map(|_| time(hover)).collect()));
            }
        }
        game.play_for(Bot::Random).unwrap();
    }
    report(
        &format!("the area in reach, {} moves", areas.len()),
        spread(areas),
    );
    report(
        &format!("a hover preview, {} points", hovers.len()),
        spread(hovers),
    );
}
