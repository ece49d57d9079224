//! What the targets in `fuzz/` call. Each takes any text, and panics only if it has found a bug.
//!
//! Where a target needs several texts, tabs divide them.

use std::path::Path;
use std::sync::LazyLock;

use jiff::civil::{DateTime, datetime};
use serde_json::Value;

use crate::conversation::{Command, Conversation, Frame, Situation, UserMessage};
use crate::project::payload::set_slot;
use crate::project::{Condition, Object, Pattern, Project, Scope, Slot};
use crate::understanding::{Literal, asking, commands, payload};
use crate::values::{
    Candidate, Choice, Locale, Reader, Reading, Role, Setting, Topic, Wanted, as_text, numbers_in,
};
use crate::wire::a2a::{Call, Card, Event, Outgoing, Task, Version, read_answer, read_request};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz");
const LOCALES: [&str; 8] = ["en", "en-US", "en-GB", "en-IN", "de-DE", "fr-CH", "ja-JP", "ar-EG"];
/// `mocked_datetime` can put the clock at either end of the calendar.
const CLOCKS: [DateTime; 4] = [
    datetime(2027, 3, 2, 9, 0, 0, 0),
    datetime(2028, 2, 29, 23, 59, 0, 0),
    datetime(1, 1, 1, 0, 0, 0, 0),
    datetime(9999, 12, 30, 12, 0, 0, 0),
];
const VERSIONS: [Version; 2] = [Version::V0_3, Version::V1_0];

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let loaded = crate::load::load(&Path::new(FOLDER).join("project"), &Default::default());
    loaded.project.unwrap_or_else(|| panic!("{:#?}", loaded.diagnostics))
});

/// A condition, and then the value of `slots.note` and of `context.note`.
pub fn conditions(input: &str) {
    let (source, note) = halves(input);
    let Ok(condition) = Condition::compile(source) else { return };
    let note = json_or_text(note);
    let conversation = Conversation { slots: [("note".into(), note.clone())].into(), ..Default::default() };
    let context = Object::from_iter([("collect".into(), "size".into()), ("note".into(), note)]);
    let scope = Scope { slots: Situation::new(&PROJECT, &conversation).slots(), context: &context };

    let (holds, verdict) = (condition.holds(scope), condition.verdict(scope));
    assert!(verdict.is_none_or(|verdict| verdict == holds));
    // The line break ends any comment. It may now nest too deeply.
    if let Ok(opposite) = Condition::compile(&format!("not ({source}\n)")) {
        assert_eq!(opposite.verdict(scope), verdict.map(|holds| !holds));
    }
}

/// A message, which is then also written into a payload as a value.
pub fn payloads(input: &str) {
    for (conversation, from_operator) in [(Conversation::default(), true), (asking_for("note"), false)] {
        let message = UserMessage { text: input.to_owned(), from_operator, ..UserMessage::default() };
        if let Literal::Text(text) = payload::read(Situation::new(&PROJECT, &conversation), &message) {
            assert!(!text.is_empty() && input.contains(text));
        }
    }

    let read_back = |name: &str, value: &Value| {
        let written = set_slot(name, value);
        match payload::set_slots(&PROJECT, &written).as_deref() {
            Some([Command::SetSlot { name: own, value }]) if own == name => value.clone(),
            other => panic!("{written:?} gave {other:?}"),
        }
    };
    // A payload has no way to write a blank, and keeps no spaces around a value.
    if !input.trim().is_empty() {
        assert_eq!(read_back("note", &input.into()).as_str().map(str::trim), Some(input.trim()));
    }
    let items = Vec::from_iter(input.split('\t').map(json_or_text));
    let read = read_back("extras", &items.clone().into());
    let texts = |items: &Vec<Value>| Vec::from_iter(items.iter().map(as_text));
    assert_eq!(read.as_array().map(texts), Some(texts(&items)));
}

/// A user's message, and then the model's reply to it.
pub fn commands(input: &str) {
    let (message, reply) = halves(input);
    let conversation = asking_for("deposit");
    let parsed = commands::parse(&PROJECT, reply);
    assert!(!parsed.is_empty());
    assert!(parsed.iter().enumerate().all(|(index, command)| !parsed[..index].contains(command)));
    let understood = commands::understand(Situation::new(&PROJECT, &conversation), message, reply);
    assert!(understood.iter().map(Command::slot).eq(parsed.iter().map(Command::slot)));
}

/// Four letters pick the slot, the other slots, the locale and the clock, with `a` for the first of each.
/// After them come the answer, the question, and the titles of any choices.
pub fn values(input: &str) {
    let Some((letters, rest)) = input.split_at_checked(4) else { return };
    let [first, stride, locale, clock] =
        [0, 1, 2, 3].map(|at| usize::from(letters.as_bytes()[at].wrapping_sub(b'a')));
    let mut fields = rest.split('\t');
    let (text, question) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let titles = Vec::from_iter(fields.take(8));

    let formats = Locale::parse(LOCALES[locale % LOCALES.len()]).unwrap();
    let keeps_its_words = (locale / LOCALES.len()).is_multiple_of(2);
    let locale = if keeps_its_words { formats } else { formats.speaking(Locale::default()) };
    let reader = Reader(Setting { locale, now: CLOCKS[clock % CLOCKS.len()] });
    let slots = Vec::from_iter(PROJECT.flows["book"].collects().map(|step| &PROJECT.slots[&step.slot]));
    let nth = |step: usize| slots[(first + step * (1 + stride % 7)) % slots.len()];
    let (slot, conversation) = (nth(0), asking_for("note"));
    let choice = |title: &&str| {
        Some(Choice { value: slot.kind.fit_choice(&(*title).into()).ok()?, title: (*title).to_owned() })
    };
    let choices = Vec::from_iter(titles.iter().filter_map(choice));
    let asked = || {
        let wanted = Wanted::new(&slot.kind).about(Topic::new(&slot.name, "", question));
        if choices.is_empty() { wanted } else { Wanted { choices: Some(choices.clone()), ..wanted } }
    };
    let other = |slot: &'static Slot| Candidate {
        is_latest: true,
        wanted: asking::wanted(Situation::new(&PROJECT, &conversation), slot, None),
        role: if slot.initial_value.is_null() { Role::Empty } else { Role::Filled(&slot.initial_value) },
    };
    let candidates =
        [Candidate { wanted: asked(), role: Role::Asked, is_latest: false }, other(nth(1)), other(nth(2))];

    for candidates in [&candidates[..1], &candidates[1..], &candidates[..]] {
        for found in reader.assign(candidates, text) {
            check_reading(&candidates[found.index].wanted, found.reading, locale);
        }
    }
    let (wanted, proposed) = (&candidates[0].wanted, json_or_text(text));
    check_reading(wanted, reader.accept(asked(), &proposed), locale);
    if let Some(reading) = reader.second_opinion(wanted, &json_or_text(question), text) {
        check_reading(wanted, reading, locale);
    }

    let options = Choice::numbered(titles.iter().copied());
    assert!(reader.choose(&titles, text).is_none_or(|index| index < titles.len()));
    reader.pick(&options, wanted, text);
    reader.pick_by_title(&options, &wanted.topic, text);
    reader.confirm(&options, text);
    reader.is_only_a_value(wanted, text);
    reader.yes_or_no(question, text);
    reader.may_be_a_yes(&wanted.topic, text);
    reader.is_skipping(&wanted.topic, text);
    reader.asks_for_change(text);
    reader.may_correct(text);
    reader.signals_a_correction(text);
    reader.is_finishing(text);
    numbers_in(locale, text);
}

/// What is taken or read back must be in the stored form already, and printable.
fn check_reading(wanted: &Wanted<'_>, reading: Reading, locale: Locale) {
    let values = match reading {
        Reading::Sure(value) => vec![value],
        Reading::Unsure(values) => values,
        Reading::Unfit(..) => return,
    };
    assert!(!values.is_empty());
    for value in values {
        assert_eq!(wanted.kind.fit(&value).as_ref(), Ok(&value));
        wanted.kind.print(&value, locale);
    }
}

/// JSON, which is read as a request, a card, an answer, an event and a task.
pub fn a2a(input: &str) {
    for version in VERSIONS {
        match read_request(input.as_bytes(), Some(version.as_str())) {
            (_, Ok(call)) => check_call(&call),
            (responder, Err(error)) => {
                let read = read_answer(responder.error(&error).to_string().as_bytes()).unwrap().unwrap_err();
                assert_eq!((read.code, read.message), (error.code, error.message));
            }
        }
    }
    let Ok(json) = serde_json::from_str::<Value>(input) else { return };
    if let Ok(card) = Card::from_json(&json) {
        for version in VERSIONS {
            let write = |card: &Card| card.to_json("https://agent.invalid", true, version);
            let read = Card::from_json(&write(&card)).unwrap();
            assert!(read.interface.is_some());
            assert_eq!(write(&read), write(&card));
        }
    }
    let result = read_answer(input.as_bytes()).ok().and_then(Result::ok).unwrap_or(json);
    if let Ok(event) = Event::from_json(result.clone()) {
        check_event(&event);
    }
    if let Ok(mut task) = serde_json::from_value::<Task>(result) {
        Event::updates_to(task.clone()).iter().for_each(check_event);
        let mut places = Default::default();
        for (index, artifact) in std::mem::take(&mut task.artifacts).into_iter().enumerate() {
            task.add_artifact(artifact, index % 2 == 1, &mut places);
        }
        check_event(&Event::Task(task.with_history_length(Some(1))));
    }
}

fn check_call(call: &Call) {
    let write = |call: &Call, version| {
        let outgoing = match call {
            Call::Send(sent) => Outgoing::Send { message: &sent.message, blocking: sent.blocking },
            Call::Stream(sent) => Outgoing::Stream(&sent.message),
            Call::Get(task) => Outgoing::Get(&task.id),
            Call::Cancel(task) => Outgoing::Cancel(&task.id),
            Call::Subscribe(task) => Outgoing::Subscribe(&task.id),
            Call::List(_) => return None,
        };
        Some(outgoing.to_json(version, None))
    };
    for version in VERSIONS {
        let Some(written) = write(call, version) else { return };
        match read_request(written.to_string().as_bytes(), Some(version.as_str())).1 {
            Ok(read) => assert_eq!(write(&read, version), Some(written)),
            // 0.3 wraps some data in an object, which can take it past the depth that JSON is read to.
            Err(error) => assert!(error.message.contains("recursion limit"), "{error}"),
        }
    }
}

fn check_event(event: &Event) {
    for version in VERSIONS {
        let written = event.to_json(version);
        let read = Event::from_json(written.clone()).unwrap();
        assert_eq!(read.to_json(version), written);
        // Only 1.0 can carry every message as it is.
        if let (Event::Message(message), Event::Message(read), Version::V1_0) = (event, &read, version) {
            assert_eq!((read, read.data()), (message, message.data()));
        }
    }
}

fn asking_for(slot: &str) -> Conversation {
    let context = Object::from_iter([("collect".into(), slot.into())]);
    let mut conversation = Conversation::default();
    conversation.stack.push(Frame { flow: "book".into(), ..Frame::default() });
    conversation.stack.push(Frame {
        flow: Pattern::CollectInformation.id().into(),
        context,
        ..Frame::default()
    });
    conversation
}

fn halves(input: &str) -> (&str, &str) {
    input.split_once('\t').unwrap_or((input, ""))
}

fn json_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

#[test]
fn every_seed_passes_its_target() {
    let targets = [
        ("conditions", conditions as fn(&str)),
        ("payloads", payloads),
        ("commands", commands),
        ("values", values),
        ("a2a", a2a),
    ];
    for (name, target) in targets {
        for seed in Path::new(FOLDER).join("seeds").join(name).read_dir().unwrap() {
            let seed = seed.unwrap().path();
            println!("{}", seed.display());
            target(&std::fs::read_to_string(seed).unwrap());
        }
    }
}
