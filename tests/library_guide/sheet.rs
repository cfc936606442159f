use tenpin::{Error, Options, Sheet};

fn main() -> Result<(), Error> {
    let text = "Name,Game\nAnn,X 7/ 9-\nBo,X 78\n";
    for card in Sheet::new(text.as_bytes(), Options::new()).cards() {
        match card?.game() {
            Ok(game) => println!("{game}"),
            Err(error) => eprintln!("{error}"),
        }
    }
    Ok(())
}
