//! `current_datetime`: the part of Python's `datetime` that prompts use.

use std::fmt;
use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr, from_args};
use minijinja::{Error, ErrorKind, State, Value};

#[derive(Debug)]
pub struct DateTime(pub jiff::ZonedDateTime);

impl DateTime {
    fn format(&self, pattern: &str) -> Result<Value, Error> {
        jiff::fmt::strtime::format(pattern, &self.0)
            .map(Into::into)
            .map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))
    }
}

impl Object for DateTime {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(match key.as_str()? {
            "year" => self.0.year().into(),
            "month" => self.0.month().into(),
            "day" => self.0.day().into(),
            "hour" => self.0.hour().into(),
            "minute" => self.0.minute().into(),
            "second" => self.0.second().into(),
            _ => return None,
        })
    }

    fn call_method(
        self: &Arc<Self>,
        _: &mut State<'_, '_>,
        method: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        match method {
            "strftime" => self.format(from_args::<(&str,)>(arguments)?.0),
            "tzname" => self.format("%Z"),
            "isoformat" => self.format("%Y-%m-%dT%H:%M:%S%:z"),
            "date" => self.format("%Y-%m-%d"),
            _ => Err(ErrorKind::UnknownMethod.into()),
        }
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.strftime("%Y-%m-%d %H:%M:%S%:z"))
    }
}
