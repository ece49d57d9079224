//! What answers the calls that a case itself does not: its recording, or the project's real clients.

use super::live::Outside;
use super::replay::Replay;
use crate::runtime::language::Language;

pub enum Backend<'a> {
    Recorded(Replay<'a>),
    Live { outside: &'a Outside, models: &'a Language, sender: &'a str },
}
