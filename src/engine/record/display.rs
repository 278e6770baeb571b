//! What a match shows. The rule set only ever sees the state as the viewer knows it.

use super::{Match, TakeBack, plan};
use crate::engine::replay::Entry;
use crate::engine::{
    Actor, Aim, AimAt, Awaiting, Bot, Command, GameAdvice, GameDisplay, GamePlay, LooseDice,
    PieceId, Playable, Preview, Question, RefereeOptions, Refusal, Rehearsal, Report, Summary,
    View, Viewer,
};
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

impl<R: Playable> Match<R> {
    /// The reports on one command, in the words of the state that is `known` to both players.
    pub(super) fn reports_on(known: &R, entry: &Entry<R::Event>, unit: LengthUnit) -> Vec<Report> {
        let mut reports = Vec::new();
        if let Command::Referee(action) = &entry.command {
            let mut report = action.report(
                |piece| known.name_of(piece),
                |piece| known.referee_options(Some(piece)),
            );
            if R::ENFORCES_RULES {
                report.text.insert_str(0, "Ruling: ");
            }
            if R::ENFORCES_RULES || entry.events.is_empty() {
                reports.push(report);
            }
        }
        reports.extend(entry.events.iter().map(|event| known.report(event, unit)));
        reports
    }

    /// The motive of a command, or of one just before it that has shown nothing yet, such as an
    /// attack that is told with its dice.
    fn motive_behind(&self, index: usize) -> Option<&String> {
        let earlier = self.log[..index].iter().rev();
        let untold = earlier.take_while(|entry| entry.events.is_empty());
        let is_a_persons = |entry: &Entry<R::Event>| entry.by == Actor::Person;
        std::iter::once(&self.log[index])
            .chain(untold)
            .take_while(|entry| !is_a_persons(entry))
            .find_map(|entry| entry.why.as_ref())
    }
}

impl<R: Playable> GameDisplay for Match<R> {
    fn view(&self, viewer: Viewer, unit: LengthUnit) -> View {
        self.state.known_to(viewer).view(unit)
    }

    fn question(&self, unit: LengthUnit) -> Option<Question> {
        let deciding = matches!(self.awaiting(), Awaiting::Decision(_));
        let suggestion = self.advise(Bot::Quick).filter(|_| deciding);
        self.known().question(unit, suggestion)
    }

    fn preview(&self, command: &Command, unit: LengthUnit) -> Result<Preview, Refusal> {
        let known = self.known();
        Ok(known.preview(&plan(&known, command)?, unit))
    }

    fn rehearse(&self) -> Option<Box<dyn Rehearsal>> {
        self.known().rehearse()
    }

    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>> {
        self.known().aim(at)
    }

    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
        self.state
            .known_to(Viewer::Everyone)
            .effect_of_sight(verdict, between)
    }

    fn reports(&self, first: usize, unit: LengthUnit) -> Vec<Report> {
        let known = self.state.known_to(Viewer::Everyone);
        let take_backs_after = |commands: usize| {
            self.take_backs
                .iter()
                .filter(move |take_back| take_back.after == commands)
                .map(TakeBack::report)
        };

        let mut reports = Vec::new();
        if first == 0 {
            reports.extend(take_backs_after(0));
        }
        for (index, entry) in self.log.iter().enumerate().skip(first) {
            let mut told = Self::reports_on(&known, entry, unit);
            let is_a_line = |report: &&mut Report| !report.text.is_empty() && !report.heading;
            if let Some(line) = told.iter_mut().find(is_a_line) {
                line.why = self.motive_behind(index).cloned();
            }
            reports.extend(told);
            reports.extend(take_backs_after(index + 1));
        }
        reports
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        self.state.known_to(Viewer::Everyone).referee_options(piece)
    }

    fn loose_dice(&self) -> Option<LooseDice> {
        self.log
            .iter()
            .rev()
            .find_map(|entry| match &entry.command {
                Command::Referee(action) => action.loose_dice(),
                _ => None,
            })
    }

    fn summary(&self) -> Summary {
        self.state.known_to(Viewer::Everyone).summary(self.events())
    }
}
