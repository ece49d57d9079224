//! `baton chat`, from a pipe.

use crate::support::Baton;
use crate::support::model::Model;
use crate::support::terminal::chat;

const TABLE: &str = r#"
flows:
  book:
    description: Book a table.
    nlu_trigger: [{intent: book}]
    run_pattern_completed: false
    steps: [{collect: place}, {collect: guests}, {action: utter_booked}]
  pattern_session_start:
    steps: [{action: utter_hello}]
slots: {place: {type: text}, guests: {type: text}}
responses:
  utter_hello: [{text: "Hello.\e[2J\nAsk away.", image: "https://example.com/a.png"}]
  utter_ask_place:
    - text: Where?
      buttons:
        - {title: Inside, payload: /SetSlots(place=inside)}
        - {title: Map, url: "https://example.com/map"}
        - {title: Terrace, payload: /SetSlots(place=terrace)}
  utter_ask_guests:
    - text: How many?
      buttons: [{title: "2", payload: /SetSlots(guests=two)}, {title: "4", payload: /SetSlots(guests=four)}]
  utter_booked: [{text: "{guests}, {place}."}]
"#;

#[tokio::test]
async fn numbers_press_buttons_and_the_output_is_a_transcript() {
    let project = Baton::project(&[("flows/table.yml", TABLE)]);
    let (code, transcript, _) = chat(&project, &[], "\u{feff}/book\r\n\r\n2\r\n2".as_bytes()).await;
    let expected = "\
bot> Hello.[2J
     Ask away.
bot> [image] https://example.com/a.png
you> /book
bot> Where?
     1. Inside
     Map: https://example.com/map
     2. Terrace
you> 2
bot> How many?
     1. 2
     2. 4
you> 2
bot> two, terrace.
";
    assert_eq!((code, transcript.as_str()), (Some(0), expected));
    assert!(!project.dir().join(".baton").exists());
}

#[tokio::test]
async fn a_number_that_is_no_button_is_an_ordinary_answer() {
    let (_, transcript, _) =
        chat(&Baton::project(&[("flows/table.yml", TABLE)]), &[], b"/book\n1\n7\n").await;
    assert!(transcript.ends_with("bot> 7, inside.\n"), "{transcript}");
}

#[tokio::test]
async fn it_takes_a_model_and_runs_beside_a_server() {
    let model = Model::start().await;
    model.says("start flow book\nset slot place garden");
    let server = Baton::project(&[("flows/table.yml", TABLE)]).start().await;
    let flags = ["--model-url", model.url(), "--model", "small"];
    let (_, transcript, log) = chat(&server.setup, &flags, b"somewhere green please\n").await;
    assert!(transcript.contains("please\nbot> How many?"), "{transcript}{log}");
    assert_eq!(model.last_request().body["model"], "small");
}

#[tokio::test]
async fn a_refused_message_fails_the_run_but_not_the_rest_of_the_chat() {
    let input = format!("{}\n/book\n", "x".repeat(2_000_000));
    let project = Baton::project(&[("flows/table.yml", TABLE)]);
    let (code, transcript, log) = chat(&project, &[], input.as_bytes()).await;
    assert_eq!(code, Some(1));
    assert!(log.contains("error: ") && transcript.ends_with("2. Terrace\n"), "{log}");
}
