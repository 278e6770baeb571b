//! What a screen reader says by itself: the highlighted button, and whatever has just happened.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::{Live, Role};
use bevy_egui::egui::{self, Context, FullOutput, Id, Sense};

use crate::app::battle::game::Reported;
use crate::app::battle::question::Prompt;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::notices::Notice;
use crate::app::platform::ReaderIsListening;
use crate::app::theme::widgets;

/// The latest news, as the reader is to say it.
#[derive(Resource, Default)]
struct News {
    words: String,
    /// The question that has been read out.
    question: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<News>().add_systems(
        Panels,
        (adapt_the_tree, gather, announce)
            .chain()
            .run_if(resource_exists::<ReaderIsListening>)
            .in_set(UiSet::End),
    );
}

fn gather(
    mut notices: MessageReader<Notice>,
    mut events: MessageReader<Reported>,
    prompt: Option<Res<Prompt>>,
    mut news: ResMut<News>,
) {
    let mut lines: Vec<&str> = events.read().map(|it| it.report.text.as_str()).collect();
    lines.extend(notices.read().map(|notice| notice.text.as_str()));
    let question = prompt.as_ref().and_then(|prompt| prompt.asked());
    let question = question.map(|question| question.prompt.as_str());
    if question != news.question.as_deref() {
        lines.extend(question);
        news.question = question.map(String::from);
    }
    lines.retain(|line| !line.is_empty());
    if !lines.is_empty() {
        let words = lines.join("\n");
        // The same words again would be no change, and so would not be spoken.
        news.words = if words == news.words {
            words + "\n"
        } else {
            words
        };
    }
}

/// A reader speaks when the words of a live widget change. This one takes no room.
fn announce(ui: Res<RootUi>, news: Res<News>) {
    let id = Id::new("news");
    ui.interact(egui::Rect::ZERO, id, Sense::hover());
    ui.ctx().accesskit_node_builder(id, |node| {
        node.set_role(Role::Status);
        node.set_live(Live::Polite);
        node.set_label(news.words.as_str());
    });
}

/// egui keeps only the first plugin of each type.
fn adapt_the_tree(ui: Res<RootUi>) {
    ui.ctx().add_plugin(HighlightAsFocus);
    ui.ctx().add_plugin(WordsOnly);
}

/// Takes the icons out of what is read. They are letters of a private font, which mean nothing aloud.
/// A button that has only an icon is named by its description.
struct WordsOnly;

impl egui::Plugin for WordsOnly {
    fn debug_name(&self) -> &'static str {
        "words only"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let Some(tree) = &mut output.platform_output.accesskit_update else {
            return;
        };
        let is_icon = |letter| ('\u{E000}'..='\u{F8FF}').contains(&letter);
        let words = |text: &str| text.replace(is_icon, "").trim().to_owned();
        for (_, node) in &mut tree.nodes {
            match node.role() {
                Role::Window => node.set_label("Sandtable"),
                Role::Status => {}
                Role::Label => node.set_value(words(node.value().unwrap_or_default())),
                _ => match (node.label().map(words), node.description().map(words)) {
                    (Some(label), Some(description)) if label.is_empty() => {
                        node.set_label(description);
                        node.clear_description();
                    }
                    (Some(label), _) => node.set_label(label),
                    (None, _) => {}
                },
            }
        }
    }
}

/// Our buttons never take egui's focus, so that Enter always means the highlighted one. A reader
/// follows only the focus, and so is told that the highlight has it.
struct HighlightAsFocus;

impl egui::Plugin for HighlightAsFocus {
    fn debug_name(&self) -> &'static str {
        "highlight as focus"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let highlighted = widgets::take_highlighted(context).map(|id| id.accesskit_id());
        if let Some(tree) = &mut output.platform_output.accesskit_update
            && let Some(highlighted) = highlighted
            && context.memory(|memory| memory.focused().is_none())
            && tree.nodes.iter().any(|(node, _)| *node == highlighted)
        {
            tree.focus = highlighted;
        }
    }
}
