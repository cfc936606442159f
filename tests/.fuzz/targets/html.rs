#![no_main]

#[path = "../../support/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(init: properties::allow_caught_panics(), |bytes: &[u8]| properties::html(bytes));
