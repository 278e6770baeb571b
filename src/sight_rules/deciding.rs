//! Applies a sight rule to two models.

use super::{Cover, Lines, Percent, Sees, SightRule, Stage, Vantage};
use crate::content::Map;
use crate::geometry::sight::{
    Blocker, FieldOfView, LastGap, Passage, SHRINK, Scene, Sightline, Silhouette, Verdict,
};
use crate::geometry::{DVec3, Model};

/// `Behind` counts the terrain that is there this many inches above the target's foot.
const KNEE: f64 = 0.25;

/// A rule for level lines is out of its depth when the models' feet differ by more inches than this.
const SAME_FLOOR: f64 = 0.25;

/// One model looking at another.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub map: &'a Map,
    pub scene: Scene<'a>,
    pub from: Model,
    pub to: Model,
    /// The share of the target that the scene's own eye sees, from 0 to 1.
    pub visible: f64,
}

/// A verdict, and what it rests on.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub verdict: Verdict,
    /// The part of the rule that decided, to follow "because".
    pub clause: String,
    /// A line that counts as sight, unless the verdict is blocked.
    pub line: Option<Sightline>,
    /// What closes the last gap, if no line gets through.
    pub gap: Option<LastGap>,
    /// The point of the shooter to look from, if the rule has one of its own.
    pub eye: Option<DVec3>,
    pub warning: Option<String>,
}

/// The part of a rule that decides a verdict.
#[derive(Clone, Debug)]
pub(super) enum Clause {
    OutOfArc,
    TooLittleInArc,
    TooLittleSeen(Percent),
    NoLine(Option<LastGap>),
    NoPatch,
    TooCloseForCover,
    /// A test for cover holds, on account of these obstacles.
    Covered(Cover, Vec<Blocker>),
    Uncovered,
}

impl Clause {
    fn verdict(&self) -> Verdict {
        match self {
            Self::OutOfArc
            | Self::TooLittleInArc
            | Self::TooLittleSeen(_)
            | Self::NoLine(_)
            | Self::NoPatch => Verdict::Blocked,
            Self::Covered(..) => Verdict::Cover,
            Self::TooCloseForCover | Self::Uncovered => Verdict::Clear,
        }
    }
}

impl SightRule {
    pub fn verdict(&self, look: Look) -> Verdict {
        let stage = self.stage(look.map, look.scene.columns, [look.from, look.to]);
        let case = Case::new(self, &stage, look);
        if !case.sees(case.field) {
            Verdict::Blocked
        } else if !case.is_too_close() && case.cover().is_some() {
            Verdict::Cover
        } else {
            Verdict::Clear
        }
    }

    /// The verdict with its reasons, which takes longer than the verdict alone.
    pub fn prove(&self, look: Look) -> Proof {
        let stage = self.stage(look.map, look.scene.columns, [look.from, look.to]);
        let case = Case::new(self, &stage, look);
        let found = case.witness();
        let clause = match found {
            Some(_) => case.why_seen(),
            None => case.why_blocked(),
        };
        let line = found.map(|line| case.plainest(line, &clause));
        let eye = match self.lines {
            Lines::Eye(up) => Some(case.eye(up)),
            Lines::Body => line.map(|line| line.from),
            Lines::Plan(_) | Lines::PlanAtHead => None,
        };
        Proof {
            verdict: clause.verdict(),
            clause: self.clause_in_words(&clause, &look.map.terrain),
            line,
            eye,
            warning: case.warning(),
            gap: match clause {
                Clause::NoLine(gap) => gap,
                _ => None,
            },
        }
    }
}

/// A look, set up for one rule.
struct Case<'a> {
    rule: &'a SightRule,
    stage: &'a Stage,
    look: Look<'a>,
    scene: Scene<'a>,
    shooter: Silhouette,
    target: Silhouette,
    field: Option<FieldOfView>,
}

impl<'a> Case<'a> {
    fn new(rule: &'a SightRule, stage: &'a Stage, look: Look<'a>) -> Self {
        let scene = stage.scene(look.scene);
        let target = Silhouette::of(look.to, scene.terrain);
        let field = rule.arc.half_angle().map(|half_angle| FieldOfView {
            apex: look.from.at.plan(),
            ahead: look.from.facing.direction(),
            half_angle,
        });
        Self {
            rule,
            stage,
            look,
            scene,
            shooter: Silhouette::of(look.from, scene.terrain),
            target,
            field: field.filter(|field| !field.surely_holds(&target)),
        }
    }

    fn eye(&self, up: Percent) -> DVec3 {
        let Silhouette { foot, head, .. } = self.shooter;
        self.shooter
            .centre
            .extend(foot + (head - foot) * up.share())
    }

    /// The eye for the tests that measure a share. A valid rule that has one has `Lines::Eye`.
    fn measuring_eye(&self) -> DVec3 {
        match self.rule.lines {
            Lines::Eye(up) => self.eye(up),
            _ => self.eye(Percent::ALL),
        }
    }

    fn share(&self, field: Option<FieldOfView>) -> f64 {
        let eye = self.measuring_eye();
        let is_measured = eye == self.shooter.eye(self.scene.sight_settings);
        match field {
            Some(field) => self
                .scene
                .study_from(eye, self.look.to)
                .visible_within(field),
            None if is_measured && !self.stage.has_areas() => self.look.visible,
            None => self.scene.visible_from(eye, self.look.to),
        }
    }

    fn passage(&self, lines: Lines) -> Passage<'a> {
        let Self {
            scene,
            shooter,
            target,
            ..
        } = self;
        match lines {
            Lines::Eye(up) => Passage::from_eye(*scene, shooter, up.share(), target),
            Lines::Body => Passage::from_body(*scene, shooter, target),
            Lines::Plan(height) => {
                self.slice(shooter.foot.max(target.foot) + SHRINK + height.as_inches())
            }
            Lines::PlanAtHead => self.slice(shooter.head.max(target.head) - SHRINK),
        }
    }

    fn slice(&self, height: f64) -> Passage<'a> {
        Passage::level(self.scene, &self.shooter, &self.target, height)
    }

    fn sees(&self, field: Option<FieldOfView>) -> bool {
        match self.rule.sees {
            Sees::Over(least) => self.share(field) > least.share(),
            Sees::AnyPart | Sees::Patch(_) => {
                self.line(&self.passage(self.rule.lines), field).is_some()
            }
        }
    }

    /// A line of a passage that counts for `AnyPart` or `Patch`.
    fn line(&self, passage: &Passage, field: Option<FieldOfView>) -> Option<Sightline> {
        match self.rule.sees {
            Sees::Patch(side) => passage.patch(side.as_inches(), field),
            _ => passage.any_line(field),
        }
    }

    /// A line that counts for `sees`, exactly if that holds.
    fn witness(&self) -> Option<Sightline> {
        if !self.rule.goes_by_share() {
            return self.line(&self.passage(self.rule.lines), self.field);
        }
        let study = self
            .sees(self.field)
            .then(|| self.scene.study_from(self.measuring_eye(), self.look.to))?;
        study.sightline(self.field)
    }

    /// A line that may be easier to check than the one that was found. It starts at the head if one
    /// does, but at the point that sees the whole target if that is what denies cover.
    fn plainest(&self, found: Sightline, clause: &Clause) -> Sightline {
        if self.rule.lines != Lines::Body {
            return found;
        }
        let from_the_head = self.passage(Lines::Eye(Percent::ALL)).in_haste();
        let line = self.line(&from_the_head, self.field).unwrap_or(found);
        if matches!(clause, Clause::Uncovered) && self.rule.cover.contains(&Cover::Hidden) {
            let view = from_the_head.whole_view();
            if let Ok(from) = view.or_else(|_| self.passage(Lines::Body).whole_view()) {
                return Sightline { from, ..line };
            }
        }
        line
    }

    fn is_too_close(&self) -> bool {
        let limit = self.rule.no_cover_within;
        limit.is_some_and(|limit| self.look.from.distance(self.look.to) <= limit)
    }

    /// The first test for cover that holds, and the obstacles that make it hold.
    fn cover(&self) -> Option<(Cover, Vec<Blocker>)> {
        let mut tests = self.rule.cover.iter();
        tests.find_map(|&test| Some((test, self.shelter(test)?)))
    }

    fn shelter(&self, test: Cover) -> Option<Vec<Blocker>> {
        match test {
            Cover::Under(most) => (self.share(None) < most.share()).then(Vec::new),
            Cover::Hidden => self.passage(self.rule.lines).whole_view().err(),
            Cover::HiddenByNear(gap) => {
                let passage = self.passage(self.rule.lines);
                let near = passage.with_pieces_near(self.scene, &self.target, gap.as_inches());
                near.whole_view().err()
            }
            Cover::InArea => Some(vec![Blocker::Area(self.stage.target_area?)]),
            Cover::Behind { within, from } => {
                let slice = self.slice(self.target.foot + SHRINK + KNEE);
                let near = slice.with_parts_near(self.target.rim, within.as_inches());
                match from {
                    Vantage::AnyPoint => Some(vec![near.any_obstacle()?]),
                    Vantage::EveryPoint => near.whole_view().err(),
                }
            }
        }
    }

    fn why_seen(&self) -> Clause {
        match self.cover() {
            Some(_) if self.is_too_close() => Clause::TooCloseForCover,
            Some((test @ Cover::Under(_), _)) => {
                let study = self.scene.study_from(self.measuring_eye(), self.look.to);
                Clause::Covered(test, study.blockers)
            }
            Some((test, blockers)) => Clause::Covered(test, blockers),
            None => Clause::Uncovered,
        }
    }

    fn why_blocked(&self) -> Clause {
        let passage = self.passage(self.rule.lines).in_haste();
        if self.field.is_some() && self.sees(None) {
            return match passage.any_line(self.field) {
                Some(_) => Clause::TooLittleInArc,
                None => Clause::OutOfArc,
            };
        }
        let has_a_line = || passage.any_line(None).is_some();
        match self.rule.sees {
            Sees::Over(least) if self.share(None) > 0.0 || has_a_line() => {
                Clause::TooLittleSeen(least)
            }
            Sees::Patch(_) if has_a_line() => Clause::NoPatch,
            _ => Clause::NoLine(passage.last_gap(None)),
        }
    }

    fn warning(&self) -> Option<String> {
        let rise = (self.shooter.foot - self.target.foot).abs();
        if self.rule.lines.are_level() && rise > SAME_FLOOR {
            let words = "the models stand at different heights, and this rule looks only from \
                above, so it ignores any floor between them";
            return Some(words.into());
        }
        let goes_by_shares = self.rule.goes_by_share()
            && (self.rule.cover.iter()).all(|test| matches!(test, Cover::Under(_) | Cover::InArea));
        (self.scene.miniature.is_some() && !goes_by_shares)
            .then(|| "this rule draws its lines to a model's base and height, not its mesh".into())
    }
}
