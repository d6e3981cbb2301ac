//! Runs the real command in a folder of its own.

#![allow(dead_code, reason = "each test file uses its own share of these helpers")]

use std::path::PathBuf;
use std::process::{Command, Output};

use noisy_newton::files::parse_delimited;
use noisy_newton::tables::Table;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the command with arguments that hold no spaces.
    pub fn run(&self, args: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_noisy-newton"));
        command.args(args.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    /// What a command that must succeed prints.
    pub fn text(&self, args: &str) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn table(&self, args: &str) -> Table {
        parse_delimited("output", self.text(args).as_bytes()).unwrap()
    }

    /// The message of a command that must fail cleanly.
    pub fn error(&self, args: &str) -> String {
        let output = self.run(args);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(),
            "{args}: {output:?}"
        );
        String::from_utf8(output.stderr).unwrap()
    }
}

pub fn texts(table: &Table, column: &str) -> Vec<String> {
    table.require(column).unwrap().cells.iter().map(ToString::to_string).collect()
}

/// A column's numbers, with NaN for anything else.
pub fn numbers(table: &Table, column: &str) -> Vec<f64> {
    table
        .require(column)
        .unwrap()
        .cells
        .iter()
        .map(|cell| cell.number().unwrap_or(f64::NAN))
        .collect()
}
