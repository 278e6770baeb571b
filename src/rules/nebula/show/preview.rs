//! What a plan would lead to, before anyone commits to it.

use super::words;
use crate::engine::{Note, Odds, OddsSheet, PieceId, Preview, SightLine, Tone};
use crate::geometry::movement::{Gait, Motion};
use crate::geometry::sight::Verdict;
use crate::geometry::{Length, Model, Unit};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::mines::TRIGGER;
use crate::rules::nebula::moving::{DANGEROUS_FALL, FALL_HURTS, Journey};
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Ask, Battle, Effect, Role, SMOKE_DIAMETER};

pub fn preview(battle: &Battle, plan: &Plan, unit: Unit) -> Preview {
    match plan.0 {
        Deed::Deploy { unit: piece, at, .. } | Deed::Turret { turret: piece, at } => {
            Preview { ghost: Some((piece, at)), ..Preview::default() }
        }
        Deed::Move(ref journey) => movement(battle, journey, unit),
        Deed::Smoke(at) => Preview { marker: Some((at, "Smoke", SMOKE_DIAMETER)), ..Preview::default() },
        Deed::Mine { kind, at, .. } => {
            let near = battle.on_table().filter(|(_, piece, model)| {
                piece.is_unit() && piece.gait() == Gait::Walk && model.distance(MARKER.at(at)) < TRIGGER
            });
            let notes = near
                .map(|(_, piece, _)| Note::new(Tone::Caution, format!("{}'s next move would wake it", piece.name())));
            Preview {
                marker: Some((at, kind.name(), MARKER.base + TRIGGER + TRIGGER)),
                notes: notes.collect(),
                ..Preview::default()
            }
        }
        Deed::Attack { ref attack, .. } => shot(battle, attack, unit),
        Deed::Activate(piece) => Preview { involved: vec![piece], ..Preview::default() },
        Deed::Target { unit: source, target, action } => {
            let pushed = if let Effect::Push(distance) = action.effect {
                battle.push_track(source, target, distance)
            } else {
                None
            };
            let mut preview =
                pushed.map(|track| movement(battle, &battle.journey(target, track), unit)).unwrap_or_default();
            preview.involved.push(target);
            preview
        }
        _ => Preview::default(),
    }
}

fn movement(battle: &Battle, journey: &Journey, unit: Unit) -> Preview {
    let Journey { unit: id, ref track, ref strikers } = *journey;
    let budget = if let Ask::Move { budget, .. } = battle.asking { budget } else { track.cost };
    // A ghost at the end of its reach stops a hair short of it.
    let cost = if track.cost + Length::CONTACT >= budget { budget } else { track.cost };
    let mut notes = vec![Note::new(Tone::Plain, unit.show_against(cost, budget))];
    if track.climbed() > Length::ZERO {
        notes.push(Note::new(Tone::Plain, format!("climbs {}", unit.show(track.climbed()))));
    }
    for fall in track.stretches.iter().filter(|stretch| stretch.motion == Motion::Fall) {
        let height = unit.show_against(fall.length(), DANGEROUS_FALL);
        notes.push(match battle.risks_damage(id, fall) {
            true => Note::new(Tone::Caution, format!("falls {height}: 1 damage on a {FALL_HURTS}+")),
            false => Note::new(Tone::Plain, format!("drops {height}")),
        });
    }
    for &striker in strikers {
        let chance = Odds::percent(battle.opportunity_attack(striker, id).odds().at_least(1));
        notes.push(Note::new(Tone::Bad, format!("free attack by {} ({chance} to wound)", battle[striker].name())));
    }
    let mines = battle.mines_on(journey);
    notes.extend(mines.iter().map(|&mine| Note::new(Tone::Bad, format!("wakes {}", battle[mine].name()))));

    let end = track.end().map(|at| battle[id].card.body().at(at));
    if let Some(end) = end {
        if battle.in_contact(end, battle.objective()) {
            notes.push(Note::new(Tone::Good, "at the objective"));
        }
        let engaged = battle.units(battle.player_of(id).other()).filter(|&(_, _, enemy)| battle.in_contact(end, enemy));
        notes.extend(
            engaged.map(|(_, enemy, _)| Note::new(Tone::Caution, format!("hand-to-hand with {}", enemy.name()))),
        );
    }
    let (lines, standings) = end.map(|end| exposure(battle, id, end)).unwrap_or_default();
    Preview {
        ghost: end.map(|end| (id, end.at)),
        track: track.stretches.clone(),
        notes,
        involved: strikers.iter().copied().chain(mines).collect(),
        lines,
        standings,
        ..Preview::default()
    }
}

/// Who would see and be seen from a spot, and each side's best chance to wound the other.
fn exposure(battle: &Battle, id: PieceId, from: Model) -> (Vec<SightLine>, Vec<(PieceId, Note)>) {
    let mut after = battle.clone();
    after[id].at = Some(from.at);
    after.refresh_auras();
    let (mut lines, mut standings) = (Vec::new(), Vec::new());
    for (enemy, _, to) in after.on_table().filter(|(_, piece, _)| piece.owner() == Some(after.player_of(id).other())) {
        let look = |shooter: PieceId, target: PieceId, from: Model, to: Model| {
            let attacks = (0..after[shooter].card.attacks.len() as u8)
                .filter_map(|weapon| after.check_attack(shooter, target, weapon).ok());
            let wounds = attacks.map(|attack| attack.odds().at_least(1)).reduce(f64::max).map(Odds::percent);
            (after.sight(from, to).1, wounds)
        };
        let (out, back) = (look(id, enemy, from, to), look(enemy, id, to, from));
        let words = |whose: &str, (verdict, wounds): &(Verdict, Option<String>)| match wounds {
            Some(wounds) => format!("{whose}: {}, {wounds} to wound", verdict.word()),
            None => format!("{whose}: {}, no attack", verdict.word()),
        };
        if out.0.max(back.0) > Verdict::Blocked || out.1.is_some() {
            let label = out.1.clone().unwrap_or_default();
            lines.push(SightLine { from, to, target: enemy, note: Note::new(out.0.into(), label) });
            standings
                .push((enemy, Note::new(if out.1.is_some() { Tone::Good } else { Tone::Plain }, words("You", &out))));
            standings
                .push((enemy, Note::new(if back.1.is_some() { Tone::Bad } else { Tone::Plain }, words("It", &back))));
        }
    }
    (lines, standings)
}

fn shot(battle: &Battle, attack: &Attack, unit: Unit) -> Preview {
    let (note, sheet) = (words::range_and_sight(battle, attack, unit), odds(battle, attack));
    let [wound, destroy] = [1, sheet.lethal].map(|damage| Odds::percent(sheet.damage.at_least(damage)));
    let chances = if sheet.lethal == 1 {
        format!("{destroy} to destroy")
    } else {
        format!("{wound} to wound, {destroy} to destroy")
    };
    let mut notes = vec![Note::new(Tone::Plain, chances)];
    let caught = battle.in_blast(attack.target);
    if let Role::Mine(_) = battle[attack.target].role {
        let names: Vec<String> = caught.iter().map(|&piece| battle[piece].name()).collect();
        let blast = if names.is_empty() {
            "its blast catches nobody".into()
        } else {
            format!("its blast catches {}", names.join(", "))
        };
        notes = vec![Note::new(Tone::Plain, format!("{wound} to set off")), Note::new(Tone::Caution, blast)];
    }
    let line = battle.both_on_table(attack.attacker, attack.target).map(|(from, to)| SightLine {
        from,
        to,
        target: attack.target,
        note,
    });
    let involved = [attack.target].into_iter().chain(caught).collect();
    Preview { notes, involved, lines: line.into_iter().collect(), odds: Some(sheet), ..Preview::default() }
}

pub fn odds(battle: &Battle, attack: &Attack) -> OddsSheet {
    let target = &battle[attack.target];
    let saves = attack.resilience.map_or("No Resilience, so no saves".into(), |needs| {
        format!(
            "{needs}+ cancels a hit: Resilience {needs}{}",
            if attack.rerolls[1] { "; failures are rerolled" } else { "" }
        )
    });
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
