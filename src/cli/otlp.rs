//! Exports spans over OTLP, when the standard `OTEL_…` variables name a collector.

use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::{Layer, Registry};

/// Sends the spans that are left when it is dropped.
pub struct Exporter(SdkTracerProvider);

impl Exporter {
    pub fn from_environment() -> anyhow::Result<Option<Self>> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if !is_set("OTEL_EXPORTER_OTLP_ENDPOINT") && !is_set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") {
            return Ok(None);
        }
        let exporter = opentelemetry_otlp::SpanExporter::builder().with_http().build()?;
        let resource = Resource::builder();
        let resource =
            if is_set("OTEL_SERVICE_NAME") { resource } else { resource.with_service_name("baton") };
        let provider =
            SdkTracerProvider::builder().with_resource(resource.build()).with_batch_exporter(exporter);
        Ok(Some(Self(provider.build())))
    }

    /// Only baton's own spans and warnings, which are known to hold nothing that a user said.
    pub fn layer(&self) -> impl Layer<Registry> + use<> {
        let is_own =
            filter_fn(|found| found.target().starts_with("baton") && *found.level() <= tracing::Level::INFO);
        let layer = tracing_opentelemetry::layer().with_location(false).with_threads(false);
        layer.with_tracer(self.0.tracer("baton")).with_filter(is_own)
    }
}

impl Drop for Exporter {
    fn drop(&mut self) {
        if let Err(error) = self.0.shutdown() {
            tracing::warn!("the last spans were not exported: {error}");
        }
    }
}
