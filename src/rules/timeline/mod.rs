//! Timeline, a hex game of giant machines in which time is the currency. `docs/timeline.md` has the
//! rules.

mod agenda;
mod attack;
mod bot;
mod briefing;
mod card;
mod cards;
mod effects;
mod event;
mod fairness;
mod form;
mod furnishing;
mod moving;
mod options;
mod order;
mod plan;
mod referee;
mod rule_set;
mod scenario;
mod selection;
mod show;
mod sight;
mod spreadsheet;
mod state;
mod summary;
mod uses;
mod validate;

pub use card::{Card, Effect, Machine, Primary, Status, Tactic, Upgrade};
pub use event::Event;
pub use selection::Action;
pub use state::{Battle, Place, Token, TokenKind, Unit};

use std::sync::Arc;

use crate::content::Map;
use crate::engine::{
    Aim, AimAt, Awaiting, Bot, Bots, Command, FollowsAgenda, PieceId, Player, Presentation,
    Preview, Question, RefereeOptions, Refusal, Report, Rules, Secrets, SeededRng, Summary,
    Tactics, View, Viewer, search,
};
use crate::geometry::LengthUnit;

pub const NAME: &str = "timeline";

pub type GameLibrary = crate::library::GameLibrary<Battle>;
type Squad = crate::library::Squad<Card>;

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

    fn map_mut(&mut self) -> Option<&mut Arc<Map>> {
        Some(&mut self.map)
    }

    fn awaiting(&self) -> Awaiting {
        self.awaited()
    }

    fn round(&self) -> u16 {
        self.phase.into()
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
    fn offers_interrupt(&self) -> bool {
        matches!(self.agenda.first(), Some(agenda::Step::Chance(..)))
    }

    fn reshuffle(&mut self, player: Player, rng: &mut SeededRng) {
        self.sides[player].reshuffle(rng);
    }

    fn known_to(&self, viewer: Viewer) -> Self {
        let mut known = self.clone();
        let others = Player::BOTH
            .into_iter()
            .filter(|&player| Viewer::Player(player) != viewer);
        for player in others {
            known.sides[player].hide_cards();
        }
        known
    }

    fn validate_known(&self) -> Result<(), String> {
        validate::known_battle(self)
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Played { .. })
    }
}

impl Presentation for Battle {
    const ROUND: &'static str = "Phase";

    fn view(&self, _: LengthUnit) -> View {
        show::view(self)
    }

    fn question(&self, _: LengthUnit, suggestion: Option<Command>) -> Option<Question> {
        show::question(self, suggestion)
    }

    fn preview(&self, plan: &plan::Plan, _: LengthUnit) -> Preview {
        show::preview(self, plan)
    }

    fn aim(&self, _: &AimAt) -> Option<Box<dyn Aim>> {
        show::aim(self)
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
        // The search's valuation is too sure of itself. The root of its odds is nearer the truth.
        let [own, other] = [player, player.other()].map(|side| self.prospects(side).sqrt());
        Some(own / (own + other))
    }

    fn advise(&self, bot: Bot, rng: &mut SeededRng) -> Command {
        match bot {
            Bot::Random => bot::random(self, rng),
            Bot::Easy => bot::easy(self),
            Bot::Quick => bot::quick(self),
            Bot::Hard => search(self, rng),
        }
    }

    fn candidates(&self, _: &mut SeededRng) -> Vec<Command> {
        bot::candidates(self)
    }
}
