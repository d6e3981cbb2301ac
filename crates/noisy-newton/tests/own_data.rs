//! Fits per person and across groups, comparisons, recovery and reports.

mod common;

use common::{Sandbox, numbers, texts};
use noisy_newton::files::read;
use noisy_newton::fit::stats::interval_of_mean;
use noisy_newton::tables::Table;

const DIRECT: &str = "--model direct-perception --set lapse=0";

fn of_parameter(table: &Table, name: &str, column: &str) -> Vec<f64> {
    let rows = texts(table, "parameter").into_iter().zip(numbers(table, column));
    rows.filter(|(parameter, _)| parameter == name).map(|(_, value)| value).collect()
}

fn people(count: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.text(&format!(
        "simulate sanborn-2013/mass-2 {DIRECT} --spread 0.5 --participants {count} --out t.csv"
    ));
    sandbox
}

#[test]
fn the_default_is_a_fit_for_each_person_and_an_interval_over_them() {
    let sandbox = people(6);
    sandbox.text(&format!("fit t.csv {DIRECT} --out fit.csv"));
    let fit = read(&sandbox.path("fit.csv")).unwrap();
    let each = of_parameter(
        &sandbox.table(&format!("fit t.csv {DIRECT} --by participant")),
        "ratio_noise",
        "estimate",
    );
    let logs: Vec<f64> = each.iter().map(|noise| noise.ln()).collect();
    assert_eq!(of_parameter(&fit, "ratio_noise", "estimate")[1..], each);
    assert!((numbers(&fit, "upper")[0] - interval_of_mean(&logs)[1].exp()).abs() < 1e-9);
    let mean = numbers(&fit, "estimate")[0];
    assert_eq!(
        sandbox.text("predict t.csv --model direct-perception --from fit.csv"),
        sandbox.text(&format!("predict t.csv {DIRECT} --set ratio_noise={mean}"))
    );
}

#[test]
fn the_ranking_adds_up_from_trials_and_lies_between_its_bounds() {
    let sandbox = people(6);
    let run = |more: &str| {
        sandbox.table(&format!("compare t.csv --models direct-perception,heuristic {more}"))
    };
    let (ranking, trials) = (run("--cross-validate 3"), run("--show trials"));
    assert_eq!(
        texts(&ranking, "model"),
        ["direct-perception", "heuristic", "published", "chance", "saturated"]
    );
    let nlls = numbers(&ranking, "nll");
    let summed: f64 = numbers(&trials, "log_likelihood_heuristic").iter().sum();
    assert!((summed + nlls[1]).abs() < 1e-6 && (nlls[3] - 1440.0 * 2f64.ln()).abs() < 1e-9);
    assert!(nlls.iter().all(|nll| (nlls[4]..=nlls[3]).contains(nll)));
    assert!(numbers(&ranking, "exceedance")[0] > 0.8);
    let (held_out, pooled) = (numbers(&ranking, "cv_nll")[0], numbers(&run("--pooled"), "nll")[0]);
    assert!(pooled < held_out && held_out < nlls[3]);
    assert_eq!(run("--cross-validate 3 --threads 1"), run("--cross-validate 3 --threads 7"));
}

#[test]
fn both_tasks_can_share_parameters_even_if_one_is_rated() {
    let sandbox = Sandbox::new();
    let truth = "--participants 4 --set sigma=3";
    sandbox.text(&format!("simulate sanborn-2013/mass-2 {truth} --out mass.csv"));
    sandbox.text(&format!(
        "simulate sanborn-2013/causality-1 {truth} --scale 1:7 --out causality.csv"
    ));
    let fit = |more: &str| {
        sandbox.table(&format!("fit mass.csv causality.csv --scale 1:7 --pooled --set k_v=0.1 --set w=0.15 --set p_r=1e-10 {more}"))
    };
    let (apart, together) = (fit(""), fit("--share sigma"));
    assert_eq!(of_parameter(&apart, "sigma", "estimate").len(), 2);
    let [lower, upper] = ["lower", "upper"].map(|end| of_parameter(&together, "sigma", end)[0]);
    assert!(lower < 3.0 && 3.0 < upper && upper - lower < 1.0, "{lower} {upper}");
    let cost =
        numbers(&together, "nll")[0] - of_parameter(&apart, "sigma", "nll").iter().sum::<f64>();
    assert!((-0.01..4.0).contains(&cost), "{cost}");
    let scored =
        sandbox.table("compare mass.csv causality.csv --scale 1:7 --models logistic --show trials");
    assert!(texts(&scored, "participant").iter().all(|name| name.starts_with("simulated")));
    assert!(numbers(&scored, "log_likelihood_logistic").iter().all(|log| *log <= 0.0));
    assert!(sandbox.error("fit mass.csv --share sigma").contains("two groups"));
    assert!(sandbox.error("fit mass.csv --by restitution --share sigam").contains("sigam"));
    assert!(sandbox.error("fit mass.csv --task causality").contains("mass task"));
}

#[test]
fn intervals_cover_the_truth_and_rivals_are_told_apart() {
    let sandbox = Sandbox::new();
    let recover =
        |more: &str| sandbox.table(&format!("recover sanborn-2013/mass-2 --set lapse=0.01 {more}"));
    for method in ["wald", "profile"] {
        let table = recover(&format!(
            "--models direct-perception --participants 4 --simulations 100 --show parameters --interval {method}"
        ));
        assert!((0.92..0.98).contains(&numbers(&table, "coverage")[0]), "{table:?}");
        assert!(numbers(&table, "correlation")[0] > 0.9);
    }
    let rivals = "--models direct-perception,heuristic --participants 2";
    assert_eq!(numbers(&recover(&format!("{rivals} --simulations 3")), "heuristic"), [0.0, 1.0]);
    let [both, second] = ["--simulations 2", "--simulations 1 --first 2"].map(|part| {
        of_parameter(&recover(&format!("{rivals} {part} --show fits")), "ratio_noise", "estimate")
    });
    assert_eq!(both[2..], second);
}

#[test]
fn a_written_out_prior_is_the_named_one_and_is_saved_with_its_fit() {
    let sandbox = people(1);
    let at: Vec<f64> = (0..=200).map(|n| f64::from(n) / 200.0).collect();
    let density: Vec<f64> = at.iter().map(|e| e * e * (1.0 - e)).collect();
    let settings = format!(
        "e_prior = [{{ table = {{ at = {at:?}, density = {density:?} }} }}]\nprior = [{{ normal = [0, 3] }}]"
    );
    sandbox.write("m.toml", format!("format = 1\nmodel = 'noisy-newton'\n[settings]\n{settings}"));
    let p = |flags: &str| numbers(&sandbox.table(&format!("predict t.csv {flags}")), "p");
    let named = p("--model noisy-newton[e_prior=beta,e_alpha=3,e_beta=2,sigma=3]");
    assert!(p("--model m.toml").iter().zip(named).all(|(a, b)| (a - b).abs() < 2e-4));
    sandbox
        .text("fit t.csv --model m.toml --set k_v=0.1 --set w=0.15 --set lapse=0.1 --out fit.csv");
    assert_eq!(p("--from fit.csv"), p("--model m.toml --set lapse=0.1"));
    assert!(sandbox.error("predict t.csv --set e_prior=[{atom=2}]").contains("between 0 and 1"));
}

#[test]
fn a_shift_between_conditions_is_found_within_people_who_differ_far_more() {
    let sandbox = Sandbox::new();
    let mut rows = String::from("participant,condition,x,trials,response\n");
    for (person, condition, x) in
        (0..6).flat_map(|p| (0..2).flat_map(move |c| (-8..=8).map(move |x| (p, c, x))))
    {
        let z = f64::from(x) - f64::from(person) * 0.5 - f64::from(condition) * 0.2;
        rows += &format!("{person},{condition},{x},1000,{}\n", (1e3 / (1.0 + (-z).exp())).round());
    }
    let table = sandbox
        .write("t.csv", rows)
        .table("psychometric t.csv --x x --by condition --curve logistic --differences");
    let [lower, upper] = ["lower", "upper"].map(|end| numbers(&table, end)[0]);
    assert!(0.19 < lower && upper < 0.21 && numbers(&table, "p")[0] < 0.01);
}

#[test]
fn names_stay_text_throughout_a_report_that_never_replaces_its_input() {
    let sandbox = people(2);
    let trials =
        sandbox.read("t.csv").replace("simulated-1", "=1+1").replace("simulated-2", "<b>&_{x}\\%");
    sandbox
        .write("t.csv", trials)
        .text("compare t.csv --by participant --models direct-perception --report out");
    let file = |name: &str| sandbox.read(&format!("out/{name}"));
    let page = file("index.html");
    assert!(
        page.contains("&lt;b&gt;&amp;_{x}") && !page.contains("<b>&") && !page.contains("src=")
    );
    assert!(page.contains("These participants are simulated"));
    assert!(file("predictions.svg").contains("&lt;b&gt;&amp;_\u{2060}{x}"));
    assert!(file("ranking.tex").contains(r"\textless{}b\textgreater{}\&\_\{x\}\textbackslash{}\%"));
    assert!(
        file("ranking.csv").contains("\n'=1+1,") && !file("log-likelihoods.csv").contains("\n=1+1")
    );
    assert!(
        sandbox.error("compare out/log-likelihoods.csv --report out").contains("holds the input")
    );
    sandbox.error("compare t.csv --set lapse=2 --report out");
    assert_eq!(file("index.html"), page);
}

#[test]
fn a_chosen_design_needs_fewer_trials_than_a_poor_one_on_fresh_simulations() {
    let sandbox = Sandbox::new();
    // Here the two models all but agree: the ratios are extreme, and the faster object is the lighter.
    let poor = "format = 1\ntitle = 'poor'\ntask = 'mass'\nparticipants = 1\nrepetitions = 12\n[crossed]\nu_a = 3\nu_b = -3\nrestitution = 1\nmass_ratio = [0.34, 3]";
    let rivals = "--models direct-perception,heuristic --truth lapse=0.05";
    let power = sandbox.write("poor.toml", poor).table(&format!(
        "design {rivals} --trials 24 --displays 6 --pool 40 --range restitution=0.5:1 --against poor.toml --out best.toml"
    ));
    let needed = numbers(&power, "participants");
    assert!(
        needed[..2].iter().all(|&people| people <= 3.0) && needed[2..].iter().any(|it| it.is_nan())
    );
    assert!(
        numbers(&sandbox.table("simulate best.toml"), "restitution")
            .iter()
            .all(|e| (0.5..=1.0).contains(e))
    );
    let confusion = sandbox.table(&format!("recover best.toml {rivals} --simulations 50 --seed 2"));
    assert!(
        numbers(&confusion, "direct-perception")[0] > 0.8
            && numbers(&confusion, "heuristic")[1] > 0.8
    );
    assert!(sandbox.error("design --range delay=0:1 --out d.toml").contains("the mass task has"));
}

#[test]
fn a_study_never_replaces_edited_files() {
    let sandbox = Sandbox::new();
    sandbox.text("experiment sanborn-2013/mass-2 --out study");
    sandbox.write("study/instructions.js", "// mine");
    assert!(
        sandbox.error("experiment sanborn-2013/mass-2 --out study").contains("instructions.js")
    );
    assert_eq!(sandbox.read("study/instructions.js"), "// mine");
}
