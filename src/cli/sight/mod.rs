//! `sandtable sight`: line of sight and distance between two models, or from one to everywhere.

mod answers;

use std::path::PathBuf;
use std::sync::Arc;

use self::answers::{answer, compare, everywhere};
use super::args::{body, check_base, inputs, lengths, point};
use super::{Opening, Task};
use crate::content::{Library, Map, Problem, ensure_not_an_input, store};
use crate::dispute::{Party, Situation, picture};
use crate::engine::{Figure, Judge, Rulebook, SmokeView};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::sight::SightSettings;
use crate::geometry::{Base, BaseShape, Facing, Length, LengthUnit, Point};
use crate::import::{Budget, Fit, Mesh, Progress, Up, has_extension, reduce};
use crate::print::png;
use crate::rules::Rulebooks;
use crate::sight_rules::SightRule;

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
    /// A sight rule's id or file, in place of the rule of the map's game; `list sight-rules` shows them
    #[arg(long, value_name = "ID|FILE")]
    rule: Option<String>,
    /// Also give the verdicts of all six preset rules
    #[arg(long, conflicts_with = "everywhere")]
    compare: bool,
    /// The shooter's base, such as 32mm, none, or 60x35mm from back to front and side to side [default: 1in]
    #[arg(long, value_name = "BASE", allow_hyphen_values = true)]
    from_base: Option<String>,
    /// The shape of that base [default: round, or oval if it has two sizes]
    #[arg(long, value_name = "SHAPE", ignore_case = true)]
    from_shape: Option<ShapeFlag>,
    /// The shooter's height [default: 1.25in]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    from_height: Option<String>,
    /// The way that the shooter faces, in degrees anticlockwise from east [default: at the target]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    from_facing: Option<f64>,
    /// The target's base [default: 1in]
    #[arg(long, value_name = "BASE", allow_hyphen_values = true)]
    to_base: Option<String>,
    /// The shape of that base
    #[arg(long, value_name = "SHAPE", ignore_case = true)]
    to_shape: Option<ShapeFlag>,
    /// The target's height [default: 1.25in]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    to_height: Option<String>,
    /// The way that the target faces. Its mesh is turned so far from how its file has it [default: at the shooter]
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
    let rule = args
        .rule
        .as_deref()
        .map(|id| rulebooks.sight_rules.find(id));
    let mut situation = situation(args, map, rulebook, rule.transpose()?)?;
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
    let unit = situation.map.file.units;
    if let Some(step) = &args.everywhere {
        let mut answer = everywhere(&situation.rule(), rulebook, step, unit)?;
        answer.warnings.extend(mesh_warnings);
        return Ok(Task::print(answer));
    }
    let ruling = situation.rule();
    let mut answer = answer(&ruling, rulebook, unit);
    if args.compare {
        compare(&ruling.situation, &mut answer);
    }
    answer.warnings.extend(mesh_warnings);
    if let Some(path) = &args.picture {
        ensure_not_an_input(path, &inputs(library, [&args.map]))?;
        let svg = picture(&ruling.situation.clone().into(), &ruling, unit);
        let backup = if has_extension(path, &["svg"]) {
            store(path, svg)?
        } else if has_extension(path, &["png"]) {
            let picture = png(&svg)?;
            answer.warnings.extend(picture.missing.warning());
            store(path, picture.output)?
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum ShapeFlag {
    #[value(alias = "round")]
    Oval,
    #[value(alias = "rectangle", alias = "square")]
    Box,
}

/// The flags that describe one of the two models.
struct ModelFlags<'a> {
    /// `--from` or `--to`.
    flag: &'static str,
    base: Option<&'a str>,
    shape: Option<ShapeFlag>,
    height: Option<&'a str>,
    facing: Option<f64>,
}

impl ModelFlags<'_> {
    fn party(&self, name: &str, at: Point, unit: LengthUnit) -> Result<Party, Problem> {
        let flag = self.flag;
        let mut body = body(&format!("{flag}-"), self.base, self.height, unit)?;
        if let Some(shape) = self.shape {
            let [length, width] = [body.shape().length(), body.shape().width()];
            let shape = match shape {
                ShapeFlag::Oval => BaseShape::oval(length, width),
                ShapeFlag::Box => BaseShape::rectangle(length, width),
            };
            body.base = match body.base {
                Base::Present(_) => Base::Present(shape),
                Base::Absent(_) => Base::Absent(Some(shape)),
            };
        }
        let facing = Facing::try_from(self.facing.unwrap_or(0.0))
            .map_err(|cause| Problem::new(format!("{flag}-facing: {cause}")))?;
        Ok(Party {
            turned: self.facing.is_some(),
            sideways: self
                .base
                .is_some_and(|base| Base::is_typed_short_side_first(base, unit)),
            ..Party::new(name, Figure::Trooper, body.at(at).turned_to(facing))
        })
    }
}

fn parties(args: &Args, unit: LengthUnit) -> Result<[Party; 2], Problem> {
    let shooter = ModelFlags {
        flag: "--from",
        base: args.from_base.as_deref(),
        shape: args.from_shape,
        height: args.from_height.as_deref(),
        facing: args.from_facing,
    };
    let target = ModelFlags {
        flag: "--to",
        base: args.to_base.as_deref(),
        shape: args.to_shape,
        height: args.to_height.as_deref(),
        facing: args.to_facing,
    };
    let from = point("--from", &args.from, unit)?;
    let to = args.to.as_deref().map(|text| point("--to", text, unit));
    let mut parties = [
        shooter.party("Shooter", from, unit)?,
        target.party("Target", to.transpose()?.unwrap_or(from), unit)?,
    ];
    Party::face_each_other(&mut parties);
    Ok(parties)
}

fn situation(
    args: &Args,
    map: Arc<Map>,
    rulebook: &dyn Rulebook,
    rule: Option<SightRule>,
) -> Result<Situation, Problem> {
    let map_rules = rulebook.map_rules();
    let unit = map.file.units;
    let parties = parties(args, unit)?;
    if rule.is_none() {
        check_base("--from-base", parties[0].model().body, &map_rules)?;
        check_base("--to-base", parties[1].model().body, &map_rules)?;
    }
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
    Ok(Situation {
        smoke: smoke.collect::<Result<_, Problem>>()?,
        bystanders: Vec::new(),
        judge: rule.map_or_else(|| (map_rules.sight)(&map), Judge::new),
        map,
        parties,
        sight_settings: SightSettings::default(),
        overruled: [None; 2],
    })
}
