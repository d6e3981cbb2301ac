//! Hands each command to its analysis, and holds the commands that are only a few lines.

use noisy_newton_experiments::{EPSILONS, Reproduction, Request, contexts, modal_table};
use noisy_newton_modal::Ratios;
use noisy_newton_observer::Task;
use noisy_newton_study::{self as study, Monitor, Session};
use noisy_newton_tables::{self as tables, Table};

use super::args::{Cli, Command};
use super::input::Input;
use super::settings::OneModel;
use super::{Context, Result, catalogue, planning};

pub fn analyse(Cli { command, common }: &Cli, context: &Context) -> Result<Table> {
    match command {
        Command::Reproduce { only, check, data } => {
            let folder = common.out.clone().unwrap_or_else(|| ".".into());
            let request =
                Request { only: only.clone(), folder, data: data.clone(), seed: common.seed };
            reproduce(&request, *check, context.session.monitor)
        }
        Command::Models => catalogue::models(common.task),
        Command::Predict { input, model, estimates } => predict(input, model, *estimates, context),
        Command::Simulate(args) => args.run(context),
        Command::Fit(args) => args.run(context),
        Command::Compare(args) => args.run(context),
        Command::Recover(args) => args.run(context),
        Command::Design(args) => args.run(common.out.as_deref(), context),
        Command::Experiment(sample) => planning::experiment(sample, common.out.as_deref(), context),
        Command::Psychometric(args) => args.run(context),
        Command::Stats(args) => args.run(context),
        Command::Modal { context, measure } => {
            Ok(modal_table(&contexts::load(context)?, *measure, common.seed)?)
        }
    }
}

fn predict(input: &Input, model: &OneModel, estimates: bool, context: &Context) -> Result<Table> {
    let table = input.read(context)?;
    let stated = tables::tasks(&table)?.unwrap_or_default();
    let tasks: Vec<Task> = Task::ALL.into_iter().filter(|task| stated.contains(task)).collect();
    context.agrees_with(&tasks, &table.source())?;
    if tasks.len() > 1 {
        return Err(format!(
            "{} has both tasks; choose one, as with --where task=mass",
            table.source()
        )
        .into());
    }
    let session =
        Session { task: tasks.first().copied().unwrap_or(context.session.task), ..context.session };
    let model = model.resolve(session.task, context)?;
    let predicted = study::predict(table, &model, session)?;
    Ok(if estimates { study::infer(predicted, &model, session)? } else { predicted })
}

pub fn derivations(name: &str, measure: bool, seed: u64) -> Result<String> {
    let context = contexts::load(name)?;
    let mut text = format!("{}\n{}\n", context.title, context.assumptions);
    for question in context.questions() {
        text += &format!("\n{}", context.analyse(question, seed)?);
        if measure {
            let Ratios { prior, likelihood, posterior } =
                context.measure(question, &EPSILONS, seed)?.slopes();
            text += &format!(
                "  measured powers of ε: prior {prior:.2}, likelihood {likelihood:.2}, posterior {posterior:.2}\n"
            );
        }
    }
    Ok(text)
}

fn reproduce(request: &Request, check: bool, monitor: &dyn Monitor) -> Result<Table> {
    let reproduction = Reproduction::run(request, monitor)?;
    if check {
        reproduction.check()?;
        monitor.note("the saved results are current");
    } else {
        reproduction.save(monitor)?;
        monitor
            .note(&format!("the figures and the ledger are in {}", reproduction.page().display()));
    }
    Ok(reproduction.counts().clone())
}
