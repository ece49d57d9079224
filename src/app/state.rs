//! The folder in which a project keeps its store and its token, away from other users and from git.

use std::io::{self, Write};
use std::path::Path;

use uuid::Uuid;

use super::config::Config;
use crate::store::{make_private, private_file};

pub fn prepare(dir: &Path) -> io::Result<()> {
    std::fs::create_dir_all(dir)?;
    make_private(dir);
    let ignore = dir.join(".gitignore");
    if ignore.exists() { Ok(()) } else { std::fs::write(ignore, "*\n") }
}

/// The operators' token.
pub struct Token {
    pub text: String,
    /// If it was not given, a line that says where it is kept.
    pub place: Option<String>,
}

impl Token {
    pub fn of(config: &Config) -> Self {
        if let Some(text) = config.access.token.clone() {
            return Self { text, place: None };
        }
        let (fresh, path) = (Uuid::new_v4().simple().to_string(), config.state_dir.join("token"));
        match prepare(&config.state_dir).and_then(|()| kept_or_written(&path, &fresh)) {
            Ok(text) => Self { text, place: Some(format!("Operators' token: in {}", path.display())) },
            Err(error) => {
                let place = format!(
                    "Operators' token: new at each start, since {} cannot be used: {error}",
                    path.display()
                );
                Self { text: fresh, place: Some(place) }
            }
        }
    }
}

fn kept_or_written(path: &Path, fresh: &str) -> io::Result<String> {
    let mut file = private_file(path)?;
    make_private(path);
    // Replicas that start together have to agree.
    file.lock()?;
    match io::read_to_string(&file)?.trim() {
        "" => file.set_len(0).and_then(|()| writeln!(file, "{fresh}")).map(|()| fresh.to_owned()),
        kept => Ok(kept.to_owned()),
    }
}
