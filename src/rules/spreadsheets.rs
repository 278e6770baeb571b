//! Choosing the rule set that a spreadsheet is for. A spreadsheet does not say, so its headings
//! decide.

use std::cmp::Reverse;
use std::path::Path;

use super::Rulebooks;
use crate::content::Problem;
use crate::content::table::{Workbook, Worksheet};
use crate::engine::{Findings, Rulebook, Spreadsheet};

impl Rulebooks {
    /// Reads a spreadsheet as cards of the rule set whose columns its headings suit best. `likely`
    /// wins a tie.
    pub fn read_spreadsheet<'a>(
        &'a self,
        path: &Path,
        likely: &'a dyn Rulebook,
    ) -> Result<(&'a dyn Rulebook, Spreadsheet), Problem> {
        let workbook = self.open_workbook(path)?;
        let rulebook = self.for_workbook(&workbook, likely)?;
        Ok((rulebook, read_as(rulebook, &workbook)?))
    }

    /// Reads a spreadsheet as cards of this rule set, and no other.
    pub fn read_spreadsheet_for(
        &self,
        path: &Path,
        rulebook: &dyn Rulebook,
    ) -> Result<Spreadsheet, Problem> {
        let workbook = self.open_workbook(path)?;
        let suited = self.for_workbook(&workbook, rulebook)?;
        read_as(rulebook, &workbook).map_err(|problem| {
            if suited.name() == rulebook.name() {
                return problem;
            }
            let cause = format!(
                "these are {} cards, and not {} ones",
                suited.title(),
                rulebook.title()
            );
            Problem::in_file(&workbook.file, cause)
        })
    }

    pub fn check_spreadsheet(&self, path: &Path) -> Findings {
        match self.read_spreadsheet(path, self.main()) {
            Ok((_, sheet)) => Findings {
                errors: Vec::new(),
                warnings: sheet.warnings,
            },
            Err(problem) => Findings {
                errors: vec![problem],
                warnings: Vec::new(),
            },
        }
    }

    fn open_workbook(&self, path: &Path) -> Result<Workbook, Problem> {
        Workbook::read(path, |worksheet| {
            self.all()
                .filter_map(|rulebook| rulebook.roster().fit(worksheet))
                .max()
        })
    }

    fn for_workbook<'a>(
        &'a self,
        workbook: &Workbook,
        likely: &'a dyn Rulebook,
    ) -> Result<&'a dyn Rulebook, Problem> {
        let mut chosen: Option<(&dyn Rulebook, &Worksheet)> = None;
        for worksheet in workbook
            .worksheets
            .iter()
            .filter(|worksheet| !worksheet.hidden)
        {
            let favourite = chosen.map_or(likely, |(rulebook, _)| rulebook);
            let Some(rulebook) = self.for_worksheet(worksheet, favourite) else {
                continue;
            };
            let (first_rulebook, first_worksheet) = *chosen.get_or_insert((rulebook, worksheet));
            if first_rulebook.name() != rulebook.name() {
                let [first_name, name] = [first_worksheet, worksheet]
                    .map(|sheet| sheet.name.clone().unwrap_or_default());
                let cause = format!(
                    "worksheet `{first_name}` has the headings of {} cards, and `{name}` those of {} cards; \
                     hide one of them to import the other",
                    first_rulebook.title(),
                    rulebook.title()
                );
                return Err(Problem::in_file(&workbook.file, cause));
            }
        }
        Ok(chosen.map_or(likely, |(rulebook, _)| rulebook))
    }

    fn for_worksheet<'a>(
        &'a self,
        worksheet: &Worksheet,
        favourite: &'a dyn Rulebook,
    ) -> Option<&'a dyn Rulebook> {
        let rulebooks = [favourite].into_iter().chain(self.all());
        let fits =
            rulebooks.filter_map(|rulebook| Some((rulebook, rulebook.roster().fit(worksheet)?)));
        fits.min_by_key(|&(_, fit)| Reverse(fit))
            .map(|(rulebook, _)| rulebook)
    }
}

fn read_as(rulebook: &dyn Rulebook, workbook: &Workbook) -> Result<Spreadsheet, Problem> {
    rulebook
        .roster()
        .read_spreadsheet(workbook)
        .map_err(|problem| problem.prefaced(format!("read as {} cards", rulebook.title())))
}
