//! Resolves what a slot may hold: its type, its limits and its choices.

use regex::Regex;
use serde_json::Value;
use strum::VariantNames;

use super::lookup::Lookup;
use super::responses::compile_template;
use crate::load::keys;
use crate::load::yaml::Yaml;
use crate::project::{Choices, Expression, ListedChoice, python_text};
use crate::values::{Currency, Kind, KindName, Limits, Locale, Prefer, Reader};

pub fn kind(slot: Yaml<'_>, locale: Option<Locale>) -> Option<Kind> {
    let written = slot.require("type", "text")?;
    if written.node.scalar().is_some_and(|name| name.contains('.')) {
        let message = "slot types written in Python are not run, so this slot takes any value";
        written.warn(message, "use a built-in type, with `validation`");
        return None;
    }
    let name = written.word(KindName::VARIANTS)?.parse().ok()?;
    for (key, owner) in
        [("currency", KindName::Money), ("prefer", KindName::Date), ("pattern", KindName::Code)]
    {
        if let Some(stray) = slot.get(key).filter(|_| name != owner) {
            let owner: &str = owner.into();
            stray.key().error(
                format!("only a {owner} slot has `{key}`"),
                format!("write `type: {owner}`, or remove it"),
            );
        }
    }
    let in_words = || Limits { min: slot.string_at("min_value"), max: slot.string_at("max_value") };
    let kind = match name {
        KindName::Text => Kind::Text,
        KindName::Bool => Kind::Bool,
        KindName::Phone => Kind::Phone,
        KindName::Email => Kind::Email,
        KindName::Code => Kind::Code(pattern(slot.require("pattern", "'[0-9]{5}'")?)?),
        KindName::List => Kind::List,
        KindName::Any => Kind::Any,
        KindName::Float => Kind::Float(number_limits(slot)),
        KindName::Integer => Kind::Integer(number_limits(slot)),
        KindName::Money => Kind::Money(number_limits(slot), currency(slot, locale)?),
        KindName::Time => Kind::Time(in_words()),
        KindName::Date => {
            let prefer = slot.get("prefer").and_then(|it| it.word(Prefer::VARIANTS)?.parse().ok());
            Kind::Date(in_words(), prefer.unwrap_or_default())
        }
        KindName::Categorical => {
            let values: Vec<Value> = slot.list("values").map(Yaml::json).filter(|it| !it.is_null()).collect();
            if values.is_empty() && slot.get("choices").is_none() {
                written.warn(
                    "this categorical slot has no values, so it takes any text",
                    "add `values: [a, b]`",
                );
            }
            if values.is_empty() { Kind::Text } else { Kind::Categorical(values) }
        }
    };
    check_limits(slot, &kind);
    Some(kind)
}

fn pattern(yaml: Yaml<'_>) -> Option<Regex> {
    let failed = |error: regex::Error| {
        let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
        yaml.error(
            format!("this pattern cannot be read: {cause}"),
            "write a regular expression in single quotes",
        );
    };
    // Alone first, so that a stray bracket cannot pair with those added here.
    let written = yaml.text().filter(|it| Regex::new(it).map_err(failed).is_ok())?;
    Regex::new(&format!("^(?:{written})$")).map_err(failed).ok()
}

fn number_limits(slot: Yaml<'_>) -> Limits<f64> {
    Limits { min: slot.at("min_value").number(), max: slot.at("max_value").number() }
}

fn check_limits(slot: Yaml<'_>, kind: &Kind) {
    let mut is_empty =
        kind.number_limits().is_some_and(|it| it.min.zip(it.max).is_some_and(|(min, max)| min > max));
    if let Kind::Date(written, _) | Kind::Time(written) = kind {
        let Limits { min, max } = Reader::default().limits(kind);
        let examples =
            if matches!(kind, Kind::Time(_)) { "\"09:00\"" } else { "`2030-01-31`, `today` or `in 90 days`" };
        for (key, written, read) in [("min_value", &written.min, &min), ("max_value", &written.max, &max)] {
            if written.is_some() && read.is_none() {
                slot.at(key)
                    .error(format!("this is not a {}", kind.name()), format!("write one such as {examples}"));
            }
        }
        // A limit such as `today` moves, so only fixed ones can be compared.
        is_empty =
            (&min, &max) == (&written.min, &written.max) && min.zip(max).is_some_and(|(min, max)| min > max);
    }
    if is_empty {
        slot.key().error("`min_value` is above `max_value`, so no value fits", "swap them");
    }
}

fn currency(slot: Yaml<'_>, locale: Option<Locale>) -> Option<Currency> {
    match (slot.get("currency"), locale.and_then(Locale::currency)) {
        (None, Some(local)) => Some(local),
        _ => slot.require("currency", "USD")?.parsed(
            "a currency",
            "write its ISO 4217 code, such as `EUR`",
            |code| Currency::from_code(&code.to_uppercase()),
        ),
    }
}

/// With the slots that they are worked out from.
pub fn choices(lookup: &Lookup<'_>, yaml: Yaml<'_>, kind: &Kind) -> Option<(Choices, Vec<String>)> {
    if yaml.is_list() {
        let listed: Vec<_> = yaml.items().filter_map(|item| listed_choice(lookup, item, kind)).collect();
        if yaml.items().next().is_none() {
            yaml.key().error("there is nothing to choose from", "list some values, or remove `choices`");
        }
        return Some((Choices::Listed(listed), Vec::new()));
    }
    if !yaml.is_map() {
        if !yaml.node.is_null() {
            yaml.error("`choices` takes a list or a map", "write `[a, b]` or `{from: slots.NAME}`");
        }
        return None;
    }
    let expression = |at: Yaml<'_>| {
        let failed = |error| {
            at.error(format!("this is not a valid Jinja expression: {error}"), "write it without `{{ }}`")
        };
        Expression::compile(at.text()?).map_err(failed).ok()
    };
    let from = yaml.with_table(keys::CHOICES).require("from", "slots.NAME").and_then(expression)?;
    let value = yaml.get("value").and_then(expression);
    let title = yaml.get("title").and_then(|at| {
        let text = at.text()?;
        // `title: item.name` is as clear as `value: item.id`.
        let is_expression = !text.contains('{') && text.starts_with("item");
        compile_template(at, &if is_expression { format!("{{{{ {text} }}}}") } else { text.to_owned() })
    });
    let reads = [
        ("from", from.reads()),
        ("value", value.iter().flat_map(Expression::reads).collect()),
        ("title", title.iter().flat_map(|it| it.reads()).collect()),
    ];
    let mut sources = Vec::new();
    for (key, path) in reads.iter().flat_map(|(key, paths)| paths.iter().map(move |path| (*key, path))) {
        let name = path.strip_prefix("slots.").unwrap_or(path).split('.').next().unwrap_or_default();
        let is_own = ["slots", "range", "dict"].contains(&name)
            || (path.split('.').next() == Some("item") && key != "from");
        if !is_own && lookup.check_slot(name, yaml.at(key)) {
            lookup.note_read(name, yaml.at(key));
            sources.push(name.to_owned());
        }
    }
    Some((Choices::From { from, value, title }, sources))
}

fn listed_choice(lookup: &Lookup<'_>, item: Yaml<'_>, kind: &Kind) -> Option<ListedChoice> {
    let written = if item.is_map() { item.with_table(keys::CHOICE).require("value", "VALUE")? } else { item };
    let Some(value) = kind.fit_choice(&written.json()).ok().filter(|value| !value.is_null()) else {
        written.error(
            format!("this choice does not fit the {} slot", kind.name()),
            "write it as the slot stores it",
        );
        return None;
    };
    let translated = |own: Yaml<'_>| own.with_table(keys::CHOICE_TRANSLATION).string_at("title");
    Some(ListedChoice {
        translations: lookup.languages.translations(item, translated),
        value,
        title: item.get("title").map(|title| python_text(&title.json())).unwrap_or_default(),
    })
}
