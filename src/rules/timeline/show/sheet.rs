//! Cards as sheets.

use super::words;
use crate::engine::{Face, Figure, Note, PieceTemplate, Sheet, Term, Tone};
use crate::geometry::{Body, Length};
use crate::rules::timeline::card::Kind;
use crate::rules::timeline::scenario::USUAL_HEX;
use crate::rules::timeline::{Card, Machine, TokenKind, Unit};

/// A machine's body on hexes that are `across` inches wide. A sturdier machine stands taller.
pub fn body(machine: &Machine, across: f64) -> Body {
    let height = 0.6 + 0.04 * f64::from(machine.hit_points.clamp(8, 20));
    Body::round(
        Length::from_inches(0.8 * across),
        Length::from_inches(height * across),
    )
}

pub fn face(card: &Card) -> Face {
    let model = match &card.is {
        Kind::Machine(machine) => PieceTemplate {
            hit_points: machine.hit_points,
            miniature: card.miniature.clone(),
            ..PieceTemplate::new(&card.name, machine.figure, body(machine, USUAL_HEX))
        },
        Kind::Tactic(tactic) => PieceTemplate::new(
            &card.name,
            Figure::Pickup(words::icon(tactic)),
            Body::STANDARD,
        ),
    };
    Face {
        model,
        sheet: sheet(card, None),
        tokens: card
            .machine()
            .map(|_| "Timeline".into())
            .into_iter()
            .collect(),
    }
}

/// A card's sheet. With a unit, it shows that unit's numbers as they are now.
pub fn sheet(card: &Card, unit: Option<&Unit>) -> Sheet {
    let plain = Sheet {
        picture: card.picture.clone(),
        ..Sheet::default()
    };
    let machine = match &card.is {
        Kind::Machine(machine) => machine,
        Kind::Tactic(tactic) => {
            let line = Term::new(words::timing(tactic), words::tactic(tactic));
            let heading = Term::new("Tactics card", "A player may play one in each activation.");
            return Sheet {
                subtitle: card.faction.clone(),
                sections: vec![(heading, vec![line])],
                ..plain
            };
        }
    };
    let stat = |word, meaning, value: u8, tone| {
        (Term::new(word, meaning), Note::new(tone, value.to_string()))
    };
    let hurt = if unit.is_some_and(|unit| unit.damage > 0) {
        Tone::Bad
    } else {
        Tone::Plain
    };
    let mut stats = vec![
        match unit {
            Some(unit) => stat(
                "Space",
                "Where its token is on the Timeline.",
                unit.space,
                Tone::Plain,
            ),
            None => stat(
                "Start",
                "The space that its token starts on.",
                machine.start,
                Tone::Plain,
            ),
        },
        stat(
            "HP",
            "Hit points. With none left it is defeated, and returns to Reserve.",
            unit.map_or(machine.hit_points, Unit::left),
            hurt,
        ),
        stat(
            "VP",
            "What the enemy scores for defeating it.",
            machine.vp,
            Tone::Plain,
        ),
    ];
    stats.extend(unit.map(|unit| {
        stat(
            "Energy",
            "It pays for Command abilities.",
            unit.energy,
            Tone::Plain,
        )
    }));
    let weapons = machine
        .weapons
        .iter()
        .map(|weapon| Term::new(&weapon.name, words::weapon(weapon)))
        .collect();
    let hover = machine
        .hover
        .then(|| Term::new("Hover", "It may enter impassable hexes."));
    let abilities = machine
        .abilities
        .iter()
        .map(|ability| Term::new(&ability.name, words::ability(ability)))
        .chain(hover);
    let mut sections: Vec<(Term, Vec<Term>)> = vec![
        (
            Term::new(
                "Weapons",
                "Roll a D10 for each point of Strength. Each 4 or more is 1 damage.",
            ),
            weapons,
        ),
        (
            Term::new(
                "Abilities",
                "Each Command ability can be used once in an activation.",
            ),
            abilities.collect(),
        ),
    ];
    sections.retain(|(_, terms)| !terms.is_empty());
    Sheet {
        subtitle: card.faction.clone(),
        stats,
        sections,
        ..plain
    }
}

pub fn of_token(kind: TokenKind) -> Sheet {
    let text = match kind {
        TokenKind::Base => {
            "Units in Reserve come on from here. No unit may end a move on it.".into()
        }
        TokenKind::Garrison => {
            "It has 1 hit point, and engages enemies. Defeating it or rescuing it scores 2 VP."
                .into()
        }
        TokenKind::Objective(vp) => format!(
            "Scores {vp} VP at the end of each Phase. End an activation on or next to it, with more allies there than \
             enemies, to take it if it is neutral, or to make it neutral if it is the enemy's."
        ),
        TokenKind::Upgrade => "End a move here to take it: a Shield, Speed or Strength.".into(),
        TokenKind::Energy => "End a move here to gain 1 Energy.".into(),
    };
    let sections = vec![(
        Term::new("Rules", "What it does."),
        vec![Term::new("", text)],
    )];
    Sheet {
        subtitle: "Marker".into(),
        sections,
        ..Sheet::default()
    }
}
