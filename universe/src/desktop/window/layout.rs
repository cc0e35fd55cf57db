//! Where new windows go, so that all of them are on the screen.

use universe_base::posn::{Posn, make_posn};
use universe_engine::program::Size;

const GAP: f64 = 10.0;
const TITLE_BAR: f64 = 32.0;
/// Room for a Mac's menu bar, and for a task bar.
const TOP_MARGIN: f64 = 28.0;
const BOTTOM_MARGIN: f64 = 48.0;
/// Several windows shrink to this percentage at the least. After that they overlap.
const LEAST_PERCENT: u32 = 25;

/// A part of the desktop, in logical pixels: at a density of 150%, two make three real ones.
/// A window's `corner` is that of its title bar, and its `size` is that of its contents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub corner: Posn,
    pub size: Posn,
}

impl Bounds {
    /// Turns bounds in real pixels into logical ones.
    pub fn at_density(self, density: f64) -> Bounds {
        Bounds { corner: self.corner / density, size: self.size / density }
    }
}

/// One window goes in the middle of the screen, and several go in rows from its top left.
pub fn arrange(scenes: &[Size], screen: Bounds) -> Vec<Bounds> {
    let room = Bounds {
        corner: screen.corner + make_posn(GAP, TOP_MARGIN),
        size: screen.size - make_posn(2.0 * GAP, TOP_MARGIN + BOTTOM_MARGIN),
    };
    if let [scene] = scenes {
        let size = shrink(*scene, 1.0, room);
        let spare = room.size - size - make_posn(0, TITLE_BAR);
        return vec![Bounds { corner: room.corner + spare / 2, size }];
    }
    let mut percent = 100;
    loop {
        let (windows, overlap) = in_rows(scenes, f64::from(percent) / 100.0, room);
        if !overlap || percent == LEAST_PERCENT {
            return windows;
        }
        percent -= 5;
    }
}

/// The place for a window of this size to the right of `other`, or to its left if that has more room.
pub fn beside(other: Bounds, scene: Size, screen: Bounds) -> Bounds {
    let Bounds { corner, size } = arrange(&[scene], screen)[0];
    let (left, right) = (screen.corner.x, screen.corner.x + screen.size.x);
    let x = match other.corner.x - left > right - other.corner.x - other.size.x + GAP {
        true => other.corner.x - GAP - size.x,
        false => other.corner.x + other.size.x + GAP,
    };
    Bounds { corner: make_posn(x.min(right - size.x).max(left), corner.y), size }
}

/// The size of `scene` times `zoom`, or less if that does not fit in `room`.
fn shrink(scene: Size, zoom: f64, room: Bounds) -> Posn {
    let scene = make_posn(scene.0, scene.1);
    let zoom = zoom.min(room.size.x / scene.x).min((room.size.y - TITLE_BAR) / scene.y);
    make_posn((scene.x * zoom).round().max(1.0), (scene.y * zoom).round().max(1.0))
}

/// Also says whether the rows reached the bottom, and began again at the top.
fn in_rows(scenes: &[Size], zoom: f64, room: Bounds) -> (Vec<Bounds>, bool) {
    let (mut windows, mut overlap) = (Vec::new(), false);
    let (mut at, mut row_height) = (make_posn(0, 0), 0.0);
    for &scene in scenes {
        let size = shrink(scene, zoom, room);
        let height = TITLE_BAR + size.y;
        if at.x + size.x > room.size.x {
            (at, row_height) = (make_posn(0, at.y + row_height + GAP), 0.0);
        }
        if at.y + height > room.size.y {
            (at.y, overlap) = (0.0, true);
        }
        windows.push(Bounds { corner: room.corner + at, size });
        at.x += size.x + GAP;
        row_height = height.max(row_height);
    }
    (windows, overlap)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laptop() -> Bounds {
        Bounds { corner: make_posn(1920, 0), size: make_posn(1366, 768) }
    }

    #[test]
    fn windows_that_fit_keep_their_size() {
        for window in arrange(&[(620, 600); 2], laptop()) {
            assert_eq!(window.size, make_posn(620, 600));
        }
    }

    #[test]
    fn a_large_window_keeps_its_shape() {
        assert_eq!(arrange(&[(2000, 2000)], laptop())[0].size, make_posn(660, 660));
    }

    #[test]
    fn all_windows_stay_on_the_screen_and_a_few_never_overlap() {
        let mut random = fastrand::Rng::with_seed(1);
        let end = |window: &Bounds| window.corner + window.size + make_posn(0, TITLE_BAR);
        for count in (1..=40).cycle().take(400) {
            let scene = |_| (random.usize(1..1300), random.usize(1..1000));
            let windows = arrange(&(0..count).map(scene).collect::<Vec<_>>(), laptop());
            for (index, window) in windows.iter().enumerate() {
                assert!(window.corner.x >= 1920.0 && end(window).x <= 1920.0 + 1366.0);
                assert!(window.corner.y >= 0.0 && end(window).y <= 768.0);
                let is_before = |other: &Bounds| {
                    end(other).x <= window.corner.x || end(other).y <= window.corner.y
                };
                assert!(count > 8 || windows[..index].iter().all(is_before));
            }
        }
    }
}
