//! Compares a part of a step's report with what the case expects of it.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

const TESTS: [&str; 7] = ["has", "lacks", "starts", "ends", "count", "in_order", "same_as"];

/// `expected` is the exact value, unless it is a map of [`TESTS`].
pub fn check(report: &Value, path: &str, expected: &Value) -> Result<()> {
    let found = find(report, path)?;
    let tests =
        expected.as_object().filter(|map| !map.is_empty() && map.keys().all(|key| TESTS.contains(&&**key)));
    let mut passed = tests.is_some() || found == *expected;
    for (test, argument) in tests.into_iter().flatten() {
        passed &= passes(report, &found, test, argument).with_context(|| path.to_owned())?;
    }
    ensure!(passed, "{path}:\n  expected {expected}\n  found    {found}");
    Ok(())
}

/// Fails with every error, and not only the first.
pub fn all(results: impl Iterator<Item = Result<()>>) -> Result<()> {
    let errors: Vec<_> = results.filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    ensure!(errors.is_empty(), "{}", errors.join("\n"));
    Ok(())
}

/// A path that leads nowhere is an error and never null, so that a misspelt one cannot pass.
fn find(value: &Value, path: &str) -> Result<Value> {
    let (part, rest) = path.split_once('.').map_or((path, None), |(part, rest)| (part, Some(rest)));
    let follow = |value: &Value| rest.map_or_else(|| Ok(value.clone()), |rest| find(value, rest));
    match value {
        Value::Object(fields) => follow(fields.get(part).with_context(|| {
            format!("unknown key `{part}`; there are: {}", Vec::from_iter(fields.keys().cloned()).join(", "))
        })?),
        Value::Array(items) if part == "*" => items.iter().map(follow).collect(),
        Value::Array(items) if part == "last" => follow(items.last().context("an empty list has no `last`")?),
        Value::Array(items) => match part.parse::<usize>() {
            Ok(index) => follow(items.get(index).with_context(|| format!("{value} has no item {index}"))?),
            Err(_) => {
                let events: Vec<_> = items.iter().filter(|event| event["event"] == part).cloned().collect();
                ensure!(!events.is_empty(), "there is no `{part}` event");
                follow(&events.into())
            }
        },
        _ => bail!("{value} has no `{part}`"),
    }
}

fn passes(report: &Value, found: &Value, test: &str, argument: &Value) -> Result<bool> {
    let parts = argument.as_array().map_or(std::slice::from_ref(argument), Vec::as_slice);
    ensure!(!parts.is_empty(), "`{test}` is empty");
    let positions = || parts.iter().map(|part| position(found, part)).collect::<Result<Vec<_>>>();
    Ok(match (test, found, argument) {
        ("has", ..) => positions()?.iter().all(Option::is_some),
        ("lacks", ..) => positions()?.iter().all(Option::is_none),
        ("in_order", ..) => positions()?
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .is_some_and(|at| at.is_sorted_by(|a, b| a < b)),
        ("starts", Value::String(text), Value::String(start)) => text.starts_with(start),
        ("ends", Value::String(text), Value::String(end)) => text.ends_with(end),
        ("count", Value::Array(items), Value::Number(_)) => *argument == items.len(),
        ("same_as", _, Value::String(path)) => *found == find(report, path)?,
        _ => bail!("`{test}: {argument}` cannot be asked of {found}"),
    })
}

/// Where a part first is: in a text, in a list, or anywhere in the JSON of a map.
fn position(whole: &Value, part: &Value) -> Result<Option<usize>> {
    Ok(match (whole, part) {
        (Value::String(text), Value::String(part)) => text.find(part),
        (Value::Object(_), Value::String(part)) => whole.to_string().find(part),
        (Value::Array(items), Value::Object(fields)) => {
            items.iter().position(|item| fields.iter().all(|(key, value)| item.get(key) == Some(value)))
        }
        (Value::Array(items), _) => items.iter().position(|item| item == part),
        _ => bail!("{part} cannot be looked for in {whole}"),
    })
}
