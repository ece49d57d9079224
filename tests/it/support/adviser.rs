//! A project whose flow `ask` hands a step to the A2A agent `adviser`.

use serde_json::{Value, json};

use super::Baton;
use super::a2a_agent::Agent;
use super::baton::Setup;
use super::shop::add_agent;

const FLOWS: &str = r#"
intents: [ask, order, menu, pay]
flows:
  ask:
    description: Get advice.
    nlu_trigger: [intent: ask]
    steps: [{call: adviser, on_error: [{action: utter_failed, next: END}]}]
  order:
    description: Order a drink.
    nlu_trigger: [intent: order]
    steps: [collect: drink, action: utter_ordered]
  menu:
    description: Show the menu.
    nlu_trigger: [intent: menu]
    steps: [action: utter_menu]
  pay:
    description: Take a card, and get advice.
    nlu_trigger: [intent: pay]
    steps: [collect: card, call: adviser]
  pattern_completed: {description: Say nothing., steps: [{noop: true, next: END}]}
slots:
  drink: {type: text}
  card: {type: text, sensitive: true}
  price: {type: float, mappings: [type: controlled]}
responses:
  utter_failed: [text: That failed.]
  utter_ask_card: [text: Which card?]
  utter_ask_drink: [{text: Which drink?, buttons: [{title: Tea, payload: /SetSlots(drink=tea)}]}]
  utter_ordered: [text: "One {drink}."]
  utter_menu: [{text: Here it is., custom: [tea, coffee], image: menu.png}]
  utter_flow_continue_interrupted: [text: Back to it.]
"#;

pub fn with_agent(agent: &Agent, contract: Value) -> Setup {
    let setup = Baton::project(&[("flows/all.yml", FLOWS)]);
    add_agent(&setup, "adviser", json!({"agent_card": agent.url}), contract);
    setup
}
