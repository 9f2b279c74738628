//! The page's local host: a server for one user, on loopback.

mod files;
mod guard;
mod routes;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use self::files::{add_file, keep_unsaved_work};
use self::guard::Guard;
use crate::page::Backend;
use crate::solve::{Cancel, Search};

/// How often the server looks whether it has been asked to stop.
const STOP_POLL: Duration = Duration::from_millis(50);

pub(crate) struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

/// What every request can reach.
struct Shared {
    guard: Guard,
    backend: Mutex<Backend>,
    limits: Search,
}

impl Shared {
    fn backend(&self) -> MutexGuard<'_, Backend> {
        // After a fault in one request, the user's work must still be within reach.
        self.backend.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Server {
    /// Listens on `port`, or on a free one if that is 0. `limits` are those of each search.
    pub(crate) fn bind(port: u16, backend: Backend, limits: Search) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(Self { listener, shared: Arc::new(Shared { guard, backend: Mutex::new(backend), limits }) })
    }

    /// The address of the page, which holds the token.
    pub(crate) fn address(&self) -> String {
        self.shared.guard.address()
    }

    /// Serves until `stop` is set. Returns the work that is then unsaved, as the names and bytes of files.
    pub(crate) fn run(self, stop: &Cancel) -> io::Result<Vec<(String, Vec<u8>)>> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let router = routes::router(Arc::clone(&self.shared));
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without this, the second packet of a small answer waits for the first to be acknowledged.
            let listener = axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
            tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.is_cancelled() {
                tokio::time::sleep(STOP_POLL).await;
            }
            io::Result::Ok(())
        })?;
        // This waits for a save that has begun, and cancels each search.
        drop(runtime);
        let mut backend = self.shared.backend();
        backend.record_games();
        Ok(backend.unsaved_work())
    }
}
