//! A session of WebDriver, the protocol by which Chromium, Firefox and WebKit are driven.

use std::env;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;

use minreq::{Method, Request};
use serde_json::{Value, json};

use super::Screen;
use crate::{Display, Process, wait_until};

pub(super) struct Session {
    url: String,
    _driver: Process,
    /// WebKit cannot run without one.
    _display: Option<Display>,
}

impl Session {
    /// Starts the browser that `TEST_BROWSER` names: `chromium`, as usual, `firefox` or `webkit`.
    pub fn start(screen: Screen, downloads: &Path) -> Session {
        let mut display = None;
        let (mut command, capabilities) = match env::var("TEST_BROWSER").as_deref() {
            Err(_) | Ok("chromium") => (Command::new("chromedriver"), chromium(screen, downloads)),
            Ok("firefox") => {
                let mut driver = Command::new("geckodriver");
                driver.arg("--websocket-port=0");
                (driver, firefox(downloads))
            }
            Ok("webkit") => {
                (display.insert(Display::start()).command("WebKitWebDriver"), json!({}))
            }
            Ok(other) => panic!("TEST_BROWSER is {other:?}, not chromium, firefox or webkit"),
        };
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let driver = Process::start(command.arg(format!("--port={}", address.port())));
        wait_until(|| driver.stderr(), || TcpStream::connect(address).ok());

        let url = format!("http://{address}/session");
        let asked = json!({"capabilities": {"alwaysMatch": capabilities}});
        let session = request(Method::Post, &url, Some(asked));
        let url = format!("{url}/{}", session["sessionId"].as_str().unwrap());
        Session { url, _driver: driver, _display: display }
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        request(Method::Get, &format!("{}/{path}", self.url), None)
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        request(Method::Post, &format!("{}/{path}", self.url), Some(body))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = minreq::delete(&self.url).with_timeout(30).send();
    }
}

#[track_caller]
fn request(method: Method, url: &str, body: Option<Value>) -> Value {
    let mut request = Request::new(method, url).with_timeout(120);
    if let Some(body) = body {
        request =
            request.with_header("Content-Type", "application/json").with_body(body.to_string());
    }
    let response = request.send().expect("the driver answers");
    let mut answer: Value = serde_json::from_slice(response.as_bytes()).expect("it speaks JSON");
    assert!(response.status_code == 200, "{url}: {}", answer["value"]["message"]);
    answer["value"].take()
}

fn chromium(screen: Screen, downloads: &Path) -> Value {
    let mut args = vec![
        "--headless".to_owned(),
        "--disable-gpu".to_owned(),
        "--disable-component-update".to_owned(),
        "--no-proxy-server".to_owned(),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".to_owned(),
    ];
    if is_root() {
        args.push("--no-sandbox".to_owned());
    }
    let mut options = json!({"prefs": {
        "download.default_directory": downloads,
        "profile.default_content_setting_values.automatic_downloads": 1,
    }});
    if screen.is_phone {
        let (width, height) = screen.size;
        let metrics = json!({"width": width, "height": height, "pixelRatio": screen.density});
        // The driver's imitation does not reach a frame in a process of its own.
        args.push("--disable-features=IsolateSandboxedIframes".to_owned());
        options["mobileEmulation"] = json!({"deviceMetrics": metrics});
    } else {
        args.push(format!("--force-device-scale-factor={}", screen.density));
    }
    options["args"] = args.into();
    json!({"goog:chromeOptions": options})
}

fn firefox(downloads: &Path) -> Value {
    json!({"moz:firefoxOptions": {"args": ["-headless"], "prefs": {
        "browser.download.dir": downloads,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
    }}})
}

/// Chromium's sandbox refuses to start for root.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}
