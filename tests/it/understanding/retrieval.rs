//! Projects with more flows than a prompt has room for.

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::Baton;
use crate::support::baton::Setup;
use crate::support::model::{Completion, Model, on_model};

fn catalogue(flows: usize, model: &Model) -> Setup {
    let flow = |n| {
        format!("  order_{n:03}: {{description: Order the part p{n:03}., steps: [action: utter_done]}}\n")
    };
    let yaml = format!(
        "flows:\n{}responses:\n  utter_done: [text: Done.]",
        (0..flows).map(flow).collect::<String>()
    );
    model.otherwise(Completion::text("offtopic reply"));
    on_model(Baton::project(&[("flows/parts.yml", &yaml)]), model)
}

#[tokio::test]
async fn five_hundred_flows_cost_about_as_much_a_turn_as_twenty() {
    let model = Model::start().await;
    for flows in [20, 500] {
        catalogue(flows, &model).start().await.say("ada", "I need a p417").await;
    }
    let [small, large] = [0, 1].map(|at| model.requests()[at].prompt());
    assert!(large.contains("order_417"), "{large}");
    assert!(large.len() < small.len() * 21 / 20, "{} against {}", large.len(), small.len());
}

/// Thirty flows, of which `embedder` picks two.
fn retrieving(model: &Model, embedder: &Model) -> Setup {
    let setup = catalogue(30, model).with_embeddings().args(&["--embeddings-dir", "missing"]);
    let retrieval =
        format!("{{num_flows: 2, embeddings: {{model: vectors, api_base: '{}'}}}}", embedder.url());
    setup.write(
        "config.yml",
        format!("pipeline: [{{name: CompactLLMCommandGenerator, flow_retrieval: {retrieval}}}]"),
    );
    setup
}

async fn assert_retrieves(baton: &Baton, model: &Model) {
    baton.say("ada", "I need a p027").await;
    let prompt = model.last_request().prompt();
    assert!(prompt.contains("order_027") && prompt.matches("Order the part").count() == 2, "{prompt}");
}

fn embedded(model: &Model) -> Vec<Value> {
    let requests = model.embedding_requests();
    requests.iter().flat_map(|request| request.body["input"].as_array().unwrap().clone()).collect()
}

#[tokio::test]
async fn a_later_start_embeds_only_the_flows_that_changed() {
    let model = Model::start().await;
    let mut baton = retrieving(&model, &model).start().await;
    let at_first_start = embedded(&model).len();
    assert!(at_first_start >= 30);

    let path = baton.setup.dir().join("flows/parts.yml");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("p003", "q003")).unwrap();
    baton.restart().await;
    assert_retrieves(&baton, &model).await;
    assert_eq!(embedded(&model)[at_first_start..], ["Order the part q003.", "I need a p027"]);
}

#[tokio::test]
async fn damaged_vectors_in_the_cache_are_computed_again() {
    let model = Model::start().await;
    let mut baton = retrieving(&model, &model).start().await;
    let at_first_start = embedded(&model).len();
    let files = WalkDir::new(baton.setup.dir()).into_iter().flatten().filter(|entry| entry.path().is_file());
    for file in files.filter(|file| file.path().iter().any(|part| part == "vectors")) {
        std::fs::write(file.path(), "torn").unwrap();
    }
    baton.restart().await;
    assert_eq!(embedded(&model).len(), 2 * at_first_start);
    assert_retrieves(&baton, &model).await;
}

#[tokio::test]
async fn words_retrieve_the_flows_when_the_embedding_model_goes_down() {
    let (model, embedder) = (Model::start().await, Model::start().await);
    let baton = retrieving(&model, &embedder).start().await;
    embedder.refuse_embeddings();
    assert_retrieves(&baton, &model).await;
    baton.logs("matching by words").await;
}
