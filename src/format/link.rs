//! Levels in web addresses: our own, which hold a compressed file in their fragment, and those of two online players.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use percent_encoding::percent_decode_str;

/// What stands before the file in our own links.
const OWN_KEY: &str = "#pack=";
/// Mail and chat programs break longer links.
const MAX_LENGTH: usize = 8000;
/// The bytes that a link may expand to.
const MAX_TEXT: usize = 4 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("the link would be longer than the limit of 8,000 characters; send a file instead")]
    TooLong,
    #[error("the link is damaged, and may have been cut short")]
    Damaged,
    #[error("the link expands past the limit of 4 MiB")]
    TooLarge,
    #[error("the link has `{0}`, which is no cell")]
    Symbol(char),
    #[error("the link says that its board is {0} by {1} cells, but its rows are not; it may have been cut short")]
    Size(usize, usize),
    #[error("this link holds no level")]
    NoLevel,
}

/// The fragment, with its `#`, of a link that holds the file `text`.
pub(crate) fn fragment(text: &str) -> Result<String, LinkError> {
    let encoded = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9));
    if encoded.len() > MAX_LENGTH || text.len() > MAX_TEXT {
        return Err(LinkError::TooLong);
    }
    Ok(format!("{OWN_KEY}{encoded}"))
}

/// Whether `text` is one web address, or the end of one.
pub(crate) fn is_link(text: &str) -> bool {
    let text = text.trim();
    let starts = ["http://", "https://", "file://", "?", OWN_KEY];
    !text.contains('\n') && starts.iter().any(|start| text.starts_with(start))
}

/// The text of the level file that `link` holds.
pub(crate) fn read(link: &str) -> Result<String, LinkError> {
    let link = link.trim();
    if let Some((_, encoded)) = link.split_once(OWN_KEY) {
        return read_own(encoded);
    }
    // A wall that was not escaped begins the fragment, so the query is taken to run to the end.
    let (_, query) = link.split_once('?').ok_or(LinkError::NoLevel)?;
    let value = |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    if let Some(rows) = value("lvl") {
        let size =
            value("w").and_then(|width| width.parse().ok()).zip(value("h").and_then(|height| height.parse().ok()));
        return read_sokoplayer(&decoded(rows.split('#').next().unwrap_or(rows)), size);
    }
    let level = value("level").ok_or(LinkError::NoLevel)?;
    // A form writes each space as `+`. A board has at most one player on a goal.
    Ok(if level.matches('+').count() > 1 { decoded(&level.replace('+', " ")) } else { decoded(level) })
}

fn decoded(value: &str) -> String {
    percent_decode_str(value).decode_utf8_lossy().into_owned()
}

fn read_own(encoded: &str) -> Result<String, LinkError> {
    let compressed = URL_SAFE_NO_PAD.decode(encoded).map_err(|_| LinkError::Damaged)?;
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&compressed, MAX_TEXT).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
    })?;
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}

/// `size` is the width and the height, if the link gives them.
fn read_sokoplayer(rows: &str, size: Option<(usize, usize)>) -> Result<String, LinkError> {
    let rows: Vec<&str> = rows.trim_end_matches('|').split('|').collect();
    if let Some((width, height)) = size
        && (rows.len() != height || rows.iter().any(|row| row.chars().count() != width))
    {
        return Err(LinkError::Size(width, height));
    }
    let symbol = |symbol| match symbol {
        'H' => Ok('#'),
        '_' => Ok('-'),
        'a' => Ok('@'),
        'x' => Ok('+'),
        '$' | '*' | '.' | '\n' => Ok(symbol),
        _ => Err(LinkError::Symbol(symbol)),
    };
    (rows.join("\n") + "\n").chars().map(symbol).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_link_gives_its_file_back_or_says_that_it_is_cut() {
        let text = "; Café\n#####\n#@$.#\n#####\n";
        let link = format!("https://example.org/?x=1{}", fragment(text).unwrap());
        assert_eq!(read(&link).unwrap(), text);
        for cut in 1..20 {
            assert_eq!(read(&link[..link.len() - cut]), Err(LinkError::Damaged));
        }
    }

    #[test]
    fn a_link_in_the_released_form_opens() {
        assert_eq!(read("#pack=eNpTVgYCLmUHFT0gCWYDABcSAlU").unwrap(), "#####\n#@$.#\n#####\n");
    }

    #[test]
    fn a_link_that_expands_without_end_is_refused() {
        let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'#'; MAX_TEXT + 1], 9);
        assert_eq!(read(&format!("#pack={}", URL_SAFE_NO_PAD.encode(bomb))), Err(LinkError::TooLarge));
    }

    #[test]
    fn the_links_of_other_players_are_read() {
        let expected = "######\n#+-$*#\n######\n";
        assert_eq!(read("https://example.org/p/?w=6&h=3&lvl=HHHHHH|Hx_$*H%7CHHHHHH").unwrap(), expected);
        assert_eq!(read("?w=6&h=4&lvl=HHHHHH|Hx_$*H|HHHHHH"), Err(LinkError::Size(6, 4)));
        assert_eq!(read("?lvl=HHHHHH|Hq_$*H|HHHHHH"), Err(LinkError::Symbol('q')));
        assert_eq!(read("?level=%23%23%23%23%23%23%0A%23+-$*%23%0A######%0A").unwrap(), expected);
        assert_eq!(read("?level=%23%40++%24.%23").unwrap(), "#@  $.#");
        assert_eq!(read("https://example.org/?levels=1"), Err(LinkError::NoLevel));
    }
}
