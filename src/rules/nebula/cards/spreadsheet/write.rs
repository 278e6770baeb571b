//! Cards as CSV that reads back as the same cards.

use std::collections::BTreeMap;

use serde::Serialize;

use super::NOTE;
use super::columns::{COLUMNS, Column};
use crate::content::{Problem, inline_ron, write_csv};
use crate::engine::Figure;
use crate::rules::nebula::show::rules_text::moment;
use crate::rules::nebula::{Ability, Card, Effect, Token, Weapon};

type Row = BTreeMap<Column, String>;

pub fn write<'a>(cards: impl Iterator<Item = &'a Card>) -> Result<String, Problem> {
    let mut rows: Vec<Row> = Vec::new();
    for card in cards {
        let mut first = Some(unit(card)?);
        for attack in &card.attacks {
            rows.push(first.take().unwrap_or_default().into_iter().chain(weapon(attack)?).collect());
        }
        rows.extend(first);
    }
    // A column that nothing needs is left out, but for those that a person would fill in.
    let needed = |column: Column| {
        column != Column::Flyer && column <= Column::Notes
            || rows.iter().any(|row| row.get(&column).is_some_and(|cell| !cell.is_empty()))
    };
    let columns: Vec<Column> = COLUMNS.iter().map(|it| it.0).filter(|&column| needed(column)).collect();
    let cells = |row: &Row| columns.iter().map(|column| row.get(column).cloned().unwrap_or_default()).collect();
    write_csv(
        [columns.iter().map(|column| column.heading().into()).collect()].into_iter().chain(rows.iter().map(cells)),
    )
}

fn data<T: Serialize>(items: &[T]) -> Result<String, Problem> {
    if items.is_empty() { Ok(String::new()) } else { inline_ron(&items) }
}

fn unit(card: &Card) -> Result<Row, Problem> {
    let (first_move, tokens) = match card.tokens.split_first() {
        Some((token, rest))
            if let Some(Effect::Move(distance)) = token.does.first().map(|it| it.effect)
                && *token == Token::moving(distance) =>
        {
            (distance.typed(), rest)
        }
        _ => (String::new(), &card.tokens[..]),
    };
    let (note, abilities) = match card.abilities.split_last() {
        Some((last, rest))
            if *last == (Ability { text: last.text.trim().into(), ..Ability::new(NOTE, last.when, Vec::new()) })
                && last.text.len() > 4 =>
        {
            (Some(last), rest)
        }
        _ => (None, &card.abilities[..]),
    };
    Ok(Row::from([
        (Column::Name, card.name.clone()),
        (Column::Faction, card.faction.clone()),
        (Column::Points, card.points.to_string()),
        (Column::Base, card.base.typed()),
        (Column::Height, card.height.typed()),
        (Column::Initiative, card.initiative.to_string()),
        (Column::Defense, format!("{}+", card.defense)),
        (Column::Resilience, card.resilience.map(|needs| format!("{needs}+")).unwrap_or_default()),
        (Column::HitPoints, card.hit_points.to_string()),
        (Column::Move, first_move),
        (Column::Notes, note.map(|note| note.text.clone()).unwrap_or_default()),
        (Column::When, note.map_or("", |note| moment(note.when)).into()),
        (
            Column::Figure,
            match card.figure {
                Some(Figure::Parts(parts)) => inline_ron(&parts)?,
                figure => Figure::MODELS.iter().find(|it| Some(it.0) == figure).map_or("", |it| it.1).into(),
            },
        ),
        (Column::Tokens, data(tokens)?),
        (Column::Abilities, data(abilities)?),
        (Column::Picture, card.picture.clone().unwrap_or_default()),
        (Column::Miniature, card.miniature.clone().unwrap_or_default()),
    ]))
}

fn weapon(weapon: &Weapon) -> Result<Row, Problem> {
    let effects = if weapon.effects.is_empty() { String::new() } else { inline_ron(&(&weapon.effects, weapon.lasts))? };
    Ok(Row::from([
        (Column::Weapon, weapon.name.clone()),
        (Column::Range, weapon.range.typed()),
        (Column::HitDice, weapon.dice.to_string()),
        (Column::WeaponEffects, effects),
    ]))
}
