//! Mistakes in flows, conditions, slots and responses.

use insta::assert_snapshot;

use super::{check, check_flows};

#[tokio::test]
async fn every_unknown_name_is_reported_in_one_pass() {
    let text = "
flows:
  order:
    descripton: Takes an order.
    persisted_slots: [colour]
    steps:
      - collect: szie
      - id: ask_colour
        collect: colour
        rejections: [{if: slots.color = 'red', utter: utter_no_red}]
        next: ask_color
      - action: check_stok
      - action: pay
      - call: pya
      - set_slots: [{sise: null}]
      - call: reserve
        mcp_server: stock
      - link: paay
  pay: {description: Takes payment., steps: [{acton: check_stock}]}
slots:
  size: {type: txt}
  colour: {type: text, derived_from: [sizes]}
actions: [check_stock]
";
    assert_snapshot!(check_flows(text).await);
}

#[tokio::test]
async fn steps_of_the_wrong_shape_are_explained() {
    let text = "
flows:
  bad id: {description: Has no steps.}
  shapes:
    description: Wrong in many ways.
    steps:
      - id: twice
        action: utter_a
        collect: size
      - id: twice
        collect: size
        ask_before_filling: yes
        next:
          - if: slots.size
            then:
              - action: utter_a
      - noop: true
        next:
          - else: END
          - if: slots.size
            then: END
      - action: utter_a
        next: {if: slots.size, then: END}
      - link: shapes
        next: END
slots:
  size: {type: text}
responses:
  utter_a: [Hello]
  utter_ask_size: {text: Which size?}
  utter_nothing:
";
    assert_snapshot!(check_flows(text).await);
}

#[tokio::test]
async fn unreachable_steps_and_loops_that_never_wait_are_found() {
    let text = "
flows:
  dead_end:
    description: Stops early.
    steps:
      - {action: utter_a, next: END}
      - action: utter_a
      - action: utter_a
  spins:
    description: Talks for ever.
    steps:
      - {id: top, action: utter_a}
      - {action: utter_a, next: top}
  asks_once:
    description: Forgets to clear its slot.
    steps:
      - id: ask
        collect: sure
        next: [{if: slots.sure, then: END}, {else: [{action: utter_a, next: ask}]}]
  ping: {description: Ping., steps: [{action: utter_a}, {link: pong}]}
  pong: {description: Pong., steps: [{link: ping}]}
slots:
  sure: {type: bool}
responses:
  utter_a: [{text: A}]
  utter_ask_sure: [{text: Sure?}]
";
    assert_snapshot!(check_flows(text).await);
}

#[tokio::test]
async fn loops_that_do_wait_are_left_alone() {
    let text = "
flows:
  asks_again:
    description: Asks each time.
    steps:
      - {id: ask, collect: sure, ask_before_filling: true, next: [{if: slots.sure, then: END}, {else: ask}]}
  clears:
    description: Clears first.
    steps:
      - {id: ask, collect: sure, next: [{if: slots.sure, then: END}, {else: clear}]}
      - {id: clear, set_slots: [{sure: null}], next: ask}
  tests_first:
    description: Tests, then asks.
    steps:
      - {id: test, noop: true, next: [{if: slots.sure is null, then: [{collect: sure, next: test}]}, {else: END}]}
  covers_all:
    description: Never takes its else.
    steps:
      - id: ask
        collect: sure
        next: [{if: slots.sure, then: END}, {if: not slots.sure, then: END}, {else: ask}]
slots:
  sure: {type: bool}
responses:
  utter_ask_sure: [{text: Sure?}]
";
    assert_eq!(check_flows(text).await, "Checked 4 flows: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn calls_and_links_keep_to_their_rules() {
    let text = "
flows:
  a: {description: A., steps: [{call: b}]}
  b: {description: B., steps: [{call: a}, {link: c}]}
  c: {description: B., persisted_slots: [x], steps: [{link: pattern_correction}]}
  pattern_search: {steps: [{call: d}]}
  d: {description: D., steps: [{action: booking_form}, {action: action_back}]}
slots:
  x: {type: text, derived_from: [y]}
  y: {type: text, derived_from: [x]}
forms:
  booking_form: {required_slots: [x]}
";
    assert_snapshot!(check_flows(text).await);
}

/// A flow with one branch for each condition.
fn branching_on(conditions: &[&str]) -> String {
    let branches: String =
        conditions.iter().map(|when| format!("          - if: {when}\n            then: END\n")).collect();
    format!(
        "
slots:
  size: {{type: categorical, values: [small, large], initial_value: small}}
  term: {{type: categorical, values: [36, 48], initial_value: 36}}
  sure: {{type: bool, initial_value: false}}
  age: {{type: float, min_value: 0, max_value: 120, initial_value: 1}}
  name: {{type: text, initial_value: x}}
  unused: {{type: text}}
flows:
  f:
    description: Branches.
    steps:
      - noop: true
        next:
{branches}          - else: END
"
    )
}

#[tokio::test]
async fn conditions_in_another_language_are_translated() {
    let conditions = [
        "slots.size in ['small']",
        "slots.sure && slots.age",
        "1 < slots.age < 3",
        "slots.age + 1 > 2",
        "len(slots.name) > 2",
        "slots.name = 'x",
        "slots.name matches '('",
        "(slots.sure",
        "slots.age >",
    ];
    assert_snapshot!(check_flows(&branching_on(&conditions)).await);
}

#[tokio::test]
async fn conditions_that_cannot_mean_what_they_say_are_found() {
    let conditions = [
        "slots.name is not None",
        "slots.sure and slots.age or slots.name",
        "age > 3",
        "slots.name = yes",
        "slots.size = 'smal'",
        "slots.term = '36'",
        "slots.sure = 'true'",
        "slots.age = '5'",
        "slots.age > 150",
        "slots.name > 3",
        "slots.age > 65 and slots.age < 18",
        "slots.size = 'small' and slots.size = 'large'",
        "slots.unused",
        "slots.unused",
    ];
    assert_snapshot!(check_flows(&branching_on(&conditions)).await);
}

#[tokio::test]
async fn sound_conditions_are_left_alone() {
    let conditions = [
        "slots.size = 'LARGE'",
        "slots.term = 48",
        "slots.sure is true",
        "slots.age >= 18 and slots.age <= 18",
        "(slots.sure and slots.age) or slots.name",
        "\"{'small' 'large'} contains slots.size and slots.size != 'small'\"",
        "slots.{{context.collect}} is null",
    ];
    assert_eq!(check_flows(&branching_on(&conditions)).await, "Checked 1 flow: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn mistakes_in_responses_are_found() {
    let text = r#"
flows:
  f: {description: F., steps: [{collect: name}, {action: utter_hello}, {action: utter_total}]}
slots:
  name: {type: text}
responses:
  utter_ask_name:
    - text: Who are you?
      buttons:
        - {title: Ann, payload: /SetSlots(nme=Ann)}
        - {title: Bob, payload: '/inform{"name": "Bob"}'}
      metadata: {repphrase: true, ours: 1}
  utter_hello:
    - text: Hello {nmae}, {name.first}
    - text: "Hello {% if name %}"
      metadata: {template: jinja}
  utter_total:
    - text: That is ${total}
"#;
    assert_snapshot!(check_flows(text).await);
}

#[tokio::test]
async fn a_button_that_cannot_answer_its_question_is_found() {
    let text = r#"
flows:
  f: {description: F., steps: [{collect: size}, {collect: note}]}
slots:
  size: {type: categorical, values: [small, large]}
  note: {type: text}
responses:
  utter_ask_size:
    - text: Which?
      buttons:
        - {title: Small, payload: /SetSlots(size=Small)}
        - {title: Big, payload: /SetSlots(size=big)}
        - {title: As noted, payload: '/SetSlots(size={note})'}
        - {title: Neither, payload: /SetSlots(size=null)}
  utter_ask_note:
    - text: Anything else?
      buttons: [{title: Hot, payload: '/SetSlots(note=hot, please)'}]
"#;
    assert_snapshot!(check_flows(text).await);
}

#[tokio::test]
async fn what_would_load_and_then_quietly_misbehave_gets_a_warning() {
    let flows = r#"
flows:
  pattern_complete:
    steps: [action: utter_braces]
  order:
    description: Takes an order.
    steps:
      - collect: size
      - set_slots: [{is_big: "no"}]
      - action: utter_jinja
        if: slots.is_big
slots:
  size: {type: text, mappings: [{type: from_entity, entity: size}]}
  is_big: {type: bool}
responses:
  utter_ask_size: [{text: Which?, buttons: [{title: Big, paylod: /SetSlots(size=big)}]}]
  utter_braces: [text: "A {{ size }} one"]
  utter_jinja: [{text: "A {size} one, {{ size | shout }} {{ '| quoted' }}", metadata: {template: jinja}}]
"#;
    insta::assert_snapshot!(check_flows(flows).await);
}

#[tokio::test]
async fn a_template_too_deep_to_compile_is_refused() {
    let chain = format!("{{{{ '}}}}'{} }}}}", " ~ a".repeat(20_000));
    let branches = format!("{{% if a %}}{}{{% endif %}}", "{% elif a %}".repeat(20_000));
    for text in [chain, branches] {
        let response = serde_json::json!([{"text": text, "metadata": {"template": "jinja"}}]);
        let report = check_flows(&format!("responses: {{utter_deep: {response}}}")).await;
        assert!(report.contains("error: this is not valid Jinja"), "{report:.300}");
    }
}

#[tokio::test]
async fn mistakes_in_types_and_choices_are_found() {
    let flows = r#"
flows:
  order:
    description: Takes an order.
    steps:
      - {collect: day, max_attempts: 0, next: [{if: slots.day > 'Friday', then: END}, {else: plan}]}
      - {id: plan, collect: plan, on_give_up: nowhere}
slots:
  price: {type: money}
  fee: {type: money, currency: dollars}
  tip: {type: float, currency: USD}
  day: {type: date, prefer: soon, min_value: the spring}
  hour: {type: time, min_value: "18:00", max_value: "09:00"}
  size: {type: integer, choices: [1, big]}
  room: {type: text, choices: {from: slots.roms, title: "{{ item.name"}}
  rooms: {type: list, choises: [a]}
  plan: {type: text, mappings: [type: controlled]}
responses:
  utter_ask_day: [text: When?]
  utter_ask_plan: [text: Which?]
"#;
    let config = "{locale: British English, timezone: London}";
    assert_snapshot!(check(&[("flows/main.yml", flows), ("config.yml", config)]).await);
}

#[tokio::test]
async fn mistakes_in_inputs_codes_and_shares_are_found() {
    let flows = r#"
flows:
  order:
    description: Takes an order.
    inputs: [price, sure, {slot: cod}]
    waits_for: [order, odrer]
    steps: [noop: true]
slots:
  price: {type: money, currency: EUR, mappings: [type: controlled]}
  sure: {type: bool}
  code: {type: code}
  voucher: {type: code, pattern: "a)(b"}
  name: {type: text, pattern: "[a-z]+", percent_of: price}
  fee: {type: money, currency: GBP, percent_of: price}
  tip: {type: float, percent_of: slots.price}
  rest: {type: float, percent_of: rest}
"#;
    assert_snapshot!(check_flows(flows).await);
}

#[tokio::test]
async fn a_yes_that_can_be_given_in_advance_of_a_call_gets_a_warning_unless_its_author_has_chosen() {
    let flows = "
actions: [action_pay]
flows:
  pay:
    description: Pays.
    steps:
      - {collect: sure, next: [{if: slots.sure, then: pay}, {else: END}]}
      - {id: pay, action: action_pay}
slots: {sure: {type: bool}}
responses: {utter_ask_sure: [text: Sure?]}
";
    let warning = "`sure` can be given in advance, and `action_pay` then runs without this question";
    assert!(check_flows(flows).await.contains(warning));
    for (old, new) in [
        ("collect: sure,", "collect: sure, ask_before_filling: true,"),
        ("collect: sure,", "collect: sure, ask_before_filling: false,"),
        ("action: action_pay}", "action: action_pay, irreversible: true}"),
        ("[action_pay]", "[action_pay: {repeatable: true}]"),
        ("{else: END}", "{else: pay}"),
    ] {
        let report = check_flows(&flows.replace(old, new)).await;
        assert!(report.contains("0 errors") && !report.contains("in advance"), "{new}: {report}");
    }
}

#[tokio::test]
async fn a_jwt_key_outside_its_channel_is_an_error() {
    for credentials in ["jwt_key: secret", "rest: {jwt_key: secret}", "socket_io: {jwt_key: secret}"] {
        let report = check(&[("flows/main.yml", super::GREET), ("credentials.yml", credentials)]).await;
        assert!(report.contains("error: `jwt_key` is not read here"), "{report}");
    }
}
