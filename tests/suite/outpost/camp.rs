//! A small battle that a test lays out and plays by hand, in either kind of measurement.
//!
//! Places are the middles of hexes in both. Along a row those are 1" apart.

use sandtable::content::Source;
use sandtable::engine::{
    Awaiting, BattleSpec, Bot, Bots, Command, Contents, PieceId, Player, Presentation, Question,
    RefereeAction, Rules, SeededRng,
};
use sandtable::geometry::movement::{Descent, Leg};
use sandtable::geometry::{DVec2, Grid, Hex, LengthUnit, Point};
use sandtable::rules::outpost::{Battle, Deed, Event, GameLibrary, Status, Step, Stock};

pub use Player::{One as BLUE, Two as ORANGE};

/// The row that most tests are played along.
pub const ROW: i16 = 20;
pub const DEPOSIT: (i16, i16) = (10, 6);
pub const NODE: (i16, i16) = (20, 6);
pub const OBJECTIVE: (i16, i16) = (28, 24);
/// In the south Command Zone.
pub const HOME_OBJECTIVE: (i16, i16) = (28, 8);

const CARDS: &str = r#"
    (name: "Worker", is: Worker(movement: 5), points: 5, cost: (carbon: 50), turns: 1, hit_points: 2, armour: 6,
        weapon: (name: "Pick", range: 1, shots: 1, skill: 5, damage: 1), base: 1, height: 1.2),
    (name: "Trooper", is: Field(movement: 6, supply: 1), points: 10, cost: (carbon: 50), turns: 2, hit_points: 6, armour: 5,
        weapon: (name: "Rifle", range: 10, shots: 3, skill: 4, damage: 2), base: 1, height: 1.2),
    (name: "Scout", is: Field(movement: 9, supply: 1, scout: true), points: 6, cost: (carbon: 25), turns: 1, hit_points: 2,
        armour: 7, weapon: (name: "Knife", range: 1, shots: 1, skill: 4, damage: 1), base: 1, height: 1.2),
    (name: "Tank", is: Field(movement: 6, supply: 7, vehicle: true), points: 20, cost: (carbon: 100, crystals: 25), turns: 1,
        needs: ["Lab"], hit_points: 9, armour: 2, weapon: (name: "Gun", range: 12, shots: 1, skill: 2, damage: 10), base: 1, height: 1.2),
    (name: "Keep", is: CommandCenter(8), points: 0, cost: (carbon: 100), turns: 2, hit_points: 10, armour: 7, base: 3, height: 2),
    (name: "Works", is: Production, points: 10, cost: (carbon: 100), turns: 2, hit_points: 7, armour: 5, base: 1, height: 1.5),
    (name: "Depot", is: Supply(6), points: 4, cost: (carbon: 50), turns: 1, hit_points: 6, armour: 5, base: 1, height: 1),
    (name: "Lab", is: Tech, points: 10, cost: (carbon: 50), turns: 1, needs: ["Works"], hit_points: 6, armour: 5, base: 1, height: 1),
    (name: "Tower", is: Defense, points: 10, cost: (carbon: 50), turns: 2, hit_points: 6, armour: 5,
        weapon: (name: "Turret", range: 10, shots: 1, skill: 4, damage: 1), base: 1, height: 2),
    (name: "Rig", is: Extractor, points: 5, cost: (carbon: 50), turns: 1, hit_points: 6, armour: 5, base: 1, height: 1),
    (name: "Mast", is: Relay, points: 5, cost: (carbon: 25), turns: 1, hit_points: 4, armour: 5, base: 1, height: 2),
    (name: "Wall", is: Fortification, points: 2, cost: (carbon: 25), turns: 1, hit_points: 9, armour: 3, base: 1, height: 1),
"#;
/// 107 points.
const LIST: &str = r#"(card: "Worker"), (card: "Trooper", count: 3), (card: "Scout"), (card: "Tank"), (card: "Works"), (card: "Depot"),
    (card: "Lab"), (card: "Tower"), (card: "Rig"), (card: "Mast"), (card: "Wall")"#;

pub fn spot((column, row): (i16, i16)) -> DVec2 {
    Grid::covering(DVec2::splat(36.0), 1.0).centre(Hex::new(column, row))
}

/// On [`ROW`].
pub fn column(column: i16) -> DVec2 {
    spot((column, ROW))
}

pub fn point(at: DVec2) -> Point {
    Point::near(at.extend(0.0))
}

pub fn place(piece: PieceId, at: DVec2) -> Command {
    Command::Place {
        piece: Some(piece),
        at: point(at),
    }
}

pub fn attack(target: PieceId) -> Command {
    Deed::Attack.command(Some(target))
}

/// On hexes, and then by free measurement.
pub fn both(test: impl Fn(Table)) {
    for movement in ["hex", "free"] {
        println!("movement: {movement}");
        test(Table {
            terrain: String::new(),
            list: LIST,
            length: 36.0,
            options: vec![("movement", movement)],
        });
    }
}

#[derive(Clone)]
pub struct Table {
    terrain: String,
    pub list: &'static str,
    pub length: f64,
    options: Vec<(&'static str, &'static str)>,
}

impl Table {
    pub fn option(&self, key: &'static str, value: &'static str) -> Self {
        Self {
            options: [&self.options[..], &[(key, value)]].concat(),
            ..self.clone()
        }
    }

    /// With a piece of this type, if one is named, that covers these columns and is 8" from south
    /// to north.
    pub fn with(&self, kind: &str, columns: [i16; 2], height: f64) -> Self {
        self.with_at(
            kind,
            column(columns[0]).midpoint(column(columns[1])),
            [f64::from(columns[1] - columns[0] + 1), 8.0, height],
        )
    }

    pub fn with_at(&self, kind: &str, at: DVec2, [width, length, height]: [f64; 3]) -> Self {
        let types: Vec<&str> = [kind].into_iter().filter(|kind| !kind.is_empty()).collect();
        let piece = format!(
            r#"(name: "Patch", at: ({}, {}, 0), types: {types:?}, shape: Box(size: ({width}, {length}, {height}))),"#,
            at.x, at.y
        );
        Self {
            terrain: self.terrain.clone() + &piece,
            ..self.clone()
        }
    }

    pub fn flat(&self, kind: &str, columns: [i16; 2]) -> Self {
        self.with(kind, columns, 0.01)
    }

    pub fn battle(&self) -> Result<Battle, String> {
        let head = r#"format: 1, rules: "outpost", name:"#;
        let markers = [
            ("carbon", DEPOSIT),
            ("crystal", NODE),
            ("objective", OBJECTIVE),
            ("objective", HOME_OBJECTIVE),
        ];
        let markers: String = markers
            .map(|(kind, at)| {
                format!(
                    r#"(kind: "{kind}", at: ({}, {}, 0)),"#,
                    spot(at).x,
                    spot(at).y
                )
            })
            .concat();
        let files = [
            format!(
                r#"Map({head} "Table", units: Inches, size: (36, {}), terrain: [{}], markers: [{markers}])"#,
                self.length, self.terrain
            ),
            format!(r#"Faction({head} "Testers", cards: [{CARDS}])"#),
            format!(
                r#"Squad({head} "List", faction: "Testers", units: [{}])"#,
                self.list
            ),
        ];
        let rulebook = GameLibrary::open(files.map(|text| Source::new("test", text)).iter());
        assert_eq!(rulebook.problems(), []);
        let options = self
            .options
            .iter()
            .map(|&(key, value)| (key.into(), value.into()))
            .collect();
        let map = Some("Table".into());
        let squads = ["List"; 2].map(|name| Some(name.into()));
        rulebook
            .battle(&BattleSpec {
                map,
                squads: squads.into(),
                options,
                ..BattleSpec::default()
            })
            .map_err(|problem| problem.to_string())
    }

    /// Before its first command.
    pub fn set_out(&self) -> Camp {
        Camp {
            battle: self.battle().unwrap(),
            events: Vec::new(),
        }
    }

    /// Blue is to place a Command Center first.
    pub fn rolled_off(&self) -> Camp {
        let mut camp = self.set_out();
        camp.until(|step| matches!(step, Step::RollOff(_)))
            .roll(&[6, 1])
            .play(Command::option(0));
        camp
    }

    /// Blue's Command Center is in the south-west, and Orange's in the north-east. Blue is to place
    /// a Worker.
    pub fn centered(&self) -> Camp {
        let mut camp = self.rolled_off();
        let [blue, orange] = Player::BOTH.map(|player| camp.keep(player));
        camp.play(place(blue, spot((4, 1))))
            .play(place(orange, spot((30, 38))));
        camp
    }

    /// In Blue's first Command Phase, with no Workers on the table.
    pub fn start(&self) -> Camp {
        let mut camp = self.centered();
        camp.until(|step| matches!(step, Step::RollOff(_)))
            .roll(&[6, 1]);
        camp
    }
}

#[derive(Clone)]
pub struct Camp {
    pub battle: Battle,
    pub events: Vec<Event>,
}

impl Camp {
    #[track_caller]
    pub fn play(&mut self, command: Command) -> &mut Self {
        let plan = self.battle.check(&command).unwrap_or_else(|why| {
            panic!(
                "{command:?} at {:?}: {}",
                self.battle.step(),
                why.explain(LengthUnit::Inches)
            )
        });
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
            .explain(LengthUnit::Inches);
        assert!(why.contains(words), "{why}");
    }

    pub fn allows(&self, command: Command) -> bool {
        self.battle.check(&command).is_ok()
    }

    #[track_caller]
    pub fn roll(&mut self, faces: &[u8]) -> &mut Self {
        self.play(Command::Roll(faces.into()))
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.play(Command::Pass)
    }

    /// Passes until a step is asked, or the battle ends. What must be placed is placed as the bot
    /// would.
    #[track_caller]
    pub fn until(&mut self, wanted: fn(Step) -> bool) -> &mut Self {
        while !wanted(self.battle.step()) && self.winner().is_none() {
            let placing =
                matches!(self.battle.step(), Step::Place(..)) && !self.allows(Command::Pass);
            self.play(if placing {
                self.battle
                    .advise(Bot::Quick, &mut SeededRng::for_bot(0, 0))
            } else {
                Command::Pass
            });
        }
        self
    }

    /// To the Movement Phase, with this unit picked.
    #[track_caller]
    pub fn moving(&mut self, unit: PieceId) -> &mut Self {
        self.until(|step| matches!(step, Step::Move(_)))
            .play(Command::piece(unit))
    }

    #[track_caller]
    pub fn actions(&mut self) -> &mut Self {
        self.until(|step| matches!(step, Step::Act(_)))
    }

    /// To the Action Phase, with this unit picked.
    #[track_caller]
    pub fn acting(&mut self, unit: PieceId) -> &mut Self {
        self.actions().play(Command::piece(unit))
    }

    /// To the first question of the next turn.
    #[track_caller]
    pub fn end_turn(&mut self) -> &mut Self {
        self.actions().pass();
        if self.battle.step() == Step::Remind {
            self.pass()
        } else {
            self
        }
    }

    #[track_caller]
    pub fn end_round(&mut self) -> &mut Self {
        self.end_turn().end_turn()
    }

    pub fn keep(&self, player: Player) -> PieceId {
        self.battle.entry(player, 0)
    }

    /// The first entry of a card that is still in the list.
    #[track_caller]
    pub fn listed(&self, player: Player, card: &str) -> PieceId {
        self.battle
            .entries(player)
            .find(|&id| {
                self.battle.card(id).name == card && self.battle[id].status == Status::Listed
            })
            .expect("an entry")
    }

    /// The referee puts one on the table, finished.
    #[track_caller]
    pub fn put(&mut self, player: Player, card: &str, at: DVec2) -> PieceId {
        let piece = self.listed(player, card);
        self.shift(piece, at);
        piece
    }

    #[track_caller]
    pub fn shift(&mut self, piece: PieceId, to: DVec2) -> &mut Self {
        self.play(Command::Referee(RefereeAction::Move {
            piece,
            to: point(to),
        }))
    }

    #[track_caller]
    pub fn set(&mut self, piece: PieceId, dial: &str, value: u8) -> &mut Self {
        self.play(Command::Referee(RefereeAction::Set {
            piece,
            dial: dial.into(),
            value,
        }))
    }

    #[track_caller]
    pub fn destroy(&mut self, piece: PieceId) -> &mut Self {
        self.set(piece, "damage", self.battle.hit_points(piece))
    }

    pub fn fund(&mut self, carbon: u16, crystals: u16) -> &mut Self {
        self.battle.sides[BLUE].stock = Stock::new(carbon, crystals);
        self
    }

    /// Blue's Carbon and Crystals.
    pub fn stock(&self) -> (u16, u16) {
        (
            self.battle.sides[BLUE].stock.carbon,
            self.battle.sides[BLUE].stock.crystals,
        )
    }

    pub fn scores(&self) -> [u32; 2] {
        self.battle.sides.each_ref().map(|side| side.score)
    }

    /// `Some(None)` is a draw.
    pub fn winner(&self) -> Option<Option<Player>> {
        if let Awaiting::Nothing { winner } = self.battle.awaiting() {
            Some(winner)
        } else {
            None
        }
    }

    pub fn question(&self) -> Question {
        self.battle.question(LengthUnit::Inches, None).unwrap()
    }

    /// The first on hexes, and the second by free measurement.
    pub fn either<T>(&self, hexes: T, free: T) -> T {
        if self.battle.terms.hexes { hexes } else { free }
    }

    /// The least that a distance can be off by: a hex, or a tenth of an inch.
    pub fn hair(&self) -> f64 {
        self.either(1.0, 0.1)
    }

    /// Where a 1" base is exactly so far east of another 1" base, or of a marker.
    pub fn east_of(&self, at: DVec2, gap: f64) -> DVec2 {
        at + DVec2::X * (gap + self.either(0.0, 1.0))
    }

    /// The same for a piece. A Command Center is 1 wider all round.
    pub fn beside(&self, piece: PieceId, gap: f64) -> DVec2 {
        self.east_of(
            self.battle.at(piece).unwrap().plan(),
            gap + f64::from(self.battle.card(piece).is.is_center()),
        )
    }

    /// A move straight to the east.
    pub fn east(&self, unit: PieceId, by: f64) -> Command {
        let from = self.battle.at(unit).unwrap().plan();
        let stops = self.either((1..=by as u32).map(f64::from).collect(), vec![by]);
        Command::Move(
            stops
                .into_iter()
                .map(|by| Leg {
                    to: point(from + DVec2::X * by),
                    descent: Descent::Climb,
                })
                .collect(),
        )
    }

    /// What the picked unit's hits need, and what the target's saves do; or why it cannot attack.
    pub fn needs(&self, target: PieceId) -> Result<(u8, u8), String> {
        self.battle
            .check(&attack(target))
            .map_err(|why| why.explain(LengthUnit::Inches))?;
        match self.clone().play(attack(target)).battle.step() {
            Step::Hit(attack) => Ok((attack.hit, attack.save)),
            step => panic!("{step:?}"),
        }
    }
}
