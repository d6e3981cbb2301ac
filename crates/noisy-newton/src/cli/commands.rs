//! What each command does: gather its input, call one analysis, and hand over the table.

use noisy_newton_experiments::{EPSILONS, Reproduction, Request, contexts, designs, modal_table};
use noisy_newton_modal::Ratios;
use noisy_newton_observer::LAPSE;
use noisy_newton_study::{self as study, Axis, CurveOptions, Factors, Monitor, Session, StatsView};
use noisy_newton_tables::Table;

use super::args::{Command, Common, CurveAxis, Psychometric, Show, Stats};
use super::output::Destination;
use super::progress::Terminal;
use super::{Result, catalogue};

pub fn execute(command: &Command, common: &Common, terminal: Terminal) -> Result<()> {
    let destination = Destination::new(command, common)?;
    if let Command::Modal { context, measure } = command
        && destination.is_for_reading()
    {
        return destination.write_bytes(derivations(context, *measure, common.seed)?.as_bytes());
    }
    let table = analyse(
        command,
        common,
        Session { task: common.task.unwrap_or_default(), seed: common.seed, monitor: &terminal },
    )?;
    drop(terminal);
    destination.write(&table)
}

fn analyse(command: &Command, common: &Common, session: Session) -> Result<Table> {
    Ok(match command {
        Command::Reproduce { only, check, data } => {
            let folder = common.out.clone().unwrap_or_else(|| ".".into());
            reproduce(
                &Request { only: only.clone(), folder, data: data.clone(), seed: common.seed },
                *check,
                session.monitor,
            )?
        }
        Command::Models => catalogue::models(common.task)?,
        Command::Predict { input, model, estimates } => {
            let model = model.resolve(session.task)?;
            let predicted = study::predict(input.read(session)?, &model, session)?;
            if *estimates { study::infer(predicted, &model, session)? } else { predicted }
        }
        Command::Simulate { design, participants, scale, model } => {
            let mut design = designs::load(design)?;
            design.scale = scale.or(design.scale);
            if let Some(task) = common.task.filter(|&task| task != design.task) {
                return Err(
                    format!("--task {task}: the design is of the {} task", design.task).into()
                );
            }
            study::simulate(
                &design,
                &model.resolve(design.task)?,
                participants.unwrap_or(design.participants),
                session,
            )?
        }
        Command::Fit { trials, model } => {
            let model = model.resolve(session.task)?;
            study::fit(&mut trials.read(session)?, &model, &trials.by, session)?
        }
        Command::Compare { trials, models, settings } => {
            let mut read = trials.read(session)?;
            let models = match models.as_deref() {
                None => noisy_newton_models::rivals(
                    session.task,
                    read.background_moves() && !settings.chooses("frame"),
                ),
                Some("all") => noisy_newton_models::for_task(session.task),
                Some(list) => noisy_newton_models::parse_list(list)
                    .map_err(|error| format!("--models: {error}"))?,
            };
            study::compare(&mut read, &settings.apply(models, session.task)?, &trials.by, session)?
        }
        Command::Modal { context, measure } => {
            modal_table(&contexts::load(context)?, *measure, session.seed)?
        }
        Command::Stats(args) => stats(args, session)?,
        Command::Psychometric(args) => psychometric(args, session)?,
    })
}

fn derivations(name: &str, measure: bool, seed: u64) -> Result<String> {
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

fn psychometric(args: &Psychometric, session: Session) -> Result<Table> {
    let mut options = CurveOptions {
        by: args.by.clone(),
        bootstrap: args.bootstrap,
        ..CurveOptions::new(&args.x)
    };
    options.axis = match args.axis {
        None => options.axis,
        Some(CurveAxis::Linear) => Axis::Linear,
        Some(CurveAxis::Log) => Axis::Log,
    };
    let fixed = args
        .values
        .set
        .iter()
        .map(|(name, value)| ("--set", name, [value.parse().unwrap_or(f64::NAN); 2]));
    for (flag, name, range) in
        fixed.chain(args.values.bound.iter().map(|(name, range)| ("--bound", name, *range)))
    {
        if name != LAPSE || !range.iter().all(|end| (0.0..1.0).contains(end)) {
            return Err(format!(
                "{flag} {name}: a curve's only setting is lapse, from 0 to less than 1"
            )
            .into());
        }
        options.lapse = range;
    }
    Ok(study::psychometric(args.input.read(session)?, &options, session)?)
}

fn stats(args: &Stats, session: Session) -> Result<Table> {
    let factors = Factors {
        measure: args.y.clone(),
        within: args.within.clone(),
        between: args.between.clone(),
    };
    let view = match args.show {
        Show::Anova => StatsView::Anova,
        Show::Means => StatsView::Means,
        Show::Pairs => StatsView::Pairs,
    };
    Ok(match &args.correlate {
        Some(other) => study::correlate(args.input.read(session)?, &factors, other, session)?,
        None => study::stats(args.input.read(session)?, &factors, view, session)?,
    })
}
