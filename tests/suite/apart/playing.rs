//! What a host and its guests can do together.

use std::collections::BTreeSet;

use sandtable::content::{Home, Library, Source};
use sandtable::engine::{
    Actor, Awaiting, BattleSpec, Bot, Command, Input, Player, RefereeAction, Roll, Seat, Viewer,
};
use sandtable::geometry::{LengthUnit, Point};
use sandtable::net::{Hosting, Occupant, Request, Signal, Wish};
use sandtable::rules::Rulebooks;

use super::peer::{Peer, RULEBOOKS, deployed, hosting, spec};

const UNIT: LengthUnit = LengthUnit::Inches;

fn note(text: &str) -> Request {
    Request::Interject(Command::Referee(RefereeAction::Note(text.into())))
}

#[test]
fn tokens_and_orders_are_given_at_the_same_time_and_logged_in_turn() {
    for rules in ["nebula", "fireteam"] {
        let mut alone = deployed(rules, 4);
        let before = alone.commands();
        let (mut host, mut guest) = Peer::pair(alone.fork());
        for peer in [&host, &guest] {
            assert!(peer.game().question(UNIT).unwrap().input.is_secret());
            assert_eq!(peer.status().waiting_for, Player::BOTH);
        }
        let first_ticket = host.status().ticket;
        let second = guest.answer();
        host.until(|status| status.waiting_for == [Player::One]);
        assert_eq!(host.status().ticket, first_ticket);
        assert_eq!(host.game().commands(), before);

        let first = host.answer();
        alone.play(first, Actor::Person).unwrap();
        alone.play(second, Actor::Person).unwrap();
        let whole = host.whole.as_ref().unwrap();
        assert_eq!(whole.rewound(before + 2).unwrap().save(), alone.save());
    }
}

#[test]
fn what_is_suggested_for_a_secret_choice_does_not_depend_on_who_answers_first() {
    let suggested = |peer: &Peer| (peer.game().advise(Bot::Quick), peer.game().candidates());
    let mut with_protocols = spec("outpost", 7);
    with_protocols
        .options
        .insert("protocols".into(), "on".into());
    let mut asked_early = BTreeSet::new();
    let games = [
        deployed("nebula", 700),
        deployed("fireteam", 1),
        RULEBOOKS.start(&with_protocols).unwrap(),
    ];
    for (game, hosts_seat) in games
        .iter()
        .flat_map(|it| Player::BOTH.map(|seat| (it, seat)))
    {
        let rules = game.rules();
        let folder = tempfile::tempdir().unwrap();
        let mut hosting = hosting(game.fork(), &folder);
        hosting.seats[hosts_seat] = Occupant::Host;
        hosting.seats[hosts_seat.other()] = Occupant::Remote;
        let mut host = Peer::host_with(folder, hosting);
        let mut guest = host.invite(Wish::AnySeat);
        host.begin_with(&mut [&mut guest]);
        while let Awaiting::Decision(player) = host.whole.as_ref().unwrap().awaiting()
            && host.game().round() <= 3
        {
            let (first, second) = if player == hosts_seat {
                (&mut host, &mut guest)
            } else {
                (&mut guest, &mut host)
            };
            let early = second.status().ticket.map(|_| suggested(second));
            first.answer();
            let commands = first.game().commands();
            second.wait_for(|second| second.game().commands() == commands);
            if let Some(early) = early {
                assert_eq!(early, suggested(second), "{rules}");
                asked_early.insert((rules, player == hosts_seat));
            }
        }
    }
    assert_eq!(asked_early.len(), 2 * games.len(), "the host and the guest");
}

#[test]
fn a_guest_gets_the_same_questions_and_previews_as_at_one_monitor() {
    let (mut host, mut guest) = Peer::pair(deployed("nebula", 2));
    host.ask(Request::Reseat(Player::One, Occupant::Bot(Bot::Quick)));
    let mut moves = 0;
    while moves < 2 {
        guest.answer();
        guest.until(|status| status.ticket.is_some());
        let commands = guest.game().commands();
        host.wait_for(|host| host.game().commands() == commands);
        let [real, copy] = [host.game(), guest.game()];
        let question = copy.question(UNIT).unwrap();
        assert_eq!(question.prompt, real.question(UNIT).unwrap().prompt);
        let viewer = Viewer::Player(Player::Two);
        assert!(real.view(viewer, UNIT) == copy.view(viewer, UNIT));
        assert_eq!(real.reports(0, UNIT), copy.reports(0, UNIT));
        for command in copy.candidates() {
            assert!(real.preview(&command, UNIT) == copy.preview(&command, UNIT));
        }
        moves += usize::from(matches!(question.input, Input::Move { .. }));
    }
    assert!(guest.game().save().is_err());
}

#[test]
fn four_seats_may_be_local_remote_and_bots_and_a_late_comer_watches() {
    let mut spec = BattleSpec::default();
    spec.seat(4);
    let spec = RULEBOOKS.main().complete(&spec).unwrap();
    let bot = Occupant::Bot(Bot::Quick);
    let seats = [Occupant::Remote, Occupant::Host, bot, Occupant::Remote];
    let mut host = Peer::host_new(spec, seats.into());
    let mut fourth = host.invite(Wish::Seat(Player::Four));
    let mut first = host.invite(Wish::AnySeat);
    let mut late = host.invite(Wish::AnySeat);
    host.begin_with(&mut [&mut first, &mut fourth]);
    assert_eq!(first.status().own, [Player::One]);
    assert_eq!(fourth.status().own, [Player::Four]);
    assert_eq!(host.status().spectators, ["Gus"]);
    late.until(|status| status.has_begun && status.own.is_empty());
    let refusal = late.try_to(Request::Interject(Command::Concede(Player::One)));
    assert_eq!(refusal.unwrap(), "a spectator cannot change the battle");
}

#[test]
fn a_guest_brings_a_squad_that_the_host_has_never_seen() {
    for rules in ["nebula", "timeline", "fireteam", "outpost"] {
        let spec = spec(rules, 1);
        let usual = spec.squads[Player::One].clone().unwrap();
        let packed = RULEBOOKS
            .named(Some(rules))
            .unwrap()
            .pack_squad(&usual)
            .unwrap();
        let own = packed.replacen(&format!("{usual:?}"), "\"Gus's Own\"", 1);
        let mut host = Peer::host_new(spec, [Occupant::Host, Occupant::Remote].into());
        let mut guest = host.invite(Wish::AnySeat);
        assert!(guest.try_to(Request::Bring("(squad:".into())).is_some());
        guest.ask(Request::Bring(own.clone()));
        host.begin_with(&mut [&mut guest]);
        let status = host.game().view(Viewer::Everyone, UNIT).status;
        assert_eq!(status.squads[Player::Two], "Gus's Own");
        assert_eq!(status.players[Player::Two], "Gus");
        let late = guest.try_to(Request::Bring(own));
        assert_eq!(
            late.unwrap(),
            "the squads of this battle are already settled"
        );
    }
}

#[test]
fn a_cards_art_travels_under_its_hash_and_replaces_nothing() {
    let spec = spec("nebula", 1);
    let packed = RULEBOOKS.main().pack_squad("Dock Crew").unwrap();
    let own = packed.replacen("cards:[(", "cards:[(picture:\"face.jpg\",", 1);
    let mut host = Peer::host_new(spec, [Occupant::Host, Occupant::Remote].into());
    let mut guest = host.invite(Wish::AnySeat);
    let art = |peer: &Peer| Home::at(peer.folder.path()).art();
    for (peer, contents) in [(&host, "the host's"), (&guest, "the guest's")] {
        std::fs::create_dir_all(art(peer)).unwrap();
        std::fs::write(art(peer).join("face.jpg"), contents).unwrap();
    }
    guest.ask(Request::Bring(own));
    host.begin_with(&mut [&mut guest]);
    let spectator = host.invite(Wish::Watch);

    for peer in [&host, &spectator] {
        let pieces = peer.game().view(Viewer::Everyone, UNIT).pieces;
        let name = pieces.into_iter().find_map(|piece| piece.sheet.picture);
        let picture = std::fs::read(art(peer).join(name.unwrap())).unwrap();
        assert_eq!(picture, b"the guest's");
    }
    assert_eq!(
        std::fs::read(art(&host).join("face.jpg")).unwrap(),
        b"the host's"
    );
}

#[test]
fn meshes_come_from_the_host_with_progress() {
    let mut spec = spec("nebula", 1);
    spec.options.insert("miniatures".into(), "on".into());
    let host = Peer::host(RULEBOOKS.start(&spec).unwrap());
    let guest = host.invite(Wish::AnySeat);
    let view = guest.game().view(Viewer::Everyone, UNIT);
    assert!(view.pieces.iter().any(|piece| piece.mesh.is_some()));
    assert!(view == host.game().view(Viewer::Everyone, UNIT));
    assert!(guest.progress.len() > 3 && guest.progress.is_sorted());
    assert_eq!(guest.progress.last(), Some(&1.0));
}

#[test]
fn undo_and_a_ruling_need_the_others_consent() {
    let (mut host, mut guest) = Peer::pair(deployed("nebula", 2));
    let before = host.game().commands();
    host.answer();
    host.ask(Request::Undo);
    guest.vote(false);
    host.wait_for(|host| host.refusals == ["Gus does not agree"]);
    assert_eq!(host.game().commands(), before + 1);
    host.ask(Request::Undo);
    guest.vote(true);
    assert_eq!(guest.game().commands(), before);

    guest.ask(note("It counts as cover."));
    assert_eq!(guest.game().commands(), before);
    host.vote(true);
    let log = host.game().reports(before, UNIT);
    assert!(log[0].text.contains("It counts as cover."));
}

#[test]
fn anyone_plays_a_free_table_at_any_time_with_the_hosts_dice() {
    let table = Rulebooks::blank_table((24.0, 24.0), 2, 9).unwrap();
    let fair = table.next_faces(Roll::d6(20));
    let (mut host, mut guest) = Peer::pair(table);
    let sixes = RefereeAction::Dice {
        sides: 6,
        faces: vec![6; 20],
    };
    guest.ask(Request::Interject(Command::Referee(sixes)));
    assert_eq!(guest.game().loose_dice().unwrap().faces, fair);
    host.ask(note("Your turn."));
    guest.wait_for(|guest| guest.game().commands() == 2);
}

#[test]
fn chat_and_pings_reach_everyone_else() {
    let (mut host, guest) = Peer::pair(deployed("timeline", 1));
    let mut spectator = host.invite(Wish::Watch);
    let ping = Signal::Ping(Point::inches(3.0, 4.0, 0.0));
    guest.session.signal(Signal::Chat(" Good\n luck ".into()));
    guest.session.signal(ping.clone());
    let heard = [Signal::Chat("Good luck".into()), ping].map(|it| ("Gus".to_owned(), it));
    host.wait_for(|host| host.signals == heard);
    spectator.wait_for(|spectator| spectator.signals == heard);
}

#[test]
fn a_guest_gets_their_seat_and_their_early_tokens_back_after_both_restart() {
    let (host, mut guest) = Peer::pair(deployed("nebula", 5));
    let before = host.game().commands();
    guest.answer();
    let invitation = host.invitation();
    let guests_folder = guest.leave();
    let folder = host.leave();

    let autosave = Source::read(&Home::at(folder.path()).autosave()).unwrap();
    let hosting: Hosting = hosting(RULEBOOKS.load(&autosave).unwrap(), &folder);
    let mut host = Peer::host_with(folder, hosting);
    assert_eq!(host.invitation().secret, invitation.secret);
    let stranger = host.invite(Wish::AnySeat);
    assert_eq!(stranger.status().own, []);
    let mut guest = Peer::call(guests_folder, host.invitation(), Wish::AnySeat);
    guest.until(|status| status.own == [Player::Two] && status.ticket.is_none());
    host.answer();
    assert!(host.game().commands() >= before + 2);
}

#[test]
fn a_battle_goes_on_with_a_bot_in_the_empty_seat_or_as_hot_seat() {
    let (mut host, guest) = Peer::pair(deployed("nebula", 5));
    let before = host.game().commands();
    drop(guest);
    host.until(|status| !status.seats[Player::Two].is_present);
    host.ask(Request::Reseat(Player::Two, Occupant::Bot(Bot::Quick)));
    host.answer();
    host.wait_for(|host| host.game().commands() >= before + 2);
    host.ask(Request::Reseat(Player::Two, Occupant::Host));

    let folder = host.leave();
    let home = Home::at(folder.path());
    let autosave = Source::read(&home.autosave()).unwrap();
    let saved = Rulebooks::open(&Library::default())
        .load(&autosave)
        .unwrap();
    assert!(saved.seats() == [Seat::Human; 2] && saved.replays());
}
