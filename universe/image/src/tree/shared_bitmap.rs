//! A bitmap that many images share, and the part of it that one of them uses.

use std::sync::{Arc, Mutex, PoisonError};

use universe_base::posn::Posn;

use super::{Bitmap, Fingerprint, Rect};

/// How many times a bitmap's width and its height are halved.
pub(crate) type Halvings = [u32; 2];

pub(crate) struct SharedBitmap {
    pub bitmap: Arc<Bitmap>,
    pub fingerprint: Fingerprint,
    pub is_opaque: bool,
    reduced_copies: Mutex<Vec<(Halvings, Arc<Bitmap>)>>,
}

#[derive(Clone)]
pub(crate) struct BitmapView {
    pub shared: Arc<SharedBitmap>,
    /// The left, top, right and bottom of what a `crop` leaves. No other pixel may blend into it.
    used: [u32; 4],
    /// Whether its pixels are drawn as sharp squares.
    pub is_pixel_art: bool,
}

impl SharedBitmap {
    /// A smaller copy, which is made once.
    pub fn reduced(&self, halvings @ [across, down]: Halvings) -> Arc<Bitmap> {
        if halvings == [0, 0] {
            return self.bitmap.clone();
        }
        let copies = || self.reduced_copies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, copy)) = copies().iter().find(|(known, _)| *known == halvings) {
            return copy.clone();
        }
        let larger = self.reduced([across.saturating_sub(1), down.saturating_sub(1)]);
        let copy = Arc::new(halved(&larger, across > 0, down > 0));
        copies().push((halvings, copy.clone()));
        copy
    }
}

impl BitmapView {
    pub fn new(bitmap: Bitmap) -> BitmapView {
        let used = [0, 0, bitmap.width as u32, bitmap.height as u32];
        let shared = SharedBitmap {
            fingerprint: Fingerprint::of((bitmap.width, &bitmap.pixels)),
            is_opaque: bitmap.pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255,
            bitmap: Arc::new(bitmap),
            reduced_copies: Mutex::default(),
        };
        BitmapView { shared: Arc::new(shared), used, is_pixel_art: false }
    }

    /// The size of the whole bitmap.
    pub fn size(&self) -> Posn {
        self.shared.bitmap.size()
    }

    pub fn used(&self) -> Rect {
        let [left, top, right, bottom] = self.used.map(f64::from);
        Rect { left, top, right, bottom }
    }

    /// This view with only the pixels that `rect` touches, unless there are none.
    pub fn within(&self, rect: Rect) -> Option<BitmapView> {
        // A rounding error doesn't count as touching.
        let rect = self.used().intersect(rect.grown(-1e-6));
        let edges = [rect.left.floor(), rect.top.floor(), rect.right.ceil(), rect.bottom.ceil()];
        let used = edges.map(|edge| edge as u32);
        (!rect.is_empty()).then(|| BitmapView { used, ..self.clone() })
    }

    pub fn as_pixel_art(&self) -> BitmapView {
        BitmapView { is_pixel_art: true, ..self.clone() }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of((self.shared.fingerprint, self.used, self.is_pixel_art))
    }
}

/// The mean of each two or four pixels. An odd last row or column counts twice.
fn halved(bitmap: &Bitmap, across: bool, down: bool) -> Bitmap {
    let (step_x, step_y) = (1 + usize::from(across), 1 + usize::from(down));
    let (width, height) = (bitmap.width.div_ceil(step_x), bitmap.height.div_ceil(step_y));
    let mut pixels = Vec::with_capacity(width * height);
    for rows in bitmap.pixels.chunks(bitmap.width * step_y) {
        let (upper, lower) = (&rows[..bitmap.width], &rows[rows.len() - bitmap.width..]);
        let squares = upper.chunks(step_x).zip(lower.chunks(step_x));
        pixels.extend(squares.map(|(upper, lower)| {
            mean([upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]])
        }));
    }
    Bitmap { width, height, pixels: pixels.into() }
}

fn mean([a, b, c, d]: [u32; 4]) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let two_channels = |shift: u32| {
        let sum = (a >> shift & EVEN) + (b >> shift & EVEN) + (c >> shift & EVEN);
        (sum + (d >> shift & EVEN) + 0x0002_0002) >> 2 & EVEN
    };
    two_channels(0) | two_channels(8) << 8
}
