//! A project with documents to answer from.

use super::Baton;
use super::baton::Setup;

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

pub fn shop_with_documents() -> Setup {
    Baton::project(&[
        ("flows/shop.yml", FLOWS),
        ("docs/policies.md", RETURNS),
        ("docs/parking.txt", "Customers park behind the shop."),
    ])
}
