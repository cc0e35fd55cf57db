//! Who may ask the playground for what.

use std::net::IpAddr;

use anyhow::{Context, Result};
use oxhttp::model::{Request, Uri};
use sha2::{Digest, Sha256};

use crate::http::{header, host_name};

pub struct Access {
    pub key: String,
    /// What the address begins with for other machines, if they are let in.
    pub public_origin: Option<String>,
    /// The name in that.
    public_name: Option<String>,
    has_sandbox: bool,
}

impl Access {
    pub fn new(key: String, public_origin: Option<String>, has_sandbox: bool) -> Result<Access> {
        let name_in = |url: &String| {
            let uri = url.parse::<Uri>().ok().filter(|uri| uri.scheme().is_some());
            let name = uri.and_then(|uri| Some(host_name(uri.host()?).to_lowercase()));
            name.with_context(|| {
                format!("--url must be like https://example.org, but it is {url:?}")
            })
        };
        let public_name = public_origin.as_ref().map(name_in).transpose()?;
        Ok(Access { key, public_origin, public_name, has_sandbox })
    }

    /// In either case, as it is copied from a board. Hashes are compared, whose time tells nothing.
    pub fn is_key(&self, word: &str) -> bool {
        Sha256::digest(word.to_lowercase()) == Sha256::digest(&self.key)
    }

    /// Why a request gets no answer, whatever its path.
    pub fn refusal<B>(&self, request: &Request<B>) -> Option<&'static str> {
        let host = header(request, "Host").unwrap_or_default();
        let name = host_name(host).to_lowercase();
        let is_public_name = |name: &str| self.public_name.as_deref() == Some(name);
        // A strange site can point its own name at this machine.
        if name != "localhost" && name.parse::<IpAddr>().is_err() && !is_public_name(&name) {
            return Some("This playground has another name. Its owner can set that with --url.");
        }
        let is_forwarded = ["Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP"]
            .iter()
            .any(|name| request.headers().contains_key(*name));
        if is_forwarded && !self.has_sandbox {
            return Some("This playground has no sandbox, so it serves only its own machine.");
        }
        let is_own = |origin: &str| {
            let authority = origin.split_once("://").map_or("", |(_, rest)| rest).to_lowercase();
            authority == host.to_lowercase() || is_public_name(host_name(&authority))
        };
        let is_foreign = header(request, "Origin").is_some_and(|origin| !is_own(origin));
        is_foreign.then_some("Only the playground's own pages may ask this.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_let_in(has_sandbox: bool, headers: &[(&str, &str)]) -> bool {
        let access = Access::new("k".into(), Some("https://Class.example/a".into()), has_sandbox);
        let request =
            headers.iter().fold(oxhttp::model::Request::builder(), |it, (a, b)| it.header(*a, *b));
        access.unwrap().refusal(&request.body(()).unwrap()).is_none()
    }

    #[test]
    fn only_its_own_names_and_pages_are_let_in_and_a_proxy_only_with_a_sandbox() {
        let local = ("Host", "127.0.0.1:80");
        assert!(is_let_in(false, &[local, ("Origin", "http://127.0.0.1:80")]));
        assert!(is_let_in(true, &[("Host", "[::1]:80")]));
        assert!(is_let_in(true, &[local, ("Origin", "https://class.example"), ("Via", "a")]));
        assert!(!is_let_in(false, &[local, ("X-Forwarded-For", "192.0.2.1")]));
        assert!(!is_let_in(true, &[("Host", "other.example")]));
        assert!(!is_let_in(true, &[local, ("Origin", "http://127.0.0.1:81")]));
        assert!(!is_let_in(true, &[local, ("Origin", "null")]));
    }
}
