//! Rules text, generated from the same data that the rules run on.

use crate::engine::{Icon, Note, PieceId, Player, Term, Tone};
use crate::geometry::sight::Verdict;
use crate::geometry::{Model, Unit};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::round::STALEMATE_ROUNDS;
use crate::rules::nebula::{Action, Battle, Effect, Ending, MineKind, SMOKE_DIAMETER, Stat, Token, Whom};

/// "1 hit", "2 hits", "no hits".
pub fn count(number: u8, one: &str, many: &str) -> String {
    match number {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{number} {many}"),
    }
}

pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// What an effect does, with its subject left out: "moves up to 6"".
pub fn effect(effect: Effect, unit: Unit) -> String {
    match effect {
        Effect::Move(length) => format!("moves up to {}", unit.show(length)),
        Effect::Attack => "attacks at once".into(),
        Effect::Smoke(range) => format!("places smoke within {}", unit.show(range)),
        Effect::Heal(amount) => format!("heals {amount} damage"),
        Effect::Damage(amount) => format!("takes {amount} damage"),
        Effect::Push(length) => format!("is pushed {}", unit.show(length)),
        Effect::Change(Stat::Defense, by) => format!("has {by:+} Defense"),
        Effect::Change(Stat::HitDice, by) => format!("has {by:+} Hit Dice"),
        Effect::Change(Stat::Resilience, by) if by < 0 => format!("saves on a roll {} lower", by.unsigned_abs()),
        Effect::Change(Stat::Resilience, by) => format!("needs {by} more to save"),
        Effect::ExtraAttack => "attacks once more in the Combat Phase".into(),
        Effect::IgnoreCover => "ignores cover".into(),
        Effect::IgnoreTerrain => "flies: height is free, and it wakes no mines".into(),
        Effect::Stun => "cannot move or attack".into(),
        Effect::Stuck => "cannot attack in the Combat Phase".into(),
    }
}

/// The same, saying for how long if it lasts.
pub fn passing_effect(what: Effect, unit: Unit) -> String {
    format!("{}{}", effect(what, unit), if what.lasts() { " this round" } else { "" })
}

/// A condition as a tag beside a model.
pub fn condition(what: Effect, unit: Unit) -> Term {
    let word = match what {
        Effect::Change(Stat::Defense, by) => format!("{by:+} Defense"),
        Effect::Change(Stat::HitDice, by) => format!("{by:+} Hit Dice"),
        Effect::Change(Stat::Resilience, by) => if by < 0 { "Hardened" } else { "Weakened" }.into(),
        Effect::ExtraAttack => "Extra attack".into(),
        Effect::IgnoreCover => "Ignores cover".into(),
        Effect::IgnoreTerrain => "Flying".into(),
        Effect::Stun => "Stunned".into(),
        _ => "Stuck".into(),
    };
    Term::new(word, sentence(&format!("until the End Phase it {}", effect(what, unit))))
}

pub fn actions(actions: &[Action], lasting: bool, unit: Unit) -> String {
    let action = |action: &Action| {
        let within = |who, range| format!("{who} within {} ", unit.show(range));
        let who = match action.to {
            Whom::Itself => String::new(),
            Whom::Ally(range) => within("one ally", range),
            Whom::Enemy(range) => within("one enemy in sight", range),
            Whom::Allies(range) => within("each ally", range),
            Whom::Enemies(range) => within("each enemy", range),
        };
        let what = if lasting { effect(action.effect, unit) } else { passing_effect(action.effect, unit) };
        sentence(&format!("{who}{what}"))
    };
    if actions.is_empty() { "Does nothing.".into() } else { actions.iter().map(action).collect::<Vec<_>>().join(" ") }
}

pub fn token_icon(token: &Token) -> Icon {
    let mut effects = token.does.iter().map(|action| action.effect);
    match effects.clone().find(|effect| !matches!(effect, Effect::Move(_))).or(effects.next()) {
        Some(Effect::Move(_) | Effect::IgnoreTerrain) => Icon::Move,
        Some(Effect::Attack | Effect::ExtraAttack) => Icon::Attack,
        Some(Effect::Change(Stat::HitDice, _) | Effect::IgnoreCover) => Icon::Aim,
        Some(Effect::Change(..)) | None => Icon::Guard,
        Some(Effect::Smoke(_)) => Icon::Smoke,
        Some(Effect::Heal(_)) => Icon::Heal,
        Some(Effect::Damage(_)) => Icon::Blast,
        Some(Effect::Push(_)) => Icon::Push,
        Some(Effect::Stun) => Icon::Stun,
        Some(Effect::Stuck) => Icon::Sticky,
    }
}

pub fn blast(kind: MineKind, unit: Unit) -> String {
    match kind.blast() {
        Some((what, radius)) => format!("every unit within {} {}", unit.show(radius), passing_effect(what, unit)),
        None => format!("smoke {} across blocks sight until the End Phase", unit.show(SMOKE_DIAMETER)),
    }
}

/// "5+ to hit: Defense 4, +1 cover (38% visible)".
pub fn to_hit(battle: &Battle, attack: &Attack) -> String {
    let seen = attack.visible.map(|visible| format!(" ({} visible)", battle.setup.options.sight.percent(visible)));
    let cover = attack.cover.then(|| format!(", +1 cover{}", seen.unwrap_or_default()));
    let lucky = attack.needs < attack.defense.saturating_add(attack.cover.into());
    let lucky = if lucky { ", but a 6 always hits" } else { "" };
    format!("{}+ to hit: Defense {}{}{lucky}", attack.needs, attack.defense, cover.unwrap_or_default())
}

/// "7.2" · cover, 38% visible".
pub fn range_and_sight(battle: &Battle, attack: &Attack, unit: Unit) -> Note {
    let habit = battle.setup.options.sight;
    let weapon = attack.weapon.and_then(|weapon| battle[attack.attacker].card.attacks.get(usize::from(weapon)));
    let distance = weapon.map_or(unit.show(attack.distance), |weapon| unit.show_against(attack.distance, weapon.range));
    match attack.visible {
        None => Note::new(Tone::Good, format!("{distance} · hand-to-hand")),
        Some(visible) => {
            let verdict = habit.verdict(visible);
            let ignored = if verdict == Verdict::Cover && !attack.cover { " ignored" } else { "" };
            Note::new(
                verdict.into(),
                format!("{distance} · {}{ignored}, {} visible", verdict.word(), habit.percent(visible)),
            )
        }
    }
}

/// "cover, 38% visible", whatever the range.
pub fn sight(battle: &Battle, from: Model, to: Model) -> (Verdict, String) {
    match battle.sight(from, to) {
        (_, Verdict::Blocked) => (Verdict::Blocked, "blocked".into()),
        (visible, verdict) => {
            (verdict, format!("{}, {} visible", verdict.word(), battle.setup.options.sight.percent(visible)))
        }
    }
}

pub fn effect_of_sight(verdict: Verdict) -> String {
    match verdict {
        Verdict::Clear => "The roll is unchanged",
        Verdict::Cover => "The target has +1 Defense",
        Verdict::Blocked => "No shot is possible",
    }
    .into()
}

/// The same with this target's numbers, if both are pieces and there is a shot.
pub fn effect_between(battle: &Battle, verdict: Verdict, [shooter, target]: [PieceId; 2]) -> Option<String> {
    battle.named(Some(shooter)).and(battle.named(Some(target))).ok().filter(|_| verdict != Verdict::Blocked)?;
    Some(to_hit(battle, &battle.shot_at(battle.bare_attack(shooter, target, 1), verdict)))
}

pub fn weapon_name<'a>(battle: &'a Battle, attack: &Attack) -> &'a str {
    let card = battle.named(Some(attack.attacker)).map(|(_, piece)| &piece.card);
    let weapon = card.ok().zip(attack.weapon).and_then(|(card, weapon)| card.attacks.get(usize::from(weapon)));
    weapon.map_or("a free attack", |weapon| &weapon.name)
}

pub fn ending(battle: &Battle, ending: Ending) -> String {
    let name = |player: Player| &battle.setup.players[player];
    match ending {
        Ending::Objective(winner) => format!("{} held the objective at two End Phases in a row.", name(winner)),
        Ending::WipeOut(winner) => format!("{} destroyed every enemy unit.", name(winner)),
        Ending::Conceded(loser) => format!("{} conceded.", name(loser)),
        Ending::BothWipedOut => "Both squads were destroyed at once.".into(),
        Ending::Stalemate => format!("{STALEMATE_ROUNDS} rounds in a row passed with no damage and no control."),
        Ending::RoundLimit => "The round limit was reached.".into(),
    }
}
