//! What each kind of step does.

use serde_json::json;

use super::*;
use crate::support::Baton;
use crate::support::chat::Chat;

#[tokio::test]
async fn the_first_true_branch_wins_and_a_jump_falls_through_to_the_next_step() {
    let chat = Chat::start(&["
flows:
  grade:
    description: Grade a score.
    steps:
      - collect: score
        next:
          - {if: slots.score > 50, then: pass}
          - {if: slots.score > 90, then: END}
          - else:
              - {action: utter_fail, next: END}
      - {id: pass, action: utter_pass}
      - action: utter_well_done
slots:
  score: {type: float}
"])
    .await;
    chat.hears("start flow grade\nset slot score 95", &["utter_pass", "utter_well_done", ANYTHING_ELSE])
        .await;
    chat.hears("start flow grade\nset slot score 5", &["utter_fail", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn a_backward_jump_to_a_nested_id_makes_a_loop() {
    let chat = Chat::start(&["
flows:
  guess:
    description: Guess a word.
    steps:
      - noop:
        next:
          - {id: start, collect: word, next: judge}
      - id: judge
        noop: true
        next:
          - {if: slots.word = 'plum', then: END}
          - else:
              - {set_slots: [{word: null}], next: start}
slots:
  word: {type: text}
"])
    .await;
    chat.hears("start flow guess\nset slot word pear", &["utter_ask_word"]).await;
    chat.hears("set slot word fig", &["utter_ask_word"]).await;
    chat.hears("set slot word plum", &[ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn a_loop_that_never_waits_is_cut_off_and_the_conversation_goes_on() {
    let spin = "
flows:
  spin:
    description: Spin.
    steps:
      - id: again
        set_slots: [{comment: spinning}]
        next:
          - {if: slots.comment = 'spinning', then: again}
          - else: END
";
    let chat = Chat::start(&[PIZZERIA, spin]).await;
    chat.model.says("start flow spin");
    assert_eq!(chat.send(json!({"message": "spin it"})).await.said()[0], "utter_internal_error_rasa");
    chat.hears("start flow hours", &["utter_hours", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn action_listen_ends_the_turn_in_mid_flow() {
    let pause = "
flows:
  story:
    description: Tell a story.
    steps: [{action: utter_once}, {action: action_listen}, {action: utter_the_end}]
";
    let chat = Chat::start(&[pause]).await;
    chat.hears("start flow story", &["utter_once"]).await;
    chat.hears("skip question", &["utter_skip_question_answer", "utter_the_end", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn false_zero_empty_text_and_an_initial_value_all_count_as_filled() {
    let chat = Chat::start(&["
flows:
  form:
    description: Fill a form.
    steps:
      - set_slots: [{flag: false}, {count: 0}, {note: ''}]
      - collect: flag
      - collect: count
      - collect: note
      - collect: colour
      - {collect: last, utter: utter_other_question}
slots:
  flag: {type: bool}
  count: {type: float}
  note: {type: text}
  colour: {type: text, initial_value: red}
  last: {type: text}
"])
    .await;
    chat.hears("start flow form", &["utter_other_question"]).await;
}

#[tokio::test]
async fn an_optional_detail_with_no_question_is_passed_even_when_it_is_empty() {
    let project = "
flows:
  paint:
    description: Paint.
    steps:
      - set_slots: [{colour: null}]
      - collect: colour
      - action: utter_painted
slots:
  colour: {type: text, initial_value: red}
responses:
  utter_painted: [{text: Painted.}]
";
    let chat = Chat::serve(Baton::project(&[("flows/paint.yml", project)])).await;
    chat.hears("start flow paint", &["utter_painted", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn ask_before_filling_asks_although_the_opening_message_gave_a_value() {
    let chat = Chat::start(&[PIZZERIA]).await;
    let everything = "start flow order\nset slot size small\nset slot quantity 2\nset slot confirmed true";
    chat.hears(everything, &["utter_summary", "utter_ask_confirmed"]).await;
}

#[tokio::test]
async fn the_first_matching_rejection_empties_the_slot_then_speaks_and_asks_again() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot size small", &["utter_ask_quantity"]).await;
    let turn = chat.hears("set slot quantity 30", &["utter_too_many", "utter_ask_quantity"]).await;
    assert_eq!(turn.sets("quantity"), json!([30.0, null]));
    let emptied = turn.position(json!({"event": "slot", "name": "quantity", "value": null}));
    assert!(emptied < turn.position(json!({"text": "utter_too_many"})));
    chat.hears("set slot quantity 15", &["utter_phone_us", "utter_ask_quantity"]).await;
}

#[tokio::test]
async fn a_value_given_early_is_checked_when_its_step_is_reached() {
    let chat = Chat::start(&[PIZZERIA]).await;
    chat.hears("start flow order\nset slot quantity 30", &["utter_ask_size"]).await;
    chat.hears("set slot size large", &["utter_too_many", "utter_ask_quantity"]).await;
}

#[tokio::test]
async fn force_slot_filling_obeys_nothing_but_the_answer() {
    let forced = "
flows:
  complain:
    description: Complain.
    steps: [{collect: comment, force_slot_filling: true}, {action: utter_noted}]
";
    let chat = Chat::start(&[PIZZERIA, forced]).await;
    chat.hears("start flow complain", &["utter_ask_comment"]).await;
    let commands = "cancel flow\nstart flow hours\nset slot comment cold";
    chat.hears(commands, &["utter_noted", ANYTHING_ELSE]).await;
}

const CHAIN: &str = "
flows:
  join:
    description: Join the club.
    persisted_slots: [name]
    steps: [{collect: name}, {collect: age}, {link: welcome}]
  welcome:
    description: Welcome a member.
    if: false
    steps: [{action: utter_welcome}]
  deliver:
    description: Deliver.
    steps: [{collect: name}, {call: address}, {collect: age}, {action: utter_sent}]
  address:
    description: Take an address.
    if: false
    persisted_slots: [city]
    steps: [{collect: street}, {collect: city, next: END}]
  escalate:
    description: Escalate.
    steps: [{link: pattern_human_handoff}]
slots:
  name: {type: text}
  age: {type: float}
  street: {type: text}
  city: {type: text}
responses:
  utter_welcome: [{text: '{name}, {age}'}]
  utter_sent: [{text: 'To {street}'}]
";

#[tokio::test]
async fn a_link_completes_its_flow_and_resets_its_slots_before_the_next_starts() {
    let chat = Chat::start(&[CHAIN]).await;
    let turn = chat
        .hears("start flow join\nset slot name Ada\nset slot age 36", &["utter_welcome", ANYTHING_ELSE])
        .await;
    assert_eq!(turn.texts()[0], "Ada, None");
    assert_eq!(turn.flows("flow_completed"), ["join", "welcome"]);
}

#[tokio::test]
async fn a_flow_may_link_to_the_handoff_pattern() {
    let chat = Chat::start(&[CHAIN]).await;
    chat.model.says("start flow escalate");
    let turn = chat.send(json!({"message": "get me someone"})).await;
    assert_eq!(turn.said()[0], "utter_human_handoff_not_available");
}

#[tokio::test]
async fn a_called_flow_can_be_filled_early_and_keeps_its_slots_until_its_caller_ends() {
    let chat = Chat::start(&[CHAIN]).await;
    chat.hears("start flow deliver\nset slot street Elm", &["utter_ask_name"]).await;
    chat.hears("set slot name Ada", &["utter_ask_city"]).await;
    let returned = chat.hears("set slot city Bath", &["utter_ask_age"]).await;
    assert_eq!(returned.flows("flow_completed"), ["address"]);
    let last = chat.hears("set slot age 36", &["utter_sent", ANYTHING_ELSE]).await;
    assert_eq!(last.texts()[0], "To Elm");
    assert_eq!((chat.slot("street").await, chat.slot("city").await), (json!(null), json!("Bath")));
}

#[tokio::test]
async fn cancelling_a_called_flow_cancels_its_caller() {
    let chat = Chat::start(&[CHAIN]).await;
    chat.hears("start flow deliver\nset slot name Ada", &["utter_ask_street"]).await;
    let turn = chat.hears("cancel flow", &[CANCELLED, ANYTHING_ELSE]).await;
    assert!(turn.flows("flow_cancelled").contains(&"deliver"));
    assert!(chat.stack().await.is_empty());
    assert_eq!(chat.slot("name").await, json!(null));
}

#[tokio::test]
async fn a_guard_controls_only_starting() {
    let chat = Chat::start(&["
flows:
  gift:
    description: Claim the gift.
    if: not slots.claimed
    persisted_slots: [claimed]
    steps: [{set_slots: [{claimed: true}]}, {collect: wrapping}, {action: utter_gift}]
slots:
  claimed: {type: bool}
  wrapping: {type: text}
"])
    .await;
    chat.hears("start flow gift", &["utter_ask_wrapping"]).await;
    chat.hears("set slot wrapping blue", &["utter_gift", ANYTHING_ELSE]).await;
    assert!(chat.hears("start flow gift", &[REPHRASE]).await.flows("flow_started").is_empty());
}

#[tokio::test]
async fn any_message_moves_a_flow_past_action_listen_with_no_apology() {
    let flow = "flows: {pause: {description: Pause., steps: [action: utter_a, action: action_listen, action: utter_b]}}";
    let chat = Chat::start(&[flow]).await;
    chat.hears("start flow pause", &["utter_a"]).await;
    chat.hears("no command at all", &["utter_b", ANYTHING_ELSE]).await;
}

#[tokio::test]
async fn a_flow_does_not_go_past_a_question_or_a_statement_that_could_not_be_shown() {
    const APOLOGY: &str = "utter_internal_error_rasa";
    let flows = "
flows:
  broken: {description: A., steps: [{collect: sure}, {action: utter_paid}]}
  inapplicable: {description: B., steps: [{collect: agreed}, {action: utter_paid}]}
  by_action: {description: D., steps: [{collect: willing}, {action: utter_paid}]}
  patient: {description: E., steps: [{collect: name}]}
  pattern_cancel_flow: {description: Cancel., steps: [{action: utter_ask_sure}, {action: action_cancel_flow}]}
  handled:
    description: C.
    steps:
      - {action: utter_ask_sure, on_error: [{action: utter_no_total, next: END}]}
      - action: utter_paid
slots:
  total: {type: text, initial_value: lots}
  sure: {type: bool}
  agreed: {type: bool}
  willing: {type: bool}
  name: {type: text}
actions: [action_ask_willing]
responses:
  utter_ask_sure: [{text: 'Pay {{ total | int }}?', metadata: {template: jinja}}]
  utter_ask_agreed: [{text: Agreed?, condition: slots.sure}]
";
    let chat = Chat::start(&[flows]).await;
    chat.actions.returns("action_ask_willing", json!([]), json!([{"response": "utter_ask_sure"}]));
    for flow in ["broken", "inapplicable", "by_action"] {
        let turn = chat.hears(&format!("start flow {flow}"), &[APOLOGY, ANYTHING_ELSE]).await;
        assert_eq!(turn.flows("flow_cancelled"), [flow]);
        assert!(chat.stack().await.is_empty());
    }
    chat.hears("start flow handled", &["utter_no_total", ANYTHING_ELSE]).await;

    chat.hears("start flow patient", &["utter_ask_name"]).await;
    chat.hears("cancel flow", &[APOLOGY, ANYTHING_ELSE]).await;
}
