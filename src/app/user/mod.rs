//! What comes from the user's folder: the settings, the keys, the rule sets and the saves.

mod keys;
mod recent;
mod rules;
mod saves;
mod settings;

pub use keys::Keys;
pub use recent::{FileUsed, UserFile, recall, remember};
pub use rules::LoadedRules;
pub use saves::{SaveListing, delete_save, list_saves, restore_save};
pub use settings::{ChangeSettings, UserSettings, unit_switch};

use bevy::prelude::*;

use crate::content::Home;
pub use crate::rules::autosave::{describe_battle, save_path};

/// The folder that holds the user's files.
#[derive(Resource, Deref)]
pub struct UserFolder(pub Home);

pub fn plugin(app: &mut App) {
    app.add_message::<FileUsed>()
        .add_plugins((settings::plugin, keys::plugin));
}
