//! Plays a scenario by the pieces' names, with scripted dice.

use sandtable::engine::{GameDisplay, GamePlay, Match, Preview, Question, Rules, Seat};
use sandtable::geometry::movement::Leg;
use sandtable::rules::nebula::{Battle, Piece};

use super::scenario::*;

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
