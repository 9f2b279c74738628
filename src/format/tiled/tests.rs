use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::{Document, ParseOptions, Settings};

const ROWS: [&str; 3] = ["#####", "#@$.#", "#####"];
const FLIPPED_WALL: u32 = 0xF000_0000 | 99;
const GROUND: [u32; 15] = [99, 99, 99, 99, 99, 99, 90, 90, 103, 99, 98, 98, 99, 99, FLIPPED_WALL];

fn read(name: &str, text: &str) -> Document {
    let options = ParseOptions::default().with_legend("wall=98,wall=99,floor=90,goal=103,box=7,player=53").unwrap();
    Document::parse_with(name, text, &options)
}

fn tmx(content: &str) -> Document {
    read("a.tmx", &format!("<map tilewidth='16' tileheight='16'><tileset firstgid='1' source='a.tsx'/>{content}</map>"))
}

fn tmj(layers: &str) -> Document {
    read("a.json", &format!(r#"{{"type": "map", "tilewidth": 16, "tileheight": 16, "layers": [{layers}]}}"#))
}

fn numbers(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn base64(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!("<layer name='{name}' width='5' height='3'><data {attributes}>\n{data}\n</data></layer>")
}

fn ground() -> String {
    layer("ground", "encoding='csv'", &numbers(&GROUND))
}

fn things(ids: [u32; 3]) -> String {
    layer("things", "encoding='csv'", &format!("0,0,0,0,0,\n0,{},0,\n0,0,0,0,0", numbers(&ids)))
}

fn messages(document: &Document) -> Vec<String> {
    crate::check(document, &Settings::default()).iter().map(|finding| finding.message().to_owned()).collect()
}

#[track_caller]
fn assert_reads(document: &Document) {
    assert_eq!(messages(document), [""; 0], "{}", document.text());
    assert_eq!(document.level(0).board().rows(), ROWS, "{}", document.text());
}

#[test]
fn every_encoding_gives_the_same_board() {
    let pieces = r#"{"name": "things", "x": 1, "y": 1, "width": 2, "height": 1, "data": [53, 7]}"#;
    let tiles: String = GROUND.iter().map(|id| format!("<tile gid='{id}'/>")).collect();
    assert_reads(&tmx(&(ground() + &things([53, 7, 0]))));
    assert_reads(&tmx(&format!("{}<group><group>{}</group></group>", layer("a", "", &tiles), things([53, 7, 0]))));
    assert_reads(&tmj(&format!(
        r#"{{"width": 5, "height": 3, "data": [{}]}}, {{"layers": [{pieces}]}}"#,
        numbers(&GROUND)
    )));
    for compression in ["", "zlib", "gzip"] {
        let data = base64(&GROUND, compression);
        let attributes = format!("encoding='base64' compression='{compression}'");
        assert_reads(&tmx(&(layer("a", &attributes, &data) + &things([53, 7, 0]))));
        let data = data.replace('/', "\\/");
        assert_reads(&tmj(&format!(
            r#"{{"width": 5, "height": 3, "compression": "{compression}", "data": "{data}"}}, {pieces}"#
        )));
    }
}

#[test]
fn chunks_are_put_side_by_side() {
    let chunks = [(-3, 3, "99,99,99,99,53,7,99,99,99"), (0, 2, "99,99,103,99,99,99")];
    let xml = chunks.map(|(x, width, ids)| format!("<chunk x='{x}' y='-1' width='{width}' height='3'>{ids}</chunk>"));
    let layers = layer("a", "encoding='csv'", &xml.concat()) + &layer("empty", "encoding='csv'", "");
    assert_reads(&read("a.tmx", &format!("<map infinite='1'>{layers}</map>")));
    let json = chunks
        .map(|(x, width, ids)| format!(r#"{{"x": {x}, "y": -1, "width": {width}, "height": 3, "data": [{ids}]}}"#));
    assert_reads(&tmj(&format!(r#"{{"type": "tilelayer", "chunks": [{}]}}"#, json.join(","))));
}

#[test]
fn objects_that_show_tiles_are_pieces_and_properties_are_fields() {
    let objects = "<object gid='53' x='16' y='32' width='16' height='16'/><object x='0' y='0'><point/></object>\
        <object gid='7' x='32' y='16' width='16' height='16' rotation='90'/>";
    let properties = "<property name='title' value='A &amp; B'/><property name='solution'>R</property>";
    let document =
        tmx(&format!("<properties>{properties}</properties>{}<objectgroup>{objects}</objectgroup>", ground()));
    assert_reads(&document);
    assert_eq!((document.level(0).title(), document.level(0).solutions().count()), (Some("A & B"), 1));
}

#[test]
fn what_cannot_be_read_is_named() {
    for (content, message) in [
        (things([53, 7, 9]), "tile 9 of layer `things` is not in the legend, at row 2, column 4 (x 3, y 1 in Tiled)"),
        (
            things([53, 7, 0]) + &things([0, 99, 0]),
            "tile 99 of layer `things` cannot share x 2, y 1 with the tile below it",
        ),
        (layer("a", "encoding='csv'", "1,2"), "the layer `a` needs 15 tiles for 5 by 3, and has 2"),
        (layer("a", "encoding='csv'", "1,x"), "`x` is no tile id"),
        (layer("a", "encoding='base64' compression='zlib'", "AAAA"), "the layer `a` is not valid zlib"),
        (
            layer("a", "encoding='base64' compression='zstd'", "AAAA"),
            "the layer `a` is compressed as `zstd`, which is not read",
        ),
        (
            "<objectgroup><object template='a.tx'/></objectgroup>".to_owned(),
            "this object is made from a template, which is not read",
        ),
    ] {
        assert_eq!(messages(&tmx(&(ground() + &content))), [message]);
    }
    let without_legend = Document::parse("a.tmx", format!("<map>{}</map>", ground()));
    let findings = crate::check(&without_legend, &Settings::default());
    assert!(findings[0].help().unwrap().ends_with("it has 90, 98, 99 and 103"));
    assert!(messages(&read("a.tmx", &format!("<map>{}", ground())))[0].starts_with("the XML is broken"));
}

#[test]
fn limits_are_checked_before_a_layer_is_decoded() {
    let sized =
        |width, height| format!("<layer width='{width}' height='{height}'><data encoding='base64'>!</data></layer>");
    let far = "<objectgroup><object gid='7' x='0' y='1e9'/></objectgroup>";
    for (content, says) in [
        (sized(1025, 1), "wider"),
        (sized(1, 4_000_000), "taller"),
        (sized(1024, 1024).repeat(20), "20 million cells"),
        (ground() + far, "taller"),
        ("<group>".repeat(64), "nesting"),
        (layer("a", "encoding='base64' compression='zlib'", &base64(&[0; 10_000], "zlib")), "and has more"),
    ] {
        let found = messages(&tmx(&content));
        assert!(found.len() == 1 && found[0].contains(says), "{says}: {found:?}");
    }
    assert!(messages(&read("a.tmj", &format!("{}{}", "[".repeat(65), "]".repeat(65))))[0].contains("nesting"));
}
