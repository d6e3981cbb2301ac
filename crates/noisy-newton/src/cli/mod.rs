//! The command line: arguments in, one table out.

mod args;
mod catalogue;
mod commands;
mod input;
mod output;
mod progress;
mod settings;

use std::ffi::OsString;

use clap::Parser;

use self::args::Cli;
use self::progress::Terminal;

/// Any failure, on its way to being printed.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Runs the command with these arguments, the first being its name, and returns its exit status:
/// 0 for success, 1 for bad input or a failed analysis, and 2 for arguments that cannot be parsed.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            usage.print().ok();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    match execute(&cli) {
        Ok(()) => 0,
        Err(error) => {
            eprintln!("error: {error}");
            1
        }
    }
}

fn execute(cli: &Cli) -> Result<()> {
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.common.threads.map_or(0, usize::from))
        .build()?;
    threads.install(|| commands::execute(&cli.command, &cli.common, Terminal::new()))
}
