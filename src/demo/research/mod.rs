//! The research back end: an MCP server over the sample catalogue.

mod answers;

use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock};
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::catalogue::{Criteria, named_in};

#[derive(Clone)]
pub struct Research;

#[derive(Deserialize, JsonSchema)]
struct Ask {
    /// The user's question, in their words.
    question: String,
    /// The car or cars that "it" or "they" would mean.
    about: Option<Subject>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Subject {
    One(String),
    Several(Vec<String>),
}

#[tool_router(server_handler)]
impl Research {
    #[tool(description = "Answer a question about cars, or recommend some, from an illustrative catalogue.")]
    fn ask(&self, Parameters(Ask { question, about }): Parameters<Ask>) -> CallToolResult {
        let about = match about {
            Some(Subject::One(name)) => named_in(&name),
            Some(Subject::Several(names)) => named_in(&names.join(", ")),
            None => Vec::new(),
        };
        let answer = answers::answer(&question, &about);
        let mut result = CallToolResult::success(vec![ContentBlock::text(answer.text)]);
        result.structured_content = Some(json!({"models": answer.recommended, "car": answer.named}));
        result
    }

    #[tool(description = "List the catalogue's cars that fit some criteria, best first, with their figures.")]
    fn list_cars(&self, Parameters(criteria): Parameters<Criteria>) -> CallToolResult {
        let cars: Vec<_> = criteria.matches().into_iter().take(8).map(answers::overview).collect();
        let text = if cars.is_empty() { "No car fits.".to_owned() } else { cars.join("\n") };
        CallToolResult::success(vec![ContentBlock::text(text)])
    }
}
