//! Answers from documents, and rephrasing.

use super::on_model;
use crate::support::Baton;
use crate::support::baton::Setup;
use crate::support::model::{Model, Reply};

const FLOWS: &str = "
flows:
  pattern_search: {description: Search., steps: [action: action_trigger_search]}
  pattern_chitchat: {description: Chat., steps: [action: utter_free_chitchat_response]}
  price:
    description: Tell the price.
    nlu_trigger: [intent: price]
    run_pattern_completed: false
    steps: [action: utter_price]
intents: [price]
responses:
  utter_price: [{text: 'It is $1,200.00 for 2 bikes.', metadata: {rephrase: true}}]
  utter_no_relevant_answer_found: [text: Nothing found.]
";
const RETURNS: &str = "# Returns\n\nHelmets can be returned within 30 days.\n\n# Warranty\n\nFrames are covered for ten years.\n";

pub fn shop() -> Setup {
    Baton::project(&[
        ("flows/shop.yml", FLOWS),
        ("docs/policies.md", RETURNS),
        ("docs/parking.txt", "Customers park behind the shop."),
    ])
}

async fn rephrasing(model: &Model) -> Baton {
    let setup = on_model(shop(), model);
    setup.write("endpoints.yml", "nlg: {type: rephrase}");
    setup.start().await
}

#[tokio::test]
async fn with_no_model_the_best_passage_is_quoted_with_its_source() {
    let baton = shop().start().await;
    let quoted = "Frames are covered for ten years.\nSource: docs/policies.md";
    assert_eq!(baton.say("ada", "How long is the warranty on frames?").await[0], quoted);
    assert_eq!(baton.say("ada", "Who won the cup?").await[0], "Nothing found.");
}

#[tokio::test]
async fn a_model_answers_from_the_best_passages_and_its_citations_become_sources() {
    let model = Model::start().await;
    let baton = on_model(shop(), &model).start().await;
    model.says("search and reply").says("Yes, within 30 days [1].");
    let replies = baton.say("ada", "Can helmets be returned to the shop?").await;
    assert_eq!(replies[0], "Yes, within 30 days.\nSource: docs/policies.md");
    let prompt = model.last_request().prompt();
    assert!(prompt.contains("[1] Returns\nHelmets") && !prompt.contains("Frames"), "{prompt}");

    model.says("search and reply").says("[NO_RAG_ANSWER]");
    assert_eq!(baton.say("ada", "Are helmets waterproof?").await[0], "Nothing found.");

    model.says("search and reply").queue(Reply::raw(401, "no"));
    assert!(baton.say("ada", "Where do customers park?").await[0].starts_with("Customers park behind"));
}

#[tokio::test]
async fn a_rephrasing_that_changes_a_number_or_fails_gives_way_to_the_written_text() {
    let model = Model::start().await;
    let baton = rephrasing(&model).await;
    model.says("Two bikes come to $1200.");
    assert_eq!(baton.say("ada", "/price").await, ["Two bikes come to $1200."]);
    for reply in [
        Reply::text("2 bikes come to $1,300."),
        Reply::text("Three bikes come to $1,200."),
        Reply::text("2 bikes come to $1,200, or 600 each."),
        Reply::text("They are cheap."),
        Reply::text(""),
        Reply::text(&"2 bikes come to $1,200. ".repeat(500)),
        Reply::raw(400, "no"),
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
