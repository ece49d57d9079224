//! `baton init`: writes a small project to start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::output::print;
use crate::load;

const FILES: [(&str, &str); 6] = [
    ("flows/welcome.yml", include_str!("starter/flows/welcome.yml")),
    ("flows/order_coffee.yml", include_str!("starter/flows/order_coffee.yml")),
    ("config/config.yml", include_str!("starter/config/config.yml")),
    ("config/endpoints.yml", include_str!("starter/config/endpoints.yml")),
    ("tests/order_coffee.yml", include_str!("starter/tests/order_coffee.yml")),
    ("tests/order_coffee.recording.yml", include_str!("starter/tests/order_coffee.recording.yml")),
];
const SCHEMA: &str = "flows.schema.json";
/// The new files would be merged with these, or read in their place.
const ANOTHER_PROJECT: [&str; 6] =
    ["flows", "domain", "domain.yml", "domain.yaml", "config.yml", "endpoints.yml"];

#[derive(clap::Args)]
pub struct InitArgs {
    /// Where to write it. The directory is made if need be
    dir: PathBuf,
}

impl InitArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let schema = load::flow_schema();
        let files: Vec<_> = FILES.into_iter().chain([(SCHEMA, schema.as_str())]).collect();
        let mut places =
            files.iter().map(|(path, _)| *path).chain(ANOTHER_PROJECT).map(|path| self.dir.join(path));
        if let Some(taken) = places.find(|path| path.symlink_metadata().is_ok()) {
            bail!("{} already exists, so nothing was written; choose another directory", taken.display());
        }
        let ignore = (!self.dir.join(".gitignore").exists()).then_some((".gitignore", ".baton/\n"));
        let mut report = format!("Wrote a project to {}:\n", self.dir.display());
        for (name, text) in files.into_iter().chain(ignore) {
            let path = self.dir.join(name);
            create(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
            report += &format!("  {name}\n");
        }
        report += "\nIn that directory, try:\n  \
            baton chat           talk to it here\n  \
            baton run --watch    talk to it in a browser while you edit\n  \
            baton test           run its tests\n";
        print(&report)
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}
