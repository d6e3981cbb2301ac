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
