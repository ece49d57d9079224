//! Understanding with no model and no embeddings.

use crate::support::Baton;
use crate::support::bikes::{asked_for, assert_understood, bikes};

const NOTHING: &str = "cannot handle";

#[tokio::test]
async fn a_waiting_agent_gets_everything_but_a_cancel_or_a_clear_digression() {
    let to_agent = "continue agent";
    let cases = [
        ("94103", to_agent),
        ("yes", to_agent),
        ("Looks good, I'll take it", to_agent),
        ("I don't want that one", to_agent),
        ("My ZIP code is 94103", to_agent),
        ("Never mind", "cancel flow"),
        ("What's its safety rating?", "start flow car_research"),
        ("how many seats are there", "start flow car_research"),
    ];
    let before = ["What's a good electric car?", "Okay, find one near me."];
    assert_understood(&Baton::demo().start().await, &before, &cases).await;
}

/// A flow whose examples hold values that could also be answers.
const TEMPTING: &str = "
flows:
  price_car:
    description: Tell the price of a car.
    examples: [how much is a Honda Civic, anything under $500, cars sold in San Jose]
    steps: [action: utter_priced]
responses:
  utter_priced: [text: Priced.]";

#[tokio::test]
async fn a_name_from_another_flows_examples_does_not_take_the_floor_from_an_agent() {
    let mut ace = Baton::demo().args(&["mine"]).start().await;
    ace.setup.write("mine/flows/tempting.yml", TEMPTING);
    ace.restart().await;
    let to_agent = ["Civic", "Honda Civic", "I'd like the Civic, please", "How about a Civic?", "$500"];
    assert_understood(&ace, &["/find_car"], &to_agent.map(|message| (message, "continue agent"))).await;
    assert_understood(&ace, &["/find_car"], &[("How much is a Honda Civic?", "start flow price_car")]).await;
}

#[tokio::test]
async fn a_message_too_long_for_the_rules_fills_only_a_text() {
    let setup = bikes();
    let config = "pipeline: [{name: CompactLLMCommandGenerator, user_input: {max_characters: -1}}]";
    setup.write("config.yml", config);
    let (baton, long) = (setup.start().await, "1 ".repeat(30_000));
    assert_understood(&baton, asked_for("deposit"), &[(&long, NOTHING)]).await;
    assert_understood(&baton, &["/repair", "today"], &[(&long, &format!("problem={}", long.trim()))]).await;
}
