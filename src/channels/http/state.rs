//! What every route is given: the runtime, the means to identify a caller, and the server's address.

use std::sync::Arc;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri};

use super::auth::Authenticator;
use super::route::host;
use crate::runtime::Runtime;

#[derive(Clone)]
pub struct HttpState {
    pub runtime: Runtime,
    pub auth: Arc<Authenticator>,
    pub public_url: Option<Uri>,
}

impl HttpState {
    /// The server's address as this request's sender knows it, with no slash at its end.
    pub fn base_url(&self, headers: &HeaderMap) -> String {
        match &self.public_url {
            Some(url) => url.to_string().trim_end_matches('/').to_owned(),
            None => format!("http://{}", host(headers).as_ref().map_or("localhost", Authority::as_str)),
        }
    }
}
