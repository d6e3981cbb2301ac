//! Times an analysis through the library, on a table that is already in memory.
//!
//! Usage: `timed COMMAND [FLAGS] -- [FILE]`. It prints the seconds. `cargo xtask bench` runs it.

use std::time::Instant;

use noisy_newton::study::Silent;
use noisy_newton::tables::Column;
use noisy_newton::{Host, analyse, files, likelihood};

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut args: Vec<String> = std::env::args().collect();
    let mut host = Host::default();
    if let Some(path) = args.last().filter(|path| path.ends_with(".csv")) {
        // A program holds its numbers as numbers, and not as the text of a file.
        let table = files::read(path.as_ref())?;
        let parsed = |it: &Column| match it.is_numeric() {
            true => {
                Column::new(&it.name, it.cells.iter().map(|cell| cell.number().into()).collect())
            }
            false => it.clone(),
        };
        host.table = Some(noisy_newton::tables::Table::from_columns(
            table.columns().map(parsed).collect(),
            Vec::new(),
        ));
    }
    let start = Instant::now();
    if args.get(1).is_some_and(|command| command == "gradient") {
        args[1] = "fit".into();
        let likelihood = likelihood(args, host, &Silent)?;
        likelihood.gradient(&likelihood.parameters().map(|it| it.value).collect::<Vec<_>>())?;
    } else {
        analyse(args, host, &Silent)?;
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
