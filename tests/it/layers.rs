//! The rules of docs/architecture.md about what may import what.

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// A module may import those in later rows.
const LAYERS: [&[&str]; 11] = [
    &["cli"],
    &["demo"],
    &["server", "bridge"],
    &["testing"],
    &["runtime"],
    &["store", "llm", "mcp", "a2a", "actions", "embedding", "load"],
    &["net", "wire"],
    &["engine"],
    &["understanding"],
    &["conversation"],
    &["project"],
];
const PURE: usize = 4;

/// Each match of the pattern's first group in a module, with its file.
fn found_in(module: &str, pattern: &str) -> Vec<(String, String)> {
    let (pattern, mut found) = (Regex::new(pattern).unwrap(), Vec::new());
    for entry in WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module)) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            let matches =
                pattern.captures_iter(&source).map(|it| (it[1].to_owned(), path.display().to_string()));
            found.extend(matches);
        }
    }
    found
}

#[test]
fn imports_point_only_downwards() {
    // The top row may import anything.
    for (row, modules) in LAYERS.iter().enumerate().skip(1) {
        for module in *modules {
            let allowed = [&[*module][..], &LAYERS[row + 1..].concat()].concat();
            let mut imports = found_in(module, r"\bcrate::(\w+|\{)");
            imports.retain(|(name, _)| !allowed.contains(&name.as_str()));
            assert_eq!(imports, []);
        }
    }
    assert!(found_in("engine", r"\bcrate::(\w+)").iter().any(|(name, _)| name == "project"));
}

#[test]
fn the_core_has_no_io_no_clock_and_no_chance() {
    let impure = r"\b(async fn|async move|tokio::|reqwest::|std::(fs|io|net|env|process)|(Instant|SystemTime|Timestamp|ZonedDateTime)::now|new_v4|fastrand::[a-z]|Rng::new)";
    for module in LAYERS[LAYERS.len() - PURE..].concat() {
        assert_eq!(found_in(module, impure), []);
    }
    assert_ne!(found_in("runtime", impure), []);
}
