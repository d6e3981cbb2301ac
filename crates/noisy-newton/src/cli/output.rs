//! Where a result goes, and in what format.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use noisy_newton_files::{Format, Staging, render};
use noisy_newton_study::RECORD;
use noisy_newton_tables::{Column, Table};

use super::Result;
use super::args::{Command, Common, OutputFormat};

pub struct Destination {
    file: Option<PathBuf>,
    format: Format,
}

impl Destination {
    /// Checks the destination before any work is done.
    pub fn new(command: &Command, common: &Common) -> Result<Self> {
        let made = common
            .out
            .as_ref()
            .filter(|_| !matches!(command, Command::Reproduce { .. } | Command::Experiment(_)));
        if let Some(file) = made {
            // A result inside an input folder would be read as trials next time.
            let folder = std::path::absolute(file)?.with_file_name("");
            let taken: Vec<_> =
                [file, &folder].into_iter().flat_map(|it| it.canonicalize()).collect();
            let is_taken = |input: &&Path| {
                noisy_newton_files::split_sheet(input)
                    .0
                    .canonicalize()
                    .is_ok_and(|it| taken.contains(&it))
            };
            if file.is_dir() || command.inputs().iter().any(is_taken) {
                let problem = "that is a folder or an input, or lies in an input folder";
                return Err(
                    format!("--out {}: {problem}; name another file", file.display()).into()
                );
            }
        }
        let file = common.out.clone().filter(|_| !command.writes_files());
        let format = match (common.format, &file) {
            (Some(OutputFormat::Table), _) => Format::Table,
            (Some(OutputFormat::Csv), _) => Format::Csv,
            (Some(OutputFormat::Json), _) => Format::Json,
            (Some(OutputFormat::Xlsx), None) if std::io::stdout().is_terminal() => {
                return Err("--format xlsx needs --out".into());
            }
            (Some(OutputFormat::Xlsx), _) => Format::Xlsx,
            (None, Some(file)) => Format::of_path(file),
            (None, None)
                if matches!(command, Command::Reproduce { .. } | Command::Modal { .. })
                    || std::io::stdout().is_terminal() =>
            {
                Format::Table
            }
            (None, None) => Format::Csv,
        };
        Ok(Self { file, format })
    }

    pub fn is_for_reading(&self) -> bool {
        self.format == Format::Table
    }

    pub fn write(&self, mut table: Table) -> Result<()> {
        // A reader needs to be told only once how every row was made.
        let mut footer = String::new();
        if self.is_for_reading() {
            let repeats = |column: &Column| {
                RECORD.contains(&column.name.as_str())
                    && column.cells.len() > 1
                    && column.cells.iter().all(|cell| *cell == column.cells[0])
            };
            for column in table.columns().filter(|column| repeats(column)) {
                footer +=
                    &format!("{}: {}\n", column.name, column.cells[0].to_string().escape_debug());
            }
            table = table.select(|column| !repeats(column));
        }
        let mut bytes = render(&table, self.format)?;
        bytes.extend(footer.bytes());
        self.write_bytes(&bytes)
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        match &self.file {
            Some(file) => Ok(Staging::replace(file, bytes)?),
            None => match std::io::stdout().write_all(bytes) {
                // A reader such as `head` may stop early.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => Ok(written?),
            },
        }
    }
}

impl Command {
    /// Whether `--out` is for something other than the command's table.
    pub fn writes_files(&self) -> bool {
        matches!(self, Self::Reproduce { .. } | Self::Design(_) | Self::Experiment(_))
    }

    fn inputs(&self) -> Vec<&Path> {
        let input = match self {
            Self::Reproduce { .. } | Self::Models => return Vec::new(),
            Self::Simulate(args) => return vec![Path::new(&args.sample.design)],
            Self::Experiment(sample) => return vec![Path::new(&sample.design)],
            Self::Design(args) => return args.against.iter().map(Path::new).collect(),
            Self::Recover(args) => return vec![Path::new(&args.sample.design)],
            Self::Modal { context, .. } => return vec![Path::new(context)],
            Self::Predict { input, .. } => input,
            Self::Fit(args) => &args.trials.input,
            Self::Compare(args) => &args.trials.input,
            Self::Psychometric(args) => &args.input,
            Self::Stats(args) => &args.input,
        };
        input.files.iter().chain(&input.layout).map(PathBuf::as_path).collect()
    }
}
