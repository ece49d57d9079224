//! Follows docs/tutorial.md. A code block that opens with a path is saved there, and a `console` block's
//! commands are run and must print the lines that follow them.

use std::path::PathBuf;
use std::process::Command;

use regex::Regex;
use tempfile::TempDir;

use crate::support::baton::binary;

#[test]
#[ignore = "needs Python and PyPI"]
fn a_newcomer_gets_from_init_to_a_recorded_test_of_a_tool() {
    let scratch = TempDir::new().unwrap();
    let mut here = scratch.path().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let folders = binary().parent().map(PathBuf::from).into_iter().chain(std::env::split_paths(&path));
    let path = std::env::join_paths(folders).unwrap();

    let blocks = Regex::new(r"(?ms)^```(\w+)\n(.*?)^```").unwrap();
    for block in blocks.captures_iter(include_str!("../../../docs/tutorial.md")) {
        if &block[1] != "console" {
            let file = block[2].lines().next().and_then(|line| line.strip_prefix("# ")).unwrap();
            std::fs::write(here.join(file), &block[2]).unwrap();
            continue;
        }
        for exchange in format!("\n{}", &block[2]).split("\n$ ").skip(1) {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            if let Some(folder) = command.strip_prefix("cd ") {
                here.push(folder);
                continue;
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", command]).current_dir(&here).env("PATH", &path).env_remove("OPENAI_API_KEY");
            let output = shell.output().unwrap();
            let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            let has_it_all = expected.lines().all(|line| printed.contains(line));
            assert!(output.status.success() && has_it_all, "$ {command}\n{printed}");
        }
    }
    assert!(here.join("tests/loyalty.recording.yml").exists());
}
