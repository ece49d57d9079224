//! The research back end: an MCP server over the sample catalogue.

mod advice;
mod answers;
mod facts;

use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock};
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::catalogue::{BodyStyle, Car, Choice, Criteria, Fuel, named_in};
use answers::Context;

#[derive(Clone)]
pub struct Research;

#[derive(Deserialize, JsonSchema)]
struct Ask {
    /// The user's question, in their words.
    question: String,
    /// The car or cars that "it" or "they" would mean.
    about: Option<Names>,
    /// The cars that the user pointed at, as with "the second one".
    cars: Option<Names>,
    /// The cars that were last recommended, in order.
    recommended: Option<Names>,
    /// The `wishes` of the last answer, unchanged.
    wishes: Option<Map<String, Value>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Names {
    One(String),
    Several(Vec<String>),
}

fn listed(names: Option<Names>) -> Vec<String> {
    let names = match names {
        Some(Names::One(name)) => vec![name],
        Some(Names::Several(names)) => names,
        None => Vec::new(),
    };
    names.into_iter().filter(|name| !name.trim().is_empty()).collect()
}

#[derive(Deserialize, JsonSchema)]
struct Filter {
    make: Option<String>,
    body: Option<BodyStyle>,
    fuel: Option<Fuel>,
    /// In dollars.
    max_price: Option<u32>,
    min_seats: Option<u8>,
    exclude_makes: Option<Vec<String>>,
    exclude_bodies: Option<Vec<BodyStyle>>,
    exclude_fuels: Option<Vec<Fuel>>,
}

impl Filter {
    fn criteria(self) -> Criteria {
        fn choice<T>(wanted: Option<T>, refused: Option<Vec<T>>) -> Choice<T> {
            Choice { wanted: Vec::from_iter(wanted), refused: refused.unwrap_or_default() }
        }
        let as_listed = |make: String| Criteria::read(&make).make.wanted.pop().unwrap_or(make);
        let refused_makes = self.exclude_makes.map(|makes| makes.into_iter().map(as_listed).collect());
        Criteria {
            make: choice(self.make.map(as_listed), refused_makes),
            body: choice(self.body, self.exclude_bodies),
            fuel: choice(self.fuel, self.exclude_fuels),
            max_price: self.max_price,
            min_seats: self.min_seats,
            ..Criteria::default()
        }
    }
}

#[tool_router(server_handler)]
impl Research {
    #[tool(description = "Answer a question about cars, or recommend some, from an illustrative catalogue.")]
    fn ask(&self, Parameters(ask): Parameters<Ask>) -> CallToolResult {
        let wishes = match serde_json::from_value(ask.wishes.unwrap_or_default().into()) {
            Ok(wishes) => wishes,
            Err(error) => {
                let text = format!("`wishes` is not what an earlier answer returned: {error}");
                return CallToolResult::error(vec![ContentBlock::text(text)]);
            }
        };
        let cars = |names| named_in(&listed(names).join(", "));
        let (about, recommended) = (cars(ask.about), cars(ask.recommended));
        let answer = answers::answer(
            &ask.question,
            Context { about, pointed_at: listed(ask.cars), recommended, wishes },
        );
        let mut result = CallToolResult::success(vec![ContentBlock::text(answer.text)]);
        result.structured_content = Some(json!({
            "models": Vec::from_iter(answer.recommended.into_iter().map(Car::name)),
            "car": answer.car.map(Car::name),
            "budget": answer.wishes.criteria.max_price,
            "wishes": answer.wishes,
        }));
        result
    }

    #[tool(description = "List the catalogue's cars that fit some criteria, best first, with their figures.")]
    fn list_cars(&self, Parameters(filter): Parameters<Filter>) -> CallToolResult {
        let cars: Vec<_> = filter.criteria().matches().into_iter().take(8).map(facts::overview).collect();
        let text = if cars.is_empty() { "No car fits.".to_owned() } else { cars.join("\n") };
        CallToolResult::success(vec![ContentBlock::text(text)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(arguments: Value) -> CallToolResult {
        Research.ask(Parameters(serde_json::from_value(arguments).unwrap()))
    }

    #[test]
    fn the_wishes_of_one_answer_hold_in_the_next() {
        let first = ask(json!({"question": "an SUV under 34k"})).structured_content.unwrap();
        let next =
            ask(json!({"question": "not a Toyota", "wishes": first["wishes"]})).structured_content.unwrap();
        assert_eq!(next["models"], json!(["Mazda CX-5", "Subaru Forester", "Hyundai Tucson"]));
        assert_eq!(next["budget"], 34_000);
        assert_eq!(ask(json!({"question": "a van", "wishes": {"fuel": 3}})).is_error, Some(true));
    }

    #[test]
    fn a_listing_leaves_out_what_is_excluded() {
        let filter =
            json!({"body": "minivan", "exclude_fuels": ["electric", "hybrid"], "exclude_makes": ["honda"]});
        let cars = serde_json::from_value::<Filter>(filter).unwrap().criteria().matches();
        assert_eq!(Vec::from_iter(cars.into_iter().map(Car::name)), ["Kia Carnival", "Chrysler Pacifica"]);
    }
}
