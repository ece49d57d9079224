//! Answers from documents, and rephrasing.

use crate::support::Baton;
use crate::support::documents::shop_with_documents;
use crate::support::model::{Completion, Model, on_model};

async fn rephrasing(model: &Model) -> Baton {
    let setup = on_model(shop_with_documents(), model);
    setup.write("endpoints.yml", "nlg: {type: rephrase}");
    setup.start().await
}

#[tokio::test]
async fn with_no_model_the_best_passage_is_quoted_with_its_source() {
    let baton = shop_with_documents().start().await;
    let quoted = "Frames are covered for ten years.\nSource: docs/policies.md";
    assert_eq!(baton.say("ada", "How long is the warranty on frames?").await[0], quoted);
    assert_eq!(baton.say("ada", "Who won the cup?").await[0], "Nothing found.");
}

#[tokio::test]
async fn a_model_answers_from_the_best_passages_and_its_citations_become_sources() {
    let model = Model::start().await;
    let baton = on_model(shop_with_documents(), &model).start().await;
    model.says("search and reply").says("Yes, within 30 days [1].");
    let replies = baton.say("ada", "Can helmets be returned to the shop?").await;
    assert_eq!(replies[0], "Yes, within 30 days.\nSource: docs/policies.md");
    let prompt = model.last_request().prompt();
    assert!(prompt.contains("[1] Returns\nHelmets") && !prompt.contains("Frames"), "{prompt}");

    model.says("search and reply").says("[NO_RAG_ANSWER]");
    assert_eq!(baton.say("ada", "Are helmets waterproof?").await[0], "Nothing found.");

    model.says("search and reply").queue(Completion::raw(401, "no"));
    assert!(baton.say("ada", "Where do customers park?").await[0].starts_with("Customers park behind"));
}

#[tokio::test]
async fn a_rephrasing_that_changes_a_number_or_fails_gives_way_to_the_written_text() {
    let model = Model::start().await;
    let baton = rephrasing(&model).await;
    model.says("Two bikes come to $1200.");
    assert_eq!(baton.say("ada", "/price").await, ["Two bikes come to $1200."]);
    for reply in [
        Completion::text("2 bikes come to $1,300."),
        Completion::text("Three bikes come to $1,200."),
        Completion::text("2 bikes come to $1,200, or 600 each."),
        Completion::text("They are cheap."),
        Completion::text(""),
        Completion::text(&"2 bikes come to $1,200. ".repeat(500)),
        Completion::raw(400, "no"),
    ] {
        model.queue(reply);
        assert_eq!(baton.say("ada", "/price").await, ["It is $1,200.00 for 2 bikes."]);
    }
}

#[tokio::test]
async fn free_small_talk_is_written_by_the_rephraser() {
    let model = Model::start().await;
    let baton = rephrasing(&model).await;
    model.says("offtopic reply").says("I am 3 days old.");
    assert_eq!(baton.say("ada", "How old are you?").await[0], "I am 3 days old.");
    assert!(model.requests()[1].prompt().contains("How old are you?"));
}
