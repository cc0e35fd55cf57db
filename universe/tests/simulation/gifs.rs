use std::fs::File;

use universe::prelude::*;

/// What a viewer shows after each frame of the GIF of `drive`, and for how many hundredths.
fn film<W>(program: BigBang<W>, drive: impl FnOnce(&mut Simulation<W>)) -> Vec<(Vec<Color>, u16)>
where
    W: Clone + std::fmt::Debug + 'static,
{
    let file = tempfile::NamedTempFile::new().unwrap();
    drive(&mut simulate(program.gif(file.path())));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(file.path()).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![BLACK; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let at = (top + index / columns) * width + left + index % columns;
            screen[at] = make_color(pixel[0], pixel[1], pixel[2]);
        }
        (screen.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn block_at(x: &i32) -> Image {
    place_image(square(4, Solid, TOMATO), x, 5, rectangle(300, 10, Solid, STEEL_BLUE))
}

fn length(frames: &[(Vec<Color>, u16)]) -> u32 {
    frames.iter().map(|(_, delay)| u32::from(*delay)).sum()
}

#[test]
fn every_frame_is_exact_the_last_too_and_time_is_true() {
    let frames = film(big_bang(0).on_tick(|x| x + 1).to_draw(block_at), |run| _ = run.wait(10));
    assert_eq!((frames.len(), length(&frames)), (281, 1004));
    for (x, (screen, _)) in (0..).zip(&frames) {
        assert!(*screen == image_to_color_list(&block_at(&x)), "frame {x}");
    }
}

#[test]
fn a_fast_clock_gives_no_frame_that_viewers_would_slow_down() {
    let program = big_bang(0).on_tick(|x| x + 1).tick_rate(0.005).to_draw(block_at);
    let frames = film(program, |run| _ = run.wait(1));
    assert!(frames.iter().all(|(_, delay)| *delay >= 2));
    assert!((100..=104).contains(&length(&frames)));
    assert!(frames.last().unwrap().0 == image_to_color_list(&block_at(&200)));
}

#[test]
fn a_picture_that_stays_costs_no_frames_however_long() {
    let program = big_bang(0).on_key(|x, _| x + 9).to_draw(block_at);
    let frames = film(program, |run| _ = run.wait(1000).tap('a').wait(1));
    assert_eq!((frames.len(), length(&frames)), (3, 100_100));
}
