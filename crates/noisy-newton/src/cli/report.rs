//! The folder that `compare --report` writes.

use std::path::{Path, PathBuf};

use noisy_newton_files::{Format, Staging, render};
use noisy_newton_report::Report;
use noisy_newton_study::Comparison;

use super::{Context, Result};

const TABLES: [&str; 6] = [
    "participants.csv",
    "ranking.csv",
    "ranking-by-person.csv",
    "parameters.csv",
    "predictions.csv",
    "log-likelihoods.csv",
];

/// Refuses a folder in which the report would replace its own input, or be read as input next time.
pub fn check(folder: &Path, inputs: &[PathBuf]) -> Result<()> {
    let outputs = TABLES.iter().chain(&Report::FILES).map(|name| folder.join(name));
    let taken: Vec<_> = outputs.chain([folder.into()]).flat_map(|it| it.canonicalize()).collect();
    if folder.is_file()
        || inputs.iter().flat_map(|it| it.canonicalize()).any(|it| taken.contains(&it))
    {
        let problem = "that is a file, or holds the input; name another folder";
        return Err(format!("--report {}: {problem}", folder.display()).into());
    }
    Ok(())
}

pub fn write(folder: &Path, comparison: &Comparison, context: &Context) -> Result<()> {
    let report = Report {
        notes: context.notes.heard(),
        methods: comparison.methods(),
        simulated: comparison.is_simulated(),
        by: comparison.by().to_vec(),
        participants: comparison.participants(),
        ranking: comparison.ranking(),
        people: comparison.people(),
        parameters: comparison.parameters(),
        agreement: comparison.agreement(),
    };
    let mut staging = Staging::default();
    let Report { participants, ranking, people, parameters, agreement, .. } = &report;
    let tables = [participants, ranking, people, parameters, agreement, &comparison.trials()];
    for (name, table) in TABLES.into_iter().zip(tables) {
        staging.add(&folder.join(name), &render(table, Format::Csv)?)?;
    }
    for (name, text) in Report::FILES.into_iter().zip(report.files()?) {
        staging.add(&folder.join(name), text.as_bytes())?;
    }
    staging.commit()?;
    context
        .session
        .monitor
        .note(&format!("the report is {}", folder.join(Report::FILES[0]).display()));
    Ok(())
}
