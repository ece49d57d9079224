//! Tells a request for a flow from an answer that only resembles one. A flow's examples hold sample
//! values, so "Leeds" is very like "book a train to Leeds".

use crate::conversation::Situation;
use crate::project::Flow;
use crate::values::Prose;

/// An answer seldom has more words of its own than this, names and numbers aside.
const LONGEST_ANSWER: usize = 2;

/// Whether the message is a question, says too much to be a value, or names the flow.
pub fn asks_for(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    // One word is an answer, even if it is "Bill" and the flow pays bills.
    if said.is_one_word() {
        return false;
    }
    let (locale, name, stems) = (situation.locale(), flow.name_in(situation.language()), said.stems());
    let is_same = |own: &str| Prose::new(locale, own).stems() == stems;
    let about = format!("{} {} {name} {}", flow.id, flow.name, flow.description);
    let about = Prose::new(locale, &about);
    let ((subject, length), about) = (said.own_stems(), about.subject_stems());
    said.is_question()
        || length > LONGEST_ANSWER
        || subject.iter().any(|stem| about.contains(stem))
        || flow.examples.iter().map(String::as_str).chain([name, &flow.name]).any(is_same)
}

/// Whether the message is a mere remark, and the flow is not for such. The multilingual model cannot tell: to
/// it, "weiß nicht" is like "diese Abbuchung kenne ich nicht".
pub fn is_idle_for(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    if situation.project.is_only_in_english() || flow.examples.is_empty() {
        return false;
    }
    let reader = situation.reader();
    let is_remark = |said: &Prose<'_>| said.is_pleasantry() || reader.is_only_a_remark(said.text());
    let is_for_it = |own: &String| {
        let own = Prose::new(situation.locale(), own);
        is_remark(&own) || said.refused_stems().iter().any(|stem| own.stems().contains(stem))
    };
    is_remark(said) && !flow.examples.iter().chain([&flow.name, &flow.description]).any(is_for_it)
}
