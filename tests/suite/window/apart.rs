//! Hosting and joining in the window. An app without a real window never leaves loopback.

use bevy_egui::egui::Key;
use sandtable::app::apart::{Company, Others};
use sandtable::app::battle::game::Battle;
use sandtable::app::battle::tokens::TokenPicks;
use sandtable::app::frame::Screen;
use sandtable::app::table::Overlay;
use sandtable::engine::{Bot, Command, Input, Player, Seat};
use sandtable::geometry::Point;
use sandtable::net::{Invitation, Occupant, Presence, Request, Signal, Status, Wish};

use super::desk::{Desk, spot};
use crate::apart::peer::{Peer, deployed};

fn status(desk: &Desk) -> Option<&Status> {
    desk.try_get::<Company>()?.status.as_deref()
}

/// Presses Host on the form.
fn open_table(desk: &mut Desk) -> Invitation {
    assert!(desk.try_get::<Company>().is_none() && desk.shows("The host is trusted"));
    desk.fill("Your name", "Hana");
    desk.click("Host");
    desk.wait_until(|desk| status(desk).is_some());
    let invitation = desk.get::<Company>().invitation.as_ref();
    let invitation: Invitation = invitation.unwrap().parse().unwrap();
    assert!(invitation.relay.is_none() && invitation.addresses[0].ip().is_loopback());
    invitation
}

fn join(invitation: &Invitation) -> Desk {
    let mut desk = Desk::at_title();
    desk.click("Join");
    desk.fill("The host's invitation", &invitation.to_string());
    desk.fill("Your name", "Gus");
    desk.click("Join");
    desk.wait_until(|desk| status(desk).is_some());
    desk
}

/// A window that is the guest of this host, at the first tokens.
fn guest_of(host: &mut Peer) -> Desk {
    let mut desk = join(&host.invitation());
    desk.click("I am ready");
    host.until(Status::all_are_ready);
    host.ask(Request::Begin);
    desk.wait_until(|desk| desk.screen() == Screen::Battle);
    desk
}

#[test]
fn two_windows_meet_in_the_lobby_and_the_guest_brings_a_squad() {
    let mut host = Desk::at_title();
    for label in ["Host", "A new battle", "House rules"] {
        host.click(label);
    }
    host.fill("Cover adds", "2");
    host.click("Start the battle");
    let mut guest = join(&open_table(&mut host));
    assert!(guest.shows("House rules: cover adds 2."));
    guest.click("Bring your own squad");
    guest.click("Fen Patrol");
    guest.click("I am ready");
    host.wait_until(|host| host.has_button("Start the battle"));
    host.click("Start the battle");
    for desk in [&mut host, &mut guest] {
        desk.wait_until(|desk| desk.screen() == Screen::Battle);
        assert_eq!(desk.view().status.squads[Player::Two], "Fen Patrol");
        assert_eq!(*desk.view().status.players, ["Hana", "Gus"]);
    }

    // Enter alone plays on, at whichever window is asked.
    while host.game().round() < 2 {
        let is_asked = |desk: &Desk| desk.prompt().question().is_some();
        host.wait_until(|host| {
            guest.wait();
            is_asked(host) || is_asked(&guest)
        });
        for desk in [&mut host, &mut guest] {
            assert_eq!(desk.hand_over(), None);
            if is_asked(desk) {
                desk.press(Key::Enter);
            }
        }
    }
}

#[test]
fn a_half_filled_form_outlasts_the_others_answer_and_shows_them_nothing() {
    let mut host = Peer::host(deployed("nebula", 3));
    let mut desk = guest_of(&mut host);
    assert!(matches!(desk.question().input, Input::Form(_)));
    let suggested = desk.get::<TokenPicks>().options().to_vec();
    desk.press(Key::ArrowRight);
    let picked = desk.get::<TokenPicks>().options().to_vec();
    assert_ne!(picked, suggested);
    desk.point(spot(Point::inches(10.0, 10.0, 0.0)));

    let before = desk.game().commands();
    host.answer();
    desk.wait_until(|desk| desk.game().commands() > before);
    assert_eq!(desk.get::<TokenPicks>().options(), picked);
    desk.press(Key::Enter);
    host.wait_for(|host| host.game().commands() >= before + 2);
    let is_its_pointer = |(_, signal): &(String, Signal)| matches!(signal, Signal::Presence(it) if it.pointer.is_some());
    assert!(!host.signals.iter().any(is_its_pointer));
}

#[test]
fn pointers_pings_chat_and_consent_go_both_ways() {
    let mut host = Peer::host(deployed("nebula", 3));
    let mut desk = guest_of(&mut host);
    let at = Point::inches(10.0, 10.0, 0.0);
    host.session.signal(Signal::Chat("Good luck".into()));
    host.session.signal(Signal::Presence(Presence {
        tape: vec![[Point::inches(1.0, 1.0, 0.0), at]],
        reading: "12.7\"".into(),
        ..Presence::default()
    }));
    desk.wait_until(|desk| !desk.get::<Others>().is_empty());
    assert!(desk.shows("Hana: Good luck"));
    assert!(
        desk.get::<Overlay>()
            .labels
            .iter()
            .any(|it| it.text == "12.7\"")
    );

    desk.click("Ping");
    desk.click_table(at);
    desk.fill("Say something", "You too");
    desk.press(Key::Enter);
    let heard = |host: &Peer, signal: Signal| host.signals.contains(&("Gus".into(), signal));
    host.wait_for(|host| {
        heard(host, Signal::Ping(at)) && heard(host, Signal::Chat("You too".into()))
    });
    assert!(matches!(desk.question().input, Input::Form(_)));

    let before = host.game().commands();
    host.answer();
    host.ask(Request::Undo);
    desk.wait_until(|desk| desk.shows("Hana asks to take the last choice back."));
    desk.click("Agree");
    host.wait_for(|host| host.game().commands() == before);

    host.ask(Request::Interject(Command::Concede(Player::One)));
    desk.wait_until(|desk| desk.has_button("See the table"));
    assert!(!desk.has_button("Rematch"));
    host.ask(Request::Rematch { swaps_sides: false });
    desk.wait_until(|desk| !desk.game().is_over());
    assert_eq!(desk.game().round(), 0);
}

#[test]
fn a_battle_is_hosted_from_its_menu_and_goes_on_without_its_guest() {
    let mut desk = Desk::playing(deployed("nebula", 3));
    desk.click("I am Blue");
    desk.click("Menu");
    desk.click("Invite a friend");
    let invitation = open_table(&mut desk);
    let mut guest = Peer::call(
        tempfile::tempdir().unwrap(),
        invitation.clone(),
        Wish::AnySeat,
    );
    guest.until(|_| true);
    guest.ask(Request::Ready(true));
    desk.wait_until(|desk| desk.has_button("Start the battle"));
    desk.click("Start the battle");
    desk.wait_until(|desk| desk.screen() == Screen::Battle);
    desk.press(Key::Enter);
    drop(guest);
    desk.wait_until(|desk| desk.shows("away. The seat is kept"));

    let mut desk = desk.crash();
    desk.click("Host");
    desk.press(Key::Enter);
    assert_eq!(open_table(&mut desk).secret, invitation.secret);
    desk.wait_until(|desk| desk.shows("Gus: away"));
    desk.click("Players");
    desk.choose("A bot for Orange", "Quick bot");
    let bot = Occupant::Bot(Bot::Quick);
    desk.wait_until(|desk| {
        status(desk)
            .unwrap()
            .seats
            .iter()
            .any(|it| it.occupant == bot)
    });
    desk.click("Stop hosting");
    assert!(desk.try_get::<Company>().is_none() && desk.get::<Battle>().apart.is_none());
    assert!(desk.game().seats().contains(&Seat::Bot(Bot::Quick)) && desk.game().replays());
}

#[test]
fn backing_out_of_hosting_leaves_the_next_battle_at_this_monitor() {
    let mut desk = Desk::at_title();
    for label in ["Host", "A free table", "Back", "Quick battle"] {
        desk.click(label);
    }
    assert_eq!(desk.screen(), Screen::Battle);
}
