//! Phone numbers and email addresses, in the form that is stored.

use email_address::{EmailAddress, Options};

/// In E.164 form. `region` is where a number with no country code is dialled.
pub fn phone(written: &str, region: Option<&str>) -> Option<String> {
    let (plus, rest) = written.trim().strip_prefix('+').map_or(("", written.trim()), |rest| ("+", rest));
    // The library would turn letters into digits, and drop an extension or a second number.
    if !rest.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "()-./–".contains(c)) {
        return None;
    }
    let digits: String = rest.replace("(0)", "").chars().filter(char::is_ascii_digit).collect();
    // Given a region, it strips that region's prefix from a foreign number too.
    let number = match (plus, digits.strip_prefix("00")) {
        ("", None) => phonenumber::parse(Some(region?.parse().ok()?), &digits),
        ("", Some(international)) => phonenumber::parse(None, format!("+{international}")),
        _ => phonenumber::parse(None, format!("+{digits}")),
    };
    Some(number.ok().filter(phonenumber::is_valid)?.format().mode(phonenumber::Mode::E164).to_string())
}

/// Only the domain is put in lower case, since the rest is its owner's to judge.
pub fn email(written: &str) -> Option<String> {
    let options = Options::default().without_display_text().without_domain_literal().with_required_tld();
    let address = EmailAddress::parse_with_options(written.trim(), options).ok()?;
    let (local, domain) = (address.local_part(), address.domain().to_lowercase());
    let is_plain = |part: &str, marks: &str| part.chars().all(|c| c.is_alphanumeric() || marks.contains(c));
    let top = domain.rsplit('.').next()?;
    let is_usual = is_plain(local, ".+-_'")
        && is_plain(&domain, ".-")
        && top.len() > 1
        && top.starts_with(char::is_alphabetic);
    is_usual.then(|| format!("{local}@{domain}"))
}
