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
        (Ask::Smoke { .. } | Ask::Mine { .. }, _) => vec![Command::Pass],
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

    fn prospects(&self, player: Player) -> f64 {
        let strength = Player::BOTH.map(|side| strength(self, side));
        let lateness = Player::BOTH.map(|side| lateness(self, side));
        let enemy = player.other();
        let share =
            (strength[player] - strength[enemy]) / (strength[player] + strength[enemy]).max(1.0);
        let streak = match self.streak {
            Some(holder) if holder == player => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        };
        let lead = 2.6 * share + 0.06 * (lateness[enemy] - lateness[player]) + 0.45 * streak;
        0.5 + 0.5 * lead.tanh()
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

/// The points that a side has on the table. A wounded unit still attacks at full force, so it keeps
/// some of its points.
fn strength(battle: &Battle, player: Player) -> f64 {
    let own = battle
        .on_table()
        .filter(|(_, piece, _)| piece.owner() == Some(player));
    let health = |left: u8, all: u8| 0.35 + 0.65 * f64::from(left) / f64::from(all);
    own.map(|(_, piece, _)| points(piece) * health(piece.hit_points_left(), piece.card.hit_points))
        .sum()
}

/// How many inches a side is from the objective: its nearest units count most.
fn lateness(battle: &Battle, player: Player) -> f64 {
    let left = battle
        .units(player)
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
