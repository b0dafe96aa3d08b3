//! The server's errors.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use clockmate_tables::{Error, Tablebase};
use serde_json::json;

use crate::analysis::explain;

/// A request that gets no answer, and why.
pub struct Refusal(pub StatusCode, pub String);

pub type Answer<T> = Result<T, Refusal>;

impl Refusal {
    pub fn bad_request(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub fn internal(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }

    pub fn of_table(tables: &Tablebase, error: &Error) -> Refusal {
        let status = if error.is_out_of_reach() {
            StatusCode::NOT_FOUND
        } else {
            StatusCode::INTERNAL_SERVER_ERROR
        };
        Refusal(status, explain(tables, error))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
