//! Cards as sheets.

use crate::engine::{Face, Note, PieceTemplate, Sheet, Term, Tone, counted};
use crate::geometry::{Length, LengthUnit};
use crate::rules::outpost::attack::NO_SAVE;
use crate::rules::outpost::card::Weapon;
use crate::rules::outpost::economy::{EXTRACTION, HARVEST, REPAIR};
use crate::rules::outpost::ground::Mark;
use crate::rules::outpost::{Card, Kind};

/// Words for so many inches, or hexes.
pub type Span<'a> = &'a dyn Fn(f64) -> String;

pub fn face(card: &Card, unit: LengthUnit) -> Face {
    let model = PieceTemplate {
        hit_points: card.hit_points,
        miniature: card.miniature.clone(),
        ..PieceTemplate::new(&card.name, card.figure, card.body())
    };
    let counter = if card.is.is_building() {
        "Construction"
    } else {
        "Production"
    };
    let sheet = sheet(card, card.hit_points, &|inches| {
        unit.show(Length::from_inches(inches))
    });
    Face {
        model,
        sheet,
        tokens: vec![counter.into(); card.turns.into()],
    }
}

/// What a type of card does.
pub fn role(kind: Kind, span: Span) -> String {
    match kind {
        Kind::Worker { .. } => format!(
            "Within {} it harvests {HARVEST} from a deposit, constructs a building, or repairs {REPAIR} damage.",
            span(1.0)
        ),
        Kind::Field { scout, vehicle, .. } => {
            let ruins = if vehicle { "cannot" } else { "can" };
            let scout = if scout {
                " The Scouting Protocol can deploy it."
            } else {
                ""
            };
            format!(
                "A Field Unit, trained at a Production building. It {ruins} enter Ruins.{scout}"
            )
        }
        Kind::CommandCenter(supply) => format!("It trains Workers, and gives {supply} Supply."),
        Kind::Production => "It trains Field Units, one at a time.".into(),
        Kind::Supply(supply) => format!("It gives {supply} Supply."),
        Kind::Tech => "It unlocks the entries that need it.".into(),
        Kind::Defense => "It attacks in your Action Phase.".into(),
        Kind::Extractor => {
            format!(
                "It stands on a Crystal Node, and pays {EXTRACTION} in each of your Command Phases."
            )
        }
        Kind::Relay => format!("Finished units may deploy within {} of it.", span(2.0)),
        Kind::Fortification => {
            format!(
                "It bars the enemy's way, and your units within {} of it have Heavy Cover.",
                span(1.0)
            )
        }
    }
}

pub fn weapon(weapon: &Weapon, span: Span) -> String {
    let reach = if weapon.is_melee() {
        "Melee".into()
    } else {
        format!("Range {}", span(weapon.range.into()))
    };
    format!(
        "{reach}, {}, Skill {}+, {} damage.",
        counted(weapon.shots, "shot", "shots"),
        weapon.skill,
        weapon.damage
    )
}

/// All that matters in choosing a card from a menu.
pub fn pitch(card: &Card, span: Span) -> String {
    let body = match card.is.movement() {
        0 => format!("{} hit points.", card.hit_points),
        movement => {
            format!(
                "Moves {}, {} hit points, {} Supply.",
                span(movement.into()),
                card.hit_points,
                card.is.uses()
            )
        }
    };
    let lines = [
        Some(role(card.is, span)),
        Some(body),
        card.weapon.as_ref().map(|own| weapon(own, span)),
        Some(format!(
            "It takes {}.",
            counted(card.turns, "turn", "turns")
        )),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// A card's sheet, with `left` hit points left.
pub fn sheet(card: &Card, left: u8, span: Span) -> Sheet {
    let stat =
        |word, meaning, value: String| (Term::new(word, meaning), Note::new(Tone::Plain, value));
    let armour = if card.armour < NO_SAVE {
        format!("{}+", card.armour)
    } else {
        "none".into()
    };
    let health = if left < card.hit_points {
        Tone::Bad
    } else {
        Tone::Plain
    };
    let mut stats = vec![
        (
            Term::new("HP", "Hit points. With none left it is destroyed."),
            Note::new(health, left.to_string()),
        ),
        stat("Armour", "What a D6 needs to save a hit.", armour),
    ];
    if !card.is.is_building() {
        stats.insert(
            0,
            stat(
                "Move",
                "In inches, or hexes.",
                card.is.movement().to_string(),
            ),
        );
        stats.push(stat(
            "Supply",
            "What it uses of your Supply.",
            card.is.uses().to_string(),
        ));
    }
    let needs = (!card.needs.is_empty())
        .then(|| Term::new("Needs", format!("A finished {}.", card.needs.join(" and "))));
    let price = Term::new(
        "Cost",
        format!(
            "{}. It is ready in {}.",
            card.cost,
            counted(card.turns, "turn", "turns")
        ),
    );
    let weapons = card
        .weapon
        .iter()
        .map(|own| Term::new(&own.name, weapon(own, span)))
        .collect();
    let mut sections: Vec<(Term, Vec<Term>)> = vec![
        (
            Term::new(
                "Weapon",
                "Roll a D6 for each shot. Each that reaches its Skill is a hit.",
            ),
            weapons,
        ),
        (
            Term::new("Rules", "What it is, and what it takes."),
            [Term::new(card.is.name(), role(card.is, span)), price]
                .into_iter()
                .chain(needs)
                .collect(),
        ),
    ];
    sections.retain(|(_, terms)| !terms.is_empty());
    let points = (!card.is.is_center()).then_some(card.points.into());
    Sheet {
        subtitle: format!("{}, {}", card.faction, card.is.name()),
        points,
        picture: card.picture.clone(),
        stats,
        sections,
    }
}

pub fn of_marker(mark: Mark, scores: bool, span: Span) -> Sheet {
    let text = match mark {
        Mark::Carbon => format!(
            "A Worker within {} harvests {HARVEST} a turn. It never runs out.",
            span(1.0)
        ),
        Mark::Crystal => format!("An Extractor on it pays {EXTRACTION} a turn."),
        Mark::Objective if scores => format!(
            "At the end of your turn, score 1 if you have more units within {} of it than the enemy.",
            span(2.0)
        ),
        Mark::Objective => format!(
            "It scores nothing in this battle. No building may be closer than {}.",
            span(2.0)
        ),
    };
    Sheet {
        subtitle: "Marker".into(),
        sections: vec![(
            Term::new("Rules", "What it does."),
            vec![Term::new("", text)],
        )],
        ..Sheet::default()
    }
}
