//! One call from Python: run without the GIL, and stopped by Ctrl-C.

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use noisy_newton::Host;
use noisy_newton::observer::{InFrame, Model};
use noisy_newton::study::Monitor;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::columns::{self, Columns};
use crate::observer::{Function, PythonObserver, Raised};

/// How often Python gets to handle signals.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(FromPyObject)]
pub struct Call<'py> {
    args: Vec<String>,
    table: Option<Columns<'py>>,
    saved_fit: Option<Columns<'py>>,
    functions: Vec<Function>,
}

/// Notes go to the calling thread, and the end of the channel says that the work is done.
struct Relay<'a> {
    notes: Sender<String>,
    stop: &'a AtomicBool,
}

impl Monitor for Relay<'_> {
    fn note(&self, message: &str) {
        self.notes.send(message.into()).ok();
    }

    fn interrupted(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Call<'_> {
    pub fn run<T: Send>(
        self,
        py: Python,
        raised: &Raised,
        work: impl FnOnce(Vec<String>, Host, &dyn Monitor) -> Result<T, Box<dyn Error + Send + Sync>>
        + Send,
    ) -> PyResult<T> {
        let Self { args, table, saved_fit, functions } = self;
        let model =
            |function| Ok(Model::new(InFrame(PythonObserver::new(function, raised.clone())?)));
        let host = Host {
            table: table.map(columns::table),
            saved_fit: saved_fit.map(columns::table),
            models: functions.into_iter().map(model).collect::<PyResult<_>>()?,
        };
        let (stop, (notes, heard)) = (&AtomicBool::new(false), mpsc::channel());
        let outcome = py.detach(move || {
            std::thread::scope(|scope| {
                let worker = scope.spawn(move || work(args, host, &Relay { notes, stop }));
                loop {
                    let note = match heard.recv_timeout(PATIENCE) {
                        Err(RecvTimeoutError::Disconnected) => break,
                        note => note.ok(),
                    };
                    Python::attach(|py| attend(py, note))
                        .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                }
                worker
                    .join()
                    .map_err(|_| PyRuntimeError::new_err("noisy-newton failed unexpectedly"))
            })
        })?;
        outcome.map_err(|error| raised.or(error))
    }
}

fn attend(py: Python, note: Option<String>) -> PyResult<()> {
    if let Some(note) = note {
        let logger = py.import("logging")?.call_method1("getLogger", ("noisy_newton",))?;
        logger.call_method1("warning", ("%s", note))?;
    }
    py.check_signals()
}
