//! Expands `${NAME}`.

use super::node::Style;

/// The given values, over the process's environment.
pub struct EnvVariables<'a>(pub &'a [(String, String)]);

impl EnvVariables<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let given = self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
        given.or_else(|| std::env::var(name).ok())
    }

    /// A value is never read as YAML, nor expanded again.
    pub fn expand(&self, text: String) -> (String, Style) {
        let (mut expanded, mut rest) = (String::new(), text.as_str());
        while let Some((before, tail)) = rest.split_once("${")
            && let Some((name, after)) = tail.split_once('}')
        {
            let Some(value) = self.get(name) else {
                let style = Style::Unset(name.into());
                return (text, style);
            };
            expanded.extend([before, &value]);
            rest = after;
        }
        if rest.len() == text.len() { (text, Style::Plain) } else { (expanded + rest, Style::Expanded) }
    }
}
