//! The help dialog: the pages of `docs/`, and a search through all of them.

use std::sync::Arc;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Id, RichText, ScrollArea, TextEdit, TextFormat, Ui};

use super::manual::{self, Paragraph, Section};
use crate::app::shell::{Shell, Topic};
use crate::app::theme::widgets::{self, quiet, strong, title};
use crate::app::theme::{self, BODY, GAP};
use crate::content::Settings;

#[derive(Clone, Copy)]
struct Page {
    topic: Topic,
    name: &'static str,
    markdown: &'static str,
}

/// The pages that are not about one rule set.
const GENERAL_PAGES: [Page; 5] = [
    Page {
        topic: Topic::Playing,
        name: "Playing and keys",
        markdown: include_str!("../../../docs/playing.md"),
    },
    Page {
        topic: Topic::Sight,
        name: "Sight",
        markdown: include_str!("../../../docs/sight.md"),
    },
    Page {
        topic: Topic::Maps,
        name: "Maps",
        markdown: include_str!("../../../docs/maps.md"),
    },
    Page {
        topic: Topic::Cards,
        name: "Cards",
        markdown: include_str!("../../../docs/cards.md"),
    },
    Page {
        topic: Topic::Bots,
        name: "Bots",
        markdown: include_str!("../../../docs/bots.md"),
    },
];

pub fn show(ui: &mut Ui, topic: &mut Topic, query: &mut String, shell: &Shell, height: f32) {
    if *topic == Topic::Rules {
        *topic = rules_in_play(shell);
    }
    let rules_pages = shell.rulebooks.all().map(|rulebook| Page {
        topic: Topic::Book(rulebook.name()),
        name: rulebook.title(),
        markdown: rulebook.manual(),
    });
    let pages: Vec<Page> = rules_pages.chain(GENERAL_PAGES).collect();
    ui.horizontal(|ui| tabs_and_search(ui, &pages, topic, query));

    let words: Vec<String> = query
        .split_whitespace()
        .map(str::to_ascii_lowercase)
        .collect();
    ScrollArea::vertical()
        .id_salt((*topic, query.is_empty()))
        .auto_shrink(false)
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| {
            changed_keys(ui, &shell.settings);
            let mut found = false;
            for page in &pages {
                if page.topic == *topic || !words.is_empty() {
                    found |= page.show(ui, &words);
                }
            }
            if !found {
                ui.label("Nothing in the manual has all of those words.");
            }
        });
}

/// The page for the game on the table, or for the main rule set when there is no table.
fn rules_in_play(shell: &Shell) -> Topic {
    let rulebook = match shell.view() {
        Some(view) => shell.rulebooks.for_map(&view.map),
        None => Ok(shell.rulebooks.main()),
    };
    rulebook.map_or(Topic::Playing, |rulebook| Topic::Book(rulebook.name()))
}

fn tabs_and_search(ui: &mut Ui, pages: &[Page], topic: &mut Topic, query: &mut String) {
    // A search covers every page, so no tab is lit during one.
    let open = query.is_empty().then_some(*topic);
    let tabs = pages.iter().map(|page| (Some(page.topic), page.name));
    if let Some(Some(picked)) = widgets::one_of(ui, &open, tabs) {
        *topic = picked;
        query.clear();
    }

    let field = TextEdit::singleline(query)
        .hint_text("Type to search")
        .desired_width(f32::INFINITY);
    let field = ui.add(field);
    widgets::describe(&field, "Search the manual");
    field.request_focus();
}

/// Lists the keys that the player has changed, because the manual names the usual ones.
fn changed_keys(ui: &mut Ui, settings: &Settings) {
    let changed: Vec<_> = settings
        .keys
        .keys()
        .map(|&shortcut| settings.with_key(shortcut.words(), shortcut))
        .collect();
    if !changed.is_empty() {
        let list = changed.join(", ");
        ui.label(quiet(format!("You have changed these keys: {list}.")));
    }
}

impl Page {
    /// The parsed page. It is parsed when it is first shown, and then kept in egui's memory.
    fn sections(&self, ui: &Ui) -> Arc<Vec<Section>> {
        let id = Id::new(("manual", self.topic));
        let parse = || Arc::new(manual::parse(self.markdown));
        ui.data_mut(|data| data.get_temp_mut_or_insert_with(id, parse).clone())
    }

    /// Shows the paragraphs that have all the words, and returns whether there were any.
    fn show(&self, ui: &mut Ui, words: &[String]) -> bool {
        let sections = self.sections(ui);
        let mut found = false;
        for section in sections.iter() {
            let matching = section
                .paragraphs
                .iter()
                .filter(|paragraph| paragraph.has_all(words));
            for (index, paragraph) in matching.enumerate() {
                if index == 0 {
                    ui.add_space(GAP);
                    ui.label(self.heading(section, !words.is_empty()));
                }
                ui.label(lay_out(paragraph, words));
                found = true;
            }
        }
        found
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
