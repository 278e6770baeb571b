//! The form for a card: a field for everything on it.

use std::mem::discriminant;

use crate::engine::{Fields, Figure, MOST_DICE};
use crate::geometry::Length;
use crate::library::form::{carry_over, kind, kind_keeping, list, parts, plain, rows};
use crate::rules::nebula::card::{HAND_TO_HAND, SIZES};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::show::rules_text::moment;
use crate::rules::nebula::{
    Ability, Action, Card, Circumstance, Duration, Effect, MineKind, Rolls, Stat, Token, Weapon,
    When, Whom,
};

const NEAR: Length = Length::inches(3);
const FAR: Length = Length::inches(6);
const DISTANCES: std::ops::RangeInclusive<Length> = Length::from_inches(0.25)..=LONGEST;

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

const EFFECTS: [(Effect, &str); 15] = [
    (Effect::Move(FAR), "moves"),
    (Effect::Attack, "attacks at once"),
    (Effect::ExtraAttack, "has an extra attack"),
    (Effect::Change(Stat::Defense, 1), "has a change to"),
    (Effect::Reroll(Rolls::Hits), "rerolls"),
    (Effect::IgnoreCover, "ignores cover"),
    (Effect::IgnoreTerrain, "flies"),
    (Effect::Heal(1), "heals"),
    (Effect::Damage(1), "takes damage"),
    (Effect::Poison(1), "is poisoned"),
    (Effect::Push(NEAR), "is pushed"),
    (Effect::Stun, "is stunned"),
    (Effect::Stuck, "is stuck"),
    (Effect::Smoke(FAR), "places smoke within"),
    (Effect::Mine(MineKind::Explosive, FAR), "lays a mine:"),
];

const CIRCUMSTANCES: [(Circumstance, &str); 6] = [
    (Circumstance::Wounded, "if wounded"),
    (Circumstance::Unhurt, "if unhurt"),
    (Circumstance::Engaged, "if in hand-to-hand"),
    (Circumstance::Unengaged, "if not in hand-to-hand"),
    (Circumstance::AtObjective, "if at the objective"),
    (
        Circumstance::Above(Length::inches(2)),
        "if at least this high:",
    ),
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
    rows(fields, &mut weapon.effects, |fields, own| {
        fields.words("A damaged target");
        effect(fields, own);
    });
    if weapon.effects.iter().any(|effect| effect.lasts()) {
        fields.row(&mut |fields| duration(fields, &mut weapon.lasts));
    }
}

fn token(fields: &mut dyn Fields, token: &mut Token) {
    fields.row(&mut |fields| {
        fields.text("Token's name", &mut token.name, 16);
        uses(fields, &mut token.uses);
        if fields.button("Add an effect") {
            token
                .does
                .push(Action::new(Whom::Itself, Effect::Move(FAR)));
        }
    });
    rows(fields, &mut token.does, action);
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
            ability.uses = None
        } else {
            uses(fields, &mut ability.uses)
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
        condition(fields, &mut ability.only_if);
    });
    let row = if ability.when == When::Always {
        passive
    } else {
        action
    };
    rows(fields, &mut ability.does, row);
    fields.text(
        "Or in words, for the ability to be done by hand",
        &mut ability.text,
        70,
    );
}

fn condition(fields: &mut dyn Fields, only_if: &mut Option<Circumstance>) {
    // The first choice is no condition, so the others are one further on than in `CIRCUMSTANCES`.
    let mut names = vec!["in any case"];
    names.extend(CIRCUMSTANCES.map(|(_, name)| name));
    let before = only_if.and_then(|own| {
        CIRCUMSTANCES
            .iter()
            .position(|(known, _)| discriminant(known) == discriminant(&own))
    });
    let shown = before.map_or(0, |index| index + 1);
    let chosen = fields
        .choice("On what condition", shown, &names)
        .checked_sub(1);
    if chosen != before {
        *only_if = chosen.map(|index| {
            let (circumstance, _) = CIRCUMSTANCES[index];
            circumstance
        });
    }
    if let Some(Circumstance::Above(height)) = only_if {
        fields.length("How high", height, DISTANCES);
    }
}

fn uses(fields: &mut dyn Fields, uses: &mut Option<u8>) {
    fields.words("Most uses per battle");
    let show = |uses| {
        if uses == 0 {
            "no limit".into()
        } else {
            plain(uses)
        }
    };
    let limit = fields.number(
        "Most uses per battle",
        uses.unwrap_or(0).into(),
        0..=20,
        show,
    ) as u8;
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

fn action(fields: &mut dyn Fields, action: &mut Action) {
    passive(fields, action);
    if action.effect.lasts() {
        duration(fields, &mut action.lasts);
    }
}

fn passive(fields: &mut dyn Fields, action: &mut Action) {
    kind_keeping(fields, "To whom", &mut action.to, &WHOM, Whom::range_mut);
    if let Some(range) = action.to.range_mut() {
        fields.length("Within", range, DISTANCES);
    }
    effect(fields, &mut action.effect);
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

fn distance(effect: &mut Effect) -> Option<&mut Length> {
    match effect {
        Effect::Move(length)
        | Effect::Smoke(length)
        | Effect::Push(length)
        | Effect::Mine(_, length) => Some(length),
        _ => None,
    }
}

fn amount(effect: &mut Effect) -> Option<&mut u8> {
    match effect {
        Effect::Heal(amount) | Effect::Damage(amount) | Effect::Poison(amount) => Some(amount),
        _ => None,
    }
}

fn effect(fields: &mut dyn Fields, effect: &mut Effect) {
    let mut before = *effect;
    kind(fields, "What", effect, &EFFECTS);
    carry_over(distance(&mut before), distance(effect));
    carry_over(amount(&mut before), amount(effect));
    match effect {
        Effect::Move(length) | Effect::Smoke(length) | Effect::Push(length) => {
            fields.length("How far", length, DISTANCES)
        }
        Effect::Heal(amount) | Effect::Damage(amount) | Effect::Poison(amount) => {
            *amount = fields.number("How much", (*amount).into(), 1..=100, plain) as u8
        }
        Effect::Mine(mine, range) => {
            kind(
                fields,
                "Which mine",
                mine,
                &MineKind::ALL.map(|kind| (kind, kind.name())),
            );
            fields.length("How far", range, DISTANCES);
        }
        Effect::Change(stat, by) => {
            let stats = [
                (Stat::Defense, "Defense"),
                (Stat::Resilience, "the roll to save"),
                (Stat::HitDice, "Hit Dice"),
                (Stat::Move, "Move, in inches"),
            ];
            kind(fields, "Which number", stat, &stats);
            *by = fields.number("By how much", (*by).into(), -20..=20, |by| {
                format!("{by:+}")
            }) as i8;
        }
        Effect::Reroll(rolls) => kind(
            fields,
            "Which dice",
            rolls,
            &[(Rolls::Hits, "misses"), (Rolls::Saves, "failed saves")],
        ),
        Effect::Attack
        | Effect::ExtraAttack
        | Effect::IgnoreCover
        | Effect::IgnoreTerrain
        | Effect::Stun
        | Effect::Stuck => {}
    }
}
