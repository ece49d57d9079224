//! Turns a reply into HTML that can do no more than format text and offer links.

use std::collections::HashSet;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Deeper markup is dropped and its text kept: the sanitiser's work grows with the square of the depth.
const MAX_DEPTH: usize = 16;

static SANITISER: LazyLock<ammonia::Builder<'static>> = LazyLock::new(|| {
    let mut sanitiser = ammonia::Builder::default();
    sanitiser
        .rm_tags(["img"])
        .url_schemes(HashSet::from(["http", "https", "mailto", "tel"]))
        .url_relative(ammonia::UrlRelative::Deny)
        .set_tag_attribute_value("a", "target", "_blank");
    sanitiser
});

pub fn html(text: &str) -> String {
    let mut depth = 0;
    let shallow =
        Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).filter(|event| {
            match event {
                Event::Start(_) => {
                    depth += 1;
                    depth <= MAX_DEPTH
                }
                Event::End(_) => {
                    depth -= 1;
                    depth < MAX_DEPTH
                }
                _ => true,
            }
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, shallow.flat_map(for_chat).flatten());
    SANITISER.clean(&html).to_string()
}

/// HTML is shown as it was written, line breaks count, and an image is a link, which fetches nothing.
fn for_chat(event: Event<'_>) -> [Option<Event<'_>>; 2] {
    let event = match event {
        Event::Html(line) => {
            let line_break = line.ends_with('\n').then_some(Event::HardBreak);
            return [Some(Event::Text(line)), line_break];
        }
        Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            let link = Event::Start(Tag::Link { link_type, dest_url, title, id });
            return [Some(link), Some(Event::Text("Image: ".into()))];
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        Event::SoftBreak => Event::HardBreak,
        other => other,
    };
    [Some(event), None]
}
