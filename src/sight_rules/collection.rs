//! The six presets, and the rules in the user's folder.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::SightRule;
use crate::content::{
    Backup, Home, Library, Problem, Source, name_key, store, unknown_name, unused_path,
};

/// What follows a preset's id to mean the preset, when a user's rule has taken that id.
const BUILT_IN: &str = " (built-in)";

pub fn presets() -> &'static [SightRule; 6] {
    static PRESETS: LazyLock<[SightRule; 6]> = LazyLock::new(|| {
        let texts = [
            include_str!("../../assets/sight-rules/share.ron"),
            include_str!("../../assets/sight-rules/head-to-any.ron"),
            include_str!("../../assets/sight-rules/any-to-any.ron"),
            include_str!("../../assets/sight-rules/silhouette.ron"),
            include_str!("../../assets/sight-rules/base-to-base.ron"),
            include_str!("../../assets/sight-rules/size-rank.ron"),
        ];
        texts.map(|text| SightRule::load(&Source::new("a preset", text)).expect("it is valid"))
    });
    &PRESETS
}

/// A rule in the user's folder.
#[derive(Clone, Debug)]
pub struct OwnRule {
    pub rule: SightRule,
    pub path: PathBuf,
}

/// The user's rules. With the presets, they are all that can be asked for by id.
#[derive(Clone, Debug, Default)]
pub struct SightRules {
    pub own: Vec<OwnRule>,
    /// The files that have a mistake, each with the id that it seems to give.
    broken: Vec<(Problem, Option<String>)>,
}

impl SightRules {
    pub fn open(home: &Home) -> Self {
        let folder = Library::of_folder(&home.sight_rules());
        let mut rules = Self::default();
        for problem in folder.problems {
            rules.broken.push((problem, None));
        }
        for source in folder.sources {
            match SightRule::load(&source) {
                Ok(rule) => rules
                    .own
                    .extend(source.path.map(|path| OwnRule { rule, path })),
                Err(problem) => rules.broken.push((problem, likely_id(&source.text))),
            }
        }
        rules
    }

    /// What is wrong with each file that was left out.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.broken.iter().map(|(problem, _)| problem)
    }

    /// What to type for a preset.
    pub fn id_of_preset(&self, preset: &SightRule) -> String {
        let suffix = self.own_with_id(&preset.id).next().map_or("", |_| BUILT_IN);
        format!("{}{suffix}", preset.id)
    }

    pub fn own_with_id(&self, id: &str) -> impl Iterator<Item = &OwnRule> {
        let key = name_key(id);
        self.own
            .iter()
            .filter(move |own| name_key(&own.rule.id) == key)
    }

    /// The rule in a file, or with an id. The user's own comes before a preset.
    pub fn find(&self, id: &str) -> Result<SightRule, Problem> {
        if Path::new(id).is_file() || id.to_lowercase().ends_with(".ron") {
            return SightRule::load(&Source::read(id.as_ref())?);
        }
        match self.own_with_id(id).collect::<Vec<_>>()[..] {
            [only] => return Ok(only.rule.clone()),
            [one, other, ..] => {
                return Err(Problem::new(format!(
                    "both {} and {} have the id `{id}`; change one, or give its file",
                    one.path.display(),
                    other.path.display()
                )));
            }
            [] => {}
        }
        // A preset must not stand in for a copy of it that was edited into a mistake.
        let key = name_key(id);
        let mut broken = self.broken.iter();
        if let Some((problem, _)) = broken.find(|(_, own)| own.as_ref() == Some(&key)) {
            return Err(problem.clone());
        }

        let is_asked_for = |preset: &&SightRule| {
            key == name_key(&preset.id) || key == name_key(&format!("{}{BUILT_IN}", preset.id))
        };
        let preset = presets().iter().find(is_asked_for);
        preset.cloned().ok_or_else(|| {
            let own = self.own.iter().map(|own| &own.rule);
            let ids: Vec<&str> = presets().iter().chain(own).map(|rule| &*rule.id).collect();
            Problem::new(unknown_name("sight rule", id, &ids))
        })
    }

    /// Writes a rule into the user's folder, in place of their rule with the same id.
    pub fn keep(
        &self,
        rule: &SightRule,
        home: &Home,
    ) -> Result<(PathBuf, Option<Backup>), Problem> {
        let path = match self.own_with_id(&rule.id).next() {
            Some(own) => own.path.clone(),
            None => unused_path(&home.sight_rules(), &rule.id, "ron"),
        };
        let backup = store(&path, rule.to_text()?)?;
        Ok((path, backup))
    }
}

/// The key of the id in a file that cannot be read as a rule.
fn likely_id(text: &str) -> Option<String> {
    let mut fields = text
        .split([',', '\n', '('])
        .filter_map(|field| field.split_once(':'));
    let (_, id) = fields.find(|(name, _)| name.trim().eq_ignore_ascii_case("id"))?;
    Some(name_key(
        id.trim_matches(|letter: char| !letter.is_alphanumeric()),
    ))
}
