//! The rules of docs/architecture.md about what may import what.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use walkdir::WalkDir;

/// A module may import those in earlier rows.
const LAYERS: [&[&str]; 14] = [
    &["values"],
    &["project"],
    &["conversation"],
    &["understanding"],
    &["engine"],
    &["net", "wire"],
    &["load", "clients", "store"],
    &["runtime"],
    &["simulation"],
    &["channels"],
    &["server", "bridge"],
    &["demo"],
    &["app"],
    &["cli", "fuzz"],
];
const PURE: usize = 5;

/// A path from the crate's root, such as `engine::turn`.
type Path = Vec<String>;

/// The code of each module that is not a test, without its comments.
static MODULES: LazyLock<BTreeMap<Path, String>> = LazyLock::new(|| {
    let files = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    let modules = files.filter_map(|file| {
        let name = file.to_str()?.strip_prefix("src/")?.strip_suffix(".rs")?.trim_end_matches("/mod");
        let path: Path = name.split('/').map(str::to_owned).collect();
        let source = std::fs::read_to_string(&file).unwrap();
        // Within a file's own tests, `super` is that file and not its parent.
        let lines = source.lines().take_while(|line| *line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        let is_checked = !["lib", "main"].contains(&name) && !path.iter().any(|part| part == "tests");
        is_checked.then(|| (path, code.collect::<Vec<_>>().join("\n")))
    });
    modules.collect()
});

static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*(pub\S* )?use ([^;]+);").unwrap());

/// Each match of the pattern's first group within a module, with its file.
fn found_in(module: &str, pattern: &str) -> Vec<(String, String)> {
    let pattern = Regex::new(pattern).unwrap();
    let files = MODULES.iter().filter(|(path, _)| module.is_empty() || path[0] == module);
    files
        .flat_map(|(path, code)| pattern.captures_iter(code).map(|it| (it[1].to_owned(), path.join("/"))))
        .collect()
}

/// The paths in a `use` tree: `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(tree: &str) -> Vec<Path> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bas \w+|\w+|[{},]").unwrap());
    let (mut paths, mut path, mut open) = (Vec::new(), Path::new(), vec![0]);
    for token in TOKEN.find_iter(tree).map(|token| token.as_str()).chain([","]) {
        match token {
            "{" => open.push(path.len()),
            "," | "}" => {
                let shared = *open.last().unwrap();
                paths.extend((path.len() > shared).then(|| path.clone()));
                if token == "}" {
                    open.pop();
                }
                path.truncate(*open.last().unwrap());
            }
            alias if alias.starts_with("as ") => {}
            name => path.push(name.to_owned()),
        }
    }
    paths
}

/// The module that defines what `path` names in `from`, through any re-exports. `None` for another crate.
fn definer(from: &Path, path: &[String]) -> Option<Path> {
    let mut module = from.clone();
    for (index, part) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(part)].concat();
        match part.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if MODULES.contains_key(&child) => module = child,
            _ if index == 0 => return None,
            _ => {
                let mut uses = USE.captures_iter(MODULES.get(&module)?).flat_map(|it| paths_in(&it[2]));
                // A module within a file may import from that very file.
                return match uses.find(|used| used.last() == Some(part) && used != path) {
                    Some(used) => definer(&module, &used),
                    None => Some(module),
                };
            }
        }
    }
    Some(module)
}

/// The modules whose definitions each module uses. A re-export is not a use.
static IMPORTS: LazyLock<BTreeMap<Path, BTreeSet<Path>>> = LazyLock::new(|| {
    let inline = Regex::new(r"\b[a-z_0-9]+(::\w+)+").unwrap();
    let imports = MODULES.iter().map(|(module, code)| {
        let uses = USE.captures_iter(code).filter(|it| it.get(1).is_none()).flat_map(|it| paths_in(&it[2]));
        let rest = USE.replace_all(code, "");
        let paths = uses.chain(inline.find_iter(&rest).flat_map(|path| paths_in(path.as_str())));
        (module.clone(), paths.filter_map(|path| definer(module, &path)).filter(|it| it != module).collect())
    });
    imports.collect()
});

fn imports_where(is_wrong: impl Fn(&Path, &Path) -> bool) -> Vec<String> {
    let pairs = IMPORTS.iter().flat_map(|(from, imported)| imported.iter().map(move |to| (from, to)));
    let wrong = pairs.filter(|(from, to)| is_wrong(from, to));
    wrong.map(|(from, to)| format!("{} imports {}", from.join("/"), to.join("/"))).collect()
}

#[track_caller]
fn assert_none(found: &[impl std::fmt::Debug]) {
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    let layer =
        |path: &Path| LAYERS.iter().position(|row| row.contains(&&*path[0])).expect("a listed module");
    assert_none(&imports_where(|from, to| from[0] != to[0] && layer(to) >= layer(from)));
    assert!(!imports_where(|from, to| from[0] == "engine" && to[0] == "project").is_empty());
}

#[test]
fn no_client_imports_another() {
    assert_none(&imports_where(|from, to| from[0] == "clients" && to[0] == "clients" && from[1] != to[1]));
}

#[test]
fn no_files_import_each_other_directly_or_in_a_ring() {
    assert_none(&imports_where(|from, to| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![to]);
        while let Some(module) = next.pop() {
            next.extend(IMPORTS[module].iter().filter(|it| seen.insert(*it)));
        }
        seen.contains(from)
    }));
}

#[test]
fn every_re_export_is_named() {
    assert_none(&found_in("", r"pub\S* use ([^;]*\*)"));
}

#[test]
fn clap_stays_with_the_commands_and_their_flags() {
    let mut uses = found_in("", r"\b(clap)::");
    assert!(!uses.is_empty());
    uses.retain(|(_, file)| !file.starts_with("cli") && !file.starts_with("app/flags"));
    assert_none(&uses);
}

/// Clippy has the finer list. This also sees `async`, and whole modules of the standard library.
#[test]
fn the_core_has_no_io_no_clock_and_no_chance() {
    let impure = r"\b(async fn|async move|tokio::|tracing::|reqwest::|std::(fs|io|net|env|process)|(Instant|SystemTime|Timestamp|ZonedDateTime)::now|new_v4|fastrand::[a-z]|Rng::new)";
    for module in LAYERS[..PURE].concat() {
        assert_none(&found_in(module, impure));
    }
    assert_ne!(found_in("runtime", impure), []);
}
