//! PNG and GIF, which the lean binary is without.

use super::{Arguments, Picture, RenderFormat, Stop, heading};
use crate::format::Document;
use crate::render::raster::PictureError;
use crate::render::{BoardSize, animation, png};
use crate::report::Failure;

/// Why no image was made.
enum NotDrawn {
    Picture(PictureError),
    Level(Stop),
}

impl From<PictureError> for NotDrawn {
    fn from(error: PictureError) -> Self {
        Self::Picture(error)
    }
}

impl Arguments {
    pub(super) fn image(
        &self,
        document: &Document,
        indices: &[usize],
        render_format: RenderFormat,
    ) -> Result<Vec<u8>, Stop> {
        let picture = |index: usize| self.picture(document, &document.level(index), render_format);
        if let &[index] = indices {
            let Picture { view, played, .. } = picture(index)?;
            let drawn = match played.filter(|_| render_format == RenderFormat::Gif) {
                Some((puzzle, replay)) => {
                    animation::gif(view, puzzle.start(), replay.steps(), self.cell_size, self.speed)
                }
                None => png::level(&view, self.cell_size),
            };
            return drawn.map_err(|error| failure(document, &error, "give a smaller `--cell-size`"));
        }
        let boards: Vec<_> = indices.iter().map(|&index| BoardSize::of(document.level(index).board())).collect();
        let captioned = |position: usize| {
            let picture = picture(indices[position]).map_err(NotDrawn::Level)?;
            Ok((picture.caption(), picture.view))
        };
        png::contact_sheet(&heading(document), &boards, self.cell_size, captioned).map_err(|why| match why {
            NotDrawn::Level(stop) => stop,
            NotDrawn::Picture(error) => {
                failure(document, &error, "choose fewer levels with `--level`, or give a smaller `--cell-size`")
            }
        })
    }
}

/// `advice` is for a picture that is too large.
fn failure(document: &Document, error: &PictureError, advice: &str) -> Stop {
    let is_too_large = matches!(error, PictureError::TooLarge { .. });
    Failure::at(document.name(), if is_too_large { format!("{error}; {advice}") } else { error.to_string() }).into()
}
