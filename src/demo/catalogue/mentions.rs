//! Finds the cars, makes and kinds of car that a text speaks of, and whether it turns each down.

use std::ops::Range;

use super::car::Car;
use super::names::{NAMES, ORDINARY_MODELS, OTHER_MAKES, OTHER_MODELS, TOWNS, is_typo_of};
use super::thing::Thing;
use super::words::Words;

const REFUSING: &str = "not|non|dont|doesnt|wont|wouldnt|cant|cannot|isnt|arent|shouldnt|never|nothing|\
    neither|nor|without|except|excluding|exclude|besides|avoid|hate|dislike|skip|forget|ditch|drop|no more|\
    no interest|anything but|everything but|any car but|any make but|any brand but|any but|other than|\
    rather than|instead of|apart from|tired of|sick of|done with|away from|rule out|pass on|against|\
    not sure about|worried about|nervous about|wary of|scared of";
/// What may stand between a refusal and the thing refused.
const BETWEEN: &str = "a|an|the|that|this|those|any|another|anything|something|one|want|wanna|like|need|\
    really|interested|in|into|looking|for|about|to|buy|get|go|be|it|have|drive|do|stand|trust|care|fan|of|\
    keen|on|big|fully|full|all|pure|think i|show me|ready|even|consider|from|made by|by";
const REFUSED_AFTERWARDS: &str = "is out|are out|wont work|wont do|doesnt work|dont work|is not for|\
    are not for|isnt for|arent for|is not an option|isnt an option|are not an option|arent an option|is a no|\
    are a no|is too|are too|scare me|worry me|make me nervous";
/// What comes before a car's name as surely as its make does.
const SEEKING: &str = "find a|find an|find me a|find me an|buy a|buy an|about the|safe is the|much is the";
/// What comes before the car that the customer has now.
const OWNING: &str = "trade in|trading in|replace|replacing|sell my|selling|i drive|we drive|currently drive|\
    currently have|i own|we own|my old|my current|our old|our current|my last|coming from|switching from";

pub struct Mention {
    pub thing: Thing,
    pub is_refused: bool,
    /// "The Kia" points at a car already spoken of, where "a Kia" does not.
    pub is_definite: bool,
    /// Where it stands in the text, with its "the".
    pub place: Range<usize>,
}

impl Car {
    pub fn called(name: &str) -> Option<&'static Self> {
        named_in(name).first().copied()
    }
}

/// The catalogue's cars that a text names and does not turn down, in the order that it names them.
pub fn named_in(text: &str) -> Vec<&'static Car> {
    let mut cars = Vec::new();
    for mention in mentions(&Words::new(text)) {
        match mention.thing {
            Thing::Car(car) if !mention.is_refused && !cars.contains(&car) => cars.push(car),
            _ => {}
        }
    }
    cars
}

/// A request may end in a line that picks from the caller's menu, where "it" and "the first" are no cars.
pub fn without_menu_pick(text: &str) -> &str {
    let is_pick = |line: &str| {
        let words = Words::new(line);
        words.any("finding|find it|research|researching|first|second|third|last")
            && !line.contains(|it: char| it.is_ascii_digit())
            && mentions(&words).iter().all(|mention| matches!(mention.thing, Thing::Position(_)))
    };
    text.trim().rsplit_once('\n').filter(|(_, line)| is_pick(line)).map_or(text, |(request, _)| request)
}

pub fn mentions(words: &Words<'_>) -> Vec<Mention> {
    let (mut found, mut at, mut last_refusal) = (Vec::new(), 0, None);
    while at < words.len() {
        let Some((end, things)) = name_at(words, at) else {
            at += 1;
            continue;
        };
        let is_town = words.after(at, TOWNS).is_some()
            && words.before(at, "in|near|around|from|close to|outside").is_some()
            && words.before(at, "interested in").is_none();
        let start = at.checked_sub(1).filter(|year| words.is_year(*year)).unwrap_or(at);
        if !is_town && !words.follows(start, OWNING, "a|an|my|our|the|old") {
            let is_refused = is_refused(words, at..end)
                || last_refusal.is_some_and(|last| goes_on_a_list(words, last, at..end));
            last_refusal = is_refused.then_some(end);
            let article = words.before(at, "the|that|this");
            let (is_definite, place) = (article.is_some(), words.place(article.unwrap_or(at)..end));
            let mention = |thing| Mention { thing, is_refused, is_definite, place: place.clone() };
            found.extend(things.into_iter().map(mention));
        }
        at = end;
    }
    found
}

/// Where the longest name that starts at `at` ends, and what it means.
fn name_at(words: &Words<'_>, at: usize) -> Option<(usize, Vec<Thing>)> {
    if let Some((end, position)) = position_at(words, at) {
        return Some((end, vec![Thing::Position(position)]));
    }
    let known = NAMES.iter().filter_map(|(phrases, things)| match things[..] {
        [Thing::Car(_)] => Some((words.after_alike(at, phrases, is_typo_of)?, things)),
        _ => Some((words.after(at, phrases)?, things)),
    });
    let known = known.max_by_key(|(end, _)| *end);
    let other_make = words.after(at, OTHER_MAKES);
    let make = NAMES.iter().filter(|(_, things)| matches!(things[..], [Thing::Make(_)]));
    let make = make.filter_map(|(phrases, _)| words.after(at, phrases)).max().or(other_make);
    let is_sought = words.before(at, SEEKING).is_some() && words.word(at).starts_with(char::is_alphabetic);
    let model = make.or(is_sought.then_some(at)).and_then(|start| after_a_model(words, start));
    let unknown = model.max(other_make).max(words.after(at, OTHER_MODELS));
    match unknown.filter(|end| known.is_none_or(|(known_end, _)| *end > known_end)) {
        Some(end) => Some((end, vec![Thing::Unknown(words.as_written(at..end).to_owned())])),
        None => known.map(|(end, things)| (end, things.clone())),
    }
}

/// "The second" is a car, and "the second row" and "my first car" are not.
fn position_at(words: &Words<'_>, at: usize) -> Option<(usize, isize)> {
    let ordinals = [("first|1 st|top", 0), ("second|2 nd|middle", 1), ("third|3 rd", 2), ("last", -1)];
    let by_ordinal = ordinals.into_iter().find_map(|(phrases, position)| {
        let end = words.after(at, phrases)?;
        let has_article = words.before(at, "the|that").is_some();
        let is_alone = has_article && matches!(words.word(end), "" | "," | "please" | "and" | "or");
        let noun = words.after(end, if has_article { "one|option|car" } else { "one|option" });
        noun.or(is_alone.then_some(end)).map(|end| (end, position))
    });
    let number = ["1", "2", "3"].iter().position(|it| *it == words.word(at + 1));
    by_ordinal.or(words.after(at, "number|option").and(number).map(|position| (at + 2, position as isize)))
}

/// After a make, a model is one that is listed, a code such as "X5", or a word with a capital.
fn after_a_model(words: &Words<'_>, at: usize) -> Option<usize> {
    let listed = words.after(at, OTHER_MODELS).or(words.after(at, ORDINARY_MODELS));
    let is_known = NAMES.iter().any(|(phrases, _)| words.after(at, phrases).is_some());
    if listed.is_some() || is_known || at >= words.len() {
        return listed;
    }
    let is_short_number = |at| words.word(at).len() < 4 && words.word(at).parse::<u16>().is_ok();
    let is_code = is_short_number(at + 1)
        && words.word(at).len() < 4
        && !words.as_written(at..at + 2).contains([' ', ',', '$']);
    let is_number = words.word(at).len() == 1
        && is_short_number(at)
        && words.after(at + 1, "seat|seater|door|row|people|kid|k").is_none();
    let mut letters = words.as_written(at..at + 1).chars();
    let is_name = letters.next().is_some_and(char::is_uppercase)
        && letters.next().is_some_and(char::is_lowercase)
        && words
            .after(at, "please|thanks|near|in|for|or|and|dealer|dealership|car|one|model|instead")
            .is_none();
    is_code.then_some(at + 2).or((is_number || is_name).then_some(at + 1))
}

fn is_refused(words: &Words<'_>, name: Range<usize>) -> bool {
    let only_asks = "why not|isnt it|isnt the|isnt that|doesnt the|arent they|is it not|wouldnt the|wont the";
    // "No, the Tesla" often comes without its comma.
    let refuses = words.before(name.start, "no|no big|no full|no fully").is_some()
        || words.follows(name.start, REFUSING, BETWEEN);
    (refuses && !words.follows(name.start, only_asks, "a|an|the"))
        || words.after(words.after(name.end, "car|one").unwrap_or(name.end), REFUSED_AFTERWARDS).is_some()
}

/// "No SUVs, trucks or vans" refuses all three, and "not electric, hybrid" only one.
fn goes_on_a_list(words: &Words<'_>, last_end: usize, name: Range<usize>) -> bool {
    let gap = words.after(last_end, "car|vehicle").unwrap_or(last_end);
    let start = words.before(name.start, "a|an|the|any").unwrap_or(name.start);
    let is_plural = |end: usize| words.word(end - 1).ends_with('s') && words.word(end - 1) != "gas";
    words.after(gap, "or|, or") == Some(start)
        || (words.after(gap, ",|and|, and") == Some(name.start) && is_plural(gap) && is_plural(name.end))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::catalogue::car::CARS;

    fn models(text: &str) -> String {
        Vec::from_iter(named_in(text).iter().map(|car| car.model.as_str())).join(", ")
    }

    #[test]
    fn every_car_is_known_by_its_own_name() {
        CARS.iter().for_each(|car| assert_eq!(models(&car.name()), car.model));
    }

    #[test]
    fn cars_are_named_in_the_usual_ways() {
        for (text, wanted) in [
            ("CRV or rav 4?", "CR-V, RAV4"),
            ("a Miata, the Mach E and an ioniq5", "MX-5 Miata, Mustang Mach-E, Ioniq 5"),
            ("f150 vs F-150 Lightning", "F-150, F-150 Lightning"),
            ("the chevy equinox", "Equinox EV"),
            ("tesla model three", "Model 3"),
            ("not the Kia, the Tesla Model 3", "Model 3"),
            ("not the EV6, the Model Y", "Model Y"),
            ("no the Civic", "Civic"),
            ("the Camry instead of the Accord", "Camry"),
            ("I don't want the Prius or the Niro", ""),
            ("why not the Prius?", "Prius"),
            ("I'm trading in my Civic for a Sienna", "Sienna"),
            ("replacing my 2015 Civic with a Sienna", "Sienna"),
            ("a corola, a Toyota Camery or an ionik 5", "Corolla, Camry, Ioniq 5"),
            ("it must carry a lot, and have good lighting", ""),
            ("any Civics, Priuses, CR-Vs or Tesla Model Ys?", "Civic, Prius, CR-V, Model Y"),
            ("I live in Tucson", ""),
            ("1500 down, and room for golf clubs", ""),
            ("a Toyota Corolla Cross", ""),
        ] {
            assert_eq!(models(text), wanted, "{text}");
        }
    }

    #[test]
    fn a_car_outside_the_catalogue_is_noticed() {
        for (text, wanted) in [
            ("how safe is the Kia Sorento?", Some("Kia Sorento")),
            ("a BMW X5 near me", Some("BMW X5")),
            ("any volvos?", Some("volvos")),
            ("honda pilot", Some("honda pilot")),
            ("tesla model s", Some("tesla model s")),
            ("mazda 3", Some("mazda 3")),
            ("Mazda CX-50", Some("Mazda CX-50")),
            ("a Kia Tasman", Some("Kia Tasman")),
            ("a highlander", Some("highlander")),
            ("find me a Zonda", Some("Zonda")),
            ("tell me about the explorer", Some("explorer")),
            ("find me a Honda", None),
            ("a Toyota Grand Highlander", None),
            ("a Kia near 10001", None),
            ("the Kia 10001", None),
            ("a Toyota SUV", None),
            ("a Honda 7 seater", None),
            ("which Tesla models are there", None),
            ("will it fit a pilot", None),
        ] {
            let unknown = mentions(&Words::new(text)).into_iter().find_map(|mention| match mention.thing {
                Thing::Unknown(name) => Some(name),
                _ => None,
            });
            assert_eq!(unknown.as_deref(), wanted, "{text}");
        }
    }
}
