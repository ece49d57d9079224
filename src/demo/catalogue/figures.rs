//! What the numbers in a text are: a budget, a head count or a ZIP code.

use super::words::Words;

const CEILING: &str = "under|below|less than|lower than|cheaper than|up to|at most|max|maximum|budget|spend|\
    afford|pay|within|limit|cap|tops|or less|or under|or below|to spend|price range";
const FLOOR: &str = "over|above|more than|at least|exceed|past|minimum";
const NOT: &str = "no|not|nothing|dont|cant|cannot|wont|never|without";
const BEFORE_A_SUM: &str = "$|is|of|a|about|around|roughly|maybe|like|only|just|to|at|be|would|say";
const OTHER_SUM_BEFORE: &str = "earn|i make|we make|income|salary|down payment|put down|deposit|put|\
    monthly budget|monthly payment|payment|tow|worth|borrow";
const OTHER_SUM_AFTER: &str = "a month|per month|each month|month|mo|monthly|a week|per week|a year|per year|\
    down|deposit|income|salary|mile|km|lb|lbs|pound|mpg|%|off|year|minute|people|seat";

/// The most that the text would pay for a car, in dollars.
pub fn budget(words: &Words<'_>) -> Option<u32> {
    (0..words.len()).rev().find_map(|at| ceiling_at(words, at))
}

fn ceiling_at(words: &Words<'_>, at: usize) -> Option<u32> {
    let number = words.word(at).parse::<f64>().ok()?;
    let scaled = words.after(at + 1, "k|thousand|grand");
    let end = scaled.unwrap_or(at + 1);
    let end = words.after(end, "dollar|buck|usd|$").unwrap_or(end);
    let is_money =
        end > at + 1 || words.before(at, "$").is_some() || words.as_written(at..at + 1).contains(',');
    let floor = words.before(words.before(at, "$").unwrap_or(at), FLOOR);
    let is_capped = words.follows(at, CEILING, BEFORE_A_SUM)
        || words.after(end, CEILING).is_some_and(|it| is_money || matches!(words.word(it), "" | ","))
        || floor.is_some_and(|it| {
            words.follows(it, NOT, "want|to|go|going|spend|spending|pay|cost|be|it|anything")
        });
    // "Under 40" is in thousands too.
    let is_short = is_capped && (15.0..100.0).contains(&number) && matches!(words.word(end), "" | ",");
    let amount = number * if scaled.is_some() || is_short { 1000.0 } else { 1.0 };
    let is_round = amount % 500.0 == 0.0;
    let is_budget = if is_capped {
        is_money || is_round || words.follows(at, CEILING, BEFORE_A_SUM)
    } else {
        floor.is_none() && is_round && (is_money || words.before(at, "around|about|for").is_some())
    };
    (is_budget && !is_another_sum(words, at, end) && (5000.0..1e7).contains(&amount)).then_some(amount as u32)
}

fn is_another_sum(words: &Words<'_>, at: usize, end: usize) -> bool {
    words.follows(at, OTHER_SUM_BEFORE, BEFORE_A_SUM) || words.after(end, OTHER_SUM_AFTER).is_some()
}

/// Five digits that are no amount of anything.
pub fn zip_code<'t>(words: &Words<'t>) -> Option<&'t str> {
    let is_zip_code = |at: &usize| {
        let digits = words.as_written(*at..at + 1);
        digits.len() == 5
            && digits.bytes().all(|it| it.is_ascii_digit())
            && !digits.ends_with("000")
            && words.before(*at, "$|not|instead of").is_none()
            && words.after(at + 1, "dollar|buck").is_none()
            && !is_another_sum(words, *at, at + 1)
            && ceiling_at(words, *at).is_none()
    };
    (0..words.len()).rfind(is_zip_code).map(|at| words.as_written(at..at + 1))
}

/// How many people the car must hold. Children come with two adults, unless the text counts those too.
pub fn seats(words: &Words<'_>) -> Option<u8> {
    let count = |before: &str, after: &str| {
        let counts = |at: &usize| {
            words.follows(*at, before, "at least|for|up to|of") || words.after(at + 1, after).is_some()
        };
        let numbers = (0..words.len()).filter(counts).filter_map(|at| words.word(at).parse::<u8>().ok());
        numbers.filter(|number| *number < 20).max()
    };
    let everyone = count(
        "seat|seating|family of|room for|space for|fit|carry|we are",
        "seat|seater|people|person|passenger|of us",
    );
    let children = count(
        "mother of|father of|mom of|dad of",
        "kid|children|boy|girl|teen|teenager|little ones|young kid|small kid|young children",
    );
    let adults = count("party of", "adult|grown up");
    let household = children.map(|children| children + adults.unwrap_or(2)).or(adults);
    let rows = words.any("3 row|third row|3 rd row").then_some(7);
    everyone.max(household).max(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_is_told_from_a_zip_code_and_from_other_sums() {
        for (text, most, zip) in [
            ("under 40k", Some(40_000), None),
            ("$35,000 max", Some(35_000), None),
            ("I can spend 30 grand", Some(30_000), None),
            ("40k budget", Some(40_000), None),
            ("no more than 32000", Some(32_000), None),
            ("I don't want to go over $37.5k", Some(37_500), None),
            ("my budget is about thirty-five thousand dollars", Some(35_000), None),
            ("between 30 and 40k", Some(40_000), None),
            ("30-35K", Some(35_000), None),
            ("keep it under 40", Some(40_000), None),
            ("around 30000", Some(30_000), None),
            ("near 10001 under 39999", Some(39_999), Some("10001")),
            ("94103 under 40k", Some(40_000), Some("94103")),
            ("up to 45k, with 5k down", Some(45_000), None),
            ("around 94103", None, Some("94103")),
            ("ok that one. 02134-1234", None, Some("02134")),
            ("10001, not 94103", None, Some("10001")),
            ("under $500 a month", None, None),
            ("400/month max", None, None),
            ("I earn 91234", None, None),
            ("I make $90k a year", None, None),
            ("under 20,000 miles", None, None),
            ("over 40k", None, None),
            ("within 25 miles of 60614", None, Some("60614")),
            ("9410", None, None),
            ("under 99999999999999999999999k, or infinity", None, None),
        ] {
            let words = Words::new(text);
            assert_eq!((budget(&words), zip_code(&words)), (most, zip), "{text}");
        }
    }

    #[test]
    fn heads_are_counted() {
        for (text, wanted) in [
            ("3 kids", Some(5)),
            ("we have four children", Some(6)),
            ("family of six", Some(6)),
            ("seats 7", Some(7)),
            ("a 7-seater", Some(7)),
            ("room for at least eight", Some(8)),
            ("3 adults and 4 kids", Some(7)),
            ("there are 6 of us", Some(6)),
            ("three rows", Some(7)),
            ("255 kids", None),
            ("a Model 3", None),
        ] {
            assert_eq!(seats(&Words::new(text)), wanted, "{text}");
        }
    }
}
