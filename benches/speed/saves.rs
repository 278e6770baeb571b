//! A save of the usual length against one ten times as long.

use sandtable::content::{Source, store};
use sandtable::engine::{Actor, BattleSpec, Bot, Command, Game, RefereeAction, Viewer};
use sandtable::geometry::LengthUnit;
use sandtable::rules::Rulebooks;

use super::{median, report, time};

pub fn run(rulebooks: &Rulebooks) {
    let mut usual = rulebooks.start(&BattleSpec::default()).unwrap();
    sandtable::bot::play_out(usual.as_mut()).unwrap();
    let long = drawn_out(usual.rematch(0), 10 * usual.commands());
    let folder = tempfile::tempdir().unwrap();
    let games = [usual, long];
    let path = folder.path().join("save.ron");
    let texts = games
        .each_ref()
        .map(|game| Source::new("save", game.save().unwrap()));
    report(
        "commands; bytes",
        format!(
            "{:?}; {:?}",
            games.each_ref().map(|game| game.commands()),
            texts.each_ref().map(|source| source.text.len())
        ),
    );
    let compare = |measure: &str, work: &dyn Fn(usize)| {
        let turns: Vec<_> = (0..15)
            .map(|_| [0, 1].map(|which| time(|| work(which))))
            .collect();
        let [usual, long] =
            [0, 1].map(|which| median(turns.iter().map(|turn| turn[which]).collect()));
        report(
            measure,
            format!(
                "{usual:.2?} and {long:.2?}: {:.1} times",
                long.div_duration_f64(usual)
            ),
        );
    };
    compare("opening", &|which| {
        drop(rulebooks.load(&texts[which]).unwrap())
    });
    compare("autosaving, on its own thread", &|which| {
        // A text that differs each time, so that the previous version is written too.
        let text = format!(
            "{}{}",
            games[which].save().unwrap(),
            " ".repeat(rand::random_range(0..500))
        );
        store(&path.with_extension(which.to_string()), &text).unwrap();
    });
    compare("the copy that a frame makes for that", &|which| {
        drop(games[which].fork())
    });
}

/// A referee makes every unit hard to kill, and sends home any that nears the objective, so that
/// the battle goes on.
fn drawn_out(mut game: Box<dyn Game>, commands: usize) -> Box<dyn Game> {
    game.deploy().unwrap();
    let start = game.view(Viewer::Everyone, LengthUnit::Inches);
    let objective = start
        .map
        .file
        .markers
        .iter()
        .find(|marker| marker.kind == "objective")
        .unwrap();
    let objective = start.map.file.point(objective.at).plan();
    let rule =
        |game: &mut dyn Game, action| drop(game.play(Command::Referee(action), Actor::Person));
    for piece in &start.pieces {
        rule(
            game.as_mut(),
            RefereeAction::Set {
                piece: piece.id,
                dial: "hit-points".into(),
                value: 100,
            },
        );
    }
    while game.commands() < commands {
        game.play_for(Bot::Quick).expect("the battle goes on");
        for piece in game.view(Viewer::Everyone, LengthUnit::Inches).pieces {
            let near = piece
                .at
                .is_some_and(|at| at.plan().distance(objective) < 3.0);
            if near && let Some(to) = start.piece(piece.id).and_then(|deployed| deployed.at) {
                rule(
                    game.as_mut(),
                    RefereeAction::Move {
                        piece: piece.id,
                        to,
                    },
                );
            }
        }
    }
    game
}
