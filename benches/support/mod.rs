//! The games that the benchmarks read.

use tenpin::Game;

/// The same games on every run: a third of first balls are strikes, and half the leaves are spared.
pub(crate) fn games(count: usize) -> Vec<Game> {
    let mut state = 1_u64;
    let mut below = move |bound: u8| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        i32::from(((state >> 33) % u64::from(bound)) as u8)
    };
    let play = |_| {
        let mut game = Game::new();
        while !game.is_over() {
            let standing = game.standing();
            let pins = match standing {
                10 if below(3) == 0 => 10,
                10 => 9 - below(3) * below(4),
                _ if below(2) == 0 => standing.into(),
                _ => below(standing),
            };
            game.roll(pins).expect("no more pins than are standing");
        }
        game
    };
    (0..count).map(play).collect()
}

fn joined(items: impl Iterator<Item = impl ToString>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// A team of four and its totals, perhaps with its first score miscopied.
fn recap(games: &[Game], is_wrong: bool) -> String {
    let mut rows: Vec<Vec<u16>> =
        games.chunks(3).map(|own| own.iter().map(Game::max_score).collect()).collect();
    rows.push((0..3).map(|game| rows.iter().map(|row| row[game]).sum()).collect());
    rows.iter_mut().for_each(|row| row.push(row.iter().sum()));
    rows[0][0] -= u16::from(is_wrong) * 10;
    let names = ["Ann", "Bo", "Cy", "Di", "Total"];
    names.iter().zip(rows).map(|(name, row)| format!("{name},{}\n", joined(row.iter(), ","))).collect()
}

/// The ways of writing a game on one line.
pub(crate) const LINE_STYLES: [&str; 9] =
    ["lines", "named", "no-gaps", "leaves", "dated", "unfinished", "rolls", "named-rolls", "bracketed"];

/// Those that only a sheet can read in full.
pub(crate) const SHEET_STYLES: [&str; 7] =
    ["headed", "name-above", "name-after", "chat", "frames", "balls", "json"];

fn with_leaves(game: &Game) -> String {
    let with_leave =
        |frame: String| frame.strip_prefix('9').map_or(frame.clone(), |rest| format!("9[10]{rest}"));
    joined(game.frames().map(|frame| with_leave(frame.to_string())), " ")
}

/// The header and the rows of the games in one layout. In `cards` and `recap`, one in ten has a mistake.
pub(crate) fn sheet(layout: &str, games: &[Game]) -> (String, String) {
    let row = |(number, game): (usize, &Game)| {
        let total = game.max_score();
        match layout {
            "lines" => format!("{game}\n"),
            "named" => format!("Ann: {game} = {total}\n"),
            "labelled" => format!("Ann: {game}\n"),
            "no-gaps" => format!("{}\n", joined(game.frames(), "")),
            "leaves" => format!("{}\n", with_leaves(game)),
            "dated" => format!("2026-{:02}-{:02} Ann: {game}\n", 1 + number / 28 % 12, 1 + number % 28),
            "unfinished" => format!("Ann: {}\n", joined(game.frames().take(4 + number % 6), " ")),
            "rolls" => format!("{}\n", joined(game.rolls(), " ")),
            "named-rolls" => format!("Ann {}\n", joined(game.rolls(), " ")),
            "bracketed" => format!("[{}]\n", joined(game.rolls(), ", ")),
            "headed" if number % 12 == 0 => format!("2026-01-19\nAnn: {game}\n"),
            "headed" => format!("Bo: {game}\n"),
            "name-above" => format!("Ann\n{game}\n"),
            "name-after" => format!("{game} Ann\n"),
            "chat" => format!("[21:05] Ann: {game}\n[21:06] Bo: well bowled\n"),
            "json" => format!("{{\"name\": \"Ann\", \"rolls\": [{}]}}\n", joined(game.rolls(), ", ")),
            "frames" => format!("Ann,{total},{}\n", joined(game.frames(), ",")),
            "recap" if number % 12 < 11 => String::new(),
            "recap" => recap(&games[number - 11..=number], number % 120 == 11),
            "balls" => {
                let cells = game.sums().map(|sum| match &game.balls()[sum.own().start..] {
                    tenth if sum.frame() == 10 => joined(tenth.iter().map(|ball| ball.pins()), ","),
                    [first, ..] if first.is_strike() => "10,".to_owned(),
                    balls => format!("{},{}", balls[0].pins(), balls[1].pins()),
                });
                format!("Ann,{total},{}\n", joined(cells, ","))
            }
            _ => {
                let slip = |frame| if number % 10 == 0 && frame >= number / 10 % 10 { 10 } else { 0 };
                let totals = game.running_totals().enumerate().map(|(frame, total)| total + slip(frame));
                format!("{game}\n{}\n", joined(totals, " "))
            }
        }
    };
    let header = match layout {
        "frames" => format!("Name,Total,{}\n", joined(1..=10, ",")),
        "balls" => {
            format!("Name,Total,{},10c\n", joined((1..=10).map(|frame| format!("{frame}a,{frame}b")), ","))
        }
        "recap" => "Name,G1,G2,G3,Series\n".to_owned(),
        _ => String::new(),
    };
    (header, games.iter().enumerate().map(row).collect())
}

/// A hundred bare scores for each bowler, four to a night.
#[allow(dead_code, reason = "only one of the benchmarks has a season")]
pub(crate) fn season(bowlers: usize, games: &[Game]) -> String {
    let mut scores = games.iter().map(Game::max_score).cycle();
    let row = |nth: usize| {
        let (night, bowler) = (nth / bowlers, nth % bowlers);
        let scores = joined(scores.by_ref().take(4), ",");
        format!("2026-{:02}-{:02},Bowler {bowler},{scores}\n", 1 + night / 4, 1 + 7 * (night % 4))
    };
    ["Date,Name,G1,G2,G3,G4\n".to_owned()].into_iter().chain((0..25 * bowlers).map(row)).collect()
}

/// So many bytes of a newsletter: wrapped sentences, with a number, a date or a name here and there, and no game.
#[allow(dead_code, reason = "only the benchmark of the program reads prose")]
pub(crate) fn prose(bytes: usize) -> String {
    const WIDTH: usize = 72;
    let words: Vec<&str> = "The committee met on Tuesday, and agreed that a third of the prize fund (about $240) should \
        go to new shirts. Ann said the lanes were dry for 2 or 3 weeks; nobody had a strike in the tenth - so we asked \
        for more oil. I think that it will be better by March 17, if Ben and his team of 5 can help! Next year's dues \
        are still to be settled, as is the date of our dinner."
        .split(' ')
        .collect();
    let (mut text, mut line_start) = (String::new(), 0);
    // The steps grow, so that few lines come twice.
    let mut place = 0;
    for step in 0.. {
        place += 1 + usize::from(step % 11 == 0) * (step / 11 % 37);
        text += words[place % words.len()];
        if text.len() - line_start < WIDTH {
            text.push(' ');
            continue;
        }
        text.push('\n');
        line_start = text.len();
        if text.len() >= bytes {
            break;
        }
    }
    text
}
