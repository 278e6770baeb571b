//! The free table, for any game that Sandtable does not know: models on a map, which only a
//! referee's actions change.

mod event;
mod referee;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::event::Event;
use crate::content::{Map, is_default};
use crate::engine::{
    Alliances, Awaiting, Bot, Bots, Command, DecidesSight, GameStatus, Input, Judge, Note,
    PerPlayer, PieceId, PieceTemplate, PieceView, Player, Presentation, Preview, Question,
    RefereeOptions, Refereed, Refusal, Report, Rules, Secrets, SeededRng, Sheet, SmokeView,
    Summary, Tally, Term, Tone, View,
};
use crate::geometry::sight::{SightSettings, Verdict};
use crate::geometry::{Body, Facing, LengthUnit, Point};
use crate::sight_rules::{FiringArc, SightRule};

pub const NAME: &str = "free";

const MOST_PIECES: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeTable {
    map: Arc<Map>,
    /// A [`PieceId`] is an index here. Nothing is ever taken out.
    pieces: Vec<Piece>,
    smoke: Vec<SmokeView>,
    /// The rule for sight, in place of that of the map's game.
    #[serde(default, skip_serializing_if = "is_default")]
    sight_rule: Option<SightRule>,
    /// How many rounds came before this one.
    #[serde(default, skip_serializing_if = "is_default")]
    rounds_played: u16,
    /// The length of this list is the number of players.
    #[serde(default, skip_serializing_if = "is_default")]
    scores: PerPlayer<u16>,
}

/// A referee's action, worked out.
pub struct Plan {
    after: FreeTable,
    event: Option<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    what: PieceTemplate,
    owner: Option<Player>,
    /// Where the piece stands, or `None` once it is taken off.
    at: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    facing: Facing,
    damage: u8,
    effects: Vec<String>,
}

impl FreeTable {
    pub fn new(map: Arc<Map>, players: usize) -> Self {
        Self {
            map,
            pieces: Vec::new(),
            smoke: Vec::new(),
            sight_rule: None,
            rounds_played: 0,
            scores: PerPlayer::from_fn(players, |_| 0),
        }
    }

    /// Whether it matters which way a piece faces.
    fn has_facing(&self, what: &PieceTemplate) -> bool {
        let rule = self.sight_rule.as_ref();
        let has_an_arc = rule.is_some_and(|rule| rule.arc != FiringArc::ALL_ROUND);
        !what.body().is_round() || (has_an_arc && what.figure.is_model())
    }

    /// The score, and who leads.
    fn standing(&self) -> (Term, Option<Player>) {
        let names = self.names();
        let term = Term::new(
            names.with_scores(&self.scores, Alliances::None),
            "The score, which you keep in the referee's panel.",
        );
        (term, self.scores.highest())
    }

    fn names(&self) -> PerPlayer<String> {
        PerPlayer::from_fn(self.player_count(), |player| player.colour_name().into())
    }

    /// A piece's number among those of its name, if several have that name.
    fn number(&self, index: usize) -> Option<u8> {
        let like = |pieces: &[Piece]| {
            pieces
                .iter()
                .filter(|other| other.what.name == self.pieces[index].what.name)
                .count()
        };
        (like(&self.pieces) > 1)
            .then(|| u8::try_from(like(&self.pieces[..=index])).unwrap_or(u8::MAX))
    }
}

impl Rules for FreeTable {
    const NAME: &'static str = NAME;

    type Plan = Plan;

    type Event = Event;

    fn player_count(&self) -> usize {
        self.scores.len()
    }

    fn restart(&self) -> Self {
        Self::new(self.map.clone(), self.player_count())
    }

    fn restart_swapped(&self) -> Self {
        self.restart()
    }

    fn validate(&self) -> Result<(), String> {
        if self.pieces.len().max(self.smoke.len()) > MOST_PIECES {
            return Err("there are too many pieces".into());
        }
        let is_in_range = |(tally, value): (Tally, u16)| tally.range().contains(&value);
        if !self.tallies().into_iter().all(is_in_range) {
            return Err("the round or a score is too high".into());
        }
        if let Some(rule) = &self.sight_rule {
            rule.validate().map_err(|fault| fault.cause)?;
        }
        for piece in &self.pieces {
            Body::check_base(piece.what.base)?;
        }
        let heights = self.pieces.iter().map(|piece| piece.what.height);
        heights
            .chain(self.smoke.iter().map(|smoke| smoke.diameter))
            .try_for_each(|size| Body::check_size(size).map(drop))
    }

    fn map_mut(&mut self) -> Option<&mut Arc<Map>> {
        Some(&mut self.map)
    }

    fn awaiting(&self) -> Awaiting {
        Awaiting::Decision(Player::One)
    }

    fn round(&self) -> u16 {
        self.rounds_played.saturating_add(1)
    }

    fn check(&self, command: &Command) -> Result<Plan, Refusal> {
        let Command::Referee(action) = command else {
            return Err(Refusal::NotAsked);
        };
        Ok(Plan {
            after: self.refereed(action)?,
            event: Event::of(action, self),
        })
    }

    fn apply(&mut self, plan: Plan) -> Vec<Event> {
        *self = plan.after;
        Vec::from_iter(plan.event)
    }
}

impl Secrets for FreeTable {}

impl Presentation for FreeTable {
    const ENFORCES_RULES: bool = false;

    fn view(&self, unit: LengthUnit) -> View {
        let pieces = (0..).zip(&self.pieces).filter_map(|(index, piece)| {
            let id = PieceId(index);
            let what = &piece.what;
            let size = |word, length| {
                (
                    Term::new(
                        word,
                        "Sight treats it as a column of this height on the outline of its base.",
                    ),
                    Note::new(Tone::Plain, unit.show_to(length, 2)),
                )
            };
            let base = what.base.diameter().map(|diameter| size("Base", diameter));
            Some(PieceView {
                facing: self.has_facing(what).then_some(piece.facing),
                name: self.name_of(id),
                badge: self
                    .number(index.into())
                    .filter(|_| piece.owner.is_some())
                    .map(|number| number.to_string()),
                owner: piece.owner,
                colours: piece.owner,
                damage: piece.damage,
                hit_points: what.hit_points,
                effects: piece
                    .effects
                    .iter()
                    .map(|effect| Term::new(effect, "Yours to apply."))
                    .collect(),
                sheet: Sheet {
                    stats: base
                        .into_iter()
                        .chain([size("Height", what.height)])
                        .collect(),
                    sections: Sheet::base_section(what.body()).into_iter().collect(),
                    ..Sheet::default()
                },
                ..PieceView::of(id, what, piece.at?)
            })
        });
        let table = View::of_table(
            self.map.clone(),
            pieces.collect(),
            self.smoke.clone(),
            SightSettings::default(),
        );
        // A save is not refused over a rule set that we do not know. The visible share then
        // decides, and the tool says so.
        let sight = match &self.sight_rule {
            Some(rule) => Judge::new(rule.clone()),
            None => super::sight_rule(&self.map).unwrap_or_default(),
        };
        let status = GameStatus {
            round: self.round(),
            stage: format!("Round {}", self.round()),
            standing: self.standing(),
            goal: "Free table: your own rules decide who wins".into(),
            ..GameStatus::between(self.names())
        };
        View {
            status,
            sight,
            ..table
        }
    }

    fn question(&self, _: LengthUnit, _: Option<Command>) -> Option<Question> {
        let prompt =
            "No rule is enforced here. Put down, drag, measure and roll as your game needs.";
        Some(Question {
            input: Input::Referee,
            ..Question::new(None, prompt)
        })
    }

    fn preview(&self, _: &Plan, _: LengthUnit) -> Preview {
        Preview::default()
    }

    fn report(&self, event: &Event, unit: LengthUnit) -> Report {
        event.report(self, unit)
    }

    fn name_of(&self, PieceId(index): PieceId) -> String {
        let Some(piece) = self.pieces.get(usize::from(index)) else {
            return "A piece".into();
        };
        match self.number(usize::from(index)) {
            Some(number) => format!("{} {number}", piece.what.name),
            None => piece.what.name.clone(),
        }
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        RefereeOptions::of(self, piece)
    }

    fn effect_of_sight(&self, verdict: Verdict, _: Option<[PieceId; 2]>) -> String {
        let rule = self.sight_rule.as_ref();
        rule.map_or("", |rule| rule.effect(verdict)).into()
    }

    fn summary<'a>(&self, _: impl Iterator<Item = &'a Event>) -> Summary {
        Summary {
            map: self.map.file.name.clone(),
            ..Summary::default()
        }
    }
}

impl Bots for FreeTable {
    fn advise(&self, _: Bot, _: &mut SeededRng) -> Command {
        Command::Pass
    }

    fn candidates(&self, _: &mut SeededRng) -> Vec<Command> {
        Vec::new()
    }
}
