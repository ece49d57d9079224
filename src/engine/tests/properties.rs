//! What must hold of the engine for any sequence of commands and outcomes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::conversation::*;
use crate::engine::{Awaiting, Environment, Input, TurnLimits, decide};
use crate::load;
use crate::project::{Object, Project};

const FLOWS: &str = r#"
flows:
  order:
    description: Order a part.
    steps:
      - collect: part
      - call: deliver
        on_error: END
      - action: price_part
      - id: confirm
        collect: sure
        ask_before_filling: true
        next: [{if: slots.sure, then: send}, {else: END}]
      - id: send
        action: send_order
        irreversible: true
        on_unknown: END
      - collect: note
      - link: browse
  deliver:
    description: Arrange delivery.
    if: false
    steps:
      - collect: count
        rejections: [{if: slots.count > 2, utter: utter_no}]
      - call: courier
  browse:
    description: Browse parts.
    steps:
      - call: lookup
        mcp_server: stock
        mapping: {input: [{param: part, slot: part}], output: [{slot: part, value: result.structuredContent.part}]}
  spin:
    description: Loop until there is a note.
    steps:
      - id: again
        action: price_part
        next: [{if: slots.note, then: END}, {else: again}]
slots:
  part: {type: text, validation: {rejections: [{if: slots.part = "3", utter: utter_no}]}}
  count: {type: float}
  note: {type: text}
  sure: {type: bool}
  price: {type: float, mappings: [{type: controlled}], derived_from: [part]}
actions: [price_part, send_order]
responses:
  utter_ask_part: [{text: Part?}]
  utter_ask_count: [{text: Count?}]
  utter_ask_note: [{text: Note?}]
  utter_ask_sure: [{text: "Pay {price}?"}]
  utter_no: [{text: No.}]
"#;

const ENDPOINTS: &str = "
action_endpoint: {url: 'http://127.0.0.1:1/webhook'}
mcp_servers: [{name: stock, url: 'http://127.0.0.1:1/', tools: {lookup: {confirm: utter_ask_sure}}}]
";

const COURIER: &str = "
agent: {name: courier, protocol: a2a, description: Books a courier.}
configuration: {agent_card: 'http://127.0.0.1:1/'}
contract: {slots: [count, price]}
";

fn project(version: &str) -> Project {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in
        [("flows/all.yml", FLOWS), ("endpoints.yml", ENDPOINTS), ("config/agents/courier.yml", COURIER)]
    {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let options = load::Options { rasa_version: version.parse().ok(), ..load::Options::default() };
    let loaded = load::load(root.path(), &options);
    loaded.project.unwrap_or_else(|| panic!("{:#?}", loaded.diagnostics))
}

fn command() -> impl Strategy<Value = Command> {
    let flow = || {
        prop::sample::select(&["order", "order", "browse", "deliver", "spin", "nothing"])
            .prop_map(str::to_owned)
    };
    let slots = &[
        "part",
        "count",
        "sure",
        "note",
        "price",
        "continue_interrupted_flow_confirmation",
        "continue_conversation",
    ];
    let values = vec![json!("1"), json!("1"), json!("0"), json!("2"), json!("3"), json!("x"), Value::Null];
    let plain = vec![
        Command::CancelFlow,
        Command::ContinueAgent,
        Command::Search,
        Command::ChitChat,
        Command::RepeatMessages,
        Command::SkipQuestion,
        Command::CannotHandle,
        Command::RestartAgent("courier".into()),
        Command::SessionStart,
        Command::Restart,
    ];
    prop_oneof![
        3 => flow().prop_map(Command::StartFlow),
        12 => (prop::sample::select(slots), prop::sample::select(values))
            .prop_map(|(name, value)| Command::SetSlot { name: name.into(), value }),
        2 => prop::sample::select(plain),
        1 => prop::collection::vec(flow(), 0..3).prop_map(Command::Clarify),
    ]
}

/// The outside world, unreliable at random.
fn outcome(request: &Request, rng: &mut fastrand::Rng) -> Outcome {
    let price = Change::SetSlot { name: "price".into(), value: rng.u8(1..3).into() };
    let form = Form { key: "k".into(), message: "Sure?".into(), schema: Object::new(), url: None };
    match (request, rng.u8(..12)) {
        (_, 0) => Outcome::Failed(Failure::new(FailureKind::Failed, "down")),
        (_, 1) => Outcome::Unknown("lost".into()),
        (Request::RunAction { .. }, _) => {
            Outcome::ActionReturned(ActionReply { messages: vec![], changes: vec![price] })
        }
        (Request::CallTool(_), 2..5) => {
            Outcome::ToolAsked { forms: vec![form], pause: ToolPause::Live("t".into()) }
        }
        (Request::CallTool(_), n) => Outcome::ToolReturned(ToolResult {
            structured: Some(json!({"part": n.to_string()})),
            ..Default::default()
        }),
        (Request::SendToAgent(_), n) => Outcome::AgentReplied(AgentReply {
            completed: n % 2 == 0,
            texts: vec!["When?".into()],
            task: Some("task".into()),
            ..Default::default()
        }),
        _ => Outcome::Dismissed { confirmed: true },
    }
}

/// Plays one turn to its end, and returns its events.
fn turn(
    project: &Project,
    conversation: &mut Conversation,
    commands: Vec<Command>,
    rng: &mut fastrand::Rng,
) -> Vec<Event> {
    let text = if rng.u8(..4) == 0 { "no" } else { "yes" };
    let mut input = Input::Begin(Cause::Message(UserMessage { text: text.into(), ..Default::default() }));
    let mut events = Vec::new();
    let limits = TurnLimits { steps: 100, ..TurnLimits::default() };
    for _ in 0..200 {
        let environment = Environment { now: 0, seed: rng.u64(..), limits: &limits, has_model: &|_| false };
        let decision = decide(project, conversation, input, environment);
        events.extend(decision.events);
        input = match (decision.awaiting, conversation.pending().first()) {
            (Awaiting::User, _) => return events,
            (Awaiting::Understanding(_) | Awaiting::Literal(_), _) => {
                Input::Understood(Understanding { commands: commands.clone(), ..Default::default() })
            }
            (Awaiting::Outcomes(_), effect) => {
                let effect = effect.expect("the engine awaits an effect that it has not started");
                Input::Finished { id: effect.id.clone(), outcome: outcome(&effect.request, rng), millis: 0 }
            }
        };
    }
    panic!("the turn does not end");
}

fn assert_at_rest(project: &Project, conversation: &Conversation) {
    let (situation, stack) = (Situation::new(project, conversation), &conversation.stack);
    assert_eq!(conversation.turn, None);
    assert!(!conversation.replies.is_empty(), "no answer to {:?}", conversation.latest);
    assert!(
        stack.is_empty() || situation.open_question().is_some() || situation.waiting_job().is_some(),
        "{stack:#?}"
    );
    for (index, frame) in stack.iter().enumerate() {
        assert!(frame.step.is_none() || situation.step_of(frame).is_some(), "{stack:#?}");
        assert!(stack[..index].iter().all(|below| below.id != frame.id), "{stack:#?}");
        assert!(frame.origin != Origin::Call || stack[index - 1].origin != Origin::Pattern, "{stack:#?}");
        assert!(frame.trail.iter().all(|path| frame.step_at(project, path).is_some()), "{stack:#?}");
    }
}

/// Applies the event, and checks that any frame it adds has an id above all that came before.
fn fold(conversation: &mut Conversation, event: &Event, highest_id: &mut FrameId) {
    let before = conversation.stack.to_vec();
    conversation.apply(event);
    for frame in conversation.stack.iter() {
        match before.iter().find(|old| old.id == frame.id) {
            Some(old) => {
                assert_eq!((&old.flow, old.origin), (&frame.flow, frame.origin), "an id changed hands")
            }
            None => assert!(frame.id > *highest_id, "{frame:?} is new, and {highest_id} has been used"),
        }
    }
    *highest_id = conversation.stack.iter().map(|frame| frame.id).fold(*highest_id, FrameId::max);
}

#[test]
fn any_commands_end_their_turn_on_a_valid_stack_and_the_events_fold_into_the_snapshot() {
    let projects = [project("3.13"), project("3.16")];
    let turns = prop::collection::vec(prop::collection::vec(command(), 0..4), 1..30);
    let config =
        Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    proptest!(config, |(turns in turns, seed: u64, version in 0..projects.len())| {
        let (project, mut rng) = (&projects[version], fastrand::Rng::with_seed(seed));
        let (mut live, mut folded) = (Conversation::default(), Conversation::default());
        let mut highest_id = 0;
        for commands in turns {
            let wipes = commands.iter().any(|it| matches!(it, Command::Restart | Command::SessionStart));
            for event in turn(project, &mut live, commands, &mut rng) {
                fold(&mut folded, &serde_json::from_value(json!(event)).unwrap(), &mut highest_id);
            }
            prop_assert_eq!(&live, &folded);
            prop_assert_eq!(&live, &serde_json::from_value::<Conversation>(json!(live)).unwrap());
            if !wipes {
                assert_at_rest(project, &live);
            }
        }
    });
}
