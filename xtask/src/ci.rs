//! Every check that a change must pass.

use crate::process::{Outcome, cargo, command, python_with, run};

pub fn ci() -> Outcome {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("test --locked"))?;
    crate::reproduce(&["--check".into()])?;
    run(&mut cargo("clippy --locked --all-targets -- --deny warnings"))?;
    let python = python_with("mypy ruff --requirement xtask/peers/requirements.txt")?;
    ["ruff check", "ruff format --check", "mypy"]
        .iter()
        .try_for_each(|tool| run(&mut command(&python, &format!("-m {tool}"))))
}
