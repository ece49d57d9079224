//! Checks the keys and the names that a test file uses.

use crate::load::Yaml;

/// Like [`Yaml::with_keys`], with errors in place of warnings.
pub fn only_keys<'a>(yaml: Yaml<'a>, known: &[&str]) -> Yaml<'a> {
    for value in yaml.entries().filter(|value| !known.contains(&value.name())) {
        refuse_unknown(value, "key", known);
    }
    yaml
}

pub fn refuse_unknown(value: Yaml<'_>, noun: &str, known: &[&str]) {
    let help = value.report.suggest(value.name(), known, format!("use one of: {}", known.join(", ")));
    value.key().error(format!("unknown {noun} `{}`", value.name()), help);
}

/// Warns if the project has nothing of that name.
pub fn check_name<'n>(at: Yaml<'_>, noun: &str, name: &str, known: impl Iterator<Item = &'n String> + Clone) {
    if known.clone().all(|known| known != name) {
        let help = at.report.suggest(name, known, "check its spelling");
        at.warn(format!("the project has no {noun} `{name}`"), help);
    }
}
