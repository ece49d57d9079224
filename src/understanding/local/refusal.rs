//! Whether a message is against a flow that it resembles: "I don't want a loan" is very like "I want a loan".

use crate::conversation::Situation;
use crate::project::Flow;
use crate::values::{Locale, Prose};

/// The message without the clauses that turn something down, unless nothing else is left.
pub fn wanted(situation: Situation<'_>, text: &str) -> String {
    Prose::new(situation.locale(), text).wanted()
}

/// Whether the message is against what the flow does. It is not if the flow itself undoes something
/// (unless the undoing is what is refused), or has a refusal of the same thing among its examples.
pub fn turns_down(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    if !said.is_against() {
        return false;
    }
    if undoes(situation, flow) {
        return said.refuses_an_undoing();
    }
    let (locale, subject) = (situation.locale(), said.subject_stems());
    !flow.examples.iter().map(|example| Prose::new(locale, example)).any(|example| {
        example.is_against() && example.refused_stems().iter().any(|stem| subject.contains(stem))
    })
}

/// A flow is described in its project's own language, and often named in English.
pub fn undoes(situation: Situation<'_>, flow: &Flow) -> bool {
    let (own, spoken) = (situation.project.own_language(), situation.locale());
    let says_so = |locale, text: &str| Prose::new(locale, text).speaks_of_undoing();
    let texts = [(Locale::default(), &flow.id), (own, &flow.id), (own, &flow.description)];
    texts.into_iter().any(|(locale, text)| says_so(locale, text))
        || flow.examples.iter().filter(|example| says_so(spoken, example)).count() * 2 > flow.examples.len()
}

/// Whether all that the message would undo is named by the flow: "cancel the rental".
pub fn is_only_about(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    let texts = [flow.name_in(situation.language()), &flow.name, &flow.description];
    let texts = Vec::from_iter(texts.into_iter().chain(flow.examples.iter().map(String::as_str))).join("\n");
    let own = Prose::new(situation.locale(), &texts);
    let own = own.subject_stems();
    said.undone_stems().iter().all(|stem| own.contains(stem))
}
