//! Ranks a project's flows for a message, on a scale that the project's own examples set.

use super::Vector;
use super::classifier::{Classifier, Point, Probe, spread};
use super::flows::{Match, Ranking, is_running, lead, requestable, texts};
use super::passages::{Findings, Fit};
use crate::conversation::{Doubt, HeldBack, Situation};
use crate::project::{Flow, Guard, Project};
use crate::values::{Locale, Prose};

/// How many flows a ranking keeps.
const KEPT: usize = 6;
/// How many examples are tried as messages, to see how well a true request scores.
const TRIED: usize = 200;
/// A flow is only offered if one of its `not_examples` is this nearly as close as its nearest example.
const NEARLY: f32 = 0.7;
/// It is not even offered if that one is closer by this factor.
const CLEARLY: f32 = 1.1;
/// From this likeness on, a message is one of the examples.
const THE_SAME: f32 = 0.9;
/// A flow that its guard holds back stops any other that it outscores by this factor. Two that differ
/// only in their guards tie.
const OUTSCORES: f32 = 1.25;
/// A passage says more than an example does, so even the right one is less close to a question.
const PASSAGE_ALLOWANCE: f32 = 0.08;

pub struct FlowChooser {
    classifier: Classifier,
    /// For each flow.
    texts: Vec<Vec<String>>,
    not_examples: Vec<Vec<Point>>,
    /// The lead that starts a flow.
    threshold: f32,
    by_meaning: bool,
}

/// An example that would start another flow, if it were a message and not an example.
#[derive(Debug, PartialEq)]
pub struct Stray {
    pub flow: String,
    pub example: String,
    pub taken_by: String,
}

/// A message to rank.
pub struct Query<'m> {
    pub text: &'m str,
    pub vector: Option<Vector>,
    pub is_question: bool,
    /// What the documents have on it.
    pub findings: &'m Findings<'m>,
}

impl FlowChooser {
    /// What to embed, in order.
    pub fn texts(project: &Project) -> Vec<String> {
        let not_examples = requestable(project).flat_map(|flow| flow.not_examples.iter().cloned());
        requestable(project).flat_map(texts).chain(not_examples).collect()
    }

    /// With no vectors it goes by spelling alone.
    pub fn new(project: &Project, vectors: Option<Vec<Vector>>) -> Self {
        let by_meaning = vectors.is_some();
        let (spelling_share, least_lead) = match project.languages().count() {
            _ if !by_meaning => (1.0, 0.2),
            _ if project.is_only_in_english() => (0.2, 0.17),
            // The multilingual model is the coarser of the two.
            1 => (0.5, 0.17),
            // A message may share no letters with examples that are in another language.
            _ => (0.25, 0.21),
        };
        let texts = Vec::from_iter(requestable(project).map(texts));
        let spelt = |text: &String| telling_part(project.own_language(), text, by_meaning);
        let classes = Vec::from_iter(texts.iter().map(|texts| texts.iter().map(spelt).collect()));
        let mut vectors = vectors.into_iter().flatten();
        let classifier = Classifier::new(&classes, vectors.by_ref(), spelling_share);
        let mut point = |text| classifier.point(&spelt(text), vectors.next().unwrap_or_default());
        let not_examples =
            requestable(project).map(|flow| flow.not_examples.iter().map(&mut point).collect()).collect();
        let threshold = threshold(&classifier, by_meaning).max(least_lead);
        Self { threshold, classifier, texts, not_examples, by_meaning }
    }

    pub fn rank<'p>(&self, situation: Situation<'p>, mut query: Query<'_>) -> Ranking<'p> {
        let (classifier, flows) = (&self.classifier, Vec::from_iter(requestable(situation.project)));
        let vector = query.vector.take().unwrap_or_default();
        let point = classifier.point(&telling_part(situation.spoken(), query.text, self.by_meaning), vector);
        let probe = classifier.probe(&point);
        let likenesses = classifier.likenesses(&probe);
        let is_open =
            Vec::from_iter(flows.iter().map(|it| is_running(situation, it) || situation.guard_holds(it)));
        let (scores, is_for_guarded) = self.scores(&likenesses, &is_open);

        let mut best = Vec::from_iter((0..flows.len()).filter(|at| scores[*at] > 0.0));
        best.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
        best.truncate(KEPT);
        let mut matches = Vec::from_iter(best.iter().map(|&at| {
            let mut found = self.weigh(flows[at], at, &query, &probe, &likenesses);
            found.score = scores[at] / self.threshold;
            found.held_back = if is_open[at] { found.held_back } else { Some(HeldBack::Guard) };
            found
        }));
        // "Card" is no request for the card flow that happens to have the shortest examples.
        let says_little = !self.by_meaning || query.text.split_whitespace().count() == 1;
        let mut open = best.iter().zip(&mut matches).filter(|(_, it)| it.is_candidate());
        if let (true, Some((first, top)), Some((second, _))) = (says_little, open.next(), open.next()) {
            let is_an_example = likenesses[classifier.examples_of(*first)].iter().any(|it| *it > THE_SAME);
            if !is_an_example && classifier.is_spelt_like_both(&probe, *first, *second) {
                top.held_back = Some(HeldBack::Doubt(Doubt::Wording));
            }
        }
        let is_for_documents = query.is_question
            && query.findings.quotable.is_some()
            && !matches.iter().any(Match::is_candidate);
        Ranking { matches, is_for_guarded, is_for_documents }
    }

    /// Sets a flow's nearest example against its `not_examples` and the documents.
    fn weigh<'p>(
        &self,
        flow: &'p Flow,
        at: usize,
        query: &Query<'_>,
        probe: &Probe<'_>,
        likenesses: &[f32],
    ) -> Match<'p> {
        let examples = self.classifier.examples_of(at);
        let (example, likeness) = greatest(likenesses[examples.clone()].iter().copied());
        let (not_example, against) = greatest(self.not_examples[at].iter().map(|it| probe.likeness(it)));
        let passage = query.findings.quotable;
        let (fits_as_well, fits_better) = match &query.findings.fit {
            _ if likeness > THE_SAME => (false, false),
            Fit::Cosine(cosine) => {
                let ahead = cosine - probe.cosine(&self.classifier.examples()[examples.start + example]);
                (ahead > -PASSAGE_ALLOWANCE, ahead > PASSAGE_ALLOWANCE)
            }
            Fit::Words(stems) => {
                let is_new =
                    |stem: &String| self.texts[at].iter().all(|text| !text.to_lowercase().contains(stem));
                (passage.is_some() && stems.iter().any(is_new), false)
            }
        };
        let not_example = || flow.not_examples[not_example].clone();
        let held_back = match passage {
            _ if against > CLEARLY * likeness || against > THE_SAME => {
                Some(HeldBack::NotExample(not_example()))
            }
            Some(it) if query.is_question && fits_as_well => Some(HeldBack::Document(it.source.clone())),
            _ if against > NEARLY * likeness && likeness <= THE_SAME => {
                Some(HeldBack::Doubt(Doubt::NotExample(not_example())))
            }
            Some(it) if fits_better => Some(HeldBack::Doubt(Doubt::Document(it.source.clone()))),
            Some(_) | None => None,
        };
        Match { flow, score: 0.0, example: self.texts[at][example].clone(), held_back }
    }

    /// Open flows compete only with each other. Also whether the message is rather for one that is not open.
    fn scores(&self, likenesses: &[f32], is_open: &[bool]) -> (Vec<f32>, bool) {
        let mut scores = self.classifier.scores(likenesses, |_| true);
        if !is_open.contains(&false) {
            return (scores, false);
        }
        let best = |open| greatest(scores.iter().zip(is_open).filter(|it| *it.1 == open).map(|it| *it.0)).1;
        if best(false) > OUTSCORES * best(true) {
            return (scores, true);
        }
        let among_open = self.classifier.scores(likenesses, |it| is_open[self.classifier.class_of(it)]);
        (0..scores.len()).filter(|at| is_open[*at]).for_each(|at| scores[at] = among_open[at]);
        (scores, false)
    }

    pub fn strays(&self, project: &Project) -> Vec<Stray> {
        let flows = Vec::from_iter(requestable(project));
        let has_guard = |flow: &Flow| matches!(flow.guard, Guard::When(_));
        let stray = |example: usize| {
            let at = self.classifier.class_of(example);
            let text = &self.texts[at][example - self.classifier.examples_of(at).start];
            flows[at].examples.contains(text).then_some(())?;
            let mut scores = self.classifier.scores_without(example);
            let (taker, score) = greatest(scores.iter().copied());
            scores[taker] = 0.0;
            let starts = lead(score, greatest(scores).1) >= self.threshold;
            // Guards may keep two such flows from ever competing.
            (starts && taker != at && !(has_guard(flows[at]) && has_guard(flows[taker]))).then(|| Stray {
                flow: flows[at].id.clone(),
                example: text.clone(),
                taken_by: flows[taker].id.clone(),
            })
        };
        (0..self.classifier.examples().len()).filter_map(stray).collect()
    }
}

/// The lead that a flow needs. It rises with how well the project's own examples score when they are tried as
/// messages, and with their number, since among more of them a stray message finds a closer one.
fn threshold(classifier: &Classifier, by_meaning: bool) -> f32 {
    /// Stands in for eight examples, so that a project with hardly any still has a scale.
    const USUAL_SCORE: f32 = 0.3;
    let count = classifier.examples().len();
    let tried =
        spread(0..count, TRIED).filter(|it| classifier.examples_of(classifier.class_of(*it)).len() > 1);
    let scores = tried.map(|example| classifier.scores_without(example)[classifier.class_of(example)]);
    let scores = Vec::from_iter(scores.chain([USUAL_SCORE; 8]));
    let typical = scores.iter().sum::<f32>() / scores.len() as f32;
    let crowding = (count.clamp(1, 1000) as f32 / 16.0).ln();
    (0.33 * typical + 0.05 * crowding) * if by_meaning { 1.0 } else { 1.15 }
}

/// With no meaning to go by, "I want to" would make any two requests alike.
fn telling_part(language: Locale, text: &str, by_meaning: bool) -> String {
    let said = Prose::new(language, if by_meaning { "" } else { text });
    let subject = said.subject_stems();
    if subject.is_empty() { text.to_owned() } else { subject.join(" ") }
}

/// The place and value of the first of the greatest. Nothing counts as zero.
fn greatest(values: impl IntoIterator<Item = f32>) -> (usize, f32) {
    values.into_iter().enumerate().fold((0, 0.0), |best, it| if it.1 > best.1 { it } else { best })
}
