//! A small battle that a test lays out and plays by hand.

use sandtable::content::{Board, Cell, Footing, Source};
use sandtable::engine::{
    Awaiting, BattleSpec, Command, Contents, PieceId, Player, RefereeAction, Rules,
};
use sandtable::geometry::{Hex, LengthUnit};
use sandtable::rules::timeline::{Action, Battle, Event, GameLibrary, Place};

pub use Player::{One as BLUE, Two as ORANGE};

/// With one machine a side. With more, they are numbered on from Blue's.
pub const A: PieceId = PieceId(0);
pub const B: PieceId = PieceId(1);
pub const C: PieceId = PieceId(2);
pub const D: PieceId = PieceId(3);

pub fn hex(name: &str) -> Hex {
    Hex::new(
        (name.as_bytes()[0] - b'A').into(),
        name[1..].parse::<i16>().unwrap() - 1,
    )
}

/// 12 hit points and 7 VP. `more` is its abilities, and whatever else it has.
pub fn machine(start: u8, weapons: &str, more: &str) -> String {
    format!("Machine((start: {start}, hit_points: 12, vp: 7, weapons: [{weapons}], {more}))")
}

pub const GUN: &str = r#"(name: "Gun", cost: 3, range: 4, strength: 4)"#;

pub fn plain(start: u8) -> String {
    machine(start, GUN, "")
}

/// One with an ability.
pub fn able(when: &str, does: &str) -> String {
    machine(
        1,
        GUN,
        &format!(r#"abilities: [(name: "Knack", when: {when}, does: [{does}])]"#),
    )
}

/// Eleven hexes by twelve, with Bases at A1 and K12.
#[derive(Clone, Default)]
pub struct Table {
    cells: Vec<(Hex, String)>,
    cards: [Vec<String>; 2],
}

impl Table {
    /// Blue acts first, and Orange's token is well out of the way.
    pub fn duel() -> Self {
        Self::of(&[plain(1)], &[plain(9)])
    }

    pub fn of(blue: &[String], orange: &[String]) -> Self {
        Self {
            cells: Vec::new(),
            cards: [blue.into(), orange.into()],
        }
    }

    /// As a file spells them, such as "E5=1~.".
    pub fn with(mut self, cells: &str) -> Self {
        self.cells.extend(
            cells
                .split_whitespace()
                .map(|cell| cell.split_once('=').unwrap())
                .map(|(place, code)| (hex(place), code.into())),
        );
        self
    }

    /// The first three are drawn at the start.
    pub fn deck(mut self, player: Player, tactics: &[&str]) -> Self {
        self.cards[player].extend(tactics.iter().map(|tactic| format!("Tactic({tactic})")));
        self
    }

    /// Before anything is drawn or rolled.
    pub fn set_out(&self) -> Fight {
        let cell = |at: Hex| match self
            .cells
            .iter()
            .find(|cell| cell.0 == at)
            .map(|cell| cell.1.as_bytes())
        {
            Some(&[level, footing, mark]) => Cell {
                level: level - b'0',
                footing: Footing::ALL
                    .iter()
                    .find(|&&(_, symbol, ..)| symbol == char::from(footing))
                    .map(|&(footing, ..)| footing)
                    .unwrap(),
                mark: (mark != b'.').then_some(mark.into()),
            },
            _ => Cell {
                mark: [("A1", 'B'), ("K12", 'b')]
                    .iter()
                    .find(|&&(place, _)| hex(place) == at)
                    .map(|&(_, letter)| letter),
                ..Cell::default()
            },
        };
        let head = r#"format: 1, rules: "timeline", name:"#;
        let mut files = vec![format!(
            r#"Map({head} "Board", units: Inches, size: (23, 22), terrain: [], hexes: {:?})"#,
            Board::rows(11, 12, cell)
        )];
        for (side, cards) in ["Blue", "Orange"].iter().zip(&self.cards) {
            let each = |line: &dyn Fn(usize, &str) -> String| {
                cards
                    .iter()
                    .enumerate()
                    .map(|(index, card)| line(index, card))
                    .collect::<String>()
            };
            files.push(format!(
                r#"Faction({head} "{side}", cards: [{}])"#,
                each(&|n, card| format!(r#"(name: "{side} {n}", is: {card}),"#))
            ));
            files.push(format!(
                r#"Squad({head} "{side}", faction: "{side}", units: [{}])"#,
                each(&|n, _| format!(r#"(card: "{side} {n}"),"#))
            ));
        }
        let sources: Vec<Source> = files
            .into_iter()
            .map(|text| Source::new("test", text))
            .collect();
        let rulebook = GameLibrary::open(sources.iter());
        assert_eq!(rulebook.problems(), []);
        let squads = ["Blue", "Orange"].map(|name| Some(name.into()));
        let options = [("any-squad".into(), "on".into())].into();
        Fight {
            battle: rulebook
                .battle(&BattleSpec {
                    squads: squads.into(),
                    options,
                    ..BattleSpec::default()
                })
                .unwrap(),
            events: Vec::new(),
        }
    }

    /// At the first activation, with the units in these hexes. Those that are left out, or "-", are
    /// in Reserve.
    pub fn start(&self, places: &str) -> Fight {
        let mut fight = self.set_out();
        fight.draw();
        for (unit, place) in (0..)
            .zip(places.split_whitespace())
            .filter(|&(_, place)| place != "-")
        {
            fight.play(Command::Referee(RefereeAction::Move {
                piece: PieceId(unit),
                to: fight.battle.board().point(hex(place)),
            }));
        }
        fight
    }
}

#[derive(Clone)]
pub struct Fight {
    pub battle: Battle,
    pub events: Vec<Event>,
}

impl std::ops::Index<PieceId> for Fight {
    type Output = sandtable::rules::timeline::Unit;
    fn index(&self, id: PieceId) -> &Self::Output {
        &self.battle[id]
    }
}

impl Fight {
    #[track_caller]
    pub fn play(&mut self, command: Command) -> &mut Self {
        let plan = self
            .battle
            .check(&command)
            .unwrap_or_else(|why| panic!("{command:?}: {}", why.explain(LengthUnit::Inches)));
        self.events.extend(self.battle.apply(plan));
        assert_eq!(self.battle.validate(), Ok(()));
        self
    }

    #[track_caller]
    pub fn refuses(&self, command: Command, words: &str) {
        let why = self
            .battle
            .check(&command)
            .err()
            .expect("a refusal")
            .explain(LengthUnit::Inches);
        assert!(why.contains(words), "{why}");
    }

    /// Each draw takes the first that is left.
    pub fn draw(&mut self) -> &mut Self {
        while matches!(self.battle.awaiting(), Awaiting::Roll(roll) if roll.hidden) {
            self.roll(&[1]);
        }
        self
    }

    #[track_caller]
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.play(Command::Roll(faces.into()))
    }

    pub fn to(&self, place: &str) -> Command {
        self.battle.move_to(hex(place))
    }

    #[track_caller]
    pub fn go(&mut self, place: &str) -> &mut Self {
        self.play(self.to(place))
    }

    pub fn reaches(&self, place: &str) -> bool {
        self.battle.check(&self.to(place)).is_ok()
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) -> &mut Self {
        self.play(action.command(None))
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.play(Command::Pass)
    }

    /// Energizes, and ends the activation.
    #[track_caller]
    pub fn wait(&mut self) -> &mut Self {
        self.act(Action::Energize).pass().draw()
    }

    /// With its first weapon.
    #[track_caller]
    pub fn attack(&mut self, target: PieceId, faces: &[u8]) -> &mut Self {
        self.play(shoot(target)).roll(faces)
    }

    #[track_caller]
    pub fn card(&mut self, slot: u8, piece: Option<PieceId>) -> &mut Self {
        self.play(Command::RESPOND).play(Command::Choose {
            piece,
            option: slot,
        })
    }

    pub fn set(&mut self, piece: PieceId, dial: &str, value: u8) -> &mut Self {
        self.play(Command::Referee(RefereeAction::Set {
            piece,
            dial: dial.into(),
            value,
        }))
    }

    pub fn mark(&mut self, piece: PieceId, effect: &str) -> &mut Self {
        self.play(Command::Referee(RefereeAction::Mark {
            piece,
            effect: effect.into(),
            on: true,
        }))
    }

    pub fn active(&self) -> PieceId {
        self.battle.active().unwrap()
    }

    pub fn vp(&self) -> [u16; 2] {
        Player::BOTH.map(|player| self.battle.side(player).vp)
    }

    pub fn hand(&self, player: Player) -> usize {
        self.battle.side(player).slots(Place::Hand).count()
    }

    #[track_caller]
    pub fn token(&self, place: &str) -> PieceId {
        self.battle
            .tokens()
            .find(|(_, token)| token.at == Some(hex(place)))
            .map(|(id, _)| id)
            .expect("a marker")
    }

    pub fn holder(&self, place: &str) -> Option<Player> {
        self.battle.token(self.token(place)).unwrap().side
    }
}

pub fn shoot(target: PieceId) -> Command {
    Action::Weapon(0).command(Some(target))
}
