//! Messages that start with a slash, which no model is to see.

use crate::support::bikes::{asked_for, assert_understood, bikes};
use crate::support::model::{Model, on_model};

#[tokio::test]
async fn set_slots_is_read_without_the_model() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let eleven = format!("/SetSlots({})", ["rider=Ada"; 11].join(", "));
    let cases = [
        ("/SetSlots(rider=Ada Lovelace, deposit=50)", "rider=Ada Lovelace; deposit=50"),
        (" /SetSlots( rider = a=b ) ", "rider=a=b"),
        ("/SetSlots(rider=None)", "rider=null"),
        ("/SetSlots(rider)", "cannot handle"),
        ("/SetSlots(rider=Ada", "cannot handle"),
        (&eleven, "cannot handle"),
    ];
    assert_understood(&baton, asked_for("rider"), &cases).await;
    assert!(model.requests().is_empty());
}

#[tokio::test]
async fn an_intent_starts_its_flow_and_fills_mapped_slots() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    let cases = [
        ("/rent", "start flow rent_bike"),
        (r#"/rent{"frame": "small"}"#, "start flow rent_bike; size=small"),
        ("/rent{broken", "start flow rent_bike"),
        ("/repair@0.9", "start flow book_repair"),
        ("/repair@0.5", ""),
        ("/join", "member=true"),
        ("/discount", ""),
        ("/sign", "start flow sign_guest_book"),
        ("/restart", "restart"),
        ("/session_start", "session start"),
    ];
    assert_understood(&baton, &[], &cases).await;
    assert_understood(&baton, &["/join"], &[("/discount", "start flow member_discount")]).await;
    assert_understood(&baton, &["/sign"], &[("When do you close?", "entry=When do you close?")]).await;
    assert!(model.requests().is_empty());
}

#[tokio::test]
async fn an_unknown_intent_is_read_as_text() {
    let baton = bikes().start().await;
    assert_understood(&baton, &[], &[("/opening_hours", "start flow opening_hours")]).await;
}

#[tokio::test]
async fn an_empty_or_overlong_message_is_an_error_that_no_model_sees() {
    let model = Model::start().await;
    let baton = on_model(bikes(), &model).start().await;
    model.says("offtopic reply");
    let (longest, too_long) = ("é".repeat(420), "é".repeat(421));
    let cases = [
        ("  ", "error rasa_internal_error_user_input_empty"),
        (&too_long, "error rasa_internal_error_user_input_too_long"),
        (&longest, "chitchat"),
    ];
    assert_understood(&baton, &[], &cases).await;
    assert_eq!(model.requests().len(), 1);
}
