//! In every game, a player would hear the very same if the other's secrets were different.

use bevy_egui::egui::Key;
use sandtable::app::sound::SoundRequest;
use sandtable::engine::{
    Actor, Awaiting, Command, GameDisplay, GamePlay, Match, Player, Presentation, Report, Seat,
};
use sandtable::rules::{fireteam, nebula, outpost, timeline};

use super::{Requests, listening_to, played};
use crate::conformance::previewing::{UNIT, play, play_out, seeded_battle};
use crate::conformance::secrets::Secretive;

const POSITIONS: usize = 3;

/// All that is heard from opening a position, through both players' peeks, to the end of an answer,
/// and the log by then.
fn heard<R: Secretive>(battle: &R, command: &Command) -> (Vec<SoundRequest>, Vec<Report>) {
    let mut desk = listening_to(Match::new(battle.clone(), [Seat::Human; 2], 0));
    for key in [Key::Num1, Key::Num2] {
        desk.hold(key, true);
        desk.hold(key, false);
    }
    if desk.hand_over().is_some() {
        desk.press(Key::Enter);
    }
    desk.hurry(command.clone());
    desk.wait();
    if desk.hand_over().is_some() {
        desk.press(Key::Enter);
    }
    (desk.get::<Requests>().0.clone(), desk.log().to_vec())
}

/// Whether an answer is acted out, and turns no secret over.
fn is_watched<R: Secretive>(battle: &R, command: &Command) -> bool {
    let mut game = Match::new(battle.clone(), [Seat::Human; 2], 0);
    game.play(command.clone(), Actor::Person).is_ok()
        && !game.events().any(R::reveals)
        && game.reports(0, UNIT).iter().any(|it| it.cue.is_some())
}

fn sounds_keep_secrets<R: Secretive>() {
    let mut compared = 0;
    let battle = seeded_battle::<R>(1, R::OPTIONS_FOR_SECRETS);
    play_out(battle, 1, R::LAST_ROUND, |battle, command| {
        let Awaiting::Decision(player) = battle.awaiting() else {
            return;
        };
        let twin = battle.with_other_secrets(Player::other(player));
        if compared == POSITIONS || twin == *battle || !is_watched(battle, command) {
            return;
        }
        let (sounds, log) = heard(battle, command);
        let (twins_sounds, twins_log) = heard(&twin, command);
        // What follows by itself may turn a secret over, and it is then no secret.
        if log == twins_log {
            assert_eq!(sounds, twins_sounds, "after {command:?}");
            compared += usize::from(played(&sounds).len() > 1);
        }
    });
    assert!(compared > 0);
}

#[test]
fn a_face_down_token_changes_no_sound() {
    sounds_keep_secrets::<nebula::Battle>();
}

#[test]
fn a_hand_changes_no_sound() {
    sounds_keep_secrets::<timeline::Battle>();
}

#[test]
fn written_orders_change_no_sound() {
    sounds_keep_secrets::<fireteam::Battle>();
}

/// The choice is secret only until the other player has chosen too.
#[test]
fn every_protocol_is_chosen_with_the_same_sound() {
    let has_protocol =
        |battle: &outpost::Battle| battle.sides.iter().any(|it| it.protocol.is_some());
    let mut compared = 0;
    let battle = seeded_battle::<outpost::Battle>(1, outpost::Battle::OPTIONS_FOR_SECRETS);
    play_out(battle, 1, 1, |battle, command| {
        let mut after = battle.clone();
        play(&mut after, command);
        if has_protocol(battle) || !has_protocol(&after) {
            return;
        }
        let (sounds, _) = heard(battle, command);
        for other in battle.question(UNIT, None).unwrap().choices {
            assert_eq!(heard(battle, &other.command).0, sounds, "{}", other.label);
            compared += 1;
        }
    });
    assert!(compared >= 5, "only {compared} protocols");
}
