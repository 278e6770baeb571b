//! Reads and writes effects as a cell has them: what, to whom, and for how long. For example:
//! `Defense +1 to allies within 4" for 2 rounds`.

use std::ops::RangeInclusive;

use super::effects::{read_effect, words_beside_faces, write_effect};
use crate::geometry::Length;
use crate::library::spreadsheet::{Phrase, choice, letters, whole_number};
use crate::rules::nebula::effect::LONGEST;
use crate::rules::nebula::show::rules_text::moment;
use crate::rules::nebula::{
    Action, Area, Circumstance, Duration, Effect, Faces, Name, Only, Period, When, Whom,
};

/// Reads a length by the units of the sheet that it is in.
pub type ReadLength<'a> = &'a dyn Fn(&str, RangeInclusive<Length>) -> Result<Length, String>;

pub const DISTANCES: RangeInclusive<Length> = Length::ZERO..=LONGEST;

/// The widths of a cone and of a line that are given none.
const USUAL_CONE: Length = Length::inches(4);
const USUAL_LINE: Length = Length::inches(1);

const TARGETS: &str = "to one ally within 6\", to one enemy within 6\", to allies within 6\", to enemies within 6\", \
    to everyone within 6\", to the foe, or to everyone within 2\" of the foe";

pub fn read_action(text: &str, length: ReadLength) -> Result<Action, String> {
    if let Some(rest) = after_any(text, &["summon", "summons"]) {
        return read_summoning(rest, length).map(|effect| Action::new(Whom::Itself, effect));
    }
    let mut clauses = clauses(text).into_iter();
    let effect = read_effect(clauses.next().unwrap_or_default(), length)?;
    let mut to = None;
    let mut lasts = None;
    let mut area = None;
    let mut only = None;
    for clause in clauses {
        let is_repeated = if let Some(rest) = after_any(clause, &["for"]) {
            lasts.replace(read_duration(rest)?).is_some()
        } else if let Some(name) = after_any(clause, &["with keyword", "with the keyword"]) {
            only.replace(Only::With(read_keyword(name)?)).is_some()
        } else if let Some(name) = after_any(clause, &["without keyword", "without the keyword"]) {
            only.replace(Only::Without(read_keyword(name)?)).is_some()
        } else if let Some(shape) = read_area(clause, length)? {
            area.replace(shape).is_some()
        } else if let Some(rest) = after_any(clause, &["to"]) {
            to.replace(read_whom(rest, length)?).is_some()
        } else if let (Effect::Swap, Some(rest)) = (effect, after_any(clause, &["with"])) {
            to.replace(read_whom(rest, length)?).is_some()
        } else {
            return Err(format!(
                "`{clause}` means nothing here; write with keyword Machine, without keyword \
                 Machine, with splash 2\", in a cone 4\" wide, or in a line 1\" wide"
            ));
        };
        if is_repeated {
            return Err(format!(
                "`{clause}` says again what the effect has said; put a semicolon between effects"
            ));
        }
    }
    Ok(Action {
        effect,
        to: to.unwrap_or_default(),
        lasts: lasts.unwrap_or_default(),
        area,
        only,
    })
}

/// Cuts an action before each of its joining words. The first part says what it does.
fn clauses(text: &str) -> Vec<&str> {
    const JOINS: [&str; 5] = ["to", "for", "in a", "with", "without"];
    let begins_a_clause = |&index: &usize| {
        let rest = &text[index..];
        after_any(rest, &JOINS).is_some() && after_any(rest, &["to hit", "to save"]).is_none()
    };
    let words = text.match_indices(' ').map(|(index, _)| index + 1);
    let words = words.filter(|&index| !text[index..].starts_with(' '));
    let mut clauses = Vec::new();
    let mut start = 0;
    for index in words.filter(begins_a_clause).chain([text.len()]) {
        clauses.push(text[start..index].trim());
        start = index;
    }
    clauses
}

/// What follows the first of some openings that a text begins with, as whole words in any case.
pub fn after_any<'a>(text: &'a str, openings: &[&str]) -> Option<&'a str> {
    let after_word = |text: &'a str, word: &str| {
        let (start, rest) = text.trim_start().split_at_checked(word.len())?;
        let is_whole = !rest.starts_with(char::is_alphanumeric);
        (is_whole && start.eq_ignore_ascii_case(word)).then_some(rest)
    };
    let mut rests = openings.iter();
    let rest = rests.find_map(|opening| opening.split(' ').try_fold(text, after_word))?;
    Some(rest.trim_start_matches(':').trim())
}

/// Splits a text at the last place where it has a word, in any case.
pub fn split_at_word<'a>(text: &'a str, word: &str) -> (&'a str, Option<&'a str>) {
    match text.to_ascii_lowercase().rfind(word) {
        Some(index) => (&text[..index], Some(&text[index + word.len()..])),
        None => (text, None),
    }
}

/// Reads what follows `Summon`: a card's name, which may have any words in it, and a range.
fn read_summoning(text: &str, length: ReadLength) -> Result<Effect, String> {
    let (card, Some(range)) = split_at_word(text, " within ") else {
        return Err(format!(
            "`Summon {text}` needs a range; write it like Summon Drone within 3\""
        ));
    };
    let range = length(range.trim(), DISTANCES)?;
    Ok(Effect::Summon(card.parse()?, range))
}

pub fn read_keyword(text: &str) -> Result<Name, String> {
    let keyword: Name = text.parse()?;
    keyword.validate_keyword().map(|()| keyword)
}

/// Reads a splash, a cone or a line. `None` if the text is about something else.
pub fn read_area(text: &str, length: ReadLength) -> Result<Option<Area>, String> {
    let rest = after_any(text, &["in a", "with a", "with"]).unwrap_or(text);
    let Phrase { words, amounts } = Phrase::new(rest);
    let size = |size: &str| length(size, DISTANCES);
    Ok(Some(match (words.as_str(), amounts.as_slice()) {
        ("splash" | "blast", [radius]) => Area::Splash(size(radius)?),
        ("cone", []) => Area::Cone(USUAL_CONE),
        ("line", []) => Area::Line(USUAL_LINE),
        ("conewide" | "widecone", [width]) => Area::Cone(size(width)?),
        ("linewide" | "wideline", [width]) => Area::Line(size(width)?),
        ("cone" | "line", [number]) => {
            return Err(format!(
                "`{text}` could give a length or a width; the range is its length, so write \
                 {words} {number} wide, or {words} alone"
            ));
        }
        ("splash" | "blast", []) => return Err(format!("`{text}` needs a distance, such as 2\"")),
        _ => return Ok(None),
    }))
}

pub fn write_area(area: Area) -> String {
    match area {
        Area::Splash(radius) => format!("Splash {}", radius.typed()),
        Area::Cone(width) => format!("Cone {} wide", width.typed()),
        Area::Line(width) => format!("Line {} wide", width.typed()),
    }
}

/// Reads a limit on uses, such as `2`, `1 per round` or `once per battle`.
pub fn read_limit(text: &str) -> Result<(u8, Period), String> {
    let lower = text
        .to_lowercase()
        .replace("once", "1")
        .replace("twice", "2");
    let (number, period) = lower.split_at(lower.find(['/', ' ']).unwrap_or(lower.len()));
    let period = match letters(period).as_str() {
        "" | "battle" | "perbattle" | "abattle" | "game" | "pergame" | "agame" => Period::Battle,
        "round" | "perround" | "around" | "eachround" => Period::Round,
        _ => {
            return Err(format!(
                "`{text}` is no limit; write one like 2, or 1 per round"
            ));
        }
    };
    Ok((whole_number(number, &[], 1..=u8::MAX)?, period))
}

pub fn read_moment(text: &str) -> Result<When, String> {
    let has_words = text.contains(char::is_alphabetic);
    match words_beside_faces(text).filter(|_| has_words).as_deref() {
        Some("" | "roll" | "afterit" | "whenit" | "afterhitdie") => {
            text.parse().map(When::DieShows)
        }
        _ if letters(text) == letters(moment(When::DieShows(Faces::SIX))) => {
            Err(format!("`{text}` needs a face, such as 6"))
        }
        _ => choice(text, &When::ALL.map(|when| (when, moment(when)))),
    }
}

fn read_whom(text: &str, length: ReadLength) -> Result<Whom, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    let (whom, range): (fn(Length) -> Whom, _) = match (words.as_str(), amounts.as_slice()) {
        ("itself" | "self", []) => return Ok(Whom::Itself),
        ("thefoe" | "foe", []) => return Ok(Whom::Foe),
        ("oneallywithin" | "anallywithin", [range]) => (Whom::Ally, range),
        ("oneenemywithin" | "anenemywithin", [range]) => (Whom::Enemy, range),
        ("allieswithin" | "eachallywithin", [range]) => (Whom::Allies, range),
        ("enemieswithin" | "eachenemywithin", [range]) => (Whom::Enemies, range),
        ("everyonewithin", [range]) => (Whom::Everyone, range),
        ("everyonewithinofthefoe", [range]) => (Whom::NearFoe, range),
        _ => return Err(format!("`to {text}` names no target; write {TARGETS}")),
    };
    length(range, DISTANCES).map(whom)
}

fn read_duration(text: &str) -> Result<Duration, String> {
    let Phrase { words, amounts } = Phrase::new(text);
    match (words.as_str(), amounts.as_slice()) {
        ("thisround" | "theround", []) => Ok(Duration::Round),
        ("round" | "rounds", [count]) => {
            whole_number(count, &[], 1..=u8::MAX).map(Duration::Rounds)
        }
        ("thebattle" | "therestofthebattle", []) => Ok(Duration::Battle),
        _ => Err(format!(
            "`for {text}` is no duration; write for this round, for 2 rounds, or for the battle"
        )),
    }
}

pub fn read_circumstance(text: &str, length: ReadLength) -> Result<Circumstance, String> {
    let keyword = |name| read_keyword(after_any(name, &["keyword"]).unwrap_or(name));
    if let Some(name) = after_any(text, &["against", "vs.", "vs", "versus"]) {
        return keyword(name).map(Circumstance::Against);
    }
    if let Some(rest) = after_any(text, &["within"])
        && let Some(of) = rest.to_ascii_lowercase().find(" of ")
    {
        let name = &rest[of + " of ".len()..];
        let name = after_any(name, &["keyword"]).ok_or_else(|| {
            format!("`{text}` needs the word keyword, as in Within 6\" of keyword Leader")
        })?;
        let range = length(&rest[..of], DISTANCES)?;
        return Ok(Circumstance::Near(read_keyword(name)?, range));
    }
    let Phrase { words, amounts } = Phrase::new(text);
    match (words.as_str(), amounts.as_slice()) {
        ("wounded", []) => Ok(Circumstance::Wounded),
        ("unhurt", []) => Ok(Circumstance::Unhurt),
        ("engaged" | "inhandtohand", []) => Ok(Circumstance::Engaged),
        ("unengaged" | "notinhandtohand", []) => Ok(Circumstance::Unengaged),
        ("attheobjective", []) => Ok(Circumstance::AtObjective),
        ("above", [height]) => length(height, DISTANCES).map(Circumstance::Above),
        _ => Err(format!(
            "`{text}` is none of: Wounded, Unhurt, Engaged, Unengaged, At the objective, Above 2\", \
             Against Machine, Within 6\" of keyword Leader"
        )),
    }
}

pub fn write_circumstance(circumstance: Circumstance) -> String {
    match circumstance {
        Circumstance::Wounded => "Wounded".into(),
        Circumstance::Unhurt => "Unhurt".into(),
        Circumstance::Engaged => "Engaged".into(),
        Circumstance::Unengaged => "Unengaged".into(),
        Circumstance::AtObjective => "At the objective".into(),
        Circumstance::Above(height) => format!("Above {}", height.typed()),
        Circumstance::Near(keyword, range) => {
            format!("Within {} of keyword {keyword}", range.typed())
        }
        Circumstance::Against(keyword) => format!("Against keyword {keyword}"),
    }
}

pub fn write_action(action: &Action) -> String {
    if let Effect::Summon(..) = action.effect {
        return write_effect(action.effect);
    }
    let within = |who: &str, range: Length| format!(" to {who} within {}", range.typed());
    let whom = match action.to {
        Whom::Itself => String::new(),
        Whom::Ally(range) => within("one ally", range),
        Whom::Enemy(range) => within("one enemy", range),
        Whom::Allies(range) => within("allies", range),
        Whom::Enemies(range) => within("enemies", range),
        Whom::Everyone(range) => within("everyone", range),
        Whom::Foe => " to the foe".into(),
        Whom::NearFoe(range) => within("everyone", range) + " of the foe",
    };
    let area = match action.area {
        Some(splash @ Area::Splash(_)) => format!(" with {}", write_area(splash).to_lowercase()),
        Some(shape) => format!(" in a {}", write_area(shape).to_lowercase()),
        None => String::new(),
    };
    let only = match action.only {
        Some(Only::With(keyword)) => format!(" with keyword {keyword}"),
        Some(Only::Without(keyword)) => format!(" without keyword {keyword}"),
        None => String::new(),
    };
    let duration = match action.lasts {
        Duration::Round => String::new(),
        Duration::Rounds(1) => " for 1 round".into(),
        Duration::Rounds(rounds) => format!(" for {rounds} rounds"),
        Duration::Battle => " for the battle".into(),
    };
    write_effect(action.effect) + &whom + &area + &only + &duration
}
