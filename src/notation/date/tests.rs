use super::*;

/// The date as `year-month-day`, with `?` for a missing year and `/` between numbers in no order.
fn read(text: &str) -> String {
    let Some(WrittenDate { year, numbers: [first, second], is_ordered }) = WrittenDate::of(text) else {
        return "none".to_owned();
    };
    let year = year.map_or("?".to_owned(), |year| year.to_string());
    format!("{year}-{first}{}{second}", if is_ordered { '-' } else { '/' })
}

#[test]
fn every_known_form_gives_its_day() {
    let forms = [
        "2026-03-17",
        "2026/3/17",
        "2026. 3. 17.",
        "2026-03-17T19:41:00Z",
        "2026-Mar-17",
        "20260317",
        "March 17, 2026",
        "Mar. 17th 2026",
        "Mar-17-26",
        "17 Mar 26",
        "17-MAR-26",
        "17Mar2026",
        "17 Mar '26",
        "Tuesday, 17th of March 2026",
        "17. März 2026",
        "martes, 17 de marzo de 2026",
        "2026年3月17日(火)",
        "March 17 2026 19:41",
    ];
    for form in forms {
        assert_eq!(read(form), "2026-3-17", "{form}");
    }
    for (form, wanted) in [("3/17/26", "2026-3/17"), ("17. 3. 2026", "2026-17/3"), ("Tue 3/17", "?-3/17")] {
        assert_eq!(read(form), wanted, "{form}");
    }
}

#[test]
fn numbers_and_words_beside_a_date_are_no_part_of_it() {
    let cases = [
        ("Week 3 - 3/17/2026", "2026-3/17"),
        ("Week 3 March 17, 2026", "2026-3-17"),
        ("Division 3 March 17, 2026", "2026-3-17"),
        ("Results for 17 Mar 26", "2026-3-17"),
        ("Lanes 7-8 March 17", "?-3-17"),
        ("3/31/2026 Junior league", "2026-3/31"),
        ("2026-04-07 (decider)", "2026-4-7"),
        ("Jo March 3/17/2026", "2026-3/17"),
        ("Jo March 17 May 2026", "2026-5-17"),
        ("March 17, 12 bowlers", "?-3-17"),
        ("17 March 19:30", "?-3-17"),
        ("3/17/2026 on 7/8", "2026-3/17"),
    ];
    for (text, wanted) in cases {
        assert_eq!(read(text), wanted, "{text}");
    }
}

#[test]
fn what_is_in_doubt_is_no_date() {
    let texts = [
        "Week 3",
        "Week 3 March 2026",
        "Division 2 March 17",
        "Marathon 3",
        "7.30",
        "March 17-19",
        "3 Decent games",
        "3/17/2026 or 3/24/2026",
        "Page 1/2",
        "50/50 draw",
    ];
    for text in texts {
        assert_eq!(read(text), "none", "{text}");
    }
}

#[test]
fn a_season_is_a_year_and_the_next() {
    assert_eq!(find_years("Winter 2025-26"), Some([2025, 2026]));
    assert_eq!(find_years("2025 - 2026 season"), Some([2025, 2026]));
    assert_eq!(find_years("Scores 2026"), Some([2026, 2026]));
    for text in ["2025-03", "Prize fund $2000", "Tel. 555-2010"] {
        assert_eq!(find_years(text), None, "{text}");
    }
}
