//! Project tasks: `cargo xtask TASK`. They spawn cargo, and link no product crate.

mod bench;
mod ci;
mod dist;
mod process;
mod python;

use std::process::ExitCode;

use process::{Outcome, cargo, run};

const USAGE: &str = "\
usage: cargo xtask TASK

  reproduce [--only ID] [--check] ...   regenerate figures/ and data/results/
  bench [--seed N] [--only NAME] ...    time every feature, and the peers (needs Python)
  dist                                  install in all three ways, and try each (needs Python)
  ci                                    run every check that a change must pass";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.split_first() {
        Some((task, args)) if task == "reproduce" => reproduce(args),
        Some((task, args)) if task == "bench" => bench::bench(args),
        Some((task, [])) if task == "dist" => dist::dist(),
        Some((task, [])) if task == "ci" => ci::ci(),
        _ => Err(USAGE.into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn reproduce(args: &[String]) -> Outcome {
    run(cargo("run --locked --bin noisy-newton -- reproduce").args(args))
}
