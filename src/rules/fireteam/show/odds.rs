//! Each roll's modifiers and odds.

use crate::engine::{DecidesSight, Odds, OddsSheet, PieceId, counted};
use crate::geometry::sight::Verdict;
use crate::rules::fireteam::shooting::{Attack, Guard};
use crate::rules::fireteam::sight::Sight;
use crate::rules::fireteam::{Battle, Duty, UnitId};

/// A stat with its modifiers, such as "Evasion 8 (5, +2 cover, +1 range)".
fn sum(name: &str, own: u8, added: &[(i32, &str)]) -> String {
    let parts: String = added
        .iter()
        .filter(|&&(by, _)| by != 0)
        .map(|(by, why)| format!(", {by:+} {why}"))
        .collect();
    let total = i32::from(own) + added.iter().map(|&(by, _)| by).sum::<i32>();
    if parts.is_empty() {
        format!("{name} {own}")
    } else {
        format!("{name} {total} ({own}{parts})")
    }
}

pub fn guard(
    name: &str,
    Guard {
        own,
        cover,
        shield,
        range,
    }: Guard,
) -> String {
    sum(
        name,
        own,
        &[
            (cover.into(), "cover"),
            (shield.into(), "shield"),
            (range.into(), "range"),
        ],
    )
}

fn wounding(attack: &Attack) -> String {
    let least = (1..=10).find(|&face| attack.damage(face) > 0);
    let least = least.map_or("no roll harms".into(), |face| format!("harms on {face}+"));
    format!(
        "Power {} against {}: {least}",
        attack.power,
        guard("Armour", attack.declared.armour)
    )
}

fn sheet(
    battle: &Battle,
    attack: &Attack,
    title: String,
    mut reasons: Vec<String>,
    damage: Odds,
) -> OddsSheet {
    let affected = attack.marks.len();
    let members = &battle[attack.target].members;
    reasons.push(wounding(attack));
    reasons.extend(
        (affected < members.len())
            .then(|| format!("It can affect {affected} of the {} models", members.len())),
    );
    OddsSheet {
        title,
        reasons,
        damage,
        lethal: members.iter().map(|&id| usize::from(battle.left(id))).sum(),
    }
}

/// The odds before the shots are rolled, against the Armour that would do most.
pub fn of_shots(battle: &Battle, attack: &Attack) -> OddsSheet {
    let weapon = &battle.profile(attack.by).weapon;
    let watch = -i32::from(attack.duty == Duty::Overwatch);
    let title = format!(
        "{} at {}: {} dice, hitting on {}+",
        weapon.name,
        battle.unit_name(attack.target),
        attack.dice,
        attack.needs()
    );
    let added = [
        (attack.support.into(), "support"),
        (attack.powered.into(), "powered"),
        (watch, "overwatch"),
    ];
    let mut reasons = vec![
        sum("Accuracy", attack.accuracy, &added),
        guard("Evasion", attack.declared.evasion),
    ];
    let doubled = if attack.duty == Duty::Suppress { 2 } else { 1 };
    reasons.extend(
        (attack.dice > weapon.rate * doubled)
            .then(|| "+1 rate: the team is at full strength".into()),
    );
    if attack.duty == Duty::Suppress {
        reasons.push(format!(
            "Twice the shots, and no damage: {} to shake it",
            Odds::percent(battle.suppression_chance(attack))
        ));
        return OddsSheet {
            title,
            reasons,
            damage: Odds(Vec::new()),
            lethal: 0,
        };
    }
    let (declared, damage) = battle.best_declaration(attack, attack.chance());
    sheet(battle, &declared, title, reasons, damage)
}

pub fn of_hits(battle: &Battle, attack: &Attack) -> OddsSheet {
    let hits = counted(attack.dice, "hit", "hits");
    sheet(
        battle,
        attack,
        format!("{hits} on {}", battle.unit_name(attack.target)),
        Vec::new(),
        battle.odds(attack, 1.0),
    )
}

pub fn of_morale(battle: &Battle, unit: UnitId, hits: u8) -> OddsSheet {
    let under = battle.morale_threshold(unit, hits);
    let own = battle
        .leader(unit)
        .map_or(0, |id| battle.stats(id).discipline as u8);
    let added = [
        (-i32::from(battle[unit].lost), "lost this turn"),
        (-i32::from(hits), "suppressing hits"),
    ];
    let reasons = vec![
        sum("Discipline", own, &added),
        format!(
            "{} to pass",
            Odds::percent(battle.morale_pass_chance(unit, hits))
        ),
    ];
    OddsSheet {
        title: format!("Morale of {}: roll under {under}", battle.unit_name(unit)),
        reasons,
        damage: Odds(Vec::new()),
        lethal: 0,
    }
}

pub fn of_melee(battle: &Battle, units: [UnitId; 2]) -> OddsSheet {
    let strengths = units.map(|unit| battle.melee_strength(unit));
    let side = |index: usize| {
        let strength = strengths[index];
        let own = strength.total();
        let other = strengths[1 - index].total();
        let wins = (1..=10)
            .flat_map(|a| (1..=10).map(move |b| a + own > b + other))
            .filter(|&won| won)
            .count();
        let melee = sum(
            "Melee",
            strength.melee,
            &[(strength.models.into(), "models")],
        );
        format!(
            "{}: {melee}, {wins}% to win",
            battle.unit_name(units[index])
        )
    };
    OddsSheet {
        title: "Melee: the lower loses a model".into(),
        reasons: vec![side(0), side(1)],
        damage: Odds(Vec::new()),
        lethal: 0,
    }
}

pub fn effect_of_sight(battle: &Battle, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
    let known =
        between.filter(|ends| verdict != Verdict::Blocked && ends.iter().all(|&id| battle.has(id)));
    match known.and_then(|[by, at]| battle.mark(by, at)) {
        Some(mark) => format!(
            "{}, {}",
            guard("Evasion", mark.evasion),
            guard("Armour", mark.armour)
        ),
        None => Sight.effect(verdict).into(),
    }
}
