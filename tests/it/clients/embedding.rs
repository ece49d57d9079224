//! The local embedding model: fetching it, doing without it, and what it adds.

use axum::Router;

use crate::support::baton::Setup;
use crate::support::bikes::{assert_understood, bikes};
use crate::support::documents::shop_with_documents;
use crate::support::serve;

/// Fetches from the real hub, so it needs this process's way of reaching it.
fn online(setup: Setup) -> Setup {
    let names = ["HF_ENDPOINT", "HTTPS_PROXY", "https_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"];
    let set = names.iter().filter_map(|name| Some((name, std::env::var(name).ok()?)));
    set.fold(setup.with_embeddings(), |setup, (name, value)| setup.env(name, &value))
}

#[tokio::test]
async fn words_take_over_when_the_model_is_missing_or_not_the_right_one() {
    let empty_hub = serve(Router::new()).await;
    let false_hub = serve(Router::new().fallback(async || "{}")).await;
    for (setup, reason) in [
        (bikes().env("HF_ENDPOINT", &empty_hub), "404"),
        (bikes().env("HF_ENDPOINT", &false_hub), "SHA-256"),
        (bikes().args(&["--embeddings-dir", "nowhere"]), "nowhere/config.json"),
    ] {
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
async fn the_model_is_fetched_once_and_then_finds_passages_by_meaning() {
    let first = online(shop_with_documents()).start().await;
    let setup = first.setup.clone();
    drop(first);
    let baton = setup.env("HF_ENDPOINT", &serve(Router::new()).await).start().await;
    baton.logs("Matching: by meaning").await;
    assert!(baton.say("ada", "Can I send back my helmet?").await[0].starts_with("Helmets can be returned"));
    assert_eq!(baton.say("ada", "Who won the cup?").await[0], "Nothing found.");
}
