//! The keys whose absence switches off a safeguard, and the slips that lose them.
//!
//! A key is left out if the project is at least as careful without it, as with `repeatable`,
//! `allowed_origins` or a contract's `slots`, or if a default takes its place, as with a limit.

use super::node::{NodeValue, YamlNode};
use Place::*;

struct Safeguard {
    keys: &'static [&'static str],
    /// Where one of them is an error. None of these places gives it another meaning in Rasa.
    not_in: &'static [Place],
    /// Where it goes.
    help: &'static str,
}

const SAFEGUARDS: &[Safeguard] = &[
    Safeguard {
        keys: &[
            "sensitive",
            "validation",
            "min_value",
            "max_value",
            "choices",
            "currency",
            "derived_from",
            "mappings",
        ],
        not_in: &[Flow, Step, Validation, SlotMapping],
        help: "put it on the slot, beside its `type`",
    },
    Safeguard {
        keys: &["values"],
        not_in: &[Step, Validation],
        help: "put it on the slot, beside its `type`",
    },
    Safeguard {
        keys: &["ask_before_filling", "force_slot_filling"],
        not_in: &[Flow, Step, Slot, Validation, SlotMapping],
        help: "put it on the `collect` step that asks for the slot",
    },
    Safeguard {
        keys: &["rejections"],
        not_in: &[Flow, Step, Slot, SlotMapping],
        help: "put it on a `collect` step, or under the slot's `validation`",
    },
    Safeguard { keys: &["conditions"], not_in: &[Slot], help: "put it on one of the slot's `mappings`" },
    Safeguard {
        keys: &["active_flow"],
        not_in: &[Slot, SlotMapping],
        help: "put it in a mapping's `conditions`, as `conditions: [{active_flow: ID}]`",
    },
    Safeguard {
        keys: &["irreversible", "on_unknown", "undo"],
        not_in: &[Flow, Step, ActionOptions, Server, ToolPolicy],
        help: "put it on the `action` or `call` step that has the effect",
    },
    Safeguard {
        keys: &["confirm"],
        not_in: &[Step, ActionOptions, Server, Agent, Connection],
        help: "put it under the tool's name in its server's `tools`, or ask with a `collect` step",
    },
    Safeguard {
        keys: &["if"],
        not_in: &[Step, ActionOptions, Server, Agent, Connection],
        help: "put `if` on a flow, on a branch under `next`, or under a tool's name in its server's `tools`",
    },
    Safeguard {
        keys: &["include_tools", "exclude_tools"],
        not_in: &[Step, Server, Agent, Contract],
        help: "put it in the agent's file, beside the server's `name` under `connections`",
    },
    Safeguard {
        keys: &["contract"],
        not_in: &[Step, Agent, Connection],
        help: "put it at the top level of the agent's file",
    },
    Safeguard {
        keys: &["auth", "oauth", "api_key", "token"],
        not_in: &[Agent, Connection],
        help: "an A2A agent's credentials go under `auth` in its `configuration`, and a server's in endpoints.yml",
    },
    Safeguard {
        keys: &[
            "next",
            "condition",
            "intent",
            "not_intent",
            "required",
            "returns",
            "tools",
            "jwt_key",
            "jwt_method",
            "session_config",
            "carry_over_slots_to_new_session",
        ],
        not_in: &[],
        help: "",
    },
];

/// Other words that people write for a safeguard, without their underscores.
const GUESSES: &[(&str, &[&str])] = &[
    ("sensitive", &["issensitive"]),
    ("validation", &["validate"]),
    ("min_value", &["min", "minimum"]),
    ("max_value", &["max", "maximum"]),
    ("rejections", &["reject", "rejects"]),
    ("ask_before_filling", &["askbeforefill"]),
    ("if", &["when", "guard", "onlyif", "condition", "conditions"]),
    ("condition", &["if", "when"]),
    ("confirm", &["confirmation"]),
    ("include_tools", &["include", "allowedtools", "tools"]),
    ("exclude_tools", &["exclude"]),
    ("auth", &["authentication", "authorization"]),
    ("jwt_key", &["jwtsecret"]),
];

/// One letter from `if`, `next` and `values`, but words of their own unless they hold a list.
const LOOKALIKES: &[&str] = &["id", "text", "value"];

#[derive(Clone, Copy)]
enum Place {
    Flow,
    Step,
    Slot,
    Validation,
    SlotMapping,
    ActionOptions,
    Server,
    ToolPolicy,
    /// An agent's file, or its `agent` or `configuration`.
    Agent,
    Connection,
    Contract,
}

impl Place {
    /// A map is recognised by a key that no other kind of map takes.
    fn takes(self, known: &[&str]) -> bool {
        let own: &[&str] = match self {
            Flow => &["steps"],
            Step => &["next"],
            Slot => &["initial_value"],
            Validation => &["refill_utter"],
            SlotMapping => &["not_intent"],
            ActionOptions => &["send_domain"],
            Server => &["meta_map"],
            ToolPolicy => &["confirm"],
            Agent => &["connections", "protocol", "module"],
            Connection => &["include_tools"],
            Contract => &["transcript"],
        };
        own.iter().any(|key| known.contains(key))
    }
}

/// The message and the help, if a key that is not among its map's `known` ones leaves a safeguard off.
pub fn slip(written: &str, value: &YamlNode, known: &[&str]) -> Option<(String, String)> {
    if LOOKALIKES.contains(&written) && !matches!(value.value, NodeValue::List(_)) {
        return None;
    }
    let word = letters(written);
    if let Some(meant) = nearest(&word, known.iter().copied()) {
        let message = format!("`{written}` is not `{meant}`, so that safeguard would be off");
        return safeguard(meant).map(|_| (message, format!("write `{meant}`")));
    }
    let strays = SAFEGUARDS.iter().filter(|it| it.not_in.iter().any(|place| place.takes(known)));
    let meant = nearest(&word, strays.flat_map(|it| it.keys).copied())?;
    // `if: false` forbids, whereas any other safeguard that is false or empty asks for nothing.
    if meant != "if" && is_off(value) {
        return None;
    }
    let subject =
        if written == meant { format!("`{meant}`") } else { format!("`{written}`, for `{meant}`,") };
    let message = format!("{subject} is not read here, so that safeguard would be off");
    Some((message, safeguard(meant)?.help.to_owned()))
}

fn safeguard(key: &str) -> Option<&'static Safeguard> {
    SAFEGUARDS.iter().find(|it| it.keys.contains(&key))
}

/// The key that `word` is a near miss of. A plural counts as a typo, and a long key may have two.
fn nearest<'k>(word: &str, keys: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let distance = |key: &str| {
        if GUESSES.iter().any(|(own, guesses)| *own == key && guesses.contains(&word)) {
            return Some(1);
        }
        let key = letters(key);
        let allowed = if key.len() < 8 { 1 } else { 2 };
        let comparable = key.len().abs_diff(word.len()) <= allowed;
        comparable.then(|| strsim::osa_distance(word, &key)).filter(|typos| *typos <= allowed)
    };
    keys.filter_map(|key| Some((distance(key)?, key))).min().map(|(_, key)| key)
}

/// The same for `ask_before_filling`, `Ask-Before-Filling` and `askBeforeFilling`.
fn letters(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_off(value: &YamlNode) -> bool {
    match &value.value {
        NodeValue::Scalar(text, _) => value.is_null() || text.eq_ignore_ascii_case("false"),
        NodeValue::List(items) => items.is_empty(),
        NodeValue::Map(entries) => entries.is_empty(),
    }
}
