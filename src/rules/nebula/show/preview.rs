//! What a plan would lead to, before anyone commits to it.

use super::forecast::Forecast;
use super::words;
use crate::engine::{Note, Odds, OddsSheet, PieceId, Preview, SightLine, ThreatWay, Tone};
use crate::geometry::movement::{Gait, Motion, Track};
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, LengthUnit, Model};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::briefing::points;
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Ask, Battle, Effect, Phase, Role, SMOKE_DIAMETER};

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
        } => {
            if let Effect::Push(distance) = action.effect
                && let Some(track) = battle.push_track(source, target, distance)
            {
                let mut preview = movement(battle, plan, target, &track, unit);
                preview.involved.push(target);
                return preview;
            }
            let forecast = Forecast::of_plan(battle, plan);
            let mut involved = forecast.involved();
            if !involved.contains(&target) {
                involved.push(target);
            }
            Preview {
                notes: forecast.notes(unit),
                involved,
                ..Preview::default()
            }
        }
        _ => Preview::default(),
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

    let after = &forecast.after;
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
        for (_, enemy, model) in after.enemy_units_of(mover) {
            if after.in_hand_to_hand(end, model) {
                preview.notes.push(Note::new(
                    Tone::Caution,
                    format!("hand-to-hand with {}", enemy.name()),
                ));
            }
        }
        (preview.lines, preview.standings) = exposure(after, mover, end);
    }
    preview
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

fn shot(battle: &Battle, attack: &Attack, unit: LengthUnit) -> Preview {
    let note = words::range_and_sight(battle, attack, unit);
    let sheet = odds(battle, attack);
    let wound = Odds::percent(sheet.damage.at_least(1));
    let destroy = Odds::percent(sheet.damage.at_least(sheet.lethal));
    let chances = if sheet.lethal == 1 {
        format!("{destroy} to destroy")
    } else {
        format!("{wound} to wound, {destroy} to destroy")
    };
    let mut notes = vec![Note::new(Tone::Plain, chances)];
    let mut involved = vec![attack.target];
    if let Role::Mine(_) = battle[attack.target].role {
        let forecast = Forecast::of_blast(battle, attack.target);
        involved = forecast.involved();
        // The forecast's first line only says that this mine goes off.
        notes = forecast.notes(unit);
        notes[0] = Note::new(Tone::Plain, format!("{wound} to set off"));
        if notes.len() == 1 {
            notes.push(Note::new(Tone::Caution, "its blast catches nobody"));
        }
    }
    let line = battle
        .both_on_table(attack.attacker, attack.target)
        .map(|(from, to)| SightLine {
            from,
            to,
            target: attack.target,
            note,
        });
    Preview {
        notes,
        involved,
        lines: line.into_iter().collect(),
        odds: Some(sheet),
        ..Preview::default()
    }
}

pub fn odds(battle: &Battle, attack: &Attack) -> OddsSheet {
    let target = &battle[attack.target];
    let again = if attack.rerolls_saves() {
        "; failures are rerolled"
    } else {
        ""
    };
    let saves = match attack.resilience {
        Some(needs) => format!("{needs}+ cancels a hit: Resilience {needs}{again}"),
        None => "No Resilience, so no saves".into(),
    };
    OddsSheet {
        title: format!(
            "{} at {}, with {}",
            words::count(attack.dice, "die", "dice"),
            target.name(),
            words::weapon_name(battle, attack)
        ),
        reasons: vec![words::to_hit(battle, attack), saves],
        damage: attack.odds(),
        lethal: target.hit_points_left().into(),
    }
}
