//! What a caller may change about a load.

use super::builtin::RasaVersion;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Looked up before the environment.
    pub variables: Vec<(String, String)>,
    /// Overrides config.yml's.
    pub rasa_version: Option<RasaVersion>,
    /// Whether an unset variable that the project needs stops it. If not, what depends on the
    /// variable is left out, and the project is good only for checking and replaying tests.
    pub unset_is_error: bool,
    /// A flag has replaced or turned off every chat model.
    pub models_replaced: bool,
    /// Replaces the action endpoint.
    pub actions_url: Option<String>,
    pub template_fuel: Option<u64>,
    /// Leaves every `${NAME}` as it is written.
    pub no_variables: bool,
}

impl Options {
    pub(super) fn variable(&self, name: &str) -> Option<String> {
        let given = self.variables.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
        given.or_else(|| std::env::var(name).ok()).filter(|_| !self.no_variables)
    }
}
