//! An agent's questions that need their answers by id, as text that a caller can read and reply to.

use serde_json::Value;

use crate::conversation::{AgentQuestion, AgentQuestionKind};
use crate::wire::a2a::{Message, Part};

pub const WORDLESS: &str = "The agent is waiting, and has not said in words what for.";

pub fn put(questions: &[AgentQuestion]) -> Vec<String> {
    let worded = questions.iter().map(|AgentQuestion { kind, text, .. }| match kind {
        AgentQuestionKind::Confirmation => {
            format!("This needs the user's approval: {text}\nAnswer yes or no.")
        }
        AgentQuestionKind::Input if text.is_empty() => WORDLESS.into(),
        AgentQuestionKind::Input => text.clone(),
        AgentQuestionKind::Choice(options) => format!("Choose one of: {}", options.join(", ")),
    });
    worded.chain((questions.len() > 1).then(|| one_line_each(questions))).collect()
}

fn one_line_each(questions: &[AgentQuestion]) -> String {
    format!("Give the {} answers in order, each on a line of its own.", questions.len())
}

/// The caller's message, in the form that the questions need, or what is wrong with it.
pub fn answering(mut questions: Vec<AgentQuestion>, message: &Message) -> Result<Message, String> {
    let text = message.text();
    let answers: Vec<_> = match questions.len() {
        0 => return Ok(message.clone()),
        1 => vec![text.trim()],
        _ => text.lines().map(str::trim).filter(|line| !line.is_empty()).collect(),
    };
    if answers.len() != questions.len() {
        return Err(format!("Nothing was sent. {}", one_line_each(&questions)));
    }
    for (question, answer) in questions.iter_mut().zip(answers) {
        let word = answer.trim_end_matches(['.', '!']).to_lowercase();
        question.answer = Some(match question.kind {
            AgentQuestionKind::Confirmation if word == "yes" || word == "no" => Value::Bool(word == "yes"),
            AgentQuestionKind::Confirmation => {
                return Err("Nothing was sent. A request for approval takes only yes or no.".into());
            }
            AgentQuestionKind::Input | AgentQuestionKind::Choice(_) => answer.into(),
        });
    }
    Ok(Message { parts: Part::answers(&questions), ..message.clone() })
}
