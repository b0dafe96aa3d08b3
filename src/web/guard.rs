//! What every request must pass, and what every response carries.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Answer, Refusal, uploads::Limit};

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
    let limit = Limit::of_route(request.uri().path());
    if length > Some(limit.bytes() as u64) {
        return Err(limit.too_long());
    }
    Ok(())
}

/// Not a visitor, a proxy for one, or a page from elsewhere that has pointed its name here.
pub fn is_local_user(peer: SocketAddr, headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    peer.ip().to_canonical().is_loopback()
        && host.is_some_and(names_loopback)
        && !["forwarded", "x-forwarded-for"].iter().any(|name| headers.contains_key(*name))
}

fn names_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    let is_loopback = name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    !host.contains('@') && (is_loopback || name.eq_ignore_ascii_case("localhost"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visitor_is_not_the_local_user_whatever_host_he_names() {
        let headers =
            HeaderMap::from_iter([(header::HOST, HeaderValue::from_static("localhost:8050"))]);
        let peers = ["127.0.0.1:9", "[::ffff:127.0.0.1]:9", "192.0.2.1:9", "[2001:db8::1]:9"];
        let answers = peers.map(|peer| is_local_user(peer.parse().unwrap(), &headers));
        assert_eq!(answers, [true, true, false, false]);
    }
}
