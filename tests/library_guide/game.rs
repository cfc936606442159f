use tenpin::{Error, Game};

fn main() -> Result<(), Error> {
    let mut game: Game = "X 5/ 9".parse()?;
    game.roll(0)?;
    assert_eq!(game.to_string(), "X 5/ 9-");
    assert_eq!(game.rolls().collect::<Vec<_>>(), [10, 5, 5, 9, 0]);
    assert_eq!(Game::from_rolls([10; 12])?.score()?, 300);

    let error = "X 7/ 78".parse::<Game>().unwrap_err();
    assert_eq!((error.code(), error.frame()), ("too-many-pins", Some(3)));
    Ok(())
}
