//! What models are asked: for commands, for an answer from documents, and for a rephrasing.

pub mod answer;
mod history;
mod variables;
pub mod writing;

use std::sync::LazyLock;

use serde_json::json;

pub(super) use self::history::HIDDEN;
use self::variables::object;
use crate::conversation::{AssistantMessage, ChatMessage, Millis, ModelRequest, Situation};
use crate::project::{Flow, Guard, Object, Project, Template, TemplateError};

static FIXED: LazyLock<Template> = LazyLock::new(|| built_in(include_str!("commands_fixed.jinja2")));
static TURN: LazyLock<Template> = LazyLock::new(|| built_in(include_str!("commands_turn.jinja2")));
static FLOWS: LazyLock<Template> = LazyLock::new(|| built_in(include_str!("flows.jinja2")));

/// Turns of an unrelated assistant. A small model follows these far better than it does instructions.
const EXAMPLES: [(&str, &str); 6] = [
    ("Active flow: none\nUSER: I need a taxi to Leeds", "start flow book_taxi\nset slot town Leeds"),
    ("Active flow: book_taxi\nAsked for: agreed (bool)\nUSER: Yes, do", "set slot agreed true"),
    ("Active flow: book_taxi\nUSER: Forget it", "cancel flow"),
    ("Active flow: book_taxi\nUSER: Sorry, make it York", "set slot town York"),
    ("Active flow: book_taxi\nUSER: First, what's the weather?", "start flow forecast"),
    ("Active flow: none\nUSER: I left my bag behind", "start flow lost_property"),
];

fn example((turn, commands): (&str, &str)) -> [ChatMessage; 2] {
    let reply = AssistantMessage { text: commands.into(), ..AssistantMessage::default() };
    [ChatMessage::User(turn.into()), ChatMessage::Assistant(reply)]
}

fn listing<'p>(project: &'p Project, flows: impl Iterator<Item = &'p Flow>) -> Result<String, TemplateError> {
    FLOWS.render(&Object::from_iter([("available_flows".into(), variables::flows(project, flows))]))
}

fn built_in(source: &str) -> Template {
    Template::compile(source).expect("built-in prompts are valid")
}

/// The prompt that asks for commands. The built-in one opens with a part that is the same on every
/// turn of every conversation, so that a provider can cache it.
pub struct CommandPrompt {
    fixed: String,
    /// Whether flows are retrieved for each message.
    retrieves: bool,
}

impl CommandPrompt {
    pub fn new(project: &Project, retrieves: bool) -> Result<Self, TemplateError> {
        let mut prompt = Self { fixed: String::new(), retrieves };
        let flows = project.user_flows().filter(|flow| prompt.is_fixed(flow));
        prompt.fixed = FIXED.render(&object(json!({
            "flows": listing(project, flows)?,
            "offers_chitchat": project.settings.generator.offers_chitchat,
            "languages": Vec::from_iter(project.languages()),
            "has_agents": !project.agents.is_empty() || !project.mcp_servers.is_empty(),
        })))?;
        Ok(prompt)
    }

    /// `retrieved` is `None` when the project is small enough to show every flow.
    pub fn request(
        &self,
        situation: Situation<'_>,
        text: &str,
        retrieved: Option<&[&Flow]>,
        now: Millis,
    ) -> Result<ModelRequest, TemplateError> {
        let (project, settings) = (situation.project, &situation.project.settings.generator);
        let flows = project.user_flows().filter(|flow| {
            let is_relevant = flow.always_include_in_prompt
                || retrieved.is_none_or(|retrieved| retrieved.iter().any(|own| own.id == flow.id));
            (is_relevant && situation.guard_holds(flow))
                || situation.stack.iter().any(|frame| frame.is_root() && frame.flow == flow.id)
        });
        let flows = Vec::from_iter(flows).into_iter();
        let time = settings.tells_time.then(|| situation.time_in(situation.zone(), now));
        let mut variables = variables::state(situation, text);
        variables.insert("input_slots".into(), variables::inputs_with_choices(situation, flows.clone()));
        let messages = match &settings.prompt {
            Some(custom) => {
                variables.insert("available_flows".into(), variables::flows(project, flows));
                variables.insert("current_conversation".into(), history::whole(situation, Some(text)).into());
                vec![ChatMessage::User(custom.render_at(&variables, time.as_ref())?)]
            }
            None => {
                let flows = flows.filter(|flow| !self.is_fixed(flow));
                variables.insert("flows".into(), listing(project, flows)?.into());
                variables
                    .insert("current_conversation".into(), history::recent(situation, Some(text)).into());
                let turn = TURN.render_at(&variables, time.as_ref())?;
                let mut messages = vec![ChatMessage::System(self.fixed.clone())];
                messages.extend(EXAMPLES.into_iter().flat_map(example));
                messages.push(ChatMessage::User(turn));
                messages
            }
        };
        Ok(ModelRequest { messages, tools: Vec::new() })
    }

    /// A guarded flow comes and goes, so it is listed with the state.
    fn is_fixed(&self, flow: &Flow) -> bool {
        matches!(flow.guard, Guard::Open) && (!self.retrieves || flow.always_include_in_prompt)
    }
}
