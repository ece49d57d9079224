//! W3C trace context: which trace and span the current work belongs to.
//!
//! The ids are made whether or not spans are exported, so that logs here and at the far end can be
//! matched by them.

use std::fmt;

use tracing::{Instrument, Span};

pub const TRACEPARENT: &str = "traceparent";

tokio::task_local! {
    static CURRENT: Trace;
}

#[derive(Debug, Clone, Copy)]
pub struct Trace {
    id: u128,
    span: u64,
    sampled: bool,
}

impl Trace {
    pub fn current() -> Option<Self> {
        CURRENT.try_with(|trace| *trace).ok()
    }

    /// `None` for a header that is not valid, which the standard says to ignore.
    pub fn parse(header: &str) -> Option<Self> {
        let mut fields = header.split('-');
        let mut hex = |digits: usize| {
            let is_hex = |field: &&str| field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
            u128::from_str_radix(fields.next().filter(|field| field.len() == digits).filter(is_hex)?, 16).ok()
        };
        let (version, id, span, flags) = (hex(2)?, hex(32)?, hex(16)?.try_into().ok()?, hex(2)?);
        let is_valid = id != 0 && span != 0 && version != 0xff && (version > 0 || fields.next().is_none());
        is_valid.then_some(Self { id, span, sampled: flags & 1 == 1 })
    }

    /// Runs `work` as part of a caller's span.
    pub fn continued<T>(self, work: impl Future<Output = T>) -> impl Future<Output = T> {
        CURRENT.scope(self, work)
    }
}

/// The value of the `traceparent` header.
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "00-{:032x}-{:016x}-{:02x}", self.id, self.span, u8::from(self.sampled))
    }
}

/// Runs `work` in a new span under `parent`. If the span has a `trace_id` field, that is filled in.
pub fn in_span<T>(
    parent: Option<Trace>,
    span: Span,
    work: impl Future<Output = T>,
) -> impl Future<Output = T> {
    let trace = exported(parent, &span).unwrap_or_else(|| {
        let root = || Trace { id: fastrand::u128(1..), span: 0, sampled: true };
        Trace { span: fastrand::u64(1..), ..parent.unwrap_or_else(root) }
    });
    span.record("trace_id", format_args!("{:032x}", trace.id));
    CURRENT.scope(trace, work.instrument(span))
}

#[cfg(not(feature = "otlp"))]
fn exported(_: Option<Trace>, _: &Span) -> Option<Trace> {
    None
}

/// The ids that the exporter has for `span`, if there is an exporter.
#[cfg(feature = "otlp")]
fn exported(parent: Option<Trace>, span: &Span) -> Option<Trace> {
    use opentelemetry::trace::{SpanContext, TraceContextExt, TraceFlags, TraceState};
    use tracing_opentelemetry::OpenTelemetrySpanExt;

    if let Some(Trace { id, span: parent, sampled }) = parent {
        let flags = TraceFlags::default().with_sampled(sampled);
        let parent = SpanContext::new(id.into(), parent.into(), flags, true, TraceState::NONE);
        span.set_parent(opentelemetry::Context::new().with_remote_span_context(parent)).ok()?;
    }
    let own = span.context().span().span_context().clone();
    own.is_valid().then(|| Trace {
        id: u128::from_be_bytes(own.trace_id().to_bytes()),
        span: u64::from_be_bytes(own.span_id().to_bytes()),
        sampled: own.is_sampled(),
    })
}
