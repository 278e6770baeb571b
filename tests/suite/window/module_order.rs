//! No module imports one that comes after it, so there is no circle of imports.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules of `src/`, as ARCHITECTURE.md lists them.
const CRATE_ORDER: [&str; 18] = [
    "geometry",
    "content",
    "render",
    "sight_rules",
    "engine",
    "miniature",
    "import",
    "editor",
    "generator",
    "print",
    "dispute",
    "library",
    "rules",
    "bot",
    "net",
    "cli",
    "app",
    "api",
];

/// The modules that a `mod.rs` declares, in the order in which it declares them.
fn declared_in(file: &str) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let names = text
        .lines()
        .filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    names.map(String::from).collect()
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| rust_files(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

fn module_of(file: &Path) -> Vec<String> {
    let path = file.strip_prefix("src").unwrap().with_extension("");
    let parts = path.iter().map(|part| part.to_string_lossy().into_owned());
    parts.filter(|part| part != "mod").collect()
}

/// The words and the signs of a file, without its comments and its unit tests.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
    for line in code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
    {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(rest.len());
            let length = if rest.starts_with("::") {
                2
            } else {
                word.max(first.len_utf8())
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Reads the path or the tree of paths that `tokens` begin with, and returns the tokens after it.
fn read_tree<'a>(
    mut tokens: &'a [&'a str],
    mut path: Vec<String>,
    paths: &mut Vec<Vec<String>>,
) -> &'a [&'a str] {
    while let [name, "::", rest @ ..] = tokens {
        match *name {
            "crate" => path.clear(),
            "super" => path.truncate(path.len().saturating_sub(1)),
            _ => path.push((*name).into()),
        }
        tokens = rest;
    }
    if tokens[0] != "{" {
        path.push(tokens[0].into());
        paths.push(path);
        return &tokens[1..];
    }
    while tokens[0] != "}" {
        tokens = &tokens[1..];
        if tokens[0] != "}" {
            tokens = read_tree(tokens, path.clone(), paths);
        }
    }
    &tokens[1..]
}

/// Everything in the crate that a module's text names by `crate::` or `super::`.
fn imports(module: &[String], text: &str) -> Vec<Vec<String>> {
    let tokens = tokens(text);
    let mut rest = &tokens[..];
    let mut paths = Vec::new();
    while !rest.is_empty() {
        rest = match rest {
            ["crate" | "super", "::", ..] => read_tree(rest, module.to_vec(), &mut paths),
            _ => &rest[1..],
        };
    }
    paths
}

/// Checks that no module directly under `parent` uses a later one. What `parent` itself defines or
/// exports counts as part of the last.
fn assert_order(parent: &[&str], order: &[impl AsRef<str>]) {
    let place = |path: &[String]| {
        let name = path
            .get(parent.len())
            .filter(|_| path[..parent.len()] == *parent)?;
        Some(order.iter().position(|module| module.as_ref() == name))
    };
    let mut faults = Vec::new();
    for file in rust_files(Path::new("src")) {
        let module = module_of(&file);
        let own = match place(&module) {
            Some(Some(own)) => own,
            Some(None) if module != ["lib"] && module != ["main"] => {
                panic!("{} has no place in the order", file.display())
            }
            _ => continue,
        };
        for path in imports(&module, &fs::read_to_string(&file).unwrap()) {
            if place(&path).is_some_and(|used| used.unwrap_or(order.len() - 1) > own) {
                faults.push(format!("{} uses {}", file.display(), path.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_module_of_the_crate_uses_only_those_before_it() {
    assert_order(&[], &CRATE_ORDER);
}

#[test]
fn each_folder_of_the_app_uses_only_those_before_it() {
    assert_order(&["app"], &declared_in("src/app/mod.rs"));
}

#[test]
fn each_folder_of_the_battle_uses_only_those_before_it() {
    assert_order(&["app", "battle"], &declared_in("src/app/battle/mod.rs"));
}

#[test]
fn only_go_to_changes_the_screen() {
    let changes_it = |file: &PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        text.contains("NextState<Screen>") || text.contains("set_state(")
    };
    let files = rust_files(Path::new("src/app")).into_iter();
    let changers: Vec<PathBuf> = files.filter(changes_it).collect();
    assert_eq!(changers, [Path::new("src/app/frame/screen.rs")]);
}

#[test]
fn imports_are_found_in_trees_and_through_super_but_not_in_comments() {
    let module = ["app", "table", "zones"].map(String::from);
    let text = "use crate::app::{a::{B, C}, d,};\n// crate::e\nfn f() { super::super::g::h(); }";
    let found: Vec<String> = imports(&module, text)
        .iter()
        .map(|path| path.join("::"))
        .collect();
    assert_eq!(found, ["app::a::B", "app::a::C", "app::d", "app::g::h"]);
}
