//! What a command has besides its flags.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};

use noisy_newton_observer::{Model, Task};
use noisy_newton_study::{Monitor, Session};
use noisy_newton_tables::Table;

use super::Result;
use super::args::Common;

/// What a program that embeds the command can give it in place of files.
#[derive(Clone, Debug, Default)]
pub struct Host {
    /// The input table. The command's files are then not read.
    pub table: Option<Table>,
    /// The table that `--from` stands for.
    pub saved_fit: Option<Table>,
    /// Models that can be named beside the built-in ones.
    pub models: Vec<Model>,
}

pub struct Context<'a> {
    pub session: Session<'a>,
    pub notes: &'a Notes<'a>,
    pub host: Host,
    /// The host's table, until it is read.
    pub table: Cell<Option<Table>>,
    chosen_task: Option<Task>,
}

impl Context<'_> {
    /// Runs `work` on as many threads as the flags ask for.
    pub fn run<T: Send>(
        common: &Common,
        mut host: Host,
        monitor: &dyn Monitor,
        work: impl FnOnce(&Context) -> Result<T> + Send,
    ) -> Result<T> {
        let run = || {
            let notes = &Notes { monitor, heard: Mutex::default() };
            let session = Session {
                task: common.task.unwrap_or_default(),
                seed: common.seed,
                monitor: notes,
            };
            let table = Cell::new(host.table.take());
            work(&Context { session, notes, host, table, chosen_task: common.task })
        };
        // A pool of its own survives a fork, and a host's model that calls back in.
        rayon::ThreadPoolBuilder::new()
            .num_threads(common.threads.map_or(0, usize::from))
            .build()?
            .install(run)
    }

    /// Refuses a `--task` that contradicts what `source` says of itself.
    pub fn agrees_with(&self, tasks: &[Task], source: &str) -> Result<()> {
        match self
            .chosen_task
            .and_then(|chosen| Some((chosen, tasks.iter().find(|it| **it != chosen)?)))
        {
            Some((chosen, other)) => {
                Err(format!("--task {chosen}: {source} has trials of the {other} task").into())
            }
            None => Ok(()),
        }
    }
}

/// Passes everything on to a monitor, and remembers the notes for a report.
pub struct Notes<'a> {
    monitor: &'a dyn Monitor,
    heard: Mutex<Vec<String>>,
}

impl Notes<'_> {
    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Monitor for Notes<'_> {
    fn begin(&self, stage: &str, units: usize) {
        self.monitor.begin(stage, units);
    }

    fn advance(&self, units: usize) {
        self.monitor.advance(units);
    }

    fn note(&self, message: &str) {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner).push(message.into());
        self.monitor.note(message);
    }

    fn interrupted(&self) -> bool {
        self.monitor.interrupted()
    }
}
