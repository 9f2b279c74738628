//! Findings as one JSON document, or as JSON lines.

use super::reporter::Reporter;
use crate::format::Document;
use crate::lint::Finding;
use crate::report::json_list::JsonList;
use crate::report::records::check::{CheckRecord, FindingRecord};
use crate::report::records::{Failure, Totals};

pub(crate) struct Json(JsonList);

impl Json {
    pub(crate) fn document() -> Self {
        Self(JsonList::new::<CheckRecord<'_>>())
    }

    pub(crate) fn lines() -> Self {
        Self(JsonList::lines())
    }
}

impl Reporter for Json {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        self.0.item(out, &FindingRecord::new(finding, finding.path(document), finding.location(document)));
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        self.0.finish(out, &CheckRecord::new(&[], totals, failures));
    }
}
