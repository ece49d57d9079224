//! Completions, and the manual against `--help`.

use regex::Regex;

use crate::support::Baton;

#[tokio::test]
async fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let finished = Baton::project(&[]).output(&["completions", shell]).await;
        assert_eq!(finished.code, Some(0), "{finished:?}");
        assert!(finished.stdout.contains("graph") && finished.stdout.contains("no-embeddings"), "{shell}");
    }
}

#[tokio::test]
async fn the_manual_names_every_command_and_flag() {
    let pages = ["commands", "testing", "bridge"]
        .map(|page| format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR")));
    let manual = pages.map(|page| std::fs::read_to_string(page).unwrap()).concat();
    let setup = Baton::project(&[]);
    let overview = setup.output(&["--help"]).await.stdout;
    let listed = Regex::new(r"(?m)^  ([a-z]+) ").unwrap();
    let names = Regex::new(r"(?m)^ +(?:-\w, )?(--[a-z-]+)").unwrap();
    let commands: Vec<_> = listed.captures_iter(&overview).map(|found| found[1].to_owned()).collect();
    assert!(commands.len() > 8, "{overview}");
    let mut missing = Vec::new();
    for command in commands.iter().filter(|command| *command != "help") {
        let help = setup.output(&[command, "--help"]).await.stdout;
        let flags = names.captures_iter(&help).map(|found| format!("`{}", &found[1]));
        missing.extend(
            flags
                .chain([format!("`baton {command}")])
                .filter(|name| name != "`--help" && !manual.contains(name)),
        );
    }
    assert!(missing.is_empty(), "the manual lacks {missing:?}");
}
