//! The battle screen. Each folder is a plugin, and uses only those that are declared before it
//! here. The first seven are the core that every game needs, and the rest build on them.

pub mod game;

pub mod secrets;

pub mod playback;

pub mod input;

pub mod layout;

pub mod question;

pub mod hand_over;

pub mod menu;

pub mod undo;

pub mod mission;

pub mod header;

pub mod director;

pub mod threats;

pub mod states;

pub mod squads;

pub mod recap;

pub mod details;

pub mod order_of_play;

pub mod clock;

pub mod rings;

pub mod tool_links;

pub mod movement;

pub mod mines;

pub mod smoke;

pub mod turrets;

pub mod objective;

pub mod tokens;

pub mod orders;

pub mod dice;

pub mod referee;

pub mod sounds;

pub mod bots;

pub mod lesson;

pub mod replay;

pub mod victory;

pub mod autosave;
