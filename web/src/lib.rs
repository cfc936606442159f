//! tenpin for JavaScript. Every call stands alone, so an instance that fails can be replaced with nothing lost.
//!
//! The TypeScript types of these requests and their answers are made by `tests/typescript.rs`.

mod draft;
mod export;
mod fault;
mod flags;
mod input;
mod job;
mod keypad;
mod league;
mod marks;
mod pairing;
mod panels;
mod records;
mod report;
mod season;
mod share;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use serde::{Deserialize, Serialize};
use tenpin::Settings;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;
use crate::job::{Job, Manifest};
use crate::keypad::{Keypad, Pad, Step};
use crate::text::Text;

/// One that has `sheet` is about that input, counting from 0. Those about one input that have none take the first.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Records {
        command: records::Command,
    },
    Init,
    Open,
    Report {
        sheet: usize,
        view: report::View,
    },
    League {
        except: usize,
    },
    Season {
        start: usize,
        count: usize,
        table: season::Listing,
    },
    Handout {
        title: String,
    },
    Roster,
    ReadSettings {
        text: String,
    },
    /// The job's own settings as TOML. They are checked first, as they are for every request.
    WriteSettings,
    Lines {
        start: usize,
        count: usize,
    },
    Tables {
        is_workbook: bool,
    },
    Convert,
    Repair {
        card: usize,
        notation: String,
    },
    Grid {
        pad: Pad,
    },
    Press {
        pad: Pad,
        step: Step,
    },
    Share,
    Export {
        sheet: usize,
        format: export::Format,
    },
}

/// Answers a request with JSON, or with the bytes of a file for `export`. A fault is thrown as JSON.
///
/// `manifest` describes the inputs, and `content` has their texts and files.
#[wasm_bindgen]
pub fn ask(request: &str, manifest: &str, content: &[u8]) -> Result<Vec<u8>, String> {
    answer(request, manifest, content).map_err(|Fault(json)| json)
}

fn answer(request: &str, manifest: &str, content: &[u8]) -> Result<Vec<u8>, Fault> {
    let manifest: Manifest = serde_json::from_str(manifest)?;
    let job = Job::new(&manifest, content)?;
    match serde_json::from_str(request)? {
        Request::Records { command } => records::of(&job, command),
        Request::Init => json(&league::draft(&job)?.to_string()),
        Request::Open => json(&panels::open(job.input(0)?)?),
        Request::Report { sheet, view } => json(&report::of(&job, job.input(sheet)?, view)),
        Request::League { except } => Ok(league::check(&job, except)?),
        Request::Season { start, count, table } => season::panel(&job, start..start + count, table),
        Request::Handout { title } => json(&season::handout(&job, &title)?),
        Request::Roster => json(&league::roster(&job)?),
        Request::ReadSettings { text } => json(&Settings::parse(&text)?),
        Request::WriteSettings => json(&job.settings.to_string()),
        Request::Lines { start, count } => Ok(panels::lines(job.input(0)?, start..start + count)?),
        Request::Tables { is_workbook } => json(&tables::of(&job, job.input(0)?, is_workbook)),
        Request::Convert => json(&panels::convert(job.input(0)?)),
        Request::Repair { card, notation } => json(&draft::repair(job.input(0)?, card, &notation)?),
        Request::Grid { pad } => {
            let input = job.input(0)?;
            json(&Keypad::new(input, &Text::new(input.text)).grid(&pad))
        }
        Request::Press { pad, step } => {
            let input = job.input(0)?;
            json(&Keypad::new(input, &Text::new(input.text)).press(pad, step))
        }
        Request::Share => json(&share::of(&job, job.input(0)?)?),
        Request::Export { sheet, format } => export::file(&job, job.input(sheet)?, format),
    }
}

pub(crate) fn json(value: &impl Serialize) -> Result<Vec<u8>, Fault> {
    Ok(serde_json::to_vec(value)?)
}
