#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| baton::fuzz::payloads(input));
