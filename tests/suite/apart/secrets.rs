//! No byte that is sent to a guest or a spectator depends on another's secret, or on the seed.

use sandtable::engine::{
    Actor, Awaiting, Bot, Command, Game, GameAdvice, GamePlay, GameSharing, Match, Player, Seat,
    Viewer,
};
use sandtable::geometry::LengthUnit;
use sandtable::net::wire::encode;
use sandtable::net::{Request, Wish};
use sandtable::rules::{self, fireteam, nebula, outpost, timeline};

use super::peer::{Peer, RULEBOOKS, RawGuest, deployed, spec};
use crate::conformance::previewing::seeded_battle;
use crate::conformance::secrets::Secretive;

/// Every position of a battle's first rounds, against the same with other secrets and another seed.
/// Each must also make a copy that shows the same.
fn tellings_hold_no_secret<R: Secretive>() {
    let people = [Seat::Human; 2];
    let mut game = Match::new(seeded_battle::<R>(1, R::OPTIONS_FOR_SECRETS), people, 1);
    let mut differences = 0;
    while game.round() <= R::LAST_ROUND && !game.is_over() {
        for keeper in Player::BOTH {
            let twin = game.state().with_other_secrets(keeper);
            if twin == *game.state() {
                continue;
            }
            differences += 1;
            let real = Match::new(game.state().clone(), people, 1);
            let other = Match::new(twin, people, 2);
            for viewer in [Viewer::Everyone, Viewer::Player(keeper.other())] {
                let told = real.tell(viewer, 0).unwrap();
                assert!(told.text == other.tell(viewer, 0).unwrap().text);
                let copy = rules::hear(R::NAME, told, 0).unwrap();
                let view = |game: &dyn Game| game.view(viewer, LengthUnit::Inches);
                assert!(view(copy.as_ref()) == view(&real));
            }
        }
        game.play_for(Bot::Quick).unwrap();
    }
    assert!(differences > 0);
}

#[test]
fn a_position_is_told_in_the_same_bytes_whatever_the_others_secrets_are() {
    tellings_hold_no_secret::<nebula::Battle>();
    tellings_hold_no_secret::<timeline::Battle>();
    tellings_hold_no_secret::<fireteam::Battle>();
    tellings_hold_no_secret::<outpost::Battle>();
}

/// All that is sent to a guest with this wish, from their arrival until the host has made a choice.
fn bytes_sent(game: Box<dyn Game>, wish: Wish, choice: Option<usize>) -> Vec<u8> {
    let mut host = Peer::host(game);
    host.ask(Request::Begin);
    let guest = RawGuest::call(&host.invitation(), wish, None);
    let (mut messages, _) = guest.until(|_| true);
    if let Some(choice) = choice {
        let commands = host.game().candidates();
        assert_ne!(commands[0], commands[1]);
        host.ask(host.answer_with(commands[choice].clone()));
        messages.extend(
            guest
                .until(|status| !status.waiting_for.contains(&Player::One))
                .0,
        );
    }
    messages.iter().flat_map(|it| encode(it).unwrap()).collect()
}

#[test]
fn the_stream_is_the_same_whichever_tokens_or_orders_the_host_gives() {
    for rules in ["nebula", "fireteam"] {
        let game = deployed(rules, 1);
        for (wish, seed) in [(Wish::AnySeat, 7), (Wish::Watch, 8)] {
            let reseeded = game.branch(game.commands(), seed).unwrap();
            let first = bytes_sent(game.fork(), wish, Some(0));
            assert!(first == bytes_sent(reseeded, wish, Some(1)), "{rules}");
        }
    }
}

#[test]
fn the_stream_is_the_same_whichever_cards_the_host_draws() {
    const FIRST_HAND: usize = 3;
    // The host draws from the top of the pile or from its bottom, and all other dice are the same.
    let dealt = |is_from_the_top: bool| {
        let mut game = RULEBOOKS.start(&spec("timeline", 1)).unwrap();
        let mut draws = 0;
        while let Awaiting::Roll(roll) = game.awaiting() {
            let mut faces = game.next_faces(roll);
            if roll.hidden && draws < FIRST_HAND {
                draws += 1;
                faces = vec![if is_from_the_top { 1 } else { roll.sides }];
            }
            game.play(Command::Roll(faces), Actor::Dice).unwrap();
        }
        game
    };
    let hand = |game: Box<dyn Game>| game.tell(Viewer::Player(Player::One), 0).unwrap().text;
    assert!(hand(dealt(true)) != hand(dealt(false)));
    for wish in [Wish::AnySeat, Wish::Watch] {
        assert!(bytes_sent(dealt(true), wish, None) == bytes_sent(dealt(false), wish, None));
    }
}
