//! All that a viewer may know of a battle.

use super::{sheet, words};
use crate::engine::{
    Awaiting, Counter, Feature, GameParts, GameStatus, Icon, Judge, Letter, Outcome, PieceId,
    PieceView, Player, Progress, Ring, RingUse, Sign, Team, Term, View, ZoneView, counted,
};
use crate::geometry::sight::SightSettings;
use crate::geometry::{LengthUnit, Point};
use crate::rules::fireteam::agenda::{Ending, Stake, TURNS};
use crate::rules::fireteam::card::Trait;
use crate::rules::fireteam::ground::{SCORING, TYPES, is_solid};
use crate::rules::fireteam::sight::Sight;
use crate::rules::fireteam::{Battle, Nerve, Step, UnitId};

pub fn view(battle: &Battle) -> View {
    let [one, two] = &battle.sides;
    let score = format!(
        "{} {} : {} {}",
        one.player, one.score, two.score, two.player
    );
    let commanding = matches!(battle.agenda.first(), Some(Step::Write(_)));
    let chosen = !matches!(
        battle.agenda.first(),
        Some(Step::RollOff(Stake::Edge) | Step::Choose(_, Stake::Edge))
    );
    let zone = |player: Player| {
        let name = battle.map.file.zones[usize::from(battle.sides[player].zone)]
            .name
            .clone();
        ZoneView {
            name,
            corners: battle.zone(player),
            owner: chosen.then_some(player),
            is_goal: false,
        }
    };
    let teams = |player: Player| {
        (0..battle.sides[player].teams.len())
            .map(move |index| team(battle, UnitId(player, Letter(index as u8))))
    };
    let winner = if let Awaiting::Nothing { winner } = battle.awaited() {
        winner
    } else {
        None
    };
    let status = GameStatus {
        players: battle.players().into(),
        squads: battle
            .sides
            .each_ref()
            .map(|side| side.platoon.name.clone())
            .into(),
        round: battle.turn,
        stage: if battle.turn == 0 {
            "Deployment".into()
        } else {
            format!("Turn {} of {TURNS}", battle.turn)
        },
        phases: vec![
            Term::new("Command", "Each player secretly fills a command board."),
            Term::new(
                "Activation",
                "After a roll-off, the players carry out a line each in turn.",
            ),
        ],
        phase: (battle.turn > 0 && battle.ending().is_none()).then_some(usize::from(!commanding)),
        standing: (
            Term::new(
                score,
                "At the end of each turn, a flagged piece gives 1 victory point (VP) to the only side in it.",
            ),
            battle.ahead(),
        ),
        goal: "Hold flagged terrain. Most VP wins".into(),
        counters: Player::BOTH.map(|player| counters(battle, player)).into(),
        outcome: battle.ending().map(|ending| Outcome {
            winner,
            reason: outcome(battle, ending),
        }),
        ..GameStatus::default()
    };
    let parts = GameParts {
        teams: Player::BOTH.into_iter().flat_map(teams).collect(),
        features: (1..=battle.map.file.terrain.len() as u16)
            .map(|number| feature(battle, number))
            .collect(),
        ..GameParts::default()
    };
    View {
        status,
        parts,
        unit: Some(LengthUnit::Centimeters),
        zones: Player::BOTH
            .into_iter()
            .filter(|_| battle.turn == 0)
            .map(zone)
            .collect(),
        overruled: battle.overruled.clone(),
        sight: Judge::new(Sight),
        ..View::of_table(
            battle.map.clone(),
            battle.ids().map(|id| piece(battle, id)).collect(),
            Vec::new(),
            SightSettings::default(),
        )
    }
}

pub(super) fn outcome(battle: &Battle, ending: Ending) -> String {
    let side = |player: Player| &battle.sides[player];
    match (ending, battle.ahead()) {
        (Ending::Conceded(loser), _) => format!("{} has conceded.", side(loser).player),
        (Ending::WipeOut(loser), _) => format!("{}'s platoon is wiped out.", side(loser).player),
        (Ending::Points, Some(winner)) => {
            format!(
                "{} has {} VP against {}.",
                side(winner).player,
                side(winner).score,
                side(winner.other()).score
            )
        }
        (Ending::Points, None) => format!("Both have {} VP.", side(Player::One).score),
    }
}

fn counters(battle: &Battle, player: Player) -> Vec<Counter> {
    let side = &battle.sides[player];
    let raises = battle.units(player).any(|unit| {
        battle
            .traits(unit)
            .any(|(_, own)| matches!(own, Trait::Raiser(_)))
    });
    let mut counters = Vec::new();
    if battle.turn > 0 && battle.officer(player).is_some() {
        counters.push(
            Counter::new(
                format!("Pool {}", side.pool),
                "The officer's command points (CP). Any unit may spend them once it has none.",
            )
            .worded(format!("Officer: {} CP", side.pool)),
        );
    }
    if side.blanks > 0 {
        counters.push(Counter::new(
            counted(side.blanks, "blank", "blanks"),
            "Empty lines, to make up for beginning with fewer units.",
        ));
    }
    if raises {
        counters.push(Counter::new(
            counted(side.kills, "kill", "kills"),
            "The enemy's dead that can still be raised as puppets.",
        ));
    }
    counters
}

fn effects(battle: &Battle, unit: UnitId) -> Vec<Term> {
    let team = &battle[unit];
    let mut effects = Vec::new();
    match team.nerve {
        Nerve::Steady => {}
        Nerve::Pinned => effects.push(
            Term::new(
                "Pinned",
                "It loses its next order. Another failed check breaks it.",
            )
            .signed(Sign::Pinned),
        ),
        Nerve::Broken => effects.push(
            Term::new(
                "Broken",
                "It runs for its own edge, and does not score, until it passes a check.",
            )
            .signed(Sign::Broken),
        ),
    }
    if team.watching {
        effects.push(
            Term::new(
                "Overwatch",
                "It shoots at the first enemy that moves in its sight.",
            )
            .signed(Sign::Watching),
        );
    }
    if team.powered {
        effects.push(
            Term::new("Powered", format!("Its puppets have {}.", words::power()))
                .signed(Sign::Boosted),
        );
    }
    if let Some(letter) = team.aboard {
        effects.push(Term::new(format!("In {letter}"), "It is in its transport."));
    }
    effects
}

fn team(battle: &Battle, unit: UnitId) -> Team {
    let team = &battle[unit];
    let line = battle.sides[unit.owner()]
        .lines
        .iter()
        .find(|line| line.unit == Some(unit.letter()));
    let acting = battle
        .acting
        .filter(|&(acting, _)| acting == unit)
        .map(|(_, orders)| orders);
    let points = Term::new(
        format!("{} CP", team.points),
        "Its command points (CP) for this turn. They change a target, or reroll morale.",
    );
    let between = battle.turn == 0 || matches!(battle.agenda.first(), Some(Step::Write(_)));
    let orders = acting
        .as_ref()
        .map(|orders| &orders[..])
        .or(line.map(|line| &line.orders[..]));
    let living = !team.members.is_empty();
    Team {
        owner: unit.owner(),
        letter: unit.letter(),
        name: battle.kind_of(unit).into(),
        members: [&team.members[..], &team.fallen].concat(),
        counter: (living && team.points > 0).then_some(points),
        effects: if living {
            effects(battle, unit)
        } else {
            Vec::new()
        },
        progress: match acting {
            Some(_) => Progress::Acting,
            None if living && (line.is_some() || between) => Progress::Waiting,
            None => Progress::Done,
        },
        orders: orders
            .filter(|orders| !orders.is_empty())
            .map(|orders| words::orders(battle, orders)),
    }
}

fn feature(battle: &Battle, number: u16) -> Feature {
    let piece = &battle.map.file.terrain[usize::from(number) - 1];
    let types = TYPES
        .iter()
        .filter(|kind| piece.is(kind.name))
        .map(|kind| Term::new(kind.name, kind.effect));
    let solid = battle
        .footprint(number)
        .filter(|footprint| is_solid(piece, footprint));
    let shelled = battle
        .barrages
        .iter()
        .any(|barrage| barrage.piece == number);
    let rules = types
        .chain(solid.map(|_| Term::new("Impassable", "Models go round it.")))
        .chain(shelled.then(|| Term::new("Barrage", "It lands here at the end of the turn.")));
    Feature {
        label: format!("#{number}"),
        colours: piece.is(SCORING).then(|| battle.holder(number)).flatten(),
        rules: rules.collect(),
        marked: if shelled {
            Some(Icon::Blast)
        } else {
            piece.is(SCORING).then_some(Icon::Flag)
        },
    }
}

fn piece(battle: &Battle, id: PieceId) -> PieceView {
    let soldier = battle[id];
    let profile = battle.profile(id);
    let (card_index, _) = soldier.profile;
    let card = &battle.sides[soldier.owner].platoon.cards[usize::from(card_index)];
    let led = battle
        .unit_of(id)
        .filter(|&unit| battle.leader(unit) == Some(id));
    let template = sheet::template(card, battle.troop(id), profile);
    let ring = |distance, label: &str, purpose| Ring {
        distance,
        label: label.into(),
        purpose,
    };
    let auras = profile.traits.iter().filter_map(|own| match *own {
        Trait::Shield { radius, .. } => Some(ring(radius, "Shield", RingUse::Goal)),
        Trait::Controller(reach) => Some(ring(reach, "Control", RingUse::Reference)),
        _ => None,
    });
    let discipline = led.filter(|&unit| battle[unit].members.len() > 1).map(|_| {
        ring(
            battle.discipline_radius(id),
            "Discipline",
            RingUse::Reference,
        )
    });
    PieceView {
        name: battle.name(id),
        badge: led.map(|unit| unit.letter().to_string()),
        band: Some(battle.squad_key(id)),
        owner: Some(soldier.owner),
        colours: Some(soldier.owner),
        at: soldier.at,
        damage: soldier.damage,
        hit_points: template.hit_points,
        effects: led.map(|unit| effects(battle, unit)).unwrap_or_default(),
        rings: auras.chain(discipline).collect(),
        range: Some(profile.weapon.band),
        sheet: sheet::of_model(battle, id, card),
        ..PieceView::of(id, &template, Point::default())
    }
}
