//! The process's connection pools.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::ensure;
use reqwest::redirect::{Action, Attempt, Policy};
use reqwest::{Client, RequestBuilder};
use url::{Host, Url};

use super::error::{CallError, root_cause};
use super::trace::{TRACEPARENT, Trace};

/// Shorter than a call's own deadline, so that a host that is down counts as never reached.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// uvicorn and Node close an idle connection after 5 s, and a request that crosses the close has an
/// unknown outcome. A TLS connection costs more to open and usually ends at a proxy that waits longer.
const IDLE_PLAIN: Duration = Duration::from_secs(4);
const IDLE_TLS: Duration = Duration::from_secs(50);
const MAX_REDIRECTS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Redirects {
    Any,
    /// The others turn a POST into a GET, whose answer says nothing of what the POST did.
    KeepingTheMethod,
}

pub fn post(url: &str) -> Result<RequestBuilder, CallError> {
    let request = pool(url, Redirects::KeepingTheMethod)?.post(url);
    Ok(match Trace::current() {
        Some(trace) => request.header(TRACEPARENT, trace.to_string()),
        None => request,
    })
}

/// The shared client for that address, for any request but a POST.
pub fn client(url: &str) -> Result<&'static Client, CallError> {
    pool(url, Redirects::Any)
}

fn pool(url: &str, redirects: Redirects) -> Result<&'static Client, CallError> {
    type Pool = OnceLock<Result<Client, CallError>>;
    static POOLS: [[[Pool; 2]; 2]; 2] = [const { [const { [const { OnceLock::new() }; 2] }; 2] }; 2];

    let url = Url::parse(url).map_err(|error| CallError::NotSent(format!("not a valid URL: {error}")))?;
    let (tls, loopback) = (url.scheme() == "https", is_loopback(&url));
    let pool = &POOLS[usize::from(tls)][usize::from(loopback)][redirects as usize];
    pool.get_or_init(|| build(tls, loopback, redirects)).as_ref().map_err(Clone::clone)
}

/// The error never quotes the text, which may hold a password.
pub fn web_url(text: &str) -> anyhow::Result<Url> {
    let url = Url::parse(text)?;
    ensure!(matches!(url.scheme(), "http" | "https"), "it does not start with http:// or https://");
    Ok(url)
}

/// Leaves out a password or a query, which may be secret.
pub fn redacted(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn build(tls: bool, loopback: bool, redirects: Redirects) -> Result<Client, CallError> {
    let mut builder = Client::builder()
        .user_agent(concat!("baton/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .pool_idle_timeout(if tls { IDLE_TLS } else { IDLE_PLAIN })
        .redirect(Policy::custom(move |attempt| follow_within_origin(attempt, redirects)));
    if !tls {
        // Plain HTTP has to work on a machine with no root certificates.
        builder = builder.tls_certs_only([]);
    }
    if loopback {
        // A proxy's loopback is not ours.
        builder = builder.no_proxy();
    }
    builder.build().map_err(|error| CallError::NotSent(format!("cannot set up HTTP: {}", root_cause(&error))))
}

/// A credential goes to no host but the one it was configured for.
fn follow_within_origin(attempt: Attempt<'_>, redirects: Redirects) -> Action {
    let hops = attempt.previous();
    let stays = hops.first().is_some_and(|first| first.origin() == attempt.url().origin());
    let is_allowed = redirects == Redirects::Any || matches!(attempt.status().as_u16(), 307 | 308);
    if stays && is_allowed && hops.len() <= MAX_REDIRECTS { attempt.follow() } else { attempt.stop() }
}
