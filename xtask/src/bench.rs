//! Times the posterior and its peers, one after the other on one core.

use std::path::Path;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::process::{Outcome, cargo, command, output, python_with, run, scratch};

pub fn bench(mut args: &[String]) -> Outcome {
    let mut seed = (SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs() % 100_000).to_string();
    if let [flag, value, rest @ ..] = args
        && flag == "--seed"
    {
        (seed, args) = (value.clone(), rest);
    }
    let other_peer = match args {
        [] => None,
        [flag, script @ ..] if flag == "--peer" && !script.is_empty() => Some(script),
        _ => return Err(crate::USAGE.into()),
    };
    let python = python_with("--requirement xtask/peers/requirements.txt")?;
    let displays = scratch()?.join("displays.csv");
    let ours = output(
        cargo("bench --locked --package noisy-newton-inference --bench posterior --")
            .arg(&seed)
            .arg(&displays),
    )?;
    let peer = output(on_one_core(&python).arg("xtask/peers/jax_posterior.py").arg(&displays))?;

    let rows: Vec<Vec<&str>> =
        peer.lines().chain(ours.lines()).map(|line| line.split(',').collect()).collect();
    println!("seed {seed}\n{:34}{:>12}{:>14}", "", "µs/display", "worst error");
    rows.iter().for_each(|row| println!("{:34}{:>12}{:>14}", row[0], row[1], row[2]));
    println!(
        "the posterior is {:.1} times as fast as JAX",
        rows[0][1].parse::<f64>()? / rows[1][1].parse::<f64>()?
    );
    other_peer.map_or(Ok(()), |words| run(on_one_core(Path::new(&words[0])).args(&words[1..])))
}

/// JAX has no setting for its number of threads, so this pins it where the system allows.
fn on_one_core(python: &Path) -> Command {
    if !cfg!(target_os = "linux") {
        return command(python, "");
    }
    let mut pinned = command("taskset", "--cpu-list 0");
    pinned.arg(python);
    pinned
}
