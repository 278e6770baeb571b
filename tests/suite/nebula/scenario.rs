//! Sets a battle up in a few lines, for [`Play`] to play.
//!
//! Unless a test says otherwise, bases are 1" across, so the distance between two pieces is that
//! between their centres less 1"; and units act in the order in which they are listed, and so
//! attack in the opposite order.

use std::collections::BTreeMap;
use std::sync::Arc;

pub use sandtable::engine::{
    Actor, Awaiting, Command, PieceId, Player, RefereeAction, Refusal, Roll, Viewer,
};
use sandtable::engine::{PerPlayer, Rules};
use sandtable::geometry::Body;
pub use sandtable::geometry::movement::Descent;
pub use sandtable::geometry::{Length, LengthUnit, Point};
use sandtable::library::{BattleOptions, Chosen};
use sandtable::rules::nebula::{
    Ability, Action, Battle, Card, Options, Setup, Squad, Token, Weapon,
};
pub use sandtable::rules::nebula::{Ask, Effect, Ending, Event, MineKind, Phase, Stat, When, Whom};

pub use super::play::{Play, dropping_to, to, via};
pub use crate::scenery::{assert_near, barrier, block, ramp, spot};

pub const BLUE: Player = Player::One;
pub const ORANGE: Player = Player::Two;
pub const GREEN: Player = Player::Three;
pub const PINK: Player = Player::Four;

/// Every unit's two tokens: the one that the test gives it, and one that does nothing.
pub(super) const ACT: u8 = 0;
pub(super) const WAIT: u8 = 1;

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
