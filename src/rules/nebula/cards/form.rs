//! The form for a card: a field for everything on it.

use std::mem::discriminant;

use super::effect_fields::{ANY_EFFECT, DISTANCES, FAR, NEAR, TRAITS, effect, faces, name};
use crate::engine::{Fields, Figure, MOST_DICE};
use crate::geometry::Length;
use crate::library::form::{MOST_ITEMS, kind, kind_keeping, list, parts, plain, rows, switch};
use crate::rules::nebula::card::{HAND_TO_HAND, SIZES};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::show::rules_text::moment;
use crate::rules::nebula::{
    Ability, Action, Area, Card, Circumstance, Duration, Effect, Faces, Name, Only, Period, Token,
    Weapon, When, Whom,
};

const WHOM: [(Whom, &str); 8] = [
    (Whom::Itself, "Itself"),
    (Whom::Ally(FAR), "One ally within"),
    (Whom::Enemy(FAR), "One enemy within"),
    (Whom::Allies(FAR), "Each ally within"),
    (Whom::Enemies(NEAR), "Each enemy within"),
    (Whom::Everyone(NEAR), "Everyone else within"),
    (Whom::Foe, "The foe"),
    (Whom::NearFoe(NEAR), "Those near the foe, within"),
];

const AREAS: [(Area, &str); 3] = [
    (Area::Splash(Length::inches(2)), "with a splash of"),
    (Area::Cone(Length::inches(4)), "in a cone as wide as"),
    (Area::Line(Length::inches(1)), "in a line as wide as"),
];

const ONLY: [(Only, &str); 2] = [
    (Only::With(Name::EMPTY), "only with the keyword"),
    (Only::Without(Name::EMPTY), "only without the keyword"),
];

const CIRCUMSTANCES: [(Circumstance, &str); 8] = [
    (Circumstance::Wounded, "if wounded"),
    (Circumstance::Unhurt, "if unhurt"),
    (Circumstance::Engaged, "if in hand-to-hand"),
    (Circumstance::Unengaged, "if not in hand-to-hand"),
    (Circumstance::AtObjective, "if at the objective"),
    (
        Circumstance::Above(Length::inches(2)),
        "if at least this high:",
    ),
    (
        Circumstance::Near(Name::EMPTY, FAR),
        "if near an ally with the keyword",
    ),
    (Circumstance::Against(Name::EMPTY), "against the keyword"),
];

pub fn card(fields: &mut dyn Fields, card: &mut Card) {
    fields.row(&mut |fields| {
        fields.text("Name", &mut card.name, 22);
        fields.text("Faction", &mut card.faction, 22);
        fields.words("Points");
        card.points = fields.number("Points", card.points.into(), 0..=999, plain) as u16;
    });
    fields.row(&mut |fields| {
        let base = card.base;
        let follows = card.height == Card::usual_height(base) && !fields.was_typed("Height");
        fields.words("Base");
        fields.base("Base", &mut card.base, SIZES);
        if follows && card.base != base {
            card.height = Card::usual_height(card.base);
        }
        fields.words("Height");
        fields.millimetres("Height", &mut card.height, SIZES);
        fields.words("Figure");
        figure(fields, card);
    });
    if let Some(figure) = &mut card.figure {
        parts(fields, figure);
    }
    fields.row(&mut |fields| {
        let mut stat = |name: &str, value: u8, range, show| {
            fields.words(name);
            fields.number(name, value.into(), range, show) as u8
        };
        card.initiative = stat("Initiative", card.initiative, 0..=99, plain);
        card.defense = stat("Defense", card.defense, 2..=6, needs);
        let resilience = stat("Resilience", card.resilience.unwrap_or(7), 2..=7, needs);
        card.resilience = (resilience < 7).then_some(resilience);
        card.hit_points = stat("Hit Points", card.hit_points, 1..=100, plain);
    });

    fields.heading("Attacks");
    list(
        fields,
        &mut card.attacks,
        "Add an attack",
        || Weapon::new("Weapon", HAND_TO_HAND, 2),
        weapon,
    );
    fields.heading("Action tokens");
    list(
        fields,
        &mut card.tokens,
        "Add a token",
        || Token::new("Action", Vec::new()),
        token,
    );
    fields.heading("Abilities");
    list(
        fields,
        &mut card.abilities,
        "Add an ability",
        || Ability::new("Ability", When::Activated, Vec::new()),
        ability,
    );
    fields.heading("Keywords");
    rows(fields, &mut card.keywords, |fields, keyword| {
        name(fields, "Keyword", keyword)
    });
    if card.keywords.len() < MOST_ITEMS && fields.button("Add a keyword") {
        card.keywords.push(Name::EMPTY);
    }
}

fn needs(face: i32) -> String {
    if face > 6 {
        "none".into()
    } else {
        format!("{face}+")
    }
}

fn weapon(fields: &mut dyn Fields, weapon: &mut Weapon) {
    fields.row(&mut |fields| {
        fields.text("Weapon's name", &mut weapon.name, 16);
        fields.words("Range");
        fields.length("Range", &mut weapon.range, HAND_TO_HAND..=LONGEST);
        fields.words("Hit Dice");
        weapon.dice =
            fields.number("Hit Dice", weapon.dice.into(), 1..=MOST_DICE.into(), plain) as u8;
        if fields.button("Add an effect") {
            weapon.effects.push(Effect::Push(NEAR));
        }
    });
    fields.row(&mut |fields| {
        limit(fields, &mut weapon.uses, &mut weapon.per);
        area(fields, &mut weapon.area);
        if fields.button("Add a trait") {
            weapon.traits.push(Effect::Pierce(1));
        }
    });
    rows(fields, &mut weapon.traits, |fields, own| {
        fields.words("Its attack");
        effect(fields, own, &TRAITS);
    });
    rows(fields, &mut weapon.effects, |fields, own| {
        fields.words("The target");
        effect(fields, own, &ANY_EFFECT);
    });
    if weapon.effects.is_empty() {
        weapon.on = None;
    } else {
        fields.row(&mut |fields| weapons_trigger(fields, weapon));
    }
}

/// When a weapon's effects happen, and how long they last.
fn weapons_trigger(fields: &mut dyn Fields, weapon: &mut Weapon) {
    let mut needs_a_face = weapon.on.is_some();
    let words = ["if it is damaged", "if a Hit Die ends"];
    switch(fields, "When its effects happen", &mut needs_a_face, words);
    weapon.on = needs_a_face.then(|| weapon.on.unwrap_or(Faces::SIX));
    if let Some(on) = &mut weapon.on {
        faces(fields, on);
    }
    if weapon.effects.iter().any(|effect| effect.lasts()) {
        duration(fields, &mut weapon.lasts);
    }
}

fn token(fields: &mut dyn Fields, token: &mut Token) {
    fields.row(&mut |fields| {
        fields.text("Token's name", &mut token.name, 16);
        uses(fields, "Most uses per battle", &mut token.uses);
        if fields.button("Add an effect") {
            token
                .does
                .push(Action::new(Whom::Itself, Effect::Move(FAR)));
        }
    });
    actions(fields, &mut token.does, None);
    fields.text(
        "Or in words, for the token to be done by hand",
        &mut token.text,
        70,
    );
}

fn ability(fields: &mut dyn Fields, ability: &mut Ability) {
    fields.row(&mut |fields| {
        fields.text("Ability's name", &mut ability.name, 16);
        if ability.when == When::Always {
            (ability.uses, ability.per) = (None, Period::Battle);
        } else {
            limit(fields, &mut ability.uses, &mut ability.per);
        }
        if fields.button("Add an effect") {
            ability
                .does
                .push(Action::new(Whom::Itself, Effect::IgnoreTerrain));
        }
    });
    fields.row(&mut |fields| {
        kind(
            fields,
            "When",
            &mut ability.when,
            &When::ALL.map(|when| (when, moment(when))),
        );
        if let When::DieShows(on) = &mut ability.when {
            faces(fields, on);
        }
        condition(fields, &mut ability.only_if);
    });
    actions(fields, &mut ability.does, Some(ability.when));
    fields.text(
        "Or in words, for the ability to be done by hand",
        &mut ability.text,
        70,
    );
}

/// Like [`kind`], but the first choice is to have none.
fn optional<T: Copy>(
    fields: &mut dyn Fields,
    label: &str,
    value: &mut Option<T>,
    none: &str,
    kinds: &[(T, &str)],
) {
    let mut names = vec![none];
    names.extend(kinds.iter().map(|&(_, name)| name));
    let before = value.and_then(|own| {
        let mut known = kinds.iter();
        known.position(|(variant, _)| discriminant(variant) == discriminant(&own))
    });
    let shown = before.map_or(0, |index| index + 1);
    let chosen = fields.choice(label, shown, &names).checked_sub(1);
    if chosen != before {
        *value = chosen.map(|index| {
            let (variant, _) = kinds[index];
            variant
        });
    }
}

fn condition(fields: &mut dyn Fields, only_if: &mut Option<Circumstance>) {
    optional(
        fields,
        "On what condition",
        only_if,
        "in any case",
        &CIRCUMSTANCES,
    );
    match only_if {
        Some(Circumstance::Above(height)) => fields.length("How high", height, DISTANCES),
        Some(Circumstance::Near(keyword, range)) => {
            name(fields, "The ally's keyword", keyword);
            fields.length("How near", range, DISTANCES);
        }
        Some(Circumstance::Against(keyword)) => name(fields, "The foe's keyword", keyword),
        _ => {}
    }
}

fn area(fields: &mut dyn Fields, area: &mut Option<Area>) {
    optional(fields, "Area", area, "on one target", &AREAS);
    if let Some(area) = area {
        fields.length("The area's size", area.size_mut(), DISTANCES);
    }
}

/// A limit on uses, and the time for which it counts.
fn limit(fields: &mut dyn Fields, most: &mut Option<u8>, per: &mut Period) {
    uses(fields, "Most uses", most);
    if most.is_some() {
        let periods = [(Period::Battle, "per battle"), (Period::Round, "per round")];
        kind(fields, "In what time", per, &periods);
    } else {
        *per = Period::Battle;
    }
}

fn uses(fields: &mut dyn Fields, label: &str, uses: &mut Option<u8>) {
    fields.words(label);
    let show = |uses| {
        if uses == 0 {
            "no limit".into()
        } else {
            plain(uses)
        }
    };
    let limit = fields.number(label, uses.unwrap_or(0).into(), 0..=20, show) as u8;
    *uses = (limit > 0).then_some(limit);
}

fn figure(fields: &mut dyn Fields, card: &mut Card) {
    let own = card.figure().parts().map(Figure::Parts);
    let ready = Figure::MODELS.map(|(figure, name)| (Some(figure), name));
    let (figures, names): (Vec<Option<Figure>>, Vec<&str>) =
        [(None, "To suit the card"), (own, "Choose its parts")]
            .into_iter()
            .chain(ready)
            .unzip();
    let shown = figures
        .iter()
        .position(|&figure| figure == card.figure)
        .unwrap_or(0);
    card.figure = figures[fields.choice("Figure", shown, &names)];
}

/// The actions of an ability with the moment `when`, or of a token if that is `None`. One that
/// affects others has a second row, for which of them.
fn actions(fields: &mut dyn Fields, actions: &mut Vec<Action>, when: Option<When>) {
    actions.retain_mut(|own| {
        let mut kept = true;
        fields.row(&mut |fields| {
            action(fields, own, when);
            kept = !fields.button("Remove");
        });
        if !matches!(own.to, Whom::Enemy(_)) {
            own.area = None;
        }
        if own.to == Whom::Itself {
            own.only = None;
        } else {
            fields.row(&mut |fields| which_targets(fields, own));
        }
        kept
    });
}

fn action(fields: &mut dyn Fields, action: &mut Action, when: Option<When>) {
    kind_keeping(fields, "To whom", &mut action.to, &WHOM, Whom::range_mut);
    if let Some(range) = action.to.range_mut() {
        fields.length("Within", range, DISTANCES);
    }
    effect(fields, &mut action.effect, &ANY_EFFECT);
    if action.effect.lasts() && when != Some(When::Always) {
        duration(fields, &mut action.lasts);
    }
}

fn which_targets(fields: &mut dyn Fields, action: &mut Action) {
    if let Whom::Enemy(_) = action.to {
        area(fields, &mut action.area);
    }
    optional(
        fields,
        "Which of them",
        &mut action.only,
        "with any keywords",
        &ONLY,
    );
    if let Some(Only::With(keyword) | Only::Without(keyword)) = &mut action.only {
        name(fields, "Their keyword", keyword);
    }
}

fn duration(fields: &mut dyn Fields, lasts: &mut Duration) {
    kind(
        fields,
        "For how long",
        lasts,
        &[
            (Duration::Round, "this round"),
            (Duration::Rounds(2), "for rounds:"),
            (Duration::Battle, "for good"),
        ],
    );
    if let Duration::Rounds(rounds) = lasts {
        *rounds = fields.number("Rounds", (*rounds).into(), 1..=20, plain) as u8;
    }
}
