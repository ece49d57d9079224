//! baton is a conversation orchestrator: it runs YAML flows, hands steps to MCP and A2A agents, and
//! keeps it all one durable chat.
//!
//! Most projects need only the `baton` binary. The library is for writing actions in Rust, and for
//! running a project inside another program.
//!
//! ```
//! use baton::{Action, ActionContext, Assistant};
//!
//! struct FetchBalance;
//!
//! impl Action for FetchBalance {
//!     async fn run(&self, context: &mut ActionContext) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
//!         context.set_slot("balance", "$120");
//!         Ok(())
//!     }
//! }
//!
//! # #[tokio::main]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let project = tempfile::tempdir()?;
//! std::fs::create_dir(project.path().join("flows"))?;
//! std::fs::write(project.path().join("flows/balance.yml"), r#"
//! flows:
//!   check_balance:
//!     description: Check the account balance.
//!     steps: [{action: fetch_balance}, {action: utter_balance}]
//! actions: [fetch_balance]
//! slots: {balance: {type: text, mappings: [{type: controlled}]}}
//! responses: {utter_balance: [{text: "You have {balance}."}]}
//! "#)?;
//!
//! let assistant = Assistant::builder(project.path())
//!     .flags(["--no-model", "--no-embeddings"])
//!     .action("fetch_balance", FetchBalance)
//!     .start()
//!     .await?;
//! let replies = assistant.send("ada", "check my account balance").await?;
//! assert_eq!(replies[0].text(), Some("You have $120."));
//! assistant.stop().await;
//! # Ok(())
//! # }
//! ```

mod app;
mod bridge;
mod channels;
mod cli;
mod clients;
mod conversation;
mod demo;
mod engine;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod load;
mod net;
mod project;
mod runtime;
mod server;
mod simulation;
mod store;
mod understanding;
mod values;
mod wire;

pub use app::{Assistant, Bridge, Builder, Error, Reply};
#[doc(hidden)]
pub use cli::run_cli;
pub use clients::actions::{Action, ActionContext, ActionError};
