//! `--watch`: loads the project again whenever its files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use tokio::time::timeout;
use walkdir::WalkDir;

use super::config::Config;
use super::start::deploy;
use crate::load::{self, Diagnostic, Loaded, Sources};
use crate::project::{ActionEndpoint, Project};
use crate::runtime::{Runtime, Servers};

/// An editor saves in several steps, and `git checkout` writes many files.
const QUIET: Duration = Duration::from_millis(80);
const LONGEST_WAIT: Duration = Duration::from_millis(600);

/// Shows a line to whoever started the server.
pub type Announce = fn(&str);

pub struct Reloader<'a> {
    config: &'a Config,
    announce: Announce,
    runtime: Runtime,
    /// The files of the project that is running.
    running: Sources,
    /// The files as they were last read, which may be broken.
    latest: Sources,
    /// Those of the project that is running, which are not announced again.
    warnings: Vec<Diagnostic>,
    changed: Arc<Notify>,
    watcher: RecommendedWatcher,
}

impl<'a> Reloader<'a> {
    /// `sources` and `warnings` are those of the project that `runtime` has.
    pub fn new(
        config: &'a Config,
        runtime: &Runtime,
        mut sources: Sources,
        warnings: Vec<Diagnostic>,
        announce: Announce,
    ) -> notify::Result<Self> {
        runtime.diagnose(warnings.clone());
        add_python(&mut sources, &config.root, &runtime.project());
        let changed = Arc::new(Notify::new());
        let watcher = watch(&config.root, &sources, &changed)?;
        // Something may have been saved while the models were loading.
        changed.notify_one();
        let (runtime, running, latest) = (runtime.clone(), sources.clone(), sources);
        Ok(Self { config, announce, runtime, running, latest, warnings, changed, watcher })
    }

    pub async fn run(mut self) {
        loop {
            self.changed.notified().await;
            let first = Instant::now();
            while first.elapsed() < LONGEST_WAIT && timeout(QUIET, self.changed.notified()).await.is_ok() {}
            if let Err(error) = self.reload().await {
                tracing::error!("cannot watch the project: {error:#}");
            }
        }
    }

    async fn reload(&mut self) -> anyhow::Result<()> {
        // Afresh and before reading, because a folder that was replaced has lost its watch.
        self.watcher = watch(&self.config.root, &self.latest, &self.changed)?;
        let (config, running) = (self.config.clone(), self.runtime.project());
        let loaded = tokio::task::spawn_blocking(move || {
            let mut loaded = load::load(&config.root, &config.load_options());
            add_python(&mut loaded.sources, &config.root, loaded.project.as_ref().unwrap_or(&running));
            loaded
        });
        let Loaded { project, diagnostics, sources } = loaded.await?;
        let earlier = std::mem::replace(&mut self.latest, sources);
        if self.latest.folders != earlier.folders || !self.latest.files.keys().eq(earlier.files.keys()) {
            // The new places were not being watched while they were read.
            self.changed.notify_one();
        }
        let edited = self.latest.changed_since(&earlier);
        if edited.is_empty() {
            return Ok(());
        }
        let edit = self.describe(&edited);
        match project {
            Some(project) => self.replace(project, diagnostics, &edit).await,
            None => self.keep_running(diagnostics, &edit),
        }
        Ok(())
    }

    async fn replace(&mut self, project: Project, mut diagnostics: Vec<Diagnostic>, edit: &str) {
        let edited = self.latest.changed_since(&self.running);
        let has = |stem: &str| edited.iter().any(|path| path.file_stem().is_some_and(|own| own == stem));
        // Starting them again is slow, and loses the questions that they are in the middle of.
        let keeps_servers = !has("endpoints") && !edited.iter().any(|path| is_python(path));
        let servers = if keeps_servers { self.runtime.servers() } else { Servers::default() };
        let replacing = async {
            let (deployment, _) = deploy(self.config, Arc::new(project), servers).await?;
            anyhow::Ok(self.runtime.replace(deployment, diagnostics.clone()).await?)
        };
        match replacing.await {
            Ok(()) => {
                if has("credentials") {
                    tracing::warn!("channels are opened only at the start, so restart to change them");
                }
                let shown: BTreeSet<_> = self.warnings.iter().map(|old| (&old.file, &old.message)).collect();
                let unseen = diagnostics.iter().filter(|new| !shown.contains(&(&new.file, &new.message)));
                unseen.for_each(|warning| (self.announce)(&format!("{warning}\n")));
                (self.running, self.warnings) = (self.latest.clone(), diagnostics);
                (self.announce)(&format!("Reloaded after a change to {edit}"));
            }
            Err(error) => {
                let message = format!("the project cannot start: {error:#}");
                diagnostics.insert(0, Diagnostic::error_in(edit, message, "fix the cause, and save again"));
                self.keep_running(diagnostics, edit);
            }
        }
    }

    fn keep_running(&self, diagnostics: Vec<Diagnostic>, edit: &str) {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.for_each(|error| (self.announce)(&format!("{error}\n")));
        self.runtime.diagnose(diagnostics);
        let line = format!("Not reloaded after a change to {edit}; the last good project is still running");
        (self.announce)(&line);
    }

    fn describe(&self, files: &BTreeSet<&Path>) -> String {
        match Vec::from_iter(files)[..] {
            [only] => only.strip_prefix(&self.config.root).unwrap_or(only).display().to_string(),
            _ => format!("{} files", files.len()),
        }
    }
}

/// Watches folders one by one, and so never descends into `.venv`, `target` or the store.
fn watch(root: &Path, sources: &Sources, changed: &Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    let files: BTreeSet<_> = sources.files.keys().filter_map(|path| path.canonicalize().ok()).collect();
    // A file that is a link can change at either end.
    let parents = sources.files.keys().chain(&files).filter_map(|path| path.parent());
    let wanted: BTreeSet<_> = sources.folders.iter().map(PathBuf::as_path).chain(parents).collect();
    let nearest = |folder: &Path| folder.ancestors().find_map(|path| path.canonicalize().ok());
    let folders: BTreeSet<_> = wanted.into_iter().chain([root]).filter_map(nearest).collect();

    let changed = Arc::clone(changed);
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
            changed.notify_one();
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
