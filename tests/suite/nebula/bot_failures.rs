//! A bot that panics or answers against the rules is reported, and its battle is kept.

use std::sync::atomic::AtomicBool;

use sandtable::bot::{Trial, play_out};
use sandtable::cli::converse;
use sandtable::content::{Home, Library, Source};
use sandtable::engine::{
    Aim, AimAt, Awaiting, BattleSpec, Bot, Bots, Command, Game, Match, PieceId, Presentation,
    Preview, Question, RefereeOptions, Refusal, Report, Rules, Seat, Secrets, SeededRng, Summary,
    View, Viewer, search_among,
};
use sandtable::geometry::LengthUnit;
use sandtable::rules::nebula::{Ask, Battle, Event, GameLibrary};
use serde::{Deserialize, Serialize};

use super::scenario::{table, unit};

/// Nebula, with bots that go wrong at every move: `hard` panics, and `random` rolls dice instead.
/// With `QUICK_TOO`, `quick` panics as well, and `random` is sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Faulty<const QUICK_TOO: bool>(Battle);

impl<const QUICK_TOO: bool> Rules for Faulty<QUICK_TOO> {
    const NAME: &'static str = Battle::NAME;

    type Plan = <Battle as Rules>::Plan;

    type Event = Event;

    fn restart(&self) -> Self {
        Self(self.0.restart())
    }

    fn restart_swapped(&self) -> Self {
        Self(self.0.restart_swapped())
    }

    fn validate(&self) -> Result<(), String> {
        self.0.validate()
    }

    fn awaiting(&self) -> Awaiting {
        self.0.awaiting()
    }

    fn round(&self) -> u16 {
        self.0.round()
    }

    fn check(&self, command: &Command) -> Result<Self::Plan, Refusal> {
        self.0.check(command)
    }

    fn apply(&mut self, plan: Self::Plan) -> Vec<Event> {
        self.0.apply(plan)
    }
}

impl<const QUICK_TOO: bool> Secrets for Faulty<QUICK_TOO> {
    fn known_to(&self, viewer: Viewer) -> Self {
        Self(self.0.known_to(viewer))
    }

    fn reveals(event: &Event) -> bool {
        Battle::reveals(event)
    }
}

impl<const QUICK_TOO: bool> Presentation for Faulty<QUICK_TOO> {
    fn view(&self, unit: LengthUnit) -> View {
        self.0.view(unit)
    }

    fn question(&self, unit: LengthUnit, suggestion: Option<Command>) -> Option<Question> {
        self.0.question(unit, suggestion)
    }

    fn preview(&self, plan: &Self::Plan, unit: LengthUnit) -> Preview {
        self.0.preview(plan, unit)
    }

    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>> {
        self.0.aim(at)
    }

    fn report(&self, event: &Event, unit: LengthUnit) -> Report {
        self.0.report(event, unit)
    }

    fn name_of(&self, piece: PieceId) -> String {
        self.0.name_of(piece)
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        self.0.referee_options(piece)
    }

    fn reason(&self, plan: &Self::Plan, unit: LengthUnit) -> String {
        self.0.reason(plan, unit)
    }

    fn summary<'a>(&self, events: impl Iterator<Item = &'a Event>) -> Summary {
        self.0.summary(events)
    }
}

impl<const QUICK_TOO: bool> Bots for Faulty<QUICK_TOO> {
    fn advise(&self, bot: Bot, rng: &mut SeededRng) -> Command {
        match (self.0.asking(), bot) {
            (Ask::Move { .. }, Bot::Hard) => panic!("lost in thought"),
            (Ask::Move { .. }, Bot::Quick) if QUICK_TOO => panic!("lost in thought"),
            (Ask::Move { .. }, Bot::Random) if !QUICK_TOO => Command::Roll(vec![1]),
            (_, Bot::Hard) => self.0.advise(Bot::Quick, rng),
            _ => self.0.advise(bot, rng),
        }
    }

    fn candidates(&self, rng: &mut SeededRng) -> Vec<Command> {
        self.0.candidates(rng)
    }
}

/// Ann, of the first seat, is asked to move. Bob, of the second, moves next.
pub fn at_a_move() -> Battle {
    table()
        .blue(unit("Ann", 5, 5).moves(3))
        .orange(unit("Bob", 25, 25).moves(3))
        .begin()
        .state()
        .clone()
}

pub fn faulty<const QUICK_TOO: bool>(first_seat: Seat) -> Box<dyn Game> {
    Box::new(Match::new(
        Faulty::<QUICK_TOO>(at_a_move()),
        [first_seat, Seat::Human],
        1,
    ))
}

#[test]
fn a_failure_names_the_bot_and_the_cause_and_nothing_is_played_in_its_place() {
    let causes = [
        (
            Bot::Hard,
            "the hard bot failed: a fault in Sandtable (lost in thought)",
        ),
        (
            Bot::Random,
            "the random bot failed: its answer was refused: that does not answer what is being asked",
        ),
    ];
    for (bot, cause) in causes {
        let mut game = faulty::<false>(Seat::Bot(bot));
        assert_eq!(play_out(game.as_mut()).unwrap_err().to_string(), cause);
        assert_eq!(game.commands(), 0);
    }
}

#[test]
#[should_panic(expected = "which was refused")]
fn the_search_does_not_pass_over_a_candidate_that_is_refused() {
    search_among(
        &at_a_move(),
        vec![Command::Pass, Command::Roll(vec![1])],
        &mut SeededRng::for_bot(1, 0),
    );
}

#[test]
fn a_simulation_goes_on_past_a_failed_battle_and_leaves_it_out_of_the_figures() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let options = [("rounds".into(), "1".into())].into();
    let spec = BattleSpec {
        seats: [Seat::Bot(Bot::Quick); 2].into(),
        options,
        ..BattleSpec::default()
    };
    let trial = Trial::single(&rulebook, &spec).unwrap();
    let stop = AtomicBool::new(false);
    for number in [7, 4] {
        trial
            .play(
                number,
                faulty::<false>(Seat::Bot(Bot::Hard)),
                &stop,
                |_, _| Ok(()),
            )
            .unwrap();
    }
    trial.run((1, 1), &stop, |_, _| Ok(())).unwrap();

    assert_eq!(trial.tally().games, 1);
    let failures = trial.take_failures().unwrap();
    let told = "2 battles failed, and the figures leave them out. In battle 5, the hard bot failed: a fault in Sandtable (lost in thought)";
    assert_eq!(failures.problem().to_string(), told);
    assert_eq!(
        failures.game.question(LengthUnit::Inches).unwrap().prompt,
        "move Ann up to 3\""
    );
}

#[test]
fn the_protocol_ends_with_the_failure_and_a_save_to_go_on_from() {
    let games = [
        (faulty::<false>(Seat::Bot(Bot::Hard)), "hard"),
        (faulty::<true>(Seat::Human), "quick"),
    ];
    for (mut game, bot) in games {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let problem = converse(game.as_mut(), &home, &b""[..], Vec::new())
            .unwrap_err()
            .to_string();
        let path = home.saves().join("Failed battle.ron");
        assert!(
            problem.starts_with(&format!("the {bot} bot failed")),
            "{problem}"
        );
        assert!(
            problem.ends_with(&format!("The battle is saved as {}", path.display())),
            "{problem}"
        );
        assert!(
            *Match::<Battle>::load(&Source::read(&path).unwrap())
                .unwrap()
                .state()
                == at_a_move()
        );
    }
}
