//! Projects with more flows than a prompt has room for.

use super::on_model;
use crate::support::Baton;
use crate::support::baton::Setup;
use crate::support::model::{Model, Reply};

fn catalogue(flows: usize, model: &Model) -> Setup {
    let flow = |n| {
        format!("  order_{n:03}: {{description: Order the part p{n:03}., steps: [action: utter_done]}}\n")
    };
    let yaml = format!(
        "flows:\n{}responses:\n  utter_done: [text: Done.]",
        (0..flows).map(flow).collect::<String>()
    );
    model.otherwise(Reply::text("offtopic reply"));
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

#[tokio::test]
async fn the_projects_embedding_model_embeds_flows_once_across_starts() {
    let model = Model::start().await;
    let setup = catalogue(30, &model).with_embeddings().args(&["--embeddings-dir", "missing"]);
    let retrieval = format!("{{num_flows: 2, embeddings: {{model: vectors, api_base: '{}'}}}}", model.url());
    setup.write(
        "config.yml",
        format!("pipeline: [{{name: CompactLLMCommandGenerator, flow_retrieval: {retrieval}}}]"),
    );
    let mut baton = setup.start().await;
    let at_first_start = model.embedding_requests().len();
    assert!(at_first_start > 0);

    baton.restart().await;
    baton.say("ada", "I need a p027").await;
    let requests = model.embedding_requests();
    assert_eq!(requests.len(), at_first_start + 1);
    assert_eq!(requests[at_first_start].body["input"][0], "I need a p027");
    let prompt = model.last_request().prompt();
    assert!(prompt.contains("order_027") && prompt.matches("Order the part").count() == 2, "{prompt}");
}
