//! JSON-RPC requests, and the envelopes that answer them.

use heck::ToLowerCamelCase;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Event, Message, RpcError, Task, TaskState, Version, optional_id, or_default};
use crate::project::json;

pub enum Call {
    Send(Submission),
    Stream(Submission),
    Get(TaskParams),
    Cancel(TaskParams),
    Subscribe(TaskParams),
    List(TaskQuery),
}

pub struct Submission {
    pub message: Message,
    /// Whether the answer waits until the task stops being active.
    pub blocking: bool,
    pub history_length: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskParams {
    pub id: String,
    pub history_length: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TaskQuery {
    #[serde(deserialize_with = "optional_id")]
    pub context_id: Option<String>,
    /// [`TaskState::Unknown`] means any.
    #[serde(deserialize_with = "or_default")]
    pub status: TaskState,
    pub status_timestamp_after: Option<String>,
    pub page_size: Option<usize>,
    #[serde(deserialize_with = "optional_id")]
    pub page_token: Option<String>,
    pub history_length: Option<usize>,
    #[serde(deserialize_with = "or_default")]
    pub include_artifacts: bool,
}

#[derive(Default)]
pub struct TaskPage {
    pub tasks: Vec<Task>,
    /// The most that a page holds.
    pub size: usize,
    /// On all pages.
    pub total: i64,
    pub next_token: Option<String>,
}

/// Every method's name in 0.3 and in 1.0.
const METHODS: [(&str, &str); 11] = [
    ("message/send", "SendMessage"),
    ("message/stream", "SendStreamingMessage"),
    ("tasks/get", "GetTask"),
    ("tasks/cancel", "CancelTask"),
    ("tasks/resubscribe", "SubscribeToTask"),
    ("", "ListTasks"),
    ("agent/getAuthenticatedExtendedCard", "GetExtendedAgentCard"),
    ("tasks/pushNotificationConfig/set", "CreateTaskPushNotificationConfig"),
    ("tasks/pushNotificationConfig/get", "GetTaskPushNotificationConfig"),
    ("tasks/pushNotificationConfig/list", "ListTaskPushNotificationConfigs"),
    ("tasks/pushNotificationConfig/delete", "DeleteTaskPushNotificationConfig"),
];

/// A call as a client makes it.
pub enum Outgoing<'a> {
    Send { message: &'a Message, blocking: bool },
    Stream(&'a Message),
    Get(&'a str),
    Cancel(&'a str),
    Subscribe(&'a str),
}

impl Outgoing<'_> {
    pub fn to_json(&self, version: Version, tenant: Option<&str>) -> Value {
        let send = |message: &Message, blocking: bool| {
            let (key, value) = version.pick(("blocking", blocking), ("returnImmediately", !blocking));
            // 0.2 requires the modes.
            let configuration = json!({key: value, "acceptedOutputModes": []});
            json!({"message": message.to_json(version), "configuration": configuration})
        };
        let [send_once, stream, get, cancel, subscribe, ..] = METHODS;
        let ((old_name, name), mut params) = match *self {
            Self::Send { message, blocking } => (send_once, send(message, blocking)),
            Self::Stream(message) => (stream, send(message, true)),
            Self::Get(id) => (get, json!({"id": id})),
            Self::Cancel(id) => (cancel, json!({"id": id})),
            Self::Subscribe(id) => (subscribe, json!({"id": id})),
        };
        if let Some(tenant) = tenant {
            params["tenant"] = tenant.into();
        }
        // Each request has an HTTP exchange to itself, so one id serves for all.
        json!({"jsonrpc": "2.0", "id": 1, "method": version.pick(old_name, name), "params": params})
    }
}

/// Reads the envelope around an answer, or around one event of a stream.
pub fn read_answer(body: &[u8]) -> serde_json::Result<Result<Value, RpcError>> {
    #[derive(Deserialize)]
    struct Envelope {
        result: Option<Value>,
        error: Option<RpcError>,
    }
    match json::parse(body)? {
        Envelope { error: Some(error), .. } => Ok(Err(error)),
        Envelope { result: Some(result), .. } => Ok(Ok(result)),
        _ => Err(serde::de::Error::missing_field("result")),
    }
}

/// Reads a request as a server. The responder can answer it whether or not it is valid.
pub fn read_request(body: &[u8], version_header: Option<&str>) -> (Responder, Result<Call, RpcError>) {
    let asked = version_header.filter(|text| !text.trim().is_empty()).unwrap_or("0.3");
    let version = Version::parse(asked);
    let mut responder = Responder { id: Value::Null, version: version.unwrap_or(Version::V1_0) };
    let call = read_envelope(body, &mut responder.id).and_then(|(method, params)| {
        let unsupported = || format!("A2A {asked} is not supported; 0.3 and 1.0 are");
        let version = version.ok_or_else(|| RpcError::new(RpcError::VERSION_UNSUPPORTED, unsupported()))?;
        read_call(version, &method, params)
    });
    (responder, call)
}

fn read_envelope(body: &[u8], id: &mut Value) -> Result<(String, Value), RpcError> {
    let invalid = |cause: &str| RpcError::new(RpcError::INVALID_REQUEST, format!("Invalid request: {cause}"));
    let parsed = serde_json::from_slice(body);
    let parsed = parsed.map_err(|error| RpcError::new(RpcError::PARSE, format!("Invalid JSON: {error}")))?;
    let Value::Object(mut request) = parsed else { return Err(invalid("expected one JSON object")) };
    match request.remove("id").unwrap_or_default() {
        given @ (Value::String(_) | Value::Number(_) | Value::Null) => *id = given,
        _ => return Err(invalid("`id` must be a string or a number")),
    }
    if request.get("jsonrpc").is_none_or(|jsonrpc| jsonrpc != "2.0") {
        return Err(invalid("`jsonrpc` must be \"2.0\""));
    }
    let Some(Value::String(method)) = request.remove("method") else {
        return Err(invalid("`method` must be a string"));
    };
    Ok((method, request.remove("params").unwrap_or_else(|| json!({}))))
}

fn read_call(version: Version, method: &str, params: Value) -> Result<Call, RpcError> {
    let known =
        METHODS.into_iter().find(|&(old, new)| !method.is_empty() && version.pick(old, new) == method);
    let Some((_, name)) = known else {
        let (code, cause) = if METHODS.iter().any(|&(_, new)| new == method) {
            (RpcError::VERSION_UNSUPPORTED, format!("{method} needs the header `A2A-Version: 1.0`"))
        } else {
            (RpcError::METHOD_NOT_FOUND, format!("Method not found in A2A {}: {method}", version.as_str()))
        };
        return Err(RpcError::new(code, cause));
    };
    match name {
        "SendMessage" => read_submission(params).map(Call::Send),
        "SendStreamingMessage" => read_submission(params).map(Call::Stream),
        "GetTask" => read(params).map(Call::Get),
        "CancelTask" => read(params).map(Call::Cancel),
        "SubscribeToTask" => read(params).map(Call::Subscribe),
        "ListTasks" => read(params).map(Call::List),
        "GetExtendedAgentCard" => {
            let code = version.pick(RpcError::NO_EXTENDED_CARD, RpcError::UNSUPPORTED_OPERATION);
            Err(RpcError::new(code, "This agent has no extended card"))
        }
        _ => Err(no_push()),
    }
}

fn no_push() -> RpcError {
    RpcError::new(RpcError::PUSH_UNSUPPORTED, "Push notifications are not supported")
}

fn read<T: DeserializeOwned>(params: Value) -> Result<T, RpcError> {
    if !params.is_object() {
        return Err(RpcError::invalid_params("`params` must be an object"));
    }
    serde_json::from_value(with_json_names(params)).map_err(RpcError::invalid_params)
}

/// ProtoJSON's readers must also take a field's name as the .proto file has it, such as `context_id`.
fn with_json_names(value: Value) -> Value {
    let Value::Object(fields) = value else { return value };
    let renamed = fields.into_iter().map(|(name, value)| {
        let value =
            if matches!(&*name, "message" | "configuration") { with_json_names(value) } else { value };
        (name.to_lower_camel_case(), value)
    });
    renamed.collect()
}

fn read_submission(params: Value) -> Result<Submission, RpcError> {
    #[derive(Deserialize)]
    struct Params {
        message: Message,
        #[serde(default, deserialize_with = "or_default")]
        configuration: Configuration,
    }
    #[derive(Default, Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Configuration {
        blocking: Option<bool>,
        return_immediately: Option<bool>,
        history_length: Option<usize>,
        #[serde(alias = "pushNotificationConfig")]
        task_push_notification_config: Option<Value>,
    }
    let Params { message, configuration } = read(params)?;
    if configuration.task_push_notification_config.is_some() {
        return Err(no_push());
    }
    if message.id.is_empty() {
        return Err(RpcError::invalid_params("the message needs a `messageId`"));
    }
    if message.parts.is_empty() {
        return Err(RpcError::invalid_params("the message needs at least one part"));
    }
    let blocking = configuration.blocking != Some(false) && configuration.return_immediately != Some(true);
    Ok(Submission { message, blocking, history_length: configuration.history_length })
}

/// Writes answers to one request, in the version that it used.
#[derive(Clone)]
pub struct Responder {
    id: Value,
    pub version: Version,
}

impl Responder {
    /// Answers [`Call::Send`], and makes each event of a stream.
    pub fn event(&self, event: &Event) -> Value {
        self.result(event.to_json(self.version))
    }

    /// Answers [`Call::Get`] and [`Call::Cancel`].
    pub fn task(&self, task: &Task) -> Value {
        self.result(task.to_json(self.version))
    }

    /// Answers [`Call::List`].
    pub fn page(&self, page: &TaskPage) -> Value {
        self.result(json!({
            "tasks": page.tasks.iter().map(|task| task.to_json(self.version)).collect::<Vec<_>>(),
            "nextPageToken": page.next_token.as_deref().unwrap_or_default(),
            "pageSize": page.size,
            "totalSize": page.total,
        }))
    }

    pub fn error(&self, error: &RpcError) -> Value {
        json!({"jsonrpc": "2.0", "id": self.id, "error": error.to_json(self.version)})
    }

    fn result(&self, result: Value) -> Value {
        json!({"jsonrpc": "2.0", "id": self.id, "result": result})
    }
}
