//! What the server answers: the files of the page, its requests, and its searches.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use tokio::task::spawn_blocking;

use super::Shared;
use crate::page::{self, MAX_FILE_BYTES};
use crate::solve::{Cancel, Search};

/// A file grows by a third in Base64.
const MAX_REQUEST_BYTES: usize = MAX_FILE_BYTES / 2 * 3;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    // The address holds the token.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(rust_embed::Embed)]
#[folder = "web/src"]
struct PageFiles;

pub(super) fn router(shared: Arc<Shared>) -> Router {
    let prefix = shared.guard.prefix();
    let home = format!("{prefix}/");
    Router::new()
        .route(&home, get(|| file(Path("index.html".to_owned()))))
        .route(&prefix, get(move || std::future::ready(Redirect::temporary(&home))))
        .route(&format!("{prefix}/request"), post(answer))
        .route(&format!("{prefix}/search"), post(search))
        .route(&format!("{prefix}/{{*file}}"), get(file))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&shared), guard))
        .with_state(shared)
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match shared.guard.refusal(request.uri().path(), request.headers()) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(Path(name): Path<String>) -> Response {
    let media_type = match name.rsplit_once('.') {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    match PageFiles::iter().find(|known| *known == name).and_then(|known| PageFiles::get(&known)) {
        Some(file) => ([(header::CONTENT_TYPE, media_type)], file.data).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn answer(State(shared): State<Arc<Shared>>, request: String) -> Response {
    json(move || shared.backend().answer(&request)).await
}

/// Stops a search when the page stops waiting for it.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn search(State(shared): State<Arc<Shared>>, task: String) -> Response {
    let cancel = CancelOnDrop(Cancel::default());
    let limits = Search { cancel: cancel.0.clone(), ..shared.limits.clone() };
    json(move || page::search(&task, &limits)).await
}

async fn json(work: impl FnOnce() -> String + Send + 'static) -> Response {
    match spawn_blocking(work).await {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
