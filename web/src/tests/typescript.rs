//! Writes the TypeScript types of the records and the requests. `TENPIN_BLESS=1 cargo test` rewrites the files.

use std::collections::BTreeMap;

use tenpin::record::{
    AccountRecord, BowlerRecord, CheckKeys, FramesRecord, LeaveRecord, ListedFrameRecord, ListedRecord,
    Record,
};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Request, flags, job, keypad, league, panels, records, report, season, share, tables};

const HEADING: &str = "// Made from the Rust types by `src/tests/typescript.rs`. Do not edit.\n";

/// Every key of these has a default, which ts-rs does not see.
const PARTIAL: [&str; 3] = ["Flags", "Settings", "HandicapSettings"];

/// The declarations of some types and of all that they refer to, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_none() || self.0.contains_key(&T::ident(&config)) {
            return;
        }
        let name = T::ident(&config);
        let declaration = match PARTIAL.contains(&name.as_str()) {
            true => format!("type {name} = Partial<{}>;", T::inline(&config)),
            false => T::decl(&config),
        };
        self.0.insert(name, declaration);
        T::visit_dependencies(self);
    }
}

impl Declarations {
    fn to_text(&self) -> String {
        let all: String = self.0.values().map(|declaration| format!("\nexport {declaration}\n")).collect();
        all.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

fn assert_file_is(path: &str, content: &str) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("TENPIN_BLESS").is_some() {
        std::fs::write(&path, content).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap();
    assert!(code_of(&stored) == code_of(content), "{path} is out of date: set TENPIN_BLESS=1");
}

/// The text without its comments and spaces, so that rewording the library's docs fails no test.
fn code_of(text: &str) -> String {
    let is_comment = |line: &&str| line.starts_with("/**") || line.starts_with(" *");
    text.lines().filter(|line| !is_comment(line)).flat_map(str::split_whitespace).collect()
}

#[test]
fn the_typescript_types_are_those_of_rust() {
    let mut public = Declarations::default();
    public.visit::<flags::Flags>();
    public.visit::<records::Note<'_>>();
    public.visit::<Record<'_>>();
    public.visit::<CheckKeys>();
    public.visit::<AccountRecord<'_>>();
    public.visit::<BowlerRecord<'_>>();
    public.visit::<ListedRecord<'_>>();
    public.visit::<ListedFrameRecord<'_>>();
    public.visit::<LeaveRecord<'_>>();
    public.visit::<FramesRecord<'_>>();
    assert_file_is("package/types.gen.ts", &format!("{HEADING}{}", public.to_text()));

    let mut private = Declarations(public.0.clone());
    private.visit::<Request>();
    private.visit::<job::Manifest>();
    private.visit::<keypad::Grid<'_>>();
    private.visit::<keypad::Pressed>();
    private.visit::<league::LeagueCheck<'_>>();
    private.visit::<panels::Converted>();
    private.visit::<panels::Lines<'_>>();
    private.visit::<panels::Opened>();
    private.visit::<report::Report>();
    private.visit::<season::Statistics<'_>>();
    private.visit::<share::Shared>();
    private.visit::<tables::Tables<'_>>();
    private.0.retain(|name, _| !public.0.contains_key(name));
    let names = public.0.keys().cloned().collect::<Vec<_>>().join(", ");
    let import = format!("\nimport type {{ {names} }} from \"./types.gen.js\";\n");
    assert_file_is("package/requests.gen.ts", &format!("{HEADING}{import}{}", private.to_text()));
}
