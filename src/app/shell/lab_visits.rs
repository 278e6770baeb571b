//! Going to the sight lab and back, and its files.

use super::{CameraMove, Lab, LabAct, Page, Screen, Shell, list_saves};
use crate::app::tools::Anchor;
use crate::content::{Problem, Source, unused_path, write_whole};
use crate::dispute::{Dispute, Ruling, Situation, picture};
use crate::print::png;
use crate::rules::sight_rule;

impl Shell {
    /// What each way's verdict does to a roll, in the words of the rules that are being played.
    pub fn effects_of_sight(&self, ruling: &Ruling) -> [String; 2] {
        let Some(session) = self.session() else {
            return ruling.effects();
        };
        let pieces = self
            .tools
            .sight
            .shown
            .map(|anchor| anchor.and_then(Anchor::piece));
        [0, 1].map(|way| {
            session.game().effect_of_sight(
                ruling.verdict(way),
                pieces[way].zip(pieces[1 - way]).map(Into::into),
            )
        })
    }

    pub(super) fn open_lab(&mut self, dispute: Dispute) {
        self.kept_dispute = dispute.clone();
        self.show_lab(dispute);
    }

    /// Shows the lab as it was left.
    pub(super) fn return_to_lab(&mut self) {
        if matches!(self.screen, Screen::Lab(_)) {
            self.dialog = None;
        } else {
            self.show_lab(self.last_dispute.clone());
        }
    }

    /// Whether the lab's dispute has been changed since it was opened or saved.
    pub(super) fn has_unsaved_dispute(&self) -> bool {
        let dispute = match &self.screen {
            Screen::Lab(lab) => &lab.dispute,
            _ => &self.last_dispute,
        };
        !dispute.asks_the_same_as(&self.kept_dispute)
    }

    fn show_lab(&mut self, dispute: Dispute) {
        self.last_dispute = dispute.clone();
        let battle = if let Screen::Battle(session) = self.show(Screen::Title) {
            Some(session)
        } else {
            None
        };
        let lab = Lab::new(dispute, list_saves(&self.home.disputes()), battle);
        self.show(Screen::Lab(Box::new(lab)));
        self.table.camera.push(CameraMove::Overview);
    }

    pub(super) fn act_in_lab(&mut self, act: LabAct) {
        let Screen::Lab(lab) = &mut self.screen else {
            return;
        };
        match act {
            LabAct::Click(pointer) => lab.click(pointer),
            LabAct::Drag(pointer) => lab.drag(pointer),
            LabAct::Save => {
                let dispute = lab.dispute.clone();
                if self.keep("ron", dispute.to_text().map(String::into_bytes)) {
                    self.kept_dispute = dispute;
                }
            }
            LabAct::Export => {
                let ruling = lab
                    .dispute
                    .situation(sight_rule)
                    .map(Situation::rule)
                    .map_err(Problem::new);
                let image = ruling.and_then(|ruling| {
                    png(&picture(&ruling, &ruling.effects(), self.settings.unit))
                });
                self.keep("png", image);
            }
            LabAct::Open(path) => {
                match Source::read(&path).and_then(|source| Dispute::load(&source)) {
                    Ok(dispute) => {
                        let stem = path.file_stem().unwrap_or_default();
                        self.kept_dispute = dispute.clone();
                        lab.dispute = dispute;
                        lab.name = stem.to_string_lossy().into();
                    }
                    Err(problem) => self.report(Err(problem)),
                }
            }
            LabAct::Leave => {
                self.last_dispute = lab.dispute.clone();
                match lab.battle.take() {
                    Some(session) => {
                        self.show(Screen::Battle(session));
                        self.table.camera.push(CameraMove::Overview);
                    }
                    None => self.go(Page::Title),
                }
            }
        }
    }

    /// Writes a file under the dispute's name, beside any that have it already. Returns whether it
    /// was written.
    fn keep(&mut self, extension: &str, contents: Result<Vec<u8>, Problem>) -> bool {
        let Screen::Lab(lab) = &mut self.screen else {
            return false;
        };
        let path = unused_path(&self.home.disputes(), &lab.name, extension);
        let written = contents.and_then(|contents| write_whole(&path, contents));
        lab.saved = list_saves(&self.home.disputes());
        let is_written = written.is_ok();
        match written {
            Ok(()) => self.saved_as(&path, None),
            Err(problem) => self.report(Err(problem)),
        }
        is_written
    }
}
