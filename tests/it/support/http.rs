//! Checks on HTTP responses.

use reqwest::RequestBuilder;
use serde_json::Value;

/// Checks that a request is refused with this status, in Rasa's shape, and that it names the cause.
pub async fn refused(request: RequestBuilder, status: u16, cause: &str) {
    let response = request.send().await.unwrap();
    let (actual, body) = (response.status(), response.text().await.unwrap());
    assert_eq!(actual, status, "{body}");
    let body: Value = serde_json::from_str(&body).unwrap();
    assert_eq!((&body["status"], &body["code"]), (&"failure".into(), &status.into()));
    assert!(body["message"].as_str().unwrap().contains(cause), "{body}");
}

pub async fn status(request: RequestBuilder) -> u16 {
    request.send().await.unwrap().status().as_u16()
}
