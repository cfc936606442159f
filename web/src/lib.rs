//! tenpin for JavaScript. Every call stands alone, so an instance that fails can be replaced with nothing lost.
//!
//! `page/protocol.ts` has the types of these requests and their answers.

mod draft;
mod export;
mod fault;
mod keypad;
mod panels;
mod records;
mod report;
mod season;
mod settings;
mod share;
#[cfg(test)]
mod tests;
mod text;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;
use crate::keypad::{Keypad, Pad, Step};
use crate::settings::{Input, Settings};
use crate::text::Text;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Records { command: records::Command },
    Init,
    Open,
    Report { start: usize, count: usize, only_faults: bool },
    Season { start: usize, count: usize, table: season::Table },
    Lines { start: usize, count: usize },
    Convert,
    Repair { card: usize, notation: String },
    Grid { pad: Pad },
    Press { pad: Pad, step: Step },
    Share,
    Export { format: export::Format },
}

/// Answers a request with JSON, or with the bytes of a file for `export`. A fault is thrown as JSON.
///
/// `file` is what `text` was made from, if that has not been edited since.
#[wasm_bindgen]
pub fn ask(request: &str, settings: &str, text: &str, file: Option<Vec<u8>>) -> Result<Vec<u8>, String> {
    let answer = || {
        let settings: Settings = serde_json::from_str(settings)?;
        let (input, text) = (Input::new(&settings, text, file.as_deref())?, Text::new(text));
        match serde_json::from_str(request)? {
            Request::Records { command } => records::of(&input, command),
            Request::Init => json(&records::first_settings(&input)?),
            Request::Open => json(&panels::open(&input)?),
            Request::Report { start, count, only_faults } => {
                json(&report::of(&input, &text, start..start + count, only_faults))
            }
            Request::Season { start, count, table } => {
                json(&season::panel(&input, start..start + count, table)?)
            }
            Request::Lines { start, count } => json(&panels::lines(&input, start..start + count)),
            Request::Convert => json(&panels::convert(&input)),
            Request::Repair { card, notation } => json(&draft::repair(&settings, &text, card, &notation)?),
            Request::Grid { pad } => json(&Keypad::new(&settings, &text)?.grid(&input, &pad)),
            Request::Press { pad, step } => json(&Keypad::new(&settings, &text)?.press(pad, step)),
            Request::Share => json(&share::of(&input, text.all)?),
            Request::Export { format } => export::file(&input, format),
        }
    };
    answer().map_err(|Fault(json)| json)
}

fn json(value: &impl Serialize) -> Result<Vec<u8>, Fault> {
    Ok(serde_json::to_vec(value)?)
}
