//! A host that the test has started, and guests who get things wrong.

use sandtable::engine::{Bot, Command, Player, RefereeAction};
use sandtable::net::messages::{Chunk, Sort, ToGuest, ToHost};
use sandtable::net::{Invitation, Occupant, Request, Signal, Wish, limits};
use sandtable::rules::Rulebooks;

use super::peer::{Peer, RULEBOOKS, RawGuest, deployed, spec};
use crate::terminal::Terminal;

fn free_table() -> Peer {
    Peer::host(Rulebooks::blank_table((24.0, 24.0), 2, 1).unwrap())
}

#[test]
fn an_invitation_survives_a_chat_but_not_a_slip() {
    let invitation = free_table().invitation();
    assert!(invitation.relay.is_none());
    assert!(invitation.addresses.iter().all(|it| it.ip().is_loopback()));
    let text = invitation.to_string();
    for pasted in [
        format!(" {}\n{} ", &text[..40], &text[40..]),
        format!("Hana: join me with `{text}`. See you at 8!"),
        format!("> {}\r\n> {} ok", &text[..40], &text[40..]),
        text.to_uppercase(),
    ] {
        assert_eq!(pasted.parse().as_ref(), Ok(&invitation), "{pasted}");
    }
    for length in 0..text.len() {
        assert!(text[..length].parse::<Invitation>().is_err());
    }
    let terminal = Terminal::new();
    terminal.refuses("join hello --local --json", "not an invitation");
    terminal.refuses(&format!("join {} --local --json", &text[..60]), "cut short");
    terminal.refuses("host --local --json --bots human,remoet", "`remote`");
}

#[cfg(unix)]
#[test]
fn the_keys_of_a_host_and_a_guest_are_hidden_from_other_users() {
    use std::os::unix::fs::PermissionsExt;

    let (host, guest) = Peer::pair(Rulebooks::blank_table((24.0, 24.0), 2, 1).unwrap());
    for peer in [host, guest] {
        let folder = peer.folder.path().join("apart").metadata().unwrap();
        assert_eq!(folder.permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn the_wrong_secret_another_version_and_a_taken_seat_are_turned_away() {
    let host = free_table();
    let invitation = host.invitation();
    let guessed = Invitation {
        secret: [0; 16],
        ..invitation.clone()
    };
    let why = RawGuest::call(&guessed, Wish::Watch, None)
        .next()
        .unwrap_err();
    assert_eq!(why, "this invitation is not the host's");
    let why = RawGuest::call(&invitation, Wish::Watch, Some("9.9"))
        .next()
        .unwrap_err();
    assert!(
        why.contains("you have 9.9; you need the same version"),
        "{why}"
    );

    let _seated = host.invite(Wish::AnySeat);
    for player in [Player::One, Player::Two, Player::Six] {
        let why = RawGuest::call(&invitation, Wish::Seat(player), None)
            .next()
            .unwrap_err();
        assert!(why.contains("that seat is taken"), "{why}");
    }
}

#[test]
fn a_request_that_is_sent_twice_is_applied_once() {
    let mut host = free_table();
    host.ask(Request::Begin);
    let guest = RawGuest::call(&host.invitation(), Wish::AnySeat, None);
    let note = Request::Interject(Command::Referee(RefereeAction::Note("Once.".into())));
    for serial in [1, 1, 2, 1, 2] {
        guest.request(serial, note.clone());
    }
    guest.request(3, Request::Ready(true));
    host.until(|status| status.all_are_ready());
    assert_eq!(host.game().commands(), 2);
}

#[test]
fn what_is_not_a_guests_to_do_is_refused_and_changes_nothing() {
    let (mut host, mut guest) = Peer::pair(deployed("nebula", 1));
    let before = host.whole.as_ref().unwrap().save();
    let as_the_host = host.answer_with(host.game().advise(Bot::Quick).unwrap());
    let requests = [
        (guest.answer_with(Command::Pass), "does not answer"),
        (guest.answer_with(Command::Fill(Vec::new())), "token"),
        (guest.answer_with(Command::Roll(vec![6])), "does not answer"),
        (as_the_host, "moved on"),
        (Request::Interject(Command::Pass), "not asked"),
        (
            Request::Interject(Command::Concede(Player::One)),
            "own side",
        ),
        (
            Request::Interject(Command::Concede(Player::Six)),
            "no such player",
        ),
        (Request::Sit(Some(Player::One)), "taken"),
        (Request::Sit(None), "once the battle has begun"),
        (
            Request::Reseat(Player::One, Occupant::Remote),
            "only the host",
        ),
    ];
    for (request, words) in requests {
        let why = guest.try_to(request).unwrap();
        assert!(why.contains(words), "{why}");
    }
    host.read_news();
    assert_eq!(host.whole.as_ref().unwrap().save(), before);

    let tokens = guest.answer_with(guest.game().advise(Bot::Quick).unwrap());
    guest.ask(tokens.clone());
    assert!(guest.try_to(tokens).unwrap().contains("moved on"));
}

#[test]
fn nothing_that_is_sent_may_name_a_file() {
    let host = Peer::host_new(spec("nebula", 1), [Occupant::Host, Occupant::Remote].into());
    let guest = RawGuest::call(&host.invitation(), Wish::AnySeat, None);
    let packed = RULEBOOKS.main().pack_squad("Dock Crew").unwrap();
    let squad = packed.replacen("cards:[(", "cards:[(picture:\"../settings.ron\",", 1);
    guest.request(1, Request::Bring(squad));
    let (messages, _) = guest.until(|status| status.handled == 1);
    let is_refusal =
        |it: &ToGuest| matches!(it, ToGuest::Refused(why) if why.contains("names a file"));
    assert!(messages.iter().any(is_refusal));

    guest.line.send(ToHost::Chunk(Chunk {
        sort: Sort::Art,
        name: "../mine.jpg".into(),
        text: String::new(),
        is_last: true,
    }));
    assert!(guest.why_turned_away().contains("names a file"));
    assert!(!host.folder.path().join("units").exists());
}

#[test]
fn too_long_a_message_ends_the_connection_and_too_much_chat_is_dropped() {
    let mut host = free_table();
    let chat = |letters: usize| ToHost::Signal(Signal::Chat("a".repeat(letters)));
    let guest = RawGuest::call(&host.invitation(), Wish::AnySeat, None);
    for _ in 0..100 {
        guest.line.send(chat(1_000));
    }
    guest.request(1, Request::Ready(true));
    host.until(|status| status.all_are_ready());
    assert!((1..50).contains(&host.signals.len()));
    assert_eq!(
        host.signals[0].1,
        Signal::Chat("a".repeat(limits::CHAT_LETTERS))
    );

    // It is small once it is zipped.
    guest.line.send(chat(limits::FROM_GUEST));
    assert_eq!(
        guest.why_turned_away(),
        "a message is over the limit of 512 KB"
    );
    host.until(|status| status.seats[Player::Two].is_open());
}
