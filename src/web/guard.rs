//! Who may use the server. Any site that the user visits can send requests to loopback.

use std::io;

use axum::http::{HeaderMap, HeaderValue, header};
use subtle::ConstantTimeEq;

pub(super) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_ne_bytes(bytes)) })
    }

    pub(super) fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}/", self.port, self.prefix())
    }

    /// What every path begins with.
    pub(super) fn prefix(&self) -> String {
        format!("/{}", self.token)
    }

    /// Why a request is refused, if it is.
    pub(super) fn refusal(&self, path: &str, headers: &HeaderMap) -> Option<&'static str> {
        let text = |value: &HeaderValue| value.to_str().unwrap_or_default().to_ascii_lowercase();
        let host = headers.get(header::HOST).map(text).unwrap_or_default();
        let token = path.split('/').nth(1).unwrap_or_default();
        // A name of another site that resolves to loopback shows here.
        if !self.is_own_host(&host) {
            Some("This server answers only to 127.0.0.1 and localhost.")
        } else if headers.get_all(header::ORIGIN).iter().any(|origin| text(origin) != format!("http://{host}")) {
            Some("This server answers only to its own page.")
        } else if !bool::from(token.as_bytes().ct_eq(self.token.as_bytes())) {
            Some("Open the address that `sokotool web` printed. It is new each time.")
        } else {
            None
        }
    }

    fn is_own_host(&self, host: &str) -> bool {
        // A browser leaves out the default port.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }
}
