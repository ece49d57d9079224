//! The keys of a flow file and of config.yml. The loader warns of any other, and `baton schema` describes these.

use serde_json::json;
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::yaml::shape::TableKey::{self, *};
use super::yaml::shape::ValueShape::{self, *};
use crate::project::rasa;
use crate::values::{KindName, Prefer};

const CLASSIC: &str = "Belongs to classic Rasa and is not run.";
const VOICE: &str = "Belongs to voice channels and has no effect.";

const SCALAR: ValueShape = Either(&[Text, Number, Flag]);
const NAMES: ValueShape = Either(&[Text, List(&Text)]);
const CONDITION: ValueShape = Either(&[Text, Flag]);
const COUNT: ValueShape = With(&Number, || json!({"minimum": 1, "multipleOf": 1}));
const ON_BY_DEFAULT: ValueShape = With(&Flag, || json!({"default": true}));

pub const FILE: &[TableKey] = &[
    Optional("flows", FLOWS, "What the assistant can do, by id."),
    Optional("slots", OrNull(&MapOf(&Defined("slot", &Map(SLOT)))), "The assistant's memory, by name."),
    Optional(
        "responses",
        OrNull(&MapOf(&With(&List(&Defined("variation", &Map(VARIATION))), || json!({"minItems": 1})))),
        "What the assistant says, by name. One of each response's variations is drawn at random.",
    ),
    Optional("actions", OrNull(&List(&OrNull(&ACTION))), "The custom actions that flows may run."),
    Optional("intents", OrNull(&List(&Any)), "The names that a /payload may use."),
    Optional("entities", OrNull(&List(&Any)), "The keys that a /payload may carry."),
    Optional("session_config", Defined("session_config", &OrNull(&Map(SESSION))), ""),
    Optional("version", Either(&[Text, Number]), "The format's version. It changes nothing."),
    Inert(rasa::CLASSIC_FILE_KEYS, CLASSIC),
];

const LANGUAGE: ValueShape = With(&Text, || json!({"examples": ["en", "de", "pt-BR"]}));
pub const CONFIG: &[TableKey] = &[
    Optional(
        "language",
        OrNull(&LANGUAGE),
        "The BCP 47 code of the language that the project is written in.",
    ),
    Optional("locale", Text, "How numbers and dates are read and printed. Defaults to the language."),
    Optional("timezone", Text, "A name from the tz database, such as Europe/London. Defaults to UTC."),
    Optional(
        "additional_languages",
        OrNull(&Either(&[Text, List(&LANGUAGE)])),
        "The codes of the other languages that users may speak.",
    ),
    Optional("assistant_id", SCALAR, "The assistant's name."),
    Optional("rasa_version", Either(&[Text, Number]), "Which version's default patterns to use."),
    Optional("pipeline", OrNull(&List(&Any)), "Holds the command generator."),
    Optional("policies", OrNull(&List(&Any)), "Holds the settings for knowledge answers."),
    Inert(&["recipe", "version"], "It changes nothing."),
];

/// Only a pattern may go without a description.
const DESCRIBED_FLOW: ValueShape =
    With(&Defined("flow", &Map(FLOW)), || json!({"required": ["description"]}));
const FLOWS: ValueShape = With(&OrNull(&MapOf(&DESCRIBED_FLOW)), || {
    let patterns = json!({"^pattern_": {"$ref": "#/definitions/flow"}});
    json!({"propertyNames": {"pattern": r"^[^\s.-][^\s.]*$"}, "patternProperties": patterns})
});
pub const FLOW: &[TableKey] = &[
    Optional("description", OrNull(&Text), "Says when to start the flow. Understanding goes by it."),
    Required("steps", STEPS, ""),
    Optional("name", Text, "What users are told the flow is called. Defaults to its id."),
    Optional("examples", OrNull(&Either(&[SCALAR, List(&SCALAR)])), "Messages that should start the flow."),
    Optional(
        "not_examples",
        OrNull(&Either(&[SCALAR, List(&SCALAR)])),
        "Messages that are like its examples, but must not start the flow.",
    ),
    Optional(
        "ask_if_unsure",
        ON_BY_DEFAULT,
        "With false and no model, it starts whenever it is the likeliest, and is never offered.",
    ),
    Optional(
        "inputs",
        OrNull(&List(&Either(&[Text, Map(FLOW_INPUT)]))),
        "Slots that the message which starts the flow may fill. They are never asked for.",
    ),
    Optional(
        "waits_for",
        NAMES,
        "While one of these flows is open, this one starts after it, and does not interrupt.",
    ),
    Optional(
        "if",
        CONDITION,
        "The flow can be started only while this holds. With false, only call, link and an intent start it.",
    ),
    Optional("nlu_trigger", TRIGGERS, "Intents that start the flow."),
    Optional("always_include_in_prompt", Flag, "Show the flow to the model whatever retrieval finds."),
    Optional("persisted_slots", OrNull(&List(&Text)), "Slots to keep when the flow ends."),
    Optional("run_pattern_completed", ON_BY_DEFAULT, "Whether to offer more help afterwards."),
    Optional("translation", MapOf(&Map(FLOW_TRANSLATION)), "The name in other languages, by language code."),
];
pub const FLOW_INPUT: &[TableKey] =
    &[Required("slot", Text, ""), Optional("description", Text, "What the slot holds, for understanding.")];
pub const FLOW_TRANSLATION: &[TableKey] = &[Optional("name", Text, "")];
const TRIGGERS: ValueShape = OrNull(&List(&Defined("trigger", &Map(TRIGGER))));
pub const TRIGGER: &[TableKey] = &[Required("intent", Either(&[Text, Map(INTENT)]), "")];
pub const INTENT: &[TableKey] = &[Required("name", Text, ""), Optional("confidence_threshold", Number, "")];

/// The key that says what a step does.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum StepKeyword {
    Action,
    Collect,
    Call,
    Link,
    SetSlots,
    Noop,
}

impl StepKeyword {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Every key that a step of this kind may have.
    pub fn table(self) -> [TableKey; 3] {
        let (shape, description) = match self {
            Self::Action => {
                (Text, "Sends a response, or runs a custom action, a default action or an agent.")
            }
            Self::Collect => (Text, "Asks for this slot, unless it is filled."),
            Self::Call => (Text, "Runs a flow or an agent, or a tool of mcp_server, and then carries on."),
            Self::Link => (Text, "Ends this flow and starts that one."),
            Self::SetSlots => (ASSIGNMENTS, "Gives slots these values. null clears one."),
            Self::Noop => (OrNull(&Flag), "Does nothing. Use it to branch with next."),
        };
        [Optional(self.name(), shape, description), All(STEP), All(self.own_keys())]
    }

    /// Those that not every step may have.
    pub fn own_keys(self) -> &'static [TableKey] {
        match self {
            Self::Action => EFFECT,
            Self::Collect => COLLECT,
            Self::Call => CALL,
            Self::Link | Self::SetSlots | Self::Noop => &[],
        }
    }
}

const STEPS: ValueShape = Defined("steps", &STEP_LIST);
const STEP_LIST: ValueShape = With(
    &List(&Defined("step", &AnyStep)),
    || json!({"minItems": 1, "description": "Each step runs after the one before it, unless that one has a next."}),
);
const STEP_ID: ValueShape = With(&Either(&[Text, Number]), || json!({"not": {"enum": ["START", "END"]}}));
const ASSIGNMENTS: ValueShape = Either(&[List(&MapOf(&Any)), MapOf(&Any)]);
pub const STEP: &[TableKey] = &[
    Optional("id", STEP_ID, "A name for next to jump to."),
    Optional("next", JUMP, "Where to go afterwards: a step's id, END, steps, or branches."),
    Optional("description", OrNull(&Text), "On a collect step, tells the model what the slot should hold."),
    Optional("metadata", Any, "Anything. baton does not read it."),
];
const EFFECT: &[TableKey] = &[
    Optional("on_error", JUMP, "Where to go if the action or call fails."),
    Optional(
        "on_unknown",
        JUMP,
        "Where to go if it was sent but its result was lost. Defaults to on_error, unless it is irreversible or has an undo.",
    ),
    Optional("irreversible", Flag, "Once this step has been sent, no correction rewinds past it."),
    Optional("repeatable", Flag, "Running this step twice does no harm."),
    Optional("undo", Text, "The custom action, or flow that asks nothing, that takes this step back."),
    Optional("exit_if", NAMES, "The MCP agent is done once all of these conditions hold."),
];
const CALL: &[TableKey] = &[
    All(EFFECT),
    Optional("mcp_server", Text, "The server in endpoints.yml that has the tool."),
    Optional(
        "mapping",
        Defined("tool_mapping", &Map(TOOL_MAPPING)),
        "Which slots go to the tool, and which are set from its result.",
    ),
];
const COLLECT: &[TableKey] = &[
    Optional("ask_before_filling", Flag, "Clear the slot first, so that the question is always asked."),
    Optional("utter", Text, "The response that asks. Defaults to utter_ask_ and the slot's name."),
    REJECTIONS,
    Optional("force_slot_filling", Flag, "While this question is open, obey only its answer."),
    Optional("optional", Flag, "The user may skip the question, which leaves the slot null."),
    Optional("max_attempts", COUNT, "How many messages may fail to answer before the question is given up."),
    Optional("on_give_up", JUMP, "Where to go when the attempts are used up. They default to three."),
    Unlisted("reset_after_flow_ends", Flag, "An older way to write persisted_slots."),
    Inert(rasa::VOICE_STEP_KEYS, VOICE),
];

const JUMP: ValueShape = Defined("jump", &AnyOf(&[TARGET, BRANCHES]));
const TARGET: ValueShape =
    Defined("target", &AnyOf(&[With(&Either(&[Text, Number]), || json!({"examples": ["END"]})), STEPS]));
const BRANCHES: ValueShape = With(
    &List(&AnyOf(&[Defined("branch", &Map(BRANCH)), Defined("else", &Map(ELSE))])),
    || json!({"contains": {"required": ["else"]}}),
);
pub const BRANCH: &[TableKey] = &[
    Required("if", CONDITION, "A condition, such as slots.age >= 18. The first that holds wins."),
    Required("then", TARGET, ""),
];
pub const ELSE: &[TableKey] = &[Required("else", TARGET, "")];

const REJECTIONS: TableKey = Optional(
    "rejections",
    Defined("rejections", &OrNull(&List(&Map(REJECTION)))),
    "Answers to refuse. The slot is cleared and asked for again.",
);
pub const REJECTION: &[TableKey] = &[
    Required("if", CONDITION, "The condition under which to refuse."),
    Required("utter", Text, "The response that says why."),
];

pub const TOOL_MAPPING: &[TableKey] =
    &[Optional("input", OrNull(&List(&Map(INPUT))), ""), Optional("output", OrNull(&List(&ONE_OUTPUT)), "")];
pub const INPUT: &[TableKey] =
    &[Required("param", Text, "The tool's argument."), Required("slot", Text, "The slot that supplies it.")];
const ONE_OUTPUT: ValueShape =
    With(&Map(OUTPUT), || json!({"anyOf": [{"required": ["value"]}, {"required": ["result_key"]}]}));
pub const OUTPUT: &[TableKey] = &[
    Required("slot", Text, "The slot to set."),
    Optional("value", SCALAR, "A Jinja expression without braces, such as result.structuredContent.price."),
    Optional("if", CONDITION, "A Jinja expression. The slot is set only if it is true."),
    Optional("required", Flag, "Fail the step if the value is missing."),
    Unlisted("result_key", Text, "An older name for value."),
];

pub const SLOT: &[TableKey] = &[
    Required("type", Word(KindName::VARIANTS), ""),
    Optional("initial_value", Any, "What it holds at first, and after a flow resets it."),
    Optional("mappings", MAPPINGS, "What may fill it. With none, understanding may."),
    Optional("values", OrNull(&List(&Any)), "What a categorical slot can hold."),
    Optional(
        "choices",
        Either(&[List(&Any), Map(CHOICES)]),
        "The only values that a user may give. Its question shows them as buttons.",
    ),
    Optional(
        "min_value",
        Either(&[Number, Text]),
        "The least number, or the earliest date or time, that it accepts.",
    ),
    Optional(
        "max_value",
        Either(&[Number, Text]),
        "The greatest number, or the latest date or time, that it accepts.",
    ),
    Optional(
        "currency",
        Text,
        "A money slot's ISO 4217 code, such as USD. Defaults to that of the locale's region.",
    ),
    Optional("pattern", Text, "The regular expression that the whole of a code matches, such as '[0-9]{5}'."),
    Optional("percent_of", Text, "The slot that an answer in percent is a share of."),
    Optional("prefer", Word(Prefer::VARIANTS), "Whether a date such as Friday is the next one or the last."),
    Optional("validation", Map(VALIDATION), "Checks the slot whenever the user sets it, in any flow."),
    Optional("derived_from", NAMES, "It is cleared whenever one of these slots changes."),
    Optional(
        "sensitive",
        Flag,
        "Kept from models, logs and agents that do not name it, and stored only while it is set.",
    ),
    Unlisted("shared_for_coexistence", Flag, "Kept by action_reset_routing."),
    Inert(rasa::CLASSIC_SLOT_KEYS, CLASSIC),
];
pub const CHOICES: &[TableKey] = &[
    Required("from", Text, "A Jinja expression that gives a list, such as slots.appointments."),
    Optional("value", Text, "A Jinja expression over item, for what the slot holds. Defaults to item."),
    Optional("title", Text, "A Jinja template over item, for what the user sees. Defaults to the value."),
];
pub const CHOICE: &[TableKey] = &[
    Required("value", Any, ""),
    Optional("title", SCALAR, ""),
    Optional(
        "translation",
        MapOf(&Map(CHOICE_TRANSLATION)),
        "The title in other languages, by language code.",
    ),
];
pub const CHOICE_TRANSLATION: &[TableKey] = &[Optional("title", SCALAR, "")];
pub const VALIDATION: &[TableKey] =
    &[REJECTIONS, Optional("refill_utter", Text, "The response that asks again.")];

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum MappingType {
    FromLlm,
    Controlled,
    Custom,
    FromEntity,
    FromIntent,
    FromText,
    FromTriggerIntent,
}

const MAPPINGS: ValueShape = OrNull(&List(&Defined("slot_mapping", &Map(MAPPING))));
pub const MAPPING: &[TableKey] = &[
    Required(
        "type",
        Word(MappingType::VARIANTS),
        "from_llm lets understanding fill it. controlled leaves it to actions, outputs, set_slots and buttons.",
    ),
    Optional("conditions", OrNull(&List(&Map(MAPPING_CONDITION))), "Limits the mapping to some flows."),
    Optional("entity", Text, "For from_entity, the key in the payload."),
    Optional("intent", OrNull(&Either(&[Text, List(&Any)])), "Applies only with these intents."),
    Optional("not_intent", OrNull(&Either(&[Text, List(&Any)])), "Never applies with these intents."),
    Optional("value", Any, "For from_intent, the value to store."),
    Inert(rasa::ENTITY_MAPPING_KEYS, CLASSIC),
    Unlisted("action", Text, "An older name for run_action_every_turn."),
    Optional("run_action_every_turn", Text, "A custom action that refreshes a controlled slot on each turn."),
    Optional("allow_nlu_correction", Flag, "Lets the model overwrite a value from a payload."),
    Inert(rasa::COEXISTENCE_MAPPING_KEYS, CLASSIC),
];
pub const MAPPING_CONDITION: &[TableKey] =
    &[Optional("active_flow", OrNull(&Text), ""), Inert(rasa::FORM_CONDITION_KEYS, CLASSIC)];

const WORDING: ValueShape = OrNull(&SCALAR);
pub const VARIATION: &[TableKey] = &[
    Optional("text", WORDING, "{slot} is replaced by the slot's value. Quote text that starts with a brace."),
    Optional("buttons", OrNull(&List(&OpenMap(BUTTON))), ""),
    Optional("condition", Either(&[CONDITION, List(&Any)]), "The variation is used only while this holds."),
    Optional("channel", Text, "The variation is used only on this channel."),
    Optional("translation", MapOf(&SCALAR), "The text in other languages, by language code."),
    Optional("metadata", OrNull(&OpenMap(METADATA)), ""),
    All(EXTRAS),
    Unlisted("id", Any, "A name for the variation. baton does not read it."),
    Inert(rasa::VOICE_VARIATION_KEYS, VOICE),
];
pub const EXTRAS: &[TableKey] = &[
    Optional("image", OrNull(&Text), "An image's URL."),
    Optional("attachment", Any, "Sent to the front end as it is."),
    Optional("custom", Any, "Sent to the front end as it is."),
    Optional("elements", List(&Any), "Cards, each with a title, a subtitle and buttons."),
    Optional("quick_replies", List(&Any), "Shown like buttons."),
];
pub const BUTTON: &[TableKey] = &[
    Optional("title", SCALAR, ""),
    Optional("payload", WORDING, "The message that it sends: text, /intent or /SetSlots(name=value)."),
    Optional("translation", MapOf(&Any), "A title and a payload, by language code."),
];
const TEMPLATE_LANGUAGE: ValueShape = With(&Text, || json!({"examples": ["jinja"]}));
pub const METADATA: &[TableKey] = &[
    Optional("rephrase", Flag, "Whether the rephraser may reword it."),
    Optional("rephrase_prompt", Text, "A Jinja prompt for rewording it."),
    Optional("template", TEMPLATE_LANGUAGE, "With jinja, the text is a Jinja template."),
];

const ACTION: ValueShape = Either(&[Text, MapOf(&Defined("action_options", &OrNull(&Map(ACTION_OPTIONS))))]);
pub const ACTION_OPTIONS: &[TableKey] = &[
    Optional("repeatable", Flag, "It is safe to send twice."),
    Optional("send_domain", Flag, "Send it the domain even under enable_selective_domain."),
];

const MINUTES: ValueShape = With(&Number, || json!({"minimum": 0, "default": 60}));
pub const SESSION: &[TableKey] = &[
    Optional("session_expiration_time", MINUTES, "Idle minutes before a new session. 0 means never."),
    Optional("carry_over_slots_to_new_session", ON_BY_DEFAULT, "Whether a new session keeps the slots."),
    Optional(
        "start_session_after_expiry",
        ON_BY_DEFAULT,
        "If false, an idle conversation carries on where it was.",
    ),
];
