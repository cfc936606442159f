//! Why something that could be bowling was not read, and what the user can do about it.

/// The text of one `skipped` error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SkipReason {
    pub(crate) why: &'static str,
    pub(crate) help: &'static str,
}

impl SkipReason {
    // Frames and balls
    pub(crate) const UNUSED_FRAMES: Self = Self {
        why: "these look like frames, but are not part of any game that was read",
        help: "give each game its own line or row, or delete them if they are not a game",
    };
    pub(crate) const FRAME_BESIDE_GAME: Self = Self {
        why: "this frame is next to a game's columns, but not in them",
        help: "check the row for an extra or missing cell",
    };
    pub(crate) const CARD_CELL_ALONE: Self = Self {
        why: "this line looks like a single box copied from a scorecard",
        help: "put all of a game's frames on one line",
    };
    pub(crate) const BALLS_IN_WORDS: Self = Self {
        why: "tenpin does not read balls written in words",
        help: "write them as on a scorecard, such as `X 7/ 9-`",
    };
    pub(crate) const FRAMES_AMONG_WORDS: Self = Self {
        why: "this line has several frames, but too many other words to be a game",
        help: "write the game as `Ann: X 7/ 9-`, or put `#` before a note",
    };
    pub(crate) const INCOMPLETE_TURN: Self = Self {
        why: "this row is missing its bowler or its ball",
        help: "fill in the empty cell, or delete the row",
    };
    pub(crate) const LEAVES_ON_OWN_LINE: Self = Self {
        why: "tenpin does not read leaves on a line of their own",
        help: "write each leave in square brackets after its ball, as in `8[7-10]1`",
    };
    pub(crate) const LEAVES_WITHOUT_GAME: Self = Self {
        why: "these leaves have no game above them",
        help: "put them in the row right under their game",
    };
    pub(crate) const TOTALS_WITHOUT_GAME: Self = Self {
        why: "these totals have no game above them",
        help: "put them right under their game's frames",
    };

    // Numbers
    pub(crate) const ONE_SMALL_NUMBER: Self = Self {
        why: "one small number after a name could be a frame, a ball or a score",
        help: "write the whole game, as in `Ann: 81 7/ 9-`, or put `#` before a note",
    };
    pub(crate) const FEW_SMALL_NUMBERS: Self = Self {
        why: "these few small numbers could be frames, balls or scores",
        help: "if they are frames, put a colon after the name; if this is a note, put `#` before it",
    };
    pub(crate) const NUMBERS_AMONG_CELLS: Self = Self {
        why: "these numbers are mixed with other numbers or empty cells, and do not make a game",
        help: "if this is a table, add a header row, such as `Name, Game 1, Game 2`",
    };
    pub(crate) const ROW_OF_NUMBERS: Self = Self {
        why: "this line has numbers that could be scores",
        help: "write scores as `Ann: 150 161 142`, or put `#` before a note",
    };
    pub(crate) const SCORE_IN_TEXT: Self = Self {
        why: "this could be a score, but the rest of the line was not understood",
        help: "write scores as `Ann: 150 161 142`, or put `#` before a note",
    };
    pub(crate) const SCORES_IN_TEXT: Self = Self {
        why: "these numbers could be scores, but the rest of the line was not understood",
        help: "write scores as `Ann: 150 161 142`, or put `#` before a note",
    };
    pub(crate) const SCORES_IN_REMARK: Self = Self {
        why: "these could be another bowler's scores",
        help: "put each bowler's scores on a separate line",
    };
    pub(crate) const NAMED_SCORE_IN_DIARY: Self = Self {
        why: "the games above have no name, so this could be a bowler's score or some other number",
        help: "write the bowler's name on a line above those games, or put `#` before a note",
    };
    pub(crate) const CHAT_WORDS_BEFORE_SCORES: Self = Self {
        why: "the words before these scores may not be a name",
        help: "write the name with a capital letter and a colon, as in `Ann: 150 161`",
    };
    pub(crate) const CHAT_MENTIONS_BOWLER: Self = Self {
        why: "these scores could belong to the sender, or to someone the message mentions",
        help: "write the bowler's name before them, as in `Ann: 150 161`",
    };

    // Tables
    pub(crate) const ROW_NOT_ALIGNED: Self = Self {
        why: "this row has fewer cells than the table, and they do not line up with the headers",
        help: "line up each number under its header",
    };
    pub(crate) const SCORE_PAST_LAST_COLUMN: Self = Self {
        why: "this could be a score, but is past the last column in the table's description",
        help: "add its column to the description, with the role `score` or `ignore`",
    };

    // JSON
    pub(crate) const JSON_TOO_DEEP: Self = Self {
        why: "this value is nested more than 16 levels deep",
        help: "export the games as a simple list",
    };
    pub(crate) const JSON_ITEM_NOT_A_GAME: Self = Self {
        why: "this item is in a list of games, but is not a game",
        help: "write it like the other games, or delete it",
    };
    pub(crate) const JSON_UNREADABLE_RECORD: Self = Self {
        why: "this record has scores or balls, but no game that tenpin can read",
        help: "write the game under a key such as `notation`, `rolls` or `score`",
    };

    // Output that tenpin wrote
    pub(crate) const FRAME_RECORD: Self = Self {
        why: "this record is a single frame from tenpin's list of frames",
        help: "read the original scoresheet, or tenpin's list of whole games",
    };
    pub(crate) const REFUSED_RECORD: Self = Self {
        why: "this game's `notation` is null, because it could not be scored when the record was written",
        help: "correct the original scoresheet, and read that",
    };
    pub(crate) const READ_REPORT: Self = Self {
        why: "this line is part of a report that `tenpin read` wrote",
        help: "read the original scoresheet instead",
    };
}
