//! What `sandtable sight` prints, as JSON and in words.

use serde_json::{Value, json};

use crate::cli::Answer;
use crate::cli::args::{coordinates, lengths};
use crate::content::Problem;
use crate::dispute::{Margin, Ruling, Situation};
use crate::engine::{Rulebook, Survey, counted};
use crate::geometry::sight::{Direction, Sightline, Verdict};
use crate::geometry::{DVec3, LengthUnit, Point};
use crate::sight_rules::presets;

pub fn answer(ruling: &Ruling, rulebook: &dyn Rulebook, unit: LengthUnit) -> Answer {
    let margin = ruling.situation.margin();
    Answer {
        warnings: ruling.warnings.clone(),
        ..Answer::new(
            as_json(ruling, margin, rulebook, unit),
            in_words(ruling, margin, unit),
        )
    }
}

fn as_json(
    ruling: &Ruling,
    margin: Option<Margin>,
    rulebook: &dyn Rulebook,
    unit: LengthUnit,
) -> Value {
    let point = |at: DVec3| coordinates(Point::near(at), unit);
    let ends = |line: Sightline| json!([point(line.from), point(line.to)]);
    let way = |way: usize| {
        let mut json = json!({
            "verdict": ruling.verdict(way).word(),
            "visible": ruling.visible(way),
            "blockers": ruling.blockers(way),
            "reasons": ruling.grounds[way].reasons,
            "sentence": ruling.sentence(way),
        });
        if let Some(line) = ruling.witness(way) {
            json["witness"] = ends(line);
        }
        json
    };
    let mut json = way(0);
    json["rules"] = rulebook.name().into();
    json["rule"] = ruling.situation.judge.id().into();
    json["distance"] = unit.number(ruling.distance).into();
    json["hexes"] = ruling.hexes().map(|[from, to]| from.distance(to)).into();
    json["unit"] = unit.symbol().into();
    json["reverse"] = way(1);
    json["close_call"] = margin
        .and_then(Margin::close_call)
        .map(Verdict::word)
        .into();
    json["margin"] = margin.map_or(Value::Null, |margin| {
        let mover = ["from", "to"][margin.party];
        json!({
            "model": mover,
            "distance": unit.number(margin.distance),
            "at": coordinates(margin.to, unit),
            "verdict": margin.verdict.word(),
        })
    });
    if let Some(gap) = ruling.last_gap() {
        let closer = gap.blockers.last();
        json["last_gap"] = json!({
            "line": ends(gap.line),
            "stopped_at": point(gap.stopped_at),
            "by": closer.map(|blocker| blocker.name(ruling.scene().terrain)),
        });
    }
    json["warnings"] = ruling.warnings.clone().into();
    json
}

fn in_words(ruling: &Ruling, margin: Option<Margin>, unit: LengthUnit) -> String {
    let effects = ruling.effects();
    let way = |way: usize| {
        let mut sentences = vec![ruling.sentence(way)];
        let blockers = ruling.blockers(way);
        if !blockers.is_empty() && ruling.situation.judge.rule().is_none() {
            sentences.push(format!("Hidden by {}.", blockers.join(", ")));
        }
        if !effects[way].is_empty() {
            sentences.push(format!("{}.", effects[way]));
        }
        sentences.join(" ")
    };
    let mut lines = vec![way(0)];
    lines.extend(ruling.evidence(unit));
    lines.push(format!(
        "{}. They are {}. {}",
        ruling.authority(),
        ruling.apart(unit),
        ruling.margin_in_words(margin, unit)
    ));
    lines.push(format!("The other way, {}", way(1)));
    lines.join("\n")
}

/// Adds the verdicts of every preset.
pub fn compare(situation: &Situation, answer: &mut Answer) {
    let mut rows = Vec::new();
    answer.text += &format!("\n\n{:<14} {:<8} {:<8}", "rule", "there", "back");
    for rule in presets() {
        let [there, back] = situation.verdicts_by(rule).map(Verdict::word);
        rows.push(json!({ "rule": rule.id, "verdict": there, "reverse": back }));
        answer.text += &format!("\n{:<14} {there:<8} {back:<8} {}", rule.id, rule.title());
    }
    answer.json["presets"] = rows.into();
}

pub fn everywhere(
    ruling: &Ruling,
    rulebook: &dyn Rulebook,
    step: &str,
    unit: LengthUnit,
) -> Result<Answer, Problem> {
    let [step] = lengths("--everywhere", "a length, such as 0.25", step, unit)?;
    let [from, to] = ruling.models();
    let Situation {
        map,
        judge,
        parties,
        ..
    } = &ruling.situation;
    let spots = judge
        .spots(map, to.body, step)
        .map_err(|cause| Problem::new(format!("--everywhere: {cause}")))?;
    let survey = Survey {
        model: from,
        direction: Direction::Sees,
        other: to,
        keeps_its_facing: parties[0].turned,
    };
    let columns = ruling.situation.columns();
    let readings = judge.survey(map, ruling.situation.scene(&columns, 0), survey, &spots);

    let count = |verdict| {
        readings
            .iter()
            .filter(|reading| reading.verdict == verdict)
            .count()
    };
    let [clear, cover, blocked] = [Verdict::Clear, Verdict::Cover, Verdict::Blocked].map(count);
    let [one, many] = if judge.goes_by_hexes() {
        ["hex", "hexes"]
    } else {
        ["spot", "spots"]
    };
    let text = format!(
        "Of {}, {clear} are clear, {cover} in cover and {blocked} blocked. {}. --json lists each.",
        counted(spots.len(), one, many),
        ruling.authority()
    );
    let mut rows = Vec::new();
    for (at, reading) in spots.iter().zip(&readings) {
        rows.push([
            unit.number(at.x),
            unit.number(at.y),
            unit.number(at.z),
            reading.visible,
        ]);
    }
    let verdicts: Vec<&str> = readings
        .iter()
        .map(|reading| reading.verdict.word())
        .collect();
    let json = json!({ "spots": rows, "verdicts": verdicts, "unit": unit.symbol(), "rules": rulebook.name(), "rule": judge.id() });
    let warnings = ruling.situation.warning(&parties[0]).into_iter().collect();
    Ok(Answer {
        warnings,
        ..Answer::new(json, text)
    })
}
