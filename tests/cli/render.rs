use crate::folder::{STARTER, TestFolder};

#[test]
fn text_has_two_themes_coordinates_and_dead_squares() {
    let lines =
        ["-l 1-2", "-l 5 --theme unicode --coordinates", "-l 4 --dead-squares", "-l 3 --solution", "-l 1 --moves l"]
            .map(|rest| format!("render a.sok {rest}"));
    insta::assert_snapshot!(TestFolder::with("a.sok", STARTER).transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn a_contact_sheet_titles_each_level_and_escapes_the_titles() {
    let svg = TestFolder::with("a.sok", STARTER.replace("Pantry", "<b> & \x07")).expect("render a.sok --to svg", 0).out;
    assert!(
        svg.contains(">Starter</text>")
            && svg.contains(">&lt;b&gt; &amp; ␇</text>")
            && svg.contains(">Last Shift</text>")
    );
}

#[cfg(feature = "images")]
#[test]
fn the_last_frame_of_a_gif_is_the_solved_level() {
    let folder = TestFolder::with("a.sok", STARTER);
    folder.expect("render a.sok -l 3 -o a.gif", 0);
    folder.expect("render a.sok -l 3 --solution -o a.png", 0);
    let still = tiny_skia::Pixmap::decode_png(&folder.bytes("a.png")).unwrap();
    let bytes = folder.bytes("a.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; still.pixels().len()];
    let mut frames = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            screen[y * width + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
        }
        frames += 1;
    }
    assert_eq!(frames, 6);
    assert!(
        screen
            .iter()
            .zip(still.pixels())
            .all(|(&index, pixel)| palette[3 * usize::from(index)].abs_diff(pixel.red()) < 24)
    );
}
