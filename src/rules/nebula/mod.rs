//! Nebula, a gridless skirmish game by Cast and Play.
//!
//! `docs/nebula.md` has the rules and our rulings.

mod abilities;
mod actions;
mod agenda;
mod area;
mod attack;
mod bot;
mod briefing;
mod card;
mod card_faults;
mod cards;
mod deployment;
mod dice;
mod effect;
mod effect_faults;
mod event;
mod faces;
mod facing;
mod falls;
mod field;
mod format_1;
mod furnishing;
mod house_rules;
mod likeness;
mod mines;
mod miniatures;
mod mission;
mod moving;
mod name;
mod objectives;
mod options;
mod order;
mod paths;
mod piece;
mod plan;
mod pushing;
mod reactions;
mod referee;
mod review;
mod rolling;
mod room;
mod round;
mod rule_set;
mod selection;
mod show;
mod sides;
mod state;
mod summary;
mod summoning;
mod table;
mod teleporting;
mod uses;
mod validate;

pub use agenda::Ask;
pub use area::Area;
pub use card::{Ability, Card, Period, Power, PowerDetails, Token, Weapon};
pub use dice::{attack_odds, attack_odds_with};
pub use effect::{
    Action, Bonus, Circumstance, Duration, Effect, Provocation, Rolls, Stat, When, Whom,
};
pub use event::Event;
pub use faces::Faces;
pub use house_rules::HouseRules;
pub use mines::{Blast, MineKind, SMOKE_DIAMETER};
pub use name::{Name, Only};
pub use options::Options;
pub use piece::{Piece, Role, TokenSlot};
pub use round::Ending;
pub use state::{Battle, Phase, Setup};

use std::sync::Arc;

use crate::content::{Map, Migration, MigrationError};
use crate::engine::{
    Aim, AimAt, Alliances, Awaiting, Bot, Bots, Command, DecidesSight, FollowsAgenda, PieceId,
    Player, Presentation, Preview, Question, RefereeOptions, Refusal, Report, Revision, Rules,
    Secrets, SeededRng, Summary, Tactics, View, Viewer, search,
};
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

pub const NAME: &str = "nebula";

pub type GameLibrary = crate::library::GameLibrary<Battle>;
pub type Squad = crate::library::Squad<Card>;

impl Rules for Battle {
    const NAME: &'static str = NAME;

    type Plan = plan::Plan;

    type Event = Event;

    fn player_count(&self) -> usize {
        self.setup.players.len()
    }

    fn alliances(&self) -> Alliances {
        self.setup.alliances()
    }

    fn restart(&self) -> Self {
        Self::new(self.setup.clone())
    }

    fn restart_swapped(&self) -> Self {
        let mut setup = Setup::clone(&self.setup);
        setup.squads.rotate_right(1);
        if let Some(zones) = &mut setup.zones {
            zones.rotate_right(1);
        }
        Self::new(setup.into())
    }

    fn validate(&self) -> Result<(), String> {
        validate::battle(self)
    }

    fn migrate(migration: &mut Migration) -> Result<(), MigrationError> {
        match migration.old_format() {
            1 => format_1::migrate(migration),
            _ => Ok(()),
        }
    }

    fn set_revision(&mut self, revision: Revision) {
        self.revision = revision;
        self.narrow_open_tie();
    }

    fn map_mut(&mut self) -> Option<&mut Arc<Map>> {
        Some(&mut Arc::make_mut(&mut self.setup).map)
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
        self.pieces()
            .any(|(_, piece)| matches!(piece.token, TokenSlot::FaceDown(_)))
    }

    fn known_to(&self, viewer: Viewer) -> Self {
        let mut known = self.clone();
        for piece in &mut known.pieces {
            if piece.owner().map(Viewer::Player) == Some(viewer) {
                continue;
            }
            piece.previous_token = None;
            if let TokenSlot::FaceDown(_) = piece.token {
                piece.token = TokenSlot::Unknown;
            }
        }
        known
    }

    fn validate_known(&self) -> Result<(), String> {
        let mut guessed = self.clone();
        for piece in &mut guessed.pieces {
            if piece.token == TokenSlot::Unknown {
                piece.token = TokenSlot::FaceDown(0);
            }
        }
        guessed.validate()
    }

    fn asking_first(&self, player: Player) -> Option<Self> {
        let agenda::Ask::Tokens(asked) = self.asking else {
            return None;
        };
        let mut battle = self.clone();
        battle.agenda.put_first(agenda::Step::Tokens(asked));
        let is_due = battle.agenda.bring_forward(&agenda::Step::Tokens(player));
        battle.agenda.take_first();
        battle.asking = agenda::Ask::Tokens(player);
        let has_a_choice = self.is_standing(player) && self.has_a_choice_of_tokens(player);
        (is_due && has_a_choice).then_some(battle)
    }

    fn reveals(event: &Event) -> bool {
        matches!(event, Event::Revealed { .. })
    }
}

impl Presentation for Battle {
    fn view(&self, unit: LengthUnit) -> View {
        show::view(self, unit)
    }

    fn question(&self, unit: LengthUnit, suggestion: Option<Command>) -> Option<Question> {
        show::question(self, unit, suggestion)
    }

    fn preview(&self, plan: &plan::Plan, unit: LengthUnit) -> Preview {
        show::preview(self, plan, unit)
    }

    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>> {
        show::aim(self, at)
    }

    fn report(&self, event: &Event, unit: LengthUnit) -> Report {
        show::report(self, event, unit)
    }

    fn name_of(&self, piece: PieceId) -> String {
        show::name(self, piece)
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        RefereeOptions::of(self, piece)
    }

    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
        between
            .and_then(|pieces| show::effect_between(self, verdict, pieces))
            .unwrap_or_else(|| table::Sight(self.house()).effect(verdict).into())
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
            Bot::Easy => bot::easy(self, rng),
            Bot::Quick => bot::quick(self, rng),
            Bot::Hard => search(self, rng),
        }
    }

    fn candidates(&self, rng: &mut SeededRng) -> Vec<Command> {
        bot::candidates(self, rng)
    }
}
