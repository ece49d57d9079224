use std::collections::BTreeSet;

use serde_json::Value;
use strum::VariantArray;

use super::RasaVersion;
use crate::project::{Pattern, Project, Version};

#[test]
fn the_built_in_flows_are_the_variants_of_pattern() {
    let latest: RasaVersion = "3.16".parse().unwrap();
    let files: Vec<Value> =
        latest.built_in_files().map(|text| serde_saphyr::from_str(text).unwrap()).collect();
    let on_disk = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/load/builtin")).unwrap();
    assert_eq!(files.len(), on_disk.count(), "the latest version must use every file");

    let ids = files.iter().flat_map(|file| file["flows"].as_object().unwrap().keys());
    let variants: BTreeSet<_> = Pattern::VARIANTS.iter().map(|pattern| pattern.id()).collect();
    assert_eq!(ids.map(String::as_str).collect::<BTreeSet<_>>(), variants);
}

#[test]
fn a_stored_version_loads_as_the_project_that_it_was_taken_from() {
    let root = tempfile::tempdir().unwrap();
    crate::demo::unpack(root.path()).unwrap();
    let options = super::Options { rasa_version: "3.15".parse().ok(), ..Default::default() };
    let project = super::load(root.path(), &options).project.unwrap();
    let version = Version { id: project.version.id.clone(), files: project.version.files.clone() };
    let stored = super::load_version(version, &project, &Default::default()).unwrap();
    let shown = |project: &Project| {
        let flows = Vec::from_iter(project.flows.values().map(|flow| (&flow.id, flow.fingerprint)));
        format!("{flows:?} {:?} {:?} {:?}", project.agents, project.mcp_servers, project.domain)
    };
    assert_eq!(shown(&stored), shown(&project));
    assert_eq!(stored.settings.rasa_minor, 15);
}
