//! What the redactor finds, and what it leaves alone.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Mask, Redactor, SensitiveValue, Source, excerpt, without_keys};

fn known(value: Value) -> SensitiveValue {
    SensitiveValue { key: 1, slot: "secret".into(), value, ..SensitiveValue::default() }
}

fn hidden(value: &SensitiveValue, text: &str) -> String {
    Redactor::new([value]).text(text, Source::Outside).into_owned()
}

#[test]
fn a_value_is_found_however_it_is_spaced_cased_rounded_or_escaped() {
    for (value, text, shown) in [
        (json!("de89 3704 0044"), "no IBAN DE8937040044.", "no IBAN ••••."),
        (json!("4111222233334444"), "id_4111-2222-3333-4444x", "id_••••x"),
        (json!(84250.75), "$84,250.75, 84.250,75 € or 84251", "$••••, •••• € or ••••"),
        (json!(90000.0), "90 000 of 900,000", "•••• of 900,000"),
        (json!("Müller-Weiß"), r#"{"n": "M\u00fcller-Wei\u00df"} MÜLLER WEISS"#, r#"{"n": "••••"} ••••"#),
        (json!("ada@example.com"), "GET /?to=ada%40example.com", "GET /?to=••••"),
        (json!("+442079460123"), "call +44 20 7946 0123", "call ••••"),
        (json!("张伟"), "我叫张伟。", "我叫••••。"),
        (json!("Smith"), r"name:\nSmith, Smithson", r"name:\n••••, Smithson"),
        (json!("1234"), "pin1234 and 12345", "pin•••• and 12345"),
        (json!(42), "42 of 420, a42 and 4 2", "•••• of 420, a42 and 4 2"),
        (json!([{"iban": "GB29NWBK", "open": true}]), "gb29 nwbk is true", "•••• is true"),
    ] {
        assert_eq!(hidden(&known(value), text), shown);
    }
}

#[test]
fn what_is_accounted_for_is_searched_only_for_a_value_that_cannot_be_there_by_chance() {
    let values = [known(json!(5000)), known(json!("4111222233334444"))];
    let shown =
        Redactor::new(&values).text("Send 5000 from 4111222233334444?", Source::Accounted).into_owned();
    assert_eq!(shown, "Send 5000 from ••••?");
}

#[test]
fn a_value_that_another_slot_has_too_is_hidden_only_where_it_is_its_own_slots() {
    let twin = SensitiveValue { has_twin: true, ..known(json!(5000)) };
    let mut call = json!({"secret": 5000.0, "deposit": 5000, "note": "Sent 5000", "event": {"name": "secret", "value": 5000}});
    Redactor::new([&twin]).hide(&mut call);
    assert_eq!(
        call,
        json!({"secret": "••••", "deposit": 5000, "note": "Sent 5000", "event": {"name": "secret", "value": "••••"}})
    );
}

#[test]
fn forgetting_one_spelling_leaves_a_value_that_is_still_held() {
    let (gone, kept) = ([known(json!("5000")), known(json!(7000))], [known(json!(5000.0))]);
    assert_eq!(
        Redactor::forgetting(&gone, &kept).text("7000 is now 5000", Source::Outside),
        "•••• is now 5000"
    );
}

#[test]
fn an_excerpt_leaves_no_part_of_a_value() {
    let text = "no card DE89 3704 0044 here";
    assert_eq!(
        [13, 16, 21, 99].map(|bytes| excerpt(text, bytes)),
        ["no card ", "no card ", "no card ", text]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_value_is_hidden_in_any_text(
        value in r"[0-9a-zA-ZßİǅΣς张]\PC{0,12}",
        before in r"\PC{0,8}",
        after in r"\PC{0,8}",
    ) {
        let (known, text) = (known(value.trim().into()), format!("{before} ({value}) {after}"));
        prop_assume!(value.chars().filter(|c| c.is_alphanumeric()).count() > 3 || !value.trim().contains(char::is_whitespace));
        let keyed = Redactor::new([&known]).with_mask(Mask::Keyed);
        let shown = keyed.text(&text, Source::Outside);
        prop_assert!(!shown.contains(&format!("({value})")), "{shown}");
        prop_assert_eq!(&without_keys(&shown), &hidden(&known, &text));
    }
}
