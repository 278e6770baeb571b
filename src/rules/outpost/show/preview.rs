//! What a plan would do, before it is carried out.

use crate::engine::{Note, Odds, OddsSheet, PieceId, Preview, SightLine, ThreatWay, Tone, counted};
use crate::geometry::LengthUnit;
use crate::geometry::movement::{Motion, Stretch};
use crate::geometry::sight::Verdict;
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::attack::{Attack, NO_SAVE};
use crate::rules::outpost::economy::{HARVEST, REPAIR};
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::moving::March;
use crate::rules::outpost::placing::{Placed, Placing};
use crate::rules::outpost::plan::Plan;
use crate::rules::outpost::{Battle, Land, Protocol, Step};

/// A protocol in words, such as "Military: Deputy".
pub(super) fn protocol(battle: &Battle, protocol: Protocol) -> String {
    match protocol.entry().filter(|&id| battle.has(id)) {
        Some(id) => format!("{}: {}", protocol.name(), battle.card(id).name),
        None if protocol.grant().total() > 0 => {
            format!("{}: +{}", protocol.name(), protocol.grant())
        }
        None => protocol.name().into(),
    }
}

/// The words on a plan's button.
pub(super) fn label(battle: &Battle, plan: &Plan) -> String {
    let name = |id| battle.name(id);
    let card = |id| &battle.card(id).name;
    match (plan, battle.step()) {
        (Plan::Pass, Step::Survey(_)) => "Agree to these types".into(),
        (Plan::Pass, Step::Type(..)) => "Leave it as it is".into(),
        (Plan::Pass, Step::Place(_, Placing::Worker)) => "Do without it".into(),
        (Plan::Pass, Step::Place(..)) => "Do not build".into(),
        (Plan::Pass, Step::Order { .. }) => "On to Movement".into(),
        (Plan::Pass, Step::Move(_)) => "On to Actions".into(),
        (Plan::Pass | Plan::Instead(Step::Remind), _) => "End turn".into(),
        (Plan::Instead(Step::Move(Some(id)) | Step::Act(Some(id))), _) => {
            format!("Pick {}", name(*id))
        }
        (Plan::Instead(_), _) => "Go back".into(),
        (Plan::Ask(Step::Type(_, piece)), _) => format!(
            "Change {}",
            battle.map.terrain.name(usize::from(*piece) - 1)
        ),
        (Plan::Ask(Step::Place(id, _)), _) => format!("Site {}", card(*id)),
        (Plan::Type(_, land), _) => land.kind().name.into(),
        (Plan::PlaceFirst(player), _) => format!("{} first", battle.sides[*player].player),
        (Plan::Place(placed), _) if placed.builder.is_some() => {
            format!("Build {} here", card(placed.piece))
        }
        (Plan::Place(_), _) => "Place here".into(),
        (Plan::Protocol(_, own), _) => protocol(battle, *own),
        (&Plan::Train { unit, building }, _) => {
            format!("Train {} at {}", card(unit), name(building))
        }
        (Plan::Move(_), _) => "Move here".into(),
        (Plan::Wait(_), Step::Move(_)) => "Stay".into(),
        (Plan::Wait(_), _) => "Wait".into(),
        (Plan::Attack(attack), _) => format!("Attack {}", name(attack.target)),
        (Plan::Harvest(_), _) => "Harvest".into(),
        (Plan::Repair { building, .. }, _) => format!("Repair {}", name(*building)),
        (Plan::Roll(_) | Plan::Ask(_) | Plan::Referee(_) | Plan::Concede(_), _) => "Go on".into(),
    }
}

pub fn preview(battle: &Battle, plan: &Plan, unit: LengthUnit) -> Preview {
    let mut preview = of_plan(battle, plan, unit);
    if let Some(worker) = busied(battle, plan).filter(|&id| battle.is_harvesting(id)) {
        preview.notes.push(Note::new(
            Tone::Caution,
            format!("{} gives up its {HARVEST}", battle.name(worker)),
        ));
    }
    preview
}

/// The unit that would use its action for something other than harvesting.
fn busied(battle: &Battle, plan: &Plan) -> Option<PieceId> {
    match *plan {
        Plan::Attack(Attack { by, .. }) | Plan::Repair { by, .. } => Some(by),
        Plan::Place(placed) => placed.builder,
        Plan::Wait(id) if matches!(battle.step(), Step::Act(_)) => Some(id),
        _ => None,
    }
}

fn of_plan(battle: &Battle, plan: &Plan, unit: LengthUnit) -> Preview {
    let noted = |tone, text: String, involved: Vec<PieceId>| Preview {
        notes: vec![Note::new(tone, text)],
        involved,
        ..Preview::default()
    };
    match *plan {
        Plan::Move(ref march) => of_move(battle, march, unit),
        Plan::Place(placed) => of_place(battle, placed),
        Plan::Attack(ref attack) => of_attack(battle, attack),
        Plan::Train { unit: id, building } => noted(Tone::Plain, price(battle, id), vec![building]),
        Plan::Ask(Step::Place(id, _)) => noted(Tone::Plain, price(battle, id), Vec::new()),
        Plan::Harvest(worker) => noted(Tone::Good, format!("+{HARVEST}"), vec![worker]),
        Plan::Repair { by, building } => noted(
            Tone::Good,
            format!(
                "{} repairs {}",
                battle.name(by),
                battle[building].damage.min(REPAIR)
            ),
            vec![by, building],
        ),
        Plan::Type(_, land) => noted(
            Tone::Plain,
            land.kind().effect.trim_end_matches('.').into(),
            Vec::new(),
        ),
        Plan::Pass | Plan::Instead(Step::Remind)
            if matches!(battle.step(), Step::Act(_) | Step::Remind) =>
        {
            let harvest = battle.harvesters(battle.active).count() as u16 * HARVEST.carbon;
            let notes = (harvest > 0)
                .then(|| Note::new(Tone::Good, format!("Workers harvest {harvest} Carbon")))
                .into_iter()
                .collect();
            Preview {
                notes,
                involved: battle.idle().collect(),
                ..Preview::default()
            }
        }
        _ => Preview::default(),
    }
}

fn price(battle: &Battle, id: PieceId) -> String {
    let card = battle.card(id);
    format!(
        "{}, done in {}",
        card.cost,
        counted(card.turns, "turn", "turns")
    )
}

/// What it would mean for a unit to stand somewhere.
fn prospects(battle: &Battle, id: PieceId, post: Post) -> Vec<Note> {
    let tone = |land| match land {
        Land::Hazardous => Tone::Bad,
        Land::Difficult => Tone::Caution,
        _ => Tone::Good,
    };
    let lands = battle
        .layout()
        .types_at(post.at)
        .filter(|&land| land != Land::Open);
    let mut notes: Vec<Note> = lands
        .map(|land| Note::new(tone(land), land.kind().name))
        .collect();
    let facts = [
        (
            battle.kind(id).is_worker() && battle.at_deposit(post),
            Tone::Good,
            "harvests here",
        ),
        (
            battle.is_harvester(id) && !battle.at_deposit(post),
            Tone::Caution,
            "stops harvesting",
        ),
        (
            battle
                .objectives()
                .any(|(_, objective)| post.within(&objective, HOLDING)),
            Tone::Good,
            "at an objective",
        ),
        (
            battle.engagers(id, post).next().is_some(),
            Tone::Caution,
            "engaged",
        ),
    ];
    for (holds, tone, text) in facts {
        if holds {
            notes.push(Note::new(tone, text));
        }
    }
    notes
}

fn of_move(battle: &Battle, march: &March, unit: LengthUnit) -> Preview {
    let cost = if battle.terms.hexes {
        format!("{:.0}", march.cost)
    } else {
        battle.span(march.cost, unit)
    };
    let budget = battle.span(battle.kind(march.unit).movement().into(), unit);
    let mut notes = vec![Note::new(Tone::Plain, format!("{cost} of {budget}"))];
    if march.hazards > 0 {
        let rolls = counted(march.hazards as u32, "roll", "rolls");
        notes.push(Note::new(
            Tone::Bad,
            format!("{rolls} for Hazardous terrain"),
        ));
    }
    notes.extend(prospects(battle, march.unit, march.end));
    let points = battle.map.terrain.drape(&march.way);
    Preview {
        ghost: Some((march.unit, march.end.model.at)),
        track: points
            .windows(2)
            .map(|ends| Stretch {
                from: ends[0],
                to: ends[1],
                motion: Motion::Walk,
            })
            .collect(),
        notes,
        standings: if battle.kind(march.unit).is_field() {
            standings(battle, march.unit, march.end, unit)
        } else {
            Vec::new()
        },
        ..Preview::default()
    }
}

fn of_place(battle: &Battle, placed: Placed) -> Preview {
    let Placed {
        piece,
        post,
        builder,
        ..
    } = placed;
    let notes = match builder {
        Some(by) => vec![
            Note::new(Tone::Plain, price(battle, piece)),
            Note::new(Tone::Plain, format!("built by {}", battle.name(by))),
        ],
        None if battle.kind(piece).is_building() => Vec::new(),
        None => prospects(battle, piece, post),
    };
    let newcomer = Some((battle.card(piece).figure, battle.owner(piece), post.model));
    Preview {
        newcomer,
        notes,
        involved: builder.into_iter().collect(),
        ..Preview::default()
    }
}

/// For each enemy: what an attack on it from a place would do, or why there can be none.
pub(super) fn standings(
    battle: &Battle,
    by: PieceId,
    from: Post,
    unit: LengthUnit,
) -> Vec<(PieceId, Note)> {
    let note = |target| match battle.plan_attack(by, from, target) {
        Ok(attack) => {
            let mean = attack.odds().mean_up_to(battle.left(target).into());
            let note = if attack.cover > 0 {
                Note::new(Tone::Caution, format!("{mean:.1} damage, in cover"))
            } else {
                Note::new(Tone::Good, format!("{mean:.1} damage"))
            };
            note.with_threat(ThreatWay::Dealt, format!("{mean:.1}"))
        }
        Err(why) => Note::new(Tone::Plain, why.explain(unit)),
    };
    battle
        .standing(battle.owner(by).other())
        .map(|target| (target, note(target)))
        .collect()
}

fn of_attack(battle: &Battle, attack: &Attack) -> Preview {
    let odds = odds(battle, attack);
    let mean = odds.damage.mean_up_to(odds.lethal);
    let kill = odds.damage.at_least(odds.lethal);
    let mut notes = vec![Note::new(Tone::Good, format!("{mean:.1} damage"))];
    if kill > 0.0 {
        notes.push(Note::new(
            Tone::Good,
            format!("{} to destroy", Odds::percent(kill)),
        ));
    }

    let tone = if attack.cover > 0 {
        Tone::Caution
    } else {
        Tone::Good
    };
    let note = Note::new(tone, format!("{}+", attack.hit));
    let ends = battle.post(attack.by).zip(battle.post(attack.target));
    let line = ends.map(|(from, to)| SightLine {
        from: from.model,
        to: to.model,
        target: attack.target,
        note,
    });
    Preview {
        notes,
        involved: vec![attack.target],
        lines: line.into_iter().collect(),
        odds: Some(odds),
        ..Preview::default()
    }
}

pub(super) fn odds(battle: &Battle, attack: &Attack) -> OddsSheet {
    let save = if attack.save < NO_SAVE {
        format!("It saves each hit on {}+", attack.save)
    } else {
        "It has no save".into()
    };
    let reasons = [
        attack
            .elevated
            .then(|| "+1 to hit: from Elevated terrain, at a lower target".into()),
        Some(save),
        (attack.cover > 0).then(|| format!("+{} to that save, for cover", attack.cover)),
        Some(format!("Each unsaved hit deals {}", attack.damage)),
    ];
    OddsSheet {
        title: format!(
            "{} at {}: {}, hitting on {}+",
            battle.name(attack.by),
            battle.name(attack.target),
            counted(attack.dice, "shot", "shots"),
            attack.hit
        ),
        reasons: reasons.into_iter().flatten().collect(),
        damage: attack.odds(),
        lethal: battle.left(attack.target).into(),
    }
}

/// What sight means for a shot between two pieces on the table, allowing for the terrain's types.
pub fn effect_of_sight(
    battle: &Battle,
    verdict: Verdict,
    between: Option<[PieceId; 2]>,
) -> Option<String> {
    let [by, target] = between.filter(|_| verdict != Verdict::Blocked)?;
    let from = battle.post(by)?;
    let to = battle.post(target)?;
    let overruled = battle.overruled.between(from.model.at, to.model.at);
    Some(match battle.cover(from, target, to, overruled) {
        Ok(0) => "It can be shot".into(),
        Ok(cover) => format!("It can be shot, with +{cover} to its save"),
        Err(why) => format!("It cannot be shot: {}", why.explain(LengthUnit::Inches)),
    })
}
