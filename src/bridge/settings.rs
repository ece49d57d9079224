//! How to reach an agent at a URL, read from its variables, such as `BATON_AGENT_001_…` or `BATON_AGENT_DEALER_…`.

use std::time::Duration;

use anyhow::{Context, bail};
use url::Url;

use crate::net::web_url;
use crate::project::{A2aAgent, Auth, CardSource, OAuthClient, Secret};

/// For an agent that answers only once it is done. The caller does not wait this long.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30 * 60);

pub fn variable_prefix(id: &str) -> String {
    let number = id.strip_prefix("agent_").filter(|rest| rest.parse::<u32>().is_ok());
    format!("BATON_AGENT_{}_", number.unwrap_or(id).to_uppercase().replace('-', "_"))
}

pub fn of_agent(id: &str, url: &Url, wait: Duration) -> anyhow::Result<A2aAgent> {
    let variables = AgentVariables(variable_prefix(id));
    let origins = variables.get("ALLOWED_ORIGINS").unwrap_or_default();
    let origins = origins.split(',').map(str::trim).filter(|origin| !origin.is_empty());
    Ok(A2aAgent {
        card: CardSource::Url(url.to_string()),
        url: variables.get("URL").map(|url| variables.url("URL", &url)).transpose()?,
        allowed_origins: origins.map(|it| variables.url("ALLOWED_ORIGINS", it)).collect::<Result<_, _>>()?,
        auth: variables.auth()?,
        timeout: REQUEST_TIMEOUT,
        max_wait: wait,
        first_poll: None,
    })
}

/// The variables that start with this.
struct AgentVariables(String);

impl AgentVariables {
    /// A client's configuration often holds an empty value for one that is not used.
    fn get(&self, name: &str) -> Option<String> {
        let value = std::env::var(format!("{}{name}", self.0)).ok()?;
        Some(value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    fn url(&self, name: &str, value: &str) -> anyhow::Result<String> {
        web_url(value).map(Into::into).with_context(|| format!("{}{name} is not a valid URL", self.0))
    }

    fn auth(&self) -> anyhow::Result<Option<Auth>> {
        let header = |name, value| Auth::Header { name, value: Secret::new(value) };
        let given = ["TOKEN", "HEADER", "TOKEN_URL", "CLIENT_ID", "CLIENT_SECRET"].map(|name| self.get(name));
        Ok(Some(match given {
            [None, None, None, None, None] => return Ok(None),
            [Some(token), None, None, None, None] => {
                header("Authorization".into(), format!("Bearer {token}"))
            }
            [Some(token), Some(name), None, None, None] => header(name, token),
            [None, None, Some(token_url), Some(client_id), Some(secret)] => Auth::OAuth(OAuthClient {
                token_url: self.url("TOKEN_URL", &token_url)?,
                client_id,
                client_secret: Secret::new(secret),
                scope: self.get("SCOPE"),
                audience: None,
                resource: self.get("RESOURCE"),
            }),
            _ => bail!(
                "set either {0}TOKEN, with or without {0}HEADER, or all of {0}TOKEN_URL, {0}CLIENT_ID and \
                 {0}CLIENT_SECRET",
                self.0
            ),
        }))
    }
}
