//! Finds the test files and cases that a command line means.

use std::path::{Path, PathBuf};

use super::case::{Case, TestFile};
use super::{Mode, read, recording};
use crate::load::{Diagnostic, Directory};
use crate::project::Project;

const TEST_DIRECTORIES: [&str; 3] = ["tests", "e2e_tests", "e2e"];

pub struct Selection {
    /// Files and directories. A file may have `::` and the name of a case after it.
    pub paths: Vec<String>,
    /// Part of a case's name, in any case.
    pub filter: Option<String>,
}

pub struct Suite {
    /// Those with no errors.
    pub files: Vec<TestFile>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A file to read.
struct Wanted<'a> {
    path: String,
    /// It was named, and not just found in a directory, so it has to hold tests.
    named: bool,
    /// `None` stands for every case.
    cases: Vec<Option<&'a str>>,
}

pub fn is_project(directory: &Path) -> bool {
    ["flows", "data", "domain", "domain.yml", "domain.yaml"].iter().any(|name| directory.join(name).exists())
}

impl Suite {
    pub fn find(root: &Path, project: &Project, selection: &Selection, mode: Mode) -> Self {
        let search = Directory::new(root);
        let wanted = wanted_files(&search, root, &selection.paths);
        let mut suite = Self { files: Vec::new(), diagnostics: search.finish() };
        let filter = selection.filter.as_deref().unwrap_or_default().to_lowercase();
        for wanted in wanted {
            let documents = Directory::new(root);
            let mut cases = read_cases(&documents, root, project, &wanted, mode).unwrap_or_default();
            for case in &mut cases {
                case.selected = case.name.to_lowercase().contains(&filter)
                    && wanted.cases.iter().any(|name| name.is_none_or(|name| name == case.name));
            }
            let diagnostics = documents.finish();
            if !diagnostics.iter().any(Diagnostic::is_error) {
                suite.files.push(TestFile { path: wanted.path, cases });
            }
            suite.diagnostics.extend(diagnostics);
        }
        // A conftest.yml is read once for each file below it.
        suite.diagnostics.sort();
        suite.diagnostics.dedup();
        suite
    }

    pub fn selected(&self) -> impl Iterator<Item = &Case> {
        self.files.iter().flat_map(|file| &file.cases).filter(|case| case.selected)
    }
}

fn wanted_files<'a>(search: &Directory<'_>, root: &Path, arguments: &'a [String]) -> Vec<Wanted<'a>> {
    let mut wanted: Vec<Wanted<'a>> = Vec::new();
    let mut want = |path: String, named, case| match wanted.iter_mut().find(|known| known.path == path) {
        Some(known) => known.cases.push(case),
        None => wanted.push(Wanted { path, named, cases: vec![case] }),
    };
    let inside = |directory: &str| {
        search.under(directory).into_iter().filter(|path| !path.ends_with(recording::ENDING))
    };
    if arguments.is_empty() {
        TEST_DIRECTORIES.into_iter().flat_map(inside).for_each(|path| want(path, false, None));
    }
    for argument in arguments {
        let (written, case) =
            argument.split_once("::").map_or((&**argument, None), |(path, case)| (path, Some(case)));
        match locate(root, written) {
            Some(path) if root.join(&path).is_dir() => inside(&path).for_each(|path| want(path, false, case)),
            // A shell's `tests/*.yml` takes in the recordings and the conftest too.
            Some(path) if path.ends_with(recording::ENDING) || is_conftest(&path) => {}
            Some(path) => want(path, true, case),
            None => search.refuse(
                written,
                "there is no such file or directory",
                "give a path from the project's directory, or from this one",
            ),
        }
    }
    wanted
}

/// Looks in the project first, and then in the working directory.
fn locate(root: &Path, written: &str) -> Option<String> {
    let found = [root.join(written), written.into()].into_iter().find_map(|path| path.canonicalize().ok())?;
    let path = found.strip_prefix(root.canonicalize().ok()?).unwrap_or(&found);
    Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

fn is_conftest(path: &str) -> bool {
    Path::new(path).file_stem().is_some_and(|stem| stem == "conftest")
}

fn read_cases(
    documents: &Directory<'_>,
    root: &Path,
    project: &Project,
    wanted: &Wanted<'_>,
    mode: Mode,
) -> Option<Vec<Case>> {
    let path = wanted.path.as_str();
    let text = documents.text(path)?;
    if !text.contains("test_case") {
        if wanted.named {
            documents.refuse(path, "this file holds no tests", "list them under `test_cases:`");
        }
        return None;
    }
    let parse = |path: &str| documents.parse(path, &documents.text(path)?);
    let mut conftests: Vec<PathBuf> = (Path::new(path).ancestors().skip(1))
        .flat_map(|directory| ["conftest.yml", "conftest.yaml"].map(|name| directory.join(name)))
        .filter(|conftest| root.join(conftest).is_file())
        .collect();
    conftests.reverse();
    let conftests: Vec<_> =
        conftests.iter().filter_map(|conftest| parse(&conftest.to_string_lossy())).collect();
    let conftests: Vec<_> = conftests.iter().map(|node| documents.yaml(node)).collect();
    let node = documents.parse(path, &text)?;
    let mut cases = read::cases(project, path, &text, documents.yaml(&node), &conftests);
    for name in wanted.cases.iter().flatten().filter(|_| wanted.named) {
        if cases.iter().all(|case| case.name != *name) {
            let names = cases.iter().map(|case| &case.name);
            let help =
                documents.yaml(&node).report.suggest(name, names, "give its whole name, or use --filter");
            documents.refuse(path, &format!("there is no test case `{name}` here"), &help);
        }
    }

    let beside = recording::path_beside(path);
    if mode != Mode::Live && root.join(&beside).exists() {
        let Some(node) = parse(&beside) else {
            documents.refuse(&beside, "this is not a recording", "delete it, and run `baton test --record`");
            return None;
        };
        let recorded = documents.yaml(&node).require("recording", "{version: 1, cases: {}}")?;
        read::attach_recording(recorded, &beside, &mut cases);
    }
    Some(cases)
}
