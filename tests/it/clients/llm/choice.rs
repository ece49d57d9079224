//! Which model is on, where it is called, and which key goes there.

use serde_json::json;

use crate::support::Baton;
use crate::support::bikes::{assert_understood, bikes};
use crate::support::model::{Completion, Model, Received, on_model, with_models};

const KEY: &str = "sk-only-for-its-own-host";

async fn one_call(baton: &Baton, model: &Model) -> Received {
    model.says("offtopic reply");
    assert_understood(baton, &[], &[("when do you close", "chitchat")]).await;
    model.last_request()
}

#[tokio::test]
async fn with_no_model_no_key_or_the_flag_understanding_is_local_and_start_up_says_why() {
    let model = Model::start().await;
    let named = || with_models(bikes(), &["provider: openai, model: gpt"]);
    for (setup, reason) in [
        (bikes().env("OPENAI_API_KEY", KEY), "the project names no model"),
        (named(), "OPENAI_API_KEY is not set"),
        (
            with_models(bikes(), &["model: gpt, api_key: '${OWN_KEY}'"]).env("OPENAI_API_KEY", KEY),
            "OWN_KEY is not set",
        ),
        (named().env("OPENAI_API_KEY", KEY).args(&["--no-model"]), "--no-model was given"),
    ] {
        let baton = setup.env("OPENAI_BASE_URL", model.url()).start().await;
        baton.logs(&format!("Understanding: local, because {reason}")).await;
        assert_understood(&baton, &[], &[("when do you close", "start flow opening_hours")]).await;
    }
    assert!(model.requests().is_empty());
}

#[tokio::test]
async fn a_key_goes_only_to_the_host_that_it_was_configured_for() {
    let (home, other) = (Model::start().await, Model::start().await);
    let at_other = format!("provider: openai, model: gpt, api_base: '{}'", other.url());
    let bearer = format!("Bearer {KEY}");
    for (setup, model, sent) in [
        (with_models(bikes(), &["provider: openai, model: gpt"]), &home, Some(bearer.as_str())),
        (on_model(bikes(), &home), &home, Some(&bearer)),
        (on_model(bikes(), &other), &other, None),
        (on_model(with_models(bikes(), &["model: gpt, api_key: '${OWN_KEY}'"]), &other), &other, None),
        (with_models(bikes(), &[&at_other]), &other, None),
        (
            with_models(bikes(), &[&format!("{at_other}, api_key: '${{OWN_KEY}}'")]),
            &other,
            Some("Bearer own"),
        ),
    ] {
        let setup = setup.env("OPENAI_API_KEY", &format!("{KEY}\n")).env("OWN_KEY", "own");
        let baton = setup.env("OPENAI_BASE_URL", &format!("{}/", home.url())).start().await;
        let request = one_call(&baton, model).await;
        assert_eq!((request.path.as_str(), request.header("authorization")), ("/v1/chat/completions", sent));
    }
}

#[tokio::test]
async fn no_other_variable_of_openais_is_sent_and_an_odd_key_fails_only_its_call() {
    let model = Model::start().await;
    let variables = ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"];
    let setup = variables.iter().fold(on_model(bikes(), &model), |setup, name| setup.env(name, KEY));
    let headers = one_call(&setup.start().await, &model).await.headers;
    assert!(headers.values().all(|value| !value.to_str().unwrap().contains(KEY)), "{headers:?}");
    assert!(headers.contains_key("traceparent"));

    let config = format!("model: gpt, api_base: '{}', api_key: '${{OWN_KEY}}'", model.url());
    let baton = with_models(bikes(), &[&config]).env("OWN_KEY", "two\nlines").start().await;
    assert_eq!(baton.say("ada", "I'd like to hire a bike").await, ["Who is riding?"]);
    baton.logs("characters that no header can hold").await;
}

#[tokio::test]
async fn each_provider_is_called_at_its_own_path_with_its_own_header() {
    let model = Model::start().await;
    let root = model.url().trim_end_matches("/v1");
    let bearer = ("authorization", "Bearer own");
    for (config, base, path, (header, value)) in [
        (
            "provider: azure, deployment: chat, api_version: '2025-01-01'",
            "",
            "/openai/deployments/chat/chat/completions?api-version=2025-01-01",
            ("api-key", "own"),
        ),
        ("provider: azure, deployment: chat", "", "/openai/v1/chat/completions", ("api-key", "own")),
        ("provider: ollama, model: chat", "", "/v1/chat/completions", bearer),
        ("provider: self-hosted, model: chat", "/v1", "/v1/chat/completions", bearer),
        ("provider: gemini, model: chat", "/v1beta/openai/", "/v1beta/openai/chat/completions", bearer),
        ("provider: mistral, model: chat", "/v1", "/v1/chat/completions", bearer),
    ] {
        let config = format!("{config}, api_base: '{root}{base}', api_key: '${{OWN_KEY}}'");
        let baton = with_models(bikes(), &[&config]).env("OWN_KEY", "own").start().await;
        let request = one_call(&baton, &model).await;
        assert_eq!((request.path.as_str(), request.header(header)), (path, Some(value)));
        assert_eq!(request.body["model"], "chat");
    }
}

#[tokio::test]
async fn only_the_configured_parameters_are_sent_and_under_their_own_names() {
    let model = Model::start().await;
    for (config, keys) in [
        ("timeout: 50", vec!["messages", "model"]),
        ("max_tokens: 9, cache: {no-cache: true}", vec!["max_tokens", "messages", "model"]),
        (
            "max_completion_tokens: 9, temperature: 0",
            vec!["max_completion_tokens", "messages", "model", "temperature"],
        ),
    ] {
        let config = format!("model: gpt, api_base: '{}', {config}", model.url());
        let request = one_call(&with_models(bikes(), &[&config]).start().await, &model).await;
        let mut sent: Vec<_> = request.body.as_object().unwrap().keys().collect();
        sent.sort();
        assert_eq!(sent, keys);
    }
}

#[tokio::test]
async fn a_refused_parameter_is_logged_with_the_providers_words_and_without_the_key() {
    let model = Model::start().await;
    let config = format!("model: gpt, api_base: '{}', api_key: '${{OWN_KEY}}', temperature: 0", model.url());
    let baton = with_models(bikes(), &[&config]).env("OWN_KEY", KEY).start().await;
    let error =
        json!({"error": {"message": format!("Only 1 is supported for {KEY}."), "param": "temperature"}});
    model.queue(Completion::raw(400, error));
    baton.say("ada", "anything").await;
    let log = baton.logs("Only 1 is supported").await;
    assert!(log.contains("change or remove `temperature`"), "{log}");
    assert!(!log.contains(KEY));
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn ace_and_the_starter_ask_their_model_not_to_reason() {
    let starter = Baton::project(&[]);
    assert_eq!(starter.output(&["init", "."]).await.code, Some(0));
    for setup in [starter, Baton::demo()] {
        let model = Model::start().await;
        model.says("offtopic reply");
        let baton = setup.env("OPENAI_API_KEY", KEY).env("OPENAI_BASE_URL", model.url()).start().await;
        baton.say("ada", "tell me something about the weather").await;
        let sent = model.last_request().body;
        assert_eq!((&sent["model"], &sent["reasoning_effort"]), (&json!("gpt-6-luna"), &json!("none")));
    }
}
