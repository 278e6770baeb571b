//! Attacks, sight and endings in the players' words.

use crate::content::Task;
use crate::engine::{Note, Odds, PieceId, Player, Tone, counted};
use crate::geometry::sight::Verdict;
use crate::geometry::{LengthUnit, Model};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::briefing::points;
use crate::rules::nebula::round::STALEMATE_ROUNDS;
use crate::rules::nebula::{Battle, Ending};

/// A number of things in words: "1 hit", "2 hits", "no hits".
pub fn count(number: u8, one: &str, many: &str) -> String {
    match number {
        0 => format!("no {many}"),
        _ => counted(number, one, many),
    }
}

/// Adds a capital letter and a full stop.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .chain(['.'])
        .collect()
}

/// Explains the roll that an attack needs: "5+ to hit: Defense 4, +1 cover (38% visible)".
pub fn to_hit(battle: &Battle, attack: &Attack) -> String {
    let seen = attack
        .visible
        .map(|visible| format!(" ({} visible)", battle.setup.options.sight.percent(visible)));
    let bonus = u8::from(attack.cover) * battle.house().cover;
    let cover = attack
        .cover
        .then(|| format!(", +{bonus} cover{}", seen.unwrap_or_default()));
    let accuracy = attack.twists.accuracy;
    let aim = (accuracy != 0).then(|| format!(", {:+} for accuracy", -i32::from(accuracy)));
    let unaided = i32::from(attack.defense) + i32::from(bonus) - i32::from(accuracy);
    let lucky = i32::from(attack.needs) < unaided;
    let lucky = if lucky { ", but a 6 always hits" } else { "" };
    let mut text = format!(
        "{}+ to hit: Defense {}{}{}{lucky}",
        attack.needs,
        attack.defense,
        cover.unwrap_or_default(),
        aim.unwrap_or_default()
    );

    let hits = attack.throw().hits;
    if attack.rerolls_hits() {
        text += "; misses are rerolled";
    } else if !hits.again.is_empty() {
        text += &format!("; a {} is rerolled", hits.again);
    }
    let criticals = [
        (attack.twists.extra_hit, "scores two hits"),
        (attack.twists.no_save, "allows no save"),
    ];
    for (faces, does) in criticals {
        if faces.meets(hits.succeeds) {
            text += &format!("; a {} {does}", faces & hits.succeeds);
        }
    }
    text
}

/// Explains the roll that cancels a hit: "5+ cancels a hit: Resilience 4, +1 pierced".
pub fn to_save(battle: &Battle, attack: &Attack) -> String {
    let pierce = attack.twists.pierce;
    let Some((needs, saves)) = attack.resilience.zip(attack.throw().saves) else {
        return match battle[attack.target].card.resilience {
            Some(_) if pierce > 0 => "Its Resilience is pierced, so no saves".into(),
            _ => "No Resilience, so no saves".into(),
        };
    };
    let mut text = format!(
        "{needs}+ cancels a hit: Resilience {}",
        needs.saturating_sub(pierce)
    );
    if pierce > 0 {
        text += &format!(", +{pierce} pierced");
    }
    if attack.rerolls_saves() {
        text += "; failures are rerolled";
    } else if !saves.again.is_empty() {
        text += &format!("; a {} is rerolled", saves.again);
    }
    text
}

/// An attack's range and sight, such as: 7.2" · cover, 38% visible.
pub fn range_and_sight(battle: &Battle, attack: &Attack, unit: LengthUnit) -> Note {
    let sight_settings = battle.setup.options.sight;
    let weapon = attack.weapon.and_then(|weapon| {
        battle[attack.attacker]
            .card
            .attacks
            .get(usize::from(weapon))
    });
    let distance = weapon.map_or(unit.show(attack.distance), |weapon| {
        unit.show_within(
            attack.distance,
            battle[attack.attacker].range_with(weapon, battle.house()),
        )
    });
    let Some(visible) = attack.visible else {
        return Note::new(Tone::Good, format!("{distance} · hand-to-hand"));
    };

    let measured = sight_settings.verdict(visible);
    let verdict = match battle.both_on_table(attack.attacker, attack.target) {
        Ok((from, to)) => battle.sight(from, to, Some(attack.target)).verdict,
        Err(_) => measured,
    };
    let ruled = if verdict == measured {
        ""
    } else {
        " by a ruling"
    };
    let ignored = if verdict == Verdict::Cover && !attack.cover {
        " ignored"
    } else {
        ""
    };
    let text = format!(
        "{distance} · {}{ruled}{ignored}, {} visible",
        verdict.word(),
        sight_settings.percent(visible)
    );
    Note::new(verdict.into(), text)
}

/// The warning of an attack that an enemy could make in reaction.
pub fn reaction(battle: &Battle, attack: &Attack) -> Note {
    let name = battle[attack.attacker].name();
    let chance = Odds::percent(attack.odds().at_least(1));
    Note::new(
        Tone::Caution,
        format!("{name} may fire in reaction ({chance} to wound)"),
    )
}

/// Sight from one model to another, whatever the range: "cover, 38% visible".
pub fn sight(battle: &Battle, from: Model, to: Model, target: PieceId) -> String {
    let sighting = battle.sight(from, to, Some(target));
    if sighting.verdict == Verdict::Blocked {
        return "blocked".into();
    }
    let percent = battle.setup.options.sight.percent(sighting.visible);
    format!("{}, {percent} visible", sighting.verdict.word())
}

/// What a verdict does to a shot, with this target's numbers. `None` if either is not a piece, or
/// if there is no shot.
pub fn effect_between(
    battle: &Battle,
    verdict: Verdict,
    [shooter, target]: [PieceId; 2],
) -> Option<String> {
    let exists = |id: PieceId| battle.named(Some(id)).is_ok();
    if !exists(shooter) || !exists(target) || verdict == Verdict::Blocked {
        return None;
    }
    let shot = battle.shot_at(battle.bare_attack(shooter, target, 1), verdict);
    Some(to_hit(battle, &shot))
}

/// What a side did to score. `piece` is the name of the unit or the objective.
pub fn deed(task: Task, piece: &str) -> String {
    match task {
        Task::Hold => format!("holding {piece}"),
        Task::Destroy => format!("the loss of {piece}"),
        Task::Hunt => format!("the fall of the leader, {piece}"),
        Task::Protect => format!("keeping {piece} alive"),
        Task::Reach | Task::Escort => format!("bringing {piece} through"),
        Task::Carry => format!("the cargo that {piece} delivers"),
    }
}

pub fn weapon_name<'a>(battle: &'a Battle, attack: &Attack) -> &'a str {
    let card = battle
        .named(Some(attack.attacker))
        .map(|(_, piece)| &piece.card);
    let weapon = card
        .ok()
        .zip(attack.weapon)
        .and_then(|(card, weapon)| card.attacks.get(usize::from(weapon)));
    weapon.map_or("a free attack", |weapon| &weapon.name)
}

pub fn ending(battle: &Battle, ending: Ending) -> String {
    let name = |player: Player| battle.side_name(player);
    let score = |player: Player| points(battle.score(player));
    match ending {
        Ending::Objective(winner) => format!(
            "{} held the objective at {}.",
            name(winner),
            battle.house().hold_in_words("End Phase")
        ),
        Ending::WipeOut(winner) => format!("{} destroyed every enemy unit.", name(winner)),
        Ending::Conceded(loser) => format!("{} conceded.", battle.setup.players[loser]),
        Ending::Target(winner) => format!("{} reached {}.", name(winner), score(winner)),
        Ending::Points(winner) => format!("{} ended ahead, with {}.", name(winner), score(winner)),
        Ending::HeldOut(winner) => format!("{} held out to the end.", name(winner)),
        Ending::BothWipedOut if battle.setup.players.len() > 2 => {
            "The last squads were destroyed at once.".into()
        }
        Ending::BothWipedOut => "Both squads were destroyed at once.".into(),
        Ending::Stalemate => {
            format!("{STALEMATE_ROUNDS} rounds in a row passed with no damage and no control.")
        }
        Ending::RoundLimit => "The round limit was reached.".into(),
    }
}
