//! A window whose handler never returns.

use super::*;

#[test]
#[ignore = "needs a display"]
fn the_close_button_ends_a_stuck_program_after_its_report() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let mut command = display.program(env!("CARGO_BIN_EXE_faulty"));
    let mut process = Process::start(command.arg("hang-at-a-key").env("TMPDIR", folder.path()));
    let window = display.window("^Stuck");
    window.act("sleep 0.3 key a");
    process.wait_for("to replay it");
    window.act("sleep 0.5");
    assert!(process.is_running());
    window.close();
    assert_eq!(process.wait().code(), Some(130), "{}", process.stderr());
}
