//! The words of a reply that is still being written. They stay in this process, and are never stored.
//!
//! A listener reads a draft from its own place in it, so one that is slow or late misses no word.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;

use crate::conversation::Event;
use crate::net::{Pen, Piece};
use crate::store::Head;

/// More words of a draft. The next reply starts with all of them, and takes their place.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Delta {
    /// The same for every piece of one draft.
    pub id: Arc<str>,
    pub text: String,
    /// No reply will come of the draft.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

pub struct Draft {
    id: Arc<str>,
    /// Where the log ended when it was begun.
    pub after: Head,
    /// It only grows, until it is dropped.
    text: Mutex<Option<String>>,
}

/// One listener's place in a draft.
pub struct DraftReader {
    pub draft: Arc<Draft>,
    /// `None` once it has seen the draft dropped.
    read: Option<usize>,
}

impl DraftReader {
    pub fn new(draft: Arc<Draft>) -> Self {
        Self { draft, read: Some(0) }
    }

    /// What has changed since it was last asked.
    pub fn news(&mut self) -> Option<Delta> {
        let (read, text) = (self.read?, self.draft.text.lock());
        self.read = text.as_ref().map(String::len);
        let (more, dropped) = (text.as_ref().map_or("", |text| &text[read..]), text.is_none());
        let is_news = if dropped { read > 0 } else { !more.is_empty() };
        is_news.then(|| Delta { id: Arc::clone(&self.draft.id), text: more.to_owned(), dropped })
    }
}

/// Is told of each change to a draft, and must not block.
type Audience = Box<dyn Fn(&Arc<Draft>, Delta) + Send>;

/// The drafts of one effect: one, and another for each time that it starts again. Dropping this drops
/// the draft, so a turn that ends in any way leaves none behind.
pub struct Drafting(Arc<Mutex<Desk>>);

struct Desk {
    after: Head,
    audience: Audience,
    latest: Option<DraftReader>,
    /// A reply is trimmed, so these wait for a word to follow them.
    spaces: String,
    is_finished: bool,
}

impl Drafting {
    pub fn new(after: Head, audience: impl Fn(&Arc<Draft>, Delta) + Send + 'static) -> Self {
        let audience = Box::new(audience);
        Self(Arc::new(
            Desk { after, audience, latest: None, spaces: String::new(), is_finished: false }.into(),
        ))
    }

    pub fn pen(&self) -> Pen {
        let desk = Arc::downgrade(&self.0);
        Pen::new(move |piece| desk.upgrade().into_iter().for_each(|desk| desk.lock().take(piece)))
    }

    /// `events` are what came of the effect. The draft is dropped unless their first reply carries it on.
    pub fn finish(&self, events: &[Event]) {
        let mut desk = self.0.lock();
        let said =
            events.iter().find_map(|it| if let Event::BotUttered(said) = it { Some(said) } else { None });
        let texts = said.and_then(|said| said.message.text.as_ref()).zip(desk.latest.as_ref());
        if !texts
            .is_some_and(|(said, it)| it.draft.text.lock().as_ref().is_some_and(|it| said.starts_with(it)))
        {
            desk.withdraw();
        }
        desk.is_finished = true;
    }

    /// Says that the turn's events so far are stored, and with them the reply, if it has come.
    pub fn committed(&self) {
        let mut desk = self.0.lock();
        if desk.is_finished {
            desk.latest = None;
        }
    }
}

impl Drop for Drafting {
    fn drop(&mut self) {
        let mut desk = self.0.lock();
        desk.withdraw();
        desk.is_finished = true;
    }
}

impl Desk {
    fn take(&mut self, piece: Piece<'_>) {
        match piece {
            _ if self.is_finished => {}
            Piece::More(more) => self.append(more),
            Piece::Withdrawn => self.withdraw(),
        }
    }

    fn append(&mut self, more: &str) {
        let more = if self.latest.is_some() { more } else { more.trim_start() };
        let (words, spaces) = more.split_at(more.trim_end().len());
        if !words.is_empty() {
            let reader = self.latest.get_or_insert_with(|| {
                let id = uuid::Uuid::new_v4().simple().to_string().into();
                DraftReader::new(Arc::new(Draft { id, after: self.after, text: Some(String::new()).into() }))
            });
            reader.draft.text.lock().iter_mut().for_each(|text| text.extend([&self.spaces, words]));
            self.spaces.clear();
            self.tell();
        }
        self.spaces.push_str(spaces);
    }

    fn withdraw(&mut self) {
        self.latest.iter().for_each(|reader| *reader.draft.text.lock() = None);
        self.tell();
        self.latest = None;
        self.spaces.clear();
    }

    fn tell(&mut self) {
        if let Some(reader) = &mut self.latest
            && let Some(delta) = reader.news()
        {
            (self.audience)(&reader.draft, delta);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::conversation::Utterance;
    use crate::project::BotMessage;

    fn written(pieces: &[&str]) -> (Drafting, mpsc::Receiver<(Arc<Draft>, Delta)>) {
        let (audience, heard) = mpsc::channel();
        let drafting =
            Drafting::new(Head::default(), move |draft, delta| drop(audience.send((draft.clone(), delta))));
        pieces.iter().for_each(|piece| drafting.pen().write(Piece::More(piece)));
        (drafting, heard)
    }

    #[test]
    fn a_slow_reader_gets_every_word_in_fewer_pieces() {
        let (drafting, heard) = written(&["\n ", " Café ", " ", "au"]);
        let (mut drafts, deltas): (Vec<_>, Vec<_>) =
            heard.try_iter().map(|(it, delta)| (it, delta.text)).unzip();
        assert_eq!(deltas, ["Café", "  au"]);
        let mut slow = DraftReader::new(drafts.remove(0));
        assert_eq!(slow.news().unwrap().text, "Café  au");
        assert_eq!(slow.news(), None);
        drafting.pen().write(Piece::Withdrawn);
        assert!(slow.news().unwrap().dropped);
        assert_eq!(slow.news(), None);
        assert_eq!(DraftReader::new(drafts.remove(0)).news(), None);
    }

    #[test]
    fn a_draft_is_dropped_unless_a_stored_reply_carries_it_on() {
        for (said, is_stored, is_dropped) in
            [("Yes, we do.", true, false), ("Yes, we do.", false, true), ("Sorry.", true, true)]
        {
            let (drafting, heard) = written(&["Yes, "]);
            let said = Utterance { message: BotMessage::text(said), ..Utterance::default() };
            drafting.committed();
            drafting.finish(&[Event::BotUttered(said)]);
            if is_stored {
                drafting.committed();
            }
            drop(drafting);
            assert_eq!(heard.try_iter().last().unwrap().1.dropped, is_dropped);
        }
    }
}
