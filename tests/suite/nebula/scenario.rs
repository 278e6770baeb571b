//! Sets a battle up in a few lines, and plays it by the pieces' names with scripted dice.
//!
//! Unless a test says otherwise, bases are 1" across, so the distance between two pieces is that
//! between their centres less 1"; and units act in the order in which they are listed, and so
//! attack in the opposite order.

use std::collections::BTreeMap;
use std::sync::Arc;

pub use sandtable::engine::{
    Actor, Awaiting, Command, PieceId, Player, RefereeAction, Refusal, Roll, Viewer,
};
use sandtable::engine::{GameDisplay, GamePlay, Match, PerPlayer, Preview, Question, Rules, Seat};
use sandtable::geometry::Body;
pub use sandtable::geometry::movement::Descent;
use sandtable::geometry::movement::Leg;
pub use sandtable::geometry::{Length, LengthUnit, Point};
use sandtable::library::{BattleOptions, Chosen};
use sandtable::rules::nebula::{
    Ability, Action, Battle, Card, Options, Piece, Setup, Squad, Token, Weapon,
};
pub use sandtable::rules::nebula::{Ask, Effect, Ending, Event, MineKind, Phase, Stat, When, Whom};

pub use crate::scenery::{assert_near, barrier, block, ramp, spot};

pub const BLUE: Player = Player::One;
pub const ORANGE: Player = Player::Two;
pub const GREEN: Player = Player::Three;
pub const PINK: Player = Player::Four;

/// Every unit's two tokens: the one that the test gives it, and one that does nothing.
const ACT: u8 = 0;
const WAIT: u8 = 1;

pub fn inches(inches: impl Into<f64>) -> Length {
    Length::from_inches(inches.into())
}

/// A card, and where its model starts.
pub struct Recruit {
    pub card: Card,
    at: Point,
    initiative: Option<u8>,
    damage: u8,
}

/// Unarmed, 1.25" tall, with Defense 4, no Resilience and 3 Hit Points.
pub fn unit(name: &str, x: impl Into<f64>, y: impl Into<f64>) -> Recruit {
    let tokens = ["Act", "Wait"]
        .map(|name| Token::new(name, Vec::new()))
        .into();
    let card = Card {
        faction: "Test".into(),
        defense: 4,
        hit_points: 3,
        tokens,
        ..Card::plain(name, Body::STANDARD)
    };
    Recruit {
        card,
        at: spot(x, y, 0),
        initiative: None,
        damage: 0,
    }
}

impl Recruit {
    pub fn with(mut self, change: impl FnOnce(&mut Card)) -> Self {
        change(&mut self.card);
        self
    }

    pub fn up(mut self, z: impl Into<f64>) -> Self {
        self.at.z = inches(z);
        self
    }

    pub fn initiative(self, initiative: u8) -> Self {
        Self {
            initiative: Some(initiative),
            ..self
        }
    }

    pub fn wounded(self, damage: u8) -> Self {
        Self { damage, ..self }
    }

    pub fn defense(self, defense: u8) -> Self {
        self.with(|card| card.defense = defense)
    }

    pub fn resilience(self, resilience: u8) -> Self {
        self.with(|card| card.resilience = Some(resilience))
    }

    /// Adds an action to its token.
    pub fn does(self, to: Whom, effect: Effect) -> Self {
        self.with(|card| {
            card.tokens[usize::from(ACT)]
                .does
                .push(Action::new(to, effect))
        })
    }

    pub fn moves(self, most: impl Into<f64>) -> Self {
        self.does(Whom::Itself, Effect::Move(inches(most)))
    }

    pub fn weapon(self, range: impl Into<f64>, dice: u8) -> Self {
        let weapon = Weapon::new("Weapon", inches(range), dice);
        self.with(|card| card.attacks.push(weapon))
    }

    /// Gives its first weapon an effect.
    pub fn inflicting(self, effect: Effect) -> Self {
        self.with(|card| card.attacks[0].effects.push(effect))
    }

    pub fn ability(self, when: When, to: Whom, effect: Effect) -> Self {
        self.with(|card| {
            card.abilities
                .push(Ability::new("Knack", when, vec![Action::new(to, effect)]))
        })
    }

    pub fn always(self, effect: Effect) -> Self {
        self.ability(When::Always, Whom::Itself, effect)
    }

    pub fn flying(self) -> Self {
        self.always(Effect::IgnoreTerrain)
    }
}

#[derive(Default)]
pub struct Scenario {
    terrain: Vec<String>,
    markers: Vec<String>,
    zones: Option<String>,
    goal_zones: String,
    mission: Option<String>,
    mines: Vec<MineKind>,
    units: Vec<(Player, Recruit)>,
    turret: Option<Card>,
    options: BTreeMap<String, String>,
}

/// An empty table whose two zones both cover all of it, with the objective at its centre, (15, 15).
pub fn table() -> Scenario {
    Scenario::default()
}

impl Scenario {
    pub fn blue(mut self, unit: Recruit) -> Self {
        self.units.push((BLUE, unit));
        self
    }

    pub fn orange(mut self, unit: Recruit) -> Self {
        self.units.push((ORANGE, unit));
        self
    }

    pub fn player(mut self, player: Player, unit: Recruit) -> Self {
        self.units.push((player, unit));
        self
    }

    /// The fields of a mission, as a map file has them.
    pub fn mission(self, fields: &str) -> Self {
        let mission = Some(format!("({fields})"));
        Self { mission, ..self }
    }

    pub fn goal_zone(mut self, name: &str, from: (u8, u8), to: (u8, u8)) -> Self {
        self.goal_zones +=
            &format!(r#", (name: "{name}", from: {from:?}, to: {to:?}, goal: true)"#);
        self
    }

    pub fn cargo(self, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.marker("cargo", spot(x, y, 0), "None")
    }

    pub fn terrain(mut self, piece: String) -> Self {
        self.terrain.push(piece);
        self
    }

    /// Zones of this depth along the two ends of the table.
    pub fn zones(self, depth: f64) -> Self {
        let north = 30.0 - depth;
        let zones = format!(
            r#"(name: "South", from: (0, 0), to: (30, {depth})), (name: "North", from: (0, {north}), to: (30, 30))"#
        );
        Self {
            zones: Some(zones),
            ..self
        }
    }

    fn marker(mut self, kind: &str, at: Point, zone: &str) -> Self {
        let at = at.vec();
        self.markers.push(format!(
            r#"(kind: "{kind}", at: ({}, {}, {}), zone: {zone})"#,
            at.x, at.y, at.z
        ));
        self
    }

    pub fn objective(self, at: Point) -> Self {
        self.marker("objective", at, "None")
    }

    pub fn mine(mut self, kind: MineKind, x: impl Into<f64>, y: impl Into<f64>) -> Self {
        self.mines.push(kind);
        self.marker("mine", spot(x, y, 0), "None")
    }

    /// A turret of this card for a player, at its spot. It is the only one that is placed.
    pub fn turret(mut self, owner: Player, turret: Recruit) -> Self {
        self.turret = Some(Card {
            tokens: Vec::new(),
            ..turret.card
        });
        self.option("turrets", "on").marker(
            "turret",
            turret.at,
            [r#""South""#, r#""North""#][owner],
        )
    }

    pub fn option(mut self, key: &str, value: &str) -> Self {
        self.options.insert(key.into(), value.into());
        self
    }

    fn setup(&mut self) -> Arc<Setup> {
        // A squad cannot be empty, so a side that the test leaves out gets a unit in a far corner.
        for (player, name, x) in [
            (BLUE, "Blue reserve", 0.5),
            (ORANGE, "Orange reserve", 29.5),
        ] {
            if self.units.iter().all(|unit| unit.0 != player) {
                self.units.push((player, unit(name, x, 29.5)));
            }
        }
        for (order, (_, unit)) in (0..).zip(&mut self.units) {
            unit.card.initiative = unit.initiative.unwrap_or(50 - order);
            unit.card.validate().unwrap();
        }
        let players = self
            .units
            .iter()
            .map(|unit| unit.0.index() + 1)
            .max()
            .unwrap();
        let everywhere = ["South", "North", "West", "East"]
            .map(|name| format!(r#"(name: "{name}", from: (0, 0), to: (30, 30))"#));
        let zones = self
            .zones
            .clone()
            .unwrap_or(everywhere[..players].join(", "))
            + &self.goal_zones;
        let mission = self.mission.as_deref().unwrap_or("None");
        let markers = self.markers.join(",");
        let squad = |player| {
            let own = self.units.iter().filter(|unit| unit.0 == player);
            Squad {
                name: "Squad".into(),
                cards: own.map(|unit| Arc::new(unit.1.card.clone())).collect(),
            }
        };
        Arc::new(Setup {
            map: Arc::new(crate::scenery::map(
                &self.terrain,
                &format!("zones: [{zones}], markers: [{markers}], mission: {mission}"),
            )),
            players: PerPlayer::from_fn(players, |player| player.colour_name().into()),
            squads: PerPlayer::from_fn(players, squad),
            zones: None,
            turret: self.turret.clone().map(Arc::new),
            options: Options::settle(
                &Chosen::read(Options::SPECS, &self.options).unwrap(),
                None,
                &[],
            )
            .unwrap(),
        })
    }

    /// The battle before its first roll.
    pub fn unopened(mut self) -> Play {
        Play::from(Battle::new(self.setup()))
    }

    /// The battle at its first Assignment Phase, with nothing to undo.
    pub fn deployed(mut self) -> Play {
        let mut play = Play::from(Battle::new(self.setup()));
        for kind in &self.mines {
            let kinds = [
                MineKind::Explosive,
                MineKind::Sticky,
                MineKind::Smoke,
                MineKind::Stun,
            ];
            play.roll([3 + kinds.iter().position(|other| other == kind).unwrap() as u8]);
        }
        play.open_deployment();
        while let Ask::Deploy { player, .. } = *play.asking() {
            let waiting = |unit: &&(Player, Recruit)| {
                unit.0 == player && play.piece(&unit.1.card.name).at.is_none()
            };
            let (_, unit) = self.units.iter().find(waiting).unwrap();
            play.play(play.placing(&unit.card.name, unit.at));
        }
        while let Ask::Turret(_) = play.asking() {
            play.play(play.question().choices[0].command.clone());
        }
        let mut battle = play.state().clone();
        for (_, unit) in &self.units {
            battle[play.id(&unit.card.name)].damage = unit.damage;
        }
        // Any command brings what depends on wounds up to date.
        let note = battle
            .check(&Command::Referee(RefereeAction::Note("Set".into())))
            .unwrap();
        battle.apply(note);
        Play::from(battle)
    }

    /// The battle at its first question after every unit has been given its token.
    pub fn begin(self) -> Play {
        let mut play = self.deployed();
        play.next_round();
        play
    }
}

#[derive(Clone)]
pub struct Play {
    pub game: Match<Battle>,
}

impl From<Battle> for Play {
    fn from(battle: Battle) -> Self {
        Self {
            game: Match::new(battle, [Seat::Human; 2], 1),
        }
    }
}

/// A move in straight legs that climbs down from any edge.
pub fn via<const N: usize>(points: [Point; N]) -> Command {
    Command::Move(
        points
            .map(|to| Leg {
                to,
                descent: Descent::Climb,
            })
            .into(),
    )
}

pub fn to(x: impl Into<f64>, y: impl Into<f64>) -> Command {
    via([spot(x, y, 0)])
}

pub fn dropping_to(x: impl Into<f64>, y: impl Into<f64>) -> Command {
    Command::Move(vec![Leg {
        to: spot(x, y, 0),
        descent: Descent::Drop,
    }])
}

/// Giving commands.
impl Play {
    #[track_caller]
    pub fn play(&mut self, command: Command) -> &mut Self {
        let by = if matches!(command, Command::Roll(_)) {
            Actor::Dice
        } else {
            Actor::Person
        };
        if let Err(refusal) = self.game.play(command, by) {
            panic!(
                "refused at {:?}: {}",
                self.asking(),
                refusal.explain(LengthUnit::Inches)
            );
        }
        assert_eq!(self.state().validate(), Ok(()));
        self
    }

    #[track_caller]
    pub fn roll<const N: usize>(&mut self, faces: [u8; N]) -> &mut Self {
        self.play(Command::Roll(faces.into()))
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.play(Command::Pass)
    }

    #[track_caller]
    pub fn action(&mut self, action: RefereeAction) -> &mut Self {
        self.play(Command::Referee(action))
    }

    /// Picks a piece: to attack with the first weapon, to affect, or to activate.
    #[track_caller]
    pub fn pick(&mut self, name: &str) -> &mut Self {
        self.play(self.picking(name))
    }

    pub fn picking(&self, name: &str) -> Command {
        Command::piece(self.id(name))
    }

    pub fn placing(&self, name: &str, at: Point) -> Command {
        Command::Place {
            piece: Some(self.id(name)),
            at,
        }
    }

    /// Blue wins the roll-off and places first, and each of the others takes the zone of their number.
    pub fn open_deployment(&mut self) -> &mut Self {
        let faces = self
            .game
            .seats()
            .players()
            .map(|it| if it == BLUE { 6 } else { 1 });
        self.play(Command::Roll(faces.collect()))
            .play(Command::option(0));
        while let Ask::Side { player, .. } = *self.asking() {
            self.play(Command::option(player as u8));
        }
        self
    }

    /// A player's tokens: the named units wait, and the rest act.
    pub fn tokens(&self, player: Player, waiting: &[&str]) -> Command {
        let units = self
            .state()
            .on_table()
            .filter(|(_, piece, _)| piece.is_unit() && piece.owner() == Some(player));
        let token = |piece: &Piece| {
            if waiting.contains(&piece.name().as_str()) {
                WAIT
            } else {
                ACT
            }
        };
        Command::Fill(units.map(|(id, piece, _)| (id, token(piece))).collect())
    }

    #[track_caller]
    pub fn next_round(&mut self) -> &mut Self {
        self.next_round_without(&[])
    }

    #[track_caller]
    pub fn next_round_without(&mut self, waiting: &[&str]) -> &mut Self {
        for player in self.game.seats().players() {
            self.play(self.tokens(player, waiting));
        }
        self
    }

    /// Why a command is refused, having checked that the preview agrees and that nothing changed.
    #[track_caller]
    pub fn refusal(&self, command: Command) -> Refusal {
        let mut game = self.game.clone();
        let refusal = game
            .play(command.clone(), Actor::Person)
            .expect_err("the command was accepted");
        assert_eq!(
            game.preview(&command, LengthUnit::Inches).err().as_ref(),
            Some(&refusal)
        );
        assert!(game.state() == self.state() && game.commands() == self.game.commands());
        refusal
    }

    #[track_caller]
    pub fn why_not(&self, command: Command) -> String {
        self.refusal(command).explain(LengthUnit::Inches)
    }

    pub fn allows(&self, command: Command) -> bool {
        self.game.clone().play(command, Actor::Person).is_ok()
    }
}

/// Looking at the battle.
impl Play {
    pub fn state(&self) -> &Battle {
        self.game.state()
    }

    pub fn asking(&self) -> &Ask {
        self.state().asking()
    }

    pub fn question(&self) -> Question {
        self.game.question(LengthUnit::Inches).unwrap()
    }

    #[track_caller]
    pub fn preview(&self, command: Command) -> Preview {
        self.game.preview(&command, LengthUnit::Inches).unwrap()
    }

    #[track_caller]
    pub fn id(&self, name: &str) -> PieceId {
        self.state()
            .pieces()
            .find(|(_, piece)| piece.name() == name)
            .expect("no piece has that name")
            .0
    }

    #[track_caller]
    pub fn piece(&self, name: &str) -> &Piece {
        &self.state()[self.id(name)]
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> Point {
        self.piece(name).at.expect("it is not on the table")
    }

    pub fn gone(&self, name: &str) -> bool {
        self.piece(name).at.is_none()
    }

    pub fn damage(&self, name: &str) -> u8 {
        self.piece(name).damage
    }

    /// Who is asked to do what: "Ann moves", "Bob attacks", "Bob rolls to hit", "round 2".
    pub fn turn(&self) -> String {
        let (id, verb) = match *self.asking() {
            Ask::Move { unit, .. } => (unit, "moves"),
            Ask::Attack { unit, .. } => (unit, "attacks"),
            Ask::Target { unit, .. } => (unit, "chooses"),
            Ask::Smoke { unit, .. } => (unit, "places smoke"),
            Ask::Strike { striker, .. } => (striker, "may strike"),
            Ask::Fall { unit, .. } => (unit, "falls"),
            Ask::HitDice(attack) => (attack.attacker, "rolls to hit"),
            Ask::Saves { attack, .. } => (attack.target, "saves"),
            Ask::Tokens(BLUE) => return format!("round {}", self.game.round()),
            ref other => return format!("{other:?}"),
        };
        format!("{} {verb}", self.state()[id].name())
    }

    /// What the attack panel says beside a piece.
    #[track_caller]
    pub fn note(&self, name: &str) -> String {
        self.question()
            .notes
            .into_iter()
            .find(|note| note.0 == self.id(name))
            .unwrap()
            .1
            .text
    }

    /// The names of the pieces that some events are about, in order.
    pub fn who(&self, about: impl Fn(&Event) -> Option<PieceId>) -> Vec<String> {
        self.game
            .events()
            .filter_map(about)
            .map(|id| self.state()[id].name())
            .collect()
    }

    pub fn who_gained(&self, wanted: Effect) -> Vec<String> {
        self.who(|event| match *event {
            Event::Gained { piece, effect, .. } if effect == wanted => Some(piece),
            _ => None,
        })
    }

    pub fn exploded(&self) -> Vec<String> {
        self.who(|event| {
            if let Event::Exploded { mine, .. } = *event {
                Some(mine)
            } else {
                None
            }
        })
    }

    pub fn logged(&self, words: &str) -> bool {
        self.game
            .reports(0, LengthUnit::Inches)
            .iter()
            .any(|report| report.text.contains(words))
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Ask::Over(ending) = *self.asking() {
            Some(ending)
        } else {
            None
        }
    }
}
