//! What the model is asked, when it is not, and how its reply is read.

use crate::support::Baton;
use crate::support::bikes::{asked_for, assert_understood, bikes, commands, play};
use crate::support::model::{Completion, Model, on_model};

#[tokio::test]
async fn a_plain_answer_makes_no_call_and_anything_more_does() {
    let model = Model::start().await;
    model.otherwise(Completion::text("offtopic reply"));
    let baton = on_model(bikes(), &model).start().await;
    let by_model = "chitchat";
    type Cases<'a> = &'a [(&'a str, &'a str)];
    let questions: [(&[&str], Cases<'_>); 7] = [
        (
            asked_for("confirmed"),
            &[
                ("Yes, please!", "confirmed=true"),
                ("no thanks", "confirmed=false"),
                ("yes, but make it 12", by_model),
            ],
        ),
        (
            asked_for("deposit"),
            &[("$1,500", "deposit=1500"), ("fifty", "deposit=50"), ("50 or so", by_model), ("50?", by_model)],
        ),
        (
            asked_for("size"),
            &[("Small", "size=small"), ("For a child", "size=small"), ("not small", by_model)],
        ),
        (asked_for("term"), &[("12", "term=12"), ("24 months", "term=24"), ("two years", "term=24")]),
        (asked_for("rider"), &[("Ada", by_model), ("never mind", by_model)]),
        (&["/repair", "/SetSlots(day=today, problem=rust)"], &[("5", by_model), ("$5", by_model)]),
        (&[], &[("I want to rent a bike", by_model)]),
    ];
    for (before, cases) in questions {
        assert_understood(&baton, before, cases).await;
    }
    let cases = questions.iter().flat_map(|(_, cases)| *cases);
    assert_eq!(model.requests().len(), cases.filter(|(_, wanted)| *wanted == by_model).count());
}

#[tokio::test]
async fn local_answers_can_be_turned_off() {
    let model = Model::start().await;
    let setup = on_model(bikes(), &model);
    setup.write("config.yml", "pipeline: [{name: CompactLLMCommandGenerator, local_answers: false}]");
    model.says("set slot deposit 51");
    assert_understood(&setup.start().await, asked_for("deposit"), &[("50", "deposit=51")]).await;
}

#[tokio::test]
async fn the_prompt_opens_the_same_way_on_every_turn_and_stays_bounded() {
    let model = Model::start().await;
    model.otherwise(Completion::text("offtopic reply"));
    let baton = on_model(bikes(), &model).start().await;
    play(&baton, &[], "first").await;
    let sender = play(&baton, &["/join", "/rent"], "second").await;
    for turn in 0..20 {
        baton.say(&sender, &format!("message {turn:02} {}", "and so on ".repeat(35))).await;
    }
    let requests = model.requests();
    let fixed = &requests[0].body["messages"][0];
    assert!(requests.iter().all(|request| request.body["messages"][0] == *fixed));
    assert!(fixed["content"].as_str().unwrap().contains("rent_bike: Rent a bike for a while."));

    let (before, after) = (requests[0].prompt(), requests[1].prompt());
    assert!(!before.contains("member_discount") && after.contains("member_discount"), "{after}");
    assert!(!after.contains("sign_guest_book") && after.contains("USER: second"), "{after}");
    assert_eq!(requests[10].prompt().len(), requests[21].prompt().len());
}

#[tokio::test]
async fn a_custom_prompt_gets_rasas_variables() {
    let model = Model::start().await;
    let setup = on_model(bikes(), &model);
    setup.write(
        "config.yml",
        "pipeline: [{name: SingleStepLLMCommandGenerator, prompt_template: own.jinja2}]",
    );
    setup.write(
        "own.jinja2",
        "{{ available_flows | map(attribute='name') | join(' ') }}
{% for slot in available_flows[0].slots %}{{ slot.name }} {% endfor %}{{ available_flows[0].description | to_json_escaped_string }}
{{ current_flow }} {% for slot in flow_slots[:2] %}{{ slot.name }}:{{ slot.type }}={{ slot.value }} {% endfor %}
{{ current_slot }} {{ current_slot_type }} {{ current_slot_allowed_values }} {{ current_datetime.tzname() }}
{{ user_message }}
{{ current_conversation }}",
    );
    let baton = setup.start().await;
    model.says("SetSlot(size, small)");
    let sender = play(&baton, asked_for("size"), "a little one").await;
    assert_eq!(
        model.last_request().prompt(),
        "rent_bike book_repair opening_hours cancel_order
rider size deposit term yearly_distance \"Rent a bike for a while.\"
rent_bike rider:text=Ada size:categorical=undefined 
size categorical ['small', 'large', 'extra large'] UTC
a little one
USER: /rent
AI: Who is riding?
USER: /SetSlots(rider=Ada)
AI: Which size?
Buttons:
 1. For a child: set slot size small
USER: a little one"
    );
    assert_eq!(commands(&baton, &sender).await, "size=small");
}

#[tokio::test]
async fn a_third_of_aces_typed_messages_make_no_command_call() {
    let model = Model::start().await;
    let baton = on_model(Baton::demo(), &model).start().await;
    let (research, found) = ("start flow car_research", serde_json::json!({"models": ["Tesla Model 3"]}));
    let turns = [
        ("What's a good electric car?", research),
        ("Okay, find one near me.", "start flow car_shopping"),
        ("What's its safety rating?", research),
        ("94103", ""),
        ("yes", ""),
        ("Can I finance it?", "start flow car_financing"),
        ("$5,000", ""),
        ("five years", ""),
        ("$120k", ""),
        ("Actually, make it 48 months", "set slot loan_term 48"),
        ("yes", ""),
        ("What's a good minivan?", research),
    ];
    for (message, reply) in turns {
        if !reply.is_empty() {
            model.says(reply);
        }
        if reply == research {
            model.queue(Completion::text_and_calls("Here you are.", &[("task_completed", found.clone())]));
        }
        baton.say("ada", message).await;
    }
    assert!(baton.messages("ada").await.iter().any(|text| text.contains("application is filed")));
    let calls = model.requests().iter().filter(|request| request.tool_names().is_empty()).count();
    assert_eq!(calls, turns.iter().filter(|(_, reply)| !reply.is_empty()).count());
    assert!(3 * (turns.len() - calls) >= turns.len(), "{calls} calls");
}
