//! The table, the squads and the order of play.

use super::{rules_text, sheet, standing, words};
use crate::engine::{
    GameParts, GameStatus, Judge, OrderEntry, Outcome, PerPlayer, PieceId, PieceView, Progress,
    Ring, RingUse, Sign, SmokeView, Stride, Term, TokenView, View, ZoneView,
};
use crate::geometry::{Length, LengthUnit};
use crate::rules::nebula::table::Sight;
use crate::rules::nebula::{
    Ask, Battle, Card, Effect, HouseRules, Phase, Piece, Role, Rolls, SMOKE_DIAMETER, Stat,
    TokenSlot, When, Whom,
};

const PHASES: [(Phase, &str, &str); 4] = [
    (
        Phase::Assignment,
        "Assign",
        "Each player secretly gives each unit one action token.",
    ),
    (
        Phase::Action,
        "Action",
        "From the highest Initiative down, each unit reveals its token and performs it.",
    ),
    (
        Phase::Combat,
        "Combat",
        "From the lowest Initiative up, each unit may attack.",
    ),
    (
        Phase::End,
        "End",
        "End Phase abilities happen, the objective is checked, and smoke and effects clear.",
    ),
];

pub fn view(battle: &Battle, unit: LengthUnit) -> View {
    let setup = &battle.setup;
    // A turret that its player left in the box is no part of the battle.
    let present = |piece: &Piece| {
        piece.is_unit() || piece.at.is_some() || piece.destroyed() || battle.phase == Phase::Setup
    };
    let pieces = battle
        .pieces()
        .filter(|(_, piece)| present(piece))
        .map(|(id, piece)| {
            let mut view = piece_view(id, piece, battle.house(), unit);
            view.effects.extend(standing::roles(battle, id));
            view
        });
    let mission = standing::mission(battle, unit);
    let marks = standing::marks(battle, mission.as_ref(), unit);
    let status = GameStatus {
        players: setup.players.clone(),
        alliances: setup.alliances(),
        squads: setup.squads.map(|squad| squad.name.clone()),
        round: battle.round,
        stage: standing::stage(battle),
        phases: PHASES
            .iter()
            .map(|&(_, word, meaning)| Term::new(word, meaning))
            .collect(),
        phase: PHASES.iter().position(|&(phase, ..)| phase == battle.phase),
        standing: standing::standing(battle, unit),
        goal: standing::goal(battle),
        counters: PerPlayer::from_fn(setup.players.len(), |it| standing::counters(battle, it)),
        mission,
        outcome: match battle.asking {
            Ask::Over(ending) => Some(Outcome {
                winner: battle.winner(ending),
                reason: words::ending(battle, ending),
            }),
            _ => None,
        },
    };
    let parts = GameParts {
        order: order(battle),
        ..GameParts::default()
    };
    View {
        status,
        parts,
        overruled: battle.overruled.clone(),
        pieces: pieces.chain(marks).collect(),
        smoke: battle
            .smoke()
            .map(|at| SmokeView {
                at,
                diameter: SMOKE_DIAMETER,
            })
            .collect(),
        zones: zones(battle),
        spots: if let Ask::Turret(turret) = battle.asking {
            battle.free_turret_spots(turret)
        } else {
            Vec::new()
        },
        sight: Judge::new(Sight(battle.house())),
        ..View::of_table(
            setup.map.clone(),
            Vec::new(),
            Vec::new(),
            setup.options.sight,
        )
    }
}

/// The spawn zones show while the squads are set up, and those that a goal leads to throughout.
fn zones(battle: &Battle) -> Vec<ZoneView> {
    let mut bound_for = Vec::new();
    for player in battle.players() {
        let goals = battle.goals_of(player);
        for (_, goal) in goals.filter(|(_, goal)| goal.task.leads_to_a_zone()) {
            bound_for.extend(battle.zones_for(goal, player));
        }
    }
    let zones = ZoneView::all_of(&battle.setup.map).into_iter().enumerate();
    let zones = zones.map(|(index, zone)| ZoneView {
        owner: battle.zone_owner(index),
        is_goal: zone.is_goal || bound_for.contains(&index),
        ..zone
    });
    zones
        .filter(|zone| zone.is_goal || battle.phase == Phase::Setup)
        .collect()
}

fn piece_view(id: PieceId, piece: &Piece, house: HouseRules, unit: LengthUnit) -> PieceView {
    let ring = |distance, label: &str, purpose| Ring {
        distance,
        label: format!("{label} {}", unit.show(distance)),
        purpose,
    };
    let rings = match piece.role {
        Role::Mine(kind) => {
            let blast = kind
                .blast()
                .map(|blast| ring(blast.radius, "blast", RingUse::Aftermath));
            [ring(house.mine_trigger, "trigger", RingUse::Warning)]
                .into_iter()
                .chain(blast)
                .collect()
        }
        _ => piece
            .card
            .attacks
            .iter()
            .map(|weapon| (piece.range_with(weapon, house), weapon.name.as_str()))
            .chain(auras(&piece.card))
            .map(|(range, name)| ring(range, name, RingUse::Reference))
            .collect(),
    };
    let token = match piece.token {
        TokenSlot::Empty => None,
        TokenSlot::Unknown => Some(TokenView::FaceDown),
        TokenSlot::FaceDown(token) | TokenSlot::Revealed(token) => {
            let token = &piece.card.tokens[usize::from(token)];
            Some(TokenView::FaceUp(
                rules_text::token_icon(token),
                token.name.clone(),
            ))
        }
    };
    let lasting = |effect: Effect, how_long: String| {
        let term = rules_text::condition(effect, unit);
        Term::new(term.word, format!("{} {how_long}", term.meaning)).signed(sign(effect))
    };
    let conditions = piece
        .conditions
        .iter()
        .map(|condition| match condition.until {
            u16::MAX => lasting(
                condition.effect,
                "It lasts for the rest of the battle.".into(),
            ),
            round => lasting(
                condition.effect,
                format!("It lasts until the end of round {round}."),
            ),
        });
    let granted = piece.auras.iter().map(|&effect| {
        lasting(
            effect,
            "It comes from an ability, for as long as that applies.".into(),
        )
    });
    let mut effects: Vec<Term> = conditions.chain(granted).collect();
    effects.dedup();
    PieceView {
        id,
        name: piece.name(),
        badge: piece.number.map(|number| number.to_string()),
        band: None,
        counters: None,
        owner: piece.owner(),
        colours: piece.owner(),
        figure: piece.card.figure(),
        miniature: piece.card.miniature.clone(),
        mesh: piece.card.mesh.clone(),
        body: piece.card.body(),
        at: piece.at,
        facing: piece.turns().then_some(piece.facing),
        damage: piece.damage,
        hit_points: piece.card.hit_points,
        token,
        effects,
        rings,
        stride: stride(piece, house),
        range: piece
            .card
            .attacks
            .iter()
            .map(|weapon| piece.range_with(weapon, house))
            .max(),
        sheet: sheet::sheet(piece, house, unit),
    }
}

/// The range and the name of each aura on a card.
fn auras(card: &Card) -> impl Iterator<Item = (Length, &str)> {
    let abilities = card.abilities.iter();
    let always_on = abilities.filter(|ability| ability.when == When::Always);
    always_on.filter_map(|ability| {
        let ranges = ability.does.iter().filter_map(|action| action.to.range());
        Some((ranges.max()?, ability.name.as_str()))
    })
}

fn sign(effect: Effect) -> Sign {
    match effect {
        Effect::Stun => Sign::Stunned,
        Effect::Stuck => Sign::Stuck,
        Effect::Poison(_) => Sign::Poisoned,
        // Resilience is the least face that saves, so more of it is worse.
        Effect::Change(Stat::Resilience, 1..) => Sign::Weakened,
        Effect::Change(Stat::Resilience, _)
        | Effect::Change(Stat::Defense, 1..)
        | Effect::Reroll(Rolls::Saves)
        | Effect::RerollOn(Rolls::Saves, _) => Sign::Shielded,
        Effect::Change(_, ..=0) => Sign::Weakened,
        _ => Sign::Boosted,
    }
}

fn stride(piece: &Piece, house: HouseRules) -> Option<Stride> {
    let own = piece
        .card
        .tokens
        .iter()
        .flat_map(|token| &token.does)
        .filter(|action| action.to == Whom::Itself);
    let moves = own.filter_map(|action| match action.effect {
        Effect::Move(distance) => Some(distance),
        _ => None,
    });
    Some(Stride {
        gait: piece.gait(),
        descent: house.careful_descent(),
        distance: piece.stride(moves.max()?),
    })
}

/// The order of play. In the Combat Phase it runs from the lowest Initiative up, and at any other
/// time from the highest down, as the Action Phase does.
fn order(battle: &Battle) -> Vec<OrderEntry> {
    let combat = battle.phase == Phase::Combat;
    let acting = super::question::subject(battle);
    let pieces = battle
        .on_table()
        .filter(|(_, piece, _)| piece.is_unit() || combat && piece.owner().is_some());
    let mut order: Vec<OrderEntry> = pieces
        .map(|(id, piece, _)| {
            let progress = if acting == Some(id) {
                Progress::Acting
            } else if piece.waiting || !matches!(battle.phase, Phase::Action | Phase::Combat) {
                Progress::Waiting
            } else {
                Progress::Done
            };
            OrderEntry {
                piece: id,
                rank: piece.initiative(),
                progress,
            }
        })
        .collect();
    let rank = |entry: &OrderEntry| {
        if combat {
            entry.rank
        } else {
            u8::MAX - entry.rank
        }
    };
    order.sort_by_key(|entry| {
        (
            rank(entry),
            entry.progress,
            u8::MAX - battle[entry.piece].damage,
        )
    });
    order
}
