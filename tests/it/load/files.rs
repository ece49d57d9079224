//! Files as people save them, and the limits on what is read.

use insta::assert_snapshot;

use super::{GREET, check, check_flows};
use crate::support::Baton;

#[tokio::test]
async fn a_bom_and_crlf_change_nothing_not_even_positions() {
    let text =
        "flows:\n  grüßen:\n    description: |\n      Sagt 你好.\n    steps: [{id: é, action: utter_x}]\n";
    let plain = check_flows(text).await;
    assert!(plain.starts_with("flows/main.yml:5:29: error: unknown response `utter_x`"), "{plain}");
    assert_eq!(check_flows(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).await, plain);
}

#[tokio::test]
async fn only_yaml_files_in_the_named_places_are_read() {
    let report = check(&[
        ("data/deep/er/greet.yaml", GREET),
        ("domain/empty.yml", ""),
        ("domain/comments.yml", "# Nothing yet.\n---\n"),
        ("data/.draft.yml", "]"),
        ("data/notes.txt", "]"),
        ("target/other.yml", "]"),
    ]);
    assert_eq!(report.await, "Checked 1 flow: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn common_yaml_slips_are_named_by_their_cause() {
    let report = check(&[
        ("flows/a_wrapped.yml", "flows:\n  a:\n    description: Books a table\nfor tonight\n    steps: []\n"),
        (
            "flows/b_wrapped.yml",
            "flows:\n  b:\n    description: Books a table\n    for tonight\n    steps: []\n",
        ),
        ("flows/c_wrapped.yml", "flows:\n  c:\n    description: Books a table\nfor tonight,\nor later\n"),
        ("flows/d_tab.yml", "flows:\n  d:\n\tdescription: Books a table\n"),
        ("flows/e_brace.yml", "responses:\n  utter_e:\n    - text: {name}, hello\n"),
        ("flows/f_brace.yml", "responses:\n  utter_f:\n    - text: {name}\n"),
        ("flows/g_colon.yml", "responses:\n  utter_g:\n    - text: Total: 5\n"),
        ("flows/h_quote.yml", "responses:\n  utter_h:\n    - text: 'It's here'\n"),
        ("flows/i_repeat.yml", "slots:\n  size:\n    type: text\n    type: bool\n"),
        ("flows/j_two.yml", "slots: {}\n---\nresponses: {}\n"),
        ("flows/l_pasted.yml", "slots:\n\u{a0}\u{a0}size: {type: text}\n"),
        ("flows/m_pasted.yml", "flows:\n  m:\n    name:\u{a0}m\n    description: M.\n"),
        ("flows/n_fenced.yml", "```yaml\nslots: {}\n```\n"),
        ("flows/k_stray.yml", "flow:\n  k: {}\n"),
    ])
    .await;
    assert_snapshot!(report);
}

#[tokio::test]
async fn a_file_that_cannot_be_parsed_hides_only_the_names_in_it() {
    let flows =
        "flows:\n  f:\n    description: F.\n    steps: [{action: utter_there}, {action: utter_nowhere}]\n";
    let report = check(&[("data/f.yml", flows), ("domain.yml", "responses:\n  utter_there: [\n")]).await;
    assert!(
        report.contains("unknown response `utter_nowhere`") && !report.contains("response `utter_there`")
    );
    assert!(report.ends_with("2 errors, 0 warnings\n"), "{report}");
}

#[tokio::test]
async fn a_file_that_is_not_utf8_is_named() {
    let project = Baton::project(&[]);
    project.write("flows/latin.yml", b"responses: {utter_a: [{text: caf\xe9}]}");
    let report = project.output(&["check"]).await.stdout;
    assert!(report.starts_with("flows/latin.yml: error: cannot read") && report.contains("save it as UTF-8"));
}

#[tokio::test]
async fn anchors_and_merge_keys_work() {
    let text = "
slots:
  a: &plain {type: text, initial_value: x}
  b: {<<: *plain, type: any}
flows:
  one: {description: One., steps: &steps [{collect: a}, {collect: b}]}
  two: {description: Two., steps: *steps}
";
    assert_eq!(check_flows(text).await, "Checked 2 flows: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn input_past_a_limit_is_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let bomb = format!("a0: &a0 lol\n{}", (1..=10).map(level).collect::<String>());
    assert!(check_flows(&bomb).await.contains("aliases expand this file by more than 16 MiB"));

    let nested = format!("flows:\n{}x\n", "- ".repeat(100_000));
    assert!(check_flows(&nested).await.contains("nests more than 128 levels deep"));
    assert!(check_flows(&"[".repeat(100_000)).await.contains("nests more than 128 levels deep"));

    let jinja =
        |text: String| format!("responses: {{utter_a: [{{text: '{text}', metadata: {{template: jinja}}}}]}}");
    for link in ["+a", ".a", "|e"] {
        let chain = async |links| check_flows(&jinja(format!("{{{{a{}}}}}", link.repeat(links)))).await;
        assert!(!chain(999).await.contains(": error: "));
        assert!(chain(50_000).await.contains("not closed within 2000 bytes"));
    }

    assert!(check_flows(&"#".repeat((16 << 20) + 1)).await.contains("larger than 16 MiB"));
}

#[tokio::test]
async fn names_defined_twice_point_at_both_places() {
    let slot = "slots: {size: {type: text}}\n";
    let report =
        check(&[("flows/a.yml", GREET), ("flows/b.yml", GREET), ("flows/c.yml", slot), ("domain.yml", slot)])
            .await;
    assert_snapshot!(report);
}

#[tokio::test]
async fn a_document_that_gives_no_passage_is_named() {
    let search = "flows: {pattern_search: {description: Answer., steps: [action: action_trigger_search]}}";
    let report = check(&[
        ("flows/main.yml", search),
        ("docs/fees.md", "# Fees\nThere are none."),
        ("docs/empty.txt", " \n"),
        ("docs/headings.md", "# We open at nine\n\n## We close at five\n"),
    ])
    .await;
    let warned = |file| report.lines().any(|line| line.contains(file) && line.contains("no passage"));
    assert_eq!(["fees.md", "empty.txt", "headings.md"].map(warned), [false, true, true], "{report}");
}

#[tokio::test]
async fn a_no_break_space_is_named_where_it_spoils_the_layout_and_nowhere_else() {
    for (fixture, place) in [
        ("  - a:\n      - size:\u{a0}5", "3:14"),
        ("  - a:\n      -\u{a0}size: 5", "3:8"),
        ("  - a: [{size:\u{a0}5}]", "2:15"),
        ("  -\u{a0}a: [size: 5]", "2:4"),
    ] {
        let test = format!("fixtures:\n{fixture}\ntest_cases: [{{test_case: t, steps: [user: /greet]}}]");
        let files = [
            ("flows/main.yml", GREET),
            ("flows/slots.yml", "slots: {size: {type: float}}"),
            ("tests/t.yml", &test),
        ];
        let finished = Baton::project(&files).output(&["test"]).await;
        let wanted = format!("tests/t.yml:{place}: error: this is a no-break space");
        assert!(format!("{}{}", finished.stdout, finished.stderr).contains(&wanted), "{finished:?}");
    }
    let french = GREET.replace("{text: Hello}", "{text: Total:\u{a0}5}");
    assert_eq!(check(&[("flows/main.yml", &french)]).await, "Checked 1 flow: 0 errors, 0 warnings\n");
}
