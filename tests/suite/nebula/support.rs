//! How the bots use cards that help others, the `easy` bot's mistakes, and the reasons given.

use sandtable::engine::{Bot, GameAdvice, Presentation, Rules};

use super::scenario::*;

fn answer(play: &mut Play, bot: Bot) -> &mut Play {
    play.play(play.game.advise(bot).unwrap())
}

fn inches_between(play: &Play, one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(|name| play.piece(name).model().unwrap());
    one.distance(other).as_inches()
}

fn motive(play: &Play, command: Command) -> Option<String> {
    play.state().motive(&play.state().check(&command).unwrap())
}

fn worth(points: u16, recruit: Recruit) -> Recruit {
    recruit.with(|card| card.points = points)
}

#[test]
fn quick_moves_into_range_of_what_its_token_does_next() {
    let swift = unit("Swift", 9, 9).moves(5).flying();
    let mut play = table()
        .blue(swift.does(Whom::Enemy(inches(2)), Effect::Stuck))
        .blue(worth(60, unit("Ann", 15, 13)))
        .orange(unit("Gun", 2, 9).weapon(20, 8))
        .begin();
    answer(&mut play, Bot::Quick);
    assert_eq!(play.who_gained(Effect::Stuck), ["Gun"]);
}

#[test]
fn quick_lights_up_the_enemy_that_its_friends_can_shoot() {
    let spotlight = Effect::Change(Stat::Defense, -1);
    let play = table()
        .blue(unit("Drone", 15, 5).does(Whom::Enemy(inches(12)), spotlight))
        .blue(unit("Ann", 3, 5).weapon(6, 4))
        .orange(worth(30, unit("Dear", 25, 8)))
        .orange(worth(10, unit("Near", 6, 8)))
        .begin();
    assert_eq!(play.game.advise(Bot::Quick), Some(play.picking("Near")));
}

#[test]
fn quick_screens_a_friend_with_smoke_but_does_not_blind_its_own_gun() {
    let moth = || unit("Moth", 10, 10).does(Whom::Itself, Effect::Smoke(inches(6)));
    let mut play = table()
        .blue(moth())
        .blue(worth(30, unit("Ann", 4, 8)))
        .orange(unit("Gun", 4, 20).weapon(11, 4))
        .orange(unit("Decoy", 20, 10).weapon(2, 1))
        .begin();
    let smoke = play.game.advise(Bot::Quick).unwrap();
    assert_eq!(
        motive(&play, smoke.clone()).unwrap(),
        "to block Gun's line of fire"
    );
    assert_eq!(play.play(smoke).turn(), "Gun attacks");
    assert!(play.why_not(play.picking("Ann")).contains("smoke"));

    let mut play = table()
        .blue(moth())
        .blue(unit("Ann", 4, 8).weapon(12, 6))
        .orange(worth(30, unit("Gun", 4, 20).weapon(11, 1)))
        .begin();
    assert_eq!(answer(&mut play, Bot::Quick).turn(), "Gun attacks");
    assert_eq!(play.pass().turn(), "Ann attacks");
}

#[test]
fn quick_lays_a_mine_where_an_enemy_cannot_move_without_waking_it() {
    let mine = Effect::Mine(MineKind::Explosive, inches(8));
    let mut play = table()
        .blue(unit("Sapper", 5, 5).does(Whom::Itself, mine))
        .orange(unit("Bob", 9, 13).moves(5))
        .begin();
    answer(&mut play, Bot::Quick);
    assert!(inches_between(&play, "Explosive Mine", "Bob") < 2.0);
    assert!(inches_between(&play, "Explosive Mine", "Sapper") > 4.0);
}

#[test]
fn quick_takes_up_a_place_in_a_friends_aura() {
    let dice = Effect::Change(Stat::HitDice, 2);
    let queen = unit("Queen", 19, 14).ability(When::Always, Whom::Allies(inches(2)), dice);
    let mut play = table()
        .blue(queen)
        .blue(unit("Ann", 12, 12).moves(7).weapon(20, 2))
        .orange(worth(30, unit("Bob", 12, 25)))
        .begin();
    assert!(answer(&mut play, Bot::Quick).piece("Ann").has(dice));
}

fn two_targets() -> Play {
    table()
        .blue(unit("Ann", 5, 5).weapon(12, 3))
        .orange(unit("Tough", 5, 8).defense(6))
        .orange(unit("Frail", 12, 5).wounded(2))
        .begin()
}

#[test]
fn easy_attacks_the_nearest_enemy_where_quick_takes_the_likeliest_kill() {
    let play = two_targets();
    let [easy, quick] = [Bot::Easy, Bot::Quick].map(|bot| play.game.advise(bot).unwrap());
    assert_eq!(easy, play.picking("Tough"));
    assert_eq!(quick, play.picking("Frail"));
    assert_eq!(motive(&play, easy).unwrap(), "the nearest enemy");
    assert_eq!(motive(&play, quick).unwrap(), "the likeliest kill");
}

#[test]
fn easy_leaves_the_objective_to_chase_an_enemy() {
    let position = || {
        table()
            .blue(unit("Ann", 15, 14).moves(5).weapon(1, 2))
            .orange(unit("Bob", 15, 4))
            .begin()
    };
    let holder = |bot| answer(&mut position(), bot).state().controller();
    assert_eq!(holder(Bot::Quick), Some(BLUE));
    assert_eq!(holder(Bot::Easy), None);
}

#[test]
fn the_motive_of_a_move_is_what_it_achieves_and_tokens_have_none() {
    let position = || {
        table()
            .blue(unit("Ann", 15, 9).moves(6).weapon(4, 2))
            .orange(unit("Bob", 6, 9))
    };
    let play = position().begin();
    for (command, words) in [
        (to(15, 14), "to hold the objective"),
        (to(10, 9), "to get a shot at Bob"),
        (to(15, 11), "to get nearer to the objective"),
    ] {
        assert_eq!(motive(&play, command).unwrap(), words);
    }
    let play = position().deployed();
    assert_eq!(motive(&play, play.tokens(BLUE, &[])), None);
}
