//! Raw files, as experiment software saves them, give the results of a clean table.

mod common;

use common::{Sandbox, numbers, texts};

/// Participant, velocities in cm/s, and whether a was chosen. The answers are made up.
const TRIALS: [(&str, [f64; 4], bool); 6] = [
    ("007", [6.0, -2.0, 1.0, 5.0], true),
    ("007", [4.0, 0.0, -1.0, 2.0], false),
    ("007", [3.0, -3.0, -2.0, 1.0], true),
    ("7", [6.0, -2.0, -4.0, 1.0], false),
    ("7", [5.0, 0.0, 2.0, 6.0], true),
    ("7", [2.0, -4.0, -3.0, -1.0], false),
];
const SCORE: &str = "--by participant --models noisy-newton[sigma=8,k_v=0.1,w=0.2,lapse=0.1]";

fn assert_scores_as_clean(sandbox: &Sandbox, input: &str) {
    let rows = TRIALS.map(|(who, [u_a, u_b, v_a, v_b], a)| {
        format!("{who},{u_a},{u_b},{v_a},{v_b},{}\n", u8::from(a))
    });
    sandbox.write("clean.csv", format!("participant,u_a,u_b,v_a,v_b,response\n{}", rows.concat()));
    let [clean, raw] =
        ["clean.csv", input].map(|it| sandbox.table(&format!("compare {it} {SCORE}")));
    assert_eq!(texts(&raw, "participant"), [["007"; 4], ["7"; 4]].concat());
    for (clean, raw) in numbers(&clean, "nll").into_iter().zip(numbers(&raw, "nll")) {
        assert!((clean - raw).abs() < 1e-6, "{clean} against {raw}");
    }
}

#[test]
fn a_psychopy_folder_in_pixels_per_frame_with_mirrored_trials() {
    let sandbox = Sandbox::new();
    for (name, trials) in [("007", &TRIALS[..3]), ("7", &TRIALS[3..])] {
        let mut file =
            "\u{feff}u_a,u_b,v_a,v_b,start,key.keys,participant,\n,,,,,None,,\n".to_owned();
        for (&(_, velocities, a), a_on_left) in trials.iter().zip([true, false, false]) {
            let (sign, side) = if a_on_left { (1.0, "left") } else { (-1.0, "Right") };
            let [u_a, u_b, v_a, v_b] = velocities.map(|cm_per_s| sign * cm_per_s / 0.025 / 60.0);
            let key = if a == a_on_left { 'f' } else { 'j' };
            file += &format!("{u_a},{u_b},{v_a},{v_b},{side},{key},,\n");
        }
        sandbox.write(&format!("raw/{name}.csv"), file);
    }
    sandbox.write("raw/aborted.csv", "participant,session,\n").write("raw/7.log", "started");
    let docs = include_str!("../../../docs/tables.md");
    sandbox
        .write("layout.toml", docs.split("```toml").nth(1).unwrap().split("```").next().unwrap());
    assert_scores_as_clean(&sandbox, "raw --layout layout.toml");
    assert!(
        sandbox
            .error("compare raw --layout layout.toml --out raw/new.csv")
            .contains("input folder")
    );
}

#[test]
fn jspsych_json_with_unsigned_speeds_and_practice_trials() {
    let records = TRIALS.map(|(who, velocities, a)| {
        let [u_a, u_b, v_a, v_b] = velocities.map(|cm_per_s| cm_per_s.abs() * 10.0);
        let [a_way, b_way] = [2, 3].map(|j| if velocities[j] < 0.0 { "left" } else { "right" });
        format!(
            r#"{{"id":"{who}","part":"test","u_a":{u_a},"u_b":{u_b},"v_a":{v_a},"v_b":{v_b},"a_way":"{a_way}","b_way":"{b_way}","response":{}}}"#,
            if a { 2 } else { 1 }
        )
    });
    let (sandbox, practice) = (Sandbox::new(), r#"{"part":"practice","response":{"Q0":[1]}}"#);
    sandbox.write("all.json", format!("[{practice},{}]", records.join(",")));
    sandbox.write("all.jsonl", format!("{practice}\n{}", records.join("\n")));
    let flags = "--column participant=id --unit velocity=mm/s --yes 2 --no 1 \
                 --direction u_b=back --direction v_a=a_way --direction v_b=b_way";
    assert_scores_as_clean(&sandbox, &format!("all.json {flags} --where part=test"));
    assert_scores_as_clean(&sandbox, &format!("all.jsonl {flags} --where part!=practice"));
    let message = sandbox.error(&format!("compare all.json {flags}"));
    assert!(message.contains("record 1") && message.contains("--where"), "{message}");
}

#[test]
fn constants_and_milliseconds_describe_a_launch() {
    let sandbox = Sandbox::new();
    sandbox.write("raw.csv", "pause,response\n70,yes\n210,no\n");
    sandbox.write("clean.csv", "u_a,u_b,v_a,v_b,delay\n40,0,0,40,0.07\n40,0,0,40,0.21\n");
    let flags = "raw.csv --task causality --column delay=pause --yes yes --no no \
                 --constant u_a=40 --constant u_b=0 --constant v_a=0 --constant v_b=40";
    assert!(sandbox.error(&format!("predict {flags}")).contains("--unit delay=ms"));
    let [raw, clean] = [&format!("{flags} --unit delay=ms"), "clean.csv --task causality"]
        .map(|input| numbers(&sandbox.table(&format!("predict {input}")), "log_evidence"));
    assert!(raw.iter().zip(&clean).all(|(raw, clean)| (raw - clean).abs() < 1e-9));
    let ranking = sandbox.table(&format!("compare {flags} --unit delay=ms --models noisy-newton"));
    assert!(texts(&ranking, "status")[0].contains("too few trials"));
}

#[test]
fn a_filter_matches_numbers_by_value_and_labels_by_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "id,u_a,u_b,v_a,v_b\n007,6,0,1,5\n7,6,0,1,5\n7.0,6,0,1,5\n");
    assert_eq!(texts(&sandbox.table("predict t.csv --where id=7"), "id"), ["7", "7.0"]);
    assert_eq!(texts(&sandbox.table("predict t.csv --where id=007"), "id"), ["007"]);
}

#[test]
fn layouts_that_would_mislead_are_refused() {
    let sandbox = Sandbox::new();
    let table = "u_a,u_b,v_a,v_b,response,block\n6,-2,1,5,f,main\n";
    sandbox.write("t.csv", table).write("two/a.csv", table).write("two/a.tsv", table);
    sandbox.write("mixed/a.csv", table).write("mixed/b.xlsx", "").write("typo.toml", "yess = []");
    for (input, cause) in [
        ("t.csv", "--yes and --no"),
        ("t.csv --yes f", "both --yes and --no"),
        ("t.csv --yes f --no F", "both answers"),
        ("t.csv --where block!=practise", "no row has 'practise'"),
        ("t.csv --constant u_a=3", "already has"),
        ("t.csv --unit velocity=px/s", "--cm-per px="),
        ("t.csv --unit delay=ms", "no column 'delay'"),
        ("t.csv --direction u_b=left", "cannot be negative"),
        ("t.csv --layout typo.toml", "yess"),
        ("t.csv ./t.csv", "named twice"),
        ("two", "count twice"),
        ("mixed", "b.xlsx"),
    ] {
        let message = sandbox.error(&format!("compare {input}"));
        assert!(message.contains(cause), "{input}: {message}");
    }
}
