//! What a plan would lead to, before anyone commits to it.

use super::forecast::Forecast;
use super::shot::shot;
use super::spread;
use crate::engine::{Note, Odds, PieceId, Preview, SightLine, ThreatWay, Tone};
use crate::geometry::movement::{Gait, Motion, Stretch, Track};
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, LengthUnit, Model};
use crate::rules::nebula::briefing::points;
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Action, Ask, Battle, Effect, Phase, Piece, SMOKE_DIAMETER};

pub fn preview(battle: &Battle, plan: &Plan, unit: LengthUnit) -> Preview {
    let Plan(deed) = plan;
    match *deed {
        Deed::Deploy {
            unit: piece,
            at,
            facing,
            ..
        }
        | Deed::Turret {
            turret: piece,
            at,
            facing,
        } => Preview {
            ghost: Some((piece, at)),
            facing,
            ..Preview::default()
        },
        Deed::Move(ref journey) => movement(battle, plan, journey.unit, &journey.track, unit),
        Deed::Smoke(at) => Preview {
            marker: Some((at, "Smoke", SMOKE_DIAMETER)),
            ..Preview::default()
        },
        Deed::Mine { kind, at, .. } => {
            let trigger = battle.house().mine_trigger;
            let near = battle.on_table().filter(|(_, piece, model)| {
                piece.is_unit()
                    && piece.gait() == Gait::Walk
                    && model.distance(MARKER.at(at)) < trigger
            });
            let notes = near.map(|(_, piece, _)| {
                Note::new(
                    Tone::Caution,
                    format!("{}'s next move would wake it", piece.name()),
                )
            });
            Preview {
                marker: Some((at, kind.name(), MARKER.shape().width() + trigger + trigger)),
                notes: notes.collect(),
                ..Preview::default()
            }
        }
        Deed::Attack { ref attack, .. } => shot(battle, attack, unit),
        Deed::Activate(piece) => Preview {
            involved: vec![piece],
            ..Preview::default()
        },
        Deed::Target {
            unit: source,
            target,
            action,
        } => targeting(battle, plan, source, action, target, unit),
        Deed::Teleport { unit: mover, there } => teleport(battle, plan, mover, there, unit),
        Deed::Summon { by, ref newcomer } => summoning(battle, by, newcomer),
        _ => Preview::default(),
    }
}

fn targeting(
    battle: &Battle,
    plan: &Plan,
    source: PieceId,
    action: Action,
    target: PieceId,
    unit: LengthUnit,
) -> Preview {
    let spread = battle.spread_of_action(source, action, target);
    let track = match action.effect {
        _ if spread.is_some() => None,
        Effect::Push(distance) => battle.push_track(source, target, distance),
        Effect::Pull(distance) => battle.pull_track(source, target, distance),
        _ => None,
    };
    if let Some(track) = track {
        let mut preview = movement(battle, plan, target, &track, unit);
        preview.involved.push(target);
        return preview;
    }

    let forecast = Forecast::of_plan(battle, plan);
    let mut involved = forecast.involved();
    for piece in battle.reached_by(source, action, target) {
        if !involved.contains(&piece) {
            involved.push(piece);
        }
    }
    let mut preview = Preview {
        notes: forecast.notes(unit),
        involved,
        track: spread.map(spread::edge).unwrap_or_default(),
        ..Preview::default()
    };
    if action.effect == Effect::Swap {
        let way = |id: PieceId| Some((id, vec![battle[id].at?, forecast.end_of(id)?]));
        preview.marches = [source, target].into_iter().filter_map(way).collect();
        add_arrival(&mut preview, &forecast.after, source);
    }
    preview
}

fn teleport(
    battle: &Battle,
    plan: &Plan,
    mover: PieceId,
    there: Model,
    unit: LengthUnit,
) -> Preview {
    let forecast = Forecast::of_plan(battle, plan);
    let mut involved = forecast.involved();
    involved.retain(|&piece| piece != mover);
    let leap = battle[mover].at.map(|from| Stretch {
        from,
        to: there.at,
        motion: Motion::Fly,
    });
    let length = leap.map(|leap| Note::new(Tone::Plain, unit.show(leap.length())));
    let mut preview = Preview {
        ghost: Some((mover, there.at)),
        facing: there.facing,
        track: leap.into_iter().collect(),
        notes: length.into_iter().chain(forecast.notes(unit)).collect(),
        involved,
        ..Preview::default()
    };
    add_arrival(&mut preview, &forecast.after, mover);
    preview
}

fn summoning(battle: &Battle, by: PieceId, newcomer: &Piece) -> Preview {
    let Some(model) = newcomer.model() else {
        return Preview::default();
    };
    let mut notes = vec![Note::new(Tone::Plain, newcomer.name())];
    if battle.is_at_objective(model) {
        notes.push(Note::new(Tone::Good, "at the objective"));
    }
    notes.extend(engagements(battle, by, model));
    Preview {
        newcomer: Some((newcomer.card.figure(), battle.player_of(by), model)),
        notes,
        ..Preview::default()
    }
}

/// Previews a move or a push along a track. The ghost stands where the unit would end, which a mine
/// may make sooner.
fn movement(
    battle: &Battle,
    plan: &Plan,
    mover: PieceId,
    track: &Track,
    unit: LengthUnit,
) -> Preview {
    let forecast = Forecast::of_plan(battle, plan);
    let covered = forecast.covered(mover, track);
    let budget = if let Ask::Move { budget, .. } = battle.asking {
        budget
    } else {
        track.cost
    };
    let mut notes = vec![Note::new(
        Tone::Plain,
        unit.show_within(track.cost.min(budget), budget),
    )];
    if let Plan(Deed::Move(journey)) = plan
        && let Some(turn) = journey.turn.filter(|turn| turn.cost > Length::CONTACT)
    {
        notes.push(Note::new(
            Tone::Plain,
            format!("{} of it to turn", unit.show_to(turn.cost, 2)),
        ));
    }
    if track.climbed() > Length::ZERO {
        notes.push(Note::new(
            Tone::Plain,
            format!("climbs {}", unit.show(track.climbed())),
        ));
    }
    for stretch in &track.stretches[..covered.len()] {
        if stretch.motion == Motion::Fall && !battle.risks_damage(mover, stretch) {
            let height = unit.show_against(stretch.length(), battle.house().fall_height);
            notes.push(Note::new(Tone::Plain, format!("drops {height}")));
        }
    }
    notes.extend(forecast.notes(unit));
    let mut involved = forecast.involved();
    involved.retain(|&piece| piece != mover);
    let ghost = forecast.end_of(mover).map(|at| (mover, at));
    let mut preview = Preview {
        ghost,
        facing: forecast.after[mover].facing,
        track: covered,
        notes,
        involved,
        ..Preview::default()
    };
    add_arrival(&mut preview, &forecast.after, mover);
    preview
}

/// A note for each enemy of a unit's that a model would be in hand-to-hand with.
fn engagements(battle: &Battle, unit: PieceId, model: Model) -> impl Iterator<Item = Note> {
    let enemies = battle.enemy_units_of(unit);
    enemies
        .filter(move |&(_, _, there)| battle.in_hand_to_hand(model, there))
        .map(|(_, enemy, _)| {
            Note::new(Tone::Caution, format!("hand-to-hand with {}", enemy.name()))
        })
}

/// Adds how a unit stands once it has arrived: what it is beside, and who sees it.
fn add_arrival(preview: &mut Preview, after: &Battle, mover: PieceId) {
    if let Some(end) = after[mover].model() {
        if after.is_at_objective(end) {
            preview
                .notes
                .push(Note::new(Tone::Good, "at the objective"));
        }
        let mut cargo = after.lying_cargo();
        if after.may_carry(mover) && cargo.any(|(_, token)| after.in_contact(end, token)) {
            preview.notes.push(Note::new(Tone::Good, "at the cargo"));
        }
        for (_, goal) in after.arrivals(mover, end) {
            let words = format!("scores {} here, at the End Phase", points(goal.points));
            preview.notes.push(Note::new(Tone::Good, words));
        }
        preview.notes.extend(engagements(after, mover, end));
        (preview.lines, preview.standings) = exposure(after, mover, end);
    }
}

/// What one piece could do to another from where they stand.
struct Outlook {
    /// The two, in words.
    pair: String,
    verdict: Verdict,
    /// Its best chance to wound, as a percentage, if it has an attack.
    wounds: Option<String>,
}

impl Outlook {
    fn new(battle: &Battle, shooter: PieceId, target: PieceId, from: Model, to: Model) -> Self {
        let piece = &battle[shooter];
        // In the End Phase, the next attacks are in a round in which these effects have worn off.
        let disarmed =
            battle.phase != Phase::End && (piece.has(Effect::Stun) || piece.has(Effect::Stuck));
        let weapons = if disarmed {
            0
        } else {
            piece.card.attacks.len() as u8
        };
        let wounds = (0..weapons)
            .filter_map(|weapon| battle.check_attack(shooter, target, weapon).ok())
            .map(|attack| attack.odds().at_least(1))
            .reduce(f64::max)
            .map(Odds::percent);
        Self {
            pair: format!("{} at {}", piece.name(), battle[target].name()),
            verdict: battle.sight(from, to, Some(target)).verdict,
            wounds,
        }
    }

    fn note(&self, way: ThreatWay) -> Note {
        let Self { pair, verdict, .. } = self;
        let sight = verdict.word();
        match &self.wounds {
            Some(wounds) => Note::new(way.into(), format!("{pair}: {sight}, {wounds} to wound"))
                .with_threat(way, wounds),
            None => Note::new(Tone::Plain, format!("{pair}: {sight}, no attack")),
        }
    }
}

/// Who sees and is seen by a unit after its move, and each side's best chance to wound the other.
fn exposure(after: &Battle, id: PieceId, from: Model) -> (Vec<SightLine>, Vec<(PieceId, Note)>) {
    let mut lines = Vec::new();
    let mut standings = Vec::new();
    for (enemy, _, to) in after.enemies_of(id) {
        let ours = Outlook::new(after, id, enemy, from, to);
        let theirs = Outlook::new(after, enemy, id, to, from);
        if ours.verdict.max(theirs.verdict) > Verdict::Blocked || ours.wounds.is_some() {
            lines.push(SightLine {
                from,
                to,
                target: enemy,
                note: Note::new(ours.verdict.into(), ours.verdict.word()),
            });
            standings.push((enemy, ours.note(ThreatWay::Dealt)));
            standings.push((enemy, theirs.note(ThreatWay::Suffered)));
        }
    }
    (lines, standings)
}
