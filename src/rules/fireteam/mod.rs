//! Fireteam, a platoon game of orders written in advance. `docs/fireteam.md` has the rules.

mod agenda;
mod board;
mod bot;
mod briefing;
mod card;
mod cards;
mod command_points;
mod deployment;
mod discipline;
mod doors;
mod event;
mod form;
mod furnishing;
mod ground;
mod marching;
mod morale;
mod options;
mod orders;
mod plan;
mod referee;
mod rule_set;
mod selection;
mod shooting;
mod show;
mod sight;
mod state;
mod summary;
mod survey;
mod uses;
mod validate;

pub use agenda::Step;
pub use board::Duty;
pub use card::{Card, Role};
pub use command_points::Spend;
pub use doors::Doors;
pub use event::Event;
pub use state::{Battle, Nerve, Team, UnitId};

use std::sync::Arc;

use crate::content::Map;
use crate::engine::{
    Aim, AimAt, Awaiting, Bot, Bots, Command, FollowsAgenda, PieceId, Player, Presentation,
    Preview, Question, RefereeOptions, Refusal, Rehearsal, Report, Revision, Routine, Rules,
    Secrets, SeededRng, Summary, Tactics, View, Viewer,
};
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

pub const NAME: &str = "fireteam";

pub type GameLibrary = crate::library::GameLibrary<Battle>;
type Platoon = crate::library::Squad<Card>;

impl Rules for Battle {
    const NAME: &'static str = NAME;

    type Plan = plan::Plan;

    type Event = Event;

    fn restart(&self) -> Self {
        self.with_platoons(self.platoons())
    }

    fn restart_swapped(&self) -> Self {
        let [one, two] = self.platoons();
        self.with_platoons([two, one])
    }

    fn validate(&self) -> Result<(), String> {
        validate::battle(self)
    }

    fn set_revision(&mut self, revision: Revision) {
        self.revision = revision;
    }

    fn map_mut(&mut self) -> Option<&mut Arc<Map>> {
        self.survey = survey::SharedSurvey::default();
        Some(&mut self.map)
    }

    fn awaiting(&self) -> Awaiting {
        self.awaited()
    }

    fn round(&self) -> u16 {
        self.turn
    }

    fn check(&self, command: &Command) -> Result<plan::Plan, Refusal> {
        self.plan(command)
    }

    fn apply(&mut self, plan: plan::Plan) -> Vec<Event> {
        self.carry_out(plan);
        self.run_agenda();
        std::mem::take(&mut self.events)
    }
}

impl Secrets for Battle {
    /// Once only blanks are left, both players can count that they are.
    fn holds_secrets(&self) -> bool {
        let mut lines = self.sides.iter().flat_map(|side| &side.lines);
        lines.any(|line| line.unit.is_some())
    }

    fn known_to(&self, viewer: Viewer) -> Self {
        let mut known = self.clone();
        let others = Player::BOTH
            .into_iter()
            .filter(|&player| Viewer::Player(player) != viewer);
        for player in others {
            known.sides[player].hide_board();
        }
        known
    }

    fn asking_first(&self, player: Player) -> Option<Self> {
        let mut agenda = self.agenda.clone();
        let is_due = agenda.bring_forward(&Step::Write(player));
        is_due.then(|| Self {
            agenda,
            ..self.clone()
        })
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Activated { .. } | Event::Blank(_))
    }
}

impl Presentation for Battle {
    const ROUND: &'static str = "Turn";

    fn view(&self, _: LengthUnit) -> View {
        show::view(self)
    }

    fn question(&self, _: LengthUnit, suggestion: Option<Command>) -> Option<Question> {
        show::question(self, suggestion)
    }

    fn preview(&self, plan: &plan::Plan, _: LengthUnit) -> Preview {
        show::preview(self, plan)
    }

    fn rehearse(&self) -> Option<Box<dyn Rehearsal>> {
        show::rehearse(self)
    }

    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>> {
        show::aim(self, at.piece)
    }

    fn report(&self, event: &Event, _: LengthUnit) -> Report {
        show::report(self, event)
    }

    fn name_of(&self, piece: PieceId) -> String {
        self.name(piece)
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        RefereeOptions::of(self, piece)
    }

    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
        show::effect_of_sight(self, verdict, between)
    }

    fn reason(&self, plan: &plan::Plan, _: LengthUnit) -> String {
        show::reason(self, plan)
    }

    fn motive(&self, plan: &plan::Plan) -> Option<String> {
        show::motive(self, plan)
    }

    fn summary<'a>(&self, events: impl Iterator<Item = &'a Event>) -> Summary {
        summary::of(self, events)
    }
}

impl Bots for Battle {
    fn chance_to_win(&self, player: Player) -> Option<f64> {
        Some(self.prospects(player))
    }

    fn advise(&self, bot: Bot, rng: &mut SeededRng) -> Command {
        match bot {
            Bot::Random => bot::random(self, rng),
            Bot::Easy => bot::easy(self),
            Bot::Quick => bot::quick(self),
            Bot::Hard => bot::hard(self),
        }
    }

    fn candidates(&self, rng: &mut SeededRng) -> Vec<Command> {
        bot::candidates(self, rng)
    }

    fn routine(&self) -> Option<Routine> {
        match self.agenda.first()? {
            Step::Split(..) | Step::Deploy(_) => Some(Routine::Deployment),
            Step::Adjust(_) if self.turn == 0 => Some(Routine::Deployment),
            Step::Begin | Step::Blank(_) | Step::Adjust(_) => Some(Routine::Confirmation),
            _ => None,
        }
    }
}
