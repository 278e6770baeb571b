//! Timeline, a hex game of giant machines in which time is the currency. `docs/timeline.md` has the rules.

mod agenda;
mod attack;
mod bot;
mod card;
mod design;
mod edition;
mod effects;
mod event;
mod form;
mod moving;
mod order;
mod plan;
mod referee;
mod scenario;
mod show;
mod sight;
mod spreadsheet;
mod state;
mod summary;
mod validate;

pub use card::{Card, Effect, Machine, Primary, Status, Tactic, Upgrade};
pub use event::Event;
pub use plan::Action;
pub use state::{Battle, Place, Token, TokenKind, Unit};

use crate::engine::{
    Aim, AimAt, Awaiting, Bot, Chance, Command, Kit, PieceId, Player, Preview, Question, Refusal, Report, Rules,
    Summary, View, Viewer, search,
};
use crate::geometry;

pub const NAME: &str = "timeline";

pub type Book = super::common::Book<Battle>;
type Squad = super::common::Squad<Card>;

impl Rules for Battle {
    const NAME: &'static str = NAME;
    type Plan = plan::Plan;
    type Event = Event;

    fn restart(&self) -> Self {
        Self::new(self.map.clone(), self.players(), self.squads())
    }

    fn restart_swapped(&self) -> Self {
        let [one, two] = self.squads();
        Self::new(self.map.clone(), self.players(), [two, one])
    }

    fn validate(&self) -> Result<(), String> {
        validate::battle(self)
    }

    fn awaiting(&self) -> Awaiting {
        self.awaited()
    }

    fn round(&self) -> u16 {
        self.phase.into()
    }

    fn is_chance(&self) -> bool {
        matches!(self.agenda.front(), Some(agenda::Step::Chance(..)))
    }

    fn reshuffle(&mut self, player: Player, chance: &mut Chance) {
        self.sides[player].reshuffle(chance);
    }

    fn check(&self, command: &Command) -> Result<plan::Plan, Refusal> {
        self.plan(command)
    }

    fn apply(&mut self, plan: plan::Plan) -> Vec<Event> {
        self.carry_out(plan);
        self.run_agenda();
        std::mem::take(&mut self.events)
    }

    fn known_to(&self, viewer: Viewer) -> Self {
        let mut known = self.clone();
        let others = Player::BOTH.into_iter().filter(|&player| Viewer::Player(player) != viewer);
        others.for_each(|player| known.sides[player].hide_cards());
        known
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Played { .. })
    }

    fn view(&self, _: geometry::Unit) -> View {
        show::view(self)
    }

    fn question(&self, _: geometry::Unit, suggestion: Option<Command>) -> Option<Question> {
        show::question(self, suggestion)
    }

    fn preview(&self, plan: &plan::Plan, _: geometry::Unit) -> Preview {
        show::preview(self, plan)
    }

    fn aim(&self, _: &AimAt) -> Option<Box<dyn Aim>> {
        show::aim(self)
    }

    fn report(&self, event: &Event, _: geometry::Unit) -> Report {
        show::report(self, event)
    }

    fn name_of(&self, piece: PieceId) -> String {
        self.name(piece)
    }

    fn kit(&self, piece: Option<PieceId>) -> Kit {
        self.referee_kit(piece)
    }

    fn advise(&self, bot: Bot, chance: &mut Chance) -> Command {
        match bot {
            Bot::Random => bot::random(self, chance),
            Bot::Quick => bot::quick(self),
            Bot::Hard => search(self, chance),
        }
    }

    fn candidates(&self, _: &mut Chance) -> Vec<Command> {
        bot::candidates(self)
    }

    fn reason(&self, plan: &plan::Plan, _: geometry::Unit) -> String {
        show::reason(self, plan)
    }

    fn summary<'a>(&self, events: impl Iterator<Item = &'a Event>) -> Summary {
        summary::of(self, events)
    }
}
