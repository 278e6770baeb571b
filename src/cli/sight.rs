//! `sandtable sight`: line of sight and distance between two models, or from one to everywhere.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::args::{body, check_base, inputs, lengths, point};
use super::{Answer, Opening, Task};
use crate::content::{Library, Map, Problem, ensure_not_an_input, store};
use crate::dispute::{Party, Ruling, Situation, picture};
use crate::engine::{Figure, Rulebook, SmokeView, counted};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::sight::{Direction, SightSettings, Verdict};
use crate::geometry::{Facing, Length, LengthUnit, Point};
use crate::import::{Budget, Fit, Mesh, Progress, Up, has_extension, reduce};
use crate::print::png;
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A map's name or file
    pub map: String,
    /// Where the centre of the shooter's base stands
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    from: String,
    /// Where the centre of the target's base stands
    #[arg(
        long,
        value_name = "X,Y,Z",
        allow_hyphen_values = true,
        required_unless_present = "everywhere"
    )]
    to: Option<String>,
    /// The shooter's base, such as 32mm, 60x35mm or none [default: 1in]
    #[arg(long, value_name = "BASE", allow_hyphen_values = true)]
    from_base: Option<String>,
    /// The shooter's height [default: 1.25in]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    from_height: Option<String>,
    /// The way that the shooter faces, in degrees anticlockwise from east [default: 0]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    from_facing: Option<f64>,
    /// The target's base [default: 1in]
    #[arg(long, value_name = "BASE", allow_hyphen_values = true)]
    to_base: Option<String>,
    /// The target's height [default: 1.25in]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    to_height: Option<String>,
    /// The way that the target faces. Its mesh is turned so far from how its file has it [default: 0]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    to_facing: Option<f64>,
    /// Judge this miniature in place of the target's cylinder, scaled to the target's height
    #[arg(long, value_name = "FILE")]
    to_mesh: Option<PathBuf>,
    /// The axis that points up in that file [default: a guess]
    #[arg(long, value_parser = ["y", "z"], ignore_case = true, requires = "to_mesh")]
    to_up: Option<String>,
    /// A smoke marker, in a game that has them; may be given several times
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    smoke: Vec<String>,
    /// Also draw the plan, the cross-section and the shooter's view, as SVG or PNG
    #[arg(long, value_name = "FILE.svg")]
    picture: Option<PathBuf>,
    /// Open it in the sight lab
    #[arg(long)]
    show: bool,
    /// Sight to every place on a grid of this step where the target could stand, on every floor
    #[arg(long, value_name = "STEP", allow_hyphen_values = true, conflicts_with_all = ["to", "picture", "show"])]
    everywhere: Option<String>,
}

pub fn run(args: &Args, library: &Library, rulebooks: &Rulebooks) -> Result<Task, Problem> {
    let map = rulebooks.map(&args.map)?;
    let rulebook = rulebooks.for_map(&map)?;
    let mut situation = situation(args, map, rulebook)?;
    let mut mesh_warnings = Vec::new();
    if let Some(path) = &args.to_mesh {
        if situation.judge.goes_by_hexes() {
            return Err(Problem::new(format!(
                "--to-mesh: in {} only the hexes count, and not a model's shape",
                rulebook.title()
            )));
        }
        let [_, target] = &mut situation.parties;
        let mesh = Mesh::read(path, &Progress::default())?;
        let body = miniature(&mesh, args.to_up.as_deref(), target.height);
        target.mesh = Some(body.map_err(|cause| Problem::in_file(path.display(), cause))?);
        mesh_warnings = mesh.warnings;
    }
    let ruling = situation.rule();
    let unit = ruling.situation.map.file.units;
    if let Some(step) = &args.everywhere {
        let mut answer = everywhere(&ruling, rulebook, step, unit)?;
        answer.warnings.extend(mesh_warnings);
        return Ok(Task::print(answer));
    }
    let effects = ruling.effects();
    let mut answer = answer(&ruling, rulebook, &effects, unit);
    answer.warnings.extend(mesh_warnings);
    if let Some(path) = &args.picture {
        ensure_not_an_input(path, &inputs(library, [&args.map]))?;
        let svg = picture(&ruling, &effects, unit);
        let backup = if has_extension(path, &["svg"]) {
            store(path, svg)?
        } else if has_extension(path, &["png"]) {
            store(path, png(&svg)?)?
        } else {
            return Err(Problem::in_file(
                path.display(),
                "a picture's name must end in .svg or .png",
            ));
        };
        answer.tell_of_backup(backup);
    }
    Ok(Task {
        answer: Some(answer),
        window: args
            .show
            .then(|| Opening::Lab(Box::new(ruling.situation.into()))),
    })
}

/// A mesh at a height, with the middle of its box over the origin.
fn miniature(mesh: &Mesh, up: Option<&str>, height: Length) -> Result<SharedMesh, String> {
    const BUDGET: Budget = Budget {
        error: 0.001,
        triangles: 50_000,
        texture_bytes: 300_000,
    };
    let meshes = std::slice::from_ref(mesh);
    let up = match up {
        Some(axis) if axis.eq_ignore_ascii_case("y") => Up::Y,
        Some(_) => Up::Z,
        None => Fit::guess(meshes).up,
    };
    let size = Fit { scale: 1.0, up }.size(meshes);
    if size.z * 20.0 < size.max_element() {
        return Err("it is too flat to stand for a model; try another --to-up".into());
    }
    let scale = height.as_inches() / size.z;
    let reduced = reduce(
        &mesh.upright(Fit { scale, up }),
        BUDGET,
        &Progress::default(),
    )?;
    SharedMesh::new(&reduced.painted, Vec::new())
}

fn facing(flag: &str, degrees: Option<f64>) -> Result<Facing, Problem> {
    Facing::try_from(degrees.unwrap_or(0.0))
        .map_err(|cause| Problem::new(format!("{flag}: {cause}")))
}

fn situation(args: &Args, map: Arc<Map>, rulebook: &dyn Rulebook) -> Result<Situation, Problem> {
    let map_rules = rulebook.map_rules();
    let unit = map.file.units;
    let shooter_body = body(
        "--from-",
        args.from_base.as_deref(),
        args.from_height.as_deref(),
        unit,
    )?;
    let from = shooter_body.at(point("--from", &args.from, unit)?);
    let from = from.turned_to(facing("--from-facing", args.from_facing)?);
    let target_at = match &args.to {
        Some(text) => point("--to", text, unit)?,
        None => from.at,
    };
    let target_body = body(
        "--to-",
        args.to_base.as_deref(),
        args.to_height.as_deref(),
        unit,
    )?;
    let to = target_body
        .at(target_at)
        .turned_to(facing("--to-facing", args.to_facing)?);
    check_base("--from-base", from.body, &map_rules)?;
    check_base("--to-base", to.body, &map_rules)?;
    let smoke = args.smoke.iter().map(|text| {
        let [x, y] = lengths("--smoke", "X,Y, such as 12,12", text, unit)?;
        let none = || {
            Problem::new(format!(
                "--smoke: {} is a map for {}, which has no smoke",
                map.file.name,
                rulebook.title()
            ))
        };
        Ok(SmokeView {
            at: Point::new(x, y, Length::ZERO),
            diameter: map_rules.smoke.ok_or_else(none)?,
        })
    });
    let parties = [("Shooter", from), ("Target", to)]
        .map(|(name, model)| Party::new(name, Figure::Trooper, model));
    Ok(Situation {
        smoke: smoke.collect::<Result<_, Problem>>()?,
        bystanders: Vec::new(),
        judge: (map_rules.sight)(&map),
        map,
        parties,
        sight_settings: SightSettings::default(),
        overruled: [None; 2],
    })
}

fn answer(
    ruling: &Ruling,
    rulebook: &dyn Rulebook,
    effects: &[String; 2],
    unit: LengthUnit,
) -> Answer {
    let way = |way: usize| {
        json!({
            "verdict": ruling.verdict(way).word(),
            "visible": ruling.visible(way),
            "blockers": ruling.blockers(way),
            "reasons": ruling.grounds[way].reasons,
        })
    };
    let mut json = way(0);
    json["rules"] = rulebook.name().into();
    json["distance"] = unit.number(ruling.distance).into();
    json["hexes"] = ruling.hexes().map(|[from, to]| from.distance(to)).into();
    json["unit"] = unit.symbol().into();
    json["reverse"] = way(1);
    json["close_call"] = ruling.close_call.map(Verdict::word).into();
    json["warnings"] = ruling.warnings.clone().into();

    let words = |way: usize| {
        let mut sentences = vec![format!(
            "{}: {}.",
            ruling.verdict(way).word(),
            ruling.share(way)
        )];
        let blockers = ruling.blockers(way);
        if !blockers.is_empty() {
            sentences.push(format!("Hidden by {}.", blockers.join(", ")));
        }
        sentences.extend(ruling.grounds[way].reasons.iter().cloned());
        sentences.push(format!("{}.", effects[way]));
        sentences.join(" ")
    };
    let text = format!(
        "{}\n{}. They are {}. {}\nThe other way is {}",
        words(0),
        ruling.authority(),
        ruling.apart(unit),
        ruling.margin(unit),
        words(1)
    );
    Answer {
        warnings: ruling.warnings.clone(),
        ..Answer::new(json, text)
    }
}

fn everywhere(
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
    let readings = judge.survey(map, ruling.scene(), from, Direction::Sees, to, &spots);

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
    let json = json!({ "spots": rows, "verdicts": verdicts, "unit": unit.symbol(), "rules": rulebook.name() });
    let warnings = ruling.situation.warning(&parties[0]).into_iter().collect();
    Ok(Answer {
        warnings,
        ..Answer::new(json, text)
    })
}
