//! Progress and notes, on standard error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use noisy_newton_study::Monitor;

/// A progress bar that shows only on a terminal, and leaves no trace.
pub struct Terminal(ProgressBar);

impl Terminal {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner} {msg} {bar:30} {pos}/{len} {elapsed}");
        let bar = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Monitor for Terminal {
    fn begin(&self, stage: &str, units: usize) {
        self.0.set_length(units as u64);
        self.0.set_position(0);
        self.0.set_message(stage.to_string());
    }

    fn advance(&self, units: usize) {
        self.0.inc(units as u64);
    }

    fn note(&self, message: &str) {
        self.0.suspend(|| eprintln!("note: {message}"));
    }
}
