//! What a plan would lead to, before anyone commits to it.

use super::words;
use crate::engine::{Note, Odds, OddsSheet, PieceId, Preview, SightLine, Tone};
use crate::geometry::movement::Motion;
use crate::geometry::{Length, Model, Unit};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::moving::{DANGEROUS_FALL, FALL_HURTS, Journey};
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Ask, Battle, Effect, Role, SMOKE_DIAMETER};

pub fn preview(battle: &Battle, plan: &Plan, unit: Unit) -> Preview {
    match plan.0 {
        Deed::Deploy { unit: piece, at, .. } | Deed::Turret { turret: piece, at } => {
            Preview { ghost: Some((piece, at)), ..Preview::default() }
        }
        Deed::Move(ref journey) => movement(battle, journey, unit),
        Deed::Smoke(at) => Preview { smoke: Some((at, SMOKE_DIAMETER)), ..Preview::default() },
        Deed::Attack { ref attack, .. } => shot(battle, attack, unit),
        Deed::Activate(piece) => Preview { involved: vec![piece], ..Preview::default() },
        Deed::Target { unit: source, target, action } => {
            let mut preview = Preview { involved: vec![target], ..Preview::default() };
            if let Effect::Push(distance) = action.effect {
                let track = battle.push_track(source, target, distance).unwrap_or_default();
                (preview.ghost, preview.track) = (track.end().map(|at| (target, at)), track.stretches);
            }
            preview
        }
        _ => Preview::default(),
    }
}

fn movement(battle: &Battle, journey: &Journey, unit: Unit) -> Preview {
    let Journey { unit: id, ref track, ref strikers } = *journey;
    let budget = if let Ask::Move { budget, .. } = battle.asking { budget } else { track.cost };
    let mut notes = vec![Note::new(Tone::Plain, unit.show_against(track.cost.min(budget), budget))];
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
        if battle.in_contact(end, battle.field().objective()) {
            notes.push(Note::new(Tone::Good, "at the objective"));
        }
        let engaged = battle.units(battle.player_of(id).other()).filter(|&(_, _, enemy)| battle.in_contact(end, enemy));
        notes.extend(
            engaged.map(|(_, enemy, _)| Note::new(Tone::Caution, format!("hand-to-hand with {}", enemy.name()))),
        );
    }
    Preview {
        ghost: end.map(|end| (id, end.at)),
        track: track.stretches.clone(),
        notes,
        involved: strikers.iter().copied().chain(mines).collect(),
        lines: end.map(|end| lines_of_fire(battle, id, end, unit)).unwrap_or_default(),
        ..Preview::default()
    }
}

/// The best attack on each enemy that could be attacked from a spot.
fn lines_of_fire(battle: &Battle, id: PieceId, from: Model, unit: Unit) -> Vec<SightLine> {
    let attacks: Vec<Attack> =
        battle.attacks_from(from, id).filter(|attack| battle[attack.target].owner().is_some()).collect();
    let best = attacks.chunk_by(|a, b| a.target == b.target).filter_map(|attacks| {
        let wounds = |attack: &Attack| attack.odds().at_least(1);
        let attack = attacks.iter().max_by(|a, b| wounds(a).total_cmp(&wounds(b)))?;
        let mut note = words::range_and_sight(battle, attack, unit);
        note.text += &format!(" · {} to wound", Odds::percent(wounds(attack)));
        Some(SightLine { from, to: battle[attack.target].model()?, target: attack.target, note })
    });
    best.collect()
}

fn shot(battle: &Battle, attack: &Attack, unit: Unit) -> Preview {
    let (note, sheet) = (words::range_and_sight(battle, attack, unit), odds(battle, attack));
    let chances = format!(
        "{} to wound, {} to destroy",
        Odds::percent(sheet.damage.at_least(1)),
        Odds::percent(sheet.damage.at_least(sheet.lethal))
    );
    let mut notes = vec![Note::new(Tone::Plain, chances)];
    let caught = battle.in_blast(attack.target);
    if let Role::Mine(_) = battle[attack.target].role {
        let names: Vec<String> = caught.iter().map(|&piece| battle[piece].name()).collect();
        let blast = if names.is_empty() {
            "its blast catches nobody".into()
        } else {
            format!("its blast catches {}", names.join(", "))
        };
        notes = vec![
            Note::new(Tone::Plain, format!("{} to set off", Odds::percent(sheet.damage.at_least(1)))),
            Note::new(Tone::Caution, blast),
        ];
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
    let saves = attack
        .resilience
        .map_or("No Resilience, so no saves".into(), |needs| format!("{needs}+ cancels a hit: Resilience {needs}"));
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
