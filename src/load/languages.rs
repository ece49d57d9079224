//! The languages that config.yml declares.

use super::yaml::Yaml;
use crate::project::language::{self, Translations};

const CODE_HELP: &str = "write a BCP 47 code, such as `de` or `pt-BR`";

/// A language's code, and where it is declared.
pub type Declared<'a> = (&'a str, Yaml<'a>);

#[derive(Default)]
pub struct Languages<'a> {
    pub own: Option<Declared<'a>>,
    pub additional: Vec<Declared<'a>>,
}

impl<'a> Languages<'a> {
    pub fn read(config: Yaml<'a>) -> Self {
        let written = |at: Yaml<'a>| Some((at.text()?, at));
        let mut languages = Self { own: config.get("language").and_then(written), additional: Vec::new() };
        // It can still pick the project's own translations, so the project runs.
        if let Some((code, at)) = languages.own.filter(|(code, at)| is_mistaken(code, *at)) {
            at.warn(format!("`{code}` is not a language's code, so baton has no words for it"), CODE_HELP);
        }
        let listed = config.at("additional_languages").one_or_more().into_iter();
        for (code, at) in listed.filter(|at| !at.node.is_null()).filter_map(written) {
            if is_mistaken(code, at) {
                let help =
                    if code.contains([',', ' ']) { "write a list, such as `[de, fr]`" } else { CODE_HELP };
                at.error(format!("`{code}` is not a language's code"), help);
            } else if languages.codes().any(|earlier| language::is_same(earlier, code)) {
                at.warn(format!("`{code}` is already one of the project's languages"), "remove it here");
            } else if at.unset_variable().is_none() {
                languages.additional.push((code, at));
            }
        }
        languages
    }

    /// The one that the project's originals are written in.
    pub fn own_code(&self) -> &'a str {
        self.own.map_or("en", |(code, _)| code)
    }

    pub fn codes(&self) -> impl Iterator<Item = &'a str> {
        std::iter::once(self.own_code()).chain(self.additional.iter().map(|(code, _)| *code))
    }

    /// What is under the `translation` of `owner`. `read` is given each language's entry.
    pub fn translations<'y, T>(
        &self,
        owner: Yaml<'y>,
        mut read: impl FnMut(Yaml<'y>) -> Option<T>,
    ) -> Translations<T> {
        let mut translations = Translations::default();
        for entry in owner.map("translation") {
            if let Some(translation) = read(entry) {
                translations.add(entry.name(), translation);
            }
        }
        // A project in `de-CH` that also speaks `de` must not show its own users the `de` text.
        let is_additional = |code| self.additional.iter().any(|(own, _)| language::is_same(own, code));
        if language::fallbacks(self.own_code()).any(is_additional) {
            translations.keep_original_for(self.own_code());
        }
        translations
    }
}

fn is_mistaken(code: &str, at: Yaml<'_>) -> bool {
    language::locale(code).is_none() && at.unset_variable().is_none()
}
