//! The causality task, frames and statistics through the command.

mod common;

use common::{Sandbox, numbers, texts};

const DESIGN: &str = r#"
format = 1
title = "launches"
task = "causality"
participants = 6
repetitions = 2
[crossed]
u_a = [7, 11, 14]
speed_ratio = [0.6, 1, 1.7]
delay = [0, 0.06, 0.1, 0.14]
background = [-2, 2]
u_b = 0
v_a = 0
"#;

#[test]
fn the_generating_model_and_frame_are_recovered_from_answers_and_from_ratings() {
    let sandbox = Sandbox::new();
    sandbox.write("design.toml", DESIGN);
    for scale in ["", "--scale 1:7", "--scale 0:1"] {
        for generator in
            ["noisy-newton[frame=relative]", "noisy-newton", "weighted-averaging", "hebbian"]
        {
            sandbox.text(&format!(
                "simulate design.toml --model {generator} {scale} --set lapse=0.03 --out trials.csv"
            ));
            let models = "noisy-newton,noisy-newton[frame=relative],weighted-averaging,hebbian";
            let ranking = sandbox.table(&format!(
                "compare trials.csv --pooled {scale} --models {models} --set k_v=0.1 --set w=0.15"
            ));
            assert_eq!(texts(&ranking, "model")[0], generator, "{scale}");
        }
    }
    assert!(sandbox.error("compare trials.csv --task causality").contains("--scale LO:HI"));
    assert!(
        sandbox
            .error("compare trials.csv --task causality --scale 0.5:1")
            .contains("is not on the scale")
    );
}

#[test]
fn a_fitted_frame_weight_and_a_saved_fit_give_the_generator_back() {
    let sandbox = Sandbox::new();
    sandbox.write("design.toml", DESIGN).text("simulate design.toml --participants 40 --set frame=weighted --set frame_weight=0.7 --out trials.csv");
    sandbox.text("fit trials.csv --pooled --set frame=weighted --set k_v=0.1 --set w=0.15 --set lapse=0.001 --out fit.csv");
    let fit = noisy_newton::files::read(&sandbox.path("fit.csv")).unwrap();
    let weight = texts(&fit, "parameter").iter().position(|name| name == "frame_weight").unwrap();
    assert!((numbers(&fit, "estimate")[weight] - 0.7).abs() < 0.05);

    let predicted = sandbox.table("predict trials.csv --task causality --from fit.csv");
    let chances = numbers(&predicted, "p").into_iter().zip(numbers(&predicted, "response"));
    let nll: f64 =
        chances.map(|(p, response)| -(if response == 1.0 { p } else { 1.0 - p }).ln()).sum();
    assert!((nll - numbers(&fit, "nll")[0]).abs() < 1e-6);
    assert!(
        sandbox
            .error("predict trials.csv --model hebbian --from fit.csv")
            .contains("not a fit of hebbian")
    );
}

#[test]
fn published_parameters_warn_beyond_their_speeds() {
    let sandbox = Sandbox::new();
    sandbox
        .write("slow.csv", "u_a,u_b,v_a,v_b\n15,0,0,15\n")
        .write("fast.csv", "u_a,u_b,v_a,v_b\n40,0,0,40\n");
    let warns =
        |args: &str| String::from_utf8_lossy(&sandbox.run(args).stderr).contains("6 to 15 cm/s");
    assert!(warns("predict fast.csv --task causality"));
    assert!(
        !warns("predict slow.csv --task causality")
            && !warns("predict fast.csv --task causality --from kubricht-2018")
    );
}

#[test]
fn stats_on_a_table_worked_by_hand() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "participant,when,group,score,age\nA,1,x,1,2\nA,2,x,2,4\nB,1,x,2,4\nB,2,x,5,10\nC,1,y,3,6\nC,2,y,4,8\nC,2,y,6,12\n");
    // The differences are 1, 3 and 2: their mean is 2, and their standard deviation 1.
    let pairs = sandbox.table("stats t.csv --y score --within when --show pairs");
    assert!(
        (numbers(&pairs, "t")[0] - 12f64.sqrt()).abs() < 1e-9
            && numbers(&pairs, "d_z")[0] - 2.0 < 1e-9
    );
    assert!(
        (numbers(&sandbox.table("stats t.csv --y score --within when"), "f")[0] - 12.0).abs()
            < 1e-9
    );
    assert_eq!(
        numbers(
            &sandbox.table("stats t.csv --y score --within when --between group --show means"),
            "mean"
        ),
        [1.5, 3.5, 3.0, 5.0]
    );
    assert!(
        (numbers(&sandbox.table("stats t.csv --y score --correlate age"), "r")[0] - 1.0).abs()
            < 1e-12
    );
    assert!(
        sandbox
            .error("stats t.csv --y score --between when")
            .contains("participant A has more than one level")
    );
    assert!(
        sandbox
            .error("stats t.csv --y score --within group")
            .contains("participant A has no value for group = y")
    );
}
