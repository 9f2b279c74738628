use crate::folder::{GOOD, STARTER, TestFolder};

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
            && svg.contains(". &lt;b&gt; &amp; ␇</text>")
            && svg.contains(">23. Last Shift</text>")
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

const SMALL: &str = "#####\n#@$.#\n#####\n\n";

#[test]
fn captions_have_the_numbers_of_the_levels_in_their_file() {
    let folder = TestFolder::with("a.xsb", format!("; One\n{SMALL}; Two\n{SMALL}; 3\n{SMALL}{SMALL}"));
    let svg = folder.expect("render a.xsb -l 4,3,2 --to svg", 0).out;
    let texts: Vec<_> = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect();
    assert_eq!(texts, ["a", "Level 4", "3", "2. Two"]);
    assert!(folder.expect("render a.xsb -l 2 --to svg", 0).out.contains("<title>Two</title>"));
}

#[test]
fn the_cell_size_scales_an_svg() {
    let folder = TestFolder::with("a.xsb", SMALL.repeat(2));
    let single = folder.expect("render a.xsb -l 1 --to svg --cell-size 10", 0).out;
    assert!(single.contains(r#"width="50" height="30" viewBox="0 0 160 96""#), "{single}");
    let sheet = folder.expect("render a.xsb --to svg --cell-size 64", 0).out;
    assert!(sheet.contains(r#"width="712" height="310""#) && sheet.contains("translate(368 68) scale(2)"), "{sheet}");
}

#[test]
fn a_cell_size_or_speed_out_of_range_is_refused() {
    let folder = TestFolder::with("a.xsb", GOOD);
    for (flag, values, range) in
        [("cell-size", ["0", "257", "-4", "1.5"], "1 to 256"), ("speed", ["0", "1001", "-1", "NaN"], "0.1 to 1000")]
    {
        for value in values {
            assert!(folder.expect(&format!("render a.xsb --to svg --{flag} {value}"), 2).err.contains(range));
        }
    }
}

#[cfg(feature = "images")]
mod images {
    use tiny_skia::{IntRect, Pixmap};

    use super::{SMALL, TestFolder};

    fn png(folder: &TestFolder, options: &str) -> Pixmap {
        folder.expect(format!("render a.xsb -o a.png {options}").trim_end(), 0);
        Pixmap::decode_png(&folder.bytes("a.png")).unwrap()
    }

    fn part(picture: &Pixmap, [x, y, width, height]: [u32; 4]) -> Pixmap {
        picture.clone_rect(IntRect::from_xywh(x as i32, y as i32, width, height).unwrap()).unwrap()
    }

    fn has_ink(picture: &Pixmap) -> bool {
        picture.pixels().iter().any(|pixel| pixel.red() < 128)
    }

    #[test]
    fn a_png_sheet_is_laid_out_like_the_svg_sheet() {
        let folder = TestFolder::with("a.xsb", format!("{SMALL}#####\n#.$@#\n#####\n"));
        let sheet = png(&folder, "--cell-size 64");
        assert_eq!((sheet.width(), sheet.height()), (712, 310));
        assert!(part(&sheet, [368, 68, 320, 192]) == png(&folder, "-l 2 --cell-size 64"));
        assert!(has_ink(&part(&sheet, [0, 0, 712, 68])), "no heading");
        assert!(has_ink(&part(&sheet, [368, 260, 320, 26])), "no caption");
    }

    #[test]
    fn a_sheet_holds_a_thousand_levels() {
        let sheet = png(&TestFolder::with("a.xsb", SMALL.repeat(1000)), "--cell-size 4");
        assert_eq!((sheet.width(), sheet.height()), (2024, 6268));
    }

    #[test]
    fn a_board_with_more_cells_than_pixels_keeps_its_outer_wall() {
        let large = format!("480#|#@$.475-#|{}480#\n", "#478-#|".repeat(477));
        let sheet = png(&TestFolder::with("a.xsb", format!("{large}\n{SMALL}")), "");
        assert!(
            [[24, 200], [263, 200], [100, 68], [100, 307]].iter().all(|&[x, y]| has_ink(&part(&sheet, [x, y, 1, 1])))
        );
        assert!(!has_ink(&part(&sheet, [30, 80, 220, 220])));
    }

    #[test]
    fn a_picture_that_would_be_too_large_is_refused_with_advice() {
        let folder = TestFolder::with("a.xsb", SMALL.repeat(5000)).and("wide.xsb", "200#|#@$.195-#|200#\n");
        for (line, limit) in [
            ("render a.xsb -o out.png", "100,000,000 in all; choose fewer levels with `--level`, or give"),
            ("render wide.xsb -o out.png --cell-size 200", "32,767 a side; give"),
            ("render wide.xsb -o out.png --to gif --moves R --cell-size 21", "4,096 a side; give"),
        ] {
            let message = folder.expect(line, 2).err;
            assert!(message.contains(&format!("{limit} a smaller `--cell-size`")), "{message}");
            assert!(!folder.path("out.png").exists());
        }
    }

    /// Of a GIF of 601 steps.
    fn delays(options: &str) -> Vec<u16> {
        let folder = TestFolder::with("a.xsb", "######\n# @$.#\n######\n");
        folder.expect(format!("render a.xsb -o a.gif --cell-size 3 --moves 300(lr)R {options}").trim_end(), 0);
        let bytes = folder.bytes("a.gif");
        let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (18, 9));
        decoder.into_iter().map(|frame| frame.unwrap().delay).collect()
    }

    #[test]
    fn a_gif_keeps_its_speed_with_delays_that_browsers_obey() {
        assert_eq!(delays(""), [&[60][..], &[12; 600], &[120]].concat());
        assert_eq!(delays("--speed 0.5"), [200; 602]);
        for speed in [7, 30, 50, 75, 120, 1000] {
            let delays = delays(&format!("--speed {speed}"));
            let moving = &delays[1..delays.len() - 1];
            assert!(moving.iter().all(|&delay| delay >= 2), "{speed}");
            assert!(moving.iter().sum::<u16>().abs_diff(60_000 / speed) <= 1, "{speed}");
        }
    }
}
