//! How files and their content are read.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::invalid;
use crate::config::Profile;
use crate::files::{ConfigChoice, Finder};
use crate::format::{Document, ParseOptions};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct ReadOptions {
    legend: Option<String>,
    field: Option<String>,
    encoding: Option<String>,
    isolated: bool,
}

impl ReadOptions {
    fn apply(&self, profile: &mut Profile) -> Result<(), String> {
        let legend = self.legend.as_deref().map(|name| profile.legend(name)).transpose()?;
        let charset = self.encoding.as_deref().map(str::parse).transpose()?;
        let options = &mut profile.parse_options;
        options.legend = legend.or(options.legend.take());
        options.charset = charset.or(options.charset);
        options.field = self.field.clone().or(options.field.take());
        Ok(())
    }

    pub(super) fn default_profile(&self) -> PyResult<Profile> {
        let mut profile = Profile::default();
        self.apply(&mut profile).map_err(invalid)?;
        Ok(profile)
    }

    pub(super) fn finder<'a>(&'a self, adjust: impl Fn(&mut Profile) + 'a) -> Finder<'a> {
        let config = if self.isolated { ConfigChoice::Isolated } else { ConfigChoice::Nearest };
        Finder::new(&config, Box::new(move |profile| self.apply(profile).map(|()| adjust(profile))))
    }
}

/// What a file holds.
#[derive(FromPyObject)]
pub(super) enum Content {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

impl Content {
    pub(super) fn into_document(self, name: &str, options: &ParseOptions) -> Document {
        match self {
            Self::Text(text) => Document::of_text(name, &text, options),
            Self::Bytes(bytes) => Document::read(name, bytes.to_vec(), options),
        }
    }
}
