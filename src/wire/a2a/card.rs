//! Agent cards.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Version, compact, optional_id, or_default};

const JSON_RPC: &str = "JSONRPC";

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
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
    /// The JSON-RPC endpoints in a version that we speak, the preferred one first.
    #[serde(skip)]
    pub interfaces: Vec<Interface>,
    #[serde(default, deserialize_with = "or_default")]
    pub capabilities: Capabilities,
    #[serde(default, deserialize_with = "or_default")]
    pub skills: Vec<Skill>,
    /// Whether to declare that callers need a bearer token. It is not parsed from a card.
    #[serde(skip)]
    pub needs_bearer: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Interface {
    pub url: String,
    pub version: Version,
    /// To be repeated in every request.
    pub tenant: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provider {
    pub organization: String,
    pub url: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Capabilities {
    #[serde(deserialize_with = "or_default")]
    pub streaming: bool,
    #[serde(deserialize_with = "or_default")]
    pub push_notifications: bool,
    /// Only in 0.3.
    #[serde(deserialize_with = "or_default", skip_serializing)]
    pub state_transition_history: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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

impl Interface {
    /// One address that serves both versions.
    pub fn both_versions(url: &str) -> Vec<Self> {
        [Version::V1_0, Version::V0_3]
            .map(|version| Self { url: url.to_owned(), version, tenant: None })
            .into()
    }
}

impl Card {
    pub fn from_json(card: &Value) -> serde_json::Result<Self> {
        let addresses = Addresses::deserialize(card)?;
        let old_version = addresses.protocol_version.as_deref().unwrap_or("0.3");
        let protocol_binding = addresses.preferred_transport;
        let old_main = addresses.url.map(|url| Address { url, protocol_binding, ..Address::default() });
        let old = old_main.into_iter().chain(addresses.additional_interfaces);
        let interfaces =
            (addresses.supported_interfaces.into_iter().filter_map(|address| address.interface("1.0")))
                .chain(old.filter_map(|address| address.interface(old_version)))
                .collect();
        Ok(Self { interfaces, ..Self::deserialize(card)? })
    }

    /// A card that clients of both versions can read, or one with only 1.0's members for a `reader`
    /// that is known to use it.
    pub fn to_json(&self, reader: Version) -> Value {
        let modes = ["text/plain", "application/json"];
        let interfaces = self.interfaces.iter().map(|interface| {
            compact(json!({
                "url": interface.url,
                "protocolBinding": JSON_RPC,
                "protocolVersion": interface.version.as_str(),
                "tenant": interface.tenant,
            }))
        });
        let mut card = json!({
            "name": self.name,
            "description": self.description,
            "version": self.version,
            "provider": self.provider,
            "iconUrl": self.icon_url,
            "documentationUrl": self.documentation_url,
            "supportedInterfaces": interfaces.collect::<Vec<_>>(),
            "capabilities": self.capabilities,
            "defaultInputModes": modes,
            "defaultOutputModes": modes,
            "skills": self.skills,
        });
        if self.needs_bearer {
            card["securitySchemes"] = json!({"bearer": {"httpAuthSecurityScheme": {"scheme": "bearer"}}});
            card["securityRequirements"] = json!([{"schemes": {"bearer": {"list": []}}}]);
        }
        let old = self.interfaces.iter().find(|interface| interface.version == Version::V0_3);
        if let (Some(old), Version::V0_3) = (old, reader) {
            card["url"] = old.url.as_str().into();
            card["preferredTransport"] = JSON_RPC.into();
            card["protocolVersion"] = "0.3.0".into();
            if self.needs_bearer {
                card["securitySchemes"]["bearer"]["type"] = "http".into();
                card["securitySchemes"]["bearer"]["scheme"] = "bearer".into();
                card["security"] = json!([{"bearer": []}]);
            }
        }
        compact(card)
    }
}
