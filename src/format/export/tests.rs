use super::*;
use crate::format::Document;

fn level(title: &str) -> Level {
    Document::parse("a.xsb", "5#|#@$.#|4#").level(0).with_title(title)
}

fn encoded(exporter: &Exporter<'_>, levels: &[Level]) -> Result<String, ExportError> {
    let bytes = exporter.encode(levels.iter().map(|level| (None, level)), &mut Losses::default())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn chunks_add_up_to_the_whole() {
    let levels = ["One", "Two, \"2\"", "Three\r\n3"].map(level);
    for format in [RecordFormat::JsonLines, RecordFormat::Csv] {
        let exporter = Exporter::new(format, None);
        let chunks = [&levels[..1], &[], &levels[1..]].map(|chunk| encoded(&exporter, chunk).unwrap());
        assert_eq!(chunks.concat(), encoded(&exporter, &levels).unwrap());
    }
}

#[test]
fn no_cell_begins_a_formula() {
    let exporter = Exporter::new(RecordFormat::Csv, None);
    for title in ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "'tis"] {
        let text = encoded(&exporter, &[level(title)]).unwrap();
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        assert_eq!(&reader.records().next().unwrap().unwrap()[3], format!("'{title}"));
    }
}

#[test]
fn a_table_loses_what_would_make_it_binary() {
    let mut losses = Losses::default();
    let bytes = Exporter::new(RecordFormat::Csv, None).encode([(None, &level("\0=x"))], &mut losses).unwrap();
    assert!(String::from_utf8(bytes).unwrap().contains(",'=x,"));
    assert_eq!(losses.to_string(), "the control characters in 1 text");
}

#[test]
fn only_a_legend_of_numbers_adds_a_grid() {
    let line = |legend: &str| {
        encoded(&Exporter::new(RecordFormat::JsonLines, Some(&legend.parse().unwrap())), &[level("One")])
    };
    assert!(line("gym").unwrap().ends_with("\"grid\":[[0,0,0,0,0],[0,5,4,2,0],[0,0,0,0,1]]}\n"));
    assert!(!line("ragen").unwrap().contains("grid"));
    assert!(line("wall=1,floor=0,box=2,player=3").unwrap_err().to_string().contains("`goal`"));
}
