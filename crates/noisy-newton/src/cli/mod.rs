//! The command line: arguments in, one table out.

mod args;
mod catalogue;
mod commands;
mod context;
mod curves;
mod fits;
mod input;
mod output;
mod planning;
mod progress;
mod report;
mod settings;
mod simulations;
mod statistics;

use std::ffi::OsString;

use clap::Parser;
use noisy_newton_study::{Likelihood, Monitor};
use noisy_newton_tables::Table;

use self::args::{Cli, Command};
use self::context::Context;
pub use self::context::Host;
use self::output::Destination;
use self::progress::Terminal;

/// Any failure, on its way to being printed.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The table that the command would write, for arguments of which the first is the command's name.
pub fn analyse(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    host: Host,
    monitor: &dyn Monitor,
) -> Result<Table> {
    let cli = Cli::try_parse_from(args)?;
    if cli.common.format.is_some() || (cli.common.out.is_some() && !cli.command.writes_files()) {
        return Err(
            "--out and --format are for the command line; here the table is returned".into()
        );
    }
    Context::run(&cli.common, host, monitor, |context| commands::analyse(&cli, context))
}

/// The likelihood that the command `fit` would maximise with `--pooled`.
pub fn likelihood(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    host: Host,
    monitor: &dyn Monitor,
) -> Result<Likelihood> {
    let cli = Cli::try_parse_from(args)?;
    let Command::Fit(fit) = &cli.command else { return Err("the command must be fit".into()) };
    Context::run(&cli.common, host, monitor, |context| fit.likelihood(context))
}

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
    let destination = Destination::new(&cli.command, &cli.common)?;
    if let Command::Modal { context, measure } = &cli.command
        && destination.is_for_reading()
    {
        let derive = |_: &Context| commands::derivations(context, *measure, cli.common.seed);
        let text = Context::run(&cli.common, Host::default(), &Terminal::new(), derive)?;
        return destination.write_bytes(text.as_bytes());
    }
    let analyse = |context: &Context| commands::analyse(cli, context);
    let table = Context::run(&cli.common, Host::default(), &Terminal::new(), analyse)?;
    destination.write(table)
}
