use std::collections::BTreeSet;

use serde_json::Value;
use strum::VariantArray;

use super::RasaVersion;
use crate::project::Pattern;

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
