//! In every game, all that a player is shown would be the same if the other's secrets were different.

use sandtable::content::Source;
use sandtable::engine::{
    Actor, Awaiting, Bot, Command, Game, GameAdvice, GameDisplay, GamePlay, GameRecord, Input,
    Match, Playable, Player, Report, Seat, Secrets, SeededRng, View, Viewer,
};
use sandtable::library::RuleSet;
use sandtable::rules::{fireteam, nebula, outpost, timeline};

use super::previewing::{Tally, UNIT, play_out, seeded_battle};

/// What the tests must be told about one game's secrets.
pub trait Secretive: RuleSet {
    const OPTIONS_FOR_SECRETS: &'static [(&'static str, &'static str)] = &[];
    /// Far enough for secrets to be laid down, turned over and laid down again.
    const LAST_ROUND: u16;

    /// The same position, had this player's secrets been others. It is equal if they have none.
    fn with_other_secrets(&self, keeper: Player) -> Self;
}

impl Secretive for nebula::Battle {
    const LAST_ROUND: u16 = 2;

    fn with_other_secrets(&self, keeper: Player) -> Self {
        let mut twin = self.clone();
        for (id, piece) in self
            .pieces()
            .filter(|(_, piece)| piece.owner() == Some(keeper))
        {
            if let nebula::TokenSlot::FaceDown(token) = piece.token {
                let other = piece.tokens_left().find(|&other| other != token);
                twin[id].token = nebula::TokenSlot::FaceDown(other.unwrap_or(token));
            }
        }
        twin
    }
}

impl Secretive for timeline::Battle {
    const LAST_ROUND: u16 = 1;

    fn with_other_secrets(&self, keeper: Player) -> Self {
        let mut twin = self.clone();
        twin.reshuffle(keeper, &mut SeededRng::for_bot(1, 0));
        twin
    }
}

impl Secretive for fireteam::Battle {
    const LAST_ROUND: u16 = 1;

    fn with_other_secrets(&self, keeper: Player) -> Self {
        let mut twin = self.clone();
        let side = &mut twin.sides[keeper];
        if side.lines.iter().any(|line| line.unit.is_some()) {
            for lines in [&mut side.lines, &mut side.written] {
                lines.reverse();
                for line in lines.iter_mut().filter(|line| line.unit.is_some()) {
                    line.orders = vec![
                        fireteam::Duty::Move.at(2),
                        fireteam::Duty::Overwatch.plain(),
                    ];
                }
            }
        }
        twin
    }
}

impl Secretive for outpost::Battle {
    const OPTIONS_FOR_SECRETS: &'static [(&'static str, &'static str)] = &[("protocols", "on")];
    const LAST_ROUND: u16 = 1;

    fn with_other_secrets(&self, keeper: Player) -> Self {
        let mut twin = self.clone();
        if let Some(protocol) = &mut twin.sides[keeper].protocol {
            let expands = *protocol == outpost::Protocol::Expansion;
            *protocol = if expands {
                outpost::Protocol::Research { carbon: true }
            } else {
                outpost::Protocol::Expansion
            };
        }
        twin
    }
}

fn seated<R: Playable>(battle: &R) -> Match<R> {
    Match::new(battle.clone(), [Seat::Human; 2], 0)
}

fn holds_a_secret<R: Secretive>(battle: &R) -> bool {
    Player::BOTH
        .into_iter()
        .any(|keeper| battle.with_other_secrets(keeper) != *battle)
}

fn keeps_secrets<R: Secretive>() {
    let mut tally = Tally::default();
    play_out(
        seeded_battle::<R>(1, R::OPTIONS_FOR_SECRETS),
        1,
        R::LAST_ROUND,
        |battle, command| {
            for keeper in Player::BOTH {
                let twin = battle.with_other_secrets(keeper);
                if twin != *battle {
                    looks_the_same(battle, &twin, keeper, command);
                    tally.count("secret held");
                }
            }
            if let Some(other) = another_secret(battle, command) {
                assert!(
                    told(battle, command) == told(battle, &other),
                    "{command:?} can be told from {other:?}"
                );
                tally.count("secret laid down");
            }
        },
    );
    tally.has_all(&["secret held", "secret laid down"]);
}

fn looks_the_same<R: Playable>(battle: &R, twin: &R, keeper: Player, next: &Command) {
    let real = seated(battle);
    let other = seated(twin);
    for viewer in [Viewer::Everyone, Viewer::Player(keeper.other())] {
        assert!(
            real.view(viewer, UNIT) == other.view(viewer, UNIT),
            "{viewer:?} is shown a secret of {keeper:?}"
        );
        // This is all that a bot is given.
        assert!(
            battle.known_to(viewer) == twin.known_to(viewer),
            "{viewer:?} knows a secret of {keeper:?}"
        );
    }
    assert_eq!(real.awaiting(), other.awaiting());
    let motive = |battle: &R| {
        let plan = battle.check(next).ok()?;
        Some(battle.known_to(Viewer::Everyone).motive(&plan))
    };
    if let (Awaiting::Decision(_), Some(one), Some(other)) =
        (real.awaiting(), motive(battle), motive(twin))
    {
        assert_eq!(one, other, "a motive gives away a secret of {keeper:?}");
    }
    if real.awaiting() != Awaiting::Decision(keeper) {
        assert_eq!(real.preview(next, UNIT), other.preview(next, UNIT));
    }
    // There is one monitor, so only a question behind a hand-over may depend even on the asked player's own secrets.
    let question = real.question(UNIT).unwrap();
    if !(question.input.is_secret() && question.player == Some(keeper)) {
        assert_eq!(
            question,
            other.question(UNIT).unwrap(),
            "the question gives away a secret of {keeper:?}"
        );
    }
}

/// If a command lays a secret down, one that lays down another.
fn another_secret<R: Secretive>(battle: &R, command: &Command) -> Option<Command> {
    let cards = |battle: &R| {
        battle
            .view(UNIT)
            .parts
            .hands
            .unwrap_or_default()
            .map(|hand| hand.held)
            .iter()
            .sum::<usize>()
    };
    match (battle.awaiting(), command) {
        (Awaiting::Roll(roll), Command::Roll(faces)) if roll.hidden => {
            let mut after = seated(battle);
            after.play(command.clone(), Actor::Dice).unwrap();
            let draws_a_card = cards(after.state()) > cards(battle);
            draws_a_card.then(|| Command::Roll(vec![faces[0] % roll.sides + 1]))
        }
        (Awaiting::Decision(_), _) => {
            // To play a card from a hand is to show it.
            let input = battle.question(UNIT, Some(command.clone()))?.input;
            let writes = input.is_secret() && !(input == Input::Hand && cards(battle) > 0);
            let mut rng = SeededRng::for_bot(2, 0);
            let mut others =
                std::iter::repeat_with(|| battle.advise(Bot::Random, &mut rng)).take(20);
            if writes {
                others.find(|other| other != command)
            } else {
                None
            }
        }
        _ => None,
    }
}

/// What the log says of a command up to the first secret that is turned over, and if there is none, the table too.
fn told<R: Playable>(battle: &R, command: &Command) -> (Vec<Report>, Option<View>) {
    let mut game = seated(battle);
    // As a bot's answer it comes with a motive, which must give nothing away either.
    game.play_as(Bot::Quick, command.clone()).unwrap();
    let mut reports = game.reports(0, UNIT);
    let first_reveal = game.events().position(R::reveals);
    reports.truncate(first_reveal.unwrap_or(reports.len()));
    (
        reports,
        first_reveal
            .is_none()
            .then(|| game.view(Viewer::Everyone, UNIT)),
    )
}

/// A battle that has gone on for a while, and was then given up.
fn finished<R: Secretive>() -> Match<R> {
    let mut game = Match::new(
        seeded_battle::<R>(1, R::OPTIONS_FOR_SECRETS),
        [Seat::Human; 2],
        1,
    );
    while game.round() <= R::LAST_ROUND && !game.is_over() {
        game.play_for(Bot::Quick).unwrap();
    }
    if !game.is_over() {
        game.play(Command::Concede(Player::One), Actor::Person)
            .unwrap();
    }
    game
}

fn reloaded<R: Playable>(game: &dyn Game) -> Match<R> {
    let loaded = Match::<R>::load(&Source::new("save", game.save().unwrap())).unwrap();
    assert_eq!(loaded.check_replay(), Ok(()));
    loaded
}

/// The positions of a battle, each with the number of commands before it.
fn positions<R: Playable>(game: &Match<R>) -> Vec<(usize, R)> {
    let mut again = Match::new(game.state().restart(), game.seats(), 1);
    let mut positions = Vec::new();
    while again.commands() + 1 < game.commands() {
        positions.push((again.commands(), again.state().clone()));
        again.play_for(Bot::Quick).unwrap();
    }
    positions
}

/// For the games in which the secrets are the players' own choices.
fn playing_on_has_the_secrets_chosen_again<R: Secretive>() {
    let game = finished::<R>();
    let positions = positions(&game);
    let with_secrets: Vec<_> = positions
        .iter()
        .filter(|(_, battle)| holds_a_secret(battle))
        .collect();
    for index in [0, with_secrets.len() / 2, with_secrets.len() - 1] {
        let (commands, battle) = with_secrets[index];
        let mut branch = reloaded::<R>(game.branch(*commands, 9).unwrap().as_ref());
        assert!(
            !holds_a_secret(branch.state()),
            "a secret is carried on from command {commands}"
        );
        assert!(
            branch.round() == battle.round() && branch.question(UNIT).unwrap().input.is_secret()
        );
        for _ in 0..5 {
            branch.play_for(Bot::Quick).unwrap();
        }
        reloaded::<R>(&branch);
    }
    // With nothing face down, nothing is taken back.
    let (commands, battle) = positions
        .iter()
        .rfind(|(_, battle)| !holds_a_secret(battle))
        .unwrap();
    assert!(reloaded::<R>(game.branch(*commands, 9).unwrap().as_ref()).state() == battle);
}

#[test]
fn nebula_keeps_its_tokens_secret() {
    keeps_secrets::<nebula::Battle>();
}

#[test]
fn timeline_keeps_its_hands_and_decks_secret() {
    keeps_secrets::<timeline::Battle>();
}

#[test]
fn fireteam_keeps_its_boards_secret() {
    keeps_secrets::<fireteam::Battle>();
}

#[test]
fn outpost_keeps_its_protocols_secret() {
    keeps_secrets::<outpost::Battle>();
}

#[test]
fn playing_on_in_nebula_has_the_tokens_chosen_again() {
    playing_on_has_the_secrets_chosen_again::<nebula::Battle>();
}

#[test]
fn playing_on_in_fireteam_has_the_boards_written_again() {
    playing_on_has_the_secrets_chosen_again::<fireteam::Battle>();
}

#[test]
fn playing_on_in_outpost_has_the_protocols_picked_again() {
    playing_on_has_the_secrets_chosen_again::<outpost::Battle>();
}

fn hand(game: &dyn Game, player: Player) -> Vec<String> {
    game.view(Viewer::Player(player), UNIT).parts.hands.unwrap()[player]
        .cards
        .iter()
        .map(|card| card.word.clone())
        .collect()
}

#[test]
fn playing_on_in_timeline_deals_new_hands_from_the_cards_that_were_not_played() {
    const BRANCHES: u64 = 60;
    let game = finished::<timeline::Battle>();
    let played = |battle: &timeline::Battle, player| {
        battle.side(player).slots(timeline::Place::Played).count()
    };
    let (commands, battle) = positions(&game)
        .into_iter()
        .find(|(_, battle)| played(battle, Player::One) > 0)
        .expect("a card played");
    let seen = game.rewound(commands).unwrap();
    let branches: Vec<_> = (0..BRANCHES)
        .map(|seed| game.branch(commands, seed).unwrap())
        .collect();
    for player in Player::BOTH {
        let side = battle.side(player);
        let unplayed = side
            .deck
            .iter()
            .filter(|slot| slot.place != timeline::Place::Played);
        let unplayed: Vec<&String> = unplayed
            .map(|slot| &slot.card.as_ref().unwrap().name)
            .collect();
        let hands: Vec<Vec<String>> = branches
            .iter()
            .map(|branch| hand(branch.as_ref(), player))
            .collect();
        assert!(hands.iter().flatten().all(|card| unplayed.contains(&card)));
        // Each card is as likely as another to be in the hand, whether it was before or not.
        let share = hand(seen.as_ref(), player).len() as f64 / unplayed.len() as f64;
        let deviation = (BRANCHES as f64 * share * (1.0 - share)).sqrt();
        for card in unplayed {
            let dealt = hands.iter().filter(|hand| hand.contains(card)).count() as f64;
            assert!(
                (dealt - BRANCHES as f64 * share).abs() < 3.5 * deviation,
                "{card} was dealt {dealt} times"
            );
        }
    }
    for mut branch in branches.into_iter().take(2) {
        // The table and the log are as they were.
        assert!(branch.view(Viewer::Everyone, UNIT) == seen.view(Viewer::Everyone, UNIT));
        assert_eq!(branch.reports(0, UNIT), seen.reports(0, UNIT));
        // Going back does not bring the old hands back.
        let earlier = branch.rewound(branch.commands() - 1).unwrap();
        let new_hand = hand(branch.as_ref(), Player::Two);
        assert!(
            new_hand
                .iter()
                .all(|card| hand(earlier.as_ref(), Player::Two).contains(card))
        );
        sandtable::bot::play_out(branch.as_mut()).unwrap();
        assert!(reloaded::<timeline::Battle>(branch.as_ref()).is_over());
    }
}
