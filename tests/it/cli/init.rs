//! `baton init`.

use crate::support::Baton;
use crate::support::terminal::chat;

#[tokio::test]
async fn the_new_project_is_sound_and_takes_an_order() {
    let setup = Baton::project(&[]);
    assert_eq!(setup.output(&["init", "my shop/bot"]).await.code, Some(0));
    let report = setup.output(&["check", "my shop/bot"]).await.stdout;
    assert_eq!(report, "Checked 2 flows: 0 errors, 0 warnings\n");
    let (_, transcript, _) = chat(&setup, &["my shop/bot"], b"hello\n1\n2\n3\n1\npm\n1\n").await;
    assert!(
        transcript.contains("3 x latte for 1:00 PM") && transcript.contains("latte will be waiting"),
        "{transcript}"
    );
    let tests = setup.output(&["test", "my shop/bot"]).await.stdout;
    assert!(tests.contains("3 passed, 0 failed, 0 skipped (3 replayed, 0 live)"), "{tests}");
    let schema = std::fs::read_to_string(setup.dir().join("my shop/bot/flows.schema.json")).unwrap();
    assert_eq!(schema, setup.output(&["schema"]).await.stdout);
}

#[tokio::test]
async fn it_writes_nothing_over_or_into_another_project() {
    for taken in ["tests/order_coffee.yml", "domain.yml", "flows/mine.yml"] {
        let setup = Baton::project(&[(taken, "mine")]);
        let finished = setup.output(&["init", "."]).await;
        assert!(finished.code == Some(1) && finished.stderr.contains("already exists"), "{finished:?}");
        assert_eq!(std::fs::read_to_string(setup.dir().join(taken)).unwrap(), "mine");
        assert_eq!(std::fs::read_dir(setup.dir()).unwrap().count(), 1);
    }
}

#[tokio::test]
async fn it_leaves_a_fresh_repositorys_files_alone() {
    let setup = Baton::project(&[("README.md", "mine"), (".gitignore", "mine")]);
    assert_eq!(setup.output(&["init", "."]).await.code, Some(0));
    assert_eq!(std::fs::read_to_string(setup.dir().join(".gitignore")).unwrap(), "mine");
}
