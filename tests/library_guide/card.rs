use tenpin::{Card, Error, Options};

fn main() -> Result<(), Error> {
    let card = Card::parse("Ann: X 7/ 9- X -8 8/ -6 X X X81 = 176", Options::new());
    assert_eq!((card.name(), card.score()?), (Some("Ann"), 167));
    assert_eq!(card.check().findings()[0].code(), "wrong-game-total");
    Ok(())
}
