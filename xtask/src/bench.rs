//! Builds each interface, and hands over to `xtask/bench`, which times them and the peers.

use crate::process::{Outcome, cargo, run};
use crate::python::Environment;

pub fn bench(args: &[String]) -> Outcome {
    run(&mut cargo("build --locked --release --package noisy-newton --bins --examples"))?;
    let tools = Environment::with_tools()?;
    tools.install_wheel("release")?;
    run(tools.python("xtask/bench/main.py").args(args))
}
