//! Text as pixels, in an embedded bitmap font with the letters of Latin-1 and Latin Extended-A.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width};

#[derive(Clone, Copy)]
pub(super) struct Font(RasterHeight);

impl Font {
    pub(super) const CAPTION: Self = Self(RasterHeight::Size16);
    pub(super) const HEADING: Self = Self(RasterHeight::Size24);

    /// The rows of pixels above the baseline.
    pub(super) fn ascent(self) -> usize {
        self.0.val() * 3 / 4
    }

    /// One line of text, as rows of coverage from 0 to 255. A character that the font lacks is drawn as U+FFFD.
    pub(super) fn rasterize(self, text: &str) -> Vec<Vec<u8>> {
        let plain = text.replace('…', "...");
        let glyphs: Vec<_> = plain.chars().filter_map(|character| self.glyph(character)).collect();
        let width = get_raster_width(FontWeight::Regular, self.0);
        let row = |y: usize| glyphs.iter().flat_map(|glyph| &glyph.pixels()[y * width..][..width]).copied().collect();
        (0..self.0.val()).map(row).collect()
    }

    fn glyph(self, character: char) -> Option<RasterizedChar> {
        let plain = match character {
            '‘' | '’' => '\'',
            '“' | '”' | '„' => '"',
            '‐'..='―' => '-',
            _ if character.is_whitespace() => ' ',
            _ => character,
        };
        let raster = |character| get_raster(character, FontWeight::Regular, self.0);
        raster(plain).or_else(|| raster(char::REPLACEMENT_CHARACTER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_letters_are_drawn_and_others_visibly_replaced() {
        for font in [Font::CAPTION, Font::HEADING] {
            let replacement = font.rasterize("\u{FFFD}");
            assert!(replacement.concat().iter().any(|&coverage| coverage > 128));
            assert_eq!(font.rasterize("仓"), replacement);
            for letter in ('!'..='~').chain('¡'..='ž').chain(['’', '–', '…']).filter(|&letter| letter != '\u{AD}')
            {
                assert_ne!(font.rasterize(&letter.to_string()), replacement, "{letter}");
            }
        }
    }
}
