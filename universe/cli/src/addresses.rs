//! Tells the person who runs a server how others reach it.

use std::net::IpAddr;

use anyhow::{Context, Result};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// This machine's addresses on its networks, like `http://10.0.0.7:8800`.
pub fn on_network(port: u16) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local());
    let numbers = usable.map(|it| it.ip()).filter(IpAddr::is_ipv4);
    numbers.map(|ip| format!("http://{ip}:{port}")).collect()
}

/// The last of `urls` is for this machine. If there is another, the first gets a QR code.
pub fn print(urls: &[String]) -> Result<()> {
    if let [first, _, ..] = urls {
        let code = QrCode::new(first).context("the address is too long")?;
        let mut picture = code.render::<Dense1x2>();
        eprintln!("\n{}", picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
    }
    urls.iter().for_each(|url| println!("Open {url}"));
    Ok(())
}
