//! Messages about the conversation itself: stop, say it again, skip this, get me a person.

use crate::conversation::Command;
use crate::understanding::english::words::{Vocabulary, Word, clauses, contains_any, starts_with_any};

/// A message means this if it has one of the phrases and no subject beyond `words`.
struct Phrasing {
    phrases: &'static [&'static str],
    words: Vocabulary,
}

static CANCEL: Phrasing = Phrasing {
    phrases: &[
        "cancel",
        "stop",
        "abort",
        "quit",
        "exit",
        "nevermind",
        "nvm",
        "never mind",
        "forget it",
        "forget that",
        "forget about",
        "forget the",
        "drop it",
        "call it off",
    ],
    words: Vocabulary::new(
        "cancel stop abort quit exit nevermind nvm never mind forget drop call off all everything whole thing \
         process request",
    ),
};

/// These cancel only when they are all that is said, since a correction often follows.
static CHANGE_OF_HEART: Phrasing = Phrasing {
    phrases: &["changed my mind", "want to continue", "want to go on", "anymore", "any more"],
    words: Vocabulary::new("changed mind dont not continue go anymore more interested"),
};

static REPEAT: Phrasing = Phrasing {
    phrases: &[
        "repeat",
        "pardon",
        "say that again",
        "say it again",
        "say again",
        "come again",
        "did you say",
        "what was that",
        "was the question",
        "didnt catch",
        "didnt hear",
        "one more time",
    ],
    words: Vocabulary::new(
        "repeat pardon say said again come question last message didnt catch hear more time",
    ),
};

static SKIP: Phrasing = Phrasing {
    phrases: &[
        "skip",
        "not say",
        "not answer",
        "not to say",
        "want to say",
        "want to answer",
        "want to tell",
    ],
    words: Vocabulary::new("skip question step rather prefer not dont say answer tell"),
};

static HANDOFF: Phrasing = Phrasing {
    phrases: &[
        "human",
        "real person",
        "to a person",
        "with a person",
        "representative",
        "operator",
        "live agent",
        "to an agent",
    ],
    words: Vocabulary::new(
        "human real live person representative operator agent talk speak connect put through give",
    ),
};

static INTERJECTION: Vocabulary = Vocabulary::new("ok okay no actually wait sorry know");

impl Phrasing {
    fn fits(&self, said: &[Word]) -> bool {
        said.iter().all(|word| word.is_filler() || INTERJECTION.has(word) || self.words.has(word))
            && contains_any(said, self.phrases)
    }
}

pub fn command(said: &[Word]) -> Option<Command> {
    let turns_away = contains_any(said, &["dont", "not", "changed", "skip"]);
    let asks_about = starts_with_any(said, &["how", "what", "are", "is"]);
    if (CANCEL.fits(said) && !asks_about) || (CHANGE_OF_HEART.fits(said) && turns_away) {
        Some(Command::CancelFlow)
    } else if REPEAT.fits(said) || matches!(said, [word] if word.is_any(&["what", "huh"])) {
        Some(Command::RepeatMessages)
    } else if SKIP.fits(said) && turns_away {
        Some(Command::SkipQuestion)
    } else if HANDOFF.fits(said) && !asks_about {
        Some(Command::HumanHandoff)
    } else {
        None
    }
}

/// Whether one clause cancels, and no other gives a value: "never mind, 48 is fine" carries on.
pub fn has_cancel_clause(said: &[Word]) -> bool {
    let gives_value = said.iter().any(|word| word.is_number());
    let agrees = starts_with_any(said, &["yes", "yeah", "yep"]);
    let cancels = |clause: &[Word]| CANCEL.fits(clause) && command(clause).is_some();
    !gives_value && !agrees && clauses(said).any(cancels)
}
