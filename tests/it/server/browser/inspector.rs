//! The inspector, as a flow's designer uses it.

use serde_json::json;

use super::{CAFE, browse};
use crate::support::Baton;
use crate::support::model::{Completion, Model, on_model};

const CLAIMS: (&str, &str) = ("flows/claims.yml", include_str!("claims.yml"));

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn branches_are_numbered_and_no_label_or_frame_is_cut_off() {
    browse(&mut Baton::project(&[CLAIMS]).start().await, "labels").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn the_graph_stays_where_it_was_zoomed_or_dragged_to_until_the_step_changes() {
    browse(&mut Baton::project(&[CLAIMS]).args(&["--watch"]).start().await, "viewport").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn what_is_said_of_a_saved_test_goes_stale_and_a_broken_edits_errors_stay() {
    browse(&mut Baton::project(&[CAFE]).args(&["--watch"]).start().await, "saving").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn the_list_is_paged_and_a_conversation_that_does_not_exist_is_said_not_to() {
    let mut baton = Baton::project(&[CAFE]).start().await;
    for table in 0..45 {
        baton.say(&format!("table {table}"), "/order").await;
    }
    browse(&mut baton, "listing").await;
}

#[tokio::test]
#[ignore = "needs Node and Chromium"]
async fn the_timeline_shows_a_models_prompt_and_its_failure() {
    let model = Model::start().await;
    model.says("start flow order");
    model.otherwise(Completion::raw(400, json!({"error": {"message": "the model is resting"}})));
    browse(&mut on_model(Baton::project(&[CAFE]), &model).start().await, "model").await;
}
