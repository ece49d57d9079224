//! What a longer message points to among some choices.

use serde_json::{Value, json};

use crate::values::{Choice, Kind, Locale, Reader, Reading, Setting, Topic, Wanted};

const PHONES: [&str; 3] = ["Fairphone 5", "Nokia G42", "Nokia Model X"];

fn read(language: &str, kind: &Kind, text: &str) -> Value {
    let reader = Reader(Setting { locale: Locale::parse(language).unwrap(), ..Setting::default() });
    let choices = PHONES.iter().zip(1..).map(|(it, nth)| Choice { value: nth.into(), title: (*it).into() });
    let topic = Topic::new("phone", "", "").in_flow([
        "Order a model.",
        "is it waterproof",
        "compare",
        "get one",
        "bestell",
    ]);
    let wanted = Wanted { choices: Some(choices.collect()), ..Wanted::new(kind).about(topic) };
    let kinds = Topic::new("phone", "", "").in_flow(["Order a model."]);
    match reader.reference(&wanted, &kinds, text).map(|it| it.reading) {
        Some(Reading::Sure(value)) => value,
        Some(Reading::Unsure(values)) => json!({"maybe": values}),
        Some(Reading::Unfit(..)) | None => Value::Null,
    }
}

#[track_caller]
fn assert_read(language: &str, kind: &Kind, table: &[(Value, &[&str])]) {
    let rows = table.iter().flat_map(|(wanted, texts)| texts.iter().map(move |text| (text, wanted)));
    let read = rows.map(|(text, wanted)| (text, wanted, read(language, kind, text)));
    let wrong = Vec::from_iter(read.filter(|(_, wanted, got)| *wanted != got));
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_choice_is_found_by_its_place_its_title_or_a_telling_part() {
    let first =
        ["I'll take the Fairphone", "order the first phone", "is the fairphone waterproof?", "the top one"];
    let second = [
        "ok order me the second one",
        "order the 2nd one for us",
        "number 2 please",
        "I want option two",
        "2",
        "could you get a Nokia G42 for me",
        "go with the G42",
        "go with the G42, the Fairphone is rather dear",
        "order that G42 for me",
        "order my second phone",
        "the second one, not the first",
        "not the Fairphone, the middle one",
    ];
    let third = ["order the last one", "the third, please", "I'd like the Model X"];
    assert_read("en", &Kind::Text, &[(json!(1), &first), (json!(2), &second), (json!(3), &third)]);
    assert_read(
        "de",
        &Kind::Text,
        &[(json!(2), &["bestell mir das zweite bitte"]), (Value::Null, &["nicht das zweite"])],
    );
}

#[test]
fn what_only_looks_like_a_reference_is_none() {
    let others = [
        "order one",
        "order 2 of them",
        "I want a Fairphone",
        "order the Fairphone 4",
        "order the fairphone plus",
        "order the Nokia Lumia",
        "tell me about the model",
        "order anything but the Fairphone",
        "don't order the second one",
        "order something cheaper than the G42",
        "wait a second",
        "when is the first payment",
        "first, what does it cost",
        "order it at last",
        "order one for the 2nd of May",
        "first I want to order a phone",
        "trade in my Fairphone",
        "order a phone, the Fairphone is not for me",
        "no, 2 is too many",
    ];
    assert_read("en", &Kind::Text, &[(Value::Null, &others)]);
}

#[test]
fn what_could_be_several_is_asked_back_unless_a_list_takes_them_all() {
    let table: [(Value, &[&str]); 4] = [
        (
            json!({"maybe": [1]}),
            &[
                "I hate the Fairphone, order me one",
                "order one to replace the Fairphone",
                "the first one was broken",
            ],
        ),
        (json!({"maybe": [2, 3]}), &["order the Nokia"]),
        (json!({"maybe": [1, 3]}), &["order the first or the last"]),
        (json!({"maybe": [1, 2, 3]}), &["order the fourth one", "order the other one"]),
    ];
    assert_read("en", &Kind::Text, &table);
    assert_read("en", &Kind::List, &[(json!([1, 3]), &["compare the first and the third"])]);
}
