//! Letters that a page's fonts lack. They need Debian's fonts-noto-core and fonts-wqy-microhei.

use serde_json::json;

use super::*;

/// How dark each pixel of a row of the specimen is, from 0 to 255.
fn ink(row: usize, canvas: &Image) -> Vec<f64> {
    let colors = image_to_color_list(&crop(0, 60 * row, 400, 60, canvas.clone()));
    colors.iter().map(|color| f64::from(255 - color.red)).collect()
}

/// The same for the browser's own drawing of `words`, made large so that it is not hinted.
fn browsers_ink(browser: &Browser, words: &str, direction: &str) -> Vec<f64> {
    let script = format!(
        "const pen = new OffscreenCanvas(1600, 240).getContext('2d');
         Object.assign(pen, {{ font: '160px Arial,sans-serif', direction: '{direction}', textAlign: 'left' }});
         pen.fillText({}, 0, 180);
         const [data, ink] = [pen.getImageData(0, 0, 1600, 240).data, Array(24000).fill(0)];
         for (let at = 0; at < 384000; at++) ink[400 * Math.floor(at / 6400) + ((at % 1600) >> 2)] += data[4 * at + 3] / 16;
         return ink;",
        json!(words)
    );
    serde_json::from_value(browser.eval(&script)).unwrap()
}

#[test]
#[ignore = "needs a browser"]
fn the_browser_draws_other_scripts() {
    let words = ["得分", "スコア", "점수", "ể", "ы\u{301}", "हिन्दी", "ที่นี่", "שלום_12!", "سلام_عليكم"];
    let screen = Screen { size: (560, 700), ..SMALL };
    let browser = Browser::playing(screen, &specimen(&format!("words {}", words.join(" "))));
    browser.photograph("letters");
    let canvas = browser.canvas(0);
    let canvas = scale(400.0 / image_width(&canvas), canvas);
    for (row, word) in words.into_iter().enumerate() {
        let direction = if row < 7 { "ltr" } else { "rtl" };
        let expected = browsers_ink(&browser, &word.replace('_', " "), direction);
        let difference: f64 =
            ink(row, &canvas).iter().zip(&expected).map(|(a, b)| (a - b).abs()).sum();
        let share = difference / expected.iter().sum::<f64>();
        assert!(share < 0.35, "{word} differs by {share}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn in_chromium_accents_are_joined_and_a_letter_with_no_font_is_the_usual_box() {
    let page = specimen("words cafe\u{301} café \u{10fffe} \u{1}");
    let canvas = Browser::playing(SMALL, &page).canvas(0);
    let canvas = scale(400.0 / image_width(&canvas), canvas);
    assert!(ink(0, &canvas) == ink(1, &canvas) && ink(2, &canvas) == ink(3, &canvas));
    assert!(ink(0, &canvas) != ink(2, &canvas));
}
