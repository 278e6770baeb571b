//! The ghost of a line on a command board, with 40 models a side, through the call that the window
//! makes.

use sandtable::content::{Kind, Library, Source};
use sandtable::engine::{BattleSpec, Bot, Input, OrderLine, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;
use sandtable::rules::fireteam::Duty;

use crate::{median, report, spread, time};

const FORTY: &str = r#"Squad(format: 1, rules: "fireteam", name: "Forty", faction: "Terrans",
    units: [(card: "Lieutenant"), (card: "Line Section", count: 4)])"#;

pub fn run(_: &Rulebooks) {
    let mut library = Library::built_in();
    library.sources.push(Source::new("bench", FORTY));
    let rulebooks = Rulebooks::open(&library);
    let rulebook = rulebooks.named(Some("fireteam")).unwrap();
    let mut firsts = Vec::new();
    let mut laters = Vec::new();
    for map in rulebook.list(Kind::Map, None) {
        let spec = BattleSpec {
            map: Some(map.name),
            squads: [0, 1].map(|_| Some("Forty".into())).into(),
            ..BattleSpec::default()
        };
        let mut game = rulebook.start(&spec).unwrap();
        let view = game.view(Viewer::Everyone, LengthUnit::Centimeters);
        assert_eq!(view.pieces.len(), 80);
        // By the third turn the platoons have met, and most of their models are still there.
        while game.round() <= 3 && !game.is_over() {
            if let Input::Orders(form) = game.question(LengthUnit::Centimeters).unwrap().input {
                let pieces = (1..=view.parts.features.len() as u16).step_by(6);
                let units = form.suggested.iter().map(|line| line.unit);
                let pairs = units.flat_map(|unit| pieces.clone().map(move |piece| (unit, piece)));
                for (unit, piece) in pairs {
                    for second in [Duty::Move.at(piece), Duty::Fire.plain()] {
                        let line = OrderLine {
                            unit,
                            orders: vec![Duty::Move.at(piece), second],
                        };
                        let once = || time(|| game.rehearse().unwrap().carry_out(&line));
                        firsts.push(once());
                        laters.push(median((0..3).map(|_| once()).collect()));
                    }
                }
            }
            game.play_for(Bot::Quick).unwrap();
        }
    }
    report(
        &format!("a line's ghost, {} lines", firsts.len()),
        spread(firsts),
    );
    report("the same again, the median of three", spread(laters));
}
