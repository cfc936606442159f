use tenpin::{Error, Settings, Sheet};

fn main() -> Result<(), Error> {
    let settings = Settings::parse(r#"bowler = [{ name = "Ann Quist", aliases = ["Ann"] }]"#)?;
    let mut logbook = settings.logbook();
    for (file, text) in [("week1.txt", "Ann Quist: 132 145 145"), ("week2.txt", "Ann: 128 150 139")] {
        let hints = settings.hints()?.recaps(true).file(file);
        logbook.begin(file);
        for part in Sheet::with_hints(text.as_bytes(), settings.options(), hints) {
            logbook.add(&part?);
        }
    }
    let bowlers = logbook.finish(None, None).bowlers(None);
    assert_eq!(bowlers[0].stats().average(), Some(139));
    Ok(())
}
