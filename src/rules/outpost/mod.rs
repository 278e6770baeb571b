//! Outpost, a game of building a base and then fighting over it. `docs/outpost.md` has the rules.

mod agenda;
mod attack;
mod bot;
mod briefing;
mod card;
mod cards;
mod economy;
mod event;
mod form;
mod furnishing;
mod ground;
mod layout;
mod moving;
mod options;
mod placing;
mod plan;
mod protocol;
mod referee;
mod rout;
mod rule_set;
mod selection;
mod show;
mod sight;
mod spreadsheet;
mod state;
mod summary;
mod uses;
mod validate;

pub use agenda::Step;
pub use card::{Card, Kind, Stock};
pub use event::Event;
pub use ground::Land;
pub use protocol::Protocol;
pub use selection::Deed;
pub use state::{Asset, Battle, Status};

use std::sync::Arc;

use crate::content::Map;
use crate::engine::{
    Aim, AimAt, Awaiting, Bot, Bots, Command, FollowsAgenda, Judge, PieceId, Player, Presentation,
    Preview, Question, RefereeOptions, Refusal, Report, Revision, Rules, Secrets, SeededRng,
    Summary, Tactics, View, Viewer,
};
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

pub const NAME: &str = "outpost";

pub type GameLibrary = crate::library::GameLibrary<Battle>;
type List = crate::library::Squad<Card>;

impl Rules for Battle {
    const NAME: &'static str = NAME;

    type Plan = plan::Plan;

    type Event = Event;

    fn restart(&self) -> Self {
        self.anew(self.lists())
    }

    fn restart_swapped(&self) -> Self {
        let [one, two] = self.lists();
        self.anew([two, one])
    }

    fn validate(&self) -> Result<(), String> {
        validate::battle(self)
    }

    fn map_mut(&mut self) -> Option<&mut Arc<Map>> {
        Some(&mut self.map)
    }

    fn set_revision(&mut self, revision: Revision) {
        self.revision = revision;
    }

    fn awaiting(&self) -> Awaiting {
        self.awaited()
    }

    fn round(&self) -> u16 {
        self.round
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
    fn holds_secrets(&self) -> bool {
        self.sides.iter().any(|side| side.protocol.is_some())
    }

    fn known_to(&self, viewer: Viewer) -> Self {
        let mut known = self.clone();
        let others = Player::BOTH
            .into_iter()
            .filter(|&player| Viewer::Player(player) != viewer);
        for player in others {
            known.sides[player].protocol = None;
        }
        known
    }

    fn asking_first(&self, player: Player) -> Option<Self> {
        let mut agenda = self.agenda.clone();
        let is_due = agenda.bring_forward(&Step::Protocol(player));
        is_due.then(|| Self {
            agenda,
            ..self.clone()
        })
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Revealed(..))
    }
}

impl Presentation for Battle {
    fn view(&self, unit: LengthUnit) -> View {
        View {
            sight: Judge::new(sight::Sight {
                types: self.types.clone(),
            }),
            ..show::view(self, unit)
        }
    }

    fn question(&self, unit: LengthUnit, suggestion: Option<Command>) -> Option<Question> {
        show::question(self, unit, suggestion)
    }

    fn preview(&self, plan: &plan::Plan, unit: LengthUnit) -> Preview {
        show::preview(self, plan, unit)
    }

    fn aim(&self, _: &AimAt) -> Option<Box<dyn Aim>> {
        show::aim(self)
    }

    fn report(&self, event: &Event, unit: LengthUnit) -> Report {
        show::report(self, event, unit)
    }

    fn name_of(&self, piece: PieceId) -> String {
        self.name(piece)
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        RefereeOptions::of(self, piece)
    }

    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
        show::effect_of_sight(self, verdict, between)
            .unwrap_or_else(|| sight::effect(verdict).into())
    }

    fn reason(&self, plan: &plan::Plan, unit: LengthUnit) -> String {
        show::reason(self, plan, unit)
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
            Bot::Quick => bot::quick(self, rng),
            Bot::Hard => bot::hard(self, rng),
        }
    }

    fn candidates(&self, rng: &mut SeededRng) -> Vec<Command> {
        bot::candidates(self, rng)
    }
}
