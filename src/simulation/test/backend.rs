//! What answers the calls that a case itself does not: its recording, or the project's real clients.

use super::live::LiveClients;
use super::replay::Replay;
use crate::runtime::language::Language;

pub enum Backend<'a> {
    Recorded(Replay<'a>),
    Live { clients: &'a LiveClients, models: &'a Language, sender: &'a str },
}
