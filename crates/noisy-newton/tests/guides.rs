//! The guides' commands, run as they are printed.

mod common;

use std::path::Path;

use common::{Sandbox, numbers, texts};
use noisy_newton::files::read;

/// Saves each TOML block under the name in its first line, and runs each command.
fn follow(guide: &str) -> Sandbox {
    let (sandbox, docs) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"));
    for file in std::fs::read_dir(docs.join("tutorial/simulated")).unwrap().flatten() {
        sandbox.write(
            &format!("simulated/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    for block in std::fs::read_to_string(docs.join(guide)).unwrap().split("```").skip(1).step_by(2)
    {
        if let Some(toml) = block.strip_prefix("toml\n# ") {
            let (name, text) = toml.split_once('\n').unwrap();
            sandbox.write(name, text);
        }
        for command in block.lines().filter_map(|line| line.strip_prefix("noisy-newton ")) {
            assert!(
                !sandbox.text(&command.replace('\'', "")).is_empty() || command.contains("--out")
            );
        }
    }
    sandbox
}

#[test]
fn the_tutorial_ends_in_the_ranking_that_it_describes() {
    let ranking = read(&follow("tutorial/README.md").path("report/ranking.csv")).unwrap();
    assert_eq!(texts(&ranking, "model")[2..4], ["direct-perception", "heuristic"]);
    let excess = numbers(&ranking, "delta_aic");
    assert!(excess[1] < 2.0 && excess[2] > 10.0);
}

#[test]
fn the_guide_to_extending_runs() {
    assert!(follow("extending.md").read("trials.csv").contains("simulated-1"));
}
