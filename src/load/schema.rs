//! The JSON Schema of a flow file, for editors. The loader does not use it; a test keeps the two in step.

use serde_json::Value;

pub fn flow_schema() -> String {
    let schema: Value = serde_saphyr::from_str(include_str!("schema.yml")).expect("the schema is valid YAML");
    format!("{schema:#}\n")
}
