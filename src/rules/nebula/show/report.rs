//! Each event as a plain sentence.

use super::cue::cue;
use super::dice::{dice, fall_result, hits, mine_result, roll_off};
use super::rules_text;
use super::words::{self, count};
use crate::engine::{PieceId, Player, Report};
use crate::geometry::{Length, LengthUnit};
use crate::rules::nebula::abilities::LONGEST_CHAIN;
use crate::rules::nebula::attack::Cause;
use crate::rules::nebula::briefing::points;
use crate::rules::nebula::event::Lost;
use crate::rules::nebula::objectives::Mark;
use crate::rules::nebula::{Battle, Event, Phase};
use crate::rules::rolls::{self, list};

pub fn report(battle: &Battle, event: &Event, unit: LengthUnit) -> Report {
    Report {
        text: text(battle, event, unit),
        side: side(battle, event),
        heading: matches!(event, Event::Began { .. } | Event::Ended(_)),
        dice: dice(battle, event),
        cue: cue(battle, event, unit),
        ..Report::default()
    }
}

/// The name of a piece. A save's events are only ever read, so they may name one that is not there.
pub fn name(battle: &Battle, id: PieceId) -> String {
    match battle.mark(id) {
        Some(Mark::Objective(_)) if battle.objectives().len() == 1 => "The objective".into(),
        Some(mark) => battle.mark_name(mark),
        None => battle
            .named(Some(id))
            .map_or("A piece".into(), |(_, piece)| piece.name()),
    }
}

fn text(battle: &Battle, event: &Event, unit: LengthUnit) -> String {
    let name = |id| name(battle, id);
    let player = |player: Player| &battle.setup.players[player];
    let card = |id| battle.named(Some(id)).ok().map(|(_, piece)| &piece.card);
    match *event {
        Event::MineRolled { face } => format!("A mine spot rolls {face}: {}.", mine_result(face)),
        Event::RollOff {
            ref faces,
            initiative,
        } => {
            let what = initiative.map_or("deployment".into(), |initiative| {
                format!("Initiative {initiative}")
            });
            format!("Roll-off for {what}: {}.", roll_off(battle, faces).result)
        }
        Event::PlacesFirst(first) => format!("{} places first.", player(first)),
        Event::SidePicked { player: who, zone } => {
            format!(
                "{} takes {}.",
                player(who),
                battle.field().zone_name(zone.into())
            )
        }
        Event::Placed { piece, .. } => format!("{} is placed.", name(piece)),
        Event::Crowded { unit, placed: true } => {
            format!(
                "{} fits nowhere in its zone, and takes the nearest spot.",
                name(unit)
            )
        }
        Event::Crowded {
            unit,
            placed: false,
        } => format!("{} fits nowhere on the table, and is lost.", name(unit)),
        Event::NoTurret(who) => format!("{} has no turret.", player(who)),
        Event::Began { round, phase } => match phase {
            Phase::Setup | Phase::Assignment => format!("Round {round}"),
            Phase::Action => "Action Phase".into(),
            Phase::Combat => "Combat Phase".into(),
            Phase::End => "End Phase".into(),
        },
        Event::TokensAssigned(who) => format!("{}'s tokens are down.", player(who)),
        Event::MostDamaged(id) => {
            format!("{} has the most damage, so its side goes first.", name(id))
        }
        Event::Revealed { unit, token } => {
            let token = card(unit).and_then(|card| card.tokens.get(usize::from(token)));
            format!(
                "{} reveals {}.",
                name(unit),
                token.map_or("its token", |token| &token.name)
            )
        }
        Event::AbilityUsed { unit, ability } => {
            let ability = card(unit).and_then(|card| card.abilities.get(usize::from(ability)));
            format!(
                "{} uses {}.",
                name(unit),
                ability.map_or("an ability", |ability| &ability.name)
            )
        }
        Event::Lost { unit, why } => match why {
            Lost::Stunned => format!("{} is stunned and cannot act.", name(unit)),
            Lost::Stuck => format!("{} is stuck and cannot attack.", name(unit)),
            Lost::NoTarget => format!("{} has nothing to attack.", name(unit)),
            Lost::CannotHit => format!(
                "{} has only targets that cannot be hit: it would need over a 6.",
                name(unit)
            ),
            Lost::NobodyInRange => format!(
                "{} finds nobody to affect, and the action is lost.",
                name(unit)
            ),
            Lost::CannotSwap => format!("{} cannot swap places.", name(unit)),
            Lost::CannotSummon => format!("{} has nothing that it can summon.", name(unit)),
            Lost::TooManyModels => format!(
                "{} cannot summon: the table has all the models that it may.",
                name(unit)
            ),
        },
        Event::Stayed(id) => format!("{} stays where it is.", name(id)),
        Event::HeldFire(id) => format!("{} holds back.", name(id)),
        Event::Moved {
            unit: id,
            cost,
            climbed: Length::ZERO,
        } => format!("{} moves {}.", name(id), unit.show(cost)),
        Event::Moved {
            unit: id,
            cost,
            climbed,
        } => {
            format!(
                "{} moves {}, climbing {}.",
                name(id),
                unit.show(cost),
                unit.show(climbed)
            )
        }
        Event::Pushed {
            unit: id,
            distance: Length::ZERO,
            ..
        } => format!("{} has no room to be pushed.", name(id)),
        Event::Pushed {
            unit: id,
            by,
            distance,
        } => {
            format!("{} pushes {} {}.", name(by), name(id), unit.show(distance))
        }
        Event::Pulled {
            unit: id,
            distance: Length::ZERO,
            ..
        } => format!("{} has no room to be pulled.", name(id)),
        Event::Pulled {
            unit: id,
            by,
            distance,
        } => format!("{} pulls {} {}.", name(by), name(id), unit.show(distance)),
        Event::Teleported { unit: id, from, to } => {
            let leap = Length::from_inches(from.vec().distance(to.vec()));
            format!("{} teleports {}.", name(id), unit.show(leap))
        }
        Event::Swapped { unit, other, .. } => {
            format!("{} swaps places with {}.", name(unit), name(other))
        }
        Event::Summoned { unit, by } => format!("{} summons {}.", name(by), name(unit)),
        Event::Travelled { .. } => String::new(),
        Event::Turned { unit: id, facing } => format!("{} turns to face {facing}.", name(id)),
        Event::Stopped(id) => format!("{} is stopped short.", name(id)),
        Event::Fell {
            unit: id,
            height,
            face,
        } => {
            format!(
                "{} falls {} and rolls a {face}: {}.",
                name(id),
                unit.show(height),
                fall_result(battle, face)
            )
        }
        Event::Attacked {
            ref attack,
            ref faces,
        } if attack.earlier_hits.is_some() => {
            format!(
                "{} rerolls its misses. Rolls {}: {}.",
                name(attack.attacker),
                list(faces),
                hits(attack, faces, ["more hit", "more hits"])
            )
        }
        Event::Attacked {
            ref attack,
            ref faces,
        } => format!(
            "{} {} {} with {}. {}. Rolls {}: {}.",
            name(attack.attacker),
            match attack.cause {
                Cause::Usual => "attacks",
                Cause::Reaction => "reacts, and attacks",
                Cause::Caught => "also catches",
            },
            name(attack.target),
            words::weapon_name(battle, attack),
            words::to_hit(battle, attack),
            list(faces),
            hits(attack, faces, ["hit", "hits"]),
        ),
        Event::Resisted {
            unit,
            needs,
            ref faces,
            again,
            kept,
        } => {
            let rerolls = match (again, kept) {
                (false, _) => String::new(),
                (true, 0) => ", and it rerolls the rest".into(),
                (true, _) => format!(", and it rerolls all but {kept} of the rest"),
            };
            format!(
                "{} {}: {}{}.",
                name(unit),
                rolls::attempt(needs, "save", faces),
                rolls::saved(needs, faces),
                rerolls
            )
        }
        Event::Damaged {
            piece,
            amount,
            left: 0,
            ..
        } => {
            format!("{} takes {amount} damage and is destroyed.", name(piece))
        }
        Event::Damaged {
            piece,
            amount,
            left,
            ..
        } => {
            format!(
                "{} takes {amount} damage; {} left.",
                name(piece),
                count(left, "Hit Point", "Hit Points")
            )
        }
        Event::Healed { piece, amount } => format!("{} heals {amount} damage.", name(piece)),
        Event::Gained {
            piece,
            effect,
            lasts,
            ..
        } => {
            format!(
                "{} {}.",
                name(piece),
                rules_text::passing_effect(effect, lasts, unit)
            )
        }
        Event::Poisoned(piece) => format!("Poison works on {}.", name(piece)),
        Event::ChainCut => {
            format!(
                "Abilities have set each other off {LONGEST_CHAIN} times in this turn, so the chain ends here."
            )
        }
        Event::MineLaid { unit, kind, .. } => {
            format!("{} lays a mine: {}.", name(unit), kind.name())
        }
        Event::DoneByHand { unit, power } => {
            let details = card(unit).and_then(|card| card.power(power));
            let power = details.map_or("ability", |details| details.name);
            format!("{}'s {power} is done by hand.", name(unit))
        }
        Event::Exploded { mine, .. } => format!("{} explodes.", name(mine)),
        Event::SmokePlaced { .. } => "Smoke billows up.".into(),
        Event::SmokeCleared => "The smoke clears.".into(),
        Event::Objective {
            holder: Some(holder),
            ..
        } => {
            let verb = if battle.setup.options.teams {
                "control"
            } else {
                "controls"
            };
            let prize = if battle.objectives().len() == 1 {
                "objective"
            } else {
                "most objectives"
            };
            format!("{} {verb} the {prize}.", battle.side_name(holder))
        }
        Event::Objective {
            contested: true, ..
        } => "The objective is contested.".into(),
        Event::Objective { .. } => "Nobody controls the objective.".into(),
        Event::Scored {
            player,
            points: count,
            task,
            piece,
        } => {
            let piece = battle
                .mark(piece)
                .map_or_else(|| name(piece), |it| battle.mark_name(it));
            let side = battle.side_name(player);
            format!(
                "{} to {side} for {}.",
                points(count),
                words::deed(task, &piece)
            )
        }
        Event::PickedUp(id) => format!("{} picks up the cargo.", name(id)),
        Event::Dropped(id) => format!("{} drops its cargo.", name(id)),
        Event::KnockedOut {
            player: who,
            conceded: true,
        } => format!("{} concedes, and leaves the table.", player(who)),
        Event::KnockedOut { player: who, .. } => {
            format!("{} has no unit left, and is out.", player(who))
        }
        Event::Ended(ending) => words::ending(battle, ending),
    }
}

fn side(battle: &Battle, event: &Event) -> Option<Player> {
    let piece = match *event {
        Event::PlacesFirst(player)
        | Event::SidePicked { player, .. }
        | Event::NoTurret(player)
        | Event::Scored { player, .. }
        | Event::KnockedOut { player, .. }
        | Event::TokensAssigned(player) => {
            return Some(player);
        }
        Event::Objective { holder, .. } => return holder,
        Event::Attacked { attack, .. } => attack.attacker,
        Event::Pushed { by, .. } | Event::Pulled { by, .. } | Event::Summoned { by, .. } => by,
        Event::MostDamaged(unit)
        | Event::Stayed(unit)
        | Event::HeldFire(unit)
        | Event::Stopped(unit)
        | Event::PickedUp(unit)
        | Event::Dropped(unit)
        | Event::Poisoned(unit) => unit,
        Event::Crowded { unit, .. }
        | Event::Revealed { unit, .. }
        | Event::AbilityUsed { unit, .. }
        | Event::Lost { unit, .. }
        | Event::MineLaid { unit, .. }
        | Event::DoneByHand { unit, .. }
        | Event::Moved { unit, .. }
        | Event::Teleported { unit, .. }
        | Event::Swapped { unit, .. }
        | Event::Turned { unit, .. }
        | Event::Fell { unit, .. }
        | Event::Resisted { unit, .. } => unit,
        Event::Placed { piece, .. }
        | Event::Damaged { piece, .. }
        | Event::Healed { piece, .. }
        | Event::Gained { piece, .. } => piece,
        _ => return None,
    };
    let (_, piece) = battle.named(Some(piece)).ok()?;
    piece.owner()
}
