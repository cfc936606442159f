//! Cuts a text down to its bowling.

use std::collections::HashMap;

use super::{Hints, Sheet};
use crate::sheet::WORKSHEET;
use crate::{Options, Part, Role};

/// `text` with nothing but what is read as bowling, to be passed on. Titles, remarks, chat, the cells of columns that
/// are not read, and all of JSON are left out. That can change how the rest reads, so compare the two.
///
/// ```
/// use tenpin::{Hints, Options, excerpt};
///
/// let text = "Door code 4417\nName,Phone,Game\nAnn,555-0134,X 7/ 9-\n";
/// assert_eq!(excerpt(text, Options::new(), &Hints::new()), "Name,Phone,Game\nAnn,,X 7/ 9-\n");
/// ```
pub fn excerpt(text: &str, options: Options, hints: &Hints) -> String {
    let mut hints = hints.clone().accounts(true).recaps(true);
    hints.request.excerpts = true;
    let mut sheet = Sheet::with_hints(text.as_bytes(), options, hints);
    let role =
        |part| if let Ok(Part::Account(account)) = part { Some((account.line, account.role)) } else { None };
    let roles: HashMap<u64, Role> = sheet.by_ref().filter_map(role).collect();
    let (rows, mut kept) = (sheet.items.into_excerpts(), String::new());
    // Headers are kept only once a row below them is.
    let mut confirmed_length = 0;
    for (line, number) in text.lines().zip(1..) {
        if line.starts_with(WORKSHEET) {
            kept.truncate(confirmed_length);
        }
        let line = match (roles.get(&number), rows.get(&number)) {
            (Some(Role::Header), _) => line,
            (Some(Role::Text), None) if matches!(options.after(line), Some(Ok(_))) => line,
            (Some(Role::Text), Some(row)) if row.is_heading => &row.text,
            (Some(Role::Text | Role::Doubtful), _) => continue,
            (Some(_), Some(row)) => &row.text,
            _ if line.trim().is_empty() && !kept.is_empty() => "",
            _ => continue,
        };
        kept.extend([line, "\n"]);
        if !matches!(roles.get(&number), None | Some(Role::Header | Role::Text)) {
            confirmed_length = kept.len();
        }
    }
    kept.truncate(confirmed_length);
    kept
}
