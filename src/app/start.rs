//! Start-up: loads a project, opens its store and starts its clients.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use regex::regex;

use super::config::{BridgeConfig, Config, STATE_DIR};
use super::state;
use crate::bridge::{BridgeServer, variable_prefix};
use crate::load::{self, Diagnostic, Loaded, Sources};
use crate::net;
use crate::project::Project;
use crate::runtime::{Clients, Deployment, Runtime, Servers};
use crate::simulation::test::{LiveClients, Mode};
use crate::store::{Store, StoreAddress};

pub struct LoadedProject {
    pub project: Arc<Project>,
    pub warnings: Vec<Diagnostic>,
    pub sources: Sources,
}

/// The error lists every mistake.
pub fn load(config: &Config) -> Result<LoadedProject> {
    let Loaded { project, diagnostics, sources } = load::load(&config.root, &config.load_options());
    let Some(project) = project else {
        let errors: Vec<_> = diagnostics.iter().filter(|it| it.is_error()).map(ToString::to_string).collect();
        bail!("the project in {} cannot start\n\n{}", config.root.display(), errors.join("\n\n"));
    };
    if !diagnostics.is_empty() {
        tracing::warn!(count = diagnostics.len(), "the project has warnings, which `baton check` lists");
    }
    if let Some(name) = config.actions.names().find(|name| !project.actions.contains_key(*name)) {
        bail!("the project does not list `{name}` under `actions`");
    }
    Ok(LoadedProject { project: Arc::new(project), warnings: diagnostics, sources })
}

/// Tests have no store, and start each client only when a case needs it.
pub fn load_for_tests(config: Config, mode: Mode) -> Result<(Arc<Project>, LiveClients)> {
    let (project, unconnectable) = match load(&config) {
        Ok(loaded) => (loaded.project, None),
        // A replay needs no addresses or keys.
        Err(error) if mode == Mode::Replay => {
            let Config { rasa_version, actions_url, .. } = config;
            let options = load::Options { rasa_version, actions_url, ..Default::default() };
            let Some(project) = load::load(&config.root, &options).project else { return Err(error) };
            (Arc::new(project), Some(format!("{error:#}")))
        }
        Err(error) => return Err(error),
    };
    Ok((Arc::clone(&project), LiveClients::new(project, &config.root, config.language, unconnectable)))
}

pub struct StartedProject {
    pub runtime: Runtime,
    /// Lines that say how messages are understood.
    pub models: Vec<String>,
    store: StoreAddress,
}

impl StartedProject {
    pub fn describe(&self) -> impl Iterator<Item = String> {
        self.models.iter().cloned().chain([format!("Store: {}", self.store)])
    }
}

pub async fn start(config: &Config, project: Arc<Project>) -> Result<StartedProject> {
    let limits = config.limits.clone();
    limits.reply_bytes.into_iter().for_each(net::cap_replies);
    let address = match &config.store {
        Some(address) => address.parse()?,
        None => {
            let dir = &config.state_dir;
            state::prepare(dir).with_context(|| format!("cannot write to {}", dir.display()))?;
            StoreAddress::Sqlite(dir.join("baton.db"))
        }
    };
    let store =
        Store::open(&address, limits.lease).await.with_context(|| format!("cannot open {address}"))?;
    let (deployment, models) = deploy(config, project, Servers::default()).await?;
    let runtime = Runtime::start(deployment, store, limits, config.retention).await?;
    Ok(StartedProject { runtime, models, store: address })
}

/// Starts the project's clients, other than the `kept` ones, and says which models they use.
pub async fn deploy(
    config: &Config,
    project: Arc<Project>,
    kept: Servers,
) -> Result<(Deployment, Vec<String>)> {
    let Config { root, language, actions, .. } = config;
    let clients = Clients::take_over(&project, root, language, actions.clone(), kept).await?;
    let models = clients.language.describe();
    Ok((
        Deployment {
            project,
            world: Box::new(clients),
            load_options: config.load_options(),
            is_watched: config.watch,
        },
        models,
    ))
}

pub async fn start_bridge(config: BridgeConfig) -> Result<BridgeServer> {
    let (mut bridge, mut projects) = (BridgeServer::new(config.wait), Vec::new());
    for (index, agent) in config.agents.iter().enumerate() {
        let place = || format!("agent argument {}", index + 1);
        let (name, agent) = named(agent);
        let is_same = |other: &&str| name.is_some_and(|name| variable_prefix(name) == variable_prefix(other));
        if let Some(other) = config.agents[..index].iter().filter_map(|it| named(it).0).find(is_same) {
            bail!("{}: there is an agent named `{other}` already", place());
        }
        if let Some(found) = regex!(r"^([^=:/]*)=\w+://").captures(agent) {
            let rule = "a name starts with a letter, has only letters, digits, `-` and `_`, and is not like `agent_001`";
            bail!("{}: `{}` cannot be a name: {rule}", place(), &found[1]);
        }
        if agent.contains("://") {
            bridge.add_remote(
                name,
                &net::web_url(agent).context("it is not a valid URL").with_context(place)?,
            )?;
        } else {
            let root = project_dir(agent).with_context(place)?;
            // Apart from the store of `baton run`, since a SQLite store has one process at a time.
            let state_dir = root.join(STATE_DIR).join("bridge");
            let own = Config { root, state_dir, ..config.projects.clone() };
            projects.push((name, load(&own)?.project, own));
        }
    }
    ensure!(
        projects.len() < 2 || config.projects.store.is_none(),
        "projects cannot share a store; leave out --store, or give each project a bridge of its own"
    );
    for (name, project, own) in projects {
        match start(&own, project).await {
            Ok(started) => {
                bridge.add_project(name, &own.root, started.runtime.clone());
                started.describe().for_each(|line| tracing::info!("{line}"));
            }
            Err(error) => {
                bridge.stop().await;
                return Err(error);
            }
        }
    }
    Ok(bridge)
}

/// Splits `name=URL`. A name cannot be a number's id, and a directory's own name may have a `=`.
fn named(argument: &str) -> (Option<&str>, &str) {
    let is_name = |name: &str| {
        regex!(r"^[A-Za-z][A-Za-z0-9_-]*$").is_match(name) && !regex!(r"^agent_\d+$").is_match(name)
    };
    match argument.split_once('=') {
        Some((name, agent)) if is_name(name) && !Path::new(argument).is_dir() => (Some(name), agent),
        _ => (None, argument),
    }
}

fn project_dir(path: &str) -> Result<PathBuf> {
    std::fs::canonicalize(path).ok().filter(|dir| dir.is_dir()).with_context(|| {
        format!("`{path}` is neither a project's directory nor a URL that starts with http:// or https://")
    })
}
