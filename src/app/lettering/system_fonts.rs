//! Borrows a font from the system when a letter is shown that ours lack. A font for Chinese is tens
//! of megabytes, so none is loaded before it is needed.

use std::collections::{BTreeSet, HashSet};

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, Context, FontData, FullOutput};

use super::foreign_texts;
use crate::app::frame::{Awake, Panels, RootUi, UiSet};
use crate::app::jobs::Job;
use crate::app::notices::Notice;
use crate::engine::Tone;
use crate::print::{MissingLetters, SystemFont, fonts_for, has_letter};

/// The letters that egui has painted.
#[derive(Default)]
struct Letters {
    seen: HashSet<char>,
    /// Those that have not been looked up yet.
    new: BTreeSet<char>,
}

impl egui::Plugin for Letters {
    fn debug_name(&self) -> &'static str {
        "letters"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for clipped in &mut output.shapes {
            foreign_texts(&mut clipped.shape, &mut |text| {
                for letter in text.galley.text().chars() {
                    if !letter.is_ascii() && self.seen.insert(letter) {
                        self.new.insert(letter);
                    }
                }
            });
        }
    }
}

#[derive(Resource, Default)]
struct Search(Option<Job<(Vec<SystemFont>, MissingLetters)>>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Search>()
        .add_systems(Panels, (look_up, install).chain().in_set(UiSet::Begin));
}

fn look_up(ui: Res<RootUi>, mut search: ResMut<Search>) {
    if search.0.is_some() {
        return;
    }
    let mut letters = std::mem::take(&mut ui.ctx().plugin_or_default::<Letters>().lock().new);
    ui.ctx().fonts(|fonts| {
        for font in fonts.definitions().font_data.values() {
            letters.retain(|&letter| !has_letter(&font.font, font.index, letter));
        }
    });
    if !letters.is_empty() {
        search.0 = Some(Job::compute(|| fonts_for(letters)));
    }
}

fn install(
    ui: Res<RootUi>,
    mut search: ResMut<Search>,
    mut awake: ResMut<Awake>,
    mut notices: MessageWriter<Notice>,
) {
    if search.0.is_some() {
        awake.poll();
    }
    let (fonts, mut missing) = match search.0.take_if(|job| job.is_finished()).map(Job::wait) {
        None => return,
        Some(Ok(found)) => found,
        Some(Err(problem)) => {
            notices.write(Notice::failure(problem));
            return;
        }
    };
    for font in fonts {
        add_to_every_family(ui.ctx(), font);
    }
    // Joiners and the like are not meant to be seen.
    missing.0.retain(|letter| letter.is_alphanumeric());
    if let Some(warning) = missing.warning() {
        notices.write(Notice::lasting(Tone::Caution, warning));
    }
}

fn add_to_every_family(context: &Context, font: SystemFont) {
    let as_last_resort = |family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    };
    let families = context.fonts(|fonts| fonts.families());
    let families = families.into_iter().map(as_last_resort).collect();
    let data = FontData {
        index: font.index,
        ..FontData::from_owned(font.file)
    };
    context.add_font(FontInsert::new(&font.name, data, families));
}
