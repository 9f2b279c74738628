//! Keeps `schema/` in step with the serde types. `UPDATE_EXPECT=1 cargo test` rewrites it.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use crate::format::native::model::{LevelEntry, PackEntry};

fn assert_current<T: JsonSchema>(name: &str, settings: SchemaSettings) {
    let schema = serde_json::to_string_pretty(&settings.into_generator().into_root_schema_for::<T>()).unwrap();
    expect_test::expect_file![format!("{}/schema/{name}.schema.json", env!("CARGO_MANIFEST_DIR"))]
        .assert_eq(&(schema + "\n"));
}

#[test]
fn the_schemas_match_the_types() {
    let read = SchemaSettings::draft07;
    let written = || SchemaSettings::draft07().for_serialize();
    assert_current::<crate::config::ConfigFile>("config", read());
    assert_current::<PackEntry<LevelEntry>>("pack", read());
    assert_current::<crate::format::export::record::ExportedLevel>("level", written());
    assert_current::<super::check::CheckRecord<'_>>("check", written());
    assert_current::<super::solve::SolveReport<'_>>("solve", written());
    assert_current::<super::solve::OptimizeReport<'_>>("optimize", written());
    assert_current::<super::rate::RateReport<'_>>("rate", written());
    assert_current::<super::import::ImportReport<'_>>("import", written());
    assert_current::<super::info::InfoReport<'_>>("info", written());
    assert_current::<super::replay::ReplayReport<'_>>("replay", written());
    assert_current::<super::replay::BatchRecord<'_>>("replay-batch", written());
}
