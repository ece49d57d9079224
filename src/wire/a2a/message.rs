//! Messages and their parts.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::{Version, adk, compact, optional_id, or_default};
use crate::conversation::AgentQuestion;
use crate::project::Object;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    #[serde(rename = "messageId", default)]
    pub id: String,
    pub role: Role,
    #[serde(default, deserialize_with = "without_thoughts")]
    pub parts: Vec<Part>,
    #[serde(default, deserialize_with = "optional_id")]
    pub context_id: Option<String>,
    #[serde(default, deserialize_with = "optional_id")]
    pub task_id: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    pub metadata: Object,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub enum Role {
    #[serde(rename = "ROLE_USER", alias = "user")]
    User,
    #[serde(rename = "ROLE_AGENT", alias = "agent")]
    Agent,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Text(String),
    Data(Value),
    File(File),
    /// A call that an [ADK](adk) agent waits to have answered. It is none of the agent's data.
    OpenCall(Value),
    CallResult(Value),
}

#[derive(Debug, Clone, PartialEq)]
pub struct File {
    pub content: FileContent,
    pub name: Option<String>,
    pub media_type: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum FileContent {
    Url(String),
    Base64(String),
}

impl Message {
    pub fn new(id: impl Into<String>, role: Role, parts: Vec<Part>) -> Self {
        Self { id: id.into(), role, parts, context_id: None, task_id: None, metadata: Object::new() }
    }

    /// The text parts, a line each.
    pub fn text(&self) -> String {
        self.parts.iter().filter_map(Part::text).collect::<Vec<_>>().join("\n")
    }

    /// The data parts, merged.
    pub fn data(&self) -> Option<Value> {
        merge_data(&self.parts)
    }

    pub fn open_calls(&self) -> impl Iterator<Item = &Value> {
        self.parts.iter().filter_map(|part| if let Part::OpenCall(call) = part { Some(call) } else { None })
    }

    pub fn to_json(&self, version: Version) -> Value {
        let role = match self.role {
            Role::User => version.pick("user", "ROLE_USER"),
            Role::Agent => version.pick("agent", "ROLE_AGENT"),
        };
        compact(json!({
            "kind": version.kind("message"),
            "messageId": self.id,
            "role": role,
            "parts": self.parts.iter().map(|part| part.to_json(version)).collect::<Vec<_>>(),
            "contextId": self.context_id,
            "taskId": self.task_id,
            "metadata": Some(&self.metadata).filter(|metadata| !metadata.is_empty()),
        }))
    }
}

impl Part {
    /// All the parts of the message that answers these questions. ADK refuses one that has text as well.
    pub fn answers(questions: &[AgentQuestion]) -> Vec<Self> {
        questions.iter().map(|question| Self::CallResult(adk::result(question))).collect()
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn to_json(&self, version: Version) -> Value {
        match (self, version) {
            (Self::Text(text), _) => compact(json!({"kind": version.kind("text"), "text": text})),
            (Self::Data(data), Version::V1_0) => json!({"data": data}),
            (Self::Data(data), Version::V0_3) if data.is_object() => json!({"kind": "data", "data": data}),
            // 0.3 carries only objects.
            (Self::Data(data), Version::V0_3) => json!({"kind": "data", "data": {"value": data}}),
            (Self::OpenCall(call), _) => compact(json!({"kind": version.kind("data"), "data": call})),
            (Self::CallResult(result), _) => compact(
                json!({"kind": version.kind("data"), "data": result, "metadata": adk::result_metadata()}),
            ),
            (Self::File(file), _) => {
                let (content_key, content) = match &file.content {
                    FileContent::Url(url) => (version.pick("uri", "url"), url),
                    FileContent::Base64(bytes) => (version.pick("bytes", "raw"), bytes),
                };
                let (name_key, type_key) = version.pick(("name", "mimeType"), ("filename", "mediaType"));
                let file =
                    compact(json!({content_key: content, name_key: file.name, type_key: file.media_type}));
                if version == Version::V0_3 { json!({"kind": "file", "file": file}) } else { file }
            }
        }
    }
}

impl TryFrom<Object> for Part {
    type Error = &'static str;

    fn try_from(mut part: Object) -> Result<Self, Self::Error> {
        if let Some(Value::String(text)) = part.remove("text") {
            return Ok(Self::Text(text));
        }
        let (file, [url, bytes, name, media_type]) = match part.get("file") {
            Some(Value::Object(file)) => (file, ["uri", "bytes", "name", "mimeType"]),
            _ => (&part, ["url", "raw", "filename", "mediaType"]),
        };
        let field = |key: &str| file.get(key).and_then(Value::as_str).map(str::to_owned);
        if let Some(content) =
            field(url).map(FileContent::Url).or_else(|| field(bytes).map(FileContent::Base64))
        {
            return Ok(Self::File(File { content, name: field(name), media_type: field(media_type) }));
        }
        let mut data = part.remove("data").ok_or("a part needs text, data or a file")?;
        make_numbers_whole(&mut data);
        let is_call = part.get("metadata").is_some_and(adk::marks_an_open_call);
        Ok(if is_call { Self::OpenCall(data) } else { Self::Data(data) })
    }
}

/// A model's thoughts are dropped as they are read, so that nothing can show or store one.
pub(super) fn without_thoughts<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Part>, D::Error> {
    let parts = Vec::<Object>::deserialize(from)?.into_iter();
    let public = parts.filter(|part| !part.get("metadata").is_some_and(adk::marks_a_thought));
    public.map(|part| Part::try_from(part).map_err(D::Error::custom)).collect()
}

/// Objects are merged key by key. Otherwise, and for a repeated key, the later part wins.
pub fn merge_data<'p>(parts: impl IntoIterator<Item = &'p Part>) -> Option<Value> {
    parts.into_iter().fold(None, |merged, part| match (merged, part) {
        (Some(Value::Object(mut merged)), Part::Data(Value::Object(more))) => {
            merged.extend(more.clone());
            Some(Value::Object(merged))
        }
        (_, Part::Data(data)) => Some(data.clone()),
        (merged, _) => merged,
    })
}

/// Protobuf has only doubles, so an SDK built on it turns the ZIP code 94103 into 94103.0.
fn make_numbers_whole(value: &mut Value) {
    const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_numbers_whole),
        Value::Object(members) => members.values_mut().for_each(make_numbers_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < LARGEST_EXACT) {
                *value = json!(number as i64);
            }
        }
    }
}
