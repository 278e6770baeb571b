//! A sight rule in words: what it says, and which part of it decided.

use super::deciding::Clause;
use super::{Cover, FiringArc, Lines, Percent, Sees, SightRule, Vantage};
use crate::geometry::sight::Blocker;
use crate::geometry::{Terrain, decimals_apart};

impl SightRule {
    /// Says that the rule is only in another game's style, if it is.
    pub fn disclaimer(&self) -> Option<String> {
        (!self.style.is_empty()).then(|| format!("in the style of {}, not official", self.style))
    }

    /// Its name, with any disclaimer.
    pub fn title(&self) -> String {
        match self.disclaimer() {
            Some(disclaimer) => format!("{} ({disclaimer})", self.name),
            None => self.name.clone(),
        }
    }

    /// The whole rule, in a few sentences.
    pub fn summary(&self) -> String {
        let mut sentences = vec![match self.sees {
            Sees::Over(least) => format!("A target is seen if over {least} of it shows"),
            Sees::AnyPart => "A target is seen if any line reaches it".into(),
            Sees::Patch(side) => format!("A target is seen if a {} square shows", side.typed()),
        }];
        sentences.push(format!("Lines run {}", self.lines.in_words()));
        if self.arc != FiringArc::ALL_ROUND {
            sentences.push(format!("The shooter sees only its front {}", self.arc));
        }
        if !self.areas.is_empty() {
            let kinds = self.areas.join(" or ");
            sentences.push(format!(
                "Terrain of the type {kinds} is an area, which is seen into and out of but not through"
            ));
        }
        let tests: Vec<String> = self.cover.iter().map(|test| test.condition()).collect();
        if tests.is_empty() {
            sentences.push("There is no cover".into());
        } else {
            sentences.push(format!(
                "The target has cover if {}",
                tests.join(", or if ")
            ));
            if let Some(limit) = self.no_cover_within {
                sentences.push(format!("It has none within {}", limit.typed()));
            }
        }
        sentences.join(". ") + "."
    }

    /// A share as a percentage that never reads as the wrong side of one of the rule's limits.
    pub fn percent(&self, share: f64) -> String {
        let over = match self.sees {
            Sees::Over(limit) => Some(limit),
            _ => None,
        };
        let under = self.cover.iter().filter_map(|test| match *test {
            Cover::Under(limit) => Some(limit),
            _ => None,
        });
        let seen = share * 100.0;
        let apart = |least, limit: Percent| decimals_apart(seen, limit.into(), least);
        let decimals = under.chain(over).fold(0, apart);
        format!("{seen:.decimals$}%")
    }

    pub(super) fn clause_in_words(&self, clause: &Clause, terrain: &Terrain) -> String {
        match clause {
            Clause::OutOfArc => format!("it is outside the shooter's front {}", self.arc),
            Clause::TooLittleInArc => format!(
                "too little of it is within the shooter's front {}",
                self.arc
            ),
            Clause::TooLittleSeen(least) => format!("no more than {least} of it is seen"),
            Clause::NoLine(None) => format!("no line gets through {}", self.lines.in_words()),
            Clause::NoLine(Some(gap)) => {
                let subject = Subject::of(&gap.blockers, terrain);
                let stop = subject.doing("stops", "together stop");
                format!("{stop} every line {}", self.lines.in_words())
            }
            Clause::NoPatch => match self.sees {
                Sees::Patch(side) => format!("what shows of it is under {} square", side.typed()),
                _ => "too little of it shows".into(),
            },
            Clause::TooCloseForCover => {
                let limit = self.no_cover_within.unwrap_or_default().typed();
                format!("a target within {limit} has no cover")
            }
            Clause::Covered(test, blockers) => test.why_it_holds(&Subject::of(blockers, terrain)),
            Clause::Uncovered if self.cover.is_empty() => "this rule has no cover".into(),
            Clause::Uncovered => {
                let tests = self.cover.iter();
                let reasons: Vec<String> = tests.map(|test| test.why_it_fails()).collect();
                reasons.join(", and ")
            }
        }
    }
}

impl Lines {
    fn in_words(self) -> String {
        match self {
            Self::Eye(Percent::ALL) => "from the shooter's head".into(),
            Self::Eye(up) => format!("from {up} of the way up the shooter"),
            Self::Body => "from any part of the shooter".into(),
            Self::Plan(height) => format!("from base to base, {} up", height.typed()),
            Self::PlanAtHead => "from base to base, at the height of the higher head".into(),
        }
    }
}

impl Cover {
    fn condition(self) -> String {
        match self {
            Self::Under(most) => format!("under {most} of it is seen"),
            Self::Hidden => "no one point sees all of it".into(),
            Self::HiddenByNear(gap) => {
                format!("terrain within {} of it hides any part", gap.typed())
            }
            Self::InArea => "it is in an area".into(),
            Self::Behind { within, from } => {
                let points = match from {
                    Vantage::AnyPoint => "any",
                    Vantage::EveryPoint => "every",
                };
                format!(
                    "terrain within {} of it is in the way from {points} point of the shooter's base",
                    within.typed()
                )
            }
        }
    }

    fn why_it_holds(self, subject: &Subject) -> String {
        let hide = subject.doing("hides", "hide");
        let are = subject.doing("is", "are");
        match self {
            Self::Under(most) => format!("{hide} part of it, so under {most} is seen"),
            Self::Hidden => format!("{hide} part of it from every starting point"),
            Self::HiddenByNear(gap) => {
                format!("{are} within {} of it, hiding a part", gap.typed())
            }
            Self::InArea => format!("it is in {}, which is an area", subject.names),
            Self::Behind { within, .. } => {
                format!("{are} in the way, within {} of it", within.typed())
            }
        }
    }

    fn why_it_fails(self) -> String {
        match self {
            Self::Under(most) => format!("at least {most} of it is seen"),
            Self::Hidden => "one point sees all of it".into(),
            Self::HiddenByNear(gap) => {
                format!("nothing within {} of it hides a part", gap.typed())
            }
            Self::InArea => "it is not in an area".into(),
            Self::Behind { within, from } => {
                let from = match from {
                    Vantage::AnyPoint => "",
                    Vantage::EveryPoint => " from the shooter's best point",
                };
                format!(
                    "nothing within {} of it is in the way{from}",
                    within.typed()
                )
            }
        }
    }
}

/// Some obstacles as the subject of a clause.
struct Subject {
    names: String,
    is_plural: bool,
}

impl Subject {
    fn of(blockers: &[Blocker], terrain: &Terrain) -> Self {
        const MOST_NAMED: usize = 3;
        let mut names = Blocker::names(blockers, terrain);
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED - 1);
            names.push("other pieces".into());
        }
        let last = names.pop().unwrap_or_else(|| "terrain".into());
        Self {
            is_plural: !names.is_empty(),
            names: if names.is_empty() {
                last
            } else {
                format!("{} and {last}", names.join(", "))
            },
        }
    }

    fn doing(&self, singular: &str, plural: &str) -> String {
        let verb = if self.is_plural { plural } else { singular };
        format!("{} {verb}", self.names)
    }
}
