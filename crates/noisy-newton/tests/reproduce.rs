//! `reproduce --only` and `--check`. The whole reproduction is checked by `cargo xtask ci`.

mod common;

use common::Sandbox;

#[test]
fn a_part_replaces_only_its_own_results_and_staleness_is_caught() {
    let sandbox = Sandbox::new();
    sandbox.text("reproduce --only sanborn-2013/figure-14 --out run");
    sandbox.text("reproduce --only sanborn-2013/restitution --out run");
    let (ledger, page) =
        (sandbox.read("run/data/results/claims.csv"), sandbox.read("run/figures/index.html"));
    assert!(ledger.contains("final-speeds/formula") && ledger.contains("restitution/heuristic"));
    assert!(page.contains("figure-14.svg") && page.contains("figure-03.svg"));
    assert!(sandbox.path("run/figures/sanborn-2013/figure-03.png").exists());

    let check = "reproduce --only sanborn-2013/restitution --out run --check";
    sandbox.text(check);
    sandbox.write("run/data/results/claims.csv", ledger.replacen("accuracy 0.", "accuracy 1.", 1));
    assert!(sandbox.error(check).contains("claims.csv: line"));
    assert!(sandbox.error("reproduce --only figure-99").contains("--only: nothing is called"));
}

#[test]
fn supplied_trials_fill_the_human_rows_and_simulated_ones_say_so() {
    let sandbox = Sandbox::new();
    for design in ["sanborn-2013/mass-1", "sanborn-2013/causality-2", "kubricht-2018/mass"] {
        sandbox.text(&format!(
            "simulate {design} --participants 16 --set lapse=0.2 --out trials/{design}.csv"
        ));
    }
    let parts = "--only sanborn-2013/mass-people --only sanborn-2013/causality-people --only kubricht-2018/mass-people --only sanborn-2013/figure-03";
    sandbox.text(&format!("reproduce --data trials --out run {parts}"));
    let ledger = sandbox.read("run/data/results/claims.csv");
    let row = |id: &str| ledger.lines().find(|line| line.starts_with(id)).unwrap();
    for (id, test) in [
        ("sanborn-2013/mass-people/anova-ratio", "F(3, 45)"),
        ("sanborn-2013/causality-people/condition-2", "F(1, 14)"),
        ("kubricht-2018/mass-people/interaction", "F(14, 2)"),
    ] {
        assert!(
            row(id).contains(test) && row(id).contains("16 simulated participants"),
            "{}",
            row(id)
        );
    }
    assert!(row("sanborn-2013/mass-people/slope,").contains("needs-raw-data"));
    assert!(sandbox.read("run/figures/sanborn-2013/figure-03.svg").contains("not people"));
    assert!(sandbox.error("reproduce --data trials").contains("--out"));
    assert!(sandbox.error("reproduce --data run --out again").contains("found none of"));
}
