//! The chances of a battle and a bot's motive, in a game that is small enough to work out by hand.
//! Shootout takes a side's chance to be its share of the gunners who stand.

use sandtable::content::Source;
use sandtable::engine::{Actor, BattleSpec, Bot, Command, Fortunes, Game, PieceId, Player, Swing};
use sandtable::geometry::LengthUnit;

use super::rulebooks;

const UNIT: LengthUnit = LengthUnit::Inches;
const SHERIFF: PieceId = PieceId(0);
const BEHIND_THE_TROUGH: PieceId = PieceId(2);
const IN_THE_OPEN: PieceId = PieceId(3);

fn start() -> Box<dyn Game> {
    let squads = ["Posse", "Shop"].map(|name| Some(name.into()));
    let spec = BattleSpec {
        squads: squads.into(),
        ..BattleSpec::default()
    };
    rulebooks().start(&spec).unwrap()
}

fn shoot(game: &mut dyn Game, target: PieceId, face: u8) {
    game.play(Command::piece(target), Actor::Person).unwrap();
    game.play(Command::Roll(vec![face]), Actor::Dice).unwrap();
}

fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-9, "{got} is not {wanted}");
}

#[test]
fn luck_is_what_a_roll_brought_beyond_its_mean() {
    let mut game = start();
    shoot(game.as_mut(), IN_THE_OPEN, 3);
    let reply = game.preview(&Command::piece(SHERIFF), UNIT).unwrap();
    assert_eq!(reply.notes[0].text, "hits on 5+");
    shoot(game.as_mut(), SHERIFF, 1);
    assert!(game.fortunes(UNIT).is_err(), "the battle is not over");
    shoot(game.as_mut(), BEHIND_THE_TROUGH, 4);

    let fortunes = game.fortunes(UNIT).unwrap();
    assert_close(fortunes.opening[Player::One], 0.5);
    let two_of_three = 2.0 / 3.0;
    // The first side's chance after each shot, and its mean over the die's six faces.
    let shots = [
        (two_of_three, (4.0 * two_of_three + 2.0 * 0.5) / 6.0),
        (two_of_three, (4.0 * two_of_three + 2.0 * 0.5) / 6.0),
        (1.0, (3.0 + 3.0 * two_of_three) / 6.0),
    ];
    assert_eq!(fortunes.swings.len(), shots.len());
    for (swing, (after, mean)) in fortunes.swings.iter().zip(shots) {
        assert_close(swing.after[Player::One], after);
        assert_close(swing.after[Player::Two], 1.0 - after);
        assert_close(swing.luck[Player::One], after - mean);
    }
    assert_close(fortunes.luck(Player::One), 5.0 / 18.0);
    assert_eq!(fortunes.luckiest(), Player::One);
    // The three choices moved the chance by 2, 1 and 3 eighteenths, and the dice by 1, 1 and 3.
    assert_close(fortunes.share_of_dice(), 5.0 / 11.0);
    // The miss changed nothing, and the last shot only made the favourite's win certain.
    assert_eq!(fortunes.turning_points(), fortunes.swings[..1]);
    assert_eq!(fortunes.swings[0].commands, 0..2);
}

#[test]
fn a_bots_motive_is_told_with_what_came_of_its_choice_and_is_saved() {
    let mut game = start();
    for bot in [Bot::Quick, Bot::Random] {
        game.play_as(bot, game.advise(bot).unwrap()).unwrap();
        game.play(Command::Roll(vec![1]), Actor::Dice).unwrap();
    }
    shoot(game.as_mut(), IN_THE_OPEN, 1);
    let saved = Source::new("save", game.save().unwrap());
    let loaded = rulebooks().load(&saved).unwrap();
    let motives: Vec<_> = loaded
        .reports(0, UNIT)
        .into_iter()
        .map(|it| it.why)
        .collect();
    // Neither the random bot nor a person has one.
    assert_eq!(motives, [Some("the first in line".into()), None, None]);
    assert_eq!(loaded.reports(1, UNIT)[0].why, motives[0]);
}

#[test]
fn steps_that_go_one_way_are_one_turning_point() {
    let levels = [0.5, 0.6, 0.53, 0.46, 0.46, 0.38, 0.4, 0.0];
    let step = |(place, &[before, after]): (usize, &[f64; 2])| Swing {
        commands: place..place + 1,
        round: 1,
        words: format!("step {place}"),
        before: [before, 1.0 - before].into(),
        after: [after, 1.0 - after].into(),
        luck: [-0.01, 0.01].into(),
    };
    let fortunes = Fortunes {
        round_word: "Round",
        sides: Player::BOTH.into(),
        opening: [0.5; 2].into(),
        swings: levels.array_windows().enumerate().map(step).collect(),
    };
    let [rise, slide] = &fortunes.turning_points()[..] else {
        panic!("{:?}", fortunes.turning_points());
    };
    assert_eq!(*rise, fortunes.swings[0]);
    assert_eq!(
        (slide.commands.clone(), slide.gainer()),
        (1..5, Player::Two)
    );
    assert_eq!(slide.words, "step 4");
    assert_close(slide.share_of_dice(), 0.04 / 0.22);
}
