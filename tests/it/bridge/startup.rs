//! What stops a bridge from starting.

use super::{assert_has, pizzeria};
use crate::support::baton::Setup;

async fn refusal(setup: &Setup, args: &[&str]) -> String {
    let finished = setup.output(&[&["bridge"], args].concat()).await;
    assert!(matches!(finished.code, Some(1 | 2)) && finished.stdout.is_empty(), "{finished:?}");
    assert!(!finished.stderr.contains("s3cret"), "{finished:?}");
    finished.stderr
}

#[tokio::test]
async fn a_bad_argument_stops_start_up_with_its_cause() {
    let setup = pizzeria();
    setup.write("photos/cat.txt", "meow");
    setup.write("broken/flows/a.yml", "flows: {a: {description: A., steps: [{action: utter_nothing}]}}");
    setup.write("second/flows/order.yml", include_str!("pizzeria.yml"));
    let cases: [(&[&str], &str); 13] = [
        (&[], "<AGENT>"),
        (&["photos"], "photos cannot start"),
        (&["broken"], "utter_nothing"),
        (&["missing"], "`missing` is neither"),
        (&["photos/cat.txt"], "`photos/cat.txt` is neither"),
        (&["localhost:4000"], "starts with http://"),
        (
            &["pizzeria", "http://ada:s3cret@localhost:99999"],
            "argument 2: it is not a valid URL: invalid port",
        ),
        (&["my-shop=pizzeria", "My_Shop=http://localhost"], "an agent named `my-shop` already"),
        (&["agent_001=http://localhost"], "`agent_001` cannot be a name"),
        (&["ftp://localhost"], "does not start with http://"),
        (&["pizzeria", "--wait", "0"], "--wait"),
        (&["pizzeria", "--http", "everywhere"], "--http"),
        (&["pizzeria", "second", "--store", "sqlite:one.db"], "cannot share a store"),
    ];
    for (args, cause) in cases {
        assert_has(&refusal(&setup, args).await, cause);
    }
}

#[tokio::test]
async fn a_bad_variable_stops_start_up_and_is_named() {
    let cases = [
        ("BATON_AGENT_001_CLIENT_SECRET", "BATON_AGENT_001_CLIENT_ID"),
        ("BATON_AGENT_001_URL", "BATON_AGENT_001_URL is not a valid URL"),
    ];
    for (variable, cause) in cases {
        assert_has(&refusal(&pizzeria().env(variable, "s3cret"), &["http://localhost"]).await, cause);
    }
}

#[tokio::test]
async fn listening_beyond_loopback_needs_a_token() {
    let args = ["pizzeria", "--http", "0.0.0.0:0"];
    assert_has(&refusal(&pizzeria(), &args).await, "set BATON_TOKEN");
    assert_has(&refusal(&pizzeria().env("BATON_TOKEN", " "), &args).await, "BATON_TOKEN is empty");
}

#[tokio::test]
async fn a_client_that_leaves_before_it_speaks_is_no_error() {
    let finished = pizzeria().output(&["bridge", "pizzeria"]).await;
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(0), ""), "{finished:?}");
}
