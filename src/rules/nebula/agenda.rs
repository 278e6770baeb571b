//! What a battle is asking, and the work that waits on the answer.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::moving::Walk;
use super::{Action, Battle, Duration, Effect, Ending, MineKind, Name, Phase, Power};
use crate::content::is_default;
use crate::engine::{Agenda, Awaiting, FollowsAgenda, PieceId, Player, Roll};
use crate::geometry::Length;

/// The question that a battle stands at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Ask {
    MineKind {
        spot: u16,
    },
    DeploymentRollOff,
    WhoPlacesFirst(Player),
    Side {
        player: Player,
        first: Player,
        /// The zones that have been picked so far, each with its player.
        #[serde(default, skip_serializing_if = "is_default")]
        taken: Vec<(Player, u8)>,
    },
    Deploy {
        player: Player,
        first: Player,
    },
    Turret(PieceId),
    Tokens(Player),
    TieRollOff {
        initiative: u8,
    },
    Activate {
        player: Player,
        among: Vec<PieceId>,
    },
    Move {
        unit: PieceId,
        budget: Length,
    },
    Target {
        unit: PieceId,
        action: Action,
    },
    Smoke {
        unit: PieceId,
        range: Length,
    },
    Mine {
        unit: PieceId,
        kind: MineKind,
        range: Length,
    },
    Teleport {
        unit: PieceId,
        range: Length,
    },
    Summon {
        unit: PieceId,
        card: Name,
        range: Length,
    },
    /// The players carry out a power's text.
    ByHand {
        unit: PieceId,
        power: Power,
    },
    /// `left` counts this attack.
    Attack {
        unit: PieceId,
        left: u8,
    },
    Strike {
        striker: PieceId,
        mover: PieceId,
    },
    /// Whether a unit attacks a foe out of turn.
    React {
        unit: PieceId,
        foe: PieceId,
    },
    HitDice(Attack),
    Saves {
        attack: Attack,
        hits: u8,
    },
    Fall {
        unit: PieceId,
        height: Length,
    },
    Over(Ending),
}

/// A piece of pending work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    Ask(Ask),
    RollForMine(u16),
    Deploy {
        player: Player,
        first: Player,
    },
    Turret(Player),
    Begin(Phase),
    Tokens(Player),
    NextActivation,
    RemoveToken(PieceId),
    Reveal(PieceId),
    Fight(PieceId),
    Ability {
        unit: PieceId,
        ability: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        foe: Option<PieceId>,
    },
    Remind {
        unit: PieceId,
        power: Power,
    },
    Poison(PieceId),
    Act {
        unit: PieceId,
        action: Action,
    },
    Affect {
        source: PieceId,
        target: PieceId,
        effect: Effect,
        #[serde(default, skip_serializing_if = "is_default")]
        lasts: Duration,
    },
    Attack {
        unit: PieceId,
        left: u8,
    },
    Strike {
        striker: PieceId,
        mover: PieceId,
    },
    React {
        unit: PieceId,
        foe: PieceId,
    },
    /// The roll against a piece that a weapon's area has caught.
    Catch(Attack),
    Walk(Walk),
    CloseRound,
}

impl Step {
    pub(super) fn affect(source: PieceId, target: PieceId, action: Action) -> Self {
        Self::Affect {
            source,
            target,
            effect: action.effect,
            lasts: action.lasts,
        }
    }
}

impl FollowsAgenda for Battle {
    type Step = Step;

    fn agenda_mut(&mut self) -> &mut Agenda<Step> {
        &mut self.agenda
    }

    fn next_step(&mut self) -> Option<Step> {
        // A wipe-out counts "as soon as the current effect has resolved", and each step is one
        // whole effect.
        self.score_losses();
        self.count_survivors();
        self.refresh_auras();
        // Every round ends by running out of steps.
        let step = self.agenda.take_first();
        Some(step.unwrap_or(Step::Begin(Phase::Assignment)))
    }

    fn asks(&self, step: &Step) -> bool {
        matches!(step, Step::Ask(_))
    }

    fn run(&mut self, step: Step) {
        match step {
            Step::Ask(_) => self.pose(step),
            Step::RollForMine(spot) => self.roll_for_mine(spot),
            Step::Deploy { player, first } => self.offer_deployment(player, first),
            Step::Turret(player) => self.offer_turret(player),
            Step::Begin(phase) => self.begin(phase),
            Step::Tokens(player) => self.offer_tokens(player),
            Step::NextActivation => self.next_activation(),
            Step::RemoveToken(unit) => self.remove_token(unit),
            Step::Reveal(unit) => self.reveal_token(unit),
            Step::Fight(unit) => self.fight(unit),
            Step::Ability { unit, ability, foe } => self.use_ability(unit, ability, foe),
            Step::Remind { unit, power } => self.remind(unit, power),
            Step::Poison(unit) => self.suffer_poison(unit),
            Step::Act { unit, action } => self.act(unit, action),
            Step::Affect {
                source,
                target,
                effect,
                lasts,
            } => self.affect(source, target, effect, lasts),
            Step::Attack { unit, left } => self.offer_attack(unit, left),
            Step::Strike { striker, mover } => self.offer_strike(striker, mover),
            Step::React { unit, foe } => self.offer_reaction(unit, foe),
            Step::Catch(attack) => self.catch(attack),
            Step::Walk(walk) => self.walk(walk),
            Step::CloseRound => self.close_round(),
        }
    }

    /// The open question is kept apart from the agenda.
    fn pose(&mut self, step: Step) {
        if let Step::Ask(ask) = step {
            self.asking = ask;
        }
    }
}

impl Battle {
    pub(super) fn awaited(&self) -> Awaiting {
        match &self.asking {
            Ask::MineKind { .. } | Ask::Fall { .. } => Awaiting::Roll(Roll::d6(1)),
            Ask::DeploymentRollOff | Ask::TieRollOff { .. } => {
                Awaiting::Roll(Roll::d6(self.rolling_off().len() as u8))
            }
            Ask::HitDice(attack) => Awaiting::Roll(Roll::d6(attack.dice)),
            Ask::Saves { hits, .. } => Awaiting::Roll(Roll::d6(*hits)),
            Ask::WhoPlacesFirst(player)
            | Ask::Side { player, .. }
            | Ask::Deploy { player, .. }
            | Ask::Tokens(player)
            | Ask::Activate { player, .. } => Awaiting::Decision(*player),
            Ask::Turret(unit)
            | Ask::Move { unit, .. }
            | Ask::Target { unit, .. }
            | Ask::Smoke { unit, .. }
            | Ask::Mine { unit, .. }
            | Ask::Teleport { unit, .. }
            | Ask::Summon { unit, .. }
            | Ask::React { unit, .. }
            | Ask::ByHand { unit, .. }
            | Ask::Attack { unit, .. }
            | Ask::Strike { striker: unit, .. } => Awaiting::Decision(self.player_of(*unit)),
            Ask::Over(ending) => Awaiting::Nothing {
                winner: self.winner(*ending),
            },
        }
    }

    pub(super) fn ask(&mut self, ask: Ask) {
        self.agenda.put_first(Step::Ask(ask));
    }
}
