//! Cards and models as sheets.

use super::words;
use crate::engine::{Face, Figure, Icon, Note, PieceId, PieceTemplate, Sheet, Term, Tone};
use crate::geometry::Body;
use crate::rules::fireteam::card::{Costs, Kind, Profile, Role, Stats, Troop};
use crate::rules::fireteam::{Battle, Card};

/// Each stat's short name and meaning, in the order of [`Stats::each`].
const STATS: [(&str, &str); 8] = [
    ("Move", "How far one order takes it, in cm of clear ground."),
    ("Acc", "Accuracy. A shot is D10 + Accuracy + support."),
    (
        "Melee",
        "Each side rolls D10 + Melee + its models. The lower loses one.",
    ),
    ("Eva", "Evasion. A shot hits at or above it."),
    (
        "Arm",
        "Armour. A hit does as much damage as D10 + Power is above it.",
    ),
    (
        "Disc",
        "Discipline. Models stay within so many cm of their leader, and morale must roll under it.",
    ),
    (
        "Cmd",
        "Command. The CP that its unit has to spend in each turn, if it leads.",
    ),
    ("HP", "Hit points."),
];

/// The model that stands for a squad. A card that is being edited may have none.
pub fn typical(troop: &Troop) -> Option<&Profile> {
    troop
        .models
        .iter()
        .find(|profile| profile.role == Role::Trooper)
        .or(troop.models.first())
}

pub fn price(profile: &Profile) -> String {
    let support = if profile.kit > 0 {
        format!(", {} squad support", profile.kit)
    } else {
        String::new()
    };
    format!(
        "{}, {} points{support}",
        words::role(profile.role),
        profile.points
    )
}

/// The piece for one of a card's models. The card's own miniature is only for its typical model.
pub fn template(card: &Card, troop: &Troop, profile: &Profile) -> PieceTemplate {
    PieceTemplate {
        hit_points: troop.stats_of(profile).hit_points as u8,
        miniature: card
            .miniature
            .clone()
            .filter(|_| typical(troop) == Some(profile)),
        ..PieceTemplate::new(&profile.name, profile.figure, profile.body())
    }
}

fn stats(mut stats: Stats) -> Vec<(Term, Note)> {
    let each = STATS.into_iter().zip(stats.each());
    each.map(|((word, meaning), (_, value, _))| {
        (
            Term::new(word, meaning),
            Note::new(Tone::Plain, value.to_string()),
        )
    })
    .collect()
}

fn going(costs: Costs) -> (Term, Vec<Term>) {
    (
        Term::new(
            "Terrain",
            "The Move that 2 cm of each type uses up, or one obstacle.",
        ),
        vec![Term::new("", words::costs(costs))],
    )
}

fn traits<'a>(profiles: impl Iterator<Item = &'a Profile>) -> (Term, Vec<Term>) {
    let mut lines = Vec::new();
    for (name, text) in profiles
        .flat_map(|profile| &profile.traits)
        .map(|&own| words::of_trait(own))
    {
        let line = Term::new(name, text);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    (Term::new("Traits", "What sets it apart."), lines)
}

/// How a model differs from the one whose stats the card shows.
fn line(troop: &Troop, profile: &Profile, mut usual: Stats) -> Term {
    let mut own = troop.stats_of(profile);
    let mut more: Vec<String> = Vec::new();
    let values = own.each().into_iter().zip(usual.each());
    for ((word, _), ((_, value, _), (_, usual_value, _))) in STATS.into_iter().zip(values) {
        if value != usual_value {
            more.push(format!("{word} {value}"));
        }
    }
    for &own_trait in &profile.traits {
        let (name, _) = words::of_trait(own_trait);
        more.push(name.into());
    }
    more.extend(profile.costs.map(words::costs));
    let more = if more.is_empty() {
        String::new()
    } else {
        format!(" {}.", more.join(", "))
    };
    let name = match profile.count {
        0 => format!("{} (optional)", profile.name),
        1 => profile.name.clone(),
        count => format!("{count} × {}", profile.name),
    };
    Term::new(
        name,
        format!(
            "{}. {}: {}.{more}",
            price(profile),
            profile.weapon.name,
            words::weapon(&profile.weapon)
        ),
    )
}

/// A line on a squad's size and support, unless there is nothing to say.
fn facts(troop: &Troop) -> Option<Term> {
    let (fewest, most) = troop.size;
    let mut facts: Vec<String> = Vec::new();
    if most > 1 {
        facts.push(format!("{fewest} to {most} models."));
    }
    if troop.is_officer() {
        facts.push("It replaces one trooper.".into());
    }
    if troop.support > 0 {
        facts.push(format!("Costs {} support.", troop.support));
    }
    if troop.adds > 0 {
        facts.push(format!("Adds {} support at full size.", troop.adds));
    }
    if troop.kit > 0 {
        facts.push(format!("Has {} squad support at full size.", troop.kit));
    }
    (!facts.is_empty()).then(|| Term::new("", facts.join(" ")))
}

pub fn face(card: &Card) -> Face {
    let plain = Sheet {
        subtitle: card.faction.clone(),
        picture: card.picture.clone(),
        ..Sheet::default()
    };
    let (model, mut sheet) = match &card.is {
        Kind::Theme { costs, forbids } => {
            let costs = costs
                .iter()
                .map(|(name, cost)| Term::new(name, format!("costs {cost} support.")))
                .collect();
            let sections = vec![
                (
                    Term::new(
                        "Theme list",
                        "A platoon may have one. It changes what these squads cost in support.",
                    ),
                    costs,
                ),
                (
                    Term::new("Forbidden", "The platoon may not have these."),
                    forbids.iter().map(|name| Term::new("", name)).collect(),
                ),
            ];
            (
                PieceTemplate::new(&card.name, Figure::Pickup(Icon::Flag), Body::STANDARD),
                Sheet { sections, ..plain },
            )
        }
        Kind::Squad(troop) => {
            let facts = facts(troop);
            let usual = typical(troop).map_or(troop.stats, |profile| troop.stats_of(profile));
            let models = troop
                .models
                .iter()
                .map(|profile| line(troop, profile, usual));
            let heading = Term::new(
                "Models",
                "The usual squad. Its numbers can be changed in a platoon.",
            );
            let sections = vec![
                (heading, facts.into_iter().chain(models).collect()),
                traits(troop.models.iter()),
                going(troop.costs),
            ];
            let points = Some(troop.total(|profile| profile.points).min(u16::MAX.into()) as u16);
            let bare = PieceTemplate::new(&card.name, Figure::Trooper, Body::STANDARD);
            let model = typical(troop).map_or(bare, |profile| PieceTemplate {
                name: card.name.clone(),
                ..template(card, troop, profile)
            });
            (
                model,
                Sheet {
                    points,
                    stats: stats(usual),
                    sections,
                    ..plain
                },
            )
        }
    };
    sheet.sections.retain(|(_, lines)| !lines.is_empty());
    Face {
        model,
        sheet,
        tokens: Vec::new(),
    }
}

/// The sheet of one model, as it is now.
pub fn of_model(battle: &Battle, id: PieceId, card: &Card) -> Sheet {
    let profile = battle.profile(id);
    let heading = Term::new(
        "Weapon",
        "Each range band after the first adds 1 to Evasion. A full team has +1 rate.",
    );
    let weapon = Term::new(&profile.weapon.name, words::weapon(&profile.weapon));
    let mut sections = vec![
        (heading, vec![weapon]),
        traits([profile].into_iter()),
        going(battle.costs(id)),
    ];
    sections.retain(|(_, lines)| !lines.is_empty());
    Sheet {
        subtitle: format!("{}, {}", card.name, words::role(profile.role)),
        points: Some(profile.points.into()),
        picture: card.picture.clone(),
        stats: stats(Stats {
            hit_points: battle.left(id) as i8,
            ..battle.stats(id)
        }),
        sections,
    }
}
