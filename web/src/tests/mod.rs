//! The requests, driven as the page drives them.

mod keypad;
mod league;
mod typescript;

use serde_json::{Value, json};

const GAME: &str = "X 7/ 9- X -8 8/ -6 X X X81";
const RUNNING: &str = "20 39 48 66 74 84 90 120 148 167";

/// Each sheet is the manifest's entry without its lengths, and its text.
fn ask_about(request: Value, flags: Value, sheets: &[(Value, &str)]) -> Value {
    let entry = |(entry, text): &(Value, &str)| {
        let mut entry = entry.clone();
        entry["textLength"] = text.len().into();
        entry
    };
    let manifest = json!({"flags": flags, "inputs": sheets.iter().map(entry).collect::<Vec<_>>()});
    let content: String = sheets.iter().map(|(_, text)| *text).collect();
    let answer = crate::ask(&request.to_string(), &manifest.to_string(), content.as_bytes());
    serde_json::from_slice(&answer.unwrap()).unwrap()
}

fn ask(request: Value, text: &str) -> Value {
    ask_about(request, json!({}), &[(json!({"name": "sheet"}), text)])
}
