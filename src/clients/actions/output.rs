//! Passes on what the Python action server prints, without sensitive values and without making it wait.

use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tracing_appender::non_blocking::NonBlockingBuilder;

use crate::conversation::{Redactor, SensitiveValue, Source};

const WAITING_LINES: usize = 1024;
const LONGEST_LINE: u64 = 64 * 1024;
/// A traceback may be read only after its call has been answered.
const AFTER_A_CALL: Duration = Duration::from_secs(2);

/// Has the values of the conversations whose actions are running. A line does not say which it is about.
#[derive(Clone, Default)]
pub struct Output(Arc<Mutex<Vec<Weak<[SensitiveValue]>>>>);

/// Its values are hidden until a little after it is dropped.
pub struct Hiding(Arc<[SensitiveValue]>);

impl Output {
    pub fn hiding(&self, values: &[SensitiveValue]) -> Option<Hiding> {
        let values = (!values.is_empty()).then(|| Arc::<[_]>::from(values))?;
        let mut running = self.0.lock();
        running.retain(|values| values.strong_count() > 0);
        running.push(Arc::downgrade(&values));
        Some(Hiding(values))
    }

    /// A pipe for the child. The receiver wakes once the child has closed it, and all has been passed on.
    pub fn relay(&self) -> io::Result<(PipeWriter, oneshot::Receiver<()>)> {
        let (output, (reader, writer), (done, relayed)) = (self.clone(), io::pipe()?, oneshot::channel());
        std::thread::Builder::new().spawn(move || {
            let (mut stderr, flushing) =
                NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(io::stderr());
            let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
            while let Ok(1..) = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
                let _ = stderr.write_all(output.masked(&String::from_utf8_lossy(&line)).as_bytes());
                line.clear();
            }
            drop((flushing, done));
        })?;
        Ok((writer, relayed))
    }

    fn masked(&self, line: &str) -> String {
        let running = Vec::from_iter(self.0.lock().iter().filter_map(Weak::upgrade));
        // Otherwise one user's 2 would hide every other.
        let values = running.iter().flat_map(|values| &**values).filter(|it| it.is_telling_in_a_message());
        Redactor::new(values).text(line, Source::Outside).into_owned()
    }
}

impl Drop for Hiding {
    fn drop(&mut self) {
        let values = Arc::clone(&self.0);
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move {
                tokio::time::sleep(AFTER_A_CALL).await;
                drop(values);
            });
        }
    }
}
