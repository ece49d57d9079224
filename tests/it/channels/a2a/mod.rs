//! A project as an A2A agent.

mod access;
mod delegation;
mod interop;
mod protocol;
mod storage;
mod tasks;

use serde_json::Value;

use crate::support::a2a_caller::Caller;

/// Takes a transfer to Ada, in the payments project, as far as its confirmation.
async fn at_confirmation(caller: Caller<'_>) -> Value {
    let task = caller.start("/transfer").await;
    let task = caller.answer(&task, "/SetSlots(recipient=Ada)").await.unwrap();
    assert_eq!(caller.standing(&task), "input-required Pay Ada?");
    task
}

const PAID: &str = "completed One moment.\n\nPaid Ada.";
