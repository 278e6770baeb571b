//! What a preview promises is what then happens, dice aside.
//!
//! The promises are read from the words that the player sees, and what happens from the log of a
//! real battle.

use MineKind::{Explosive, Smoke, Sticky, Stun};
use sandtable::content::{Kind, Library};
use sandtable::engine::{
    BattleSpec, Bot, Contents, Figure, GameAdvice, GameDisplay, GamePlay, Input, Launcher, Match,
    Presentation, Preview, Rules, Seat, SeededRng,
};
use sandtable::geometry::DVec2;
use sandtable::geometry::movement::Motion;
use sandtable::rules::nebula::{Battle, GameLibrary, Role, Rolls};

use super::preview_words::words;
use super::scenario::*;

/// One thing that is promised, or that happens. Pieces are named.
#[derive(Clone, Debug, PartialEq)]
enum Fact {
    Explodes(String),
    Damaged { who: String, amount: u8 },
    Destroyed(String),
    Stunned(String),
    Stuck(String),
    Stopped(String),
    Falls(String),
    Strikes { who: String, chance: String },
}

fn promised(preview: &Preview) -> Vec<Fact> {
    let mut facts = Vec::new();
    for line in words(preview) {
        if let Some(mine) = line
            .strip_prefix("wakes ")
            .or(line.strip_prefix("sets off "))
        {
            facts.push(Fact::Explodes(mine.into()));
        } else if let Some(strike) = line.strip_prefix("free attack by ") {
            let (who, chance) = strike
                .strip_suffix(" to wound)")
                .unwrap()
                .split_once(" (")
                .unwrap();
            facts.push(Fact::Strikes {
                who: who.into(),
                chance: chance.into(),
            });
        } else if let Some(fall) = line.strip_prefix("falls ") {
            facts.push(Fact::Falls(fall.split_once(':').unwrap().0.into()));
        } else if let Some((effect, names)) = line.split_once(": ") {
            for who in names.split(", ").map(String::from) {
                facts.extend(match (effect, effect.strip_suffix(" damage")) {
                    (_, Some(amount)) => Some(Fact::Damaged {
                        who,
                        amount: amount.parse().unwrap(),
                    }),
                    ("Destroyed", _) => Some(Fact::Destroyed(who)),
                    ("Stunned", _) => Some(Fact::Stunned(who)),
                    ("Stuck", _) => Some(Fact::Stuck(who)),
                    ("Stopped short", _) => Some(Fact::Stopped(who)),
                    _ => None,
                });
            }
        }
    }
    facts
}

fn advance(battle: &mut Battle, command: &Command) -> Vec<Event> {
    let plan = battle.check(command).unwrap();
    battle.apply(plan)
}

/// The chance that one die of the attack that is being rolled does damage, found by trying every
/// face on the rules.
fn chance_of_a_die(battle: &Battle) -> f64 {
    let Awaiting::Roll(roll) = battle.awaiting() else {
        panic!("no roll is asked for")
    };
    let mut chance = 0.0;
    for face in 1..=6 {
        let mut next = battle.clone();
        let events = advance(&mut next, &Command::Roll(vec![face; roll.dice.into()]));
        chance += match (events.get(1), next.asking()) {
            (Some(Event::Damaged { by: Some(_), .. } | Event::Exploded { .. }), _) => 1.0,
            (None, Ask::Saves { .. }) => chance_of_a_die(&next),
            (None, Ask::HitDice(attack)) if attack.earlier_hits.is_some() => chance_of_a_die(&next),
            _ => 0.0,
        } / 6.0;
    }
    chance
}

/// What a command leads to in the real battle, as far as the next choice.
#[derive(Default)]
struct Outcome {
    /// What comes of the move or the blast itself.
    direct: Vec<Fact>,
    /// What abilities and later turns do.
    later: Vec<Fact>,
    /// Where the mover is when its move is done.
    end: Option<Point>,
    walked: Vec<Point>,
    cost: Option<Length>,
    climbed: Length,
}

/// No die harms anybody, except that a shot at a mine hits.
fn outcome(start: &Battle, command: &Command, mover: Option<PieceId>) -> Outcome {
    let mut battle = start.clone();
    let mut events = advance(&mut battle, command);
    let mut chances = Vec::new();
    loop {
        let answer = match (battle.asking(), battle.awaiting()) {
            (&Ask::Strike { mover, .. }, _) => Command::piece(mover),
            (Ask::HitDice(attack), Awaiting::Roll(roll)) => {
                if attack.weapon.is_none() && attack.earlier_hits.is_none() {
                    chances.push(1.0 - (1.0 - chance_of_a_die(&battle)).powi(roll.dice.into()));
                }
                Command::Roll(vec![
                    if attack.weapon.is_some() { 6 } else { 1 };
                    roll.dice.into()
                ])
            }
            (Ask::Fall { .. }, _) => Command::Roll(vec![4]),
            _ => break,
        };
        events.extend(advance(&mut battle, &answer));
    }

    let name = |piece: PieceId| start[piece].name();
    let is_mine = |piece: Option<PieceId>| {
        piece.is_some_and(|piece| matches!(start[piece].role, Role::Mine(_)))
    };
    let mut outcome = Outcome {
        end: mover.and_then(|mover| start[mover].at),
        ..Outcome::default()
    };
    let mut chances = chances.into_iter();
    let mut direct = true;
    let mut stopped = false;
    for (index, event) in events.into_iter().enumerate() {
        direct &= match event {
            Event::Moved { .. } | Event::Pushed { .. } => index == 0,
            Event::Travelled { unit, .. } | Event::Stopped(unit) | Event::Fell { unit, .. } => {
                Some(unit) == mover
            }
            Event::Attacked { attack, .. } => {
                Some(attack.target) == mover || is_mine(Some(attack.target))
            }
            Event::Damaged { by, .. } | Event::Gained { by, .. } => is_mine(by),
            Event::Exploded { .. } | Event::SmokePlaced { .. } | Event::AbilityUsed { .. } => true,
            _ => false,
        };
        let fact = match event {
            Event::Moved { cost, climbed, .. } if direct => {
                outcome.cost = Some(cost);
                outcome.climbed = climbed;
                continue;
            }
            Event::Pushed { distance, .. } if direct => {
                outcome.cost = Some(distance);
                continue;
            }
            Event::Travelled { points, .. } if direct => {
                outcome.end = points.last().copied();
                outcome
                    .walked
                    .extend(points.into_iter().filter(|_| !stopped));
                continue;
            }
            Event::Attacked { attack, .. }
                if attack.weapon.is_none() && attack.earlier_hits.is_none() =>
            {
                Fact::Strikes {
                    who: name(attack.attacker),
                    chance: format!("{:.0}%", 100.0 * chances.next().unwrap()),
                }
            }
            Event::Exploded { mine, .. } => Fact::Explodes(name(mine)),
            Event::Damaged { piece, left: 0, .. } => Fact::Destroyed(name(piece)),
            Event::Damaged { piece, amount, .. } => Fact::Damaged {
                who: name(piece),
                amount,
            },
            Event::Gained {
                piece,
                effect: Effect::Stun,
                ..
            } => Fact::Stunned(name(piece)),
            Event::Gained {
                piece,
                effect: Effect::Stuck,
                ..
            } => Fact::Stuck(name(piece)),
            Event::Stopped(piece) => {
                stopped = true;
                Fact::Stopped(name(piece))
            }
            Event::Fell { height, .. } => Fact::Falls(LengthUnit::Inches.show(height)),
            _ => continue,
        };
        if direct {
            outcome.direct.push(fact)
        } else {
            outcome.later.push(fact)
        }
    }
    outcome
}

/// How often each kind of promise was put to the test, so that the property cannot pass by meeting
/// none.
#[derive(Debug, Default)]
struct Tried {
    moves: usize,
    pushes: usize,
    attacks: usize,
    shots_at_mines: usize,
    chains: usize,
    victims: usize,
    stops: usize,
    falls: usize,
    strikes: usize,
}

impl Tried {
    fn facts_agree(&mut self, promises: Vec<Fact>, preview: &Preview, outcome: &Outcome) {
        let count =
            |wanted: fn(&Fact) -> bool| outcome.direct.iter().filter(|fact| wanted(fact)).count();
        self.chains += usize::from(count(|fact| matches!(fact, Fact::Explodes(_))) > 1);
        self.victims += count(|fact| {
            matches!(
                fact,
                Fact::Damaged { .. } | Fact::Destroyed(_) | Fact::Stuck(_)
            )
        });
        self.stops += count(|fact| matches!(fact, Fact::Stopped(_)));
        self.falls += count(|fact| matches!(fact, Fact::Falls(_)));
        self.strikes += count(|fact| matches!(fact, Fact::Strikes { .. }));

        let order = |facts: &[Fact]| -> Vec<Fact> {
            facts
                .iter()
                .filter(|fact| matches!(fact, Fact::Explodes(_) | Fact::Strikes { .. }))
                .cloned()
                .collect()
        };
        assert!(
            order(&promises).starts_with(&order(&outcome.direct)),
            "{:?}: {:?}",
            words(preview),
            outcome.direct
        );
        let mut unmet = promises;
        for fact in &outcome.direct {
            let place = unmet.iter().position(|promise| promise == fact);
            unmet
                .remove(place.unwrap_or_else(|| panic!("{fact:?} is not in {:?}", words(preview))));
        }
        // Only an ability can add to what the move or the blast does.
        let abilities = words(preview).iter().any(|line| line.contains(" uses "));
        for promise in unmet {
            assert!(
                abilities && outcome.later.contains(&promise),
                "{promise:?} of {:?} is not kept",
                words(preview)
            );
        }
    }

    fn check_movement(&mut self, battle: &Battle, command: &Command, preview: &Preview) {
        let (mover, ghost) = preview.ghost.unwrap();
        let outcome = outcome(battle, command, Some(mover));
        self.facts_agree(promised(preview), preview, &outcome);
        let thrown_on = words(preview)
            .iter()
            .skip_while(|line| !line.contains(" uses "))
            .any(|line| line.starts_with("Pushed"));
        assert!(
            thrown_on || outcome.end == Some(ghost),
            "{:?} for {ghost:?}: {:?}",
            outcome.end,
            words(preview)
        );

        let number = |text: &str| text.trim_end_matches('"').parse::<f64>().unwrap();
        assert!((number(words(preview)[0]) - outcome.cost.unwrap().as_inches()).abs() <= 0.0501);
        let climbs = words(preview)
            .iter()
            .find_map(|line| line.strip_prefix("climbs "))
            .map_or(0.0, number);
        assert!(
            (climbs - outcome.climbed.as_inches()).abs() <= 0.0501
                || matches!(command, Command::Choose { .. })
        );
        for stretch in &preview.track {
            assert!(
                outcome.walked.contains(&stretch.to),
                "the drawn path has {:?}",
                stretch.to
            );
        }
        if let (Some(drawn), Some(&walked)) = (preview.track.last(), outcome.walked.last()) {
            assert_near(drawn.to, walked);
        }
        let drops = preview
            .track
            .iter()
            .filter(|stretch| stretch.motion == Motion::Fall)
            .count();
        let told = words(preview)
            .iter()
            .filter(|line| line.starts_with("drops ") || line.starts_with("falls "))
            .count();
        let cut_short = outcome
            .direct
            .iter()
            .any(|fact| matches!(fact, Fact::Stopped(_) | Fact::Destroyed(_)));
        assert!(
            drops == told || cut_short || thrown_on,
            "{drops} drops, but {:?}",
            words(preview)
        );
    }

    fn check_attack(&mut self, battle: &Battle, command: &Command, preview: &Preview) {
        let sheet = preview.odds.as_ref().unwrap();
        let mut rolling = battle.clone();
        advance(&mut rolling, command);
        let Input::Roll { roll, odds } = rolling.question(LengthUnit::Inches, None).unwrap().input
        else {
            panic!("no roll")
        };
        assert_eq!(odds.as_ref(), Some(sheet));

        // A die that can score two hits follows another law, which `dice.rs` puts to the test.
        if matches!(rolling.asking(), Ask::HitDice(attack) if !attack.twists.extra_hit.is_empty()) {
            return;
        }

        // The binomial law, term by term.
        let dice = i32::from(roll.dice);
        let each = chance_of_a_die(&rolling);
        let mut ways = 1.0;
        assert_eq!(sheet.damage.0.len(), usize::from(roll.dice) + 1);
        for (damage, promised) in (0..).zip(&sheet.damage.0) {
            let chance = ways * each.powi(damage) * (1.0 - each).powi(dice - damage);
            assert!(
                (chance - promised).abs() < 1e-9,
                "{}: {promised} for {chance}",
                sheet.title
            );
            ways *= f64::from(dice - damage) / f64::from(damage + 1);
        }

        let &Command::Choose {
            piece: Some(target),
            ..
        } = command
        else {
            panic!("no target")
        };
        assert_eq!(
            sheet.lethal,
            usize::from(battle[target].card.hit_points - battle[target].damage)
        );
        if let Role::Mine(_) = battle[target].role {
            self.shots_at_mines += 1;
            let promises = [
                vec![Fact::Explodes(battle[target].name())],
                promised(preview),
            ]
            .concat();
            self.facts_agree(promises, preview, &outcome(battle, command, None));
        }
    }

    fn check(&mut self, game: &Match<Battle>, command: &Command) {
        let preview = game.preview(command, LengthUnit::Inches).unwrap();
        let battle = game.state();
        match battle.asking() {
            Ask::Move { .. } if preview.ghost.is_some() => {
                self.moves += 1;
                self.check_movement(battle, command, &preview);
            }
            Ask::Target { .. } if preview.ghost.is_some() => {
                self.pushes += 1;
                self.check_movement(battle, command, &preview);
            }
            Ask::Attack { .. } | Ask::Strike { .. } if *command != Command::Pass => {
                self.attacks += 1;
                self.check_attack(battle, command, &preview);
            }
            Ask::Deploy { .. } => {
                let (piece, at) = preview.ghost.unwrap();
                let mut after = battle.clone();
                advance(&mut after, command);
                assert_eq!(after[piece].at, Some(at));
            }
            _ => {}
        }
    }

    /// Lets the bots play some rounds, and checks the preview of each of their answers.
    fn play(&mut self, mut game: Match<Battle>, bots: [Bot; 2], rounds: u16, rng: &mut SeededRng) {
        let mut mined = 0;
        while !game.is_over() && game.round() <= rounds {
            if game.round() > mined {
                mined = game.round();
                sow_mines(&mut game, rng);
            }
            let bot = if let Awaiting::Decision(player) = game.awaiting() {
                bots[player]
            } else {
                Bot::Quick
            };
            let command = game.advise(bot).unwrap();
            self.check(&game, &command);
            game.play(command, Actor::Bot).unwrap();
        }
    }
}

/// The referee lays two pairs of mines, each an Explosive one with another in its blast.
fn sow_mines(game: &mut Match<Battle>, rng: &mut SeededRng) {
    let map = game.state().setup().map.clone();
    let templates = game.referee_options(None).templates;
    for _ in 0..2 {
        let centre =
            map.terrain.size() * DVec2::new(0.2 + 0.6 * rng.share(), 0.2 + 0.6 * rng.share());
        let second = *rng.pick(&[Explosive, Sticky, Smoke, Stun]).unwrap();
        for (kind, offset) in [(Explosive, 0.0), (second, 2.0)] {
            let what = templates
                .iter()
                .find(|template| template.figure == Figure::Mine(kind.icon()))
                .unwrap()
                .clone();
            let at = map.terrain.surface(centre + offset);
            game.play(
                Command::Referee(RefereeAction::Place {
                    what,
                    owner: None,
                    at,
                }),
                Actor::Person,
            )
            .unwrap();
        }
    }
}

/// `SANDTABLE_BATTLES` says how many seeds to try, from `SANDTABLE_SEED`.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let number =
        |key, usual| std::env::var(key).map_or(usual, |number| number.parse::<u64>().unwrap());
    let first = number("SANDTABLE_SEED", 0);
    first..first + number("SANDTABLE_BATTLES", usual)
}

#[test]
fn previews_are_kept_in_battles_of_the_shipped_squads() {
    let rulebook = GameLibrary::open(Library::built_in().sources.iter());
    let mut maps = rulebook.list(Kind::Map, None);
    maps.retain(|map| {
        rulebook
            .map(&map.name)
            .unwrap()
            .file
            .fixed_squads()
            .is_empty()
    });
    let mut tried = Tried::default();
    for seed in seeds(3) {
        let map = Some(maps[seed as usize % maps.len()].name.clone());
        let mut spec = rulebook
            .complete(&BattleSpec {
                map,
                seed,
                ..BattleSpec::default()
            })
            .unwrap();
        let squads = rulebook.list(Kind::Squad, Some(&spec));
        spec.squads = [0, 1]
            .map(|side| {
                Some(
                    squads[(2 * seed as usize + side) % squads.len()]
                        .name
                        .clone(),
                )
            })
            .into();
        println!("{spec:?}");
        let game = Match::new(rulebook.battle(&spec).unwrap(), [Seat::Human; 2], seed);
        tried.play(
            game,
            [Bot::Quick, Bot::Random],
            3,
            &mut SeededRng::for_bot(seed, 0),
        );
    }
    println!("{tried:?}");
    assert!(
        tried.moves > 0 && tried.attacks > 0 && tried.chains > 0 && tried.victims > 0,
        "{tried:?}"
    );
}

/// Eight units start in hand-to-hand on a high roof, and move, push and answer back.
fn brawl(strikes: &str) -> Scenario {
    let mut scenario =
        table()
            .option("strikes", strikes)
            .terrain(block("roof", 11.0..19.0, 11.0..19.0, 0.0..4.5));
    for (row, [blue, orange]) in (0..).zip([
        ["Ann", "Bob"],
        ["Cy", "Dee"],
        ["Eve", "Fay"],
        ["Gus", "Hal"],
    ]) {
        let fighter = |name, x: f64| {
            let fighter = unit(name, x, 12.0 + 2.0 * f64::from(row))
                .up(4.5)
                .with(|card| card.tokens.truncate(1));
            match row {
                0 => fighter
                    .moves(9)
                    .weapon(14, 3)
                    .resilience(5)
                    .always(Effect::Reroll(Rolls::Hits)),
                1 => fighter
                    .does(Whom::Enemy(inches(12)), Effect::Push(inches(6)))
                    .moves(7),
                2 => fighter.moves(9).weapon(14, 2).ability(
                    When::Destroyed,
                    Whom::Everyone(inches(3)),
                    Effect::Damage(1),
                ),
                _ => fighter.moves(9).ability(
                    When::Damaged,
                    Whom::Enemies(inches(4)),
                    Effect::Push(inches(2)),
                ),
            }
        };
        scenario = scenario
            .blue(fighter(blue, 14.2))
            .orange(fighter(orange, 15.8));
    }
    scenario
        .objective(spot(28, 2, 0))
        .mine(Stun, 8, 15)
        .mine(Sticky, 22, 15)
}

#[test]
fn previews_are_kept_in_brawls_with_falls_pushes_and_free_attacks() {
    let mut tried = Tried::default();
    for seed in seeds(6) {
        println!("seed {seed}");
        let start = brawl(if seed % 2 == 0 { "ask" } else { "auto" })
            .deployed()
            .state()
            .clone();
        tried.play(
            Match::new(start, [Seat::Human; 2], seed),
            [Bot::Random; 2],
            3,
            &mut SeededRng::for_bot(seed, 0),
        );
    }
    println!("{tried:?}");
    let Tried {
        moves,
        pushes,
        attacks,
        shots_at_mines,
        chains,
        victims,
        stops,
        falls,
        strikes,
    } = tried;
    assert!(
        ![
            moves,
            pushes,
            attacks,
            shots_at_mines,
            chains,
            victims,
            stops,
            falls,
            strikes
        ]
        .contains(&0),
        "{tried:?}"
    );
}
