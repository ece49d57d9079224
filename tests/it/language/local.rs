//! Understanding with no model and no embeddings.

use super::{asked_for, assert_understood, bikes};
use crate::support::Baton;

const NOTHING: &str = "cannot handle";

#[tokio::test]
async fn words_choose_a_flow_and_bring_its_plain_values() {
    let cases = [
        ("I'd like to hire a bike", "start flow rent_bike"),
        ("My chain is broken", "start flow book_repair"),
        ("Rent a small bike for two years", "start flow rent_bike; term=24; size=small"),
        ("Rent a bike for 12 people", "start flow rent_bike"),
        ("What is the capital of Peru?", NOTHING),
        ("I want my member's discount", NOTHING),
        ("hello", "chitchat"),
        ("Let me talk to a human", "human handoff"),
    ];
    assert_understood(&bikes().start().await, &[], &cases).await;
}

#[tokio::test]
async fn a_refusal_starts_nothing_but_a_flow_that_undoes() {
    let cases = [
        ("I don't want to rent a bike", NOTHING),
        ("I do not need a repair", NOTHING),
        ("No rental, please", NOTHING),
        ("Stop my bike rental", NOTHING),
        ("I don't want a rental, fix my brakes", "start flow book_repair"),
        ("My brakes don't work, they are broken", "start flow book_repair"),
        ("Please cancel my order", "start flow cancel_order"),
    ];
    assert_understood(&bikes().start().await, &[], &cases).await;
}

#[tokio::test]
async fn doubt_between_flows_is_put_to_the_user() {
    let flows = "
flows:
  order_card: {name: order a card, description: Order a new card., steps: [action: utter_done]}
  activate_card: {name: activate a card, description: Activate a card., steps: [action: utter_done]}
responses:
  utter_done: [text: Done.]";
    let baton = Baton::project(&[("flows/cards.yml", flows)]).start().await;
    assert_understood(&baton, &[], &[("card", r#"clarify ["order_card","activate_card"]"#)]).await;
    let picks = [
        ("the first one", "start flow activate_card"),
        ("order", "start flow order_card"),
        ("neither", NOTHING),
    ];
    assert_understood(&baton, &["card"], &picks).await;
}

#[tokio::test]
async fn only_unreserved_agreement_is_a_yes() {
    let (yes, no) = ("confirmed=true", "confirmed=false");
    let cases = [
        ("Yes", yes),
        ("Sure, go ahead!", yes),
        ("That sounds great, thanks", yes),
        ("why not", yes),
        ("No problem", yes),
        ("no", no),
        ("No, thanks", no),
        ("Absolutely not", no),
        ("That's not right", no),
        ("I don't think so", no),
        ("Yes, but on Friday", NOTHING),
        ("Okay, for Grace", NOTHING),
        ("Yeah no", NOTHING),
        ("I'm good", NOTHING),
        ("I'm not sure", NOTHING),
        ("no idea", NOTHING),
        ("Is that right?", NOTHING),
        ("ok, that's too expensive", NOTHING),
        ("yeah, that's steep", NOTHING),
        ("ok thanks anyway", NOTHING),
        ("Sure, let me think about it", NOTHING),
    ];
    let baton = bikes().start().await;
    assert_understood(&baton, asked_for("confirmed"), &cases).await;
    assert_understood(&baton, &["/call_off"], &[("Yes, cancel it", "sure=true")]).await;
}

#[tokio::test]
async fn numbers_are_read_in_digits_and_words() {
    let cases = [
        ("$25k", "deposit=25000"),
        ("1,250.50 dollars", "deposit=1250.5"),
        ("I can put down two hundred and fifty", "deposit=250"),
        ("about 1.1 thousand", "deposit=1100"),
        ("half a million", "deposit=500000"),
        (".3 million", "deposit=300000"),
        ("5 point 25", "deposit=5.25"),
        ("-$40", "deposit=-40"),
        ("nothing", "deposit=0"),
        ("50, not 60", "deposit=50"),
        ("50 or 60", NOTHING),
        ("1,5", NOTHING),
        ("10%", NOTHING),
        ("40 euros", NOTHING),
        ("one moment", NOTHING),
        ("Why would it be 50?", NOTHING),
    ];
    assert_understood(&bikes().start().await, asked_for("deposit"), &cases).await;
}

#[tokio::test]
async fn a_number_is_converted_to_the_unit_of_its_slot() {
    let baton = bikes().start().await;
    let terms = [
        ("two years", "term=24"),
        ("a year", "term=12"),
        ("12", "term=12"),
        ("7 months", "term=7"),
        ("ten days", NOTHING),
    ];
    assert_understood(&baton, asked_for("term"), &terms).await;
    assert_understood(&baton, asked_for("yearly_distance"), &[("100 a month", "yearly_distance=1200")]).await;
}

#[tokio::test]
async fn a_category_is_picked_by_name_position_or_button() {
    let cases = [
        ("LARGE", "size=large"),
        ("Extra large, please", "size=extra large"),
        ("not large, small", "size=small"),
        ("the first one", "size=small"),
        ("for a child", "size=small"),
        ("small or large", NOTHING),
    ];
    assert_understood(&bikes().start().await, asked_for("size"), &cases).await;
}

#[tokio::test]
async fn a_short_text_is_cut_out_of_its_sentence_and_prose_is_kept_whole() {
    let baton = bikes().start().await;
    let names = [
        ("Will", "rider=Will"),
        ("Jean-Luc O'Neill", "rider=Jean-Luc O'Neill"),
        ("It's for my sister Grace Hopper.", "rider=Grace Hopper"),
        ("my name is ada", "rider=ada"),
        ("I don't know", NOTHING),
    ];
    assert_understood(&baton, asked_for("rider"), &names).await;
    let days =
        [("Could we do the 3rd of May?", "day=3rd of May"), ("I am free next Friday", "day=next Friday")];
    assert_understood(&baton, &["/repair"], &days).await;
    let prose = [("It doesn't go uphill.", "problem=It doesn't go uphill.")];
    assert_understood(&baton, &["/repair", "today"], &prose).await;
}

#[tokio::test]
async fn a_correction_finds_its_slot_or_changes_nothing() {
    let baton = bikes().start().await;
    let at_confirmation = [
        ("Actually, make it 12 months", "term=12"),
        ("No, make it 24", "term=24"),
        ("Yes, but for a year", "term=12"),
        ("Change the deposit to 24", "deposit=24"),
        ("Make it $150 and two years", "deposit=150; term=24"),
        ("Change the term from 6 to 12", "term=12"),
        ("small instead", "size=small"),
        ("Sorry, I meant Grace", "rider=Grace"),
        ("No, make it 500", NOTHING),
    ];
    assert_understood(&baton, asked_for("confirmed"), &at_confirmation).await;
    let at_question = [
        ("Actually, make it 12 months", "term=12"),
        ("I ride about 12", "yearly_distance=12"),
        ("Actually, make it 500", NOTHING),
    ];
    assert_understood(&baton, asked_for("yearly_distance"), &at_question).await;
}

#[tokio::test]
async fn any_question_can_be_cancelled_repeated_or_left_for_another_flow() {
    let cases = [
        ("Never mind", "cancel flow"),
        ("I want to stop", "cancel flow"),
        ("Cancel the rental", "cancel flow"),
        ("Forget it, when do you close?", "cancel flow; start flow opening_hours"),
        ("Could you say that again?", "repeat"),
        ("skip this", "skip question"),
        ("What are your opening hours?", "start flow opening_hours"),
        ("Cancel my order", "start flow cancel_order"),
    ];
    let baton = bikes().start().await;
    for slot in ["rider", "deposit", "confirmed"] {
        assert_understood(&baton, asked_for(slot), &cases).await;
    }
    let kept = [("Don't cancel", NOTHING), ("I don't want to rent a bike", "cancel flow")];
    assert_understood(&baton, asked_for("deposit"), &kept).await;
    assert_understood(&baton, asked_for("size"), &[("I don't want to rent a large bike", NOTHING)]).await;
}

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

/// Flows whose examples hold values that could also be answers.
const TEMPTING: &str = "
flows:
  price_car:
    description: Tell the price of a car.
    examples: [how much is a Honda Civic, anything under $500, cars sold in San Jose]
    steps: [action: utter_priced]
  donate:
    description: Give to charity.
    nlu_trigger: [intent: donate]
    steps:
      - {collect: gift, description: The gift. Zero if the user gives nothing.}
      - collect: town
      - collect: is_sure
intents: [donate]
slots: {gift: {type: float}, town: {type: text}, is_sure: {type: bool}}
responses:
  utter_priced: [text: Priced.]
  utter_ask_gift: [text: How much?]
  utter_ask_town: [text: Where?]
  utter_ask_is_sure: [text: Sure?]";

#[tokio::test]
async fn an_answer_is_not_lost_to_a_flow_whose_examples_hold_such_a_value() {
    let baton = Baton::project(&[("flows/tempting.yml", TEMPTING)]).start().await;
    let digression = ("What's the price of a Civic?", "start flow price_car");
    let gifts = [("$5k", "gift=5000"), ("$500", "gift=500"), ("under $500", "gift=500"), digression];
    assert_understood(&baton, &["/donate"], &gifts).await;
    let towns = [("San Jose", "town=San Jose"), ("It's in San Jose", "town=San Jose"), digression];
    assert_understood(&baton, &["/donate", "5"], &towns).await;
    assert_understood(&baton, &["/donate", "5", "Leeds"], &[("$500", NOTHING)]).await;
}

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
