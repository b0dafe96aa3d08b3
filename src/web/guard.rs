//! What every request must pass, and what every response carries.

use std::net::IpAddr;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Answer, Refusal};

pub const LONGEST_BODY: usize = 1 << 20;
const LONGEST_TARGET: usize = 4096;

pub async fn check(State(listening_on): State<IpAddr>, request: Request, next: Next) -> Response {
    let mut response = match admit(listening_on, &request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(listening_on: IpAddr, request: &Request) -> Answer<()> {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let refuse = |status, cause: &str| Err(Refusal(status, cause.to_owned()));
    let host = text(header::HOST).unwrap_or_default();
    // Else a page from elsewhere could point its own name at this computer, and read the answers.
    if listening_on.is_loopback() && !names_loopback(host) {
        return refuse(StatusCode::FORBIDDEN, "the Host header does not name this computer");
    }
    let is_foreign = |origin: &str| origin.split_once("://").is_none_or(|(_, rest)| rest != host);
    if !request.method().is_safe() && text(header::ORIGIN).is_some_and(is_foreign) {
        return refuse(StatusCode::FORBIDDEN, "pages from elsewhere may not post here");
    }
    if request.uri().path_and_query().is_some_and(|target| target.as_str().len() > LONGEST_TARGET) {
        return refuse(
            StatusCode::URI_TOO_LONG,
            &format!("the address is longer than {LONGEST_TARGET} bytes"),
        );
    }
    let length = text(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
    if length > Some(LONGEST_BODY as u64) {
        return Err(too_long());
    }
    Ok(())
}

pub fn too_long() -> Refusal {
    let cause = "the text is longer than 1 MiB; `clockmate review` takes any length";
    Refusal(StatusCode::PAYLOAD_TOO_LARGE, cause.to_owned())
}

fn names_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    let is_loopback = name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    !host.contains('@') && (is_loopback || name.eq_ignore_ascii_case("localhost"))
}
