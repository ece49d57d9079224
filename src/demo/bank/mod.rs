//! The bank's back end: an MCP server that quotes loans and files applications.

mod loan;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::{tool, tool_router};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use loan::{Quote, Terms};

#[derive(Clone)]
pub struct Bank {
    /// One line for each application. Nothing is deduplicated, so one sent twice would show.
    ledger: Arc<File>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Application {
    car: String,
    dealer: String,
    #[serde(flatten)]
    terms: Terms,
    /// The payment that the customer agreed to.
    monthly_payment: f64,
}

#[derive(Serialize, JsonSchema)]
struct Receipt {
    reference: String,
    car: String,
    months: u32,
    monthly_payment: f64,
    /// The down payment and all the monthly payments.
    total: f64,
}

#[tool_router(server_handler)]
impl Bank {
    pub fn open(directory: &Path) -> io::Result<Self> {
        fs::create_dir_all(directory)?;
        let ledger = File::options().create(true).append(true).open(directory.join("applications.jsonl"))?;
        Ok(Self { ledger: Arc::new(ledger) })
    }

    #[tool(description = "Qualify a customer for a car loan, and quote it or say why it is declined.")]
    fn quote_loan(&self, Parameters(terms): Parameters<Terms>) -> Result<Json<Quote>, String> {
        terms.quote().map(Json)
    }

    #[tool(description = "File an application for a quoted loan. Each call files a new one.")]
    async fn submit_application(
        &self,
        Parameters(application): Parameters<Application>,
    ) -> Result<Json<Receipt>, String> {
        let quote = application.terms.quote()?;
        let total = quote.total.filter(|_| quote.monthly_payment == Some(application.monthly_payment));
        let total = total.ok_or("the agreed payment is not what the bank quotes for these terms")?;
        let reference = format!("ACME-{:08}", fastrand::u32(..100_000_000));
        let line = format!("{}\n", serde_json::json!({"reference": reference, "application": application}));
        let ledger = self.ledger.clone();
        let write = move || (&*ledger).write_all(line.as_bytes()).and(ledger.sync_data());
        let written = tokio::task::spawn_blocking(write).await.map_err(io::Error::from).flatten();
        written.map_err(|error| format!("the ledger failed: {error}"))?;
        let Application { car, terms, monthly_payment, .. } = application;
        Ok(Json(Receipt { reference, car, months: terms.months, monthly_payment, total }))
    }
}
