//! Bounds the work that requests can pile up, and drops what nobody waits for any more.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use axum::http::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{
    refusal::{Answer, Refusal},
    streaming::OnDrop,
};

/// Long work has a lane of its own, so that a position never waits behind it.
pub struct Lane {
    workers: Arc<Semaphore>,
    places: Arc<Semaphore>,
}

/// A request's place in a lane.
pub struct Ticket {
    workers: Arc<Semaphore>,
    _place: OwnedSemaphorePermit,
}

/// Tells work whether its client has left.
#[derive(Clone, Default)]
pub struct Client(Arc<AtomicBool>);

impl Client {
    pub fn has_left(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Lane {
    pub fn new(at_once: usize, waiting: usize) -> Lane {
        Lane {
            workers: Arc::new(Semaphore::new(at_once)),
            places: Arc::new(Semaphore::new(at_once + waiting)),
        }
    }

    pub fn join(&self) -> Answer<Ticket> {
        let full = |_| {
            Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many requests are waiting; try again in a moment".to_owned(),
            )
        };
        Ok(Ticket {
            workers: self.workers.clone(),
            _place: self.places.clone().try_acquire_owned().map_err(full)?,
        })
    }
}

impl Ticket {
    /// Probes can wait for the disk, so work stays off the thread that serves connections.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Client) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let worker = self.workers.clone().acquire_owned().await.map_err(Refusal::internal)?;
        let client = Client::default();
        let has_left = client.0.clone();
        let _leaves = OnDrop(move || has_left.store(true, Relaxed));
        let done = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            work(&client)
        });
        done.await.map_err(Refusal::internal)?
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, time::Duration};

    use super::*;

    #[test]
    fn a_full_lane_refuses_and_abandoned_work_makes_room() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(async {
            let (lane, (sender, ended)) = (Lane::new(1, 1), mpsc::channel());
            let [endless, waiting] = [(); 2].map(|()| lane.join().ok().unwrap());
            assert!(lane.join().is_err_and(|refusal| refusal.0 == StatusCode::SERVICE_UNAVAILABLE));

            let endless = endless.run(move |client| {
                while !client.has_left() {
                    std::thread::yield_now();
                }
                Ok(sender.send(()))
            });
            assert!(tokio::time::timeout(Duration::from_millis(10), endless).await.is_err());
            assert_eq!(waiting.run(move |_| Ok(ended.try_recv())).await.ok(), Some(Ok(())));
            assert!(lane.join().is_ok());
        });
    }
}
