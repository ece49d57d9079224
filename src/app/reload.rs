//! `--watch`: loads the project again whenever its files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::timeout;
use walkdir::WalkDir;

use super::start::ProjectArgs;
use crate::cli::logging::announce;
use crate::load::{self, Diagnostic, Loaded, Sources};
use crate::project::{ActionEndpoint, Project};
use crate::runtime::{Runtime, Servers};

/// An editor saves in several steps, and `git checkout` writes many files.
const QUIET: Duration = Duration::from_millis(80);
const LONGEST_WAIT: Duration = Duration::from_millis(600);

pub struct Watch<'a> {
    project: &'a ProjectArgs,
    root: PathBuf,
    options: load::Options,
    runtime: Runtime,
    /// The files of the project that is running.
    running: Sources,
    /// The files as they were last read, which may be broken.
    latest: Sources,
    stirred: Arc<Notify>,
    watcher: RecommendedWatcher,
}

impl<'a> Watch<'a> {
    /// `sources` are those of the project that `runtime` has.
    pub fn new(
        project: &'a ProjectArgs,
        root: &Path,
        options: load::Options,
        runtime: Runtime,
        mut sources: Sources,
    ) -> notify::Result<Self> {
        add_python(&mut sources, root, &runtime.project());
        let stirred = Arc::new(Notify::new());
        let watcher = listen(root, &sources, &stirred)?;
        // Something may have been saved while the models were loading.
        stirred.notify_one();
        let (root, running, latest) = (root.to_owned(), sources.clone(), sources);
        Ok(Self { project, root, options, runtime, running, latest, stirred, watcher })
    }

    pub async fn until(self, stop: impl Future<Output = ()>) {
        tokio::select! {
            () = stop => {}
            () = self.run() => {}
        }
    }

    async fn run(mut self) {
        loop {
            self.stirred.notified().await;
            let first = Instant::now();
            while first.elapsed() < LONGEST_WAIT && timeout(QUIET, self.stirred.notified()).await.is_ok() {}
            if let Err(error) = self.look().await {
                tracing::error!("cannot watch the project: {error:#}");
            }
        }
    }

    async fn look(&mut self) -> anyhow::Result<()> {
        // Afresh and before reading, because a folder that was replaced has lost its watch.
        self.watcher = listen(&self.root, &self.latest, &self.stirred)?;
        let (root, options, running) = (self.root.clone(), self.options.clone(), self.runtime.project());
        let loaded = tokio::task::spawn_blocking(move || {
            let mut loaded = load::load(&root, &options);
            add_python(&mut loaded.sources, &root, loaded.project.as_ref().unwrap_or(&running));
            loaded
        });
        let Loaded { project, diagnostics, sources } = loaded.await?;
        let earlier = std::mem::replace(&mut self.latest, sources);
        if self.latest.folders != earlier.folders || !self.latest.files.keys().eq(earlier.files.keys()) {
            // The new places were not being watched while they were read.
            self.stirred.notify_one();
        }
        let changed = self.latest.changed_since(&earlier);
        if changed.is_empty() {
            return Ok(());
        }
        let changed = self.describe(&changed);
        match project {
            Some(project) => self.adopt(project, diagnostics, &changed).await,
            None => self.refuse(diagnostics, &changed),
        }
        Ok(())
    }

    async fn adopt(&mut self, project: Project, mut diagnostics: Vec<Diagnostic>, changed: &str) {
        let edited = self.latest.changed_since(&self.running);
        let has = |stem: &str| edited.iter().any(|path| path.file_stem().is_some_and(|own| own == stem));
        // Starting them again is slow, and loses the questions that they are in the middle of.
        let keeps_servers = !has("endpoints") && !edited.iter().any(|path| is_python(path));
        let servers = if keeps_servers { self.runtime.servers() } else { Servers::default() };
        match self.project.reconnect(Arc::new(project), &self.root, servers).await {
            Ok(deployment) => {
                if has("credentials") {
                    tracing::warn!("channels are opened only at the start, so restart to change them");
                }
                let shown = self.runtime.reloads().unwrap_or_default().diagnostics;
                let shown: BTreeSet<_> = shown.iter().map(|old| (&old.file, &old.message)).collect();
                let unseen = diagnostics.iter().filter(|new| !shown.contains(&(&new.file, &new.message)));
                unseen.for_each(|warning| announce(&format!("{warning}\n")));
                self.runtime.replace(deployment, diagnostics);
                self.running = self.latest.clone();
                announce(&format!("Reloaded after a change to {changed}"));
            }
            Err(error) => {
                let message = format!("the project cannot start: {error:#}");
                diagnostics
                    .insert(0, Diagnostic::error_in(changed, message, "fix the cause, and save again"));
                self.refuse(diagnostics, changed);
            }
        }
    }

    fn refuse(&self, diagnostics: Vec<Diagnostic>, changed: &str) {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.for_each(|error| announce(&format!("{error}\n")));
        self.runtime.diagnose(diagnostics);
        announce(&format!(
            "Not reloaded after a change to {changed}; the last good project is still running"
        ));
    }

    fn describe(&self, changed: &BTreeSet<&Path>) -> String {
        match Vec::from_iter(changed)[..] {
            [only] => only.strip_prefix(&self.root).unwrap_or(only).display().to_string(),
            _ => format!("{} files", changed.len()),
        }
    }
}

/// Watches folders one by one, and so never descends into `.venv`, `target` or the store.
fn listen(root: &Path, sources: &Sources, stirred: &Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    let files: BTreeSet<_> = sources.files.keys().filter_map(|path| path.canonicalize().ok()).collect();
    // A file that is a link can change at either end.
    let parents = sources.files.keys().chain(&files).filter_map(|path| path.parent());
    let wanted: BTreeSet<_> = sources.folders.iter().map(PathBuf::as_path).chain(parents).collect();
    let nearest = |folder: &Path| folder.ancestors().find_map(|path| path.canonicalize().ok());
    let folders: BTreeSet<_> = wanted.into_iter().chain([root]).filter_map(nearest).collect();

    let stirred = Arc::clone(stirred);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let matters = |event: Event| match event.kind {
            EventKind::Access(_) => false,
            // Such as a log that is kept beside the project's files.
            EventKind::Modify(notify::event::ModifyKind::Data(_)) => {
                event.paths.iter().any(|path| files.contains(path))
            }
            _ => true,
        };
        if event.map_or(true, matters) {
            stirred.notify_one();
        }
    })?;
    for folder in folders {
        match watcher.watch(&folder, RecursiveMode::NonRecursive) {
            Err(error) if !matches!(error.kind, ErrorKind::PathNotFound) => return Err(error),
            _ => {}
        }
    }
    Ok(watcher)
}

/// The loader never reads the code of an `actions_module`.
fn add_python(sources: &mut Sources, root: &Path, project: &Project) {
    let Some(ActionEndpoint::Module(module)) = &project.settings.action_endpoint else { return };
    let package = root.join(module.split('.').next().unwrap_or(module));
    let walk = WalkDir::new(&package).into_iter().filter_entry(|entry| {
        entry.file_name() != "__pycache__" && !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    for path in walk.flatten().map(walkdir::DirEntry::into_path).chain([package.with_extension("py")]) {
        if path.is_dir() {
            sources.folders.insert(path);
        } else if is_python(&path) {
            let code = std::fs::read(&path).ok();
            sources.add_file(path, code);
        }
    }
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "py")
}
