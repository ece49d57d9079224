//! Whether a message is against a flow that it resembles: "I don't want a loan" is very like "I want a loan".

use crate::conversation::Situation;
use crate::project::{Flow, language};
use crate::values::{Deed, Locale, Prose};

/// The message without the clauses that turn something down, unless nothing else is left.
pub fn wanted(situation: Situation<'_>, text: &str) -> String {
    Prose::new(situation.locale(), text).wanted()
}

/// Whether the message refuses the flow or asks for its opposite, in any of the project's languages. A short
/// message switches no language, and the embedding model matches its meaning all the same.
pub fn turns_down(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    let is_against = |said: &Prose<'_>| refuses(situation, said, flow) || opposes(situation, said, flow);
    let others = languages(situation).filter(|it| !it.has_words_of(said.locale()));
    is_against(said)
        || (others.map(|locale| Prose::new(locale, said.text())))
            .any(|other| is_against(&other) && !other.is_rather_in(said.locale()))
}

fn languages(situation: Situation<'_>) -> impl Iterator<Item = Locale> {
    situation.project.languages().filter_map(language::locale)
}

/// Whether the message is against what the flow does. It is not if the flow itself undoes something (unless
/// the undoing or some other deed is what is refused), or has a refusal of the same thing among its examples.
pub fn refuses(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    if !said.is_against() {
        return false;
    }
    if undoes(situation, flow) {
        // "Don't order a card" may be for a flow that cancels orders, and not for one that blocks cards.
        let is_unrelated = |deed: &Deed| {
            !deed.has_opposite_in(&purpose(situation, flow)) && !speaks_of(situation, flow, *deed)
        };
        return said.refuses_an_undoing() || said.refused_deeds().iter().any(is_unrelated);
    }
    let subject = said.subject_stems();
    !flow.examples.iter().map(|example| Prose::new(said.locale(), example)).any(|example| {
        example.is_against() && example.refused_stems().iter().any(|stem| subject.contains(stem))
    })
}

/// Whether the message asks for the opposite of what the flow does, and for nothing that it does.
fn opposes(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    let asked = said.deeds();
    if asked.is_empty() {
        return false;
    }
    let done = purpose(situation, flow);
    !asked.iter().any(|deed| done.contains(deed))
        && asked.iter().any(|deed| deed.has_opposite_in(&done) && !speaks_of(situation, flow, *deed))
}

/// The deeds in a flow's name, which is often in English, or else in its description.
fn purpose(situation: Situation<'_>, flow: &Flow) -> Vec<Deed> {
    let own = situation.project.own_language();
    let names = [(Locale::default(), &flow.id), (own, &flow.id), (own, &flow.name)];
    let named = Vec::from_iter(names.into_iter().flat_map(|(locale, name)| Prose::new(locale, name).deeds()));
    if named.is_empty() { Prose::new(own, &flow.description).deeds() } else { named }
}

fn speaks_of(situation: Situation<'_>, flow: &Flow, deed: Deed) -> bool {
    let has_it = |said: Prose<'_>| said.deeds().contains(&deed) || said.refused_deeds().contains(&deed);
    let mut texts = flow.examples.iter().chain([&flow.description]);
    texts.any(|text| languages(situation).any(|locale| has_it(Prose::new(locale, text))))
}

/// A flow is described in its project's own language, and often named in English.
pub fn undoes(situation: Situation<'_>, flow: &Flow) -> bool {
    let own = situation.project.own_language();
    let says_so = |locale, text: &str| Prose::new(locale, text).speaks_of_undoing();
    let texts = [(Locale::default(), &flow.id), (own, &flow.id), (own, &flow.description)];
    let is_undoing = |example: &&String| languages(situation).any(|locale| says_so(locale, example));
    texts.into_iter().any(|(locale, text)| says_so(locale, text))
        || flow.examples.iter().filter(is_undoing).count() * 2 > flow.examples.len()
}

/// Whether all that the message would undo is named by the flow: "cancel the rental".
pub fn is_only_about(situation: Situation<'_>, said: &Prose<'_>, flow: &Flow) -> bool {
    let texts = [flow.name_in(situation.language()), &flow.name, &flow.description];
    let texts = Vec::from_iter(texts.into_iter().chain(flow.examples.iter().map(String::as_str))).join("\n");
    let own = Prose::new(situation.locale(), &texts);
    let own = own.subject_stems();
    said.undone_stems().iter().all(|stem| own.contains(stem))
}
