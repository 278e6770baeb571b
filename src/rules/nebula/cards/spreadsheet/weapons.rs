//! A weapon's cells in a spreadsheet.

use super::effects::{effect_on_faces, read_effect, write_effect};
use super::phrases::{self, ReadLength};
use super::{
    HIT_DICE, RANGE, WEAPON, WEAPON_DATA, WEAPON_EFFECTS, WEAPON_TRAITS, WEAPON_USES, data, limit,
    write_limit,
};
use crate::engine::MOST_DICE;
use crate::library::spreadsheet::{Cells, Column, Line};
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::{Action, Area, Duration, Effect, Faces, Weapon, Whom};

/// One item in a weapon's list of traits or of effects.
enum Item {
    Area(Area),
    Trait(Effect),
    /// What happens to the target, and the faces that it needs, if it does not need damage.
    OnTarget(Action, Option<Faces>),
}

pub fn weapon(cells: &Cells) -> Weapon {
    cells.require(RANGE, "a weapon needs a range; melee is 1\"");
    let range = if cells.says_melee(RANGE) {
        None
    } else {
        cells.length(RANGE, HAND_TO_HAND..=LONGEST)
    };
    let name = cells.text(WEAPON).unwrap_or("Attack");
    let mut weapon = Weapon::new(
        name,
        range.unwrap_or(HAND_TO_HAND),
        cells.number(HIT_DICE, 1..=MOST_DICE),
    );
    (weapon.effects, weapon.lasts) = data(cells, WEAPON_DATA);
    (weapon.uses, weapon.per) = limit(cells, WEAPON_USES);

    let mut on_target = Vec::new();
    for column in [WEAPON_TRAITS, WEAPON_EFFECTS] {
        let length = |length: &str, range| cells.length_in(column, length, range);
        for item in cells.list(column, |text| read_item(text, column, &length)) {
            match item {
                Item::Area(_) if weapon.area.is_some() => {
                    cells.fault(column, "a weapon has one splash, cone or line at most");
                }
                Item::Area(area) => weapon.area = Some(area),
                Item::Trait(effect) => weapon.traits.push(effect),
                Item::OnTarget(action, on) => on_target.push((action, on)),
            }
        }
    }
    add_effects(cells, &mut weapon, &on_target);
    weapon
}

/// People list an area or a trait among a weapon's effects too. It is understood there wherever it
/// could not be meant for the target.
fn read_item(text: &str, column: Column, length: ReadLength) -> Result<Item, String> {
    let blame = |fault| format!("`{text}`: {fault}");
    if let Some(area) = phrases::read_area(text, length)? {
        area.validate().map_err(blame)?;
        return Ok(Item::Area(area));
    }
    let (rest, on) = match phrases::split_at_word(text, " on ") {
        (rest, Some(faces)) if effect_on_faces(text).is_none() => (rest, Some(faces.parse()?)),
        _ => (text, None),
    };
    if column == WEAPON_TRAITS && on.is_none() {
        let effect = read_effect(text, length)?;
        effect.validate_as_trait().map_err(blame)?;
        return Ok(Item::Trait(effect));
    }

    let action = phrases::read_action(rest, length)?;
    let effect = action.effect;
    if action.to != Whom::Itself || action.area.is_some() || action.only.is_some() {
        Err(format!(
            "`{text}`: a weapon affects its target, and no other"
        ))
    } else if effect.is_only_a_trait() && on.is_none() && action.lasts == Duration::Round {
        effect.validate_as_trait().map_err(blame)?;
        Ok(Item::Trait(effect))
    } else {
        effect.validate_on_target(action.lasts).map_err(blame)?;
        Ok(Item::OnTarget(action, on))
    }
}

fn add_effects(cells: &Cells, weapon: &mut Weapon, on_target: &[(Action, Option<Faces>)]) {
    let actions = on_target.iter().map(|(action, _)| action);
    weapon
        .effects
        .extend(actions.clone().map(|action| action.effect));

    let timed = actions.filter(|action| action.effect.lasts() || action.lasts != Duration::Round);
    let mut durations: Vec<Duration> = timed.map(|action| action.lasts).collect();
    durations.dedup();
    match durations[..] {
        [] => {}
        [lasts] => weapon.lasts = lasts,
        _ => cells.fault(
            WEAPON_EFFECTS,
            "the effects of one weapon must all last as long",
        ),
    }

    let mut faces: Vec<Option<Faces>> = on_target.iter().map(|&(_, on)| on).collect();
    faces.dedup();
    match faces[..] {
        [] => {}
        [on] => weapon.on = on,
        _ => cells.fault(
            WEAPON_EFFECTS,
            "the effects of one weapon must all need the same faces; make the others an ability",
        ),
    }
}

pub fn write_weapon(weapon: &Weapon, line: &mut Line) {
    line.text(WEAPON, &weapon.name);
    line.text(RANGE, weapon.range.typed());
    line.number(HIT_DICE, weapon.dice);
    write_limit(weapon.uses, weapon.per, WEAPON_USES, line);

    let area = weapon.area.map(phrases::write_area);
    let traits = weapon.traits.iter().copied().map(write_effect);
    line.list(WEAPON_TRAITS, area.into_iter().chain(traits));

    let on = weapon.on.map(|faces| format!(" on {faces}"));
    let phrase = |&effect| {
        let action = Action {
            lasts: weapon.lasts,
            ..Action::new(Whom::Itself, effect)
        };
        phrases::write_action(&action) + on.as_deref().unwrap_or_default()
    };
    line.list(WEAPON_EFFECTS, weapon.effects.iter().map(phrase));
}
