//! Turns parsed files into a [`Project`]. Each stage may refer to what the stages before it made.

mod agents;
mod config;
mod consent;
mod contract;
mod definitions;
mod endpoints;
mod fingerprint;
mod flows;
mod kinds;
mod lookup;
mod models;
mod numbering;
mod responses;
mod secrets;
mod servers;
mod slots;
mod steps;
mod translating;

use super::directory::Directory;
use super::languages::Languages;
use super::version::{self, BUILT_IN_FOLDER, Parts};
use super::yaml::{Yaml, parse};
use super::{files, keys, lint};
use crate::project::{Project, Settings, language};

pub fn project(directory: &Directory<'_>) -> Project {
    let (report, read) = (&directory.report, |node| directory.yaml(node));
    let settings = ["config", "endpoints", "credentials"].map(|name| files::settings(directory, name));
    let [config, endpoints, credentials] =
        settings.each_ref().map(|node| node.as_ref().map_or(Yaml::absent(report), read));
    let rasa_version = report.options.rasa_version.or(config::rasa_version(config)).unwrap_or_default();
    // A stored version's own go on top of today's, which may have more that the engine needs.
    let stored = directory.stored.map(|_| directory.under(BUILT_IN_FOLDER)).unwrap_or_default();
    let stored = Vec::from_iter(stored.iter().filter_map(|path| directory.text(path)));
    let texts =
        rasa_version.built_in_files().map(|it| -> &str { it }).chain(stored.iter().map(String::as_str));
    let built_in = texts.filter_map(|text| parse(None, text, report)).collect();
    let nodes: [Vec<_>; 3] = [built_in, files::content(directory), files::agents(directory)];
    let [built_in, content, agents] = nodes.each_ref().map(|nodes| Vec::from_iter(nodes.iter().map(read)));
    let mut defined = definitions::Definitions::merge(&content, &built_in);
    defined.agents = agents::by_name(&agents, &defined.flows);
    defined.servers = servers::by_name(endpoints);
    let models = models::ModelReader::new(endpoints, directory);

    let mut lookup = lookup::Lookup { defined, languages: Languages::read(config), ..Default::default() };
    lookup.project.actions = lookup.defined.custom_actions();
    let locale = config::locale(config);
    let formats = locale.or_else(|| language::locale(lookup.languages.own?.0));
    slots::resolve(&mut lookup, formats);
    responses::resolve(&mut lookup);
    translating::translate_built_in_responses(&mut lookup, report);
    lookup.project.mcp_servers = servers::resolve(&lookup);
    lookup.project.agents = agents::resolve(&lookup, &models);
    let written = flows::resolve(&mut lookup);
    translating::set_up_language_slot(&mut lookup);

    let lookup::Lookup { defined, languages, mut project, usage, .. } = lookup;
    lint::flows(&project, &written, &defined.patterns);
    lint::check_tool_names(&project, &defined.servers);
    let definitions::Definitions { responses, added_translations, slots, flows, .. } = &defined;
    lint::translations(
        &project,
        &languages,
        lint::WrittenTexts { responses, added_translations, slots, flows },
    );
    consent::mark(&mut project, &written);
    usage.into_inner().check_never_set(&project, report);
    fingerprint::stamp(&mut project);
    endpoints::warn_of_unused(endpoints);
    let first_action = project.actions.keys().next().map(|name| defined.actions[name.as_str()]);
    let (generator, generators_zone) = config::pipeline(config, &models);
    project.settings = Settings {
        assistant_id: config.with_table(keys::CONFIG).string_at("assistant_id"),
        rasa_minor: rasa_version.minor,
        session: config::session(defined.session.unwrap_or(Yaml::absent(report))),
        locale,
        language: languages.own.map(|(code, _)| code.to_owned()),
        additional_languages: languages.codes().skip(1).map(str::to_owned).collect(),
        timezone: config::timezone(config).or(generators_zone),
        generator,
        search: config::search(config, &project, &models),
        action_limits: endpoints::action_limits(endpoints),
        action_endpoint: endpoints::action_endpoint(endpoints, first_action),
        rephraser: endpoints::rephraser(endpoints, &models),
        socketio: endpoints::channels(credentials),
    };
    project.domain = defined.domain();
    if directory.stored.is_none() {
        let ([config, endpoints, _], [_, content, agents]) =
            (settings.each_ref().map(Option::as_ref), &nodes);
        project.version =
            version::capture(directory, Parts { rasa_version, config, endpoints, content, agents });
    }
    project
}
