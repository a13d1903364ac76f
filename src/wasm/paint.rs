//! Draws a win map on a canvas.

use js_sys::Uint8ClampedArray;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, ImageData};

type Colour = [u8; 3];

/// Small maps get several pixels a cell, up to about this many across, so that the boundary is a thin line.
const SIZE: usize = 600;
const BOUNDARY_WIDTH: usize = 3;

/// Sizes the canvas and fills it, with the attacker's hit points going up and the defender's going right.
/// Row and column 0, where the battle is over, are left out. `retreats` may be empty; where it is not,
/// they are hatched and bounded by a line. `palette` is the RGB of a loss, even odds, a win and the line.
#[wasm_bindgen(js_name = paintWinMap)]
pub fn paint_win_map(
    context: &CanvasRenderingContext2d,
    wins: &[f64],
    retreats: &[u8],
    columns: usize,
    palette: &[u8],
) -> Result<(), JsValue> {
    let (Some(canvas), Ok(palette)) = (context.canvas(), palette.as_chunks::<3>().0.try_into()) else {
        return Err(JsError::new("painting needs a canvas and four colours").into());
    };
    let Some(picture) = Picture::new(wins, retreats, columns, palette) else { return Ok(()) };
    canvas.set_width(picture.width as u32);
    canvas.set_height(picture.height as u32);
    // A copy, since a view of wasm memory would be corrupted when that grows.
    let pixels = Uint8ClampedArray::from(picture.pixels.as_flattened());
    context.put_image_data(&ImageData::new_with_js_u8_clamped_array(&pixels, picture.width as u32)?, 0.0, 0.0)
}

struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn new(
        wins: &[f64],
        retreats: &[u8],
        columns: usize,
        [loss, even, win, line]: [Colour; 4],
    ) -> Option<Self> {
        let (across, down) = (columns.checked_sub(1)?, (wins.len() / columns).checked_sub(1)?);
        let (cell_width, cell_height) = (SIZE.checked_div(across)?.max(1), SIZE.checked_div(down)?.max(1));
        let (width, height) = (across * cell_width, down * cell_height);
        let row_starts: Vec<usize> = (0..height).map(|y| (down - y / cell_height) * columns).collect();
        let column_at: Vec<usize> = (0..width).map(|x| 1 + x / cell_width).collect();
        let cell = |x: usize, y: usize| row_starts[y.min(height - 1)] + column_at[x.min(width - 1)];
        let retreats = |x, y| retreats.get(cell(x, y)) == Some(&1);
        let shade =
            |chance: f64| mix(even, if chance < 0.5 { loss } else { win }, (2.0 * chance - 1.0).abs());
        let shades: Vec<Colour> = wins.iter().map(|&chance| shade(chance)).collect();

        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| {
                let (left, top) = (x.saturating_sub(BOUNDARY_WIDTH), y.saturating_sub(BOUNDARY_WIDTH));
                let (right, bottom) = (x + BOUNDARY_WIDTH, y + BOUNDARY_WIDTH);
                let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
                let [red, green, blue] = match shades[cell(x, y)] {
                    shade if !retreats(x, y) => shade,
                    _ if !corners.iter().all(|&(x, y)| retreats(x, y)) => line,
                    // Two stripes, one of which shows on any shade in either theme.
                    shade if (x + y) % 20 < 2 => mix(shade, line, 0.4),
                    shade if (x + y) % 20 < 4 => mix(shade, even, 0.5),
                    shade => shade,
                };
                [red, green, blue, u8::MAX]
            }));
        }
        Some(Self { width, height, pixels })
    }
}

fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|i| {
        (f64::from(from[i]) + share * (f64::from(to[i]) - f64::from(from[i])) + 0.5) as u8
    })
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::Picture;

    const PALETTE: [[u8; 3]; 4] = [[200, 0, 0], [100, 100, 100], [0, 0, 200], [1, 2, 3]];

    #[wasm_bindgen_test]
    fn the_attacker_goes_up_and_retreats_are_bounded() {
        // Two attacking hit points against one: a sure loss with one left, a sure win with both.
        let picture = Picture::new(&[0.0, 0.0, 1.0, 0.0, 1.0, 1.0], &[0, 0, 0, 1, 0, 0], 2, PALETTE).unwrap();
        let at = |x: usize, y: usize| picture.pixels[y * picture.width + x];
        assert_eq!(at(5, 299), [0, 0, 200, 255]);
        assert_eq!(at(5, 300), [1, 2, 3, 255]);
        assert_eq!(at(5, 400), [200, 0, 0, 255]);
    }

    #[wasm_bindgen_test]
    fn an_empty_side_has_no_picture() {
        assert!(Picture::new(&[0.0, 1.0], &[], 1, PALETTE).is_none());
        assert!(Picture::new(&[], &[], 0, PALETTE).is_none());
    }
}
