//! Derives random strings from the EBNF in a Markdown document. It does not use the library.

use std::collections::HashMap;
use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

#[derive(Debug)]
enum Expression {
    Text(String),
    Rule(String),
    Sequence(Vec<Expression>),
    Choice(Vec<Expression>),
    /// From the first count of times to the second.
    Repeat(u32, u32, Box<Expression>),
}

pub(crate) struct Derived {
    pub(crate) text: String,
    /// The bytes of the last use of each rule.
    pub(crate) spans: HashMap<String, Range<usize>>,
}

/// Cuts EBNF into names, numbers, quoted texts, `? special sequences ?` and signs. Comments are dropped.
fn tokens(mut ebnf: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = ebnf.chars().next() {
        let length = match first {
            '(' if ebnf.starts_with("(*") => ebnf.find("*)").unwrap() + 2,
            '"' | '\'' | '?' => ebnf[1..].find(first).unwrap() + 2,
            _ if first.is_alphanumeric() => ebnf.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap(),
            _ => 1,
        };
        let (token, rest) = ebnf.split_at(length);
        tokens.extend(Some(token).filter(|token| !token.starts_with("(*") && !token.trim().is_empty()));
        ebnf = rest;
    }
    tokens
}

type Tokens<'a> = std::iter::Peekable<std::vec::IntoIter<&'a str>>;

fn separated_by(
    tokens: &mut Tokens<'_>,
    sign: &str,
    part: fn(&mut Tokens<'_>) -> Expression,
) -> Vec<Expression> {
    let mut parts = vec![part(tokens)];
    while tokens.next_if_eq(&sign).is_some() {
        parts.push(part(tokens));
    }
    parts
}

fn choice(tokens: &mut Tokens<'_>) -> Expression {
    Expression::Choice(separated_by(tokens, "|", |tokens| {
        Expression::Sequence(separated_by(tokens, ",", term))
    }))
}

fn term(tokens: &mut Tokens<'_>) -> Expression {
    let token = tokens.next().unwrap();
    let mut group = |least, most, closing| {
        let inside = choice(tokens);
        assert_eq!(tokens.next(), Some(closing));
        Expression::Repeat(least, most, Box::new(inside))
    };
    match token.chars().next().unwrap() {
        '(' => group(1, 1, ")"),
        '[' => group(0, 1, "]"),
        '{' => group(0, 2, "}"),
        '"' | '\'' => Expression::Text(token[1..token.len() - 1].into()),
        // A special sequence ends with examples, in backticks.
        '?' => Expression::Choice(
            token.split('`').skip(1).step_by(2).map(|text| Expression::Text(text.into())).collect(),
        ),
        '0'..='9' => {
            assert_eq!(tokens.next(), Some("*"));
            Expression::Repeat(token.parse().unwrap(), token.parse().unwrap(), Box::new(term(tokens)))
        }
        _ => Expression::Rule(token.into()),
    }
}

fn derive(
    expression: &Expression,
    rules: &HashMap<&str, Expression>,
    random: &mut TestRunner,
    out: &mut Derived,
) {
    match expression {
        Expression::Text(text) => out.text.push_str(text),
        Expression::Rule(name) => {
            let start = out.text.len();
            derive(rules.get(name.as_str()).unwrap_or_else(|| panic!("no rule {name}")), rules, random, out);
            out.spans.insert(name.clone(), start..out.text.len());
        }
        Expression::Sequence(parts) => parts.iter().for_each(|part| derive(part, rules, random, out)),
        Expression::Choice(parts) => {
            derive(&parts[random.rng().next_u32() as usize % parts.len()], rules, random, out)
        }
        Expression::Repeat(least, most, part) => {
            let times = least + random.rng().next_u32() % (most - least + 1);
            (0..times).for_each(|_| derive(part, rules, random, out));
        }
    }
}

/// `count` derivations of the rule `start`, among which every rule is used. `TENPIN_SEED` gives others.
pub(crate) fn derivations(document: &str, start: &str, count: usize) -> Vec<Derived> {
    let blocks = document.split("```ebnf").skip(1).map(|block| block.split("```").next().unwrap());
    let (mut tokens, mut rules) =
        (blocks.flat_map(tokens).collect::<Vec<_>>().into_iter().peekable(), HashMap::new());
    while let Some(name) = tokens.next() {
        assert_eq!(tokens.next(), Some("="), "{name}");
        rules.insert(name, choice(&mut tokens));
        assert_eq!(tokens.next(), Some(";"), "{name}");
    }
    let seed = std::env::var("TENPIN_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut random = TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    let one = |_| {
        let mut out = Derived { text: String::new(), spans: HashMap::new() };
        derive(&Expression::Rule(start.into()), &rules, &mut random, &mut out);
        out
    };
    let all: Vec<Derived> = (0..count).map(one).collect();
    for rule in rules.keys() {
        assert!(all.iter().any(|derived| derived.spans.contains_key(*rule)), "{rule} is never used");
    }
    all
}
