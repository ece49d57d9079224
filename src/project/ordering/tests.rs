//! Comparisons, through compiled expressions and templates.

use serde_json::{Value, json};

use crate::project::{Expression, Object, Template};

fn variables() -> Object {
    let all =
        json!({"two": "2", "price": "$5", "n": 3, "empty": null, "row": {"if": "7"}, "all": ["9", "10"]});
    serde_json::from_value(all).unwrap()
}

fn evaluate(source: &str) -> Result<Value, String> {
    let value = Expression::compile(source).and_then(|it| it.evaluate(&variables()));
    value.map(Option::unwrap_or_default).map_err(|error| error.to_string())
}

#[test]
fn text_that_is_a_number_is_compared_with_one_by_value() {
    for (source, expected) in [
        ("'2' > 1000", json!(false)),
        ("two<1000", json!(true)),
        ("1000 >= two", json!(true)),
        ("'950.50' > 950.25", json!(true)),
        ("'9007199254740993' > 9007199254740992", json!(true)),
        ("1 < two <= n", json!(true)),
        ("1 < two < 2", json!(false)),
        ("n == 3 > two", json!(true)),
        ("n + 1 > two ~ '0'", json!(false)),
        ("not two > n and two | trim < n", json!(true)),
        ("'a' if two > n else 'b' if (two < n) == true else 'c'", json!("b")),
        ("[two > n, {'k': two < n}, all[two > 5:]]", json!([false, {"k": true}, ["9", "10"]])),
        ("dict(big=row.if>10)", json!({"big": false})),
        ("n is not none < 2", json!(true)),
        ("two is gt 1000", json!(false)),
        ("all | select('>', 9) | list", json!(["10"])),
    ] {
        assert_eq!(evaluate(source), Ok(expected), "{source}");
    }
}

#[test]
fn values_of_one_kind_are_compared_as_in_python() {
    for source in ["'10' < '9'", "'2027-01-02' < '2027-02-01'", "[1, 2] < [1, 3]", "true > 0", "'<' in 'a<b'"]
    {
        assert_eq!(evaluate(source), Ok(json!(true)), "{source}");
    }
}

#[test]
fn nothing_is_less_or_more_than_a_missing_value() {
    for source in ["empty < 5", "empty >= 5", "5 > nowhere.price", "nowhere <= 'a'"] {
        assert_eq!(evaluate(source), Ok(json!(false)), "{source}");
    }
}

#[test]
fn values_with_no_order_are_an_error_that_quotes_neither() {
    for source in ["price > 1000", "1 <= price", "all > 1", "price is lt 3"] {
        let error = evaluate(source).unwrap_err();
        assert!(error.contains("cannot compare") && !error.contains('$'), "{source}: {error}");
    }
}

#[test]
fn only_a_templates_expressions_are_rewritten() {
    let source = "<b>{%- if two>n -%} big {%- elif two<n %}small{% endif %}</b> {# a > b #}\
                  {% raw %}{{ a > b }}{% endraw %} {% set over = two > n %}{{- over }} {{ '1 > 2' }} \
                  {% for it in all if it > 9 %}{{ it }}{% endfor %} {{ {'a': {'b': two}}.a.b > n }}";
    let rendered = Template::compile(source).unwrap().render(&variables()).unwrap();
    assert_eq!(rendered, "<b>small</b> {{ a > b }} False 1 > 2 10 False");

    let error = Template::compile("{{ n > 1 }}\n{{ price > 1 }}").unwrap().render(&variables()).unwrap_err();
    assert_eq!(error.line, Some(2));
    assert!(Template::compile("{{ n > }}").is_err() && Expression::compile("> n").is_err());
}
