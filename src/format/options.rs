//! How to read a file, where its content does not say.

use super::{Format, Legend};
use crate::source::Charset;

/// How to read a file. By default its format and encoding are recognised, and its symbols are the standard ones.
///
/// ```
/// use sokotool::{Document, ParseOptions};
///
/// let options = ParseOptions::default().with_encoding("windows-1252")?.with_legend("gym")?;
/// let document = Document::parse_with("room.txt", b"; Caf\xE9\n00000\n05420\n00000\n", &options);
/// let level = document.level_by_number(1).expect("one level");
/// assert_eq!(level.title(), Some("Café"));
/// assert_eq!(level.board().rows()[1], "#@$.#");
/// # Ok::<(), sokotool::InvalidOption>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    pub(crate) charset: Option<Charset>,
    pub(crate) format: Option<Format>,
    pub(crate) legend: Option<Legend>,
    pub(crate) field: Option<String>,
}

/// An encoding or a legend that is not known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidOption(String);

impl ParseOptions {
    /// Decodes with the encoding of this name, such as `gbk` or `shift_jis`.
    pub fn with_encoding(self, name: &str) -> Result<Self, InvalidOption> {
        Ok(Self { charset: Some(name.parse().map_err(InvalidOption)?), ..self })
    }

    /// Reads boards in other symbols: a built-in legend such as `gym`, or pairs such as `wall=0,floor=1`.
    pub fn with_legend(self, legend: &str) -> Result<Self, InvalidOption> {
        Ok(Self { legend: Some(legend.parse().map_err(InvalidOption)?), ..self })
    }

    /// Takes the boards of records in JSON, JSON lines or CSV from this key or column. Dots lead into a field, as in
    /// `metadata.gamestr`. It is needed only where several fields hold boards.
    ///
    /// ```
    /// use sokotool::{Document, ParseOptions};
    ///
    /// let record = r#"{"start": "5#|#@$.#|5#", "end": "5#|#-@*#|5#"}"#;
    /// let document = Document::parse_with("a.jsonl", record, &ParseOptions::default().with_field("end"));
    /// assert_eq!(document.level_by_number(1).expect("one level").board().rows()[1], "# @*#");
    /// ```
    #[must_use]
    pub fn with_field(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// Reads the file as `format`, whatever its name and its beginning say.
    ///
    /// Among the text formats the legend decides: with one, boards are read as [`Format::Grid`], and without one, in
    /// the standard symbols. Source code and prose are searched for boards whichever text format is named.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }
}
