//! A small battle that a test lays out and plays by hand. Lengths are in centimetres.

use sandtable::content::Source;
use sandtable::engine::{
    Awaiting, BattleSpec, Command, Contents, Letter, Order, OrderLine, PieceId, Player,
    Presentation, Question, RefereeAction, Rules,
};
use sandtable::geometry::{DVec2, LengthUnit, Point};
use sandtable::rules::fireteam::{Battle, Duty, Event, GameLibrary, Step, Team, UnitId};

pub use Player::{One as BLUE, Two as ORANGE};

/// Blue's first units, and Orange's.
pub const A: UnitId = UnitId(BLUE, Letter(0));
pub const B: UnitId = UnitId(BLUE, Letter(1));
pub const C: UnitId = UnitId(BLUE, Letter(2));
pub const X: UnitId = UnitId(ORANGE, Letter(0));
pub const Y: UnitId = UnitId(ORANGE, Letter(1));
pub const Z: UnitId = UnitId(ORANGE, Letter(2));

pub const HOLD: Order = Order {
    kind: Duty::Hold as u8,
    target: None,
};
pub const FIRE: Order = Order {
    kind: Duty::Fire as u8,
    target: None,
};

pub type Place = (f64, f64);
pub type Line = (UnitId, [Order; 2]);

const RIFLE: &str = r#"band: "20cm", rate: 1, power: 2"#;

/// So many of a model with a base 2 cm wide. `more` is whatever else it has.
pub fn armed(count: u8, role: &str, weapon: &str, more: &str) -> String {
    format!(
        r#"role: {role}, count: {count}, points: 10, base: "20mm", weapon: (name: "Gun", {weapon}), {more}"#
    )
}

/// With a rifle: band 20, rate 1, Power 2.
pub fn model(count: u8, role: &str, more: &str) -> String {
    armed(count, role, RIFLE, more)
}

pub fn squad(models: &[String]) -> String {
    let stats = "movement: 12, accuracy: 3, melee: 1, evasion: 7, armour: 4, discipline: 7, command: 0, hit_points: 1";
    let costs = "rough: 3, vegetation: 4, water: 0, vertical: 6, obstacle: 3";
    let models: String = models
        .iter()
        .enumerate()
        .map(|(n, model)| format!(r#"(name: "Model {n}", {model}),"#))
        .collect();
    format!("Squad((size: (1, 24), stats: ({stats}), costs: ({costs}), models: [{models}]))")
}

pub fn troopers(count: u8, more: &str) -> String {
    squad(&[model(count, "Trooper", more)])
}

pub fn rifles(count: u8) -> String {
    troopers(count, "")
}

pub fn officer(pool: u8, command: u8) -> String {
    squad(&[model(
        1,
        &format!("Officer({pool})"),
        &format!("plus: (command: {command})"),
    )])
}

pub fn point((x, y): Place) -> Point {
    Point::inches(x / 2.54, y / 2.54, 0.0)
}

#[track_caller]
pub fn close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.06, "{found} is not {expected}");
}

/// 90 cm square, with zones 15 cm deep.
#[derive(Clone, Default)]
pub struct Table {
    pieces: Vec<String>,
    cards: [Vec<String>; 2],
}

impl Table {
    pub fn of(blue: &[String], orange: &[String]) -> Self {
        Self {
            pieces: Vec::new(),
            cards: [blue.into(), orange.into()],
        }
    }

    /// The next piece. `types` are parted by commas.
    pub fn shaped(mut self, types: &str, (x, y): Place, shape: &str) -> Self {
        let types: Vec<&str> = types.split(',').filter(|name| !name.is_empty()).collect();
        self.pieces.push(format!(
            r#"(name: "Piece", at: ({x}, {y}, 0), types: {types:?}, shape: {shape}),"#
        ));
        self
    }

    pub fn block(self, types: &str, at: Place, size: (f64, f64, f64)) -> Self {
        self.shaped(types, at, &format!("Box(size: {size:?})"))
    }

    pub fn area(self, types: &str, at: Place, (width, depth): (f64, f64)) -> Self {
        self.block(types, at, (width, depth, 0.03))
    }

    /// Before anything is rolled. One more piece lies in a corner, since a battle needs some.
    pub fn set_out(&self) -> Fight {
        let head = r#"format: 1, rules: "fireteam", name:"#;
        let terrain = self
            .clone()
            .area("", (87.0, 87.0), (4.0, 4.0))
            .pieces
            .concat();
        let zones = r#"(name: "South", from: (0, 0), to: (90, 15)), (name: "North", from: (0, 75), to: (90, 90))"#;
        let mut files = vec![format!(
            r#"Map({head} "Field", units: Centimeters, size: (90, 90), terrain: [{terrain}], zones: [{zones}])"#
        )];
        for (side, cards) in ["Blue", "Orange"].iter().zip(&self.cards) {
            let all: String = cards
                .iter()
                .enumerate()
                .map(|(n, card)| format!(r#"(name: "{side} {n}", is: {card}),"#))
                .collect();
            let picks: String = (0..cards.len())
                .map(|n| format!(r#"(card: "{side} {n}"),"#))
                .collect();
            files.push(format!(r#"Faction({head} "{side}", cards: [{all}])"#));
            files.push(format!(
                r#"Squad({head} "{side}", faction: "{side}", units: [{picks}])"#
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

    /// At the first command phase. Each unit has its leader at its place, and the others east of
    /// it, 2.5 cm apart.
    pub fn start(&self, blue: &[Place], orange: &[Place]) -> Fight {
        let mut fight = self.set_out();
        fight.roll(&[10, 1]).option(0);
        while fight.battle.turn == 0 {
            match *fight.step() {
                Step::Deploy(unit) => fight.play(place(
                    None,
                    (8.0 + 12.0 * f64::from(unit.1.0), [7.0, 80.0][unit.0]),
                )),
                _ => fight.pass(),
            };
        }
        for (player, places) in [(BLUE, blue), (ORANGE, orange)] {
            for (unit, &(x, y)) in fight
                .battle
                .units(player)
                .collect::<Vec<_>>()
                .into_iter()
                .zip(places)
            {
                for (index, id) in (0..).zip(fight[unit].members.clone()) {
                    fight.put(id, (x + 2.5 * f64::from(index), y));
                }
            }
        }
        fight.events.clear();
        fight
    }
}

pub fn place(piece: Option<PieceId>, at: Place) -> Command {
    Command::Place {
        piece,
        at: point(at),
    }
}

pub fn line((unit, orders): Line) -> OrderLine {
    OrderLine {
        unit: Some(unit.1),
        orders: orders.into(),
    }
}

#[derive(Clone)]
pub struct Fight {
    pub battle: Battle,
    pub events: Vec<Event>,
}

impl std::ops::Index<UnitId> for Fight {
    type Output = Team;
    fn index(&self, unit: UnitId) -> &Team {
        &self.battle[unit]
    }
}

impl Fight {
    #[track_caller]
    pub fn play(&mut self, command: Command) -> &mut Self {
        let plan = match self.battle.check(&command) {
            Ok(plan) => plan,
            Err(why) => panic!(
                "{command:?} at {:?}: {}",
                self.step(),
                why.explain(LengthUnit::Centimeters)
            ),
        };
        self.events.extend(self.battle.apply(plan));
        assert_eq!(self.battle.validate(), Ok(()));
        self
    }

    #[track_caller]
    pub fn refuses(&self, command: Command, words: &str) {
        let why = self
            .battle
            .check(&command)
            .expect_err("a refusal")
            .explain(LengthUnit::Centimeters);
        assert!(why.contains(words), "{why}");
    }

    #[track_caller]
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.play(Command::Roll(faces.into()))
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.play(Command::Pass)
    }

    #[track_caller]
    pub fn option(&mut self, option: u8) -> &mut Self {
        self.play(Command::option(option))
    }

    /// These lines, then Hold for every other unit, and then the blanks.
    pub fn board(&self, player: Player, lines: &[Line]) -> Vec<OrderLine> {
        let idle = self
            .battle
            .units(player)
            .filter(|&unit| lines.iter().all(|line| line.0 != unit));
        let all = lines
            .iter()
            .copied()
            .filter(|line| line.0.0 == player)
            .chain(idle.map(|unit| (unit, [HOLD; 2])));
        all.map(line)
            .chain(vec![
                OrderLine::default();
                self.battle.sides[player].blanks.into()
            ])
            .collect()
    }

    #[track_caller]
    pub fn write(&mut self, lines: &[Line]) -> &mut Self {
        let [blue, orange] = Player::BOTH.map(|player| Command::Orders(self.board(player, lines)));
        self.play(blue).play(orange)
    }

    /// Both boards, and Blue goes first.
    #[track_caller]
    pub fn turn(&mut self, lines: &[Line]) -> &mut Self {
        self.write(lines).roll(&[10, 1]).option(0)
    }

    /// By the team's leader, at a model of the target by its place in that.
    pub fn shot(&self, target: UnitId, index: usize) -> Command {
        Command::piece(self[target].members[index])
    }

    #[track_caller]
    pub fn shoot(&mut self, target: UnitId) -> &mut Self {
        self.play(self.shot(target, 0))
    }

    /// The dice of a shot at a model, and the least face with which they hit.
    #[track_caller]
    pub fn needs(&self, shot: Command) -> (u8, u8) {
        let mut aimed = self.clone();
        let dice = aimed.play(shot).dice();
        let hits = |&face: &u8| {
            !matches!(
                aimed.clone().roll(&vec![face; dice.into()]).step(),
                Step::Write(_)
            )
        };
        (dice, (1..=10).find(hits).unwrap_or(11))
    }

    /// The least face with which one hit on a model harms any.
    #[track_caller]
    pub fn harms(&self, shot: Command) -> u8 {
        let mut hit = self.clone();
        let mut faces = vec![1; hit.play(shot).dice().into()];
        faces[0] = 10;
        hit.roll(&faces);
        let harms = |&face: &u8| {
            hit.clone()
                .roll(&[face])
                .events
                .iter()
                .any(|event| matches!(event, Event::Harmed { .. }))
        };
        (1..=10).find(harms).unwrap_or(11)
    }

    #[track_caller]
    pub fn dice(&self) -> u8 {
        let Awaiting::Roll(roll) = self.battle.awaiting() else {
            panic!("no roll at {:?}", self.step())
        };
        assert_eq!(roll.sides, 10);
        roll.dice
    }

    pub fn step(&self) -> &Step {
        self.battle.agenda.first().unwrap()
    }

    pub fn question(&self) -> Question {
        self.battle.question(LengthUnit::Centimeters, None).unwrap()
    }

    pub fn put(&mut self, id: PieceId, at: Place) -> &mut Self {
        self.battle[id].at = Some(self.battle.map.terrain.surface(point(at).plan()));
        self
    }

    #[track_caller]
    pub fn mark(&mut self, unit: UnitId, effect: &str) -> &mut Self {
        self.play(Command::Referee(RefereeAction::Mark {
            piece: self[unit].members[0],
            effect: effect.into(),
            on: true,
        }))
    }

    #[track_caller]
    pub fn remove(&mut self, unit: UnitId, index: usize) -> &mut Self {
        self.play(Command::Referee(RefereeAction::Remove(
            self[unit].members[index],
        )))
    }

    /// Of one of a unit's models.
    #[track_caller]
    pub fn at(&self, unit: UnitId, index: usize) -> DVec2 {
        self.battle[self[unit].members[index]]
            .at
            .expect("a place on the table")
            .plan()
            * 2.54
    }

    pub fn size(&self, unit: UnitId) -> usize {
        self[unit].members.len()
    }

    /// The units that have activated, and the blanks, in their order.
    pub fn activations(&self) -> Vec<Option<UnitId>> {
        let each = self.events.iter().filter_map(|event| match *event {
            Event::Activated { unit, .. } => Some(Some(unit)),
            Event::Blank(_) => Some(None),
            _ => None,
        });
        each.collect()
    }

    pub fn log(&self) -> String {
        self.events
            .iter()
            .map(|event| self.battle.report(event, LengthUnit::Centimeters).text + "\n")
            .collect()
    }

    #[track_caller]
    pub fn logged(&self, words: &str) {
        assert!(self.log().contains(words), "{}", self.log());
    }
}
