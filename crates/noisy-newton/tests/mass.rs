//! The mass task through the command.

mod common;

use common::{Sandbox, numbers, texts};

/// Few enough displays to fit quickly, and varied enough to tell the models apart.
const DESIGN: &str = r#"
format = 1
title = "small"
task = "mass"
participants = 8
repetitions = 5
[crossed]
mass_ratio = [0.4, 0.6, 0.85, 1.2, 1.7, 2.5]
restitution = [0.1, 0.5, 0.9]
u_a = [2.2, 4.1]
u_b = [0, -3]
"#;

fn simulated(model: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("design.toml", DESIGN)
        .text(&format!("simulate design.toml --model {model} --out trials.csv"));
    sandbox
}

#[test]
fn predict_keeps_the_input_and_matches_the_reference_table() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "id,u_a,u_b,v_a,after,p\n007,2.561,0.0,-0.359,1.688,x\n");
    let table = sandbox.table("predict in.csv --column v_b=after");
    let names: Vec<_> = table.columns().map(|column| column.name.as_str()).collect();
    assert_eq!(names, ["id", "u_a", "u_b", "v_a", "after", "input_p", "p", "log_evidence"]);
    assert_eq!(texts(&table, "id"), ["007"]);
    assert!((numbers(&table, "p")[0] - 0.294_222).abs() < 1e-4);
    assert!((numbers(&table, "log_evidence")[0] + 6.288_59).abs() < 1e-3);
    let lapsing = sandbox.table("predict in.csv --column v_b=after --set lapse=0.5");
    assert!((numbers(&lapsing, "p")[0] - (0.25 + 0.294_222 / 2.0)).abs() < 1e-4);
}

#[test]
fn each_generating_model_wins_and_fits_no_worse_than_its_own_parameters() {
    let generators = [
        "noisy-newton[sigma=3.5,k_v=0.16,w=0.3,lapse=0.04]",
        "direct-perception[ratio_noise=0.35,lapse=0.1]",
        "heuristic[salience=2.4,p_speed=0.6,lapse=0.08]",
    ];
    for generator in generators {
        let (sandbox, name) = (simulated(generator), generator.split('[').next().unwrap());
        let ranking = sandbox.table("compare trials.csv");
        assert_eq!(texts(&ranking, "model")[0], name);
        assert!(texts(&ranking, "simulated_from")[0].starts_with(name));
        let [fitted, truth] = [name, generator].map(|model| {
            numbers(&sandbox.table(&format!("fit trials.csv --pooled --model {model}")), "nll")[0]
        });
        assert!(fitted <= truth && fitted > truth - 10.0, "{generator}: {fitted} against {truth}");
    }
}

#[test]
fn results_are_the_same_bytes_on_any_number_of_threads() {
    let sandbox = simulated("noisy-newton");
    for args in [
        "simulate design.toml",
        "compare trials.csv",
        "psychometric trials.csv --x faster_ratio --bootstrap 50",
    ] {
        let [one, two, seven] =
            [1, 2, 7].map(|threads| sandbox.text(&format!("{args} --threads {threads}")));
        assert!(one == two && one == seven, "{args}");
    }
    assert_ne!(sandbox.text("simulate design.toml --seed 2"), sandbox.read("trials.csv"));
}

#[test]
fn counts_and_single_trials_give_the_same_likelihood() {
    let sandbox = Sandbox::new();
    sandbox.write("counts.csv", "u_a,u_b,v_a,v_b,response,trials\n4,0,2,6,2,3\n");
    sandbox.write(
        "single.csv",
        "u_a,u_b,v_a,v_b,response\n4,0,2,6,1\n4,0,2,6,0\n4,0,2,6,NA\n4,0,2,6,1\n",
    );
    for file in ["counts.csv", "single.csv"] {
        let nll =
            numbers(&sandbox.table(&format!("fit {file} --model direct-perception")), "nll")[0];
        assert!((nll - (27f64 / 4.0).ln()).abs() < 1e-3);
    }
}

#[test]
fn a_model_that_cannot_score_every_trial_is_not_ranked() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "u_a,u_b,v_a,v_b,occluded,response\n4,0,2,6,none,1\n,,1,2,initial,0\n");
    let ranking = sandbox
        .table("compare in.csv --models direct-perception,noisy-newton[sigma=2,k_v=0.1,w=0.15]");
    assert!(texts(&ranking, "status")[4].contains("in.csv, line 3: direct-perception"));
    assert_eq!((numbers(&ranking, "weight")[0], texts(&ranking, "aic")[4].as_str()), (1.0, ""));
}

#[test]
fn an_unbiased_observer_has_a_pse_of_one() {
    let sandbox = simulated("direct-perception");
    let curves =
        sandbox.table("psychometric trials.csv --x mass_ratio --by restitution --bootstrap 200");
    assert_eq!(texts(&curves, "restitution"), ["0.1", "0.5", "0.9"]);
    assert!(numbers(&curves, "pse").iter().all(|pse| (pse - 1.0).abs() < 0.1));
    assert!(
        numbers(&curves, "pse_lower")
            .iter()
            .zip(numbers(&curves, "pse_upper"))
            .all(|(lo, hi)| *lo < hi && hi / lo < 1.3)
    );
}

#[test]
fn bad_input_is_named_and_leaves_earlier_output_alone() {
    let sandbox = simulated("heuristic");
    sandbox
        .write("out.csv", "earlier")
        .write("typo.csv", "u_a,u_b,v_a,v_b,response\n4,0,2,6,1\n\n4,0,fast,6,1\n");
    sandbox
        .write("short.csv", "u_a,u_b,v_a\n4,0,2\n")
        .write("unsigned.csv", "u_a,u_b,v_a,v_b,response\n3,4,2,1,1\n");
    sandbox.write("huge.toml", DESIGN.replace("repetitions = 5", "repetitions = 5000000000"));
    sandbox
        .write("spare.toml", format!("{DESIGN}colour = 1\n"))
        .write("broken.toml", format!("{DESIGN}gap = {{ from = 1 }}\n"));
    let cases = [
        ("fit typo.csv", "typo.csv, line 4, column 'v_a': 'fast' is not a finite number"),
        ("predict short.csv", "short.csv: there is no column 'v_b'"),
        ("predict absent.csv", "absent.csv: "),
        ("compare unsigned.csv", "--allow-impossible"),
        ("predict trials.csv --set sigma=0", "--set sigma=0: sigma must be from 0.1 to 10000"),
        ("compare trials.csv --set lapse=1.2", "--set lapse=1.2: lapse must be from 0 to 1"),
        ("compare trials.csv --set sigam=2", "no parameter or option named 'sigam'"),
        ("fit trials.csv --bound w=0.5:0.1", "--bound"),
        ("fit trials.csv --model heuristic --set lapse=0", "no chance at all"),
        ("fit trials.csv --by nobody", "no column 'nobody'"),
        ("psychometric trials.csv --x u_a --set sigma=1", "--set sigma"),
        ("simulate huge.toml", "limit of 5000000 trials"),
        ("simulate spare.toml", "'colour' is unknown"),
        ("simulate broken.toml", "line 12"),
        ("simulate design.toml --participants 0", "at least one participant"),
    ];
    for (args, expected) in cases {
        let message = sandbox.error(&format!("{args} --out out.csv"));
        assert!(message.contains(expected), "{args}: {message}");
    }
    assert_eq!(sandbox.read("out.csv"), "earlier");
    assert!(sandbox.error("fit trials.csv --out trials.csv").contains("an input"));
}

#[test]
fn the_published_designs_have_the_papers_trials() {
    let sandbox = Sandbox::new();
    for (design, trials, speeds) in [("mass-1", 20 * 240, 21), ("mass-2", 22 * 240, 1)] {
        let table = sandbox.table(&format!("simulate sanborn-2013/{design} --model heuristic"));
        assert_eq!((table.len(), table.groups(&["u_b"]).unwrap().len()), (trials, speeds));
    }
}
