//! Works out a slot's choices from the slots as they stand.

use serde_json::Value;

use super::jinja::convert;
use super::{Choices, ListedChoice, Scope, Slot};
use crate::values::{Choice, Locale};

impl Slot {
    /// `None` if it has no `choices`. A list that is not there yet gives none.
    pub fn current_choices(&self, scope: Scope<'_>, locale: Locale) -> Option<Result<Vec<Choice>, String>> {
        let (from, value, title) = match self.choices.as_ref()? {
            Choices::Listed(listed) => {
                let language = scope.slots.get("language").as_str();
                let titled = |own: &ListedChoice| {
                    let title = own.translations.get(language).unwrap_or(&own.title);
                    self.choice(own.value.clone(), title, locale)
                };
                return Some(Ok(listed.iter().map(titled).collect()));
            }
            Choices::From { from, value, title } => (from, value, title),
        };
        let broken =
            |part: &str, cause: &str| format!("the `{part}` of the choices for `{}` {cause}", self.name);
        let choice = |item: &Value| {
            let lookup = |name: &str| {
                if name == "item" { Some(convert(item)) } else { scope.printing_variable(name, locale) }
            };
            let given = value.as_ref().map_or(Ok(Some(item.clone())), |value| value.evaluate_with(lookup));
            let given = given.map_err(|error| broken("value", &format!("cannot be worked out: {error}")))?;
            let given =
                given.filter(|it| !it.is_null()).ok_or_else(|| broken("value", "is missing for an item"))?;
            let value = self
                .kind
                .fit_choice(&given)
                .map_err(|_| broken("value", &format!("does not fit the {} slot", self.kind.name())))?;
            let title = title.as_ref().map(|title| title.render_with(None, lookup)).transpose();
            let title = title.map_err(|error| broken("title", &format!("cannot be worked out: {error}")))?;
            Ok(self.choice(value, &title.unwrap_or_default(), locale))
        };
        Some(match from.evaluate_with(|name| scope.variable(name)) {
            Ok(None | Some(Value::Null)) => Ok(Vec::new()),
            Ok(Some(Value::Array(items))) => items.iter().map(choice).collect(),
            Ok(Some(_)) => Err(broken("from", "is not a list")),
            Err(error) => Err(broken("from", &format!("cannot be worked out: {error}"))),
        })
    }

    fn choice(&self, value: Value, title: &str, locale: Locale) -> Choice {
        let title = if title.trim().is_empty() { self.show(&value, locale) } else { title.to_owned() };
        Choice { value, title }
    }

    /// As [`Slot::show`], but a choice is shown by its title.
    pub fn show_by_title(&self, value: &Value, scope: Scope<'_>, locale: Locale) -> String {
        let choices = self.current_choices(scope, locale).and_then(Result::ok).unwrap_or_default();
        let one = |value: &Value| {
            let chosen = choices.iter().find(|choice| choice.value == *value);
            chosen.map_or_else(|| self.show(value, locale), |choice| choice.title.clone())
        };
        value
            .as_array()
            .map_or_else(|| one(value), |items| locale.both(&Vec::from_iter(items.iter().map(one))))
    }
}
