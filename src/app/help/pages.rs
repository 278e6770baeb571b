//! The pages of the manual, and the lines of them that match a search.

use std::sync::OnceLock;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{RichText, TextFormat, WidgetText};

use super::Topic;
use super::manual::{self, Paragraph, Section};
use crate::app::theme::widgets::{strong, title};
use crate::app::theme::{self, BODY};
use crate::rules::Rulebooks;

/// The pages that are not about one rule set: the topic, the name and the Markdown of each.
const GENERAL_PAGES: [(Topic, &str, &str); 8] = [
    (
        Topic::Playing,
        "Playing and keys",
        include_str!("../../../docs/playing.md"),
    ),
    (
        Topic::Sight,
        "Sight",
        include_str!("../../../docs/sight.md"),
    ),
    (
        Topic::SightRules,
        "Sight rules",
        include_str!("../../../docs/sight-rules.md"),
    ),
    (Topic::Maps, "Maps", include_str!("../../../docs/maps.md")),
    (
        Topic::Missions,
        "Missions",
        include_str!("../../../docs/missions.md"),
    ),
    (
        Topic::Cards,
        "Cards",
        include_str!("../../../docs/cards.md"),
    ),
    (Topic::Bots, "Bots", include_str!("../../../docs/bots.md")),
    (
        Topic::PlayingApart,
        "Playing apart",
        include_str!("../../../docs/playing-apart.md"),
    ),
];

pub struct Page {
    pub topic: Topic,
    pub name: &'static str,
    markdown: &'static str,
    /// The page is parsed when it is first read.
    sections: OnceLock<Vec<Section>>,
}

/// A heading or a paragraph, ready to be shown.
pub struct HelpLine {
    pub text: WidgetText,
    pub is_heading: bool,
}

impl Page {
    pub fn all(rulebooks: &Rulebooks) -> Vec<Self> {
        rulebooks
            .all()
            .map(|rulebook| {
                (
                    Topic::RuleSet(rulebook.name()),
                    rulebook.title(),
                    rulebook.manual(),
                )
            })
            .chain(GENERAL_PAGES)
            .map(|(topic, name, markdown)| Self {
                topic,
                name,
                markdown,
                sections: OnceLock::new(),
            })
            .collect()
    }

    /// The paragraphs that have all the words, under their headings.
    pub fn lines(&self, words: &[String]) -> Vec<HelpLine> {
        let mut lines = Vec::new();
        for section in self.sections.get_or_init(|| manual::parse(self.markdown)) {
            let matching = section
                .paragraphs
                .iter()
                .filter(|paragraph| paragraph.has_all(words));
            for (index, paragraph) in matching.enumerate() {
                if index == 0 {
                    let heading = self.heading(section, !words.is_empty());
                    lines.push(HelpLine {
                        text: heading.into(),
                        is_heading: true,
                    });
                }
                lines.push(HelpLine {
                    text: lay_out(paragraph, words).into(),
                    is_heading: false,
                });
            }
        }
        lines
    }

    fn heading(&self, section: &Section, is_searching: bool) -> RichText {
        if is_searching {
            strong(format!("{}: {}", self.name, section.heading)).color(theme::ACCENT)
        } else if section.is_title {
            title(&section.heading)
        } else {
            strong(&section.heading).color(theme::ACCENT)
        }
    }
}

/// Lays out a paragraph, and highlights the words that were searched for.
fn lay_out(paragraph: &Paragraph, wanted: &[String]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for span in &paragraph.spans {
        let font = if span.is_bold {
            theme::bold(BODY)
        } else {
            theme::regular(BODY)
        };
        if wanted.is_empty() {
            job.append(&span.text, 0.0, TextFormat::simple(font, theme::TEXT));
            continue;
        }
        for word in span.text.split_inclusive(' ') {
            let lower_case = word.to_ascii_lowercase();
            let is_match = wanted.iter().any(|part| lower_case.contains(part));
            let colour = if is_match { theme::COVER } else { theme::TEXT };
            job.append(word, 0.0, TextFormat::simple(font.clone(), colour));
        }
    }
    job
}
