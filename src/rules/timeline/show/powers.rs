//! What a Command ability or a Tactics card would come to, found by resolving it on a copy of the
//! battle.

use super::{preview, view, words};
use crate::engine::{Note, PieceId, Preview, Tone};
use crate::rules::timeline::{Battle, Effect, Event, Place};

pub fn of_effects(
    battle: &Battle,
    effects: &[Effect],
    own: PieceId,
    foe: Option<PieceId>,
) -> Preview {
    let mut after = battle.clone();
    let mut shown = Preview {
        involved: foe.into_iter().collect(),
        ..Preview::default()
    };
    // What follows a move depends on where the player then goes, so it is told in the card's own
    // words.
    let first_move = effects
        .iter()
        .position(|effect| matches!(effect, Effect::Move(_)));
    let (settled, open) = effects.split_at(first_move.unwrap_or(effects.len()));
    for &effect in settled {
        after.resolve(effect, own, foe, false);
        let events = std::mem::take(&mut after.events);
        shown.notes.extend(outcome(battle, effect, own, &events));
        for event in events {
            if let Event::Moved { unit, path, .. } = event {
                shown.ghost = path.last().map(|&end| (unit, battle.board().point(end)));
                shown.track.extend(preview::track(battle, &path));
            }
        }
    }
    shown.notes.extend(
        open.iter()
            .map(|&effect| Note::new(Tone::Plain, words::effect(effect))),
    );
    if after.stacks() != battle.stacks() {
        shown.clock = Some(view::clock(&after));
    }
    shown
}

/// One effect in words, with the amounts that it comes to. `events` are what it caused.
fn outcome(battle: &Battle, effect: Effect, own: PieceId, events: &[Event]) -> Vec<Note> {
    let plain = |effect| Note::new(Tone::Plain, words::effect(effect));
    if effect.modifies() {
        return vec![plain(effect)];
    }
    let mut notes = Vec::new();
    if let Effect::Draw(cards) = effect {
        let pile = battle.sides[battle[own].owner].slots(Place::Pile);
        let drawn = pile.take(cards.into()).count() as u8;
        if drawn > 0 {
            notes.push(plain(Effect::Draw(drawn)));
        }
    }
    for event in events {
        match *event {
            Event::Harmed {
                amount, cancelled, ..
            } => {
                notes.push(plain(Effect::Damage(amount)));
                if cancelled > 0 {
                    notes.push(Note::new(
                        Tone::Caution,
                        format!("Shields cancel {cancelled}"),
                    ));
                }
            }
            Event::Defeated { piece, vp, .. } => {
                notes.push(Note::new(
                    Tone::Good,
                    format!("defeats {}, for {vp} VP", battle.name(piece)),
                ));
            }
            Event::Moved { ref path, .. } => notes.push(plain(Effect::Push(path.len() as u8 - 1))),
            Event::Affected(_, effect) => notes.push(plain(effect)),
            Event::Held { objective, .. } => {
                notes.push(Note::new(
                    Tone::Good,
                    format!("takes {}", battle.name(objective)),
                ));
            }
            _ => {}
        }
    }
    if notes.is_empty() {
        notes.push(Note::new(
            Tone::Caution,
            format!("“{}” would do nothing", words::effect(effect)),
        ));
    }
    notes
}
