//! What a frame costs in a page, beside p5.js in the same Chromium, and how soon QBert shows.

#[path = "frames/everyday.rs"]
mod everyday;
#[path = "frames/scenes.rs"]
mod scenes;

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use tests::browser::{Browser, Screen, page};
use tests::workspace;

const COUNT: usize = scenes::SCENES.len() + everyday::SCENES.len();
const FRAMES: u32 = 150;
const ROUNDS: usize = 3;
const LOADS: usize = 9;
const OUR_SCRIPT: &str = include_str!("../../browser/benchmark/page-frames.js");
const ONE_THREAD: &str = include_str!("../../browser/benchmark/one-thread.js");

/// Notes when the first pixels reach a canvas, from the start of the page's loading.
const NOTE_FIRST_PICTURE: &str = "
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      put.apply(this, args);
      window.firstPicture ??= performance.now();
    };";

fn main() {
    let p5_page = workspace().join("tests/browser/benchmark/p5.html");
    let has_p5 = workspace().join("tests/browser/node_modules/p5").is_dir();
    assert!(has_p5, "p5.js is missing: run `npm ci` in tests/browser");
    let (our_page, qbert) = (page("-p page-specimen -- frames"), page("-p qbert"));
    let browser = Browser::start(Screen { size: (900, 700), ..Screen::LAPTOP });

    let (mut ours, mut drawing, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        browser.open_file(&our_page);
        browser.wait_for("windows.get(0)?.canvas.width === 800");
        browser.eval(OUR_SCRIPT);
        ours.push(time_scenes(&browser));
        browser.photograph("frames-universe");
        browser.eval(&format!("{ONE_THREAD} await start();"));
        browser.wait_for("windows.get(0)?.canvas.width === 800");
        drawing.push(time_scenes(&browser));
        browser.open_file(&p5_page);
        browser.wait_for("colors !== undefined");
        theirs.push(time_scenes(&browser));
        browser.photograph("frames-p5");
    }
    print_table(medians(&theirs), medians(&ours), medians(&drawing));
    drop(browser);

    let (ours, theirs): (Vec<f64>, Vec<f64>) =
        (0..LOADS).map(|_| (time_first_picture(&qbert), time_first_picture(&p5_page))).unzip();
    let kilobytes = fs::metadata(&qbert).expect("the page is there").len() / 1000;
    let (ours, theirs) = (median(ours), median(theirs));
    println!("\nQBert's page has {kilobytes} KB, and shows its first picture after {ours:.0} ms.");
    println!("p5.js shows an empty canvas after {theirs:.0} ms.");
}

/// For each scene, the mean milliseconds that all threads of the page's process spend on a frame.
type Round = [f64; COUNT];

/// Each scene runs once before it is timed, so that the browser has compiled its code.
fn time_scenes(browser: &Browser) -> Round {
    browser.devtools("Performance.enable", json!({}));
    std::array::from_fn(|scene| {
        browser.eval(&format!("await drawFrames({scene}, 50)"));
        let before = processor_seconds(browser);
        browser.eval(&format!("await drawFrames({scene}, {FRAMES})"));
        (processor_seconds(browser) - before) * 1000.0 / f64::from(FRAMES)
    })
}

fn processor_seconds(browser: &Browser) -> f64 {
    let answer = browser.devtools("Performance.getMetrics", json!({}));
    let mut metrics = answer["metrics"].as_array().into_iter().flatten();
    let metric = metrics.find(|metric| metric["name"] == "ProcessTime");
    metric.and_then(|metric| metric["value"].as_f64()).expect("Chromium tells its time")
}

/// A new browser has cached nothing.
fn time_first_picture(page: &Path) -> f64 {
    let browser = Browser::start(Screen::LAPTOP);
    browser
        .devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": NOTE_FIRST_PICTURE}));
    // The browser's own start would compete for the processor.
    thread::sleep(Duration::from_secs(1));
    browser.open_file(page);
    browser.wait_for("window.firstPicture").as_f64().expect("milliseconds")
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

fn medians(rounds: &[Round]) -> Round {
    std::array::from_fn(|scene| median(rounds.iter().map(|round| round[scene]).collect()))
}

fn print_table(theirs: Round, ours: Round, drawing: Round) {
    println!(
        "| Scene | **universe**, ms | p5.js, ms | Times as fast | With no thread of its own, ms |"
    );
    println!("| --- |{}", " ---: |".repeat(4));
    let mut product = 1.0;
    for (index, (name, _)) in scenes::SCENES.iter().chain(&everyday::SCENES).enumerate() {
        let (ours, theirs, drawing) = (ours[index], theirs[index], drawing[index]);
        println!("| {name} | {ours:.2} | {theirs:.2} | {:.1} | {drawing:.2} |", theirs / ours);
        product *= theirs / ours;
    }
    println!("\nThe geometric mean of the ratios is {:.1}.", product.powf(1.0 / COUNT as f64));
}
