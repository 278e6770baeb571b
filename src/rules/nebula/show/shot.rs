//! The preview of an attack, and its odds.

use super::forecast::{Forecast, likeliest_reaction};
use super::{rules_text, spread, words};
use crate::engine::{Note, Odds, OddsSheet, Preview, SightLine, Tone};
use crate::geometry::LengthUnit;
use crate::rules::nebula::agenda::Step;
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::{Battle, Faces, Power, Role};

pub fn shot(battle: &Battle, attack: &Attack, unit: LengthUnit) -> Preview {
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
    let mut preview = Preview {
        notes,
        involved,
        lines: line.into_iter().collect(),
        odds: Some(sheet),
        ..Preview::default()
    };
    preview.notes.extend(faces_shown(battle, attack, unit));
    spread::add_to(&mut preview, battle, attack);
    preview.notes.extend(return_fire(battle, attack));
    preview
}

/// The chance of each thing that an attack sets off by the faces of its dice.
fn faces_shown(battle: &Battle, attack: &Attack, unit: LengthUnit) -> Vec<Note> {
    let Some(weapon) = battle.weapon_of(attack) else {
        return Vec::new();
    };
    let note = |faces: Faces, what: &str| {
        let chance = Odds::percent(attack.throw().shows(faces.set()));
        Note::new(Tone::Plain, format!("{chance} for a {faces} ({what})"))
    };
    let mut notes = Vec::new();
    if let Some(faces) = weapon
        .on
        .filter(|_| battle[attack.target].owner().is_some())
    {
        for &effect in &weapon.effects {
            let effect = rules_text::passing_effect(effect, weapon.lasts, unit);
            notes.push(note(faces, &format!("the target {effect}")));
        }
    }
    let attacker = &battle[attack.attacker];
    for (index, ability) in (0..).zip(&attacker.card.abilities) {
        let faces = ability
            .when
            .faces()
            .filter(|_| attacker.can_use(Power::Ability(index)));
        notes.extend(faces.map(|faces| note(faces, &ability.name)));
    }
    notes
}

/// The warnings of those that could fire back, if they survive an attack.
fn return_fire(battle: &Battle, attack: &Attack) -> Vec<Note> {
    let caught = battle.attacks_on_the_caught(attack);
    let steps = battle.return_fire(attack, &caught).into_iter();
    let reactions = steps.filter_map(|step| match step {
        Step::React { unit, foe } => likeliest_reaction(battle, unit, foe),
        _ => None,
    });
    reactions
        .map(|attack| words::reaction(battle, &attack))
        .collect()
}

pub fn odds(battle: &Battle, attack: &Attack) -> OddsSheet {
    let target = &battle[attack.target];
    OddsSheet {
        title: format!(
            "{} at {}, with {}",
            words::count(attack.dice, "die", "dice"),
            target.name(),
            words::weapon_name(battle, attack)
        ),
        reasons: vec![
            words::to_hit(battle, attack),
            words::to_save(battle, attack),
        ],
        damage: attack.odds(),
        lethal: target.hit_points_left().into(),
    }
}
