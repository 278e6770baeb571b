//! One piece of work on Bevy's task pools.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::tasks::{AsyncComputeTaskPool, IoTaskPool, Task, TaskPool, TaskPoolBuilder, block_on};

use crate::content::Problem;

/// The size of the pool for long computations, however few cores there are.
///
/// A job never yields, so it holds a thread until it ends. Bevy would give a small machine one
/// thread, and a preview would then wait for a bot, a mesh import or a whole balance run. No screen
/// runs more than four jobs at once. The other threads are for jobs that were dropped while they
/// ran. An idle thread sleeps.
const COMPUTE_THREADS: usize = 8;

/// Starts the pool for long computations. Call it before Bevy starts one of its own size.
pub fn start_compute_pool() -> &'static AsyncComputeTaskPool {
    AsyncComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new()
            .num_threads(COMPUTE_THREADS)
            .thread_name("Async Compute Task Pool".into())
            .build()
    })
}

/// A task whose panic becomes a [`Problem`].
///
/// Dropping a job cancels it if it has not begun. Otherwise it runs to its end unheeded.
pub struct Job<T>(Task<Result<T, Problem>>);

impl<T: Send + 'static> Job<T> {
    /// Starts a computation, which may be long.
    pub fn compute(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(start_compute_pool(), work)
    }

    /// Starts a short piece of work with files, which never queues behind a computation.
    pub fn io(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(IoTaskPool::get_or_init(TaskPool::new), work)
    }

    fn spawn(pool: &TaskPool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let guarded =
            async move { catch_unwind(AssertUnwindSafe(work)).map_err(Problem::of_panic) };
        Self(pool.spawn(guarded))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Blocks until the work has ended, and returns its result or its panic.
    pub fn wait(self) -> Result<T, Problem> {
        block_on(self.0)
    }
}
