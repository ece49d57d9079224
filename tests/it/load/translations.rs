//! Languages, what is left to translate, and examples that contradict each other.

use insta::assert_snapshot;

use super::{GREET, check, check_flows};

#[tokio::test]
async fn mistakes_in_the_languages_are_named() {
    let config =
        "language: english\nadditional_languages: [en-US, en_us, 'de, fr', klingon, x-en-formal, [it]]\n";
    let flows =
        GREET.replace("Hello}", "Hello, translation: {en: Hi}}").replace("steps", "if: false\n    steps");
    assert_snapshot!(check(&[("flows/main.yml", &flows), ("config.yml", config)]).await);
}

#[tokio::test]
async fn what_is_untranslated_is_listed_by_language_and_kind() {
    let flows = r#"
flows:
  pay:
    description: Pays.
    translation: {de: {name: Zahlung}}
    steps: [collect: account, call: send]
  send: {description: Sends., if: false, steps: [{call: pay, mcp_server: bank}]}
slots:
  account: {type: text, choices: [{value: s, title: Savings, translation: {de: {title: Sparkonto}}}, 7]}
responses:
  utter_ask_account:
    - text: Which account?
      translation: {de: Welches Konto?, fr: Quel compte ?}
      buttons:
        - {title: Savings, payload: /SetSlots(account=s), translation: {fr: {title: Épargne}}}
        - {title: Deutsch, payload: /SetSlots(language=de)}
  utter_sure: [{text: "Pay from {account}?", translation: {de: "Von {konto} zahlen?", es: "¿Pagar de {account}?"}}]
  utter_paid:
    - text: "Paid from {{ slots.account }} for {{ context.flow_id }}."
      translation: {de: "Von {{ shown.account }} bezahlt.", fr-CA: "{{ account }} : {{ context.flow_id }}", es: Pagado.}
      metadata: {template: jinja}
  utter_button_keep: [translation: {de: Behalten}, translation: {de: Lassen}]
  utter_only_a_value: [text: "{account}"]
  utter_by_condition: [text: Hello, {text: Hallo, condition: "slots.language = 'de'"}]
"#;
    let many = String::from_iter(
        (1..=12).map(|n| format!("  utter_number_{n}: [{{text: Hi, translation: {{de: Hi}}}}]\n")),
    );
    let report = check(&[
        ("flows/main.yml", flows),
        ("flows/more.yml", &format!("responses:\n{many}")),
        ("config.yml", "language: en\nadditional_languages: [de-CH, fr, en-GB]\n"),
        (
            "endpoints.yml",
            "mcp_servers: [{name: bank, url: 'http://127.0.0.1:1/', tools: {pay: {confirm: utter_sure}}}]",
        ),
    ])
    .await;
    assert_snapshot!(report);
}

#[tokio::test]
async fn a_project_in_one_built_in_language_needs_no_translations() {
    let report = check(&[("flows/main.yml", GREET), ("config.yml", "language: pt-BR")]).await;
    assert_eq!(report, "Checked 1 flow: 0 errors, 0 warnings\n");
}

#[tokio::test]
async fn a_language_that_baton_does_not_speak_gets_a_list_of_what_to_write() {
    let flows = format!(
        "{GREET}  utter_cannot_handle: [text: Samahani.]\n  utter_button_done: [translation: {{sw: Tayari}}]\n"
    );
    let report = check(&[("flows/main.yml", &flows), ("config.yml", "language: sw")]).await;
    assert!(report.contains("baton has no replies of its own in `sw`"), "{report}");
    assert!(report.contains("baton has no words for `sw`"), "{report}");
    let listed =
        ["utter_button_yes", "utter_cannot_handle", "utter_button_done"].map(|it| report.contains(it));
    assert_eq!(listed, [true, false, false], "{report}");
}

#[tokio::test]
async fn examples_that_contradict_each_other_are_found() {
    let flows = r#"
flows:
  block:
    description: Blocks a card.
    examples: [Block my card, my card is gone]
    not_examples: [how do I unblock it, "block my card!"]
    steps: [action: utter_cannot_handle]
  replace:
    description: Replaces a card.
    examples: [My card is gone., how do I unblock it]
    steps: [action: utter_cannot_handle]
  for_members: {description: One., if: slots.member, examples: join, steps: [action: utter_cannot_handle]}
  for_others: {description: Two., if: not slots.member, examples: join, steps: [action: utter_cannot_handle]}
slots:
  member: {type: bool, initial_value: false}
"#;
    assert_snapshot!(check_flows(flows).await);
}
