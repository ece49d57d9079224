//! Agent cards.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Version, optional_id, or_default};

const JSON_RPC: &str = "JSONRPC";

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub name: String,
    #[serde(default, deserialize_with = "or_default")]
    pub description: String,
    /// The agent's own, not the protocol's.
    #[serde(default, deserialize_with = "or_default")]
    pub version: String,
    pub provider: Option<Provider>,
    pub icon_url: Option<String>,
    pub documentation_url: Option<String>,
    /// The preferred one of its JSON-RPC endpoints in a version that we speak.
    #[serde(skip)]
    pub interface: Option<Interface>,
    #[serde(default, deserialize_with = "or_default")]
    pub capabilities: Capabilities,
    #[serde(default, deserialize_with = "or_default")]
    pub skills: Vec<Skill>,
}

#[derive(Clone)]
pub struct Interface {
    pub url: String,
    pub version: Version,
    /// To be repeated in every request.
    pub tenant: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provider {
    pub organization: String,
    pub url: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Capabilities {
    #[serde(deserialize_with = "or_default")]
    pub streaming: bool,
    #[serde(deserialize_with = "or_default")]
    pub push_notifications: bool,
    /// Only in 0.3.
    #[serde(deserialize_with = "or_default")]
    pub state_transition_history: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Skill {
    pub id: String,
    pub name: String,
    #[serde(deserialize_with = "or_default")]
    pub description: String,
    #[serde(deserialize_with = "or_default")]
    pub tags: Vec<String>,
    #[serde(deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<String>,
    #[serde(deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    pub input_modes: Vec<String>,
    #[serde(deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    pub output_modes: Vec<String>,
}

/// Where a card of either version says that the agent listens.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Addresses {
    #[serde(default, deserialize_with = "or_default")]
    supported_interfaces: Vec<Address>,
    url: Option<String>,
    preferred_transport: Option<String>,
    protocol_version: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    additional_interfaces: Vec<Address>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Address {
    url: String,
    #[serde(alias = "transport")]
    protocol_binding: Option<String>,
    #[serde(deserialize_with = "optional_id")]
    protocol_version: Option<String>,
    #[serde(deserialize_with = "optional_id")]
    tenant: Option<String>,
}

impl Address {
    fn interface(self, implied_version: &str) -> Option<Interface> {
        let is_json_rpc = self.protocol_binding.is_none_or(|binding| binding.eq_ignore_ascii_case(JSON_RPC));
        let version = Version::parse(self.protocol_version.as_deref().unwrap_or(implied_version))?;
        is_json_rpc.then_some(Interface { url: self.url, version, tenant: self.tenant })
    }
}

impl Card {
    pub fn from_json(card: &Value) -> serde_json::Result<Self> {
        let addresses = Addresses::deserialize(card)?;
        let old_version = addresses.protocol_version.as_deref().unwrap_or("0.3");
        let protocol_binding = addresses.preferred_transport;
        let old_main = addresses.url.map(|url| Address { url, protocol_binding, ..Address::default() });
        let mut old = old_main.into_iter().chain(addresses.additional_interfaces);
        let mut new = addresses.supported_interfaces.into_iter();
        let interface = new.find_map(|address| address.interface("1.0"));
        let interface = interface.or_else(|| old.find_map(|address| address.interface(old_version)));
        Ok(Self { interface, ..Self::deserialize(card)? })
    }

    /// Our own card, for a `url` that serves both versions. Clients of both can read it, but a `reader`
    /// that is known to use 1.0 gets only that version's members.
    pub fn to_json(&self, url: &str, needs_bearer: bool, reader: Version) -> Value {
        let modes = ["text/plain", "application/json"];
        let interfaces = [Version::V1_0, Version::V0_3].map(
            |version| json!({"url": url, "protocolBinding": JSON_RPC, "protocolVersion": version.as_str()}),
        );
        let mut card = json!({
            "name": self.name,
            "description": self.description,
            "version": self.version,
            "supportedInterfaces": interfaces,
            "capabilities": {"streaming": self.capabilities.streaming, "pushNotifications": false},
            "defaultInputModes": modes,
            "defaultOutputModes": modes,
            "skills": self.skills,
        });
        if needs_bearer {
            card["securitySchemes"] = json!({"bearer": {"httpAuthSecurityScheme": {"scheme": "bearer"}}});
            card["securityRequirements"] = json!([{"schemes": {"bearer": {"list": []}}}]);
        }
        if reader == Version::V0_3 {
            card["url"] = url.into();
            card["preferredTransport"] = JSON_RPC.into();
            card["protocolVersion"] = "0.3.0".into();
            if needs_bearer {
                card["securitySchemes"]["bearer"]["type"] = "http".into();
                card["securitySchemes"]["bearer"]["scheme"] = "bearer".into();
                card["security"] = json!([{"bearer": []}]);
            }
        }
        card
    }
}
