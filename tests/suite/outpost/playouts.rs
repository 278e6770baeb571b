//! Seeded battles between bots, with the invariants checked after each command.

use sandtable::content::{Kind, Library, Source};
use sandtable::engine::{
    Actor, AimAt, Awaiting, BattleSpec, Bot, Command, Contents, GameAdvice, GameDisplay, GamePlay,
    GameRecord, Input, Match, PieceId, Player, Rules, Seat, Viewer,
};
use sandtable::geometry::movement::Descent;
use sandtable::geometry::{LengthUnit, Point};
use sandtable::rules::outpost::{Battle, Event, GameLibrary, Kind as Role, Status, Step, Stock};

const MISSIONS: [&str; 3] = ["annihilation", "territory", "harvest"];

/// The map, the lists, the mission and the rest all change with the seed.
fn battle(rulebook: &GameLibrary, seed: usize, more: &[(&str, &str)]) -> Match<Battle> {
    let [maps, lists] = [Kind::Map, Kind::Squad].map(|kind| rulebook.list(kind, None));
    let options = [
        ("movement", ["hex", "free"][seed % 2]),
        ("mission", MISSIONS[seed / 2 % 3]),
        ("protocols", ["on", "off", "on"][seed % 3]),
    ];
    let spec = BattleSpec {
        map: Some(maps[(seed + seed / 6) % maps.len()].name.clone()),
        squads: [seed, seed / 2 + 2]
            .map(|index| Some(lists[index % lists.len()].name.clone()))
            .into(),
        options: options
            .iter()
            .chain(more)
            .map(|&(key, value)| (key.into(), value.into()))
            .collect(),
        ..BattleSpec::default()
    };
    println!("seed {seed}: {spec:?}");
    Match::new(
        rulebook.battle(&spec).unwrap(),
        [Seat::Human; 2],
        seed as u64,
    )
}

/// What each side should hold, by the rules' own amounts and the cards' own costs.
struct Ledger {
    stocks: [Stock; 2],
    /// What has gathered in this turn.
    gathered: Vec<u16>,
}

impl Ledger {
    fn enter(&mut self, battle: &Battle, event: &Event) {
        match *event {
            Event::Turn { .. } => self.gathered.clear(),
            Event::Revealed(player, protocol) => {
                self.stocks[player] = self.stocks[player] + protocol.grant()
            }
            Event::Gathered { by, .. } => {
                assert!(
                    !self.gathered.contains(&by.0),
                    "{} gathers twice in a turn",
                    battle.name(by)
                );
                self.gathered.push(by.0);
                let amount = match battle.card(by).is {
                    Role::Extractor if battle.is_finished(by) => Stock::new(0, 25),
                    _ if battle.is_harvester(by) => Stock::new(25, 0),
                    _ => panic!("{} cannot gather", battle.name(by)),
                };
                self.stocks[battle.owner(by)] = self.stocks[battle.owner(by)] + amount;
            }
            Event::Ordered { unit: id, .. } | Event::Began { piece: id, .. } => {
                let stock = &mut self.stocks[battle.owner(id)];
                *stock = stock
                    .less(battle.card(id).cost)
                    .expect("enough to pay with");
                let [used, given] = battle.supply(battle.owner(id));
                assert!(battle.card(id).is.is_building() || used <= given);
            }
            _ => {}
        }
    }
}

fn models_stand_clear(game: &Match<Battle>) {
    let view = game.view(Viewer::Everyone, LengthUnit::Inches);
    let models: Vec<_> = view
        .pieces
        .iter()
        .filter(|piece| piece.owner.is_some())
        .filter_map(|piece| piece.model())
        .collect();
    for (index, model) in models.iter().enumerate() {
        assert!(
            models[..index].iter().all(|other| !model.overlaps(*other)),
            "{model:?}"
        );
    }
}

fn play(game: &mut Match<Battle>, bots: [Bot; 2]) -> Option<Player> {
    let mut ledger = Ledger {
        stocks: [Stock::new(50, 0); 2],
        gathered: Vec::new(),
    };
    let mut seen = 0;
    loop {
        let before = game.state().clone();
        let bot = match game.awaiting() {
            Awaiting::Nothing { winner } => return winner,
            Awaiting::Decision(player) => bots[player],
            Awaiting::Roll(_) => Bot::Quick,
        };
        game.play_for(bot).unwrap();
        let battle = game.state();
        for event in game.events().skip(seen) {
            ledger.enter(battle, event);
            seen += 1;
        }
        assert_eq!(
            battle.sides.each_ref().map(|side| side.stock),
            ledger.stocks
        );
        assert!(
            battle
                .ids()
                .all(|id| before[id].status != Status::Lost || battle[id].status == Status::Lost)
        );
        if game.commands().is_multiple_of(20) {
            assert_eq!(battle.validate(), Ok(()));
            models_stand_clear(game);
        }
        assert!(game.commands() < 10_000, "the battle does not end");
    }
}

fn rulebook() -> GameLibrary {
    GameLibrary::open(Library::built_in().sources.iter())
}

#[test]
fn resources_are_neither_made_nor_lost_outside_the_rules() {
    let rulebook = rulebook();
    for seed in 0..12 {
        let mut game = battle(&rulebook, seed, &[]);
        play(
            &mut game,
            [if seed < 6 { Bot::Quick } else { Bot::Random }; 2],
        );
        assert!(game.replays());
    }
}

#[test]
fn quick_gathers_builds_attacks_and_beats_random_in_each_mission() {
    let rulebook = rulebook();
    for seed in 0..6 {
        let mut game = battle(&rulebook, seed, &[]);
        let quick = Player::BOTH[seed / 3];
        let winner = play(
            &mut game,
            Player::BOTH.map(|player| {
                if player == quick {
                    Bot::Quick
                } else {
                    Bot::Random
                }
            }),
        );
        let done = |deed: fn(&Event) -> Option<_>| {
            game.events()
                .filter_map(deed)
                .any(|by| game.state().owner(by) == quick)
        };
        assert!(done(|event| if let Event::Gathered { by, .. } = *event {
            Some(by)
        } else {
            None
        }));
        assert!(done(|event| if let Event::Began { by, .. } = *event {
            Some(by)
        } else {
            None
        }));
        assert!(done(|event| if let Event::Attacked { by, .. } = *event {
            Some(by)
        } else {
            None
        }));
        assert_eq!(winner, Some(quick));
    }
}

#[test]
fn hard_plays_by_the_rules_too() {
    let mut game = battle(&rulebook(), 3, &[("rounds", "5")]);
    play(&mut game, [Bot::Hard, Bot::Quick]);
    assert!(game.replays());
}

#[test]
fn every_map_can_be_played_on_every_size_of_table() {
    let rulebook = rulebook();
    for (seed, table) in ["30x30", "48x36", "48x48", "72x48"]
        .into_iter()
        .flat_map(|table| [table; 3])
        .enumerate()
    {
        let mut game = battle(
            &rulebook,
            seed,
            &[("table", table), ("rounds", "3"), ("protocols", "off")],
        );
        play(&mut game, [Bot::Quick; 2]);
        assert!(
            Player::BOTH
                .into_iter()
                .all(|player| game.state().income(player).carbon >= 50)
        );
    }
}

/// As a player who only ever presses Enter, but who points at the table meanwhile.
#[test]
fn the_highlighted_answers_play_a_whole_battle_and_every_aim_gives_a_legal_answer() {
    let rulebook = rulebook();
    for seed in 0..2 {
        let mut game = battle(&rulebook, seed, &[("rounds", "7")]);
        while let Some(question) = game.question(LengthUnit::Inches) {
            if matches!(question.input, Input::Move { .. } | Input::Place { .. })
                && game.commands().is_multiple_of(3)
            {
                let aim = game
                    .aim(&AimAt {
                        piece: None,
                        so_far: Vec::new(),
                        descent: Descent::Climb,
                        facing: None,
                    })
                    .unwrap();
                let command = aim
                    .aim(Point::inches(18.0, 18.0, 0.0), false)
                    .command
                    .expect(&question.prompt);
                assert!(
                    !aim.shades()[0].area.triangles.is_empty()
                        && game.preview(&command, LengthUnit::Inches).is_ok()
                );
            }
            let highlighted = question
                .choices
                .get(question.suggested)
                .map(|choice| choice.command.clone());
            game.play(
                highlighted
                    .or(game.advise(Bot::Quick))
                    .unwrap_or(Command::Pass),
                Actor::Person,
            )
            .unwrap();
            assert!(game.commands() < 2_000);
        }
        assert!(
            game.reports(0, LengthUnit::Inches)
                .iter()
                .all(|report| !report.text.is_empty())
        );
    }
}

#[test]
fn a_damaged_save_is_refused() {
    let path = format!(
        "{}/tests/fixtures/format-1/outpost.ron",
        env!("CARGO_MANIFEST_DIR")
    );
    let sound = Match::<Battle>::load(&Source::read(path.as_ref()).unwrap())
        .unwrap()
        .state()
        .clone();
    let damages: [fn(&mut Battle); 7] = [
        |battle| battle.assets.truncate(5),
        |battle| battle.agenda.clear(),
        |battle| battle.round = 99,
        |battle| battle.assets[0].damage = 200,
        |battle| battle.assets[1].status = Status::Standing(Point::inches(-5.0, 3.0, 0.0)),
        |battle| battle.assets[1].status = Status::Training(PieceId(999)),
        |battle| battle.agenda.put_last(Step::Type(Player::One, 0)),
    ];
    for damage in damages {
        let mut battle = sound.clone();
        damage(&mut battle);
        let text = Match::new(battle, [Seat::Human; 2], 0).save().unwrap();
        assert!(
            Match::<Battle>::load(&Source::new("save", text))
                .unwrap_err()
                .to_string()
                .contains("the saved battle is damaged")
        );
    }
}
