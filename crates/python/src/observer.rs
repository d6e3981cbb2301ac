//! A Python function as a model.

use std::sync::{Arc, Mutex, PoisonError};

use noisy_newton::observer::probability::logit;
use noisy_newton::observer::{
    Declined, Description, ModelError, Observer, Outcome, Parameter, Prediction, Predictor, Setup,
    Stimulus, Task, Values,
};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::value_error;

type Variable = (&'static str, fn(&Stimulus) -> Option<f64>);

/// What a function is shown. An occluded velocity is NaN.
const VARIABLES: [Variable; 9] = [
    ("u_a", |it| it.seen[0]),
    ("u_b", |it| it.seen[1]),
    ("v_a", |it| it.seen[2]),
    ("v_b", |it| it.seen[3]),
    ("gap", |it| Some(it.gap)),
    ("delay", |it| Some(it.delay)),
    ("background", |it| Some(it.background)),
    ("size_ratio", |it| Some(it.log_size_ratio.exp())),
    ("sound", |it| Some(it.sound.into())),
];

/// The exception that a function raised, kept to be raised again once the analysis has stopped.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    fn replace(&self, error: Option<PyErr>) -> Option<PyErr> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), error)
    }

    /// That exception, or else a `ValueError`.
    pub fn or(&self, error: impl ToString) -> PyErr {
        self.replace(None).unwrap_or_else(|| value_error(error))
    }
}

#[derive(FromPyObject)]
struct Declared {
    value: f64,
    low: f64,
    high: f64,
    log: bool,
}

#[derive(FromPyObject)]
pub struct Function {
    name: String,
    tasks: Vec<String>,
    parameters: Vec<(String, Declared)>,
    call: Py<PyAny>,
}

pub struct PythonObserver {
    description: Description,
    parameters: Vec<Parameter>,
    call: Arc<Py<PyAny>>,
    raised: Raised,
}

impl PythonObserver {
    pub fn new(function: Function, raised: Raised) -> PyResult<Self> {
        let tasks = function.tasks.iter().map(|task| task.parse().map_err(value_error));
        let parameter = |(name, it): (String, Declared)| {
            let on_scale = if it.log { Parameter::log } else { Parameter::linear };
            on_scale(name, "", it.value, [it.low, it.high])
        };
        Ok(Self {
            description: Description::new(
                function.name,
                "A Python function",
                &tasks.collect::<PyResult<Vec<_>>>()?,
            ),
            parameters: function.parameters.into_iter().map(parameter).collect(),
            call: Arc::new(function.call),
            raised,
        })
    }
}

impl Observer for PythonObserver {
    fn describe(&self, _task: Task) -> Description {
        self.description.clone()
    }

    fn prepare(&self, _setup: &Setup) -> Result<Predictor, ModelError> {
        let (call, raised, parameters) =
            (self.call.clone(), self.raised.clone(), self.parameters.clone());
        Ok(Predictor::new(self.parameters.clone(), move |stimuli, values| {
            Python::attach(|py| predict(call.bind(py), &parameters, stimuli, values)).map_err(
                |error| {
                    raised.replace(Some(error));
                    ModelError::failed("the Python function raised an exception")
                },
            )
        }))
    }
}

fn predict(
    call: &Bound<PyAny>,
    parameters: &[Parameter],
    stimuli: &[Stimulus],
    values: Values,
) -> PyResult<Vec<Outcome>> {
    let py = call.py();
    let (columns, keywords) = (PyDict::new(py), PyDict::new(py));
    for (name, value) in VARIABLES {
        columns.set_item(
            name,
            PyArray1::from_iter(py, stimuli.iter().map(|it| value(it).unwrap_or(f64::NAN))),
        )?;
    }
    parameters.iter().try_for_each(|it| keywords.set_item(&it.name, values[&*it.name]))?;
    let returned = call.call((columns,), Some(&keywords))?;
    let probabilities: PyReadonlyArray1<f64> = py
        .import("numpy")?
        .call_method1("asarray", (returned, "float64"))?
        .call_method0("ravel")?
        .extract()?;
    let outcome = |&p: &f64| match p {
        0.0..=1.0 => Ok(Ok(Prediction::new(logit(p)))),
        _ if p.is_nan() => Ok(Err(Declined("the function returned NaN"))),
        _ => Err(value_error(format!("a model must return probabilities, but returned {p}"))),
    };
    probabilities.as_array().iter().map(outcome).collect()
}
