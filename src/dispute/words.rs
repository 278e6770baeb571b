//! A ruling in sentences.

use super::{Margin, Ruling, TAPE_ERROR};
use crate::engine::counted;
use crate::geometry::sight::{Silhouette, Verdict};
use crate::geometry::{DVec2, DVec3, Length, LengthUnit};

impl Ruling {
    /// What each way's verdict does to a shot, whoever the two models are. It is empty where the rule
    /// does not say.
    pub fn effects(&self) -> [String; 2] {
        [0, 1].map(|way| self.situation.judge.effect(self.verdict(way)).into())
    }

    /// Whose rule gave the verdict, such as "By Outpost's rule".
    pub fn authority(&self) -> String {
        let judge = &self.situation.judge;
        match (judge.rule(), judge.game()) {
            (Some(rule), _) => format!("By the rule {}", rule.title()),
            (None, Some(game)) => format!("By {game}'s rule"),
            (None, None) => "By the share that is seen".into(),
        }
    }

    /// The verdict one way with its reason, such as "Scout sees 38% of Brute: cover, because...".
    pub fn sentence(&self, way: usize) -> String {
        let verdict = format!("{}: {}", self.share(way), self.verdict(way).word());
        let reasons = &self.grounds[way].reasons;
        match self.proof(way) {
            Some(proof) => format!("{verdict}, because {}.", proof.clause),
            None if !reasons.is_empty() => format!("{verdict}. {}", reasons.join(" ")),
            None if self.situation.judge.goes_by_hexes() => format!("{verdict}."),
            None => format!("{verdict}, because {}.", self.clause_of_share(way)),
        }
    }

    /// The reason for a verdict that a game takes from the share alone.
    fn clause_of_share(&self, way: usize) -> String {
        let limits = self.situation.sight_settings;
        match self.verdict(way) {
            _ if self.situation.overruled[way].is_some() => "the referee has ruled so".into(),
            Verdict::Clear => format!("at least {}% of it is seen", limits.clear),
            Verdict::Cover => format!("under {}% of it is seen", limits.clear),
            Verdict::Blocked => format!("no more than {}% of it is seen", limits.blocked),
        }
    }

    /// What one model sees of the other, such as "Shooter sees 38% of Target".
    pub fn share(&self, way: usize) -> String {
        let from = &self.situation.parties[way].name;
        let to = within_a_sentence(&self.situation.parties[1 - way].name);
        let sees = if self.verdict(way) == Verdict::Blocked {
            "does not see"
        } else {
            "sees"
        };
        match (self.percent(way), self.hexes()) {
            (Some(percent), _) => format!("{from} sees {percent} of {to}"),
            (None, Some(hexes)) => {
                format!("{from} in {} {sees} {to} in {}", hexes[way], hexes[1 - way])
            }
            (None, None) => format!("{from} {sees} {to}"),
        }
    }

    /// The share that is seen, where the rule has one eye and the number helps to explain the verdict.
    pub fn percent(&self, way: usize) -> Option<String> {
        let judge = &self.situation.judge;
        let Some(rule) = judge.rule() else {
            let settings = self.situation.sight_settings;
            return (!judge.goes_by_hexes()).then(|| settings.percent(self.visible(way)));
        };
        let share = self.studies[way].visible;
        let is_blocked = self.verdict(way) == Verdict::Blocked;
        match rule.percent(share) {
            _ if !rule.lines.start_at_an_eye() => None,
            _ if is_blocked && !(0.0 < share && rule.goes_by_share()) => None,
            percent if percent == "0%" => Some("a sliver".into()),
            percent => Some(percent),
        }
    }

    /// The distance in words, such as `7.2" apart (6" level, 4" height)`.
    pub fn apart(&self, unit: LengthUnit) -> String {
        if let Some([from, to]) = self.hexes() {
            return format!("{} apart", counted(from.distance(to), "hex", "hexes"));
        }
        let [from, to] = self.models();
        format!(
            "{} apart{}",
            unit.show_measured(self.distance),
            from.parts_in_words(to, unit)
        )
    }

    /// How to check the verdict from the shooter to the target on the real table.
    pub fn evidence(&self, unit: LengthUnit) -> Option<String> {
        let (line, opening) = match (self.witness(0), self.last_gap()) {
            (Some(line), _) => (line, "A laser gets through".to_owned()),
            (None, Some(gap)) => {
                let closer = gap.blockers.last()?.name(self.scene().terrain);
                (
                    gap.line,
                    format!("The last gap is closed by {closer}, on the line"),
                )
            }
            (None, None) => return None,
        };
        let [shooter, target] = &self.situation.parties;
        let [aimed_at, looking] = self.studies.each_ref().map(|study| study.target);
        let ahead = (aimed_at.centre - looking.centre).normalize_or(DVec2::Y);
        let place = |at: DVec3, body: Silhouette| {
            let show = |inches: f64| unit.show_to(Length::from_inches(inches.abs()), 2);
            let left = ahead.perp_dot(at.truncate() - body.centre);
            let aside = match left {
                0.005.. => format!("{} left of its middle", show(left)),
                ..-0.005 => format!("{} right of its middle", show(left)),
                _ => "at its middle".into(),
            };
            if self.is_from_above() {
                aside
            } else {
                format!("{} up, {aside}", show(at.z - body.foot))
            }
        };
        Some(format!(
            "{opening} from {} ({}) to {} ({}).",
            within_a_sentence(&shooter.name),
            place(line.from, looking),
            within_a_sentence(&target.name),
            place(line.to, aimed_at)
        ))
    }

    /// How far a model would have to move to change the verdict.
    pub fn margin_in_words(&self, margin: Option<Margin>, unit: LengthUnit) -> String {
        if self.situation.judge.goes_by_hexes() {
            return "Only the hexes count, and not the models' sizes or where in them they stand."
                .into();
        }
        let Some(margin) = margin else {
            return format!(
                "No place within {} of either model was found that changes it.",
                unit.show(Margin::FURTHEST)
            );
        };
        let models = self.models();
        let mover = models[margin.party];
        let other = within_a_sentence(&self.situation.parties[1 - margin.party].name);
        let towards = models[1 - margin.party].at.plan() - mover.at.plan();
        let angle = towards
            .angle_to(margin.to.plan() - mover.at.plan())
            .to_degrees();
        let side = if angle > 0.0 { "left" } else { "right" };
        let direction = match angle.abs() {
            ..22.5 => format!("nearer to {other}"),
            ..67.5 => format!("further forwards and to its {side}"),
            ..112.5 => format!("to its {side}"),
            ..157.5 => format!("further back and to its {side}"),
            _ => format!("further from {other}"),
        };
        let opening = if margin.distance <= TAPE_ERROR {
            "A close call: it"
        } else {
            "It"
        };
        format!(
            "{opening} would be {} if {} stood {} {direction}.",
            margin.verdict.word(),
            within_a_sentence(&self.situation.parties[margin.party].name),
            unit.show_to(margin.distance.max(Length::from_inches(0.01)), 2)
        )
    }
}

/// A name after the start of a sentence. One that stands for any model loses its capital.
fn within_a_sentence(name: &str) -> String {
    match name.strip_prefix("A model") {
        Some(rest) => format!("a model{rest}"),
        None => name.into(),
    }
}
