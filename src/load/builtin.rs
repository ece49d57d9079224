//! The Rasa version whose default patterns a project gets, and the built-in files that hold them and
//! their translations.

use std::ops::RangeInclusive;
use std::str::FromStr;

use include_dir::{Dir, include_dir};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/load/builtin");
static TRANSLATIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/load/translations");
const MINORS: RangeInclusive<u8> = 7..=16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RasaVersion {
    pub minor: u8,
}

impl Default for RasaVersion {
    fn default() -> Self {
        Self { minor: 13 }
    }
}

impl FromStr for RasaVersion {
    type Err = String;

    /// A patch number is allowed, and makes no difference.
    fn from_str(text: &str) -> Result<Self, String> {
        let minor = text.strip_prefix("3.").and_then(|rest| rest.split('.').next()?.parse().ok());
        match minor.filter(|minor| MINORS.contains(minor)) {
            Some(minor) => Ok(Self { minor }),
            None => Err(format!("expected a version from 3.{} to 3.{}", MINORS.start(), MINORS.end())),
        }
    }
}

impl RasaVersion {
    /// Each replaces what the ones before it define under the same name.
    pub(super) fn built_in_files(self) -> impl Iterator<Item = &'static str> {
        let layers = (*MINORS.start()..=self.minor).map(|minor| format!("since_3_{minor}.yml"));
        std::iter::once("base.yml".to_owned())
            .chain(layers)
            .filter_map(|name| BUILT_IN.get_file(name)?.contents_utf8())
    }
}

/// The built-in responses in a language other than English. `code` has no region.
pub(super) fn translation(code: &str) -> Option<&'static str> {
    TRANSLATIONS.get_file(format!("{}.yml", code.to_lowercase()))?.contents_utf8()
}
