//! Talks to a project whose custom action is written in Rust: `cargo run --example rust_action`.

use std::error::Error;

use baton::{Action, ActionContext, Assistant};

const PROJECT: &str = r#"
flows:
  split_bill:
    description: Split a bill between several people.
    steps:
      - collect: total
      - collect: people
      - action: work_out_share
      - action: utter_share
actions: [work_out_share]
slots:
  total: {type: float, min_value: 0}
  people: {type: float, min_value: 1}
  share: {type: text, mappings: [{type: controlled}]}
responses:
  utter_ask_total: [{text: "How much is the bill?"}]
  utter_ask_people: [{text: "How many of you are there?"}]
  utter_share: [{text: "That's ${share} each."}]
"#;

struct WorkOutShare;

impl Action for WorkOutShare {
    async fn run(&self, context: &mut ActionContext) -> Result<(), Box<dyn Error + Send + Sync>> {
        let total = context.slot("total").as_f64().ok_or("there is no total")?;
        let people = context.slot("people").as_f64().ok_or("there are no people")?;
        context.set_slot("share", format!("{:.2}", total / people));
        Ok(())
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let project = tempfile::tempdir()?;
    std::fs::create_dir(project.path().join("flows"))?;
    std::fs::write(project.path().join("flows/split_bill.yml"), PROJECT)?;

    let assistant = Assistant::builder(project.path())
        .flags(["--no-model", "--no-embeddings"])
        .action("work_out_share", WorkOutShare)
        .start()
        .await?;
    for message in ["split the bill", "$90", "four"] {
        println!("> {message}");
        for reply in assistant.send("ada", message).await? {
            println!("{}", reply.text().unwrap_or_default());
        }
    }
    assistant.stop().await;
    Ok(())
}
