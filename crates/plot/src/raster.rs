//! SVG to PNG, with bundled fonts so that every machine draws the same letters.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{Options, Tree};

use crate::{Figure, PlotError};

/// Pixels in the PNG per pixel of the SVG: 300 dpi for a two-panel figure 17 cm wide.
const MAGNIFICATION: f32 = 3.0;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_data(font.to_vec());
    }
    Arc::new(fonts)
});

impl Figure {
    /// The figure as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, PlotError> {
        let options = Options { fontdb: FONTS.clone(), ..Options::default() };
        let tree = Tree::from_str(&self.svg()?, &options).map_err(PlotError::new)?;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * MAGNIFICATION) as u32);
        let mut pixels =
            Pixmap::new(width, height).ok_or_else(|| PlotError::new("it has no area"))?;
        resvg::render(
            &tree,
            Transform::from_scale(MAGNIFICATION, MAGNIFICATION),
            &mut pixels.as_mut(),
        );
        pixels.encode_png().map_err(PlotError::new)
    }
}
