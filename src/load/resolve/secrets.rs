//! Reads secrets, and the ways to authenticate with them.

use crate::load::yaml::{NodeValue, Style, Yaml, expand};
use crate::project::{Auth, OAuthClient, Secret};

pub const AUTH_KEYS: &[&str] = &["api_key", "token", "oauth", "header_name", "header_format"];

/// Unlike other values, a secret is expanded even in quotes. The error names a variable that is not set.
pub fn expanded(yaml: Yaml<'_>) -> Result<Secret, String> {
    let (text, style) = match &yaml.node.value {
        NodeValue::Scalar(text, Style::Quoted) => expand(text.clone(), &yaml.report.options),
        NodeValue::Scalar(text, style) => (text.clone(), style.clone()),
        _ => (yaml.string().unwrap_or_default(), Style::Expanded),
    };
    match style {
        Style::Unset(name) => return Err(name.into()),
        Style::Expanded => {}
        Style::Plain | Style::Quoted => {
            yaml.key().warn("a secret is written out in this file", "write `${NAME}`, and set that variable");
        }
    }
    // One that was read from a file often ends in a line break, which no header can hold.
    Ok(Secret::new(text.trim()))
}

pub fn secret(yaml: Yaml<'_>) -> Option<Secret> {
    expanded(yaml).map_err(|name| yaml.report_unset_variable(&name)).ok()
}

/// A value for a child's environment: often a secret, but as often a plain setting.
pub fn variable(yaml: Yaml<'_>) -> Option<Secret> {
    match &yaml.node.value {
        NodeValue::Scalar(text, Style::Quoted) if text.contains("${") => secret(yaml),
        _ => yaml.text().map(Secret::new),
    }
}

/// Reads [`AUTH_KEYS`] from `owner`.
pub fn auth(owner: Yaml<'_>) -> Option<Auth> {
    let mut given = ["oauth", "api_key", "token"].into_iter().filter_map(|key| owner.get(key));
    let chosen = given.next()?;
    if let Some(second) = given.next() {
        let message = format!("`{}` and `{}` cannot both be given", chosen.name(), second.name());
        second.key().error(message, "keep one of them");
    }
    if chosen.name() == "oauth" {
        return oauth(chosen).map(Auth::OAuth);
    }
    let name = owner.string_at("header_name").unwrap_or_else(|| "Authorization".to_owned());
    let usual = if name.eq_ignore_ascii_case("authorization") { "Bearer {key}" } else { "{key}" };
    let help = "write it in quotes, such as \"Token {key}\"";
    let has_key = |text: &str| text.contains("{key}").then(|| text.to_owned());
    let format = owner.at("header_format").parsed("text with `{key}` in it", help, has_key);
    let value = format.as_deref().unwrap_or(usual).replace("{key}", secret(chosen)?.reveal());
    Some(Auth::Header { name, value: Secret::new(value) })
}

fn oauth(yaml: Yaml<'_>) -> Option<OAuthClient> {
    yaml.with_keys(&["token_url", "client_id", "client_secret", "scope", "audience", "resource", "timeout"]);
    let token_url = yaml.require("token_url", "URL").and_then(Yaml::url);
    let client_id = yaml.require("client_id", "ID").and_then(Yaml::string);
    let client_secret = yaml.require("client_secret", "${NAME}").and_then(secret);
    Some(OAuthClient {
        token_url: token_url?,
        client_id: client_id?,
        client_secret: client_secret?,
        scope: Some(yaml.strings_at("scope").join(" ")).filter(|scope| !scope.is_empty()),
        audience: yaml.string_at("audience"),
        resource: yaml.string_at("resource"),
    })
}
