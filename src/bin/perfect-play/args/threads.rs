//! The option `--threads`.

use clap::Args;

use crate::input;

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long = "threads", value_name = "K", value_parser = input::threads)]
    count: Option<usize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.count.unwrap_or_else(cores)
    }

    /// The count, for work on which more threads than cores would only take more memory.
    pub fn count_within_cores(&self) -> usize {
        self.count().min(cores())
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
