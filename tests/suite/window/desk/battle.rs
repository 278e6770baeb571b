//! Reading a battle, and answering its questions.

use bevy::prelude::Resource;
use sandtable::app::battle::game::{Battle, BattleLog};
use sandtable::app::battle::input::PlayerInput;
use sandtable::app::battle::playback::Playback;
use sandtable::app::battle::question::Prompt;
use sandtable::app::battle::secrets::{Audience, BattleView, HandOver};
use sandtable::app::frame::Screen;
use sandtable::app::user::ChangeSettings;
use sandtable::engine::{Command, Game, Input, Question, Report, View};

use super::Desk;

impl Desk {
    /// A resource of the battle that is on the screen.
    #[track_caller]
    fn of_battle<R: Resource>(&self) -> &R {
        assert_eq!(self.screen(), Screen::Battle);
        self.get()
    }

    pub fn game(&self) -> &dyn Game {
        self.of_battle::<Battle>().game()
    }

    pub fn view(&self) -> &View {
        self.of_battle::<BattleView>()
    }

    pub fn log(&self) -> &[Report] {
        self.of_battle::<BattleLog>()
    }

    /// As much of the log as is on show.
    pub fn told(&self) -> &[Report] {
        self.get::<Playback>().told(self.log())
    }

    pub fn is_acting_out(&self) -> bool {
        self.of_battle::<Playback>().is_acting_out()
    }

    pub fn hand_over(&self) -> Option<HandOver> {
        self.of_battle::<Audience>().hand_over()
    }

    pub fn prompt(&self) -> &Prompt {
        self.of_battle()
    }

    pub fn question(&self) -> &Question {
        self.prompt().question().expect("a question")
    }

    /// As a click on that answer's button would, with no wait.
    pub fn hurry(&mut self, command: Command) {
        self.app
            .world_mut()
            .write_message(PlayerInput::Answer(command));
        self.frame(0.05);
    }

    /// Chooses the setting under which a click only places the ghost of a move.
    pub fn confirm_every_move(&mut self) {
        let settings = self.settings().with(|it| it.one_click_moves = false);
        self.send(ChangeSettings(settings));
    }

    /// Gives the highlighted answer the way a player would: on the table wherever that is possible.
    pub fn answer_with_the_mouse(&mut self) {
        if self.hand_over().is_some() {
            let button = ["I am Blue", "I am Orange", "Play on"]
                .into_iter()
                .find(|button| self.shows(button));
            return self.click(button.unwrap());
        }
        let question = self.question().clone();
        let played = self.game().commands();
        let Some(choice) = question.choices.get(question.suggested) else {
            return self.click("Roll");
        };
        // An action that spends something is never highlighted at first, so the player picks it.
        if let Some(offer) = question.offer_of(question.suggested)
            && question.offer_of(question.highlighted()) != Some(offer)
        {
            self.press_button(&offer.name);
            if self.game().commands() > played {
                return;
            }
        }
        match (
            &question.input,
            &choice.command,
            choice.piece,
            question.offer_of(question.suggested),
        ) {
            (Input::Form(form), ..) => {
                // One token is picked by hand, and the rest are left as offered.
                let row = &form.rows[0];
                let (_, name, _) = &row.options[usize::from(row.suggested)];
                self.click(name);
                self.click("Done");
            }
            (
                Input::Terrain,
                &Command::Choose {
                    piece: None,
                    option,
                },
                ..,
            ) => self.click_terrain(option.into()),
            (Input::Place { .. }, Command::Place { at, .. }, ..) => self.click_table(*at),
            (_, Command::Move(route), ..) => {
                let end = route.last().unwrap().to;
                self.click_table(end);
                if self.prompt().aiming().is_planted {
                    self.click_table(end);
                }
            }
            (_, _, Some(piece), _) => self.click_piece(piece),
            (.., Some(offer)) if offer.choices.as_ref().is_ok_and(|ways| ways.len() == 1) => {
                self.press_button(&offer.name)
            }
            _ => self.click(&choice.label),
        }
        assert!(
            self.game().commands() > played,
            "the clicks did not answer: {}",
            question.prompt
        );
    }

    /// The piece of this number.
    pub fn click_terrain(&mut self, number: usize) {
        let terrain = &self.view().map.terrain;
        self.click_table(terrain.surface(terrain.footprints()[number - 1].heart));
    }
}
