//! Reads answers.yml, which says at its top how it is written.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::values::{
    Choice, Currency, Kind, Limits, Locale, Prefer, Reader, Reading, Setting, Topic, Wanted, numbers_in,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    #[serde(rename = "type")]
    pub kind: String,
    locale: Option<String>,
    name: String,
    description: String,
    asks: String,
    flow: String,
    pattern: String,
    percent_of: Option<u32>,
    min: Value,
    max: Value,
    values: Vec<Value>,
    choices: IndexMap<String, Value>,
    /// Each value, with the texts that give it.
    pub is: Vec<(Value, Vec<String>)>,
    maybe: IndexMap<String, Vec<Value>>,
    unfit: IndexMap<String, Vec<String>>,
    no_answer: Vec<String>,
}

pub fn questions() -> IndexMap<String, Question> {
    read("answers")
}

pub fn read<T: DeserializeOwned>(name: &str) -> T {
    serde_saphyr::from_str(&std::fs::read_to_string(format!("src/values/tests/{name}.yml")).unwrap()).unwrap()
}

/// The questions of each language that has a file in answers/.
pub fn foreign_questions() -> IndexMap<String, Question> {
    let of = |code: &'static str| {
        read::<IndexMap<String, Question>>(&format!("answers/{code}")).into_iter().map(
            move |(title, question)| {
                (
                    format!("{code}, {title}"),
                    Question { locale: question.locale.or(Some(code.into())), ..question },
                )
            },
        )
    };
    ["de", "es", "fr", "it", "nl", "pt"].into_iter().flat_map(of).collect()
}

impl Question {
    fn kind(&self) -> Kind {
        let numbers = Limits { min: self.min.as_f64(), max: self.max.as_f64() };
        let words = Limits { min: self.min.as_str().map(Into::into), max: self.max.as_str().map(Into::into) };
        match self.kind.as_str() {
            "text" => Kind::Text,
            "bool" => Kind::Bool,
            "float" => Kind::Float(numbers),
            "integer" => Kind::Integer(numbers),
            "date" => Kind::Date(words, Prefer::Future),
            "past date" => Kind::Date(words, Prefer::Past),
            "time" => Kind::Time(words),
            "phone" => Kind::Phone,
            "email" => Kind::Email,
            "code" => Kind::Code(regex::Regex::new(&format!("^(?:{})$", self.pattern)).unwrap()),
            "list" => Kind::List,
            "categorical" => Kind::Categorical(self.values.clone()),
            code => Kind::Money(numbers, Currency::from_code(code).expect("a type or a currency")),
        }
    }

    pub fn read(&self, text: &str) -> Option<Reading> {
        let locale = self.locale.as_deref().map_or_else(Locale::default, |tag| Locale::parse(tag).unwrap());
        let (reader, kind) =
            (Reader(Setting { locale, now: "2027-03-02T09:00".parse().unwrap() }), self.kind());
        let mut wanted = Wanted::new(&kind)
            .about(Topic::new(&self.name, &self.description, &self.asks).in_flow([&*self.flow]));
        wanted.whole = self.percent_of.map(Into::into);
        if !self.choices.is_empty() {
            wanted.choices = Some(
                self.choices
                    .iter()
                    .map(|(title, value)| Choice { value: value.clone(), title: title.clone() })
                    .collect(),
            );
        }
        reader.answer(wanted, text)
    }
}

#[test]
fn each_answer_is_read_as_it_was_meant() {
    let mut wrong = Vec::new();
    for (title, question) in questions().into_iter().chain(foreign_questions()) {
        let sure = question
            .is
            .iter()
            .flat_map(|(value, texts)| texts.iter().map(move |text| (text, json!({"is": value}))));
        let maybe = question.maybe.iter().map(|(text, values)| (text, json!({"maybe": values})));
        let unfit = question
            .unfit
            .iter()
            .flat_map(|(problem, texts)| texts.iter().map(move |text| (text, json!({"unfit": problem}))));
        for (text, wanted) in
            sure.chain(maybe).chain(unfit).chain(question.no_answer.iter().map(|text| (text, Value::Null)))
        {
            let got = match question.read(text) {
                Some(Reading::Sure(value)) => json!({"is": value}),
                Some(Reading::Unsure(values)) => json!({"maybe": values}),
                Some(Reading::Unfit(_, problem)) => json!({"unfit": <&str>::from(problem)}),
                None => Value::Null,
            };
            if got != wanted {
                wrong.push(format!("{title}: {text:?} gave {got}, not {wanted}"));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn money_dates_and_times_print_for_their_locale() {
    let money = |code| Kind::Money(Limits::default(), Currency::from_code(code).unwrap());
    let (date, time) = (Kind::Date(Limits::default(), Prefer::Future), Kind::Time(Limits::default()));
    for (tag, kind, value, printed) in [
        ("en", &money("USD"), json!(1000.5), "$1,000.50"),
        ("en-GB", &money("GBP"), json!(-3), "-£3.00"),
        ("de", &money("EUR"), json!(1000.5), "1.000,50 €"),
        ("ja", &money("JPY"), json!(1500), "￥1,500"),
        ("en", &money("USD"), json!(0.1 + 0.2), "$0.30"),
        ("en", &money("USD"), json!(1.005), "1.005 USD"),
        ("en", &date, json!("2027-03-05"), "Friday, March 5, 2027"),
        ("en-GB", &date, json!("2027-03-05"), "Friday, 5 March 2027"),
        ("de", &date, json!("2027-03-05"), "Freitag, 5. März 2027"),
        ("en", &time, json!("14:30"), "2:30 PM"),
        ("en-GB", &time, json!("14:30"), "14:30"),
    ] {
        assert_eq!(kind.print(&value, Locale::parse(tag).unwrap()).as_deref(), Some(printed), "{tag}");
    }
}

/// This stalls if the whole run is read again from each group.
#[test]
fn numbers_are_found_after_a_long_run_of_digit_groups() {
    let text = format!("{}or two hundred", "000 ".repeat(16_000));
    assert_eq!(Vec::from_iter(numbers_in(Locale::default(), &text)), ["000", "200"]);
}
