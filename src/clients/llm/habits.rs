//! What a model's refusals have shown about how it must be asked. A change is kept once it has worked.

use regex::regex;

use super::Endpoint;
use super::error::AttemptError;
use super::schema;
use crate::conversation::{FailureKind, ModelRequest, OfferedTool};
use crate::project::ModelApi;

#[derive(Clone, Default, PartialEq)]
pub struct Habits {
    tools_need: ToolsNeed,
    only_responds: bool,
    refuses_streams: bool,
    pub refuses_stream_options: bool,
    pub refuses_include: bool,
    /// Its chat template opens the reasoning, so that a reply has only the closing tag.
    pub starts_in_reasoning: bool,
    refuses_top_rules: bool,
    odd_tools: Vec<(OfferedTool, Remedy)>,
    pub most_texts: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ToolsNeed {
    #[default]
    Nothing,
    Responses,
    NoReasoning,
}

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    Simplified,
    LeftOut,
}

/// How one request is put. Each change goes one way, so there is an end to them.
pub struct Manner<'a> {
    pub endpoint: &'a Endpoint,
    pub request: &'a ModelRequest,
    pub habits: Habits,
    pub streams: bool,
    pub returns_reasoning: bool,
    /// The server has named `reasoning_effort: none` as another way to use tools.
    may_stop_reasoning: bool,
}

impl<'a> Manner<'a> {
    pub fn new(endpoint: &'a Endpoint, request: &'a ModelRequest, habits: Habits, streams: bool) -> Self {
        let streams = streams && !habits.refuses_streams;
        Self { endpoint, request, habits, streams, returns_reasoning: true, may_stop_reasoning: false }
    }

    pub fn api(&self) -> ModelApi {
        let responds = self.habits.only_responds || self.tools_need(ToolsNeed::Responses);
        self.endpoint.api.unwrap_or(if responds { ModelApi::Responses } else { ModelApi::ChatCompletions })
    }

    pub fn stops_reasoning(&self) -> bool {
        self.tools_need(ToolsNeed::NoReasoning)
    }

    /// The request's tools, as this model takes them.
    pub fn tools(&self) -> impl Iterator<Item = OfferedTool> {
        self.offered().map(|tool| match self.remedy(tool) {
            Some(_) => schema::simplified(tool),
            None => schema::repaired(tool, !self.habits.refuses_top_rules),
        })
    }

    /// Whether there is another way to ask, which this now is.
    pub fn adapt(&mut self, error: &AttemptError) -> bool {
        if error.is_transient {
            // Some servers answer a route or a schema that they cannot handle with a 5xx.
            return error.failure.kind == FailureKind::Failed
                && (self.drop_top_rules() || self.stop_reasoning());
        }
        let words = error.objection.as_deref().unwrap_or_default();
        let kind = error.failure.kind;
        let may_be_the_stream = error.objection.is_some() || kind == FailureKind::Malformed;
        self.change_api(words)
            || self.drop_option(words)
            || (error.objection.is_some() && self.drop_top_rules())
            || self.remedy_tools(words)
            || (may_be_the_stream && std::mem::take(&mut self.streams))
            || (kind != FailureKind::Truncated && self.stop_reasoning())
    }

    fn tools_need(&self, need: ToolsNeed) -> bool {
        !self.request.tools.is_empty() && self.habits.tools_need == need
    }

    fn change_api(&mut self, words: &str) -> bool {
        if self.api() == ModelApi::Responses || self.habits.only_responds {
            return false;
        }
        let has_tools = !self.request.tools.is_empty();
        let names_responses = regex!(r"(?i)/responses\b|\bresponses api\b").is_match(words);
        let is_free = names_responses && self.endpoint.api.is_none();
        if self.tools_need(ToolsNeed::Nothing) {
            self.may_stop_reasoning = words.contains("reasoning_effort")
                && regex!(r"\bnone\b").is_match(words)
                && !self.endpoint.parameters.contains_key("reasoning_effort");
            if is_free {
                self.habits.tools_need = ToolsNeed::Responses;
            }
            return is_free || self.stop_reasoning();
        }
        self.habits.only_responds = is_free && !has_tools;
        self.habits.only_responds
    }

    /// The last resort, since it changes how well the model works. A gateway may have no Responses API.
    fn stop_reasoning(&mut self) -> bool {
        let may = std::mem::take(&mut self.may_stop_reasoning);
        if may {
            self.habits.tools_need = ToolsNeed::NoReasoning;
        }
        may
    }

    fn drop_option(&mut self, words: &str) -> bool {
        let responds = self.api() == ModelApi::Responses;
        let habits = &mut self.habits;
        if self.streams
            && !habits.refuses_stream_options
            && regex!("stream_options|include_usage").is_match(words)
        {
            habits.refuses_stream_options = true;
        } else if self.streams && regex!(r"(?i)\bstream(ing)?\b").is_match(words) {
            (habits.refuses_streams, self.streams) = (true, false);
        } else if responds
            && !habits.refuses_include
            && regex!(r"^include\b|['`\x22]include\b").is_match(words)
        {
            habits.refuses_include = true;
        } else if responds && self.returns_reasoning && regex!(r"(?i)encrypted|\brs_").is_match(words) {
            // Reasoning that was sealed for another account cannot be opened.
            self.returns_reasoning = false;
        } else {
            return false;
        }
        true
    }

    fn drop_top_rules(&mut self) -> bool {
        self.offered().any(schema::has_top_rules)
            && !std::mem::replace(&mut self.habits.refuses_top_rules, true)
    }

    fn offered(&self) -> impl Iterator<Item = &'a OfferedTool> {
        self.request.tools.iter().filter(|tool| self.remedy(tool) != Some(Remedy::LeftOut))
    }

    fn remedy(&self, tool: &OfferedTool) -> Option<Remedy> {
        self.habits.odd_tools.iter().find(|(odd, _)| odd == tool).map(|(_, remedy)| *remedy)
    }

    /// The tool that the server blames is simplified, and then left out. If it blames none, all are simplified.
    fn remedy_tools(&mut self, words: &str) -> bool {
        let place =
            regex!(r"(?:function_declarations|tools|functions)[\[.](\d+)").captures_iter(words).last();
        if place.is_none() && !regex!(r"(?i)schema|grammar|function.parameters").is_match(words) {
            return false;
        }
        let named = regex!(r"(?:function|tool) ['`\x22]([\w-]+)").captures(words);
        let by_name = named.and_then(|named| self.offered().find(|tool| tool.name == named[1]));
        let blamed = by_name.or_else(|| self.offered().nth(place?[1].parse().ok()?));
        let remedy = |tool: &'a OfferedTool| match self.remedy(tool) {
            None => Some((tool, Remedy::Simplified)),
            Some(_) => (blamed.is_some() && !tool.speaks()).then_some((tool, Remedy::LeftOut)),
        };
        let suspects = self.offered().filter(|tool| blamed.is_none_or(|blamed| blamed.name == tool.name));
        let remedies: Vec<_> = suspects.filter_map(remedy).collect();
        for &(tool, remedy) in &remedies {
            let how = if remedy == Remedy::LeftOut { "without it" } else { "with a simpler schema" };
            tracing::warn!("{} may not take the tool `{}`, so it is asked {how}", self.endpoint, tool.name);
            self.habits.odd_tools.retain(|(odd, _)| odd.name != tool.name);
            self.habits.odd_tools.push((tool.clone(), remedy));
        }
        !remedies.is_empty()
    }
}
