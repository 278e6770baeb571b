//! What the rule sets' tests of previews share: reading a promise, and finding out what really happens.

use std::collections::BTreeMap;

use sandtable::content::{Kind, Library};
use sandtable::engine::{
    Awaiting, BattleSpec, Bot, Command, Contents, Note, OddsSheet, Playable, Player, Preview, Roll,
    SeededRng, Viewer,
};
use sandtable::geometry::LengthUnit;
use sandtable::library::{GameLibrary, RuleSet};

pub const UNIT: LengthUnit = LengthUnit::Inches;

/// A battle that changes its map and both squads with the seed.
pub fn seeded_battle<R: RuleSet>(seed: u64, options: &[(&str, &str)]) -> R {
    let rulebook = GameLibrary::<R>::open(Library::built_in().sources.iter());
    let pick = |kind: Kind, place: u64| {
        let all = rulebook.list(kind, None);
        Some(all[place as usize % all.len()].name.clone())
    };
    let mut spec = BattleSpec {
        map: pick(Kind::Map, seed),
        squads: [pick(Kind::Squad, seed), pick(Kind::Squad, 3 * seed + 1)].into(),
        options: options
            .iter()
            .map(|&(key, value)| (key.into(), value.into()))
            .collect(),
        ..BattleSpec::default()
    };
    let map = rulebook.map(spec.map.as_ref().unwrap()).unwrap();
    if !map.file.fixed_squads().is_empty() {
        spec.squads.fill(None);
    }
    println!("seed {seed}: {spec:?}");
    rulebook.battle(&spec).unwrap()
}

/// The first few, or as many as `SANDTABLE_BATTLES` says, from `SANDTABLE_SEED` on.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let number = |key, usual| std::env::var(key).map_or(usual, |number| number.parse().unwrap());
    let first = number("SANDTABLE_SEED", 0);
    first..first + number("SANDTABLE_BATTLES", usual)
}

/// Plays the `quick` bot against the `random` one, and shows `visit` each position with the command that follows.
pub fn play_out<R: Playable>(
    mut battle: R,
    seed: u64,
    last_round: u16,
    mut visit: impl FnMut(&R, &Command),
) {
    let mut rng = SeededRng::for_bot(seed, 0);
    let quick = Player::BOTH[seed as usize % 2];
    while battle.round() <= last_round {
        let command = match battle.awaiting() {
            Awaiting::Nothing { .. } => break,
            Awaiting::Roll(roll) => Command::Roll(roll.throw(&mut rng)),
            Awaiting::Decision(player) => {
                // Some sense on the other side too, so that the two come to blows.
                let bot = if player == quick || rng.share() < 0.4 {
                    Bot::Quick
                } else {
                    Bot::Random
                };
                battle
                    .known_to(Viewer::Player(player))
                    .advise(bot, &mut rng)
            }
        };
        visit(&battle, &command);
        play(&mut battle, &command);
    }
}

#[track_caller]
pub fn play<R: Playable>(battle: &mut R, command: &Command) -> Vec<R::Event> {
    match battle.check(command) {
        Ok(plan) => battle.apply(plan),
        Err(why) => panic!("{command:?}: {}", why.explain(UNIT)),
    }
}

/// As the asked player is shown it.
pub fn preview<R: Playable>(battle: &R, command: &Command) -> Preview {
    let Awaiting::Decision(player) = battle.awaiting() else {
        return Preview::default();
    };
    let known = battle.known_to(Viewer::Player(player));
    known.preview(&known.check(command).unwrap(), UNIT)
}

/// How often each kind of promise was put to the test, so that none goes untried unnoticed.
#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub fn count(&mut self, kind: &'static str) {
        *self.0.entry(kind).or_default() += 1;
    }

    #[track_caller]
    pub fn has_all(&self, kinds: &[&str]) {
        println!("{:?}", self.0);
        for kind in kinds {
            assert!(self.0.contains_key(kind), "no {kind} was met");
        }
    }
}

pub fn sentences(notes: &[Note]) -> String {
    notes
        .iter()
        .map(|note| format!("{}; ", note.text))
        .collect()
}

fn is_numeral(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}

/// The number that follows these words, if they are there.
pub fn number_after(text: &str, words: &str) -> Option<f64> {
    let (_, rest) = text.split_once(words)?;
    rest.split(|letter| !is_numeral(letter))
        .next()?
        .parse()
        .ok()
}

pub fn number_before(text: &str, words: &str) -> Option<f64> {
    let (start, _) = text.split_once(words)?;
    start
        .rsplit(|letter| !is_numeral(letter))
        .next()?
        .parse()
        .ok()
}

/// Holds that a chance is the percentage before these words, to the nearest one. Nothing said means no chance.
#[track_caller]
pub fn assert_percentage(text: &str, words: &str, chance: f64) {
    let said = number_before(text, &format!("% {words}")).unwrap_or(0.0);
    let rounding = if text.contains("<1%") || text.contains(">99%") {
        1.0
    } else {
        0.5
    };
    assert!(
        (said - 100.0 * chance).abs() <= rounding + 1e-6,
        "{text} is not {chance}"
    );
}

/// Whether the same faces in another order may come to something else.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Matters,
    Irrelevant,
}

/// Each way that a roll can fall, with its chance, if all that counts is which of these thresholds a die reaches.
/// The dice take the lowest and the highest face between two thresholds in turn, so a threshold that is one off shows.
pub fn throws(roll: Roll, thresholds: &[u8], order: Order) -> Vec<(Command, f64)> {
    let faces: Vec<u8> = (1..=roll.sides).collect();
    let bands: Vec<&[u8]> = faces
        .chunk_by(|_, next| !thresholds.contains(next))
        .collect();
    let mut falls = BTreeMap::from([(Vec::new(), 1.0)]);
    for _ in 0..roll.dice {
        let mut longer: BTreeMap<Vec<&[u8]>, f64> = BTreeMap::new();
        for (dice, chance) in falls {
            for &band in &bands {
                let mut dice = dice.clone();
                dice.push(band);
                if order == Order::Irrelevant {
                    dice.sort();
                }
                *longer.entry(dice).or_default() +=
                    chance * band.len() as f64 / f64::from(roll.sides);
            }
        }
        falls = longer;
    }
    let face = |(die, band): (usize, &[u8])| {
        if die % 2 == 0 {
            band[band.len() - 1]
        } else {
            band[0]
        }
    };
    let command =
        |dice: Vec<&[u8]>| Command::Roll(dice.into_iter().enumerate().map(face).collect());
    falls
        .into_iter()
        .map(|(dice, chance)| (command(dice), chance))
        .collect()
}

/// One way that things can go from a position.
pub struct Future<R: Playable> {
    pub battle: R,
    pub events: Vec<R::Event>,
    pub chance: f64,
}

/// Plays each command that `next` gives, on a copy of its own, until it gives none.
pub fn futures<R: Playable>(
    battle: R,
    next: impl Fn(&Future<R>) -> Vec<(Command, f64)>,
) -> Vec<Future<R>> {
    let mut open = vec![Future {
        battle,
        events: Vec::new(),
        chance: 1.0,
    }];
    let mut ended = Vec::new();
    while let Some(future) = open.pop() {
        let commands = next(&future);
        for (command, chance) in &commands {
            let mut battle = future.battle.clone();
            let events = [future.events.clone(), play(&mut battle, command)].concat();
            open.push(Future {
                battle,
                events,
                chance: future.chance * chance,
            });
        }
        if commands.is_empty() {
            ended.push(future);
        }
    }
    ended
}

/// Holds that a sheet's chance of each amount of damage, and the mean that the notes give, are those of the futures.
#[track_caller]
pub fn assert_damage<R: Playable>(
    preview: &Preview,
    futures: &[Future<R>],
    damage: impl Fn(&Future<R>) -> usize,
) {
    let OddsSheet {
        title,
        damage: promised,
        lethal,
        ..
    } = preview.odds.as_ref().expect("odds");
    for amount in 0..=*lethal {
        let found: f64 = futures
            .iter()
            .filter(|future| damage(future) >= amount)
            .map(|future| future.chance)
            .sum();
        let promised = promised.at_least(amount);
        assert!(
            (found - promised).abs() < 1e-9,
            "{title}: {amount} or more is {found}, not {promised}"
        );
    }
    let mean: f64 = futures
        .iter()
        .map(|future| future.chance * damage(future) as f64)
        .sum();
    let said = number_before(&sentences(&preview.notes), " damage").expect("a mean");
    assert!(
        (mean - said).abs() < 0.051,
        "{title}: the mean is {mean}, not {said}"
    );
}
