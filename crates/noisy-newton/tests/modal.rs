//! Modal contexts and posterior estimates through the command.

mod common;

use common::{Sandbox, numbers, texts};
use noisy_newton::experiments::{contexts, modal_table};

#[test]
fn sampled_slopes_agree_with_the_orders_in_every_built_in_context() {
    for (name, _) in contexts::BUILT_IN {
        let table = modal_table(&contexts::load(name).unwrap(), true, 2).unwrap();
        for ratio in ["prior", "likelihood", "posterior"] {
            for (order, slope) in
                texts(&table, ratio).iter().zip(texts(&table, &format!("{ratio}_slope")))
            {
                assert!(
                    *order == slope
                        || (order.parse::<f64>().unwrap() - slope.parse::<f64>().unwrap()).abs()
                            < 0.1,
                    "{name}: {ratio}"
                );
            }
        }
    }
}

#[test]
fn the_context_in_the_manual_gets_its_derivation_and_a_broken_one_its_line() {
    let sandbox = Sandbox::new();
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/modal.md"))
            .unwrap();
    let context =
        manual.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let derivation = sandbox.write("c.toml", context).text("modal c.toml");
    assert!(
        derivation.contains("posterior ratio ε^-2") && derivation.contains("verdict: reliable")
    );
    let line = 1 + context.lines().position(|line| line.contains("\"z = 0\"")).unwrap();
    assert!(
        sandbox
            .write("c.toml", context.replacen("z = 0", "z = q", 1))
            .error("modal c.toml")
            .contains(&format!("c.toml, line {line}: 'q' is not"))
    );
}

#[test]
fn a_line_of_sight_within_the_floor_loses_an_order() {
    let table = Sandbox::new().table("modal jepson-1996/ball-level-view --format csv");
    assert_eq!(numbers(&table, "posterior"), [-1.0]);
}

#[test]
fn predict_adds_estimates_and_impressions() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", "u_a,u_b,mass_ratio,restitution\n6,-4,2,0.5\n");
    let sharp = sandbox.table("predict in.csv --estimates --set k_v=0.01 --set sigma=50");
    assert!(
        (numbers(&sharp, "mass_ratio_estimate")[0] - 2.0).abs() < 0.03
            && (numbers(&sharp, "restitution_estimate")[0] - 0.5).abs() < 0.01
    );
    let impressions =
        sandbox.table("predict in.csv --task causality --model impressions --estimates");
    let shares = noisy_newton::inference::IMPRESSIONS.map(|name| numbers(&impressions, name)[0]);
    assert!(
        (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9
            && (shares[0] - numbers(&impressions, "p")[0]).abs() < 1e-9
    );
}
