//! Reaction fire: overwatch, and return fire.

use sandtable::engine::{Bot, GameAdvice};
use sandtable::rules::nebula::Provocation;

use super::preview_words::words;
use super::scenario::*;

const OVERWATCH: Effect = Effect::React(Provocation::Move);
const RETURN_FIRE: Effect = Effect::React(Provocation::Attack);

fn watcher() -> Recruit {
    unit("Bob", 20, 10).weapon(6, 1).always(OVERWATCH)
}

fn runner(name: &str, y: u8) -> Recruit {
    unit(name, 10, y).moves(6)
}

fn reacting(play: &Play) -> Option<String> {
    match *play.asking() {
        Ask::React { unit, .. } => Some(play.state()[unit].name()),
        _ => None,
    }
}

#[test]
fn overwatch_fires_at_a_move_that_ends_in_range_and_keeps_the_usual_attack() {
    let mut play = table().blue(runner("Ann", 10)).orange(watcher()).begin();
    let warning = "Bob may fire in reaction (50% to wound)";
    assert!(!words(&play.preview(to(12.99, 10))).contains(&warning));
    assert_eq!(reacting(play.clone().play(to(12.99, 10))), None);
    assert_eq!(reacting(play.clone().pass()), None);

    assert!(words(&play.preview(to(13, 10))).contains(&warning));
    play.play(to(13, 10));
    assert_eq!(play.question().player, Some(ORANGE));
    assert_eq!(play.game.advise(Bot::Quick).unwrap(), play.picking("Ann"));
    play.pick("Ann").roll([4]);
    assert_eq!(
        (play.damage("Ann"), play.turn().as_str()),
        (1, "Bob attacks")
    );
    assert!(play.logged("Bob reacts, and attacks Ann"));
}

#[test]
fn a_unit_reacts_once_a_round_only_to_the_mover_and_may_wait_for_another() {
    let scenario = table().blue(runner("Ann", 10)).blue(runner("Cy", 12));
    let mut play = scenario.blue(unit("Di", 20, 13)).orange(watcher()).begin();
    play.play(to(15, 10));
    assert_eq!(play.why_not(play.picking("Di")), "it can react only to Ann");
    assert_eq!(
        reacting(play.clone().pass().play(to(15, 12))).unwrap(),
        "Bob"
    );

    play.pick("Ann").roll([1]).play(to(15, 12));
    assert_eq!(play.turn(), "Bob attacks");
    play.pass().next_round().play(to(16, 10));
    assert_eq!(reacting(&play).unwrap(), "Bob");
}

#[test]
fn a_push_draws_no_overwatch_and_a_teleport_does() {
    let pusher = unit("Cy", 8, 10).does(Whom::Ally(inches(3)), Effect::Push(inches(5)));
    let scenario = table().blue(pusher).blue(unit("Ann", 10, 10));
    assert_eq!(scenario.orange(watcher()).begin().turn(), "Bob attacks");

    let ann = unit("Ann", 10, 10).does(Whom::Itself, Effect::Teleport(inches(6)));
    let mut play = table().blue(ann).orange(watcher()).begin();
    let at = spot(15, 10, 0);
    play.play(Command::Place { piece: None, at });
    assert_eq!(reacting(&play).unwrap(), "Bob");
}

#[test]
fn a_stunned_unit_does_not_react_even_if_it_has_been_asked() {
    let mut play = table().blue(runner("Ann", 10)).orange(watcher()).begin();
    play.play(to(15, 10));
    play.action(RefereeAction::Mark {
        piece: play.id("Bob"),
        effect: "Stunned".into(),
        on: true,
    });
    assert_eq!(play.turn(), "round 2");
}

#[test]
fn return_fire_answers_a_miss_and_is_not_answered_in_turn() {
    let gunner = |name, x| unit(name, x, 10).weapon(6, 1).always(RETURN_FIRE);
    let mut play = table()
        .blue(gunner("Ann", 10))
        .orange(gunner("Bob", 15))
        .begin();
    let preview = play.preview(play.picking("Ann"));
    assert!(words(&preview).contains(&"Ann may fire in reaction (50% to wound)"));
    assert_eq!(reacting(play.pick("Ann").roll([1])).unwrap(), "Ann");
    assert_eq!(play.pick("Bob").roll([6]).turn(), "Ann attacks");
    assert_eq!(reacting(play.pick("Bob").roll([1])).unwrap(), "Bob");
    assert_eq!(play.pick("Ann").roll([1]).turn(), "round 2");
}

#[test]
fn among_three_players_the_lowest_initiative_reacts_first_and_a_kill_ends_it() {
    let eve = unit("Eve", 15, 15).weapon(6, 1).always(OVERWATCH);
    let scenario = table()
        .blue(runner("Ann", 10).wounded(2))
        .blue(unit("Cy", 2, 2));
    let mut play = scenario.orange(watcher()).player(GREEN, eve).begin();
    assert_eq!(reacting(play.play(to(15, 10))).unwrap(), "Eve");
    assert_eq!(reacting(play.clone().pick("Ann").roll([6])), None);
    assert_eq!(
        reacting(play.clone().play(Command::Concede(GREEN))).unwrap(),
        "Bob"
    );
    assert_eq!(reacting(play.pass()).unwrap(), "Bob");
}
