//! Playing with people at other PCs: hosting and joining, the lobby, and what the others are seen to
//! do. The network itself is in [`crate::net`].

mod chat;
mod company;
mod consent;
mod form;
mod lobby;
mod opening;
mod people;
mod ping;
mod playing;
mod presence;
mod seats;
mod squad;

pub use company::{Company, WholeNetwork};
pub use opening::OpenTable;
pub use presence::Others;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        company::plugin,
        opening::plugin,
        form::plugin,
        lobby::plugin,
        playing::plugin,
        consent::plugin,
        people::plugin,
        ping::plugin,
        presence::plugin,
    ));
}
