//! What the table acts out for each event.

use super::rules_text;
use crate::content::Task;
use crate::engine::{Cue, Note, Tone};
use crate::geometry::{Length, LengthUnit};
use crate::rules::nebula::attack::Cause;
use crate::rules::nebula::briefing::points;
use crate::rules::nebula::{Battle, Event, SMOKE_DIAMETER};

pub fn cue(battle: &Battle, event: &Event, unit: LengthUnit) -> Option<Cue> {
    let card = |id| battle.named(Some(id)).ok().map(|(_, piece)| &piece.card);
    let remark = |piece, tone, text: &str| {
        Some(Cue::Remark {
            piece,
            note: Note::new(tone, text),
        })
    };
    match *event {
        Event::Revealed { unit, token } => {
            let token = card(unit)?.tokens.get(usize::from(token))?;
            Some(Cue::Reveal {
                piece: unit,
                icon: rules_text::token_icon(token),
                name: token.name.clone(),
            })
        }
        Event::Damaged {
            piece,
            amount,
            left,
            ..
        } => Some(Cue::Harm {
            piece,
            amount,
            left,
        }),
        Event::AbilityUsed { unit, ability } => remark(
            unit,
            Tone::Plain,
            &card(unit)?.abilities.get(usize::from(ability))?.name,
        ),
        Event::Healed { piece, amount } => remark(piece, Tone::Good, &format!("+{amount}")),
        Event::PickedUp(unit) => remark(unit, Tone::Good, "Cargo"),
        Event::Scored {
            task: Task::Destroy | Task::Hunt,
            ..
        } => None,
        Event::Scored {
            piece,
            points: count,
            ..
        } => remark(piece, Tone::Good, &format!("+{}", points(count))),
        Event::Gained { piece, effect, .. } => remark(
            piece,
            Tone::Caution,
            &rules_text::condition(effect, unit).word,
        ),
        Event::Resisted {
            unit,
            needs,
            ref faces,
            ..
        } if faces.iter().all(|&face| face >= needs) => remark(unit, Tone::Good, "Saved"),
        Event::Travelled { unit, ref points } => Some(Cue::Travel {
            piece: unit,
            points: points.clone(),
        }),
        Event::Teleported { unit, from, to } => Some(Cue::March(vec![(unit, vec![from, to])])),
        Event::Swapped {
            unit,
            other,
            ends: [there, here],
        } => Some(Cue::March(vec![
            (unit, vec![here, there]),
            (other, vec![there, here]),
        ])),
        Event::Summoned { by, .. } => remark(by, Tone::Good, "Summons"),
        // A splash comes from the target, not from the attacker.
        Event::Attacked { attack, .. }
            if attack.cause == Cause::Caught && attack.visible.is_none() =>
        {
            remark(attack.target, Tone::Caution, "Caught")
        }
        Event::Attacked { attack, .. } if attack.earlier_hits.is_none() => Some(Cue::Shot {
            from: attack.attacker,
            to: attack.target,
            close: attack.visible.is_none(),
        }),
        Event::Exploded { kind, at, .. } => {
            let radius = match kind.blast() {
                Some(blast) => blast.radius,
                None => Length::from_inches(SMOKE_DIAMETER.as_inches() / 2.0),
            };
            Some(Cue::Blast {
                at,
                radius,
                kind: kind.icon(),
            })
        }
        _ => None,
    }
}
