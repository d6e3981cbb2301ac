//! What every analysis shares: the task, the seed, and someone to report to.

use noisy_newton_observer::Task;

use crate::StudyError;

/// Hears how an analysis is going. Calls may come from any thread.
pub trait Monitor: Sync {
    /// A stage of `units` units of work begins.
    fn begin(&self, _stage: &str, _units: usize) {}
    /// So many units are done. Zero only shows that work goes on.
    fn advance(&self, _units: usize) {}
    /// Something that the user should know about the result.
    fn note(&self, _message: &str) {}
    /// Whether the user wants the analysis to stop.
    fn interrupted(&self) -> bool {
        false
    }
}

/// A monitor that ignores everything.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Monitor for Silent {}

/// The setting of an analysis.
#[derive(Clone, Copy)]
pub struct Session<'a> {
    /// The question that was asked of the observers.
    pub task: Task,
    /// The source of all randomness.
    pub seed: u64,
    /// Who hears of progress.
    pub monitor: &'a dyn Monitor,
}

impl Session<'_> {
    /// A session that reports nothing.
    pub fn silent(task: Task, seed: u64) -> Self {
        Self { task, seed, monitor: &Silent }
    }

    /// Shows that work goes on, and fails if the user has asked it to stop.
    pub(crate) fn proceed(&self) -> Result<(), StudyError> {
        self.monitor.advance(0);
        if self.monitor.interrupted() { Err(StudyError::Interrupted) } else { Ok(()) }
    }
}

/// Passes only interruptions on to a monitor, for analyses that are steps of a larger one.
pub(crate) struct Muted<'a>(pub &'a dyn Monitor);

impl Monitor for Muted<'_> {
    fn interrupted(&self) -> bool {
        self.0.advance(0);
        self.0.interrupted()
    }
}
