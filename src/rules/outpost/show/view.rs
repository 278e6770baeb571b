//! All that a viewer may know of a battle.

use super::sheet;
use crate::engine::{
    Awaiting, Counter, Feature, GameParts, GameStatus, Icon, Outcome, PieceId, PieceView, Player,
    Ring, RingUse, Sign, Term, View, ZoneView, counted,
};
use crate::geometry::sight::SightSettings;
use crate::geometry::{Length, LengthUnit, Point};
use crate::rules::outpost::agenda::{Ending, HOLDING};
use crate::rules::outpost::attack::CENTER_SCORE;
use crate::rules::outpost::ground::Mark;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::{BESIDE, ZONE_DEPTH};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind, Land, Status, Step};

const PHASES: [(&str, &str); 4] = [
    (
        "Command",
        "Counters come off, finished units deploy, Extractors pay, and production is ordered.",
    ),
    ("Movement", "Each of your units may move."),
    (
        "Action",
        "Each of your units harvests, constructs, repairs or attacks.",
    ),
    ("End", "Objectives score."),
];

pub fn view(battle: &Battle, unit: LengthUnit) -> View {
    let layout = battle.layout();
    let ending = battle.ending();
    let assets = battle
        .ids()
        .filter(|&id| !matches!(battle[id].status, Status::Listed | Status::Withheld));
    let markers = (battle.assets.len() as u16..)
        .zip(&layout.markers)
        .map(|(id, &(mark, post))| marker(battle, PieceId(id), mark, post, unit));
    let pieces = assets
        .map(|id| asset(battle, id, unit))
        .chain(markers)
        .collect();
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
            .map(|side| side.list.name.clone())
            .into(),
        round: battle.round,
        stage: if battle.round == 0 {
            "Setting up".into()
        } else {
            format!("Round {} of {}", battle.round, battle.terms.rounds)
        },
        phases: PHASES
            .map(|(word, meaning)| Term::new(word, meaning))
            .into(),
        phase: phase(battle),
        standing: (standing(battle), battle.ahead()),
        goal: match battle.terms.mission {
            Mission::Annihilation => "Destroy their base or their army to win".into(),
            Mission::Territory => "Hold the objectives longest to win".into(),
            Mission::Harvest => "Gather the most to win".into(),
        },
        counters: Player::BOTH.map(|player| counters(battle, player)).into(),
        outcome: ending.map(|ending| Outcome {
            winner,
            reason: outcome(battle, ending),
        }),
        ..GameStatus::default()
    };
    let parts = GameParts {
        features: (1..)
            .zip(&battle.types)
            .map(|(number, &land)| feature(battle, number, land))
            .collect(),
        ..GameParts::default()
    };
    View {
        status,
        parts,
        grid: battle.terms.hexes.then_some(layout.grid),
        zones: zones(battle),
        overruled: battle.overruled.clone(),
        ..View::of_table(
            battle.map.clone(),
            pieces,
            Vec::new(),
            SightSettings::default(),
        )
    }
}

fn phase(battle: &Battle) -> Option<usize> {
    battle.agenda.iter().find_map(|step| match step {
        Step::Order { .. } => Some(0),
        Step::Move(_) => Some(1),
        Step::Act(_) | Step::Remind => Some(2),
        _ => None,
    })
}

fn standing(battle: &Battle) -> Term {
    let [one, two] = &battle.sides;
    let score = match battle.terms.mission {
        Mission::Annihilation => format!(
            "Destroy the enemy's Command Center and Workers, or every Field Unit that they can train, to win. Each Worker scores 1, and a Command Center {CENTER_SCORE}."
        ),
        Mission::Territory => {
            "At the end of your turn, each objective that you hold scores 1.".into()
        }
        Mission::Harvest => {
            "All that you harvest and extract scores, even once it is spent.".into()
        }
    };
    let tie = format!(
        "A tie goes by the points destroyed: {} to {}.",
        one.destroyed, two.destroyed
    );
    Term::new(
        format!(
            "{} {} : {} {}",
            one.player, one.score, two.score, two.player
        ),
        format!("{:?}. {score} {tie}", battle.terms.mission),
    )
}

pub(super) fn outcome(battle: &Battle, ending: Ending) -> String {
    match (ending, battle.ahead()) {
        (Ending::Conceded(loser), _) => format!("{} has conceded.", battle.sides[loser].player),
        (Ending::Annihilated(loser), _) => {
            format!(
                "{} has no Command Center and no Workers left.",
                battle.sides[loser].player
            )
        }
        (Ending::Routed(loser), _) => format!(
            "{} is routed, with no Field Unit left and none to train.",
            battle.sides[loser].player
        ),
        (Ending::RoundLimit, None) => {
            "The scores are level, and so are the points destroyed.".into()
        }
        (Ending::RoundLimit, Some(winner)) => {
            match [winner, winner.other()].map(|player| &battle.sides[player]) {
                [won, lost] if won.score > lost.score => {
                    format!(
                        "{} has scored {} against {}.",
                        won.player, won.score, lost.score
                    )
                }
                [won, lost] => format!(
                    "The scores are level, and {} has destroyed {} points against {}.",
                    won.player, won.destroyed, lost.destroyed
                ),
            }
        }
    }
}

fn counters(battle: &Battle, player: Player) -> Vec<Counter> {
    let stock = battle.sides[player].stock;
    let income = battle.income(player);
    let [used, given] = battle.supply(player);
    let listed = |id| {
        battle
            .like(id)
            .filter(|&entry| battle[entry].status == Status::Listed)
            .count()
    };
    let left: Vec<(usize, &str)> = battle
        .stock_list(player)
        .into_iter()
        .map(|id| (listed(id), &battle.card(id).name[..]))
        .filter(|&(count, _)| count > 0)
        .collect();
    let names: Vec<String> = left
        .iter()
        .map(|(count, name)| format!("{count} × {name}"))
        .collect();
    let total: usize = left.iter().map(|&(count, _)| count).sum();

    vec![
        Counter::new(
            format!("{} Carbon (+{})", stock.carbon, income.carbon),
            if battle.round > 0 && battle.ending().is_none() && player == battle.active {
                format!(
                    "Workers at deposits have {} still to harvest in this turn. A building can be paid for with that too.",
                    income.carbon
                )
            } else {
                format!(
                    "Workers at deposits harvest {} a turn, as they stand.",
                    income.carbon
                )
            },
        ),
        Counter::new(
            format!("{} Crystals (+{})", stock.crystals, income.crystals),
            format!(
                "Extractors pay {} in the next Command Phase.",
                income.crystals
            ),
        ),
        Counter::new(
            format!("Supply {used}/{given}"),
            "In use by units on the table or in production, and provided by finished buildings.",
        ),
        Counter::new(
            format!("{total} in the list"),
            if names.is_empty() {
                "Nothing is left to order or build.".into()
            } else {
                format!("Still to order or build: {}.", names.join(", "))
            },
        )
        .worded(format!("{total} left to build")),
    ]
}

/// A terrain piece is labelled with its type, and while types are being agreed on, its number too.
fn feature(battle: &Battle, number: u8, land: Land) -> Feature {
    let kind = land.kind();
    let step = battle.step();
    let label = match step {
        Step::Survey(_) | Step::Type(..) => format!("{number} {}", kind.name),
        _ if land == Land::Open => String::new(),
        _ => kind.name.into(),
    };
    let marked = matches!(step, Step::Type(_, own) if own == number).then_some(Icon::Unknown);
    Feature {
        label,
        colours: None,
        rules: vec![Term::new(kind.name, kind.effect)],
        marked,
    }
}

/// The Command Zones are nobody's until the first Command Center picks the edges.
fn zones(battle: &Battle) -> Vec<ZoneView> {
    let settled = battle.round > 0 || battle.ids().any(|id| battle.at(id).is_some());
    let [south, north] = [true, false].map(|south| battle.layout().strip(south, ZONE_DEPTH));
    let zone = |corners, owner: Player| ZoneView {
        name: "Command Zone".into(),
        corners,
        owner: settled.then_some(owner),
        is_goal: false,
    };
    let (_, south_high) = south;
    let (north_low, north_high) = north;
    let between = ZoneView {
        name: "No Man's Land".into(),
        corners: (south_high.with_x(0.0), north_high.with_y(north_low.y)),
        owner: None,
        is_goal: false,
    };
    vec![
        zone(south, battle.south),
        zone(north, battle.south.other()),
        between,
    ]
}

fn ring(distance: f64, label: &str, purpose: RingUse) -> Ring {
    Ring {
        distance: Length::from_inches(distance),
        label: label.into(),
        purpose,
    }
}

fn asset(battle: &Battle, id: PieceId, unit: LengthUnit) -> PieceView {
    let card = battle.card(id);
    let asset = battle[id];
    let owner = battle.owner(id);
    let post = battle.post(id);
    let turns = counted(asset.counters, "turn", "turns");
    let mut effects = Vec::new();
    let mut tell = |holds: bool, word: &str, sign: Option<Sign>, meaning: String| {
        if holds {
            effects.push(Term::new(word, meaning).signed(sign));
        }
    };
    let training = matches!(asset.status, Status::Training(_));
    tell(
        training && asset.counters > 0,
        "In production",
        None,
        format!("It deploys in {turns}."),
    );
    tell(
        training && asset.counters == 0,
        "Finished",
        None,
        "It deploys in a Command Phase, as soon as there is room.".into(),
    );
    tell(
        post.is_some() && asset.counters > 0,
        "Under construction",
        None,
        format!("It is done in {turns}. Until then it does nothing, and has half its hit points."),
    );
    tell(
        battle.is_harvesting(id),
        "Harvesting",
        Some(Sign::Harvesting),
        "It harvests in each Action Phase, unless it does something else.".into(),
    );
    tell(
        post.is_some_and(|post| battle.engagers(id, post).next().is_some()),
        "Engaged",
        Some(Sign::Engaged),
        "It may attack only those that it engages.".into(),
    );
    let product = post.and(battle.product(id));
    if let Some(product) = product {
        let counters = counted(battle[product].counters, "turn", "turns");
        effects.push(Term::new(
            format!("Training {}", battle.card(product).name),
            format!("It deploys in {counters}."),
        ));
    }
    let lands = post
        .filter(|_| !card.is.is_building())
        .into_iter()
        .flat_map(|post| battle.layout().types_at(post.at));
    effects.extend(
        lands
            .filter(|&land| land != Land::Open)
            .map(|land| Term::new(land.kind().name, land.kind().effect)),
    );
    let counters = match product {
        Some(product) => Some((Icon::Train, battle[product].counters)),
        None if training => Some((Icon::Train, asset.counters)),
        None => (asset.counters > 0).then_some((Icon::Build, asset.counters)),
    };
    let rings = match card.is {
        Kind::CommandCenter(_) | Kind::Production | Kind::Relay => {
            vec![ring(2.0, "deploys", RingUse::Reference)]
        }
        Kind::Fortification => vec![ring(BESIDE, "cover", RingUse::Reference)],
        _ => Vec::new(),
    };
    let model = post
        .unwrap_or_else(|| battle.post_at(id, Point::default()))
        .model;
    let lost = asset.status == Status::Lost;
    PieceView {
        badge: battle.number(id).map(|number| number.to_string()),
        counters,
        owner: Some(owner),
        colours: Some(owner),
        miniature: card.miniature.clone(),
        mesh: None,
        at: battle.at(id),
        damage: if lost { card.hit_points } else { asset.damage },
        hit_points: battle.hit_points(id),
        effects,
        rings: if battle.terms.hexes {
            Vec::new()
        } else {
            rings
        },
        range: card
            .weapon
            .as_ref()
            .map(|weapon| Length::inches(weapon.range.into())),
        sheet: sheet::sheet(card, if lost { 0 } else { battle.left(id) }, &|length| {
            battle.span(length, unit)
        }),
        ..PieceView::plain(id, &battle.name(id), card.figure, model)
    }
}

fn marker(battle: &Battle, id: PieceId, mark: Mark, post: Post, unit: LengthUnit) -> PieceView {
    let scores = battle.objectives().any(|(objective, _)| objective == id);
    let rings = match mark {
        _ if battle.terms.hexes => None,
        Mark::Carbon => Some(ring(BESIDE, "harvest", RingUse::Reference)),
        _ => scores.then(|| ring(HOLDING, "hold", RingUse::Goal)),
    };
    PieceView {
        colours: battle.holder(post).filter(|_| scores),
        rings: rings.into_iter().collect(),
        sheet: sheet::of_marker(mark, scores, &|length| battle.span(length, unit)),
        ..PieceView::plain(id, mark.kind().name, mark.kind().figure, post.model)
    }
}
