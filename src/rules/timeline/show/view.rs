//! All that a viewer may know of a battle.

use super::{sheet, words};
use crate::engine::{
    Clock, Counter, GameParts, GameStatus, Hand, HexMark, Judge, Outcome, PieceId, PieceView,
    Player, Sign, Term, View, counted,
};
use crate::geometry::Point;
use crate::geometry::sight::SightSettings;
use crate::rules::timeline::agenda::{Ending, Step};
use crate::rules::timeline::order::{LAST_SPACE, PHASES};
use crate::rules::timeline::scenario::{MARKS, token_of};
use crate::rules::timeline::sight::Sight;
use crate::rules::timeline::{Battle, Place, Token, Unit, Upgrade};

pub fn view(battle: &Battle) -> View {
    let units = battle.units().map(|(id, own)| unit(battle, id, own));
    let pieces = units
        .chain(
            battle
                .tokens()
                .filter_map(|(id, own)| token(battle, id, own)),
        )
        .collect();
    let [one, two] = &battle.sides;
    let ending = ending(battle);
    let score = format!("{} {} : {} {}", one.player, one.vp, two.vp, two.player);
    let leader = Player::BOTH
        .into_iter()
        .find(|&player| battle.sides[player].vp > battle.sides[player.other()].vp);
    let status = GameStatus {
        players: battle.players().into(),
        squads: battle
            .sides
            .each_ref()
            .map(|side| side.squad.to_string())
            .into(),
        round: battle.phase.into(),
        stage: if battle.phase == 0 {
            "Setting up".into()
        } else {
            format!("Phase {} of {}", battle.phase, PHASES.len())
        },
        goal: "Most VP after Phase 2 wins".into(),
        standing: (
            Term::new(
                score,
                "Victory points (VP) come from defeating enemies, rescuing Garrisons, and holding \
                 objectives at the end of a Phase. A tie goes to whoever acted last.",
            ),
            leader,
        ),
        counters: Player::BOTH.map(|player| counters(battle, player)).into(),
        outcome: ending.map(|ending| Outcome {
            winner: Some(ending.winner),
            reason: outcome(battle, ending),
        }),
        ..GameStatus::default()
    };
    let parts = GameParts {
        clock: Some(clock(battle)),
        hands: Some(Player::BOTH.map(|player| hand(battle, player))),
        ..GameParts::default()
    };
    View {
        status,
        parts,
        sight: Judge::new(Sight),
        ..View::of_table(
            battle.map.clone(),
            pieces,
            Vec::new(),
            SightSettings::default(),
        )
    }
}

pub(super) fn ending(battle: &Battle) -> Option<Ending> {
    if let Some(&Step::Over(ending)) = battle.agenda.first() {
        Some(ending)
    } else {
        None
    }
}

pub(super) fn outcome(battle: &Battle, Ending { winner, conceded }: Ending) -> String {
    let [winner, loser] = [winner, winner.other()].map(|player| &battle.sides[player]);
    match winner.vp == loser.vp {
        _ if conceded => format!("{} has conceded.", loser.player),
        true => format!(
            "Both have {} VP, and {} acted last.",
            winner.vp, winner.player
        ),
        false => format!(
            "{} has {} VP against {}.",
            winner.player, winner.vp, loser.vp
        ),
    }
}

/// The Timeline as it is shown. Until the active unit has paid, it is left out of who is next.
pub(super) fn clock(battle: &Battle) -> Clock {
    let owing = battle
        .turn
        .as_ref()
        .filter(|turn| !turn.paid)
        .map(|turn| turn.unit);
    let next = battle.first_of(
        battle
            .units()
            .map(|(id, _)| id)
            .filter(|&id| Some(id) != owing),
        battle.last,
    );
    let playing = battle.phase > 0 && ending(battle).is_none();
    Clock {
        parts: &PHASES,
        tokens: battle.stacks(),
        acting: battle.active().filter(|_| playing),
        next: next.filter(|&id| playing && battle[id].space <= LAST_SPACE),
    }
}

fn counters(battle: &Battle, player: Player) -> Vec<Counter> {
    let side = &battle.sides[player];
    let (held, vp) = battle.holdings(player);
    let [hand, pile] = [Place::Hand, Place::Pile].map(|place| side.slots(place).count() as u32);
    let played: Vec<&str> = side
        .slots(Place::Played)
        .filter_map(|slot| Some(&side.card(slot)?.name[..]))
        .collect();
    let played = if played.is_empty() {
        "nothing yet".into()
    } else {
        played.join(", ")
    };
    vec![
        Counter::new(format!("{} VP", side.vp), "Victory points so far."),
        Counter::new(
            format!("holds +{vp}"),
            format!(
                "{}, scoring {vp} VP at the end of a Phase.",
                counted(held, "objective", "objectives")
            ),
        )
        .worded(format!("+{vp} a Phase")),
        Counter::new(
            counted(hand, "card", "cards"),
            format!("Tactics cards in the hand, with {pile} in the pile. Played: {played}."),
        ),
    ]
}

fn hand(battle: &Battle, player: Player) -> Hand {
    let side = &battle.sides[player];
    let card = |slot| {
        let card = side.card(slot)?;
        card.tactic().map(|tactic| {
            Term::new(
                &card.name,
                format!("{}. {}", words::timing(tactic), words::tactic(tactic)),
            )
        })
    };
    Hand {
        held: side.slots(Place::Hand).count(),
        cards: side.slots(Place::Hand).filter_map(card).collect(),
    }
}

fn unit(battle: &Battle, id: PieceId, unit: &Unit) -> PieceView {
    let machine = unit.machine();
    let board = battle.board();
    let reserve = unit.at.is_none().then(|| {
        Term::new(
            "In Reserve",
            "It comes on from a Base when it next activates.",
        )
    });
    let energy = (unit.energy > 0).then(|| {
        Term::new(
            format!("{} Energy", unit.energy),
            "It pays for Command abilities.",
        )
        .signed(Sign::Charged)
    });
    let upgrades = Upgrade::ALL
        .into_iter()
        .filter(|&(upgrade, _)| unit.count(upgrade) > 0)
        .map(|(upgrade, name)| {
            let word = match (upgrade, unit.count(upgrade)) {
                (Upgrade::Shield, count) => format!("{name} {}/{count}", unit.shields()),
                (_, count) => format!("{name} +{count}"),
            };
            let sign = match upgrade {
                Upgrade::Shield => Sign::Shielded,
                Upgrade::Speed | Upgrade::Strength => Sign::Boosted,
            };
            Term::new(word, words::upgrade(upgrade)).signed(sign)
        });
    let statuses = unit
        .statuses
        .iter()
        .map(|&status| Term::new(status.name(), words::status(status)).signed(Sign::Weakened));
    let boons = battle
        .turn
        .iter()
        .filter(|turn| turn.unit == id && !turn.boons.is_empty());
    let boons = boons.map(|turn| {
        Term::new("Boosted", words::sentence(&words::effects(&turn.boons))).signed(Sign::Boosted)
    });
    let model = sheet::body(machine, board.grid.across).at(Point::default());
    let number = battle
        .units()
        .filter(|&(other_id, other)| other_id <= id && other.owner == unit.owner)
        .count();
    PieceView {
        badge: Some(number.to_string()),
        owner: Some(unit.owner),
        colours: Some(unit.owner),
        miniature: unit.card.miniature.clone(),
        mesh: None,
        at: unit.at.map(|hex| board.point(hex)),
        damage: unit.damage,
        hit_points: machine.hit_points,
        effects: reserve
            .into_iter()
            .chain(energy)
            .chain(upgrades)
            .chain(statuses)
            .chain(boons)
            .collect(),
        sheet: sheet::sheet(&unit.card, Some(unit)),
        ..PieceView::plain(id, &battle.name(id), machine.figure, model)
    }
}

fn token(battle: &Battle, id: PieceId, token: &Token) -> Option<PieceView> {
    let hex = token.at?;
    let mark = MARKS
        .into_iter()
        .find(|mark| token_of(mark.letter, hex).is_some_and(|marked| marked.kind == token.kind))?;
    let piece = HexMark {
        side: token.side,
        ..mark
    }
    .piece(id, battle.board(), hex);
    Some(PieceView {
        name: battle.name(id),
        sheet: sheet::of_token(token.kind),
        ..piece
    })
}
