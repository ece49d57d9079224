//! The local embedding models: fetching them, doing without them, and what they add.

use axum::Router;

use crate::support::baton::Setup;
use crate::support::bikes::{assert_understood, bikes};
use crate::support::documents::shop_with_documents;
use crate::support::{Baton, serve};

/// Fetches from the real hub, so it needs this process's way of reaching it.
fn online(setup: Setup) -> Setup {
    let names = ["HF_ENDPOINT", "HTTPS_PROXY", "https_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"];
    let set = names.iter().filter_map(|name| Some((name, std::env::var(name).ok()?)));
    set.fold(setup.with_embeddings(), |setup, (name, value)| setup.env(name, &value))
}

fn german_bikes() -> Setup {
    let setup = bikes();
    setup.write("config.yml", "additional_languages: [de]");
    setup
}

#[tokio::test]
async fn words_take_over_when_the_model_is_missing_or_not_the_right_one() {
    let empty_hub = serve(Router::new()).await;
    let false_hub = serve(Router::new().fallback(async || "{}")).await;
    let endless_hub = serve(Router::new().fallback(async || " ".repeat(9999))).await;
    for (setup, reason) in [
        (bikes().env("HF_ENDPOINT", &empty_hub), "404"),
        (bikes().env("HF_ENDPOINT", &false_hub), "SHA-256"),
        (bikes().args(&["--embeddings-dir", "nowhere"]), "nowhere/config.json"),
        (bikes().env("HF_ENDPOINT", &endless_hub), "longer than"),
        (german_bikes().args(&["--embeddings-dir", "both"]), "both/paraphrase-multilingual-MiniLM-L12-v2/"),
    ] {
        setup.write("both/paraphrase-multilingual-MiniLM-L12-v2/config.json", "{}");
        let baton = setup.with_embeddings().start().await;
        let log = baton.log();
        assert!(log.contains("Matching: by words") && log.contains(reason), "{log}");
        assert_understood(&baton, &[], &[("when do you close", "start flow opening_hours")]).await;
    }
}

#[tokio::test]
#[ignore = "needs to download the embedding model"]
async fn meaning_chooses_flows_that_share_no_word_with_the_message() {
    let baton = online(bikes()).start().await;
    let cases = [
        ("Got a cycle I could lease?", "start flow rent_bike"),
        ("I have a punctured tire", "start flow book_repair"),
        ("I don't want to rent a bike", "cannot handle"),
        ("What is the capital of Peru?", "cannot handle"),
    ];
    assert_understood(&baton, &[], &cases).await;
}

#[tokio::test]
#[ignore = "needs to download the embedding model"]
async fn a_project_with_another_language_is_understood_in_it() {
    let baton = online(german_bikes()).start().await;
    baton.logs("Matching: by meaning, with paraphrase-multilingual").await;
    assert_understood(&baton, &[], &[("Ich möchte ein Fahrrad mieten", "start flow rent_bike")]).await;
}

#[tokio::test]
#[ignore = "needs to download the embedding model"]
async fn the_model_is_fetched_once_and_then_finds_passages_by_meaning() {
    let first = online(shop_with_documents()).start().await;
    let setup = first.setup.clone();
    drop(first);
    let baton = setup.env("HF_ENDPOINT", &serve(Router::new()).await).start().await;
    baton.logs("Matching: by meaning").await;
    assert!(baton.say("ada", "Can I send back my helmet?").await[0].starts_with("Helmets can be returned"));
    assert_eq!(baton.say("ada", "Who won the cup?").await[0], "Nothing found.");
}

#[tokio::test]
#[ignore = "needs to download the embedding model"]
async fn aces_tests_pass_with_every_message_read_by_meaning() {
    let run = online(Baton::project(&[])).output(&["test", env!("CARGO_MANIFEST_DIR")]).await;
    let is_checked = run.stdout.contains("Matching: by meaning") && !run.stdout.contains("recorded as");
    assert!(run.code == Some(0) && is_checked, "{run:?}");
}

#[tokio::test]
#[ignore = "needs to download the embedding model"]
async fn flows_compete_with_documents_that_are_embedded_after_the_start() {
    let setup = online(shop_with_documents());
    let flow = "flows:
      cancel:
        description: Cancel a booking.
        examples: [I want to cancel my booking, cancel my reservation]
        not_examples: [the shop called off my booking]
        steps: [action: utter_price]";
    setup.write("flows/cancel.yml", flow);
    setup.write(
        "docs/terms.md",
        "# Cancellation policy\nYou can cancel free of charge until two days before.",
    );
    setup.write("docs/shelves.txt", String::from_iter((0..30).map(|it| format!("Shelf {it} is oak.\n\n"))));
    let baton = setup.start().await;
    baton.logs("passages, matched by words until").await;
    baton.logs("passages are now matched by meaning").await;
    assert!(
        baton.say("ada", "What is your cancellation policy?").await[0].starts_with("You can cancel free")
    );
    assert!(baton.say("bo", "Could I cancel my reservation?").await[0].starts_with("It is $1,200"));
    assert!(baton.say("cy", "My booking was called off by the shop").await[0].starts_with("Sorry"));
}
