//! What the `hard` bot's search is told about Nebula.

use super::moves::best_moves;
use super::pull::Pull;
use super::quick::quick;
use super::tokens::token;
use super::worth::{attack_worth, points};
use crate::engine::{Awaiting, Command, PieceId, Player, SeededRng, Tactics};
use crate::rules::nebula::{Ask, Battle, Phase, TokenSlot, show};

const MOST_MOVES: usize = 7;
const MOST_CANDIDATES: usize = 16;

pub fn candidates(battle: &Battle, rng: &mut SeededRng) -> Vec<Command> {
    let mut commands = vec![quick(battle, rng)];
    let others: Vec<Command> = match (&battle.asking, &commands[0]) {
        (Ask::Tokens(_), Command::Fill(usual)) => {
            // Each variation changes the token of one unit.
            let mut variations = Vec::new();
            for (row, &(unit, _)) in usual.iter().enumerate() {
                for token in battle[unit].tokens_left() {
                    let mut rows = usual.clone();
                    rows[row] = (unit, token);
                    variations.push(Command::Fill(rows));
                }
            }
            variations
        }
        (Ask::Activate { among, .. }, _) if battle.phase == Phase::Action => {
            among.iter().copied().map(Command::piece).collect()
        }
        (&Ask::Move { unit, budget }, _) => best_moves(battle, unit, budget, MOST_MOVES)
            .into_iter()
            .chain([Command::Pass])
            .collect(),
        (&Ask::Target { unit, action }, _) => battle
            .affected(unit, action)
            .into_iter()
            .map(Command::piece)
            .collect(),
        (&Ask::Attack { unit, .. }, _) => {
            let mut attacks: Vec<_> = battle
                .attacks(unit)
                .map(|attack| (attack_worth(battle, &attack), attack.command()))
                .collect();
            attacks.sort_by(|(a, _), (b, _)| b.total_cmp(a));
            attacks
                .into_iter()
                .filter(|&(worth, _)| worth > 0.0)
                .take(4)
                .map(|(_, command)| command)
                .collect()
        }
        (Ask::Smoke { .. } | Ask::Mine { .. } | Ask::Teleport { .. } | Ask::React { .. }, _) => {
            vec![Command::Pass]
        }
        _ => Vec::new(),
    };
    for command in others {
        if commands.len() < MOST_CANDIDATES
            && !commands.contains(&command)
            && battle.plan(&command).is_ok()
        {
            commands.push(command);
        }
    }
    commands
}

impl Tactics for Battle {
    /// About a second of one core.
    const MOST_WORK: u64 = 30_000;

    fn guess_secrets(&mut self, rng: &mut SeededRng) {
        let hidden: Vec<PieceId> = self
            .pieces()
            .filter(|(_, piece)| piece.token == TokenSlot::Unknown)
            .map(|(id, _)| id)
            .collect();
        for unit in hidden {
            self[unit].token = TokenSlot::FaceDown(token(self, unit, rng));
        }
    }

    /// A playout stops at the end of the round, or of the next one if someone is then one End Phase
    /// from winning.
    fn is_settled(&self, start: &Self) -> bool {
        self.round > start.round.saturating_add(self.streak.is_some().into())
    }

    /// What counts is the lead over the best placed of the other sides.
    fn prospects(&self, player: Player) -> f64 {
        let own = Position::of(self, player);
        let rivals = self
            .standing_sides()
            .filter(|&side| side != self.captain(player));
        let leads = rivals.map(|rival| own.lead_over(&Position::of(self, rival)));
        0.5 + 0.5 * leads.fold(f64::INFINITY, f64::min).tanh()
    }

    fn occasion(&self) -> u32 {
        let number = |PieceId(index): PieceId| index;
        let (kind, who) = match (&self.asking, self.awaited()) {
            (Ask::HitDice(attack), _) => (0, number(attack.attacker)),
            (Ask::Saves { attack, .. }, _) => (1, number(attack.attacker)),
            (Ask::Tokens(player), _) => (2, *player as u16),
            (_, Awaiting::Roll(_)) => (3, 0),
            _ => (4, show::subject(self).map_or(0, number)),
        };
        u32::from_le_bytes([self.round as u8, self.phase as u8, kind, who as u8])
    }

    fn effort(&self) -> u64 {
        match self.asking {
            Ask::Move { budget, .. } => 10 + budget.as_inches().min(20.0).powi(2) as u64 / 2,
            Ask::Tokens(player) => 3 * self.units(player).count() as u64,
            Ask::Deploy { .. } | Ask::Mine { .. } => 10,
            Ask::HitDice(_) | Ask::Saves { .. } => 1,
            _ => 2,
        }
    }
}

/// How a battle stands for one side.
struct Position {
    strength: f64,
    lateness: f64,
    /// 1 if it is one End Phase from winning by the objective, and otherwise 0.
    streak: f64,
    /// Its score, as a multiple of what the mission's dearest goal gives.
    score: f64,
}

impl Position {
    fn of(battle: &Battle, player: Player) -> Self {
        let dearest = battle.goals().iter().map(|goal| goal.points).max();
        Self {
            strength: strength(battle, player),
            lateness: lateness(battle, player),
            streak: f64::from(battle.streak == Some(battle.captain(player))),
            score: f64::from(battle.score(player)) / f64::from(dearest.unwrap_or(1)),
        }
    }

    fn lead_over(&self, rival: &Self) -> f64 {
        let share = (self.strength - rival.strength) / (self.strength + rival.strength).max(1.0);
        2.6 * share
            + 0.06 * (rival.lateness - self.lateness)
            + 0.45 * (self.streak - rival.streak)
            + 0.4 * (self.score - rival.score)
    }
}

/// The points that a side has on the table. A wounded unit still attacks at full force, so it keeps
/// some of its points.
fn strength(battle: &Battle, player: Player) -> f64 {
    let own = battle
        .on_table()
        .filter(|(_, piece, _)| battle.is_friend(player, piece));
    let health = |left: u8, all: u8| 0.35 + 0.65 * f64::from(left) / f64::from(all);
    own.map(|(_, piece, _)| points(piece) * health(piece.hit_points_left(), piece.card.hit_points))
        .sum()
}

/// How many inches a side is from where it is going: its nearest units count most.
fn lateness(battle: &Battle, player: Player) -> f64 {
    let left = battle
        .side_units(player)
        .map(|(unit, piece, model)| Pull::on(battle, unit, model, piece.gait()).left());
    let mut left: Vec<f64> = left.collect();
    left.sort_by(f64::total_cmp);
    let weights = || std::iter::successors(Some(1.0), |weight| Some(weight * 0.7)).take(left.len());
    left.iter()
        .zip(weights())
        .map(|(left, weight)| left * weight)
        .sum::<f64>()
        / weights().sum::<f64>().max(1.0)
}
