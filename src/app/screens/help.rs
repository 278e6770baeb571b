//! The manual, which is the text of `docs/`, and a search through all of it.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{ScrollArea, TextEdit, TextFormat, Ui};

use crate::app::shell::{Shell, Topic};
use crate::app::theme::widgets::{self, quiet, strong, title};
use crate::app::theme::{self, BODY, GAP};
use crate::content::Shortcut;

pub fn show(ui: &mut Ui, (topic, query): (&mut Topic, &mut String), shell: &Shell, height: f32) {
    if *topic == Topic::Rules {
        let rulebook = shell.view().map_or(Ok(shell.rulebooks.main()), |view| {
            shell.rulebooks.for_map(&view.map)
        });
        *topic = rulebook.map_or(Topic::Playing, |rulebook| Topic::Book(rulebook.name()));
    }
    let others = [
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
        (Topic::Maps, "Maps", include_str!("../../../docs/maps.md")),
        (
            Topic::Cards,
            "Cards",
            include_str!("../../../docs/cards.md"),
        ),
        (Topic::Bots, "Bots", include_str!("../../../docs/bots.md")),
    ];
    let pages: Vec<_> = shell
        .rulebooks
        .all()
        .map(|rulebook| {
            (
                Topic::Book(rulebook.name()),
                rulebook.title(),
                rulebook.manual(),
            )
        })
        .chain(others)
        .collect();
    ui.horizontal(|ui| {
        let open = Some(*topic).filter(|_| query.is_empty());
        if let Some(Some(picked)) =
            widgets::one_of(ui, &open, pages.iter().map(|page| (Some(page.0), page.1)))
        {
            *topic = picked;
            *query = String::new();
        }
        let field = ui.add(
            TextEdit::singleline(query)
                .hint_text("Type to search")
                .desired_width(f32::INFINITY),
        );
        widgets::describe(&field, "Search the manual");
        field.request_focus();
    });
    let area = ScrollArea::vertical()
        .id_salt((*topic, query.is_empty()))
        .auto_shrink(false);
    area.min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| {
            let words: Vec<String> = query
                .split_whitespace()
                .map(str::to_ascii_lowercase)
                .collect();
            let changed = shell
                .settings
                .keys
                .keys()
                .map(|&it: &Shortcut| shell.settings.with_key(it.words(), it));
            if let changed @ [_, ..] = &changed.collect::<Vec<_>>()[..] {
                ui.label(quiet(format!(
                    "You have changed these keys: {}.",
                    changed.join(", ")
                )));
            }
            let found: usize = pages
                .iter()
                .filter(|it| it.0 == *topic || !words.is_empty())
                .map(|it| page(ui, it.1, it.2, &words))
                .sum();
            if found == 0 {
                ui.label("Nothing in the manual has all of those words.");
            }
        });
}

/// Shows the blocks that hold all the words, in themselves or in their heading, and counts them.
fn page(ui: &mut Ui, name: &str, text: &str, words: &[String]) -> usize {
    let mut heading = String::new();
    let mut headed = false;
    let mut shown = 0;
    for block in blocks(text) {
        if block.starts_with('#') {
            heading = block;
            headed = false;
            continue;
        }
        let searched = format!("{heading} {block}").to_ascii_lowercase();
        if !words.iter().all(|word| searched.contains(word)) {
            continue;
        }
        if !std::mem::replace(&mut headed, true) {
            ui.add_space(GAP);
            ui.label(match heading.trim_start_matches(['#', ' ']) {
                own if !words.is_empty() => strong(format!("{name}: {own}")).color(theme::ACCENT),
                own if heading.starts_with("# ") => title(own),
                own => strong(own).color(theme::ACCENT),
            });
        }
        ui.label(paragraph(&block, words));
        shown += 1;
    }
    shown
}

/// Headings, paragraphs, bullets and the rows of tables, each as one line. Listings and pictures are left out.
fn blocks(text: &str) -> Vec<String> {
    let mut blocks: Vec<String> = Vec::new();
    let mut open = false;
    let mut listing = false;
    for line in text.lines().map(str::trim) {
        listing ^= line.starts_with("```");
        let skipped =
            listing || line.is_empty() || line.starts_with("```") || line.starts_with("![");
        let numbered = line
            .split_once(". ")
            .is_some_and(|(number, _)| number.parse::<u8>().is_ok());
        match (blocks.last_mut(), line.strip_prefix("| ")) {
            _ if skipped => {}
            // The row above this line is the table's headings.
            _ if line.starts_with("|-") => drop(blocks.pop()),
            (_, Some(row)) => blocks.push(format!(
                "**{}",
                row.trim_end_matches('|').replacen(" | ", ":**  ", 1)
            )),
            (Some(block), _) if open && !numbered && !line.starts_with(['#', '-']) => {
                *block += &format!(" {line}")
            }
            _ => blocks.push(
                line.strip_prefix("- ")
                    .map_or(line.into(), |item| format!("•  {item}")),
            ),
        }
        open = !skipped && !line.starts_with('#');
    }
    blocks.iter().map(|block| without_links(block)).collect()
}

fn without_links(text: &str) -> String {
    let mut parts = text.split("](");
    let first = parts.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(parts.map(|part| part.split_once(')').map_or(part, |it| it.1)))
        .collect::<String>()
        .replace(['[', '`'], "")
}

/// With its bold, and the words that were searched for lit.
fn paragraph(block: &str, words: &[String]) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in block.split("**").enumerate() {
        let font = if index % 2 == 1 {
            theme::bold(BODY)
        } else {
            theme::regular(BODY)
        };
        for word in if words.is_empty() {
            vec![part]
        } else {
            part.split_inclusive(' ').collect()
        } {
            let lit = words
                .iter()
                .any(|wanted| word.to_ascii_lowercase().contains(wanted));
            job.append(
                word,
                0.0,
                TextFormat::simple(font.clone(), if lit { theme::COVER } else { theme::TEXT }),
            );
        }
    }
    job
}
