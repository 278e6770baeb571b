//! CSV as players type it, into cards. Every fault is reported, by row and column.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::columns::{COLUMNS, Column, letters};
use super::{HOLD, NOTE};
use crate::content::{Problem, Source, from_inline_ron, nearest_name, read_csv};
use crate::engine::{Figure, MOST_DICE, Spreadsheet};
use crate::geometry::{Body, Length, Unit, column_letters};
use crate::rules::common::{FactionFile, key};
use crate::rules::nebula::card::{HAND_TO_HAND, SIZES};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::show::rules_text::moment;
use crate::rules::nebula::{Ability, Action, Card, Effect, Token, Weapon, When, Whom};

const NEEDED: [Column; 5] = [Column::Name, Column::Points, Column::Initiative, Column::Defense, Column::HitPoints];

/// Added to every sheet. An open quotation mark swallows all the rows after it, and so this one too.
const LAST_ROW: &str = "\u{1}";

/// Where each column is, and the unit that its heading gives.
type Header = BTreeMap<Column, (usize, Option<&'static str>)>;

pub fn read(source: &Source) -> Result<Spreadsheet, Problem> {
    let blame = |cause: String| Problem::in_file(&source.file, cause);
    let known = |cells: &[String]| cells.iter().filter_map(|cell| Column::of(cell)).count();
    let Some(((header_row, headings), mut rows)) =
        read_csv(&format!("{}\n{LAST_ROW}", source.text), |cells| known(cells) >= 3)
    else {
        return Err(blame(format!("no row has headings such as {}", NEEDED.map(Column::heading).join(", "))));
    };
    let (mut header, mut faults, mut warnings) = (Header::new(), Vec::new(), Vec::new());
    if let Some((number, cells)) = rows.pop().filter(|last| last.1 != [LAST_ROW]) {
        let column = column_letters(cells.len().saturating_sub(1));
        faults.push(format!("row {number}, column {column}: a quotation mark is opened and never closed"));
    }
    for (index, heading) in headings.iter().enumerate() {
        let place = format!("row {header_row}, column {}", column_letters(index));
        match Column::of(heading) {
            Some((column, unit)) if header.insert(column, (index, unit)).is_none() => {}
            Some((column, _)) => {
                faults.push(format!("{place}: `{heading}` is a second column for {}", column.heading()))
            }
            None if heading.is_empty() && rows.iter().all(|row| row.1.get(index).is_none_or(String::is_empty)) => {}
            None => {
                let nearest = nearest_name(heading, &COLUMNS.map(|it| it.1)).unwrap_or_default();
                warnings.push(blame(format!(
                    "{place}: the column `{heading}` is unknown and left out; the nearest is `{nearest}`"
                )));
            }
        }
    }
    faults.extend(
        NEEDED
            .iter()
            .filter(|it| !header.contains_key(it))
            .map(|it| format!("row {header_row}: there is no column for {}", it.heading())),
    );

    let mut faction = Path::new(&source.file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (mut cards, mut keys): (Vec<(Card, &[String], usize)>, _) = (Vec::new(), BTreeSet::new());
    // A long sheet may repeat its headings.
    for (number, cells) in rows.iter().filter(|row| row.1 != headings && header.contains_key(&Column::Name)) {
        let mut row = Row { number: *number, cells, header: &header, faults: &mut faults };
        if cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            row.faults.push(format!(
                "row {number}: it has more cells than there are headings; a value with a comma in it needs quotes"
            ));
            continue;
        }
        // Some people copy a card's cells down to the rows of its other weapons.
        let repeats = |first: &[String]| {
            header.iter().all(|(column, &(index, _))| {
                column.is_of_a_weapon()
                    || cells.get(index).is_none_or(|cell| is_blank(cell) || first.get(index) == Some(cell))
            })
        };
        if !cards.last().is_some_and(|last| repeats(last.1)) {
            if row.text(Column::Name).is_empty() {
                row.fault(Column::Name, "this row has more than a weapon, so it needs a name");
                continue;
            }
            faction = row.value(Column::Faction).map_or(faction, str::to_owned);
            let card = row.card(&faction);
            if !keys.insert(key(&card)) {
                row.fault(Column::Name, format!("there is already a card named {}", card.name));
            }
            cards.push((card, cells, *number));
        }
        let weapon = row.weapon();
        cards.last_mut().into_iter().for_each(|last| last.0.attacks.extend(weapon.clone()));
    }
    faults.extend(
        cards.iter().filter_map(|(card, _, number)| Some(format!("row {number}: {}", card.validate_unit().err()?))),
    );
    faults.extend((cards.is_empty() && faults.is_empty()).then(|| "there are no cards under the headings".into()));
    if !faults.is_empty() {
        return Err(blame(format!("nothing is imported, because of these faults:\n{}", faults.join("\n"))));
    }

    let cards: Vec<Card> = cards.into_iter().map(|it| it.0).collect();
    let (summaries, name) = (cards.iter().map(summary).collect(), cards[0].faction.clone());
    Ok(Spreadsheet {
        faction: Source::new(&source.file, FactionFile::new(&name, cards).into_text()?),
        cards: summaries,
        warnings,
    })
}

fn summary(card: &Card) -> serde_json::Value {
    let own = card.tokens.iter().flat_map(|token| &token.does).filter(|action| action.to == Whom::Itself);
    let first_move = own
        .into_iter()
        .find_map(|action| if let Effect::Move(length) = action.effect { Some(length.as_inches()) } else { None });
    let attacks: Vec<_> = card
        .attacks
        .iter()
        .map(|it| json!({ "name": it.name, "range": it.range.as_inches(), "dice": it.dice }))
        .collect();
    json!({
        "name": card.name, "faction": card.faction, "points": card.points, "initiative": card.initiative, "defense": card.defense,
        "resilience": card.resilience, "hit_points": card.hit_points, "move": first_move.unwrap_or(0.0), "attacks": attacks,
        "base": card.base.as_inches(), "height": card.height.as_inches(),
    })
}

/// A cell that is at fault gives a harmless value, so that the rest of its row is still read.
struct Row<'a> {
    number: usize,
    cells: &'a [String],
    header: &'a Header,
    faults: &'a mut Vec<String>,
}

impl<'a> Row<'a> {
    fn text(&self, column: Column) -> &'a str {
        self.header.get(&column).and_then(|place| self.cells.get(place.0)).map_or("", String::as_str)
    }

    /// Nothing, for a dash and the like.
    fn value(&self, column: Column) -> Option<&'a str> {
        Some(self.text(column)).filter(|text| !is_blank(text))
    }

    fn fault(&mut self, column: Column, cause: impl std::fmt::Display) {
        // A column that is missing has been reported once already, or is reported here by its name.
        match self.header.get(&column) {
            Some(place) => self.faults.push(format!(
                "row {}, column {} ({}): {cause}",
                self.number,
                column_letters(place.0),
                column.heading()
            )),
            None if NEEDED.contains(&column) => {}
            None => self.faults.push(format!("row {}: it needs a column for {}", self.number, column.heading())),
        }
    }

    fn parsed<T>(&mut self, column: Column, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        parse(self.value(column)?).map_err(|cause| self.fault(column, cause)).ok()
    }

    fn optional_number(&mut self, column: Column, range: RangeInclusive<u16>) -> Option<u16> {
        self.parsed(column, |text| {
            let lower = text.to_lowercase();
            let bare = ["+", "d6", "points", "pts", "hp"]
                .iter()
                .find_map(|suffix| lower.strip_suffix(suffix))
                .unwrap_or(&lower);
            let number: f64 = decimal(bare.trim())?.parse().map_err(|_| format!("`{text}` is not a number"))?;
            let whole = Some(number as u16).filter(|whole| f64::from(*whole) == number && range.contains(whole));
            whole.ok_or_else(|| {
                format!("it must be a whole number from {} to {}, not `{text}`", range.start(), range.end())
            })
        })
    }

    fn number(&mut self, column: Column, range: RangeInclusive<u16>) -> u16 {
        if self.value(column).is_none() {
            self.fault(column, "it needs a number");
        }
        self.optional_number(column, range.clone()).unwrap_or(*range.start())
    }

    fn length(&mut self, column: Column, range: RangeInclusive<Length>) -> Option<Length> {
        let unit = self.header.get(&column).and_then(|place| place.1);
        self.parsed(column, |text| {
            let typed = decimal(text)?;
            let unit = match (typed.parse::<f64>(), unit) {
                (Err(_), _) => "",
                (Ok(_), Some(unit)) => unit,
                // No model is 13" across, and none is 5 mm.
                (Ok(5.01..12.99), None) if range == SIZES => {
                    return Err(format!("`{text}` could be inches or millimetres; write `{text}in` or `{text}mm`"));
                }
                (Ok(12.99..), None) if range == SIZES => "mm",
                (Ok(_), None) => "in",
            };
            let length = if ["melee", "cc"].contains(&letters(text).as_str()) {
                HAND_TO_HAND
            } else {
                Length::parse(&format!("{typed}{unit}"), Unit::Inches)?
            };
            let [least, most] = [range.start(), range.end()].map(|limit| Unit::Inches.show(*limit));
            Some(length)
                .filter(|length| range.contains(length))
                .ok_or_else(|| format!("it must be from {least} to {most}, not `{text}`"))
        })
    }

    fn data<T: DeserializeOwned + Default>(&mut self, column: Column) -> T {
        self.parsed(column, from_inline_ron).unwrap_or_default()
    }

    fn one_of<T: Copy>(&mut self, column: Column, choices: &[(T, &str)]) -> Option<T> {
        self.parsed(column, |text| {
            let found = choices.iter().find(|choice| letters(choice.1) == letters(text)).map(|choice| choice.0);
            found.ok_or_else(|| {
                format!("`{text}` is none of: {}", choices.iter().map(|choice| choice.1).collect::<Vec<_>>().join(", "))
            })
        })
    }

    fn card(&mut self, faction: &str) -> Card {
        let points = self.number(Column::Points, 0..=9_999);
        let base = self.length(Column::Base, SIZES).unwrap_or(Length::from_inches(25.0 / 25.4));
        let height = self.length(Column::Height, SIZES).unwrap_or(Card::usual_height(base));
        let mut card = Card {
            faction: faction.into(),
            points,
            initiative: self.number(Column::Initiative, 0..=255) as u8,
            defense: self.number(Column::Defense, 2..=6) as u8,
            resilience: self.optional_number(Column::Resilience, 2..=6).map(|needs| needs as u8),
            hit_points: self.number(Column::HitPoints, 1..=100) as u8,
            figure: match self.text(Column::Figure).starts_with('(') {
                true => Some(Figure::Parts(self.data(Column::Figure))),
                false => self.one_of(Column::Figure, &Figure::MODELS),
            },
            picture: self.value(Column::Picture).map(Into::into),
            miniature: self.value(Column::Miniature).map(Into::into),
            tokens: self.data(Column::Tokens),
            abilities: self.data(Column::Abilities),
            ..Card::plain(self.text(Column::Name), Body { base, height })
        };
        let stride = self.length(Column::Move, Length::ZERO..=LONGEST).filter(|&length| length > Length::ZERO);
        card.tokens
            .splice(..0, stride.map(Token::moving).or(card.tokens.is_empty().then(|| Token::new(HOLD, Vec::new()))));
        let answers = [
            (true, "yes"),
            (true, "y"),
            (true, "x"),
            (true, "true"),
            (true, "1"),
            (false, "no"),
            (false, "n"),
            (false, "false"),
            (false, "0"),
        ];
        if self.one_of(Column::Flyer, &answers) == Some(true) {
            card.abilities.push(Ability::new(
                "Flyer",
                When::Always,
                vec![Action::new(Whom::Itself, Effect::IgnoreTerrain)],
            ));
        }
        let when = self.one_of(Column::When, &When::ALL.map(|when| (when, moment(when))));
        let note = |text: &str| Ability {
            text: text.into(),
            ..Ability::new(NOTE, when.unwrap_or_else(|| likely_moment(text)), Vec::new())
        };
        card.abilities.extend(self.value(Column::Notes).map(note));
        card
    }

    fn weapon(&mut self) -> Option<Weapon> {
        [Column::Weapon, Column::Range, Column::HitDice].into_iter().find_map(|column| self.value(column))?;
        if self.value(Column::Range).is_none() {
            self.fault(Column::Range, "a weapon needs a range; melee is 1\"");
        }
        let range = self.length(Column::Range, HAND_TO_HAND..=LONGEST).unwrap_or(HAND_TO_HAND);
        let (dice, (effects, lasts)) =
            (self.number(Column::HitDice, 1..=MOST_DICE.into()) as u8, self.data(Column::WeaponEffects));
        Some(Weapon { effects, lasts, ..Weapon::new(self.value(Column::Weapon).unwrap_or("Attack"), range, dice) })
    }
}

fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "--", "n/a", "na", "none"].contains(&cell.to_lowercase().as_str())
}

/// With a decimal comma as a point. One that might part thousands is refused.
fn decimal(text: &str) -> Result<String, String> {
    match text.split_once(',') {
        Some((before, after)) if before != "0" && after.chars().take_while(char::is_ascii_digit).count() == 3 => {
            Err(format!("the comma in `{text}` could mark decimals or thousands; use a point, or none"))
        }
        _ => Ok(text.replace(',', ".")),
    }
}

/// When a note that does not say is brought up.
fn likely_moment(text: &str) -> When {
    let hints = [
        ("end phase", When::EndPhase),
        ("end of", When::EndPhase),
        ("destroyed", When::Destroyed),
        ("dies", When::Destroyed),
        ("when damaged", When::Damaged),
        ("when hit", When::Damaged),
        ("a hit", When::AfterHit),
        ("on hit", When::AfterHit),
        ("attack", When::Combat),
    ];
    hints.into_iter().find(|hint| text.to_lowercase().contains(hint.0)).map_or(When::Activated, |hint| hint.1)
}
