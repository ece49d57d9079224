//! What a scripted tool sees, and what it can do.

use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{McpServer, NEW, Outbox};

#[derive(Debug, Clone)]
pub enum ToolAnswer {
    Result(Value),
    Error(Value),
    /// Closes the stream, or ends the process, without an answer.
    HangUp,
}

impl ToolAnswer {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self::Result(json!({"content": [{"type": "text", "text": text.as_ref()}]}))
    }

    /// A structured result with no text.
    pub fn data(data: Value) -> Self {
        Self::Result(json!({"content": [], "structuredContent": data}))
    }

    pub fn tool_error(text: &str) -> Self {
        Self::Result(json!({"content": [{"type": "text", "text": text}], "isError": true}))
    }

    pub fn rpc_error(code: i32, message: &str) -> Self {
        Self::Error(json!({"code": code, "message": message}))
    }
}

pub struct Call {
    pub params: Value,
    /// The HTTP session or stdio connection. Empty over stateless HTTP.
    pub session: String,
    server: McpServer,
    outbox: Outbox,
}

impl Call {
    pub(super) fn new(server: McpServer, params: Value, session: String, outbox: Outbox) -> Self {
        Self { params, session, server, outbox }
    }

    pub fn argument(&self, name: &str) -> &Value {
        &self.params["arguments"][name]
    }

    pub fn notify(&self, method: &str, params: Value) {
        let _ = self.outbox.send(Some(json!({"jsonrpc": "2.0", "method": method, "params": params})));
    }

    pub fn progress(&self, text: &str) {
        let token = &self.params["_meta"]["progressToken"];
        self.notify(
            "notifications/progress",
            json!({"progressToken": token, "progress": 1, "message": text}),
        );
    }

    /// Asks in the way of the server's generation. `Err` is the reply with which the call must end,
    /// to be made again with the answer.
    pub async fn ask(&self, question: Value) -> Result<Value, ToolAnswer> {
        if self.server.revision != NEW {
            return Ok(self.ask_live(question).1.await.unwrap_or_default());
        }
        let state = format!("opaque \"stäte\" for {}", self.params["arguments"]);
        match &self.params["inputResponses"]["form"] {
            Value::Null => Err(ToolAnswer::Result(json!({
                "resultType": "input_required",
                "inputRequests": {"form": {"method": "elicitation/create", "params": question}},
                "requestState": state,
            }))),
            answer if self.params["requestState"] == state => Ok(answer.clone()),
            _ => Err(ToolAnswer::rpc_error(-32602, "invalid request state")),
        }
    }

    /// Sends `elicitation/create`, and gives its id and its answer.
    pub fn ask_live(&self, question: Value) -> (String, oneshot::Receiver<Value>) {
        let id = uuid::Uuid::new_v4().to_string();
        let (answer, answered) = oneshot::channel();
        self.server.state().questions.insert(id.clone(), answer);
        let request = json!({"jsonrpc": "2.0", "id": id, "method": "elicitation/create", "params": question});
        let _ = self.outbox.send(Some(request));
        (id, answered)
    }
}
