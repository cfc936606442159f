//! A request that cannot be answered.

use serde_json::json;
use tenpin::record::Diagnostic;

/// The JSON of an error, with the keys that the program gives one.
#[derive(Debug)]
pub(crate) struct Fault(pub(crate) String);

impl From<tenpin::Error> for Fault {
    fn from(error: tenpin::Error) -> Self {
        Self(json!(Diagnostic::from(&error)).to_string())
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        tenpin::Error::from(tenpin::ErrorKind::BadHint).with_help(error.to_string()).into()
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        tenpin::Error::from(tenpin::ErrorKind::Io).with_help(error.to_string()).into()
    }
}

impl Fault {
    /// The request does not fit its inputs, which is a mistake in the page or the package.
    pub(crate) fn bad_request() -> Self {
        tenpin::Error::from(tenpin::ErrorKind::BadHint).with_help("the request names no such input").into()
    }
}
