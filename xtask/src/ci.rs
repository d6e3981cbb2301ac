//! Every check that a change must pass.

use crate::process::{Outcome, cargo, run};
use crate::python::Environment;

pub fn ci() -> Outcome {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("test --locked"))?;
    crate::reproduce(&["--check".into()])?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- --deny warnings"))?;
    let tools = Environment::with_tools()?;
    tools.install_wheel("dev")?;
    [
        "ruff check",
        "ruff format --check",
        "mypy",
        "mypy.stubtest noisy_newton._native",
        "pytest --quiet crates/python/tests",
    ]
    .iter()
    .try_for_each(|tool| run(&mut tools.python(&format!("-m {tool}"))))
}
