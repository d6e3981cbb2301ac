//! The extension module behind the Python package. It converts, and computes nothing.

mod call;
mod columns;
mod observer;

use noisy_newton::study;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::columns::Columns;
use crate::observer::Raised;

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The columns of the table that the command would write.
#[pyfunction]
fn analyse<'py>(py: Python<'py>, call: Call<'py>) -> PyResult<Columns<'py>> {
    let table = call.run(py, &Raised::default(), |args, host, monitor| {
        noisy_newton::analyse(args, host, monitor)
    })?;
    Ok(columns::of(py, &table))
}

/// Runs the command, and returns its exit status.
#[pyfunction]
fn run(py: Python, args: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| noisy_newton::run(args))
}

/// A log likelihood over the free parameters.
#[pyclass(frozen)]
struct Likelihood {
    inner: study::Likelihood,
    raised: Raised,
    threads: usize,
}

#[pymethods]
impl Likelihood {
    #[new]
    fn new<'py>(py: Python<'py>, call: Call<'py>, threads: usize) -> PyResult<Self> {
        let raised = Raised::default();
        let inner = call.run(py, &raised, |args, host, monitor| {
            noisy_newton::likelihood(args, host, monitor)
        })?;
        Ok(Self { inner, raised, threads })
    }

    /// Each free parameter's name, default value and search range.
    fn parameters(&self) -> Vec<(String, f64, (f64, f64))> {
        self.inner.parameters().map(|it| (it.name.clone(), it.value, it.search.into())).collect()
    }

    fn value(&self, py: Python, values: PyReadonlyArray1<f64>) -> PyResult<f64> {
        let values = values.as_array().to_vec();
        self.evaluate(py, |it| it.at(&values))
    }

    fn gradient<'py>(
        &self,
        py: Python<'py>,
        values: PyReadonlyArray1<f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let values = values.as_array().to_vec();
        Ok(PyArray1::from_vec(py, self.evaluate(py, |it| it.gradient(&values))?))
    }
}

impl Likelihood {
    /// Samplers fork, and a pool of threads does not survive that. So each call has its own.
    fn evaluate<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&study::Likelihood) -> Result<T, study::StudyError> + Send,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .map_err(value_error)?;
        py.detach(|| pool.install(|| work(&self.inner))).map_err(|error| self.raised.or(error))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Likelihood, analyse, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
