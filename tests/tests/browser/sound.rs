//! Sound and saved data in a page.

use serde_json::json;
use universe::sound::*;

use super::*;

/// Opens the speaker, and keeps in `heard` the left samples that reach it from then on.
const LISTEN: &str = "
    const { context, volume } = openSpeaker();
    const ear = context.createScriptProcessor(4096, 2, 2);
    window.heard = [];
    ear.onaudioprocess = ({ inputBuffer }) => heard.push(...inputBuffer.getChannelData(0));
    volume.connect(ear).connect(context.destination);";

/// What is heard from just before `keys` until half a second after.
fn take(browser: &Browser, keys: &str) -> Vec<f64> {
    browser.eval("heard.length = 0");
    browser.keys(keys);
    let end = browser.eval("return heard.length + 24000");
    serde_json::from_value(browser.wait_for(&format!("heard.length > {end} && heard"))).unwrap()
}

fn listening() -> Browser {
    let browser = Browser::playing(SMALL, &specimen("organ"));
    browser.keys("x");
    browser.wait_for_event(0, "(key \"x\")");
    // Only Safari needs its speaker opened at the first key, before there is any sound.
    let is_safari = browser.eval("return navigator.vendor.startsWith('Apple')");
    assert_eq!(browser.eval("return speaker !== undefined"), is_safari);
    browser.eval(LISTEN);
    browser
}

/// A busy machine may make the test's own ear skip, so it tries until one take is right.
#[track_caller]
fn expect(what: &str, browser: &Browser, keys: &str, is_right: impl Fn(&[f64]) -> bool) {
    tests::wait_until(
        || format!("never heard {what}"),
        || is_right(&take(browser, keys)).then_some(()),
    );
}

fn desktop_samples(sound: &Sound) -> Vec<f64> {
    let file = tempfile::NamedTempFile::new().unwrap();
    save_sound(sound, file.path());
    let wav = fs::read(file.path()).unwrap();
    let left = wav[44..].as_chunks().0.iter().step_by(2);
    left.map(|bytes| f64::from(i16::from_le_bytes(*bytes)) / 32768.0).collect()
}

fn is_humming(heard: &[f64]) -> bool {
    heard.chunks_exact(480).all(|part| part.iter().any(|sample| *sample > 0.1))
}

#[test]
#[ignore = "needs a browser"]
fn a_page_plays_the_samples_of_the_desktop() {
    let browser = listening();
    let chord = together([slide(300, 900, 0.1, Sawtooth), note("E5", 0.1, Sine)]);
    let made = sequence([chord, fade_out(0.1, noise(0.1))]);
    let loaded =
        sound_file(tests::workspace().join("universe/tests/sounds/files/stereo-44100.ogg"));
    for (key, sound) in [("a", made), ("o", loaded)] {
        let expected = desktop_samples(&sound);
        let is_same = |part: &[f64]| part.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4);
        expect(key, &browser, key, |heard| heard.windows(expected.len()).any(is_same));
    }
}

#[test]
#[ignore = "needs a browser"]
fn many_sounds_at_once_do_not_clip() {
    let loudest = |heard: &[f64]| heard.iter().fold(0.0, |most: f64, it| most.max(it.abs()));
    let heard = take(&listening(), "f f");
    assert!(loudest(&heard) <= 1.0, "{}", loudest(&heard));
    assert!(loudest(&heard) > 0.5, "{}", loudest(&heard));
}

#[test]
#[ignore = "needs a browser"]
fn music_stops_for_the_mute_key_and_goes_on_through_an_endless_handler() {
    let browser = listening();
    browser.keys("h");
    expect("the music", &browser, "x", is_humming);
    browser.keys("m");
    expect("silence", &browser, "a", |heard| heard.iter().all(|sample| *sample == 0.0));
    browser.keys("m l");
    browser.wait_for("busySeconds >= 1");
    expect("the music again", &browser, "x", is_humming);
}

#[test]
#[ignore = "needs a browser"]
fn the_title_bar_mutes_any_game_and_a_reload_keeps_that() {
    let browser = listening();
    let is_silent = |heard: &[f64]| heard.iter().all(|sample| sample.abs() < 1e-6);
    browser.keys("h");
    expect("the music", &browser, "x", is_humming);
    browser.click("Mute");
    expect("silence", &browser, "a", is_silent);

    browser.command("refresh", json!({}));
    browser.wait_for_picture();
    browser.keys("h");
    browser.wait_for("voices.size === 1");
    browser.eval(LISTEN);
    assert!(is_silent(&take(&browser, "a")));
    browser.click("Mute");
    expect("the music again", &browser, "x", is_humming);
}

#[test]
#[ignore = "needs a browser"]
fn the_mute_key_and_the_title_bar_are_one_switch() {
    let browser = listening();
    browser.keys("h");
    expect("the music", &browser, "x", is_humming);
    browser.keys("m");
    browser.wait_for("document.querySelector('.mute').ariaPressed === 'true'");
    browser.click("Mute");
    expect("the music after the key and the button", &browser, "x", is_humming);
    browser.click("Mute");
    browser.keys("m");
    browser.wait_for("document.querySelector('.mute').ariaPressed === 'false'");
    expect("the music after the button and the key", &browser, "x", is_humming);
}

#[test]
#[ignore = "needs a browser"]
fn in_chromium_music_waits_for_the_first_key_or_touch() {
    for screen in [SMALL, Screen::PHONE] {
        let browser = Browser::playing(screen, &specimen("organ humming"));
        browser.wait_for("music !== undefined");
        assert_eq!(browser.eval("return speaker === undefined"), true);
        if screen.is_phone {
            browser.press(0, &[(50, 50)])
        } else {
            browser.keys("x")
        }
        browser.wait_for("speaker?.context.currentTime > 0.1 && voices.size === 1");
    }
}

#[test]
#[ignore = "needs a browser"]
fn music_keeps_its_place_through_a_change_of_volume_and_a_pause() {
    let browser = Browser::playing(SMALL, &specimen("siren"));
    browser.keys("x");
    let start = browser.wait_for("speaker?.context.currentTime > 1 && [music.start]");
    browser.eval(LISTEN);
    let has_peak = |peak: f64| {
        move |heard: &[f64]| (heard.iter().copied().fold(0.0, f64::max) - peak).abs() < 0.002
    };
    expect("a quarter", &browser, "1", has_peak(0.06));
    assert_eq!(browser.eval("return [music.start]"), start);
    expect("a pause", &browser, "0", has_peak(0.0));
    let place = browser.eval("return music.offset").as_f64().unwrap();
    assert!(place > 0.5, "{place}");
    browser.eval(
        "const start = AudioBufferSourceNode.prototype.start;
         AudioBufferSourceNode.prototype.start = function (when, offset) {
           window.resumedAt = offset;
           start.call(this, when, offset);
         };",
    );
    expect("a half", &browser, "2", has_peak(0.12));
    assert_eq!(browser.eval("return resumedAt"), place);
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_that_says_it_is_safari_gets_its_context_in_the_gesture() {
    let browser = Browser::playing(SMALL, &specimen("organ"));
    browser.eval(
        "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
         Object.defineProperty(navigator, 'audioSession', { value: { type: 'auto' } });
         addEventListener('keydown', () => (window.wasOpen ??= [speaker !== undefined]));",
    );
    browser.keys("x");
    assert_eq!(browser.wait_for("window.wasOpen"), json!([true]));
    assert_eq!(browser.eval("return navigator.audioSession.type"), "auto");
    browser.keys("a");
    browser.wait_for("navigator.audioSession.type === 'playback'");
}

const KEY: &str = "storagePrefix + 'saved/count'";

/// Waits until the storage has `count`.
fn wait_for_count(browser: &Browser, count: u32) {
    browser.wait_for(&format!("localStorage.getItem({KEY}) === '(saved-data 2)\\n{count}\\n'"));
}

#[test]
#[ignore = "needs a browser"]
fn a_value_outlasts_its_run_and_its_page_and_is_in_the_recording() {
    let page = specimen("counter");
    let browser = Browser::playing(SMALL, &page);
    browser.keys("a b");
    wait_for_count(&browser, 2);
    browser.open_file(&page);
    browser.wait_for_text("From [2]");
    browser.keys("c q");
    browser.wait_for_text("From [2, 3]");
    browser.keys("d q");
    browser.wait_for_text("From [2, 3, 4]");
    assert!(browser.recording(0).contains("(remembered \"count\" 4)"));

    let recording = json!("(remembered \"count\" 70)\n(key \"a\")");
    browser.eval(&format!(
        "await start({{ UNIVERSE_REPLAY: 'a.rec' }}, new Map([['a.rec', encoder.encode({recording})]]))"
    ));
    browser.wait_for_text("From [70] (replay ended)");
    wait_for_count(&browser, 4);
}

#[test]
#[ignore = "needs a browser"]
fn a_broken_value_is_set_aside_and_a_full_storage_is_a_warning() {
    let page = specimen("counter");
    let browser = Browser::playing(SMALL, &page);
    wait_for_count(&browser, 0);
    browser.eval(&format!("localStorage.setItem({KEY}, 'rubbish')"));
    browser.open_file(&page);
    browser.wait_for_text("it is set aside as \"old-1/count\"");
    browser.wait_for_picture();
    browser.keys("a a a a a a a a a");
    wait_for_count(&browser, 9);
    assert_eq!(browser.eval("return localStorage[storagePrefix + 'old-1/count']"), "rubbish");

    browser.eval(
        "localStorage.filler = '';
         for (let size = 2 ** 23; size >= 1; size /= 2) {
           try { localStorage.filler += 'x'.repeat(size); } catch {}
         }",
    );
    browser.keys("a");
    browser.wait_for_text("\"saved/count\" is not saved in the browser's storage");
    wait_for_count(&browser, 9);
    browser.eval("localStorage.removeItem('filler')");
    wait_for_count(&browser, 10);
}

#[test]
#[ignore = "needs a browser"]
fn a_page_begins_with_the_value_of_a_page_without_an_id_and_leaves_that_alone() {
    let (page, shared) = (specimen("counter"), "'universe/page-specimen/saved/count'");
    let browser = Browser::playing(SMALL, &page);
    wait_for_count(&browser, 0);
    browser.eval(&format!("localStorage.clear(); localStorage[{shared}] = '(saved-data 1) 40'"));
    browser.open_file(&page);
    browser.wait_for_text("From [40]");
    browser.wait_for_picture();
    browser.keys("a");
    wait_for_count(&browser, 41);
    assert_eq!(browser.eval(&format!("return localStorage[{shared}]")), "(saved-data 1) 40");
}

#[test]
#[ignore = "needs a browser"]
fn a_best_score_of_another_tab_is_replaced_only_by_a_better_one() {
    let browser = Browser::playing(SMALL, &specimen("best"));
    wait_for_count(&browser, 0);
    let best = "localStorage[storagePrefix + 'saved/best']";
    browser
        .eval(&format!("{best} = '(saved-data 2) 3'; dispatchEvent(new StorageEvent('storage'))"));
    browser.keys("a a");
    wait_for_count(&browser, 2);
    assert_eq!(browser.eval(&format!("return {best}")), "(saved-data 2) 3");
    browser.keys("a a");
    browser.wait_for(&format!("{best} === '(saved-data 2)\\n4\\n'"));
}
