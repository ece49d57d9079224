//! Changes the conversation's language, which answers no question and interrupts no flow.

use crate::conversation::{Command, Job, LANGUAGE_SLOT, Phase, Situation, Stack, ToolStage, Understanding};
use crate::engine::context::Context;
use crate::engine::flows::slots;
use crate::engine::speech;
use crate::understanding::switching;

/// The other language that the message which is about to be read is clearly written in.
pub fn language_to_follow(cx: &Context, stack: &Stack) -> Option<String> {
    let message =
        cx.conversation().pending_message().filter(|it| !it.from_operator && !cx.conversation().paused)?;
    // A channel that vouches for the language has the last word.
    let code = switching::written_in(cx.situation(stack), &message.text)?;
    (!message.claims.contains_key(LANGUAGE_SLOT) && cx.slot(LANGUAGE_SLOT) != code).then(|| code.to_owned())
}

/// A message that asks for one of the project's languages.
pub struct Switch {
    code: String,
    /// What it means besides.
    pub rest: Understanding,
}

impl Switch {
    pub fn of(situation: Situation<'_>, understanding: &Understanding) -> Option<Self> {
        let switched_to = |command: &Command| switching::switched_to(situation, command);
        let code = understanding.commands.iter().find_map(switched_to)?.to_owned();
        let mut rest = understanding.meaning();
        rest.commands.retain(|command| switched_to(command).is_none());
        Some(Self { code, rest })
    }

    /// Whether that was all there was to do. A question or a job then asks again by itself.
    pub fn make(self, cx: &mut Context, stack: &mut Stack) -> bool {
        set_language(cx, stack, self.code);
        let has_data = cx.conversation().latest.as_ref().is_some_and(|(message, _)| !message.data.is_empty());
        if has_data || !self.rest.commands.is_empty() {
            return false;
        }
        stack.running_jobs_mut().for_each(|running| running.addressed = false);
        // baton words a tool's question itself, and so can word it again. An agent's stays as it was.
        if let Some(Phase::Busy(running)) = stack.top_mut().map(|top| &mut top.phase)
            && is_for_a_tool(&running.job)
        {
            running.question = None;
        }
        let takes_any_message = cx.situation(stack).takes_any_message();
        if stack.is_empty() || takes_any_message {
            speech::respond(cx, stack, "utter_language_switched");
        }
        if takes_any_message {
            cx.listen();
        }
        true
    }
}

fn is_for_a_tool(job: &Job) -> bool {
    match job {
        Job::Tool(_) => true,
        Job::McpAgent(agent) => agent.uses.iter().any(|it| !matches!(it.stage, ToolStage::Ended(_))),
        Job::Action(_) | Job::A2aAgent(_) => false,
    }
}

pub fn set_language(cx: &mut Context, stack: &mut Stack, code: String) {
    if *cx.slot(LANGUAGE_SLOT) != code {
        slots::set(cx, stack, vec![(LANGUAGE_SLOT.into(), code.into())]);
    }
}
