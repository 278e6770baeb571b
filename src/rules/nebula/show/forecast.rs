//! What a plan leads to, found by letting the rules carry it out on a copy of the battle.

use super::{rules_text, words};
use crate::engine::{Awaiting, Command, FollowsAgenda, Note, Odds, PieceId, Player, Tone};
use crate::geometry::movement::{Stretch, Track};
use crate::geometry::{Length, LengthUnit, Point};
use crate::rules::nebula::agenda::Step;
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::plan::Plan;
use crate::rules::nebula::{Ask, Battle, Effect, Event, MineKind};

/// A plan played out to its last consequence, or to the next choice that a player has. Every die
/// shows a 1, on which no attack hits and no fall hurts, so only what is certain changes the
/// battle.
pub struct Forecast {
    pub after: Battle,
    events: Vec<Event>,
    /// The likeliest attack of each enemy that could react. None of them is played out.
    reactions: Vec<Attack>,
}

impl Forecast {
    pub fn of_plan(battle: &Battle, plan: &Plan) -> Self {
        Self::play(battle, |copy| copy.carry_out(plan.clone()))
    }

    /// What follows when an attack destroys a mine.
    pub fn of_blast(battle: &Battle, mine: PieceId) -> Self {
        Self::play(battle, |copy| copy.explode(vec![mine]))
    }

    fn play(battle: &Battle, begin: impl FnOnce(&mut Battle)) -> Self {
        let mut after = battle.clone();
        // A dummy question replaces the rest of the round, which is no consequence of the plan and
        // would turn tokens over.
        after.agenda = [Step::Ask(Ask::Tokens(Player::One))].into();
        begin(&mut after);
        after.run_agenda();
        let mut reactions = Vec::new();
        while let Some(plan) = assumed_answer(&after).and_then(|answer| after.plan(&answer).ok()) {
            if let Ask::React { unit, foe } = after.asking {
                reactions.extend(likeliest_reaction(&after, unit, foe));
            }
            after.carry_out(plan);
            after.run_agenda();
        }
        let events = std::mem::take(&mut after.events);
        Self {
            after,
            events,
            reactions,
        }
    }

    /// Where a unit stands afterwards, or where it is destroyed.
    pub fn end_of(&self, unit: PieceId) -> Option<Point> {
        self.after[unit].at.or(self.after[unit].fell_at)
    }

    /// The part of its track that a unit covers before it is stopped or destroyed.
    pub fn covered(&self, mover: PieceId, track: &Track) -> Vec<Stretch> {
        let mut reached = None;
        let mut left = Length::ZERO;
        for event in &self.events {
            match event {
                Event::Stopped(unit) if *unit == mover => break,
                Event::Travelled { unit, points } if *unit == mover => {
                    reached = points.last().copied();
                    for pair in points.windows(2) {
                        left = left + Length::from_inches(pair[0].vec().distance(pair[1].vec()));
                    }
                }
                _ => {}
            }
        }
        let Some(reached) = reached else {
            return Vec::new();
        };
        let mut covered = Vec::new();
        for &stretch in &track.stretches {
            if stretch.length() > left + Length::CONTACT {
                if left > Length::CONTACT {
                    covered.push(Stretch {
                        to: reached,
                        ..stretch
                    });
                }
                break;
            }
            covered.push(stretch);
            left = left - stretch.length();
        }
        covered
    }

    /// Every piece that strikes, explodes or is affected, in the order of events.
    pub fn involved(&self) -> Vec<PieceId> {
        let mut pieces = Vec::new();
        for event in &self.events {
            let piece = match *event {
                Event::Attacked { attack, .. } => attack.attacker,
                Event::Exploded { mine, .. } => mine,
                Event::Damaged { piece, .. }
                | Event::Gained { piece, .. }
                | Event::Healed { piece, .. } => piece,
                Event::Pushed { unit, .. } | Event::Pulled { unit, .. } => unit,
                _ => continue,
            };
            if !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        for attack in &self.reactions {
            if !pieces.contains(&attack.attacker) {
                pieces.push(attack.attacker);
            }
        }
        pieces
    }

    /// Each cause in turn, such as a mine, and under it a line for each thing that it does and to
    /// whom.
    pub fn notes(&self, unit: LengthUnit) -> Vec<Note> {
        let name = |piece: PieceId| self.after[piece].name();
        let mut account = Account::default();
        let mut walking = false;
        for event in &self.events {
            match *event {
                Event::Attacked { attack, .. } if attack.earlier_hits.is_none() => {
                    let chance = Odds::percent(attack.odds().at_least(1));
                    account.cause(
                        Tone::Bad,
                        format!(
                            "free attack by {} ({chance} to wound)",
                            name(attack.attacker)
                        ),
                    );
                }
                Event::Fell { height, .. } => {
                    let roll = self.after.house().fall_roll;
                    account.cause(
                        Tone::Bad,
                        format!("falls {}: 1 damage on a {roll}+", unit.show(height)),
                    );
                }
                Event::Travelled { .. } | Event::Teleported { .. } => walking = true,
                Event::Exploded { mine, kind, .. } => {
                    let words = if std::mem::take(&mut walking) {
                        "wakes"
                    } else {
                        "sets off"
                    };
                    account.cause(Tone::Bad, format!("{words} {}", name(mine)));
                    if kind == MineKind::Smoke {
                        account.cause(Tone::Caution, "leaves smoke".into());
                    }
                }
                Event::AbilityUsed {
                    unit: user,
                    ability,
                } => {
                    let ability = &self.after[user].card.abilities[usize::from(ability)];
                    account.cause(
                        Tone::Caution,
                        format!("{} uses {}", name(user), ability.name),
                    );
                }
                Event::Damaged { piece, left: 0, .. } => {
                    account.effect(Tone::Bad, "Destroyed".into(), name(piece))
                }
                Event::Damaged { piece, amount, .. } => {
                    account.effect(Tone::Bad, format!("{amount} damage"), name(piece));
                }
                Event::Healed { piece, amount } => {
                    account.effect(Tone::Good, format!("Heals {amount}"), name(piece))
                }
                Event::Gained { piece, effect, .. } => {
                    let hinders =
                        matches!(effect, Effect::Stun | Effect::Stuck | Effect::Poison(_));
                    let tone = if hinders { Tone::Bad } else { Tone::Plain };
                    account.effect(tone, rules_text::condition(effect, unit).word, name(piece));
                }
                Event::Pushed {
                    unit: pushed,
                    distance,
                    ..
                } if distance > Length::ZERO => {
                    account.effect(Tone::Plain, "Pushed".into(), name(pushed));
                }
                Event::Pulled {
                    unit: pulled,
                    distance,
                    ..
                } if distance > Length::ZERO => {
                    account.effect(Tone::Plain, "Pulled".into(), name(pulled));
                }
                Event::Swapped {
                    unit: one, other, ..
                } => {
                    walking = true;
                    account.cause(
                        Tone::Plain,
                        format!("{} and {} swap places", name(one), name(other)),
                    );
                }
                Event::Stopped(piece) => {
                    account.effect(Tone::Bad, "Stopped short".into(), name(piece))
                }
                Event::Dropped(piece) => {
                    account.effect(Tone::Bad, "Drops its cargo".into(), name(piece))
                }
                Event::Ended(_) => account.cause(Tone::Bad, "ends the battle".into()),
                _ => {}
            }
        }
        let reactions = self.reactions.iter();
        let mut notes = account.notes();
        notes.extend(reactions.map(|attack| words::reaction(&self.after, attack)));
        notes
    }
}

/// Of the attacks that a unit could make in reaction, the one that is likeliest to wound.
pub fn likeliest_reaction(battle: &Battle, unit: PieceId, foe: PieceId) -> Option<Attack> {
    let wounds = |attack: &Attack| attack.odds().at_least(1);
    let attacks = battle.reaction_attacks(unit, foe).into_iter();
    attacks.max_by(|a, b| wounds(a).total_cmp(&wounds(b)))
}

/// The answer that a forecast goes on with. An enemy that may strike is taken to do so.
fn assumed_answer(battle: &Battle) -> Option<Command> {
    match (battle.awaited(), &battle.asking) {
        (Awaiting::Roll(roll), _) => Some(Command::Roll(vec![1; roll.dice.into()])),
        (_, &Ask::Strike { mover, .. }) => Some(Command::piece(mover)),
        (_, Ask::React { .. }) => Some(Command::Pass),
        _ => None,
    }
}

/// The lines of a forecast while they are being gathered.
#[derive(Default)]
struct Account {
    lines: Vec<Line>,
    /// Where the effects of the latest cause begin in `lines`.
    effects_from: usize,
}

struct Line {
    tone: Tone,
    words: String,
    /// Those whom an effect falls on. Empty for a cause.
    names: Vec<String>,
}

impl Account {
    fn cause(&mut self, tone: Tone, words: String) {
        self.lines.push(Line {
            tone,
            words,
            names: Vec::new(),
        });
        self.effects_from = self.lines.len();
    }

    /// Those who suffer the same from one cause share a line.
    fn effect(&mut self, tone: Tone, words: String, name: String) {
        match self.lines[self.effects_from..]
            .iter_mut()
            .find(|line| line.words == words)
        {
            Some(line) => line.names.push(name),
            None => self.lines.push(Line {
                tone,
                words,
                names: vec![name],
            }),
        }
    }

    fn notes(self) -> Vec<Note> {
        let note = |Line { tone, words, names }| {
            if names.is_empty() {
                Note::new(tone, words)
            } else {
                Note::new(tone, format!("{words}: {}", names.join(", ")))
            }
        };
        self.lines.into_iter().map(note).collect()
    }
}
