//! A save of the usual length against one ten times as long.

use sandtable::content::{Source, store};
use sandtable::engine::{Actor, BattleSpec, Bot, Command, Decree, Game};
use sandtable::rules::Rulebooks;

use super::{median, report, time};

pub fn run(books: &Rulebooks) {
    let mut usual = books.start(&BattleSpec::default()).unwrap();
    sandtable::bot::play_out(usual.as_mut()).unwrap();
    let long = drawn_out(usual.rematch(0), 10 * usual.commands());
    let (folder, games) = (tempfile::tempdir().unwrap(), [usual, long]);
    let path = folder.path().join("save.ron");
    let texts = games.each_ref().map(|game| Source::new("save", game.save().unwrap()));
    report(
        "commands; bytes",
        format!("{:?}; {:?}", games.each_ref().map(|it| it.commands()), texts.each_ref().map(|it| it.text.len())),
        "",
    );
    let compare = |measure: &str, target: &str, work: &dyn Fn(usize)| {
        let turns: Vec<_> = (0..15).map(|_| [0, 1].map(|which| time(|| work(which)))).collect();
        let [usual, long] = [0, 1].map(|which| median(turns.iter().map(|turn| turn[which]).collect()));
        report(measure, format!("{usual:.2?} and {long:.2?}: {:.1} times", long.div_duration_f64(usual)), target);
    };
    compare("opening", "10 times", &|which| drop(books.load(&texts[which]).unwrap()));
    compare("autosaving, on its own thread", "10 times", &|which| {
        // A text that differs each time, so that the previous version is written too.
        let text = format!("{}{}", games[which].save().unwrap(), " ".repeat(rand::random_range(0..500)));
        store(&path.with_extension(which.to_string()), &text).unwrap();
    });
    compare("the copy that a frame makes for that", "within a frame", &|which| drop(games[which].fork()));
}

/// A referee heals every wound, so that the battle goes on.
fn drawn_out(mut game: Box<dyn Game>, commands: usize) -> Box<dyn Game> {
    while game.commands() < commands && game.play_for(Bot::Random).is_ok() {
        let view = game.view(sandtable::engine::Viewer::Both, sandtable::geometry::Unit::Inches);
        for piece in view.pieces.iter().filter(|piece| piece.damage > 0 && piece.at.is_some()) {
            drop(game.play(
                Command::Decree(Decree::Set { piece: piece.id, dial: "Damage".into(), value: 0 }),
                Actor::Person,
            ));
        }
    }
    game
}
