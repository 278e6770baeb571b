//! A piece's card, with its numbers as effects leave them.

use super::{rules_text, words};
use crate::engine::{Note, Sheet, Term, Tone};
use crate::geometry::LengthUnit;
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::{HouseRules, Name, Piece, Power, Role, Stat, Weapon};

pub fn sheet(piece: &Piece, house: HouseRules, unit: LengthUnit) -> Sheet {
    let card = &piece.card;
    let stat = |word, meaning: &str, value: String, changed: bool| {
        (
            Term::new(word, meaning),
            Note::new(if changed { Tone::Caution } else { Tone::Plain }, value),
        )
    };
    let defense = format!(
        "Each Hit Die at or above this is a hit. Cover adds {}.",
        house.cover
    );
    let stats = vec![
        stat(
            "Init",
            "Initiative: the highest acts first, and the lowest attacks first.",
            piece.initiative().to_string(),
            piece.initiative() != card.initiative,
        ),
        stat(
            "Defense",
            &defense,
            format!("{}+", piece.defense()),
            piece.defense() != card.defense,
        ),
        stat(
            "Resil.",
            "Resilience: the defender rolls a die for each hit, and each at or above this cancels one.",
            piece
                .resilience()
                .map_or("–".into(), |needs| format!("{needs}+")),
            piece.resilience() != card.resilience,
        ),
        stat(
            "HP",
            "Hit Points: with this much damage on it, it is removed for good.",
            if piece.damage == 0 {
                card.hit_points.to_string()
            } else {
                format!("{}/{}", piece.hit_points_left(), card.hit_points)
            },
            piece.damage > 0,
        ),
    ];
    if let Role::Mine(kind) = piece.role {
        let trigger = format!(
            "A unit on foot passes closer than {}, or an attack destroys it.",
            unit.show(house.mine_trigger)
        );
        let lines = vec![
            Term::new("Trigger", trigger),
            Term::new("Blast", words::sentence(&rules_text::blast(kind, unit))),
        ];
        let heading = Term::new(
            "Mine",
            "Either side may attack a mine, and its blast hits both.",
        );
        return Sheet {
            subtitle: "Mine".into(),
            points: None,
            picture: None,
            stats,
            sections: vec![(heading, lines)],
        };
    }

    let line = |name: &str, text: String, power| {
        let left = piece
            .uses_left(power)
            .filter(|_| piece.used.contains(&power));
        match left {
            Some(left) => Term::new(name, format!("{text} {left} left.")),
            None => Term::new(name, text),
        }
    };
    let tokens = (0..).zip(&card.tokens).map(|(index, token)| {
        let text = rules_text::token(token, unit);
        line(&token.name, text, Power::Token(index))
    });
    let abilities = (0..).zip(&card.abilities).map(|(index, ability)| {
        let text = rules_text::ability(ability, unit);
        line(&ability.name, text, Power::Ability(index))
    });
    let attacks = (0..).zip(&card.attacks).map(|(index, own)| {
        let text = weapon(piece, own, house, unit);
        line(&own.name, text, Power::Weapon(index))
    });
    let mut sections: Vec<(Term, Vec<Term>)> = vec![
        (
            Term::new(
                "Attacks",
                "One attack in each Combat Phase, rolling the weapon's Hit Dice.",
            ),
            attacks.collect(),
        ),
        (
            Term::new(
                "Tokens",
                "One is chosen in secret each round, and performed in the Action Phase.",
            ),
            tokens.collect(),
        ),
        (
            Term::new("Abilities", "These need no token."),
            abilities.collect(),
        ),
    ];
    sections.push(keywords(piece));
    sections.retain(|(_, lines)| !lines.is_empty());
    sections.extend(Sheet::base_section(card.body()));
    let subtitle = if piece.is_unit() {
        card.faction.clone()
    } else {
        "Turret: attacks, but never moves or holds".into()
    };
    Sheet {
        subtitle,
        points: piece.is_unit().then_some(card.points),
        picture: card.picture.clone(),
        stats,
        sections,
    }
}

fn keywords(piece: &Piece) -> (Term, Vec<Term>) {
    let heading = Term::new("Keywords", "These do nothing until an effect names one.");
    let names: Vec<String> = piece.card.keywords.iter().map(Name::to_string).collect();
    let line = (!names.is_empty()).then(|| Term::new("Counts as", names.join(", ") + "."));
    (heading, line.into_iter().collect())
}

fn weapon(piece: &Piece, weapon: &Weapon, house: HouseRules, unit: LengthUnit) -> String {
    let range = if weapon.is_melee() {
        "Melee".into()
    } else {
        unit.show(piece.range_with(weapon, house))
    };
    let dice = words::count(piece.changed(Stat::HitDice, weapon.dice), "die", "dice");
    let mut sentences = vec![format!("{range}, {dice}.")];
    if let Some(area) = weapon.area {
        let area = rules_text::area(area, unit);
        sentences.push(format!("Also rolls against everyone else {area}."));
    }
    for &effect in &weapon.traits {
        sentences.push(words::sentence(&rules_text::effect(effect, unit)));
    }
    let trigger = match weapon.on {
        Some(faces) => format!("If a Hit Die shows {faces}"),
        None => "If damaged".into(),
    };
    for &effect in &weapon.effects {
        let effect = rules_text::passing_effect(effect, weapon.lasts, unit);
        sentences.push(format!("{trigger}, the target {effect}."));
    }
    sentences.extend(rules_text::limit(weapon.uses, weapon.per));
    sentences.join(" ")
}

pub fn objective(house: HouseRules, unit: LengthUnit) -> Sheet {
    let control = format!(
        "Have a unit within {} of it, and no enemy as close.",
        unit.show(HAND_TO_HAND)
    );
    let lines = vec![
        Term::new("Control", control),
        Term::new(
            "Win",
            format!("Control it at {}.", house.hold_in_words("End Phase")),
        ),
    ];
    let heading = Term::new("Victory", "Destroying every enemy unit also wins.");
    Sheet {
        subtitle: "Marker".into(),
        sections: vec![(heading, lines)],
        ..Sheet::default()
    }
}
