//! Puts to the user what an A2A agent waits for beyond a plain message: its confirmations and other
//! questions with an id, one at a time, or a sign-in.

use super::context::{JobContext, JobResult};
use super::{awaiting, contract};
use crate::conversation::{AgentQuestion, AgentQuestionKind};
use crate::engine::context::object;
use crate::project::{Agent, BotMessage, Button};

/// The payloads of the buttons under a request to sign in. The first is sent on as any answer is.
const DONE: &str = "done";
const DECLINE: &str = "decline";

pub fn ask(cx: &mut JobContext, agent: &Agent, question: &AgentQuestion) -> JobResult {
    let message = match &question.kind {
        AgentQuestionKind::Confirmation => {
            let variables = object([("request", question.text.as_str().into())]);
            let mut message = cx.render("utter_agent_asks_to_confirm", &variables)?;
            if message.buttons.is_empty() {
                message.buttons = cx.yes_and_no_buttons();
            }
            message
        }
        AgentQuestionKind::Input if question.text.is_empty() => contract::wordless_question(cx)?,
        AgentQuestionKind::Input => BotMessage::text(question.text.clone()),
        AgentQuestionKind::Choice(options) => BotMessage {
            buttons: awaiting::buttons(&options.clone().into()),
            ..cx.render("utter_agent_asks_to_choose", &object([("options", options.join(", ").into())]))?
        },
    };
    Ok(cx.ask(vec![message], Some(&agent.name)))
}

/// Takes the latest user message as the answer. A confirmation stays open unless it is a yes or a no.
pub fn take_answer(cx: &mut JobContext, agent: &Agent, question: &mut AgentQuestion) {
    question.answer = match question.kind {
        AgentQuestionKind::Confirmation => cx.agreement().map(Into::into),
        AgentQuestionKind::Input | AgentQuestionKind::Choice(_) => {
            Some(contract::shared_message(cx, agent).into())
        }
    };
    if question.answer.is_none() {
        cx.respond("utter_boolean_slot_rejection");
    }
}

pub fn sign_in_buttons(cx: &JobContext) -> Vec<Button> {
    vec![cx.button("done", DONE), cx.button("decline", DECLINE)]
}

pub fn declines_to_sign_in(cx: &JobContext) -> bool {
    cx.answer().eq_ignore_ascii_case(DECLINE)
}
